// The window that a game plays in.
#pragma once

#include "input/devices.h"
#include "render/target.h"
#include "runtime/game.h"

#include <tarn/game.h>

typedef struct TarnGameWindow {
    SDL_Window *window;
    TarnTarget *target;
    TarnGamepads *gamepads;      // NULL in a replay, which takes no input
    TarnDisplaySettings display; // as applied
} TarnGameWindow;

// Starts SDL's video, and fails if that finds no screen to show a window on.
bool tarn_display_open(TarnError *error);

bool tarn_game_window_open(TarnGameWindow *window, const TarnGame *game, const TarnRunFlags *flags, TarnWorld *world,
                           TarnError *error);
void tarn_game_window_close(TarnGameWindow *window);
// Queues the input that waits. Returns false when the player or a signal asks to quit. Works with no window too.
bool tarn_game_window_poll(TarnGameWindow *window, TarnWorld *world);
bool tarn_game_window_draw(TarnGameWindow *window, TarnWorld *world, TarnError *error);
