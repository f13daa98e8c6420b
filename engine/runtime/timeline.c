// Beginning a run, adding to it, and keeping its file.
#include "asset/changes.h"
#include "core/platform.h"
#include "ecs/checkpoint.h"
#include "ecs/system_registry.h"
#include "ecs/value.h"
#include "game/start.h"
#include "runtime/moment_hash.h"
#include "runtime/timeline_local.h"
#include "scene/component_reload.h"
#include "script/machine.h"
#include "script/scripts.h"

#include <tarn/transform.h>

#define SELDOM 30
#define MOST_FRAMES_BETWEEN_HASHES 600

static uint64_t code_revision(void) {
    return tarn_components_revision() + tarn_scripts_revision() + tarn_systems_revision();
}

bool tarn_timeline_load(TarnTimeline *timeline, const char *path, TarnError *error) {
    if (!tarn_recording_read(&timeline->recording, path, error)) {
        return false;
    }
    timeline->source = tarn_text_copy(path);
    timeline->holds_old_keys = true;
    tarn_timeline_estimate_steps(timeline);
    return true;
}

static TarnUserFiles open_files(TarnTimeline *timeline, const TarnGameSettings *settings) {
    TarnBuffer *packed = &timeline->recording.start.files;
    // A replay never touches the files of whoever watches it.
    TarnUserFiles files = timeline->source ? (TarnUserFiles){0} : tarn_user_files_open(tarn_string_get(settings->name));
    if (packed->size > 0) {
        tarn_user_files_unpack(&files, &(TarnByteReader){.next = packed->data, .left = packed->size});
    } else if (timeline->hashing != TARN_HASH_NEVER) {
        tarn_user_files_pack(&files, packed);
    }
    return files;
}

// What a project and its export have in common.
static TarnId hash_start(TarnWorld *world, const TarnGameSettings *settings) {
    TarnHasher hasher = {0};
    TarnId scene = tarn_world_hash(world);
    tarn_hasher_add(&hasher, &scene, sizeof scene);
    tarn_hasher_add_text(&hasher, tarn_string_get(settings->game_version));
    tarn_struct_hash(&tarn_input_map_type, &settings->input, &hasher);
    return tarn_hasher_finish(&hasher);
}

void tarn_timeline_begin(TarnTimeline *timeline, TarnWorld *world, const TarnGameSettings *settings,
                         const char *directory) {
    TarnRecordingStart *start = &timeline->recording.start;
    if (!(start->view_size.x >= 1 && start->view_size.y >= 1)) {
        start->view_size = (TarnVec2){(float)settings->window.width, (float)settings->window.height};
    }
    tarn_game_start(world, &(TarnGameStart){.scene = start->scene,
                                            .directory = directory,
                                            .input = &settings->input,
                                            .view_size = start->view_size,
                                            .fullscreen = settings->window.fullscreen,
                                            .vsync = settings->window.vsync,
                                            .files = open_files(timeline, settings)});
    start->scene = tarn_game_scene(world);
    timeline->world = world;
    timeline->position = 0;
    timeline->cut = 0;
    timeline->agreed_step = 0;
    timeline->code_revision = code_revision();
    timeline->asset_changes = tarn_assets_gameplay_changes(tarn_world_assets(world));
    timeline->start_hash = timeline->hashing != TARN_HASH_NEVER ? hash_start(world, settings) : (TarnId){0};
    tarn_checkpoints_drop_from(&timeline->checkpoints, 0);
    tarn_checkpoints_take(&timeline->checkpoints, world, 0);
}

static TarnId hash_scripts(void) {
    TarnHasher hasher = {0};
    for (uint32_t i = 0; i < tarn_script_count(); i++) {
        const TarnScriptSource *source = &tarn_script_at(i)->source;
        TarnId text = tarn_hash_bytes(source->text, source->size);
        tarn_hasher_add_text(&hasher, source->path);
        tarn_hasher_add(&hasher, &text, sizeof text);
    }
    return tarn_hasher_finish(&hasher);
}

static void name_if_changed(TarnBuffer *names, TarnId recorded, TarnId present, const char *name) {
    if (!tarn_id_is_null(recorded) && !tarn_id_is_null(present) && !tarn_id_equal(recorded, present)) {
        tarn_buffer_format(names, "%s%s", names->size > 0 ? "; " : "", name);
    }
}

void tarn_timeline_stamp(TarnTimeline *timeline, TarnGameStamp stamp) {
    TarnGameStamp *recorded = &timeline->recording.start.stamp;
    stamp.start = timeline->start_hash;
    stamp.scripts = hash_scripts();
    if (!timeline->source || timeline->is_taken_over) {
        *recorded = stamp;
        return;
    }
    // Other scripts have other variables, so only what they do to the world can be compared.
    for (uint32_t i = 0; !tarn_id_equal(recorded->scripts, stamp.scripts) && i < timeline->recording.moments.count;
         i++) {
        TarnMoment *moment = &timeline->recording.moments.items[i];
        moment->hash = tarn_moment_hash_without_scripts(moment->hash);
    }
    TarnBuffer *names = &timeline->changes;
    bool has_warned = names->size > 0;
    tarn_buffer_free(names);
    name_if_changed(names, recorded->start, stamp.start, "the start scene, the input map or game_version");
    name_if_changed(names, recorded->scripts, stamp.scripts, "scripts");
    name_if_changed(names, recorded->code, stamp.code, "C code");
    name_if_changed(names, recorded->assets, stamp.assets, "assets or scenes");
    if (names->size > 0 && !has_warned) {
        tarn_log(TARN_LOG_WARNING, "%s: the project has changed since this was recorded (%s)", timeline->source,
                 names->data);
    }
}

static TarnMoment *last_moment(const TarnTimeline *timeline) {
    return &timeline->recording.moments.items[timeline->recording.moments.count - 1];
}

static void hash_moment(TarnTimeline *timeline, TarnMoment *moment) {
    moment->hash = tarn_moment_hash(timeline->world);
    timeline->unhashed = 0;
    if (timeline->recorder && moment == last_moment(timeline)) {
        tarn_recorder_add_hash(timeline->recorder, moment->hash);
    }
}

void tarn_timeline_hash_if_due(TarnTimeline *timeline, TarnMoment *moment) {
    if (timeline->hashing == TARN_HASH_NEVER || moment->kind != TARN_MOMENT_FRAME) {
        return;
    }
    size_t interval = tarn_moment_hash_interval(timeline->world) * (timeline->hashing == TARN_HASH_SELDOM ? SELDOM : 1);
    timeline->unhashed++;
    if (timeline->unhashed >= interval || timeline->unhashed >= MOST_FRAMES_BETWEEN_HASHES) {
        hash_moment(timeline, moment);
    }
}

static void hash_the_end(TarnTimeline *timeline) {
    if (timeline->position > 0 && !tarn_timeline_has_future(timeline) && last_moment(timeline)->hash == 0) {
        hash_moment(timeline, last_moment(timeline));
    }
}

void tarn_timeline_forget_hashes(TarnTimeline *timeline, uint32_t position) {
    for (uint32_t i = position; i < timeline->recording.moments.count; i++) {
        timeline->recording.moments.items[i].hash = 0;
    }
}

static bool check_whole(const TarnTimeline *timeline, TarnError *error) {
    return !timeline->has_forgotten ||
           tarn_fail(error, "the run has outgrown %zu MiB, and its start is forgotten", TARN_MOMENT_MEMORY >> 20);
}

bool tarn_timeline_record(TarnTimeline *timeline, const char *path, TarnError *error) {
    TarnRecorder *recorder =
        check_whole(timeline, error) ? tarn_recorder_open(path, &timeline->recording, error) : NULL;
    if (recorder) {
        tarn_recorder_close(timeline->recorder, NULL);
        timeline->recorder = recorder;
        tarn_string_set(&timeline->recorder_path, path);
    }
    return recorder != NULL;
}

void tarn_timeline_rewrite(TarnTimeline *timeline) {
    TarnError error;
    if (timeline->recorder && !tarn_timeline_record(timeline, timeline->recorder_path.text, &error)) {
        tarn_log(TARN_LOG_ERROR, "%s ends here: %s", timeline->recorder_path.text, error.message);
        tarn_recorder_close(timeline->recorder, NULL);
        timeline->recorder = NULL;
    }
}

bool tarn_timeline_save(TarnTimeline *timeline, const char *path, TarnError *error) {
    hash_the_end(timeline);
    // Replacing the file that follows the run would leave the recorder with one that has no name.
    if (timeline->recorder && tarn_text_equal(path, timeline->recorder_path.text)) {
        return tarn_timeline_record(timeline, path, error);
    }
    TarnRecorder *recorder =
        check_whole(timeline, error) ? tarn_recorder_open(path, &timeline->recording, error) : NULL;
    return recorder && tarn_recorder_close(recorder, error);
}

bool tarn_timeline_close(TarnTimeline *timeline, TarnError *error) {
    if (timeline->recorder) {
        hash_the_end(timeline);
    }
    bool whole = tarn_recorder_close(timeline->recorder, error);
    tarn_recording_free(&timeline->recording);
    tarn_checkpoints_drop_from(&timeline->checkpoints, 0);
    tarn_array_free(&timeline->waiting);
    tarn_buffer_free(&timeline->before_edit);
    tarn_buffer_free(&timeline->changes);
    tarn_string_set(&timeline->recorder_path, NULL);
    tarn_free(timeline->source);
    *timeline = (TarnTimeline){0};
    return whole;
}

void tarn_timeline_catch_up(TarnTimeline *timeline) {
    uint64_t asset_changes = tarn_assets_gameplay_changes(tarn_world_assets(timeline->world));
    if ((timeline->code_revision == code_revision() && timeline->asset_changes == asset_changes) ||
        !timeline->restart) {
        return;
    }
    timeline->asset_changes = asset_changes;
    timeline->code_revision = code_revision();
    timeline->has_changed_code |= timeline->position > 0 || timeline->cut > 0;
    timeline->played = timeline->position;
    tarn_timeline_estimate_steps(timeline);
    tarn_timeline_forget_hashes(timeline, timeline->position);
    tarn_checkpoints_drop_from(&timeline->checkpoints, 0);
    if (timeline->cut == 0) {
        tarn_scripts_take_up_changes(timeline->world);
        tarn_checkpoints_take(&timeline->checkpoints, timeline->world, timeline->position);
    }
}

void tarn_timeline_take_over(TarnTimeline *timeline) {
    tarn_timeline_catch_up(timeline);
    timeline->is_taken_over = true;
    if (!tarn_timeline_has_future(timeline)) {
        return;
    }
    tarn_checkpoints_drop_from(&timeline->checkpoints, timeline->position + 1);
    if (timeline->cut > 0) {
        TarnMoment *frame = &timeline->recording.moments.items[timeline->position++];
        frame->step_limit = timeline->cut;
        frame->step = tarn_world_frame(timeline->world)->step;
        frame->hash = 0;
        timeline->cut = 0;
    }
    tarn_recording_truncate(&timeline->recording, timeline->position);
    timeline->played = timeline->position;
    timeline->waiting.count = 0;
    timeline->holds_old_keys = true;
    tarn_timeline_rewrite(timeline);
}

static void forget_past(TarnTimeline *timeline) {
    tarn_recording_truncate(&timeline->recording, 0);
    tarn_checkpoints_drop_from(&timeline->checkpoints, 0);
    timeline->position = timeline->played = 0;
    timeline->first_step = tarn_world_frame(timeline->world)->step;
    timeline->has_forgotten = true;
    tarn_checkpoints_take(&timeline->checkpoints, timeline->world, 0);
}

static size_t moment_memory(const TarnTimeline *timeline) {
    return timeline->recording.data.size + timeline->recording.moments.count * sizeof(TarnMoment);
}

size_t tarn_timeline_memory(const TarnTimeline *timeline) {
    return moment_memory(timeline) + timeline->checkpoints.memory + timeline->before_edit.size;
}

// Before it runs, so that the file holds what crashes the game. Returns the time.
static double begin_moment(TarnTimeline *timeline, TarnMoment moment, const void *data) {
    if (!timeline->restart) {
        forget_past(timeline);
    } else if (moment_memory(timeline) > TARN_MOMENT_MEMORY) {
        forget_past(timeline);
        tarn_buffer_free(&timeline->recording.data);
        tarn_log(TARN_LOG_WARNING, "This run has outgrown %zu MiB, so it can be rewound only as far as step %llu",
                 TARN_MOMENT_MEMORY >> 20, (unsigned long long)timeline->first_step);
    }
    tarn_recording_add(&timeline->recording, moment, data);
    if (timeline->recorder) {
        tarn_recorder_add(timeline->recorder, &timeline->recording, last_moment(timeline));
    }
    return tarn_seconds();
}

static void end_moment(TarnTimeline *timeline, double began) {
    double seconds = tarn_seconds() - began;
    last_moment(timeline)->step = timeline->agreed_step = tarn_world_frame(timeline->world)->step;
    timeline->played = ++timeline->position;
    tarn_timeline_hash_if_due(timeline, last_moment(timeline));
    tarn_checkpoints_pass(&timeline->checkpoints, timeline->world, timeline->position, seconds);
}

void tarn_timeline_replace_input(TarnWorld *world, const char *events, size_t size) {
    tarn_input_drop_queued(world);
    for (size_t offset = 0; offset < size; offset += sizeof(TarnInputEvent)) {
        TarnInputEvent event;
        memcpy(&event, events + offset, sizeof event);
        tarn_input_queue(world, event);
    }
}

void tarn_timeline_run_frame(TarnWorld *world, double seconds, uint32_t step_limit) {
    tarn_world_limit_steps(world, step_limit);
    if (seconds == TARN_ONE_STEP) {
        tarn_world_step(world);
    } else {
        tarn_world_advance(world, seconds);
    }
}

// The hands that held them at that step are elsewhere now. What they press from here on counts.
static void release_old_keys(TarnWorld *world) {
    uint32_t count;
    const TarnInputEvent *queued = tarn_input_queued(world, &count);
    TarnBuffer events = {0};
    tarn_buffer_append(&events, &(TarnInputEvent){.kind = TARN_INPUT_RELEASE}, sizeof *queued);
    tarn_buffer_append(&events, queued, count * sizeof *queued);
    tarn_timeline_replace_input(world, events.data, events.size);
    tarn_buffer_free(&events);
}

void tarn_timeline_play(TarnTimeline *timeline, double seconds) {
    tarn_timeline_take_over(timeline);
    if (timeline->holds_old_keys && seconds != TARN_ONE_STEP) {
        release_old_keys(timeline->world);
        timeline->holds_old_keys = false;
    }
    uint32_t count;
    const TarnInputEvent *events = tarn_input_queued(timeline->world, &count);
    TarnMoment frame = {.kind = TARN_MOMENT_FRAME, .seconds = seconds, .size = count * (uint32_t)sizeof *events};
    double began = begin_moment(timeline, frame, events);
    tarn_timeline_run_frame(timeline->world, seconds, 0);
    end_moment(timeline, began);
}

static double begin_line(TarnTimeline *timeline, const char *code) {
    tarn_timeline_take_over(timeline);
    return begin_moment(timeline, (TarnMoment){.kind = TARN_MOMENT_LUA, .size = (uint32_t)strlen(code)}, code);
}

// A line that only looks costs none of the moments ahead. Even that leaves garbage, so the world is put back.
static bool evaluate_in_the_past(TarnTimeline *timeline, const char *code, TarnBuffer *result, TarnError *error) {
    TarnWorld *world = timeline->world;
    TarnBuffer before = {0};
    tarn_world_save(world, &before);
    // At step 0 the scripts have yet to load, which is no doing of the line.
    tarn_world_ready_machine(world, NULL);
    TarnId hash = tarn_hash_of_all_state(world);
    bool succeeded = tarn_script_evaluate(world, code, result, error);
    bool has_only_looked =
        tarn_id_equal(hash, tarn_hash_of_all_state(world)) && tarn_world_restore(world, before.data, before.size, NULL);
    tarn_buffer_free(&before);
    tarn_world_update_transforms(world);
    if (!has_only_looked) {
        end_moment(timeline, begin_line(timeline, code));
    }
    return succeeded;
}

bool tarn_timeline_evaluate(TarnTimeline *timeline, const char *code, TarnBuffer *result, TarnError *error) {
    tarn_timeline_catch_up(timeline);
    if (tarn_timeline_has_future(timeline)) {
        return evaluate_in_the_past(timeline, code, result, error);
    }
    double began = begin_line(timeline, code);
    bool succeeded = tarn_script_evaluate(timeline->world, code, result, error);
    tarn_world_update_transforms(timeline->world);
    end_moment(timeline, began);
    return succeeded;
}

void tarn_timeline_begin_edit(TarnTimeline *timeline) {
    tarn_timeline_catch_up(timeline);
    tarn_buffer_reserve(&timeline->before_edit, 0);
    tarn_buffer_resize(&timeline->before_edit, 0);
    tarn_world_save_entities(timeline->world, &timeline->before_edit);
    timeline->structure_before_edit = tarn_world_structure_revision(timeline->world);
    tarn_world_mute_observers(timeline->world, true);
    tarn_play_edit_begin(&timeline->edit, timeline->world);
}

// A command reaches its result by a path of its own, and handles and the order of rows depend on the path. New values
// alone leave no such trace, so they can stay.
void tarn_timeline_end_edit(TarnTimeline *timeline, const char *title) {
    TarnWorld *world = timeline->world;
    TarnBuffer json = {0};
    bool touched = tarn_play_edit_end(&timeline->edit, title, &json);
    bool left_traces = tarn_world_mute_observers(world, false) ||
                       tarn_world_structure_revision(world) != timeline->structure_before_edit;
    // What a reload of code does to entities is no edit.
    if (touched && timeline->code_revision == code_revision()) {
        if (left_traces || !title) {
            tarn_world_restore_entities(world, timeline->before_edit.data, timeline->before_edit.size);
        }
        if (title) {
            tarn_timeline_take_over(timeline);
            TarnMoment edit = {.kind = TARN_MOMENT_EDIT, .size = (uint32_t)json.size};
            double began = begin_moment(timeline, edit, json.data);
            TarnError error;
            if (!tarn_play_edit_apply(world, json.data, json.size, &error)) {
                tarn_log(TARN_LOG_ERROR, "%s", error.message);
            }
            tarn_world_update_transforms(world);
            end_moment(timeline, began);
        }
    }
    tarn_buffer_free(&json);
}
