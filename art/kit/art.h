// A game's art is a few functions that save files:
//
//     ART(coin, "platformer") {
//         ArtModel model = {0};
//         art_ring(&model, &gold, (ArtPlace){.turn = {90, 0, 0}}, 0.3f, 0.1f, 16);
//         art_save_model(&model, "models/coin.glb");
//     }
#pragma once

#include "core/memory.h"

void art_register(const char *game, void (*make)(void));

// clang-format off
#define ART(name, game)                                                                                                \
    static void make_##name(void);                                                                                     \
    TARN_AT_LOAD(register_##name) {                                                                                    \
        art_register(game, make_##name);                                                                               \
    }                                                                                                                  \
    static void make_##name(void)
// clang-format on

// `path` starts at the game's assets folder. A failure ends the program.
void art_save(const char *path, const void *bytes, size_t size);

// From 0 to 1, and always the same for the same numbers.
float art_chance(int32_t x, int32_t y, uint32_t seed);
