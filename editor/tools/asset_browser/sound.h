// Sounds for the browser to show and play.
#pragma once

#include "asset/assets.h"

typedef struct TarnSoundPreview {
    TARN_ARRAY(int16_t) samples; // interleaved
    uint32_t channels;           // 1 or 2: the file's first
    uint32_t file_channels;
    uint32_t rate;
    double file_seconds; // the samples may be only its beginning
} TarnSoundPreview;

extern const TarnAssetType tarn_sound_preview_type;

double tarn_sound_preview_seconds(const TarnSoundPreview *sound);

// Plays one sound at a time, and holds the sound device only while it does. All zero is silent.
typedef struct TarnSoundPlayer {
    struct ALCdevice *device;
    struct ALCcontext *context;
    unsigned source;
    unsigned buffer;
} TarnSoundPlayer;

// Fails where there is no sound device.
bool tarn_sound_player_start(TarnSoundPlayer *player, const TarnSoundPreview *sound, double from_second,
                             TarnError *error);
void tarn_sound_player_stop(TarnSoundPlayer *player);
// The second that it has reached; negative once it is silent.
double tarn_sound_player_update(TarnSoundPlayer *player);
