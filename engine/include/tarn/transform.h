// Where entities are.
#pragma once

#include <tarn/ecs.h>

// Relative to the parent.
typedef struct TarnTransform {
    TarnVec3 position;
    TarnQuat rotation;
    TarnVec3 scale;
} TarnTransform;

// Where the entity is drawn, as of the last TARN_PHASE_TRANSFORM. In Play it lies between two fixed steps, so gameplay
// reads tarn_entity_world_matrix instead. Every scene entity has one.
typedef struct TarnWorldTransform {
    TarnMat4 matrix;
} TarnWorldTransform;

// Turns its entity in each fixed step.
typedef struct TarnSpin {
    TarnVec3 axis;
    float speed;
} TarnSpin;

TARN_DECLARE_COMPONENT(TarnTransform);
TARN_DECLARE_COMPONENT(TarnWorldTransform);
TARN_DECLARE_COMPONENT(TarnSpin);

// From the Transforms as they are now. The identity for TARN_NO_ENTITY.
TarnMat4 tarn_entity_world_matrix(const TarnWorld *world, TarnEntity entity);
// Returns false if that needs shear, and then sets the nearest Transform.
bool tarn_entity_set_world_matrix(TarnWorld *world, TarnEntity entity, const TarnMat4 *matrix);
// Where it would be drawn if the frame ended now. A camera that follows this in TARN_PHASE_LATE_UPDATE does not jitter.
TarnMat4 tarn_entity_drawn_matrix(const TarnWorld *world, TarnEntity entity);
// Draws the entity at its Transform at once, with no glide from where the last fixed step had it.
void tarn_entity_teleport(TarnWorld *world, TarnEntity entity);
// Brings every TarnWorldTransform up to date, at the cost of what moved.
void tarn_world_update_transforms(TarnWorld *world);
