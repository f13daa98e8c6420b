// Rigid bodies, colliders, joints, characters, and questions about what is where.
//
// Bodies exist only in a playing world, and follow their components: changing a field or a Transform takes effect.
// Vectors are in world space unless they say otherwise. Call these from the world's own thread, never from a parallel
// query.
#pragma once

#include <tarn/ecs.h>

// Every collider is in one layer. The names carry no behaviour; PhysicsSettings says which layers pass each other.
typedef enum TarnLayer {
    TARN_LAYER_DEFAULT,
    TARN_LAYER_PLAYER,
    TARN_LAYER_ENEMY,
    TARN_LAYER_PROJECTILE,
    TARN_LAYER_PICKUP,
    TARN_LAYER_DEBRIS,
    TARN_LAYER_SCENERY,
    TARN_LAYER_WATER,
    TARN_LAYER_CUSTOM_1, // and the seven after it
    TARN_LAYER_COUNT = 16
} TarnLayer;

#define TARN_LAYER_BIT(layer) (1u << (layer))

typedef enum TarnBodyType {
    TARN_BODY_STATIC,
    TARN_BODY_DYNAMIC,
    TARN_BODY_KINEMATIC // follows its Transform, and pushes dynamic bodies on the way
} TarnBodyType;

// Along and about the world's axes.
typedef enum TarnAxisLock {
    TARN_LOCK_MOVE_X = 1 << 0,
    TARN_LOCK_MOVE_Y = 1 << 1,
    TARN_LOCK_MOVE_Z = 1 << 2,
    TARN_LOCK_TURN_X = 1 << 3,
    TARN_LOCK_TURN_Y = 1 << 4,
    TARN_LOCK_TURN_Z = 1 << 5,
} TarnAxisLock;

typedef struct TarnRigidBody {
    TarnBodyType type;
    float mass;
    float friction;
    float restitution;
    float linear_damping;
    float angular_damping;
    float gravity_scale;
    uint32_t locks;
    bool continuous;
    bool can_sleep;
    TarnVec3 start_velocity;
    TarnVec3 start_angular_velocity;
} TarnRigidBody;

typedef enum TarnColliderShape {
    TARN_COLLIDER_BOX,
    TARN_COLLIDER_SPHERE,
    TARN_COLLIDER_CAPSULE,
    TARN_COLLIDER_CYLINDER,
    // These two take `mesh`, or else the entity's MeshRenderer or Primitive, or else those of its subtree.
    TARN_COLLIDER_CONVEX,
    TARN_COLLIDER_MESH,
} TarnColliderShape;

// Belongs to the nearest RigidBody on its entity or above it; with none, it is static.
typedef struct TarnCollider {
    TarnColliderShape shape;
    bool follow_primitive; // takes the shape of the entity's Primitive instead, multiplied by `size`
    TarnVec3 size;         // a box's full extents; y is a capsule's or cylinder's full height
    float radius;
    TarnVec3 center;
    TarnAssetRef mesh;
    bool trigger;
    TarnLayer layer;
} TarnCollider;

typedef enum TarnJointType {
    TARN_JOINT_FIXED,
    TARN_JOINT_HINGE,
    TARN_JOINT_SLIDER,
    TARN_JOINT_DISTANCE
} TarnJointType;

// Ties the nearest RigidBody on its entity or above it to another, as the two stand when the joint is made.
typedef struct TarnJoint {
    TarnJointType type;
    TarnEntityRef other; // null for the world
    TarnVec3 anchor;     // local
    TarnVec3 axis;       // local
    TarnVec3 other_anchor;
    bool limited;
    float min_angle;
    float max_angle;
    float min_distance;
    float max_distance;
    float spring_frequency;
    float spring_damping;
    float motor_speed;
    float motor_force;
    float break_force;
    bool collide;
    bool broken; // set by the simulation; clear it to join the bodies anew
} TarnJoint;

// An upright capsule that walks, climbs steps and slopes, and rides platforms. It needs no RigidBody or Collider.
typedef struct TarnCharacterController {
    TarnVec3 walk_velocity; // relative to the ground, and held until changed
    float height;
    float radius;
    TarnVec3 center;
    float max_slope;
    float step_height;
    float mass;
    float push_force;
    float gravity_scale;
    TarnLayer layer;
} TarnCharacterController;

// Holds its entity, usually a camera, at a distance from a target, looking at it, and nearer when a wall is between.
typedef struct TarnSpringArm {
    TarnEntityRef target; // null for the parent
    TarnVec3 offset;
    float length;
    float yaw;
    float pitch;
    bool turn_with_target;
    float radius;
    float lag;
    float return_time;
    uint32_t ignored_layers;
} TarnSpringArm;

typedef struct TarnLayerRule {
    TarnLayer layer;
    uint32_t passes_through; // layer bits; it holds both ways
} TarnLayerRule;

// Put it on one entity of the scene. Without it, gravity is 9.81 downwards and all layers collide.
typedef struct TarnPhysicsSettings {
    TarnVec3 gravity;
    TARN_ARRAY(TarnLayerRule) layer_rules;
} TarnPhysicsSettings;

TARN_DECLARE_COMPONENT(TarnRigidBody);
TARN_DECLARE_COMPONENT(TarnCollider);
TARN_DECLARE_COMPONENT(TarnJoint);
TARN_DECLARE_COMPONENT(TarnCharacterController);
TARN_DECLARE_COMPONENT(TarnSpringArm);
TARN_DECLARE_COMPONENT(TarnPhysicsSettings);

// These act on the body or character that is on the entity or above it, and wake it. They return false if there is
// none that they can move, or if a number is not finite. Forces and torques last for the next fixed step.
bool tarn_body_add_force(TarnWorld *world, TarnEntity entity, TarnVec3 force);
bool tarn_body_add_force_at(TarnWorld *world, TarnEntity entity, TarnVec3 force, TarnVec3 point);
bool tarn_body_add_torque(TarnWorld *world, TarnEntity entity, TarnVec3 torque);
bool tarn_body_add_impulse(TarnWorld *world, TarnEntity entity, TarnVec3 impulse);
bool tarn_body_add_impulse_at(TarnWorld *world, TarnEntity entity, TarnVec3 impulse, TarnVec3 point);
bool tarn_body_add_angular_impulse(TarnWorld *world, TarnEntity entity, TarnVec3 impulse);
bool tarn_body_set_velocity(TarnWorld *world, TarnEntity entity, TarnVec3 velocity);
bool tarn_body_set_angular_velocity(TarnWorld *world, TarnEntity entity, TarnVec3 velocity);
// Puts it at its Transform at once and at rest: a kinematic body pushes nothing on the way, and none is seen to glide.
bool tarn_body_teleport(TarnWorld *world, TarnEntity entity);

// Zero, or false, without a body.
TarnVec3 tarn_body_velocity(TarnWorld *world, TarnEntity entity);
TarnVec3 tarn_body_angular_velocity(TarnWorld *world, TarnEntity entity);
bool tarn_body_is_awake(TarnWorld *world, TarnEntity entity);

typedef struct TarnGround {
    bool grounded; // on ground that is not too steep to stand on
    TarnEntity entity;
    TarnVec3 normal;
    TarnVec3 velocity;
} TarnGround;

TarnGround tarn_character_ground(TarnWorld *world, TarnEntity entity);
// Sets the upward speed, on the ground or not: ask tarn_character_ground first.
bool tarn_character_jump(TarnWorld *world, TarnEntity entity, float speed);

// All zero finds every solid collider.
typedef struct TarnPhysicsFilter {
    uint32_t layers;   // layer bits; 0 for all
    bool triggers;     // finds triggers too
    TarnEntity ignore; // with its subtree, and the body that it belongs to
} TarnPhysicsFilter;

typedef struct TarnHit {
    TarnEntity entity; // the one with the Collider or CharacterController
    TarnEntity body;   // the one with its RigidBody; without one, the same
    TarnVec3 point;
    TarnVec3 normal;
    float distance;
} TarnHit;

// A box, sphere, capsule or cylinder to ask with, measured as a Collider is.
typedef struct TarnProbe {
    TarnColliderShape shape;
    TarnVec3 size;
    float radius;
    TarnVec3 position;
    TarnQuat rotation; // all zero is no rotation
} TarnProbe;

// The nearest hit within `distance`. A direction may have any length but zero, and a filter may be NULL. A ray does not
// hit a convex collider that it starts in; a probe that starts in a collider, and moves further in, hits at 0.
bool tarn_physics_raycast(TarnWorld *world, TarnRay ray, float distance, const TarnPhysicsFilter *filter, TarnHit *hit);
bool tarn_physics_shape_cast(TarnWorld *world, const TarnProbe *probe, TarnVec3 direction, float distance,
                             const TarnPhysicsFilter *filter, TarnHit *hit);
// Fills `entities` with those whose colliders the probe overlaps, in a fixed order, and returns how many there are.
uint32_t tarn_physics_overlap(TarnWorld *world, const TarnProbe *probe, const TarnPhysicsFilter *filter,
                              TarnEntity *entities, uint32_t capacity);

typedef enum TarnContactKind {
    TARN_CONTACT_ENTER,
    TARN_CONTACT_EXIT,
    TARN_TRIGGER_ENTER,
    TARN_TRIGGER_EXIT,
} TarnContactKind;

// Two bodies began or ceased to touch. Falling asleep ends no contact; being destroyed does, so an exit may hold stale
// handles. In a trigger's event the trigger comes first.
typedef struct TarnContact {
    TarnContactKind kind;
    TarnEntity bodies[2];
    TarnEntity colliders[2]; // those that met first
    // For TARN_CONTACT_ENTER.
    TarnVec3 point;
    TarnVec3 normal; // from the first to the second
    float speed;     // at which they closed along it
} TarnContact;

// The events of the last fixed step, in an order that is the same in every run. Read them in TARN_PHASE_POST_FIXED;
// they last until the next step.
const TarnContact *tarn_physics_contacts(TarnWorld *world, uint32_t *count);
