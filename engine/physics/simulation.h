// The physics of one playing world, as the files of this module share it.
//
// The scene is the truth. watch.c notes which entities may have changed; bodies.c describes each of those afresh, and
// alters its body only where the description differs. Looking at an entity that has not changed therefore changes
// nothing, and so a restored simulation, which looks at all of them, goes on as the saved one did.
#pragma once

#include "ecs/module.h"
#include "physics/parts.h"

#include <tarn/hierarchy.h>

typedef TARN_ARRAY(TarnEntity) TarnEntityList;
typedef TARN_ARRAY(uint32_t) TarnNumberList;
typedef TARN_ARRAY(TarnShapePart) TarnPartList;
typedef TARN_ARRAY(TarnContact) TarnContactList;

// A static or trigger Collider is a body of its own, so that changing one never rebuilds the others. The solid
// Colliders of a moving RigidBody make one body together.
typedef enum TarnBodyKind {
    TARN_KIND_NONE,
    TARN_KIND_STATIC,
    TARN_KIND_TRIGGER,
    TARN_KIND_KINEMATIC,
    TARN_KIND_DYNAMIC,
    TARN_KIND_CHARACTER,
} TarnBodyKind;

typedef enum TarnSteering {
    TARN_STEERING_OFF,
    TARN_STEERING_DUE, // the next step takes it to its target
    TARN_STEERING_DONE // the last one did, and the next stops it
} TarnSteering;

// The plain data of a body, saved as it is.
typedef struct TarnBodyRecord {
    uint32_t id; // Jolt's; a free slot keeps its last
    TarnBodyKind kind;
    uint32_t awake_step; // the last that it began awake
    uint32_t made_step;  // the first that it takes part in
    uint32_t changed_step;
    TarnSteering steering;
    // Where the scene had it when the two last agreed.
    TarnTransform local;
    TarnMat4 parent;
    TarnMat4 stretch;
    TarnJoltPose target;
    TarnVec3 start_velocities[2];
    TarnJoltBodySettings settings;
    TarnJoltCharacterSettings capsule;
    TarnVec3 carried; // a character's velocity from its ground, or from falling
    TarnVec3 shove;   // and from impulses, which the ground wears down
    TarnVec3 actual;  // how it moved in the last step
    bool leaping;     // gameplay has given it speed since it last stood
} TarnBodyRecord;

typedef struct TarnBody {
    TarnEntity entity;
    TarnEntity owner; // what events and hits call its body
    TarnBodyRecord record;
    TarnPartList parts;
    TarnEntityList colliders; // one for each part
    TarnNumberList touches;
    TarnJoltCharacter *character;
    bool moves_late; // in this step
    uint32_t joint_count;
} TarnBody;

typedef enum TarnWatchedComponent {
    TARN_WATCH_RIGID_BODY,
    TARN_WATCH_CHARACTER,
    TARN_WATCH_COLLIDER,
    TARN_WATCH_COMPOUND,
    TARN_WATCH_PRIMITIVE,
    TARN_WATCH_MESH_RENDERER,
    TARN_WATCH_JOINT,
    TARN_WATCH_SETTINGS,
    TARN_WATCH_COUNT
} TarnWatchedComponent;

// What was last seen of an entity that has a physics component, lends a collider its geometry, or is above one such.
typedef struct TarnNode {
    TarnEntity entity;
    TarnEntity parent;
    TarnEntity siblings[2]; // before and after it, since their order is that of a body's parts
    TarnTransform local;
    uint32_t body;  // slot + 1 of its moving body or character
    uint32_t loose; // slot + 1 of its static or trigger collider
    uint32_t moved_step;
    uint32_t climbed_round;
    uint32_t spread_round;
    bool dirty;
    bool deep; // its subtree is dirty too
    bool has_children;
    bool gathers;  // its Collider takes the geometry of its subtree
    bool gathered; // it is in such a subtree
    bool jointed;
    uint64_t fingerprints[TARN_WATCH_COUNT];
} TarnNode;

// Code that is in the middle of writing a component may call into physics, which then takes the change as seen too
// soon. So calls use one set of change queries, and the systems another that sees it all again.
typedef enum TarnOccasion {
    TARN_OCCASION_CALL,
    TARN_OCCASION_SYSTEM,
    TARN_OCCASION_COUNT
} TarnOccasion;

typedef struct TarnWatchQueries {
    TarnQuery *transforms;
    TarnQuery *components[TARN_WATCH_COUNT];
    uint64_t revision;
    uint64_t structure_revision;
} TarnWatchQueries;

typedef struct TarnRemovalWatch {
    struct TarnSimulation *simulation;
    TarnWatchedComponent kind;
    uint32_t observer;
} TarnRemovalWatch;

typedef struct TarnWatch {
    TarnNumberList node_index; // by entity index: node + 1
    TARN_ARRAY(TarnNode) nodes;
    TarnEntityList dirty;
    TarnNumberList doubted; // slots whose entity may be gone
    bool joints_dirty;
    bool settings_dirty;
    // Stamps, so that no part of the tree is walked twice.
    uint32_t round;
    uint32_t spread_round;
    uint64_t sources_version;
    TarnWatchQueries queries[TARN_OCCASION_COUNT];
    TarnQuery *joints;
    TarnQuery *settings;
    TarnRemovalWatch removals[TARN_WATCH_COUNT];
} TarnWatch;

// Two bodies that touch, the lower slot first.
typedef struct TarnTouch {
    uint32_t slots[2];
    uint32_t positions[2]; // in each body's list
    TarnEntity colliders[2];
} TarnTouch;

// What decides where a joint is: it is made anew, as the bodies then stand, when any of this changes.
typedef struct TarnJointPlan {
    uint64_t groups[2];
    uint32_t bodies[2]; // the other, and then its own
    TarnJointType type;
    TarnVec3 anchor;
    TarnVec3 axis;
    TarnVec3 other_anchor;
} TarnJointPlan;

typedef struct TarnJointRecord {
    TarnJointPlan plan;
    TarnJoltPose frames[2];
    TarnJoltJointTuning tuning;
    float length;
    float break_force;
    bool separates;
} TarnJointRecord;

typedef struct TarnLiveJoint {
    TarnEntity entity;
    TarnJointRecord record;
    TarnJoltJoint *joint;
} TarnLiveJoint;

#define TARN_RECENT_SHAPES 64

typedef struct TarnRecentShape {
    TarnShapePart part;
    TarnJoltShape *shape;
} TarnRecentShape;

typedef struct TarnSimulationRecord {
    uint32_t step; // the next, counted from 1
    bool started;
    TarnVec3 gravity;
    uint32_t passes[TARN_JOLT_LAYERS];
} TarnSimulationRecord;

// Where a body has come to. The entity is null unless that is all there is to tell the scene.
typedef struct TarnArrival {
    TarnEntity entity;
    TarnTransform local;
} TarnArrival;

typedef struct TarnSimulation {
    TarnWorld *world;
    TarnJolt *jolt; // from the first body on
    TarnSimulationRecord record;
    TARN_ARRAY(TarnBody) bodies;
    TarnNumberList free_slots;
    TarnNumberList characters;        // their slots, in order
    TARN_ARRAY(TarnLiveJoint) joints; // in Jolt's order
    TARN_ARRAY(TarnLiveJoint) detached_joints;
    TARN_ARRAY(TarnTouch) touches;
    TarnMap touch_index;
    TarnContactList events;
    TarnContactList early_events; // exits since the last step
    TarnWatch watch;
    TarnRecentShape recent_shapes[TARN_RECENT_SHAPES];

    bool quiet;
    TarnMap reported;
    struct TarnSimulation *stand_in; // see tarn_physics_peek_ray
    uint64_t stand_in_revision;

    // Kept only for their memory.
    TarnPartNotes notes;
    TarnPartList parts;
    TarnEntityList colliders;
    TarnNumberList moved;
    TARN_ARRAY(TarnArrival) arrivals; // beside those
    TarnNumberList misplaced_characters;
    TARN_ARRAY(uint64_t) doubted_touches;
    TARN_ARRAY(TarnJoltContact) meetings;
} TarnSimulation;

static inline uint32_t tarn_slot_of(uint32_t id) {
    return id & ((1u << TARN_JOLT_SLOT_BITS) - 1);
}

// NULL if that body is gone.
static inline TarnBody *tarn_body_by_id(const TarnSimulation *simulation, uint32_t id) {
    TarnBody *body = tarn_slot_of(id) < simulation->bodies.count ? &simulation->bodies.items[tarn_slot_of(id)] : NULL;
    return body && body->record.id == id && body->record.kind != TARN_KIND_NONE ? body : NULL;
}

static inline TarnEntity tarn_body_collider(const TarnBody *body, uint32_t part) {
    return part < body->colliders.count ? body->colliders.items[part] : body->entity;
}

// NULL for an entity that is not watched. The pointer lasts until another is.
static inline TarnNode *tarn_node_find(const TarnSimulation *simulation, TarnEntity entity) {
    const TarnWatch *watch = &simulation->watch;
    uint32_t number = entity.index < watch->node_index.count ? watch->node_index.items[entity.index] : 0;
    TarnNode *node = number ? &watch->nodes.items[number - 1] : NULL;
    return node && node->entity.generation == entity.generation ? node : NULL;
}

// simulation.c
extern const TarnModule tarn_physics_module;
TarnSimulation *tarn_simulation_create(TarnWorld *world);
void tarn_simulation_destroy(TarnSimulation *simulation);
// As it was made, but for the problems that it has reported.
void tarn_simulation_reset(TarnSimulation *simulation);
// Brings the bodies up to date with the scene.
void tarn_simulation_sync(TarnSimulation *simulation, TarnOccasion occasion);
// The world's, up to date. NULL outside Play, and while it has never had a body.
TarnSimulation *tarn_simulation_of(TarnWorld *world);
TarnJolt *tarn_simulation_jolt(TarnSimulation *simulation);
// Warns, once for each entity and problem.
void tarn_simulation_report(TarnSimulation *simulation, TarnEntity entity, const char *problem);
// By id, which unlike a handle is the same after a restore.
void tarn_sort_entities(const TarnWorld *world, TarnEntity *entities, uint32_t count);
void tarn_sort_numbers(TarnNumberList *numbers);

// watch.c
void tarn_watch_start(TarnSimulation *simulation);
void tarn_watch_stop(TarnSimulation *simulation);
// Watches it and its ancestors.
TarnNode *tarn_node_require(TarnSimulation *simulation, TarnEntity entity);
void tarn_watch_mark(TarnSimulation *simulation, TarnNode *node);
// Notes that its Collider does, or no longer does, depend on its subtree.
void tarn_watch_gather(TarnSimulation *simulation, TarnEntity entity, bool gathers);
// Adds what has changed to `dirty`. True if there is anything to do.
bool tarn_watch_collect(TarnSimulation *simulation, TarnOccasion occasion);
// The next watched entity in a subtree.
TarnEntity tarn_watch_next(const TarnSimulation *simulation, TarnEntity entity, TarnEntity root);

// bodies.c
void tarn_bodies_reconcile(TarnSimulation *simulation, TarnEntity entity);
// Makes Jolt's body, or character, from the record.
void tarn_body_build(TarnSimulation *simulation, TarnBody *body, const TarnJoltShape *shape, TarnJoltPose pose);
void tarn_body_destroy(TarnSimulation *simulation, TarnBody *body);
// Wakes it and what may lean on it.
void tarn_body_disturb(TarnSimulation *simulation, TarnBody *body);
// Puts it there at once.
void tarn_body_place(TarnSimulation *simulation, TarnBody *body, TarnJoltPose pose);
// The moving body or character that an entity belongs to, or NULL.
TarnBody *tarn_body_of(const TarnSimulation *simulation, TarnEntity entity);
// Static for an entity that owns nothing, or for none.
TarnBodyKind tarn_kind_of_owner(const TarnWorld *world, TarnEntity owner);
// The same for all colliders of one owner.
uint64_t tarn_group_of(const TarnWorld *world, TarnEntity owner);

// motion.c
// Before the step: steers kinematic bodies, and notes which bodies are awake.
void tarn_motion_begin(TarnSimulation *simulation);
// After it: writes the Transforms of those that moved.
void tarn_motion_end(TarnSimulation *simulation);

// characters.c
// Call it before the bodies' step and after it.
void tarn_characters_move(TarnSimulation *simulation, bool after_bodies);

// contacts.c
void tarn_contacts_doubt(TarnSimulation *simulation, const TarnBody *body);
void tarn_contacts_update(TarnSimulation *simulation, const TarnJoltStep *step);
void tarn_contacts_end_all(TarnSimulation *simulation, TarnBody *body);
void tarn_touch_add(TarnSimulation *simulation, TarnTouch touch);

// joints.c
void tarn_joints_reconcile(TarnSimulation *simulation);
void tarn_joint_add(TarnSimulation *simulation, TarnEntity entity, const TarnJointRecord *record);
// Takes a body's joints out of Jolt. If `keep`, tarn_joints_reattach puts them back as they were.
void tarn_joints_detach(TarnSimulation *simulation, TarnBody *body, bool keep);
void tarn_joints_reattach(TarnSimulation *simulation);
void tarn_joints_break(TarnSimulation *simulation);

// state.c
void tarn_simulation_hash(const TarnSimulation *simulation, TarnHasher *hasher);
void tarn_simulation_save(const TarnSimulation *simulation, TarnBuffer *bytes);
bool tarn_simulation_restore(TarnSimulation *simulation, const char *bytes, size_t size, TarnError *error);
