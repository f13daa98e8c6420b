#include "kit/sound.h"

#include "core/text.h"

#include <SDL3/SDL_iostream.h>
#include <sndfile.h>
#include <string.h>
#include <tarn/math.h>

#define RATE 22050
#define SHORTEST_ATTACK 0.003f
#define RELEASE_SECONDS 0.02f
#define VIBRATO_HERTZ 5.5f
#define QUIETEST_ECHO 0.01f
#define VORBIS_QUALITY 0.2

static uint32_t to_samples(float seconds) {
    return (uint32_t)(seconds * RATE + 0.5f);
}

static void mix(ArtSound *sound, uint32_t at, float value) {
    uint32_t loop = to_samples(sound->loop_seconds);
    while (sound->samples.count < (loop ? loop : at + 1)) {
        tarn_array_push(&sound->samples, 0);
    }
    sound->samples.items[loop ? at % loop : at] += value;
}

// Rounds a jump at phase 0 off, which would else add tones that are not in the note.
static float soften(float phase, float step) {
    if (phase < step) {
        return -(1 - phase / step) * (1 - phase / step);
    }
    return phase > 1 - step ? ((phase - 1) / step + 1) * ((phase - 1) / step + 1) : 0;
}

static float saw(float phase, float step) {
    return 2 * phase - 1 - soften(phase, step);
}

static float wave_at(ArtWave wave, float phase, float step, uint32_t sample) {
    switch (wave) {
    case ART_SINE:
        return tarn_sin(2 * TARN_PI * phase);
    case ART_TRIANGLE:
        return 1 - 4 * fabsf(phase - 0.5f);
    case ART_SQUARE:
        return saw(phase, step) - saw(fmodf(phase + 0.5f, 1), step);
    case ART_SAW:
        return saw(phase, step);
    default:
        return 2 * art_chance((int32_t)sample, 0, 0) - 1;
    }
}

static float glide(float from, float to, float share) {
    return to > 0 && from > 0 ? from * powf(to / from, share) : from;
}

void art_tone(ArtSound *sound, ArtTone tone) {
    uint32_t first = to_samples(tone.start);
    float phase = 0;
    float filtered[2] = {0};
    for (uint32_t sample = 0; sample < to_samples(tone.seconds); sample++) {
        float time = (float)sample / RATE;
        float share = time / tone.seconds;
        float wobble = exp2f(tone.vibrato / 12 * tarn_sin(2 * TARN_PI * VIBRATO_HERTZ * time));
        float step = glide(tone.pitch, tone.end_pitch, share) * wobble / RATE;
        phase = fmodf(phase + step, 1);
        float follow = tone.cutoff > 0 ? 1 - expf(-2 * TARN_PI * glide(tone.cutoff, tone.end_cutoff, share) / RATE) : 1;
        filtered[0] = tarn_lerp(filtered[0], wave_at(tone.wave, phase, step, first + sample), follow);
        filtered[1] = tarn_lerp(filtered[1], filtered[0], follow);
        float envelope = tarn_min(1, time / tarn_max(tone.attack, SHORTEST_ATTACK)) *
                         tarn_min(1, (tone.seconds - time) / RELEASE_SECONDS) * exp2f(-tone.decay * share);
        mix(sound, first + sample, filtered[1] * envelope * (tone.volume > 0 ? tone.volume : 1));
    }
}

static float pitch_of(const char *note) {
    static const int from_c[] = {9, 11, 0, 2, 4, 5, 7};
    TARN_REQUIRE(note[0] >= 'A' && note[0] <= 'G');
    int shift = (note[1] == '#') - (note[1] == 'b');
    int octave = note[shift ? 2 : 1] - '0';
    TARN_REQUIRE(octave >= 0 && octave <= 8);
    return 440 * exp2f((float)(from_c[note[0] - 'A'] + shift - 9 + 12 * (octave - 4)) / 12);
}

static const char *skip_gaps(const char *text) {
    return text + strspn(text, " |");
}

static const char *next_word(const char *word) {
    return skip_gaps(word + strcspn(word, " |"));
}

static void play_word(ArtSound *sound, ArtTone tone, const char *word) {
    if (*word == 'x') {
        art_tone(sound, tone);
        return;
    }
    for (const char *note = word; note;) {
        tone.pitch = pitch_of(note);
        art_tone(sound, tone);
        note += strcspn(note, "+ |");
        note = *note == '+' ? note + 1 : NULL;
    }
}

void art_tune(ArtSound *sound, ArtTone instrument, float beat_seconds, const char *notes) {
    uint32_t beat = 0;
    do {
        for (const char *word = skip_gaps(notes); *word; word = next_word(word), beat++) {
            float beats = 1;
            for (const char *next = next_word(word); *next == '-'; next = next_word(next)) {
                beats++;
            }
            ArtTone tone = instrument;
            tone.start += (float)beat * beat_seconds;
            tone.seconds = instrument.seconds > 0 ? instrument.seconds : beats * beat_seconds;
            if (*word != '-' && *word != '.') {
                play_word(sound, tone, word);
            }
        }
    } while (beat > 0 && instrument.start + ((float)beat + 0.5f) * beat_seconds < sound->loop_seconds);
}

void art_echo(ArtSound *sound, float delay_seconds, float feedback) {
    TARN_REQUIRE(feedback > 0 && feedback < 1);
    ArtSound dry = *sound;
    *sound = (ArtSound){.loop_seconds = dry.loop_seconds};
    uint32_t repeats = (uint32_t)(logf(QUIETEST_ECHO) / logf(feedback));
    for (uint32_t repeat = 0; repeat <= repeats; repeat++) {
        float gain = powf(feedback, (float)repeat);
        for (uint32_t sample = 0; sample < dry.samples.count; sample++) {
            mix(sound, repeat * to_samples(delay_seconds) + sample, dry.samples.items[sample] * gain);
        }
    }
    tarn_array_free(&dry.samples);
}

static sf_count_t stream_size(void *stream) {
    return SDL_GetIOSize(stream);
}

static sf_count_t stream_seek(sf_count_t offset, int whence, void *stream) {
    return SDL_SeekIO(stream, offset, (SDL_IOWhence)whence);
}

static sf_count_t stream_write(const void *bytes, sf_count_t size, void *stream) {
    return (sf_count_t)SDL_WriteIO(stream, bytes, (size_t)size);
}

static sf_count_t stream_tell(void *stream) {
    return SDL_TellIO(stream);
}

// The encoder gives each Ogg stream a random serial number. With 0 there, the same sound is the same file.
static void clear_ogg_serial(uint8_t *bytes, size_t size) {
    enum {
        SERIAL = 14,
        CHECKSUM = 22,
        SEGMENT_COUNT = 26,
        SEGMENTS = 27
    };

    for (uint8_t *page = bytes; page + SEGMENTS <= bytes + size;) {
        size_t length = SEGMENTS + (size_t)page[SEGMENT_COUNT];
        for (size_t segment = 0; segment < page[SEGMENT_COUNT]; segment++) {
            length += page[SEGMENTS + segment];
        }
        uint32_t checksum = 0;
        memset(page + SERIAL, 0, sizeof checksum);
        memset(page + CHECKSUM, 0, sizeof checksum);
        for (size_t at = 0; at < length; at++) {
            checksum ^= (uint32_t)page[at] << 24;
            for (int bit = 0; bit < 8; bit++) {
                checksum = checksum << 1 ^ (checksum >> 31 ? 0x04C11DB7 : 0);
            }
        }
        memcpy(page + CHECKSUM, &checksum, sizeof checksum);
        page += length;
    }
}

void art_save_sound(ArtSound *sound, const char *path, float peak) {
    float loudest = 0;
    for (uint32_t sample = 0; sample < sound->samples.count; sample++) {
        loudest = tarn_max(loudest, fabsf(sound->samples.items[sample]));
    }
    TARN_REQUIRE(loudest > 0);
    for (uint32_t sample = 0; sample < sound->samples.count; sample++) {
        sound->samples.items[sample] *= peak / loudest;
    }
    bool is_ogg = tarn_text_ends_with(path, ".ogg");
    SF_INFO info = {.samplerate = RATE,
                    .channels = 1,
                    .format = is_ogg ? SF_FORMAT_OGG | SF_FORMAT_VORBIS : SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SF_VIRTUAL_IO functions = {
        .get_filelen = stream_size, .seek = stream_seek, .write = stream_write, .tell = stream_tell};
    SDL_IOStream *stream = SDL_IOFromDynamicMem();
    SNDFILE *file = sf_open_virtual(&functions, SFM_WRITE, &info, stream);
    TARN_REQUIRE(file);
    if (is_ogg) {
        sf_command(file, SFC_SET_VBR_ENCODING_QUALITY, &(double){VORBIS_QUALITY}, sizeof(double));
    }
    // The encoder keeps all of one call's samples on the stack.
    for (uint32_t first = 0; first < sound->samples.count; first += RATE) {
        sf_write_float(file, sound->samples.items + first, SDL_min(RATE, sound->samples.count - first));
    }
    sf_close(file);
    uint8_t *bytes =
        SDL_GetPointerProperty(SDL_GetIOProperties(stream), SDL_PROP_IOSTREAM_DYNAMIC_MEMORY_POINTER, NULL);
    size_t size = (size_t)SDL_GetIOSize(stream);
    if (is_ogg) {
        clear_ogg_serial(bytes, size);
    }
    art_save(path, bytes, size);
    SDL_CloseIO(stream);
    tarn_array_free(&sound->samples);
}
