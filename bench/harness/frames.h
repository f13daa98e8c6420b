// Whole frames at 1080p on a GPU: the step, transforms, uploads and drawing.
#pragma once

#include "bench.h"

#include "render/view.h"

typedef struct BenchScene {
    const char *name; // of its picture
    const char *title;
    double target_ms;
    TarnWorld *world;
    TarnVec3 eye;
    TarnVec3 forward;
    float sway; // metres that the eye circles by, so that the shadows are drawn again in every frame
} BenchScene;

// Opens the device. False if there is none, or it draws on the CPU.
bool bench_has_gpu(void);
// Adds the times of frames that each wait for the device, after some that warm it up, and keeps the last picture.
void bench_time_frames(BenchSamples *samples, const BenchScene *scene, TarnTarget *target, int frames);
// Adds a row of such frames, and one of frames in which the CPU works while the GPU draws, as in a game.
void bench_gpu_rows(const BenchScene *scene);
