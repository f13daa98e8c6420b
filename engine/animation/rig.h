// One Animator's bones and pose. All of it follows from components and assets, so none is saved or hashed.
#pragma once

#include "animation/machine.h"

typedef struct TarnSample {
    const TarnBoundClip *clip;
    uint32_t layer;
    float time;   // seconds
    float weight; // within its layer; at 0 it still takes what it moved back to rest
} TarnSample;

typedef struct TarnRest {
    int64_t field; // its slot's key
    TarnKeyedValue value;
} TarnRest;

typedef TARN_ARRAY(TarnRest) TarnRests;

typedef struct TarnMovedField {
    const TarnFieldSlot *slot;
    TarnKeyedValue rest; // the text is that of the TarnRest
} TarnMovedField;

typedef struct TarnRig {
    TarnEntity entity;
    const TarnMachine *machine;
    uint64_t machine_serial;
    uint64_t structure_revision;
    bool is_bound;
    bool has_warned;
    uint32_t found_count;
    TARN_ARRAY(TarnEntity) bones;

    TARN_ARRAY(TarnSample) samples; // in order of layer
    float layer_weights[TARN_MAX_ANIMATOR_LAYERS];
    bool takes_root_motion;
    TARN_ARRAY(TarnMovedField) moved; // by the samples

    TARN_ARRAY(float) pose;
    TARN_ARRAY(bool) touched; // by slot
    TARN_ARRAY(float) sums;
    TARN_ARRAY(float) totals; // by slot
} TarnRig;

// Before evaluating: leaves in `rests` those of the fields that the samples move, taking new ones from the world.
void tarn_rig_keep_rests(TarnRig *rig, const TarnWorld *world, TarnRests *rests);
void tarn_rests_cut(TarnRests *rests, uint32_t count);
// These two only read the world, and may run for many rigs at once.
void tarn_rig_bind(TarnRig *rig, const TarnWorld *world);
void tarn_rig_evaluate(TarnRig *rig);
void tarn_rig_apply(const TarnRig *rig, TarnWorld *world);
void tarn_rig_apply_fields(const TarnRig *rig, TarnWorld *world);
void tarn_rig_free(TarnRig *rig);

// In the model's space, as it stood before the turn.
typedef struct TarnTravel {
    TarnVec3 way;
    float turn;
} TarnTravel;

// Of the root bone between two times of a clip.
TarnTravel tarn_root_travel(const TarnBoundClip *clip, float from, float to);
// Takes that out of a value of one of the root bone's two tracks.
void tarn_root_hold(const TarnMachine *machine, const TarnBoundClip *clip, const TarnTrack *track, float *value);
// Returns the velocity in the world. Unless `moves`, it only measures.
TarnVec3 tarn_root_move(const TarnRig *rig, TarnWorld *world, TarnTravel travel, bool moves);
