// The database as a part of an editor.
#include "command/history.h"
#include "core/log.h"
#include "core/path.h"
#include "project/assets/file_steps.h"
#include "project/assets/open_scene.h"

typedef struct AssetModule {
    TarnEditor *editor;
    TarnAssetDatabase *database;
    uint64_t database_revision;
    uint64_t cache_version;

    const char *scene_path; // interned
    TarnId scene_id;
    TarnId checked_content; // the last change of the scene's file that has been dealt with
    bool scene_is_gone;
    TarnId conflict; // while it is not null, the editor's hash of the scene when the conflict arose
} AssetModule;

static void *create_module(TarnEditor *editor, TarnError *error) {
    TarnAssetDatabase *database =
        tarn_asset_database_open(tarn_editor_directory(editor), tarn_editor_assets(editor), error);
    if (!database) {
        return NULL;
    }
    tarn_trash_tidy(database);
    AssetModule *module = TARN_NEW(AssetModule);
    module->editor = editor;
    module->database = database;
    return module;
}

static void destroy_module(void *state) {
    AssetModule *module = state;
    tarn_asset_database_close(module->database);
    tarn_free(module);
}

static void update_module(void *state) {
    AssetModule *module = state;
    tarn_open_scene_follow(module->editor);
    tarn_asset_database_update(module->database);
    tarn_open_scene_check(module->editor);
    uint64_t cache_version = tarn_assets_version(module->database->assets);
    if (module->database_revision != module->database->revision || module->cache_version != cache_version) {
        module->database_revision = module->database->revision;
        module->cache_version = cache_version;
        tarn_editor_touch(module->editor);
    }
}

// Without waiting for the watcher, so that the very next command sees the new file.
static void take_in_scene(void *state, const char *path) {
    const AssetModule *module = state;
    tarn_asset_database_notice(module->database, path);
    tarn_assets_finish(module->database->assets);
}

static const TarnEditorModule asset_module = {.name = "assets",
                                              .create = create_module,
                                              .destroy = destroy_module,
                                              .update = update_module,
                                              .scene_saved = take_in_scene};

TARN_AT_LOAD(register_asset_module) {
    tarn_editor_module_register(&asset_module);
}

static AssetModule *module_of(TarnEditor *editor) {
    return tarn_editor_module(editor, &asset_module);
}

TarnAssetDatabase *tarn_editor_asset_database(TarnEditor *editor) {
    return module_of(editor)->database;
}

void tarn_open_scene_follow(TarnEditor *editor) {
    AssetModule *module = module_of(editor);
    const char *path = tarn_editor_scene_path(editor);
    if (!tarn_text_equal(path, module->scene_path)) {
        module->scene_path = path ? tarn_text_intern(path) : NULL;
        module->scene_id = module->checked_content = module->conflict = (TarnId){0};
        if (path) {
            tarn_asset_database_notice(module->database, path);
        }
    }
    const TarnAssetRecord *record = tarn_database_record(module->database, module->scene_id);
    if (record && record->entry.path != module->scene_path) {
        module->scene_path = record->entry.path;
        tarn_editor_set_scene_file(editor, record->entry.path, tarn_editor_scene_hash(editor));
    } else if (!record && path) {
        record = tarn_database_record_at(module->database, path);
        module->scene_id = record ? record->entry.id : module->scene_id;
    }
}

bool tarn_open_scene_has_conflict(TarnEditor *editor) {
    // Saving, or opening the file again, settles it too.
    const AssetModule *module = module_of(editor);
    return !tarn_id_is_null(module->conflict) && tarn_id_equal(module->conflict, tarn_editor_scene_hash(editor));
}

static void select_again(TarnEditor *editor, const TarnJson *ids) {
    TarnRequest request = tarn_request_begin(editor, "selection.set");
    tarn_json_begin_array(&request.parameters, "entities");
    TARN_JSON_EACH(item, ids) {
        TarnId id;
        if (tarn_id_parse(tarn_json_string(item, ""), &id) &&
            tarn_entity_is_alive(tarn_editor_world(editor), tarn_entity_by_id(tarn_editor_world(editor), id))) {
            tarn_json_write_id(&request.parameters, NULL, id);
        }
    }
    tarn_json_end_array(&request.parameters);
    tarn_request_send(&request, NULL);
}

static bool reload_scene(TarnEditor *editor, const char *path, TarnError *error) {
    TarnJsonDocument selection;
    if (tarn_editor_execute_text(editor, "selection.get", "{}", &selection, error) != TARN_STATUS_OK) {
        return false;
    }
    TarnJsonWriter parameters = {0};
    tarn_json_begin_object(&parameters, NULL);
    tarn_json_write_string(&parameters, "path", path);
    tarn_json_write_bool(&parameters, "discard", true);
    tarn_json_end_object(&parameters);
    bool opened = tarn_editor_execute_text(editor, "scene.open", parameters.text.data, NULL, error) == TARN_STATUS_OK;
    if (opened) {
        select_again(editor, tarn_json_member(selection.root, "entities"));
        tarn_log(TARN_LOG_INFO, "Reloaded %s, which changed on disk", path);
    }
    tarn_buffer_free(&parameters.text);
    tarn_json_free(&selection);
    return opened;
}

void tarn_open_scene_check(TarnEditor *editor) {
    tarn_open_scene_follow(editor);
    AssetModule *module = module_of(editor);
    const TarnAssetRecord *record = tarn_database_record(module->database, module->scene_id);
    bool is_gone = !record && !tarn_id_is_null(module->scene_id) &&
                   tarn_project_file_kind(module->database, module->scene_path) == TARN_FILE_MISSING;
    if (is_gone && !module->scene_is_gone) {
        tarn_log(TARN_LOG_WARNING, "%s is not on disk any more; save the open scene to keep it", module->scene_path);
    }
    module->scene_is_gone = is_gone;
    tarn_editor_set_file_missing(editor, is_gone);
    if (!record || tarn_editor_mode(editor) != TARN_MODE_EDIT || tarn_gesture_is_open(editor)) {
        return;
    }
    TarnId change = tarn_hash_pair(record->content, tarn_editor_scene_hash(editor));
    if (tarn_id_equal(change, module->checked_content)) {
        return;
    }
    // The record may not have heard of the editor's own save yet.
    tarn_asset_database_notice(module->database, record->entry.path);
    module->checked_content = tarn_hash_pair(record->content, tarn_editor_scene_hash(editor));
    module->conflict = (TarnId){0};
    if (!record->is_listed || tarn_id_equal(record->content, tarn_editor_scene_hash(editor))) {
        return;
    }
    TarnError error;
    TarnLogSubject subject = {.file = record->entry.path};
    if (tarn_editor_is_modified(editor)) {
        module->conflict = tarn_editor_scene_hash(editor);
        tarn_log_about(TARN_LOG_WARNING, subject,
                       "%s has changed on disk, and has unsaved edits here; scene.resolve chooses which to keep",
                       record->entry.path);
        tarn_editor_touch(editor);
    } else if (!reload_scene(editor, record->entry.path, &error)) {
        tarn_log_about(TARN_LOG_ERROR, subject, "%s (the last good version stays)", error.message);
    }
}

void tarn_open_scene_accept_rewrite(TarnEditor *editor, const char *path, TarnId content_before) {
    const TarnAssetRecord *record = tarn_database_record_at(module_of(editor)->database, path);
    if (record && tarn_text_equal(path, tarn_editor_scene_path(editor)) &&
        tarn_id_equal(content_before, tarn_editor_scene_hash(editor))) {
        tarn_editor_set_scene_file(editor, record->entry.path, record->content);
    }
}

static const char *unless_conflict(TarnEditor *editor) {
    return tarn_open_scene_has_conflict(editor) ? NULL : "the open scene's file has not changed on disk";
}

static bool resolve_scene(TarnCall *call) {
    AssetModule *module = module_of(call->editor);
    if (tarn_call_option(call, "keep", 0) == 1) {
        return reload_scene(call->editor, module->scene_path, call->error);
    }
    const TarnAssetRecord *record = tarn_database_record(module->database, module->scene_id);
    module->conflict = (TarnId){0};
    if (record) {
        tarn_editor_set_scene_file(call->editor, record->entry.path, record->content);
    }
    return true;
}

static const char *const versions[] = {"editor", "disk", NULL};

TARN_COMMAND(resolve_scene, .name = "scene.resolve", .title = "Resolve Change on Disk",
             .help = "When the open scene has changed on disk and has unsaved edits too, chooses between them.",
             .flags = TARN_COMMAND_DESTRUCTIVE, .unavailable = unless_conflict,
             .parameters = {TARN_REQUIRED("keep", STRING,
                                          "editor: the next save replaces the file. disk: the edits are dropped.",
                                          .options = versions)});
