// The Play menu and the commands behind its buttons.
#include "asset/assets.h"
#include "project/project.h"
#include "shell/shell_local.h"

enum {
    SOURCE_OPEN_SCENE,
    SOURCE_START_SCENE
};

static const char *const source_names[] = {"open_scene", "start_scene", NULL};

static bool run_plain(TarnCall *call, const char *method) {
    return tarn_editor_execute(call->editor, method, NULL, NULL, NULL, call->error) == TARN_STATUS_OK;
}

static bool start(TarnCall *call, bool from_start_scene, bool paused) {
    TarnEditor *editor = call->editor;
    const char *open_scene = tarn_editor_scene_path(editor);
    if (tarn_shell(editor)->preferences.save_before_play && open_scene && tarn_editor_is_modified(editor) &&
        !run_plain(call, "file.save")) {
        return false;
    }
    TarnAssetRef scene = tarn_project_settings(editor)->start_scene;
    if (from_start_scene && tarn_asset_ref_is_null(scene)) {
        return tarn_fail(call->error, "the project has no start scene: choose one in Project Settings");
    }
    tarn_assets_resolve(tarn_editor_assets(editor), &scene);
    TarnJsonWriter parameters = {0};
    tarn_json_begin_object(&parameters, NULL);
    tarn_json_write_bool(&parameters, "paused", paused);
    // When the start scene is the open one, its unsaved edits play too.
    if (from_start_scene && !tarn_text_equal(scene.path, tarn_editor_scene_path(editor))) {
        tarn_json_write_string(&parameters, "scene", scene.path ? scene.path : tarn_id_text(scene.id).text);
    }
    tarn_json_end_object(&parameters);
    TarnStatus status = tarn_editor_execute_text(editor, "play.start", parameters.text.data, NULL, call->error);
    tarn_buffer_free(&parameters.text);
    return status == TARN_STATUS_OK;
}

static bool toggle_play(TarnCall *call) {
    if (tarn_editor_mode(call->editor) != TARN_MODE_EDIT) {
        return run_plain(call, "play.stop");
    }
    int usual = tarn_shell(call->editor)->play_from_start ? SOURCE_START_SCENE : SOURCE_OPEN_SCENE;
    return start(call, tarn_call_option(call, "source", usual) == SOURCE_START_SCENE, false);
}

TARN_COMMAND(toggle_play, .name = "play.toggle", .title = "Play or Stop",
             .help = "The Play button: starts Play, or stops it.",
             .parameters = {TARN_PARAMETER("source", STRING, "What to play; by default, what play.set_source chose.",
                                           .options = source_names)});

static bool toggle_pause(TarnCall *call) {
    TarnEditorMode mode = tarn_editor_mode(call->editor);
    if (mode == TARN_MODE_EDIT) {
        return start(call, tarn_shell(call->editor)->play_from_start, true);
    }
    return run_plain(call, mode == TARN_MODE_PAUSED ? "play.resume" : "play.pause");
}

TARN_COMMAND(toggle_pause, .name = "play.toggle_pause", .title = "Pause or Resume",
             .help = "The Pause button: pauses Play, resumes it, or starts it paused.");

static bool set_source(TarnCall *call) {
    tarn_shell(call->editor)->play_from_start = tarn_call_option(call, "source", 0) == SOURCE_START_SCENE;
    return true;
}

TARN_COMMAND(set_source, .name = "play.set_source", .title = "Choose What to Play",
             .help = "Chooses what the Play button runs. It is kept with the project.",
             .parameters = {TARN_REQUIRED("source", STRING, "The open scene, or the game from its start scene.",
                                          .options = source_names)});

static bool is_in_mode(const TarnAction *action, TarnEditor *editor) {
    return tarn_editor_mode(editor) == (TarnEditorMode)action->value;
}

static bool is_playing(const TarnAction *action, TarnEditor *editor) {
    (void)action;
    return tarn_editor_mode(editor) != TARN_MODE_EDIT;
}

static bool is_source(const TarnAction *action, TarnEditor *editor) {
    return tarn_shell(editor)->play_from_start == (action->value == SOURCE_START_SCENE);
}

static void confirm_snapshot(const TarnAction *action, TarnEditor *editor, const TarnJson *result) {
    (void)result;
    tarn_ui_toast(tarn_shell(editor)->ui, TARN_LOG_INFO, "%s", action->value ? "Snapshot restored" : "Snapshot stored");
}

TARN_ACTION(toggle_play, .name = "play.toggle", .title = "Play", .icon = TARN_ICON_PLAY, .menu = "Play", .order = 0,
            .shortcut = "F1", .command = "play.toggle", .checked = is_playing);
TARN_ACTION(play_game, .name = "play.game", .title = "Play from the Start Scene", .menu = "Play", .order = 10,
            .shortcut = "F5", .command = "play.toggle", .parameters = "{'source': 'start_scene'}",
            .available = is_in_mode, .value = TARN_MODE_EDIT);
TARN_ACTION(pause, .name = "play.pause", .title = "Pause", .icon = TARN_ICON_PAUSE, .menu = "Play", .order = 20,
            .shortcut = "F3", .command = "play.toggle_pause", .checked = is_in_mode, .value = TARN_MODE_PAUSED);
TARN_ACTION(step, .name = "play.step", .title = "Step", .icon = TARN_ICON_STEP, .menu = "Play", .order = 30,
            .shortcut = "F4", .repeats = true, .command = "play.step", .parameters = "{'steps': 1}",
            .available = is_in_mode, .value = TARN_MODE_PAUSED);
TARN_ACTION(stop, .name = "play.stop", .title = "Stop", .icon = TARN_ICON_STOP, .menu = "Play", .order = 40,
            .shortcut = "F8", .command = "play.stop", .available = is_playing);
TARN_ACTION(store_snapshot, .name = "play.store_snapshot", .title = "Store Snapshot", .icon = TARN_ICON_RECORD,
            .menu = "Play", .order = 100, .shortcut = "F6", .command = "snapshot.store", .done = confirm_snapshot);
TARN_ACTION(restore_snapshot, .name = "play.restore_snapshot", .title = "Restore Snapshot", .icon = TARN_ICON_HISTORY,
            .menu = "Play", .order = 110, .shortcut = "F7", .command = "snapshot.restore", .done = confirm_snapshot,
            .value = 1);
TARN_ACTION(source_open, .name = "play.source_open_scene", .title = "The Open Scene", .menu = "Play/Play Button Runs",
            .order = 200, .command = "play.set_source", .parameters = "{'source': 'open_scene'}", .checked = is_source,
            .value = SOURCE_OPEN_SCENE);
TARN_ACTION(source_start, .name = "play.source_start_scene", .title = "The Game, from Its Start Scene",
            .menu = "Play/Play Button Runs", .order = 210, .command = "play.set_source",
            .parameters = "{'source': 'start_scene'}", .checked = is_source, .value = SOURCE_START_SCENE);
