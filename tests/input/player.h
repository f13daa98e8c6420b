// A playing world with the starter's input map, and what its frames and steps have seen of one action.
#pragma once

#include "input/devices.h"
#include "input/map.h"
#include "support/test.h"

#include <tarn/game.h>
#include <tarn/system.h>

typedef struct Tally {
    uint32_t presses;
    uint32_t releases;
    uint32_t downs;
    float sum;
} Tally;

extern Tally seen_by_frames;
extern Tally seen_by_steps;

TarnWorld *start_watching(const char *action);
void send_control(TarnWorld *world, const char *control, float value);
void send_sdl(TarnWorld *world, SDL_Event event);
