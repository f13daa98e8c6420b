// A world's input, as the files of this module share it.
#pragma once

#include "ecs/module.h"
#include "input/events.h"
#include "input/map.h"

// What a frame or a step sees of a signal.
typedef struct Edges {
    bool pressed;
    bool released;
    float movement;
} Edges;

// One action or control over time.
typedef struct Signal {
    float level;       // without what relative controls add
    float press_level; // at its last press: stands in for a tap that is over already
    int8_t held;       // the sign of its value while it is down
    Edges frame;
    Edges step;
    // What no step has seen yet. Each takes one press and one release.
    uint32_t waiting_presses;
    uint32_t waiting_releases;
    float waiting_movement;
} Signal;

typedef struct Action {
    TarnActionDescription original;
    TarnActionDescription bound;
    uint32_t controls[TARN_MAX_BINDINGS]; // of `bound`
    Signal signal;
    float forced;      // by tarn_input_set
    float next_forced; // from the next frame on
} Action;

typedef struct Rumble {
    bool asked;
    float low;
    float high;
    float seconds;
} Rumble;

// All that holds no pointer, and so is saved as bytes.
typedef struct InputState {
    float raw[TARN_CONTROL_COUNT];
    Signal signals[TARN_CONTROL_COUNT];
    bool gamepads[TARN_MAX_GAMEPADS + 1];
    int8_t navigating[TARN_MAX_GAMEPADS + 1][2]; // the left stick's side on each axis, for menus
    TarnVec2 view_size;
    TarnVec2 pointer;
    uint32_t frame_control; // the first to be pressed
    uint32_t step_control;
    uint32_t waiting_control;
    bool pointer_locked;
} InputState;

typedef struct Input {
    TarnWorld *world;
    InputState state;
    TARN_ARRAY(Action) actions;
    TarnMap positions; // of actions, by name
    TarnMap warned;    // unknown names
    uint64_t bindings_revision;

    TARN_ARRAY(TarnInputEvent) queue;
    TARN_ARRAY(TarnReceivedEvent) received;
    uint32_t taken_devices;
    TarnBuffer frame_text;
    TarnBuffer step_text;
    TarnBuffer waiting_text;
    bool in_step;
    bool frame_wants_text;
    bool step_wants_text;
    Rumble rumbles[TARN_MAX_GAMEPADS + 1];
} Input;

extern const TarnModule tarn_input_module;

static inline Input *input_of(TarnWorld *world) {
    return tarn_world_module(world, &tarn_input_module);
}

// bindings.c
Action *tarn_input_find_action(Input *input, const char *name, TarnError *error);
// Sets `controls` from `bound`.
void tarn_action_resolve(Action *action);
void tarn_input_free_actions(Input *input);

// signals.c
// Brings the signals up to date with one raw value that has changed, or with 0 the actions alone.
void tarn_input_update_signals(Input *input, uint32_t control);
void tarn_input_begin_frame(Input *input);
// Hands what waits to the step that begins now.
void tarn_input_begin_step(Input *input);
// Adds the frame's movement to what waits, or in a paused game drops all that does.
void tarn_input_end_settling(Input *input);
TarnActionState tarn_signal_read(const Signal *signal, bool in_step);
