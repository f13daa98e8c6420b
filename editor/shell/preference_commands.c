// Commands that read and change the preferences, and rebind keys.
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "shell/shell_local.h"

#include <string.h>

static bool get_preferences(TarnCall *call) {
    tarn_json_begin_object(call->result, "fields");
    tarn_struct_write(&(TarnValueWriter){.json = call->result}, &tarn_preferences_type,
                      &tarn_shell(call->editor)->preferences, NULL, NULL);
    tarn_json_end_object(call->result);
    return true;
}

TARN_COMMAND(get_preferences, .name = "preferences.get", .title = "Get Preferences", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Gives this user's preferences as \"fields\".");

static bool set_preferences(TarnCall *call) {
    TarnShell *shell = tarn_shell(call->editor);
    const TarnJson *fields = tarn_call_json(call, "fields");
    TarnPreferences trial;
    tarn_struct_init(&tarn_preferences_type, &trial);
    bool valid =
        tarn_struct_read(&(TarnValueReader){.strict = true}, &tarn_preferences_type, &trial, fields, call->error);
    tarn_struct_release(&tarn_preferences_type, &trial);
    if (!valid) {
        return tarn_call_reject(call, NULL);
    }
    bool changed = tarn_preferences_change(&shell->preferences, fields, call->error);
    tarn_shell_load_keys(shell);
    return changed;
}

TARN_COMMAND(set_preferences, .name = "preferences.set", .title = "Change Preferences",
             .help = "Changes this user's preferences for all projects, and saves them at once. It is no undo step.",
             .parameters = {TARN_REQUIRED("fields", OBJECT, "Any of the \"fields\" that preferences.get gives.")});

static void write_binding(TarnJsonWriter *writer, const char *action, const char *key, const char *second_key) {
    tarn_json_begin_object(writer, NULL);
    tarn_json_write_string(writer, "action", action);
    tarn_json_write_string(writer, "key", key);
    tarn_json_write_string(writer, "second_key", second_key);
    tarn_json_end_object(writer);
}

// Stores the shell's keys where they differ from the defaults.
static bool save_keys(TarnShell *shell, TarnError *error) {
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_begin_array(&writer, "keys");
    for (uint32_t position = 0; position < tarn_action_count(); position++) {
        const TarnAction *action = tarn_action_at(position);
        const TarnUiChord *keys = shell->keys[position];
        if (!tarn_chord_equal(keys[0], tarn_action_default_key(action, 0)) ||
            !tarn_chord_equal(keys[1], tarn_action_default_key(action, 1))) {
            write_binding(&writer, action->name, keys[0].key ? tarn_ui_chord_text(keys[0]).text : "",
                          keys[1].key ? tarn_ui_chord_text(keys[1]).text : "");
        }
    }
    // Another program's editor may have actions that this one lacks.
    for (uint32_t index = 0; index < shell->preferences.keys.count; index++) {
        const TarnKeyBinding *binding = &shell->preferences.keys.items[index];
        if (!tarn_action_find(tarn_string_get(binding->action))) {
            write_binding(&writer, tarn_string_get(binding->action), tarn_string_get(binding->key),
                          tarn_string_get(binding->second_key));
        }
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    TarnJsonDocument changes;
    bool saved = tarn_json_parse_buffer(&changes, "keys", &writer.text, error);
    if (saved) {
        saved = tarn_preferences_change(&shell->preferences, changes.root, error);
        tarn_json_free(&changes);
    }
    tarn_shell_load_keys(shell);
    return saved;
}

static void reload_keys(TarnShell *shell) {
    tarn_struct_release(&tarn_preferences_type, &shell->preferences);
    tarn_preferences_load(&shell->preferences);
    tarn_shell_load_keys(shell);
}

// Gives the key to one action alone among those of its tool, and writes the names of those that lose it.
static void assign_key(TarnCall *call, const TarnAction *action, uint32_t slot, TarnUiChord chord) {
    TarnShell *shell = tarn_shell(call->editor);
    for (uint32_t position = 0; position < tarn_action_count(); position++) {
        const TarnAction *other = tarn_action_at(position);
        for (uint32_t other_slot = 0; other_slot < TARN_ACTION_KEYS; other_slot++) {
            TarnUiChord *key = &shell->keys[position][other_slot];
            if (other == action && other_slot == slot) {
                *key = chord;
            } else if (chord.key && tarn_chord_equal(*key, chord) && tarn_text_equal(other->tool, action->tool)) {
                *key = (TarnUiChord){0};
                if (other != action) {
                    tarn_json_write_string(call->result, NULL, other->name);
                }
            }
        }
    }
}

static bool bind_key(TarnCall *call) {
    const TarnAction *action = tarn_action_require(tarn_call_string(call, "action", ""), call->error);
    const char *text = tarn_call_string(call, "key", "");
    TarnUiChord chord = {0};
    if (!action || (text[0] && !tarn_ui_chord_parse(text, &chord, call->error))) {
        return tarn_call_reject(call, NULL);
    }
    TarnShell *shell = tarn_shell(call->editor);
    reload_keys(shell);
    tarn_json_begin_array(call->result, "taken_from");
    assign_key(call, action, tarn_call_bool(call, "second", false) ? 1 : 0, chord);
    tarn_json_end_array(call->result);
    return save_keys(shell, call->error);
}

TARN_COMMAND(bind_key, .name = "preferences.bind", .title = "Bind Key",
             .help = "Binds a key to an action. Actions that had the key lose it, and are given as \"taken_from\".",
             .parameters = {TARN_REQUIRED("action", STRING, "A name from action.list."),
                            TARN_REQUIRED("key", STRING, "Such as \"Ctrl+Shift+Z\"; empty for none."),
                            TARN_PARAMETER("second", BOOL, "Binds the action's second key, not its first.")});

static bool reset_keys(TarnCall *call) {
    const char *name = tarn_call_string(call, "action", NULL);
    if (name && !tarn_action_require(name, call->error)) {
        return tarn_call_reject(call, NULL);
    }
    TarnShell *shell = tarn_shell(call->editor);
    reload_keys(shell);
    tarn_json_begin_array(call->result, "taken_from");
    for (uint32_t position = 0; position < tarn_action_count(); position++) {
        const TarnAction *action = tarn_action_at(position);
        for (uint32_t slot = 0; slot < TARN_ACTION_KEYS; slot++) {
            if (!name) {
                shell->keys[position][slot] = tarn_action_default_key(action, slot);
            } else if (strcmp(name, action->name) == 0) {
                assign_key(call, action, slot, tarn_action_default_key(action, slot));
            }
        }
    }
    tarn_json_end_array(call->result);
    return save_keys(shell, call->error);
}

TARN_COMMAND(reset_keys, .name = "preferences.reset_keys", .title = "Reset Keys", .flags = TARN_COMMAND_DESTRUCTIVE,
             .help = "Gives an action its default keys again; those that had them are given as \"taken_from\".",
             .parameters = {TARN_PARAMETER("action", STRING, "A name from action.list; by default, every action.")});
