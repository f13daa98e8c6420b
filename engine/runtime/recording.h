// A run as data and as a file: what it starts from, and then all that reached the world, with hashes between.
#pragma once

#include "core/text.h"

#include <tarn/field.h>
#include <tarn/system.h>

#define TARN_RECORDING_EXTENSION ".rec"
// A frame's length for tarn_world_step.
#define TARN_ONE_STEP (-1.0)

// Hashes that tell whether it is still the same game. A null one is unknown.
typedef struct TarnGameStamp {
    TarnId start; // the first scene, the input map and game_version
    TarnId scripts;
    TarnId code;
    TarnId assets;
} TarnGameStamp;

typedef struct TarnRecordingStart {
    uint64_t seed;
    TarnAssetRef scene;
    TarnBuffer scene_text; // stands in for the file, if that was not saved
    TarnBuffer files;      // the player's, packed
    TarnVec2 view_size;    // zero if unknown
    TarnGameStamp stamp;
} TarnRecordingStart;

// Files hold these letters.
typedef enum TarnMomentKind {
    TARN_MOMENT_FRAME = 'F', // its data is its input events
    TARN_MOMENT_EDIT = 'E',  // JSON: see play_edit.h
    TARN_MOMENT_LUA = 'L',   // a line from the console
} TarnMomentKind;

typedef struct TarnMoment {
    TarnMomentKind kind;
    uint32_t step_limit; // of a frame that was left halfway; else 0
    double seconds;
    uint32_t offset; // of its data in the recording's
    uint32_t size;
    uint64_t hash; // after it, as moment_hash.h says; 0 for none
    uint64_t step; // after it; not in the file
} TarnMoment;

// All zero is empty.
typedef struct TarnRecording {
    TarnRecordingStart start;
    TARN_ARRAY(TarnMoment) moments;
    TarnBuffer data;
    bool is_damaged; // after its last moment
} TarnRecording;

// A file that is cut short or damaged after its start gives what comes before that. A failure leaves nothing to free.
bool tarn_recording_read(TarnRecording *recording, const char *path, TarnError *error);
void tarn_recording_free(TarnRecording *recording);
// `moment.size` bytes of data are copied.
void tarn_recording_add(TarnRecording *recording, TarnMoment moment, const void *data);
void tarn_recording_truncate(TarnRecording *recording, uint32_t count);

static inline const char *tarn_moment_data(const TarnRecording *recording, const TarnMoment *moment) {
    return tarn_buffer_text(&recording->data) + moment->offset;
}

// A file that follows a run. What it is given is out of the process at once, so a crash keeps it.
typedef struct TarnRecorder TarnRecorder;

// Writes all that the recording holds so far.
TarnRecorder *tarn_recorder_open(const char *path, const TarnRecording *recording, TarnError *error);
void tarn_recorder_add(TarnRecorder *recorder, const TarnRecording *recording, const TarnMoment *moment);
void tarn_recorder_add_hash(TarnRecorder *recorder, uint64_t hash);
// Fails if any of it could not be written. Takes NULL.
bool tarn_recorder_close(TarnRecorder *recorder, TarnError *error);
