// Number fields, vectors and sliders.
#include "ui/local.h"

#include <float.h>

#define LARGEST_EXACT_INTEGER 9007199254740992.0
#define SLIDER_FIELD_WIDTH 58.0f
#define KNOB_RADIUS 6.0f

TarnNumberText tarn_ui_number_text(double value, int decimals) {
    if (!(fabs(value) < 1e16)) {
        return fabs(value) <= (double)FLT_MAX ? tarn_float_text((float)value) : tarn_double_text(value);
    }
    TarnNumberText number = tarn_fixed_text(value, decimals);
    while (strchr(number.text, '.') && strchr("0.", number.text[number.length - 1])) {
        number.text[--number.length] = 0;
    }
    return strcmp(number.text, "-0") == 0 ? (TarnNumberText){"0", 1} : number;
}

static bool has_range(TarnUiNumberOptions options) {
    return options.min < options.max && isfinite(options.max - options.min);
}

static double limit(double value, TarnUiNumberOptions options) {
    if (options.integer) {
        value = fmax(fmin(round(value), LARGEST_EXACT_INTEGER), -LARGEST_EXACT_INTEGER);
    }
    value = options.min < options.max ? fmax(fmin(value, options.max), options.min) : value;
    return value == 0 ? 0 : value;
}

// To the power of ten at or below `grain`, so that a drag gives 1.23 and not 1.2299999.
static double round_to(double value, double grain) {
    double exponent = floor(log10(grain) + 1e-9);
    double power = pow(10, fabs(exponent));
    return exponent < 0 ? round(value * power) / power : round(value / power) * power;
}

static double drag_step(TarnUiNumberOptions options, double start) {
    if (options.step > 0) {
        return options.step;
    }
    double step = fmax(options.integer ? 0.2 : 0.02, fabs(start) / 500);
    return has_range(options) ? fmin(step, (options.max - options.min) / 200) : step;
}

static void set_value(TarnUi *ui, UiKey key, double *value, double wanted, TarnUiEdit *edit) {
    // The capture remembers the result too, for a caller that keeps only what is committed.
    if (wanted != (ui->edit_key == key ? ui->capture.result : *value)) {
        tarn_ui_change_edit(ui, key, edit);
    }
    ui->capture.result = wanted;
    *value = wanted;
}

static void finish_drag(TarnUi *ui, const UiWidget *widget, double *value, TarnUiEdit *edit) {
    if (ui->edit_key == widget->key && (widget->area.cancelled || widget->area.released[TARN_UI_LEFT])) {
        *value = widget->area.cancelled ? ui->capture.start_value : ui->capture.result;
        tarn_ui_end_edit(ui, widget->key, edit, !widget->area.cancelled);
    }
}

static TarnUiEdit drag_number(TarnUi *ui, const UiWidget *widget, double *value, TarnUiNumberOptions options) {
    UiCapture *capture = &ui->capture;
    TarnUiArea area = widget->area;
    TarnUiEdit edit = {0};
    if (area.pressed[TARN_UI_LEFT]) {
        capture->start_value = *value;
        capture->value = *value;
    }
    float movement = area.drag_began ? capture->travel.x : area.delta.x;
    if (area.dragging && area.held[TARN_UI_LEFT] && movement != 0) {
        double step = drag_step(options, capture->start_value) * (ui->input.modifiers & TARN_UI_SHIFT ? 0.1 : 1);
        TarnUiNumberOptions unrounded = {.min = options.min, .max = options.max};
        capture->value = limit(capture->value + (double)movement * step, unrounded);
        double grain = ui->input.modifiers & TARN_UI_CTRL ? step * 50 : step;
        set_value(ui, widget->key, value, limit(round_to(capture->value, grain), options), &edit);
    }
    finish_drag(ui, widget, value, &edit);
    // An inspector lies against the edge of the screen, where the pointer would otherwise stop.
    if (area.dragging && area.held[TARN_UI_LEFT]) {
        capture->reached_edge |= area.pointer.x <= 1 || area.pointer.x >= ui->screen.width - 2;
        ui->status.locks_pointer |= capture->reached_edge;
    }
    if (area.hovered || area.dragging) {
        tarn_ui_set_cursor(ui, SDL_SYSTEM_CURSOR_EW_RESIZE);
    }
    return edit;
}

static TarnUiEdit accept_typed(TarnUi *ui, const char *text, bool mixed, double *value, TarnUiNumberOptions options) {
    if (options.unit && tarn_text_ends_with(text, options.unit)) {
        text = tarn_arena_copy(&ui->arena, text, strlen(text) - strlen(options.unit));
    }
    TarnError error;
    double typed = 0;
    if (!text[strspn(text, " ")]) {
        return (TarnUiEdit){0};
    }
    if (!tarn_ui_evaluate(text, &typed, &error)) {
        tarn_ui_toast(ui, TARN_LOG_WARNING, "%s", error.message);
        return (TarnUiEdit){0};
    }
    typed = limit(typed, options);
    bool differs = mixed || typed != *value;
    *value = typed;
    return differs ? tarn_ui_instant_edit() : (TarnUiEdit){0};
}

static TarnNumberText exact_text(double value, bool integer) {
    if (integer) {
        return tarn_ui_number_text(value, 0);
    }
    bool is_float = fabs(value) <= (double)FLT_MAX && (double)(float)value == value;
    return is_float ? tarn_float_text((float)value) : tarn_double_text(value);
}

// Drops decimals before it cuts the number short.
static void draw_number(TarnUi *ui, const UiWidget *widget, TarnRect rect, double value, TarnUiNumberOptions options) {
    TarnNumberText number = {"—", 0};
    float width = 0;
    for (int decimals = fabs(value) < 0.01 ? 5 : 3; decimals >= 0 && !widget->mixed; decimals--) {
        number = tarn_ui_number_text(value, decimals);
        width = tarn_ui_text_width(ui, number.text, TARN_UI_BODY);
        if (width <= rect.width) {
            break;
        }
    }
    TarnRgba color = tarn_ui_ink(widget, widget->mixed ? ui->theme.text_dim : ui->theme.text);
    tarn_ui_draw_line(ui, rect, number.text, (TarnUiLabel){.color = color});
    tarn_ui_cut_left(&rect, width + (tarn_text_equal(options.unit, "°") ? 0.0f : 3.0f));
    if (options.unit && !widget->mixed && tarn_ui_text_width(ui, options.unit, TARN_UI_BODY) <= rect.width) {
        tarn_ui_draw_line(ui, rect, options.unit, (TarnUiLabel){.color = tarn_ui_ink(widget, ui->theme.text_dim)});
    }
}

TarnUiEdit tarn_ui_number(TarnUi *ui, const char *id, double *value, TarnUiNumberOptions options) {
    UiWidget widget =
        tarn_ui_place_widget(ui, id, (UiSize){.width = 72, .height = ui->theme.control_height, .share_x = 1});
    bool was_typing = ui->editor.key == widget.key;
    tarn_ui_interact(ui, &widget, was_typing ? TARN_UI_TAKES_FOCUS : UI_TAB_STOP);
    ui->surface.last = widget;
    TarnUiEdit edit = was_typing ? (TarnUiEdit){0} : drag_number(ui, &widget, value, options);
    if (!was_typing && widget.area.clicked[TARN_UI_LEFT]) {
        ui->focus = widget.key;
        ui->focus_seen = true;
    }
    TarnRect rect = tarn_rect_inset(widget.rect, 6, 0);
    rect.width += 3;
    TarnRect prefix =
        tarn_ui_cut_left(&rect, options.prefix ? tarn_ui_text_width(ui, options.prefix, TARN_UI_SMALL) + 5 : 0);
    UiTyping typing = {0};
    if (was_typing || ui->focus == widget.key) {
        TarnNumberText text = widget.mixed ? (TarnNumberText){0} : exact_text(*value, options.integer);
        typing = tarn_ui_type(ui, &widget, rect, text.text, (UiTypingOptions){.one_word = true, .owns_escape = true});
        edit = typing.finished && typing.differs ? accept_typed(ui, typing.text, widget.mixed, value, options) : edit;
        edit.entered = typing.entered;
    }
    if (!widget.visible) {
        return edit;
    }
    if (!typing.active) {
        tarn_ui_draw_field(ui, &widget, false);
        draw_number(ui, &widget, rect, *value, options);
    }
    if (options.prefix) {
        TarnRgba color = tarn_ui_ink(&widget, options.prefix_color ? options.prefix_color : ui->theme.text_dim);
        tarn_ui_draw_line(ui, prefix, options.prefix,
                          (TarnUiLabel){.role = TARN_UI_STRONG, .size = ui->theme.small_font_size, .color = color});
    }
    tarn_ui_describe(ui, &widget, "number", options.prefix, tarn_ui_number_value(*value));
    return edit;
}

TarnUiEdit tarn_ui_float(TarnUi *ui, const char *id, float *value, TarnUiNumberOptions options) {
    double wide = (double)*value;
    TarnUiEdit edit = tarn_ui_number(ui, id, &wide, options);
    if (edit.changed || edit.committed || edit.cancelled) {
        *value = (float)fmax(fmin(wide, (double)FLT_MAX), -(double)FLT_MAX);
    }
    return edit;
}

TarnUiEdit tarn_ui_vector(TarnUi *ui, const char *id, float *values, uint32_t count, TarnUiNumberOptions options) {
    static const char *const ids[] = {"x", "y", "z", "w"};
    static const char *const prefixes[] = {"X", "Y", "Z", "W"};
    TARN_REQUIRE(count <= 4);
    uint32_t mixed = ui->next.mixed;
    TarnUiEdit edit = {0};
    tarn_ui_push_id(ui, id);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 2);
    for (uint32_t i = 0; i < count; i++) {
        options.prefix = prefixes[i];
        options.prefix_color = ui->theme.axes[i];
        tarn_ui_next_mixed(ui, mixed & 1U << i);
        TarnUiEdit part = tarn_ui_float(ui, ids[i], &values[i], options);
        part.parts = part.changed || part.committed || part.cancelled ? 1U << i : 0;
        tarn_ui_merge_edit(&edit, part);
    }
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
    return edit;
}

static TarnUiEdit slider_track(TarnUi *ui, const char *id, double *value, TarnUiNumberOptions options) {
    const TarnUiTheme *theme = &ui->theme;
    UiWidget widget = tarn_ui_widget(ui, id, (UiSize){.width = 100, .height = theme->control_height, .share_x = 1}, 0);
    TarnRect rail = tarn_ui_centered(widget.rect, tarn_max(widget.rect.width - 2 * KNOB_RADIUS - 2, 1), 4);
    double range = options.max - options.min;
    TarnUiEdit edit = {0};
    if (widget.area.pressed[TARN_UI_LEFT]) {
        ui->capture.start_value = *value;
    }
    if (widget.area.held[TARN_UI_LEFT]) {
        double wanted = options.min + range * (double)((widget.area.pointer.x - rail.x) / rail.width);
        double grain = range / (ui->input.modifiers & TARN_UI_CTRL ? 10 : 100);
        set_value(ui, widget.key, value, limit(round_to(wanted, grain), options), &edit);
    }
    finish_drag(ui, &widget, value, &edit);
    if (widget.visible) {
        TarnDrawList *list = tarn_ui_draw_list(ui);
        float filled = rail.width * (float)fmax(fmin((*value - options.min) / range, 1), 0);
        bool lit = widget.area.hovered || widget.area.held[TARN_UI_LEFT];
        tarn_draw_rect(list, rail, 2, tarn_ui_ink(&widget, theme->field));
        if (!widget.mixed) {
            tarn_draw_rect(list, (TarnRect){rail.x, rail.y, filled, rail.height}, 2,
                           tarn_ui_ink(&widget, theme->accent));
            tarn_draw_circle(list, (TarnVec2){rail.x + filled, rail.y + 2}, KNOB_RADIUS + (lit ? 0.5f : -0.5f),
                             widget.enabled ? theme->text : theme->text_disabled);
        }
        tarn_ui_describe(ui, &widget, "slider", NULL, tarn_ui_number_value(*value));
    }
    return edit;
}

TarnUiEdit tarn_ui_slider(TarnUi *ui, const char *id, double *value, TarnUiNumberOptions options) {
    if (!has_range(options)) {
        return tarn_ui_number(ui, id, value, options);
    }
    uint32_t mixed = ui->next.mixed;
    tarn_ui_begin_row(ui);
    tarn_ui_next_mixed(ui, mixed);
    TarnUiEdit edit = slider_track(ui, tarn_ui_format(ui, "%s/track", id), value, options);
    tarn_ui_next_mixed(ui, mixed);
    tarn_ui_next_width(ui, SLIDER_FIELD_WIDTH);
    tarn_ui_merge_edit(&edit, tarn_ui_number(ui, id, value, options));
    tarn_ui_end_row(ui);
    return edit;
}
