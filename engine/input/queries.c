// What a game asks of its input.
#include "input/state.h"

#include <string.h>

#define LONGEST_RUMBLE_SECONDS 60

static const Signal *find_signal(Input *input, const char *name, TarnError *error) {
    if (strchr(name, ':')) {
        uint32_t control = tarn_control_find(name, error);
        return control ? &input->state.signals[control] : NULL;
    }
    const Action *action = tarn_input_find_action(input, name, error);
    return action ? &action->signal : NULL;
}

bool tarn_input_check(TarnWorld *world, const char *name, TarnError *error) {
    Input *input = input_of(world);
    return find_signal(input, name, NULL) || find_signal(input, name, error);
}

TarnActionState tarn_input_action(TarnWorld *world, const char *name) {
    Input *input = input_of(world);
    const Signal *signal = find_signal(input, name, NULL);
    if (signal) {
        return tarn_signal_read(signal, input->in_step);
    }
    TarnError error;
    if (tarn_map_put(&input->warned, tarn_hash_text(name), 0) && !find_signal(input, name, &error)) {
        tarn_log(TARN_LOG_WARNING, "%s", error.message);
    }
    return (TarnActionState){0};
}

TarnVec2 tarn_input_vector(TarnWorld *world, const char *x, const char *y) {
    TarnVec2 vector = {tarn_input_action(world, x).value, tarn_input_action(world, y).value};
    float length = tarn_max(sqrtf(vector.x * vector.x + vector.y * vector.y), 1);
    return (TarnVec2){vector.x / length, vector.y / length};
}

bool tarn_input_set(TarnWorld *world, const char *action, float value, TarnError *error) {
    Action *found = tarn_input_find_action(input_of(world), action, error);
    if (!found) {
        return false;
    }
    if (!isfinite(value)) {
        return tarn_fail(error, "the value for \"%s\" is not a number", action);
    }
    found->next_forced = value;
    return true;
}

TarnVec2 tarn_input_view_size(TarnWorld *world) {
    return input_of(world)->state.view_size;
}

TarnVec2 tarn_input_pointer(TarnWorld *world) {
    return input_of(world)->state.pointer;
}

static float read_control(const Input *input, uint32_t control) {
    return tarn_signal_read(&input->state.signals[control], input->in_step).value;
}

TarnVec2 tarn_input_pointer_movement(TarnWorld *world) {
    const Input *input = input_of(world);
    return (TarnVec2){read_control(input, TARN_CONTROL_MOUSE_X), 0 - read_control(input, TARN_CONTROL_MOUSE_Y)};
}

TarnVec2 tarn_input_wheel(TarnWorld *world) {
    const Input *input = input_of(world);
    return (TarnVec2){read_control(input, TARN_CONTROL_WHEEL_X), read_control(input, TARN_CONTROL_WHEEL_Y)};
}

const char *tarn_input_text(TarnWorld *world) {
    tarn_input_ask_for_text(world);
    const Input *input = input_of(world);
    return tarn_buffer_text(input->in_step ? &input->step_text : &input->frame_text);
}

void tarn_input_ask_for_text(TarnWorld *world) {
    Input *input = input_of(world);
    *(input->in_step ? &input->step_wants_text : &input->frame_wants_text) = true;
}

bool tarn_input_wants_text(TarnWorld *world) {
    const Input *input = input_of(world);
    return input->frame_wants_text || input->step_wants_text;
}

void tarn_input_set_pointer_locked(TarnWorld *world, bool locked) {
    input_of(world)->state.pointer_locked = locked;
}

bool tarn_input_is_pointer_locked(TarnWorld *world) {
    return input_of(world)->state.pointer_locked;
}

bool tarn_input_has_gamepad(TarnWorld *world, uint32_t gamepad) {
    const Input *input = input_of(world);
    bool found = false;
    for (uint32_t each = 1; each <= TARN_MAX_GAMEPADS; each++) {
        found |= input->state.gamepads[each] && (gamepad == 0 || gamepad == each);
    }
    return found;
}

static float within(float value, float most) {
    return value > 0 ? tarn_min(value, most) : 0;
}

void tarn_input_rumble(TarnWorld *world, uint32_t gamepad, float low, float high, float seconds) {
    Input *input = input_of(world);
    for (uint32_t each = 1; each <= TARN_MAX_GAMEPADS; each++) {
        if (gamepad == 0 || gamepad == each) {
            input->rumbles[each] =
                (Rumble){true, within(low, 1), within(high, 1), within(seconds, LONGEST_RUMBLE_SECONDS)};
        }
    }
}

const char *tarn_input_pressed_control(TarnWorld *world) {
    const Input *input = input_of(world);
    return tarn_control_name(input->in_step ? input->state.step_control : input->state.frame_control);
}
