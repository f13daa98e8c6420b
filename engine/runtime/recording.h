// A run as a file: what it starts from, and then each frame's length and input, with hashes between.
#pragma once

#include "game/user_files.h"

#include <tarn/field.h>
#include <tarn/system.h>

// A frame's length for tarn_world_step.
#define TARN_ONE_STEP (-1.0)

typedef struct TarnRecordingStart {
    uint64_t seed;
    TarnAssetRef scene;
    TarnId game; // a hash that tells whether it is still the same game
} TarnRecordingStart;

typedef struct TarnRecorder TarnRecorder;

// Before the world's first frame. The file takes the player's settings and saves along.
TarnRecorder *tarn_recorder_open(const char *path, const TarnRecordingStart *start, TarnWorld *world, TarnError *error);
// Right before each frame, with its input queued. The frame is in the file before it runs, so a crash keeps it.
void tarn_recorder_begin_frame(TarnRecorder *recorder, double seconds);
void tarn_recorder_end_frame(TarnRecorder *recorder);
// Fails if any of it could not be written. Takes NULL.
bool tarn_recorder_close(TarnRecorder *recorder, TarnError *error);

typedef struct TarnReplay TarnReplay;

// Fills `files`, which stay in memory: a replay never touches the player's own.
TarnReplay *tarn_replay_open(const char *path, TarnRecordingStart *start, TarnUserFiles *files, TarnError *error);
void tarn_replay_close(TarnReplay *replay);
// Queues the next frame's input, and gives its length. False at the end.
bool tarn_replay_begin_frame(TarnReplay *replay, TarnWorld *world, double *seconds);
// Fails, naming the step, if the world has left the recorded run, or if the file is damaged here.
bool tarn_replay_end_frame(TarnReplay *replay, TarnWorld *world, TarnError *error);
