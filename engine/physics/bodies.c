// Makes, changes and destroys bodies, so that they agree with the scene.
#include "physics/simulation.h"

#include <string.h>

#define SAME(first, second) (memcmp(&(first), &(second), sizeof(first)) == 0)
#define ALL_LOCKS 63u
#define MOST_SPEED 1e6f

// What the scene asks for. Its parts and colliders are the simulation's scratch lists.
typedef struct Wish {
    TarnEntity entity;
    TarnEntity owner;
    const TarnRigidBody *rigid_body; // the owner's, or the defaults
    TarnBodyRecord record;
    TarnJoltPose pose;
    bool moved;
} Wish;

uint64_t tarn_group_of(const TarnWorld *world, TarnEntity owner) {
    TarnId id = tarn_entity_id(world, owner);
    return tarn_id_is_null(id) ? (uint64_t)owner.generation << 32 | owner.index : tarn_hash_bytes(&id, sizeof(id)).low;
}

TarnBody *tarn_body_of(const TarnSimulation *simulation, TarnEntity entity) {
    const TarnNode *node = tarn_node_find(simulation, tarn_owner_of(simulation->world, entity));
    return node && node->body ? &simulation->bodies.items[node->body - 1] : NULL;
}

TarnBodyKind tarn_kind_of_owner(const TarnWorld *world, TarnEntity owner) {
    if (tarn_enabled(world, owner, TarnCharacterController)) {
        return TARN_KIND_CHARACTER;
    }
    const TarnRigidBody *body = tarn_enabled(world, owner, TarnRigidBody);
    if (body && body->type == TARN_BODY_DYNAMIC) {
        // Jolt has no dynamic body that cannot move at all.
        return (body->locks & ALL_LOCKS) == ALL_LOCKS ? TARN_KIND_KINEMATIC : TARN_KIND_DYNAMIC;
    }
    return body && body->type == TARN_BODY_KINEMATIC ? TARN_KIND_KINEMATIC : TARN_KIND_STATIC;
}

static bool is_loose(TarnBodyKind kind) {
    return kind == TARN_KIND_STATIC || kind == TARN_KIND_TRIGGER;
}

static bool describe_place(TarnSimulation *simulation, const TarnBody *body, Wish *wish) {
    TarnSpace space = tarn_space_of(simulation->world, tarn_entity_parent(simulation->world, wish->entity));
    TarnBodyRecord *record = &wish->record;
    record->local = tarn_local_transform(simulation->world, wish->entity);
    record->parent = space.matrix;
    wish->pose = tarn_space_pose(&space, &record->local);
    wish->moved = !body || !SAME(record->local, body->record.local) || !SAME(record->parent, body->record.parent);
    if (!space.usable || (wish->moved && !tarn_pose_is_usable(wish->pose))) {
        tarn_simulation_report(simulation, wish->entity,
                               space.usable ? "it has no physics, because its position is too far out or not a number"
                                            : "it has no physics, because an entity above it has a scale of zero");
        return false;
    }
    record->stretch = wish->moved ? tarn_space_stretch(&space, &record->local) : body->record.stretch;
    if (body && tarn_stretch_is_near(&body->record.stretch, &record->stretch)) {
        record->stretch = body->record.stretch;
    }
    return true;
}

static void add_part(TarnSimulation *simulation, const Wish *wish, TarnEntity collider) {
    TarnMat4 relative = tarn_relative_matrix(simulation->world, collider, wish->entity);
    TarnMat4 matrix = tarn_mat4_multiply(&wish->record.stretch, &relative);
    TarnShapePart part;
    bool dynamic = wish->record.kind == TARN_KIND_DYNAMIC;
    if (tarn_part_describe(simulation->world, collider, &matrix, dynamic, &part, &simulation->notes)) {
        tarn_array_push(&simulation->parts, part);
        tarn_array_push(&simulation->colliders, collider);
        if (part.layer != simulation->parts.items[0].layer) {
            tarn_simulation_report(simulation, collider,
                                   "its layer is ignored: a moving body is in the layer of its first solid Collider");
        }
    }
    tarn_watch_gather(simulation, collider, simulation->notes.gathered);
    if (simulation->notes.problem) {
        tarn_simulation_report(simulation, collider, simulation->notes.problem);
    }
}

static void add_owned_parts(TarnSimulation *simulation, const Wish *wish) {
    bool any = false;
    for (TarnEntity entity = wish->entity; !tarn_entity_is_null(entity);
         entity = tarn_next_owned(simulation->world, entity, wish->entity)) {
        const TarnCollider *collider = tarn_enabled(simulation->world, entity, TarnCollider);
        any = any || collider;
        if (collider && !collider->trigger) {
            add_part(simulation, wish, entity);
        }
    }
    // Later on, the Collider may simply be the next thing that the game adds.
    if (!any && wish->record.kind == TARN_KIND_DYNAMIC && !simulation->record.started) {
        tarn_simulation_report(simulation, wish->entity,
                               "its RigidBody has no Collider on it or below it, so it falls through everything");
    }
}

static void describe_settings(const TarnSimulation *simulation, Wish *wish) {
    static const TarnJoltMotion motions[] = {[TARN_KIND_STATIC] = TARN_JOLT_STATIC,
                                             [TARN_KIND_TRIGGER] = TARN_JOLT_SENSOR,
                                             [TARN_KIND_KINEMATIC] = TARN_JOLT_KINEMATIC,
                                             [TARN_KIND_DYNAMIC] = TARN_JOLT_DYNAMIC};
    const TarnRigidBody *source = wish->rigid_body;
    TarnBodyRecord *record = &wish->record;
    TarnJoltBodySettings *settings = &record->settings;
    settings->motion = motions[record->kind];
    settings->layer = simulation->parts.count > 0 ? simulation->parts.items[0].layer : TARN_LAYER_DEFAULT;
    settings->mass = 1;
    settings->can_sleep = true;
    if (record->kind != TARN_KIND_TRIGGER) {
        settings->friction = tarn_bounded(source->friction, 0, 1e6f);
        settings->restitution = tarn_bounded(source->restitution, 0, 1);
    }
    if (record->kind == TARN_KIND_DYNAMIC) {
        settings->locks = source->locks & ALL_LOCKS;
        settings->mass = tarn_bounded(source->mass, 1e-4f, 1e9f);
        settings->linear_damping = tarn_bounded(source->linear_damping, 0, 1e6f);
        settings->angular_damping = tarn_bounded(source->angular_damping, 0, 1e6f);
        settings->gravity_scale = isnan(source->gravity_scale) ? 1 : tarn_clamp(source->gravity_scale, -1e6f, 1e6f);
        settings->continuous = source->continuous;
        settings->can_sleep = source->can_sleep;
    }
    if (record->kind == TARN_KIND_DYNAMIC ||
        (record->kind == TARN_KIND_KINEMATIC && source->type != TARN_BODY_DYNAMIC)) {
        record->start_velocities[0] = tarn_vec3_bounded(source->start_velocity, MOST_SPEED);
        record->start_velocities[1] = tarn_vec3_bounded(source->start_angular_velocity, MOST_SPEED);
    }
}

static bool describe_character(TarnSimulation *simulation, Wish *wish) {
    const TarnCharacterController *character = tarn_get(simulation->world, wish->entity, TarnCharacterController);
    wish->record.settings.layer = tarn_layer_number(character->layer);
    if (tarn_enabled(simulation->world, wish->entity, TarnRigidBody)) {
        tarn_simulation_report(simulation, wish->entity, "its RigidBody is ignored: its CharacterController moves it");
    }
    if (!tarn_character_describe(character, &wish->record.stretch, &wish->record.capsule)) {
        tarn_simulation_report(simulation, wish->entity,
                               "its CharacterController is left out, because its radius or scale is zero or too large");
        return false;
    }
    return true;
}

static bool describe(TarnSimulation *simulation, const TarnBody *body, Wish *wish) {
    simulation->parts.count = 0;
    simulation->colliders.count = 0;
    if (!describe_place(simulation, body, wish)) {
        return false;
    }
    wish->record.settings.group = tarn_group_of(simulation->world, wish->owner);
    if (wish->record.kind == TARN_KIND_CHARACTER) {
        return describe_character(simulation, wish);
    }
    if (is_loose(wish->record.kind)) {
        add_part(simulation, wish, wish->entity);
    } else {
        add_owned_parts(simulation, wish);
    }
    describe_settings(simulation, wish);
    return simulation->parts.count > 0 || !is_loose(wish->record.kind);
}

// Levels are full of equal crates, and Jolt is faster when they have one shape between them.
static TarnJoltShape *shared_shape(TarnSimulation *simulation, const TarnShapePart *part) {
    TarnRecentShape *recent = &simulation->recent_shapes[tarn_hash_bytes(part, sizeof(*part)).low % TARN_RECENT_SHAPES];
    if (!recent->shape || !SAME(recent->part, *part)) {
        tarn_jolt_shape_release(recent->shape);
        *recent = (TarnRecentShape){*part, tarn_parts_shape(simulation->world, part, 1)};
    }
    return tarn_jolt_shape_retain(recent->shape);
}

// Copies the scratch lists into the body, and returns their shape.
static TarnJoltShape *take_parts(TarnSimulation *simulation, TarnBody *body) {
    body->parts.count = 0;
    body->colliders.count = 0;
    // Exactly, since nearly every body has one part.
    uint32_t count = simulation->parts.count;
    if (count > body->parts.capacity) {
        body->parts.items = tarn_reallocate(body->parts.items, count * sizeof(TarnShapePart));
        body->colliders.items = tarn_reallocate(body->colliders.items, count * sizeof(TarnEntity));
        body->parts.capacity = body->colliders.capacity = count;
    }
    for (uint32_t index = 0; index < count; index++) {
        tarn_array_push(&body->parts, simulation->parts.items[index]);
        tarn_array_push(&body->colliders, simulation->colliders.items[index]);
    }
    TarnJoltShape *shape = count == 1 ? shared_shape(simulation, body->parts.items)
                                      : tarn_parts_shape(simulation->world, body->parts.items, count);
    if (!shape) {
        tarn_simulation_report(
            simulation, body->entity,
            "its Colliders are left out, because together they have too many triangles for one body");
    }
    return shape ? shape : tarn_parts_shape(simulation->world, NULL, 0);
}

void tarn_body_build(TarnSimulation *simulation, TarnBody *body, const TarnJoltShape *shape, TarnJoltPose pose) {
    const TarnBodyRecord *record = &body->record;
    TarnJolt *jolt = tarn_simulation_jolt(simulation);
    if (record->kind == TARN_KIND_CHARACTER) {
        body->character = tarn_jolt_character_create(jolt, record->id, pose.position, record->settings.layer,
                                                     record->settings.group, &record->capsule);
    } else {
        tarn_jolt_body_create(jolt, record->id, shape, pose, &record->settings);
    }
}

void tarn_body_disturb(TarnSimulation *simulation, TarnBody *body) {
    if (body->record.kind != TARN_KIND_STATIC) {
        tarn_jolt_body_wake(simulation->jolt, body->record.id);
    }
    // Nothing sleeps before the first step, and nothing leans on a trigger.
    if (simulation->record.step > 1 && body->record.kind != TARN_KIND_TRIGGER) {
        tarn_jolt_body_wake_neighbours(simulation->jolt, body->record.id);
    }
}

static void forget_contacts(TarnSimulation *simulation, TarnBody *body) {
    body->record.changed_step = simulation->record.step;
    tarn_jolt_body_forget_contacts(simulation->jolt, body->record.id);
}

static void apply_start_velocities(TarnSimulation *simulation, TarnBody *body, const TarnVec3 velocities[2]) {
    TarnBodyRecord *record = &body->record;
    const TarnVec3 *linear = SAME(velocities[0], record->start_velocities[0]) ? NULL : &velocities[0];
    const TarnVec3 *angular = SAME(velocities[1], record->start_velocities[1]) ? NULL : &velocities[1];
    if (linear || angular) {
        tarn_jolt_body_set_velocity(simulation->jolt, record->id, linear, angular);
        tarn_jolt_body_wake(simulation->jolt, record->id);
        record->steering = record->steering == TARN_STEERING_DONE ? TARN_STEERING_OFF : record->steering;
        memcpy(record->start_velocities, velocities, sizeof(record->start_velocities));
    }
}

static TarnBody *take_slot(TarnSimulation *simulation) {
    if (simulation->free_slots.count > 0) {
        TarnBody *body = &simulation->bodies.items[simulation->free_slots.items[--simulation->free_slots.count]];
        body->record.id = (body->record.id + (1u << TARN_JOLT_SLOT_BITS)) & INT32_MAX;
        return body;
    }
    if (simulation->bodies.count == TARN_JOLT_MAX_BODIES) {
        tarn_simulation_report(simulation, TARN_NO_ENTITY, "a world holds at most 262,144 bodies; the rest have none");
        return NULL;
    }
    tarn_array_push(&simulation->bodies, (TarnBody){.record.id = simulation->bodies.count});
    return &simulation->bodies.items[simulation->bodies.count - 1];
}

static void create(TarnSimulation *simulation, const Wish *wish) {
    TarnBody *body = take_slot(simulation);
    if (!body) {
        return;
    }
    uint32_t id = body->record.id;
    body->entity = wish->entity;
    body->owner = wish->owner;
    body->record = wish->record;
    body->record.id = id;
    body->record.made_step = simulation->record.step;
    memset(body->record.start_velocities, 0, sizeof(body->record.start_velocities));

    TarnJoltShape *shape = take_parts(simulation, body);
    tarn_body_build(simulation, body, shape, wish->pose);
    tarn_jolt_shape_release(shape);
    apply_start_velocities(simulation, body, wish->record.start_velocities);
    if (body->record.kind == TARN_KIND_STATIC) {
        tarn_body_disturb(simulation, body);
    }
    if (body->character) {
        tarn_array_push(&simulation->characters, tarn_slot_of(id));
        tarn_sort_numbers(&simulation->characters);
        tarn_array_push(&simulation->misplaced_characters, id);
    }
    TarnNode *node = tarn_node_find(simulation, wish->entity);
    *(is_loose(body->record.kind) ? &node->loose : &node->body) = tarn_slot_of(id) + 1;
    simulation->watch.joints_dirty = simulation->watch.joints_dirty || !is_loose(body->record.kind);
}

void tarn_body_destroy(TarnSimulation *simulation, TarnBody *body) {
    uint32_t slot = tarn_slot_of(body->record.id);
    tarn_contacts_end_all(simulation, body);
    tarn_joints_detach(simulation, body, false);
    tarn_body_disturb(simulation, body);
    if (body->character) {
        tarn_jolt_character_destroy(body->character);
        body->character = NULL;
        uint32_t position = 0;
        while (simulation->characters.items[position] != slot) {
            position++;
        }
        tarn_array_remove(&simulation->characters, position);
    } else {
        tarn_jolt_body_destroy(simulation->jolt, body->record.id);
    }
    TarnNode *node = tarn_node_find(simulation, body->entity);
    if (node) {
        *(is_loose(body->record.kind) ? &node->loose : &node->body) = 0;
    }
    simulation->watch.joints_dirty = simulation->watch.joints_dirty || !is_loose(body->record.kind);
    body->record = (TarnBodyRecord){.id = body->record.id};
    body->parts.count = 0;
    body->colliders.count = 0;
    tarn_array_push(&simulation->free_slots, slot);
}

void tarn_body_place(TarnSimulation *simulation, TarnBody *body, TarnJoltPose pose) {
    tarn_body_disturb(simulation, body);
    if (body->character) {
        tarn_jolt_character_place(body->character, pose.position);
        tarn_array_push(&simulation->misplaced_characters, body->record.id);
    } else {
        tarn_jolt_body_place(simulation->jolt, body->record.id, pose);
    }
    // Any other kind is awake now, and wakes what it meets.
    if (body->record.kind == TARN_KIND_STATIC) {
        tarn_body_disturb(simulation, body);
    }
}

static void update_place(TarnSimulation *simulation, TarnBody *body, const Wish *wish) {
    TarnBodyRecord *record = &body->record;
    bool shifted =
        !SAME(record->local.position, wish->record.local.position) || !SAME(record->parent, wish->record.parent);
    bool turned = !SAME(record->local.rotation, wish->record.local.rotation) && !body->character;
    record->local = wish->record.local;
    record->parent = wish->record.parent;
    record->stretch = wish->record.stretch;
    if (!shifted && !turned) {
        return;
    }
    if (record->kind == TARN_KIND_KINEMATIC && record->made_step != simulation->record.step) {
        record->target = wish->pose;
        record->steering = TARN_STEERING_DUE;
        tarn_jolt_body_wake(simulation->jolt, record->id);
    } else {
        tarn_body_place(simulation, body, wish->pose);
    }
}

static void update_character(TarnSimulation *simulation, TarnBody *body, const Wish *wish) {
    TarnBodyRecord *record = &body->record;
    if (SAME(record->capsule, wish->record.capsule) && SAME(record->settings, wish->record.settings)) {
        return;
    }
    TarnJoltPose pose = {tarn_jolt_character_position(body->character), TARN_QUAT_IDENTITY};
    tarn_joints_detach(simulation, body, true);
    tarn_jolt_character_destroy(body->character);
    record->capsule = wish->record.capsule;
    record->settings = wish->record.settings;
    tarn_body_build(simulation, body, NULL, pose);
    tarn_joints_reattach(simulation);
    forget_contacts(simulation, body);
    tarn_array_push(&simulation->misplaced_characters, record->id);
}

static bool has_same_parts(const TarnSimulation *simulation, const TarnBody *body) {
    uint32_t count = body->parts.count;
    return count == simulation->parts.count &&
           (count == 0 || memcmp(body->parts.items, simulation->parts.items, count * sizeof(TarnShapePart)) == 0);
}

static void update_rigid(TarnSimulation *simulation, TarnBody *body, const Wish *wish) {
    TarnBodyRecord *record = &body->record;
    bool reshaped = !has_same_parts(simulation, body);
    if (!reshaped && body->colliders.count > 0) {
        memcpy(body->colliders.items, simulation->colliders.items, body->colliders.count * sizeof(TarnEntity));
    }
    if (!reshaped && SAME(record->settings, wish->record.settings)) {
        return;
    }
    tarn_body_disturb(simulation, body);
    if (record->kind != wish->record.kind) {
        record->kind = wish->record.kind;
        record->steering = TARN_STEERING_OFF;
    }
    record->settings = wish->record.settings;
    TarnJoltShape *shape = reshaped ? take_parts(simulation, body) : NULL;
    if (reshaped) {
        tarn_joints_detach(simulation, body, true);
    }
    tarn_jolt_body_change(simulation->jolt, record->id, shape, &record->settings);
    tarn_jolt_shape_release(shape);
    tarn_joints_reattach(simulation);
    forget_contacts(simulation, body);
    tarn_body_disturb(simulation, body);
}

// A body that becomes kinematic stands still until it is told otherwise; one that is let go keeps its speed.
static void change_kind(TarnSimulation *simulation, TarnBody *body, TarnBodyKind kind) {
    static const TarnVec3 zero = {0, 0, 0};
    if (body->record.kind == TARN_KIND_DYNAMIC && kind == TARN_KIND_KINEMATIC) {
        tarn_jolt_body_set_velocity(simulation->jolt, body->record.id, &zero, &zero);
    } else if (body->record.steering == TARN_STEERING_DUE && kind == TARN_KIND_DYNAMIC) {
        tarn_body_place(simulation, body, body->record.target);
    }
}

static bool can_become(TarnBodyKind kind, TarnBodyKind wanted) {
    return kind == wanted || ((kind == TARN_KIND_KINEMATIC || kind == TARN_KIND_DYNAMIC) &&
                              (wanted == TARN_KIND_KINEMATIC || wanted == TARN_KIND_DYNAMIC));
}

static void reconcile(TarnSimulation *simulation, TarnEntity entity, TarnEntity owner, uint32_t number,
                      TarnBodyKind kind) {
    TarnBody *body = number ? &simulation->bodies.items[number - 1] : NULL;
    if (body && !can_become(body->record.kind, kind)) {
        tarn_body_destroy(simulation, body);
        body = NULL;
    }
    if (kind == TARN_KIND_NONE) {
        return;
    }
    const TarnRigidBody *rigid_body = tarn_enabled(simulation->world, owner, TarnRigidBody);
    Wish wish = {.entity = entity,
                 .owner = owner,
                 .rigid_body = rigid_body ? rigid_body : TARN_ID(TarnRigidBody)->type.defaults,
                 .record.kind = kind};
    if (!describe(simulation, body, &wish)) {
        if (body) {
            tarn_body_destroy(simulation, body);
        }
    } else if (!body) {
        create(simulation, &wish);
    } else if (body->character) {
        update_character(simulation, body, &wish);
        update_place(simulation, body, &wish);
    } else {
        body->owner = owner;
        change_kind(simulation, body, kind);
        update_rigid(simulation, body, &wish);
        update_place(simulation, body, &wish);
        apply_start_velocities(simulation, body, wish.record.start_velocities);
    }
}

void tarn_bodies_reconcile(TarnSimulation *simulation, TarnEntity entity) {
    const TarnWorld *world = simulation->world;
    bool active = tarn_entity_is_active(world, entity);
    TarnBodyKind moving = active ? tarn_kind_of_owner(world, entity) : TARN_KIND_STATIC;
    reconcile(simulation, entity, entity, tarn_node_find(simulation, entity)->body,
              moving == TARN_KIND_STATIC ? TARN_KIND_NONE : moving);

    const TarnCollider *collider = active ? tarn_enabled(world, entity, TarnCollider) : NULL;
    TarnEntity owner = collider ? tarn_owner_of(world, entity) : TARN_NO_ENTITY;
    TarnBodyKind loose = TARN_KIND_NONE;
    if (collider && collider->trigger) {
        loose = TARN_KIND_TRIGGER;
    } else if (collider && tarn_kind_of_owner(world, owner) == TARN_KIND_STATIC) {
        loose = TARN_KIND_STATIC;
    }
    if (tarn_entity_is_null(owner) && tarn_has(world, entity, TarnCompound)) {
        owner = tarn_entity_parent(world, entity);
    }
    reconcile(simulation, entity, tarn_entity_is_null(owner) ? entity : owner,
              tarn_node_find(simulation, entity)->loose, loose);
}
