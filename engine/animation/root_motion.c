// Turns the root bone's travel over the ground into movement of the entity.
#include "animation/rig.h"

#include <string.h>
#include <tarn/hierarchy.h>
#include <tarn/physics.h>
#include <tarn/system.h>

static TarnQuat about_vertical(float angle) {
    return tarn_quat_from_axis_angle(tarn_vec3(0, 1, 0), angle);
}

static TarnVec3 in_model(const TarnBoundClip *clip, const float *position) {
    return tarn_mat4_point(&clip->root_space, tarn_vec3(position[0], position[1], position[2]));
}

static TarnQuat rotation_in_model(const TarnBoundClip *clip, const float *rotation) {
    return tarn_quat_multiply(clip->root_space_rotation,
                              (TarnQuat){rotation[0], rotation[1], rotation[2], rotation[3]});
}

// Since the start of the clip.
static float heading_of(const TarnBoundClip *clip, const float *rotation) {
    TarnQuat change = tarn_quat_multiply(rotation_in_model(clip, rotation),
                                         tarn_quat_inverse(rotation_in_model(clip, clip->root_rotation->first)));
    return 2 * tarn_atan2(change.y, change.w);
}

static TarnTravel travel_until(const TarnBoundClip *clip, float time) {
    TarnTravel travel = {0};
    float value[4];
    if (clip->root_position) {
        tarn_channel_sample(clip->root_position->channel, clip->clip->offset + time, value);
        travel.way = in_model(clip, value);
        travel.way.y = 0;
    }
    if (clip->root_rotation) {
        tarn_channel_sample(clip->root_rotation->channel, clip->clip->offset + time, value);
        travel.turn = heading_of(clip, value);
    }
    return travel;
}

TarnTravel tarn_root_travel(const TarnBoundClip *clip, float from, float to) {
    TarnTravel before = travel_until(clip, from);
    TarnTravel after = travel_until(clip, to);
    return (TarnTravel){tarn_quat_rotate(about_vertical(-before.turn), tarn_vec3_subtract(after.way, before.way)),
                        remainderf(after.turn - before.turn, 2 * TARN_PI)};
}

void tarn_root_hold(const TarnMachine *machine, const TarnBoundClip *clip, const TarnTrack *track, float *value) {
    if (track == clip->root_position) {
        TarnVec3 held = in_model(clip, machine->rest.items + machine->slots.items[track->slot].offset);
        held.y = in_model(clip, value).y;
        held = tarn_mat4_point(&clip->root_space_inverse, held);
        memcpy(value, &held, sizeof held);
    } else {
        TarnQuat held = tarn_quat_multiply(about_vertical(-heading_of(clip, value)), rotation_in_model(clip, value));
        held = tarn_quat_multiply(tarn_quat_inverse(clip->root_space_rotation), held);
        memcpy(value, &held, sizeof held);
    }
}

// The entity above the model's top nodes.
static TarnEntity model_entity(const TarnRig *rig, const TarnWorld *world) {
    TarnEntity model = rig->entity;
    for (uint32_t bone = rig->machine->root; bone != TARN_NO_INDEX; bone = rig->machine->bones.items[bone].parent) {
        if (!tarn_entity_is_null(rig->bones.items[bone])) {
            model = tarn_entity_parent(world, rig->bones.items[bone]);
        }
    }
    return model;
}

static TarnEntity mover_of(const TarnWorld *world, TarnEntity animated) {
    for (TarnEntity entity = animated; !tarn_entity_is_null(entity); entity = tarn_entity_parent(world, entity)) {
        const TarnRigidBody *body = tarn_get(world, entity, TarnRigidBody);
        if (tarn_has(world, entity, TarnCharacterController) || (body && body->type == TARN_BODY_DYNAMIC)) {
            return entity;
        }
        if (body) {
            break;
        }
    }
    return animated;
}

TarnVec3 tarn_root_move(const TarnRig *rig, TarnWorld *world, TarnTravel travel, bool moves) {
    TarnMat4 model = tarn_entity_world_matrix(world, model_entity(rig, world));
    TarnVec3 way = tarn_mat4_direction(&model, travel.way);
    TarnVec3 velocity = tarn_vec3_scale(way, TARN_FIXED_RATE);
    TarnEntity mover = mover_of(world, rig->entity);
    if (!moves || !tarn_has(world, mover, TarnTransform)) {
        return velocity;
    }
    const TarnRigidBody *body = tarn_get(world, mover, TarnRigidBody);
    if (tarn_has(world, mover, TarnCharacterController)) {
        tarn_write(world, mover, TarnCharacterController)->walk_velocity = velocity;
    } else if (body && body->type == TARN_BODY_DYNAMIC) {
        tarn_body_set_velocity(world, mover, tarn_vec3(velocity.x, tarn_body_velocity(world, mover).y, velocity.z));
    } else {
        TarnMat4 parent = tarn_entity_world_matrix(world, tarn_entity_parent(world, mover));
        TarnMat4 to_parent;
        tarn_mat4_invert(&parent, &to_parent);
        TarnTransform *transform = tarn_write(world, mover, TarnTransform);
        transform->position = tarn_vec3_add(transform->position, tarn_mat4_direction(&to_parent, way));
    }
    if (travel.turn != 0) {
        TarnTransform *transform = tarn_write(world, mover, TarnTransform);
        transform->rotation = tarn_quat_normalize(tarn_quat_multiply(transform->rotation, about_vertical(travel.turn)));
    }
    return velocity;
}
