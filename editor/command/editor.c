#include "asset/assets.h"
#include "command/editor_local.h"
#include "core/path.h"
#include "core/platform.h"
#include "scene/prefab.h"

#include <string.h>
#include <tarn/system.h>

static const char *const mode_names[] = {"edit", "play", "paused", NULL};

static const TarnField state_fields[] = {
    TARN_ENUM_FIELD(TarnEditorState, mode, mode_names, "Whether the scene is being edited or played."),
    TARN_LIST_FIELD(TarnEditorState, selection, "In the order of selection."),
    TARN_LIST_FIELD(TarnEditorState, hidden, "Left out of the editor's view."),
    TARN_LIST_FIELD(TarnEditorState, locked, "Cannot be picked in the editor's view."),
    {0},
};

TARN_COMPONENT(TarnEditorState, "$EditorState", .type.fields = state_fields,
               .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);

static TARN_ARRAY(const TarnEditorModule *) registered_modules;

void tarn_editor_module_register(const TarnEditorModule *module) {
    uint32_t position = 0;
    while (position < registered_modules.count && strcmp(registered_modules.items[position]->name, module->name) < 0) {
        position++;
    }
    tarn_array_insert(&registered_modules, position, module);
}

static void *find_or_create_module(TarnEditor *editor, const TarnEditorModule *module, TarnError *error) {
    for (uint32_t i = 0; i < editor->modules.count; i++) {
        if (editor->modules.items[i].module == module) {
            return editor->modules.items[i].state;
        }
    }
    void *state = module->create(editor, error);
    if (state) {
        tarn_array_push(&editor->modules, (EditorModuleState){module, state});
    }
    return state;
}

void *tarn_editor_module(TarnEditor *editor, const TarnEditorModule *module) {
    TarnError error = {{0}};
    void *state = find_or_create_module(editor, module, &error);
    if (!state) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    return state;
}

TarnEditor *tarn_editor_create(const char *directory, TarnError *error) {
    if (tarn_file_info(directory).kind != TARN_FILE_DIRECTORY) {
        tarn_fail(error, "there is no folder %s", directory);
        return NULL;
    }
    TarnEditor *editor = TARN_NEW(TarnEditor);
    TarnArena arena = {0};
    editor->directory = tarn_text_copy(tarn_path_absolute(&arena, directory));
    tarn_arena_free(&arena);
    editor->assets = tarn_assets_create();
    tarn_transaction_init(editor);
    tarn_editor_replace_scene(editor, tarn_world_create(&(TarnWorldDescription){.assets = editor->assets}), NULL,
                              (TarnId){0});
    for (uint32_t i = 0; i < registered_modules.count; i++) {
        if (!find_or_create_module(editor, registered_modules.items[i], error)) {
            tarn_editor_destroy(editor);
            return NULL;
        }
    }
    tarn_journal_open(editor);
    return editor;
}

void tarn_editor_destroy(TarnEditor *editor) {
    if (!editor) {
        return;
    }
    tarn_editor_hide_preview(editor);
    tarn_gesture_end(editor);
    // While the game's code is still loaded, since a recording ends with a hash. Kept values reach the journal.
    if (editor->playing) {
        tarn_editor_execute(editor, "play.stop", NULL, NULL, NULL, NULL);
    }
    while (editor->modules.count > 0) {
        // It stays listed while it goes, so that it can still ask for its own state.
        uint32_t last = editor->modules.count - 1;
        EditorModuleState module = editor->modules.items[last];
        if (module.module->destroy) {
            module.module->destroy(module.state);
        }
        tarn_array_remove(&editor->modules, last);
    }
    tarn_editor_drop_aside(editor);
    tarn_journal_close(editor);
    tarn_history_clear(editor);
    tarn_snapshot_destroy(editor->scratch_snapshot);
    tarn_world_destroy(editor->edited);
    tarn_assets_destroy(editor->assets);
    tarn_index_free(&editor->selection);
    for (int mark = 0; mark < TARN_MARK_COUNT; mark++) {
        tarn_index_free(&editor->marks[mark]);
    }
    tarn_array_free(&editor->modules);
    tarn_free(editor->scene_path);
    tarn_free(editor->directory);
    tarn_free(editor);
    for (uint32_t i = 0; i < registered_modules.count; i++) {
        if (registered_modules.items[i]->closed) {
            registered_modules.items[i]->closed();
        }
    }
}

const char *tarn_editor_directory(const TarnEditor *editor) {
    return editor->directory;
}

TarnAssets *tarn_editor_assets(const TarnEditor *editor) {
    return editor->assets;
}

TarnWorld *tarn_editor_world(const TarnEditor *editor) {
    return editor->playing ? editor->playing : editor->edited;
}

TarnWorld *tarn_editor_edited_world(const TarnEditor *editor) {
    return editor->edited;
}

uint64_t tarn_editor_world_serial(const TarnEditor *editor) {
    return editor->world_serial;
}

const char *tarn_editor_scene_path(const TarnEditor *editor) {
    return editor->scene_path;
}

TarnId tarn_editor_scene_hash(const TarnEditor *editor) {
    return editor->scene_hash;
}

bool tarn_editor_is_modified(const TarnEditor *editor) {
    return editor->file_is_missing || editor->history.scene != editor->history.saved_scene;
}

void tarn_editor_set_file_missing(TarnEditor *editor, bool missing) {
    if (missing != editor->file_is_missing) {
        editor->file_is_missing = missing;
        editor->revision++;
        tarn_journal_follow_file(editor);
    }
}

TarnEditorMode tarn_editor_mode(const TarnEditor *editor) {
    return state_of(editor)->mode;
}

uint64_t tarn_editor_revision(const TarnEditor *editor) {
    return editor->revision;
}

void tarn_editor_touch(TarnEditor *editor) {
    editor->revision++;
}

void tarn_editor_code_reloaded(TarnEditor *editor) {
    editor->world_serial++;
    editor->revision++;
    tarn_selection_prune(editor, NULL);
}

void tarn_editor_catch_up(TarnEditor *editor) {
    tarn_editor_hide_preview(editor);
    tarn_gesture_end(editor);
    for (uint32_t i = 0; i < editor->modules.count; i++) {
        EditorModuleState module = editor->modules.items[i];
        if (module.module->catch_up) {
            module.module->catch_up(module.state);
        }
    }
    tarn_editor_show_preview(editor);
}

static void name_scene(TarnEditor *editor, const char *path, TarnId hash) {
    if (!tarn_text_equal(path, editor->scene_path)) {
        tarn_free(editor->scene_path);
        editor->scene_path = tarn_text_copy(path);
    }
    editor->scene_hash = hash;
    editor->file_is_missing = false;
    editor->revision++;
}

void tarn_editor_set_scene_file(TarnEditor *editor, const char *path, TarnId hash) {
    name_scene(editor, path, hash);
    tarn_journal_follow_file(editor);
}

void tarn_editor_replace_scene(TarnEditor *editor, TarnWorld *world, const char *path, TarnId hash) {
    // What is hidden or locked outlives a reload of the same file.
    if (editor->edited && tarn_text_equal(path, editor->scene_path)) {
        const TarnEditorState *old = state_of(editor);
        tarn_set(world, tarn_world_entity(world), TarnEditorState, {.hidden = old->hidden, .locked = old->locked});
    }
    tarn_world_destroy(editor->edited);
    editor->edited = world;
    editor->world_serial++;
    editor->reported_stray_change = false;
    tarn_snapshot_destroy(editor->scratch_snapshot);
    editor->scratch_snapshot = NULL;
    tarn_history_clear(editor);
    name_scene(editor, path, hash);
    tarn_journal_rewrite(editor);
    tarn_world_watch(world, &editor->transaction.watcher);
    tarn_world_update_transforms(world);
}

bool tarn_editor_settle(TarnEditor *editor, TarnError *error) {
    if (editor->transaction.commands > 0) {
        return tarn_fail(error, "this cannot be undone, and so cannot be part of an undoable command");
    }
    tarn_gesture_end(editor);
    return true;
}

TarnPrefabSources *tarn_editor_expand_afresh(TarnEditor *editor) {
    TarnError error;
    TarnPrefabSources *sources = tarn_prefab_sources_create(editor->edited);
    tarn_editor_begin_load(editor);
    bool expanded = tarn_prefabs_expand_from(editor->edited, sources, &error);
    tarn_editor_end_load(editor);
    tarn_world_update_transforms(editor->edited);
    editor->world_serial++;
    editor->revision++;
    tarn_selection_prune(editor, NULL);
    if (expanded) {
        return sources;
    }
    tarn_log(TARN_LOG_ERROR, "%s", error.message);
    tarn_prefab_sources_destroy(sources);
    return NULL;
}

bool tarn_editor_follow_prefabs(TarnEditor *editor) {
    TarnPrefabSources *former =
        !editor->transaction.open && tarn_prefabs_are_stale(editor->edited) ? tarn_editor_expand_afresh(editor) : NULL;
    if (former) {
        tarn_history_keep_sources(editor, former);
        tarn_journal_rewrite(editor);
    }
    return former != NULL;
}

void tarn_editor_update(TarnEditor *editor, double delta) {
    tarn_editor_hide_preview(editor);
    for (uint32_t i = 0; i < editor->modules.count; i++) {
        EditorModuleState module = editor->modules.items[i];
        if (module.module->update) {
            Work work;
            tarn_work_begin(&work, editor, NULL);
            module.module->update(module.state);
            tarn_work_end(&work);
        }
    }
    tarn_editor_follow_prefabs(editor);
    tarn_editor_show_preview(editor);
    TarnEditorMode mode = tarn_editor_mode(editor);
    if (mode == TARN_MODE_EDIT) {
        tarn_world_advance(editor->edited, delta);
    } else if (mode == TARN_MODE_PLAY) {
        editor->revision++;
        tarn_play_advance(editor, delta);
    } else {
        tarn_timeline_catch_up(&editor->play.timeline);
    }
}
