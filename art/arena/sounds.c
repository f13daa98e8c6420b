#include "kit/sound.h"

#define SIXTEENTH (15.0f / 128)

static void save_explosion(const char *path, float seconds, float pitch, float peak) {
    ArtSound sound = {0};
    art_tone(&sound, (ArtTone){ART_NOISE, .seconds = seconds, .decay = 6, .cutoff = pitch * 30, .end_cutoff = 150});
    art_tone(&sound, (ArtTone){ART_SINE, .seconds = seconds, .pitch = pitch, .end_pitch = pitch / 5, .decay = 5});
    art_save_sound(&sound, path, peak);
}

static void save_jingle(const char *path, ArtWave wave, float beat, const char *notes, float peak) {
    ArtSound sound = {0};
    art_tune(&sound, (ArtTone){wave, .decay = 2, .cutoff = 3500}, beat, notes);
    art_echo(&sound, 0.11f, 0.3f);
    art_save_sound(&sound, path, peak);
}

ART(arena_effects, "arena") {
    ArtSound sound = {0};
    art_tone(&sound, (ArtTone){ART_SAW, .seconds = 0.09f, .pitch = 1300, .end_pitch = 240, .decay = 4, .cutoff = 3000});
    art_save_sound(&sound, "sounds/shot.wav", 0.16f);
    art_tone(&sound,
             (ArtTone){ART_NOISE, .seconds = 0.22f, .attack = 0.04f, .decay = 3, .cutoff = 600, .end_cutoff = 5000});
    art_save_sound(&sound, "sounds/dash.wav", 0.35f);
    art_tone(&sound, (ArtTone){ART_SQUARE, .seconds = 0.5f, .pitch = 320, .end_pitch = 50, .decay = 3, .vibrato = 3});
    art_tone(&sound, (ArtTone){ART_NOISE, .seconds = 0.3f, .decay = 5, .cutoff = 2500});
    art_save_sound(&sound, "sounds/hurt.wav", 0.6f);
    art_tone(&sound, (ArtTone){ART_SINE, .seconds = 0.1f, .pitch = 1320, .end_pitch = 1760, .decay = 4});
    art_save_sound(&sound, "sounds/spark.wav", 0.22f);
    art_tone(&sound, (ArtTone){ART_TRIANGLE, .seconds = 0.06f, .pitch = 880, .decay = 4});
    art_save_sound(&sound, "sounds/menu.wav", 0.3f);

    save_explosion("sounds/pop.wav", 0.14f, 380, 0.28f);
    save_explosion("sounds/boom.wav", 0.6f, 150, 0.6f);
    save_explosion("sounds/blast.ogg", 1.6f, 110, 0.8f);
    save_jingle("sounds/pickup.ogg", ART_SQUARE, 0.055f, "A4 C5 E5 A5 -", 0.35f);
    save_jingle("sounds/wave.ogg", ART_SAW, 0.14f, "A2+E3 . A2+E3 . A3+E4 - -", 0.45f);
    save_jingle("sounds/won.ogg", ART_SAW, 0.13f, "A3 C#4 E4 A4 . E4 A4+C#5+E5 - - - - -", 0.55f);
    save_jingle("sounds/lost.ogg", ART_SAW, 0.24f, "E4 C4 B3 A2+A3 - - -", 0.5f);
}

// Eight bars in A minor.
ART(arena_music, "arena") {
    ArtSound music = {.loop_seconds = 128 * SIXTEENTH};
    art_tune(&music, (ArtTone){ART_SQUARE, .seconds = 0.1f, .volume = 0.13f, .decay = 3, .cutoff = 2600}, SIXTEENTH,
             "A4 E4 C5 E4 A4 E5 C5 E4 A4 E4 C5 E4 B4 E4 C5 E5 | A4 F4 C5 F4 A4 F5 C5 F4 A4 F4 C5 F4 E5 F4 C5 A4 | "
             "G4 E4 C5 E4 G4 E5 C5 E4 G4 E4 C5 E4 D5 E4 C5 G4 | G4 D4 B4 D4 G4 D5 B4 D4 G4 D4 B4 D4 C5 D4 B4 G4");
    art_tune(&music, (ArtTone){ART_SAW, .volume = 0.2f, .attack = 0.02f, .decay = 1, .cutoff = 2200, .vibrato = 0.12f},
             4 * SIXTEENTH, ". . . . | . . . . | . . . . | . . . . | E5 - - D5 | C5 - A4 C5 | G5 - E5 - | D5 - B4 -");
    art_echo(&music, 3 * SIXTEENTH, 0.35f);
    art_tune(&music, (ArtTone){ART_SAW, .volume = 0.09f, .attack = 0.4f, .cutoff = 900}, 16 * SIXTEENTH,
             "A3+C4+E4 F3+A3+C4 G3+C4+E4 G3+B3+D4");
    art_tune(&music, (ArtTone){ART_SAW, .volume = 0.5f, .decay = 2, .cutoff = 900, .end_cutoff = 200}, 2 * SIXTEENTH,
             "A1 A2 A1 A2 A1 A2 A1 G2 | F1 F2 F1 F2 F1 F2 F1 E2 | C2 C3 C2 C3 C2 C3 C2 B2 | G1 G2 G1 G2 G1 G2 B1 B2");
    art_tune(&music, (ArtTone){ART_SINE, .seconds = 0.2f, .pitch = 150, .end_pitch = 40, .decay = 4}, 4 * SIXTEENTH,
             "x");
    art_tune(&music, (ArtTone){ART_NOISE, .seconds = 0.16f, .volume = 0.35f, .decay = 5, .cutoff = 5000}, 4 * SIXTEENTH,
             ". x");
    art_tune(&music, (ArtTone){ART_NOISE, .seconds = 0.04f, .volume = 0.12f, .decay = 5}, SIXTEENTH, ". . x . . . x x");
    art_save_sound(&music, "sounds/music.ogg", 0.6f);
}
