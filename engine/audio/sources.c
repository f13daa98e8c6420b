// AudioSource and AudioListener, and the system that runs a frame of sound.
#include "audio/voices.h"
#include "ecs/value.h"
#include "render/placed.h"

#include <tarn/scene.h>

static const TarnField source_fields[] = {
    TARN_FIELD(TarnAudioSource, sound, "A WAV, Vorbis, Opus, FLAC or MP3 file.", .asset_type = "sound"),
    TARN_FIELD(TarnAudioSource, playing, "Set, it plays from the beginning. It clears itself when the sound ends."),
    TARN_FIELD(TarnAudioSource, paused, "Holds the sound where it is."),
    TARN_FIELD(TarnAudioSource, loop, "Begins again at the end, with no gap."),
    TARN_FIELD(TarnAudioSource, volume, "1 is the file's own.", .max = TARN_LOUDEST_VOLUME),
    TARN_FIELD(TarnAudioSource, pitch, "2 is an octave higher, and twice as fast.", .min = LOWEST_PITCH,
               .max = HIGHEST_PITCH),
    TARN_FIELD(TarnAudioSource, bus, "The volume control that it obeys, such as effects or music."),
    TARN_FIELD(TarnAudioSource, spatial, "Comes from the entity's place. Switch it off for music."),
    TARN_FIELD(TarnAudioSource, min_distance, "At full volume within this many metres, and at half at twice as many.",
               .min = 0.01, .max = INFINITY),
    TARN_FIELD(TarnAudioSource, max_distance, "Silent beyond this many metres.", .min = 0.01, .max = INFINITY),
    TARN_FIELD(TarnAudioSource, ignore_pause, "Plays on while the game is paused."),
    {0},
};

static const TarnAudioSource source_defaults = {
    .playing = true,
    .volume = 1,
    .pitch = 1,
    .bus = {"effects"},
    .spatial = true,
    .min_distance = 1,
    .max_distance = 100,
};

TARN_COMPONENT(TarnAudioSource, "AudioSource", .type.help = "Plays a sound in Play.", .type.fields = source_fields,
               .type.defaults = &source_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Audio",
               .icon = "sound");

static const TarnField listener_fields[] = {
    TARN_FIELD(TarnAudioListener, volume, "Of all spatial sounds.", .max = TARN_LOUDEST_VOLUME),
    {0},
};

static const TarnAudioListener listener_defaults = {.volume = 1};

TARN_COMPONENT(TarnAudioListener, "AudioListener",
               .type.help = "The scene is heard from here, and not from the active camera.",
               .type.fields = listener_fields, .type.defaults = &listener_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Audio", .icon = "sound");

static const TarnPreset presets[] = {
    {"audio_source", "Audio Source", "Audio", "{\"AudioSource\": {}}"},
    {"music", "Music", "Audio",
     "{\"AudioSource\": {\"loop\": true, \"bus\": \"music\", \"spatial\": false, \"ignore_pause\": true}}"},
};

TARN_AT_LOAD(register_audio_presets) {
    for (size_t i = 0; i < TARN_COUNT(presets); i++) {
        tarn_preset_register(&presets[i]);
    }
}

static Voice *voice_of(Audio *audio, TarnEntity entity) {
    const uint64_t *number = tarn_map_find(&audio->by_source, tarn_number_key(entity.index));
    Voice *voice = number ? tarn_voice_find(audio, (TarnVoice){(uint32_t)*number}) : NULL;
    return voice && tarn_entity_equal(voice->state.source.entity, entity) ? voice : NULL;
}

static void unlink_source(Audio *audio, Voice *voice) {
    if (voice_of(audio, voice->state.source.entity) == voice) {
        tarn_map_remove(&audio->by_source, tarn_number_key(voice->state.source.entity.index));
    }
    voice->state.source = (Anchor){0};
}

void tarn_voice_leave_source(Audio *audio, Voice *voice) {
    TarnAudioSource *source = tarn_write(audio->world, voice->state.source.entity, TarnAudioSource);
    if (source) {
        source->playing = false;
    }
    unlink_source(audio, voice);
}

// Leaves `playing` as it is.
static void silence(Audio *audio, Voice *voice) {
    if (voice) {
        unlink_source(audio, voice);
        tarn_voice_end(audio, voice);
    }
}

static void follow_fields(Voice *voice, const TarnAudioSource *source) {
    VoiceState *state = &voice->state;
    if (state->spatial != source->spatial) {
        tarn_channel_close(voice->channel);
        voice->channel = NULL;
    }
    state->spatial = source->spatial;
    state->paused = source->paused;
    state->loop = source->loop;
    state->ignore_pause = source->ignore_pause;
    state->volume = limited(source->volume, 0, TARN_LOUDEST_VOLUME);
    state->pitch = limited(source->pitch, LOWEST_PITCH, HIGHEST_PITCH);
    state->min_distance = source->min_distance;
    state->max_distance = source->max_distance;
    if (!tarn_text_equal(voice->bus.text, source->bus.text)) {
        tarn_string_set(&voice->bus, source->bus.text);
    }
}

TarnVoice tarn_audio_source_play(TarnWorld *world, TarnEntity entity, TarnError *error) {
    Audio *audio = audio_of(world);
    TarnAudioSource *source = tarn_write(world, entity, TarnAudioSource);
    if (!source) {
        tarn_fail(error, "\"%s\" has no AudioSource", tarn_entity_name(world, entity));
        return (TarnVoice){0};
    }
    silence(audio, voice_of(audio, entity));
    Voice *voice = tarn_voice_begin(audio, &(TarnSoundDescription){.sound = source->sound, .follow = entity}, error);
    source->playing = voice != NULL;
    if (!voice) {
        tarn_fail_within(error, "the AudioSource of \"%s\"", tarn_entity_name(world, entity));
        return (TarnVoice){0};
    }
    voice->state.source = voice->state.follow;
    follow_fields(voice, source);
    tarn_map_put(&audio->by_source, tarn_number_key(entity.index), voice->state.number);
    return (TarnVoice){voice->state.number};
}

TarnVoice tarn_audio_source_voice(TarnWorld *world, TarnEntity entity) {
    const Voice *voice = voice_of(audio_of(world), entity);
    return (TarnVoice){voice ? voice->state.number : 0};
}

static void update_source(Audio *audio, TarnEntity entity, const TarnAudioSource *source) {
    Voice *voice = voice_of(audio, entity);
    if (!source->playing || tarn_asset_ref_is_null(source->sound)) {
        return;
    }
    if (!voice || !tarn_asset_ref_equal(voice->reference, source->sound)) {
        TarnError error;
        voice = tarn_voice_find(audio, tarn_audio_source_play(audio->world, entity, &error));
        if (!voice) {
            tarn_log(TARN_LOG_WARNING, "%s", error.message);
            return;
        }
    }
    follow_fields(voice, source);
    voice->seen = true;
}

static void finish_voice(Audio *audio, Voice *voice) {
    VoiceState *state = &voice->state;
    if (!state->ended && !voice->seen && !tarn_entity_is_null(state->source.entity)) {
        silence(audio, voice);
    }
    if (state->spatial && tarn_entity_is_alive(audio->world, state->follow.entity)) {
        TarnMat4 matrix = tarn_entity_drawn_matrix(audio->world, state->follow.entity);
        state->position = tarn_mat4_point(&matrix, state->offset);
    }
    state->still = tarn_voice_stands_still(audio, voice);
    state->fresh = false;
    voice->seen = false;
}

static void update_audio(TarnWorld *world, const TarnFrame *frame) {
    Audio *audio = audio_of(world);
    tarn_voices_advance(audio, frame->real_delta);
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnAudioSource)); tarn_rows_next(&rows);) {
        const TarnAudioSource *sources = tarn_column(&rows, TarnAudioSource);
        for (uint32_t i = 0; i < rows.count; i++) {
            update_source(audio, rows.entities[i], &sources[i]);
        }
    }
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        finish_voice(audio, &audio->voices.items[i]);
    }
    tarn_voices_drop_ended(audio);
    tarn_audio_update_output(audio);
}

TARN_SYSTEM(audio, .phase = TARN_PHASE_EFFECTS, .play_only = true, .run = update_audio);
