#include "project/assets/references.h"

#include "asset/document.h"
#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/formats.h"
#include "project/project.h"

#include <string.h>

typedef struct Walk {
    const TarnReferenceVisitor *visitor;
    const TarnJsonDocument *document;
    TarnArena arena;
    TarnBuffer field;
    TarnId entity;
    const char *entity_name;
} Walk;

static void find_asset(const Walk *walk, TarnReferenceUse *use, bool look_on_disk) {
    TarnAssetDatabase *database = walk->visitor->database;
    use->found = tarn_catalog_find(&database->catalog, use->reference, &use->case_differs);
    if ((!use->found || use->case_differs) && look_on_disk && use->reference.path) {
        database->source.discover(&database->source, use->reference.path);
        use->found = tarn_catalog_find(&database->catalog, use->reference, &use->case_differs);
    }
}

static void report(const Walk *walk, TarnReferenceUse *use, const TarnJson *value, const TarnField *field) {
    // The visitor may change the catalogue.
    TarnAssetEntry found = use->found ? *use->found : (TarnAssetEntry){0};
    TarnReferenceUse copy = *use;
    copy.found = use->found ? &found : NULL;
    copy.type = field ? field->asset_type : NULL;
    copy.document = walk->document;
    copy.value = value;
    copy.entity = walk->entity;
    copy.entity_name = walk->entity_name;
    copy.field = tarn_buffer_text(&walk->field);
    walk->visitor->visit(&copy, walk->visitor->context);
}

// In a field that is not known to hold an asset, text counts if it names one, or is plainly meant to.
static void walk_string(Walk *walk, const TarnJson *value, const TarnField *field) {
    bool is_asset_field = field && field->type == TARN_FIELD_ASSET;
    if (!value->string[0] ||
        (!is_asset_field && (!strchr(value->string, '/') || tarn_text_equal(value->key, "name")))) {
        return;
    }
    TarnReferenceUse use = {.reference.path = value->string, .path_value = value};
    if (tarn_id_parse(value->string, &use.reference.id)) {
        use = (TarnReferenceUse){.reference.id = use.reference.id};
    }
    find_asset(walk, &use, is_asset_field);
    const char *mark = strrchr(value->string, '#');
    if (!use.found && mark) {
        use.reference.path = tarn_arena_copy(&walk->arena, value->string, (size_t)(mark - value->string));
        use.reference.part = mark + 1;
        find_asset(walk, &use, is_asset_field);
    }
    bool is_meant = !field && use.reference.path && tarn_asset_path_is_scanned(use.reference.path) &&
                    !tarn_text_equal(tarn_asset_type_for(use.reference.path), "file");
    if (use.found || is_asset_field || is_meant) {
        report(walk, &use, value, is_asset_field ? field : NULL);
    }
}

static bool walk_reference_object(Walk *walk, const TarnJson *value, const TarnField *field) {
    bool is_asset_field = field && field->type == TARN_FIELD_ASSET;
    const TarnJson *id = tarn_json_member(value, "id");
    const TarnJson *path = tarn_json_member(value, "path");
    const TarnJson *part = tarn_json_member(value, "part");
    uint32_t own_members = (id ? 1u : 0u) + (path ? 1u : 0u) + (part ? 1u : 0u);
    if (!is_asset_field && (field || own_members != value->count)) {
        return false;
    }
    TarnReferenceUse use = {.reference = {.path = tarn_json_string(path, NULL), .part = tarn_json_string(part, NULL)}};
    use.path_value = use.reference.path ? path : NULL;
    bool has_id = tarn_id_parse(tarn_json_string(id, ""), &use.reference.id);
    if (!has_id && !use.reference.path) {
        return is_asset_field;
    }
    bool is_certain = is_asset_field || (has_id && own_members > 1);
    find_asset(walk, &use, is_certain);
    if (use.found || is_certain) {
        report(walk, &use, value, field);
    }
    return use.found || is_certain;
}

static void walk_value(Walk *walk, const TarnJson *value, const TarnField *field, const TarnStruct *type);

static void walk_object(Walk *walk, const TarnJson *object, const TarnStruct *type) {
    size_t field_size = walk->field.size;
    TARN_JSON_EACH(member, object) {
        const TarnField *field = type ? tarn_struct_field(type, member->key) : NULL;
        const TarnComponent *component =
            !type && member->kind == TARN_JSON_OBJECT ? tarn_component_find(member->key) : NULL;
        if (!tarn_text_equal(member->key, "components") && !tarn_text_equal(member->key, "entities")) {
            tarn_buffer_append_text(&walk->field, field_size > 0 ? "." : "");
            tarn_buffer_append_text(&walk->field, member->key);
        }
        walk_value(walk, member, field, component ? &component->type : field ? field->structure : NULL);
        tarn_buffer_resize(&walk->field, field_size);
    }
}

static void walk_array(Walk *walk, const TarnJson *array, const TarnField *field, const TarnStruct *type) {
    bool holds_entities = array->key && tarn_text_equal(array->key, "entities") && walk->field.size == 0;
    TARN_JSON_EACH(item, array) {
        if (holds_entities) {
            walk->entity = (TarnId){0};
            tarn_id_parse(tarn_json_string(tarn_json_member(item, "id"), ""), &walk->entity);
            walk->entity_name = tarn_json_string(tarn_json_member(item, "name"), "");
        }
        walk_value(walk, item, field, type);
    }
    if (holds_entities) {
        walk->entity = (TarnId){0};
        walk->entity_name = NULL;
    }
}

// As deep as the JSON, which the parser bounds.
static void walk_value(Walk *walk, const TarnJson *value, const TarnField *field, const TarnStruct *type) {
    if (value->kind == TARN_JSON_STRING) {
        walk_string(walk, value, field);
    } else if (value->kind == TARN_JSON_ARRAY) {
        walk_array(walk, value, field, type);
    } else if (value->kind == TARN_JSON_OBJECT && (type || !walk_reference_object(walk, value, field))) {
        walk_object(walk, value, type);
    }
}

void tarn_references_in_json(const TarnReferenceVisitor *visitor, const TarnJsonDocument *document,
                             const TarnJson *root, const TarnStruct *type) {
    Walk walk = {.visitor = visitor, .document = document};
    if (root) {
        walk_value(&walk, root, NULL, type);
    }
    tarn_buffer_free(&walk.field);
    tarn_arena_free(&walk.arena);
}

bool tarn_references_in_file(const TarnReferenceVisitor *visitor, const char *path, const TarnStruct *type,
                             TarnError *error) {
    TarnArena arena = {0};
    TarnBuffer text = {0};
    TarnJsonDocument document;
    const char *file = tarn_files_locate(&arena, visitor->database->directory, path, error);
    bool read = file && tarn_file_read(file, TARN_JSON_MAX_SIZE, &text, error);
    if (!read) {
        tarn_buffer_free(&text);
    }
    read = read && tarn_json_parse_buffer(&document, path, &text, error);
    if (read) {
        int64_t version = tarn_project_file_version(path);
        read = version == INT64_MAX || tarn_document_check_version(&document, version, error);
        tarn_references_in_json(visitor, &document, read ? document.root : NULL, type);
        tarn_json_free(&document);
    }
    tarn_arena_free(&arena);
    return read;
}

bool tarn_references_in_asset(const TarnReferenceVisitor *visitor, TarnAssetEntry entry, TarnError *error) {
    const TarnImporter *importer = tarn_importer_for(entry.path);
    if (importer && importer->settings) {
        TarnMeta meta;
        bool read = tarn_meta_read(visitor->database->directory, entry.path, &meta, error);
        tarn_references_in_json(visitor, &meta.document, meta.settings, importer->settings);
        tarn_meta_free(&meta);
        if (!read) {
            return false;
        }
    }
    if (!tarn_text_ends_with_folded(entry.path, ".json")) {
        return true;
    }
    const TarnAssetDocument *format = tarn_asset_document_of(entry.type);
    const TarnStruct *type = format ? format->type : NULL;
    // A game's own data need not be JSON that this program reads.
    return tarn_references_in_file(visitor, entry.path, type, error) || tarn_text_equal(entry.type, "file");
}

void tarn_references_in_project(const TarnReferenceVisitor *visitor, void (*after_each)(void *context)) {
    TarnRecordList records = tarn_database_records_under(visitor->database, "");
    for (uint32_t i = 0; i <= records.count; i++) {
        if (i < records.count) {
            tarn_references_in_asset(visitor, records.items[i]->entry, NULL);
        } else {
            tarn_references_in_file(visitor, TARN_PROJECT_FILE, NULL, NULL);
        }
        if (after_each) {
            after_each(visitor->context);
        }
    }
    tarn_array_free(&records);
}

static bool fail_at(const TarnReferenceUse *use, TarnError *error, const char *message) {
    if (use->entity_name) {
        return tarn_json_fail(use->document, use->value, error, "entity \"%s\", %s: %s", use->entity_name, use->field,
                              message);
    }
    return tarn_json_fail(use->document, use->value, error, "%s: %s", use->field, message);
}

static void warn_of_letter_case(TarnAssetDatabase *database, const TarnReferenceUse *use) {
    TarnId key = tarn_hash_pair(tarn_hash_text(use->document->name), tarn_hash_text(use->reference.path));
    if (tarn_map_put(&database->warnings, key, 0)) {
        TarnError cause;
        TarnError notice;
        tarn_fail(&cause, "%s differs in letter case from the file %s, which is used instead", use->reference.path,
                  use->found->path);
        fail_at(use, &notice, cause.message);
        tarn_database_report(database, TARN_LOG_WARNING, use->document->name, "%s", notice.message);
    }
}

bool tarn_reference_check(TarnAssetDatabase *database, const TarnReferenceUse *use, TarnError *error) {
    TarnError cause;
    if (!use->found) {
        tarn_catalog_fail_missing(&database->catalog, use->reference, error ? &cause : NULL);
        return error && fail_at(use, error, cause.message);
    }
    if (use->case_differs) {
        warn_of_letter_case(database, use);
    }
    TarnAssetRef reference = {use->found->id, use->found->path, use->reference.part};
    return tarn_assets_check(database->assets, reference, use->type, &cause) ||
           (error && fail_at(use, error, cause.message));
}
