// The ui.* commands: a program's eyes and hands on the editor's UI.
#include "core/path.h"
#include "shell/shell_local.h"

#include <SDL3/SDL_keyboard.h>
#include <string.h>

#define WAIT_STEP (1.0 / 60)
#define MAX_COORDINATE 1e6f
#define MAX_TYPED_SIZE 65536

static const char *const button_names[] = {"left", "middle", "right", NULL};

// clang-format off
#define PLACE_PARAMETERS                                                                                               \
    TARN_PARAMETER("widget", STRING, "An id from ui.tree; stands for its middle."),                                    \
    TARN_PARAMETER("point", VEC2, "Pixels from the top left, instead of a widget.")
#define BUTTON_PARAMETERS                                                                                              \
    TARN_PARAMETER("button", STRING, "Left by default.", .options = button_names),                                     \
    TARN_PARAMETER("modifiers", ANY, "Keys held meanwhile: \"Ctrl+Shift\", or [\"Ctrl\", \"Shift\"].")
// clang-format on

// Commands since the last frame may have changed what is shown.
static TarnShell *settled_shell(TarnCall *call) {
    TarnShell *shell = tarn_shell(call->editor);
    tarn_shell_settle(shell, 0, false);
    return shell;
}

static bool finish(TarnShell *shell) {
    tarn_shell_settle(shell, 0, false);
    // A window still shows the picture from before.
    tarn_shell_request_frame(shell);
    return true;
}

static bool find_widget(TarnCall *call, const char *id, TarnVec2 *point) {
    TarnUi *ui = tarn_shell(call->editor)->ui;
    const TarnUiWidget *widget = tarn_ui_find(ui, id);
    if (widget) {
        *point = tarn_rect_center(widget->rect);
        return true;
    }
    TarnSuggestion suggestion = {.typed = id};
    uint32_t count = 0;
    const TarnUiWidget *widgets = tarn_ui_widgets(ui, &count);
    for (uint32_t index = 0; index < count; index++) {
        tarn_suggestion_offer(&suggestion, widgets[index].id);
    }
    return tarn_call_reject(call, "no widget \"%s\" is visible%s", id, suggestion.hint);
}

static const TarnJson *given(const TarnJson *object, const char *key) {
    const TarnJson *value = tarn_json_member(object, key);
    return tarn_json_is(value, TARN_JSON_NULL) ? NULL : value;
}

// From an object that has either "widget" or "point".
static bool read_place(TarnCall *call, const TarnJson *place, const char *what, TarnVec2 *point) {
    const TarnJson *widget = given(place, "widget");
    const TarnJson *numbers = given(place, "point");
    if (!widget == !numbers || (widget && widget->kind != TARN_JSON_STRING)) {
        return tarn_call_reject(call, "%s needs either \"widget\", an id from ui.tree, or \"point\", as [x, y]", what);
    }
    if (widget) {
        return find_widget(call, widget->string, point);
    }
    *point = (TarnVec2){tarn_json_float(tarn_json_at(numbers, 0), NAN), tarn_json_float(tarn_json_at(numbers, 1), NAN)};
    if (numbers->kind == TARN_JSON_OBJECT) {
        *point = (TarnVec2){tarn_json_float(given(numbers, "x"), NAN), tarn_json_float(given(numbers, "y"), NAN)};
    }
    bool usable = tarn_json_count(numbers) == 2 && fabsf(point->x) < MAX_COORDINATE && fabsf(point->y) < MAX_COORDINATE;
    return usable || tarn_call_reject(call, "the \"point\" of %s must be [x, y] in pixels, below a million", what);
}

// With neither, the pointer stays where it is.
static bool read_optional_place(TarnCall *call, TarnVec2 *point) {
    if (given(call->parameters, "widget") || given(call->parameters, "point")) {
        return read_place(call, call->parameters, call->command->name, point);
    }
    TarnUi *ui = tarn_shell(call->editor)->ui;
    *point = tarn_ui_pointer(ui);
    *point = (TarnVec2){point->x * tarn_ui_frame(ui).scale, point->y * tarn_ui_frame(ui).scale};
    return true;
}

static bool add_modifiers(TarnCall *call, const TarnJson *names, uint32_t *modifiers) {
    uint32_t added = 0;
    if (names->kind != TARN_JSON_STRING) {
        return tarn_call_reject(call, "\"modifiers\" takes names such as \"Ctrl+Shift\", not %s",
                                tarn_json_describe(names));
    }
    if (!tarn_ui_modifiers_parse(names->string, &added, call->error)) {
        return tarn_call_reject(call, NULL);
    }
    *modifiers |= added;
    return true;
}

static bool read_modifiers(TarnCall *call, uint32_t *modifiers) {
    const TarnJson *names = given(call->parameters, "modifiers");
    *modifiers = 0;
    if (!tarn_json_is(names, TARN_JSON_ARRAY)) {
        return !names || add_modifiers(call, names, modifiers);
    }
    TARN_JSON_EACH(name, names) {
        if (!add_modifiers(call, name, modifiers)) {
            return false;
        }
    }
    return true;
}

static TarnUiButton read_button(const TarnCall *call) {
    return (TarnUiButton)tarn_call_option(call, "button", TARN_UI_LEFT);
}

static void write_widget_page(TarnCall *call, const TarnJson *widgets, const char *prefix, uint32_t begin,
                              uint32_t end) {
    uint32_t position = 0;
    tarn_json_begin_array(call->result, "widgets");
    TARN_JSON_EACH(widget, widgets) {
        if (tarn_text_starts_with(tarn_json_string(tarn_json_member(widget, "id"), ""), prefix)) {
            if (position >= begin && position < end) {
                tarn_json_write_value(call->result, NULL, widget);
            }
            position++;
        }
    }
    tarn_json_end_array(call->result);
}

static bool get_tree(TarnCall *call) {
    TarnUi *ui = settled_shell(call)->ui;
    const char *prefix = tarn_call_string(call, "prefix", "");
    uint32_t count = 0;
    const TarnUiWidget *widgets = tarn_ui_widgets(ui, &count);
    uint32_t matches = 0;
    for (uint32_t index = 0; index < count; index++) {
        matches += tarn_text_starts_with(widgets[index].id, prefix);
    }
    uint32_t begin = 0;
    uint32_t end = 0;
    if (!tarn_call_page(call, matches, &begin, &end)) {
        return false;
    }
    if (end - begin == count) {
        tarn_ui_write_widgets(ui, call->result, "widgets");
        return true;
    }
    TarnJsonWriter all = {0};
    tarn_ui_write_widgets(ui, &all, NULL);
    TarnJsonDocument document;
    if (!tarn_json_parse_buffer(&document, "widgets", &all.text, call->error)) {
        return false;
    }
    write_widget_page(call, document.root, prefix, begin, end);
    tarn_json_free(&document);
    return true;
}

TARN_COMMAND(get_tree, .name = "ui.tree", .title = "Read the UI", .flags = TARN_COMMAND_READ_ONLY,
             .unavailable = tarn_shell_unless_in_frame,
             .help =
                 "Gives the visible \"widgets\": {id, kind, label, value, enabled, rect}. Ids are stable paths; rect "
                 "is x, y, width and height in pixels from the top left.",
             .parameters = {TARN_PARAMETER("prefix", STRING, "Only ids that start with this, such as \"inspector/\"."),
                            TARN_PAGING_PARAMETERS});

static bool click(TarnCall *call) {
    TarnShell *shell = settled_shell(call);
    TarnVec2 point = {0};
    uint32_t modifiers = 0;
    if (!read_place(call, call->parameters, "ui.click", &point) || !read_modifiers(call, &modifiers)) {
        return false;
    }
    tarn_ui_send_click(shell->ui, point, read_button(call), (uint32_t)tarn_call_integer(call, "count", 1), modifiers);
    return finish(shell);
}

TARN_COMMAND(click, .name = "ui.click", .title = "Click", .unavailable = tarn_shell_unless_in_frame,
             .help = "Clicks with real input events, and returns once the UI has settled.",
             .parameters = {PLACE_PARAMETERS, BUTTON_PARAMETERS,
                            TARN_PARAMETER("count", INTEGER, "2 for a double click.", .min = 1, .max = 3)});

static bool drag(TarnCall *call) {
    TarnShell *shell = settled_shell(call);
    TarnVec2 from = {0};
    TarnVec2 to = {0};
    uint32_t modifiers = 0;
    if (!read_place(call, tarn_call_json(call, "from"), "\"from\"", &from) ||
        !read_place(call, tarn_call_json(call, "to"), "\"to\"", &to) || !read_modifiers(call, &modifiers)) {
        return false;
    }
    tarn_ui_send_drag(shell->ui, from, to, read_button(call), modifiers);
    return finish(shell);
}

TARN_COMMAND(drag, .name = "ui.drag", .title = "Drag", .unavailable = tarn_shell_unless_in_frame,
             .help = "Presses, moves and releases with real input events, and returns once the UI has settled.",
             .parameters = {TARN_REQUIRED("from", OBJECT, "{\"widget\": id} or {\"point\": [x, y]}."),
                            TARN_REQUIRED("to", OBJECT, "The same."), BUTTON_PARAMETERS});

static bool hover(TarnCall *call) {
    TarnShell *shell = settled_shell(call);
    TarnVec2 point = {0};
    if (!read_place(call, call->parameters, "ui.hover", &point)) {
        return false;
    }
    tarn_ui_send_motion(shell->ui, point);
    return finish(shell);
}

TARN_COMMAND(hover, .name = "ui.hover", .title = "Move the Pointer", .unavailable = tarn_shell_unless_in_frame,
             .help = "Moves the pointer. After ui.press, this drags.", .parameters = {PLACE_PARAMETERS});

static bool send_button(TarnCall *call, bool down) {
    TarnShell *shell = settled_shell(call);
    TarnVec2 point = {0};
    uint32_t modifiers = 0;
    if (!read_optional_place(call, &point) || !read_modifiers(call, &modifiers)) {
        return false;
    }
    if (given(call->parameters, "widget") || given(call->parameters, "point")) {
        tarn_ui_send_motion(shell->ui, point);
    }
    if (down) {
        tarn_ui_send_modifiers(shell->ui, modifiers, true);
    }
    tarn_ui_send_button(shell->ui, point, read_button(call), down, 1);
    if (!down) {
        tarn_ui_send_modifiers(shell->ui, modifiers, false);
    }
    return finish(shell);
}

static bool press(TarnCall *call) {
    return send_button(call, true);
}

TARN_COMMAND(press, .name = "ui.press", .title = "Press a Button", .unavailable = tarn_shell_unless_in_frame,
             .help = "Holds a button of the pointer, and the modifiers, until ui.release names them.",
             .parameters = {PLACE_PARAMETERS, BUTTON_PARAMETERS});

static bool release(TarnCall *call) {
    return send_button(call, false);
}

TARN_COMMAND(release, .name = "ui.release", .title = "Release a Button", .unavailable = tarn_shell_unless_in_frame,
             .help = "Lets go of a button of the pointer, by default where the pointer is, and then of the modifiers.",
             .parameters = {PLACE_PARAMETERS, BUTTON_PARAMETERS});

static bool scroll(TarnCall *call) {
    TarnShell *shell = settled_shell(call);
    TarnVec2 point = {0};
    if (!read_optional_place(call, &point)) {
        return false;
    }
    tarn_ui_send_wheel(shell->ui, point, (TarnVec2){0, (float)tarn_call_number(call, "notches", 0)});
    return finish(shell);
}

TARN_COMMAND(scroll, .name = "ui.scroll", .title = "Scroll", .unavailable = tarn_shell_unless_in_frame,
             .help = "Turns the wheel, by default where the pointer is.",
             .parameters = {TARN_REQUIRED("notches", NUMBER, "Positive scrolls up.", .min = -1e6, .max = 1e6),
                            PLACE_PARAMETERS});

static bool send_key(TarnCall *call) {
    const char *text = tarn_call_string(call, "key", "");
    bool taps = !given(call->parameters, "down");
    bool down = tarn_call_bool(call, "down", true);
    TarnUiChord chord = {0};
    bool modifiers_alone = text[0] && tarn_ui_modifiers_parse(text, &chord.modifiers, NULL);
    if (!modifiers_alone && !tarn_ui_chord_parse(text, &chord, call->error)) {
        return tarn_call_reject(call, NULL);
    }
    TarnShell *shell = settled_shell(call);
    if (taps && chord.key) {
        tarn_ui_send_key(shell->ui, chord);
        return finish(shell);
    }
    if (down) {
        tarn_ui_send_modifiers(shell->ui, chord.modifiers, true);
    }
    if (chord.key) {
        tarn_ui_send_key_state(shell->ui, chord.key, down);
    }
    if (!down || taps) {
        tarn_ui_send_modifiers(shell->ui, chord.modifiers, false);
    }
    return finish(shell);
}

TARN_COMMAND(send_key, .name = "ui.key", .title = "Press a Key", .unavailable = tarn_shell_unless_in_frame,
             .help = "Presses a key with real input events, and returns once the UI has settled.",
             .parameters = {
                 TARN_REQUIRED("key", STRING, "Such as \"Ctrl+Z\", \"F1\", \"Enter\" or \"Shift\"."),
                 TARN_PARAMETER("down", BOOL, "True holds it, and false lets go. By default it is tapped.")});

static bool type_text(TarnCall *call) {
    const char *text = tarn_call_string(call, "text", "");
    if (strlen(text) > MAX_TYPED_SIZE) {
        return tarn_call_reject(call, "\"text\" is longer than %d bytes", MAX_TYPED_SIZE);
    }
    TarnShell *shell = settled_shell(call);
    tarn_ui_send_text(shell->ui, text);
    return finish(shell);
}

TARN_COMMAND(type_text, .name = "ui.type", .title = "Type", .unavailable = tarn_shell_unless_in_frame,
             .help = "Types into the field that has the keyboard, and returns once the UI has settled.",
             .parameters = {TARN_REQUIRED("text", STRING, "A newline is the Enter key, and a tab the Tab key.")});

static bool pass_time(TarnCall *call) {
    TarnShell *shell = settled_shell(call);
    int64_t steps = llround(tarn_call_number(call, "seconds", 0) / WAIT_STEP);
    for (int64_t step = 0; step < steps; step++) {
        tarn_editor_update(call->editor, WAIT_STEP);
        tarn_shell_settle(shell, WAIT_STEP, false);
    }
    return finish(shell);
}

TARN_COMMAND(pass_time, .name = "ui.wait", .title = "Let Time Pass", .unavailable = tarn_shell_unless_in_frame,
             .help = "Runs frames of 1/60 s, as fast as they go. With no window, the UI's clock moves only here: for "
                     "tooltips, toasts and held keys.",
             .parameters = {TARN_REQUIRED("seconds", NUMBER, "How long.", .min = 0, .max = 60)});

static const char *unless_window(TarnEditor *editor) {
    return tarn_shell(editor)->window ? "the window decides the size" : tarn_shell_unless_in_frame(editor);
}

static bool resize(TarnCall *call) {
    TarnShell *shell = tarn_shell(call->editor);
    shell->width = (uint32_t)tarn_call_integer(call, "width", shell->width);
    shell->height = (uint32_t)tarn_call_integer(call, "height", shell->height);
    shell->display_scale = (float)tarn_call_number(call, "scale", shell->display_scale);
    return finish(shell);
}

TARN_COMMAND(resize, .name = "ui.resize", .title = "Resize the UI", .unavailable = unless_window,
             .help = "Sets the size of the UI when there is no window. It starts as 1600 by 900 at scale 1.",
             .parameters = {TARN_PARAMETER("width", INTEGER, "Pixels.", .min = 64, .max = TARN_TARGET_LIMIT),
                            TARN_PARAMETER("height", INTEGER, "Pixels.", .min = 64, .max = TARN_TARGET_LIMIT),
                            TARN_PARAMETER("scale", NUMBER, "The display's scale.", .min = 0.5, .max = 4)});

static bool take_screenshot(TarnCall *call) {
    const char *written = tarn_call_string(call, "path", "");
    if (!tarn_text_ends_with_folded(written, ".png")) {
        return tarn_call_reject(call, "\"path\" must end in .png");
    }
    TarnShell *shell = settled_shell(call);
    const char *path = tarn_path_join(&call->arena, tarn_editor_directory(call->editor), written);
    TarnTarget *target = tarn_target_create(shell->width, shell->height, call->error);
    if (!target) {
        return false;
    }
    bool saved = tarn_shell_draw(shell, 0, target, call->error) && tarn_target_save_png(target, path, call->error);
    tarn_target_destroy(target);
    tarn_json_write_string(call->result, "path", path);
    tarn_json_write_integer(call->result, "width", shell->width);
    tarn_json_write_integer(call->result, "height", shell->height);
    return saved;
}

TARN_COMMAND(take_screenshot, .name = "ui.screenshot", .title = "Screenshot of the Editor",
             .unavailable = tarn_shell_unless_in_frame,
             .help = "Saves a picture of the whole editor, and gives its \"path\", \"width\" and \"height\".",
             .parameters = {TARN_REQUIRED("path", STRING, "A .png file.")});
