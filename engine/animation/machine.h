// A controller made ready to run: its names resolved, and all its clips laid out over one pose. Animators share it.
#pragma once

#include "animation/controller.h"
#include "animation/keyed_field.h"
#include "asset/model.h"

#include <tarn/transform.h>

#define TARN_PROPERTY_COUNT (TARN_CHANNEL_VISIBILITY + 1)

// A node that a clip moves, or an ancestor of one. Parents come first.
typedef struct TarnBone {
    const char *name;
    uint32_t parent; // or TARN_NO_INDEX
    bool is_unique;  // its name alone finds it; otherwise it is its parent's child number `ordinal` of that name
    uint32_t ordinal;
    bool is_on_path; // a made clip names it: it is its parent's first child of that name, or with none the Animator's
                     // entity
    uint32_t slots[TARN_PROPERTY_COUNT]; // or TARN_NO_INDEX
} TarnBone;

// One property of one bone, as `width` floats of a pose.
typedef struct TarnSlot {
    uint32_t bone;
    TarnChannelProperty property;
    uint32_t offset;
    uint32_t width;
    bool is_choice; // then its floats are a position in `choices` from 1, or 0 for its rest, and that one's weight
} TarnSlot;

// A slot that only made clips have. Its `property` says only whether it is a rotation.
typedef struct TarnFieldSlot {
    TarnKeyedField field;
    const TarnKeyedTrack *track; // one of those that key it
    uint32_t slot;
    int64_t key; // from its names
} TarnFieldSlot;

typedef struct TarnTrack {
    const TarnChannel *channel;
    uint32_t slot;
    bool is_constant;
    float *first; // its value as the clip starts
    // In place of the channel.
    const TarnKeyedTrack *keyed;
    TarnKeyedKind kind;
    uint32_t first_choice;
} TarnTrack;

typedef struct TarnBoundClip {
    const TarnClip *clip;
    const TarnModel *model; // one of these two
    const TarnKeyedClip *keyed;
    TarnTrack *tracks;
    uint32_t track_count;
    // Of the root bone: either track may be NULL.
    const TarnTrack *root_position;
    const TarnTrack *root_rotation;
    TarnMat4 root_space; // from the space of its parent to the model's, at rest
    TarnMat4 root_space_inverse;
    TarnQuat root_space_rotation;
} TarnBoundClip;

// Parameters and states are positions, or TARN_NO_INDEX, here and below.
typedef struct TarnBoundState {
    const TarnAnimatorState *source;
    uint32_t key; // from its name, so that a running Animator keeps its place when the controller is edited
    const TarnBoundClip *clips[TARN_MAX_MOTIONS]; // NULL where one is missing
    uint32_t clip_count;
    uint32_t x_parameter;
    uint32_t y_parameter;
    uint32_t speed_parameter;
    bool loops;
} TarnBoundState;

typedef struct TarnBoundTransition {
    uint32_t from;
    uint32_t to;
    uint32_t *parameters; // one for each condition
} TarnBoundTransition;

typedef struct TarnBoundLayer {
    const TarnAnimatorLayer *source;
    TarnBoundState *states;
    TarnBoundTransition *transitions;
    TarnMap states_by_key;
    uint32_t start;
    uint32_t weight_parameter;
    bool *moves; // by bone
} TarnBoundLayer;

typedef struct TarnHeldAsset {
    TarnAssetHandle handle;
    uint64_t version;
} TarnHeldAsset;

typedef struct TarnMachine {
    TarnAssets *assets;
    TARN_ARRAY(TarnHeldAsset) held;
    uint64_t checked_version;
    uint64_t components_revision;
    const TarnController *controller; // empty if it could not be loaded
    char *problem;                    // why, or NULL
    TarnBoundLayer layers[TARN_MAX_ANIMATOR_LAYERS];
    TARN_ARRAY(TarnBone) bones;
    TARN_ARRAY(TarnSlot) slots;
    TARN_ARRAY(float) rest;
    TARN_ARRAY(TarnFieldSlot) fields;
    TARN_ARRAY(const TarnKey *) choices;
    TARN_ARRAY(TarnBoundClip *) clips;
    TarnMap bones_by_name; // the unique ones
    uint32_t root;         // the bone whose travel is root motion, or TARN_NO_INDEX
    TarnArena arena;
} TarnMachine;

// Waits for the assets. With no controller, each clip of the model that `clip` is a part of becomes a state,
// or the made clip alone does.
TarnMachine *tarn_machine_create(TarnAssets *assets, TarnAssetRef controller, TarnAssetRef clip, TarnLoop loop);
void tarn_machine_destroy(TarnMachine *machine);
// Then its pointers are no longer good.
bool tarn_machine_is_stale(TarnMachine *machine);
uint32_t tarn_state_key(const char *name);

// What tarn_machine_create needs while it lays out the clips.
typedef struct TarnLayout {
    TarnMachine *machine;
    TarnMap clips;  // by address
    TarnMap models; // by address: a position in `nodes`
    TarnMap bones;  // by identity
    TarnMap fields; // by identity: a slot
    TARN_ARRAY(struct TarnModelNodes *) nodes;
    TarnArena scratch;
} TarnLayout;

const TarnBoundClip *tarn_layout_clip(TarnLayout *layout, const TarnModel *model, const TarnClip *clip);
const TarnBoundClip *tarn_layout_animation(TarnLayout *layout, const TarnAnimation *animation);
// After all imported clips.
void tarn_layout_keyed_tracks(TarnLayout *layout);
// Finds the root bone, and frees the layout.
void tarn_layout_finish(TarnLayout *layout);
