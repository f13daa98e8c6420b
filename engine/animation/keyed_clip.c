#include "animation/keyed_clip.h"

#include "core/path.h"
#include "ecs/terse.h"
#include "ecs/value.h"

#include <string.h>

#define ENDING ".animation.json"

const char *const tarn_key_segment_names[] = {"linear", "step", "smooth", NULL};

static const TarnField key_fields[] = {
    TARN_FIELD(TarnKey, time, "Seconds.", .max = TARN_MAX_KEY_TIME),
    TARN_LIST_FIELD(TarnKey, value, "One to four numbers. A rotation is three angles in degrees, and true is 1."),
    TARN_FIELD(TarnKey, text, "For a string, an enum, flags or an entity."),
    TARN_FIELD(TarnKey, asset, "For an asset."),
    TARN_ENUM_FIELD(TarnKey, next, tarn_key_segment_names, "How numbers go on to the next key."),
    TARN_LIST_FIELD(TarnKey, slope_in, "For each number, its change in a second on arriving; empty for automatic."),
    TARN_LIST_FIELD(TarnKey, slope_out, "The same on leaving."),
    {0},
};
const TarnStruct tarn_key_struct = {.name = "Key",
                                    .help = "A field's value at one time.",
                                    .size = sizeof(TarnKey),
                                    .defaults = &(const TarnKey){.next = TARN_CURVE_SMOOTH},
                                    .fields = key_fields};

static const TarnField track_fields[] = {
    TARN_FIELD(TarnKeyedTrack, path, "Names that lead down from the Animator, as in Arm/Hand; empty for its entity."),
    TARN_FIELD(TarnKeyedTrack, component, "Empty for the entity's own field \"enabled\"."),
    TARN_FIELD(TarnKeyedTrack, field, "Such as position, position.y, materials.0 or $enabled."),
    TARN_STRUCT_FIELD(TarnKeyedTrack, keys, &tarn_key_struct, "In order of time.", .list = true),
    {0},
};
const TarnStruct tarn_keyed_track_struct = {
    .name = "Track", .help = "The keys of one field.", .size = sizeof(TarnKeyedTrack), .fields = track_fields};

static const TarnField clip_fields[] = {
    TARN_FIELD(TarnKeyedClip, length, "Seconds; 0 ends it at its last key or event.", .max = TARN_MAX_KEY_TIME),
    TARN_FIELD(TarnKeyedClip, frame_rate, "The frames in a second that the editor snaps keys to.", .min = 1,
               .max = 240),
    TARN_FIELD(TarnKeyedClip, loop, "Whether it starts over where a state's loop is as_imported."),
    TARN_STRUCT_FIELD(TarnKeyedClip, tracks, &tarn_keyed_track_struct, "What it changes.", .list = true),
    TARN_STRUCT_FIELD(TarnKeyedClip, events, &tarn_clip_event_struct, "Moments that the game hears of.", .list = true),
    {0},
};
const TarnStruct tarn_keyed_clip_struct = {.name = "Animation",
                                           .help = "A clip that keys fields of an entity and of those below it.",
                                           .size = sizeof(TarnKeyedClip),
                                           .defaults = &(const TarnKeyedClip){.frame_rate = 30, .loop = true},
                                           .fields = clip_fields};

static bool check_key(const TarnKeyedTrack *track, uint32_t index, TarnError *error) {
    const TarnKey *key = &track->keys.items[index];
    uint32_t width = key->value.count;
    if (index > 0 && key->time <= key[-1].time) {
        return tarn_fail(error, "its time must be later than that of the key before it");
    }
    if (width > 4) {
        return tarn_fail(error, "its value has %u numbers, and the limit is 4", width);
    }
    if (index > 0 && width != key[-1].value.count) {
        return tarn_fail(error, "its value has %u numbers, and the key before it has %u", width, key[-1].value.count);
    }
    return ((key->slope_in.count == 0 || key->slope_in.count == width) &&
            (key->slope_out.count == 0 || key->slope_out.count == width)) ||
           tarn_fail(error, "a slope needs %u numbers, as the value has, or none", width);
}

TarnId tarn_track_identity(const TarnKeyedTrack *track) {
    TarnId name = tarn_hash_pair(tarn_hash_text(tarn_string_get(track->component)),
                                 tarn_hash_text(tarn_string_get(track->field)));
    return tarn_hash_pair(tarn_hash_text(tarn_string_get(track->path)), name);
}

static bool check_track(const TarnKeyedTrack *track, TarnMap *seen, TarnError *error) {
    if (!tarn_map_put(seen, tarn_track_identity(track), 0)) {
        return tarn_fail(error, "an earlier track keys the same field");
    }
    for (uint32_t i = 0; i < track->keys.count; i++) {
        if (!check_key(track, i, error)) {
            return tarn_fail_within(error, "keys[%u]", i);
        }
    }
    return true;
}

static bool check_clip(const void *value, TarnError *error) {
    const TarnKeyedClip *clip = value;
    if (!tarn_document_check_count(clip->tracks.count, TARN_MAX_KEYED_TRACKS, "tracks", error) ||
        !tarn_document_check_count(clip->events.count, TARN_MAX_CLIP_EVENTS, "events", error)) {
        return false;
    }
    TarnMap seen = {0};
    bool valid = true;
    for (uint32_t i = 0; valid && i < clip->tracks.count; i++) {
        valid = check_track(&clip->tracks.items[i], &seen, error) || tarn_fail_within(error, "tracks[%u]", i);
    }
    tarn_map_free(&seen);
    return valid;
}

static const TarnAssetDocument document = {
    .type = &tarn_keyed_clip_struct, .version = 1, .ending = ENDING, .check = check_clip};

static void *load_animation(TarnAssetLoad *load, TarnError *error) {
    TarnKeyedClip *keyed =
        tarn_asset_document_read(&document, load->self.path, load->bytes.data, load->bytes.size, error);
    if (!keyed) {
        return NULL;
    }
    TarnAnimation *animation = TARN_NEW(TarnAnimation);
    tarn_struct_clone(&tarn_keyed_clip_struct, &animation->keyed, keyed);
    tarn_struct_delete(&tarn_keyed_clip_struct, keyed);
    animation->clip = (TarnClip){.name = tarn_clip_name(load->self),
                                 .duration = tarn_keyed_clip_duration(&animation->keyed),
                                 .loop = animation->keyed.loop,
                                 .events = animation->keyed.events.items,
                                 .event_count = animation->keyed.events.count};
    return animation;
}

static void free_animation(void *data) {
    TarnAnimation *animation = data;
    tarn_struct_release(&tarn_keyed_clip_struct, &animation->keyed);
    tarn_free(animation);
}

static const void *find_part(const void *data, const char *part) {
    return tarn_text_equal(part, "clip") ? &((const TarnAnimation *)data)->clip : NULL;
}

const TarnAssetType tarn_animation_type = {.name = "animation",
                                           .load = load_animation,
                                           .free = free_animation,
                                           .find_part = find_part,
                                           .stands_for = (const char *const[]){"clip", NULL},
                                           .document = &document};

TARN_AT_LOAD(register_animation_type) {
    tarn_asset_type_register(&tarn_animation_type);
    tarn_struct_make_terse(&tarn_key_struct);
}

bool tarn_clip_is_keyed(TarnAssets *assets, TarnAssetRef clip) {
    return tarn_text_equal(tarn_assets_type_of(assets, clip), tarn_animation_type.name);
}

const char *tarn_clip_name(TarnAssetRef clip) {
    if (clip.part) {
        return tarn_text_intern(clip.part + (tarn_text_starts_with(clip.part, "clip/") ? strlen("clip/") : 0));
    }
    char *name = tarn_text_copy(clip.path ? tarn_path_name(clip.path) : "");
    name[strlen(name) - (tarn_text_ends_with_folded(name, ENDING) ? strlen(ENDING) : 0)] = '\0';
    const char *interned = tarn_text_intern(name);
    tarn_free(name);
    return interned;
}

float tarn_keyed_clip_duration(const TarnKeyedClip *clip) {
    float last = 0;
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        const TarnKeyedTrack *track = &clip->tracks.items[i];
        last = track->keys.count > 0 ? tarn_max(last, track->keys.items[track->keys.count - 1].time) : last;
    }
    for (uint32_t i = 0; i < clip->events.count; i++) {
        last = tarn_max(last, clip->events.items[i].time);
    }
    return clip->length > 0 ? clip->length : last;
}

uint32_t tarn_track_key_at(const TarnKeyedTrack *track, float time) {
    uint32_t low = 0;
    uint32_t high = track->keys.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(track->keys.items[middle].time <= time ? &low : &high) = middle;
    }
    return low;
}

static float rise(const TarnKey *from, uint32_t part) {
    return (from[1].value.items[part] - from->value.items[part]) / (from[1].time - from->time);
}

float tarn_track_slope(const TarnKeyedTrack *track, uint32_t key, uint32_t part, bool out) {
    const TarnKey *own = &track->keys.items[key];
    const TarnKeyNumbers *given = out ? &own->slope_out : &own->slope_in;
    if (given->count > 0) {
        return given->items[part];
    }
    if (key == 0 || key + 1 == track->keys.count) {
        return 0;
    }
    float before = rise(own - 1, part);
    float after = rise(own, part);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

void tarn_track_sample(const TarnKeyedTrack *track, float time, float value[4]) {
    uint32_t index = tarn_track_key_at(track, time);
    const TarnKey *key = &track->keys.items[index];
    bool holds = time <= key->time || index + 1 == track->keys.count;
    for (uint32_t part = 0; part < key->value.count; part++) {
        value[part] = key->value.items[part];
        if (holds) {
            continue;
        }
        TarnCurveKey ends[] = {
            {key->time, value[part], key->next, .slope_out = tarn_track_slope(track, index, part, true)},
            {key[1].time, key[1].value.items[part], .slope_in = tarn_track_slope(track, index + 1, part, false)}};
        float between = tarn_curve_at(&(TarnCurve){.keys = {.items = ends, .count = 2}}, time);
        value[part] = isfinite(between) ? between : value[part];
    }
}
