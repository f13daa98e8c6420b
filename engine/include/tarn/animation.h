// Plays a model's clips on its entities, alone or under a controller. Animation advances in the fixed step.
#pragma once

#include <tarn/ecs.h>

typedef enum TarnLoop {
    TARN_LOOP_REPEAT,
    TARN_LOOP_ONCE, // and hold the last pose
    TARN_LOOP_AS_IMPORTED,
} TarnLoop;

typedef enum TarnRootMotion {
    TARN_ROOT_MOTION_OFF,      // the root bone travels as the clip has it
    TARN_ROOT_MOTION_APPLY,    // its travel moves the entity, or the character or body that the entity belongs to
    TARN_ROOT_MOTION_IN_PLACE, // its travel is taken out, and only reported
} TarnRootMotion;

typedef struct TarnAnimatorValue {
    TarnString name;
    float value;
} TarnAnimatorValue;

// Goes on a placed model or on an entity above it, and finds the bones below by name.
typedef struct TarnAnimator {
    TarnAssetRef controller;
    TarnAssetRef clip; // plays if there is no controller; every clip of its model is then a state
    TarnLoop loop;     // of those states
    float speed;
    TarnRootMotion root_motion;
    TARN_ARRAY(TarnAnimatorValue) parameters; // those that it lacks are at the controller's defaults
} TarnAnimator;

TARN_DECLARE_COMPONENT(TarnAnimator);

// A boolean is 0 or 1. A trigger is set with 1, and stays so until a transition uses it.
bool tarn_animator_set(TarnWorld *world, TarnEntity entity, const char *parameter, float value, TarnError *error);
bool tarn_animator_get(TarnWorld *world, TarnEntity entity, const char *parameter, float *value, TarnError *error);
// Fades to a state over `fade` seconds, in the first layer that has one of that name. If it is already playing there,
// nothing happens, so this may be called in every step; one that has finished starts again.
bool tarn_animator_play(TarnWorld *world, TarnEntity entity, const char *state, float fade, TarnError *error);

typedef struct TarnAnimatorStatus {
    const char *state; // "" if there is no such layer
    float progress;    // cycles played: 1 at the clip's end
    float weight;      // below 1 while it fades in
    bool finished;
} TarnAnimatorStatus;

TarnAnimatorStatus tarn_animator_status(TarnWorld *world, TarnEntity entity, uint32_t layer);
// Of the root bone in the last step, in the world, unless root motion is off.
TarnVec3 tarn_animator_root_velocity(const TarnWorld *world, TarnEntity entity);

typedef struct TarnAnimationEvent {
    TarnEntity entity; // with the Animator
    const char *name;  // as the controller gives it, or "finished" at the end of a state that plays once
    const char *state;
    float value;
} TarnAnimationEvent;

// Those of the last fixed step, in the same order in every run. Read them in TARN_PHASE_POST_FIXED.
const TarnAnimationEvent *tarn_animation_events(TarnWorld *world, uint32_t *count);

// Poses the entities below `root` as the clip has them at `time` seconds. It needs no Animator.
bool tarn_animation_sample(TarnWorld *world, TarnEntity root, TarnAssetRef clip, float time, TarnError *error);
// Makes `entity` a child of the bone of that name below `model`, at the bone's origin and with its rotation.
bool tarn_animation_attach(TarnWorld *world, TarnEntity entity, TarnEntity model, const char *bone, TarnError *error);
