// From SDL's keyboard, mouse and gamepads to a world's events, and its rumble back.
#pragma once

#include "input/events.h"

#include <SDL3/SDL_events.h>

// Queues a keyboard, mouse, text or focus event, and ignores all others. The pointer's place in the view is its
// coordinates times `pixel_density`, less `origin`.
void tarn_input_queue_sdl(TarnWorld *world, const SDL_Event *event, TarnVec2 origin, float pixel_density);

// The gamepads of one run. They hear of SDL's events as those are pumped, whoever polls them.
typedef struct TarnGamepads TarnGamepads;

// Where SDL cannot look for gamepads, there are none.
TarnGamepads *tarn_gamepads_open(void);
// Takes NULL.
void tarn_gamepads_close(TarnGamepads *gamepads);
// Before each frame. While the game is not `listening`, they are all at rest and still.
void tarn_gamepads_update(TarnGamepads *gamepads, TarnWorld *world, bool listening);
