// The context's life, its frames, ids, kept state and layers.
#include "ui/local.h"

#include <SDL3/SDL_clipboard.h>

enum {
    MAX_REPEATED_FRAMES = 6,
    MAX_UNSETTLED_FRAMES = 10,
    SWEEP_FRAMES = 512
};

#define FNV_OFFSET 0xCBF29CE484222325ULL
#define FNV_PRIME 0x100000001B3ULL

TarnUi *tarn_ui_create(void) {
    TarnUi *ui = TARN_NEW(TarnUi);
    ui->theme = tarn_ui_dark_theme;
    ui->fonts = tarn_fonts_create();
    ui->frame.scale = 1;
    ui->input.pixels = (TarnVec2){-1e6f, -1e6f};
    ui->status.wake_time = (double)INFINITY;
    return ui;
}

static void free_lists(TarnUi *ui) {
    for (uint32_t i = 0; i < ui->states.count; i++) {
        tarn_free(ui->states.items[i]);
    }
    for (uint32_t i = 0; i < ui->layers.count; i++) {
        tarn_draw_free(&ui->layers.items[i]->list);
        tarn_free(ui->layers.items[i]);
    }
    for (uint32_t i = 0; i < ui->toasts.count; i++) {
        tarn_free(ui->toasts.items[i].text);
    }
    tarn_array_free(&ui->states);
    tarn_array_free(&ui->layers);
    tarn_array_free(&ui->toasts);
    tarn_array_free(&ui->scopes);
    tarn_array_free(&ui->records);
    tarn_array_free(&ui->outer_surfaces);
    tarn_array_free(&ui->boxes);
    tarn_array_free(&ui->input.queue);
    tarn_array_free(&ui->input.taken);
    tarn_array_free(&ui->hits);
    tarn_array_free(&ui->tab_stops);
    tarn_array_free(&ui->editor.undo);
    tarn_array_free(&ui->editor.redo);
    tarn_array_free(&ui->popups);
    tarn_array_free(&ui->bar_menus);
    tarn_array_free(&ui->chooser.matches);
    tarn_array_free(&ui->tables);
}

void tarn_ui_destroy(TarnUi *ui) {
    if (!ui) {
        return;
    }
    tarn_ui_attach_window(ui, NULL);
    tarn_ui_close_editor(ui);
    free_lists(ui);
    TarnBuffer *buffers[] = {&ui->clipboard,          &ui->drag.type,     &ui->drag.data,
                             &ui->drag.label,         &ui->editor.text,   &ui->editor.original,
                             &ui->editor.composition, &ui->chooser.query, &ui->formatted};
    for (size_t i = 0; i < TARN_COUNT(buffers); i++) {
        tarn_buffer_free(buffers[i]);
    }
    tarn_map_free(&ui->state_by_key);
    tarn_draw_free(&ui->picture);
    tarn_arena_free(&ui->arena);
    tarn_arena_free(&ui->input.queued_text);
    tarn_fonts_destroy(ui->fonts);
    tarn_free(ui);
}

void tarn_ui_attach_window(TarnUi *ui, SDL_Window *window) {
    for (size_t i = 0; i < TARN_COUNT(ui->cursors); i++) {
        if (ui->cursors[i]) {
            SDL_DestroyCursor(ui->cursors[i]);
            ui->cursors[i] = NULL;
        }
    }
    ui->window = window;
    ui->applied = (TarnUiStatus){0};
}

static void update_window(TarnUi *ui) {
    TarnUiStatus status = ui->status;
    float density = tarn_max(SDL_GetWindowPixelDensity(ui->window), 0.1f);
    if (status.cursor != ui->applied.cursor) {
        if (!ui->cursors[status.cursor]) {
            ui->cursors[status.cursor] = SDL_CreateSystemCursor(status.cursor);
        }
        SDL_SetCursor(ui->cursors[status.cursor]);
    }
    if (status.wants_text && memcmp(&status.caret, &ui->applied.caret, sizeof(TarnRect)) != 0) {
        SDL_Rect caret = {(int)(status.caret.x / density), (int)(status.caret.y / density), 1,
                          (int)(status.caret.height / density)};
        SDL_SetTextInputArea(ui->window, &caret, 0);
    }
    if (status.wants_text && !ui->applied.wants_text) {
        SDL_StartTextInput(ui->window);
    } else if (!status.wants_text && ui->applied.wants_text) {
        SDL_StopTextInput(ui->window);
    }
    if (status.locks_pointer != ui->applied.locks_pointer) {
        // SDL shows the pointer again wherever it was warped while hidden.
        if (!status.locks_pointer) {
            SDL_WarpMouseInWindow(ui->window, ui->input.pixels.x / density, ui->input.pixels.y / density);
        }
        SDL_SetWindowRelativeMouseMode(ui->window, status.locks_pointer);
    }
    ui->applied = status;
}

const char *tarn_ui_clipboard(TarnUi *ui) {
    if (ui->window) {
        char *text = SDL_GetClipboardText();
        tarn_ui_set_text(&ui->clipboard, text);
        SDL_free(text);
    }
    return tarn_buffer_text(&ui->clipboard);
}

void tarn_ui_set_clipboard(TarnUi *ui, const char *text) {
    if (text != ui->clipboard.data) {
        tarn_ui_set_text(&ui->clipboard, text);
    }
    if (ui->window) {
        SDL_SetClipboardText(tarn_buffer_text(&ui->clipboard));
    }
}

// Hashing the path as one text makes the id "a/b" the same as "b" under "a".
UiKey tarn_ui_key_under(UiKey parent, const char *id) {
    UiKey key = (parent ^ '/') * FNV_PRIME;
    for (; *id; id++) {
        key = (key ^ (uint8_t)*id) * FNV_PRIME;
    }
    return key;
}

UiKey tarn_ui_key(const TarnUi *ui, const char *id) {
    return tarn_ui_key_under(ui->scopes.count > 0 ? ui->scopes.items[ui->scope].key : FNV_OFFSET, id);
}

void tarn_ui_push_id(TarnUi *ui, const char *id) {
    UiScope scope = {.key = tarn_ui_key(ui, id), .parent = ui->scope, .name = tarn_arena_text(&ui->arena, id)};
    ui->scope = ui->scopes.count;
    tarn_array_push(&ui->scopes, scope);
}

void tarn_ui_push_index(TarnUi *ui, uint32_t index) {
    char text[16];
    tarn_ui_push_id(ui, SDL_ultoa(index, text, 10));
}

void tarn_ui_pop_id(TarnUi *ui) {
    TARN_REQUIRE(ui->scope != 0);
    ui->scope = ui->scopes.items[ui->scope].parent;
}

UiState *tarn_ui_state(TarnUi *ui, UiKey key) {
    const uint64_t *index = tarn_map_find(&ui->state_by_key, tarn_number_key(key));
    if (index) {
        return ui->states.items[*index];
    }
    UiState *state = TARN_NEW(UiState);
    state->key = key;
    tarn_map_put(&ui->state_by_key, tarn_number_key(key), ui->states.count);
    tarn_array_push(&ui->states, state);
    return state;
}

static void sweep_states(TarnUi *ui) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ui->states.count; i++) {
        UiState *state = ui->states.items[i];
        if (state->lasting || state->seen_frame + SWEEP_FRAMES >= ui->frame_number) {
            ui->states.items[kept] = state;
            tarn_map_put(&ui->state_by_key, tarn_number_key(state->key), kept++);
        } else {
            tarn_map_remove(&ui->state_by_key, tarn_number_key(state->key));
            tarn_free(state);
        }
    }
    ui->states.count = kept;
}

// The layers in use stay in order of height.
static UiLayer *layer_at(TarnUi *ui, uint32_t height) {
    uint32_t place = 0;
    while (place < ui->layer_count && ui->layers.items[place]->height < height) {
        place++;
    }
    if (place < ui->layer_count && ui->layers.items[place]->height == height) {
        return ui->layers.items[place];
    }
    UiLayer *layer = ui->layers.count > ui->layer_count ? ui->layers.items[--ui->layers.count] : TARN_NEW(UiLayer);
    layer->height = height;
    tarn_draw_begin(&layer->list, ui->fonts, ui->frame.width, ui->frame.height, ui->frame.scale);
    tarn_array_insert(&ui->layers, place, layer);
    ui->layer_count++;
    return layer;
}

void tarn_ui_push_layer(TarnUi *ui, uint32_t height) {
    tarn_array_push(&ui->outer_surfaces, ui->surface);
    ui->surface = (UiSurface){.layer = layer_at(ui, height), .first_box = ui->boxes.count};
}

void tarn_ui_pop_layer(TarnUi *ui) {
    TARN_REQUIRE(ui->outer_surfaces.count > 0);
    ui->surface = ui->outer_surfaces.items[--ui->outer_surfaces.count];
}

TarnDrawList *tarn_ui_draw_list(TarnUi *ui) {
    return &ui->surface.layer->list;
}

TarnDrawList *tarn_ui_overlay(TarnUi *ui) {
    return &layer_at(ui, UI_OVERLAY_LAYER)->list;
}

TarnRect tarn_ui_clip(const TarnUi *ui) {
    TarnRect clip = ui->surface.layer->list.clip;
    float scale = ui->frame.scale;
    return (TarnRect){clip.x / scale, clip.y / scale, clip.width / scale, clip.height / scale};
}

void tarn_ui_begin_frame(TarnUi *ui, TarnUiFrame frame) {
    frame.scale = frame.scale > 0 ? frame.scale : 1;
    ui->elapsed = fmax(fmin(frame.time - ui->frame.time, 0.05), 0);
    ui->frame = frame;
    ui->screen = (TarnRect){0, 0, frame.width / frame.scale, frame.height / frame.scale};
    if (++ui->frame_number % SWEEP_FRAMES == 0) {
        sweep_states(ui);
    }
    tarn_fonts_next_frame(ui->fonts);
    tarn_arena_reset(&ui->arena);
    ui->scopes.count = 0;
    ui->scope = 0;
    tarn_array_push(&ui->scopes, (UiScope){.key = FNV_OFFSET});
    ui->records.count = 0;
    ui->widgets = NULL;
    ui->previous_layout_hash = ui->layout_hash;
    ui->layout_hash = 0;
    ui->status = (TarnUiStatus){.wake_time = (double)INFINITY};
    ui->remeasure = false;
    ui->tooltip = NULL;
    ui->next = (UiNext){0};
    ui->layer_count = 0;
    ui->surface = (UiSurface){.layer = layer_at(ui, UI_BASE_LAYER)};

    tarn_ui_take_events(ui);
    tarn_ui_begin_interaction(ui);
    tarn_draw_rect(tarn_ui_draw_list(ui), ui->screen, 0, ui->theme.window);
    tarn_ui_push_box(ui, NULL, ui->screen, false)->gap = 0;
}

static void update_status(TarnUi *ui) {
    // Both counters give up after a while, so that a layout that never comes to rest cannot hang its caller.
    bool took_input = ui->input.taken.count > 0;
    ui->status.again = ui->remeasure && ui->repeated_frames < MAX_REPEATED_FRAMES;
    ui->repeated_frames = ui->status.again ? ui->repeated_frames + 1 : 0;
    bool changing = took_input || ui->remeasure || ui->layout_hash != ui->previous_layout_hash;
    ui->unsettled_frames = took_input ? 0 : ui->unsettled_frames;
    ui->status.settled = !changing || (ui->unsettled_frames >= MAX_UNSETTLED_FRAMES && !ui->status.again);
    ui->unsettled_frames = ui->status.settled ? 0 : ui->unsettled_frames + 1;
    ui->status.wants_text |= ui->editor.key != 0;
    ui->status.wants_keyboard = ui->editor.key != 0 || ui->chord_field != 0 || tarn_ui_top_popup(ui) > 0;
    ui->status.wants_pointer = ui->hot.key != 0 || ui->capture.key != 0;
}

const TarnDrawList *tarn_ui_end_frame(TarnUi *ui) {
    if (ui->boxes.count != 1 || ui->scope != 0 || ui->outer_surfaces.count != 0) {
        const char *name = ui->scopes.items[ui->scope].name;
        tarn_panic("a UI frame ended with a begin or a push left open (innermost id: %s)", name ? name : "none");
    }
    tarn_ui_show_notices(ui);
    tarn_ui_end_drag_frame(ui);
    tarn_ui_pop_box(ui);
    tarn_ui_end_interaction(ui);
    tarn_ui_end_popups(ui);
    update_status(ui);
    if (ui->window) {
        update_window(ui);
    }
    tarn_draw_begin(&ui->picture, ui->fonts, ui->frame.width, ui->frame.height, ui->frame.scale);
    for (uint32_t i = 0; i < ui->layer_count; i++) {
        tarn_draw_append(&ui->picture, &ui->layers.items[i]->list);
    }
    return &ui->picture;
}

TarnUiFrame tarn_ui_frame(const TarnUi *ui) {
    return ui->frame;
}

TarnUiStatus tarn_ui_status(const TarnUi *ui) {
    TarnUiStatus status = ui->status;
    if (ui->input.head < ui->input.queue.count) {
        status.again = true;
        status.settled = false;
    }
    return status;
}

void tarn_ui_wake_in(TarnUi *ui, double seconds) {
    ui->status.wake_time = fmin(ui->status.wake_time, ui->frame.time + seconds);
}

const char *tarn_ui_format(TarnUi *ui, const char *format, ...) {
    va_list arguments;
    tarn_ui_set_text(&ui->formatted, "");
    va_start(arguments, format);
    tarn_buffer_format_list(&ui->formatted, format, arguments);
    va_end(arguments);
    return tarn_arena_text(&ui->arena, ui->formatted.data);
}

TarnArena *tarn_ui_arena(TarnUi *ui) {
    return &ui->arena;
}
