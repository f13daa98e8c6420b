// A playing world whose sound is mixed into memory.
#pragma once

#include "audio/output.h"
#include "support/test.h"

#include <tarn/game.h>
#include <tarn/scene.h>
#include <tarn/system.h>

#define FRAMES_A_STEP (TARN_LOOPBACK_RATE / TARN_FIXED_RATE)

typedef struct Booth {
    TarnWorld *world;
    TarnMixer *mixer;
} Booth;

typedef struct Take {
    const float *samples;
    uint32_t frames;
    double left; // root mean square
    double right;
    double frequency; // from the left side's crossings of zero
} Take;

// Makes these bytes the sound `path` of the booths that are opened from now on, until the test ends.
TarnAssetRef add_sound(const char *path, const void *bytes, size_t size);
// A sine wave of amplitude 0.5, as WAV. With two channels, the right is silent.
TarnBuffer tone_wave(double frequency, double seconds, uint32_t channels);
void save_and_free(const char *name, TarnBuffer *bytes);
TarnAssetRef add_tone(const char *path, double frequency, double seconds, uint32_t channels);
Booth open_booth(void);
// Runs frames of one step, and mixes as much sound after each.
Take hear(Booth booth, uint32_t steps);
// The same with no frames.
Take hear_idle(Booth booth, uint32_t steps);
