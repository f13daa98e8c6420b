// Commands that open and save the edited scene.
#include "command/editor_local.h"
#include "command/set_aside.h"
#include "command/trash.h"
#include "core/files.h"
#include "core/path.h"
#include "core/platform.h"
#include "ecs/migration.h"
#include "scene/overrides.h"
#include "scene/scene_file.h"

#define DISCARD_PARAMETER TARN_PARAMETER("discard", BOOL, "Drops unsaved edits, which are otherwise an error.")

const char *tarn_unless_editing(TarnEditor *editor) {
    return editor->playing ? "stop Play first" : NULL;
}

// The project-relative form of "path", or NULL after rejecting the call.
static const char *path_in_project(TarnCall *call, bool to_write) {
    const char *given = tarn_call_string(call, "path", "");
    const char *path = tarn_path_inside(&call->arena, call->editor->directory, given);
    if (!path) {
        tarn_call_reject(call, "path: %s is outside the project", given);
        return NULL;
    }
    if (!tarn_files_locate(&call->arena, call->editor->directory, path, call->error)) {
        tarn_call_reject(call, NULL);
        return NULL;
    }
    if (to_write && tarn_text_starts_with(path, ".tarn/")) {
        tarn_call_reject(call, "path: .tarn/ is the editor's cache, and may be deleted at any time");
        return NULL;
    }
    if (to_write && !tarn_text_ends_with_folded(path, ".scene.json") &&
        !tarn_text_ends_with_folded(path, ".prefab.json") && !tarn_text_equal(path, call->editor->scene_path)) {
        tarn_call_reject(
            call, "path: a scene's name ends in .scene.json, as in scenes/main.scene.json, and \"%s\" does not", given);
        return NULL;
    }
    return path;
}

static const char *on_disk(TarnCall *call, const char *path) {
    return tarn_path_join(&call->arena, call->editor->directory, path);
}

bool tarn_call_may_leave_scene(TarnCall *call) {
    TarnEditor *editor = call->editor;
    if (!tarn_editor_settle(editor, call->error)) {
        return false;
    }
    return !tarn_editor_is_modified(editor) || tarn_call_bool(call, "discard", false) ||
           tarn_fail(call->error,
                     "%s has unsaved edits; save them with scene.save, or drop them with \"discard\": true",
                     editor->scene_path ? editor->scene_path : "the open scene");
}

// Another scene ends those that wait behind a prefab too.
static bool may_leave_all(TarnCall *call) {
    for (uint32_t i = 0; i < tarn_editor_aside_count(call->editor) && !tarn_call_bool(call, "discard", false); i++) {
        const char *path = tarn_editor_aside_path(call->editor, i);
        if (tarn_editor_aside_is_modified(call->editor, i)) {
            return tarn_fail(call->error,
                             "%s waits behind this prefab with unsaved edits; go back to it with prefab.close, or "
                             "drop them with \"discard\": true",
                             path ? path : "an untitled scene");
        }
    }
    return tarn_call_may_leave_scene(call);
}

static TarnWorld *create_world(const TarnEditor *editor) {
    return tarn_world_create(&(TarnWorldDescription){.assets = editor->assets});
}

static bool may_replace(TarnCall *call, const char *path) {
    return tarn_document_may_replace(on_disk(call, path), path, TARN_SCENE_VERSION, call->error);
}

static bool write_file(TarnCall *call, TarnWorld *world, const char *path, TarnId *hash) {
    if (tarn_file_info(call->editor->directory).kind == TARN_FILE_MISSING) {
        tarn_log(TARN_LOG_WARNING, "%s has been moved or deleted, so %s goes into a new folder of that name",
                 call->editor->directory, path);
    }
    TarnBuffer text = tarn_scene_text(world);
    *hash = tarn_hash_bytes(text.data, text.size);
    if (world == call->editor->edited) {
        tarn_journal_announce_save(call->editor, path, *hash);
    }
    bool saved = tarn_file_save(on_disk(call, path), text.data, text.size, call->error);
    tarn_buffer_free(&text);
    for (uint32_t i = 0; saved && i < call->editor->modules.count; i++) {
        EditorModuleState module = call->editor->modules.items[i];
        if (module.module->scene_saved) {
            module.module->scene_saved(module.state, path);
        }
    }
    return saved;
}

static bool new_scene(TarnCall *call) {
    const char *path = tarn_call_json(call, "path") ? path_in_project(call, true) : NULL;
    if ((tarn_call_json(call, "path") && !path) || !may_leave_all(call)) {
        return false;
    }
    if (path && tarn_file_info(on_disk(call, path)).kind != TARN_FILE_MISSING &&
        !tarn_call_bool(call, "overwrite", false)) {
        return tarn_fail(call->error,
                         "%s exists already; open it with scene.open, or replace it with \"overwrite\": true", path);
    }
    TarnWorld *world = create_world(call->editor);
    TarnId hash = {0};
    if (path && !(may_replace(call, path) && write_file(call, world, path, &hash))) {
        tarn_world_destroy(world);
        return false;
    }
    tarn_editor_drop_aside(call->editor);
    tarn_editor_replace_scene(call->editor, world, path, hash);
    return true;
}

TARN_COMMAND(new_scene, .name = "scene.new", .title = "New Scene", .flags = TARN_COMMAND_DESTRUCTIVE,
             .unavailable = tarn_unless_editing, .help = "Starts an empty scene with an empty history.",
             .parameters = {
                 TARN_PARAMETER("path", STRING,
                                "Its file, such as scenes/cave.scene.json, which is written at once. With none it has "
                                "no file until it is saved."),
                 DISCARD_PARAMETER,
                 TARN_PARAMETER("overwrite", BOOL, "Replaces a file that exists, which is otherwise an error.")});

static TarnWorld *read_file(TarnCall *call, const char *path, TarnId *hash) {
    TarnBuffer text = {0};
    if (!tarn_file_read(on_disk(call, path), TARN_JSON_MAX_SIZE, &text, call->error)) {
        return NULL;
    }
    *hash = tarn_hash_bytes(text.data, text.size);
    TarnWorld *world = create_world(call->editor);
    TarnJsonDocument document;
    bool read = tarn_json_parse_buffer(&document, path, &text, call->error) &&
                tarn_scene_read_document(world, &document, call->error);
    tarn_json_free(&document);
    if (!read) {
        tarn_world_destroy(world);
    }
    return read ? world : NULL;
}

static bool open_scene(TarnCall *call) {
    const char *path = path_in_project(call, false);
    bool reloads = tarn_text_equal(path, call->editor->scene_path);
    if (!path || !(reloads ? tarn_call_may_leave_scene(call) : may_leave_all(call))) {
        return false;
    }
    TarnId hash;
    TarnWorld *world = read_file(call, path, &hash);
    if (world && !reloads) {
        tarn_editor_drop_aside(call->editor);
    }
    if (world) {
        tarn_editor_replace_scene(call->editor, world, path, hash);
    }
    return world != NULL;
}

TARN_COMMAND(open_scene, .name = "scene.open", .title = "Open Scene", .flags = TARN_COMMAND_DESTRUCTIVE,
             .unavailable = tarn_unless_editing,
             .help = "Opens a scene or a prefab with an empty history. If the file is faulty, the open scene stays.",
             .parameters = {TARN_REQUIRED("path", STRING, "The file, such as scenes/main.scene.json."),
                            DISCARD_PARAMETER});

static bool open_prefab(TarnCall *call) {
    TarnEditor *editor = call->editor;
    TarnAssetRef prefab = tarn_call_asset(call, "asset");
    if (!tarn_text_equal(tarn_assets_type_of(editor->assets, prefab), "prefab")) {
        return tarn_call_reject(call, "asset: %s is not a prefab", prefab.path);
    }
    for (uint32_t i = 0; i < editor->aside.count; i++) {
        if (tarn_text_equal(prefab.path, tarn_editor_aside_path(editor, i))) {
            return tarn_fail(call->error, "%s is open behind this prefab; go back to it", prefab.path);
        }
    }
    if (tarn_text_equal(prefab.path, editor->scene_path)) {
        return true;
    }
    TarnId hash;
    TarnWorld *world = tarn_editor_settle(editor, call->error) ? read_file(call, prefab.path, &hash) : NULL;
    if (world) {
        tarn_editor_set_scene_aside(editor);
        tarn_editor_replace_scene(editor, world, prefab.path, hash);
    }
    return world != NULL;
}

TARN_COMMAND(open_prefab, .name = "prefab.open", .title = "Open Prefab", .unavailable = tarn_unless_editing,
             .help = "Edits a prefab alone. The open scene waits, with its unsaved edits and its history, for "
                     "prefab.close. Meanwhile scene.save saves the prefab, and play.start runs it on a stage.",
             .parameters = {TARN_REQUIRED("asset", ASSET, "The prefab.")});

static bool has_changed_on_disk(TarnCall *call) {
    TarnBuffer text = {0};
    const char *file = on_disk(call, call->editor->scene_path);
    // What cannot be read cannot be known to be the same.
    bool changed = tarn_file_info(file).kind == TARN_FILE_REGULAR &&
                   (!tarn_file_read(file, TARN_JSON_MAX_SIZE, &text, NULL) ||
                    !tarn_id_equal(tarn_hash_bytes(text.data, text.size), call->editor->scene_hash));
    tarn_buffer_free(&text);
    return changed;
}

static bool keep_replaced_file(TarnCall *call, const char *path) {
    if (tarn_file_info(on_disk(call, path)).kind != TARN_FILE_REGULAR) {
        return true;
    }
    const char *copy = tarn_trash_path(&call->arena, tarn_path_name(path));
    if (!tarn_file_copy(on_disk(call, path), on_disk(call, copy), call->error)) {
        return tarn_fail_within(call->error, "%s exists, and cannot be kept", path);
    }
    tarn_json_write_string(call->result, "replaced", copy);
    tarn_log(TARN_LOG_INFO, "%s exists; what it held is kept as %s", path, copy);
    return true;
}

static bool save_scene(TarnCall *call) {
    TarnEditor *editor = call->editor;
    if (!tarn_call_json(call, "path") && !editor->scene_path) {
        return tarn_call_reject(call, "this scene has no file yet, so scene.save needs a \"path\"");
    }
    const char *path = tarn_call_json(call, "path") ? path_in_project(call, true) : editor->scene_path;
    if (!path || !tarn_editor_settle(editor, call->error)) {
        return false;
    }
    bool is_own = tarn_text_equal(path, editor->scene_path);
    bool changed = is_own && has_changed_on_disk(call);
    if ((changed || !is_own) && !may_replace(call, path)) {
        return false;
    }
    if (changed && !tarn_call_bool(call, "overwrite", false)) {
        return tarn_fail(call->error,
                         "%s has changed on disk since it was opened; save under another path, or replace it with "
                         "\"overwrite\": true",
                         path);
    }
    if (!is_own && !keep_replaced_file(call, path)) {
        return false;
    }
    TarnId hash;
    TarnAssetRef target = tarn_asset_ref(path);
    if ((tarn_assets_resolve(editor->assets, &target) &&
         !tarn_prefab_check_nesting(editor->edited, TARN_NO_ENTITY, target, call->error)) ||
        !write_file(call, editor->edited, path, &hash)) {
        return false;
    }
    tarn_json_write_string(call->result, "path", path);
    editor->history.saved_scene = editor->history.scene;
    tarn_editor_set_scene_file(editor, path, hash);
    return true;
}

TARN_COMMAND(
    save_scene, .name = "scene.save", .title = "Save Scene", .flags = TARN_COMMAND_DESTRUCTIVE,
    .help = "Saves the edited scene, also during Play. The file is replaced whole or not at all. Result: path.",
    .parameters = {
        TARN_PARAMETER("path", STRING,
                       "Saves to this file, which then is the scene's. One that is there is kept, as \"replaced\"."),
        TARN_PARAMETER("overwrite", BOOL, "Replaces the scene's own file although it has changed on disk.")});

static bool dump_scene(TarnCall *call) {
    uint64_t begin = 0;
    if (!tarn_call_cursor(call, &begin)) {
        return false;
    }
    uint64_t end = begin + (uint64_t)tarn_call_integer(call, "limit", UINT32_MAX);
    tarn_call_write_next(call, tarn_scene_write_page(call->result, call->editor->edited, begin, end), end);
    return true;
}

TARN_COMMAND(
    dump_scene, .name = "scene.dump", .title = "Dump Scene", .flags = TARN_COMMAND_READ_ONLY,
    .help = "Result: the edited scene as it would be saved, also during Play. Long: scene.outline is the short form.",
    .parameters = {TARN_PAGING_PARAMETERS});

static bool describe_scene(TarnCall *call) {
    static const char *const modes[] = {"edit", "play", "paused"};
    tarn_json_write_string(call->result, "path", call->editor->scene_path);
    tarn_json_write_bool(call->result, "modified", tarn_editor_is_modified(call->editor));
    tarn_json_write_string(call->result, "mode", modes[tarn_editor_mode(call->editor)]);
    tarn_json_write_string(call->result, "recoverable", call->editor->journal.leftover_scene);
    tarn_json_write_integer(call->result, "entities", tarn_world_scene_entity_count(call->world));
    tarn_json_write_integer(call->result, "waiting", call->editor->aside.count);
    return true;
}

TARN_COMMAND(describe_scene, .name = "scene.info", .title = "Scene Info", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: path (null if it has no file), modified, mode (edit, play or paused), recoverable (the "
                     "scene that scene.recover would open, or null), the number of entities, and how many scenes are "
                     "waiting behind this prefab.");
