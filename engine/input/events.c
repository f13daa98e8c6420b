// The queue, and how a frame takes it in.
#include "input/state.h"

#include <SDL3/SDL.h>

#define LARGEST_VALUE 1e6f
#define NAVIGATION_PRESS 0.6f
#define NAVIGATION_RELEASE 0.4f

static bool is_raw_control(uint32_t control) {
    if (control < TARN_CONTROL_FIRST_PAD) {
        return control > 0 && !tarn_control_is_relative(control);
    }
    return control < TARN_CONTROL_COUNT && tarn_control_gamepad(control) > 0 &&
           tarn_control_part(control) < TARN_PAD_FIRST_HALF;
}

static bool is_sound(const Input *input, const TarnInputEvent *event) {
    if (!(fabsf(event->x) <= LARGEST_VALUE && fabsf(event->y) <= LARGEST_VALUE)) {
        return false;
    }
    switch (event->kind) {
    case TARN_INPUT_CONTROL:
    case TARN_INPUT_REPEAT:
        return is_raw_control(event->code) && fabsf(event->x) <= 1;
    case TARN_INPUT_TEXT:
        return event->code > 0 && event->code <= 0x10ffff;
    case TARN_INPUT_GAMEPAD:
        return event->code >= 1 && event->code <= TARN_MAX_GAMEPADS;
    case TARN_INPUT_VIEW_SIZE:
        return event->x >= 1 && event->y >= 1;
    case TARN_INPUT_ACTION:
        return event->code < input->actions.count;
    default:
        return (uint32_t)event->kind < TARN_INPUT_EVENT_KIND_COUNT;
    }
}

// A mouse reports up to thousands of times a second, a place and a movement each time.
static bool merge_motion(Input *input, const TarnInputEvent *event) {
    for (uint32_t i = input->queue.count; i > 0; i--) {
        TarnInputEvent *earlier = &input->queue.items[i - 1];
        if (earlier->kind != TARN_INPUT_POINTER && earlier->kind != TARN_INPUT_MOVEMENT) {
            return false;
        }
        if (earlier->kind == event->kind) {
            bool adds = event->kind == TARN_INPUT_MOVEMENT;
            earlier->x = tarn_clamp(event->x + (adds ? earlier->x : 0), -LARGEST_VALUE, LARGEST_VALUE);
            earlier->y = tarn_clamp(event->y + (adds ? earlier->y : 0), -LARGEST_VALUE, LARGEST_VALUE);
            return true;
        }
    }
    return false;
}

void tarn_input_queue(TarnWorld *world, TarnInputEvent event) {
    Input *input = input_of(world);
    if (!is_sound(input, &event) || merge_motion(input, &event)) {
        return;
    }
    if (event.kind == TARN_INPUT_VIEW_SIZE) {
        // At once, for a game that lays itself out as it starts.
        input->state.view_size = (TarnVec2){event.x, event.y};
    }
    tarn_array_push(&input->queue, event);
}

void tarn_input_ensure_gamepad(TarnWorld *world, uint32_t gamepad) {
    const Input *input = input_of(world);
    bool is_plugged = tarn_input_has_gamepad(world, gamepad);
    for (uint32_t i = 0; i < input->queue.count; i++) {
        const TarnInputEvent *event = &input->queue.items[i];
        is_plugged = event->kind == TARN_INPUT_GAMEPAD && event->code == gamepad ? event->x != 0 : is_plugged;
    }
    if (!is_plugged) {
        tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_GAMEPAD, .code = gamepad, .x = 1});
    }
}

void tarn_input_queue_view_size(TarnWorld *world, TarnVec2 size) {
    TarnVec2 known = input_of(world)->state.view_size;
    if (known.x != size.x || known.y != size.y) {
        tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_VIEW_SIZE, .x = size.x, .y = size.y});
    }
}

bool tarn_input_queue_action(TarnWorld *world, const char *action, float value, TarnError *error) {
    Input *input = input_of(world);
    const Action *found = tarn_input_find_action(input, action, error);
    if (found) {
        uint32_t position = (uint32_t)(found - input->actions.items);
        tarn_input_queue(world, (TarnInputEvent){.kind = TARN_INPUT_ACTION,
                                                 .code = position,
                                                 .x = tarn_clamp(value, -LARGEST_VALUE, LARGEST_VALUE)});
    }
    return found != NULL;
}

void tarn_input_drop_queued(TarnWorld *world) {
    input_of(world)->queue.count = 0;
}

const TarnInputEvent *tarn_input_queued(TarnWorld *world, uint32_t *count) {
    const Input *input = input_of(world);
    *count = input->queue.count;
    return input->queue.items;
}

TarnReceivedEvent *tarn_input_received(TarnWorld *world, uint32_t *count) {
    const Input *input = input_of(world);
    *count = input->received.count;
    return input->received.items;
}

void tarn_input_take_devices(TarnWorld *world, uint32_t devices) {
    input_of(world)->taken_devices |= devices;
}

static TarnNavigation key_navigation(const TarnInputEvent *event) {
    switch (event->code) {
    case SDL_SCANCODE_LEFT:
        return TARN_NAVIGATE_LEFT;
    case SDL_SCANCODE_RIGHT:
        return TARN_NAVIGATE_RIGHT;
    case SDL_SCANCODE_DOWN:
        return TARN_NAVIGATE_DOWN;
    case SDL_SCANCODE_UP:
        return TARN_NAVIGATE_UP;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
    case SDL_SCANCODE_SPACE:
        return TARN_NAVIGATE_ACCEPT;
    case SDL_SCANCODE_ESCAPE:
        return TARN_NAVIGATE_CANCEL;
    case SDL_SCANCODE_TAB:
        return event->modifiers & SDL_KMOD_SHIFT ? TARN_NAVIGATE_PREVIOUS : TARN_NAVIGATE_NEXT;
    default:
        return TARN_NAVIGATE_NONE;
    }
}

static const TarnNavigation button_navigation[TARN_PAD_PART_COUNT] = {
    [SDL_GAMEPAD_BUTTON_DPAD_LEFT] = TARN_NAVIGATE_LEFT,
    [SDL_GAMEPAD_BUTTON_DPAD_RIGHT] = TARN_NAVIGATE_RIGHT,
    [SDL_GAMEPAD_BUTTON_DPAD_DOWN] = TARN_NAVIGATE_DOWN,
    [SDL_GAMEPAD_BUTTON_DPAD_UP] = TARN_NAVIGATE_UP,
    [SDL_GAMEPAD_BUTTON_SOUTH] = TARN_NAVIGATE_ACCEPT,
    [SDL_GAMEPAD_BUTTON_EAST] = TARN_NAVIGATE_CANCEL,
    [SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER] = TARN_NAVIGATE_NEXT,
    [SDL_GAMEPAD_BUTTON_LEFT_SHOULDER] = TARN_NAVIGATE_PREVIOUS,
};

static void find_navigation(InputState *state, TarnReceivedEvent *received) {
    const TarnInputEvent *event = &received->event;
    received->down = event->x != 0;
    if (event->code < TARN_CONTROL_FIRST_PAD) {
        received->navigation = key_navigation(event);
        return;
    }
    uint32_t part = tarn_control_part(event->code);
    if (part != TARN_PAD_LEFT_X && part != TARN_PAD_LEFT_Y) {
        received->navigation = button_navigation[part];
        return;
    }
    uint32_t axis = part - TARN_PAD_LEFT_X;
    int8_t *side = &state->navigating[tarn_control_gamepad(event->code)][axis];
    int8_t before = *side;
    if (fabsf(event->x) >= NAVIGATION_PRESS) {
        *side = event->x < 0 ? -1 : 1;
    } else if (event->x * (float)before < NAVIGATION_RELEASE) {
        *side = 0;
    }
    received->down = *side != 0;
    if (*side != before) {
        received->navigation = TARN_NAVIGATE_LEFT + axis * 2 + ((*side ? *side : before) > 0);
    }
}

static void receive(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    Input *input = tarn_world_find_module(world, &tarn_input_module);
    if (!input) {
        return;
    }
    input->received.count = 0;
    input->taken_devices = 0;
    input->frame_wants_text = false;
    for (uint32_t i = 0; i < input->queue.count; i++) {
        TarnReceivedEvent received = {.event = input->queue.items[i]};
        if (received.event.kind == TARN_INPUT_POINTER) {
            input->state.pointer = (TarnVec2){received.event.x, received.event.y};
        } else if (received.event.kind == TARN_INPUT_CONTROL || received.event.kind == TARN_INPUT_REPEAT) {
            find_navigation(&input->state, &received);
        }
        received.pointer = input->state.pointer;
        tarn_array_push(&input->received, received);
    }
    input->queue.count = 0;
}

TARN_SYSTEM(input_receive, .phase = TARN_PHASE_LOAD, .run = receive);

static void set_raw(Input *input, uint32_t control, float value) {
    if (input->state.raw[control] != value) {
        input->state.raw[control] = value;
        tarn_input_update_signals(input, control);
    }
}

static void add_raw(Input *input, uint32_t control, float amount) {
    set_raw(input, control, input->state.raw[control] + amount);
}

static void release_controls(Input *input, uint32_t first, uint32_t end) {
    for (uint32_t control = first; control < end; control++) {
        if (!tarn_control_is_relative(control)) {
            set_raw(input, control, 0);
        }
    }
}

static uint32_t device_of(const TarnInputEvent *event) {
    if (event->kind == TARN_INPUT_CONTROL && event->code >= TARN_CONTROL_MOUSE_LEFT) {
        return event->code < TARN_CONTROL_FIRST_PAD ? TARN_INPUT_MOUSE : TARN_INPUT_GAMEPADS;
    }
    return event->kind == TARN_INPUT_MOVEMENT || event->kind == TARN_INPUT_WHEEL ? TARN_INPUT_MOUSE
                                                                                 : TARN_INPUT_KEYBOARD;
}

static void apply_event(Input *input, const TarnReceivedEvent *received) {
    const TarnInputEvent *event = &received->event;
    bool taken = received->taken || (input->taken_devices & device_of(event));
    TarnVec2 amount = taken ? (TarnVec2){0, 0} : (TarnVec2){event->x, event->y};
    char letter[4];
    switch (event->kind) {
    case TARN_INPUT_CONTROL:
        set_raw(input, event->code, amount.x);
        break;
    case TARN_INPUT_MOVEMENT:
        add_raw(input, TARN_CONTROL_MOUSE_X, amount.x);
        add_raw(input, TARN_CONTROL_MOUSE_Y, -amount.y);
        break;
    case TARN_INPUT_WHEEL:
        add_raw(input, TARN_CONTROL_WHEEL_X, amount.x);
        add_raw(input, TARN_CONTROL_WHEEL_Y, amount.y);
        add_raw(input, amount.y > 0 ? TARN_CONTROL_WHEEL_UP : TARN_CONTROL_WHEEL_DOWN, fabsf(amount.y));
        break;
    case TARN_INPUT_TEXT:
        tarn_buffer_append(&input->frame_text, letter,
                           taken ? 0 : (size_t)(SDL_UCS4ToUTF8(event->code, letter) - letter));
        break;
    case TARN_INPUT_GAMEPAD:
        release_controls(input, tarn_pad_control(event->code, 0), tarn_pad_control(event->code + 1, 0));
        input->state.gamepads[event->code] = event->x != 0;
        SDL_zeroa(input->state.navigating[event->code]);
        break;
    case TARN_INPUT_RELEASE:
        release_controls(input, 1, TARN_CONTROL_COUNT);
        break;
    case TARN_INPUT_ACTION:
        input->actions.items[event->code].forced = input->actions.items[event->code].next_forced = event->x;
        tarn_input_update_signals(input, 0);
        break;
    default:
        break;
    }
}

static void settle(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    Input *input = tarn_world_find_module(world, &tarn_input_module);
    if (!input) {
        return;
    }
    tarn_input_begin_frame(input);
    static const uint32_t starts[] = {1, TARN_CONTROL_MOUSE_LEFT, TARN_CONTROL_FIRST_PAD, TARN_CONTROL_COUNT};
    for (uint32_t device = 0; device + 1 < TARN_COUNT(starts); device++) {
        if (input->taken_devices & (1u << device)) {
            release_controls(input, starts[device], starts[device + 1]);
        }
    }
    for (uint32_t i = 0; i < input->received.count; i++) {
        apply_event(input, &input->received.items[i]);
    }
    tarn_input_end_settling(input);
}

TARN_SYSTEM(input_settle, .phase = TARN_PHASE_LOAD, .after = {"input_receive"}, .run = settle);
