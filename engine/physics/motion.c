// What moves in a step: kinematic bodies towards their Transforms, and Transforms after their bodies.
#include "physics/simulation.h"

#include "core/jobs.h"

#define BODIES_IN_A_JOB 512
#define BODIES_AT_ONCE 32

static const TarnVec3 zero = {0, 0, 0};

static void steer(TarnSimulation *simulation, TarnBodyRecord *record) {
    if (record->steering == TARN_STEERING_DUE) {
        tarn_jolt_body_steer(simulation->jolt, record->id, record->target, TARN_FIXED_DELTA);
        record->steering = TARN_STEERING_DONE;
    } else if (record->steering == TARN_STEERING_DONE) {
        tarn_jolt_body_set_velocity(simulation->jolt, record->id, &zero, &zero);
        record->steering = TARN_STEERING_OFF;
    }
}

static bool drifts(const TarnSimulation *simulation, const TarnBodyRecord *record) {
    TarnVec3 linear;
    TarnVec3 angular;
    tarn_jolt_body_velocity(simulation->jolt, record->id, &linear, &angular);
    return record->steering == TARN_STEERING_OFF &&
           !(tarn_vec3_is_within(linear, 0) && tarn_vec3_is_within(angular, 0));
}

static void note_moved(TarnSimulation *simulation, const TarnBody *body) {
    tarn_node_find(simulation, body->entity)->moved_step = simulation->record.step;
    tarn_array_push(&simulation->moved, tarn_slot_of(body->record.id));
}

void tarn_motion_begin(TarnSimulation *simulation) {
    uint32_t step = simulation->record.step;
    uint32_t count;
    const uint32_t *awake = tarn_jolt_awake_bodies(simulation->jolt, &count);
    simulation->moved.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        TarnBody *body = &simulation->bodies.items[tarn_slot_of(awake[index])];
        TarnBodyRecord *record = &body->record;
        // Jolt forgets the contacts of what sleeps, and so cannot tell which of them ended meanwhile.
        if (record->awake_step != step - 1 || body->character) {
            tarn_contacts_doubt(simulation, body);
        }
        record->awake_step = step;
        if (record->kind == TARN_KIND_KINEMATIC) {
            steer(simulation, record);
        }
        if (record->kind == TARN_KIND_KINEMATIC ? drifts(simulation, record) : record->kind != TARN_KIND_TRIGGER) {
            note_moved(simulation, body);
        }
    }
}

static void write_transform(TarnSimulation *simulation, TarnBody *body, TarnNode *node, const TarnSpace *space) {
    TarnTransform local = body->record.local;
    if (body->character) {
        local.position = tarn_mat4_point(&space->inverse, tarn_jolt_character_position(body->character));
    } else {
        tarn_space_localize(space, tarn_jolt_body_pose(simulation->jolt, body->record.id), &local);
    }
    TarnTransform *transform = tarn_write(simulation->world, body->entity, TarnTransform);
    if (transform) {
        *transform = node->local = body->record.local = local;
    }
    if (!space->is_world) {
        body->record.parent = space->matrix;
    }
}

// Below a body that moved, other free bodies stay where they are in the world, and all else is carried along.
static void update_subtree(TarnSimulation *simulation, TarnEntity root) {
    for (TarnEntity entity = tarn_watch_next(simulation, root, root); !tarn_entity_is_null(entity);
         entity = tarn_watch_next(simulation, entity, root)) {
        TarnNode *node = tarn_node_find(simulation, entity);
        TarnBody *body = node->body ? &simulation->bodies.items[node->body - 1] : NULL;
        bool free = body && (body->record.kind != TARN_KIND_KINEMATIC || node->moved_step == simulation->record.step);
        if (free) {
            TarnSpace space = tarn_space_of(simulation->world, node->parent);
            write_transform(simulation, body, node, &space);
        }
        if (node->loose || (body && !free)) {
            tarn_watch_mark(simulation, node);
        }
    }
}

static bool has_moved_ancestor(const TarnSimulation *simulation, const TarnNode *node) {
    while ((node = tarn_node_find(simulation, node->parent)) != NULL) {
        if (node->moved_step == simulation->record.step) {
            return true;
        }
    }
    return false;
}

// Most bodies have no parent and no children. A step has pushed their data out of the caches, so each stage asks for
// several at once.
static void read_arrivals(uint32_t begin, uint32_t end, void *context) {
    TarnSimulation *simulation = context;
    for (; begin < end; begin += BODIES_AT_ONCE) {
        uint32_t count = end - begin < BODIES_AT_ONCE ? end - begin : BODIES_AT_ONCE;
        TarnBody *bodies[BODIES_AT_ONCE];
        TarnNode *nodes[BODIES_AT_ONCE];
        TarnJoltPose poses[BODIES_AT_ONCE];
        for (uint32_t i = 0; i < count; i++) {
            bodies[i] = &simulation->bodies.items[simulation->moved.items[begin + i]];
            nodes[i] = tarn_node_find(simulation, bodies[i]->entity);
            __builtin_prefetch(&bodies[i]->character);
            __builtin_prefetch(&bodies[i]->record.local.scale);
            __builtin_prefetch(&nodes[i]->has_children);
        }
        for (uint32_t i = 0; i < count; i++) {
            poses[i] = tarn_jolt_body_pose(simulation->jolt, bodies[i]->record.id);
        }
        for (uint32_t i = 0; i < count; i++) {
            TarnBody *body = bodies[i];
            TarnNode *node = nodes[i];
            TarnArrival *arrival = &simulation->arrivals.items[begin + i];
            arrival->entity = TARN_NO_ENTITY;
            if (tarn_entity_is_null(node->parent) && !node->has_children && !node->loose && !body->character &&
                tarn_has(simulation->world, body->entity, TarnTransform)) {
                *arrival =
                    (TarnArrival){body->entity, {poses[i].position, poses[i].rotation, body->record.local.scale}};
                node->local = body->record.local = arrival->local;
            }
        }
    }
}

void tarn_motion_end(TarnSimulation *simulation) {
    uint32_t count;
    const uint32_t *awake = tarn_jolt_awake_bodies(simulation->jolt, &count);
    // Backwards, since a body that falls asleep gives its place in the list to the last.
    for (uint32_t index = count; index-- > 0;) {
        const TarnBody *body = &simulation->bodies.items[tarn_slot_of(awake[index])];
        if (body->record.kind == TARN_KIND_TRIGGER) {
            // It has seen what sleeps in it; what is awake finds it by itself.
            tarn_jolt_body_sleep(simulation->jolt, body->record.id);
        } else if (body->record.awake_step != simulation->record.step && body->record.kind == TARN_KIND_DYNAMIC) {
            note_moved(simulation, body);
        }
    }
    // The order of these is not fixed, and nothing below depends on it.
    tarn_array_reserve(&simulation->arrivals, simulation->moved.count);
    tarn_jobs_parallel_for(simulation->moved.count, BODIES_IN_A_JOB, read_arrivals, simulation);
    TarnEntity parent = TARN_NO_ENTITY;
    TarnSpace space = tarn_space_of(simulation->world, parent);
    for (uint32_t index = 0; index < simulation->moved.count; index++) {
        const TarnArrival *arrival = &simulation->arrivals.items[index];
        if (!tarn_entity_is_null(arrival->entity)) {
            *tarn_write(simulation->world, arrival->entity, TarnTransform) = arrival->local;
            continue;
        }
        TarnBody *body = &simulation->bodies.items[simulation->moved.items[index]];
        TarnNode *node = tarn_node_find(simulation, body->entity);
        if (has_moved_ancestor(simulation, node)) {
            continue;
        }
        if (!tarn_entity_equal(node->parent, parent)) {
            parent = node->parent;
            space = tarn_space_of(simulation->world, parent);
        }
        write_transform(simulation, body, node, &space);
        if (node->loose) {
            tarn_watch_mark(simulation, node);
        }
        if (node->has_children) {
            update_subtree(simulation, body->entity);
        }
    }
}
