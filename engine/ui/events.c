// The queue of SDL events, and how much of it one frame takes.
#include "ui/local.h"

enum {
    DRAG_STEPS = 4
};

static const char **text_of(SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_TEXT_INPUT:
        return &event->text.text;
    case SDL_EVENT_TEXT_EDITING:
        return &event->edit.text;
    case SDL_EVENT_DROP_FILE:
        return &event->drop.data;
    default:
        return NULL;
    }
}

static void scale_point(float *x, float *y, float density) {
    *x *= density;
    *y *= density;
}

static bool is_printable(SDL_Keycode key) {
    return key >= ' ' && key != SDLK_DELETE && !(key & (SDLK_SCANCODE_MASK | SDLK_EXTENDED_MASK));
}

// SDL sends no text until a frame has started text input, so what is typed right after the click or key that opens a
// field would be lost.
static void queue_text_of_key(TarnUi *ui, const SDL_KeyboardEvent *key) {
    if (!ui->window || ui->applied.wants_text || key->windowID == 0 ||
        (key->mod & (SDL_KMOD_CTRL | SDL_KMOD_ALT | SDL_KMOD_GUI))) {
        return;
    }
    SDL_Keycode character = SDL_GetKeyFromScancode(key->scancode, key->mod, false);
    if (is_printable(character)) {
        char *text = tarn_arena_allocate(&ui->input.queued_text, 5);
        SDL_UCS4ToUTF8(character, text);
        tarn_array_push(&ui->input.queue, (UiQueuedEvent){.event.text = {.type = SDL_EVENT_TEXT_INPUT, .text = text}});
    }
}

bool tarn_ui_queue_event(TarnUi *ui, const SDL_Event *event, float pixel_density) {
    SDL_Event copy = *event;
    switch (copy.type) {
    case SDL_EVENT_MOUSE_MOTION:
        scale_point(&copy.motion.x, &copy.motion.y, pixel_density);
        scale_point(&copy.motion.xrel, &copy.motion.yrel, pixel_density);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        if (copy.button.button < SDL_BUTTON_LEFT || copy.button.button > SDL_BUTTON_RIGHT) {
            return false;
        }
        scale_point(&copy.button.x, &copy.button.y, pixel_density);
        break;
    case SDL_EVENT_DROP_FILE:
        scale_point(&copy.drop.x, &copy.drop.y, pixel_density);
        copy.drop.source = NULL;
        break;
    case SDL_EVENT_MOUSE_WHEEL:
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
    case SDL_EVENT_TEXT_INPUT:
    case SDL_EVENT_TEXT_EDITING:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        break;
    default:
        return false;
    }
    const char **text = text_of(&copy);
    if (text) {
        *text = tarn_arena_text(&ui->input.queued_text, *text ? *text : "");
    }
    tarn_array_push(&ui->input.queue, (UiQueuedEvent){.event = copy});
    if (copy.type == SDL_EVENT_KEY_DOWN) {
        queue_text_of_key(ui, &copy.key);
    }
    return true;
}

static bool is_modifier(SDL_Keycode key) {
    return (key >= SDLK_LCTRL && key <= SDLK_RGUI) || key == SDLK_MODE || key == SDLK_LEVEL5_SHIFT;
}

// A hidden pointer stays where it vanished, and only its movement counts.
static void move_pointer(TarnUi *ui, TarnVec2 pixels, TarnVec2 movement) {
    UiInput *input = &ui->input;
    if (!ui->applied.locks_pointer) {
        bool was_outside = input->pixels.x < -1e5f;
        movement = was_outside ? (TarnVec2){0, 0} : (TarnVec2){pixels.x - input->pixels.x, pixels.y - input->pixels.y};
        input->moved |= was_outside;
        input->pixels = pixels;
    }
    input->moved |= movement.x != 0 || movement.y != 0;
    input->delta.x += movement.x / ui->frame.scale;
    input->delta.y += movement.y / ui->frame.scale;
}

static void apply_key(UiInput *input, const SDL_KeyboardEvent *event) {
    bool down = event->type == SDL_EVENT_KEY_DOWN;
    input->modifiers = tarn_ui_modifiers_from_sdl(event->mod);
    if ((uint32_t)event->scancode < SDL_SCANCODE_COUNT) {
        input->keys[event->scancode] = down;
    }
    if (down && !is_modifier(event->key)) {
        input->key = (TarnUiChord){event->key == SDLK_KP_ENTER ? SDLK_RETURN : event->key, input->modifiers};
        input->key_repeats = event->repeat;
    }
}

static void apply_button(TarnUi *ui, const SDL_MouseButtonEvent *event) {
    UiInput *input = &ui->input;
    uint32_t button = event->button - SDL_BUTTON_LEFT;
    bool down = event->type == SDL_EVENT_MOUSE_BUTTON_DOWN;
    move_pointer(ui, (TarnVec2){event->x, event->y}, (TarnVec2){0, 0});
    input->buttons[button] = down;
    input->pressed[button] = down;
    input->released[button] = !down;
    input->clicks = event->clicks;
}

static void apply_composition(UiEditor *editor, const SDL_TextEditingEvent *event) {
    const char *caret = event->text;
    for (int i = 0; *caret && (i < event->start || event->start < 0); i++) {
        SDL_StepUTF8(&caret, NULL);
    }
    tarn_ui_set_text(&editor->composition, editor->key != 0 ? event->text : "");
    editor->composition_caret = (uint32_t)(caret - event->text);
}

static void apply(TarnUi *ui, SDL_Event event) {
    UiInput *input = &ui->input;
    const char **text = text_of(&event);
    if (text) {
        *text = tarn_arena_text(&ui->arena, *text);
    }
    tarn_array_push(&input->taken, event);
    input->head++;
    switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION:
        move_pointer(ui, (TarnVec2){event.motion.x, event.motion.y}, (TarnVec2){event.motion.xrel, event.motion.yrel});
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        apply_button(ui, &event.button);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        input->wheel = (TarnVec2){input->wheel.x + event.wheel.x, input->wheel.y + event.wheel.y};
        break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        apply_key(input, &event.key);
        break;
    case SDL_EVENT_TEXT_INPUT:
        input->text = event.text.text;
        tarn_ui_set_text(&ui->editor.composition, "");
        break;
    case SDL_EVENT_TEXT_EDITING:
        apply_composition(&ui->editor, &event.edit);
        break;
    case SDL_EVENT_DROP_FILE:
        move_pointer(ui, (TarnVec2){event.drop.x, event.drop.y}, (TarnVec2){0, 0});
        tarn_ui_set_drag(ui, TARN_UI_FILE_DROP, event.drop.data, strlen(event.drop.data) + 1, TARN_ICON_FILE, "");
        ui->drag.dropping = true;
        break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        memset(input->keys, 0, sizeof(input->keys));
        memset(input->buttons, 0, sizeof(input->buttons));
        input->modifiers = 0;
        ui->capture.cancelled = ui->capture.key != 0;
        break;
    default:
        input->pixels = ui->capture.key != 0 ? input->pixels : (TarnVec2){-1e6f, -1e6f};
        break;
    }
}

// Lets the field that is being typed in commit before the press changes anything, such as the selection that it edits.
static bool defer_press(TarnUi *ui, const SDL_MouseButtonEvent *press) {
    UiHit hit = tarn_ui_hit_at(ui, (TarnVec2){press->x / ui->frame.scale, press->y / ui->frame.scale}, UI_PASSIVE);
    ui->input.press_deferred = !ui->input.press_deferred && ui->editor.key != 0 && hit.focus != ui->editor.key;
    if (ui->input.press_deferred) {
        ui->focus = 0;
    }
    return ui->input.press_deferred;
}

// Returns whether the frame can take another event.
static bool take_one(TarnUi *ui) {
    UiInput *input = &ui->input;
    UiQueuedEvent next = input->queue.items[input->head];
    SDL_Event event = next.event;
    bool scrolled = input->wheel.x != 0 || input->wheel.y != 0;
    if (event.type == SDL_EVENT_MOUSE_WHEEL || (event.type == SDL_EVENT_MOUSE_MOTION && !scrolled)) {
        apply(ui, event);
        return !next.alone;
    }
    if (input->moved || scrolled || (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN && defer_press(ui, &event.button))) {
        return false;
    }
    apply(ui, event);
    // What a click or a shortcut opens gets a frame to appear before the next key arrives.
    ui->remeasure |= event.type == SDL_EVENT_MOUSE_BUTTON_UP || (input->key.key != 0 && ui->editor.key == 0);
    // A key and the text that it types are one act.
    if (event.type == SDL_EVENT_KEY_DOWN && is_printable(event.key.key) && input->head < input->queue.count &&
        input->queue.items[input->head].event.type == SDL_EVENT_TEXT_INPUT) {
        apply(ui, input->queue.items[input->head].event);
    }
    return event.type == SDL_EVENT_KEY_UP || (event.type == SDL_EVENT_KEY_DOWN && is_modifier(event.key.key));
}

void tarn_ui_take_events(TarnUi *ui) {
    UiInput *input = &ui->input;
    input->taken.count = 0;
    input->delta = (TarnVec2){0, 0};
    input->wheel = (TarnVec2){0, 0};
    input->moved = false;
    input->key = (TarnUiChord){0};
    input->text = NULL;
    memset(input->pressed, 0, sizeof(input->pressed));
    memset(input->released, 0, sizeof(input->released));

    // While the layout is being corrected, widgets are not yet where the user will see them.
    bool more = ui->repeated_frames == 0;
    while (more && input->head < input->queue.count) {
        more = take_one(ui);
    }
    if (input->head == input->queue.count) {
        input->head = 0;
        input->queue.count = 0;
        tarn_arena_reset(&input->queued_text);
    }
    input->pointer = (TarnVec2){input->pixels.x / ui->frame.scale, input->pixels.y / ui->frame.scale};
}

const SDL_Event *tarn_ui_frame_events(const TarnUi *ui, uint32_t *count) {
    *count = ui->input.taken.count;
    return ui->input.taken.items;
}

void tarn_ui_send_motion(TarnUi *ui, TarnVec2 point) {
    TarnVec2 from = ui->input.sent_pointer;
    SDL_Event event = {.motion = {.type = SDL_EVENT_MOUSE_MOTION,
                                  .x = point.x,
                                  .y = point.y,
                                  .xrel = point.x - from.x,
                                  .yrel = point.y - from.y}};
    ui->input.sent_pointer = point;
    tarn_array_push(&ui->input.queue, (UiQueuedEvent){event, true});
}

void tarn_ui_send_button(TarnUi *ui, TarnVec2 point, TarnUiButton button, bool down, uint32_t clicks) {
    SDL_Event event = {.button = {.type = down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP,
                                  .button = (uint8_t)(SDL_BUTTON_LEFT + button),
                                  .down = down,
                                  .clicks = (uint8_t)clicks,
                                  .x = point.x,
                                  .y = point.y}};
    ui->input.sent_pointer = point;
    tarn_ui_queue_event(ui, &event, 1);
}

static const struct {
    SDL_Keycode key;
    SDL_Keymod flag;
} modifier_keys[] = {{SDLK_LCTRL, SDL_KMOD_LCTRL},
                     {SDLK_LSHIFT, SDL_KMOD_LSHIFT},
                     {SDLK_LALT, SDL_KMOD_LALT},
                     {SDLK_LGUI, SDL_KMOD_LGUI}};

void tarn_ui_send_key_state(TarnUi *ui, SDL_Keycode key, bool down) {
    uint32_t *held = &ui->input.sent_modifiers;
    for (size_t i = 0; i < TARN_COUNT(modifier_keys); i++) {
        if (modifier_keys[i].key == key) {
            *held = down ? *held | modifier_keys[i].flag : *held & ~(uint32_t)modifier_keys[i].flag;
        }
    }
    SDL_Event event = {.key = {.type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP,
                               .scancode = SDL_GetScancodeFromKey(key, NULL),
                               .key = key,
                               .mod = (SDL_Keymod)*held,
                               .down = down}};
    tarn_ui_queue_event(ui, &event, 1);
}

void tarn_ui_send_modifiers(TarnUi *ui, uint32_t modifiers, bool down) {
    for (size_t i = 0; i < TARN_COUNT(modifier_keys); i++) {
        if (modifiers & tarn_ui_modifiers_from_sdl(modifier_keys[i].flag)) {
            tarn_ui_send_key_state(ui, modifier_keys[i].key, down);
        }
    }
}

void tarn_ui_send_click(TarnUi *ui, TarnVec2 point, TarnUiButton button, uint32_t count, uint32_t modifiers) {
    tarn_ui_send_modifiers(ui, modifiers, true);
    tarn_ui_send_motion(ui, point);
    for (uint32_t i = 1; i <= count; i++) {
        tarn_ui_send_button(ui, point, button, true, i);
        tarn_ui_send_button(ui, point, button, false, i);
    }
    tarn_ui_send_modifiers(ui, modifiers, false);
}

void tarn_ui_send_drag(TarnUi *ui, TarnVec2 from, TarnVec2 to, TarnUiButton button, uint32_t modifiers) {
    tarn_ui_send_modifiers(ui, modifiers, true);
    tarn_ui_send_motion(ui, from);
    tarn_ui_send_button(ui, from, button, true, 1);
    for (uint32_t i = 1; i < DRAG_STEPS; i++) {
        float part = (float)i / DRAG_STEPS;
        tarn_ui_send_motion(ui, (TarnVec2){tarn_lerp(from.x, to.x, part), tarn_lerp(from.y, to.y, part)});
    }
    tarn_ui_send_motion(ui, to);
    tarn_ui_send_button(ui, to, button, false, 1);
    tarn_ui_send_modifiers(ui, modifiers, false);
}

void tarn_ui_send_wheel(TarnUi *ui, TarnVec2 point, TarnVec2 notches) {
    tarn_ui_send_motion(ui, point);
    tarn_ui_queue_event(ui, &(SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .x = notches.x, .y = notches.y}}, 1);
}

static void send_typed(TarnUi *ui, const char *text, size_t length) {
    const char *copy = tarn_arena_copy(&ui->input.queued_text, text, length);
    tarn_ui_queue_event(ui, &(SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = copy}}, 1);
}

void tarn_ui_send_key(TarnUi *ui, TarnUiChord chord) {
    tarn_ui_send_modifiers(ui, chord.modifiers, true);
    tarn_ui_send_key_state(ui, chord.key, true);
    if (is_printable(chord.key) && (chord.modifiers & ~(uint32_t)TARN_UI_SHIFT) == 0) {
        char text[4];
        bool capital = chord.modifiers != 0 && chord.key >= 'a' && chord.key <= 'z';
        send_typed(ui, text, (size_t)(SDL_UCS4ToUTF8(capital ? chord.key - ('a' - 'A') : chord.key, text) - text));
    }
    tarn_ui_send_key_state(ui, chord.key, false);
    tarn_ui_send_modifiers(ui, chord.modifiers, false);
}

void tarn_ui_send_text(TarnUi *ui, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n\t");
        if (length > 0) {
            send_typed(ui, text, length);
        } else {
            tarn_ui_send_key(ui, (TarnUiChord){.key = *text == '\n' ? SDLK_RETURN : SDLK_TAB});
        }
        text += length > 0 ? length : 1;
    }
}
