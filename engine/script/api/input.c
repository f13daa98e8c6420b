// The player's input.
#include "script/binding.h"

#include <tarn/input.h>

static const char *action_at(TarnScriptCall *call, int argument) {
    tarn_script_check(call, tarn_input_check(call->world, call->arguments[argument].string, &call->error));
    return call->arguments[argument].string;
}

static TarnActionState state_of(TarnScriptCall *call) {
    return tarn_input_action(call->world, action_at(call, 0));
}

TARN_SCRIPT_FUNCTION(value, "tarn.input.value(action: string): number",
                     "From -1 to 1. An action is a name in the input map, or a control such as \"key:space\".") {
    tarn_script_return(call, TARN_NUMBER_VALUE(state_of(call).value));
}

TARN_SCRIPT_FUNCTION(down, "tarn.input.down(action: string): boolean", "Whether it is held.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(state_of(call).down));
}

TARN_SCRIPT_FUNCTION(pressed, "tarn.input.pressed(action: string): boolean",
                     "True for one frame, and for one fixed step, as it goes down.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(state_of(call).pressed));
}

TARN_SCRIPT_FUNCTION(released, "tarn.input.released(action: string): boolean", "The same as it comes up.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(state_of(call).released));
}

TARN_SCRIPT_FUNCTION(vector, "tarn.input.vector(x: string, y: string): Vec2",
                     "Two actions as a direction no longer than 1.") {
    tarn_script_return(call, TARN_VEC2_VALUE(tarn_input_vector(call->world, action_at(call, 0), action_at(call, 1))));
}

TARN_SCRIPT_FUNCTION(hold, "tarn.input.set(action: string, value: number)",
                     "Holds an action from the next frame on, as an on-screen control would. 0 lets go.") {
    tarn_script_check(
        call, tarn_input_set(call->world, call->arguments[0].string, (float)call->arguments[1].number, &call->error));
}

TARN_SCRIPT_FUNCTION(pointer, "tarn.input.pointer(): Vec2", "In pixels, from the top left of the game's view.") {
    tarn_script_return(call, TARN_VEC2_VALUE(tarn_input_pointer(call->world)));
}

TARN_SCRIPT_FUNCTION(pointer_movement, "tarn.input.pointer_movement(): Vec2", "In this frame, in pixels.") {
    tarn_script_return(call, TARN_VEC2_VALUE(tarn_input_pointer_movement(call->world)));
}

TARN_SCRIPT_FUNCTION(wheel, "tarn.input.wheel(): Vec2", "In this frame, in notches; +y is away from the player.") {
    tarn_script_return(call, TARN_VEC2_VALUE(tarn_input_wheel(call->world)));
}

TARN_SCRIPT_FUNCTION(text, "tarn.input.text(): string", "What was typed in this frame.") {
    tarn_script_return(call, TARN_STRING_VALUE(tarn_input_text(call->world)));
}

TARN_SCRIPT_FUNCTION(lock_pointer, "tarn.input.lock_pointer(locked: boolean = true)",
                     "Hides the pointer and holds it in the view, for mouse look.") {
    tarn_input_set_pointer_locked(call->world, call->arguments[0].boolean);
}

TARN_SCRIPT_FUNCTION(is_pointer_locked, "tarn.input.is_pointer_locked(): boolean", "As lock_pointer left it.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_input_is_pointer_locked(call->world)));
}

static uint32_t gamepad_at(TarnScriptCall *call, int argument) {
    int64_t gamepad = call->arguments[argument].integer;
    if (gamepad < 0 || gamepad > TARN_MAX_GAMEPADS) {
        tarn_script_fail(call, "gamepads are numbered from 1 to %d, and 0 is any", TARN_MAX_GAMEPADS);
    }
    return (uint32_t)gamepad;
}

TARN_SCRIPT_FUNCTION(has_gamepad, "tarn.input.has_gamepad(gamepad: integer = 0): boolean",
                     "Gamepads are numbered from 1; 0 is any.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_input_has_gamepad(call->world, gamepad_at(call, 0))));
}

TARN_SCRIPT_FUNCTION(rumble, "tarn.input.rumble(low: number, high: number, seconds: number, gamepad: integer = 0)",
                     "The strengths of the two motors are 0 to 1.") {
    const TarnScriptValue *arguments = call->arguments;
    tarn_input_rumble(call->world, gamepad_at(call, 3), (float)arguments[0].number, (float)arguments[1].number,
                      (float)arguments[2].number);
}

TARN_SCRIPT_FUNCTION(actions, "tarn.input.actions(): string[]", "The names in the input map.") {
    tarn_script_return_list(call);
    for (uint32_t i = 0; tarn_input_action_name(call->world, i); i++) {
        tarn_script_append(call, TARN_STRING_VALUE(tarn_input_action_name(call->world, i)));
    }
}

static const TarnField binding_fields[] = {
    TARN_FIELD(TarnBinding, control, "Such as \"key:w\" or \"gamepad:south\"."),
    TARN_FIELD(TarnBinding, scale, "-1 for the key that drives an axis backwards."),
    {0},
};

static const TarnBinding default_binding = {.scale = 1};
static const TarnStruct binding_type = {
    .name = "Binding", .size = sizeof(TarnBinding), .defaults = &default_binding, .fields = binding_fields};

TARN_SCRIPT_STRUCT(binding_type);

TARN_SCRIPT_FUNCTION(bindings, "tarn.input.bindings(action: string): Binding[]", "The controls that drive an action.") {
    const TarnBinding *found = NULL;
    uint32_t count = tarn_input_bindings(call->world, action_at(call, 0), &found);
    tarn_script_return_list(call);
    for (uint32_t i = 0; i < count; i++) {
        tarn_script_append(call, TARN_STRUCT_VALUE(&binding_type, &found[i]));
    }
}

TARN_SCRIPT_FUNCTION(bind_action, "tarn.input.bind(action: string, bindings: Binding[])",
                     "Replaces them. The player's settings keep them from run to run.") {
    uint32_t count = 0;
    const TarnBinding *list =
        tarn_script_list_argument(call, 1, (TarnField){.type = TARN_FIELD_STRUCT, .structure = &binding_type}, &count);
    tarn_script_check(call, tarn_input_bind(call->world, call->arguments[0].string, list, count, &call->error));
}

TARN_SCRIPT_FUNCTION(reset_bindings, "tarn.input.reset_bindings(action?: string)",
                     "Back to the input map's, for one action or all.") {
    tarn_input_reset_bindings(call->world, call->arguments[0].kind ? action_at(call, 0) : NULL);
}

TARN_SCRIPT_FUNCTION(pressed_control, "tarn.input.pressed_control(): string?",
                     "For \"press a key\": the first control that went down in this frame.") {
    tarn_script_return(call, TARN_STRING_VALUE(tarn_input_pressed_control(call->world)));
}
