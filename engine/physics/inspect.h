// What the editor asks of physics. None of it changes how a game goes on.
#pragma once

#include <tarn/physics.h>

// Draws colliders, characters and joints as debug lines for this frame, in Edit or in Play. Static ones are green,
// kinematic ones blue, dynamic ones orange, sleeping ones dark red, triggers yellow and characters violet.
void tarn_physics_draw_colliders(TarnWorld *world);
// The same for one subtree, such as the selection's.
void tarn_physics_draw_subtree(TarnWorld *world, TarnEntity root);

// All zero outside Play. Each static collider counts as a body.
typedef struct TarnPhysicsCounts {
    uint32_t static_bodies;
    uint32_t kinematic_bodies;
    uint32_t dynamic_bodies;
    uint32_t triggers;
    uint32_t characters;
    uint32_t joints;
    uint32_t awake;
    uint32_t contacts;
} TarnPhysicsCounts;

TarnPhysicsCounts tarn_physics_counts(TarnWorld *world);

// What Play would say is wrong with this entity's Collider, or NULL. The text lasts for good.
const char *tarn_collider_problem(TarnWorld *world, TarnEntity entity);

// tarn_physics_raycast for a caller outside the input stream, who must not decide when edits reach the bodies.
bool tarn_physics_peek_ray(TarnWorld *world, TarnRay ray, float distance, const TarnPhysicsFilter *filter,
                           TarnHit *hit);
