#pragma once

#include "common.h"

// Only what each step needs, so that thousands lie close together in memory. The rest is in Remains.
typedef struct Enemy {
    float health;
    float radius;
    float speed;
    float agility;
    TarnVec3 velocity;
    float flash;
} Enemy;

TARN_DECLARE_COMPONENT(Enemy);

// Returns how much of the damage it had the health to take. `push` is in metres a second, for the lightest.
float enemy_hurt(TarnWorld *world, TarnEntity entity, float damage, TarnVec3 push);
