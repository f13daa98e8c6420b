// What a game needs to know before it loads anything. An export keeps it in bootstrap.json.
#pragma once

#include "core/text.h"
#include "input/map.h"

#include <tarn/field.h>

#define TARN_BOOTSTRAP_FILE "bootstrap.json"

typedef struct TarnWindowSettings {
    int32_t width;
    int32_t height;
    bool fullscreen;
    bool resizable;
    bool vsync;
} TarnWindowSettings;

// clang-format off
#define TARN_WINDOW_DEFAULTS {.width = 1280, .height = 720, .resizable = true, .vsync = true}
// clang-format on

typedef struct TarnGameSettings {
    TarnString name;
    TarnString game_version;
    TarnAssetRef start_scene; // null for an empty scene
    TarnWindowSettings window;
    TarnInputMap input;
    TarnString icon; // these three are files, and a relative path starts at the program
    TarnString pack;
    TarnString code;
    TarnString code_stamp; // these two are hashes of the project, for recordings
    TarnString assets_stamp;
} TarnGameSettings;

extern const TarnStruct tarn_window_settings_type;
extern const TarnStruct tarn_game_settings_type;

// On success, free with tarn_struct_release.
bool tarn_bootstrap_read(const char *path, TarnGameSettings *settings, TarnError *error);
void tarn_bootstrap_write(TarnBuffer *text, const TarnGameSettings *settings);
