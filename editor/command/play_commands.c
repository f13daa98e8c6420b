#include "command/editor_local.h"
#include "core/path.h"
#include "scene/play.h"

static const char *unless_stopped(TarnEditor *editor) {
    return editor->playing ? "Play is running already" : NULL;
}

static const char *unless_paused(TarnEditor *editor) {
    return tarn_editor_mode(editor) == TARN_MODE_PLAY ? "Play is not paused; play.pause pauses it"
                                                      : tarn_unless_playing(editor);
}

// Another ending may be a scene's or a script's, which a recording must not replace.
static bool find_recording(TarnCall *call, const char *parameter, bool is_output, const char **path) {
    const char *name = tarn_call_string(call, parameter, NULL);
    if (name && is_output && !tarn_text_ends_with_folded(name, TARN_RECORDING_EXTENSION)) {
        return tarn_call_reject(call, "%s: \"%s\" must end in " TARN_RECORDING_EXTENSION, parameter, name);
    }
    *path =
        name ? tarn_path_normalize(&call->arena, tarn_path_join(&call->arena, call->editor->directory, name)) : NULL;
    return true;
}

static bool start(TarnCall *call) {
    TarnEditor *editor = call->editor;
    PlayPlan plan = {
        .scene = tarn_call_asset(call, "scene"),
        .seed = (uint64_t)tarn_call_integer(call, "seed", 0),
        .checkpoint_memory = (size_t)(tarn_call_number(call, "memory", TARN_CHECKPOINT_MEMORY >> 20) * (1 << 20)),
        .hashes_seldom = tarn_call_bool(call, "hash_seldom", false),
    };
    if (!find_recording(call, "replay", false, &plan.replay) || !find_recording(call, "record", true, &plan.record)) {
        return false;
    }
    if (plan.replay && (tarn_call_json(call, "scene") || tarn_call_json(call, "seed"))) {
        return tarn_call_reject(call, "a recording has its own scene and seed, so \"replay\" takes neither");
    }
    if (!tarn_editor_settle(editor, call->error)) {
        return false;
    }
    tarn_editor_catch_up(editor);
    if (!tarn_play_begin(editor, &plan, call->error)) {
        return false;
    }
    tarn_play_set_paused(editor, tarn_call_bool(call, "paused", false));
    if (editor->play.timeline.changes.size > 0) {
        tarn_json_write_string(call->result, "changed", editor->play.timeline.changes.data);
    }
    return true;
}

TARN_COMMAND(
    start, .name = "play.start", .title = "Play", .unavailable = unless_stopped,
    .help = "Plays a copy of the open scene. Until Stop, commands act on that copy and leave no undo steps. Result of "
            "a replay: changed, if the project has since.",
    .parameters = {
        TARN_PARAMETER("paused", BOOL, "Waits at step 0 for play.step or play.resume."),
        TARN_PARAMETER("scene", ASSET, "Plays this scene instead."),
        TARN_PARAMETER("seed", INTEGER, "Of the game's random numbers; the default is 0.", .max = 1e12),
        TARN_PARAMETER("replay", STRING, "A recording to play."),
        TARN_PARAMETER("record", STRING, "A .rec file to write as it plays."),
        TARN_PARAMETER("hash_seldom", BOOL, "Plays faster; a replay then places a difference less exactly."),
        TARN_PARAMETER("memory", NUMBER, "MiB for the checkpoints of play.seek; the default is 256.", .max = 65536)});

static void write_position(TarnCall *call) {
    const TarnTimeline *timeline = &call->editor->play.timeline;
    tarn_json_write_integer(call->result, "step", (int64_t)tarn_world_frame(timeline->world)->step);
    if (tarn_timeline_has_future(timeline)) {
        tarn_json_write_integer(call->result, "last_step", (int64_t)tarn_timeline_last_step(timeline));
    }
    if (timeline->has_diverged) {
        tarn_json_write_integer(call->result, "diverged", (int64_t)timeline->diverged_step);
    }
}

static bool pause_play(TarnCall *call) {
    tarn_play_set_paused(call->editor, true);
    write_position(call);
    return true;
}

TARN_COMMAND(pause_play, .name = "play.pause", .title = "Pause", .unavailable = tarn_unless_playing,
             .help = "Holds the game still. Result: step.");

static bool resume(TarnCall *call) {
    TarnTimeline *timeline = &call->editor->play.timeline;
    if (!tarn_call_bool(call, "replay", timeline->source && !timeline->is_taken_over)) {
        tarn_timeline_take_over(timeline);
    }
    tarn_play_set_paused(call->editor, false);
    return true;
}

TARN_COMMAND(resume, .name = "play.resume", .title = "Resume", .unavailable = tarn_unless_playing,
             .help = "Lets a paused game run on. After play.seek, the steps ahead make way for new input.",
             .parameters = {TARN_PARAMETER("replay", BOOL,
                                           "Plays the steps ahead instead, and pauses at their end. The default for "
                                           "a recording.")});

static bool finish_move(TarnCall *call, bool moved) {
    tarn_play_report_divergence(call->editor);
    write_position(call);
    return moved;
}

static bool step(TarnCall *call) {
    uint64_t steps = (uint64_t)tarn_call_integer(call, "steps", 1);
    return finish_move(call, tarn_timeline_step(&call->editor->play.timeline, steps, call->error));
}

TARN_COMMAND(step, .name = "play.step", .title = "Step", .unavailable = unless_paused,
             .help = "Runs frames of one fixed step each, 60 to a second, while paused: the recorded ones, as far as "
                     "any lie ahead. Result: step, counted from 0 at the start, and the rest as for play.seek.",
             .parameters = {TARN_PARAMETER("steps", INTEGER, "How many; the default is 1.", .max = 10000000)});

static bool seek(TarnCall *call) {
    bool to_end = tarn_call_bool(call, "end", false);
    if (to_end == (tarn_call_json(call, "step") != NULL)) {
        return tarn_call_reject(call, "give either \"step\" or \"end\": true");
    }
    if (!tarn_editor_settle(call->editor, call->error)) {
        return false;
    }
    tarn_play_set_paused(call->editor, true);
    uint64_t wanted = to_end ? UINT64_MAX : (uint64_t)tarn_call_integer(call, "step", 0);
    return finish_move(call, tarn_timeline_seek(&call->editor->play.timeline, wanted, call->error));
}

TARN_COMMAND(seek, .name = "play.seek", .title = "Seek", .unavailable = tarn_unless_playing,
             .help = "Pauses at a step that has been played, with all state as it was. New input or an edit there "
                     "drops the steps ahead. Result: step; last_step, if any lie ahead; diverged, the first step "
                     "whose hash is not the recorded one.",
             .parameters = {TARN_PARAMETER("step", INTEGER, "Counted from 0.", .max = 1e12),
                            TARN_PARAMETER("end", BOOL, "Goes to the end instead.")});

static bool rerun(TarnCall *call) {
    if (!tarn_editor_settle(call->editor, call->error)) {
        return false;
    }
    tarn_editor_catch_up(call->editor);
    tarn_play_set_paused(call->editor, true);
    return finish_move(call, tarn_timeline_rerun(&call->editor->play.timeline, call->error));
}

TARN_COMMAND(rerun, .name = "play.rerun", .title = "Replay with New Code", .unavailable = tarn_unless_playing,
             .help = "Plays the same input and edits from the start, with scripts, code and assets as they are now, "
                     "and pauses where Play stood. Result: step.");

static bool save(TarnCall *call) {
    TarnTimeline *timeline = &call->editor->play.timeline;
    const char *path = NULL;
    if (!find_recording(call, "path", true, &path)) {
        return false;
    }
    tarn_timeline_catch_up(timeline);
    tarn_play_describe_start(call->editor);
    if (!tarn_timeline_save(timeline, path, call->error)) {
        return false;
    }
    if (timeline->has_changed_code) {
        tarn_log(TARN_LOG_WARNING,
                 "%s may not replay, since code or an asset changed during the run: play.rerun, and save again", path);
    }
    tarn_json_write_string(call->result, "path", path);
    tarn_json_write_integer(call->result, "last_step", (int64_t)tarn_timeline_last_step(timeline));
    return true;
}

TARN_COMMAND(save, .name = "play.save", .title = "Save Recording", .flags = TARN_COMMAND_DESTRUCTIVE,
             .unavailable = tarn_unless_playing,
             .help = "Writes the whole run as a recording. Result: path, last_step.",
             .parameters = {TARN_REQUIRED("path", STRING, "The .rec file, such as tests/jump.rec.")});

static void write_edit(TarnCall *call, const TarnTimeline *timeline, uint32_t position) {
    const TarnMoment *moment = &timeline->recording.moments.items[position];
    const char *data = tarn_moment_data(&timeline->recording, moment);
    tarn_json_begin_object(call->result, NULL);
    tarn_json_write_integer(call->result, "step", (int64_t)tarn_timeline_step_at(timeline, position + 1));
    if (moment->kind == TARN_MOMENT_LUA) {
        tarn_json_write_string(call->result, "lua", tarn_arena_copy(&call->arena, data, moment->size));
    } else {
        tarn_json_write_string(call->result, "title", tarn_play_edit_title(&call->arena, data, moment->size));
    }
    tarn_json_end_object(call->result);
}

static bool describe(TarnCall *call) {
    const TarnTimeline *timeline = &call->editor->play.timeline;
    const TarnMoment *moments = timeline->recording.moments.items;
    uint32_t count = timeline->recording.moments.count;
    uint32_t edits = 0;
    for (uint32_t i = 0; i < count; i++) {
        edits += moments[i].kind != TARN_MOMENT_FRAME;
    }
    uint32_t begin;
    uint32_t end;
    if (!tarn_call_page(call, edits, &begin, &end)) {
        return false;
    }
    write_position(call);
    if (!tarn_timeline_has_future(timeline)) {
        tarn_json_write_integer(call->result, "last_step", (int64_t)tarn_timeline_last_step(timeline));
    }
    tarn_json_write_integer(call->result, "first_step", (int64_t)timeline->first_step);
    tarn_json_write_integer(call->result, "frames", count - edits);
    tarn_json_write_integer(call->result, "checkpoints", timeline->checkpoints.kept.count);
    tarn_json_write_integer(call->result, "memory", (int64_t)tarn_timeline_memory(timeline));
    tarn_json_begin_array(call->result, "edits");
    for (uint32_t i = 0, number = 0; i < count && number < end; i++) {
        if (moments[i].kind != TARN_MOMENT_FRAME && number++ >= begin) {
            write_edit(call, timeline, i);
        }
    }
    tarn_json_end_array(call->result);
    return true;
}

TARN_COMMAND(describe, .name = "play.timeline", .title = "Timeline", .flags = TARN_COMMAND_READ_ONLY,
             .unavailable = tarn_unless_playing,
             .help = "Result: step, first_step, last_step (an estimate until a recording has been played through), "
                     "frames, checkpoints, memory in bytes, diverged if so, and the edits made in Play.",
             .parameters = {TARN_PAGING_PARAMETERS});

static bool stop(TarnCall *call) {
    TarnEditor *editor = call->editor;
    if (!tarn_editor_settle(editor, call->error)) {
        return false;
    }
    KeptValues kept = editor->play.kept;
    editor->play.kept = (KeptValues){0};
    tarn_play_end(editor);
    tarn_selection_prune(editor, NULL);
    tarn_kept_apply(editor, &kept);
    tarn_kept_free(&kept);
    return true;
}

TARN_COMMAND(stop, .name = "play.stop", .title = "Stop", .unavailable = tarn_unless_playing,
             .help = "Ends Play. The scene and its history are exactly as they were before it, but for play.keep.");

static bool hash(TarnCall *call) {
    TarnWorld *unstarted = call->editor->playing ? NULL : tarn_scene_begin_play(call->world, 0);
    tarn_json_write_id(call->result, "hash", tarn_world_hash(unstarted ? unstarted : call->world));
    tarn_world_destroy(unstarted);
    return true;
}

TARN_COMMAND(hash, .name = "play.hash", .title = "State Hash", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: hash, a string over the simulated state; in Edit, that of step 0.");
