// The player's settings. The file holds only what differs from the project's, so that a new version of the game can
// change the rest.
#include "audio/output.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "game/state.h"
#include "render/view.h"

#include <string.h>

#define SETTINGS_VERSION 1
#define LOWEST_RENDER_SCALE 0.25f
#define HIGHEST_RENDER_SCALE 2.0f
// A slider that is being dragged must not wait for the disk in every frame.
#define SECONDS_BEFORE_WRITING 1

static const char *const quality_names[] = {"auto", "low", "medium", "high", "ultra", NULL};

static const TarnField display_fields[] = {
    TARN_FIELD(TarnDisplaySettings, fullscreen, "The window fills the screen."),
    TARN_FIELD(TarnDisplaySettings, vsync, "Shows frames in step with the display."),
    TARN_FIELD(TarnDisplaySettings, render_scale, "The scene's resolution, as a part of the window's.",
               .min = LOWEST_RENDER_SCALE, .max = HIGHEST_RENDER_SCALE),
    TARN_ENUM_FIELD(TarnDisplaySettings, quality, quality_names, "Auto leaves it to the scene's Environment."),
    {0},
};

static const TarnDisplaySettings display_defaults = {.vsync = true, .render_scale = 1};

const TarnStruct tarn_display_settings_type = {
    .name = "display",
    .help = "How the player wants the game shown.",
    .size = sizeof(TarnDisplaySettings),
    .defaults = &display_defaults,
    .fields = display_fields,
};

static const TarnField bus_fields[] = {
    TARN_FIELD(TarnBus, name, "The bus."),
    TARN_FIELD(TarnBus, volume, "1 leaves its sounds as they are.", .max = TARN_LOUDEST_VOLUME),
    {0},
};

static const TarnBus bus_defaults = {.volume = 1};
static const TarnStruct bus_type = {
    .name = "bus", .help = "A volume.", .size = sizeof(TarnBus), .defaults = &bus_defaults, .fields = bus_fields};

typedef struct Settings {
    TarnDisplaySettings display;
    TARN_ARRAY(TarnBus) volumes;
    TarnInputMap input;
} Settings;

static const TarnField settings_fields[] = {
    TARN_STRUCT_FIELD(Settings, display, &tarn_display_settings_type, "How the game is shown."),
    TARN_FIELD_AS(Settings, volumes, TARN_FIELD_STRUCT, "Of the buses.", .list = true, .structure = &bus_type),
    TARN_STRUCT_FIELD(Settings, input, &tarn_input_map_type, "The actions that have been bound anew."),
    {0},
};

static const TarnStruct settings_type = {
    .name = "settings", .help = "The player's settings.", .size = sizeof(Settings), .fields = settings_fields};

TarnDisplaySettings tarn_game_display(TarnWorld *world) {
    return game_of(world)->display;
}

void tarn_game_set_display(TarnWorld *world, TarnDisplaySettings display) {
    GameState *game = game_of(world);
    display.render_scale =
        display.render_scale > 0 ? tarn_clamp(display.render_scale, LOWEST_RENDER_SCALE, HIGHEST_RENDER_SCALE) : 1;
    display.quality = (uint32_t)display.quality <= TARN_QUALITY_ULTRA ? display.quality : TARN_QUALITY_AUTO;
    game->display_revision += !tarn_struct_equal(&tarn_display_settings_type, &display, &game->display);
    game->display = display;
    *tarn_camera_preferences(world) = (TarnCameraPreferences){display.quality, display.render_scale};
}

static uint64_t revision_of(const GameState *game) {
    return game->display_revision + tarn_audio_buses_revision(game->world) + tarn_input_bindings_revision(game->world);
}

static void apply(GameState *game, const Settings *settings, const char *path) {
    tarn_game_set_display(game->world, settings->display);
    for (uint32_t i = 0; i < settings->volumes.count; i++) {
        const TarnBus *bus = &settings->volumes.items[i];
        tarn_audio_set_bus_volume(game->world, tarn_string_get(bus->name), bus->volume);
    }
    for (uint32_t i = 0; i < settings->input.actions.count; i++) {
        const TarnActionDescription *action = &settings->input.actions.items[i];
        TarnError error;
        if (!tarn_input_bind(game->world, tarn_string_get(action->name), action->bindings.items, action->bindings.count,
                             &error)) {
            tarn_log(TARN_LOG_WARNING, "%s: %s", path, error.message);
        }
    }
}

static bool read_settings(GameState *game, const char *path, TarnError *error) {
    const TarnBuffer *text = tarn_user_files_read(&game->files, TARN_SETTINGS_FILE, error);
    TarnJsonDocument document;
    if (!text || !tarn_json_parse(&document, path, tarn_buffer_text(text), text->size, error)) {
        return false;
    }
    game->keeps_settings_file = tarn_json_number(tarn_json_member(document.root, "version"), 0) > SETTINGS_VERSION;
    Settings settings = {.display = game->project_display};
    bool read = tarn_struct_read_document(&document, NULL, &settings_type, SETTINGS_VERSION, &settings,
                                          &game->unknown_settings, error);
    if (read) {
        apply(game, &settings, path);
    }
    tarn_struct_release(&settings_type, &settings);
    tarn_json_free(&document);
    return read;
}

void tarn_settings_load(GameState *game) {
    tarn_game_set_display(game->world, game->project_display);
    TarnError error;
    char *path = tarn_user_files_path(&game->files, TARN_SETTINGS_FILE);
    if (tarn_user_files_has(&game->files, TARN_SETTINGS_FILE) && !read_settings(game, path, &error)) {
        tarn_log(TARN_LOG_WARNING, "%s; the game starts with its own settings", error.message);
    }
    tarn_free(path);
    tarn_settings_count_as_saved(game);
}

void tarn_settings_count_as_saved(GameState *game) {
    game->saved_revision = game->seen_revision = revision_of(game);
}

static void write_settings(GameState *game, TarnJsonWriter *json) {
    Settings settings = {.display = game->display};
    const TarnBus *buses;
    settings.volumes.count = tarn_audio_buses(game->world, &buses);
    settings.volumes.items = (TarnBus *)buses;
    tarn_input_changed_bindings(game->world, &settings.input);
    TarnJsonDocument unknown = {0};
    const char *unknown_text = tarn_string_get(game->unknown_settings);
    if (unknown_text[0]) {
        tarn_json_parse(&unknown, "", unknown_text, strlen(unknown_text), NULL);
    }

    tarn_json_begin_object(json, NULL);
    tarn_json_write_integer(json, "version", SETTINGS_VERSION);
    TarnValueWriter writer = {.json = json};
    // A struct inside another is written whole, which would fix the project's present choices for good.
    if (!tarn_json_member(unknown.root, "display")) {
        TarnJsonMark mark = tarn_json_mark(json);
        tarn_json_begin_object(json, "display");
        tarn_struct_write(&writer, &tarn_display_settings_type, &game->display, &game->project_display, NULL);
        tarn_json_end_object_or_drop(json, mark);
    }
    tarn_struct_write(&writer, &settings_type, &settings, &(Settings){.display = game->display}, unknown.root);
    tarn_json_end_object(json);
    tarn_buffer_append_text(&json->text, "\n");
    tarn_json_free(&unknown);
    tarn_struct_release(&tarn_input_map_type, &settings.input);
}

void tarn_game_finish(TarnWorld *world) {
    GameState *game = world ? tarn_world_find_module(world, &tarn_game_module) : NULL;
    if (!game || game->keeps_settings_file || game->saved_revision == revision_of(game)) {
        return;
    }
    game->saved_revision = revision_of(game);
    TarnJsonWriter json = {.pretty = true};
    write_settings(game, &json);
    TarnError error;
    if (!tarn_user_files_write(&game->files, TARN_SETTINGS_FILE, json.text.data, json.text.size, &error)) {
        tarn_log(TARN_LOG_WARNING, "the settings were not saved: %s", error.message);
    }
    tarn_buffer_free(&json.text);
}

static void keep_settings(TarnWorld *world, const TarnFrame *frame) {
    GameState *game = tarn_world_find_module(world, &tarn_game_module);
    if (!game) {
        return;
    }
    // Here, and not in the window, so that a replay sees the same setting.
    if (tarn_input_action(world, "key:f11").pressed) {
        TarnDisplaySettings display = game->display;
        display.fullscreen = !display.fullscreen;
        tarn_game_set_display(world, display);
    }
    uint64_t revision = revision_of(game);
    game->seconds_unchanged = revision == game->seen_revision ? game->seconds_unchanged + frame->real_delta : 0;
    game->seen_revision = revision;
    if (game->seconds_unchanged >= SECONDS_BEFORE_WRITING) {
        tarn_game_finish(world);
    }
}

TARN_SYSTEM(game_settings, .phase = TARN_PHASE_EFFECTS, .play_only = true, .run = keep_settings);
