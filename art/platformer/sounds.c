// A tune for each level, and the effects.
#include "kit/sound.h"

#define BAR_BEATS 8
#define BARS 16

static const ArtTone bell = {.wave = ART_TRIANGLE, .seconds = 0.35f, .decay = 5};

static void save_music(const char *path, float beat, const char *melody, const char *chords, const char *bass) {
    ArtSound sound = {.loop_seconds = beat * BAR_BEATS * BARS};
    art_tune(&sound, (ArtTone){.wave = ART_SQUARE, .volume = 0.5f, .decay = 1.8f, .cutoff = 2200, .vibrato = 0.08f},
             beat, melody);
    art_echo(&sound, beat * 3, 0.22f);
    // On the off beats.
    art_tune(&sound, (ArtTone){.wave = ART_TRIANGLE, .start = beat, .seconds = 0.16f, .volume = 0.22f, .decay = 3},
             beat * 2, chords);
    art_tune(&sound, (ArtTone){.wave = ART_TRIANGLE, .volume = 0.8f, .decay = 2}, beat * 2, bass);
    art_tune(&sound, (ArtTone){.seconds = 0.12f, .pitch = 140, .end_pitch = 45, .volume = 0.7f, .decay = 3}, beat,
             "x . . .");
    art_tune(&sound, (ArtTone){.wave = ART_NOISE, .seconds = 0.07f, .volume = 0.2f, .decay = 5, .cutoff = 5000}, beat,
             ". . x . . . x x");
    art_save_sound(&sound, path, 0.6f);
}

ART(platformer_music, "platformer") {
    save_music("sounds/clover.ogg", 0.22f,
               "E5 . G5 E5 C5 - D5 E5 | A4 . C5 E5 A5 - G5 . | F5 . A5 F5 C5 - D5 F5 | G5 - D5 - B4 - . . |"
               "E5 . G5 E5 C6 - B5 G5 | A5 - E5 C5 E5 - . E5 | F5 E5 F5 A5 G5 - B4 D5 | C5 - - - . . . . |"
               "G4 C5 E5 G5 . E5 G5 . | A5 G5 E5 C5 . A4 C5 . | A4 C5 F5 A5 . F5 A5 . | B5 A5 G5 D5 . B4 D5 . |"
               "C6 - G5 - E5 G5 C6 . | C6 B5 A5 - E5 - . . | A5 - F5 A5 G5 F5 E5 D5 | C5 - E5 - C5 - . .",
               "E4+G4 E4+G4 E4+G4 E4+G4 | E4+A4 E4+A4 E4+A4 E4+A4 | F4+A4 F4+A4 F4+A4 F4+A4 | D4+G4 D4+G4 D4+G4 D4+G4 |"
               "E4+G4 E4+G4 E4+G4 E4+G4 | E4+A4 E4+A4 E4+A4 E4+A4 | F4+A4 F4+A4 D4+G4 D4+G4 | E4+G4 E4+G4 E4+G4 .",
               "C3 G2 C3 G2 | A2 E2 A2 E2 | F2 C3 F2 C3 | G2 D3 G2 B2 | C3 G2 C3 G2 | A2 E2 A2 E2 | F2 A2 G2 B2 |"
               "C3 G2 C3 .");
    save_music("sounds/sunset.ogg", 0.2f,
               "D5 - F5 A5 - G5 F5 . | F5 - D5 Bb4 - D5 F5 . | A5 - F5 C5 - F5 A5 C6 | G5 - - E5 C5 - . . |"
               "D5 - F5 A5 - C6 D6 . | D6 C6 Bb5 F5 - D5 F5 . | G5 - Bb5 G5 E5 - G5 E5 | F5 - - - . . . . |"
               "A5 . A5 G5 F5 . D5 . | Bb5 . Bb5 A5 F5 . D5 . | C6 . C6 Bb5 A5 . F5 . | E5 F5 G5 - C5 - . . |"
               "A5 - D6 - A5 G5 F5 . | F5 - Bb5 - F5 E5 D5 . | D5 G5 Bb5 G5 C6 - E5 G5 | F5 - A5 - F5 - . .",
               "F4+A4 F4+A4 F4+A4 F4+A4 | D4+F4 D4+F4 D4+F4 D4+F4 | F4+A4 F4+A4 F4+A4 F4+A4 | E4+G4 E4+G4 E4+G4 E4+G4 |"
               "F4+A4 F4+A4 F4+A4 F4+A4 | D4+F4 D4+F4 D4+F4 D4+F4 | D4+G4 D4+G4 E4+G4 E4+G4 | F4+A4 F4+A4 F4+A4 .",
               "D3 A2 D3 A2 | Bb2 F2 Bb2 F2 | F2 C3 F2 C3 | C3 G2 C3 E3 | D3 A2 D3 A2 | Bb2 F2 Bb2 F2 | G2 Bb2 C3 C3 |"
               "F2 C3 F2 .");
}

static void save_tone(const char *path, ArtTone tone, float peak) {
    ArtSound sound = {0};
    art_tone(&sound, tone);
    art_save_sound(&sound, path, peak);
}

static void save_jingle(const char *path, ArtTone instrument, float beat, const char *notes, float peak) {
    ArtSound sound = {0};
    art_tune(&sound, instrument, beat, notes);
    art_save_sound(&sound, path, peak);
}

ART(platformer_effects, "platformer") {
    save_tone(
        "sounds/jump.wav",
        (ArtTone){.wave = ART_SQUARE, .seconds = 0.16f, .pitch = 280, .end_pitch = 680, .decay = 2, .cutoff = 1800},
        0.35f);
    save_tone("sounds/land.wav", (ArtTone){.seconds = 0.1f, .pitch = 170, .end_pitch = 60, .decay = 4}, 0.45f);
    save_tone("sounds/step.wav", (ArtTone){.wave = ART_NOISE, .seconds = 0.06f, .decay = 5, .cutoff = 900}, 0.16f);
    save_tone(
        "sounds/spring.wav",
        (ArtTone){.wave = ART_TRIANGLE, .seconds = 0.45f, .pitch = 130, .end_pitch = 780, .decay = 2, .vibrato = 3},
        0.6f);
    save_tone("sounds/stomp.wav", (ArtTone){.seconds = 0.18f, .pitch = 700, .end_pitch = 110, .decay = 2}, 0.6f);
    save_tone("sounds/hurt.wav",
              (ArtTone){.wave = ART_SAW, .seconds = 0.3f, .pitch = 520, .end_pitch = 130, .decay = 2, .cutoff = 2500},
              0.55f);
    save_tone("sounds/splash.wav",
              (ArtTone){.wave = ART_NOISE, .seconds = 0.6f, .decay = 4, .cutoff = 4500, .end_cutoff = 500}, 0.6f);
    save_tone("sounds/tick.wav", (ArtTone){.wave = ART_TRIANGLE, .seconds = 0.05f, .pitch = 880, .decay = 3}, 0.25f);
    save_jingle("sounds/crumble.wav", (ArtTone){.wave = ART_NOISE, .seconds = 0.06f, .decay = 4, .cutoff = 1600}, 0.05f,
                "x . x x . x . x x x", 0.4f);
    save_jingle("sounds/coin.wav", bell, 0.06f, "G5 D6", 0.4f);
    save_jingle("sounds/checkpoint.wav", bell, 0.08f, "C5 E5 G5 C6+E6", 0.55f);
    ArtTone horn = {.wave = ART_SQUARE, .decay = 1.5f, .cutoff = 2200, .vibrato = 0.12f};
    save_jingle("sounds/win.ogg", horn, 0.11f, "G4 C5 E5 G5+E5 - E5 A5+F5 - B5+G5 - C6+G5+E5 - - - - - - -", 0.6f);
    save_jingle("sounds/lose.ogg", horn, 0.2f, "G4 - E4 - D4 Eb4 C4+G3 - - -", 0.5f);
}
