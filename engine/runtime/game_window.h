// The window that a game plays in.
#pragma once

#include "render/target.h"
#include "runtime/game.h"

typedef struct TarnGameWindow {
    SDL_Window *window;
    TarnTarget *target;
} TarnGameWindow;

// Starts SDL's video, and fails if that finds no screen to show a window on.
bool tarn_display_open(TarnError *error);

bool tarn_game_window_open(TarnGameWindow *window, const TarnGame *game, const TarnRunFlags *flags, TarnError *error);
void tarn_game_window_close(TarnGameWindow *window);
// Handles the events that wait. Returns false when the player or a signal asks to quit. Works with no window too.
bool tarn_game_window_poll(TarnGameWindow *window);
bool tarn_game_window_draw(TarnGameWindow *window, TarnWorld *world, TarnError *error);
