// Where an entity is.
#include "script/binding.h"

#include "core/lanes.h"

#include <tarn/hierarchy.h>
#include <tarn/transform.h>

static const TarnTransform *read_transform(TarnScriptCall *call) {
    const TarnTransform *transform = tarn_get(call->world, call->arguments[0].entity, TarnTransform);
    if (!transform) {
        tarn_script_fail(call, "the entity has no Transform");
    }
    return transform;
}

static TarnTransform *write_transform(TarnScriptCall *call) {
    TarnTransform *transform = tarn_write(call->world, call->arguments[0].entity, TarnTransform);
    if (!transform) {
        tarn_script_fail(call, "the entity has no Transform");
    }
    return transform;
}

static TarnMat4 matrix_of(const TarnScriptCall *call) {
    return tarn_entity_world_matrix(call->world, call->arguments[0].entity);
}

static TarnQuat world_rotation_of(const TarnWorld *world, TarnEntity entity) {
    TarnQuat rotation = TARN_QUAT_IDENTITY;
    for (; tarn_has(world, entity, TarnTransform); entity = tarn_entity_parent(world, entity)) {
        rotation = tarn_quat_multiply(tarn_get(world, entity, TarnTransform)->rotation, rotation);
    }
    return rotation;
}

static void set_position(TarnScriptCall *call) {
    TarnVec3 position = tarn_script_vec3_over(call, 1, read_transform(call)->position);
    write_transform(call)->position = position;
}

TARN_SCRIPT_PROPERTY(position, "Entity.position: Vec3", "Relative to its parent. Set some parts with {y = 2}.",
                     .set = set_position) {
    tarn_script_return(call, TARN_VEC3_VALUE(read_transform(call)->position));
}

static void set_rotation(TarnScriptCall *call) {
    write_transform(call)->rotation = tarn_quat_normalize(call->arguments[1].quat);
}

TARN_SCRIPT_PROPERTY(rotation, "Entity.rotation: Quat", "Relative to its parent.", .set = set_rotation) {
    tarn_script_return(call, TARN_QUAT_VALUE(read_transform(call)->rotation));
}

static void set_scale(TarnScriptCall *call) {
    TarnVec3 scale = tarn_script_vec3_over(call, 1, read_transform(call)->scale);
    write_transform(call)->scale = scale;
}

TARN_SCRIPT_PROPERTY(scale, "Entity.scale: Vec3", "Relative to its parent.", .set = set_scale) {
    tarn_script_return(call, TARN_VEC3_VALUE(read_transform(call)->scale));
}

static void set_world_position(TarnScriptCall *call) {
    TarnMat4 own = matrix_of(call);
    TarnVec3 wanted = tarn_script_vec3_over(call, 1, tarn_mat4_column(&own, 3));
    TarnMat4 parent = tarn_entity_world_matrix(call->world, tarn_entity_parent(call->world, call->arguments[0].entity));
    TarnMat4 inverse;
    tarn_mat4_invert(&parent, &inverse);
    write_transform(call)->position = tarn_mat4_point(&inverse, wanted);
}

TARN_SCRIPT_PROPERTY(world_position, "Entity.world_position: Vec3", "In the world.", .set = set_world_position) {
    TarnMat4 matrix = matrix_of(call);
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_mat4_column(&matrix, 3)));
}

static void turn_to(TarnScriptCall *call, TarnQuat wanted) {
    TarnQuat parent = world_rotation_of(call->world, tarn_entity_parent(call->world, call->arguments[0].entity));
    write_transform(call)->rotation = tarn_quat_normalize(tarn_quat_multiply(tarn_quat_inverse(parent), wanted));
}

static void set_world_rotation(TarnScriptCall *call) {
    turn_to(call, call->arguments[1].quat);
}

TARN_SCRIPT_PROPERTY(world_rotation, "Entity.world_rotation: Quat", "In the world.", .set = set_world_rotation) {
    tarn_script_return(call, TARN_QUAT_VALUE(world_rotation_of(call->world, call->arguments[0].entity)));
}

TARN_SCRIPT_PROPERTY(
    drawn_position, "Entity.drawn_position: Vec3",
    "Where it is drawn, between two fixed steps. Follow this in on_late_update, and nothing jitters.") {
    TarnMat4 matrix = tarn_entity_drawn_matrix(call->world, call->arguments[0].entity);
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_mat4_column(&matrix, 3)));
}

static void return_axis(TarnScriptCall *call, TarnVec3 axis) {
    tarn_script_return(
        call, TARN_VEC3_VALUE(tarn_quat_rotate(world_rotation_of(call->world, call->arguments[0].entity), axis)));
}

TARN_SCRIPT_PROPERTY(forward, "Entity.forward: Vec3", "Its -Z in the world.") {
    return_axis(call, tarn_vec3(0, 0, -1));
}

TARN_SCRIPT_PROPERTY(right, "Entity.right: Vec3", "Its +X in the world.") {
    return_axis(call, tarn_vec3(1, 0, 0));
}

TARN_SCRIPT_PROPERTY(up, "Entity.up: Vec3", "Its +Y in the world.") {
    return_axis(call, tarn_vec3(0, 1, 0));
}

TARN_SCRIPT_FUNCTION(translate, "Entity:translate(offset: Vec3)", "Adds to its position.") {
    TarnTransform *transform = write_transform(call);
    transform->position = tarn_vec3_add(transform->position, call->arguments[1].vec3);
}

TARN_SCRIPT_FUNCTION(rotate, "Entity:rotate(axis: Vec3, angle: number)",
                     "Turns it about an axis of its own, in radians.") {
    TarnTransform *transform = write_transform(call);
    TarnLanes turn = tarn_lanes_quat_from_axis_angle(call->arguments[1].vec3, (float)call->arguments[2].number);
    TarnLanes turned = tarn_lanes_quat_multiply(tarn_lanes_load(&transform->rotation), turn);
    tarn_lanes_store(&transform->rotation, tarn_lanes_quat_normalize(turned));
}

TARN_SCRIPT_FUNCTION(look_at, "Entity:look_at(point: Vec3, up?: Vec3)", "Points its -Z at a place in the world.") {
    TarnMat4 matrix = matrix_of(call);
    TarnVec3 direction = tarn_vec3_subtract(call->arguments[1].vec3, tarn_mat4_column(&matrix, 3));
    if (tarn_vec3_length(direction) > 0) {
        turn_to(call,
                tarn_quat_look(direction, call->arguments[2].kind ? call->arguments[2].vec3 : tarn_vec3(0, 1, 0)));
    }
}

TARN_SCRIPT_FUNCTION(to_world, "Entity:to_world(point: Vec3): Vec3", "A point in its own space, in the world's.") {
    TarnMat4 matrix = matrix_of(call);
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_mat4_point(&matrix, call->arguments[1].vec3)));
}

TARN_SCRIPT_FUNCTION(to_local, "Entity:to_local(point: Vec3): Vec3", "A point in the world, in its own space.") {
    TarnMat4 matrix = matrix_of(call);
    TarnMat4 inverse;
    tarn_mat4_invert(&matrix, &inverse);
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_mat4_point(&inverse, call->arguments[1].vec3)));
}
