// A project: a folder with a project.tarn.json.
#pragma once

#include "command/editor.h"
#include "runtime/game.h"

#define TARN_PROJECT_FILE "project.tarn.json"
#define TARN_PROJECT_VERSION 1
#define TARN_PROJECT_FILE_LIMIT ((size_t)16 << 20)
// The start scene of the templates, and of a project file that names none.
#define TARN_MAIN_SCENE "scenes/main.scene.json"

typedef struct TarnProjectSettings {
    TarnString name; // the folder's, if the file gives none
    TarnString game_version;
    TarnAssetRef start_scene;
    TarnWindowSettings window;
    TarnInputMap input;
    TarnAssetRef icon;
    TARN_ARRAY(TarnString) include; // files and folders to export although no scene refers to them
    TARN_ARRAY(TarnString) exclude; // scenes, and folders of scenes, to leave out of an export
} TarnProjectSettings;

extern const TarnStruct tarn_project_settings_type;

// The absolute folder of the project that `path` names: its folder or its project file. NULL if there is none.
char *tarn_project_locate(TarnArena *arena, const char *path, TarnError *error);
// Reads the project file without opening the project. On success, free with tarn_struct_release.
bool tarn_project_read_settings(const char *directory, TarnProjectSettings *settings, TarnError *error);
// The same from the file's text. Members that this version does not know go to `unknown`, which may be NULL.
bool tarn_project_parse_settings(const char *directory, const char *text, size_t size, TarnProjectSettings *settings,
                                 TarnString *unknown, TarnError *error);

// For playing with no editor. Its C code is built and loaded without asking, and that and its assets reload as they
// change.
TarnGame *tarn_project_open_game(const char *path, TarnError *error);

// Opens the project at `path`, as tarn_project_locate takes it, and its start scene. A start scene that does not load
// is logged as an error and leaves an empty scene with no path, so that the project can still be repaired.
TarnEditor *tarn_project_open_editor(const char *path, TarnError *error);
// The same with an empty scene.
TarnEditor *tarn_project_open(const char *path, TarnError *error);
bool tarn_project_open_start_scene(TarnEditor *editor, TarnError *error);
// For tarn_editor: opens a C program's folder, which needs no project file, and its scene, and runs its setup.
TarnEditor *tarn_project_open_app(const TarnAppDescription *description, TarnError *error);

// Lasts until the next command or update. The command project.set changes it.
const TarnProjectSettings *tarn_project_settings(TarnEditor *editor);
