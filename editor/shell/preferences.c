#include "shell/preferences.h"

#include "core/path.h"
#include "core/platform.h"
#include "ecs/migration.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "shell/code_editor.h"

static const TarnField binding_fields[] = {
    TARN_FIELD(TarnKeyBinding, action, "A name from action.list."),
    TARN_FIELD(TarnKeyBinding, key, "Such as \"Ctrl+Shift+Z\"; empty for none."),
    TARN_FIELD(TarnKeyBinding, second_key, "Another key that does the same."),
    {0},
};

static const TarnStruct binding_type = {.name = "KeyBinding", .size = sizeof(TarnKeyBinding), .fields = binding_fields};

static const TarnField preference_fields[] = {
    TARN_FIELD(TarnPreferences, interface_size, "In percent, on top of the display's own scale.", .min = 50,
               .max = 300),
    TARN_FIELD(TarnPreferences, reopen_scene, "A project opens on the scene that was last open, not its start scene."),
    TARN_FIELD(TarnPreferences, save_before_play, "The Play button first saves the open scene."),
    TARN_FIELD(TarnPreferences, system_dialogs, "Choose files with the desktop's dialog, where there is one."),
    TARN_FIELD(TarnPreferences, vsync, "The editor's window waits for the display."),
    TARN_ENUM_FIELD(
        TarnPreferences, code_editor, tarn_code_editor_names,
        "Opens scripts. For any other, set the variable TARN_CODE_EDITOR to a command such as \"edit {file}:{line}\"."),
    TARN_FIELD(TarnPreferences, projects_folder, "Where the Hub suggests putting new projects."),
    TARN_FIELD_AS(TarnPreferences, keys, TARN_FIELD_STRUCT, "Keys that differ from the defaults.",
                  .structure = &binding_type, .list = true, .hidden = true),
    {0},
};

static const TarnPreferences default_preferences = {
    .interface_size = 100, .reopen_scene = true, .system_dialogs = true, .vsync = true};

const TarnStruct tarn_preferences_type = {
    .name = "Preferences",
    .help = "One user's choices for all projects.",
    .size = sizeof(TarnPreferences),
    .defaults = &default_preferences,
    .fields = preference_fields,
};

static const char *preferences_path(TarnArena *arena) {
    return tarn_path_join(arena, tarn_user_directory(arena, TARN_USER_CONFIG), "tarn/preferences.json");
}

// Leaves the defaults after a failure.
static bool read_preferences(const char *path, TarnPreferences *preferences, TarnString *unknown, TarnError *error) {
    tarn_struct_init(&tarn_preferences_type, preferences);
    if (tarn_file_info(path).kind == TARN_FILE_MISSING) {
        return true;
    }
    TarnJsonDocument document;
    if (!tarn_json_parse_file(&document, path, error)) {
        return false;
    }
    bool read = tarn_struct_read_document(&document, NULL, &tarn_preferences_type, TARN_PREFERENCES_VERSION,
                                          preferences, unknown, error);
    if (!read) {
        tarn_struct_assign(&tarn_preferences_type, preferences, &default_preferences);
    }
    tarn_json_free(&document);
    return read;
}

void tarn_preferences_load(TarnPreferences *preferences) {
    TarnArena arena = {0};
    TarnError error;
    if (!read_preferences(preferences_path(&arena), preferences, NULL, &error)) {
        tarn_log(TARN_LOG_WARNING, "%s (the default preferences are in use)", error.message);
    }
    tarn_arena_free(&arena);
}

bool tarn_preferences_change(TarnPreferences *preferences, const TarnJson *changes, TarnError *error) {
    TarnArena arena = {0};
    const char *path = preferences_path(&arena);
    TarnPreferences changed;
    TarnString unknown = {0};
    TarnBuffer text = {0};
    bool readable = read_preferences(path, &changed, &unknown, NULL);
    TarnValueReader reader = {.strict = true};
    bool done = (readable || tarn_document_may_replace(path, path, TARN_PREFERENCES_VERSION, error)) &&
                tarn_struct_read(&reader, &tarn_preferences_type, &changed, changes, error);
    if (done && !readable) {
        // It may be one typo away from holding all of someone's keys.
        const char *copy = tarn_arena_format(&arena, "%s.unreadable", path);
        done = tarn_file_copy(path, copy, error);
        tarn_log(TARN_LOG_WARNING, "the preferences that could not be read are kept as %s", copy);
    }
    if (done) {
        tarn_struct_write_document(&text, NULL, &tarn_preferences_type, TARN_PREFERENCES_VERSION, &changed, &unknown);
        done = tarn_file_save(path, text.data, text.size, error);
    }
    if (done) {
        tarn_struct_assign(&tarn_preferences_type, preferences, &changed);
    }
    tarn_struct_release(&tarn_preferences_type, &changed);
    tarn_string_set(&unknown, NULL);
    tarn_buffer_free(&text);
    tarn_arena_free(&arena);
    return done;
}
