#include "audio/sound.h"

#include <SDL3/SDL.h>
#include <sndfile.h>

#define BLOCK_SAMPLES 4096
#define HIGHEST_RATE 768000
// A header that claims more is not believed.
#define LONGEST_SECONDS (24 * 3600)
#define PEAK_FRAMES 2048

typedef struct Decoder {
    SDL_IOStream *stream;
    SNDFILE *file;
    SF_INFO info;
} Decoder;

struct TarnSoundReader {
    TarnSound *sound;
    Decoder decoder;
    uint64_t frame;
};

static sf_count_t stream_size(void *stream) {
    return SDL_GetIOSize(stream);
}

static sf_count_t stream_seek(sf_count_t offset, int whence, void *stream) {
    SDL_IOWhence from_inside = whence == SF_SEEK_CUR ? SDL_IO_SEEK_CUR : SDL_IO_SEEK_END;
    return SDL_SeekIO(stream, offset, whence == SF_SEEK_SET ? SDL_IO_SEEK_SET : from_inside);
}

static sf_count_t stream_read(void *bytes, sf_count_t size, void *stream) {
    return (sf_count_t)SDL_ReadIO(stream, bytes, (size_t)size);
}

static sf_count_t stream_tell(void *stream) {
    return SDL_TellIO(stream);
}

// Close it after a failure too.
static bool open_decoder(Decoder *decoder, const TarnBuffer *bytes) {
    SF_VIRTUAL_IO functions = {
        .get_filelen = stream_size, .seek = stream_seek, .read = stream_read, .tell = stream_tell};
    *decoder = (Decoder){.stream = bytes->size > 0 ? SDL_IOFromConstMem(bytes->data, bytes->size) : NULL};
    // Opening writes to libsndfile's global variables.
    static SDL_SpinLock opening;
    SDL_LockSpinlock(&opening);
    decoder->file = decoder->stream ? sf_open_virtual(&functions, SFM_READ, &decoder->info, decoder->stream) : NULL;
    SDL_UnlockSpinlock(&opening);
    const SF_INFO *info = &decoder->info;
    return decoder->file && info->channels > 0 && info->channels <= BLOCK_SAMPLES && info->samplerate > 0 &&
           info->samplerate <= HIGHEST_RATE;
}

static void close_decoder(Decoder *decoder) {
    if (decoder->file) {
        sf_close(decoder->file);
    }
    if (decoder->stream) {
        SDL_CloseIO(decoder->stream);
    }
}

static int16_t to_sample(float value) {
    return isnan(value) ? 0 : (int16_t)SDL_clamp(value * 32768, (float)INT16_MIN, (float)INT16_MAX);
}

// Formats order their surround channels differently, so those past the second go to both sides alike.
static void mix_down(const float *frame, uint32_t channels, int16_t *samples) {
    float rest = 0;
    for (uint32_t channel = 2; channel < channels; channel++) {
        rest += frame[channel] / 2;
    }
    for (uint32_t channel = 0; channel < SDL_min(channels, 2); channel++) {
        samples[channel] = to_sample(frame[channel] + rest);
    }
}

static uint32_t decode(Decoder *decoder, int16_t *samples, uint32_t count) {
    uint32_t channels = (uint32_t)decoder->info.channels;
    uint32_t done = 0;
    while (decoder->file && done < count) {
        float block[BLOCK_SAMPLES];
        sf_count_t frames = sf_readf_float(decoder->file, block, SDL_min(BLOCK_SAMPLES / channels, count - done));
        if (frames <= 0) {
            break;
        }
        for (sf_count_t frame = 0; frame < frames; frame++, done++) {
            mix_down(block + frame * channels, channels, samples + (size_t)done * SDL_min(channels, 2));
        }
    }
    return done;
}

// Memory grows with what decodes, and never by a header's word. Returns whether that was all of it.
static bool decode_start(TarnSound *sound, Decoder *decoder) {
    while (sound->frames <= (uint64_t)sound->rate * TARN_LONGEST_DECODED_SECONDS) {
        tarn_array_reserve(&sound->samples, (size_t)sound->samples.count + (size_t)BLOCK_SAMPLES * sound->channels);
        uint32_t frames = decode(decoder, sound->samples.items + sound->samples.count, BLOCK_SAMPLES);
        sound->samples.count += frames * sound->channels;
        sound->frames += frames;
        if (frames < BLOCK_SAMPLES) {
            return true;
        }
    }
    return false;
}

static void measure_rest(TarnSound *sound, Decoder *decoder) {
    uint64_t limit = (uint64_t)sound->rate * LONGEST_SECONDS;
    uint64_t claimed = (uint64_t)decoder->info.frames;
    if (claimed >= sound->frames && claimed <= limit) {
        sound->frames = claimed;
        return;
    }
    int16_t samples[BLOCK_SAMPLES * 2];
    for (uint32_t frames = 1; frames > 0 && sound->frames < limit; sound->frames += frames) {
        frames = decode(decoder, samples, BLOCK_SAMPLES);
    }
}

static void release_sound(void *data) {
    TarnSound *sound = data;
    if (SDL_AtomicDecRef(&sound->holders)) {
        tarn_array_free(&sound->samples);
        tarn_buffer_free(&sound->encoded);
        tarn_free(sound);
    }
}

static void *load_sound(TarnAssetLoad *load, TarnError *error) {
    Decoder decoder;
    if (!open_decoder(&decoder, &load->bytes)) {
        close_decoder(&decoder);
        tarn_fail(error, "it is damaged, or is not WAV, Vorbis, Opus, FLAC or MP3");
        return NULL;
    }
    TarnSound *sound = TARN_NEW(TarnSound);
    SDL_SetAtomicInt(&sound->holders, 1);
    sound->rate = (uint32_t)decoder.info.samplerate;
    sound->file_channels = (uint32_t)decoder.info.channels;
    sound->channels = SDL_min(sound->file_channels, 2);
    if (!decode_start(sound, &decoder)) {
        measure_rest(sound, &decoder);
        tarn_array_free(&sound->samples);
        sound->encoded = load->bytes;
        load->bytes = (TarnBuffer){0};
    }
    close_decoder(&decoder);
    return sound;
}

const TarnAssetType tarn_sound_type = {.name = "sound", .load = load_sound, .free = release_sound};

TARN_AT_LOAD(register_sound_type) {
    tarn_asset_type_register(&tarn_sound_type);
}

TarnSoundReader *tarn_sound_reader_open(const TarnSound *sound) {
    TarnSoundReader *reader = TARN_NEW(TarnSoundReader);
    reader->sound = (TarnSound *)sound;
    SDL_AtomicIncRef(&reader->sound->holders);
    if (sound->encoded.size > 0) {
        open_decoder(&reader->decoder, &sound->encoded);
    }
    return reader;
}

void tarn_sound_reader_close(TarnSoundReader *reader) {
    close_decoder(&reader->decoder);
    release_sound(reader->sound);
    tarn_free(reader);
}

void tarn_sound_reader_seek(TarnSoundReader *reader, uint64_t frame) {
    frame = SDL_min(frame, reader->sound->frames);
    if (reader->decoder.file && frame != reader->frame) {
        sf_seek(reader->decoder.file, (sf_count_t)frame, SF_SEEK_SET);
    }
    reader->frame = frame;
}

uint32_t tarn_sound_reader_read(TarnSoundReader *reader, int16_t *samples, uint32_t count) {
    const TarnSound *sound = reader->sound;
    count = (uint32_t)SDL_min(count, sound->frames - reader->frame);
    if (sound->encoded.size > 0) {
        count = decode(&reader->decoder, samples, count);
    } else {
        memcpy(samples, sound->samples.items + reader->frame * sound->channels,
               sizeof(int16_t) * count * sound->channels);
    }
    reader->frame += count;
    return count;
}

void tarn_sound_peaks(const TarnSound *sound, float *peaks, uint32_t count) {
    TarnSoundReader *reader = tarn_sound_reader_open(sound);
    for (uint32_t part = 0; part < count; part++) {
        tarn_sound_reader_seek(reader, sound->frames * part / count);
        uint64_t length = sound->frames * (part + 1) / count - reader->frame;
        int16_t samples[PEAK_FRAMES * 2];
        uint32_t frames = tarn_sound_reader_read(reader, samples, (uint32_t)SDL_clamp(length, 1, PEAK_FRAMES));
        int peak = 0;
        for (uint32_t i = 0; i < frames * sound->channels; i++) {
            peak = SDL_max(peak, SDL_abs(samples[i]));
        }
        peaks[part] = (float)peak / 32768;
    }
    tarn_sound_reader_close(reader);
}
