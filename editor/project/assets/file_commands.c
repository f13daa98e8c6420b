// Moving and copying assets and folders.
#include "core/path.h"
#include "project/assets/file_steps.h"
#include "project/assets/references.h"
#include "project/scripts/commands.h"

#include <string.h>

// References with an id follow a move by themselves. Those written as a path alone have that path replaced, in place.
typedef struct Repathing {
    TarnCall *call;
    const char *from;
    const char *to;
    const char *file; // whose new text is being made
    TarnBuffer text;
    TarnBuffer rest;
    size_t copied; // of the old text
    bool failed;
} Repathing;

static void save_repathed(void *context) {
    Repathing *repathing = context;
    if (repathing->file && !repathing->failed) {
        tarn_buffer_append(&repathing->text, repathing->rest.data + repathing->copied,
                           repathing->rest.size - repathing->copied);
        repathing->failed =
            !tarn_step_rewrite(repathing->call->editor, repathing->file, &repathing->text, repathing->call->error);
    }
    tarn_buffer_free(&repathing->text);
    tarn_buffer_free(&repathing->rest);
    repathing->file = NULL;
    repathing->copied = 0;
}

static size_t string_length_in_source(const char *quote) {
    size_t length = 1;
    while (quote[length] && quote[length] != '"') {
        length += quote[length] == '\\' && quote[length + 1] ? 2 : 1;
    }
    return length + 1;
}

static void repath_use(const TarnReferenceUse *use, void *context) {
    Repathing *repathing = context;
    if (!use->found || !use->path_value || tarn_id_equal(use->found->id, use->reference.id) ||
        !tarn_path_is_within(use->found->path, repathing->from)) {
        return;
    }
    TarnArena *arena = &repathing->call->arena;
    const TarnBuffer *old_text = &use->document->text;
    if (!tarn_text_equal(repathing->file, use->document->name)) {
        save_repathed(repathing);
        repathing->file = tarn_arena_text(arena, use->document->name);
        tarn_buffer_append(&repathing->rest, old_text->data, old_text->size);
    }
    const char *part = use->path_value == use->value ? use->reference.part : NULL;
    TarnJsonWriter path = {0};
    tarn_json_write_string(&path, NULL,
                           tarn_arena_format(arena, "%s%s%s%s", repathing->to,
                                             use->found->path + strlen(repathing->from), part ? "#" : "",
                                             part ? part : ""));
    size_t offset = (size_t)(use->path_value->source - old_text->data);
    tarn_buffer_append(&repathing->text, old_text->data + repathing->copied, offset - repathing->copied);
    tarn_buffer_append(&repathing->text, path.text.data, path.text.size);
    repathing->copied = offset + string_length_in_source(use->path_value->source);
    tarn_buffer_free(&path.text);
}

static bool check_destination(TarnCall *call, const char *from, const char *to) {
    const TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    const TarnAssetRecord *record = tarn_database_record_at(database, from);
    const TarnAssetEntry *namesake = tarn_catalog_find(&database->catalog, (TarnAssetRef){.path = to}, NULL);
    if (tarn_project_file_kind(database, to) != TARN_FILE_MISSING) {
        return tarn_fail(call->error, "%s exists already", to);
    }
    if (namesake && !tarn_text_equal(namesake->path, from)) {
        return tarn_fail(call->error, "%s differs only in letter case from %s", to, namesake->path);
    }
    if (tarn_path_is_within(to, from)) {
        return tarn_fail(call->error, "%s cannot go into itself", from);
    }
    if (record && (!tarn_text_equal(record->entry.type, tarn_asset_type_for(to)) ||
                   tarn_importer_for(from) != tarn_importer_for(to))) {
        return tarn_fail(call->error, "%s would not be read as the %s that %s is; keep its extension", to,
                         record->entry.type, from);
    }
    // A .meta file that has lost its source is in the way.
    const char *meta = tarn_arena_format(&call->arena, "%s" TARN_META_SUFFIX, to);
    return tarn_project_file_kind(database, meta) == TARN_FILE_MISSING ||
           tarn_step_move(call->editor, meta, tarn_trash_path(&call->arena, tarn_path_name(meta)), call->error);
}

static const char *destination_of(TarnCall *call, const char *from) {
    const char *written = tarn_call_string(call, "path", "");
    const char *to = tarn_call_new_asset_path(call, written);
    bool is_folder =
        to && (tarn_text_ends_with(written, "/") ||
               tarn_project_file_kind(tarn_editor_asset_database(call->editor), to) == TARN_FILE_DIRECTORY);
    return is_folder && !tarn_text_equal(from, to) ? tarn_path_join(&call->arena, to, tarn_path_name(from)) : to;
}

static bool move_asset(TarnCall *call) {
    const char *from = tarn_call_subject(call, tarn_call_string(call, "asset", ""), true);
    const char *to = from ? destination_of(call, from) : NULL;
    if (!to) {
        return false;
    }
    if (!tarn_text_equal(from, to)) {
        if (!check_destination(call, from, to)) {
            return false;
        }
        Repathing repathing = {.call = call, .from = from, .to = to};
        tarn_references_in_project(
            &(TarnReferenceVisitor){tarn_editor_asset_database(call->editor), repath_use, &repathing}, save_repathed);
        if (repathing.failed || !tarn_call_move_with_scripts(call, from, to)) {
            return false;
        }
    }
    tarn_call_write_asset(call, to);
    return true;
}

TARN_COMMAND(
    move_asset, .name = "asset.move", .title = "Move Asset",
    .help = "Moves or renames an asset or a folder, and keeps every reference to it. Gives \"id\" and \"path\".",
    .flags = TARN_COMMAND_UNDOABLE,
    .parameters = {TARN_REQUIRED("asset", STRING, "An asset's id or path, or a folder."),
                   TARN_REQUIRED("path", STRING, "Its new path, or a folder to move it into.")});

static bool duplicate_asset(TarnCall *call) {
    const TarnAssetDatabase *database = tarn_editor_asset_database(call->editor);
    const char *from = tarn_call_subject(call, tarn_call_string(call, "asset", ""), true);
    const char *to = from && tarn_call_json(call, "path") ? destination_of(call, from) : from;
    for (uint32_t number = 2;
         to && !tarn_call_json(call, "path") && tarn_project_file_kind(database, to) != TARN_FILE_MISSING; number++) {
        to = tarn_numbered_path(&call->arena, from, number);
    }
    if (!to || !check_destination(call, from, to)) {
        return false;
    }
    // The .meta file comes along for its settings, and the scan gives the copy an id of its own.
    const char *staged = tarn_trash_path(&call->arena, tarn_path_name(to));
    const char *endings[] = {"", TARN_META_SUFFIX};
    for (size_t i = 0; i < TARN_COUNT(endings); i++) {
        const char *source = tarn_arena_format(&call->arena, "%s/%s%s", database->directory, from, endings[i]);
        const char *copy = tarn_arena_format(&call->arena, "%s/%s%s", database->directory, staged, endings[i]);
        if (tarn_file_info(source).kind != TARN_FILE_MISSING && !tarn_copy_tree(source, copy, call->error)) {
            return false;
        }
    }
    if (!tarn_step_move(call->editor, staged, to, call->error)) {
        return false;
    }
    tarn_call_write_asset(call, to);
    return true;
}

TARN_COMMAND(duplicate_asset, .name = "asset.duplicate", .title = "Duplicate Asset",
             .help = "Copies an asset or a folder, with its import settings and new ids. Gives \"id\" and \"path\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {
                 TARN_REQUIRED("asset", STRING, "An asset's id or path, or a folder."),
                 TARN_PARAMETER("path", STRING,
                                "The copy's path or folder; by default, beside the original with a number.")});

static bool create_folder(TarnCall *call) {
    const char *path = tarn_call_new_asset_path(call, tarn_call_string(call, "path", ""));
    if (!path || !tarn_step_create_folder(call->editor, path, call->error)) {
        return false;
    }
    tarn_call_write_asset(call, path);
    return true;
}

TARN_COMMAND(create_folder, .name = "asset.create_folder", .title = "New Folder",
             .help = "Makes a folder under assets/ or scenes/, unless it is there. Gives \"path\".",
             .flags = TARN_COMMAND_UNDOABLE, .parameters = {TARN_REQUIRED("path", STRING, "The folder.")});
