#include "ecs/migration.h"

#include "core/platform.h"
#include "ecs/value_json.h"

static TARN_ARRAY(const TarnMigration *) migrations;

void tarn_migration_register(const TarnMigration *migration) {
    tarn_array_push(&migrations, migration);
}

static int64_t version_of(const TarnJson *root) {
    int64_t version = 1;
    tarn_json_integer(tarn_json_member(root, "version"), &version);
    return version;
}

const TarnJson *tarn_document_upgrade(const TarnJsonDocument *document, const char *format, int64_t version,
                                      TarnArena *arena, TarnError *error) {
    if (!tarn_document_check_version(document, version, error)) {
        return NULL;
    }
    const TarnJson *root = document->root;
    for (int64_t from = version_of(root); from < version; from++) {
        for (uint32_t i = 0; i < migrations.count; i++) {
            const TarnMigration *migration = migrations.items[i];
            if (migration->from_version == from && tarn_text_equal(migration->format, format)) {
                root = migration->upgrade(arena, root);
            }
        }
    }
    return root;
}

bool tarn_document_may_replace(const char *file, const char *name, int64_t version, TarnError *error) {
    TarnBuffer text = {0};
    TarnJsonDocument document = {0};
    bool is_newer = tarn_file_read(file, TARN_JSON_MAX_SIZE, &text, NULL) &&
                    tarn_json_parse_buffer(&document, name, &text, NULL) && version_of(document.root) > version;
    bool allowed = !is_newer || tarn_document_check_version(&document, version, error);
    tarn_json_free(&document);
    return allowed;
}
