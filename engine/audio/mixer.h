// The sound device, and the channels that play on it. Nothing here reaches a game's state.
#pragma once

#include "audio/sound.h"

#define TARN_MAX_CHANNELS 128
#define TARN_LOOPBACK_RATE 48000

typedef struct TarnMixer TarnMixer;
typedef struct TarnChannel TarnChannel;

// Fails where there is no sound device.
TarnMixer *tarn_mixer_open(TarnError *error);
// One that mixes only when asked, into memory, and the same bits every time.
TarnMixer *tarn_mixer_open_loopback(TarnError *error);
// Two floats for each frame, left first.
void tarn_mixer_render(TarnMixer *mixer, float *samples, uint32_t frames);
const char *tarn_mixer_device_name(const TarnMixer *mixer);
// Close its channels first. Takes NULL.
void tarn_mixer_close(TarnMixer *mixer);

typedef struct TarnChannelSettings {
    float gain;
    float pitch;
    bool loop;
    bool paused;
    TarnVec3 position; // of a spatial channel, as the listener sees it: +X is right, -Z is ahead
} TarnChannelSettings;

// Silent until it is first set. A spatial one mixes stereo down. NULL if all channels are in use.
TarnChannel *tarn_channel_open(TarnMixer *mixer, const TarnSound *sound, double from_second, bool spatial);
void tarn_channel_set(TarnChannel *channel, const TarnChannelSettings *settings);
void tarn_channel_pause(TarnChannel *channel, bool paused);
bool tarn_channel_has_ended(TarnChannel *channel);
// Takes NULL.
void tarn_channel_close(TarnChannel *channel);
