// Making a world heard, and its buses. Until one of the first two is called, a world plays silently.
#pragma once

#include "audio/mixer.h"

#include <tarn/audio.h>

// The device is opened when the first sound plays. With none, the game runs on silently.
void tarn_audio_use_device(TarnWorld *world);
// The world takes the mixer over.
void tarn_audio_use_mixer(TarnWorld *world, TarnMixer *mixer);
// For the editor's Pause: holds every voice where it is. Frames that run meanwhile are silent.
void tarn_audio_hold(TarnWorld *world, bool held);

#define TARN_LOUDEST_VOLUME 4

typedef struct TarnBus {
    TarnString name;
    float volume;
} TarnBus;

// Those whose volume has been set. Returns the count.
uint32_t tarn_audio_buses(TarnWorld *world, const TarnBus **buses);
// Rises whenever a bus's volume changes.
uint64_t tarn_audio_buses_revision(TarnWorld *world);
