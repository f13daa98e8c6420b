#include "tools/asset_browser/sound.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <SDL3/SDL.h>
#include <sndfile.h>

// Nearly six minutes of stereo at 48 kHz.
#define MAX_SAMPLES (1u << 25)
#define BLOCK_SAMPLES 8192

static sf_count_t stream_size(void *stream) {
    return SDL_GetIOSize(stream);
}

static sf_count_t stream_seek(sf_count_t offset, int whence, void *stream) {
    return SDL_SeekIO(stream, offset,
                      whence == SF_SEEK_SET   ? SDL_IO_SEEK_SET
                      : whence == SF_SEEK_CUR ? SDL_IO_SEEK_CUR
                                              : SDL_IO_SEEK_END);
}

static sf_count_t stream_read(void *bytes, sf_count_t size, void *stream) {
    return (sf_count_t)SDL_ReadIO(stream, bytes, (size_t)size);
}

static sf_count_t stream_tell(void *stream) {
    return SDL_TellIO(stream);
}

static int16_t to_sample(float value) {
    return isnan(value) ? 0 : (int16_t)(SDL_clamp(value, -1.0f, 1.0f) * INT16_MAX);
}

// The header's length is not trusted: memory grows only with what decodes.
static TarnSoundPreview *decode(SNDFILE *file, const SF_INFO *info) {
    TarnSoundPreview *sound = TARN_NEW(TarnSoundPreview);
    sound->file_channels = (uint32_t)info->channels;
    sound->channels = SDL_min(sound->file_channels, 2);
    sound->rate = (uint32_t)info->samplerate;
    float block[BLOCK_SAMPLES];
    while (sound->samples.count < MAX_SAMPLES) {
        sf_count_t frames = sf_readf_float(file, block, BLOCK_SAMPLES / info->channels);
        if (frames <= 0) {
            break;
        }
        for (sf_count_t frame = 0; frame < frames; frame++) {
            for (uint32_t channel = 0; channel < sound->channels; channel++) {
                tarn_array_push(&sound->samples, to_sample(block[frame * info->channels + channel]));
            }
        }
    }
    sound->file_seconds =
        sound->samples.count < MAX_SAMPLES ? tarn_sound_preview_seconds(sound) : (double)info->frames / sound->rate;
    return sound;
}

static void *load_sound(TarnAssetLoad *load, TarnError *error) {
    SDL_IOStream *stream = load->bytes.size > 0 ? SDL_IOFromConstMem(load->bytes.data, load->bytes.size) : NULL;
    SF_VIRTUAL_IO functions = {
        .get_filelen = stream_size, .seek = stream_seek, .read = stream_read, .tell = stream_tell};
    SF_INFO info = {0};
    SNDFILE *file = stream ? sf_open_virtual(&functions, SFM_READ, &info, stream) : NULL;
    TarnSoundPreview *sound = file && info.channels > 0 && info.samplerate > 0 ? decode(file, &info) : NULL;
    if (file) {
        sf_close(file);
    }
    if (stream) {
        SDL_CloseIO(stream);
    }
    if (!sound) {
        tarn_fail(error, "it is damaged, or is not WAV, Vorbis, Opus, FLAC or MP3");
    }
    return sound;
}

static void free_sound(void *data) {
    TarnSoundPreview *sound = data;
    tarn_array_free(&sound->samples);
    tarn_free(sound);
}

const TarnAssetType tarn_sound_preview_type = {.name = "sound", .load = load_sound, .free = free_sound};

TARN_AT_LOAD(register_sound_type) {
    tarn_asset_type_register(&tarn_sound_preview_type);
}

double tarn_sound_preview_seconds(const TarnSoundPreview *sound) {
    return (double)sound->samples.count / sound->channels / sound->rate;
}

void tarn_sound_player_stop(TarnSoundPlayer *player) {
    if (player->context) {
        alDeleteSources(1, &player->source);
        alDeleteBuffers(1, &player->buffer);
        alcMakeContextCurrent(NULL);
        alcDestroyContext(player->context);
    }
    if (player->device) {
        alcCloseDevice(player->device);
    }
    *player = (TarnSoundPlayer){0};
}

bool tarn_sound_player_start(TarnSoundPlayer *player, const TarnSoundPreview *sound, double from_second,
                             TarnError *error) {
    tarn_sound_player_stop(player);
    player->device = alcOpenDevice(NULL);
    player->context = player->device ? alcCreateContext(player->device, NULL) : NULL;
    if (!player->context) {
        tarn_sound_player_stop(player);
        return tarn_fail(error, "There is no sound device");
    }
    alcMakeContextCurrent(player->context);
    alGenBuffers(1, &player->buffer);
    alGenSources(1, &player->source);
    alBufferData(player->buffer, sound->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, sound->samples.items,
                 (ALsizei)(sound->samples.count * sizeof(int16_t)), (ALsizei)sound->rate);
    alSourcei(player->source, AL_BUFFER, (ALint)player->buffer);
    alSourcef(player->source, AL_SEC_OFFSET, (float)from_second);
    alSourcePlay(player->source);
    return true;
}

double tarn_sound_player_update(TarnSoundPlayer *player) {
    if (!player->context) {
        return -1;
    }
    ALint state = AL_STOPPED;
    ALfloat second = 0;
    alGetSourcef(player->source, AL_SEC_OFFSET, &second);
    alGetSourcei(player->source, AL_SOURCE_STATE, &state);
    if (state != AL_PLAYING) {
        tarn_sound_player_stop(player);
        return -1;
    }
    return second;
}
