// Sound: sources on entities, one-shots, music, and buses.
//
// What a game can read here follows the game's own clock, and so is the same in every run, with or without a sound
// device.
#pragma once

#include <tarn/ecs.h>

// Plays while `playing` is set, and clears it when the sound ends.
typedef struct TarnAudioSource {
    TarnAssetRef sound;
    bool playing;
    bool paused;
    bool loop;
    float volume;
    float pitch;
    TarnString bus;
    bool spatial;
    float min_distance; // at full volume within this
    float max_distance; // silent beyond this
    bool ignore_pause;  // goes on while the game is paused
} TarnAudioSource;

// Where the scene is heard from. With none, that is the active camera.
typedef struct TarnAudioListener {
    float volume;
} TarnAudioListener;

TARN_DECLARE_COMPONENT(TarnAudioSource);
TARN_DECLARE_COMPONENT(TarnAudioListener);

// One playing of a sound. Zero is null, and one that has ended is harmless.
typedef struct TarnVoice {
    uint32_t number;
} TarnVoice;

// Zero fields mean defaults.
typedef struct TarnSoundDescription {
    TarnAssetRef sound;
    float volume;    // 1
    float pitch;     // 1
    const char *bus; // "effects"
    bool loop;
    bool ignore_pause;
    float fade_in; // seconds

    bool spatial;       // heard from `position`
    TarnVec3 position;  // in the world, or relative to `follow`
    TarnEntity follow;  // implies spatial; the sound stays where the entity was last
    float min_distance; // 1
    float max_distance; // 100
} TarnSoundDescription;

// A voice that belongs to no source: it outlasts entities and scenes. Null if the sound cannot be loaded.
TarnVoice tarn_audio_play(TarnWorld *world, const TarnSoundDescription *description, TarnError *error);
// Starts the entity's AudioSource from its beginning.
TarnVoice tarn_audio_source_play(TarnWorld *world, TarnEntity entity, TarnError *error);
// Null while it is not playing.
TarnVoice tarn_audio_source_voice(TarnWorld *world, TarnEntity entity);

// True until it ends or is stopped, also while it is paused.
bool tarn_voice_is_playing(TarnWorld *world, TarnVoice voice);
void tarn_voice_stop(TarnWorld *world, TarnVoice voice, float fade_seconds);
// For a source's voice, these three set the source's fields.
void tarn_voice_set_paused(TarnWorld *world, TarnVoice voice, bool paused);
void tarn_voice_set_volume(TarnWorld *world, TarnVoice voice, float volume);
void tarn_voice_set_pitch(TarnWorld *world, TarnVoice voice, float pitch);
// In seconds from the sound's beginning.
double tarn_voice_time(TarnWorld *world, TarnVoice voice);
void tarn_voice_seek(TarnWorld *world, TarnVoice voice, double time);

// A bus is any name, and starts at volume 1; "master" is over all others. The player's settings keep the volumes from
// run to run.
void tarn_audio_set_bus_volume(TarnWorld *world, const char *bus, float volume);
float tarn_audio_bus_volume(TarnWorld *world, const char *bus);
