// Clips that people make: the *.animation.json format. Wherever a clip is asked for, one of these may stand.
#pragma once

#include "asset/clip.h"
#include "asset/curve.h"
#include "asset/document.h"

#define TARN_MAX_KEYED_TRACKS 4096
#define TARN_MAX_KEY_TIME 86400
#define TARN_MAX_CLIP_EVENTS 4096

typedef TARN_ARRAY(float) TarnKeyNumbers;

// Which of `value`, `text` and `asset` counts depends on the field: see keyed_field.h.
typedef struct TarnKey {
    float time;
    TarnKeyNumbers value;
    TarnString text;
    TarnAssetRef asset;
    TarnCurveSegment next;
    TarnKeyNumbers slope_in; // empty: automatic
    TarnKeyNumbers slope_out;
} TarnKey;

typedef struct TarnKeyedTrack {
    TarnString path;
    TarnString component;
    TarnString field;
    TARN_ARRAY(TarnKey) keys; // times rise
} TarnKeyedTrack;

typedef struct TarnKeyedClip {
    float length;
    uint32_t frame_rate;
    bool loop;
    TARN_ARRAY(TarnKeyedTrack) tracks;
    TarnClipEvents events;
} TarnKeyedClip;

// The data of an asset of tarn_animation_type.
typedef struct TarnAnimation {
    TarnKeyedClip keyed;
    TarnClip clip; // with no channels
} TarnAnimation;

extern const TarnAssetType tarn_animation_type;
extern const TarnStruct tarn_keyed_clip_struct;
extern const TarnStruct tarn_keyed_track_struct;
extern const TarnStruct tarn_key_struct;
extern const char *const tarn_key_segment_names[];

bool tarn_clip_is_keyed(TarnAssets *assets, TarnAssetRef clip);
// "Open" for "assets/Open.animation.json", and "Run" for "assets/knight.glb#clip/Run". It is interned.
const char *tarn_clip_name(TarnAssetRef clip);
float tarn_keyed_clip_duration(const TarnKeyedClip *clip);

// The same for tracks that key the same field of the same entity.
TarnId tarn_track_identity(const TarnKeyedTrack *track);

// The functions below need a track with keys.
// The last key at or before `time`, or else the first.
uint32_t tarn_track_key_at(const TarnKeyedTrack *track, float time);
// Writes as many numbers as its keys have. Before the first key and after the last, the value holds.
void tarn_track_sample(const TarnKeyedTrack *track, float time, float value[4]);
// The key's own slope, or the automatic one, which never overshoots the keys on either side.
float tarn_track_slope(const TarnKeyedTrack *track, uint32_t key, uint32_t part, bool out);
