// A world's voices, as the files of this module share them. Voices are simulated by the game's clock; channels on the
// sound device only follow them.
#pragma once

#include "audio/output.h"
#include "ecs/module.h"

#define LOWEST_PITCH 0.05f
#define HIGHEST_PITCH 8.0f

// The id finds the entity again after a restore.
typedef struct Anchor {
    TarnEntity entity;
    TarnId id;
} Anchor;

// Holds no pointer, and so is saved as bytes.
typedef struct VoiceState {
    uint32_t number;
    double time;
    double length;
    float volume;
    float pitch;
    float fade;      // 0 to 1
    float fade_rate; // each second; it ends when it has faded out
    float min_distance;
    float max_distance;
    TarnVec3 offset;
    TarnVec3 position;
    Anchor source;
    Anchor follow;
    bool spatial;
    bool loop;
    bool paused;
    bool ignore_pause;
    bool began_paused; // in the present pause of the game, as a menu's click does
    bool fresh;        // begun or moved in this frame, so no time has passed for it
    bool still;        // as of the last frame's end
    bool ended;
} VoiceState;

typedef struct Voice {
    VoiceState state;
    TarnAssetRef reference;
    TarnAssetHandle sound;
    TarnString bus;
    bool seen; // its source, in this frame
    TarnChannel *channel;
} Voice;

typedef struct Audio {
    TarnWorld *world;
    TARN_ARRAY(Voice) voices; // in order of number
    uint32_t last_number;
    TarnMap by_source; // an entity's index to its voice's number
    TARN_ARRAY(TarnBus) buses;
    uint64_t buses_revision;

    bool wants_device;
    bool held;
    TarnMixer *mixer;
    TARN_ARRAY(TarnChannel *) tails; // of voices that have ended, since the device lags a little behind
} Audio;

extern const TarnModule tarn_audio_module;

static inline Audio *audio_of(TarnWorld *world) {
    return tarn_world_module(world, &tarn_audio_module);
}

// NaN gives `low`.
static inline float limited(float value, float low, float high) {
    return value > low ? tarn_min(value, high) : low;
}

// voices.c. Finding gives NULL for a voice that has ended.
Voice *tarn_voice_find(Audio *audio, TarnVoice voice);
Voice *tarn_voice_begin(Audio *audio, const TarnSoundDescription *description, TarnError *error);
void tarn_voice_end(Audio *audio, Voice *voice);
void tarn_voices_advance(Audio *audio, float seconds);
void tarn_voices_drop_ended(Audio *audio);
bool tarn_voice_stands_still(const Audio *audio, const Voice *voice);

// sources.c
// Takes a voice from its source, which then counts as not playing.
void tarn_voice_leave_source(Audio *audio, Voice *voice);

// output.c
void tarn_audio_update_output(Audio *audio);
void tarn_audio_close_channels(Audio *audio);
