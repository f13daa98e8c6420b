// The player's keyboard, mouse and gamepads, for programs.
#include "command/command.h"
#include "command/play.h"
#include "input/events.h"

static TarnInputEvent relative_event(uint32_t control, float value) {
    switch (control) {
    case TARN_CONTROL_MOUSE_X:
        return (TarnInputEvent){.kind = TARN_INPUT_MOVEMENT, .x = value};
    case TARN_CONTROL_MOUSE_Y:
        return (TarnInputEvent){.kind = TARN_INPUT_MOVEMENT, .y = -value};
    case TARN_CONTROL_WHEEL_X:
        return (TarnInputEvent){.kind = TARN_INPUT_WHEEL, .x = value};
    default:
        return (TarnInputEvent){.kind = TARN_INPUT_WHEEL, .y = control == TARN_CONTROL_WHEEL_DOWN ? -value : value};
    }
}

static void set_gamepad_part(TarnWorld *world, uint32_t control, float value) {
    uint32_t gamepad = tarn_control_gamepad(control) > 0 ? tarn_control_gamepad(control) : 1;
    uint32_t part = tarn_control_part(control);
    if (part >= TARN_PAD_FIRST_HALF) {
        value = (part - TARN_PAD_FIRST_HALF) % 2 == 0 ? 0 - value : value;
        part = TARN_PAD_LEFT_X + (part - TARN_PAD_FIRST_HALF) / 2;
    }
    tarn_input_ensure_gamepad(world, gamepad);
    tarn_input_queue(world, (TarnInputEvent){.code = tarn_pad_control(gamepad, part), .x = value});
}

static bool set_control(TarnCall *call) {
    uint32_t control = tarn_control_find(tarn_call_string(call, "control", ""), call->error);
    float value = (float)tarn_call_number(call, "value", 0);
    if (!control) {
        return tarn_call_reject(call, NULL);
    }
    if (tarn_control_is_relative(control)) {
        tarn_input_queue(call->world, relative_event(control, value));
    } else if (fabsf(value) > 1) {
        return tarn_call_reject(call, "value: %s goes from -1 to 1", tarn_control_name(control));
    } else if (control >= TARN_CONTROL_FIRST_PAD) {
        set_gamepad_part(call->world, control, value);
    } else {
        tarn_input_queue(call->world, (TarnInputEvent){.code = control, .x = value});
    }
    tarn_editor_take_over(call->editor);
    return true;
}

TARN_COMMAND(set_control, .name = "input.control", .title = "Set Control", .unavailable = tarn_unless_playing,
             .help = "Holds a key, button or stick at a value from the next frame on, as a player would. Mouse "
                     "movement and the wheel last one frame.",
             .parameters = {TARN_REQUIRED("control", STRING, "Such as key:w, mouse:left or gamepad:left_x."),
                            TARN_REQUIRED("value", NUMBER, "1 presses and 0 lets go.", .min = -1e6, .max = 1e6)});

static bool move_pointer(TarnCall *call) {
    TarnVec2 point = tarn_call_vec2(call, "point", (TarnVec2){0, 0});
    tarn_input_queue(call->world, (TarnInputEvent){.kind = TARN_INPUT_POINTER, .x = point.x, .y = point.y});
    tarn_editor_take_over(call->editor);
    return true;
}

TARN_COMMAND(move_pointer, .name = "input.pointer", .title = "Move Pointer", .unavailable = tarn_unless_playing,
             .help = "Puts the game's pointer at a point in its next frame.",
             .parameters = {TARN_REQUIRED("point", VEC2, "In pixels from the top left.", .min = -1e6, .max = 1e6)});
