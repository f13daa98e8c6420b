// Gives the tracks of made clips their places in a machine's pose. One that keys a bone which an imported clip moves
// too shares that slot, and so blends with it.
#include "animation/machine.h"

#include <string.h>

const TarnBoundClip *tarn_layout_animation(TarnLayout *layout, const TarnAnimation *animation) {
    TarnMachine *machine = layout->machine;
    const uint64_t *known = tarn_map_find(&layout->clips, tarn_number_key((uintptr_t)&animation->clip));
    if (known) {
        return machine->clips.items[*known];
    }
    TarnBoundClip *bound = TARN_ARENA_NEW(&machine->arena, TarnBoundClip, 1);
    *bound = (TarnBoundClip){.clip = &animation->clip,
                             .keyed = &animation->keyed,
                             .tracks = TARN_ARENA_NEW(&machine->arena, TarnTrack, animation->keyed.tracks.count)};
    tarn_map_put(&layout->clips, tarn_number_key((uintptr_t)&animation->clip), machine->clips.count);
    tarn_array_push(&machine->clips, bound);
    return bound;
}

static uint32_t bone_below(TarnLayout *layout, uint32_t parent, const char *name) {
    TarnMachine *machine = layout->machine;
    const uint64_t *imported =
        parent == TARN_NO_INDEX ? NULL : tarn_map_find(&machine->bones_by_name, tarn_hash_text(name));
    if (imported &&
        (machine->bones.items[*imported].parent == parent ||
         (machine->bones.items[*imported].parent == TARN_NO_INDEX && machine->bones.items[parent].is_on_path))) {
        return (uint32_t)*imported;
    }
    TarnId identity = tarn_hash_pair(tarn_number_key(parent), tarn_hash_text(name));
    if (!tarn_map_find(&layout->bones, identity)) {
        TarnBone bone = {.name = name, .parent = parent, .is_on_path = true};
        memset(bone.slots, 0xff, sizeof bone.slots);
        tarn_map_put(&layout->bones, identity, machine->bones.count);
        tarn_array_push(&machine->bones, bone);
    }
    return (uint32_t)*tarn_map_find(&layout->bones, identity);
}

static uint32_t bone_at(TarnLayout *layout, const char *path) {
    uint32_t bone = bone_below(layout, TARN_NO_INDEX, "");
    while (*path) {
        size_t length = strcspn(path, "/");
        bone = bone_below(layout, bone, tarn_arena_copy(&layout->machine->arena, path, length));
        path += length + (path[length] != '\0');
    }
    return bone;
}

static uint32_t imported_slot(const TarnBone *bone, const TarnKeyedField *field, const char *name) {
    static const char *const names[] = {
        [TARN_CHANNEL_POSITION] = "position", [TARN_CHANNEL_ROTATION] = "rotation", [TARN_CHANNEL_SCALE] = "scale"};
    for (uint32_t i = 0; field->component == TARN_ID(TarnTransform) && i < TARN_COUNT(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            return bone->slots[i];
        }
    }
    return field->component ? TARN_NO_INDEX : bone->slots[TARN_CHANNEL_VISIBILITY];
}

static uint32_t slot_for(TarnLayout *layout, const TarnKeyedTrack *track, const TarnKeyedField *field) {
    TarnMachine *machine = layout->machine;
    uint32_t bone = bone_at(layout, tarn_string_get(track->path));
    uint32_t slot = imported_slot(&machine->bones.items[bone], field, tarn_string_get(track->field));
    TarnId identity = tarn_track_identity(track);
    const uint64_t *known = tarn_map_find(&layout->fields, identity);
    if (slot != TARN_NO_INDEX || known) {
        return known ? (uint32_t)*known : slot;
    }
    bool turns = field->kind == TARN_KEYED_ROTATION;
    bool is_choice = field->kind == TARN_KEYED_CHOICE;
    uint32_t width = turns ? 4 : is_choice ? 2 : field->width;
    slot = machine->slots.count;
    tarn_array_push(&machine->slots, (TarnSlot){bone, turns ? TARN_CHANNEL_ROTATION : TARN_CHANNEL_POSITION,
                                                machine->rest.count, width, is_choice});
    for (uint32_t i = 0; i < width; i++) {
        tarn_array_push(&machine->rest, turns && i == 3 ? 1.0f : 0.0f);
    }
    tarn_array_push(&machine->fields, (TarnFieldSlot){*field, track, slot, (int64_t)(identity.low >> 12)});
    tarn_map_put(&layout->fields, identity, slot);
    return slot;
}

static void lay_out_track(TarnLayout *layout, TarnBoundClip *bound, const TarnKeyedTrack *source) {
    TarnMachine *machine = layout->machine;
    TarnKeyedField field;
    TarnError error;
    if (!tarn_track_field(source, &field, &error)) {
        tarn_log(TARN_LOG_WARNING, "The clip \"%s\", tracks[%u]: %s", bound->clip->name,
                 (uint32_t)(source - bound->keyed->tracks.items), error.message);
        return;
    }
    TarnTrack *track = &bound->tracks[bound->track_count++];
    *track = (TarnTrack){.slot = slot_for(layout, source, &field),
                         .first = TARN_ARENA_NEW(&machine->arena, float, 4),
                         .keyed = source,
                         .kind = field.kind,
                         .first_choice = machine->choices.count};
    for (uint32_t i = 0; field.kind == TARN_KEYED_CHOICE && i < source->keys.count; i++) {
        tarn_array_push(&machine->choices, &source->keys.items[i]);
    }
    TarnVec4 first = tarn_track_value(source, field.kind, 0).numbers;
    memcpy(track->first, &first, sizeof first);
}

void tarn_layout_keyed_tracks(TarnLayout *layout) {
    for (uint32_t i = 0; i < layout->machine->clips.count; i++) {
        TarnBoundClip *bound = layout->machine->clips.items[i];
        for (uint32_t j = 0; bound->keyed && j < bound->keyed->tracks.count; j++) {
            if (bound->keyed->tracks.items[j].keys.count > 0) {
                lay_out_track(layout, bound, &bound->keyed->tracks.items[j]);
            }
        }
    }
    tarn_map_free(&layout->fields);
}
