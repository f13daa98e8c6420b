// Between Transforms, which scale and nest, and bodies, which only have a position and a rotation in the world.
#pragma once

#include "physics/jolt/bridge.h"

#include <tarn/physics.h>
#include <tarn/transform.h>

// Positions and sizes beyond this are refused: a float cannot tell one metre from the next there.
#define TARN_PHYSICS_REACH 1e7f

// The space that a parent gives its children.
typedef struct TarnSpace {
    TarnMat4 matrix;
    TarnMat4 inverse;
    TarnQuat rotation;
    bool mirrored;
    bool is_world;
    bool usable; // false if a scale is zero or a number is not finite
} TarnSpace;

TarnSpace tarn_space_from_matrix(TarnMat4 matrix);
// TARN_NO_ENTITY gives the world's.
TarnSpace tarn_space_of(const TarnWorld *world, TarnEntity parent);
TarnJoltPose tarn_space_pose(const TarnSpace *space, const TarnTransform *local);
// What the world matrix does besides that pose: its scale, and shear if it has any.
TarnMat4 tarn_space_stretch(const TarnSpace *space, const TarnTransform *local);
// The inverse of tarn_space_pose. It leaves the scale alone.
void tarn_space_localize(const TarnSpace *space, TarnJoltPose pose, TarnTransform *local);

// The identity for an entity that has none.
TarnTransform tarn_local_transform(const TarnWorld *world, TarnEntity entity);
// From the entity's space to an ancestor's. Its bits do not depend on where that ancestor is.
TarnMat4 tarn_relative_matrix(const TarnWorld *world, TarnEntity entity, TarnEntity ancestor);
// Equal but for the rounding that turning a parent brings.
bool tarn_stretch_is_near(const TarnMat4 *first, const TarnMat4 *second);

static inline bool tarn_vec3_is_within(TarnVec3 vector, float limit) {
    return fabsf(vector.x) <= limit && fabsf(vector.y) <= limit && fabsf(vector.z) <= limit;
}

bool tarn_pose_is_usable(TarnJoltPose pose);
// `low` for what is not a number: code can write what files and commands would refuse.
float tarn_bounded(float value, float low, float high);
// Zero for what is not a number.
TarnVec3 tarn_vec3_bounded(TarnVec3 vector, float limit);

// The value, unless the component is absent or disabled.
const void *tarn_physics_enabled_component(const TarnWorld *world, TarnEntity entity, const TarnComponent *component);
#define tarn_enabled(world, entity, Type) ((const Type *)tarn_physics_enabled_component(world, entity, TARN_ID(Type)))

// Whether it has a RigidBody or a CharacterController.
bool tarn_is_owner(const TarnWorld *world, TarnEntity entity);
// The nearest such entity, from this one upwards; null if there is none.
TarnEntity tarn_owner_of(const TarnWorld *world, TarnEntity entity);
// The next in the subtree of `root`, leaving out what is below `entity`.
TarnEntity tarn_entity_skip_subtree(const TarnWorld *world, TarnEntity entity, TarnEntity root);
// The next of the active entities that move with `root` and have no nearer owner.
TarnEntity tarn_next_owned(const TarnWorld *world, TarnEntity entity, TarnEntity root);
