#include "command/set_aside.h"

#include "asset/assets.h"
#include "command/editor_local.h"
#include "command/journal.h"

uint32_t tarn_editor_aside_count(const TarnEditor *editor) {
    return editor->aside.count;
}

const char *tarn_editor_aside_path(const TarnEditor *editor, uint32_t position) {
    return editor->aside.items[position].file.path;
}

bool tarn_editor_aside_is_modified(const TarnEditor *editor, uint32_t position) {
    const AsideScene *scene = &editor->aside.items[position];
    return scene->file_is_missing || scene->history.scene != scene->history.saved_scene;
}

bool tarn_editor_has_unsaved_edits(const TarnEditor *editor) {
    bool unsaved = tarn_editor_is_modified(editor);
    for (uint32_t i = 0; i < editor->aside.count; i++) {
        unsaved |= tarn_editor_aside_is_modified(editor, i);
    }
    return unsaved;
}

bool tarn_editor_edits_prefab(const TarnEditor *editor) {
    return editor->scene_path && tarn_text_ends_with_folded(editor->scene_path, ".prefab.json");
}

TarnEntity tarn_editor_prefab_root(const TarnEditor *editor) {
    bool has_one = tarn_editor_edits_prefab(editor) && tarn_entity_child_count(editor->edited, TARN_NO_ENTITY) == 1;
    return has_one ? tarn_entity_first_child(editor->edited, TARN_NO_ENTITY) : TARN_NO_ENTITY;
}

// Its journal stays as it is, and the prefab gets one of its own, so that a crash loses the edits of neither.
void tarn_editor_set_scene_aside(TarnEditor *editor) {
    AsideScene scene = {.world = editor->edited,
                        .file = tarn_asset_ref(editor->scene_path),
                        .hash = editor->scene_hash,
                        .file_is_missing = editor->file_is_missing,
                        .history = editor->history,
                        .journal = editor->journal};
    tarn_assets_resolve(editor->assets, &scene.file);
    tarn_world_unwatch(editor->edited, &editor->transaction.watcher);
    tarn_array_push(&editor->aside, scene);
    editor->edited = NULL;
    editor->history = (History){0};
    editor->journal = (Journal){.path = tarn_journal_new_path(editor), .other_process = scene.journal.other_process};
}

void tarn_editor_take_scene_back(TarnEditor *editor) {
    AsideScene scene = editor->aside.items[--editor->aside.count];
    tarn_journal_close(editor);
    // By its id, since the file may have moved meanwhile.
    TarnAssetRef file = scene.file;
    const char *path = tarn_assets_resolve(editor->assets, &file) ? file.path : scene.file.path;
    tarn_world_destroy(editor->edited);
    editor->edited = NULL;
    tarn_editor_replace_scene(editor, scene.world, path, scene.hash);
    editor->history = scene.history;
    editor->journal = scene.journal;
    editor->file_is_missing = scene.file_is_missing;
    tarn_selection_prune(editor, NULL);
    if (!tarn_editor_follow_prefabs(editor)) {
        tarn_journal_rewrite(editor);
    }
}

void tarn_editor_drop_aside(TarnEditor *editor) {
    History history = editor->history;
    Journal journal = editor->journal;
    for (uint32_t i = 0; i < editor->aside.count; i++) {
        editor->history = editor->aside.items[i].history;
        editor->journal = editor->aside.items[i].journal;
        tarn_history_clear(editor);
        tarn_journal_close(editor);
        tarn_world_destroy(editor->aside.items[i].world);
    }
    tarn_array_free(&editor->aside);
    editor->history = history;
    editor->journal = journal;
}

static const char *unless_aside(TarnEditor *editor) {
    return editor->aside.count == 0 ? "no scene waits behind the open one" : tarn_unless_editing(editor);
}

static bool close_prefab(TarnCall *call) {
    if (!tarn_call_may_leave_scene(call)) {
        return false;
    }
    tarn_editor_take_scene_back(call->editor);
    tarn_json_write_string(call->result, "path", call->editor->scene_path);
    return true;
}

TARN_COMMAND(close_prefab, .name = "prefab.close", .title = "Close Prefab", .flags = TARN_COMMAND_DESTRUCTIVE,
             .unavailable = unless_aside,
             .help = "Goes back to the scene that prefab.open set aside, with its unsaved edits, history and "
                     "selection. Its instances follow the prefab as it was saved. Result: path.",
             .parameters = {
                 TARN_PARAMETER("discard", BOOL, "Drops the prefab's unsaved edits, which are otherwise an error.")});
