// Joints. They are few beside bodies, so when any may have changed, all are looked at.
#include "physics/simulation.h"

#include <float.h>
#include <string.h>

_Static_assert((int)TARN_JOINT_DISTANCE == (int)TARN_JOLT_DISTANCE, "both list the joints in one order");
_Static_assert(sizeof(TarnJointPlan) == 64, "a plan has no padding");

static void wake_ends(TarnSimulation *simulation, const TarnJointRecord *record) {
    for (int side = 0; side < 2; side++) {
        if (record->plan.bodies[side] != TARN_JOLT_NO_BODY) {
            tarn_jolt_body_wake(simulation->jolt, record->plan.bodies[side]);
        }
    }
}

// For a joint that comes, goes, or changes whether its bodies collide.
static void disturb_ends(TarnSimulation *simulation, const TarnJointRecord *record) {
    wake_ends(simulation, record);
    TarnBody *own = tarn_body_by_id(simulation, record->plan.bodies[1]);
    own->record.changed_step = simulation->record.step;
    tarn_jolt_body_forget_contacts(simulation->jolt, own->record.id);
}

static void count_joint(TarnSimulation *simulation, const TarnLiveJoint *joint, bool added) {
    const TarnJointPlan *plan = &joint->record.plan;
    for (int side = 0; side < 2; side++) {
        TarnBody *body = tarn_body_by_id(simulation, plan->bodies[side]);
        if (body) {
            body->joint_count = added ? body->joint_count + 1 : body->joint_count - 1;
        }
    }
    if (joint->record.separates) {
        tarn_jolt_separate_groups(simulation->jolt, plan->groups[0], plan->groups[1], added);
    }
    TarnNode *node = tarn_node_find(simulation, joint->entity);
    if (node) {
        node->jointed = added;
    }
}

void tarn_joint_add(TarnSimulation *simulation, TarnEntity entity, const TarnJointRecord *record) {
    TarnLiveJoint joint = {entity, *record, NULL};
    joint.joint = tarn_jolt_joint_create(simulation->jolt, (TarnJoltJointType)record->plan.type, record->plan.bodies,
                                         record->frames);
    tarn_jolt_joint_tune(joint.joint, &record->tuning);
    count_joint(simulation, &joint, true);
    tarn_array_push(&simulation->joints, joint);
}

static void remove_joint(TarnSimulation *simulation, uint32_t index) {
    TarnLiveJoint *joint = &simulation->joints.items[index];
    disturb_ends(simulation, &joint->record);
    count_joint(simulation, joint, false);
    tarn_jolt_joint_destroy(simulation->jolt, joint->joint);
    *joint = simulation->joints.items[--simulation->joints.count];
}

void tarn_joints_detach(TarnSimulation *simulation, TarnBody *body, bool keep) {
    for (uint32_t index = simulation->joints.count; body->joint_count > 0 && index-- > 0;) {
        const TarnLiveJoint *joint = &simulation->joints.items[index];
        if (joint->record.plan.bodies[0] != body->record.id && joint->record.plan.bodies[1] != body->record.id) {
            continue;
        }
        if (keep) {
            tarn_array_push(&simulation->detached_joints, *joint);
        }
        remove_joint(simulation, index);
    }
}

void tarn_joints_reattach(TarnSimulation *simulation) {
    for (uint32_t index = 0; index < simulation->detached_joints.count; index++) {
        const TarnLiveJoint *joint = &simulation->detached_joints.items[index];
        tarn_joint_add(simulation, joint->entity, &joint->record);
    }
    simulation->detached_joints.count = 0;
}

static TarnEntity other_end(const TarnSimulation *simulation, const TarnJoint *joint) {
    return tarn_id_is_null(joint->other.id) ? TARN_NO_ENTITY : tarn_entity_by_id(simulation->world, joint->other.id);
}

static const char *find_ends(const TarnSimulation *simulation, TarnEntity entity, const TarnJoint *joint,
                             TarnJointPlan *plan) {
    const TarnWorld *world = simulation->world;
    const TarnBody *own = tarn_body_of(simulation, entity);
    TarnEntity other = other_end(simulation, joint);
    if (!own) {
        return "its Joint does nothing, because no dynamic or kinematic RigidBody is on it or above it";
    }
    if (tarn_entity_is_null(other) && !tarn_id_is_null(joint->other.id)) {
        return "its Joint does nothing, because the other entity is not in the scene";
    }
    const TarnBody *far = tarn_body_of(simulation, other);
    if (far == own) {
        return "its Joint does nothing, because both of its ends are on one body";
    }
    TarnEntity owner = tarn_owner_of(world, other);
    plan->groups[0] = tarn_entity_is_null(other) ? 0 : tarn_group_of(world, tarn_entity_is_null(owner) ? other : owner);
    plan->groups[1] = own->record.settings.group;
    plan->bodies[0] = far ? far->record.id : TARN_JOLT_NO_BODY;
    plan->bodies[1] = own->record.id;
    return NULL;
}

// NULL if the entity should have no joint now.
static const TarnJoint *plan_joint(TarnSimulation *simulation, TarnEntity entity, TarnJointPlan *plan) {
    const TarnJoint *joint = tarn_enabled(simulation->world, entity, TarnJoint);
    if (!joint || joint->broken || !tarn_entity_is_active(simulation->world, entity) ||
        (uint32_t)joint->type > TARN_JOINT_DISTANCE) {
        return NULL;
    }
    TarnEntity other = other_end(simulation, joint);
    if (!tarn_entity_is_null(other) && !tarn_entity_is_active(simulation->world, other)) {
        return NULL;
    }
    *plan = (TarnJointPlan){.type = joint->type,
                            .anchor = tarn_vec3_bounded(joint->anchor, TARN_PHYSICS_REACH),
                            .axis = tarn_vec3_bounded(joint->axis, TARN_PHYSICS_REACH),
                            .other_anchor = tarn_vec3_bounded(joint->other_anchor, TARN_PHYSICS_REACH)};
    const char *problem = find_ends(simulation, entity, joint, plan);
    bool has_axis = joint->type == TARN_JOINT_HINGE || joint->type == TARN_JOINT_SLIDER;
    if (!problem && has_axis && tarn_vec3_is_within(plan->axis, 1e-6f)) {
        problem = "its Joint does nothing, because its axis is zero";
    }
    // A game that destroys one end means the joint to let go.
    if (problem && (simulation->record.step == 1 || !tarn_entity_is_null(other) || tarn_id_is_null(joint->other.id))) {
        tarn_simulation_report(simulation, entity, problem);
    }
    return problem ? NULL : joint;
}

static TarnJoltJointTuning tuning_of(const TarnJoint *joint, float length) {
    TarnJoltJointTuning tuning = {.spring_frequency = tarn_bounded(joint->spring_frequency, 0, 30),
                                  .spring_damping = tarn_bounded(joint->spring_damping, 0, 1e6f),
                                  .motor_speed = tarn_vec3_bounded(tarn_vec3(joint->motor_speed, 0, 0), 500).x,
                                  .motor_force = tarn_bounded(joint->motor_force, 0, 1e12f)};
    float most = tarn_bounded(joint->max_distance, 0, TARN_PHYSICS_REACH);
    if (joint->type == TARN_JOINT_HINGE) {
        tuning.low = joint->limited ? tarn_bounded(joint->min_angle, -TARN_PI, 0) : -TARN_PI;
        tuning.high = joint->limited ? tarn_bounded(joint->max_angle, 0, TARN_PI) : TARN_PI;
    } else if (joint->type == TARN_JOINT_SLIDER) {
        tuning.low = joint->limited ? tarn_bounded(joint->min_distance, -TARN_PHYSICS_REACH, 0) : -FLT_MAX;
        tuning.high = joint->limited ? most : FLT_MAX;
    } else {
        tuning.low = joint->limited ? tarn_bounded(joint->min_distance, 0, most) : length;
        tuning.high = joint->limited ? most : length;
    }
    return tuning;
}

static void tune_record(TarnJointRecord *record, const TarnJoint *joint) {
    record->tuning = tuning_of(joint, record->length);
    record->break_force = tarn_bounded(joint->break_force, 0, FLT_MAX);
    record->separates = !joint->collide && record->plan.groups[0] != 0;
}

// Where the body will stand when the step begins to solve it.
static TarnJoltPose into_body(const TarnSimulation *simulation, uint32_t id, TarnJoltPose frame) {
    const TarnBody *body = tarn_body_by_id(simulation, id);
    if (!body) {
        return frame;
    }
    TarnJoltPose pose =
        body->record.steering == TARN_STEERING_DUE ? body->record.target : tarn_jolt_body_pose(simulation->jolt, id);
    TarnQuat back = tarn_quat_inverse(pose.rotation);
    return (TarnJoltPose){tarn_quat_rotate(back, tarn_vec3_subtract(frame.position, pose.position)),
                          tarn_quat_normalize(tarn_quat_multiply(back, frame.rotation))};
}

// The shortest turn that takes +X to the axis.
static TarnQuat turn_to(TarnVec3 axis) {
    if (axis.x < -0.999999f) {
        return (TarnQuat){0, 1, 0, 0};
    }
    return tarn_quat_normalize((TarnQuat){0, -axis.z, axis.y, 1 + axis.x});
}

static void make_joint(TarnSimulation *simulation, TarnEntity entity) {
    TarnJointRecord record = {0};
    const TarnJoint *joint = plan_joint(simulation, entity, &record.plan);
    if (!joint) {
        return;
    }
    TarnMat4 matrix = tarn_entity_world_matrix(simulation->world, entity);
    TarnJoltPose near = {tarn_mat4_point(&matrix, record.plan.anchor),
                         turn_to(tarn_vec3_normalize(tarn_mat4_direction(&matrix, record.plan.axis)))};
    TarnJoltPose far = near;
    if (joint->type == TARN_JOINT_DISTANCE) {
        matrix = tarn_entity_world_matrix(simulation->world, other_end(simulation, joint));
        far.position = tarn_mat4_point(&matrix, record.plan.other_anchor);
    }
    if (!tarn_pose_is_usable(near) || !tarn_pose_is_usable(far)) {
        tarn_simulation_report(simulation, entity, "its Joint does nothing, because an anchor is too far out");
        return;
    }
    record.frames[0] = into_body(simulation, record.plan.bodies[0], far);
    record.frames[1] = into_body(simulation, record.plan.bodies[1], near);
    record.length = tarn_vec3_distance(near.position, far.position);
    tune_record(&record, joint);
    tarn_joint_add(simulation, entity, &record);
    disturb_ends(simulation, &record);
}

static void retune(TarnSimulation *simulation, TarnLiveJoint *live, const TarnJoint *joint) {
    TarnJointRecord *record = &live->record;
    TarnJointRecord before = *record;
    tune_record(record, joint);
    if (record->separates != before.separates) {
        tarn_jolt_separate_groups(simulation->jolt, record->plan.groups[0], record->plan.groups[1], record->separates);
        disturb_ends(simulation, record);
    }
    if (memcmp(&record->tuning, &before.tuning, sizeof(before.tuning)) != 0) {
        tarn_jolt_joint_tune(live->joint, &record->tuning);
        wake_ends(simulation, record);
    }
}

void tarn_joints_reconcile(TarnSimulation *simulation) {
    for (uint32_t index = simulation->joints.count; index-- > 0;) {
        TarnLiveJoint *live = &simulation->joints.items[index];
        TarnJointPlan plan;
        const TarnJoint *joint = plan_joint(simulation, live->entity, &plan);
        if (joint && memcmp(&plan, &live->record.plan, sizeof(plan)) == 0) {
            retune(simulation, live, joint);
        } else {
            remove_joint(simulation, index);
        }
    }
    TarnEntityList *waiting = &simulation->colliders;
    waiting->count = 0;
    for (TarnRows rows = tarn_query_rows(simulation->watch.joints); tarn_rows_next(&rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            if (!tarn_node_require(simulation, rows.entities[row])->jointed) {
                tarn_array_push(waiting, rows.entities[row]);
            }
        }
    }
    tarn_sort_entities(simulation->world, waiting->items, waiting->count);
    for (uint32_t index = 0; index < waiting->count; index++) {
        make_joint(simulation, waiting->items[index]);
    }
}

void tarn_joints_break(TarnSimulation *simulation) {
    for (uint32_t index = simulation->joints.count; index-- > 0;) {
        const TarnLiveJoint *live = &simulation->joints.items[index];
        float limit = live->record.break_force;
        if (limit > 0 && tarn_jolt_joint_impulse(live->joint) * TARN_FIXED_RATE > limit) {
            tarn_write(simulation->world, live->entity, TarnJoint)->broken = true;
            remove_joint(simulation, index);
        }
    }
}
