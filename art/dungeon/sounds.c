#include "kit/sound.h"

#include <stdio.h>

// With the echo of a stone room.
static void save_effect(ArtSound *sound, const char *name, float peak) {
    char path[64];
    snprintf(path, sizeof path, "sounds/%s.ogg", name);
    art_echo(sound, 0.09f, 0.22f);
    art_save_sound(sound, path, peak);
}

static void effect(const char *name, float peak, ArtTone first, ArtTone second) {
    ArtSound sound = {0};
    art_tone(&sound, first);
    art_tone(&sound, second);
    save_effect(&sound, name, peak);
}

static void chime(const char *name, float peak, float beat, float ring, const char *notes) {
    ArtSound sound = {0};
    art_tune(&sound, (ArtTone){ART_TRIANGLE, .seconds = ring, .decay = 6}, beat, notes);
    save_effect(&sound, name, peak);
}

static ArtTone hiss(float seconds, float cutoff, float end_cutoff, float attack) {
    return (ArtTone){ART_NOISE,  .seconds = seconds, .attack = attack,
                     .decay = 4, .cutoff = cutoff,   .end_cutoff = end_cutoff};
}

static ArtTone slide(ArtWave wave, float seconds, float pitch, float end_pitch, float volume) {
    return (ArtTone){wave,       .seconds = seconds, .pitch = pitch, .end_pitch = end_pitch, .volume = volume,
                     .decay = 4, .cutoff = 1800};
}

// Many small knocks, which die away.
static void clatter(ArtSound *sound, int count, float seconds, float pitch) {
    for (int knock = 0; knock < count; knock++) {
        float share = (float)knock / (float)count;
        art_tone(sound, (ArtTone){ART_SQUARE, .start = seconds * (share + 0.05f * art_chance(knock, 0, 4)),
                                  .seconds = 0.05f, .pitch = pitch * (1 + art_chance(knock, 1, 4)),
                                  .volume = 0.3f * (1 - 0.8f * share), .decay = 7, .cutoff = 3000});
    }
}

static void crash(const char *name, int knocks, float seconds, float pitch, float cutoff) {
    ArtSound sound = {0};
    art_tone(&sound, hiss(seconds, cutoff, cutoff / 3, 0));
    clatter(&sound, knocks, seconds, pitch);
    save_effect(&sound, name, 0.7f);
}

ART(dungeon_effects, "dungeon") {
    effect("step", 0.22f, hiss(0.09f, 900, 300, 0), slide(ART_SINE, 0.08f, 110, 60, 0.3f));
    effect("swing", 0.45f, hiss(0.24f, 700, 3500, 0.09f), slide(ART_SINE, 0.2f, 200, 420, 0.02f));
    effect("hit", 0.8f, hiss(0.12f, 5000, 900, 0), slide(ART_SQUARE, 0.14f, 260, 80, 0.5f));
    effect("hurt", 0.85f, hiss(0.15f, 1500, 300, 0), slide(ART_SAW, 0.3f, 170, 70, 0.9f));
    effect("growl", 0.6f, hiss(0.6f, 500, 1200, 0.15f), slide(ART_SAW, 0.6f, 62, 95, 0.35f));
    effect("cast", 0.55f, hiss(0.4f, 4000, 800, 0.03f), slide(ART_TRIANGLE, 0.4f, 900, 220, 0.7f));
    effect("descend", 0.7f, hiss(1.4f, 2500, 200, 0.3f), slide(ART_TRIANGLE, 1.4f, 440, 55, 0.5f));
    crash("bones", 14, 0.55f, 420, 1800);
    crash("shatter", 9, 0.3f, 1300, 6000);
    crash("gate", 16, 0.9f, 110, 450);
    crash("locked", 3, 0.25f, 240, 900);
    chime("coin", 0.4f, 0.06f, 0.25f, "A5 E6");
    chime("potion", 0.45f, 0.07f, 0.25f, "D5 A5");
    chime("drink", 0.5f, 0.08f, 0.16f, "D3 A3 F3 D4 A3 F4 A4");
    chime("key", 0.55f, 0.1f, 0.7f, "D5 F5 A5 D6");
    chime("win", 0.7f, 0.2f, 1.6f, "D4 F#4 A4 D5 . A4 D4+F#5+A5+D5");
    chime("lose", 0.7f, 0.38f, 1.6f, "A3 F3 E3 D2+D3");
}

ART(dungeon_fire, "dungeon") {
    ArtSound sound = {.loop_seconds = 3};
    for (int gust = 0; gust < 6; gust++) {
        art_tone(&sound, (ArtTone){ART_NOISE, (float)gust / 2, 1.4f, .attack = 0.5f, .decay = 4, .cutoff = 350});
    }
    for (int pop = 0; pop < 22; pop++) {
        art_tone(&sound, (ArtTone){ART_NOISE, 3 * art_chance(pop, 0, 9), 0.025f,
                                   .volume = 0.05f + 0.4f * art_chance(pop, 1, 9), .decay = 6, .cutoff = 4000});
    }
    art_save_sound(&sound, "sounds/fire.ogg", 0.35f);
}

// Eight slow bars in D minor: a drone, a harp, a far bell and a heartbeat.
ART(dungeon_music, "dungeon") {
    const float beat = 0.5f;
    ArtSound sound = {.loop_seconds = 64 * beat};
    art_tune(&sound, (ArtTone){ART_SAW, .seconds = 5.5f, .volume = 0.5f, .attack = 1.5f, .decay = 4, .cutoff = 380},
             8 * beat, "D2+A2+F3 D2+A2+E3 Bb1+F2+D3 A1+E2+C#3 D2+A2+F3 G1+D2+Bb2 Eb2+Bb2+G3 A1+E2+C#3");
    art_tune(&sound, (ArtTone){ART_TRIANGLE, .seconds = 1.2f, .volume = 0.3f, .decay = 6}, beat,
             "D3 A3 D4 . F4 . E4 . | D3 A3 E4 . D4 . . . | Bb2 F3 D4 . F4 . G4 . | A2 E3 C#4 . E4 . . . |"
             "D3 A3 D4 . F4 . A4 . | G2 D3 Bb3 . G4 . F4 . | Eb3 Bb3 Eb4 . G4 . Eb4 . | A2 E3 A3 . C#4 . . .");
    art_tune(&sound, (ArtTone){ART_SINE, .seconds = 3, .volume = 0.14f, .decay = 6, .vibrato = 0.08f}, 4 * beat,
             ". . . A5 . . . E5 | . D5 . Bb5 . G5 . A5");
    art_tune(&sound, (ArtTone){ART_SINE, .seconds = 0.3f, .pitch = 75, .end_pitch = 42, .volume = 0.5f, .decay = 4},
             beat / 2, "x x . . . . . .");
    art_echo(&sound, 1.5f * beat, 0.35f);
    art_save_sound(&sound, "sounds/music.ogg", 0.6f);
}
