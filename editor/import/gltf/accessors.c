// Typed arrays in buffer views: plain, interleaved, quantized or sparse.
#include "import/gltf/gltf.h"

#include <string.h>

static size_t component_size(uint32_t component) {
    switch (component) {
    case TARN_GLTF_BYTE:
    case TARN_GLTF_UNSIGNED_BYTE:
        return 1;
    case TARN_GLTF_SHORT:
    case TARN_GLTF_UNSIGNED_SHORT:
        return 2;
    case TARN_GLTF_UNSIGNED_INT:
    case TARN_GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

// No part of a model takes the two smaller kinds of matrix.
static uint32_t type_width(const char *type) {
    static const char *const types[17] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    for (uint32_t width = 1; width < TARN_COUNT(types); width++) {
        if (tarn_text_equal(type, types[width])) {
            return width;
        }
    }
    return 0;
}

static size_t element_size(const TarnGltfAccessor *accessor) {
    return accessor->width * component_size(accessor->component);
}

// Finds the elements, from the "bufferView" and the "byteOffset" of `json`.
static bool locate(TarnGltf *gltf, const TarnJson *json, TarnGltfAccessor *accessor) {
    uint32_t index = tarn_gltf_required_index(gltf, json, "bufferView", gltf->views.count);
    TarnBytes view = tarn_gltf_view(gltf, index);
    uint64_t offset = tarn_gltf_whole(gltf, json, "byteOffset", 0);
    size_t size = element_size(accessor);
    size_t stride = tarn_gltf_whole(gltf, tarn_json_at(gltf->views.json, index), "byteStride", 0);
    accessor->stride = stride > 0 ? stride : size;
    if (accessor->stride < size || accessor->stride > 256) {
        return tarn_gltf_fail(gltf, json, "the accessor's elements do not fit its view's \"byteStride\"");
    }
    uint64_t span = accessor->count > 0 ? (uint64_t)(accessor->count - 1) * accessor->stride + size : 0;
    if (!view.data || offset + span > view.size) {
        return tarn_gltf_fail(gltf, json, "the accessor runs past the end of its buffer view");
    }
    accessor->data = view.data + offset;
    return !gltf->failed;
}

static void apply_sparse(TarnGltf *gltf, const TarnJson *sparse, TarnGltfAccessor *accessor) {
    const TarnJson *indices_json = tarn_gltf_member(gltf, sparse, "indices", TARN_JSON_OBJECT);
    TarnGltfAccessor values = *accessor;
    values.count = tarn_gltf_whole(gltf, sparse, "count", 0);
    TarnGltfAccessor indices = {
        .count = values.count, .width = 1, .component = tarn_gltf_whole(gltf, indices_json, "componentType", 0)};
    if (element_size(&indices) == 0 || indices.component == TARN_GLTF_FLOAT || values.count > accessor->count) {
        tarn_gltf_fail(gltf, sparse, "the sparse accessor's indices are malformed");
        return;
    }
    size_t size = element_size(accessor);
    bool found = locate(gltf, indices_json, &indices) && locate(gltf, tarn_json_member(sparse, "values"), &values);
    uint8_t *dense = found ? tarn_gltf_allocate(gltf, &gltf->arena, accessor->count, size) : NULL;
    if (!dense) {
        return;
    }
    for (size_t element = 0; element < accessor->count; element++) {
        memcpy(dense + element * size, accessor->data + element * accessor->stride, size);
    }
    for (uint32_t change = 0; change < values.count; change++) {
        size_t element = tarn_gltf_read_index(&indices, change);
        if (element >= accessor->count) {
            tarn_gltf_fail(gltf, sparse, "the sparse accessor changes element %zu, of %u", element, accessor->count);
            return;
        }
        memcpy(dense + element * size, values.data + change * values.stride, size);
    }
    accessor->data = dense;
    accessor->stride = size;
}

const TarnGltfAccessor *tarn_gltf_accessor(TarnGltf *gltf, uint32_t index) {
    static const uint8_t zeros[64];
    if (gltf->failed || index == TARN_NO_INDEX) {
        return NULL;
    }
    TarnGltfAccessor *accessor = &gltf->accessor_data[index];
    if (accessor->data) {
        return accessor;
    }
    const TarnJson *json = tarn_json_at(gltf->accessors.json, index);
    *accessor = (TarnGltfAccessor){
        .data = zeros,
        .count = tarn_gltf_whole(gltf, json, "count", TARN_NO_INDEX),
        .width = type_width(tarn_json_string(tarn_json_member(json, "type"), "")),
        .component = tarn_gltf_whole(gltf, json, "componentType", 0),
        .normalized = tarn_json_bool(tarn_json_member(json, "normalized"), false),
    };
    if (element_size(accessor) == 0 || accessor->count == TARN_NO_INDEX) {
        tarn_gltf_fail(gltf, json, "accessor %u lacks a usable \"type\", \"componentType\" or \"count\"", index);
    } else if (tarn_json_member(json, "bufferView")) {
        locate(gltf, json, accessor);
    }
    const TarnJson *sparse = tarn_gltf_member(gltf, json, "sparse", TARN_JSON_OBJECT);
    if (sparse) {
        apply_sparse(gltf, sparse, accessor);
    }
    return gltf->failed ? NULL : accessor;
}

const TarnGltfAccessor *tarn_gltf_attribute(TarnGltf *gltf, const TarnJson *object, const char *key, uint32_t least,
                                            uint32_t most) {
    const TarnGltfAccessor *accessor =
        tarn_gltf_accessor(gltf, tarn_gltf_index(gltf, object, key, gltf->accessors.count));
    if (accessor && (accessor->width < least || accessor->width > most)) {
        tarn_gltf_fail(gltf, tarn_json_member(object, key), "the accessor of \"%s\" must have %u components, not %u",
                       key, most, accessor->width);
        return NULL;
    }
    return accessor;
}

static uint32_t read_unsigned(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t index = 0; index < size; index++) {
        value |= (uint32_t)bytes[index] << (8 * index);
    }
    return value;
}

void tarn_gltf_read_element(const TarnGltfAccessor *accessor, uint32_t element, float *values) {
    const uint8_t *bytes = accessor->data + element * accessor->stride;
    if (accessor->component == TARN_GLTF_FLOAT) {
        memcpy(values, bytes, accessor->width * sizeof(float));
        return;
    }
    size_t size = component_size(accessor->component);
    bool is_signed = accessor->component == TARN_GLTF_BYTE || accessor->component == TARN_GLTF_SHORT;
    int64_t range = (int64_t)1 << (8 * size);
    int64_t largest = (is_signed ? range / 2 : range) - 1;
    for (uint32_t part = 0; part < accessor->width; part++) {
        int64_t whole = read_unsigned(bytes + part * size, size);
        float value = (float)(whole > largest ? whole - range : whole);
        values[part] = accessor->normalized ? tarn_max(value / (float)largest, -1) : value;
    }
}

uint32_t tarn_gltf_read_index(const TarnGltfAccessor *accessor, uint32_t element) {
    return read_unsigned(accessor->data + element * accessor->stride, component_size(accessor->component));
}
