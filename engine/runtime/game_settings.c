#include "runtime/game_settings.h"

#include "ecs/value.h"
#include "ecs/value_json.h"
#include "runtime/run_flags.h"

#define BOOTSTRAP_VERSION 1

static const TarnField window_fields[] = {
    TARN_FIELD(TarnWindowSettings, width, "In pixels.", .min = 1, .max = TARN_MAX_VIEW_SIZE),
    TARN_FIELD(TarnWindowSettings, height, "In pixels.", .min = 1, .max = TARN_MAX_VIEW_SIZE),
    TARN_FIELD(TarnWindowSettings, fullscreen, "Starts filling the screen. F11 switches while the game runs."),
    TARN_FIELD(TarnWindowSettings, resizable, "The player may change the window's size."),
    TARN_FIELD(TarnWindowSettings, vsync, "Shows frames in step with the display."),
    {0},
};

static const TarnWindowSettings window_defaults = TARN_WINDOW_DEFAULTS;

const TarnStruct tarn_window_settings_type = {
    .name = "window",
    .help = "The game's window.",
    .size = sizeof(TarnWindowSettings),
    .defaults = &window_defaults,
    .fields = window_fields,
};

static const TarnField game_fields[] = {
    TARN_FIELD(TarnGameSettings, name, "The window's title."),
    TARN_FIELD(TarnGameSettings, game_version, "The game's own version."),
    TARN_FIELD(TarnGameSettings, start_scene, "The scene that plays first."),
    TARN_STRUCT_FIELD(TarnGameSettings, window, &tarn_window_settings_type, "The game's window."),
    TARN_STRUCT_FIELD(TarnGameSettings, input, &tarn_input_map_type, "The input map."),
    TARN_FIELD(TarnGameSettings, icon, "A PNG file for the window's icon."),
    TARN_FIELD(TarnGameSettings, pack, "The file that holds the scenes and assets."),
    TARN_FIELD(TarnGameSettings, code, "The game's C module, if it has one."),
    TARN_FIELD(TarnGameSettings, code_stamp, "A hash of the project's C sources, for recordings."),
    TARN_FIELD(TarnGameSettings, assets_stamp, "A hash of the project's assets and scenes, for recordings."),
    {0},
};

static const TarnGameSettings game_defaults = {.window = TARN_WINDOW_DEFAULTS};

const TarnStruct tarn_game_settings_type = {
    .name = "game",
    .help = "What an exported game reads first.",
    .size = sizeof(TarnGameSettings),
    .defaults = &game_defaults,
    .fields = game_fields,
};

bool tarn_bootstrap_read(const char *path, TarnGameSettings *settings, TarnError *error) {
    TarnJsonDocument document;
    if (!tarn_json_parse_file(&document, path, error)) {
        return false;
    }
    tarn_struct_init(&tarn_game_settings_type, settings);
    bool read =
        tarn_struct_read_document(&document, NULL, &tarn_game_settings_type, BOOTSTRAP_VERSION, settings, NULL, error);
    if (!read) {
        tarn_struct_release(&tarn_game_settings_type, settings);
    }
    tarn_json_free(&document);
    return read;
}

void tarn_bootstrap_write(TarnBuffer *text, const TarnGameSettings *settings) {
    tarn_struct_write_document(text, NULL, &tarn_game_settings_type, BOOTSTRAP_VERSION, settings, NULL);
}
