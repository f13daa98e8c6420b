#include "physics/placement.h"

#include <tarn/hierarchy.h>

static const TarnVec3 unit_scale = {1, 1, 1};

static bool matrix_is_finite(const TarnMat4 *matrix) {
    for (int index = 0; index < 16; index++) {
        if (!isfinite(matrix->m[index])) {
            return false;
        }
    }
    return true;
}

TarnSpace tarn_space_from_matrix(TarnMat4 matrix) {
    TarnSpace space = {.matrix = matrix, .rotation = TARN_QUAT_IDENTITY};
    space.usable = matrix_is_finite(&matrix) && tarn_mat4_invert(&matrix, &space.inverse);
    if (space.usable) {
        TarnVec3 position;
        TarnVec3 scale;
        tarn_mat4_decompose(&matrix, &position, &space.rotation, &scale);
        space.mirrored = scale.x < 0;
    }
    return space;
}

TarnSpace tarn_space_of(const TarnWorld *world, TarnEntity parent) {
    if (tarn_entity_is_null(parent)) {
        return (TarnSpace){TARN_MAT4_IDENTITY, TARN_MAT4_IDENTITY, TARN_QUAT_IDENTITY, .is_world = true,
                           .usable = true};
    }
    return tarn_space_from_matrix(tarn_entity_world_matrix(world, parent));
}

// A mirrored space has a negative X scale, through which a rotation is seen reflected.
static TarnQuat reflect(const TarnSpace *space, TarnQuat rotation) {
    return space->mirrored ? (TarnQuat){rotation.x, -rotation.y, -rotation.z, rotation.w} : rotation;
}

TarnJoltPose tarn_space_pose(const TarnSpace *space, const TarnTransform *local) {
    TarnQuat rotation = tarn_quat_normalize(local->rotation);
    if (space->is_world) {
        return (TarnJoltPose){local->position, rotation};
    }
    return (TarnJoltPose){tarn_mat4_point(&space->matrix, local->position),
                          tarn_quat_normalize(tarn_quat_multiply(space->rotation, reflect(space, rotation)))};
}

static float column_length(const TarnMat4 *matrix, int column) {
    return tarn_vec3_length(tarn_mat4_column(matrix, column));
}

TarnMat4 tarn_space_stretch(const TarnSpace *space, const TarnTransform *local) {
    TarnVec3 origin = {0, 0, 0};
    if (space->is_world) {
        return tarn_mat4_compose(origin, TARN_QUAT_IDENTITY, local->scale);
    }
    TarnMat4 own = tarn_mat4_compose(origin, tarn_quat_normalize(local->rotation), local->scale);
    TarnMat4 whole = tarn_mat4_multiply(&space->matrix, &own);
    TarnMat4 unturn = tarn_mat4_compose(origin, tarn_quat_inverse(tarn_space_pose(space, local).rotation), unit_scale);
    TarnMat4 stretch = tarn_mat4_multiply(&unturn, &whole);
    for (int column = 0; column < 3; column++) {
        float noise = column_length(&stretch, column) * 1e-5f;
        for (int row = 0; row < 3; row++) {
            float *value = &stretch.m[column * 4 + row];
            *value = fabsf(*value) <= noise ? 0 : *value;
        }
        stretch.m[12 + column] = 0;
    }
    return stretch;
}

void tarn_space_localize(const TarnSpace *space, TarnJoltPose pose, TarnTransform *local) {
    if (space->is_world) {
        local->position = pose.position;
        local->rotation = pose.rotation;
        return;
    }
    local->position = tarn_mat4_point(&space->inverse, pose.position);
    local->rotation =
        tarn_quat_normalize(reflect(space, tarn_quat_multiply(tarn_quat_inverse(space->rotation), pose.rotation)));
}

TarnTransform tarn_local_transform(const TarnWorld *world, TarnEntity entity) {
    const TarnTransform *transform = tarn_get(world, entity, TarnTransform);
    return transform ? *transform : (TarnTransform){{0, 0, 0}, TARN_QUAT_IDENTITY, unit_scale};
}

TarnMat4 tarn_relative_matrix(const TarnWorld *world, TarnEntity entity, TarnEntity ancestor) {
    TarnMat4 matrix = TARN_MAT4_IDENTITY;
    for (; !tarn_entity_equal(entity, ancestor); entity = tarn_entity_parent(world, entity)) {
        TarnTransform local = tarn_local_transform(world, entity);
        TarnMat4 step = tarn_mat4_compose(local.position, tarn_quat_normalize(local.rotation), local.scale);
        matrix = tarn_mat4_multiply(&step, &matrix);
    }
    return matrix;
}

bool tarn_stretch_is_near(const TarnMat4 *first, const TarnMat4 *second) {
    for (int column = 0; column < 3; column++) {
        float apart = tarn_vec3_distance(tarn_mat4_column(first, column), tarn_mat4_column(second, column));
        if (!(apart <= column_length(first, column) * 5e-5f)) {
            return false;
        }
    }
    return true;
}

bool tarn_pose_is_usable(TarnJoltPose pose) {
    TarnQuat turn = pose.rotation;
    float length = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
    return tarn_vec3_is_within(pose.position, TARN_PHYSICS_REACH) && fabsf(length - 1) < 0.01f;
}

float tarn_bounded(float value, float low, float high) {
    return value >= low ? tarn_min(value, high) : low;
}

TarnVec3 tarn_vec3_bounded(TarnVec3 vector, float limit) {
    if (isnan(vector.x) || isnan(vector.y) || isnan(vector.z)) {
        return (TarnVec3){0, 0, 0};
    }
    return tarn_vec3_max(tarn_vec3_min(vector, tarn_vec3(limit, limit, limit)), tarn_vec3(-limit, -limit, -limit));
}

const void *tarn_physics_enabled_component(const TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    const void *value = tarn_component_get(world, entity, component);
    return value && tarn_component_is_enabled(world, entity, component) ? value : NULL;
}

bool tarn_is_owner(const TarnWorld *world, TarnEntity entity) {
    return tarn_enabled(world, entity, TarnRigidBody) || tarn_enabled(world, entity, TarnCharacterController);
}

TarnEntity tarn_owner_of(const TarnWorld *world, TarnEntity entity) {
    while (!tarn_entity_is_null(entity) && !tarn_is_owner(world, entity)) {
        entity = tarn_entity_parent(world, entity);
    }
    return entity;
}

TarnEntity tarn_entity_skip_subtree(const TarnWorld *world, TarnEntity entity, TarnEntity root) {
    for (; !tarn_entity_equal(entity, root); entity = tarn_entity_parent(world, entity)) {
        TarnEntity sibling = tarn_entity_next_sibling(world, entity);
        if (!tarn_entity_is_null(sibling)) {
            return sibling;
        }
    }
    return TARN_NO_ENTITY;
}

TarnEntity tarn_next_owned(const TarnWorld *world, TarnEntity entity, TarnEntity root) {
    entity = tarn_entity_next_in_subtree(world, entity, root);
    while (!tarn_entity_is_null(entity) && (!tarn_entity_is_enabled(world, entity) || tarn_is_owner(world, entity))) {
        entity = tarn_entity_skip_subtree(world, entity, root);
    }
    return entity;
}
