// Small playing worlds to test physics in.
#pragma once

#include "physics/inspect.h"
#include "support/test.h"

#include <tarn/physics.h>
#include <tarn/render.h>
#include <tarn/scene.h>
#include <tarn/system.h>

#define GRAVITY 9.81f

// They are destroyed when the test ends.
TarnWorld *stage_world(void);
TarnWorld *stage_world_with(TarnWorldDescription description);
// `components` is a JSON object as in a scene file, with ' for ".
TarnEntity stage_child(TarnWorld *world, TarnEntity parent, const char *name, TarnVec3 position,
                       const char *components);
TarnEntity stage_add(TarnWorld *world, const char *name, TarnVec3 position, const char *components);
// A wide static box whose top is at 0.
TarnEntity stage_floor(TarnWorld *world);
// A dynamic cube of 1 m.
TarnEntity stage_crate(TarnWorld *world, TarnVec3 position);
void stage_run(TarnWorld *world, int steps);
// Runs, and counts the events of one kind.
uint32_t stage_count_events(TarnWorld *world, int steps, TarnContactKind kind);
TarnVec3 stage_position(const TarnWorld *world, TarnEntity entity);
void stage_turn(TarnWorld *world, TarnEntity entity, TarnVec3 axis, float angle);
// The height of the first thing that a ray from 50 m up meets; -100 if there is none.
float stage_height_at(TarnWorld *world, float x, float z);

#define assert_entity(actual, expected) assert_true(tarn_entity_equal(actual, expected))
