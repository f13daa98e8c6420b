// Input as plain data. All that a world knows of its player arrives as these events, queued before a frame, so a run
// can be recorded and replayed.
//
// A frame takes its queue in TARN_PHASE_LOAD. The system "input_receive" shows the events to the game's UI, which runs
// after it and before "input_settle" and takes those that are its own. Actions then follow from the rest.
#pragma once

#include "input/controls.h"

// Recordings hold these numbers: add to the end.
typedef enum TarnInputEventKind {
    TARN_INPUT_CONTROL,   // `code` is a key, a button or an axis of one gamepad, and `x` its new value
    TARN_INPUT_REPEAT,    // of the held key `code`
    TARN_INPUT_POINTER,   // it is now at `x`, `y`
    TARN_INPUT_MOVEMENT,  // the mouse moved by `x`, `y`
    TARN_INPUT_WHEEL,     // by `x`, `y` notches
    TARN_INPUT_TEXT,      // `code` is a code point
    TARN_INPUT_GAMEPAD,   // number `code` was plugged in if `x` is 1, or unplugged
    TARN_INPUT_VIEW_SIZE, // `x`, `y`
    TARN_INPUT_RELEASE,   // the view lost the focus, so every control comes up
    TARN_INPUT_ACTION,    // the action at position `code` is held at `x`
    TARN_INPUT_EVENT_KIND_COUNT
} TarnInputEventKind;

typedef struct TarnInputEvent {
    TarnInputEventKind kind;
    uint32_t code;
    float x;
    float y;
    // For a key: its SDL_Keycode in the player's layout, and the SDL_Keymod.
    uint32_t key;
    uint32_t modifiers;
} TarnInputEvent;

// An event that is out of range, as from a damaged file, is dropped.
void tarn_input_queue(TarnWorld *world, TarnInputEvent event);
// Plugs it in, unless it is or is about to be: a second plug would let go of all that it holds.
void tarn_input_ensure_gamepad(TarnWorld *world, uint32_t gamepad);
// Does nothing if that is its size already.
void tarn_input_queue_view_size(TarnWorld *world, TarnVec2 size);
// tarn_input_set from outside the game, and so part of its stream.
bool tarn_input_queue_action(TarnWorld *world, const char *action, float value, TarnError *error);
void tarn_input_drop_queued(TarnWorld *world);
// What the next frame will take.
const TarnInputEvent *tarn_input_queued(TarnWorld *world, uint32_t *count);

// What an event means to a menu, whatever the input map says.
typedef enum TarnNavigation {
    TARN_NAVIGATE_NONE,
    TARN_NAVIGATE_LEFT, // arrow keys, the directional pad and the left stick
    TARN_NAVIGATE_RIGHT,
    TARN_NAVIGATE_DOWN,
    TARN_NAVIGATE_UP,
    TARN_NAVIGATE_ACCEPT,   // Enter, Space, the south button
    TARN_NAVIGATE_CANCEL,   // Escape, the east button
    TARN_NAVIGATE_NEXT,     // Tab, the right shoulder
    TARN_NAVIGATE_PREVIOUS, // Shift+Tab, the left shoulder
} TarnNavigation;

typedef struct TarnReceivedEvent {
    TarnInputEvent event;
    TarnVec2 pointer; // where it was as of this event
    TarnNavigation navigation;
    bool down; // for navigation: a press or a repeat, and not a release
    // The UI sets this to keep the event from the game. A control whose press is taken stays up for the game.
    bool taken;
} TarnReceivedEvent;

// This frame's events in order, from "input_receive" to the end of the frame.
TarnReceivedEvent *tarn_input_received(TarnWorld *world, uint32_t *count);

typedef enum TarnInputDevice {
    TARN_INPUT_KEYBOARD = 1 << 0, // with text
    TARN_INPUT_MOUSE = 1 << 1,
    TARN_INPUT_GAMEPADS = 1 << 2,
} TarnInputDevice;

// Before "input_settle": takes all that these devices do in this frame, and lets go of what they hold.
void tarn_input_take_devices(TarnWorld *world, uint32_t devices);
// Text arrives only while something asks for it in each frame, since that may bring up an on-screen keyboard.
// tarn_input_text asks too.
void tarn_input_ask_for_text(TarnWorld *world);
bool tarn_input_wants_text(TarnWorld *world);
