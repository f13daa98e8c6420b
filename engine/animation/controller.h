// Animator controllers: the *.animator.json format.
#pragma once

#include "asset/document.h"

#include <tarn/animation.h>

#define TARN_MAX_ANIMATOR_LAYERS 16
#define TARN_MAX_ANIMATOR_PARAMETERS 256
#define TARN_MAX_STATES 1024      // in a layer
#define TARN_MAX_TRANSITIONS 4096 // in a layer
#define TARN_MAX_MOTIONS 32       // in a blend

typedef enum TarnAnimatorParameterType {
    TARN_ANIMATOR_NUMBER,
    TARN_ANIMATOR_BOOL,
    TARN_ANIMATOR_TRIGGER,
} TarnAnimatorParameterType;

typedef struct TarnAnimatorParameter {
    TarnString name;
    TarnAnimatorParameterType type;
    float value;
} TarnAnimatorParameter;

typedef struct TarnBlendMotion {
    TarnAssetRef clip;
    float x;
    float y;
    float speed;
} TarnBlendMotion;

typedef struct TarnStateEvent {
    TarnString name;
    float time;
    float value;
} TarnStateEvent;

typedef struct TarnAnimatorState {
    TarnString name;
    TarnAssetRef clip;
    TARN_ARRAY(TarnBlendMotion) blend;
    TarnString x_parameter;
    TarnString y_parameter;
    TarnLoop loop;
    float speed;
    TarnString speed_parameter;
    TARN_ARRAY(TarnStateEvent) events;
    TarnVec2 graph_position;
} TarnAnimatorState;

typedef enum TarnConditionTest {
    TARN_TEST_SET,
    TARN_TEST_UNSET,
    TARN_TEST_ABOVE,
    TARN_TEST_BELOW,
    TARN_TEST_EQUAL,
    TARN_TEST_UNEQUAL,
} TarnConditionTest;

typedef struct TarnCondition {
    TarnString parameter;
    TarnConditionTest is;
    float value;
} TarnCondition;

typedef struct TarnTransition {
    TarnString from;
    TarnString to;
    TARN_ARRAY(TarnCondition) conditions;
    float exit_time;
    float fade;
} TarnTransition;

typedef struct TarnAnimatorLayer {
    TarnString name;
    float weight;
    TarnString weight_parameter;
    bool additive;
    TARN_ARRAY(TarnString) mask;
    TARN_ARRAY(TarnString) except;
    TarnString start;
    TARN_ARRAY(TarnAnimatorState) states;
    TARN_ARRAY(TarnTransition) transitions;
    TarnVec2 any_state_position;
} TarnAnimatorLayer;

typedef struct TarnController {
    TARN_ARRAY(TarnAnimatorParameter) parameters;
    TARN_ARRAY(TarnAnimatorLayer) layers;
    TarnString root_bone;
    bool root_turns;
} TarnController;

extern const TarnAssetType tarn_animator_type;
extern const TarnStruct tarn_animator_state_struct;
extern const char *const tarn_loop_names[];

// Each gives the position of the first with that name, or UINT32_MAX and an error with the nearest name.
uint32_t tarn_controller_parameter(const TarnController *controller, const char *name, TarnError *error);
uint32_t tarn_layer_state(const TarnAnimatorLayer *layer, const char *name, TarnError *error);

// How much of each of the state's `blend` plays at those values of its parameters. They add up to 1.
void tarn_blend_weights(const TarnAnimatorState *state, TarnVec2 at, float weights[TARN_MAX_MOTIONS]);
