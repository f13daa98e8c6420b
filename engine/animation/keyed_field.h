// The field of an entity that a track keys, found by name through the field tables.
#pragma once

#include "animation/keyed_clip.h"

#include <tarn/ecs.h>

#define TARN_MAX_FIELD_DEPTH 6

typedef enum TarnKeyedKind {
    TARN_KEYED_NUMBERS,
    TARN_KEYED_ROTATION, // a quaternion, whose keys are the Inspector's three angles
    TARN_KEYED_SWITCH,   // 0 or 1, always in steps
    TARN_KEYED_CHOICE,   // text or an asset, always in steps
} TarnKeyedKind;

// It lasts until components are reloaded.
typedef struct TarnKeyedField {
    const TarnComponent *component; // NULL for the entity's own switch
    uint32_t depth;                 // 0 for that switch, or the component's
    const TarnField *steps[TARN_MAX_FIELD_DEPTH];
    uint32_t items[TARN_MAX_FIELD_DEPTH]; // for the steps that are lists
    TarnKeyedKind kind;
    uint32_t first_part; // of a vector
    uint32_t width;      // the numbers in one of its keys
} TarnKeyedField;

// The text is a string itself, an enum's name, the names of flags with | between them, or for an entity its id or
// "./" and its path below the Animator. A rotation is a quaternion here.
typedef struct TarnKeyedValue {
    TarnVec4 numbers;
    TarnString text;
    TarnAssetRef asset;
} TarnKeyedValue;

// Fails with the nearest name.
bool tarn_keyed_field_find(TarnKeyedField *field, const char *component, const char *path, TarnError *error);
// The same for a track, whose keys must suit the field.
bool tarn_track_field(const TarnKeyedTrack *track, TarnKeyedField *field, TarnError *error);
// `root` has the Animator. Returns false if the entity lacks the field. The caller frees the text.
bool tarn_keyed_field_read(const TarnKeyedField *field, const TarnWorld *world, TarnEntity root, TarnEntity entity,
                           TarnKeyedValue *value);
// Keeps numbers in the field's range, and writes only what differs.
void tarn_keyed_field_write(const TarnKeyedField *field, TarnWorld *world, TarnEntity root, TarnEntity entity,
                            const TarnKeyedValue *value);
// Of a track with keys. The text stays the track's.
TarnKeyedValue tarn_track_value(const TarnKeyedTrack *track, TarnKeyedKind kind, float time);

// The first child with a name of this many bytes.
TarnEntity tarn_child_named(const TarnWorld *world, TarnEntity parent, const char *name, size_t length);
TarnEntity tarn_track_entity(const TarnWorld *world, TarnEntity root, const char *path);
// Fails if no path leads to the entity: it is not below `root`, or a name on the way is not its own.
bool tarn_track_path(const TarnWorld *world, TarnEntity root, TarnEntity entity, TarnBuffer *path, TarnError *error);
