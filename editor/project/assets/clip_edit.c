#include "project/assets/clip_edit.h"

#include "ecs/value.h"

#include <string.h>

TarnKeyedTrack *tarn_clip_track(const TarnKeyedClip *clip, TarnId identity) {
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        if (tarn_id_equal(tarn_track_identity(&clip->tracks.items[i]), identity)) {
            return &clip->tracks.items[i];
        }
    }
    return NULL;
}

TarnKey *tarn_track_key(const TarnKeyedTrack *track, float time) {
    TarnKey *key =
        track->keys.count > 0 ? &track->keys.items[tarn_track_key_at(track, time + TARN_SAME_KEY_TIME)] : NULL;
    return key && fabsf(key->time - time) <= TARN_SAME_KEY_TIME ? key : NULL;
}

TarnKeyedTrack *tarn_clip_add_track(TarnKeyedClip *clip, const char *path, const char *component, const char *field) {
    TarnKeyedTrack names = {.path = {path}, .component = {component}, .field = {field}};
    TarnKeyedTrack *found = tarn_clip_track(clip, tarn_track_identity(&names));
    if (found) {
        return found;
    }
    uint32_t at = clip->tracks.count;
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        at = tarn_text_equal(tarn_string_get(clip->tracks.items[i].path), path) ? i + 1 : at;
    }
    TarnKeyedTrack track;
    tarn_struct_clone(&tarn_keyed_track_struct, &track, &names);
    tarn_array_insert(&clip->tracks, at, track);
    return &clip->tracks.items[at];
}

void tarn_key_numbers_set(TarnKeyNumbers *numbers, const float *values, uint32_t count) {
    numbers->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tarn_array_push(numbers, values[i] + 0.0f);
    }
}

TarnKey *tarn_track_add_key(TarnKeyedTrack *track, float time) {
    TarnKey *found = tarn_track_key(track, time);
    if (found) {
        return found;
    }
    TarnKey key;
    tarn_struct_init(&tarn_key_struct, &key);
    uint32_t at = 0;
    if (track->keys.count > 0) {
        at = tarn_track_key_at(track, time);
        tarn_struct_assign(&tarn_key_struct, &key, &track->keys.items[at]);
        at += key.time < time;
        float value[4];
        tarn_track_sample(track, time, value);
        tarn_key_numbers_set(&key.value, value, key.value.count);
        key.slope_in.count = key.slope_out.count = 0;
    }
    key.time = time;
    tarn_array_insert(&track->keys, at, key);
    return &track->keys.items[at];
}

void tarn_track_paste_key(TarnKeyedTrack *track, const TarnKey *source, float time) {
    TarnKey *key = tarn_track_add_key(track, time);
    tarn_struct_assign(&tarn_key_struct, key, source);
    key->time = time;
}

// Returns how far they then are.
static float turn_near(float angles[3], const float *near) {
    float distance = 0;
    for (uint32_t i = 0; i < 3; i++) {
        angles[i] = (float)(round((angles[i] + 360 * round((near[i] - angles[i]) / 360.0)) * 1000) / 1000);
        distance += fabsf(angles[i] - near[i]);
    }
    return distance;
}

void tarn_track_set_value(TarnKeyedTrack *track, const TarnKeyedField *field, float time, const TarnKeyedValue *value) {
    TarnKey *key = tarn_track_add_key(track, time);
    TarnVec4 parts = value->numbers;
    float numbers[] = {parts.x, parts.y, parts.z, parts.w};
    if (field->kind == TARN_KEYED_ROTATION) {
        const float *near = key->value.count == 3 ? key->value.items : (const float[]){0, 0, 0};
        TarnVec3 euler = tarn_quat_to_euler((TarnQuat){parts.x, parts.y, parts.z, parts.w});
        float plain[] = {tarn_degrees(euler.x), tarn_degrees(euler.y), tarn_degrees(euler.z)};
        float flipped[] = {180 - plain[0], plain[1] + 180, plain[2] + 180};
        memcpy(numbers, turn_near(flipped, near) < turn_near(plain, near) ? flipped : plain, sizeof plain);
    }
    tarn_key_numbers_set(&key->value, numbers, field->width);
    tarn_string_set(&key->text, value->text.text);
    key->asset = value->asset;
    key->next = field->kind == TARN_KEYED_SWITCH ? TARN_CURVE_STEP : key->next;
}

float tarn_clip_tidy_time(const TarnKeyedClip *clip, float time) {
    float frame = (float)(round((double)time * clip->frame_rate) / clip->frame_rate);
    return tarn_clamp(fabsf(frame - time) < TARN_SAME_KEY_TIME ? frame : time, 0, TARN_MAX_KEY_TIME) + 0.0f;
}

static void remove_key(TarnKeyedTrack *track, TarnKey *key) {
    uint32_t at = (uint32_t)(key - track->keys.items);
    tarn_struct_release(&tarn_key_struct, key);
    tarn_array_remove(&track->keys, at);
}

// Places mostly come track by track.
static TarnKeyedTrack *track_of(const TarnKeyedClip *clip, const TarnKeyPlaces *places, uint32_t i,
                                TarnKeyedTrack *last) {
    return i > 0 && tarn_id_equal(places->items[i].track, places->items[i - 1].track)
               ? last
               : tarn_clip_track(clip, places->items[i].track);
}

void tarn_clip_move_keys(TarnKeyedClip *clip, TarnKeyPlaces *places, float by, bool copies) {
    typedef struct Lifted {
        TarnKeyedTrack *track;
        TarnKey *key;
        float time;
    } Lifted;

    TARN_ARRAY(Lifted) lifted = {0};
    TarnKeyedTrack *track = NULL;
    for (uint32_t i = 0; i < places->count; i++) {
        track = track_of(clip, places, i, track);
        TarnKey *key = track ? tarn_track_key(track, places->items[i].time) : NULL;
        places->items[i].time = tarn_clip_tidy_time(clip, places->items[i].time + by);
        if (key) {
            tarn_array_push(&lifted, (Lifted){track, tarn_struct_new(&tarn_key_struct, key), places->items[i].time});
        }
        if (key && !copies) {
            remove_key(track, key);
        }
    }
    for (uint32_t i = 0; i < lifted.count; i++) {
        tarn_track_paste_key(lifted.items[i].track, lifted.items[i].key, lifted.items[i].time);
        tarn_struct_delete(&tarn_key_struct, lifted.items[i].key);
    }
    tarn_array_free(&lifted);
}

void tarn_clip_delete_keys(TarnKeyedClip *clip, const TarnKeyPlaces *places) {
    TarnKeyedTrack *track = NULL;
    for (uint32_t i = 0; i < places->count; i++) {
        track = track_of(clip, places, i, track);
        TarnKey *key = track ? tarn_track_key(track, places->items[i].time) : NULL;
        if (key) {
            remove_key(track, key);
        }
        if (key && track->keys.count == 0) {
            uint32_t at = (uint32_t)(track - clip->tracks.items);
            tarn_struct_release(&tarn_keyed_track_struct, track);
            tarn_array_remove(&clip->tracks, at);
            track = NULL;
        }
    }
}
