// Scroll areas, and the lists built on them.
#include "ui/local.h"

#define BAR_WIDTH 10.0f
#define LEAST_THUMB 28.0f
#define WHEEL_STEP 72.0
#define DRAG_MARGIN 20.0f

static double scroll_limit(const UiState *state, TarnRect rect) {
    return state->content > (double)rect.height + 0.5 ? state->content - (double)rect.height : 0;
}

static void set_scroll(const TarnUi *ui, UiState *state, TarnRect rect, double scroll) {
    double limit = scroll_limit(state, rect);
    double scale = (double)ui->frame.scale;
    state->scroll = fmax(fmin(round(scroll * scale) / scale, limit), 0);
    state->left_end = state->scroll < limit - 1;
    state->lasting |= state->scroll > 0;
}

static TarnRect thumb_rect(const UiState *state, TarnRect track) {
    float height = tarn_max(track.height * (float)((double)track.height / state->content), LEAST_THUMB);
    height = tarn_min(height, track.height);
    float part = (float)(state->scroll / scroll_limit(state, track));
    return (TarnRect){track.x, track.y + (track.height - height) * part, track.width, height};
}

// A press beside the thumb brings its middle to the pointer.
static void scroll_bar(TarnUi *ui, UiState *state, TarnRect track) {
    UiWidget bar = {.id = "scrollbar", .key = tarn_ui_key(ui, "scrollbar"), .rect = track, .enabled = true};
    tarn_ui_interact(ui, &bar, UI_KEEPS_FOCUS);
    TarnRect thumb = thumb_rect(state, track);
    bool on_thumb = tarn_rect_contains(thumb, bar.area.pointer);
    if (bar.area.pressed[TARN_UI_LEFT]) {
        ui->capture.value = on_thumb ? bar.area.pointer.y - thumb.y : thumb.height / 2;
    }
    bool held = bar.area.held[TARN_UI_LEFT];
    if (held && (ui->input.moved || (bar.area.pressed[TARN_UI_LEFT] && !on_thumb)) && track.height > thumb.height) {
        double part =
            ((double)(bar.area.pointer.y - track.y) - ui->capture.value) / (double)(track.height - thumb.height);
        set_scroll(ui, state, track, part * scroll_limit(state, track));
    }
    float opacity = held ? 0.8f : (bar.area.hovered ? 0.6f : 0.32f);
    tarn_draw_rect(tarn_ui_draw_list(ui), tarn_rect_inset(thumb_rect(state, track), 2, 2), 3,
                   tarn_rgba_fade(ui->theme.text_dim, opacity));
    tarn_ui_describe(ui, &bar, "scrollbar", NULL, tarn_ui_number_value(state->scroll));
}

static double scroll_under_drag(TarnUi *ui, TarnRect rect) {
    if (!ui->drag.active || !tarn_ui_pointer_over(ui, rect)) {
        return 0;
    }
    float above = rect.y + DRAG_MARGIN - ui->input.pointer.y;
    float below = ui->input.pointer.y - (rect.y + rect.height - DRAG_MARGIN);
    if (above <= 0 && below <= 0) {
        return 0;
    }
    tarn_ui_wake_in(ui, 1.0 / 60);
    return (double)(below > 0 ? below : -above) * 40 * ui->elapsed;
}

UiBox *tarn_ui_push_scroll(TarnUi *ui, const UiWidget *background, UiState *state) {
    TarnRect rect = background->rect;
    TarnRect view = rect;
    bool overflows = scroll_limit(state, rect) > 0;
    double step = 0;
    if (overflows) {
        UiHit wheel = {background->shown, background->key, ui->surface.focus_owner, ui->surface.layer->height,
                       background->flags | TARN_UI_TAKES_WHEEL};
        tarn_array_push(&ui->hits, wheel);
        step = scroll_under_drag(ui, rect);
        step -= ui->wheel_target == background->key ? (double)ui->input.wheel.y * WHEEL_STEP : 0;
    }
    bool left_end = state->left_end;
    set_scroll(ui, state, rect, state->scroll + step);
    state->left_end = step != 0 ? state->left_end : left_end;
    if (overflows) {
        scroll_bar(ui, state, tarn_ui_cut_right(&view, BAR_WIDTH));
    }
    tarn_draw_push_clip(tarn_ui_draw_list(ui), view);
    UiBox *box = tarn_ui_push_box(ui, state, rect, false);
    box->inner = view;
    box->inner.y -= (float)state->scroll;
    box->scrolls = true;
    box->has_bar = overflows;
    box->background = *background;
    box->outer_focus_owner = ui->surface.focus_owner;
    return box;
}

void tarn_ui_pop_scroll(TarnUi *ui) {
    const UiBox *box = tarn_ui_box(ui);
    TARN_REQUIRE(box->scrolls);
    UiState *state = box->state;
    if (box->row_height == 0) {
        double content = (double)(box->cursor + 2 * box->padding.y);
        ui->remeasure |=
            fabs(content - state->content) > 0.05 && fmax(content, state->content) > (double)box->rect.height + 0.5;
        state->content = content;
    }
    ui->surface.focus_owner = box->outer_focus_owner;
    ui->surface.last = box->background;
    tarn_draw_pop_clip(tarn_ui_draw_list(ui));
    tarn_ui_pop_box(ui);
}

static UiWidget scroll_widget(TarnUi *ui, const char *id, float height, uint32_t flags) {
    return tarn_ui_widget(ui, id, (UiSize){.width = 200, .height = height, .share_x = 1, .share_y = 1}, flags);
}

void tarn_ui_begin_scroll(TarnUi *ui, const char *id) {
    UiState *state = tarn_ui_state(ui, tarn_ui_key(ui, id));
    UiWidget widget = scroll_widget(ui, id, tarn_clamp(state->size.y, 40, 320), 0);
    tarn_ui_describe(ui, &widget, "scroll", NULL, tarn_ui_no_value());
    tarn_ui_push_id(ui, id);
    tarn_ui_push_scroll(ui, &widget, state);
}

void tarn_ui_end_scroll(TarnUi *ui) {
    tarn_ui_pop_scroll(ui);
    tarn_ui_pop_id(ui);
}

// Stops at the box that starts the layer, since a popup does not scroll what it came from.
UiBox *tarn_ui_scroll_box(const TarnUi *ui) {
    for (uint32_t i = ui->boxes.count; i > ui->surface.first_box; i--) {
        if (ui->boxes.items[i - 1].scrolls) {
            return &ui->boxes.items[i - 1];
        }
    }
    return NULL;
}

static void reveal_span(TarnUi *ui, UiBox *box, double top, double height) {
    double before = box->state->scroll;
    double scroll = fmin(fmax(before, top + height - (double)box->rect.height), top);
    if (scroll != before) {
        set_scroll(ui, box->state, box->rect, scroll);
        ui->remeasure |= box->state->scroll != before;
    }
}

void tarn_ui_reveal(TarnUi *ui, TarnRect rect) {
    UiBox *box = tarn_ui_scroll_box(ui);
    if (box) {
        reveal_span(ui, box, box->state->scroll + (double)(rect.y - box->rect.y), (double)rect.height);
    }
}

void tarn_ui_reveal_last(TarnUi *ui) {
    tarn_ui_reveal(ui, ui->surface.last.rect);
}

void tarn_ui_follow_end(TarnUi *ui) {
    UiBox *box = tarn_ui_scroll_box(ui);
    if (box && !box->state->left_end) {
        reveal_span(ui, box, box->state->content, 0);
    }
}

TarnUiRange tarn_ui_begin_list(TarnUi *ui, const char *id, uint32_t count, float row_height) {
    double row = (double)(row_height > 0 ? row_height : ui->theme.row_height);
    UiState *state = tarn_ui_state(ui, tarn_ui_key(ui, id));
    state->content = row * count;
    // Rows give a list's keyboard to the field that owns them, if there is one, as in a chooser.
    bool owned = ui->surface.focus_owner != 0;
    uint32_t flags = UI_EXACT_DROP | (owned ? 0 : TARN_UI_TAKES_FOCUS);
    UiWidget widget = scroll_widget(ui, id, (float)fmax(fmin(state->content, row * 12), row), flags);
    tarn_ui_describe(ui, &widget, "list", NULL, tarn_ui_number_value(count));
    UiKey outer_owner = ui->surface.focus_owner;
    ui->surface.focus_owner = owned ? outer_owner : widget.key;
    tarn_ui_push_id(ui, id);
    UiBox *box = tarn_ui_push_scroll(ui, &widget, state);
    box->outer_focus_owner = outer_owner;
    box->gap = 0;
    box->row_height = (float)row;
    box->row_count = count;

    TarnUiRange range = {(uint32_t)fmin(floor(state->scroll / row), count), 0};
    range.end = (uint32_t)fmin(ceil((state->scroll + (double)widget.rect.height) / row), count);
    range.end = range.end < range.first ? range.first : range.end;
    box->inner.y = widget.rect.y + (float)(row * range.first - state->scroll);
    return range;
}

void tarn_ui_end_list(TarnUi *ui) {
    tarn_ui_end_scroll(ui);
    tarn_ui_draw_focus(ui, &ui->surface.last);
}

static UiBox *list_box(const TarnUi *ui) {
    UiBox *box = tarn_ui_scroll_box(ui);
    TARN_REQUIRE(box && box->row_height > 0);
    return box;
}

void tarn_ui_list_reveal(TarnUi *ui, uint32_t index) {
    UiBox *box = list_box(ui);
    if (index < box->row_count) {
        reveal_span(ui, box, (double)box->row_height * index, (double)box->row_height);
    }
}

bool tarn_ui_list_focused(const TarnUi *ui) {
    return ui->focus != 0 && ui->focus == ui->surface.focus_owner && tarn_ui_has_keyboard(ui);
}

bool tarn_ui_list_keys(TarnUi *ui, uint32_t *cursor) {
    const UiBox *box = list_box(ui);
    TarnUiChord chord = ui->input.key;
    if (!tarn_ui_list_focused(ui) || box->row_count == 0 || (chord.modifiers & ~(uint32_t)TARN_UI_SHIFT) != 0) {
        return false;
    }
    int64_t count = box->row_count;
    int64_t page = (int64_t)tarn_max(box->rect.height / box->row_height - 1, 1);

    const struct {
        SDL_Keycode key;
        int64_t step;
    } moves[] = {{SDLK_UP, -1},         {SDLK_DOWN, 1},      {SDLK_PAGEUP, -page},
                 {SDLK_PAGEDOWN, page}, {SDLK_HOME, -count}, {SDLK_END, count}};

    for (size_t i = 0; i < TARN_COUNT(moves); i++) {
        if (tarn_ui_take_key(ui, moves[i].key, chord.modifiers)) {
            int64_t from = *cursor < count ? (int64_t)*cursor : (moves[i].step > 0 ? -1 : count);
            uint32_t before = *cursor;
            *cursor = (uint32_t)SDL_clamp(from + moves[i].step, 0, count - 1);
            tarn_ui_list_reveal(ui, *cursor);
            return *cursor != before;
        }
    }
    return false;
}
