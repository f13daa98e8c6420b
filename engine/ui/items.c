// The rows of lists and trees, and the tiles of grids.
#include "ui/local.h"

#define UNFOLD_DELAY 0.7
#define BUTTON_WIDTH 22.0f
// However deep a row is, this much is left for its label.
#define LEAST_LABEL_WIDTH 110.0f

TarnUiItemEvents tarn_ui_item_events(const UiWidget *widget, bool selected) {
    TarnUiArea area = widget->area;
    return (TarnUiItemEvents){.select = area.clicked[TARN_UI_LEFT] || (area.pressed[TARN_UI_RIGHT] && !selected),
                              .activate = area.double_clicked};
}

void tarn_ui_draw_item_background(TarnUi *ui, const UiWidget *widget, bool selected) {
    bool hovered = ui->capture.key == 0 ? tarn_ui_pointer_over(ui, widget->rect) : widget->area.hovered;
    TarnRgba color = selected ? ui->theme.selection : (hovered && widget->enabled ? ui->theme.hover : 0);
    tarn_draw_rect(tarn_ui_draw_list(ui), tarn_rect_inset(widget->rect, 2, 0), ui->theme.radius - 1, color);
}

static void rename_field(TarnUi *ui, TarnRect rect, const char *name, TarnUiItemEvents *events) {
    if (ui->editor.key != tarn_ui_key(ui, "name")) {
        tarn_ui_focus(ui, "name");
    }
    UiWidget field = tarn_ui_part(ui, "name", rect, TARN_UI_TAKES_FOCUS);
    UiTyping typing =
        tarn_ui_type(ui, &field, tarn_rect_inset(rect, 4, 0), name, (UiTypingOptions){.owns_escape = true});
    events->rename_ended = typing.finished || typing.cancelled;
    events->new_name = typing.finished && typing.differs ? typing.text : NULL;
    tarn_ui_describe(ui, &field, "text", NULL, tarn_ui_text_value(typing.text));
}

static bool fold_arrow(TarnUi *ui, const UiWidget *row, TarnRect rect, bool open) {
    UiWidget arrow = tarn_ui_part(ui, "fold", rect, 0);
    tarn_draw_icon(tarn_ui_draw_list(ui), open ? TARN_ICON_CHEVRON_DOWN : TARN_ICON_CHEVRON_RIGHT,
                   tarn_rect_center(rect), 14, arrow.area.hovered ? ui->theme.text : ui->theme.text_dim);
    tarn_ui_describe(ui, &arrow, "fold", NULL, tarn_ui_bool_value(open));
    if (!open && ui->drag.active && ui->hot.key == row->key && row->key != ui->capture.key) {
        double left = ui->hot_since + UNFOLD_DELAY - ui->frame.time;
        if (left <= 0) {
            ui->hot_since = (double)INFINITY;
            return true;
        }
        tarn_ui_wake_in(ui, left + 1e-3);
    }
    return arrow.area.pressed[TARN_UI_LEFT];
}

// Buttons that do not show are still there, so that a click needs no hover before it.
static void row_buttons(TarnUi *ui, const UiWidget *row, TarnRect *rect, const TarnUiItem *item,
                        TarnUiItemEvents *events) {
    bool hovered = tarn_ui_pointer_over(ui, row->rect) && !ui->drag.active;
    TarnRect rest = *rect;
    for (uint32_t i = TARN_UI_ROW_BUTTONS; i > 0; i--) {
        const TarnUiRowButton *button = &item->buttons[i - 1];
        if (!button->id) {
            continue;
        }
        UiWidget widget = tarn_ui_part(ui, button->id, tarn_ui_cut_right(&rest, BUTTON_WIDTH), 0);
        if (hovered || button->on) {
            TarnRgba color = button->on ? tarn_rgba_mix(ui->theme.text_dim, ui->theme.text, 0.4f) : ui->theme.text_dim;
            tarn_draw_icon(tarn_ui_draw_list(ui), button->icon, tarn_rect_center(widget.rect), ui->theme.icon_size,
                           widget.area.hovered ? ui->theme.text_on_accent : color);
            *rect = rest;
        }
        tarn_ui_offer_tooltip(ui, &widget, button->tooltip);
        tarn_ui_describe(ui, &widget, "toggle", button->tooltip, tarn_ui_bool_value(button->on));
        events->buttons[i - 1] = tarn_ui_activated(ui, &widget);
    }
}

static void draw_badge(TarnUi *ui, TarnRect *rect, const char *text) {
    float width = tarn_max(tarn_ui_text_width(ui, text, TARN_UI_SMALL) + 10, 18);
    TarnRect pill = tarn_ui_centered(tarn_ui_cut_right(rect, width + 6), width, 16);
    tarn_draw_rect(tarn_ui_draw_list(ui), pill, 8, tarn_rgba_fade(ui->theme.hover, 2));
    tarn_ui_draw_line(ui, pill, text, (TarnUiLabel){.role = TARN_UI_SMALL, .align = TARN_ALIGN_CENTER});
}

static TarnRgba item_ink(const TarnUi *ui, const UiWidget *widget, const TarnUiItem *item, TarnRgba color) {
    return tarn_rgba_fade(tarn_ui_ink(widget, color ? color : ui->theme.text), item->dim ? 0.5f : 1);
}

static void draw_label(TarnUi *ui, const UiWidget *row, TarnRect rect, const TarnUiItem *item) {
    if (!tarn_ui_draw_line(ui, rect, item->label, (TarnUiLabel){.color = item_ink(ui, row, item, item->color)})) {
        tarn_ui_tooltip(ui, item->label);
        return;
    }
    if (item->detail) {
        tarn_ui_cut_left(&rect, tarn_ui_text_width(ui, item->label, TARN_UI_BODY) + 8);
        TarnRgba color = tarn_rgba_fade(ui->theme.text_dim, item->selected ? 1 : 0.7f);
        if (rect.width >= tarn_min(tarn_ui_text_width(ui, item->detail, TARN_UI_SMALL), 60)) {
            rect.y += 1;
            tarn_ui_draw_line(ui, rect, item->detail,
                              (TarnUiLabel){.role = TARN_UI_SMALL, .color = item_ink(ui, row, item, color)});
        }
    }
}

static float indent_row(TarnUi *ui, TarnRect *rect, uint32_t depth) {
    float step = ui->theme.indent;
    float indent = tarn_min(step * (float)depth, step * floorf(tarn_max(rect->width - LEAST_LABEL_WIDTH, 0) / step));
    for (uint32_t level = 0; step * (float)level < indent; level++) {
        TarnRect guide = {rect->x + step * (float)level + 9, rect->y, 1, rect->height};
        tarn_draw_rect(tarn_ui_draw_list(ui), guide, 0, tarn_rgba_fade(ui->theme.line, 0.7f));
    }
    tarn_ui_cut_left(rect, indent);
    return indent;
}

TarnUiItemEvents tarn_ui_item(TarnUi *ui, const char *id, TarnUiItem item) {
    const TarnUiTheme *theme = &ui->theme;
    item.label = item.label ? item.label : "";
    UiWidget row = tarn_ui_widget(ui, id, (UiSize){.width = 200, .height = theme->row_height, .share_x = 1}, 0);
    TarnUiItemEvents events = tarn_ui_item_events(&row, item.selected);
    if (!row.visible && !item.renaming) {
        return events;
    }
    tarn_ui_draw_item_background(ui, &row, item.selected);
    tarn_ui_describe(ui, &row, "row", item.label, tarn_ui_bool_value(item.selected));
    tarn_ui_push_id(ui, id);
    TarnRect rect = tarn_rect_inset(row.rect, 4, 0);
    ui->surface.last.indent = indent_row(ui, &rect, item.depth) + (item.in_tree ? 16.0f : 0);
    TarnRect fold = tarn_ui_cut_left(&rect, item.in_tree || item.has_children ? 18 : 4);
    events.toggle = item.has_children && fold_arrow(ui, &row, fold, item.open);
    if (item.icon != TARN_ICON_NONE) {
        TarnRect place = tarn_ui_cut_left(&rect, theme->icon_size + 6);
        tarn_draw_icon(tarn_ui_draw_list(ui), item.icon,
                       (TarnVec2){place.x + theme->icon_size / 2, tarn_rect_center(place).y}, theme->icon_size,
                       item_ink(ui, &row, &item, item.icon_color ? item.icon_color : item.color));
    }
    if (item.renaming) {
        rename_field(ui, (TarnRect){rect.x - 4, rect.y + 1, rect.width + 4, rect.height - 2}, item.label, &events);
    } else {
        row_buttons(ui, &row, &rect, &item, &events);
        if (item.badge) {
            draw_badge(ui, &rect, item.badge);
        }
        draw_label(ui, &row, rect, &item);
    }
    tarn_ui_pop_id(ui);
    return events;
}

TarnUiItemEvents tarn_ui_tile(TarnUi *ui, const char *id, TarnUiItem item) {
    item.label = item.label ? item.label : "";
    UiWidget tile = tarn_ui_widget(ui, id, (UiSize){.width = 88, .height = 104}, 0);
    TarnUiItemEvents events = tarn_ui_item_events(&tile, item.selected);
    if (!tile.visible && !item.renaming) {
        return events;
    }
    TarnDrawList *list = tarn_ui_draw_list(ui);
    tarn_ui_draw_item_background(ui, &tile, item.selected);
    tarn_ui_describe(ui, &tile, "tile", item.label, tarn_ui_bool_value(item.selected));
    TarnRect picture = tarn_rect_inset(tile.rect, 6, 4);
    TarnRect detail = tarn_ui_cut_bottom(&picture, item.detail || tile.rect.height >= tile.rect.width + 14 ? 14 : 0);
    TarnRect label = tarn_rect_inset(tarn_ui_cut_bottom(&picture, 22), -3, 0);
    if (item.picture) {
        // Pictures are square.
        float side = tarn_min(picture.width, picture.height);
        tarn_draw_image(list, tarn_ui_centered(picture, side, side), item.picture, TARN_UV_WHOLE,
                        item_ink(ui, &tile, &item, 0xFFFFFFFF));
    } else {
        float size = tarn_clamp(8 * floorf(tarn_min(picture.width, picture.height) * 0.7f / 8), 16, 64);
        tarn_draw_icon(
            list, item.icon, tarn_rect_center(picture), size,
            item_ink(ui, &tile, &item, item.icon_color || item.selected ? item.icon_color : ui->theme.text_dim));
    }
    if (item.badge) {
        TarnRect corner = tarn_ui_cut_top(&picture, 20);
        draw_badge(ui, &corner, item.badge);
    }
    TarnUiLabel style = {
        .size = ui->theme.font_size - 1, .color = item_ink(ui, &tile, &item, item.color), .align = TARN_ALIGN_CENTER};
    if (item.renaming) {
        tarn_ui_push_id(ui, id);
        rename_field(ui, label, item.label, &events);
        tarn_ui_pop_id(ui);
    } else if (!tarn_ui_draw_line(ui, label, item.label, style)) {
        tarn_ui_tooltip(ui, item.label);
    }
    tarn_ui_draw_line(ui, detail, item.detail,
                      (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true, .align = TARN_ALIGN_CENTER});
    return events;
}
