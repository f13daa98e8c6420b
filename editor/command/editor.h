// The editor without its window: an open project, the edited scene, Play, the selection and the history.
#pragma once

#include "core/memory.h"

#include <tarn/scene.h>

typedef struct TarnEditor TarnEditor;

// Opens the project in `directory` with an empty scene. tarn_project_open_editor also opens the start scene.
TarnEditor *tarn_editor_create(const char *directory, TarnError *error);
void tarn_editor_destroy(TarnEditor *editor);

// Absolute.
const char *tarn_editor_directory(const TarnEditor *editor);
TarnAssets *tarn_editor_assets(const TarnEditor *editor);
// The world that commands and panels act on: Play's while there is one, else the edited one. Opening a scene, Play and
// Stop replace it, so keep ids between frames, never this pointer or handles.
TarnWorld *tarn_editor_world(const TarnEditor *editor);
TarnWorld *tarn_editor_edited_world(const TarnEditor *editor);
// Rises whenever tarn_editor_world becomes another world.
uint64_t tarn_editor_world_serial(const TarnEditor *editor);
// Project-relative; NULL for a scene that has never been saved.
const char *tarn_editor_scene_path(const TarnEditor *editor);
bool tarn_editor_is_modified(const TarnEditor *editor);
// tarn_hash_bytes of the scene's file, as it was last opened or saved.
TarnId tarn_editor_scene_hash(const TarnEditor *editor);
// For when that file has moved or been rewritten: changes the path and the hash, and nothing else.
void tarn_editor_set_scene_file(TarnEditor *editor, const char *path, TarnId hash);

// While its file is missing, the open scene is the only copy, and counts as modified.
void tarn_editor_set_file_missing(TarnEditor *editor, bool missing);

typedef enum TarnEditorMode {
    TARN_MODE_EDIT,
    TARN_MODE_PLAY,
    TARN_MODE_PAUSED
} TarnEditorMode;

TarnEditorMode tarn_editor_mode(const TarnEditor *editor);

// Updates the editor's modules, and runs a frame of the world unless Play is paused.
void tarn_editor_update(TarnEditor *editor, double delta);
// Rises with every command that is not read-only, and every frame of Play: while it stands still, nothing needs
// drawing.
uint64_t tarn_editor_revision(const TarnEditor *editor);
// For modules that change what is shown outside a command, such as by reloading an asset.
void tarn_editor_touch(TarnEditor *editor);

// After tarn_components_reload, which can leave handles stale.
void tarn_editor_code_reloaded(TarnEditor *editor);
// Returns when the game's code is built as it is on the disk. It may reload components.
void tarn_editor_catch_up(TarnEditor *editor);

// In the order of selection, so the last is the active one. Only living entities. Lasts until the next command or
// update.
const TarnEntity *tarn_editor_selection(TarnEditor *editor, uint32_t *count);
bool tarn_editor_is_selected(TarnEditor *editor, TarnEntity entity);
uint64_t tarn_editor_selection_revision(TarnEditor *editor);

// State that a later module keeps for each editor.
typedef struct TarnEditorModule {
    const char *name;
    // Run in order of name when the editor is created, or sooner if another module asks for this one's state.
    void *(*create)(TarnEditor *editor, TarnError *error);
    void (*destroy)(void *state);
    // Each frame; with no window, before each request. May be NULL.
    void (*update)(void *state);
    // After a command of this module has written a scene or a prefab, with its project-relative path. May be NULL.
    void (*scene_saved)(void *state, const char *path);
    // May add to Play's world before the run starts, and must do so alike for each rerun or replay. The scene is null
    // if it has never been saved. May be NULL.
    void (*play_began)(void *state, TarnWorld *world, TarnAssetRef scene);
    // Takes in what is on the disk now and waits for its work, as for a compiler. May be NULL.
    void (*catch_up)(void *state);
    // After an editor and its worlds are gone, for what belongs to the whole program. May be NULL.
    void (*closed)(void);
} TarnEditorModule;

// Call it from TARN_AT_LOAD.
void tarn_editor_module_register(const TarnEditorModule *module);
void *tarn_editor_module(TarnEditor *editor, const TarnEditorModule *module);
