#pragma once

#include "common.h"

typedef struct Spawner {
    TarnAssetRef prefab;
    int32_t count;
    float rate;
    float delay;
    float radius;
    float due;
} Spawner;

TARN_DECLARE_COMPONENT(Spawner);
