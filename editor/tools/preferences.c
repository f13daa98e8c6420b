// The Preferences window: one user's choices, and every action's keys.
#include "shell/preferences.h"

#include "shell/action.h"
#include "shell/tool.h"
#include "tools/fields/fields.h"

#include <stdlib.h>
#include <string.h>

#define KEY_WIDTH 130
#define KEY_ROW_HEIGHT 28

enum {
    PAGE_GENERAL,
    PAGE_KEYS
};

typedef struct PreferencesWindow {
    uint32_t page;
    TarnBuffer search;
} PreferencesWindow;

typedef struct KeyRow {
    const TarnAction *action;
    const char *label;
} KeyRow;

static void destroy_preferences(TarnToolContext *context) {
    PreferencesWindow *window = context->state;
    tarn_buffer_free(&window->search);
}

static void draw_general(TarnToolContext *context) {
    const TarnPreferences *preferences = tarn_shell_preferences(context->shell);
    tarn_ui_begin_scroll(context->ui, "general");
    // The size of the interface must not change under the pointer that drags it.
    TarnFieldEdit edit = tarn_fields_draw((TarnFieldsView){
        .editor = context->editor, .type = &tarn_preferences_type, .value = preferences, .only_commits = true});
    if (edit.changed) {
        TarnRequest request = tarn_request_begin(context->editor, "preferences.set");
        tarn_field_edit_write(&edit, &request.parameters, "fields", preferences, (TarnId){0});
        tarn_shell_send(&request, NULL);
    }
    tarn_ui_end_scroll(context->ui);
}

static void send_key_change(TarnToolContext *context, TarnRequest *request) {
    TarnJsonDocument result;
    if (!tarn_shell_send(request, &result)) {
        return;
    }
    const TarnJson *losers = tarn_json_member(result.root, "taken_from");
    TARN_JSON_EACH(name, losers) {
        tarn_ui_toast(context->ui, TARN_LOG_WARNING, "The key no longer runs %s",
                      tarn_action_full_title(context->shell, name->string));
    }
    tarn_json_free(&result);
}

static void reset_keys(TarnToolContext *context, const TarnAction *action) {
    TarnRequest request = tarn_request_begin(context->editor, "preferences.reset_keys");
    tarn_json_write_string(&request.parameters, "action", action ? action->name : NULL);
    send_key_change(context, &request);
}

static void draw_key_row(TarnToolContext *context, KeyRow row) {
    static const char *const slot_ids[TARN_ACTION_KEYS] = {"key", "second_key"};
    TarnUi *ui = context->ui;
    tarn_ui_push_id(ui, row.action->name);
    tarn_ui_begin_row(ui);
    tarn_ui_next_width(ui, TARN_UI_FILL);
    tarn_ui_label(ui, "label", row.label);
    bool is_default = true;
    for (uint32_t slot = 0; slot < TARN_ACTION_KEYS; slot++) {
        TarnUiChord chord = tarn_action_key(context->shell, row.action->name, slot);
        is_default &= tarn_chord_equal(chord, tarn_action_default_key(row.action, slot));
        tarn_ui_next_width(ui, KEY_WIDTH);
        if (tarn_ui_chord_field(ui, slot_ids[slot], &chord).committed) {
            TarnRequest request = tarn_request_begin(context->editor, "preferences.bind");
            tarn_json_write_string(&request.parameters, "action", row.action->name);
            tarn_json_write_string(&request.parameters, "key", chord.key ? tarn_ui_chord_text(chord).text : "");
            tarn_json_write_bool(&request.parameters, "second", slot == 1);
            send_key_change(context, &request);
        }
    }
    if (is_default) {
        tarn_ui_take(ui, tarn_ui_theme(ui)->control_height, 1);
    } else if (tarn_ui_icon_button(ui, "reset", TARN_ICON_RESET, "Back to the default keys")) {
        reset_keys(context, row.action);
    }
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
}

// Those with a default key come first, which keeps a row in its place when it is rebound.
static int compare_rows(const void *first, const void *second) {
    const KeyRow *a = first;
    const KeyRow *b = second;
    int order = !a->action->shortcut - !b->action->shortcut;
    return order ? order : strcmp(a->label, b->label);
}

static void draw_keys(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    PreferencesWindow *window = context->state;
    tarn_ui_begin_row(ui);
    tarn_ui_search_box(ui, "search", &window->search, "Search by action or key");
    tarn_ui_next_enabled(ui, tarn_shell_preferences(context->shell)->keys.count > 0);
    if (tarn_ui_button(ui, "reset_all", "Reset All")) {
        reset_keys(context, NULL);
    }
    tarn_ui_end_row(ui);

    const char *search = tarn_buffer_text(&window->search);
    KeyRow *rows = TARN_ARENA_NEW(tarn_ui_arena(ui), KeyRow, tarn_action_count());
    uint32_t count = 0;
    for (uint32_t position = 0; position < tarn_action_count(); position++) {
        const TarnAction *action = tarn_action_at(position);
        KeyRow row = {action, tarn_action_full_title(context->shell, action->name)};
        if (tarn_text_contains_folded(row.label, search) ||
            tarn_text_contains_folded(tarn_action_shortcut_text(context->shell, action->name), search)) {
            rows[count++] = row;
        }
    }
    qsort(rows, count, sizeof(*rows), compare_rows);
    TarnUiRange range = tarn_ui_begin_list(ui, "keys", count, KEY_ROW_HEIGHT);
    for (uint32_t index = range.first; index < range.end; index++) {
        draw_key_row(context, rows[index]);
    }
    tarn_ui_end_list(ui);
    tarn_ui_styled_label(ui, "note", "Click a key, then press the new one. Backspace clears it, and Escape cancels.",
                         (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
}

static void draw_preferences(TarnToolContext *context) {
    static const char *const pages[] = {[PAGE_GENERAL] = "General", [PAGE_KEYS] = "Keys"};
    PreferencesWindow *window = context->state;
    tarn_ui_tabs(context->ui, "page", &window->page, pages, TARN_COUNT(pages));
    tarn_ui_space(context->ui, 2);
    if (window->page == PAGE_GENERAL) {
        draw_general(context);
    } else {
        draw_keys(context);
    }
}

TARN_TOOL(tarn_preferences_tool, .name = "preferences", .title = "Preferences", .icon = TARN_ICON_SLIDERS,
          .starts_closed = true, .floating_size = {660, 520}, .no_scroll = true,
          .state_size = sizeof(PreferencesWindow), .destroy = destroy_preferences, .draw = draw_preferences);

static void show_keys(const TarnAction *action, TarnEditor *editor, const TarnJson *result) {
    (void)action;
    (void)result;
    PreferencesWindow *window = tarn_tool_context(editor, &tarn_preferences_tool)->state;
    window->page = PAGE_KEYS;
}

TARN_ACTION(preferences, .name = "edit.preferences", .title = "Preferences…", .icon = TARN_ICON_SLIDERS, .menu = "Edit",
            .order = 900, .shortcut = "Ctrl+,", .command = "tool.show", .parameters = "{'tool': 'preferences'}");
TARN_ACTION(keys, .name = "help.keys", .title = "Keys…", .icon = TARN_ICON_KEYBOARD, .menu = "Help",
            .command = "tool.show", .parameters = "{'tool': 'preferences'}", .done = show_keys);
