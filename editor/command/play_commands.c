// Play runs in a world of its own, which Stop discards, so the edited scene and its history are never touched.
#include "audio/output.h"
#include "command/editor_local.h"
#include "scene/play.h"
#include "scene/prefab.h"

#include <tarn/system.h>

static const char *unless_playing(TarnEditor *editor) {
    return editor->playing ? "Play is running already" : NULL;
}

static const char *unless_stopped(TarnEditor *editor) {
    return editor->playing ? NULL : "Play is not running; play.start starts it";
}

static const char *unless_paused(TarnEditor *editor) {
    return tarn_editor_mode(editor) == TARN_MODE_PLAY ? "Play is not paused; play.pause pauses it"
                                                      : unless_stopped(editor);
}

static void set_paused(TarnEditor *editor, bool paused) {
    state_of(editor)->mode = paused ? TARN_MODE_PAUSED : TARN_MODE_PLAY;
    tarn_audio_hold(editor->playing, paused);
}

static void announce_play(TarnEditor *editor, TarnAssetRef scene) {
    for (uint32_t i = 0; i < editor->modules.count; i++) {
        EditorModuleState module = editor->modules.items[i];
        if (module.module->play_began) {
            module.module->play_began(module.state, editor->playing, scene);
        }
    }
}

static bool start(TarnCall *call) {
    TarnEditor *editor = call->editor;
    if (!tarn_editor_settle(editor, call->error)) {
        return false;
    }
    tarn_editor_catch_up(editor);
    tarn_editor_follow_prefabs(editor);
    // The open scene plays with its unsaved edits, also when it is asked for by name.
    TarnAssetRef scene = tarn_call_asset(call, "scene");
    bool is_other = !tarn_asset_ref_is_null(scene) && !tarn_text_equal(scene.path, editor->scene_path);
    TarnWorld *other = is_other ? tarn_world_create(&(TarnWorldDescription){.assets = editor->assets}) : NULL;
    bool loaded = !other || tarn_scene_load_asset(other, scene, call->error);
    if (loaded) {
        uint64_t seed = (uint64_t)tarn_call_integer(call, "seed", 0);
        tarn_editor_set_playing(editor, tarn_scene_begin_play(other ? other : editor->edited, seed));
        set_paused(editor, tarn_call_bool(call, "paused", false));
        announce_play(editor, other || !editor->scene_path ? scene : tarn_asset_ref(editor->scene_path));
    }
    tarn_world_destroy(other);
    return loaded;
}

TARN_COMMAND(start, .name = "play.start", .title = "Play", .unavailable = unless_playing,
             .help = "Plays a copy of the open scene. Until Stop, commands act on that copy and leave no undo steps.",
             .parameters = {
                 TARN_PARAMETER("paused", BOOL, "Waits at step 0 for play.step or play.resume."),
                 TARN_PARAMETER("scene", ASSET, "Plays this scene instead."),
                 TARN_PARAMETER("seed", INTEGER, "Of the game's random numbers; the default is 0.", .max = 1e12)});

static bool pause_play(TarnCall *call) {
    set_paused(call->editor, true);
    tarn_json_write_integer(call->result, "step", (int64_t)tarn_world_frame(call->world)->step);
    return true;
}

TARN_COMMAND(pause_play, .name = "play.pause", .title = "Pause", .unavailable = unless_stopped,
             .help = "Holds the game still. Result: step.");

static bool resume(TarnCall *call) {
    set_paused(call->editor, false);
    return true;
}

TARN_COMMAND(resume, .name = "play.resume", .title = "Resume", .unavailable = unless_stopped,
             .help = "Lets a paused game run on.");

static bool step(TarnCall *call) {
    for (int64_t left = tarn_call_integer(call, "steps", 1); left > 0; left--) {
        tarn_world_step(call->world);
    }
    tarn_json_write_integer(call->result, "step", (int64_t)tarn_world_frame(call->world)->step);
    return true;
}

TARN_COMMAND(
    step, .name = "play.step", .title = "Step", .unavailable = unless_paused,
    .help =
        "Runs frames of one fixed step each, 60 to a second, while paused. Result: step, counted from 0 at the start.",
    .parameters = {TARN_PARAMETER("steps", INTEGER, "How many; the default is 1.", .max = 10000000)});

static bool stop(TarnCall *call) {
    if (!tarn_editor_settle(call->editor, call->error)) {
        return false;
    }
    tarn_editor_set_playing(call->editor, NULL);
    return true;
}

TARN_COMMAND(stop, .name = "play.stop", .title = "Stop", .unavailable = unless_stopped,
             .help = "Ends Play. The scene and its history are exactly as they were before it.");

static bool hash(TarnCall *call) {
    TarnWorld *unstarted = call->editor->playing ? NULL : tarn_scene_begin_play(call->world, 0);
    tarn_json_write_id(call->result, "hash", tarn_world_hash(unstarted ? unstarted : call->world));
    tarn_world_destroy(unstarted);
    return true;
}

TARN_COMMAND(hash, .name = "play.hash", .title = "State Hash", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: hash, a string over the simulated state; in Edit, that of step 0.");
