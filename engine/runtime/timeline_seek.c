// Moving among a run's moments: restoring a checkpoint, and following on from there.
#include "core/log.h"
#include "core/platform.h"
#include "ecs/module.h"
#include "game/start.h"
#include "runtime/moment_hash.h"
#include "runtime/timeline_local.h"
#include "script/scripts.h"

#include <tarn/transform.h>

#define LONGEST_FRAME 0.25

static uint64_t present_step(const TarnTimeline *timeline) {
    return tarn_world_frame(timeline->world)->step;
}

static double seconds_of(const TarnMoment *moment) {
    if (moment->kind != TARN_MOMENT_FRAME) {
        return 0;
    }
    return moment->seconds == TARN_ONE_STEP ? 1.0 / TARN_FIXED_RATE : fmin(fmax(moment->seconds, 0), LONGEST_FRAME);
}

uint64_t tarn_timeline_step_at(const TarnTimeline *timeline, uint32_t position) {
    if (position == 0) {
        return timeline->first_step;
    }
    uint64_t step = timeline->recording.moments.items[position - 1].step;
    return position <= timeline->played ? step : step + (uint64_t)timeline->drift;
}

uint64_t tarn_timeline_last_step(const TarnTimeline *timeline) {
    return tarn_timeline_step_at(timeline, timeline->recording.moments.count);
}

void tarn_timeline_estimate_steps(TarnTimeline *timeline) {
    double steps = (double)tarn_timeline_step_at(timeline, timeline->played) + 1e-6;
    for (uint32_t i = timeline->played; i < timeline->recording.moments.count; i++) {
        steps += seconds_of(&timeline->recording.moments.items[i]) * TARN_FIXED_RATE;
        timeline->recording.moments.items[i].step = (uint64_t)steps;
    }
    timeline->drift = 0;
}

static void run_lua(TarnWorld *world, const char *text, size_t size) {
    TarnBuffer code = {0};
    TarnBuffer result = {0};
    tarn_buffer_append(&code, text, size);
    tarn_script_evaluate(world, code.data, &result, NULL);
    tarn_buffer_free(&code);
    tarn_buffer_free(&result);
}

// `quiet` is for moments that have said what they have to say.
static void run_moment(TarnTimeline *timeline, const TarnMoment *moment, uint32_t step_limit, bool quiet) {
    TarnWorld *world = timeline->world;
    const char *data = tarn_moment_data(&timeline->recording, moment);
    TarnError error;
    tarn_game_user_files(world)->spares_disk = true;
    tarn_log_set_muted(quiet);
    if (moment->kind == TARN_MOMENT_FRAME) {
        tarn_timeline_replace_input(world, data, moment->size);
        tarn_timeline_run_frame(world, moment->seconds, step_limit);
    } else {
        if (moment->kind == TARN_MOMENT_LUA) {
            run_lua(world, data, moment->size);
        } else if (!tarn_play_edit_apply(world, data, moment->size, &error)) {
            tarn_log(TARN_LOG_WARNING, "The edit at step %llu no longer fits: %s",
                     (unsigned long long)present_step(timeline), error.message);
        }
        tarn_world_update_transforms(world);
    }
    // Else settings that it has changed would reach the disk later.
    tarn_game_finish(world);
    tarn_log_set_muted(false);
    tarn_game_user_files(world)->spares_disk = false;
}

static void note_divergence(TarnTimeline *timeline, bool is_new) {
    unsigned long long step = present_step(timeline);
    unsigned long long first = timeline->agreed_step + 1;
    timeline->has_diverged = true;
    timeline->diverged_step = step;
    if (!is_new) {
        tarn_fail(&timeline->divergence,
                  "step %llu is not as it was first played: the game keeps state outside its components and scripts",
                  step);
    } else if (tarn_moment_hash_is_sample(timeline->world)) {
        tarn_fail(&timeline->divergence, "%s: the replay diverges at or before step %llu", timeline->source, step);
    } else if (step <= first) {
        tarn_fail(&timeline->divergence, "%s: the replay diverges at step %llu", timeline->source, step);
    } else {
        tarn_fail(&timeline->divergence, "%s: the replay diverges between steps %llu and %llu", timeline->source, first,
                  step);
    }
}

static void check_hash(TarnTimeline *timeline, const TarnMoment *moment, bool is_new) {
    if (tarn_moment_hash_agrees(moment->hash, tarn_moment_hash(timeline->world))) {
        timeline->agreed_step = present_step(timeline);
        return;
    }
    if (!timeline->has_diverged) {
        note_divergence(timeline, is_new);
    }
    if (is_new) {
        tarn_timeline_forget_hashes(timeline, timeline->position - 1);
    }
}

// A seek passes what it has seen before in a hurry: with no log, and with no look at the hashes.
static void follow_moment(TarnTimeline *timeline, bool hurries) {
    TarnMoment *moment = &timeline->recording.moments.items[timeline->position];
    bool is_new = timeline->position == timeline->played;
    double began = tarn_seconds();
    run_moment(timeline, moment, moment->step_limit, hurries && !is_new);
    double seconds = tarn_seconds() - began;
    timeline->position++;
    if (is_new) {
        timeline->played++;
        timeline->drift = (int64_t)(present_step(timeline) - moment->step);
        moment->step = present_step(timeline);
    }
    if (moment->hash != 0 && (is_new || !hurries)) {
        check_hash(timeline, moment, is_new);
    } else if (is_new && (!timeline->source || timeline->is_taken_over)) {
        tarn_timeline_hash_if_due(timeline, moment);
    }
    tarn_checkpoints_pass(&timeline->checkpoints, timeline->world, timeline->position, seconds);
}

static void leave_the_end(TarnTimeline *timeline) {
    uint32_t count;
    const TarnInputEvent *events = tarn_input_queued(timeline->world, &count);
    for (uint32_t i = 0; i < count && !tarn_timeline_has_future(timeline); i++) {
        tarn_array_push(&timeline->waiting, events[i]);
    }
    tarn_input_drop_queued(timeline->world);
    tarn_game_finish(timeline->world);
}

static void arrive(TarnTimeline *timeline) {
    if (!tarn_timeline_has_future(timeline)) {
        for (uint32_t i = 0; i < timeline->waiting.count; i++) {
            tarn_input_queue(timeline->world, timeline->waiting.items[i]);
        }
        timeline->waiting.count = 0;
    }
}

static bool restart(TarnTimeline *timeline, bool anew, TarnError *error) {
    if (timeline->has_forgotten) {
        return tarn_fail(error, "the run has outgrown %zu MiB, so it cannot be played again from its start",
                         TARN_MOMENT_MEMORY >> 20);
    }
    timeline->is_taken_over |= anew;
    if (!timeline->restart(timeline, error)) {
        return false;
    }
    if (anew) {
        timeline->played = 0;
        timeline->has_changed_code = false;
        timeline->has_diverged = false;
        tarn_timeline_estimate_steps(timeline);
        tarn_timeline_forget_hashes(timeline, 0);
        tarn_timeline_rewrite(timeline);
    }
    return true;
}

// Brings the world to `position` or before it.
static bool go_back(TarnTimeline *timeline, uint32_t position, TarnError *error) {
    const TarnCheckpoint *checkpoint = tarn_checkpoints_find(&timeline->checkpoints, position);
    bool must = position < timeline->position || timeline->cut > 0;
    if (!must && (!checkpoint || checkpoint->position <= timeline->position)) {
        return true;
    }
    leave_the_end(timeline);
    if (!checkpoint) {
        return restart(timeline, timeline->has_changed_code, error);
    }
    timeline->position = checkpoint->position;
    timeline->cut = 0;
    bool restored = tarn_checkpoints_restore(&timeline->checkpoints, checkpoint, timeline->world, error);
    tarn_world_update_transforms(timeline->world);
    timeline->agreed_step = present_step(timeline);
    return restored;
}

static bool go_to(TarnTimeline *timeline, uint32_t position, TarnError *error) {
    if (!go_back(timeline, position, error)) {
        return false;
    }
    while (timeline->position < position) {
        follow_moment(timeline, true);
    }
    return true;
}

// Of the moments that have been played, how many lie behind the world when it first reaches a step.
static uint32_t position_of(const TarnTimeline *timeline, uint64_t step) {
    uint32_t low = 0;
    for (uint32_t high = timeline->played; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (tarn_timeline_step_at(timeline, middle) < step) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_known(const TarnTimeline *timeline, uint64_t step) {
    return tarn_timeline_step_at(timeline, timeline->played) >= step ||
           timeline->played == timeline->recording.moments.count;
}

static bool play_until_known(TarnTimeline *timeline, uint64_t step, TarnError *error) {
    if (!is_known(timeline, step) && !go_back(timeline, timeline->played, error)) {
        return false;
    }
    while (!is_known(timeline, step)) {
        follow_moment(timeline, true);
    }
    return true;
}

static void check_arrival(TarnTimeline *timeline) {
    const TarnMoment *moment =
        timeline->position > 0 ? &timeline->recording.moments.items[timeline->position - 1] : NULL;
    const TarnCheckpoint *checkpoint = tarn_checkpoints_find(&timeline->checkpoints, timeline->position);
    if (moment && moment->hash != 0 && !(checkpoint && checkpoint->position == timeline->position)) {
        check_hash(timeline, moment, false);
    }
}

static bool seek(TarnTimeline *timeline, uint64_t step, bool may_end, TarnError *error) {
    if (!play_until_known(timeline, step, error)) {
        return false;
    }
    uint32_t count = timeline->recording.moments.count;
    uint32_t position = position_of(timeline, step);
    if (may_end && step > timeline->first_step && step >= tarn_timeline_last_step(timeline) &&
        timeline->played == count) {
        position = count;
    }
    bool is_inside = tarn_timeline_step_at(timeline, position) > step;
    uint32_t played = timeline->played;
    if (!go_back(timeline, position - is_inside, error)) {
        return false;
    }
    // It had to start again with other code, which has its own steps.
    if (timeline->played < played) {
        return seek(timeline, step, may_end, error);
    }
    if (!go_to(timeline, position - is_inside, error)) {
        return false;
    }
    if (!is_inside) {
        check_arrival(timeline);
    } else if (present_step(timeline) < step) {
        timeline->cut = (uint32_t)(step - present_step(timeline));
        run_moment(timeline, &timeline->recording.moments.items[timeline->position], timeline->cut, true);
    }
    return true;
}

static bool fail_past_the_end(const TarnTimeline *timeline, uint64_t step, TarnError *error) {
    return tarn_fail(error, "step %llu has not been played: the run ends at step %llu", (unsigned long long)step,
                     (unsigned long long)tarn_timeline_last_step(timeline));
}

bool tarn_timeline_seek(TarnTimeline *timeline, uint64_t step, TarnError *error) {
    tarn_timeline_catch_up(timeline);
    if (step < timeline->first_step) {
        return tarn_fail(error, "step %llu is forgotten: the run goes back to step %llu", (unsigned long long)step,
                         (unsigned long long)timeline->first_step);
    }
    bool is_whole = timeline->played == timeline->recording.moments.count;
    if (step != UINT64_MAX && is_whole && step > tarn_timeline_last_step(timeline)) {
        return fail_past_the_end(timeline, step, error);
    }
    bool arrived = seek(timeline, step, true, error);
    arrive(timeline);
    timeline->due = 0;
    return arrived &&
           (step == UINT64_MAX || present_step(timeline) >= step || fail_past_the_end(timeline, step, error));
}

bool tarn_timeline_rerun(TarnTimeline *timeline, TarnError *error) {
    tarn_timeline_catch_up(timeline);
    uint32_t position = timeline->position;
    uint64_t step = present_step(timeline);
    bool is_inside = timeline->cut > 0;
    leave_the_end(timeline);
    bool arrived = restart(timeline, true, error) &&
                   (is_inside ? seek(timeline, step, false, error) : go_to(timeline, position, error));
    arrive(timeline);
    tarn_timeline_rewrite(timeline);
    return arrived;
}

static bool has_frame_ahead(const TarnTimeline *timeline) {
    for (uint32_t i = timeline->position; i < timeline->recording.moments.count; i++) {
        if (timeline->recording.moments.items[i].kind == TARN_MOMENT_FRAME) {
            return true;
        }
    }
    return false;
}

// Returns the frame, or NULL if only edits were left. Edits after the last frame come with it.
static const TarnMoment *follow_frame(TarnTimeline *timeline) {
    const TarnMoment *frame = NULL;
    while (tarn_timeline_has_future(timeline) && !frame) {
        const TarnMoment *moment = &timeline->recording.moments.items[timeline->position];
        frame = moment->kind == TARN_MOMENT_FRAME ? moment : NULL;
        follow_moment(timeline, false);
    }
    for (bool is_last = !has_frame_ahead(timeline); is_last && tarn_timeline_has_future(timeline);) {
        follow_moment(timeline, false);
    }
    arrive(timeline);
    return frame;
}

void tarn_timeline_follow(TarnTimeline *timeline) {
    follow_frame(timeline);
}

bool tarn_timeline_follow_for(TarnTimeline *timeline, double seconds, TarnError *error) {
    tarn_timeline_catch_up(timeline);
    if (!go_to(timeline, timeline->position, error)) {
        return false;
    }
    bool had_diverged = timeline->has_diverged;
    timeline->due = fmin(timeline->due + seconds, LONGEST_FRAME);
    while (timeline->due > 1e-6 && tarn_timeline_has_future(timeline) && timeline->has_diverged == had_diverged) {
        const TarnMoment *frame = follow_frame(timeline);
        timeline->due -= frame ? seconds_of(frame) : 0;
    }
    return true;
}

// Frames in real time count by their steps, or while the game stands still, by their length.
static double follow_and_count(TarnTimeline *timeline) {
    uint64_t before = present_step(timeline);
    const TarnMoment *frame = follow_frame(timeline);
    const TarnPace *pace = tarn_world_pace(timeline->world);
    if (!frame || frame->seconds == TARN_ONE_STEP) {
        return frame ? 1 : 0;
    }
    bool stands_still = present_step(timeline) == before && (pace->paused || pace->scale == 0);
    return stands_still ? seconds_of(frame) * TARN_FIXED_RATE : (double)(present_step(timeline) - before);
}

bool tarn_timeline_step(TarnTimeline *timeline, uint64_t steps, TarnError *error) {
    tarn_timeline_catch_up(timeline);
    if (steps == 0) {
        return true;
    }
    // The frame that it stands in runs again from its start.
    double left = (double)steps + timeline->cut;
    if (timeline->cut > 0 && !go_to(timeline, timeline->position, error)) {
        return false;
    }
    uint64_t before = present_step(timeline);
    while (left > 1e-6 && tarn_timeline_has_future(timeline)) {
        before = present_step(timeline);
        left -= follow_and_count(timeline);
    }
    uint64_t too_far = left <= -1 ? (uint64_t)-left : 0;
    if (too_far > 0 && too_far < present_step(timeline) - before) {
        return seek(timeline, present_step(timeline) - too_far, false, error);
    }
    for (uint64_t fresh = left > 1e-6 ? (uint64_t)ceil(left - 1e-6) : 0; fresh > 0; fresh--) {
        tarn_timeline_play(timeline, TARN_ONE_STEP);
    }
    return true;
}
