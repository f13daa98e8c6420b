// What one user wants in all projects, kept in the XDG configuration folder.
#pragma once

#include "shell/shell.h"

#define TARN_PREFERENCES_VERSION 1

// Replaces both of an action's default keys.
typedef struct TarnKeyBinding {
    TarnString action;
    TarnString key;
    TarnString second_key;
} TarnKeyBinding;

typedef struct TarnPreferences {
    int32_t interface_size; // percent
    bool reopen_scene;
    bool save_before_play;
    bool system_dialogs;
    bool vsync;
    int32_t code_editor; // a position in tarn_code_editor_names
    TarnString projects_folder;
    TARN_ARRAY(TarnKeyBinding) keys;
} TarnPreferences;

extern const TarnStruct tarn_preferences_type;

// A file that cannot be read gives a warning and the defaults. Free with tarn_struct_release.
void tarn_preferences_load(TarnPreferences *preferences);
// Sets the fields that `changes` names, on top of what the file holds now, since other editors share it.
bool tarn_preferences_change(TarnPreferences *preferences, const TarnJson *changes, TarnError *error);

static inline float tarn_preferences_zoom(const TarnPreferences *preferences) {
    return (float)preferences->interface_size / 100;
}

// The commands preferences.set and preferences.bind change it.
const TarnPreferences *tarn_shell_preferences(const TarnShell *shell);
