// Cooked animation clips. Each is a part of a model, which owns its memory.
#pragma once

#include <tarn/field.h>

typedef enum TarnChannelProperty {
    TARN_CHANNEL_POSITION,
    TARN_CHANNEL_ROTATION,
    TARN_CHANNEL_SCALE,
    TARN_CHANNEL_MORPH_WEIGHTS,
    TARN_CHANNEL_VISIBILITY // 0 or 1, always in steps
} TarnChannelProperty;

typedef enum TarnInterpolation {
    TARN_INTERPOLATION_LINEAR, // spherical for rotations
    TARN_INTERPOLATION_STEP,
    TARN_INTERPOLATION_CUBIC
} TarnInterpolation;

typedef struct TarnChannel {
    uint32_t node;         // into the model's nodes
    TarnId node_id;        // in the model's prefab
    const char *node_name; // finds the same bone in another model
    TarnChannelProperty property;
    TarnInterpolation interpolation;
    uint32_t width;     // floats in one value: 3, 4, 1, or the number of morph targets
    uint32_t key_count; // at least 1
    const float *times; // seconds, never falling
    // One value for each key; if cubic, three: the slope in, the value, and the slope out.
    const float *values;
} TarnChannel;

typedef struct TarnClipEvent {
    TarnString name;
    float time; // seconds of the clip's own time
    float value;
} TarnClipEvent;

typedef TARN_ARRAY(TarnClipEvent) TarnClipEvents;

extern const TarnStruct tarn_clip_event_struct;

// At its own time t, from 0 to `duration`, a clip samples its channels at `offset` + t.
typedef struct TarnClip {
    const char *name;
    float duration; // the time of the last key, unless the import settings give a range
    float offset;   // where that range begins
    float first_key_time;
    bool loop;
    const TarnChannel *channels;
    uint32_t channel_count;
    const TarnClipEvent *events;
    uint32_t event_count;
} TarnClip;

// Writes `width` floats. Before the first key and after the last, the value holds.
void tarn_channel_sample(const TarnChannel *channel, float time, float *value);
