// Clips: curves for the transforms, morph weights and visibility of nodes.
#include "import/gltf/gltf.h"

#include <string.h>

#define NODE_POINTER "/nodes/"

static bool find_property(const char *path, TarnChannelProperty *property) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights",
                                        "extensions/KHR_node_visibility/visible"};
    for (uint32_t index = 0; index < TARN_COUNT(paths); index++) {
        if (tarn_text_equal(path, paths[index])) {
            *property = index;
            return true;
        }
    }
    return false;
}

// Gives the node of a pointer such as "/nodes/3/rotation", and moves `path` past it.
static uint32_t follow_pointer(const TarnGltf *gltf, const char **path) {
    if (!tarn_text_starts_with(*path, NODE_POINTER)) {
        return TARN_NO_INDEX;
    }
    const char *next = *path + strlen(NODE_POINTER);
    uint64_t node = 0;
    for (; *next >= '0' && *next <= '9' && node < gltf->nodes.count; next++) {
        node = node * 10 + (uint64_t)(*next - '0');
    }
    if (*next != '/' || node >= gltf->nodes.count) {
        return TARN_NO_INDEX;
    }
    *path = next + 1;
    return (uint32_t)node;
}

// False if it moves nothing that the model has.
static bool read_target(TarnGltf *gltf, const TarnJson *target, TarnChannel *channel) {
    const char *path = tarn_json_string(tarn_json_member(target, "path"), "");
    uint32_t node = tarn_gltf_index(gltf, target, "node", gltf->nodes.count);
    if (tarn_text_equal(path, "pointer")) {
        path = tarn_json_string(tarn_json_member(tarn_gltf_extension(target, "KHR_animation_pointer"), "pointer"), "");
        node = follow_pointer(gltf, &path);
    }
    if (node == TARN_NO_INDEX || gltf->node_places[node] == TARN_NO_INDEX || !find_property(path, &channel->property)) {
        return false;
    }
    channel->node = gltf->node_places[node];
    uint32_t mesh = gltf->draft.nodes.items[channel->node].mesh;
    const uint32_t widths[] = {3, 4, 3, mesh == TARN_NO_INDEX ? 0 : gltf->draft.meshes.items[mesh].morph_target_count,
                               1};
    channel->width = widths[channel->property];
    return channel->width > 0;
}

static float *read_all(TarnGltf *gltf, const TarnGltfAccessor *accessor) {
    float *values = tarn_gltf_allocate(gltf, &gltf->draft.arena, accessor->count, accessor->width * sizeof(float));
    for (uint32_t element = 0; values && element < accessor->count; element++) {
        tarn_gltf_read_element(accessor, element, values + (size_t)element * accessor->width);
    }
    return values;
}

static bool read_curve(TarnGltf *gltf, const TarnJson *sampler, const TarnGltfAccessor *times, TarnChannel *channel) {
    const char *interpolation = tarn_json_string(tarn_json_member(sampler, "interpolation"), "LINEAR");
    bool cubic = tarn_text_equal(interpolation, "CUBICSPLINE");
    if (cubic) {
        channel->interpolation = TARN_INTERPOLATION_CUBIC;
    } else if (tarn_text_equal(interpolation, "STEP") || channel->property == TARN_CHANNEL_VISIBILITY) {
        channel->interpolation = TARN_INTERPOLATION_STEP;
    }
    uint32_t width = channel->property == TARN_CHANNEL_MORPH_WEIGHTS ? 1 : channel->width;
    const TarnGltfAccessor *values = tarn_gltf_attribute(gltf, sampler, "output", width, width);
    uint64_t needed = (uint64_t)times->count * channel->width * (cubic ? 3 : 1);
    if (!values || (uint64_t)values->count * values->width != needed) {
        return tarn_gltf_fail(gltf, sampler, "the animation's values do not match its %u keys", times->count);
    }
    channel->key_count = times->count;
    channel->times = read_all(gltf, times);
    channel->values = read_all(gltf, values);
    return !gltf->failed;
}

static void read_animation(TarnGltf *gltf, const TarnJson *json) {
    const TarnJson *samplers = tarn_gltf_member(gltf, json, "samplers", TARN_JSON_ARRAY);
    const TarnJson *list = tarn_gltf_member(gltf, json, "channels", TARN_JSON_ARRAY);
    TarnChannel *channels = TARN_ARENA_NEW(&gltf->draft.arena, TarnChannel, tarn_json_count(list));
    TarnClip clip = {.name = tarn_draft_part_name(&gltf->draft, "clip", tarn_gltf_name(json, "Animation")),
                     .first_key_time = INFINITY,
                     .channels = channels};
    TARN_JSON_EACH(item, list) {
        const TarnJson *sampler =
            tarn_json_at(samplers, tarn_gltf_required_index(gltf, item, "sampler", tarn_json_count(samplers)));
        const TarnGltfAccessor *times = tarn_gltf_attribute(gltf, sampler, "input", 1, 1);
        if (!times || times->count == 0) {
            tarn_gltf_fail(gltf, sampler, "animation \"%s\" has a curve with no keys", clip.name);
            return;
        }
        float first = 0;
        float last = 0;
        tarn_gltf_read_element(times, 0, &first);
        tarn_gltf_read_element(times, times->count - 1, &last);
        clip.first_key_time = tarn_min(clip.first_key_time, first);
        clip.duration = tarn_max(clip.duration, last);
        TarnChannel channel = {0};
        if (read_target(gltf, tarn_json_member(item, "target"), &channel) &&
            read_curve(gltf, sampler, times, &channel)) {
            channels[clip.channel_count++] = channel;
        }
    }
    clip.first_key_time = tarn_min(clip.first_key_time, clip.duration);
    tarn_array_push(&gltf->draft.clips, clip);
}

void tarn_gltf_read_animations(TarnGltf *gltf) {
    const TarnJson *animations = tarn_gltf_member(gltf, gltf->root, "animations", TARN_JSON_ARRAY);
    TARN_JSON_EACH(animation, animations) {
        read_animation(gltf, animation);
    }
}
