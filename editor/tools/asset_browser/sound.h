// Playing a sound in the preview.
#pragma once

#include "audio/mixer.h"

// Plays one sound at a time, and holds the sound device only while it does. All zero is silent.
typedef struct TarnSoundPlayer {
    TarnMixer *mixer;
    TarnChannel *channel;
    double began; // when the sound's start was, or would have been
} TarnSoundPlayer;

// Fails where there is no sound device.
bool tarn_sound_player_start(TarnSoundPlayer *player, const TarnSound *sound, double from_second, TarnError *error);
void tarn_sound_player_stop(TarnSoundPlayer *player);
// The second that it has reached; negative once it is silent.
double tarn_sound_player_update(TarnSoundPlayer *player);
