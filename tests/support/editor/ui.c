#include "support/editor/ui.h"

#include "shell/action.h"

#include <string.h>

static const TarnJson *visible_widgets(TarnEditor *editor) {
    return test_at(test_do(editor, "ui.tree", "{}"), "widgets");
}

static const char *text_of(const TarnJson *widget, const char *key) {
    return tarn_json_string(tarn_json_member(widget, key), "");
}

// For text that may hold quotes, which test_do cannot take.
static void send(TarnRequest *request) {
    if (!tarn_request_send(request, NULL)) {
        fail_msg("%s failed; set TARN_LOG=error to see why", request->method);
    }
}

static const char *point_text(TarnVec2 point) {
    return test_format("[%s, %s]", tarn_float_text(point.x).text, tarn_float_text(point.y).text);
}

static const char *button_text(const char *button, const char *modifiers) {
    return test_format("\"button\": \"%s\", \"modifiers\": \"%s\"", button ? button : "left",
                       modifiers ? modifiers : "");
}

const TarnJson *test_ui_find(TarnEditor *editor, const char *id) {
    const TarnJson *widgets = visible_widgets(editor);
    TARN_JSON_EACH(widget, widgets) {
        if (tarn_text_equal(text_of(widget, "id"), id)) {
            return widget;
        }
    }
    return NULL;
}

const TarnJson *test_ui_widget(TarnEditor *editor, const char *id) {
    const TarnJson *found = test_ui_find(editor, id);
    if (!found) {
        TarnSuggestion suggestion = {.typed = id};
        const TarnJson *widgets = visible_widgets(editor);
        TARN_JSON_EACH(widget, widgets) {
            tarn_suggestion_offer(&suggestion, text_of(widget, "id"));
        }
        fail_msg("no widget \"%s\" is visible%s", id, suggestion.hint);
    }
    return found;
}

const char *test_ui_labelled(TarnEditor *editor, const char *prefix, const char *label) {
    const TarnJson *widgets = visible_widgets(editor);
    TARN_JSON_EACH(widget, widgets) {
        if (tarn_text_starts_with(text_of(widget, "id"), prefix) && tarn_text_equal(text_of(widget, "label"), label)) {
            return text_of(widget, "id");
        }
    }
    return NULL;
}

TarnRect test_ui_rect(TarnEditor *editor, const char *id) {
    const TarnJson *rect = test_at(test_ui_widget(editor, id), "rect");
    return (TarnRect){tarn_json_float(tarn_json_at(rect, 0), 0), tarn_json_float(tarn_json_at(rect, 1), 0),
                      tarn_json_float(tarn_json_at(rect, 2), 0), tarn_json_float(tarn_json_at(rect, 3), 0)};
}

TarnVec2 test_ui_center(TarnEditor *editor, const char *id) {
    return tarn_rect_center(test_ui_rect(editor, id));
}

double test_ui_number(TarnEditor *editor, const char *id) {
    const TarnJson *value = test_at(test_ui_widget(editor, id), "value");
    assert_true(tarn_json_is(value, TARN_JSON_NUMBER));
    return value->number;
}

const char *test_ui_text(TarnEditor *editor, const char *id) {
    const TarnJson *widget = test_ui_widget(editor, id);
    return tarn_json_string(tarn_json_member(widget, "value"), text_of(widget, "label"));
}

bool test_ui_has_toast(TarnEditor *editor, const char *part) {
    const TarnJson *widgets = visible_widgets(editor);
    TARN_JSON_EACH(widget, widgets) {
        if (tarn_text_starts_with(text_of(widget, "id"), "toasts/") && strstr(text_of(widget, "label"), part)) {
            return true;
        }
    }
    return false;
}

void test_ui_click(TarnEditor *editor, const char *id) {
    test_ui_click_with(editor, id, NULL, NULL);
}

void test_ui_double_click(TarnEditor *editor, const char *id) {
    test_do(editor, "ui.click", "{'widget': '%s', 'count': 2}", id);
}

void test_ui_click_with(TarnEditor *editor, const char *id, const char *button, const char *modifiers) {
    test_do(editor, "ui.click", "{'widget': '%s', %s}", id, button_text(button, modifiers));
}

void test_ui_click_at(TarnEditor *editor, TarnVec2 point, const char *button, const char *modifiers) {
    test_do(editor, "ui.click", "{'point': %s, %s}", point_text(point), button_text(button, modifiers));
}

void test_ui_drag(TarnEditor *editor, const char *from, const char *to) {
    test_do(editor, "ui.drag", "{'from': {'widget': '%s'}, 'to': {'widget': '%s'}}", from, to);
}

void test_ui_drag_points(TarnEditor *editor, TarnVec2 from, TarnVec2 to, const char *button, const char *modifiers) {
    test_do(editor, "ui.drag", "{'from': {'point': %s}, 'to': {'point': %s}, %s}", point_text(from), point_text(to),
            button_text(button, modifiers));
}

void test_ui_press(TarnEditor *editor, TarnVec2 point, const char *button) {
    test_do(editor, "ui.press", "{'point': %s, %s}", point_text(point), button_text(button, NULL));
}

void test_ui_hover(TarnEditor *editor, TarnVec2 point) {
    test_do(editor, "ui.hover", "{'point': %s}", point_text(point));
}

void test_ui_release(TarnEditor *editor, const char *button) {
    test_do(editor, "ui.release", "{%s}", button_text(button, NULL));
}

void test_ui_scroll(TarnEditor *editor, TarnVec2 point, float notches) {
    test_do(editor, "ui.scroll", "{'point': %s, 'notches': %s}", point_text(point), tarn_float_text(notches).text);
}

void test_ui_key(TarnEditor *editor, const char *key) {
    test_do(editor, "ui.key", "{'key': '%s'}", key);
}

void test_ui_hold(TarnEditor *editor, const char *key, bool down) {
    test_do(editor, "ui.key", "{'key': '%s', 'down': %s}", key, down ? "true" : "false");
}

void test_ui_type(TarnEditor *editor, const char *text) {
    TarnRequest request = tarn_request_begin(editor, "ui.type");
    tarn_json_write_string(&request.parameters, "text", text);
    send(&request);
}

void test_ui_enter(TarnEditor *editor, const char *id, const char *text) {
    test_ui_click(editor, id);
    test_ui_key(editor, "Ctrl+A");
    if (*text) {
        test_ui_type(editor, text);
    } else {
        test_ui_key(editor, "Backspace");
    }
    test_ui_key(editor, "Enter");
}

void test_ui_menu(TarnEditor *editor, const char *action) {
    const TarnAction *found = tarn_action_find(action);
    if (!found || !found->menu) {
        fail_msg("no menu has an action \"%s\"", action);
        return;
    }
    for (const char *slash = strchr(found->menu, '/'); slash; slash = strchr(slash + 1, '/')) {
        test_ui_click(editor, test_format("menu/%.*s", (int)(slash - found->menu), found->menu));
    }
    test_ui_click(editor, test_format("menu/%s", found->menu));
    test_ui_click(editor, test_format("menu/%s/%s", found->menu, action));
}

void test_ui_wait(TarnEditor *editor, double seconds) {
    test_do(editor, "ui.wait", "{'seconds': %s}", tarn_double_text(seconds).text);
}

void test_ui_resize(TarnEditor *editor, int width, int height, double scale) {
    test_do(editor, "ui.resize", "{'width': %d, 'height': %d, 'scale': %s}", width, height,
            tarn_double_text(scale).text);
}

void test_ui_screenshot(TarnEditor *editor, const char *name) {
    test_do(editor, "ui.screenshot", "{'path': '%s'}", test_path(name));
}
