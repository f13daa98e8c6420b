// From raw values to presses and releases, for frames and for fixed steps.
#include "input/state.h"

#define PRESS_LEVEL 0.5f
// Lower, so that a trembling stick does not press again and again.
#define RELEASE_LEVEL 0.4f
// In slow motion, presses must not pile up without end.
#define MOST_WAITING 8

static float past_dead_zone(float length, float dead_zone) {
    return length <= dead_zone ? 0 : tarn_min((length - dead_zone) / (1 - dead_zone), 1);
}

// The dead zone is round, so that it does not pull a stick towards its axes.
static float stick_value(const float *pad, uint32_t axis, float dead_zone) {
    float along = pad[axis];
    float across = pad[axis ^ 1u];
    float length = sqrtf(along * along + across * across);
    return length > 0 ? along / length * past_dead_zone(length, dead_zone) : 0;
}

static float pad_value(const float *pad, uint32_t part, float dead_zone) {
    if (part >= TARN_PAD_FIRST_HALF) {
        uint32_t half = part - TARN_PAD_FIRST_HALF;
        float value = stick_value(pad, TARN_PAD_LEFT_X + half / 2, dead_zone);
        return tarn_max(half % 2 ? value : -value, 0);
    }
    if (part >= TARN_PAD_LEFT_TRIGGER) {
        return past_dead_zone(pad[part], dead_zone);
    }
    return part >= TARN_PAD_LEFT_X ? stick_value(pad, part, dead_zone) : pad[part];
}

static float control_value(const InputState *state, uint32_t control, float dead_zone) {
    if (control < TARN_CONTROL_FIRST_PAD) {
        return state->raw[control];
    }
    uint32_t wanted = tarn_control_gamepad(control);
    float strongest = 0;
    for (uint32_t gamepad = 1; gamepad <= TARN_MAX_GAMEPADS; gamepad++) {
        if (state->gamepads[gamepad] && (wanted == 0 || wanted == gamepad)) {
            float value = pad_value(&state->raw[tarn_pad_control(gamepad, 0)], tarn_control_part(control), dead_zone);
            strongest = fabsf(value) > fabsf(strongest) ? value : strongest;
        }
    }
    return strongest;
}

// Returns whether that pressed it.
static bool set_signal(Signal *signal, float level, float movement) {
    float value = level + movement;
    signal->level = level;
    signal->frame.movement = movement;
    if (signal->held && value * (float)signal->held < RELEASE_LEVEL) {
        signal->held = 0;
        signal->frame.released = true;
        signal->waiting_releases += signal->waiting_releases < MOST_WAITING;
    }
    if (signal->held || fabsf(value) < PRESS_LEVEL) {
        return false;
    }
    signal->held = value < 0 ? -1 : 1;
    signal->press_level = level;
    signal->frame.pressed = true;
    signal->waiting_presses += signal->waiting_presses < MOST_WAITING;
    return true;
}

static void update_action(const InputState *state, Action *action) {
    float level = 0;
    float movement = 0;
    for (uint32_t i = 0; i < action->bound.bindings.count; i++) {
        uint32_t control = action->controls[i];
        float value = control_value(state, control, action->bound.dead_zone) * action->bound.bindings.items[i].scale;
        *(tarn_control_is_relative(control) ? &movement : &level) += value;
    }
    // A value that is set may be larger, as it can stand for mouse movement.
    float limit = tarn_max(fabsf(action->forced), 1);
    set_signal(&action->signal, tarn_clamp(level + action->forced, -limit, limit), movement);
}

static bool suits_a_button(uint32_t control) {
    if (control < TARN_CONTROL_FIRST_PAD) {
        return (control < TARN_CONTROL_MOUSE_X || control >= TARN_CONTROL_WHEEL_UP) && tarn_control_name(control);
    }
    uint32_t part = tarn_control_part(control);
    return (part < TARN_PAD_LEFT_X || part > TARN_PAD_RIGHT_Y) && tarn_control_name(control);
}

static void update_control(InputState *state, uint32_t control) {
    float value = control_value(state, control, TARN_DEFAULT_DEAD_ZONE);
    bool relative = tarn_control_is_relative(control);
    bool pressed = set_signal(&state->signals[control], relative ? 0 : value, relative ? value : 0);
    if (pressed && suits_a_button(control)) {
        state->frame_control = state->frame_control ? state->frame_control : control;
        state->waiting_control = state->waiting_control ? state->waiting_control : control;
    }
}

void tarn_input_update_signals(Input *input, uint32_t control) {
    if (control >= TARN_CONTROL_FIRST_PAD) {
        for (uint32_t part = 0; part < TARN_PAD_PART_COUNT; part++) {
            update_control(&input->state, tarn_pad_control(0, part));
            update_control(&input->state, tarn_pad_control(tarn_control_gamepad(control), part));
        }
    } else if (control) {
        update_control(&input->state, control);
    }
    for (uint32_t i = 0; i < input->actions.count; i++) {
        update_action(&input->state, &input->actions.items[i]);
    }
}

static inline void visit_signals(Input *input, void (*visit)(Signal *signal)) {
    for (uint32_t control = 0; control < TARN_CONTROL_COUNT; control++) {
        visit(&input->state.signals[control]);
    }
    for (uint32_t i = 0; i < input->actions.count; i++) {
        visit(&input->actions.items[i].signal);
    }
}

static void clear_frame(Signal *signal) {
    signal->frame = (Edges){0};
}

void tarn_input_begin_frame(Input *input) {
    visit_signals(input, clear_frame);
    input->state.frame_control = 0;
    tarn_buffer_resize(&input->frame_text, 0);
    for (uint32_t control = TARN_CONTROL_MOUSE_X; control < TARN_CONTROL_FIRST_PAD; control++) {
        input->state.raw[control] = 0;
        update_control(&input->state, control);
    }
    for (uint32_t i = 0; i < input->actions.count; i++) {
        input->actions.items[i].forced = input->actions.items[i].next_forced;
    }
    tarn_input_update_signals(input, 0);
}

static void hand_to_step(Signal *signal) {
    signal->step = (Edges){signal->waiting_presses > 0, signal->waiting_releases > 0, signal->waiting_movement};
    signal->waiting_presses -= signal->step.pressed;
    signal->waiting_releases -= signal->step.released;
    signal->waiting_movement = 0;
}

void tarn_input_begin_step(Input *input) {
    visit_signals(input, hand_to_step);
    input->state.step_control = input->state.waiting_control;
    input->state.waiting_control = 0;
    TarnBuffer used = input->step_text;
    input->step_text = input->waiting_text;
    input->waiting_text = used;
    tarn_buffer_resize(&input->waiting_text, 0);
}

static void keep_movement(Signal *signal) {
    signal->waiting_movement += signal->frame.movement;
}

// Releases stay, or a step that saw a press would never hear of its end.
static void drop_waiting(Signal *signal) {
    signal->waiting_releases -= signal->waiting_releases > 0 && signal->waiting_presses > 0 && !signal->held;
    signal->waiting_releases = signal->waiting_releases > 0;
    signal->waiting_presses = 0;
    signal->waiting_movement = 0;
}

void tarn_input_end_settling(Input *input) {
    const TarnPace *pace = tarn_world_pace(input->world);
    if (pace->paused || pace->scale == 0) {
        // What the player does in a pause menu must not make the hero jump afterwards.
        visit_signals(input, drop_waiting);
        input->state.waiting_control = 0;
        tarn_buffer_resize(&input->waiting_text, 0);
    } else {
        visit_signals(input, keep_movement);
        tarn_buffer_append_text(&input->waiting_text, tarn_buffer_text(&input->frame_text));
    }
}

TarnActionState tarn_signal_read(const Signal *signal, bool in_step) {
    const Edges *edges = in_step ? &signal->step : &signal->frame;
    bool was_tapped = edges->pressed && !signal->held;
    return (TarnActionState){
        .value = (was_tapped ? signal->press_level : signal->level) + edges->movement,
        .down = signal->held || edges->pressed,
        .pressed = edges->pressed,
        .released = edges->released,
    };
}
