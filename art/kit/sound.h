// A small synthesiser, for effects and music.
#pragma once

#include "kit/art.h"

typedef enum ArtWave {
    ART_SINE,
    ART_TRIANGLE,
    ART_SQUARE,
    ART_SAW,
    ART_NOISE
} ArtWave;

// Zero fields mean defaults.
typedef struct ArtTone {
    ArtWave wave;
    float start; // seconds
    float seconds;
    float pitch;     // hertz
    float end_pitch; // which it glides to
    float volume;    // beside the other tones; 1 by default
    float attack;    // seconds
    float decay;     // how many times it halves as it plays
    float cutoff;    // of a low-pass filter, in hertz
    float end_cutoff;
    float vibrato; // semitones
} ArtTone;

// Mono. All zero is empty, and grows with its tones.
typedef struct ArtSound {
    float loop_seconds; // if set, its length: what goes past the end comes round to the start
    TARN_ARRAY(float) samples;
} ArtSound;

void art_tone(ArtSound *sound, ArtTone tone);
// A word for each beat from the instrument's `start`: a note such as "C4", "F#3" or "Bb2", a chord such as "C4+E4",
// "x" for the instrument as it is, "-" to hold and "." to rest. "|" is for the eye. An instrument's own `seconds` wins
// over the note's length. In a loop, the tune repeats until the end.
void art_tune(ArtSound *sound, ArtTone instrument, float beat_seconds, const char *notes);
void art_echo(ArtSound *sound, float delay_seconds, float feedback);

// As .wav or .ogg, with its loudest sample at `peak`, which is at most 1. It frees the sound.
void art_save_sound(ArtSound *sound, const char *path, float peak);
