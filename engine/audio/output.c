// Gives the loudest voices a channel each. The others play on unheard, and come in at the right place when they can.
#include "audio/voices.h"
#include "core/sort.h"
#include "render/placed.h"

#include <tarn/render.h>

// The other channels are for tails.
#define MOST_HEARD (TARN_MAX_CHANNELS * 3 / 4)
// A voice must be this much louder to take another's channel, so that two do not swap in every frame.
#define INCUMBENT_ADVANTAGE 1.25f
// The part of max_distance over which a sound fades to nothing.
#define FADE_ZONE 0.25f

typedef struct Ear {
    TarnVec3 position;
    TarnVec3 axes[3];
    float volume;
} Ear;

typedef struct Candidate {
    Voice *voice;
    TarnChannelSettings settings;
    float rank;
} Candidate;

void tarn_audio_use_device(TarnWorld *world) {
    audio_of(world)->wants_device = true;
}

void tarn_audio_use_mixer(TarnWorld *world, TarnMixer *mixer) {
    Audio *audio = audio_of(world);
    tarn_audio_close_channels(audio);
    tarn_mixer_close(audio->mixer);
    audio->mixer = mixer;
}

static void close_channel(Voice *voice) {
    tarn_channel_close(voice->channel);
    voice->channel = NULL;
}

void tarn_audio_close_channels(Audio *audio) {
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        close_channel(&audio->voices.items[i]);
    }
    for (uint32_t i = 0; i < audio->tails.count; i++) {
        tarn_channel_close(audio->tails.items[i]);
    }
    tarn_array_free(&audio->tails);
}

void tarn_audio_hold(TarnWorld *world, bool held) {
    Audio *audio = audio_of(world);
    audio->held = held;
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        const Voice *voice = &audio->voices.items[i];
        if (voice->channel) {
            tarn_channel_pause(voice->channel, held || voice->state.still);
        }
    }
    for (uint32_t i = 0; i < audio->tails.count; i++) {
        tarn_channel_pause(audio->tails.items[i], held);
    }
}

static Ear find_ear(TarnWorld *world) {
    Ear ear = {.volume = 1};
    TarnEntity entity;
    TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnAudioListener));
    if (tarn_rows_next(&rows)) {
        entity = rows.entities[0];
        ear.volume = limited(tarn_column(&rows, TarnAudioListener)->volume, 0, TARN_LOUDEST_VOLUME);
        tarn_rows_stop(&rows);
    } else {
        entity = tarn_camera_active(world);
    }
    TarnMat4 matrix = tarn_entity_drawn_matrix(world, entity);
    static const TarnVec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    ear.position = tarn_mat4_point(&matrix, (TarnVec3){0, 0, 0});
    for (size_t i = 0; i < TARN_COUNT(axes); i++) {
        ear.axes[i] = tarn_vec3_normalize(tarn_mat4_direction(&matrix, axes[i]));
    }
    return ear;
}

static float attenuation(const VoiceState *state, float distance) {
    float near = tarn_max(state->min_distance, 1e-3f);
    float zone = tarn_max(tarn_min(state->max_distance * FADE_ZONE, state->max_distance - near), 1e-3f);
    return near / tarn_max(distance, near) * limited((state->max_distance - distance) / zone, 0, 1);
}

static TarnChannelSettings settings_of(const Audio *audio, const Voice *voice, const Ear *ear) {
    const VoiceState *state = &voice->state;
    const char *bus = tarn_string_get(voice->bus);
    TarnChannelSettings settings = {
        .gain = state->volume * state->fade * tarn_audio_bus_volume(audio->world, "master") *
                (tarn_text_equal(bus, "master") ? 1 : tarn_audio_bus_volume(audio->world, bus)),
        .pitch = state->pitch,
        .loop = state->loop,
        .paused = state->still,
    };
    if (state->spatial) {
        TarnVec3 away = tarn_vec3_subtract(state->position, ear->position);
        settings.gain *= ear->volume * attenuation(state, tarn_vec3_length(away));
        settings.position = (TarnVec3){tarn_vec3_dot(away, ear->axes[0]), tarn_vec3_dot(away, ear->axes[1]),
                                       tarn_vec3_dot(away, ear->axes[2])};
    }
    return settings;
}

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first;
    const Candidate *b = second;
    if (a->rank != b->rank) {
        return a->rank > b->rank ? -1 : 1;
    }
    return a->voice->state.number > b->voice->state.number ? -1 : 1;
}

static void drop_ended_tails(Audio *audio) {
    for (uint32_t i = audio->tails.count; i > 0; i--) {
        TarnChannel *tail = audio->tails.items[i - 1];
        if (tarn_channel_has_ended(tail) || audio->tails.count > TARN_MAX_CHANNELS - MOST_HEARD) {
            tarn_channel_close(tail);
            audio->tails.items[i - 1] = audio->tails.items[--audio->tails.count];
        }
    }
}

static void sound_voice(Audio *audio, const Candidate *candidate) {
    Voice *voice = candidate->voice;
    TarnAssets *assets = tarn_world_assets(audio->world);
    const TarnSound *sound = voice->channel ? NULL : tarn_asset_data(assets, voice->sound, &tarn_sound_type);
    if (sound) {
        voice->channel = tarn_channel_open(audio->mixer, sound, voice->state.time, voice->state.spatial);
    }
    if (voice->channel) {
        tarn_channel_set(voice->channel, &candidate->settings);
    }
}

static void update_channels(Audio *audio) {
    Ear ear = find_ear(audio->world);
    Candidate *candidates = TARN_NEW_ARRAY(Candidate, audio->voices.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        Voice *voice = &audio->voices.items[i];
        TarnChannelSettings settings = settings_of(audio, voice, &ear);
        if (settings.gain > 0) {
            // Music and menus are never what goes unheard.
            float rank = (voice->state.spatial ? settings.gain : settings.gain + 1000) *
                         (voice->channel ? INCUMBENT_ADVANTAGE : 1);
            candidates[count++] = (Candidate){voice, settings, settings.paused ? 0 : rank};
        } else {
            close_channel(voice);
        }
    }
    if (count > MOST_HEARD) {
        tarn_sort(candidates, count, sizeof *candidates, compare_candidates);
    }
    for (; count > MOST_HEARD; count--) {
        close_channel(candidates[count - 1].voice);
    }
    for (uint32_t i = 0; i < count; i++) {
        sound_voice(audio, &candidates[i]);
    }
    tarn_free(candidates);
}

void tarn_audio_update_output(Audio *audio) {
    if (audio->held) {
        // The voices have moved on without their channels.
        tarn_audio_close_channels(audio);
        return;
    }
    if (audio->wants_device && audio->voices.count > 0) {
        TarnError error;
        audio->wants_device = false;
        tarn_audio_use_mixer(audio->world, tarn_mixer_open(&error));
        if (!audio->mixer) {
            tarn_log(TARN_LOG_INFO, "%s, so the game plays silently", error.message);
        }
    }
    drop_ended_tails(audio);
    if (audio->mixer && audio->voices.count > 0) {
        update_channels(audio);
    }
}
