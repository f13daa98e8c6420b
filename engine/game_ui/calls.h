// The C functions that controls can call: the engine's own, and those of the game's module.
#pragma once

#include <tarn/game_ui.h>

// Fails if it is incomplete, or its name is taken.
bool tarn_gui_function_offer(const TarnGuiFunction *function, TarnError *error);
void tarn_gui_function_unregister(const TarnGuiFunction *function);
const TarnGuiFunction *tarn_gui_function_find(const char *name);
// In order of name; NULL past the last.
const TarnGuiFunction *tarn_gui_function_at(uint32_t position);

// "Left Shift" for "key:left_shift".
typedef struct TarnGuiCaption {
    char text[64];
} TarnGuiCaption;

TarnGuiCaption tarn_gui_control_caption(const char *control);
