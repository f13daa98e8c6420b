#include "project/scripts/project_scripts.h"

#include "command/history.h"
#include "project/assets/database_local.h"
#include "project/scripts/definitions.h"
#include "scene/component_reload.h"

#include <string.h>

#define MAX_ROUNDS 8

struct TarnProjectScripts {
    TarnAssetDatabase *database;
    TarnEditor *editor; // may be NULL
    uint64_t database_revision;
    TarnId files; // a hash of those that were last read
    uint64_t defined_revision;
    TarnTypeScript *typescript;
};

typedef TARN_ARRAY(TarnScriptSource) Sources;

static TARN_ARRAY(TarnProjectScripts *) open_projects;

static void read_source(TarnAssetDatabase *database, TarnArena *arena, const char *path, Sources *sources) {
    TarnError error;
    TarnBuffer text = {0};
    const char *file = tarn_files_locate(arena, database->directory, path, &error);
    if (file && tarn_file_read(file, TARN_SCRIPT_MAX_SIZE, &text, &error)) {
        tarn_text_decode(&text);
    } else {
        // As a script that fails, it keeps its last good version, and stops an export.
        tarn_database_report(database, TARN_LOG_ERROR, path, "%s", error.message);
        tarn_buffer_resize(&text, 0);
        tarn_buffer_append_text(&text, "error('the file cannot be read')");
    }
    tarn_array_push(sources, (TarnScriptSource){.path = path,
                                                .text = tarn_arena_copy(arena, tarn_buffer_text(&text), text.size),
                                                .size = text.size});
    tarn_buffer_free(&text);
}

// Every open editor's scene may hold the types that change.
static void set_sources(const Sources *sources, const char *renamed_from, const char *renamed_to) {
    uint64_t revision = tarn_components_revision();
    for (uint32_t i = 0; i < open_projects.count; i++) {
        if (open_projects.items[i]->editor) {
            tarn_editor_begin_load(open_projects.items[i]->editor);
        }
    }
    tarn_scripts_set(sources->items, sources->count, renamed_from, renamed_to);
    for (uint32_t i = 0; i < open_projects.count; i++) {
        TarnEditor *editor = open_projects.items[i]->editor;
        if (editor) {
            tarn_editor_end_load(editor);
        }
        if (editor && revision != tarn_components_revision()) {
            tarn_editor_code_reloaded(editor);
        }
    }
}

static void take_in(TarnProjectScripts *scripts, const char *renamed_from, const char *renamed_to) {
    TarnAssetDatabase *database = scripts->database;
    if (scripts->database_revision == database->revision && !tarn_id_is_null(scripts->files)) {
        return;
    }
    scripts->database_revision = database->revision;
    TarnRecordList records = tarn_database_records_under(database, TARN_SCRIPT_FOLDER);
    TarnId files = tarn_hash_text(TARN_SCRIPT_FOLDER);
    for (uint32_t i = 0; i < records.count; i++) {
        files = tarn_hash_pair(files,
                               tarn_hash_pair(tarn_hash_text(records.items[i]->entry.path), records.items[i]->content));
    }
    if (!tarn_id_equal(files, scripts->files)) {
        scripts->files = files;
        TarnArena arena = {0};
        Sources sources = {0};
        for (uint32_t i = 0; i < records.count; i++) {
            if (tarn_text_ends_with_folded(records.items[i]->entry.path, ".lua")) {
                read_source(database, &arena, records.items[i]->entry.path, &sources);
            }
        }
        uint32_t compiled_count = 0;
        const TarnScriptSource *compiled = tarn_typescript_sources(scripts->typescript, &compiled_count);
        for (uint32_t i = 0; i < compiled_count; i++) {
            tarn_array_push(&sources, compiled[i]);
        }
        set_sources(&sources, renamed_from, renamed_to);
        tarn_array_free(&sources);
        tarn_arena_free(&arena);
    }
    tarn_array_free(&records);
}

// TypeScript is checked against the components of Lua scripts, which may in turn require its modules.
static void update(TarnProjectScripts *scripts, TarnBuildUrgency urgency, const char *renamed_from,
                   const char *renamed_to) {
    if (open_projects.items[open_projects.count - 1] != scripts) {
        return;
    }
    for (uint32_t round = 0; round < MAX_ROUNDS; round++) {
        if (tarn_typescript_update(scripts->typescript, urgency)) {
            scripts->files = (TarnId){0};
        } else if (round > 0) {
            return;
        }
        take_in(scripts, renamed_from, renamed_to);
        renamed_from = renamed_to = NULL;
        urgency = urgency == TARN_BUILD_NOW ? TARN_BUILD_AND_WAIT : urgency;
    }
}

void tarn_project_scripts_update(TarnProjectScripts *scripts) {
    update(scripts, TARN_BUILD_IN_BACKGROUND, NULL, NULL);
}

static TarnProjectScripts *open_scripts(TarnAssetDatabase *database, TarnEditor *editor) {
    TarnProjectScripts *scripts = TARN_NEW(TarnProjectScripts);
    *scripts = (TarnProjectScripts){.database = database, .editor = editor};
    scripts->typescript = tarn_typescript_open(database->directory, editor != NULL);
    tarn_array_push(&open_projects, scripts);
    update(scripts, TARN_BUILD_NOW, NULL, NULL);
    if (database->problems) {
        tarn_database_report_build(database, tarn_builder_latest(tarn_typescript_builder(scripts->typescript)));
    }
    return scripts;
}

TarnProjectScripts *tarn_project_scripts_open(TarnAssetDatabase *database) {
    return open_scripts(database, NULL);
}

static void unlist(void *scripts) {
    uint32_t position = 0;
    while (open_projects.items[position] != scripts) {
        position++;
    }
    tarn_typescript_close(open_projects.items[position]->typescript);
    tarn_array_remove(&open_projects, position);
    tarn_free(scripts);
}

static void pass_types_on(void) {
    if (open_projects.count == 0) {
        tarn_scripts_clear();
        return;
    }
    TarnProjectScripts *newest = open_projects.items[open_projects.count - 1];
    newest->files = (TarnId){0};
    update(newest, TARN_BUILD_AND_WAIT, NULL, NULL);
}

void tarn_project_scripts_close(TarnProjectScripts *scripts) {
    if (scripts) {
        unlist(scripts);
        pass_types_on();
    }
}

static void *create_module(TarnEditor *editor, TarnError *error) {
    (void)error;
    return open_scripts(tarn_editor_asset_database(editor), editor);
}

static void update_module(void *state) {
    TarnProjectScripts *scripts = state;
    TarnWaker wake = tarn_asset_database_waker(scripts->database);
    tarn_builder_set_waker(tarn_typescript_builder(scripts->typescript), wake);
    if (!tarn_gesture_is_open(scripts->editor)) {
        update(scripts, wake ? TARN_BUILD_IN_BACKGROUND : TARN_BUILD_AND_WAIT, NULL, NULL);
    }
    uint64_t revision = tarn_scripts_revision() + tarn_components_revision();
    if (scripts->defined_revision != revision && tarn_script_count() > 0) {
        scripts->defined_revision = revision;
        TarnError error;
        if (!tarn_script_definitions_save(scripts->database->directory, &error)) {
            tarn_log(TARN_LOG_DEBUG, "%s", error.message);
        }
    }
}

static void catch_up(void *state) {
    TarnProjectScripts *scripts = state;
    tarn_asset_database_notice(scripts->database, TARN_SCRIPT_FOLDER);
    update(scripts, TARN_BUILD_NOW, NULL, NULL);
    update_module(scripts);
}

static const TarnEditorModule script_module = {.name = "scripts",
                                               .create = create_module,
                                               .destroy = unlist,
                                               .update = update_module,
                                               .catch_up = catch_up,
                                               .closed = pass_types_on};

TARN_AT_LOAD(register_script_module) {
    tarn_editor_module_register(&script_module);
}

void tarn_editor_update_scripts(TarnEditor *editor, const char *renamed_from, const char *renamed_to) {
    update(tarn_editor_module(editor, &script_module), TARN_BUILD_NOW, renamed_from, renamed_to);
}

TarnTypeScript *tarn_editor_typescript(TarnEditor *editor) {
    const TarnProjectScripts *scripts = tarn_editor_module(editor, &script_module);
    return scripts->typescript;
}
