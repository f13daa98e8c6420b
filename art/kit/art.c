// tarn-art TEMPLATES [GAME]
#include "kit/art.h"

#include "core/hash.h"
#include "core/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Maker {
    const char *game;
    void (*make)(void);
} Maker;

static TARN_ARRAY(Maker) makers;
static const char *templates;
static const char *current_game;

void art_register(const char *game, void (*make)(void)) {
    tarn_array_push(&makers, (Maker){game, make});
}

void art_save(const char *path, const void *bytes, size_t size) {
    char *file = tarn_text_format("%s/%s/assets/%s", templates, current_game, path);
    TarnError error;
    if (!tarn_file_save_unsynced(file, bytes, size, &error)) {
        fprintf(stderr, "tarn-art: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
    tarn_free(file);
}

float art_chance(int32_t x, int32_t y, uint32_t seed) {
    uint32_t words[] = {(uint32_t)x, (uint32_t)y, seed};
    return (float)(tarn_hash_bytes(words, sizeof words).low >> 40) / (float)(1 << 24);
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 3) {
        fputs("Usage: tarn-art TEMPLATES [GAME]\n", stderr);
        return 2;
    }
    templates = argv[1];
    for (uint32_t index = 0; index < makers.count; index++) {
        current_game = makers.items[index].game;
        if (argc == 2 || strcmp(argv[2], current_game) == 0) {
            makers.items[index].make();
        }
    }
    return 0;
}
