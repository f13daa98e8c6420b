// The player.
#pragma once

#include "common.h"

typedef struct Ship {
    float speed;
    float dash_speed;
    float dash_recharge;
    int32_t hull;
    int32_t max_hull;
    int32_t bombs;
    TarnAssetRef bomb;
    TarnAssetRef hurt_blast;
    TarnAssetRef dash_effect;
    TarnAssetRef dash_sound;
    TarnEntityRef shield;

    TarnVec3 velocity;
    float dash_wait;
    float safe_seconds;
    bool aims_at_pointer;
} Ship;

TARN_DECLARE_COMPONENT(Ship);
