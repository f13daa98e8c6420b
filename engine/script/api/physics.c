// Forces, characters, questions about what is where, and contacts.
#include "script/binding.h"

#include <tarn/hierarchy.h>
#include <tarn/physics.h>
#include <tarn/system.h>
#include <tarn/transform.h>

#define MAX_OVERLAPS 4096

static void push(TarnScriptCall *call, bool (*act)(TarnWorld *world, TarnEntity entity, TarnVec3 vector)) {
    if (!act(call->world, call->arguments[0].entity, call->arguments[1].vec3)) {
        tarn_script_fail(call,
                         "the entity \"%s\" has no body that this can move; it needs an enabled, dynamic RigidBody",
                         tarn_entity_name(call->world, call->arguments[0].entity));
    }
}

static void push_at(TarnScriptCall *call,
                    bool (*act)(TarnWorld *world, TarnEntity entity, TarnVec3 vector, TarnVec3 point)) {
    if (!act(call->world, call->arguments[0].entity, call->arguments[1].vec3, call->arguments[2].vec3)) {
        tarn_script_fail(call,
                         "the entity \"%s\" has no body that this can move; it needs an enabled, dynamic RigidBody",
                         tarn_entity_name(call->world, call->arguments[0].entity));
    }
}

TARN_SCRIPT_FUNCTION(add_force, "Entity:add_force(force: Vec3, point?: Vec3)",
                     "Pushes its body for the next fixed step, at a point in the world or at its centre.") {
    if (call->arguments[2].kind) {
        push_at(call, tarn_body_add_force_at);
    } else {
        push(call, tarn_body_add_force);
    }
}

TARN_SCRIPT_FUNCTION(add_impulse, "Entity:add_impulse(impulse: Vec3, point?: Vec3)",
                     "Strikes its body, at a point in the world or at its centre.") {
    if (call->arguments[2].kind) {
        push_at(call, tarn_body_add_impulse_at);
    } else {
        push(call, tarn_body_add_impulse);
    }
}

TARN_SCRIPT_FUNCTION(add_torque, "Entity:add_torque(torque: Vec3)", "Twists its body for the next fixed step.") {
    push(call, tarn_body_add_torque);
}

TARN_SCRIPT_FUNCTION(add_angular_impulse, "Entity:add_angular_impulse(impulse: Vec3)", "Sets its body spinning.") {
    push(call, tarn_body_add_angular_impulse);
}

static void set_velocity(TarnScriptCall *call) {
    call->arguments[1].vec3 =
        tarn_script_vec3_over(call, 1, tarn_body_velocity(call->world, call->arguments[0].entity));
    push(call, tarn_body_set_velocity);
}

TARN_SCRIPT_PROPERTY(velocity, "Entity.velocity: Vec3", "Of its body or character; zero without one.",
                     .set = set_velocity) {
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_body_velocity(call->world, call->arguments[0].entity)));
}

static void set_angular_velocity(TarnScriptCall *call) {
    call->arguments[1].vec3 =
        tarn_script_vec3_over(call, 1, tarn_body_angular_velocity(call->world, call->arguments[0].entity));
    push(call, tarn_body_set_angular_velocity);
}

TARN_SCRIPT_PROPERTY(angular_velocity, "Entity.angular_velocity: Vec3", "Of its body, in radians a second.",
                     .set = set_angular_velocity) {
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_body_angular_velocity(call->world, call->arguments[0].entity)));
}

TARN_SCRIPT_PROPERTY(awake, "Entity.awake: boolean", "Whether its body has yet to come to rest.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_body_is_awake(call->world, call->arguments[0].entity)));
}

TARN_SCRIPT_FUNCTION(teleport, "Entity:teleport(position?: Vec3)",
                     "Puts it there at once, with no glide, and its body at rest.") {
    TarnEntity entity = call->arguments[0].entity;
    TarnTransform *transform = call->arguments[1].kind ? tarn_write(call->world, entity, TarnTransform) : NULL;
    if (transform) {
        transform->position = tarn_script_vec3_over(call, 1, transform->position);
    }
    tarn_body_teleport(call->world, entity);
    tarn_entity_teleport(call->world, entity);
}

TARN_SCRIPT_PROPERTY(grounded, "Entity.grounded: boolean",
                     "Whether its CharacterController stands on ground that is not too steep.") {
    tarn_script_return(call,
                       TARN_BOOLEAN_VALUE(tarn_character_ground(call->world, call->arguments[0].entity).grounded));
}

TARN_SCRIPT_FUNCTION(ground, "Entity:ground(): Entity?, Vec3, Vec3",
                     "What its CharacterController stands on, and that surface's normal and velocity.") {
    TarnGround found = tarn_character_ground(call->world, call->arguments[0].entity);
    tarn_script_return(call, TARN_ENTITY_VALUE(found.entity));
    tarn_script_return(call, TARN_VEC3_VALUE(found.normal));
    tarn_script_return(call, TARN_VEC3_VALUE(found.velocity));
}

TARN_SCRIPT_FUNCTION(jump, "Entity:jump(speed: number)",
                     "Sets its CharacterController's upward speed, on the ground or not.") {
    if (!tarn_character_jump(call->world, call->arguments[0].entity, (float)call->arguments[1].number)) {
        tarn_script_fail(call, "the entity has no enabled CharacterController");
    }
}

typedef struct Filter {
    uint32_t layers;
    bool triggers;
    TarnEntityRef ignore;
} Filter;

static TarnField filter_fields[] = {
    TARN_FLAGS_FIELD(Filter, layers, NULL, "Those to find; with none, all."),
    TARN_FIELD(Filter, triggers, "Finds triggers too."),
    TARN_FIELD(Filter, ignore, "With its subtree, and the body that it belongs to."),
    {0},
};

// The layers' names are the Collider's.
TARN_AT_LOAD(name_layers) {
    for (const TarnField *field = TARN_ID(TarnCollider)->type.fields; field->name; field++) {
        filter_fields[0].options =
            field->offset == offsetof(TarnCollider, layer) ? field->options : filter_fields[0].options;
    }
}

static const char *const probe_shapes[] = {"box", "sphere", "capsule", "cylinder", NULL};

static const TarnField probe_fields[] = {
    TARN_ENUM_FIELD(TarnProbe, shape, probe_shapes, "Measured as a Collider is."),
    TARN_FIELD(TarnProbe, size, "A box's full extents; y is a capsule's or cylinder's height."),
    TARN_FIELD(TarnProbe, radius, "Of a sphere, capsule or cylinder."),
    TARN_FIELD(TarnProbe, position, "In the world."),
    TARN_FIELD(TarnProbe, rotation, "In the world."),
    {0},
};

typedef struct Hit {
    TarnEntityRef entity;
    TarnEntityRef body;
    TarnVec3 point;
    TarnVec3 normal;
    float distance;
} Hit;

static const TarnField hit_fields[] = {
    TARN_FIELD(Hit, entity, "The one with the Collider or CharacterController."),
    TARN_FIELD(Hit, body, "The one with its RigidBody; without one, the same."),
    TARN_FIELD(Hit, point, "In the world."),
    TARN_FIELD(Hit, normal, "Of the surface there."),
    TARN_FIELD(Hit, distance, "From the start."),
    {0},
};

typedef struct Contact {
    TarnEntityRef collider;
    TarnEntityRef other_collider;
    TarnVec3 point;
    TarnVec3 normal;
    float speed;
} Contact;

static const TarnField contact_fields[] = {
    TARN_FIELD(Contact, collider, "This body's, which touched first."),
    TARN_FIELD(Contact, other_collider, "The other's."),
    TARN_FIELD(Contact, point, "In the world."),
    TARN_FIELD(Contact, normal, "From the other towards this one: up, on landing."),
    TARN_FIELD(Contact, speed, "At which they closed along the normal."),
    {0},
};

static const TarnProbe default_probe = {
    .shape = TARN_COLLIDER_SPHERE, .size = {1, 1, 1}, .radius = 0.5f, .rotation = {0, 0, 0, 1}};
static const TarnStruct filter_type = {.name = "PhysicsFilter", .size = sizeof(Filter), .fields = filter_fields};
static const TarnStruct probe_type = {
    .name = "Probe", .size = sizeof(TarnProbe), .defaults = &default_probe, .fields = probe_fields};
static const TarnStruct hit_type = {.name = "Hit", .size = sizeof(Hit), .fields = hit_fields};
static const TarnStruct contact_type = {.name = "Contact", .size = sizeof(Contact), .fields = contact_fields};

TARN_SCRIPT_STRUCT(filter_type);
TARN_SCRIPT_STRUCT(probe_type);
TARN_SCRIPT_STRUCT(hit_type);
TARN_SCRIPT_STRUCT(contact_type);

static TarnEntityRef reference_to(const TarnWorld *world, TarnEntity entity) {
    return (TarnEntityRef){tarn_entity_id(world, entity)};
}

static TarnPhysicsFilter filter_at(const TarnScriptCall *call, int argument) {
    const Filter *filter = call->arguments[argument].structure;
    return (TarnPhysicsFilter){filter->layers, filter->triggers, tarn_entity_by_id(call->world, filter->ignore.id)};
}

static void return_hit(TarnScriptCall *call, bool is_found, const TarnHit *hit) {
    Hit value = {reference_to(call->world, hit->entity), reference_to(call->world, hit->body), hit->point, hit->normal,
                 hit->distance};
    tarn_script_return(call, is_found ? TARN_STRUCT_VALUE(&hit_type, &value) : (TarnScriptValue){0});
}

TARN_SCRIPT_FUNCTION(
    raycast,
    "tarn.physics.raycast(origin: Vec3, direction: Vec3, distance: number = 1000, filter?: PhysicsFilter): Hit?",
    "The nearest collider along a ray.") {
    TarnRay ray = {call->arguments[0].vec3, call->arguments[1].vec3};
    TarnPhysicsFilter filter = filter_at(call, 3);
    TarnHit hit = {0};
    return_hit(call, tarn_physics_raycast(call->world, ray, (float)call->arguments[2].number, &filter, &hit), &hit);
}

TARN_SCRIPT_FUNCTION(
    shape_cast,
    "tarn.physics.shape_cast(probe: Probe, direction: Vec3, distance: number, filter?: PhysicsFilter): Hit?",
    "The first collider that a moving shape would touch.") {
    const TarnScriptValue *arguments = call->arguments;
    TarnPhysicsFilter filter = filter_at(call, 3);
    TarnHit hit = {0};
    return_hit(call,
               tarn_physics_shape_cast(call->world, arguments[0].structure, arguments[1].vec3,
                                       (float)arguments[2].number, &filter, &hit),
               &hit);
}

TARN_SCRIPT_FUNCTION(overlap, "tarn.physics.overlap(probe: Probe, filter?: PhysicsFilter): Entity[]",
                     "Those whose colliders a shape overlaps, up to 4,096.") {
    TarnPhysicsFilter filter = filter_at(call, 1);
    TarnEntity entities[MAX_OVERLAPS];
    uint32_t count = tarn_physics_overlap(call->world, call->arguments[0].structure, &filter, entities, MAX_OVERLAPS);
    tarn_script_return_list(call);
    for (uint32_t i = 0; i < count && i < MAX_OVERLAPS; i++) {
        tarn_script_append(call, TARN_ENTITY_VALUE(entities[i]));
    }
}

TARN_SCRIPT_CALLBACK(on_contact_enter, "on_contact_enter(other: Entity, contact: Contact)",
                     "Its body or collider has begun to touch another body.");
TARN_SCRIPT_CALLBACK(on_contact_exit, "on_contact_exit(other: Entity)",
                     "They touch no more. The other may have been destroyed.");
TARN_SCRIPT_CALLBACK(on_trigger_enter, "on_trigger_enter(other: Entity)",
                     "A body has entered its trigger, or it has entered a trigger.");
TARN_SCRIPT_CALLBACK(on_trigger_exit, "on_trigger_exit(other: Entity)",
                     "That has ended. The other may have been destroyed.");

static void tell_side(TarnWorld *world, const TarnContact *event, int side) {
    static const char *const callbacks[] = {"on_contact_enter", "on_contact_exit", "on_trigger_enter",
                                            "on_trigger_exit"};
    TarnEntity other = event->bodies[1 - side];
    bool is_entering = event->kind == TARN_CONTACT_ENTER || event->kind == TARN_TRIGGER_ENTER;
    Contact contact = {reference_to(world, event->colliders[side]), reference_to(world, event->colliders[1 - side]),
                       event->point, tarn_vec3_scale(event->normal, side == 0 ? -1 : 1), event->speed};
    TarnScriptValue arguments[] = {TARN_ENTITY_VALUE(other), TARN_STRUCT_VALUE(&contact_type, &contact)};
    TarnEntity listeners[] = {event->bodies[side], event->colliders[side]};
    for (int i = 0; i < (tarn_entity_equal(listeners[0], listeners[1]) ? 1 : 2); i++) {
        if (!is_entering || tarn_entity_is_alive(world, other)) {
            tarn_script_notify(world, listeners[i], callbacks[event->kind], arguments,
                               event->kind == TARN_CONTACT_ENTER ? 2 : 1);
        }
    }
}

static void tell_contacts(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    uint32_t count = 0;
    const TarnContact *events = tarn_script_is_running(world) ? tarn_physics_contacts(world, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        TarnContact event = events[i];
        // A bullet that destroys itself must still be there when its target hears of it.
        tarn_script_begin_event(world);
        tell_side(world, &event, 0);
        tell_side(world, &event, 1);
        tarn_script_end_event(world);
    }
}

TARN_SYSTEM(scripts_contacts, .phase = TARN_PHASE_POST_FIXED, .play_only = true, .run = tell_contacts);
