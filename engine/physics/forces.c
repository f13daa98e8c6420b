// Forces, impulses and velocities.
#include "physics/simulation.h"

#include <float.h>

// Larger pushes are cut to this, so that their products stay finite.
#define MOST_PUSH 1e12f
#define MOST_SPEED 500.0f

static const TarnVec3 zero = {0, 0, 0};

typedef struct Push {
    TarnVec3 linear;
    const TarnVec3 *point;
    TarnVec3 angular;
    bool lasting; // a force, and not an impulse
} Push;

static bool is_finite(TarnVec3 vector) {
    return tarn_vec3_is_within(vector, FLT_MAX);
}

static void add_character_velocity(TarnBodyRecord *record, TarnVec3 change) {
    record->shove = tarn_vec3_bounded(tarn_vec3_add(record->shove, tarn_vec3(change.x, 0, change.z)), MOST_SPEED);
    record->carried.y = tarn_clamp(record->carried.y + change.y, -MOST_SPEED, MOST_SPEED);
    record->leaping = record->leaping || change.y > 0;
}

static bool push(TarnWorld *world, TarnEntity entity, Push given) {
    TarnSimulation *simulation = tarn_simulation_of(world);
    TarnBody *body = simulation ? tarn_body_of(simulation, entity) : NULL;
    if (!body || body->record.kind == TARN_KIND_KINEMATIC || !is_finite(given.linear) || !is_finite(given.angular) ||
        (given.point && !tarn_vec3_is_within(*given.point, TARN_PHYSICS_REACH))) {
        return false;
    }
    // A push that would take it far past the most speed there is could overflow on the way there.
    float mass = body->character ? body->record.capsule.mass : body->record.settings.mass;
    TarnVec3 linear = tarn_vec3_bounded(given.linear, tarn_min(mass * 1e6f, MOST_PUSH));
    TarnVec3 angular = tarn_vec3_bounded(given.angular, tarn_min(mass * 1e8f, MOST_PUSH));
    if (body->character) {
        add_character_velocity(&body->record, tarn_vec3_scale(linear, (given.lasting ? TARN_FIXED_DELTA : 1) / mass));
        return tarn_vec3_is_within(angular, 0);
    }
    if (given.lasting) {
        tarn_jolt_body_force(simulation->jolt, body->record.id, linear, given.point, angular);
    } else {
        tarn_jolt_body_impulse(simulation->jolt, body->record.id, linear, given.point, angular);
    }
    tarn_jolt_body_wake(simulation->jolt, body->record.id);
    return true;
}

bool tarn_body_add_force(TarnWorld *world, TarnEntity entity, TarnVec3 force) {
    return push(world, entity, (Push){.linear = force, .lasting = true});
}

bool tarn_body_add_force_at(TarnWorld *world, TarnEntity entity, TarnVec3 force, TarnVec3 point) {
    return push(world, entity, (Push){.linear = force, .point = &point, .lasting = true});
}

bool tarn_body_add_torque(TarnWorld *world, TarnEntity entity, TarnVec3 torque) {
    return push(world, entity, (Push){.angular = torque, .lasting = true});
}

bool tarn_body_add_impulse(TarnWorld *world, TarnEntity entity, TarnVec3 impulse) {
    return push(world, entity, (Push){.linear = impulse});
}

bool tarn_body_add_impulse_at(TarnWorld *world, TarnEntity entity, TarnVec3 impulse, TarnVec3 point) {
    return push(world, entity, (Push){.linear = impulse, .point = &point});
}

bool tarn_body_add_angular_impulse(TarnWorld *world, TarnEntity entity, TarnVec3 impulse) {
    return push(world, entity, (Push){.angular = impulse});
}

static bool set_velocity(TarnWorld *world, TarnEntity entity, TarnVec3 velocity, bool angular) {
    TarnSimulation *simulation = tarn_simulation_of(world);
    TarnBody *body = simulation ? tarn_body_of(simulation, entity) : NULL;
    if (!body || !is_finite(velocity) || (body->character && angular)) {
        return false;
    }
    TarnBodyRecord *record = &body->record;
    velocity = tarn_vec3_bounded(velocity, 1e6f);
    if (body->character) {
        record->carried = record->shove = zero;
        add_character_velocity(record, velocity);
        record->actual = tarn_vec3_add(record->carried, record->shove);
        return true;
    }
    if (record->steering == TARN_STEERING_DONE) {
        tarn_jolt_body_set_velocity(simulation->jolt, record->id, &zero, &zero);
        record->steering = TARN_STEERING_OFF;
    }
    tarn_jolt_body_set_velocity(simulation->jolt, record->id, angular ? NULL : &velocity, angular ? &velocity : NULL);
    tarn_jolt_body_wake(simulation->jolt, record->id);
    return true;
}

bool tarn_body_set_velocity(TarnWorld *world, TarnEntity entity, TarnVec3 velocity) {
    return set_velocity(world, entity, velocity, false);
}

bool tarn_body_set_angular_velocity(TarnWorld *world, TarnEntity entity, TarnVec3 velocity) {
    return set_velocity(world, entity, velocity, true);
}

static void bring_to_rest(TarnSimulation *simulation, TarnBody *body) {
    TarnBodyRecord *record = &body->record;
    if (record->steering == TARN_STEERING_DUE) {
        tarn_body_place(simulation, body, record->target);
    }
    record->steering = TARN_STEERING_OFF;
    record->carried = record->shove = record->actual = zero;
    tarn_jolt_body_set_velocity(simulation->jolt, record->id, &zero, &zero);
}

bool tarn_body_teleport(TarnWorld *world, TarnEntity entity) {
    TarnSimulation *simulation = tarn_simulation_of(world);
    const TarnBody *body = simulation ? tarn_body_of(simulation, entity) : NULL;
    if (!body) {
        return false;
    }
    TarnEntity root = body->entity;
    for (entity = root; !tarn_entity_is_null(entity); entity = tarn_watch_next(simulation, entity, root)) {
        uint32_t number = tarn_node_find(simulation, entity)->body;
        if (number) {
            bring_to_rest(simulation, &simulation->bodies.items[number - 1]);
        }
    }
    tarn_entity_teleport(world, root);
    return true;
}

static void read_velocity(TarnWorld *world, TarnEntity entity, TarnVec3 *linear, TarnVec3 *angular) {
    const TarnSimulation *simulation = tarn_simulation_of(world);
    const TarnBody *body = simulation ? tarn_body_of(simulation, entity) : NULL;
    *linear = body ? body->record.actual : zero;
    *angular = zero;
    if (body && !body->character) {
        tarn_jolt_body_velocity(simulation->jolt, body->record.id, linear, angular);
    }
}

TarnVec3 tarn_body_velocity(TarnWorld *world, TarnEntity entity) {
    TarnVec3 linear;
    TarnVec3 angular;
    read_velocity(world, entity, &linear, &angular);
    return linear;
}

TarnVec3 tarn_body_angular_velocity(TarnWorld *world, TarnEntity entity) {
    TarnVec3 linear;
    TarnVec3 angular;
    read_velocity(world, entity, &linear, &angular);
    return angular;
}

bool tarn_body_is_awake(TarnWorld *world, TarnEntity entity) {
    const TarnSimulation *simulation = tarn_simulation_of(world);
    const TarnBody *body = simulation ? tarn_body_of(simulation, entity) : NULL;
    return body && tarn_jolt_body_is_awake(simulation->jolt, body->record.id);
}
