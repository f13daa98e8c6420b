#include "tools/curves/curve_editor.h"

#include "tools/curves/graph.h"
#include "tools/fields/fields.h"
#include "ui/drags.h"

#define KEY_REACH 7.0f
#define TANGENT_LENGTH 34.0f
#define STEEPEST 1e6f
#define ZOOM_PER_NOTCH 0.85f

typedef struct CurvePreset {
    const char *name;
    uint32_t count;
    TarnCurveKey keys[5];
} CurvePreset;

#define SMOOTH TARN_CURVE_SMOOTH

// clang-format off
static const CurvePreset presets[] = {
    {"constant", 2, {{.value = 1}, {.time = 1, .value = 1}}},
    {"rise", 2, {{.value = 0}, {.time = 1, .value = 1}}},
    {"fall", 2, {{.value = 1}, {.time = 1}}},
    {"ease_in", 2, {{0, 0, SMOOTH, 0, 0}, {1, 1, SMOOTH, 2, 2}}},
    {"ease_out", 2, {{0, 0, SMOOTH, 2, 2}, {1, 1, SMOOTH, 0, 0}}},
    {"ease_in_out", 2, {{0, 0, SMOOTH, 0, 0}, {1, 1, SMOOTH, 0, 0}}},
    {"bell", 3, {{0, 0, SMOOTH, 0, 0}, {0.5f, 1, SMOOTH, 0, 0}, {1, 0, SMOOTH, 0, 0}}},
    {"burst", 3, {{0, 0, SMOOTH, 12, 12}, {0.15f, 1, SMOOTH, 0, 0}, {1, 0, SMOOTH, -0.5f, -0.5f}}},
    {"overshoot", 3, {{0, 0, SMOOTH, 4, 4}, {0.55f, 1.15f, SMOOTH, 0, 0}, {1, 1, SMOOTH, 0, 0}}},
};
// clang-format on

typedef struct CurvePass {
    TarnUi *ui;
    TarnCurve *curve;
    TarnCurveView *view;
    TarnCurveOptions options;
    TarnGraph graph;
    TarnUiEdit edit;
    bool is_active; // the pointer or the keyboard is here
} CurvePass;

static TarnCurveKey *selected_key(const CurvePass *pass) {
    uint32_t selected = pass->view->selected;
    return selected > 0 && selected <= pass->curve->keys.count ? &pass->curve->keys.items[selected - 1] : NULL;
}

// The nearest key before or after it in time, or NULL.
static TarnCurveKey *neighbour(const TarnCurve *curve, float time, float side) {
    TarnCurveKey *nearest = NULL;
    for (uint32_t i = 0; i < curve->keys.count; i++) {
        TarnCurveKey *key = &curve->keys.items[i];
        if ((key->time - time) * side > 0 && (!nearest || (key->time - nearest->time) * side < 0)) {
            nearest = key;
        }
    }
    return nearest;
}

static float rounded(float value, float step) {
    double result = round((double)value / (double)step) * (double)step;
    return isfinite(result) ? (float)(round(result * 1e6) / 1e6) + 0.0f : value;
}

// To about what a pixel is worth, so that files hold short numbers. Ctrl keeps to the grid.
static TarnVec2 settle(const CurvePass *pass, TarnVec2 place) {
    const TarnGraph *graph = &pass->graph;
    bool coarse = tarn_ui_modifiers(pass->ui) & TARN_UI_CTRL;
    float time_step = tarn_graph_step(graph->high.x - graph->low.x, graph->rect.width, coarse ? 11 : 0.5f);
    float value_step = tarn_graph_step(graph->high.y - graph->low.y, graph->rect.height, coarse ? 11 : 0.5f);
    float time = rounded(place.x, pass->options.snap > 0 ? pass->options.snap : time_step);
    return (TarnVec2){pass->options.bounded ? tarn_clamp(time, pass->options.start, pass->options.end) : time,
                      rounded(place.y, value_step)};
}

static void add_key(CurvePass *pass, TarnVec2 point) {
    TarnCurve *curve = pass->curve;
    TarnVec2 place = settle(pass, tarn_graph_place(&pass->graph, point));
    const TarnCurveKey *before = neighbour(curve, place.x, -1);
    TarnCurveKey key = {.time = place.x, .value = place.y, .next = before ? before->next : TARN_CURVE_LINEAR};
    // On the line, the new key keeps the curve's shape.
    float on_curve = tarn_curve_at(curve, place.x);
    if (fabsf(tarn_graph_point(&pass->graph, (TarnVec2){place.x, on_curve}).y - point.y) < KEY_REACH) {
        key.value = on_curve;
    }
    if (key.next == TARN_CURVE_SMOOTH) {
        float reach = (pass->graph.high.x - pass->graph.low.x) * 1e-3f;
        float slope = (tarn_curve_at(curve, place.x + reach) - tarn_curve_at(curve, place.x - reach)) / (2 * reach);
        key.slope_in = key.slope_out = rounded(slope, 1e-3f);
    }
    tarn_array_push(&curve->keys, key);
    pass->view->selected = curve->keys.count;
    pass->edit = TARN_UI_INSTANT_EDIT;
}

static bool can_remove(const CurvePass *pass) {
    return selected_key(pass) && pass->curve->keys.count > (pass->options.needs_key ? 1u : 0);
}

static void remove_key(CurvePass *pass) {
    tarn_array_remove(&pass->curve->keys, pass->view->selected - 1);
    pass->view->selected = 0;
    pass->edit = TARN_UI_INSTANT_EDIT;
}

static void navigate(CurvePass *pass, TarnUiArea area) {
    TarnCurveView *view = pass->view;
    if (area.hovered && tarn_ui_shortcut(pass->ui, (TarnUiChord){SDLK_F, 0})) {
        view->is_placed = false;
    }
    // It holds still through a drag, or the key would run away from the pointer.
    if (!(view->low.x < view->high.x && view->low.y < view->high.y) ||
        (!view->is_placed && !tarn_ui_is_held(pass->ui))) {
        TarnGraph fitted = tarn_graph_fit(pass->graph.rect, pass->curve, pass->options.start, pass->options.end);
        view->low = fitted.low;
        view->high = fitted.high;
    }
    TarnGraph graph = {pass->graph.rect, view->low, view->high};
    TarnVec2 anchor = tarn_graph_place(&graph, area.pointer);
    if (area.dragging && (area.held[TARN_UI_MIDDLE] || area.held[TARN_UI_RIGHT])) {
        TarnVec2 from =
            tarn_graph_place(&graph, (TarnVec2){area.pointer.x - area.delta.x, area.pointer.y - area.delta.y});
        view->low = (TarnVec2){view->low.x + from.x - anchor.x, view->low.y + from.y - anchor.y};
        view->high = (TarnVec2){view->high.x + from.x - anchor.x, view->high.y + from.y - anchor.y};
        view->is_placed = true;
    }
    if (area.wheel.y != 0) {
        float factor = powf(ZOOM_PER_NOTCH, tarn_clamp(area.wheel.y, -20, 20));
        view->low = (TarnVec2){tarn_lerp(anchor.x, view->low.x, factor), tarn_lerp(anchor.y, view->low.y, factor)};
        view->high = (TarnVec2){tarn_lerp(anchor.x, view->high.x, factor), tarn_lerp(anchor.y, view->high.y, factor)};
        view->is_placed = true;
    }
    pass->graph.low = view->low;
    pass->graph.high = view->high;
}

static TarnUiArea handle(CurvePass *pass, const char *id, TarnVec2 point, const TarnCurveKey *key) {
    tarn_ui_next_rect(pass->ui, (TarnRect){point.x - KEY_REACH, point.y - KEY_REACH, 2 * KEY_REACH, 2 * KEY_REACH});
    TarnUiArea area = tarn_ui_area(pass->ui, id, "handle", TARN_UI_TAKES_FOCUS);
    pass->is_active |= area.hovered || area.focused;
    if (area.pressed[TARN_UI_LEFT]) {
        pass->view->grabbed = *key;
    }
    return area;
}

// Returns whether the drag goes on.
static bool follow_drag(CurvePass *pass, TarnUiArea area, TarnCurveKey *key) {
    TarnUiEdit edit = tarn_ui_drag_edit(area);
    tarn_ui_merge_edit(&pass->edit, edit);
    if (edit.cancelled) {
        *key = pass->view->grabbed;
    }
    return edit.changed;
}

static TarnVec2 key_point(const CurvePass *pass, const TarnCurveKey *key) {
    return tarn_graph_point(&pass->graph, (TarnVec2){key->time, key->value});
}

static void drag_key(CurvePass *pass, TarnUiArea area, TarnCurveKey *key) {
    const TarnCurveKey *grabbed = &pass->view->grabbed;
    TarnVec2 travel = {area.pointer.x - area.press.x, area.pointer.y - area.press.y};
    if (tarn_ui_modifiers(pass->ui) & TARN_UI_SHIFT) {
        travel = fabsf(travel.x) > fabsf(travel.y) ? (TarnVec2){travel.x, 0} : (TarnVec2){0, travel.y};
    }
    TarnVec2 from = key_point(pass, grabbed);
    TarnVec2 place = settle(pass, tarn_graph_place(&pass->graph, (TarnVec2){from.x + travel.x, from.y + travel.y}));
    key->time = travel.x != 0 ? place.x : grabbed->time;
    key->value = travel.y != 0 ? place.y : grabbed->value;
}

static void draw_keys(CurvePass *pass, TarnRect frame) {
    const TarnUiTheme *theme = tarn_ui_theme(pass->ui);
    for (uint32_t i = 0; i < pass->curve->keys.count; i++) {
        TarnCurveKey *key = &pass->curve->keys.items[i];
        if (!tarn_rect_contains(frame, key_point(pass, key)) && pass->view->selected != i + 1) {
            continue;
        }
        TarnUiArea area = handle(pass, tarn_ui_format(pass->ui, "key/%u", i), key_point(pass, key), key);
        pass->view->selected = area.pressed[TARN_UI_LEFT] ? i + 1 : pass->view->selected;
        if (follow_drag(pass, area, key)) {
            drag_key(pass, area, key);
        }
        bool is_selected = pass->view->selected == i + 1;
        TarnDrawList *list = tarn_ui_draw_list(pass->ui);
        tarn_draw_circle(list, key_point(pass, key), area.hovered || is_selected ? 6 : 5, theme->field);
        tarn_draw_circle(list, key_point(pass, key), area.hovered || is_selected ? 4.5f : 3.5f,
                         is_selected ? theme->warning : theme->text);
    }
}

// `side` is -1 for the one that comes in. Two that were in line stay so, unless Alt is held.
static void draw_tangent(CurvePass *pass, TarnCurveKey *key, float side) {
    const TarnGraph *graph = &pass->graph;
    float *slope = side < 0 ? &key->slope_in : &key->slope_out;
    float steepness = graph->rect.height / (graph->high.y - graph->low.y) * (graph->high.x - graph->low.x) /
                      tarn_max(graph->rect.width, 1);
    float angle = atanf(*slope * steepness);
    TarnVec2 from = key_point(pass, key);
    TarnVec2 tip = {from.x + side * TANGENT_LENGTH * cosf(angle), from.y - side * TANGENT_LENGTH * sinf(angle)};
    TarnUiArea area = handle(pass, side < 0 ? "in" : "out", tip, key);
    if (follow_drag(pass, area, key)) {
        const TarnCurveKey *grabbed = &pass->view->grabbed;
        float run = tarn_max((area.pointer.x - from.x) * side, 1);
        float wanted =
            rounded(tarn_clamp((from.y - area.pointer.y) * side / run / steepness, -STEEPEST, STEEPEST), 1e-3f);
        bool both = grabbed->slope_in == grabbed->slope_out && !(tarn_ui_modifiers(pass->ui) & TARN_UI_ALT);
        key->slope_in = both ? wanted : grabbed->slope_in;
        key->slope_out = both ? wanted : grabbed->slope_out;
        *slope = wanted;
    }
    TarnRgba color = tarn_ui_theme(pass->ui)->warning;
    tarn_draw_line(tarn_ui_draw_list(pass->ui), from, tip, 1, tarn_rgba_fade(color, 0.7f));
    tarn_draw_ring(tarn_ui_draw_list(pass->ui), tip, area.hovered ? 4.5f : 3.5f, 1.5f, color);
}

static void draw_tangents(CurvePass *pass) {
    TarnCurveKey *key = selected_key(pass);
    const TarnCurveKey *before = key ? neighbour(pass->curve, key->time, -1) : NULL;
    if (before && before->next == TARN_CURVE_SMOOTH) {
        draw_tangent(pass, key, -1);
    }
    if (key && key->next == TARN_CURVE_SMOOTH && neighbour(pass->curve, key->time, 1)) {
        draw_tangent(pass, key, 1);
    }
}

static void draw_graph(CurvePass *pass) {
    TarnUi *ui = pass->ui;
    const TarnUiTheme *theme = tarn_ui_theme(ui);
    TarnDrawList *list = tarn_ui_draw_list(ui);
    // Among other rows, the wheel alone scrolls those.
    bool zooms = pass->options.height <= 0 || tarn_ui_modifiers(ui) & TARN_UI_CTRL;
    tarn_ui_next_height(ui, pass->options.height > 0 ? pass->options.height : TARN_UI_FILL);
    TarnUiArea area = tarn_ui_area(ui, "graph", "graph", TARN_UI_TAKES_FOCUS | (zooms ? TARN_UI_TAKES_WHEEL : 0));
    TarnRect frame = area.rect;
    pass->is_active = area.hovered || area.focused;
    pass->graph.rect =
        (TarnRect){frame.x + 34, frame.y + 14, tarn_max(frame.width - 50, 1), tarn_max(frame.height - 38, 1)};
    navigate(pass, area);
    if (area.double_clicked) {
        add_key(pass, area.pointer);
    } else if (area.pressed[TARN_UI_LEFT]) {
        pass->view->selected = 0;
    }
    tarn_draw_rect(list, frame, theme->radius, theme->field);
    tarn_draw_push_clip(list, frame);
    tarn_graph_draw_grid(ui, &pass->graph, frame);
    TarnRect plotted = {pass->graph.rect.x, frame.y, pass->graph.rect.width, frame.height};
    tarn_graph_draw_curve(ui, &pass->graph, plotted, pass->curve,
                          pass->options.color ? pass->options.color : theme->accent_text);
    if (pass->options.has_playhead) {
        float x = tarn_graph_point(&pass->graph, (TarnVec2){pass->options.playhead, 0}).x;
        tarn_draw_rect(list, (TarnRect){x, frame.y, 1, frame.height}, 0, theme->error);
    }
    if (pass->curve->keys.count == 0) {
        tarn_ui_draw_text(ui, frame, "Double-click to add a key",
                          (TarnUiLabel){.dim = true, .align = TARN_ALIGN_CENTER});
    }
    draw_tangents(pass);
    draw_keys(pass, frame);
    tarn_draw_pop_clip(list);
}

static void use_preset(CurvePass *pass, const CurvePreset *preset) {
    float length = pass->options.end - pass->options.start;
    pass->curve->keys.count = 0;
    for (uint32_t i = 0; i < preset->count; i++) {
        TarnCurveKey key = preset->keys[i];
        key.time = pass->options.start + key.time * length;
        key.slope_in /= length;
        key.slope_out /= length;
        tarn_array_push(&pass->curve->keys, key);
    }
    *pass->view = (TarnCurveView){0};
    pass->edit = TARN_UI_INSTANT_EDIT;
}

static void draw_presets(CurvePass *pass) {
    TarnUi *ui = pass->ui;
    if (tarn_ui_icon_button(ui, "presets", TARN_ICON_STAR, "Presets")) {
        tarn_ui_open_popup(ui, "preset", TARN_UI_BELOW_LAST);
    }
    tarn_ui_next_width(ui, 190);
    if (!tarn_ui_begin_popup(ui, "preset")) {
        return;
    }
    for (const CurvePreset *preset = presets; preset < presets + TARN_COUNT(presets); preset++) {
        if (tarn_ui_menu_item(ui, preset->name, tarn_title_of_name(tarn_ui_arena(ui), preset->name),
                              (TarnUiMenuItem){0})) {
            use_preset(pass, preset);
        }
        TarnRect row = tarn_ui_last(ui).rect;
        TarnCurve shape = {.keys = {.items = (TarnCurveKey *)preset->keys, .count = preset->count}};
        tarn_curve_draw(ui, (TarnRect){row.x + row.width - 48, row.y + 5, 40, row.height - 10}, &shape,
                        tarn_ui_theme(ui)->text_dim);
    }
    tarn_ui_end_popup(ui);
}

static void draw_key_row(CurvePass *pass) {
    static const char *const segments[] = {"Linear", "Step", "Smooth"};
    TarnUi *ui = pass->ui;
    TarnCurveKey none = {0};
    TarnCurveKey *key = selected_key(pass) ? selected_key(pass) : &none;
    TarnUiNumberOptions time = {.prefix = "T", .step = 0.005};
    if (pass->options.bounded) {
        time.min = pass->options.start;
        time.max = pass->options.end;
    }
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 3);
    tarn_ui_begin_disabled(ui, key == &none);
    tarn_ui_merge_edit(&pass->edit, tarn_ui_float(ui, "time", &key->time, time));
    tarn_ui_merge_edit(&pass->edit, tarn_ui_float(ui, "value", &key->value, (TarnUiNumberOptions){.prefix = "V"}));
    uint32_t next = key->next;
    tarn_ui_next_width(ui, 84);
    tarn_ui_merge_edit(&pass->edit, tarn_ui_combo(ui, "next", &next, segments, TARN_COUNT(segments)));
    tarn_ui_tooltip(ui, "How the curve goes on to the next key");
    key->next = (TarnCurveSegment)next;
    tarn_ui_end_disabled(ui);
    tarn_ui_next_enabled(ui, can_remove(pass));
    if (tarn_ui_icon_button(ui, "remove", TARN_ICON_TRASH, "Delete the key")) {
        remove_key(pass);
    }
    draw_presets(pass);
    tarn_ui_end_row(ui);
}

TarnUiEdit tarn_curve_editor(TarnUi *ui, const char *id, TarnCurve *curve, TarnCurveView *view,
                             TarnCurveOptions options) {
    options.end = options.start < options.end ? options.end : options.start + 1;
    CurvePass pass = {.ui = ui, .curve = curve, .view = view, .options = options};
    tarn_ui_push_id(ui, id);
    draw_graph(&pass);
    draw_key_row(&pass);
    tarn_ui_pop_id(ui);
    // It takes the key even with nothing to delete, which would otherwise delete the selected entity.
    if (pass.is_active && tarn_ui_shortcut(ui, (TarnUiChord){SDLK_DELETE, 0}) && can_remove(&pass)) {
        remove_key(&pass);
    }
    if (pass.edit.committed) {
        tarn_sort_by_time(curve->keys.items, curve->keys.count, sizeof(TarnCurveKey), &view->selected);
        pass.edit.changed = true;
    }
    pass.edit.parts = 0;
    return pass.edit;
}
