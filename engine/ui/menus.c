// Menu bars, menus and their items.
#include "ui/local.h"

// Long enough to cross other items on the way into a submenu.
#define SUBMENU_DELAY 0.2
#define ICON_COLUMN 24.0f

typedef struct MenuRow {
    UiWidget widget;
    bool chosen;
    bool by_key;
    bool rested; // under the pointer for the delay
} MenuRow;

void tarn_ui_begin_menu_bar(TarnUi *ui, const char *id) {
    tarn_ui_push_id(ui, id);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);
    tarn_ui_set_padding(ui, 4, 4);
    ui->bar_menus.count = 0;
}

void tarn_ui_end_menu_bar(TarnUi *ui) {
    uint32_t count = ui->bar_menus.count;
    uint32_t target = count > 0 && tarn_ui_shortcut(ui, (TarnUiChord){.key = SDLK_F10}) ? 0 : UINT32_MAX;
    for (uint32_t i = 0; i < count && ui->bar_step != 0; i++) {
        if (tarn_ui_find_popup(ui, tarn_ui_key_under(ui->bar_menus.items[i], "menu"))) {
            target = (i + count + (uint32_t)ui->bar_step) % count;
        }
    }
    ui->bar_request = target < count ? ui->bar_menus.items[target] : 0;
    ui->remeasure |= ui->bar_request != 0;
    ui->bar_step = 0;
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
}

static bool in_bar_menu(const TarnUi *ui) {
    uint32_t level = ui->surface.popup;
    while (level > 1 && ui->popups.items[level - 1].kind == UI_POPUP_SUBMENU) {
        level--;
    }
    return ui->popups.items[level - 1].kind == UI_POPUP_BAR_MENU;
}

void tarn_ui_menu_keys(TarnUi *ui) {
    UiPopup *popup = tarn_ui_current_popup(ui);
    int32_t count = popup->item_count;
    int32_t before = popup->highlight;
    if (ui->editor.key != 0 || !tarn_ui_has_keyboard(ui)) {
        return;
    }
    if (count > 0 && tarn_ui_take_key(ui, SDLK_DOWN, 0)) {
        popup->highlight = (before + 1) % count;
    } else if (count > 0 && tarn_ui_take_key(ui, SDLK_UP, 0)) {
        popup->highlight = before <= 0 ? count - 1 : before - 1;
    } else if (count > 0 && tarn_ui_take_key(ui, SDLK_HOME, 0)) {
        popup->highlight = 0;
    } else if (count > 0 && tarn_ui_take_key(ui, SDLK_END, 0)) {
        popup->highlight = count - 1;
    } else if (popup->kind == UI_POPUP_SUBMENU && tarn_ui_take_key(ui, SDLK_LEFT, 0)) {
        popup->closing = true;
    } else if (in_bar_menu(ui)) {
        ui->bar_step = (int32_t)tarn_ui_take_key(ui, SDLK_RIGHT, 0) - (int32_t)tarn_ui_take_key(ui, SDLK_LEFT, 0);
    }
    if (popup->highlight != before) {
        popup->highlight_time = (double)INFINITY;
        popup->reveals_highlight = true;
    }
}

// Returns whether the row is the highlighted one.
static bool follow_highlight(TarnUi *ui, UiPopup *popup, MenuRow *row) {
    int32_t index = popup->item_count++;
    bool under = ui->hot.key == row->widget.key;
    if (under && ui->input.moved && (popup->highlight != index || isinf(popup->highlight_time))) {
        popup->highlight = index;
        popup->highlight_time = ui->frame.time;
    }
    const UiPopup *child =
        ui->surface.popup < tarn_ui_top_popup(ui) ? &ui->popups.items[tarn_ui_top_popup(ui) - 1] : NULL;
    if (child && child->owner == row->widget.key && ui->hot.height > ui->surface.layer->height) {
        popup->highlight = index;
    }
    if (popup->highlight != index) {
        return false;
    }
    if (popup->reveals_highlight) {
        popup->reveals_highlight = false;
        tarn_ui_reveal_last(ui);
    }
    double left = popup->highlight_time + SUBMENU_DELAY - ui->frame.time;
    row->rested = under && left <= 0;
    if (row->rested) {
        popup->highlight_time = (double)INFINITY;
    } else if (under) {
        tarn_ui_wake_in(ui, left + 1e-3);
    }
    row->by_key = ui->focus == 0 && (tarn_ui_take_key(ui, SDLK_RETURN, 0) || tarn_ui_take_key(ui, SDLK_SPACE, 0));
    return true;
}

static void draw_row(TarnUi *ui, const UiWidget *widget, const char *label, TarnUiMenuItem item, bool lit,
                     bool submenu) {
    const TarnUiTheme *theme = &ui->theme;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnRgba ink = tarn_ui_ink(widget, lit ? theme->text_on_accent : theme->text);
    TarnRgba dim = tarn_ui_ink(widget, lit ? tarn_rgba_fade(theme->text_on_accent, 0.85f) : theme->text_dim);
    TarnRect rect = tarn_rect_inset(widget->rect, 2, 0);
    tarn_draw_rect(list, widget->rect, theme->radius, lit ? theme->accent : 0);
    tarn_draw_icon(list, item.checked ? TARN_ICON_CHECK : item.icon,
                   tarn_rect_center(tarn_ui_cut_left(&rect, ICON_COLUMN)), theme->icon_size,
                   item.checked && !lit ? tarn_ui_ink(widget, theme->accent_text) : dim);
    tarn_ui_cut_left(&rect, 2);
    if (submenu) {
        tarn_draw_icon(list, TARN_ICON_CHEVRON_RIGHT, tarn_rect_center(tarn_ui_cut_right(&rect, 18)), 14, dim);
    } else if (item.shortcut) {
        tarn_ui_cut_right(&rect, 6);
        TarnRect keys = tarn_ui_cut_right(&rect, tarn_ui_text_width(ui, item.shortcut, TARN_UI_BODY));
        tarn_ui_draw_line(ui, keys, item.shortcut, (TarnUiLabel){.color = dim});
    }
    tarn_ui_draw_line(ui, rect, label, (TarnUiLabel){.color = ink});
    tarn_ui_describe(ui, widget, submenu ? "menu" : "menu_item", label,
                     item.checkable ? tarn_ui_bool_value(item.checked) : tarn_ui_no_value());
}

static MenuRow menu_row(TarnUi *ui, const char *id, const char *label, TarnUiMenuItem item, bool submenu) {
    float shortcut_width =
        item.shortcut && item.shortcut[0] ? tarn_ui_text_width(ui, item.shortcut, TARN_UI_BODY) + 24 : 0;
    float width =
        ICON_COLUMN + tarn_ui_text_width(ui, label, TARN_UI_BODY) + shortcut_width + (submenu ? 36.0f : 20.0f);
    tarn_ui_box(ui)->gap = 0;
    ui->next.disabled |= item.disabled;
    UiSize size = {.width = tarn_min(width, 520), .height = ui->theme.row_height, .share_x = 1};
    MenuRow row = {.widget = tarn_ui_widget(ui, id, size, 0)};
    UiPopup *popup = tarn_ui_current_popup(ui);
    bool lit = popup && row.widget.enabled ? follow_highlight(ui, popup, &row) : row.widget.area.hovered;
    // A press on the bar may slide down to an item and let go there.
    bool released = ui->input.released[TARN_UI_LEFT] && ui->hot.key == row.widget.key &&
                    (row.widget.area.hovered || ui->capture.dragging);
    row.chosen = row.widget.enabled && (released || row.by_key);
    if (submenu && lit && tarn_ui_take_key(ui, SDLK_RIGHT, 0)) {
        row.chosen = true;
        row.by_key = true;
    }
    if (row.widget.visible) {
        draw_row(ui, &row.widget, label, item, lit, submenu);
    }
    return row;
}

bool tarn_ui_menu_item(TarnUi *ui, const char *id, const char *label, TarnUiMenuItem item) {
    MenuRow row = menu_row(ui, id, label, item, false);
    if (row.rested) {
        tarn_ui_close_popups(ui, ui->surface.popup);
    }
    if (row.chosen && !item.keep_open) {
        tarn_ui_close_popup(ui);
    }
    return row.chosen;
}

static void open_menu(TarnUi *ui, const UiWidget *title, UiPopupKind kind, bool by_key) {
    UiKey key = tarn_ui_key_under(title->key, "menu");
    if (!tarn_ui_find_popup(ui, key)) {
        tarn_ui_add_popup(ui, (UiPopup){.key = key, .owner = title->key, .kind = kind, .anchor = title->rect});
        tarn_ui_find_popup(ui, key)->highlight = by_key ? 0 : -1;
    }
}

static void bar_title(TarnUi *ui, const char *id, const char *label, TarnIcon icon) {
    const TarnUiTheme *theme = &ui->theme;
    float width =
        tarn_ui_text_width(ui, label, TARN_UI_BODY) + 20 + (icon != TARN_ICON_NONE ? theme->icon_size + 6 : 0);
    UiWidget widget = tarn_ui_widget(ui, id, (UiSize){.width = width, .height = theme->control_height}, UI_KEEPS_FOCUS);
    if (widget.enabled) {
        bool browsing = tarn_ui_top_popup(ui) > 0 && ui->popups.items[0].kind == UI_POPUP_BAR_MENU;
        bool by_key = ui->bar_request == widget.key;
        bool slid = browsing && ui->hot.key == widget.key && ui->input.moved;
        tarn_array_push(&ui->bar_menus, widget.key);
        if (widget.area.pressed[TARN_UI_LEFT] || by_key || slid) {
            open_menu(ui, &widget, UI_POPUP_BAR_MENU, by_key);
        }
    }
    bool open = tarn_ui_find_popup(ui, tarn_ui_key_under(widget.key, "menu")) != NULL;
    tarn_draw_rect(tarn_ui_draw_list(ui), widget.rect, theme->radius,
                   open ? theme->control : tarn_ui_shade(ui, &widget, 0));
    tarn_ui_draw_line(
        ui, widget.rect, label,
        (TarnUiLabel){.color = tarn_ui_ink(&widget, theme->text), .align = TARN_ALIGN_CENTER, .icon = icon});
    tarn_ui_describe(ui, &widget, "menu", label, tarn_ui_bool_value(open));
}

bool tarn_ui_begin_menu(TarnUi *ui, const char *id, const char *label, TarnIcon icon) {
    if (ui->surface.popup == 0) {
        bar_title(ui, id, label, icon);
    } else {
        MenuRow row = menu_row(ui, id, label, (TarnUiMenuItem){.icon = icon}, true);
        if (row.chosen || row.rested) {
            open_menu(ui, &row.widget, UI_POPUP_SUBMENU, row.by_key);
        }
    }
    // The popup is "ID/menu", since the title has the path "ID", but its items are "ID/ITEM".
    if (ui->popups.count == 0 || !tarn_ui_begin_popup(ui, tarn_ui_format(ui, "%s/menu", id))) {
        return false;
    }
    tarn_ui_pop_id(ui);
    tarn_ui_push_id(ui, id);
    return true;
}

void tarn_ui_end_menu(TarnUi *ui) {
    tarn_ui_end_popup(ui);
}
