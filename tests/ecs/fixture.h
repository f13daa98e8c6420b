// Components for the ECS's tests.
#pragma once

#include "support/test.h"

#include "ecs/module.h"
#include "ecs/value.h"

#include <tarn/hierarchy.h>

typedef struct Position {
    TarnVec3 value;
} Position;

typedef struct Velocity {
    TarnVec3 value;
} Velocity;

typedef struct Caption {
    TarnString text;
} Caption;

TARN_DECLARE_COMPONENT(Position);
TARN_DECLARE_COMPONENT(Velocity);
TARN_DECLARE_COMPONENT(Caption);
TARN_DECLARE_COMPONENT(Frozen);

// Destroyed when the test ends.
TarnWorld *test_world(bool playing);
// Position.value.x is its number.
TarnEntity *create_movers(TarnWorld *world, uint32_t count);
uint32_t count_visited(TarnQuery *query);
