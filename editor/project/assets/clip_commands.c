// Making clips, keying them, and placing events on made and imported ones.
#include "asset/art_types.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "import/model/settings.h"
#include "project/assets/clip_edit.h"
#include "project/assets/document_commands.h"
#include "project/assets/document_edit.h"
#include "project/assets/meta.h"

#include <string.h>

#define CLIP_PARAMETER TARN_REQUIRED("asset", ASSET, "A made clip, such as assets/open.animation.json.")
#define ANY_CLIP_PARAMETER TARN_REQUIRED("asset", ASSET, "A made clip, or one such as assets/knight.glb#clip/Run.")
#define WHICH_KEYS_PARAMETERS                                                                                          \
    TARN_PARAMETER("path", STRING, "Only tracks of this entity below the Animator; \"\" for its own."),                \
        TARN_PARAMETER("component", STRING, "Only tracks of this component."),                                         \
        TARN_PARAMETER("field", STRING, "Only tracks of this field."),                                                 \
        TARN_PARAMETER("from", NUMBER, "Only keys at this second or later."),                                          \
        TARN_PARAMETER("to", NUMBER, "Only keys at this second or earlier.")

static bool create_animation(TarnCall *call) {
    TarnKeyedClip *clip = tarn_struct_new(&tarn_keyed_clip_struct, NULL);
    bool created = tarn_call_create_document(call, tarn_animation_type.document, clip);
    tarn_struct_delete(&tarn_keyed_clip_struct, clip);
    return created;
}

TARN_COMMAND(create_animation, .name = "asset.create_animation", .title = "New Animation Clip",
             .help = "Makes a clip that can key any field, for an Animator or a controller. Gives \"id\" and \"path\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("path", STRING, "Such as assets/open.animation.json."),
                            TARN_PARAMETER("fields", OBJECT, "Any of length, frame_rate, loop, tracks and events.")});

static TarnKeyedClip *begin_edit(TarnCall *call) {
    return tarn_document_edit_begin(call->editor, tarn_call_asset(call, "asset"), &tarn_animation_type, call->error);
}

static bool end_edit(TarnCall *call, TarnKeyedClip *clip, bool saves) {
    return tarn_document_edit_end(call->editor, tarn_call_asset(call, "asset"), &tarn_animation_type, clip, saves,
                                  call->error);
}

// Reads the parameter, if it is given, as the member that has its name.
static bool read_member(TarnCall *call, const TarnStruct *type, void *value, const char *name) {
    const TarnField *field = tarn_struct_field(type, name);
    const TarnJson *json = tarn_call_json(call, name);
    TarnValueReader reader = {.assets = tarn_editor_assets(call->editor), .strict = true};
    return !json || tarn_field_read(&reader, field, tarn_field_in(field, value), json, call->error) ||
           tarn_call_reject(call, NULL);
}

static bool read_value(TarnCall *call, const TarnKeyedField *field, TarnKey *key) {
    const TarnJson *json = tarn_call_json(call, "value");
    if (field->kind == TARN_KEYED_CHOICE) {
        TarnField leaf = *field->steps[field->depth - 1];
        bool is_asset = leaf.type == TARN_FIELD_ASSET;
        leaf.list = false;
        leaf.type = is_asset ? TARN_FIELD_ASSET : TARN_FIELD_STRING;
        TarnValueReader reader = {.assets = tarn_editor_assets(call->editor), .strict = true};
        return tarn_field_read(&reader, &leaf, is_asset ? (void *)&key->asset : &key->text, json, call->error) ||
               tarn_call_reject(call, NULL);
    }
    if (json->kind == TARN_JSON_BOOL || json->kind == TARN_JSON_NUMBER) {
        tarn_key_numbers_set(&key->value, &(float){tarn_json_float(json, tarn_json_bool(json, false))}, 1);
    } else if (!read_member(call, &tarn_key_struct, key, "value")) {
        return false;
    }
    return key->value.count == field->width ||
           tarn_call_reject(call, "value: this field takes %u numbers%s, not %u", field->width,
                            field->kind == TARN_KEYED_ROTATION ? ", which are degrees" : "", key->value.count);
}

static bool set_key(TarnCall *call) {
    TarnKeyedClip *clip = begin_edit(call);
    if (!clip) {
        return false;
    }
    TarnKeyedTrack *track =
        tarn_clip_add_track(clip, tarn_call_string(call, "path", ""), tarn_call_string(call, "component", ""),
                            tarn_call_string(call, "field", ""));
    TarnKeyedField field;
    if (!tarn_track_field(track, &field, call->error)) {
        return end_edit(call, clip, tarn_call_reject(call, NULL));
    }
    if (track->keys.count == 0 && !tarn_call_json(call, "value")) {
        return end_edit(call, clip, tarn_call_reject(call, "the first key of a track needs a \"value\""));
    }
    TarnKey *key = tarn_track_add_key(track, tarn_clip_tidy_time(clip, (float)tarn_call_number(call, "time", 0)));
    key->next = field.kind == TARN_KEYED_SWITCH ? TARN_CURVE_STEP
                                                : (TarnCurveSegment)tarn_call_option(call, "next", (int)key->next);
    return end_edit(call, clip,
                    (!tarn_call_json(call, "value") || read_value(call, &field, key)) &&
                        read_member(call, &tarn_key_struct, key, "slope_in") &&
                        read_member(call, &tarn_key_struct, key, "slope_out") &&
                        (tarn_track_field(track, &field, call->error) || tarn_call_reject(call, NULL)));
}

TARN_COMMAND(
    set_key, .name = "animation.set_key", .title = "Set Key", .flags = TARN_COMMAND_UNDOABLE,
    .help = "Adds a key to a made clip, with its track if need be, or changes the key at that time.",
    .parameters = {
        CLIP_PARAMETER,
        TARN_PARAMETER("path", STRING, "The entity below the Animator, as in Arm/Hand; by default its own."),
        TARN_PARAMETER("component", STRING, "Such as Transform, or a script. None for the field \"enabled\"."),
        TARN_REQUIRED("field", STRING, "Such as position, position.y, materials.0 or $enabled."),
        TARN_REQUIRED("time", NUMBER, "Seconds.", .max = TARN_MAX_KEY_TIME),
        TARN_PARAMETER(
            "value", ANY,
            "As the field has it, but a rotation is three angles in degrees. By default, what the track has there."),
        TARN_PARAMETER("next", STRING, "How it goes on to the next key.", .options = tarn_key_segment_names),
        TARN_PARAMETER("slope_in", LIST, "For each number, its change in a second; [] for automatic."),
        TARN_PARAMETER("slope_out", LIST, "The same on leaving the key.")});

static bool fits(const TarnCall *call, const char *parameter, TarnString name) {
    return tarn_text_equal(tarn_call_string(call, parameter, tarn_string_get(name)), tarn_string_get(name));
}

static TarnKeyPlaces chosen_keys(TarnCall *call, const TarnKeyedClip *clip) {
    double from = tarn_call_number(call, "from", 0) - TARN_SAME_KEY_TIME;
    double to = tarn_call_number(call, "to", INFINITY) + TARN_SAME_KEY_TIME;
    TarnKeyPlaces places = {0};
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        const TarnKeyedTrack *track = &clip->tracks.items[i];
        bool is_chosen = fits(call, "path", track->path) && fits(call, "component", track->component) &&
                         fits(call, "field", track->field);
        for (uint32_t j = is_chosen ? track->keys.count : 0; j-- > 0;) {
            if (track->keys.items[j].time >= from && track->keys.items[j].time <= to) {
                tarn_array_push(&places, (TarnKeyPlace){tarn_track_identity(track), track->keys.items[j].time});
            }
        }
    }
    tarn_json_write_integer(call->result, "keys", places.count);
    return places;
}

static bool move_keys(TarnCall *call) {
    TarnKeyedClip *clip = begin_edit(call);
    if (!clip) {
        return false;
    }
    TarnKeyPlaces places = chosen_keys(call, clip);
    float by = (float)tarn_call_number(call, "by", 0);
    bool stays_inside = true;
    for (uint32_t i = 0; stays_inside && i < places.count; i++) {
        float time = places.items[i].time + by;
        stays_inside = (time > -TARN_SAME_KEY_TIME && time <= TARN_MAX_KEY_TIME) ||
                       tarn_call_reject(call, "by: the key at %g would be at %g seconds", places.items[i].time, time);
    }
    tarn_clip_move_keys(clip, &places, by, tarn_call_bool(call, "copy", false));
    tarn_array_free(&places);
    return end_edit(call, clip, stays_inside);
}

TARN_COMMAND(
    move_keys, .name = "animation.move_keys", .title = "Move Keys", .flags = TARN_COMMAND_UNDOABLE,
    .help = "Moves or copies keys in time. They replace those that they land on. Gives the number of \"keys\".",
    .parameters = {CLIP_PARAMETER, WHICH_KEYS_PARAMETERS,
                   TARN_REQUIRED("by", NUMBER, "Seconds.", .min = -TARN_MAX_KEY_TIME, .max = TARN_MAX_KEY_TIME),
                   TARN_PARAMETER("copy", BOOL, "Leaves the keys where they are too.")});

static bool delete_keys(TarnCall *call) {
    TarnKeyedClip *clip = begin_edit(call);
    if (!clip) {
        return false;
    }
    TarnKeyPlaces places = chosen_keys(call, clip);
    tarn_clip_delete_keys(clip, &places);
    tarn_array_free(&places);
    return end_edit(call, clip, true);
}

TARN_COMMAND(delete_keys, .name = "animation.delete_keys", .title = "Delete Keys", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Deletes keys, and tracks that are left with none. Gives the number of \"keys\".",
             .parameters = {CLIP_PARAMETER, WHICH_KEYS_PARAMETERS});

// What follows `top` in a path at or below it; else NULL.
static const char *path_below(const char *path, const char *top) {
    size_t length = strlen(top);
    if (length == 0) {
        return path;
    }
    bool is_below = strncmp(path, top, length) == 0 && (!path[length] || path[length] == '/');
    return is_below ? path + length + (path[length] == '/') : NULL;
}

static bool move_tracks(TarnCall *call) {
    TarnKeyedClip *clip = begin_edit(call);
    if (!clip) {
        return false;
    }
    const char *from = tarn_call_string(call, "from", "");
    const char *to = tarn_call_string(call, "to", "");
    uint32_t moved = 0;
    for (uint32_t i = 0; i < clip->tracks.count; i++) {
        TarnString *path = &clip->tracks.items[i].path;
        const char *rest = path_below(tarn_string_get(*path), from);
        if (rest) {
            tarn_string_set(path, tarn_arena_format(&call->arena, "%s%s%s", to, to[0] && rest[0] ? "/" : "", rest));
            moved++;
        }
    }
    tarn_json_write_integer(call->result, "tracks", moved);
    return end_edit(call, clip, moved > 0 || tarn_call_reject(call, "from: the clip has no track of \"%.100s\"", from));
}

TARN_COMMAND(move_tracks, .name = "animation.move_tracks", .title = "Move Tracks", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Gives the tracks of an entity, and of those below it, to another, as after a rename. Gives the "
                     "number of \"tracks\".",
             .parameters = {CLIP_PARAMETER, TARN_REQUIRED("from", STRING, "A path below the Animator, as in Arm/Hand."),
                            TARN_REQUIRED("to", STRING, "The new path; \"\" for the Animator's own entity.")});

static const TarnClip *required_clip(TarnCall *call) {
    return tarn_asset_require(tarn_editor_assets(call->editor), tarn_call_asset(call, "asset"), &tarn_clip_type,
                              call->error);
}

static TarnClipSettings *settings_of_clip(TarnModelSettings *settings, const TarnClip *clip) {
    for (uint32_t i = settings->clips.count; i-- > 0;) {
        if (tarn_text_equal(tarn_string_get(settings->clips.items[i].name), clip->name)) {
            return &settings->clips.items[i];
        }
    }
    TarnClipSettings added = {.loop = clip->loop};
    tarn_string_set(&added.name, clip->name);
    tarn_array_push(&settings->clips, added);
    return &settings->clips.items[settings->clips.count - 1];
}

static bool set_imported(TarnCall *call, const TarnClip *clip) {
    TarnAssetRef asset = tarn_call_asset(call, "asset");
    TarnMeta meta;
    bool has_meta = tarn_meta_read(tarn_editor_directory(call->editor), asset.path, &meta, call->error);
    TarnModelSettings *settings =
        has_meta ? tarn_meta_settings(&meta, tarn_importer_for(asset.path), call->error) : NULL;
    tarn_meta_free(&meta);
    if (!settings) {
        return false;
    }
    const TarnField *clips = tarn_struct_field(&tarn_model_settings_struct, "clips");
    TarnClipSettings *own = settings_of_clip(settings, clip);
    bool read = read_member(call, clips->structure, own, "events") && read_member(call, clips->structure, own, "loop");
    TarnJsonWriter parameters = {0};
    tarn_json_begin_object(&parameters, NULL);
    tarn_json_write_id(&parameters, "asset", asset.id);
    tarn_json_begin_object(&parameters, "settings");
    tarn_field_write(&(TarnValueWriter){.json = &parameters}, "clips", clips, &settings->clips);
    tarn_json_end_object(&parameters);
    tarn_json_end_object(&parameters);
    bool saved = read && tarn_editor_execute_text(call->editor, "asset.configure", parameters.text.data, NULL,
                                                  call->error) == TARN_STATUS_OK;
    tarn_buffer_free(&parameters.text);
    tarn_struct_delete(&tarn_model_settings_struct, settings);
    return saved;
}

static bool set_clip(TarnCall *call) {
    const TarnClip *imported = required_clip(call);
    if (!imported || !tarn_clip_is_keyed(tarn_editor_assets(call->editor), tarn_call_asset(call, "asset"))) {
        return imported && set_imported(call, imported);
    }
    TarnKeyedClip *clip = begin_edit(call);
    return clip && end_edit(call, clip,
                            read_member(call, &tarn_keyed_clip_struct, clip, "events") &&
                                read_member(call, &tarn_keyed_clip_struct, clip, "loop"));
}

TARN_COMMAND(
    set_clip, .name = "animation.set", .title = "Change Clip", .flags = TARN_COMMAND_UNDOABLE,
    .help =
        "Sets the events of a clip, or whether it loops. An imported one keeps them in its model's import settings.",
    .parameters = {ANY_CLIP_PARAMETER,
                   TARN_PARAMETER("events", LIST, "All of them: {name, time, value}, with the time in seconds."),
                   TARN_PARAMETER("loop", BOOL, "For states whose loop is as_imported.")});

static bool get_clip(TarnCall *call) {
    TarnAssets *assets = tarn_editor_assets(call->editor);
    const TarnClip *clip = required_clip(call);
    if (!clip) {
        return false;
    }
    TarnValueWriter writer = {call->result, assets};
    TarnClipEvents events = {.items = (TarnClipEvent *)clip->events, .count = clip->event_count};
    tarn_json_write_string(call->result, "name", clip->name);
    tarn_json_write_float(call->result, "duration", clip->duration);
    tarn_json_write_bool(call->result, "loop", clip->loop);
    tarn_field_write(&writer, "events", tarn_struct_field(&tarn_keyed_clip_struct, "events"), &events);
    const TarnAnimation *made =
        tarn_clip_is_keyed(assets, tarn_call_asset(call, "asset"))
            ? tarn_asset_require(assets, tarn_call_asset(call, "asset"), &tarn_animation_type, NULL)
            : NULL;
    uint32_t begin, end;
    if (!tarn_call_page(call, made ? made->keyed.tracks.count : 0, &begin, &end)) {
        return false;
    }
    if (made) {
        TarnAnyList page = {.items = end > begin ? (char *)&made->keyed.tracks.items[begin] : NULL,
                            .count = end - begin};
        tarn_field_write(&writer, "tracks", tarn_struct_field(&tarn_keyed_clip_struct, "tracks"), &page);
    }
    return true;
}

TARN_COMMAND(get_clip, .name = "animation.get", .title = "Clip Info", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: name, duration, loop, events, and for a made clip its tracks.",
             .parameters = {ANY_CLIP_PARAMETER, TARN_PAGING_PARAMETERS});
