// Files that hold one struct and a version.
#include "ecs/migration.h"
#include "ecs/value.h"
#include "ecs/value_json.h"

#include <string.h>

bool tarn_document_check_version(const TarnJsonDocument *document, int64_t version, TarnError *error) {
    if (document->root->kind != TARN_JSON_OBJECT) {
        return tarn_json_fail(document, document->root, error, "expected an object, not %s",
                              tarn_json_describe(document->root));
    }
    const TarnJson *member = tarn_json_member(document->root, "version");
    int64_t found = 1;
    if (member && (!tarn_json_integer(member, &found) || found < 1)) {
        return tarn_json_fail(document, member, error, "\"version\" must be a whole number from 1 up");
    }
    return found <= version ||
           tarn_json_fail(document, member, error,
                          "this has format version %lld, from a newer Tarn; this one reads up to version %lld",
                          (long long)found, (long long)version);
}

bool tarn_struct_read_document(const TarnJsonDocument *document, TarnAssets *assets, const TarnStruct *type,
                               int64_t version, void *value, TarnString *unknown, TarnError *error) {
    TarnValueReader reader = {.document = document, .assets = assets};
    TarnArena arena = {0};
    const TarnJson *root = tarn_document_upgrade(document, type->name, version, &arena, error);
    bool read = root && tarn_struct_read(&reader, type, value, root, error);
    if (read && unknown) {
        TarnJson *members = TARN_ARENA_NEW(&arena, TarnJson, root->count);
        TarnJson rest = {.kind = TARN_JSON_OBJECT, .items = members};
        TARN_JSON_EACH(member, root) {
            if (strcmp(member->key, "version") != 0) {
                members[rest.count++] = *member;
            }
        }
        TarnJsonWriter writer = {0};
        tarn_struct_write_unknown(&writer, NULL, type, &rest);
        tarn_string_set(unknown, writer.text.data);
        tarn_buffer_free(&writer.text);
    }
    tarn_arena_free(&arena);
    return read;
}

void tarn_struct_write_document(TarnBuffer *text, TarnAssets *assets, const TarnStruct *type, int64_t version,
                                const void *value, const TarnString *unknown) {
    TarnJsonDocument kept = {0};
    if (unknown && unknown->text) {
        tarn_json_parse(&kept, "unknown fields", unknown->text, strlen(unknown->text), NULL);
    }
    TarnJsonWriter json = {.text = *text, .pretty = true};
    tarn_json_begin_object(&json, NULL);
    tarn_json_write_integer(&json, "version", version);
    tarn_struct_write(&(TarnValueWriter){&json, assets}, type, value, NULL, kept.root);
    tarn_json_end_object(&json);
    tarn_buffer_append_text(&json.text, "\n");
    *text = json.text;
    tarn_json_free(&kept);
}
