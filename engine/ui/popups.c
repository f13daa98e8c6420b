// The stack of open popups and modals. One that closes is only marked, and leaves the stack when the frame ends.
#include "ui/local.h"

#define SCREEN_MARGIN 6.0f
#define LEAST_WIDTH 150.0f
#define MODAL_WIDTH 420.0f
#define TITLE_HEIGHT 42.0f

UiPopup *tarn_ui_current_popup(const TarnUi *ui) {
    return ui->surface.popup > 0 ? &ui->popups.items[ui->surface.popup - 1] : NULL;
}

UiPopup *tarn_ui_find_popup(const TarnUi *ui, UiKey key) {
    for (uint32_t i = 0; i < ui->popups.count; i++) {
        if (ui->popups.items[i].key == key && !ui->popups.items[i].closing) {
            return &ui->popups.items[i];
        }
    }
    return NULL;
}

uint32_t tarn_ui_top_popup(const TarnUi *ui) {
    uint32_t top = ui->popups.count;
    while (top > 0 && ui->popups.items[top - 1].closing) {
        top--;
    }
    return top;
}

bool tarn_ui_close_popups(TarnUi *ui, uint32_t first) {
    bool any = false;
    for (uint32_t i = ui->popups.count; i > first; i--) {
        UiPopup *popup = &ui->popups.items[i - 1];
        if (popup->kind == UI_POPUP_MODAL && !popup->closing) {
            break;
        }
        any |= !popup->closing;
        popup->closing = true;
    }
    return any;
}

void tarn_ui_add_popup(TarnUi *ui, UiPopup popup) {
    tarn_ui_close_popups(ui, ui->surface.popup);
    popup.opened_frame = ui->frame_number;
    popup.outer_focus = ui->focus == ui->editor.key ? 0 : ui->focus;
    popup.highlight = -1;
    popup.highlight_time = (double)INFINITY;
    // One that replaces another hands the focus back to where it was before both.
    for (uint32_t i = tarn_ui_top_popup(ui); i < ui->popups.count && popup.outer_focus == 0; i++) {
        popup.outer_focus = ui->popups.items[i].outer_focus;
    }
    tarn_array_push(&ui->popups, popup);
    tarn_ui_state(ui, popup.key)->scroll = 0;
    ui->focus = 0;
    ui->remeasure = true;
}

void tarn_ui_end_popups(TarnUi *ui) {
    bool clicked_elsewhere = ui->focus != 0 && (ui->input.pressed[TARN_UI_RIGHT] || ui->input.pressed[TARN_UI_MIDDLE]);
    bool is_top = true;
    for (uint32_t i = ui->popups.count; i > 0; i--) {
        const UiPopup *popup = &ui->popups.items[i - 1];
        bool shown = popup->seen_frame == ui->frame_number || popup->opened_frame == ui->frame_number;
        if (shown && !popup->closing) {
            is_top = false;
            continue;
        }
        if (is_top && !clicked_elsewhere && ui->focus_request == 0 && popup->outer_focus != 0) {
            ui->focus = popup->outer_focus;
        }
        tarn_array_remove(&ui->popups, i - 1);
        ui->remeasure = true;
    }
}

void tarn_ui_open_popup(TarnUi *ui, const char *id, TarnUiPlacement placement) {
    TarnRect pointer = {ui->input.pointer.x, ui->input.pointer.y, 0, 0};
    UiPopup popup = {.key = tarn_ui_key(ui, id), .placement = placement};
    popup.anchor = placement == TARN_UI_BELOW_LAST ? ui->surface.last.rect : pointer;
    tarn_ui_add_popup(ui, popup);
}

static TarnRect place_popup(const TarnUi *ui, const UiPopup *popup, TarnVec2 size) {
    TarnRect room = tarn_rect_inset(ui->screen, SCREEN_MARGIN, SCREEN_MARGIN);
    TarnRect anchor = popup->anchor;
    float right = room.x + room.width;
    float bottom = room.y + room.height;
    TarnRect rect = {anchor.x, anchor.y + anchor.height + 2, tarn_min(size.x, room.width),
                     tarn_min(size.y, room.height)};
    if (popup->kind == UI_POPUP_MODAL) {
        rect = tarn_ui_centered(room, rect.width, rect.height);
        rect.y -= (rect.y - room.y) / 5;
    } else if (popup->placement == TARN_UI_AT_TOP) {
        rect.x = room.x + (room.width - rect.width) / 2;
        rect.y = tarn_min(room.height / 8, 80);
    } else if (popup->kind == UI_POPUP_SUBMENU) {
        rect.x = anchor.x + anchor.width + 4;
        rect.x = rect.x + rect.width > right ? anchor.x - rect.width - 4 : rect.x;
        rect.y = anchor.y - 6;
    } else {
        rect.x = rect.x + rect.width > right ? anchor.x + anchor.width - rect.width : rect.x;
        // Once above, it stays there, so that it does not jump as a search shortens it.
        bool above = popup->above || (rect.y + rect.height > bottom && anchor.y - rect.height - 2 >= room.y);
        rect.y = above ? anchor.y - rect.height - 2 : rect.y;
    }
    rect.x = floorf(tarn_max(tarn_min(rect.x, right - rect.width), room.x));
    rect.y = floorf(tarn_max(tarn_min(rect.y, bottom - rect.height), room.y));
    return rect;
}

// Opens the layer and draws the card. The id is pushed, and the card's contents are left to begin_body.
static TarnRect begin_card(TarnUi *ui, UiPopup *popup, const char *id, const char *title, UiNext next) {
    bool modal = popup->kind == UI_POPUP_MODAL;
    const UiState *state = tarn_ui_state(ui, popup->key);
    float title_height = modal ? TITLE_HEIGHT : 0;
    TarnVec2 size = {tarn_max(tarn_max(state->size.x, popup->least_width), LEAST_WIDTH), state->size.y + title_height};
    size.x += size.y > ui->screen.height - 2 * SCREEN_MARGIN ? 10 : 0;
    size.x = next.width > 0 ? next.width : (modal ? MODAL_WIDTH : ceilf(size.x));
    size.y = next.height > 0 ? next.height : ceilf(size.y);
    TarnRect rect = place_popup(ui, popup, size);
    popup->above = popup->age > 1 && rect.y + rect.height <= popup->anchor.y;
    popup->seen_frame = ui->frame_number;
    popup->item_count = 0;

    uint32_t index = (uint32_t)(popup - ui->popups.items);
    tarn_ui_push_layer(ui, UI_POPUP_LAYER + index);
    ui->surface.popup = index + 1;
    if (modal) {
        tarn_draw_rect(tarn_ui_draw_list(ui), ui->screen, 0, 0x00000080);
        tarn_ui_block(ui, ui->screen);
    }
    tarn_ui_draw_card(ui, rect, modal ? ui->theme.panel : ui->theme.popup);
    UiWidget card = tarn_ui_part(ui, id, rect, modal ? 0 : UI_KEEPS_FOCUS);
    tarn_ui_describe(ui, &card, modal ? "modal" : "popup", title, tarn_ui_no_value());
    ui->surface.last = card;
    tarn_ui_push_id(ui, id);
    return rect;
}

static void begin_body(TarnUi *ui, TarnRect rect, UiNext next, TarnVec2 padding) {
    UiWidget body = ui->surface.last;
    body.rect = rect;
    body.shown = rect;
    UiBox *box = tarn_ui_push_scroll(ui, &body, tarn_ui_state(ui, body.key));
    box->fits_width = true;
    box->fits_height = next.height <= 0;
    tarn_ui_set_padding(ui, padding.x, padding.y);
}

static UiNext take_next(TarnUi *ui) {
    UiNext next = ui->next;
    ui->next = (UiNext){0};
    return next;
}

bool tarn_ui_begin_popup(TarnUi *ui, const char *id) {
    UiNext next = take_next(ui);
    UiPopup *popup = ui->popups.count > 0 ? tarn_ui_find_popup(ui, tarn_ui_key(ui, id)) : NULL;
    if (!popup || popup->seen_frame == ui->frame_number) {
        return false;
    }
    begin_body(ui, begin_card(ui, popup, id, NULL, next), next, (TarnVec2){6, 6});
    return true;
}

void tarn_ui_end_popup(TarnUi *ui) {
    TARN_REQUIRE(ui->surface.popup > 0);
    tarn_ui_menu_keys(ui);
    UiPopup *popup = tarn_ui_current_popup(ui);
    popup->closing |= tarn_ui_take_key(ui, SDLK_ESCAPE, 0);
    popup->age++;
    if (popup->closing && popup->open) {
        *popup->open = false;
    }
    tarn_ui_pop_scroll(ui);
    tarn_ui_pop_id(ui);
    tarn_ui_pop_layer(ui);
}

void tarn_ui_close_popup(TarnUi *ui) {
    uint32_t level = ui->surface.popup;
    if (level == 0) {
        return;
    }
    tarn_ui_close_popups(ui, level);
    for (; level > 0; level--) {
        UiPopup *popup = &ui->popups.items[level - 1];
        popup->closing = true;
        if (popup->kind != UI_POPUP_SUBMENU || level == 1 || popup[-1].kind == UI_POPUP_MODAL) {
            break;
        }
    }
}

bool tarn_ui_popup_appearing(const TarnUi *ui) {
    return ui->surface.popup > 0 && tarn_ui_current_popup(ui)->age == 0;
}

bool tarn_ui_begin_context_menu(TarnUi *ui, const char *id) {
    UiKey owner = ui->surface.last.key;
    if (ui->input.released[TARN_UI_RIGHT] && tarn_ui_last(ui).clicked[TARN_UI_RIGHT]) {
        ui->input.released[TARN_UI_RIGHT] = false;
        tarn_ui_open_popup(ui, id, TARN_UI_AT_POINTER);
        ui->popups.items[ui->popups.count - 1].owner = owner;
    }
    const UiPopup *popup = ui->popups.count > 0 ? tarn_ui_find_popup(ui, tarn_ui_key(ui, id)) : NULL;
    if (popup && (popup->owner == owner || popup->owner == 0)) {
        return tarn_ui_begin_popup(ui, id);
    }
    take_next(ui);
    return false;
}

bool tarn_ui_begin_modal(TarnUi *ui, const char *id, const char *title, bool *open) {
    UiNext next = take_next(ui);
    if (!*open) {
        return false;
    }
    UiKey key = tarn_ui_key(ui, id);
    if (!tarn_ui_find_popup(ui, key)) {
        tarn_ui_add_popup(ui, (UiPopup){.key = key, .kind = UI_POPUP_MODAL});
    }
    UiPopup *popup = tarn_ui_find_popup(ui, key);
    popup->open = open;
    TarnRect rect = begin_card(ui, popup, id, title, next);
    TarnRect bar = tarn_rect_inset(tarn_ui_cut_top(&rect, TITLE_HEIGHT), 16, 0);
    tarn_draw_rect(tarn_ui_draw_list(ui), (TarnRect){rect.x, rect.y - 1, rect.width, 1}, 0, ui->theme.line);
    bar.width += 6;
    if (tarn_ui_part_button(ui, "close", tarn_ui_centered(tarn_ui_cut_right(&bar, 24), 24, 24), TARN_ICON_CLOSE,
                            "Close", ui->theme.text_dim)) {
        tarn_ui_close_popup(ui);
    }
    tarn_ui_draw_line(ui, bar, title, (TarnUiLabel){.role = TARN_UI_STRONG, .size = ui->theme.font_size + 2});
    begin_body(ui, rect, next, (TarnVec2){16, 14});
    tarn_ui_set_gap(ui, 8);
    return true;
}

void tarn_ui_end_modal(TarnUi *ui) {
    tarn_ui_end_popup(ui);
}
