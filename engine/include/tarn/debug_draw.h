// Lines in the world, for seeing what code does.
//
// A line lasts until the world's next frame; one drawn in a fixed step, until the next fixed step; and one drawn in a
// render phase, for that view alone. Lines need no graphics device, and never affect the simulation.
#pragma once

#include <tarn/ecs.h>

typedef enum TarnDebugDepth {
    TARN_DEBUG_DEPTH_TESTED, // hidden by what is in front
    TARN_DEBUG_ON_TOP,
} TarnDebugDepth;

void tarn_debug_line(TarnWorld *world, TarnVec3 from, TarnVec3 to, TarnColor color, TarnDebugDepth depth);
// A box of these full extents, centred on the matrix's origin.
void tarn_debug_box(TarnWorld *world, const TarnMat4 *matrix, TarnVec3 size, TarnColor color, TarnDebugDepth depth);
void tarn_debug_aabb(TarnWorld *world, TarnAabb box, TarnColor color, TarnDebugDepth depth);
void tarn_debug_circle(TarnWorld *world, TarnVec3 center, TarnVec3 normal, float radius, TarnColor color,
                       TarnDebugDepth depth);
void tarn_debug_sphere(TarnWorld *world, TarnVec3 center, float radius, TarnColor color, TarnDebugDepth depth);
// Removes all lines now.
void tarn_debug_clear(TarnWorld *world);
