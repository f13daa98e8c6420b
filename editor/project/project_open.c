// The ways to open a project: in the editor, from a C program, and for playing alone.
#include "command/command.h"
#include "command/history.h"
#include "ecs/value.h"
#include "project/assets/database.h"
#include "project/code/project_code.h"
#include "project/project.h"
#include "project/scripts/project_scripts.h"

TarnEditor *tarn_project_open(const char *path, TarnError *error) {
    TarnArena arena = {0};
    const char *directory = tarn_project_locate(&arena, path, error);
    TarnEditor *editor = directory ? tarn_editor_create(directory, error) : NULL;
    tarn_arena_free(&arena);
    return editor;
}

static bool open_scene(TarnEditor *editor, TarnAssetRef scene, TarnError *error) {
    if (tarn_asset_ref_is_null(scene)) {
        return true;
    }
    tarn_assets_resolve(tarn_editor_assets(editor), &scene);
    TarnJsonWriter parameters = {0};
    tarn_json_begin_object(&parameters, NULL);
    tarn_json_write_string(&parameters, "path", scene.path ? scene.path : tarn_id_text(scene.id).text);
    tarn_json_end_object(&parameters);
    TarnStatus status = tarn_editor_execute_text(editor, "scene.open", parameters.text.data, NULL, error);
    tarn_buffer_free(&parameters.text);
    return status == TARN_STATUS_OK;
}

bool tarn_project_open_start_scene(TarnEditor *editor, TarnError *error) {
    return open_scene(editor, tarn_project_settings(editor)->start_scene, error) ||
           tarn_fail_within(error, "the start scene did not open");
}

TarnEditor *tarn_project_open_editor(const char *path, TarnError *error) {
    TarnEditor *editor = tarn_project_open(path, error);
    TarnError scene_error;
    if (editor && !tarn_project_open_start_scene(editor, &scene_error)) {
        tarn_log(TARN_LOG_ERROR, "%s", scene_error.message);
    }
    return editor;
}

TarnEditor *tarn_project_open_app(const TarnAppDescription *description, TarnError *error) {
    TarnEditor *editor = tarn_editor_create(description->directory ? description->directory : ".", error);
    if (!editor) {
        return NULL;
    }
    bool ready = description->scene ? open_scene(editor, tarn_asset_ref(description->scene), error)
                                    : tarn_project_open_start_scene(editor, error);
    if (ready && description->setup) {
        tarn_editor_begin_load(editor);
        ready = tarn_app_setup(description->setup, tarn_editor_edited_world(editor), error);
        tarn_editor_end_load(editor);
    }
    if (!ready) {
        tarn_editor_destroy(editor);
        return NULL;
    }
    return editor;
}

typedef struct ProjectGame {
    TarnGame game;
    TarnAssetDatabase *database;
    TarnProjectCode *code;
    TarnProjectScripts *scripts;
} ProjectGame;

static void update_project_game(TarnGame *game) {
    tarn_project_code_update(((ProjectGame *)game)->code, TARN_BUILD_IN_BACKGROUND);
    tarn_asset_database_update(((ProjectGame *)game)->database);
    tarn_project_scripts_update(((ProjectGame *)game)->scripts);
}

static TarnGameStamp stamp_project_game(TarnGame *game) {
    return (TarnGameStamp){.code = tarn_project_code_stamp(((ProjectGame *)game)->code),
                           .assets = tarn_asset_database_stamp(((ProjectGame *)game)->database)};
}

static void close_project_game(TarnGame *game) {
    TarnAssetDatabase *database = ((ProjectGame *)game)->database;
    tarn_project_code_close(((ProjectGame *)game)->code);
    tarn_project_scripts_close(((ProjectGame *)game)->scripts);
    if (database) {
        tarn_asset_database_close(database);
    }
    tarn_assets_destroy(game->assets);
    tarn_struct_release(&tarn_game_settings_type, &game->settings);
    tarn_free(game->directory);
    tarn_free(game);
}

static TarnGame *create_project_game(const char *directory, const TarnProjectSettings *project, TarnError *error) {
    ProjectGame *opened = TARN_NEW(ProjectGame);
    TarnGame *game = &opened->game;
    *game = (TarnGame){
        .directory = tarn_text_copy(directory),
        .assets = tarn_assets_create(),
        .update = update_project_game,
        .stamp = stamp_project_game,
        .close = close_project_game,
    };
    opened->database = tarn_asset_database_open(directory, game->assets, error);
    TarnAssetRef icon = project->icon;
    if (opened->database && !tarn_asset_ref_is_null(icon)) {
        tarn_assets_resolve(game->assets, &icon);
    }
    TarnGameSettings settings = {
        .name = project->name,
        .game_version = project->game_version,
        .start_scene = project->start_scene,
        .window = project->window,
        .input = project->input,
        .icon = {icon.path},
    };
    tarn_struct_clone(&tarn_game_settings_type, &game->settings, &settings);
    opened->code = tarn_project_code_open(directory, NULL);
    if (!opened->database || !tarn_project_code_load(opened->code, error)) {
        close_project_game(game);
        return NULL;
    }
    opened->scripts = tarn_project_scripts_open(opened->database);
    return game;
}

TarnGame *tarn_project_open_game(const char *path, TarnError *error) {
    TarnArena arena = {0};
    TarnProjectSettings project;
    TarnGame *game = NULL;
    const char *directory = tarn_project_locate(&arena, path, error);
    if (directory && tarn_project_read_settings(directory, &project, error)) {
        game = create_project_game(directory, &project, error);
        tarn_struct_release(&tarn_project_settings_type, &project);
    }
    tarn_arena_free(&arena);
    return game;
}

static TarnGame *open_if_project(const char *directory, TarnError *error) {
    TarnArena arena = {0};
    bool is_project = tarn_project_locate(&arena, directory, NULL) != NULL;
    tarn_arena_free(&arena);
    return is_project ? tarn_project_open_game(directory, error) : NULL;
}

TARN_AT_LOAD(offer_projects_to_programs) {
    tarn_game_set_project_opener(open_if_project);
}
