#pragma once

#include "common.h"

typedef struct Gun {
    TarnAssetRef shot;
    TarnAssetRef sound;
    int32_t barrels;
    float spread;
    float rate;
    float damage;
    bool firing;
    float wait;
} Gun;

TARN_DECLARE_COMPONENT(Gun);
