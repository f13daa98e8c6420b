// Who has the pointer and the keyboard. The pointer is tested against the last frame's widgets, which are the ones that
// the user saw, so the topmost wins whatever the order in which they ask.
#include "ui/local.h"

#define DRAG_DISTANCE 4.0f
// Holds the pointer after a press that reached no widget.
#define NOBODY ((UiKey)1)

UiHit tarn_ui_hit_at(const TarnUi *ui, TarnVec2 point, uint32_t ignored_flags) {
    UiHit top = {0};
    for (const UiHit *hit = ui->hits.items; hit && hit < ui->hits.items + ui->hits.count; hit++) {
        if (hit->height >= top.height && !(hit->flags & ignored_flags) && tarn_rect_contains(hit->rect, point)) {
            top = *hit;
        }
    }
    return top;
}

static void find_hot(TarnUi *ui) {
    UiKey before = ui->hot_passive;
    ui->hot = tarn_ui_hit_at(ui, ui->input.pointer, UI_PASSIVE);
    ui->hot_passive = tarn_ui_hit_at(ui, ui->input.pointer, 0).key;
    if (ui->hot_passive != before) {
        ui->hot_since = ui->frame.time;
    }
    ui->wheel_target = 0;
    for (uint32_t i = 0; i < ui->hits.count; i++) {
        const UiHit *hit = &ui->hits.items[i];
        if ((hit->flags & TARN_UI_TAKES_WHEEL) && hit->height == ui->hot.height &&
            tarn_rect_contains(hit->rect, ui->input.pointer)) {
            ui->wheel_target = hit->key;
        }
    }
}

// Returns whether that uses the press up.
static bool close_popups_beside_press(TarnUi *ui, TarnUiButton button) {
    bool in_popup = ui->hot.height >= UI_POPUP_LAYER && ui->hot.height < UI_TOAST_LAYER;
    uint32_t first = in_popup ? ui->hot.height - UI_POPUP_LAYER + 1 : 0;
    const UiPopup *above = first < ui->popups.count ? &ui->popups.items[first] : NULL;
    bool in_submenu_parent = above && above->kind == UI_POPUP_SUBMENU;
    if (in_submenu_parent && above->owner == ui->hot.key) {
        return false;
    }
    return tarn_ui_close_popups(ui, first) && button == TARN_UI_LEFT && !in_submenu_parent;
}

static void capture_press(TarnUi *ui, TarnUiButton button) {
    UiCapture *capture = &ui->capture;
    if (capture->key == 0) {
        bool used = close_popups_beside_press(ui, button);
        UiKey key = used || ui->hot.key == 0 ? NOBODY : ui->hot.key;
        ui->input.clicks = key == capture->previous_key ? ui->input.clicks : 1;
        *capture = (UiCapture){
            .key = key, .passive_key = used ? 0 : ui->hot_passive, .previous_key = key, .press = ui->input.pointer};
        if (!used && !(ui->hot.flags & UI_KEEPS_FOCUS)) {
            ui->focus = ui->hot.focus;
            ui->tab_origin = ui->hot.key;
        }
        ui->focus_ring = false;
        ui->focus_request = 0;
        ui->hot_since = (double)INFINITY;
    }
    capture->held[button] = true;
}

void tarn_ui_begin_interaction(TarnUi *ui) {
    UiCapture *capture = &ui->capture;
    UiInput *input = &ui->input;
    find_hot(ui);
    capture->drag_began = false;
    if (capture->key != 0) {
        capture->travel = (TarnVec2){capture->travel.x + input->delta.x, capture->travel.y + input->delta.y};
        capture->drag_began = !capture->dragging && hypotf(capture->travel.x, capture->travel.y) >= DRAG_DISTANCE;
        capture->dragging |= capture->drag_began;
        if (input->key.key == SDLK_ESCAPE && capture->key != NOBODY) {
            capture->cancelled = true;
            input->key.key = 0;
        }
    }
    for (TarnUiButton button = 0; button < TARN_UI_BUTTON_COUNT; button++) {
        if (input->pressed[button]) {
            capture_press(ui, button);
        }
        input->released[button] &= capture->held[button];
        capture->held[button] &= !input->released[button] && !capture->cancelled;
    }
    ui->drag.active &= !capture->cancelled;
    ui->drag.dropping |= ui->drag.active && input->released[TARN_UI_LEFT];
    if (input->key.key != 0) {
        ui->hot_since = (double)INFINITY;
    }
    ui->keyboard_taken = ui->editor.key != 0 || ui->chord_field != 0;
    ui->chord_field = 0;
    ui->hits.count = 0;
    ui->tab_stops.count = 0;
    ui->focus_seen = false;
    ui->edit_seen = false;
}

static void move_focus(TarnUi *ui, bool backwards) {
    uint32_t top = tarn_ui_top_popup(ui);
    UiKey origin = ui->focus != 0 ? ui->focus : ui->tab_origin;
    uint32_t count = 0;
    uint32_t current = UINT32_MAX;
    for (uint32_t i = 0; i < ui->tab_stops.count; i++) {
        UiHit stop = ui->tab_stops.items[i];
        if (top > 0 ? stop.height == UI_POPUP_LAYER + top - 1 : stop.height < UI_POPUP_LAYER) {
            current = stop.key == origin ? count : current;
            ui->tab_stops.items[count++] = stop;
        }
    }
    if (count == 0) {
        return;
    }
    uint32_t next =
        current == UINT32_MAX ? (backwards ? count - 1 : 0) : (current + (backwards ? count - 1 : 1)) % count;
    ui->focus_request = ui->tab_stops.items[next].key;
    ui->focus = ui->focus == ui->focus_request ? ui->focus : 0;
    ui->focus_ring = true;
    ui->remeasure = true;
}

void tarn_ui_end_interaction(TarnUi *ui) {
    UiCapture *capture = &ui->capture;
    if (!capture->held[TARN_UI_LEFT] && !capture->held[TARN_UI_MIDDLE] && !capture->held[TARN_UI_RIGHT]) {
        *capture = (UiCapture){.previous_key = capture->previous_key};
    }
    if (!ui->focus_seen) {
        ui->focus = 0;
    }
    if (!ui->edit_seen) {
        ui->edit_key = 0;
    }
    if (ui->editor.key != 0 && ui->editor.seen_frame != ui->frame_number) {
        ui->edit_key = ui->edit_key == ui->editor.key ? 0 : ui->edit_key;
        tarn_ui_close_editor(ui);
    }
    TarnUiChord key = ui->input.key;
    if (key.key == SDLK_TAB && (key.modifiers & ~(uint32_t)TARN_UI_SHIFT) == 0 && capture->key == 0) {
        move_focus(ui, key.modifiers != 0);
    }
}

static TarnUiArea query(const TarnUi *ui, const UiWidget *widget) {
    const UiCapture *capture = &ui->capture;
    const UiInput *input = &ui->input;
    TarnUiArea area = {.rect = widget->rect, .pointer = input->pointer};
    if (!widget->enabled || widget->key == 0) {
        return area;
    }
    bool under = widget->key == ui->hot.key || widget->key == ui->hot_passive;
    bool holds = widget->key == capture->key || widget->key == capture->passive_key;
    area.hovered = under && (holds || capture->key == 0);
    area.focused = widget->key == ui->focus;
    area.delta = holds || under ? input->delta : area.delta;
    if (widget->key == (capture->key != 0 && !ui->drag.active ? capture->key : ui->wheel_target)) {
        area.wheel = input->wheel;
    }
    if (!holds) {
        return area;
    }
    for (size_t i = 0; i < TARN_UI_BUTTON_COUNT; i++) {
        area.held[i] = capture->held[i];
        area.pressed[i] = input->pressed[i];
        area.released[i] = input->released[i];
        area.clicked[i] = input->released[i] && under && !capture->dragging;
    }
    area.double_clicked = input->pressed[TARN_UI_LEFT] && input->clicks == 2;
    area.drag_began = capture->drag_began;
    area.dragging = capture->dragging && !capture->cancelled;
    area.cancelled = capture->cancelled;
    area.press = capture->press;
    return area;
}

void tarn_ui_interact(TarnUi *ui, UiWidget *widget, uint32_t flags) {
    widget->flags = flags;
    widget->shown = tarn_rect_intersect(widget->rect, tarn_ui_clip(ui));
    widget->visible = !tarn_rect_is_empty(widget->shown);
    bool takes_focus = widget->enabled && (flags & TARN_UI_TAKES_FOCUS);
    UiHit hit = {widget->shown, widget->key, takes_focus ? widget->key : ui->surface.focus_owner,
                 ui->surface.layer->height, flags};
    if (widget->visible) {
        tarn_array_push(&ui->hits, hit);
    }
    if (widget->enabled && (flags & (TARN_UI_TAKES_FOCUS | UI_TAB_STOP))) {
        tarn_array_push(&ui->tab_stops, hit);
    }
    if (widget->enabled && widget->key == ui->focus_request) {
        ui->focus = widget->key;
        ui->tab_origin = widget->key;
        ui->focus_request = 0;
        tarn_ui_reveal(ui, widget->rect);
    }
    ui->focus_seen |= widget->enabled && widget->key == ui->focus;
    ui->edit_seen |= widget->enabled && widget->key == ui->edit_key;
    widget->area = query(ui, widget);
}

UiWidget tarn_ui_place_widget(TarnUi *ui, const char *id, UiSize size) {
    UiNext next = ui->next;
    UiWidget widget = {.id = id, .mixed = next.mixed, .enabled = !next.disabled && ui->surface.disabled_depth == 0};
    if (next.in_cell) {
        widget.id = tarn_ui_format(ui, "%s/%s", ui->tables.items[ui->tables.count - 1].row.id, id);
    }
    widget.key = tarn_ui_key(ui, widget.id);
    widget.rect = tarn_ui_place(ui, size);
    return widget;
}

UiWidget tarn_ui_widget(TarnUi *ui, const char *id, UiSize size, uint32_t flags) {
    UiWidget widget = tarn_ui_place_widget(ui, id, size);
    tarn_ui_interact(ui, &widget, flags);
    ui->surface.last = widget;
    return widget;
}

UiWidget tarn_ui_part(TarnUi *ui, const char *id, TarnRect rect, uint32_t flags) {
    UiWidget widget = {.id = id, .key = tarn_ui_key(ui, id), .rect = rect, .enabled = ui->surface.disabled_depth == 0};
    tarn_ui_interact(ui, &widget, flags);
    return widget;
}

void tarn_ui_block(TarnUi *ui, TarnRect rect) {
    UiHit hit = {tarn_rect_intersect(rect, tarn_ui_clip(ui)), NOBODY, ui->surface.focus_owner,
                 ui->surface.layer->height, 0};
    tarn_array_push(&ui->hits, hit);
}

TarnUiArea tarn_ui_area(TarnUi *ui, const char *id, const char *kind, uint32_t flags) {
    UiWidget widget = tarn_ui_widget(ui, id, (UiSize){.width = 160, .height = 120, .share_x = 1, .share_y = 1}, flags);
    tarn_ui_describe(ui, &widget, kind, NULL, tarn_ui_no_value());
    return widget.area;
}

TarnUiArea tarn_ui_last(const TarnUi *ui) {
    return query(ui, &ui->surface.last);
}

bool tarn_ui_pointer_over(const TarnUi *ui, TarnRect rect) {
    return ui->hot.height == ui->surface.layer->height &&
           tarn_rect_contains(tarn_rect_intersect(rect, tarn_ui_clip(ui)), ui->input.pointer);
}

bool tarn_ui_has_keyboard(const TarnUi *ui) {
    return ui->surface.popup == tarn_ui_top_popup(ui);
}

bool tarn_ui_take_key(TarnUi *ui, SDL_Keycode key, uint32_t modifiers) {
    if (ui->input.key.key != key || ui->input.key.modifiers != modifiers || !tarn_ui_has_keyboard(ui)) {
        return false;
    }
    ui->input.key.key = 0;
    return true;
}

// A button forgives a pointer that slips while it is down, as long as it stays inside.
bool tarn_ui_activated(TarnUi *ui, const UiWidget *widget) {
    if (widget->area.focused) {
        ui->focused_button = widget->key;
        if (tarn_ui_take_key(ui, SDLK_SPACE, 0) || tarn_ui_take_key(ui, SDLK_RETURN, 0)) {
            return true;
        }
    }
    return widget->area.released[TARN_UI_LEFT] && widget->area.hovered && !ui->drag.active;
}

TarnVec2 tarn_ui_pointer(const TarnUi *ui) {
    return ui->input.pointer;
}

uint32_t tarn_ui_modifiers(const TarnUi *ui) {
    return ui->input.modifiers;
}

bool tarn_ui_keys_are_free(const TarnUi *ui) {
    return !ui->keyboard_taken && tarn_ui_has_keyboard(ui);
}

bool tarn_ui_key_down(const TarnUi *ui, SDL_Scancode key) {
    return (uint32_t)key < SDL_SCANCODE_COUNT && ui->input.keys[key] && tarn_ui_keys_are_free(ui);
}

TarnUiChord tarn_ui_pending_shortcut(const TarnUi *ui) {
    bool busy = ui->keyboard_taken || ui->editor.key != 0 || ui->input.buttons[TARN_UI_RIGHT] || ui->capture.dragging ||
                ui->edit_key != 0;
    return busy || ui->input.key.key == 0 || !tarn_ui_has_keyboard(ui) ? (TarnUiChord){0} : ui->input.key;
}

bool tarn_ui_shortcut(TarnUi *ui, TarnUiChord chord) {
    return tarn_ui_pending_shortcut(ui).key != 0 && tarn_ui_take_key(ui, chord.key, chord.modifiers);
}

bool tarn_ui_key_repeats(const TarnUi *ui) {
    return ui->input.key_repeats;
}

void tarn_ui_focus(TarnUi *ui, const char *id) {
    UiKey key = tarn_ui_key(ui, id);
    if (ui->focus != key && ui->focus_request != key) {
        ui->focus_request = key;
        ui->remeasure = true;
    }
}

void tarn_ui_set_cursor(TarnUi *ui, SDL_SystemCursor cursor) {
    ui->status.cursor = cursor;
}

void tarn_ui_want_text(TarnUi *ui) {
    ui->status.wants_text = true;
}

void tarn_ui_lock_pointer(TarnUi *ui) {
    ui->status.locks_pointer = true;
}

void tarn_ui_change_edit(TarnUi *ui, UiKey key, TarnUiEdit *edit) {
    edit->began |= ui->edit_key != key;
    edit->changed = true;
    ui->edit_key = key;
    ui->edit_seen = true;
}

void tarn_ui_end_edit(TarnUi *ui, UiKey key, TarnUiEdit *edit, bool commit) {
    if (ui->edit_key == key) {
        edit->committed = commit;
        edit->cancelled = !commit;
        edit->changed &= commit;
        ui->edit_key = 0;
    }
}

TarnUiEdit tarn_ui_instant_edit(void) {
    return (TarnUiEdit){.began = true, .changed = true, .committed = true};
}

void tarn_ui_merge_edit(TarnUiEdit *edit, TarnUiEdit part) {
    edit->began |= part.began;
    edit->changed |= part.changed;
    edit->committed |= part.committed;
    edit->cancelled |= part.cancelled;
    edit->entered |= part.entered;
    edit->parts |= part.parts;
}

bool tarn_ui_is_editing(const TarnUi *ui) {
    return ui->edit_key != 0;
}
