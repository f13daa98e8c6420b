// The round field, and the pillars in it.
#pragma once

#include "grid.h"

// As wide as the wall's model, and within the grid.
#define ARENA_RADIUS 30.0f

// The nearest place for its centre that is inside the wall.
TarnVec3 inside_wall(Circle circle);
// The move that takes `circle` clear of `other`.
TarnVec3 way_out(Circle circle, Circle other);
