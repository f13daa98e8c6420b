// Jolt, as C. It knows nothing of entities, and trusts its arguments: numbers are finite, sizes positive, rotations of
// unit length, and ids those of living bodies.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <tarn/math.h>

#define TARN_JOLT_MAX_BODIES 262144
#define TARN_JOLT_MAX_CONTACTS 65536
#define TARN_JOLT_LAYERS 16
// A body's id is chosen by the caller: a slot below TARN_JOLT_MAX_BODIES, and above it 8 bits that count its uses.
#define TARN_JOLT_SLOT_BITS 23
#define TARN_JOLT_NO_BODY UINT32_MAX

typedef struct TarnJolt TarnJolt;
typedef struct TarnJoltShape TarnJoltShape;
typedef struct TarnJoltJoint TarnJoltJoint;
typedef struct TarnJoltCharacter TarnJoltCharacter;

typedef struct TarnJoltPose {
    TarnVec3 position;
    TarnQuat rotation;
} TarnJoltPose;

// Shapes are counted references that serve any world. Hulls and meshes are NULL if they are degenerate.
TarnJoltShape *tarn_jolt_box(TarnVec3 size);
TarnJoltShape *tarn_jolt_sphere(float radius);
TarnJoltShape *tarn_jolt_capsule(float height, float radius);
TarnJoltShape *tarn_jolt_cylinder(float height, float radius);
TarnJoltShape *tarn_jolt_hull(const TarnVec3 *points, uint32_t count);
TarnJoltShape *tarn_jolt_mesh(const TarnVec3 *points, uint32_t count, const uint32_t *indices, uint32_t index_count);
TarnJoltShape *tarn_jolt_scaled(const TarnJoltShape *shape, TarnVec3 scale);
// Of any number of parts, none included. Hits and contacts name a part by its position here. NULL if it is too large.
TarnJoltShape *tarn_jolt_compound(TarnJoltShape *const *shapes, const TarnJoltPose *poses, uint32_t count);
// Both take NULL.
TarnJoltShape *tarn_jolt_shape_retain(TarnJoltShape *shape);
void tarn_jolt_shape_release(TarnJoltShape *shape);
// Writes both ends of each edge, if there is room for all, and returns the number of ends.
uint32_t tarn_jolt_hull_edges(const TarnJoltShape *hull, TarnVec3 *ends, uint32_t capacity);

TarnJolt *tarn_jolt_create(void);
// Its joints and characters go first.
void tarn_jolt_destroy(TarnJolt *jolt);
void tarn_jolt_set_gravity(TarnJolt *jolt, TarnVec3 gravity);
// For each layer, the bits of those that it passes through.
void tarn_jolt_set_layers(TarnJolt *jolt, const uint32_t passes[TARN_JOLT_LAYERS]);
// Bodies of one group never touch. This keeps two groups' solid bodies apart as well; calls are counted.
void tarn_jolt_separate_groups(TarnJolt *jolt, uint64_t first, uint64_t second, bool separate);

typedef enum TarnJoltMotion {
    TARN_JOLT_STATIC,
    TARN_JOLT_KINEMATIC,
    TARN_JOLT_DYNAMIC,
    TARN_JOLT_SENSOR
} TarnJoltMotion;

typedef struct TarnJoltBodySettings {
    uint64_t group;
    TarnJoltMotion motion; // only kinematic and dynamic can change into each other
    uint32_t layer;
    uint32_t locks; // moving along X, Y, Z, then turning about them; not all six
    float mass;
    float friction;
    float restitution;
    float linear_damping;
    float angular_damping;
    float gravity_scale;
    uint16_t continuous;
    uint16_t can_sleep;
} TarnJoltBodySettings;

// New bodies enter the world together, and awake, at the next flush.
void tarn_jolt_body_create(TarnJolt *jolt, uint32_t id, const TarnJoltShape *shape, TarnJoltPose pose,
                           const TarnJoltBodySettings *settings);
void tarn_jolt_flush(TarnJolt *jolt);
void tarn_jolt_body_destroy(TarnJolt *jolt, uint32_t id);
// A NULL shape stays as it is.
void tarn_jolt_body_change(TarnJolt *jolt, uint32_t id, const TarnJoltShape *shape,
                           const TarnJoltBodySettings *settings);
// Makes the next step look at its contacts afresh. A saved state does not hold this.
void tarn_jolt_body_forget_contacts(TarnJolt *jolt, uint32_t id);
TarnJoltPose tarn_jolt_body_pose(const TarnJolt *jolt, uint32_t id);
void tarn_jolt_body_place(TarnJolt *jolt, uint32_t id, TarnJoltPose pose);
// Gives a kinematic body the velocity that takes it there in `seconds`.
void tarn_jolt_body_steer(TarnJolt *jolt, uint32_t id, TarnJoltPose pose, float seconds);
void tarn_jolt_body_velocity(const TarnJolt *jolt, uint32_t id, TarnVec3 *linear, TarnVec3 *angular);
// Here and in the next two, NULL leaves that part out, and a NULL point is the centre of mass. They wake nothing.
void tarn_jolt_body_set_velocity(TarnJolt *jolt, uint32_t id, const TarnVec3 *linear, const TarnVec3 *angular);
void tarn_jolt_body_force(TarnJolt *jolt, uint32_t id, TarnVec3 force, const TarnVec3 *point, TarnVec3 torque);
void tarn_jolt_body_impulse(TarnJolt *jolt, uint32_t id, TarnVec3 impulse, const TarnVec3 *point, TarnVec3 angular);
bool tarn_jolt_body_is_awake(const TarnJolt *jolt, uint32_t id);
void tarn_jolt_body_wake(TarnJolt *jolt, uint32_t id);
// Sensors never fall asleep by themselves.
void tarn_jolt_body_sleep(TarnJolt *jolt, uint32_t id);
// Wakes the dynamic bodies whose boxes touch its box.
void tarn_jolt_body_wake_neighbours(TarnJolt *jolt, uint32_t id);
// In no fixed order. Lasts until a body wakes or sleeps.
const uint32_t *tarn_jolt_awake_bodies(const TarnJolt *jolt, uint32_t *count);

typedef struct TarnJoltContact {
    uint32_t bodies[2];
    uint32_t parts[2];
    TarnVec3 point;
    TarnVec3 normal; // from the first to the second
    float speed;
} TarnJoltContact;

// Both lists are in no fixed order, may name a pair several times, and last until the next step.
typedef struct TarnJoltStep {
    TarnJoltContact *began;
    uint32_t began_count;
    const uint32_t *parted; // two ids each, which may be of bodies that are gone; falling asleep parts bodies too
    uint32_t parted_count;
    bool overflowed;
} TarnJoltStep;

// Shares the work among the engine's threads if `parallel`; the result is the same.
TarnJoltStep tarn_jolt_step(TarnJolt *jolt, float seconds, bool parallel);
bool tarn_jolt_were_in_contact(const TarnJolt *jolt, uint32_t first, uint32_t second);

// The motion of bodies, contacts, joints and characters, but not which of them exist. The bytes last until the next
// call.
const char *tarn_jolt_save(TarnJolt *jolt, TarnJoltCharacter *const *characters, uint32_t count, size_t *size);
bool tarn_jolt_restore(TarnJolt *jolt, TarnJoltCharacter *const *characters, uint32_t count, const char *bytes,
                       size_t size);

typedef struct TarnJoltFilter {
    uint32_t layers;
    bool sensors;
    bool (*accept)(const struct TarnJoltFilter *filter, uint32_t id); // embed the filter as its data's first member
} TarnJoltFilter;

typedef struct TarnJoltHit {
    uint32_t body;
    uint32_t part;
    TarnVec3 point;
    TarnVec3 normal;
    float fraction;
} TarnJoltHit;

// Of hits that are as near as each other, these take the same one in every run.
bool tarn_jolt_cast_ray(const TarnJolt *jolt, TarnVec3 origin, TarnVec3 path, const TarnJoltFilter *filter,
                        TarnJoltHit *hit);
bool tarn_jolt_cast_shape(const TarnJolt *jolt, const TarnJoltShape *shape, TarnJoltPose pose, TarnVec3 path,
                          const TarnJoltFilter *filter, TarnJoltHit *hit);
// Each part once, by body and part, with nothing else filled. Lasts until the next call.
const TarnJoltHit *tarn_jolt_overlap(TarnJolt *jolt, const TarnJoltShape *shape, TarnJoltPose pose,
                                     const TarnJoltFilter *filter, uint32_t *count);

typedef enum TarnJoltJointType {
    TARN_JOLT_FIXED,
    TARN_JOLT_HINGE,
    TARN_JOLT_SLIDER,
    TARN_JOLT_DISTANCE
} TarnJoltJointType;

typedef struct TarnJoltJointTuning {
    float low; // with `high`, the limits; a hinge's and a slider's hold 0 between them
    float high;
    float spring_frequency;
    float spring_damping;
    float motor_speed;
    float motor_force;
} TarnJoltJointTuning;

// Each frame is in its body's space, with the axis along X. The first body may be TARN_JOLT_NO_BODY, for the world. A
// joint must be made anew when a body's shape changes. Destroying one moves the newest into its place in the order.
TarnJoltJoint *tarn_jolt_joint_create(TarnJolt *jolt, TarnJoltJointType type, const uint32_t bodies[2],
                                      const TarnJoltPose frames[2]);
void tarn_jolt_joint_destroy(TarnJolt *jolt, TarnJoltJoint *joint);
void tarn_jolt_joint_tune(TarnJoltJoint *joint, const TarnJoltJointTuning *tuning);
// The linear impulse that it took in the last step.
float tarn_jolt_joint_impulse(const TarnJoltJoint *joint);

typedef struct TarnJoltCharacterSettings {
    float height;
    float radius;
    TarnVec3 center;
    float max_slope;
    float step_height;
    float mass;
    float push_force;
} TarnJoltCharacterSettings;

typedef struct TarnJoltGround {
    bool standing;
    uint32_t body;
    uint32_t part;
    TarnVec3 normal;
    TarnVec3 velocity;
} TarnJoltGround;

// It brings a kinematic body with this id, by which others find it.
TarnJoltCharacter *tarn_jolt_character_create(TarnJolt *jolt, uint32_t id, TarnVec3 position, uint32_t layer,
                                              uint64_t group, const TarnJoltCharacterSettings *settings);
void tarn_jolt_character_destroy(TarnJoltCharacter *character);
TarnVec3 tarn_jolt_character_position(const TarnJoltCharacter *character);
// Also finds its ground there.
void tarn_jolt_character_place(TarnJoltCharacter *character, TarnVec3 position);
// Takes in the velocity that its ground has now.
void tarn_jolt_character_feel_ground(TarnJoltCharacter *character);
TarnJoltGround tarn_jolt_character_ground(const TarnJoltCharacter *character);
void tarn_jolt_character_move(TarnJoltCharacter *character, TarnVec3 velocity, TarnVec3 gravity, float seconds);
// What it touched in its last move, with itself first. Lasts until the next call for any character.
const TarnJoltContact *tarn_jolt_character_contacts(const TarnJoltCharacter *character, uint32_t *count);
