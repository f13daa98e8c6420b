// The console: the log, filtered and with its repeats collapsed.
#include "core/log.h"
#include "core/path.h"
#include "core/platform.h"
#include "shell/action.h"
#include "shell/code_editor.h"
#include "shell/dialog.h"
#include "tools/asset_browser/browser.h"
#include "tools/entity_look.h"
#include "ui/prompt.h"

#include <string.h>

#define SEVERITY_COUNT (TARN_LOG_ERROR + 1)
#define LONGEST_ROW 400
#define LONGEST_DETAIL 4000
#define DETAIL_HEIGHT 66.0f
// In a lower panel the prompt goes before the detail.
#define HEIGHT_FOR_ALL 190.0f

typedef struct ConsoleSettings {
    uint32_t shown; // a bit for each severity
    bool collapse;
    bool clear_on_play;
} ConsoleSettings;

typedef struct Message {
    TarnLogEntry entry; // owns its text
    TarnId key;         // the same for repeats
} Message;

typedef struct Row {
    uint32_t message;
    uint32_t repeats;
} Row;

typedef struct Console {
    TARN_ARRAY(Message) messages;
    uint64_t read; // the sequence number of the last one taken from the log
    uint32_t counts[SEVERITY_COUNT];
    TarnBuffer search;
    TARN_ARRAY(Row) rows;
    TarnId rows_key;
    uint64_t selected; // a sequence number
    uint32_t cursor;
    bool was_playing;
    uint64_t before_play; // the newest entry as of the last frame
    TarnUiPrompt prompt;
} Console;

extern const TarnTool tarn_console_tool;

static void drop_oldest(Console *console, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        console->counts[console->messages.items[i].entry.severity]--;
        tarn_free(console->messages.items[i].entry.message);
    }
    console->messages.count -= count;
    if (count > 0) {
        memmove(console->messages.items, console->messages.items + count, console->messages.count * sizeof(Message));
    }
    console->rows_key = (TarnId){0};
}

static void take_entry(const TarnLogEntry *entry, void *context) {
    Console *console = context;
    Message message = {*entry, tarn_hash_pair(tarn_hash_text(entry->message ? entry->message : ""),
                                              tarn_hash_pair(entry->subject.entity, tarn_number_key(entry->severity)))};
    message.entry.message = tarn_text_copy(entry->message ? entry->message : "");
    tarn_array_push(&console->messages, message);
    console->counts[entry->severity]++;
    console->read = entry->sequence;
}

static void update_rows(Console *console, const ConsoleSettings *settings) {
    tarn_log_read(console->read, take_entry, console);
    if (console->messages.count > TARN_LOG_CAPACITY) {
        drop_oldest(console, console->messages.count - TARN_LOG_CAPACITY);
    }
    const char *search = tarn_buffer_text(&console->search);
    TarnId key = tarn_hash_pair((TarnId){console->read, (uint64_t)settings->shown << 1 | settings->collapse},
                                tarn_hash_text(search));
    if (tarn_id_equal(key, console->rows_key)) {
        return;
    }
    console->rows_key = key;
    console->rows.count = 0;
    console->cursor = UINT32_MAX;
    TarnMap first_rows = {0};
    for (uint32_t i = 0; i < console->messages.count; i++) {
        const Message *message = &console->messages.items[i];
        const uint64_t *first = settings->collapse ? tarn_map_find(&first_rows, message->key) : NULL;
        if (first) {
            console->rows.items[*first].repeats++;
        } else if (settings->shown & 1u << message->entry.severity &&
                   tarn_text_contains_folded(message->entry.message, search)) {
            console->cursor = message->entry.sequence == console->selected ? console->rows.count : console->cursor;
            tarn_map_put(&first_rows, settings->collapse ? message->key : (TarnId){0}, console->rows.count);
            tarn_array_push(&console->rows, (Row){i, 1});
        }
    }
    tarn_map_free(&first_rows);
}

static void clear_up_to(Console *console, uint64_t sequence) {
    uint32_t count = 0;
    while (count < console->messages.count && console->messages.items[count].entry.sequence <= sequence) {
        count++;
    }
    drop_oldest(console, count);
    console->read = SDL_max(console->read, sequence);
}

// The project's file that an entry is about, or that its message starts with; else NULL.
static const char *file_of(const TarnToolContext *context, const TarnLogEntry *entry) {
    TarnArena *arena = tarn_ui_arena(context->ui);
    const char *directory = tarn_editor_directory(context->editor);
    const char *named = entry->subject.file ? entry->subject.file
                                            : tarn_arena_copy(arena, entry->message, strcspn(entry->message, ":"));
    const char *path = tarn_path_inside(arena, directory, named);
    return path && tarn_file_info(tarn_path_join(arena, directory, path)).kind == TARN_FILE_REGULAR ? path : NULL;
}

static void open_outside(const TarnToolContext *context, const char *file) {
    const char *path = tarn_path_join(tarn_ui_arena(context->ui), tarn_editor_directory(context->editor), file);
    if (!tarn_shell_has_window(context->shell) || !tarn_dialog_reveal_folder(path, NULL)) {
        tarn_ui_toast(context->ui, TARN_LOG_INFO, "No program here can open %s.", file);
    }
}

static void go_to_subject(const TarnToolContext *context, const TarnLogEntry *entry) {
    TarnId entity = entry->subject.entity;
    bool has_entity = !tarn_entity_is_null(tarn_entity_by_id(tarn_editor_world(context->editor), entity));
    if (has_entity) {
        tarn_select_entity(context->editor, entity);
    }
    const char *file = file_of(context, entry);
    // What a script merely printed leads to its entity, and not out of the editor.
    if (file && tarn_path_is_code(file) && (!has_entity || entry->severity >= TARN_LOG_WARNING)) {
        tarn_shell_open_code(context->editor, file, entry->subject.line);
        return;
    }
    if (has_entity) {
        return;
    }
    TarnAssetRef asset = tarn_asset_ref(file);
    if (file && tarn_assets_resolve(tarn_editor_assets(context->editor), &asset)) {
        tarn_asset_browser_reveal(context->editor, asset.id);
    } else if (file) {
        open_outside(context, file);
    } else if (!tarn_id_is_null(entity)) {
        tarn_ui_toast(context->ui, TARN_LOG_INFO, "That entity is no longer in the scene.");
    }
}

static void copy_rows(const TarnToolContext *context, uint32_t first, uint32_t end) {
    const Console *console = context->state;
    TarnBuffer text = {0};
    for (uint32_t i = first; i < end; i++) {
        tarn_buffer_format(&text, "%s%s", i > first ? "\n" : "",
                           console->messages.items[console->rows.items[i].message].entry.message);
    }
    tarn_ui_set_clipboard(context->ui, tarn_buffer_text(&text));
    tarn_buffer_free(&text);
}

static void draw_row_menu(const TarnToolContext *context, uint32_t index, const TarnLogEntry *entry) {
    TarnUi *ui = context->ui;
    if (!tarn_ui_begin_context_menu(ui, "menu")) {
        return;
    }
    if (tarn_ui_menu_item(ui, "copy", "Copy", (TarnUiMenuItem){.icon = TARN_ICON_COPY, .shortcut = "Ctrl+C"})) {
        copy_rows(context, index, index + 1);
    }
    if (tarn_ui_menu_item(ui, "copy_all", "Copy All Shown", (TarnUiMenuItem){0})) {
        copy_rows(context, 0, ((const Console *)context->state)->rows.count);
    }
    const char *file = file_of(context, entry);
    if (tarn_ui_menu_item(ui, "open", "Open File in Its Program",
                          (TarnUiMenuItem){.icon = TARN_ICON_FILE, .disabled = !file})) {
        open_outside(context, file);
    }
    tarn_ui_end_popup(ui);
}

static const char *subject_text(const TarnToolContext *context, TarnLogSubject subject) {
    const TarnWorld *world = tarn_editor_world(context->editor);
    TarnEntity entity = tarn_entity_by_id(world, subject.entity);
    if (!tarn_entity_is_null(entity)) {
        return tarn_entity_name(world, entity);
    }
    if (subject.file && subject.line > 0) {
        return tarn_ui_format(context->ui, "%s:%u", tarn_path_name(subject.file), subject.line);
    }
    return subject.file ? tarn_path_name(subject.file) : NULL;
}

static const char *beginning(TarnUi *ui, const char *text, size_t length, size_t longest) {
    return tarn_arena_copy(tarn_ui_arena(ui), text, tarn_utf8_valid_prefix(text, SDL_min(length, longest)));
}

static void draw_row(const TarnToolContext *context, uint32_t index) {
    Console *console = context->state;
    TarnUi *ui = context->ui;
    Row row = console->rows.items[index];
    const TarnLogEntry *entry = &console->messages.items[row.message].entry;
    TarnRgba color = tarn_ui_severity_color(ui, entry->severity);
    TarnUiItem item = {.label = beginning(ui, entry->message, strcspn(entry->message, "\n"), LONGEST_ROW),
                       .detail = subject_text(context, entry->subject),
                       .badge = row.repeats > 1 ? tarn_ui_format(ui, "%u", row.repeats) : NULL,
                       .icon = tarn_severity_icon(entry->severity),
                       .color = entry->severity == TARN_LOG_INFO ? 0 : color,
                       .icon_color = color,
                       .selected = entry->sequence == console->selected};
    const char *id = tarn_ui_format(ui, "%llu", (unsigned long long)entry->sequence);
    TarnUiItemEvents events = tarn_ui_item(ui, id, item);
    TarnUiArea area = tarn_ui_last(ui);
    if (item.badge) {
        tarn_ui_record(ui, tarn_ui_format(ui, "%s/repeats", id), "label", item.badge,
                       (TarnUiValue){TARN_UI_NUMBER, row.repeats, NULL}, area.rect);
    }
    if (events.select) {
        console->selected = entry->sequence;
        console->cursor = index;
        tarn_editor_touch(context->editor);
    }
    if (area.clicked[TARN_UI_LEFT]) {
        go_to_subject(context, entry);
    }
    draw_row_menu(context, index, entry);
}

static void draw_rows(const TarnToolContext *context) {
    Console *console = context->state;
    TarnUi *ui = context->ui;
    TarnUiRange range = tarn_ui_begin_list(ui, "rows", console->rows.count, 0);
    tarn_ui_follow_end(ui);
    tarn_ui_list_keys(ui, &console->cursor);
    if (console->cursor < console->rows.count) {
        const TarnLogEntry *entry = &console->messages.items[console->rows.items[console->cursor].message].entry;
        console->selected = entry->sequence;
        if (tarn_ui_list_focused(ui) && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_C, TARN_UI_CTRL})) {
            copy_rows(context, console->cursor, console->cursor + 1);
        } else if (tarn_ui_list_focused(ui) && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_RETURN, 0})) {
            go_to_subject(context, entry);
        }
    }
    for (uint32_t index = range.first; index < range.end; index++) {
        draw_row(context, index);
    }
    tarn_ui_end_list(ui);
    if (console->rows.count == 0) {
        uint32_t held = console->messages.count - console->counts[TARN_LOG_DEBUG];
        tarn_ui_draw_text(ui, tarn_ui_last(ui).rect, held > 0 ? "No message passes the filters" : "No messages",
                          (TarnUiLabel){.dim = true, .align = TARN_ALIGN_CENTER});
    }
}

// The whole of the selected message, if its row is too small for it.
static void draw_detail(const TarnToolContext *context) {
    const Console *console = context->state;
    TarnUi *ui = context->ui;
    if (console->cursor >= console->rows.count) {
        return;
    }
    const char *message = console->messages.items[console->rows.items[console->cursor].message].entry.message;
    const char *text = beginning(ui, message, strlen(message), LONGEST_DETAIL);
    if (!strchr(text, '\n') && tarn_ui_text_width(ui, text, TARN_UI_BODY) < tarn_ui_remaining(ui).width - 90) {
        return;
    }
    tarn_ui_next_height(ui, DETAIL_HEIGHT);
    tarn_ui_text_field(ui, "detail", &text, (TarnUiTextOptions){.lines = 3, .read_only = true});
}

static void evaluate(const TarnToolContext *context, const char *code) {
    Console *console = context->state;
    tarn_log_read(console->read, take_entry, console);
    uint32_t first = console->messages.count;
    tarn_log(TARN_LOG_INFO, "> %s", code);
    TarnRequest request = tarn_request_begin(context->editor, "play.eval");
    tarn_json_write_string(&request.parameters, "code", code);
    TarnJsonDocument result;
    tarn_request_send(&request, &result);
    const char *text = tarn_json_string(tarn_json_member(result.root, "text"), "");
    if (text[0]) {
        tarn_log(TARN_LOG_INFO, "%s", text);
    }
    tarn_json_free(&result);
    tarn_log_read(console->read, take_entry, console);
    // A question asked twice gets two answers, whatever Collapse says.
    for (uint32_t i = first; i < console->messages.count; i++) {
        console->messages.items[i].key = tarn_number_key(console->messages.items[i].entry.sequence);
    }
    console->selected = console->read;
    tarn_editor_touch(context->editor);
}

static void draw_prompt(const TarnToolContext *context) {
    TarnUi *ui = context->ui;
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 6, 4);
    TarnUiTextOptions options = {.placeholder = "Lua, such as tarn.find(\"Player\").position",
                                 .icon = TARN_ICON_CHEVRON_RIGHT};
    const char *code = tarn_ui_prompt(ui, "prompt", &((Console *)context->state)->prompt, options);
    tarn_ui_end_row(ui);
    if (code) {
        evaluate(context, code);
    }
}

static void draw_toolbar(const TarnToolContext *context) {
    static const char *const tooltips[] = {"Show debug messages", "Show information", "Show warnings", "Show errors"};
    Console *console = context->state;
    ConsoleSettings *settings = context->settings;
    TarnUi *ui = context->ui;
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 6, 4);
    tarn_ui_set_gap(ui, 3);
    tarn_action_button(context->shell, "console.clear");
    tarn_ui_search_box(ui, "search", &console->search, "Search messages");
    TarnUiButtonStyle toggle = {.look = TARN_UI_FLAT,
                                .toggle = true,
                                .on = settings->collapse,
                                .tooltip = "Show repeats once, with their count"};
    settings->collapse ^= tarn_ui_styled_button(ui, "collapse", "Collapse", toggle);
    toggle = (TarnUiButtonStyle){.look = TARN_UI_FLAT, .toggle = true, .on = settings->clear_on_play};
    settings->clear_on_play ^= tarn_ui_styled_button(ui, "clear_on_play", "Clear on Play", toggle);
    tarn_ui_separator(ui);
    for (int severity = 0; severity < SEVERITY_COUNT; severity++) {
        uint32_t count = console->counts[severity];
        TarnUiButtonStyle style = {.look = TARN_UI_FLAT,
                                   .icon = tarn_severity_icon((TarnSeverity)severity),
                                   .icon_color = count > 0 ? tarn_ui_severity_color(ui, (TarnSeverity)severity)
                                                           : tarn_ui_theme(ui)->text_dim,
                                   .toggle = true,
                                   .on = settings->shown & 1u << severity,
                                   .tooltip = tooltips[severity]};
        if (tarn_ui_styled_button(ui, tarn_severity_names[severity], tarn_ui_format(ui, "%u", count), style)) {
            settings->shown ^= 1u << severity;
        }
    }
    tarn_ui_end_row(ui);
}

static void draw_console(TarnToolContext *context) {
    bool is_playing = tarn_editor_mode(context->editor) != TARN_MODE_EDIT;
    bool has_room = !is_playing || tarn_ui_remaining(context->ui).height >= HEIGHT_FOR_ALL;
    tarn_ui_next_height(context->ui, TARN_UI_FILL);
    tarn_ui_begin_column(context->ui);
    tarn_ui_set_gap(context->ui, 0);
    update_rows(context->state, context->settings);
    draw_toolbar(context);
    update_rows(context->state, context->settings);
    draw_rows(context);
    if (has_room) {
        draw_detail(context);
    }
    if (is_playing) {
        draw_prompt(context);
    }
    tarn_ui_end_column(context->ui);
}

// What starting Play has logged stays, since this clears only up to the frame before.
static void update_console(TarnToolContext *context) {
    Console *console = context->state;
    bool playing = tarn_editor_mode(context->editor) != TARN_MODE_EDIT;
    if (playing && !console->was_playing && ((const ConsoleSettings *)context->settings)->clear_on_play) {
        clear_up_to(console, console->before_play);
        tarn_editor_touch(context->editor);
    }
    console->was_playing = playing;
    console->before_play = tarn_log_latest();
}

static void destroy_console(TarnToolContext *context) {
    Console *console = context->state;
    drop_oldest(console, console->messages.count);
    tarn_array_free(&console->messages);
    tarn_array_free(&console->rows);
    tarn_buffer_free(&console->search);
    tarn_ui_prompt_free(&console->prompt);
}

static const ConsoleSettings default_settings = {
    .shown = 1u << TARN_LOG_INFO | 1u << TARN_LOG_WARNING | 1u << TARN_LOG_ERROR, .collapse = true};
static const TarnField settings_fields[] = {
    TARN_FLAGS_FIELD(ConsoleSettings, shown, tarn_severity_names, "The severities that are listed."),
    TARN_FIELD(ConsoleSettings, collapse, "Lists repeats once, with their count."),
    TARN_FIELD(ConsoleSettings, clear_on_play, "Empties the console when Play starts."),
    {0}};
static const TarnStruct settings_type = {
    .name = "console", .size = sizeof(ConsoleSettings), .defaults = &default_settings, .fields = settings_fields};

TARN_TOOL(tarn_console_tool, .name = "console", .title = "Console", .icon = TARN_ICON_CONSOLE,
          .place = TARN_PLACE_BOTTOM, .order = 1, .no_padding = true, .no_scroll = true, .settings = &settings_type,
          .state_size = sizeof(Console), .destroy = destroy_console, .draw = draw_console, .update = update_console);

static bool clear(TarnCall *call) {
    clear_up_to(tarn_tool_context(call->editor, &tarn_console_tool)->state, tarn_log_latest());
    return true;
}

TARN_COMMAND(clear, .name = "console.clear", .title = "Clear Console",
             .help = "Empties the console. log.read still gives the entries.");
TARN_ACTION(clear, .name = "console.clear", .title = "Clear Console", .icon = TARN_ICON_TRASH, .menu = "Window",
            .order = 910, .command = "console.clear");
