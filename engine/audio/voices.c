#include "audio/voices.h"

#include "core/bytes.h"

#include <tarn/hierarchy.h>

// Past this, a new one-shot ends the oldest.
#define MOST_ONE_SHOTS 1024
#define DEFAULT_MAX_DISTANCE 100

Voice *tarn_voice_find(Audio *audio, TarnVoice voice) {
    uint32_t low = 0;
    for (uint32_t high = audio->voices.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (audio->voices.items[middle].state.number < voice.number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Voice *found = low < audio->voices.count ? &audio->voices.items[low] : NULL;
    return found && found->state.number == voice.number && !found->state.ended ? found : NULL;
}

Voice *tarn_voice_begin(Audio *audio, const TarnSoundDescription *description, TarnError *error) {
    TarnAssets *assets = tarn_world_assets(audio->world);
    if (tarn_asset_ref_is_null(description->sound)) {
        tarn_fail(error, "no sound is given to play");
        return NULL;
    }
    const TarnSound *sound = tarn_asset_require(assets, description->sound, &tarn_sound_type, error);
    if (!sound) {
        return NULL;
    }
    bool fades = description->fade_in > 0;
    Voice voice = {
        .state =
            {
                .number = ++audio->last_number,
                .length = tarn_sound_seconds(sound),
                .volume = description->volume == 0 ? 1 : limited(description->volume, 0, TARN_LOUDEST_VOLUME),
                .pitch = description->pitch == 0 ? 1 : limited(description->pitch, LOWEST_PITCH, HIGHEST_PITCH),
                .fade = fades ? 0 : 1,
                .fade_rate = fades ? 1 / tarn_max(description->fade_in, 1e-3f) : 0,
                .min_distance = description->min_distance > 0 ? description->min_distance : 1,
                .max_distance = description->max_distance > 0 ? description->max_distance : DEFAULT_MAX_DISTANCE,
                .offset = description->position,
                .position = description->position,
                .follow = {description->follow, tarn_entity_id(audio->world, description->follow)},
                .spatial = description->spatial || !tarn_entity_is_null(description->follow),
                .loop = description->loop,
                .ignore_pause = description->ignore_pause,
                .began_paused = tarn_world_pace(audio->world)->paused,
                .fresh = true,
            },
        .reference = description->sound,
        .sound = tarn_asset_acquire(assets, description->sound, &tarn_sound_type),
    };
    tarn_string_set(&voice.bus, description->bus && description->bus[0] ? description->bus : "effects");
    tarn_array_push(&audio->voices, voice);
    return &audio->voices.items[audio->voices.count - 1];
}

void tarn_voice_end(Audio *audio, Voice *voice) {
    tarn_voice_leave_source(audio, voice);
    tarn_channel_close(voice->channel);
    voice->channel = NULL;
    voice->state.ended = true;
}

static void free_voice(Audio *audio, Voice *voice) {
    tarn_asset_release(tarn_world_assets(audio->world), voice->sound);
    tarn_string_set(&voice->bus, NULL);
}

static bool is_one_shot(const Voice *voice) {
    return !voice->state.loop && tarn_entity_is_null(voice->state.source.entity);
}

void tarn_voices_drop_ended(Audio *audio) {
    uint32_t one_shots = 0;
    for (uint32_t i = audio->voices.count; i > 0; i--) {
        Voice *voice = &audio->voices.items[i - 1];
        bool counts = !voice->state.ended && is_one_shot(voice) && voice->state.length <= TARN_LONGEST_DECODED_SECONDS;
        if (counts && ++one_shots > MOST_ONE_SHOTS) {
            tarn_voice_end(audio, voice);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        if (audio->voices.items[i].state.ended) {
            free_voice(audio, &audio->voices.items[i]);
        } else {
            audio->voices.items[kept++] = audio->voices.items[i];
        }
    }
    audio->voices.count = kept;
}

bool tarn_voice_stands_still(const Audio *audio, const Voice *voice) {
    const VoiceState *state = &voice->state;
    return state->paused || (tarn_world_pace(audio->world)->paused && !state->ignore_pause && !state->began_paused);
}

static void advance(Audio *audio, Voice *voice, float seconds) {
    VoiceState *state = &voice->state;
    state->time += (double)seconds * state->pitch;
    state->fade = tarn_clamp(state->fade + state->fade_rate * seconds, 0, 1);
    if (state->fade_rate < 0 && state->fade == 0) {
        tarn_voice_end(audio, voice);
    } else if (state->time >= state->length && state->loop) {
        state->time = state->length > 0 ? fmod(state->time, state->length) : 0;
    } else if (state->time >= state->length) {
        if (voice->channel) {
            tarn_array_push(&audio->tails, voice->channel);
            voice->channel = NULL;
        }
        tarn_voice_end(audio, voice);
    }
}

void tarn_voices_advance(Audio *audio, float seconds) {
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        Voice *voice = &audio->voices.items[i];
        if (!voice->state.ended && !voice->state.still && !voice->state.fresh) {
            advance(audio, voice, seconds);
        }
        voice->state.began_paused &= tarn_world_pace(audio->world)->paused;
    }
}

TarnVoice tarn_audio_play(TarnWorld *world, const TarnSoundDescription *description, TarnError *error) {
    const Voice *voice = tarn_voice_begin(audio_of(world), description, error);
    return (TarnVoice){voice ? voice->state.number : 0};
}

bool tarn_voice_is_playing(TarnWorld *world, TarnVoice voice) {
    return tarn_voice_find(audio_of(world), voice) != NULL;
}

void tarn_voice_stop(TarnWorld *world, TarnVoice voice, float fade_seconds) {
    Audio *audio = audio_of(world);
    Voice *found = tarn_voice_find(audio, voice);
    if (found && fade_seconds > 0 && found->state.fade > 0 && !tarn_voice_stands_still(audio, found)) {
        tarn_voice_leave_source(audio, found);
        found->state.fade_rate = -found->state.fade / tarn_max(fade_seconds, 1e-3f);
    } else if (found) {
        tarn_voice_end(audio, found);
    }
}

static TarnAudioSource *source_of(TarnWorld *world, const Voice *voice) {
    return voice ? tarn_write(world, voice->state.source.entity, TarnAudioSource) : NULL;
}

void tarn_voice_set_paused(TarnWorld *world, TarnVoice voice, bool paused) {
    Voice *found = tarn_voice_find(audio_of(world), voice);
    TarnAudioSource *source = source_of(world, found);
    if (source) {
        source->paused = paused;
    }
    if (found) {
        found->state.paused = paused;
    }
}

void tarn_voice_set_volume(TarnWorld *world, TarnVoice voice, float volume) {
    Voice *found = tarn_voice_find(audio_of(world), voice);
    TarnAudioSource *source = source_of(world, found);
    if (found) {
        *(source ? &source->volume : &found->state.volume) = limited(volume, 0, TARN_LOUDEST_VOLUME);
    }
}

void tarn_voice_set_pitch(TarnWorld *world, TarnVoice voice, float pitch) {
    Voice *found = tarn_voice_find(audio_of(world), voice);
    TarnAudioSource *source = source_of(world, found);
    if (found) {
        *(source ? &source->pitch : &found->state.pitch) = limited(pitch, LOWEST_PITCH, HIGHEST_PITCH);
    }
}

double tarn_voice_time(TarnWorld *world, TarnVoice voice) {
    const Voice *found = tarn_voice_find(audio_of(world), voice);
    return found ? found->state.time : 0;
}

void tarn_voice_seek(TarnWorld *world, TarnVoice voice, double time) {
    Voice *found = tarn_voice_find(audio_of(world), voice);
    if (found) {
        found->state.time = time > 0 ? fmin(time, found->state.length) : 0;
        found->state.fresh = true;
        tarn_channel_close(found->channel);
        found->channel = NULL;
    }
}

static TarnBus *find_bus(Audio *audio, const char *name) {
    for (uint32_t i = 0; i < audio->buses.count; i++) {
        if (tarn_text_equal(tarn_string_get(audio->buses.items[i].name), name)) {
            return &audio->buses.items[i];
        }
    }
    return NULL;
}

void tarn_audio_set_bus_volume(TarnWorld *world, const char *bus, float volume) {
    Audio *audio = audio_of(world);
    TarnBus *found = find_bus(audio, bus);
    if (!found) {
        tarn_array_push(&audio->buses, (TarnBus){.volume = 1});
        found = &audio->buses.items[audio->buses.count - 1];
        tarn_string_set(&found->name, bus);
    }
    volume = limited(volume, 0, TARN_LOUDEST_VOLUME);
    audio->buses_revision += found->volume != volume;
    found->volume = volume;
}

float tarn_audio_bus_volume(TarnWorld *world, const char *bus) {
    const TarnBus *found = find_bus(audio_of(world), bus);
    return found ? found->volume : 1;
}

uint32_t tarn_audio_buses(TarnWorld *world, const TarnBus **buses) {
    const Audio *audio = audio_of(world);
    *buses = audio->buses.items;
    return audio->buses.count;
}

uint64_t tarn_audio_buses_revision(TarnWorld *world) {
    return audio_of(world)->buses_revision;
}

static void *create_audio(TarnWorld *world) {
    Audio *audio = TARN_NEW(Audio);
    audio->world = world;
    return audio;
}

static void clear(Audio *audio) {
    tarn_audio_close_channels(audio);
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        free_voice(audio, &audio->voices.items[i]);
    }
    for (uint32_t i = 0; i < audio->buses.count; i++) {
        tarn_string_set(&audio->buses.items[i].name, NULL);
    }
    tarn_array_free(&audio->voices);
    tarn_array_free(&audio->buses);
    tarn_map_free(&audio->by_source);
}

static void destroy_audio(void *state) {
    Audio *audio = state;
    clear(audio);
    tarn_mixer_close(audio->mixer);
    tarn_free(audio);
}

// Only what a game can read back.
static void hash_audio(void *state, TarnHasher *hasher) {
    const Audio *audio = state;
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        const VoiceState *voice = &audio->voices.items[i].state;
        const double values[] = {voice->number, voice->time, voice->pitch, voice->paused, voice->ended};
        tarn_hasher_add(hasher, values, sizeof values);
    }
}

static void save_audio(void *state, TarnBuffer *bytes) {
    const Audio *audio = state;
    TARN_WRITE_BYTES(bytes, audio->last_number);
    TARN_WRITE_BYTES(bytes, audio->voices.count);
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        const Voice *voice = &audio->voices.items[i];
        TARN_WRITE_BYTES(bytes, voice->state);
        TARN_WRITE_BYTES(bytes, voice->reference.id);
        tarn_bytes_write_text(bytes, voice->reference.path ? voice->reference.path : "");
        tarn_bytes_write_text(bytes, tarn_string_get(voice->bus));
    }
    TARN_WRITE_BYTES(bytes, audio->buses.count);
    for (uint32_t i = 0; i < audio->buses.count; i++) {
        tarn_bytes_write_text(bytes, tarn_string_get(audio->buses.items[i].name));
        TARN_WRITE_BYTES(bytes, audio->buses.items[i].volume);
    }
}

static void find_anchor(const TarnWorld *world, Anchor *anchor) {
    if (!tarn_id_is_null(anchor->id)) {
        anchor->entity = tarn_entity_by_id(world, anchor->id);
    }
}

static void restore_voice(Audio *audio, TarnByteReader *reader) {
    Voice voice = {0};
    TARN_READ_BYTES(reader, voice.state);
    TARN_READ_BYTES(reader, voice.reference.id);
    const char *path = tarn_bytes_read_text(reader);
    voice.reference.path = path[0] ? tarn_text_intern(path) : NULL;
    voice.sound = tarn_asset_acquire(tarn_world_assets(audio->world), voice.reference, &tarn_sound_type);
    tarn_string_set(&voice.bus, tarn_bytes_read_text(reader));
    find_anchor(audio->world, &voice.state.source);
    find_anchor(audio->world, &voice.state.follow);
    if (!tarn_entity_is_null(voice.state.source.entity)) {
        tarn_map_put(&audio->by_source, tarn_number_key(voice.state.source.entity.index), voice.state.number);
    }
    tarn_array_push(&audio->voices, voice);
}

static bool restore_audio(void *state, const char *bytes, size_t size, TarnError *error) {
    Audio *audio = state;
    clear(audio);
    TarnByteReader reader = {.next = bytes, .left = size};
    uint32_t count;
    TARN_READ_BYTES(&reader, audio->last_number);
    TARN_READ_BYTES(&reader, count);
    for (uint32_t i = 0; i < count && !reader.failed; i++) {
        restore_voice(audio, &reader);
    }
    TARN_READ_BYTES(&reader, count);
    for (uint32_t i = 0; i < count && !reader.failed; i++) {
        const char *name = tarn_bytes_read_text(&reader);
        float volume;
        TARN_READ_BYTES(&reader, volume);
        tarn_audio_set_bus_volume(audio->world, name, volume);
    }
    return !reader.failed || tarn_fail(error, "the saved voices are cut short");
}

const TarnModule tarn_audio_module = {
    .name = "audio",
    .create = create_audio,
    .destroy = destroy_audio,
    .hash = hash_audio,
    .save = save_audio,
    .restore = restore_audio,
};
