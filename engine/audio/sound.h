// The sound asset. A short one is decoded as it loads; a long one stays as its file's bytes, and is decoded as it
// plays.
#pragma once

#include "asset/assets.h"

#include <SDL3/SDL_atomic.h>

#define TARN_LONGEST_DECODED_SECONDS 10

typedef struct TarnSound {
    uint64_t frames;
    uint32_t rate;
    uint32_t file_channels;
    uint32_t channels;           // 1 or 2
    TARN_ARRAY(int16_t) samples; // interleaved; empty for a streamed sound
    TarnBuffer encoded;          // for a streamed sound
    SDL_AtomicInt holders;       // a reader keeps it past a reload
} TarnSound;

extern const TarnAssetType tarn_sound_type;

static inline double tarn_sound_seconds(const TarnSound *sound) {
    return (double)sound->frames / sound->rate;
}

// Reads a sound's frames in order, on any one thread.
typedef struct TarnSoundReader TarnSoundReader;

TarnSoundReader *tarn_sound_reader_open(const TarnSound *sound);
void tarn_sound_reader_close(TarnSoundReader *reader);
void tarn_sound_reader_seek(TarnSoundReader *reader, uint64_t frame);
// Returns fewer than `count` frames only at the end.
uint32_t tarn_sound_reader_read(TarnSoundReader *reader, int16_t *samples, uint32_t count);

// How loud each of `count` equal parts is, from 0 to 1, for drawing. Of a long sound it hears only a part of each.
void tarn_sound_peaks(const TarnSound *sound, float *peaks, uint32_t count);
