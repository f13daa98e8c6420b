// Every key, button and axis as one number, and its name in files. Recordings hold these numbers.
#pragma once

#include <tarn/input.h>

typedef enum TarnPadPart {
    // Below these are SDL's gamepad buttons. A stick's +y is up.
    TARN_PAD_LEFT_X = 32,
    TARN_PAD_LEFT_Y,
    TARN_PAD_RIGHT_X,
    TARN_PAD_RIGHT_Y,
    TARN_PAD_LEFT_TRIGGER,
    TARN_PAD_RIGHT_TRIGGER,
    // For each of the four stick axes, its negative and then its positive half.
    TARN_PAD_FIRST_HALF,
    TARN_PAD_PART_COUNT = TARN_PAD_FIRST_HALF + 8
} TarnPadPart;

enum {
    // Below these are SDL's scancodes, of which 0 is no key.
    TARN_CONTROL_MOUSE_LEFT = 512,
    TARN_CONTROL_MOUSE_MIDDLE,
    TARN_CONTROL_MOUSE_RIGHT,
    TARN_CONTROL_MOUSE_BACK,
    TARN_CONTROL_MOUSE_FORWARD,
    // Relative: what they read is the movement within one frame. +y is up.
    TARN_CONTROL_MOUSE_X,
    TARN_CONTROL_MOUSE_Y,
    TARN_CONTROL_WHEEL_X,
    TARN_CONTROL_WHEEL_Y,
    TARN_CONTROL_WHEEL_UP,
    TARN_CONTROL_WHEEL_DOWN,
    // The parts of any gamepad, and then those of each.
    TARN_CONTROL_FIRST_PAD,
    TARN_CONTROL_COUNT = TARN_CONTROL_FIRST_PAD + (TARN_MAX_GAMEPADS + 1) * TARN_PAD_PART_COUNT
};

static inline uint32_t tarn_pad_control(uint32_t gamepad, uint32_t part) {
    return TARN_CONTROL_FIRST_PAD + gamepad * TARN_PAD_PART_COUNT + part;
}

static inline uint32_t tarn_control_gamepad(uint32_t control) {
    return (control - TARN_CONTROL_FIRST_PAD) / TARN_PAD_PART_COUNT;
}

static inline uint32_t tarn_control_part(uint32_t control) {
    return (control - TARN_CONTROL_FIRST_PAD) % TARN_PAD_PART_COUNT;
}

static inline bool tarn_control_is_relative(uint32_t control) {
    return control >= TARN_CONTROL_MOUSE_X && control < TARN_CONTROL_FIRST_PAD;
}

// In any letter case. 0, with the nearest name in the error, if there is no such control.
uint32_t tarn_control_find(const char *name, TarnError *error);
// NULL for a number that is no control.
const char *tarn_control_name(uint32_t control);
