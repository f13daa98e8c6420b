// A world's game state, as the files of this module share it.
#pragma once

#include "ecs/module.h"
#include "game/start.h"

typedef struct GameState {
    TarnWorld *world;
    char *directory;
    TarnUserFiles files;
    TarnAssetRef scene;
    TarnAssetRef next_scene;

    TarnDisplaySettings display;
    TarnDisplaySettings project_display;
    uint64_t display_revision;
    TarnString unknown_settings;
    bool keeps_settings_file; // it is from a newer version
    // Sums of the revisions of all that the settings hold.
    uint64_t saved_revision;
    uint64_t seen_revision;
    float seconds_unchanged;
    bool was_restored;
} GameState;

extern const TarnModule tarn_game_module;

static inline GameState *game_of(TarnWorld *world) {
    return tarn_world_module(world, &tarn_game_module);
}

// settings.c
void tarn_settings_load(GameState *game);
void tarn_settings_count_as_saved(GameState *game);
