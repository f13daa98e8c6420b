// Changes to a made clip's keys, for its commands and its editor.
#pragma once

#include "animation/keyed_field.h"

// Keys nearer than this, in seconds, are the same key.
#define TARN_SAME_KEY_TIME 1e-4f

typedef struct TarnKeyPlace {
    TarnId track; // its identity
    float time;
} TarnKeyPlace;

typedef TARN_ARRAY(TarnKeyPlace) TarnKeyPlaces;

// These two give NULL if there is none.
TarnKeyedTrack *tarn_clip_track(const TarnKeyedClip *clip, TarnId identity);
TarnKey *tarn_track_key(const TarnKeyedTrack *track, float time);
// The track with these names, which is added beside those of its entity if need be.
TarnKeyedTrack *tarn_clip_add_track(TarnKeyedClip *clip, const char *path, const char *component, const char *field);
// The key at that time. A new one has the value that the track had there.
TarnKey *tarn_track_add_key(TarnKeyedTrack *track, float time);
// Puts a copy of `source` at that time, in place of any key there.
void tarn_track_paste_key(TarnKeyedTrack *track, const TarnKey *source, float time);
// Of the angles that give a rotation, it takes those nearest to the track's.
void tarn_track_set_value(TarnKeyedTrack *track, const TarnKeyedField *field, float time, const TarnKeyedValue *value);
void tarn_key_numbers_set(TarnKeyNumbers *numbers, const float *values, uint32_t count);

// Updates the places too. Moved keys replace those that they land on.
void tarn_clip_move_keys(TarnKeyedClip *clip, TarnKeyPlaces *places, float by, bool copies);
// A track goes with its last key.
void tarn_clip_delete_keys(TarnKeyedClip *clip, const TarnKeyPlaces *places);
// The nearest frame's time if that is the same key time, so that files have no stray digits.
float tarn_clip_tidy_time(const TarnKeyedClip *clip, float time);
