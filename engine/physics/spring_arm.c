// The follow camera. It works from where its target is drawn, so it is smooth at any frame rate.
#include "physics/placement.h"

#include <tarn/hierarchy.h>
#include <tarn/system.h>

// Where the arm had got to. As a component it is saved, restored and hashed with the rest of the world.
typedef struct TarnSpringArmState {
    TarnVec3 followed;
    float length;
} TarnSpringArmState;

static const TarnField state_fields[] = {
    TARN_FIELD(TarnSpringArmState, followed, "The target's position, after the lag."),
    TARN_FIELD(TarnSpringArmState, length, "The arm's length, after walls."),
    {0},
};

TARN_COMPONENT(TarnSpringArmState, "SpringArmState", .type.fields = state_fields,
               .flags = TARN_COMPONENT_HIDDEN | TARN_COMPONENT_BUILT_IN);

// The share of a gap that is left after `delta`: exp(-delta / time), in arithmetic that is the same on every machine.
static float share_left(float delta, float time) {
    if (!(time > 0)) {
        return 0;
    }
    float x = tarn_min(delta / time, 100);
    return 1 / (1 + x * (1 + x * (0.5f + x * (1.0f / 6 + x / 24))));
}

static float heading_of(const TarnMat4 *matrix) {
    TarnVec3 back = tarn_mat4_column(matrix, 2);
    return tarn_atan2(back.x, back.z);
}

static float free_length(TarnWorld *world, const TarnSpringArm *arm, TarnEntity target, TarnVec3 from, TarnVec3 way,
                         float length) {
    uint32_t layers = ~arm->ignored_layers & (TARN_LAYER_BIT(TARN_LAYER_COUNT) - 1);
    TarnPhysicsFilter filter = {.layers = layers, .ignore = target};
    TarnProbe probe = {.shape = TARN_COLLIDER_SPHERE, .radius = arm->radius, .position = from};
    TarnHit hit;
    return layers && tarn_physics_shape_cast(world, &probe, way, length, &filter, &hit) ? hit.distance : length;
}

static void place(TarnWorld *world, TarnEntity entity, TarnJoltPose pose) {
    TarnSpace space = tarn_space_of(world, TARN_NO_ENTITY);
    TarnEntity parent = tarn_entity_parent(world, entity);
    if (!tarn_entity_is_null(parent)) {
        space = tarn_space_from_matrix(tarn_entity_drawn_matrix(world, parent));
    }
    if (space.usable && tarn_pose_is_usable(pose)) {
        tarn_space_localize(&space, pose, tarn_write(world, entity, TarnTransform));
    }
}

static void follow(TarnWorld *world, TarnEntity entity, const TarnSpringArm *arm, float delta) {
    TarnEntity target =
        tarn_id_is_null(arm->target.id) ? tarn_entity_parent(world, entity) : tarn_entity_by_id(world, arm->target.id);
    if (tarn_entity_is_null(target) || tarn_entity_is_within(world, target, entity)) {
        return;
    }
    TarnMat4 drawn = tarn_entity_drawn_matrix(world, target);
    TarnVec3 position = tarn_mat4_column(&drawn, 3);
    float length = tarn_bounded(arm->length, 0, TARN_PHYSICS_REACH);
    const TarnSpringArmState *before = tarn_get(world, entity, TarnSpringArmState);
    TarnSpringArmState state = before ? *before : (TarnSpringArmState){position, length};
    state.followed = tarn_vec3_lerp(position, state.followed, share_left(delta, arm->lag));

    float yaw = arm->yaw + (arm->turn_with_target ? heading_of(&drawn) : 0);
    TarnQuat rotation = tarn_quat_from_euler(tarn_vec3(arm->pitch, yaw, 0));
    TarnVec3 offset = tarn_quat_rotate(tarn_quat_from_axis_angle(tarn_vec3(0, 1, 0), yaw), arm->offset);
    TarnVec3 back = tarn_quat_rotate(rotation, tarn_vec3(0, 0, 1));
    // The lag and the offset could put the pivot itself behind a wall.
    TarnVec3 aside = tarn_vec3_subtract(tarn_vec3_add(state.followed, offset), position);
    float reach = free_length(world, arm, target, position, aside, tarn_vec3_length(aside));
    TarnVec3 pivot = tarn_vec3_add(position, tarn_vec3_scale(tarn_vec3_normalize(aside), reach));

    // In at once, since a wall must never be seen from behind, and out gently.
    float free = free_length(world, arm, target, pivot, back, length);
    state.length = tarn_min(free, tarn_lerp(free, state.length, share_left(delta, arm->return_time)));
    place(world, entity, (TarnJoltPose){tarn_vec3_add(pivot, tarn_vec3_scale(back, state.length)), rotation});
    if (tarn_vec3_is_within(state.followed, TARN_PHYSICS_REACH)) {
        tarn_set(world, entity, TarnSpringArmState, state);
    }
}

static void move_arms(const TarnRows *rows, const TarnFrame *frame) {
    const TarnSpringArm *arms = tarn_column(rows, TarnSpringArm);
    for (uint32_t row = 0; row < rows->count; row++) {
        follow(rows->world, rows->entities[row], &arms[row], frame->delta);
    }
}

TARN_SYSTEM(spring_arms, .phase = TARN_PHASE_LATE_UPDATE, .play_only = true, .each = move_arms,
            .terms = {TARN_READ(TarnSpringArm), TARN_READ(TarnTransform)});
