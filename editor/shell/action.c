// The table of actions, running them, and their keys.
#include "command/history.h"
#include "shell/shell_local.h"

#include <string.h>

static TARN_ARRAY(const TarnAction *) actions;

static bool comes_before(const TarnAction *a, const TarnAction *b) {
    return a->order != b->order ? a->order < b->order : strcmp(a->name, b->name) < 0;
}

void tarn_action_register(const TarnAction *action) {
    TARN_REQUIRE(action->name && action->title && action->command);
    if (tarn_action_find(action->name)) {
        tarn_panic("two actions are named \"%s\"", action->name);
    }
    uint32_t position = actions.count;
    while (position > 0 && comes_before(action, actions.items[position - 1])) {
        position--;
    }
    tarn_array_insert(&actions, position, action);
}

// The count if there is none.
static uint32_t position_of(const char *name) {
    uint32_t position = 0;
    while (position < actions.count && strcmp(actions.items[position]->name, name) != 0) {
        position++;
    }
    return position;
}

const TarnAction *tarn_action_find(const char *name) {
    uint32_t position = position_of(name);
    return position < actions.count ? actions.items[position] : NULL;
}

const TarnAction *tarn_action_require(const char *name, TarnError *error) {
    const TarnAction *action = tarn_action_find(name);
    if (!action) {
        TarnSuggestion suggestion = {.typed = name};
        for (uint32_t position = 0; position < actions.count; position++) {
            tarn_suggestion_offer(&suggestion, actions.items[position]->name);
        }
        tarn_fail(error, "there is no action \"%s\"%s", name, suggestion.hint);
    }
    return action;
}

const TarnAction *tarn_action_get(const char *name) {
    TarnError error;
    const TarnAction *action = tarn_action_require(name, &error);
    if (!action) {
        tarn_panic("%s", error.message);
    }
    return action;
}

uint32_t tarn_action_count(void) {
    return actions.count;
}

const TarnAction *tarn_action_at(uint32_t position) {
    return actions.items[position];
}

const char *tarn_action_label(TarnShell *shell, const TarnAction *action) {
    return action->label ? action->label(action, shell->editor) : action->title;
}

bool tarn_action_is_available(TarnShell *shell, const char *name) {
    const TarnAction *action = tarn_action_get(name);
    const TarnCommand *command = tarn_command_find(action->command);
    if (!command || (command->unavailable && command->unavailable(shell->editor))) {
        return false;
    }
    if (action->on_selection) {
        uint32_t selected = 0;
        tarn_editor_selection(shell->editor, &selected);
        if (selected == 0) {
            return false;
        }
    }
    return !action->available || action->available(action, shell->editor);
}

static void write_fixed_parameters(const TarnAction *action, TarnRequest *request) {
    char *text = tarn_text_copy(action->parameters);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    TarnJsonDocument document;
    TarnError error;
    if (!tarn_json_parse(&document, action->name, text, strlen(text), &error)) {
        tarn_panic("%s", error.message);
    }
    TARN_JSON_EACH(member, document.root) {
        tarn_json_write_value(&request->parameters, member->key, member);
    }
    tarn_json_free(&document);
    tarn_free(text);
}

bool tarn_action_run(TarnShell *shell, const char *name) {
    const TarnAction *action = tarn_action_get(name);
    TarnRequest request = tarn_request_begin(shell->editor, action->command);
    if (action->parameters) {
        write_fixed_parameters(action, &request);
    }
    if (action->on_selection) {
        tarn_request_selection(&request);
    }
    if (action->add_parameters) {
        action->add_parameters(action, &request);
    }
    TarnJsonDocument result;
    if (!tarn_shell_send(&request, action->done ? &result : NULL)) {
        return false;
    }
    if (action->done) {
        action->done(action, shell->editor, result.root);
        tarn_json_free(&result);
    }
    return true;
}

static TarnUiChord parse_key(const char *text, const char *action) {
    TarnUiChord chord = {0};
    TarnError error;
    if (text && text[0] && !tarn_ui_chord_parse(text, &chord, &error)) {
        tarn_log(TARN_LOG_WARNING, "the key for %s is left unbound: %s", action, error.message);
        return (TarnUiChord){0};
    }
    return chord;
}

TarnUiChord tarn_action_default_key(const TarnAction *action, uint32_t slot) {
    return parse_key(slot == 0 ? action->shortcut : action->second_shortcut, action->name);
}

void tarn_shell_load_keys(TarnShell *shell) {
    shell->keys = tarn_reallocate(shell->keys, actions.count * sizeof(*shell->keys));
    for (uint32_t position = 0; position < actions.count; position++) {
        for (uint32_t slot = 0; slot < TARN_ACTION_KEYS; slot++) {
            shell->keys[position][slot] = tarn_action_default_key(actions.items[position], slot);
        }
    }
    for (uint32_t index = 0; index < shell->preferences.keys.count; index++) {
        const TarnKeyBinding *binding = &shell->preferences.keys.items[index];
        const char *name = tarn_string_get(binding->action);
        uint32_t position = position_of(name);
        if (position < actions.count) {
            shell->keys[position][0] = parse_key(binding->key.text, name);
            shell->keys[position][1] = parse_key(binding->second_key.text, name);
        }
    }
}

TarnUiChord tarn_action_key(TarnShell *shell, const char *name, uint32_t slot) {
    uint32_t position = position_of(name);
    TARN_REQUIRE(position < actions.count && slot < TARN_ACTION_KEYS);
    return shell->keys[position][slot];
}

const char *tarn_action_shortcut_text(TarnShell *shell, const char *name) {
    for (uint32_t slot = 0; slot < TARN_ACTION_KEYS; slot++) {
        TarnUiChord chord = tarn_action_key(shell, name, slot);
        if (chord.key) {
            return tarn_ui_format(shell->ui, "%s", tarn_ui_chord_text(chord).text);
        }
    }
    return "";
}

static const TarnAction *available_action_for(TarnShell *shell, TarnUiChord chord, const char *tool) {
    for (uint32_t position = 0; position < actions.count; position++) {
        const TarnAction *action = actions.items[position];
        for (uint32_t slot = 0; slot < TARN_ACTION_KEYS; slot++) {
            if (tarn_chord_equal(shell->keys[position][slot], chord) && tarn_text_equal(action->tool, tool) &&
                tarn_action_is_available(shell, action->name)) {
                return action;
            }
        }
    }
    return NULL;
}

void tarn_shell_handle_keys(TarnShell *shell) {
    TarnUiChord chord = tarn_ui_pending_shortcut(shell->ui);
    // Undoing or deleting in the middle of a drag would pull the entities from under it.
    if (!chord.key || tarn_gesture_is_open(shell->editor)) {
        return;
    }
    const TarnAction *action = available_action_for(shell, chord, tarn_dock_focused(shell->dock));
    if (!action) {
        action = available_action_for(shell, chord, NULL);
    }
    if (action && (action->repeats || !tarn_ui_key_repeats(shell->ui)) && tarn_ui_shortcut(shell->ui, chord)) {
        tarn_action_run(shell, action->name);
    }
}
