// Which states an Animator is in. That lies in a saved component, so it is hashed, copied and rewound with the rest.
#pragma once

#include "animation/rig.h"

typedef struct TarnPlaying {
    uint32_t layer;
    uint32_t state;  // its key
    double phase;    // 0 to 1
    double progress; // cycles played, in either direction
    float weight;    // over those before it in its layer
    float fade;      // seconds that this takes to reach 1
    bool finished;
    uint32_t transition; // the position from 1 of the one that led here, or 0
} TarnPlaying;

typedef struct TarnPlayback {
    TARN_ARRAY(TarnPlaying) playing; // by layer, oldest first
    uint32_t clip;                   // the key of the Animator's `clip` when it was last followed
    TarnVec3 root_velocity;
    TarnRests rests;
} TarnPlayback;

TARN_DECLARE_COMPONENT(TarnPlayback);

typedef TARN_ARRAY(TarnAnimationEvent) TarnAnimationEvents;

// Drops states that the machine no longer has, and starts each layer that is then in none.
void tarn_playback_start(TarnPlayback *playback, const TarnMachine *machine, const TarnAnimator *animator);
// NULL if the layer has no states.
const TarnPlaying *tarn_playback_current(const TarnPlayback *playback, uint32_t layer);
const TarnBoundState *tarn_playing_state(const TarnMachine *machine, const TarnPlaying *playing);
// Of one cycle at speed 1, with these weights of its clips.
double tarn_state_duration(const TarnBoundState *state, const float *weights);
void tarn_playback_enter(TarnPlayback *playback, uint32_t layer, const TarnBoundState *state, float fade);
// One fixed step: takes transitions, lists the rig's samples and the events, and returns the root's travel.
TarnTravel tarn_playback_advance(TarnPlayback *playback, TarnAnimator *animator, TarnRig *rig,
                                 TarnAnimationEvents *events);

// The Animator's own value of one of the controller's parameters, which is added at its default if need be.
float *tarn_animator_value(TarnAnimator *animator, const TarnController *controller, uint32_t parameter);

// Shared by all Animators of the world that name the same assets.
const TarnMachine *tarn_animator_machine(TarnWorld *world, const TarnAnimator *animator);
