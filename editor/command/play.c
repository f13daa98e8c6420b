// Play runs in a world of its own, which Stop discards, so the edited scene and its history are never touched.
#include "scene/play.h"
#include "audio/output.h"
#include "command/editor_local.h"
#include "ecs/value.h"
#include "game/start.h"
#include "runtime/game.h"
#include "scene/scene_file.h"

static const TarnPlaySource *project;

void tarn_play_source_register(const TarnPlaySource *source) {
    project = source;
}

const char *tarn_unless_playing(TarnEditor *editor) {
    return editor->playing ? NULL : "Play is not running; play.start starts it";
}

const TarnTimeline *tarn_editor_timeline(const TarnEditor *editor) {
    return editor->playing ? &editor->play.timeline : NULL;
}

void tarn_editor_take_over(TarnEditor *editor) {
    if (editor->playing) {
        tarn_timeline_take_over(&editor->play.timeline);
    }
}

bool tarn_editor_is_replaying(const TarnEditor *editor) {
    return editor->playing && tarn_timeline_has_future(&editor->play.timeline);
}

bool tarn_editor_evaluate(TarnEditor *editor, const char *code, TarnBuffer *result, TarnError *error) {
    if (!editor->playing) {
        return tarn_fail(error, "scripts run only in Play");
    }
    return tarn_editor_settle(editor, error) && tarn_timeline_evaluate(&editor->play.timeline, code, result, error);
}

void tarn_play_set_paused(TarnEditor *editor, bool paused) {
    state_of(editor)->mode = paused ? TARN_MODE_PAUSED : TARN_MODE_PLAY;
    tarn_audio_hold(editor->playing, paused);
}

static TarnWorld *create_world(TarnEditor *editor, TarnError *error) {
    const TarnRecordingStart *start = &editor->play.timeline.recording.start;
    if (editor->play.is_of_edited) {
        return tarn_scene_begin_play(editor->edited, start->seed);
    }
    TarnWorld *loaded = tarn_world_create(&(TarnWorldDescription){.assets = editor->assets});
    bool is_loaded = tarn_game_load_start(loaded, start, editor->directory, error);
    TarnWorld *world = is_loaded ? tarn_scene_begin_play(loaded, start->seed) : NULL;
    tarn_world_destroy(loaded);
    return world;
}

void tarn_play_describe_start(TarnEditor *editor) {
    Play *play = &editor->play;
    tarn_timeline_stamp(&play->timeline, project ? project->stamp(editor) : (TarnGameStamp){0});
    if (play->has_unsaved_scene) {
        tarn_buffer_free(&play->timeline.recording.start.scene_text);
        play->timeline.recording.start.scene_text = tarn_scene_text(editor->edited);
    }
}

bool tarn_play_rewrite_scene(TarnEditor *editor, const char *path, TarnWorld *world, TarnError *error) {
    TarnBuffer text = tarn_scene_text(world);
    bool rewritten = project ? project->rewrite(editor, path, &text, error) : tarn_fail(error, "no project is open");
    tarn_buffer_free(&text);
    return rewritten;
}

static void announce_play(TarnEditor *editor) {
    for (uint32_t i = 0; i < editor->modules.count; i++) {
        EditorModuleState module = editor->modules.items[i];
        if (module.module->play_began) {
            module.module->play_began(module.state, editor->playing, editor->play.timeline.recording.start.scene);
        }
    }
}

static bool start_world(TarnTimeline *timeline, TarnError *error) {
    TarnEditor *editor = ((Play *)timeline)->editor;
    tarn_editor_follow_prefabs(editor);
    TarnWorld *world = create_world(editor, error);
    if (!world) {
        return false;
    }
    bool paused = tarn_editor_mode(editor) == TARN_MODE_PAUSED;
    tarn_world_destroy(editor->playing);
    editor->playing = world;
    editor->world_serial++;
    announce_play(editor);
    TarnGameSettings settings =
        project ? project->settings(editor) : (TarnGameSettings){.window = TARN_WINDOW_DEFAULTS};
    tarn_timeline_begin(timeline, world, &settings, editor->directory);
    tarn_play_set_paused(editor, paused);
    if (timeline->source || timeline->recorder) {
        tarn_play_describe_start(editor);
    }
    return true;
}

void tarn_play_end(TarnEditor *editor) {
    TarnError error;
    if (!tarn_timeline_close(&editor->play.timeline, &error)) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    tarn_game_finish(editor->playing);
    tarn_world_destroy(editor->playing);
    tarn_kept_free(&editor->play.kept);
    editor->play = (Play){0};
    editor->playing = NULL;
    editor->world_serial++;
    state_of(editor)->mode = TARN_MODE_EDIT;
}

bool tarn_play_begin(TarnEditor *editor, const PlayPlan *plan, TarnError *error) {
    Play *play = &editor->play;
    TarnTimeline *timeline = &play->timeline;
    *play = (Play){.editor = editor};
    *timeline = (TarnTimeline){.hashing = plan->hashes_seldom ? TARN_HASH_SELDOM : TARN_HASH_OFTEN,
                               .restart = start_world,
                               .checkpoints.budget = plan->checkpoint_memory};
    TarnRecordingStart *start = &timeline->recording.start;
    bool is_unsaved = !editor->scene_path || tarn_editor_is_modified(editor);
    bool begun = !plan->replay || tarn_timeline_load(timeline, plan->replay, error);
    if (plan->replay) {
        // A recording plays the scene that it was made with, and not one that is being changed.
        play->is_of_edited =
            !is_unsaved && start->scene_text.size == 0 && tarn_text_equal(start->scene.path, editor->scene_path);
    } else {
        // The open scene plays with its unsaved edits, also when it is asked for by name.
        play->is_of_edited =
            tarn_asset_ref_is_null(plan->scene) || tarn_text_equal(plan->scene.path, editor->scene_path);
        play->has_unsaved_scene = play->is_of_edited && is_unsaved;
        start->scene = play->is_of_edited ? tarn_asset_ref(editor->scene_path) : plan->scene;
        start->seed = plan->seed;
    }
    begun = begun && start_world(timeline, error);
    if (begun && plan->record) {
        tarn_play_describe_start(editor);
        begun = tarn_timeline_record(timeline, plan->record, error);
    }
    if (begun && timeline->recording.is_damaged) {
        tarn_log(TARN_LOG_WARNING, "%s is damaged after about step %llu, and plays up to there", plan->replay,
                 (unsigned long long)tarn_timeline_last_step(timeline));
    }
    if (!begun) {
        tarn_play_end(editor);
    }
    tarn_selection_prune(editor, NULL);
    return begun;
}

bool tarn_play_report_divergence(TarnEditor *editor) {
    Play *play = &editor->play;
    bool is_news = play->timeline.has_diverged && !play->has_reported_divergence;
    play->has_reported_divergence = play->timeline.has_diverged;
    if (is_news) {
        tarn_log(TARN_LOG_ERROR, "%s", play->timeline.divergence.message);
    }
    return is_news;
}

void tarn_play_advance(TarnEditor *editor, double seconds) {
    TarnTimeline *timeline = &editor->play.timeline;
    if (!tarn_timeline_has_future(timeline)) {
        tarn_timeline_play(timeline, seconds);
        if (tarn_game_wants_to_quit(editor->playing)) {
            tarn_log(TARN_LOG_INFO, "The game quit, so Play stops");
            tarn_editor_execute(editor, "play.stop", NULL, NULL, NULL, NULL);
        }
        return;
    }
    TarnError error;
    bool followed = tarn_timeline_follow_for(timeline, seconds, &error);
    if (!followed) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    if (tarn_play_report_divergence(editor) || !followed || !tarn_timeline_has_future(timeline)) {
        tarn_play_set_paused(editor, true);
    }
}
