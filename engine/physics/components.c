// The field tables of the physics components, and the presets made of them.
#include "physics/parts.h"

#include <tarn/physics.h>
#include <tarn/scene.h>

const char *const tarn_collision_layer_names[] = {
    "default",  "player",   "enemy",    "projectile", "pickup",   "debris",   "scenery",  "water", "custom_1",
    "custom_2", "custom_3", "custom_4", "custom_5",   "custom_6", "custom_7", "custom_8", NULL};
_Static_assert(TARN_COUNT(tarn_collision_layer_names) == TARN_LAYER_COUNT + 1, "every layer has a name");

static const char *const body_type_names[] = {"static", "dynamic", "kinematic", NULL};
static const char *const lock_names[] = {"move_x", "move_y", "move_z", "turn_x", "turn_y", "turn_z", NULL};

static const TarnField body_fields[] = {
    TARN_ENUM_FIELD(TarnRigidBody, type, body_type_names,
                    "Static stands still, dynamic is moved by forces, and kinematic follows its Transform."),
    TARN_FIELD(TarnRigidBody, mass, "Kilograms.", .min = 0.0001, .max = 1e9),
    TARN_FIELD(TarnRigidBody, friction, "0 is ice and 1 is rubber. Two surfaces take the geometric mean of theirs.",
               .max = INFINITY),
    TARN_FIELD(TarnRigidBody, restitution, "The share of speed that a bounce keeps. Two surfaces take the larger.",
               .max = 1),
    TARN_FIELD(TarnRigidBody, linear_damping, "The share of its speed that it loses each second.", .max = INFINITY),
    TARN_FIELD(TarnRigidBody, angular_damping, "The share of its spin that it loses each second.", .max = INFINITY),
    TARN_FIELD(TarnRigidBody, gravity_scale, "Multiplies gravity for this body."),
    TARN_FLAGS_FIELD(TarnRigidBody, locks, lock_names, "The world axes along or about which it may not move."),
    TARN_FIELD(TarnRigidBody, continuous, "Sweeps its path, so that it cannot pass through thin things at speed."),
    TARN_FIELD(TarnRigidBody, can_sleep, "Stops simulating while it is at rest."),
    TARN_FIELD(TarnRigidBody, start_velocity, "Metres a second, given at the start and whenever this field changes."),
    TARN_FIELD(TarnRigidBody, start_angular_velocity,
               "Radians a second, given at the start and whenever this field changes."),
    {0},
};

static const TarnRigidBody body_defaults = {.type = TARN_BODY_DYNAMIC,
                                            .mass = 1,
                                            .friction = 0.5f,
                                            .angular_damping = 0.05f,
                                            .gravity_scale = 1,
                                            .can_sleep = true};

TARN_COMPONENT(TarnRigidBody, "RigidBody", .type.help = "Moves the Colliders on its entity and below it as one body.",
               .type.fields = body_fields, .type.defaults = &body_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Physics", .icon = "physics");

static const char *const shape_names[] = {"box", "sphere", "capsule", "cylinder", "convex", "mesh", NULL};

static const TarnField collider_fields[] = {
    TARN_ENUM_FIELD(TarnCollider, shape, shape_names,
                    "Convex and mesh take what the entity draws, or else what its subtree draws."),
    TARN_FIELD(TarnCollider, follow_primitive,
               "Takes the shape of the entity's Primitive instead, multiplied by size."),
    TARN_FIELD(TarnCollider, size, "A box's full extents. Its y is a capsule's or cylinder's full height.",
               .max = INFINITY),
    TARN_FIELD(TarnCollider, radius, "Of a sphere, capsule or cylinder.", .max = INFINITY),
    TARN_FIELD(TarnCollider, center, "Moves the shape away from the entity's origin."),
    TARN_FIELD(TarnCollider, mesh, "For convex and mesh: a model, or one mesh of it, in place of what is drawn.",
               .asset_type = "mesh"),
    TARN_FIELD(TarnCollider, trigger, "Stops nothing, and reports what enters and leaves it."),
    TARN_ENUM_FIELD(TarnCollider, layer, tarn_collision_layer_names,
                    "For the rules in PhysicsSettings, and for queries."),
    {0},
};

static const TarnCollider collider_defaults = {.size = {1, 1, 1}, .radius = 0.5f};

TARN_COMPONENT(TarnCollider, "Collider",
               .type.help = "A solid shape. It belongs to the nearest RigidBody on its entity or above it; with none, "
                            "it is static.",
               .type.fields = collider_fields, .type.defaults = &collider_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Physics", .icon = "collider");

static const char *const joint_type_names[] = {"fixed", "hinge", "slider", "distance", NULL};

static const TarnField joint_fields[] = {
    TARN_ENUM_FIELD(TarnJoint, type, joint_type_names, "Which motion is left free."),
    TARN_FIELD(TarnJoint, other, "The body at the other end; none for the world."),
    TARN_FIELD(TarnJoint, anchor, "Where the joint is, in this entity's space."),
    TARN_FIELD(TarnJoint, axis, "What a hinge turns about or a slider moves along, in this entity's space."),
    TARN_FIELD(TarnJoint, other_anchor, "A distance joint's far end, in the other entity's space or the world's."),
    TARN_FIELD(TarnJoint, limited, "Keeps to the limits below. Without them a distance joint keeps its first length."),
    TARN_FIELD(TarnJoint, min_angle, "A hinge's limit, from where it starts.", .angle = true, .min = -TARN_PI),
    TARN_FIELD(TarnJoint, max_angle, "A hinge's limit, from where it starts.", .angle = true, .max = TARN_PI),
    TARN_FIELD(TarnJoint, min_distance, "A slider's limit, from where it starts, or a distance joint's least length."),
    TARN_FIELD(TarnJoint, max_distance, "A slider's limit, from where it starts, or a distance joint's most length.",
               .max = INFINITY),
    TARN_FIELD(TarnJoint, spring_frequency, "Makes the limits springs that swing this often a second; 0 is rigid.",
               .max = 30),
    TARN_FIELD(TarnJoint, spring_damping, "0 swings for long, and 1 just does not overshoot.", .max = INFINITY),
    TARN_FIELD(TarnJoint, motor_speed, "Radians a second for a hinge, and metres a second for a slider."),
    TARN_FIELD(TarnJoint, motor_force, "The most torque or force that the motor has; 0 switches it off.",
               .max = INFINITY),
    TARN_FIELD(TarnJoint, break_force, "Newtons at which it breaks; 0 for never.", .max = INFINITY),
    TARN_FIELD(TarnJoint, collide, "Lets the two bodies collide with each other."),
    TARN_FIELD(TarnJoint, broken, "Set when it breaks. Clear it to join the bodies anew."),
    {0},
};

static const TarnJoint joint_defaults = {
    .axis = {0, 1, 0}, .min_angle = -TARN_PI / 2, .max_angle = TARN_PI / 2, .max_distance = 1, .spring_damping = 0.5f};

TARN_COMPONENT(TarnJoint, "Joint",
               .type.help = "Ties the RigidBody on its entity or above it to another body, or to the world.",
               .type.fields = joint_fields, .type.defaults = &joint_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Physics", .icon = "link");

static const TarnField character_fields[] = {
    TARN_FIELD(TarnCharacterController, walk_velocity, "Metres a second, relative to the ground. Gameplay sets this."),
    TARN_FIELD(TarnCharacterController, height, "The capsule's full height.", .max = INFINITY),
    TARN_FIELD(TarnCharacterController, radius, "The capsule's radius.", .max = INFINITY),
    TARN_FIELD(TarnCharacterController, center,
               "The capsule's middle: half its height up for a model that stands on its origin."),
    TARN_FIELD(TarnCharacterController, max_slope, "It slides down what is steeper.", .angle = true,
               .max = TARN_PI / 2),
    TARN_FIELD(TarnCharacterController, step_height, "The highest step that it walks up.", .max = 100),
    TARN_FIELD(TarnCharacterController, mass, "Kilograms with which it weighs on what it stands on.", .min = 0.0001,
               .max = 1e9),
    TARN_FIELD(TarnCharacterController, push_force, "The most newtons with which it pushes bodies.", .max = INFINITY),
    TARN_FIELD(TarnCharacterController, gravity_scale, "Multiplies gravity for this character."),
    TARN_ENUM_FIELD(TarnCharacterController, layer, tarn_collision_layer_names,
                    "For the rules in PhysicsSettings, and for queries."),
    {0},
};

static const TarnCharacterController character_defaults = {.height = 1.8f,
                                                           .radius = 0.4f,
                                                           .max_slope = TARN_PI * 5 / 18,
                                                           .step_height = 0.35f,
                                                           .mass = 70,
                                                           .push_force = 200,
                                                           .gravity_scale = 1};

TARN_COMPONENT(TarnCharacterController, "CharacterController",
               .type.help = "An upright capsule that walks, climbs steps and slopes, and rides platforms.",
               .type.fields = character_fields, .type.defaults = &character_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Physics", .icon = "capsule");

static const TarnField arm_fields[] = {
    TARN_FIELD(TarnSpringArm, target, "What it follows; none for the parent."),
    TARN_FIELD(TarnSpringArm, offset, "From the target to the point that it looks at, turned by the arm's yaw."),
    TARN_FIELD(TarnSpringArm, length, "Metres from that point when nothing is in the way.", .max = INFINITY),
    TARN_FIELD(TarnSpringArm, yaw, "Turns the arm about the vertical; at 0 it looks along -Z.", .angle = true),
    TARN_FIELD(TarnSpringArm, pitch, "Negative looks down from above.", .angle = true, .min = -TARN_PI / 2,
               .max = TARN_PI / 2),
    TARN_FIELD(TarnSpringArm, turn_with_target, "Adds the target's heading to the yaw."),
    TARN_FIELD(TarnSpringArm, radius, "The room that it keeps from walls; 0 passes through them.", .max = INFINITY),
    TARN_FIELD(TarnSpringArm, lag, "Seconds by which it trails the target.", .max = INFINITY),
    TARN_FIELD(TarnSpringArm, return_time, "Seconds that it takes to swing back out from a wall.", .max = INFINITY),
    TARN_FLAGS_FIELD(TarnSpringArm, ignored_layers, tarn_collision_layer_names, "Layers that do not push it in."),
    {0},
};

static const TarnSpringArm arm_defaults = {
    .offset = {0, 0.5f, 0}, .length = 5, .pitch = -TARN_PI / 9, .radius = 0.25f, .return_time = 0.25f};

TARN_COMPONENT(TarnSpringArm, "SpringArm",
               .type.help = "Makes a camera follow a target in Play, and stay out of walls.", .type.fields = arm_fields,
               .type.defaults = &arm_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Physics",
               .icon = "camera");

static const TarnField rule_fields[] = {
    TARN_ENUM_FIELD(TarnLayerRule, layer, tarn_collision_layer_names, "The layer that this rule is about."),
    TARN_FLAGS_FIELD(TarnLayerRule, passes_through, tarn_collision_layer_names,
                     "The layers that it neither hits nor triggers."),
    {0},
};

static const TarnStruct rule_type = {.name = "LayerRule", .size = sizeof(TarnLayerRule), .fields = rule_fields};

static const TarnField settings_fields[] = {
    TARN_FIELD(TarnPhysicsSettings, gravity, "Metres a second, each second.", .min = -1e6, .max = 1e6),
    TARN_STRUCT_FIELD(TarnPhysicsSettings, layer_rules, &rule_type, "All layers collide but for these.", .list = true),
    {0},
};

static const TarnPhysicsSettings settings_defaults = {.gravity = {0, -9.81f, 0}};

TARN_COMPONENT(TarnPhysicsSettings, "PhysicsSettings",
               .type.help = "The scene's gravity, and which layers pass through each other. One is enough.",
               .type.fields = settings_fields, .type.defaults = &settings_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Physics", .icon = "settings");

static const TarnPreset presets[] = {
    {"static_box", "Static Box", "Physics",
     "{\"Primitive\": {\"shape\": \"box\"}, \"RigidBody\": {\"type\": \"static\"},"
     " \"Collider\": {\"follow_primitive\": true}}"},
    {"dynamic_box", "Dynamic Box", "Physics",
     "{\"Primitive\": {\"shape\": \"box\"}, \"RigidBody\": {}, \"Collider\": {\"follow_primitive\": true}}"},
    {"dynamic_sphere", "Dynamic Sphere", "Physics",
     "{\"Primitive\": {\"shape\": \"sphere\"}, \"RigidBody\": {},"
     " \"Collider\": {\"shape\": \"sphere\", \"follow_primitive\": true}}"},
    {"trigger", "Trigger", "Physics", "{\"Collider\": {\"trigger\": true}}"},
    {"character", "Character", "Physics",
     "{\"Primitive\": {\"shape\": \"capsule\", \"size\": [0.8, 1.8, 0.8]}, \"CharacterController\": {}}"},
};

TARN_AT_LOAD(register_physics_presets) {
    for (size_t index = 0; index < TARN_COUNT(presets); index++) {
        tarn_preset_register(&presets[index]);
    }
}
