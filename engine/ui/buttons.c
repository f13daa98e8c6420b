// Buttons, checkboxes, sections and tabs.
#include "ui/local.h"

#define ARROW_WIDTH 14.0f
#define BOX_SIZE 16.0f

static bool presses_by_default(TarnUi *ui, const UiWidget *widget) {
    const UiPopup *popup = tarn_ui_current_popup(ui);
    bool other_button = ui->focus != 0 && ui->focus == ui->focused_button;
    return widget->enabled && popup && popup->kind == UI_POPUP_MODAL && !other_button &&
           tarn_ui_take_key(ui, SDLK_RETURN, 0);
}

static void draw_button(TarnUi *ui, const UiWidget *widget, const char *label, TarnUiButtonStyle style) {
    const TarnUiTheme *theme = &ui->theme;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    const TarnRgba fills[] = {theme->control, theme->accent, tarn_rgba_mix(theme->error, 0x500000FF, 0.38f), 0};
    bool flat = style.look == TARN_UI_FLAT;
    bool colored = style.look == TARN_UI_PRIMARY || style.look == TARN_UI_DANGER || (style.on && !flat);
    TarnRgba fill = style.on ? tarn_rgba_fade(theme->accent, flat ? 0.38f : 1) : fills[style.look];
    TarnRgba ink = colored ? theme->text_on_accent : theme->text;
    if (flat && style.on) {
        ink = tarn_rgba_mix(theme->accent_text, theme->text_on_accent, 0.45f);
    } else if (flat && !widget->area.hovered) {
        ink = tarn_rgba_mix(theme->text, theme->text_dim, style.toggle ? 0.7f : 0.3f);
    }
    tarn_draw_rect(list, widget->rect, theme->radius, tarn_ui_shade(ui, widget, fill));
    TarnRect rect = tarn_rect_inset(widget->rect, label ? 6 : 0, 0);
    if (style.arrow) {
        TarnVec2 center = tarn_rect_center(tarn_ui_cut_right(&rect, ARROW_WIDTH));
        tarn_draw_icon(list, TARN_ICON_CHEVRON_DOWN, (TarnVec2){center.x - (label ? 0 : 3), center.y}, 12,
                       tarn_ui_ink(widget, ink));
    }
    TarnUiLabel text = {.color = tarn_ui_ink(widget, ink),
                        .align = TARN_ALIGN_CENTER,
                        .icon = style.icon,
                        .icon_color = tarn_ui_ink(widget, style.icon_color ? style.icon_color : ink)};
    bool fits = tarn_ui_draw_line(ui, rect, label, text);
    tarn_ui_tooltip(ui, style.tooltip || fits ? style.tooltip : label);
    tarn_ui_draw_focus(ui, widget);
}

bool tarn_ui_styled_button(TarnUi *ui, const char *id, const char *label, TarnUiButtonStyle style) {
    const TarnUiTheme *theme = &ui->theme;
    label = label && label[0] ? label : NULL;
    float width = theme->control_height + (style.arrow ? ARROW_WIDTH - 2 : 0);
    if (label) {
        width = tarn_ui_text_width(ui, label, TARN_UI_BODY) + (style.look == TARN_UI_FLAT ? 14.0f : 24.0f) +
                (style.icon != TARN_ICON_NONE ? theme->icon_size + 6 : 0) + (style.arrow ? ARROW_WIDTH : 0);
    }
    UiSize size = {.width = width, .height = theme->control_height};
    UiWidget widget = tarn_ui_widget(ui, id, size, UI_TAB_STOP | UI_KEEPS_FOCUS);
    bool pressed = tarn_ui_activated(ui, &widget) || (style.look == TARN_UI_PRIMARY && presses_by_default(ui, &widget));
    if (widget.visible) {
        draw_button(ui, &widget, label, style);
        const char *name =
            label || !style.tooltip ? label : tarn_arena_copy(&ui->arena, style.tooltip, strcspn(style.tooltip, "\n"));
        tarn_ui_describe(ui, &widget, style.toggle ? "toggle" : "button", name,
                         style.toggle ? tarn_ui_bool_value(style.on) : tarn_ui_no_value());
    }
    return pressed;
}

bool tarn_ui_button(TarnUi *ui, const char *id, const char *label) {
    return tarn_ui_styled_button(ui, id, label, (TarnUiButtonStyle){0});
}

bool tarn_ui_icon_button(TarnUi *ui, const char *id, TarnIcon icon, const char *tooltip) {
    return tarn_ui_styled_button(ui, id, NULL,
                                 (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = icon, .tooltip = tooltip});
}

bool tarn_ui_icon_toggle(TarnUi *ui, const char *id, TarnIcon icon, const char *tooltip, bool on) {
    TarnUiButtonStyle style = {.look = TARN_UI_FLAT, .icon = icon, .toggle = true, .on = on, .tooltip = tooltip};
    return tarn_ui_styled_button(ui, id, NULL, style);
}

bool tarn_ui_part_button(TarnUi *ui, const char *id, TarnRect rect, TarnIcon icon, const char *tooltip,
                         TarnRgba color) {
    UiWidget widget = tarn_ui_part(ui, id, rect, 0);
    if (widget.visible) {
        TarnDrawList *list = tarn_ui_draw_list(ui);
        float side = tarn_min(tarn_min(rect.width, rect.height), 20);
        tarn_draw_rect(list, tarn_ui_centered(rect, side, side), ui->theme.radius, tarn_ui_shade(ui, &widget, 0));
        tarn_draw_icon(list, icon, tarn_rect_center(rect), ui->theme.icon_size,
                       widget.area.hovered ? ui->theme.text : tarn_ui_ink(&widget, color));
        tarn_ui_offer_tooltip(ui, &widget, tooltip);
        tarn_ui_describe(ui, &widget, "button", tooltip, tarn_ui_no_value());
    }
    return tarn_ui_activated(ui, &widget);
}

static void draw_check_box(TarnUi *ui, const UiWidget *widget, TarnRect box, bool on) {
    const TarnUiTheme *theme = &ui->theme;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    bool marked = on || widget->mixed;
    tarn_draw_rect(list, box, theme->radius, tarn_ui_shade(ui, widget, marked ? theme->accent : theme->field));
    if (marked) {
        tarn_draw_icon(list, widget->mixed ? TARN_ICON_MINUS : TARN_ICON_CHECK, tarn_rect_center(box), 14,
                       tarn_ui_ink(widget, theme->text_on_accent));
    } else {
        tarn_draw_border(list, box, theme->radius, 1, tarn_ui_ink(widget, tarn_rgba_fade(theme->text_dim, 0.4f)));
    }
    if (widget->area.focused && ui->focus_ring) {
        tarn_draw_border(list, box, theme->radius, 1.5f, marked ? theme->text : theme->accent_text);
    }
}

TarnUiEdit tarn_ui_checkbox(TarnUi *ui, const char *id, const char *label, bool *value) {
    float text_width = tarn_ui_text_width(ui, label, TARN_UI_BODY);
    UiSize size = {.width = BOX_SIZE + (text_width > 0 ? text_width + 10 : 4), .height = ui->theme.control_height};
    UiWidget widget = tarn_ui_widget(ui, id, size, UI_TAB_STOP);
    bool pressed = tarn_ui_activated(ui, &widget);
    if (pressed) {
        *value = widget.mixed || !*value;
        widget.mixed = 0;
    }
    if (widget.visible) {
        TarnRect rect = widget.rect;
        draw_check_box(ui, &widget, tarn_ui_centered(tarn_ui_cut_left(&rect, BOX_SIZE), BOX_SIZE, BOX_SIZE), *value);
        tarn_ui_cut_left(&rect, 6);
        tarn_ui_draw_line(ui, rect, label, (TarnUiLabel){.color = tarn_ui_ink(&widget, ui->theme.text)});
        tarn_ui_describe(ui, &widget, "checkbox", label, tarn_ui_bool_value(*value));
    }
    return pressed ? tarn_ui_instant_edit() : (TarnUiEdit){0};
}

static void section_buttons(TarnUi *ui, TarnRect *rect, TarnUiSectionStyle style, TarnUiSection *result) {
    TarnRgba dim = ui->theme.text_dim;
    if (style.removable) {
        result->remove = tarn_ui_part_button(ui, "remove", tarn_ui_cut_right(rect, 22), TARN_ICON_CLOSE, "Remove", dim);
    }
    if (style.has_menu) {
        result->menu |= tarn_ui_part_button(ui, "more", tarn_ui_cut_right(rect, 22), TARN_ICON_MORE, "More", dim);
    }
    if (style.has_switch) {
        UiWidget box = tarn_ui_part(ui, "enabled", tarn_ui_cut_right(rect, 24), 0);
        result->switched = tarn_ui_activated(ui, &box);
        draw_check_box(ui, &box, tarn_ui_centered(box.rect, BOX_SIZE, BOX_SIZE), style.switched_on);
        tarn_ui_describe(ui, &box, "checkbox", "Enabled", tarn_ui_bool_value(style.switched_on));
    }
}

TarnUiSection tarn_ui_section(TarnUi *ui, const char *id, const char *label, bool *open, TarnUiSectionStyle style) {
    const TarnUiTheme *theme = &ui->theme;
    UiSize size = {.width = 160, .height = theme->control_height + 2, .share_x = 1};
    UiWidget widget = tarn_ui_widget(ui, id, size, UI_TAB_STOP);
    TarnUiSection result = {.toggled = tarn_ui_activated(ui, &widget)};
    result.menu = style.has_menu && widget.area.clicked[TARN_UI_RIGHT];
    if (open) {
        *open ^= result.toggled;
        result.open = *open;
    } else {
        UiState *state = tarn_ui_state(ui, widget.key);
        state->folded ^= result.toggled;
        state->lasting = state->folded;
        result.open = !state->folded;
    }
    if (!widget.visible) {
        return result;
    }
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRect rect = tarn_rect_inset(widget.rect, 2, 0);
    tarn_draw_rect(list, widget.rect, theme->radius, tarn_ui_shade(ui, &widget, theme->header));
    tarn_draw_icon(list, result.open ? TARN_ICON_CHEVRON_DOWN : TARN_ICON_CHEVRON_RIGHT,
                   tarn_rect_center(tarn_ui_cut_left(&rect, 20)), 14, tarn_ui_ink(&widget, theme->text_dim));
    tarn_ui_describe(ui, &widget, "section", label, tarn_ui_bool_value(result.open));
    tarn_ui_push_id(ui, id);
    section_buttons(ui, &rect, style, &result);
    tarn_ui_pop_id(ui);
    bool off = style.has_switch && !style.switched_on;
    TarnUiLabel text = {.role = TARN_UI_STRONG,
                        .color = tarn_ui_ink(&widget, off ? theme->text_dim : theme->text),
                        .icon = style.icon,
                        .icon_color = tarn_ui_ink(&widget, off ? theme->text_dim : theme->accent_text)};
    tarn_ui_draw_line(ui, rect, label, text);
    tarn_ui_draw_focus(ui, &widget);
    tarn_ui_tooltip(ui, style.help);
    return result;
}

bool tarn_ui_tabs(TarnUi *ui, const char *id, uint32_t *current, const char *const *labels, uint32_t count) {
    const TarnUiTheme *theme = &ui->theme;
    float total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += tarn_ui_text_width(ui, labels[i], TARN_UI_BODY) + 24;
    }
    UiWidget strip = tarn_ui_widget(ui, id, (UiSize){.width = total, .height = theme->control_height + 4, .share_x = 1},
                                    UI_TAB_STOP);
    uint32_t before = *current;
    if (strip.area.focused && count > 0) {
        *current = tarn_ui_take_key(ui, SDLK_RIGHT, 0) ? (*current + 1) % count : *current;
        *current = tarn_ui_take_key(ui, SDLK_LEFT, 0) ? (*current + count - 1) % count : *current;
    }
    tarn_ui_describe(ui, &strip, "tabs", NULL, tarn_ui_text_value(*current < count ? labels[*current] : ""));
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRect rest = strip.rect;
    tarn_draw_rect(list, (TarnRect){rest.x, rest.y + rest.height - 1, rest.width, 1}, 0, theme->line);
    tarn_ui_push_id(ui, id);
    tarn_ui_begin_disabled(ui, !strip.enabled);
    for (uint32_t i = 0; i < count; i++) {
        float width = (tarn_ui_text_width(ui, labels[i], TARN_UI_BODY) + 24) * tarn_min(strip.rect.width / total, 1);
        UiWidget tab = tarn_ui_part(ui, labels[i], tarn_ui_cut_left(&rest, width), 0);
        *current = tab.area.pressed[TARN_UI_LEFT] ? i : *current;
        TarnRgba ink = *current == i || tab.area.hovered ? theme->text : theme->text_dim;
        tarn_ui_draw_line(ui, tab.rect, labels[i],
                          (TarnUiLabel){.color = tarn_ui_ink(&tab, ink), .align = TARN_ALIGN_CENTER});
        if (*current == i) {
            TarnRect mark = tarn_rect_inset(tab.rect, 4, 0);
            tarn_draw_rect(list, tarn_ui_cut_bottom(&mark, 2), 1, tarn_ui_ink(&tab, theme->accent_text));
        }
        tarn_ui_describe(ui, &tab, "tab", labels[i], tarn_ui_bool_value(*current == i));
    }
    tarn_ui_end_disabled(ui);
    tarn_ui_pop_id(ui);
    tarn_ui_draw_focus(ui, &strip);
    return *current != before;
}
