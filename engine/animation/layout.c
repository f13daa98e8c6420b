// Merges the nodes that clips of any models move into one list of bones, and their properties into one pose.
#include "animation/machine.h"

#include <string.h>

// Less than this between a clip's ends, in metres, is sway and not travel.
#define LEAST_TRAVEL 1e-3f

typedef struct Node {
    TarnId identity; // the same for the same bone of another model
    bool is_unique;
    uint32_t ordinal;
    uint32_t bone;
    const TarnMeshInstance *instance;
} Node;

struct TarnModelNodes {
    Node *items;
};

static uint32_t count_up(TarnMap *counts, TarnId key) {
    const uint64_t *found = tarn_map_find(counts, key);
    uint64_t before = found ? *found : 0;
    tarn_map_put(counts, key, before + 1);
    return (uint32_t)before;
}

static Node *nodes_of(TarnLayout *layout, const TarnModel *model) {
    const uint64_t *known = tarn_map_find(&layout->models, tarn_number_key((uintptr_t)model));
    if (known) {
        return layout->nodes.items[*known]->items;
    }
    Node *nodes = TARN_ARENA_NEW(&layout->scratch, Node, model->node_count);
    TarnMap counts = {0};
    for (uint32_t i = 0; i < model->node_count; i++) {
        nodes[i] = (Node){.identity = tarn_hash_text(model->nodes[i].name), .bone = TARN_NO_INDEX};
        count_up(&counts, nodes[i].identity);
    }
    for (uint32_t i = 0; i < model->node_count; i++) {
        nodes[i].is_unique = *tarn_map_find(&counts, nodes[i].identity) == 1;
        if (!nodes[i].is_unique) {
            uint32_t parent = model->nodes[i].parent;
            TarnId place =
                tarn_hash_pair(parent == TARN_NO_INDEX ? (TarnId){0} : nodes[parent].identity, nodes[i].identity);
            nodes[i].ordinal = count_up(&counts, place);
            nodes[i].identity = tarn_hash_pair(place, tarn_number_key(nodes[i].ordinal));
        }
    }
    tarn_map_free(&counts);
    for (uint32_t i = 0; i < model->instance_count; i++) {
        nodes[model->instances[i].node].instance = &model->instances[i];
    }
    struct TarnModelNodes *entry = TARN_ARENA_NEW(&layout->scratch, struct TarnModelNodes, 1);
    entry->items = nodes;
    tarn_map_put(&layout->models, tarn_number_key((uintptr_t)model), layout->nodes.count);
    tarn_array_push(&layout->nodes, entry);
    return nodes;
}

static uint32_t bone_of(TarnLayout *layout, const TarnModel *model, Node *nodes, uint32_t wanted) {
    TarnMachine *machine = layout->machine;
    TARN_ARRAY(uint32_t) missing = {0};
    for (uint32_t at = wanted; at != TARN_NO_INDEX && nodes[at].bone == TARN_NO_INDEX; at = model->nodes[at].parent) {
        tarn_array_push(&missing, at);
    }
    while (missing.count > 0) {
        uint32_t at = missing.items[--missing.count];
        const uint64_t *known = tarn_map_find(&layout->bones, nodes[at].identity);
        nodes[at].bone = known ? (uint32_t)*known : machine->bones.count;
        if (known) {
            continue;
        }
        uint32_t parent = model->nodes[at].parent;
        TarnBone bone = {.name = model->nodes[at].name,
                         .parent = parent == TARN_NO_INDEX ? parent : nodes[parent].bone,
                         .is_unique = nodes[at].is_unique,
                         .ordinal = nodes[at].ordinal};
        memset(bone.slots, 0xff, sizeof bone.slots);
        tarn_map_put(&layout->bones, nodes[at].identity, machine->bones.count);
        if (bone.is_unique) {
            tarn_map_put(&machine->bones_by_name, nodes[at].identity, machine->bones.count);
        }
        tarn_array_push(&machine->bones, bone);
    }
    tarn_array_free(&missing);
    return nodes[wanted].bone;
}

static void append_rest(TarnMachine *machine, const TarnModel *model, const Node *node, const TarnChannel *channel) {
    const TarnModelNode *source = &model->nodes[channel->node];
    tarn_array_reserve(&machine->rest, machine->rest.count + channel->width);
    float *rest = machine->rest.items + machine->rest.count;
    machine->rest.count += channel->width;
    if (channel->property == TARN_CHANNEL_POSITION) {
        memcpy(rest, &source->position, sizeof source->position);
    } else if (channel->property == TARN_CHANNEL_ROTATION) {
        memcpy(rest, &source->rotation, sizeof source->rotation);
    } else if (channel->property == TARN_CHANNEL_SCALE) {
        memcpy(rest, &source->scale, sizeof source->scale);
    } else if (channel->property == TARN_CHANNEL_VISIBILITY) {
        rest[0] = !node->instance || node->instance->visible ? 1 : 0;
    } else {
        uint32_t known = node->instance ? model->meshes[node->instance->mesh].morph_target_count : 0;
        for (uint32_t i = 0; i < channel->width; i++) {
            rest[i] = i < known ? node->instance->morph_weights[i] : 0;
        }
    }
}

static bool is_constant(const TarnChannel *channel) {
    size_t size = channel->width * sizeof(float);
    return channel->key_count == 1 ||
           (channel->interpolation != TARN_INTERPOLATION_CUBIC &&
            memcmp(channel->values, channel->values + channel->width, (channel->key_count - 1) * size) == 0);
}

const TarnBoundClip *tarn_layout_clip(TarnLayout *layout, const TarnModel *model, const TarnClip *clip) {
    TarnMachine *machine = layout->machine;
    const uint64_t *known = tarn_map_find(&layout->clips, tarn_number_key((uintptr_t)clip));
    if (known) {
        return machine->clips.items[*known];
    }
    Node *nodes = nodes_of(layout, model);
    TarnBoundClip *bound = TARN_ARENA_NEW(&machine->arena, TarnBoundClip, 1);
    *bound = (TarnBoundClip){
        .clip = clip, .model = model, .tracks = TARN_ARENA_NEW(&machine->arena, TarnTrack, clip->channel_count)};
    for (const TarnChannel *channel = clip->channels; channel < clip->channels + clip->channel_count; channel++) {
        uint32_t bone = bone_of(layout, model, nodes, channel->node);
        uint32_t *slot = &machine->bones.items[bone].slots[channel->property];
        if (*slot == TARN_NO_INDEX) {
            *slot = machine->slots.count;
            tarn_array_push(&machine->slots,
                            (TarnSlot){bone, channel->property, machine->rest.count, channel->width, false});
            append_rest(machine, model, &nodes[channel->node], channel);
        }
        // Another model's mesh may have other morph targets.
        if (machine->slots.items[*slot].width == channel->width) {
            float *first = TARN_ARENA_NEW(&machine->arena, float, channel->width);
            tarn_channel_sample(channel, clip->offset, first);
            bound->tracks[bound->track_count++] =
                (TarnTrack){.channel = channel, .slot = *slot, .is_constant = is_constant(channel), .first = first};
        }
    }
    tarn_map_put(&layout->clips, tarn_number_key((uintptr_t)clip), machine->clips.count);
    tarn_array_push(&machine->clips, bound);
    return bound;
}

static TarnMat4 space_above(const TarnModel *model, uint32_t node) {
    TarnMat4 matrix = TARN_MAT4_IDENTITY;
    for (uint32_t at = model->nodes[node].parent; at != TARN_NO_INDEX; at = model->nodes[at].parent) {
        TarnMat4 local =
            tarn_mat4_compose(model->nodes[at].position, model->nodes[at].rotation, model->nodes[at].scale);
        matrix = tarn_mat4_multiply(&local, &matrix);
    }
    return matrix;
}

static bool travels(const TarnBoundClip *bound, const TarnTrack *track) {
    if (track->channel->property != TARN_CHANNEL_POSITION || track->is_constant) {
        return false;
    }
    float last[3];
    tarn_channel_sample(track->channel, bound->clip->offset + bound->clip->duration, last);
    TarnMat4 space = space_above(bound->model, track->channel->node);
    TarnVec3 way = tarn_mat4_direction(
        &space, tarn_vec3(last[0] - track->first[0], last[1] - track->first[1], last[2] - track->first[2]));
    return fabsf(way.x) + fabsf(way.z) > LEAST_TRAVEL;
}

static uint32_t find_root(const TarnMachine *machine) {
    const char *name = tarn_string_get(machine->controller->root_bone);
    if (name[0]) {
        const uint64_t *named = tarn_map_find(&machine->bones_by_name, tarn_hash_text(name));
        return named ? (uint32_t)*named : TARN_NO_INDEX;
    }
    uint32_t root = TARN_NO_INDEX;
    for (uint32_t i = 0; i < machine->clips.count; i++) {
        const TarnBoundClip *bound = machine->clips.items[i];
        for (const TarnTrack *track = bound->tracks; track < bound->tracks + bound->track_count; track++) {
            uint32_t bone = machine->slots.items[track->slot].bone;
            root = bone < root && travels(bound, track) ? bone : root;
        }
    }
    return root;
}

static void find_root_tracks(const TarnMachine *machine, TarnBoundClip *bound) {
    const uint32_t *slots = machine->bones.items[machine->root].slots;
    for (const TarnTrack *track = bound->tracks; track < bound->tracks + bound->track_count; track++) {
        if (track->slot == slots[TARN_CHANNEL_POSITION]) {
            bound->root_position = track;
        } else if (track->slot == slots[TARN_CHANNEL_ROTATION] && machine->controller->root_turns) {
            bound->root_rotation = track;
        } else {
            continue;
        }
        TarnVec3 position;
        TarnVec3 scale;
        bound->root_space = space_above(bound->model, track->channel->node);
        tarn_mat4_invert(&bound->root_space, &bound->root_space_inverse);
        tarn_mat4_decompose(&bound->root_space, &position, &bound->root_space_rotation, &scale);
    }
}

void tarn_layout_finish(TarnLayout *layout) {
    TarnMachine *machine = layout->machine;
    machine->root = find_root(machine);
    for (uint32_t i = 0; machine->root != TARN_NO_INDEX && i < machine->clips.count; i++) {
        find_root_tracks(machine, machine->clips.items[i]);
    }
    tarn_layout_keyed_tracks(layout);
    tarn_map_free(&layout->clips);
    tarn_map_free(&layout->models);
    tarn_map_free(&layout->bones);
    tarn_array_free(&layout->nodes);
    tarn_arena_free(&layout->scratch);
}
