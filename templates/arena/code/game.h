// The rules: waves, the score, winning and losing.
#pragma once

#include "common.h"

typedef enum Outcome {
    OUTCOME_OPEN,
    OUTCOME_WON,
    OUTCOME_LOST,
} Outcome;

typedef struct Game {
    TarnEntityRef waves;
    TarnEntityRef pause_menu;
    TarnEntityRef won_screen;
    TarnEntityRef lost_screen;
    float rest_seconds;
    int32_t max_multiplier;

    Outcome outcome;
    uint32_t wave;
    float wait;
    int64_t score;
    int32_t multiplier;
    TarnString message;
    float message_seconds;
    float alarm;
} Game;

TARN_DECLARE_COMPONENT(Game);

// These do nothing in a scene with no Game, such as the title.
void game_add_points(TarnWorld *world, int32_t points);
void game_raise_multiplier(TarnWorld *world, int32_t amount);
void game_ship_was_hit(TarnWorld *world);
void game_announce(TarnWorld *world, const char *message);
