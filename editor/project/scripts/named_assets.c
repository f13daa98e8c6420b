// The assets that scripts name in their text, for exports and checks.
//
// A string that is an asset's path names that asset. One that is the start of paths, as in "assets/step_" .. number or
// "assets/step_%d.ogg", names them all.
#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/database_local.h"
#include "project/scripts/project_scripts.h"
#include "script/data.h"

#include <string.h>

#define LONGEST_PATH 1024

typedef struct Search {
    TarnAssetDatabase *database;
    TarnScriptAssetPaths *paths; // NULL in a check
    TarnRecordList records;
    TarnMap prefixes;
    const TarnScript *script;
    const char *counted; // up to where `line` has been counted
    uint32_t line;
    TarnError *error; // in an export, for the first missing asset
    bool has_failed;
} Search;

static void reach_prefix(Search *search, const char *prefix) {
    if (!search->paths || !tarn_map_put(&search->prefixes, tarn_hash_text(prefix), 0)) {
        return;
    }
    for (uint32_t i = 0; i < search->records.count; i++) {
        if (tarn_text_starts_with(search->records.items[i]->entry.path, prefix)) {
            tarn_array_push(search->paths, search->records.items[i]->entry.path);
        }
    }
}

static void visit_string(Search *search, const char *start, size_t size) {
    char text[LONGEST_PATH] = "";
    memcpy(text, start, size < sizeof text ? size : 0);
    TarnAssetRef asset = {0};
    if (!tarn_id_parse(text, &asset.id) && strchr(text, '/')) {
        asset = tarn_asset_ref(text);
    }
    if (tarn_asset_ref_is_null(asset) || tarn_path_is_within(text, TARN_SCRIPT_FOLDER)) {
        return;
    }
    if (tarn_assets_resolve(search->database->assets, &asset)) {
        if (search->paths) {
            tarn_array_push(search->paths, asset.path);
        }
    } else if (tarn_asset_path_is_scanned(text) &&
               (strchr(text, '%') || !tarn_path_extension(text)[0] || text[strlen(text) - 1] == '.')) {
        text[strcspn(text, "%")] = '\0';
        reach_prefix(search, text);
    } else if (tarn_asset_path_is_scanned(text)) {
        for (; search->counted < start; search->counted++) {
            search->line += *search->counted == '\n';
        }
        TarnError error;
        tarn_catalog_fail_missing(&search->database->catalog, asset, &error);
        const char *path = search->script->source.path;
        uint32_t line = tarn_script_original_line(search->script, search->line);
        if (!search->paths) {
            tarn_database_report(search->database, TARN_LOG_ERROR, path, "%s:%u: %s", path, line, error.message);
        } else if (!search->has_failed) {
            tarn_fail(search->error, "%s:%u: %s", path, line, error.message);
            search->has_failed = true;
        }
    }
}

// Past the end of a long bracket such as [==[ ]==], or NULL if none starts here.
static const char *skip_long_bracket(const char *at, const char **inside, size_t *size) {
    size_t level = at[0] == '[' ? strspn(at + 1, "=") : 0;
    if (at[0] != '[' || at[level + 1] != '[') {
        return NULL;
    }
    *inside = at + level + 2;
    const char *end = strchr(*inside, ']');
    while (end && (strspn(end + 1, "=") != level || end[level + 1] != ']')) {
        end = strchr(end + 1, ']');
    }
    *size = end ? (size_t)(end - *inside) : strlen(*inside);
    return *inside + *size + (end ? level + 2 : 0);
}

static void search_script(Search *search, const TarnScript *script) {
    search->script = script;
    search->counted = script->source.text;
    search->line = 1;
    for (const char *at = script->source.text; *at;) {
        const char *inside = at + 1;
        size_t size = 0;
        bool is_comment = at[0] == '-' && at[1] == '-';
        const char *after = skip_long_bracket(is_comment ? at + 2 : at, &inside, &size);
        if (!after && (*at == '"' || *at == '\'')) {
            while (inside[size] && inside[size] != *at) {
                size += inside[size] == '\\' && inside[size + 1] ? 2 : 1;
            }
            after = inside + size + (inside[size] != '\0');
        }
        if (after && !is_comment) {
            visit_string(search, inside, size);
        }
        at = after ? after : is_comment ? at + strcspn(at, "\n") : at + 1;
    }
}

static bool search_scripts(TarnAssetDatabase *database, TarnScriptAssetPaths *paths, TarnError *error) {
    Search search = {.database = database,
                     .paths = paths,
                     .error = error,
                     .records = tarn_database_records_under(database, TARN_ASSET_FOLDER)};
    for (uint32_t i = 0; i < tarn_script_count(); i++) {
        search_script(&search, tarn_script_at(i));
    }
    tarn_array_free(&search.records);
    tarn_map_free(&search.prefixes);
    return !search.has_failed;
}

bool tarn_scripts_prepare_export(TarnEditor *editor, TarnScriptAssetPaths *paths, TarnError *error) {
    TarnAssetDatabase *database = tarn_editor_asset_database(editor);
    const TarnBuild *typescript = tarn_builder_latest(tarn_typescript_builder(tarn_editor_typescript(editor)));
    if (typescript && !tarn_build_check(typescript, error)) {
        return false;
    }
    uint32_t count;
    const TarnScriptProblem *problems = tarn_script_problems(&count);
    for (uint32_t i = 0; i < count; i++) {
        if (problems[i].severity == TARN_LOG_ERROR) {
            return tarn_fail(error, "%s", problems[i].message);
        }
    }
    if (tarn_script_count() > 0) {
        tarn_asset_database_refresh(database);
        return search_scripts(database, paths, error);
    }
    return true;
}

static void check_data(TarnAssetDatabase *database, const char *path) {
    TarnError error;
    TarnJsonDocument document;
    const TarnBuffer *text = tarn_asset_require(database->assets, (TarnAssetRef){.path = path}, &tarn_data_type, NULL);
    // What is no JSON at all is reported with the references.
    if (!text || !tarn_json_parse(&document, path, tarn_buffer_text(text), text->size, NULL)) {
        return;
    }
    const TarnStruct *type = tarn_data_type_of(&document, &error);
    void *value = type ? tarn_struct_new(type, NULL) : NULL;
    if (!type || !tarn_struct_read(&(TarnValueReader){.document = &document}, type, value,
                                   tarn_json_member(document.root, "fields"), &error)) {
        tarn_database_report(database, TARN_LOG_ERROR, path, "%s", error.message);
    }
    if (type) {
        tarn_struct_delete(type, value);
    }
    tarn_json_free(&document);
}

void tarn_scripts_check(TarnAssetDatabase *database) {
    uint32_t count;
    const TarnScriptProblem *problems = tarn_script_problems(&count);
    for (uint32_t i = 0; i < count; i++) {
        tarn_database_report(database, problems[i].severity, problems[i].path, "%s", problems[i].message);
    }
    search_scripts(database, NULL, NULL);
    TarnRecordList records = tarn_database_records_under(database, "");
    for (uint32_t i = 0; i < records.count; i++) {
        if (tarn_text_equal(records.items[i]->entry.type, tarn_data_type.name)) {
            check_data(database, records.items[i]->entry.path);
        }
    }
    tarn_array_free(&records);
}
