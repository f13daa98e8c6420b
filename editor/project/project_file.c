#include "core/path.h"
#include "core/platform.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/project.h"

#include <string.h>

static const TarnField project_fields[] = {
    TARN_FIELD(TarnProjectSettings, name, "The game's name: its window's title, and its program's name in an export."),
    TARN_FIELD(TarnProjectSettings, game_version, "The game's own version."),
    TARN_FIELD(TarnProjectSettings, start_scene, "The scene that plays first.", .asset_type = "scene"),
    TARN_STRUCT_FIELD(TarnProjectSettings, window, &tarn_window_settings_type, "The game's window."),
    TARN_STRUCT_FIELD(TarnProjectSettings, input, &tarn_input_map_type, "The input map.", .hidden = true),
    TARN_FIELD(TarnProjectSettings, icon, "A PNG picture for the window and the desktop.", .asset_type = "texture"),
    TARN_LIST_FIELD(TarnProjectSettings, include,
                    "Files, folders and patterns with * and ** to export although no scene refers to them."),
    TARN_LIST_FIELD(TarnProjectSettings, exclude, "Scenes, folders and patterns to leave out of an export."),
    {0},
};

static const TarnProjectSettings project_defaults = {.game_version = {"0.1.0"}, .window = TARN_WINDOW_DEFAULTS};

const TarnStruct tarn_project_settings_type = {
    .name = "project",
    .help = "A project's settings, as in " TARN_PROJECT_FILE ".",
    .size = sizeof(TarnProjectSettings),
    .defaults = &project_defaults,
    .fields = project_fields,
};

char *tarn_project_locate(TarnArena *arena, const char *path, TarnError *error) {
    char *real = tarn_file_real_path(arena, path);
    if (!real) {
        tarn_fail(error, "%s: there is no such project; \"tarn new\" makes one", path);
        return NULL;
    }
    if (tarn_file_info(real).kind != TARN_FILE_DIRECTORY) {
        if (strcmp(tarn_path_name(path), TARN_PROJECT_FILE) == 0) {
            return tarn_file_real_path(arena, tarn_path_directory(arena, tarn_path_absolute(arena, path)));
        }
        tarn_fail(error, "%s is not a project: name a project's folder, or its " TARN_PROJECT_FILE, path);
        return NULL;
    }
    if (tarn_file_info(tarn_path_join(arena, real, TARN_PROJECT_FILE)).kind == TARN_FILE_MISSING) {
        tarn_fail(error, "%s is not a project: it has no " TARN_PROJECT_FILE, path);
        return NULL;
    }
    return real;
}

bool tarn_project_parse_settings(const char *directory, const char *text, size_t size, TarnProjectSettings *settings,
                                 TarnString *unknown, TarnError *error) {
    TarnArena arena = {0};
    TarnJsonDocument document;
    bool read = tarn_json_parse(&document, tarn_path_join(&arena, directory, TARN_PROJECT_FILE), text, size, error);
    if (read) {
        tarn_struct_init(&tarn_project_settings_type, settings);
        read = tarn_struct_read_document(&document, NULL, &tarn_project_settings_type, TARN_PROJECT_VERSION, settings,
                                         unknown, error);
        if (!read) {
            tarn_struct_release(&tarn_project_settings_type, settings);
        } else if (!tarn_string_get(settings->name)[0]) {
            tarn_string_set(&settings->name, tarn_path_name(tarn_path_absolute(&arena, directory)));
        }
        if (read && !tarn_json_member(document.root, "input")) {
            tarn_struct_assign(&tarn_input_map_type, &settings->input, &tarn_starter_input_map);
        }
        if (read && !tarn_json_member(document.root, "start_scene")) {
            settings->start_scene = tarn_asset_ref(TARN_MAIN_SCENE);
        }
        tarn_json_free(&document);
    }
    tarn_arena_free(&arena);
    return read;
}

bool tarn_project_read_settings(const char *directory, TarnProjectSettings *settings, TarnError *error) {
    TarnArena arena = {0};
    TarnBuffer text = {0};
    bool read =
        tarn_file_read(tarn_path_join(&arena, directory, TARN_PROJECT_FILE), TARN_PROJECT_FILE_LIMIT, &text, error) &&
        tarn_project_parse_settings(directory, tarn_buffer_text(&text), text.size, settings, NULL, error);
    tarn_buffer_free(&text);
    tarn_arena_free(&arena);
    return read;
}
