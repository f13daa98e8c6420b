// Small helpers for all of the game. Play happens on the plane y = 0.
#pragma once

#include <tarn/tarn.h>

#define UP ((TarnVec3){0, 1, 0})

// Null if there is no prefab. Pointers from tarn_get and tarn_write do not last past it; a system's columns do.
TarnEntity spawn(TarnWorld *world, TarnAssetRef prefab, TarnVec3 position);
// Both do nothing without an asset. Each playing of a sound has a slightly different pitch.
void play_sound(TarnWorld *world, TarnAssetRef sound);
void play_effect(TarnWorld *world, TarnAssetRef effect, TarnVec3 position);

float random_between(TarnWorld *world, float low, float high);
// Anywhere in a circle about the origin.
TarnVec3 random_offset(TarnWorld *world, float radius);

TarnVec3 world_position(const TarnWorld *world, TarnEntity entity);
TarnQuat facing(TarnVec3 direction);

static inline TarnVec3 moved(TarnVec3 position, TarnVec3 direction, float amount) {
    return tarn_vec3_add(position, tarn_vec3_scale(direction, amount));
}

static inline TarnVec3 direction_to(TarnVec3 from, TarnVec3 to) {
    return tarn_vec3_normalize(tarn_vec3_subtract(to, from));
}

// Returns true once it has run out.
static inline bool count_down(float *seconds, float delta) {
    *seconds = tarn_max(*seconds - delta, 0);
    return *seconds <= 0;
}
