// A node and its helpers may each have curves. They are sampled together, at every key of any of them.
#include "import/convert/convert.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_TICKS_A_SECOND 25.0

typedef TARN_ARRAY(double) TickList;

typedef struct Clip {
    TarnConverter *converter;
    const struct aiAnimation *source;
    TarnMap curves; // from a node's name to its place among the source's channels
    TarnConvertedList samplers;
} Clip;

// Two keys, and how far a time lies between them.
typedef struct Span {
    uint32_t from;
    uint32_t to;
    float share;
} Span;

// Each kind of key begins with its time.
static double key_time(const void *keys, size_t stride, uint32_t key) {
    double time;
    memcpy(&time, (const char *)keys + key * stride, sizeof time);
    return time;
}

static Span find_span(const void *keys, size_t stride, uint32_t count, double time) {
    Span span = {0, count - 1, 0};
    while (span.to - span.from > 1) {
        uint32_t middle = (span.from + span.to) / 2;
        *(key_time(keys, stride, middle) <= time ? &span.from : &span.to) = middle;
    }
    double start = key_time(keys, stride, span.from);
    double length = key_time(keys, stride, span.to) - start;
    span.share = length > 0 ? tarn_clamp((float)((time - start) / length), 0, 1) : 0;
    return span;
}

static TarnVec3 sample_vector(const struct aiVectorKey *keys, uint32_t count, double time, TarnVec3 rest) {
    if (count == 0) {
        return rest;
    }
    Span span = find_span(keys, sizeof *keys, count, time);
    struct aiVector3D from = keys[span.from].mValue;
    struct aiVector3D to = keys[span.to].mValue;
    return tarn_vec3_lerp((TarnVec3){from.x, from.y, from.z}, (TarnVec3){to.x, to.y, to.z}, span.share);
}

static TarnQuat sample_rotation(const struct aiQuatKey *keys, uint32_t count, double time, TarnQuat rest) {
    if (count == 0) {
        return rest;
    }
    Span span = find_span(keys, sizeof *keys, count, time);
    struct aiQuaternion from = keys[span.from].mValue;
    struct aiQuaternion to = keys[span.to].mValue;
    return tarn_quat_slerp((TarnQuat){from.x, from.y, from.z, from.w}, (TarnQuat){to.x, to.y, to.z, to.w}, span.share);
}

static const struct aiNodeAnim *find_curves(const Clip *clip, const struct aiNode *node) {
    const uint64_t *place = tarn_map_find(&clip->curves, tarn_hash_text(node->mName.data));
    return place ? clip->source->mChannels[*place] : NULL;
}

static const struct aiNode *next_link(const struct aiNode *link) {
    return link->mParent && tarn_convert_is_helper(link->mParent) ? link->mParent : NULL;
}

static TarnMat4 sample_chain(const Clip *clip, const struct aiNode *node, double time) {
    TarnMat4 product = TARN_MAT4_IDENTITY;
    for (const struct aiNode *link = node; link; link = next_link(link)) {
        TarnMat4 local = tarn_convert_matrix(&link->mTransformation);
        const struct aiNodeAnim *curves = find_curves(clip, link);
        if (curves) {
            TarnVec3 position;
            TarnQuat rotation;
            TarnVec3 scale;
            tarn_mat4_decompose(&local, &position, &rotation, &scale);
            local = tarn_mat4_compose(sample_vector(curves->mPositionKeys, curves->mNumPositionKeys, time, position),
                                      sample_rotation(curves->mRotationKeys, curves->mNumRotationKeys, time, rotation),
                                      sample_vector(curves->mScalingKeys, curves->mNumScalingKeys, time, scale));
        }
        product = tarn_mat4_multiply(&local, &product);
    }
    return product;
}

static void add_ticks(TickList *ticks, const void *keys, size_t stride, uint32_t count) {
    for (uint32_t key = 0; key < count; key++) {
        tarn_array_push(ticks, key_time(keys, stride, key));
    }
}

static int compare_ticks(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static TickList gather_ticks(const Clip *clip, const struct aiNode *node) {
    TickList ticks = {0};
    for (const struct aiNode *link = node; link; link = next_link(link)) {
        const struct aiNodeAnim *curves = find_curves(clip, link);
        if (curves) {
            add_ticks(&ticks, curves->mPositionKeys, sizeof(struct aiVectorKey), curves->mNumPositionKeys);
            add_ticks(&ticks, curves->mRotationKeys, sizeof(struct aiQuatKey), curves->mNumRotationKeys);
            add_ticks(&ticks, curves->mScalingKeys, sizeof(struct aiVectorKey), curves->mNumScalingKeys);
        }
    }
    if (ticks.count == 0) {
        return ticks;
    }
    qsort(ticks.items, ticks.count, sizeof(double), compare_ticks);
    uint32_t distinct = 1;
    for (uint32_t index = 1; index < ticks.count; index++) {
        if (ticks.items[index] > ticks.items[distinct - 1]) {
            ticks.items[distinct++] = ticks.items[index];
        }
    }
    ticks.count = distinct;
    return ticks;
}

// `values` holds `count` elements of `width` floats.
static void write_channel(Clip *clip, uint32_t node, const char *path, const TickList *ticks, const void *values,
                          uint32_t count, uint32_t width) {
    TarnConverter *converter = clip->converter;
    TarnJsonWriter *json = &converter->animations.json;
    double rate = clip->source->mTicksPerSecond > 0 ? clip->source->mTicksPerSecond : DEFAULT_TICKS_A_SECOND;
    float *seconds = TARN_ARENA_NEW(&converter->arena, float, ticks->count);
    for (uint32_t key = 0; key < ticks->count; key++) {
        seconds[key] = (float)(ticks->items[key] / rate);
    }
    tarn_json_begin_object(json, NULL);
    tarn_json_write_integer(json, "sampler", tarn_converted_add(&clip->samplers));
    tarn_json_begin_object(json, "target");
    tarn_json_write_integer(json, "node", node);
    tarn_json_write_string(json, "path", path);
    tarn_json_end_object(json);
    tarn_json_end_object(json);
    tarn_convert_accessor(converter, &clip->samplers.json, "input", seconds, ticks->count, 1, TARN_GLTF_FLOAT);
    tarn_convert_accessor(converter, &clip->samplers.json, "output", values, count, width, TARN_GLTF_FLOAT);
    tarn_json_end_object(&clip->samplers.json);
}

static void write_transform_channels(Clip *clip, uint32_t node) {
    TarnArena *arena = &clip->converter->arena;
    const struct aiNode *source = clip->converter->tree.items[node].source;
    TickList ticks = gather_ticks(clip, source);
    if (ticks.count == 0) {
        return;
    }
    TarnVec3 *positions = TARN_ARENA_NEW(arena, TarnVec3, ticks.count);
    TarnQuat *rotations = TARN_ARENA_NEW(arena, TarnQuat, ticks.count);
    TarnVec3 *scales = TARN_ARENA_NEW(arena, TarnVec3, ticks.count);
    for (uint32_t key = 0; key < ticks.count; key++) {
        TarnMat4 matrix = sample_chain(clip, source, ticks.items[key]);
        tarn_mat4_decompose(&matrix, &positions[key], &rotations[key], &scales[key]);
    }
    write_channel(clip, node, "translation", &ticks, positions, ticks.count, 3);
    write_channel(clip, node, "rotation", &ticks, rotations, ticks.count, 4);
    write_channel(clip, node, "scale", &ticks, scales, ticks.count, 3);
    tarn_array_free(&ticks);
}

// A key names only the targets that have a key of their own at its time, so the others' weights are filled in.
static void fill_weights(const struct aiMeshMorphAnim *curve, uint32_t target, float *weights, size_t stride) {
    uint32_t filled = 0;
    for (uint32_t key = 0; key < curve->mNumKeys; key++) {
        const struct aiMeshMorphKey *source = &curve->mKeys[key];
        for (uint32_t entry = 0; entry < source->mNumValuesAndWeights; entry++) {
            if (source->mValues[entry] != target) {
                continue;
            }
            float to = (float)source->mWeights[entry];
            float from = filled > 0 ? weights[(filled - 1) * stride] : to;
            double start = curve->mKeys[filled > 0 ? filled - 1 : 0].mTime;
            for (; filled <= key; filled++) {
                double share =
                    source->mTime > start ? (curve->mKeys[filled].mTime - start) / (source->mTime - start) : 1;
                weights[filled * stride] = tarn_lerp(from, to, (float)share);
            }
        }
    }
    for (; filled > 0 && filled < curve->mNumKeys; filled++) {
        weights[filled * stride] = weights[(filled - 1) * stride];
    }
}

// The curve is named "NODE*N", for the node's Nth geometry.
static void write_morph_channel(Clip *clip, const struct aiMeshMorphAnim *curve) {
    TarnConverter *converter = clip->converter;
    const char *name = tarn_arena_copy(&converter->arena, curve->mName.data, strcspn(curve->mName.data, "*"));
    const uint64_t *node = tarn_map_find(&converter->node_places, tarn_hash_text(name));
    uint32_t targets = node ? converter->tree.items[*node].target_count : 0;
    if (targets == 0 || curve->mNumKeys == 0) {
        return;
    }
    TickList ticks = {0};
    add_ticks(&ticks, curve->mKeys, sizeof *curve->mKeys, curve->mNumKeys);
    float *weights = TARN_ARENA_NEW(&converter->arena, float, (size_t)targets *ticks.count);
    for (uint32_t target = 0; target < targets; target++) {
        fill_weights(curve, target, weights + target, targets);
    }
    write_channel(clip, (uint32_t)*node, "weights", &ticks, weights, targets * ticks.count, 1);
    tarn_array_free(&ticks);
}

void tarn_convert_animation(TarnConverter *converter, const struct aiAnimation *animation) {
    Clip clip = {.converter = converter, .source = animation};
    TarnJsonWriter *json = &converter->animations.json;
    for (uint32_t index = 0; index < animation->mNumChannels; index++) {
        tarn_map_put(&clip.curves, tarn_hash_text(animation->mChannels[index]->mNodeName.data), index);
    }
    tarn_converted_add(&converter->animations);
    tarn_json_write_string(json, "name", animation->mName.data);
    tarn_json_begin_array(json, "channels");
    for (uint32_t node = 0; node < converter->tree.count; node++) {
        write_transform_channels(&clip, node);
    }
    for (uint32_t index = 0; index < animation->mNumMorphMeshChannels; index++) {
        write_morph_channel(&clip, animation->mMorphMeshChannels[index]);
    }
    tarn_json_end_array(json);
    tarn_converted_write(&clip.samplers, json, "samplers");
    tarn_json_end_object(json);
    tarn_buffer_free(&clip.samplers.json.text);
    tarn_map_free(&clip.curves);
}
