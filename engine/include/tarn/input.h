// The player's input: named actions over keyboard, mouse and gamepads.
//
// Outside the fixed phases, "this frame" below means just that. Inside them it means since the step before, so that
// exactly one frame and exactly one step see each press. What the game's UI has taken never shows here.
#pragma once

#include <tarn/ecs.h>

#define TARN_MAX_GAMEPADS 8

typedef struct TarnActionState {
    float value;   // -1 to 1, except that mouse movement and the wheel have no limit
    bool down;     // at least half way, in either direction
    bool pressed;  // went down in this frame
    bool released; // came up in this frame
} TarnActionState;

// `name` is an action of the input map, or a control: "key:space", "mouse:left", "gamepad:south", "gamepad2:left_x".
// An unknown name reads as zero, with one warning.
TarnActionState tarn_input_action(TarnWorld *world, const char *name);
// Fails for an unknown name, and suggests the nearest.
bool tarn_input_check(TarnWorld *world, const char *name, TarnError *error);
// Two actions as a direction no longer than 1.
TarnVec2 tarn_input_vector(TarnWorld *world, const char *x, const char *y);
// Holds an action at a value from the next frame on, as an on-screen control would. Zero lets go.
bool tarn_input_set(TarnWorld *world, const char *action, float value, TarnError *error);

// In pixels, from the top left of the game's view.
TarnVec2 tarn_input_view_size(TarnWorld *world);
TarnVec2 tarn_input_pointer(TarnWorld *world);
// In this frame. A wheel's unit is the notch, and +y is away from the player.
TarnVec2 tarn_input_pointer_movement(TarnWorld *world);
TarnVec2 tarn_input_wheel(TarnWorld *world);
// What was typed in this frame, as UTF-8. It lasts until the frame ends.
const char *tarn_input_text(TarnWorld *world);
// Relative mouse mode: the pointer is hidden and held in the view, and only its movement is reported.
void tarn_input_set_pointer_locked(TarnWorld *world, bool locked);
bool tarn_input_is_pointer_locked(TarnWorld *world);

// Gamepads are numbered from 1 as they are plugged in, and keep their number until unplugged. 0 is any, or all.
bool tarn_input_has_gamepad(TarnWorld *world, uint32_t gamepad);
// The strengths of the low and high frequency motors are 0 to 1.
void tarn_input_rumble(TarnWorld *world, uint32_t gamepad, float low, float high, float seconds);

typedef struct TarnBinding {
    TarnString control;
    float scale; // -1 for the key that drives an axis backwards
} TarnBinding;

// NULL past the last.
const char *tarn_input_action_name(TarnWorld *world, uint32_t position);
// Returns the count. They last until the action is bound anew.
uint32_t tarn_input_bindings(TarnWorld *world, const char *action, const TarnBinding **bindings);
// Replaces all bindings of an action. The player's settings keep them from run to run.
bool tarn_input_bind(TarnWorld *world, const char *action, const TarnBinding *bindings, uint32_t count,
                     TarnError *error);
// Back to the input map's; with NULL, for every action.
void tarn_input_reset_bindings(TarnWorld *world, const char *action);
// For "press a key": the first control that went down in this frame, or NULL. A stick gives its direction, as in
// "gamepad:left_up".
const char *tarn_input_pressed_control(TarnWorld *world);
