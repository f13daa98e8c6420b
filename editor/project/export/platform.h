// All that an export needs from the system that it is for. A port supplies another of these.
#pragma once

#include "project/export/staging.h"
#include "runtime/game_settings.h"

typedef struct TarnExportPlatform {
    const char *name;   // in the name of an archive
    const char *player; // the player's file, beside `tarn`
    // Stages the player under the game's name, and the libraries that it needs.
    bool (*add_program)(TarnStaging *staging, const char *player, const char *name, TarnError *error);
    // Stages the game's C module, and returns its path in the export.
    const char *(*add_module)(TarnStaging *staging, const char *module, TarnError *error);
    // Stages what the desktop needs to list the game.
    bool (*add_launcher)(TarnStaging *staging, const TarnGameSettings *game, TarnError *error);
} TarnExportPlatform;

extern const TarnExportPlatform tarn_export_linux;
