// Renames a script's type wherever it is stored.
#include "command/history.h"
#include "core/path.h"
#include "project/assets/file_steps.h"
#include "project/scripts/commands.h"
#include "project/scripts/project_scripts.h"

#include <string.h>

// The open scene follows once the file has moved, which in an undo is before the records that came earlier, and in a
// redo before those that came later. So there is one of these on each side of the move.
//
// A key is "SERIAL\\FROM\\TO", and the state is whether that has been done.
static bool capture_rename(TarnEditor *editor, const char *key, TarnBuffer *state, TarnError *error) {
    (void)error;
    tarn_buffer_append_text(
        state, tarn_map_find(&tarn_editor_asset_database(editor)->steps_done, tarn_hash_text(key)) ? "1" : "0");
    return true;
}

static bool restore_rename(TarnEditor *editor, const char *key, const char *state, size_t size, TarnError *error) {
    (void)error;
    TarnAssetDatabase *database = tarn_editor_asset_database(editor);
    bool done = size == 1 && state[0] == '1';
    if (done) {
        tarn_map_put(&database->steps_done, tarn_hash_text(key), 0);
    } else {
        tarn_map_remove(&database->steps_done, tarn_hash_text(key));
    }
    char *paths = tarn_text_copy(strchr(key, '\\') + 1);
    char *second = strchr(paths, '\\');
    *second++ = '\0';
    if (tarn_database_record_at(database, done ? second : paths)) {
        tarn_editor_update_scripts(editor, done ? paths : second, done ? second : paths);
    }
    tarn_free(paths);
    return true;
}

TARN_RECORD_KIND(rename_kind, .name = "script rename", .capture = capture_rename, .restore = restore_rename);

static bool note_rename(TarnCall *call, const char *from, const char *to) {
    const char *key = tarn_arena_format(&call->arena, "%s\\%s\\%s", tarn_id_text(tarn_id_random()).text, from, to);
    return tarn_transaction_touch(call->editor, &rename_kind, key, call->error) &&
           restore_rename(call->editor, key, "1", 1, call->error);
}

typedef struct Rewrite {
    const char *old_name;
    const char *new_name;
    const TarnJsonDocument *document;
    TarnBuffer text;
    size_t copied;
    TarnError *error;
} Rewrite;

// Replaces the string that ends at this quote, and leaves the rest of the file as it was written.
static void replace_name(Rewrite *rewrite, const char *closing_quote) {
    const char *start = rewrite->document->text.data;
    const char *name = closing_quote;
    while (name[-1] != '"') {
        name--;
    }
    tarn_buffer_append(&rewrite->text, start + rewrite->copied, (size_t)(name - start) - rewrite->copied);
    tarn_buffer_append_text(&rewrite->text, rewrite->new_name);
    rewrite->copied = (size_t)(closing_quote - start);
}

// As deep as the JSON, which the parser bounds.
static bool rename_components(Rewrite *rewrite, const TarnJson *json) {
    if (tarn_text_equal(json->key, "components") && json->kind == TARN_JSON_OBJECT) {
        const TarnJson *fields = tarn_json_member(json, rewrite->old_name);
        if (fields && tarn_json_member(json, rewrite->new_name)) {
            return tarn_json_fail(rewrite->document, fields, rewrite->error,
                                  "this entity has both %s and %s; remove one first", rewrite->old_name,
                                  rewrite->new_name);
        }
        const char *quote = fields ? fields->source - 1 : NULL;
        while (quote && *quote != '"') {
            quote--;
        }
        if (quote) {
            replace_name(rewrite, quote);
        }
        return true;
    }
    TARN_JSON_EACH(item, json) {
        if (!rename_components(rewrite, item)) {
            return false;
        }
    }
    return true;
}

static bool rename_in_file(TarnCall *call, TarnAssetEntry entry, const char *old_name, const char *new_name) {
    TarnJsonDocument document;
    TarnError cause;
    if (!tarn_json_parse_file(&document, tarn_path_join(&call->arena, tarn_editor_directory(call->editor), entry.path),
                              &cause)) {
        tarn_log(TARN_LOG_WARNING, "%s; any %s in it keeps that name", cause.message, old_name);
        return true;
    }
    Rewrite rewrite = {.old_name = old_name, .new_name = new_name, .document = &document, .error = call->error};
    const TarnJson *type = tarn_json_member(document.root, "type");
    bool renamed = true;
    if (!tarn_text_equal(entry.type, "data")) {
        renamed = rename_components(&rewrite, document.root);
    } else if (tarn_text_equal(tarn_json_string(type, NULL), old_name)) {
        replace_name(&rewrite, strchr(type->source + 1, '"'));
    }
    if (renamed && rewrite.copied > 0) {
        tarn_buffer_append(&rewrite.text, document.text.data + rewrite.copied, document.text.size - rewrite.copied);
        renamed = tarn_step_rewrite(call->editor, entry.path, &rewrite.text, call->error);
    }
    tarn_buffer_free(&rewrite.text);
    tarn_json_free(&document);
    return renamed;
}

static bool rename_in_files(TarnCall *call, const char *old_name, const char *new_name) {
    TarnRecordList records = tarn_database_records_under(tarn_editor_asset_database(call->editor), "");
    bool renamed = true;
    for (uint32_t i = 0; renamed && i < records.count; i++) {
        TarnAssetEntry entry = records.items[i]->entry;
        if (tarn_text_equal(entry.type, "scene") || tarn_text_equal(entry.type, "prefab") ||
            tarn_text_equal(entry.type, "data")) {
            renamed = rename_in_file(call, entry, old_name, new_name);
        }
    }
    tarn_array_free(&records);
    return renamed;
}

bool tarn_call_move_with_scripts(TarnCall *call, const char *from, const char *to) {
    if (!tarn_path_is_within(from, TARN_SCRIPT_FOLDER)) {
        return tarn_step_move(call->editor, from, to, call->error);
    }
    tarn_editor_update_scripts(call->editor, NULL, NULL);
    const TarnScript *script = tarn_script_by_path(from);
    if (script && !tarn_path_is_within(to, TARN_SCRIPT_FOLDER)) {
        return tarn_fail(call->error, "%s would not run outside " TARN_SCRIPT_FOLDER "/", from);
    }
    const char *old_name = tarn_path_stem(&call->arena, from);
    const char *file = tarn_path_name(to);
    const char *new_name = tarn_arena_copy(&call->arena, file, strlen(file) - strlen(tarn_path_extension(file)));
    if (!script || strcmp(old_name, new_name) == 0 || (script->has_loaded && !script->component)) {
        return tarn_step_move(call->editor, from, to, call->error);
    }
    uint32_t count;
    const TarnScriptProblem *problems = tarn_script_problems(&count);
    for (uint32_t i = 0; i < count; i++) {
        // With a fault in its name alone it has loaded, and has no values yet.
        if (problems[i].severity == TARN_LOG_ERROR && tarn_text_equal(problems[i].path, from) &&
            tarn_script_check_name(old_name, NULL)) {
            return tarn_fail(call->error, "mend the script first, so that its values can follow it: %s",
                             problems[i].message);
        }
    }
    if (!tarn_script_check_name(new_name, call->error)) {
        return false;
    }
    if (tarn_component_find(new_name) || tarn_script_by_name(new_name)) {
        return tarn_fail(call->error, "there is already a component or data type named %s", new_name);
    }
    return note_rename(call, from, to) && rename_in_files(call, old_name, new_name) &&
           tarn_step_move(call->editor, from, to, call->error) && note_rename(call, from, to);
}
