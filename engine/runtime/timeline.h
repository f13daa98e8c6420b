// A run that can be recorded, replayed and rewound: a world, and all that has reached it.
//
// Whatever changes the world goes through here. The world stands at a position among the moments. While there are
// moments ahead it can follow them; anything new drops them first.
#pragma once

#include "input/events.h"
#include "runtime/checkpoints.h"
#include "runtime/game_settings.h"
#include "runtime/play_edit.h"
#include "runtime/recording.h"

#define TARN_CHECKPOINT_MEMORY ((size_t)256 << 20)
// When a run's moments outgrow this, it forgets them and goes on from the present.
#define TARN_MOMENT_MEMORY ((size_t)128 << 20)

typedef enum TarnHashing {
    TARN_HASH_NEVER,
    TARN_HASH_SELDOM, // for a shipped game, which must not feel it
    TARN_HASH_OFTEN,
} TarnHashing;

typedef struct TarnTimeline TarnTimeline;

struct TarnTimeline {
    // The owner sets these, the recording's seed and scene, and for rewinding the checkpoints' budget.
    TarnHashing hashing;
    // Replaces the world by a new one, for which it calls tarn_timeline_begin. NULL keeps no past.
    bool (*restart)(TarnTimeline *timeline, TarnError *error);

    TarnWorld *world;
    TarnRecording recording;
    TarnCheckpoints checkpoints;
    char *source;        // the file that it replays, if any
    uint32_t position;   // how many moments lie behind the world
    uint32_t cut;        // if it stands inside the next frame, after how many of its steps
    uint32_t played;     // how many have run with the present code; the steps of the rest are estimates
    int64_t drift;       // by which those are off
    uint64_t first_step; // not 0 once it has forgotten its past
    bool has_forgotten;
    bool is_taken_over;    // something new has replaced what the file held
    bool has_changed_code; // or an asset that gameplay may use, since step 0 was played
    bool holds_old_keys;
    uint64_t code_revision;
    uint64_t asset_changes;
    uint32_t unhashed;
    TARN_ARRAY(TarnInputEvent) waiting; // input that was queued at the end, while the world is elsewhere
    double due;                         // seconds that following in real time is behind

    TarnId start_hash;
    TarnBuffer changes; // what differs between the project and the one that was recorded, in words
    uint64_t agreed_step;
    bool has_diverged;
    uint64_t diverged_step;
    TarnError divergence;

    TarnRecorder *recorder;
    TarnString recorder_path;

    TarnPlayEdit edit;
    TarnBuffer before_edit;
    uint64_t structure_before_edit;
};

// Before the first world.
bool tarn_timeline_load(TarnTimeline *timeline, const char *path, TarnError *error);
// Gives a new playing world its input map, its view's size and the player's files: those on the disk the first time,
// and the recorded ones in a replay and after a restart. `directory` is as in TarnGameStart.
void tarn_timeline_begin(TarnTimeline *timeline, TarnWorld *world, const TarnGameSettings *settings,
                         const char *directory);
// Completes a stamp that has the project's code and assets. A replay warns of what differs from its own, and any other
// run takes it on.
void tarn_timeline_stamp(TarnTimeline *timeline, TarnGameStamp stamp);
// From now on the file follows the run.
bool tarn_timeline_record(TarnTimeline *timeline, const char *path, TarnError *error);
bool tarn_timeline_save(TarnTimeline *timeline, const char *path, TarnError *error);
// Fails if the file could not be written whole. Leaves the world alone.
bool tarn_timeline_close(TarnTimeline *timeline, TarnError *error);

// Drops the moments ahead. Call it when queuing input.
void tarn_timeline_take_over(TarnTimeline *timeline);
// A new frame, with the input that is queued.
void tarn_timeline_play(TarnTimeline *timeline, double seconds);
// tarn_script_evaluate. The moments ahead stay if it changes nothing.
bool tarn_timeline_evaluate(TarnTimeline *timeline, const char *code, TarnBuffer *result, TarnError *error);
// What happens to scene entities between these two is a trial, which no observer hears of. With a title it then
// happens for good, exactly as a replay will do it; with NULL it is taken back.
void tarn_timeline_begin_edit(TarnTimeline *timeline);
void tarn_timeline_end_edit(TarnTimeline *timeline, const char *title);

static inline bool tarn_timeline_has_future(const TarnTimeline *timeline) {
    return timeline->position < timeline->recording.moments.count;
}

// The rest write none of the player's files while they follow moments. Each can fail only if it has to restart.

// Up to and with the next frame.
void tarn_timeline_follow(TarnTimeline *timeline);
// As many frames as were this long. Stops at a divergence.
bool tarn_timeline_follow_for(TarnTimeline *timeline, double seconds, TarnError *error);
// Follows what lies ahead for this many steps, and plays new ones when that has run out.
bool tarn_timeline_step(TarnTimeline *timeline, uint64_t steps, TarnError *error);
// To the state in which the step was first reached; for the last step, and for UINT64_MAX, to the very end.
bool tarn_timeline_seek(TarnTimeline *timeline, uint64_t step, TarnError *error);
// Plays all that lies behind again from a new start, with the code and assets as they are now.
bool tarn_timeline_rerun(TarnTimeline *timeline, TarnError *error);

// The step after the first `position` moments.
uint64_t tarn_timeline_step_at(const TarnTimeline *timeline, uint32_t position);
uint64_t tarn_timeline_last_step(const TarnTimeline *timeline);
size_t tarn_timeline_memory(const TarnTimeline *timeline);
// Notices reloaded code and assets, which make the checkpoints useless. All of the above do so themselves.
void tarn_timeline_catch_up(TarnTimeline *timeline);
