// The open project's settings. The file is the truth: commands write it, and a change from outside is taken in.
#include "command/command.h"
#include "command/history.h"
#include "core/path.h"
#include "core/platform.h"
#include "ecs/migration.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/project.h"

#include <string.h>

typedef struct Project {
    TarnEditor *editor;
    char *path;
    TarnProjectSettings settings;
    TarnString unknown;
    TarnFileInfo seen; // the file when it was last read
} Project;

static bool adopt(Project *project, const char *text, size_t size, TarnError *error) {
    TarnProjectSettings settings;
    TarnString unknown = {0};
    bool read =
        tarn_project_parse_settings(tarn_editor_directory(project->editor), text, size, &settings, &unknown, error);
    if (read) {
        tarn_struct_release(&tarn_project_settings_type, &project->settings);
        project->settings = settings;
        tarn_string_set(&project->unknown, unknown.text);
    }
    tarn_string_set(&unknown, NULL);
    return read;
}

// A C program's folder needs no project file.
static bool adopt_defaults(Project *project, TarnError *error) {
    const char *text = "{\"start_scene\": null}";
    return adopt(project, text, strlen(text), error);
}

static bool reload(Project *project, TarnError *error) {
    project->seen = tarn_file_info(project->path);
    if (project->seen.kind == TARN_FILE_MISSING) {
        return true;
    }
    TarnBuffer text = {0};
    bool read = tarn_file_read(project->path, TARN_PROJECT_FILE_LIMIT, &text, error) &&
                adopt(project, tarn_buffer_text(&text), text.size, error);
    tarn_buffer_free(&text);
    return read;
}

static void destroy_project(void *state) {
    Project *project = state;
    tarn_struct_release(&tarn_project_settings_type, &project->settings);
    tarn_string_set(&project->unknown, NULL);
    tarn_free(project->path);
    tarn_free(project);
}

static void *create_project(TarnEditor *editor, TarnError *error) {
    Project *project = TARN_NEW(Project);
    project->editor = editor;
    project->path = tarn_text_format("%s/" TARN_PROJECT_FILE, tarn_editor_directory(editor));
    tarn_struct_init(&tarn_project_settings_type, &project->settings);
    if (!adopt_defaults(project, error) || !reload(project, error)) {
        destroy_project(project);
        return NULL;
    }
    return project;
}

static void follow_file(void *state) {
    Project *project = state;
    TarnFileInfo now = tarn_file_info(project->path);
    const TarnFileInfo *seen = &project->seen;
    if (now.modified == seen->modified && now.size == seen->size && now.identity == seen->identity) {
        return;
    }
    TarnError error;
    if (!reload(project, &error)) {
        tarn_log(TARN_LOG_WARNING, "%s; the settings stay as they were", error.message);
    }
    tarn_editor_touch(project->editor);
}

// Its name puts it first, so that a project file from a newer Tarn is refused before another module writes anything.
static const TarnEditorModule project_module = {
    .name = "00_project",
    .create = create_project,
    .destroy = destroy_project,
    .update = follow_file,
};

TARN_AT_LOAD(register_project_module) {
    tarn_editor_module_register(&project_module);
}

static Project *project_of(TarnEditor *editor) {
    return tarn_editor_module(editor, &project_module);
}

const TarnProjectSettings *tarn_project_settings(TarnEditor *editor) {
    return &project_of(editor)->settings;
}

// The state is the file's bytes, so that undo brings back its comments and layout too; no bytes stand for no file.
static bool capture_file(TarnEditor *editor, const char *key, TarnBuffer *state, TarnError *error) {
    (void)key;
    const char *path = project_of(editor)->path;
    TarnBuffer text = {0};
    bool read =
        tarn_file_info(path).kind == TARN_FILE_MISSING || tarn_file_read(path, TARN_PROJECT_FILE_LIMIT, &text, error);
    tarn_buffer_append(state, tarn_buffer_text(&text), text.size);
    tarn_buffer_free(&text);
    return read;
}

static bool restore_file(TarnEditor *editor, const char *key, const char *state, size_t size, TarnError *error) {
    (void)key;
    Project *project = project_of(editor);
    if (!tarn_document_may_replace(project->path, TARN_PROJECT_FILE, TARN_PROJECT_VERSION, error)) {
        return false;
    }
    if (size == 0) {
        return tarn_file_remove(project->path, error) && adopt_defaults(project, error) && reload(project, error);
    }
    return tarn_file_save(project->path, state, size, error) && reload(project, error);
}

TARN_RECORD_KIND(project_record, .name = "project", .capture = capture_file, .restore = restore_file);

static bool get_project(TarnCall *call) {
    Project *project = project_of(call->editor);
    tarn_json_write_string(call->result, "directory", tarn_editor_directory(call->editor));
    tarn_json_begin_object(call->result, "fields");
    TarnValueWriter writer = {.json = call->result, .assets = tarn_editor_assets(call->editor)};
    tarn_struct_write(&writer, &tarn_project_settings_type, &project->settings, NULL, NULL);
    tarn_json_end_object(call->result);
    return true;
}

TARN_COMMAND(get_project, .name = "project.get", .title = "Get Project Settings", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Gives the project's folder as \"directory\", and its settings as \"fields\".");

static bool save_settings(TarnCall *call, Project *project, const TarnProjectSettings *settings) {
    TarnBuffer text = {0};
    tarn_struct_write_document(&text, NULL, &tarn_project_settings_type, TARN_PROJECT_VERSION, settings,
                               &project->unknown);
    bool saved = tarn_transaction_touch(call->editor, &project_record, TARN_PROJECT_FILE, call->error) &&
                 restore_file(call->editor, TARN_PROJECT_FILE, text.data, text.size, call->error);
    tarn_buffer_free(&text);
    return saved;
}

static bool set_project(TarnCall *call) {
    Project *project = project_of(call->editor);
    // A file that someone is in the middle of editing must not be written over.
    if (!reload(project, call->error)) {
        return false;
    }
    TarnProjectSettings *settings = tarn_struct_new(&tarn_project_settings_type, &project->settings);
    TarnValueReader reader = {.assets = tarn_editor_assets(call->editor), .strict = true};
    bool done =
        tarn_struct_read(&reader, &tarn_project_settings_type, settings, tarn_call_json(call, "fields"), call->error);
    if (settings->start_scene.path) {
        // A scene's id derives from its path. Written down, it would overrule someone who edits the path by hand.
        settings->start_scene.id = (TarnId){0};
    }
    // Faults that came from the file can be mended one at a time.
    bool was_sound = tarn_input_map_check(&project->settings.input, NULL);
    if (!done || (was_sound && !tarn_input_map_check(&settings->input, call->error))) {
        done = tarn_call_reject(call, NULL);
    } else if (!tarn_string_get(settings->name)[0]) {
        done = tarn_call_reject(call, "project.name: the name cannot be empty");
    } else if (!tarn_struct_equal(&tarn_project_settings_type, settings, &project->settings)) {
        done = save_settings(call, project, settings);
    }
    tarn_struct_delete(&tarn_project_settings_type, settings);
    return done;
}

TARN_COMMAND(set_project, .name = "project.set", .title = "Change Project Settings", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Changes the project's settings, and saves them at once.",
             .parameters = {TARN_REQUIRED("fields", OBJECT, "Any of the \"fields\" that project.get gives.")});
