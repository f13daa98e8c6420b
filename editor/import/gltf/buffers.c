// URIs, buffers and buffer views, with meshopt compression. Each is loaded on first use.
#include "import/gltf/gltf.h"

#include <meshoptimizer.h>
#include <string.h>

static int hexadecimal_digit(char letter) {
    if (letter >= '0' && letter <= '9') {
        return letter - '0';
    }
    int lower = letter | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

// A percent sign that begins no escape stays, since exporters often leave names unescaped.
static TarnBytes unescape(TarnGltf *gltf, const char *text) {
    uint8_t *bytes = tarn_arena_allocate(&gltf->arena, strlen(text) + 1);
    size_t size = 0;
    while (*text) {
        int high = *text == '%' ? hexadecimal_digit(text[1]) : -1;
        int low = high >= 0 ? hexadecimal_digit(text[2]) : -1;
        bytes[size++] = low >= 0 ? (uint8_t)(high * 16 + low) : (uint8_t)*text;
        text += low >= 0 ? 3 : 1;
    }
    return (TarnBytes){bytes, size};
}

static bool is_data_uri(const char *uri) {
    char scheme[6] = {0};
    for (size_t index = 0; index + 1 < sizeof scheme && uri[index]; index++) {
        scheme[index] = uri[index];
    }
    return tarn_text_equal_folded(scheme, "data:");
}

const char *tarn_gltf_uri_path(TarnGltf *gltf, const char *uri) {
    if (gltf->conversion) {
        return gltf->conversion->find_file(gltf, uri);
    }
    return is_data_uri(uri) ? NULL : (const char *)unescape(gltf, uri).data;
}

static TarnBytes decode_base64(TarnGltf *gltf, const TarnJson *uri, const char *text) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {['-'] = 63, ['_'] = 64}; // each digit's value, plus one
    for (uint8_t value = 0; value < 64; value++) {
        values[(uint8_t)alphabet[value]] = value + 1;
    }
    uint8_t *bytes = tarn_arena_allocate(&gltf->arena, strlen(text) / 4 * 3 + 3);
    size_t size = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (; *text && *text != '='; text++) {
        uint32_t value = values[(uint8_t)*text];
        if (value == 0 && !strchr(" \t\r\n", *text)) {
            tarn_gltf_fail(gltf, uri, "the data URI is not valid base64");
            return (TarnBytes){0};
        }
        bits = value > 0 ? bits << 6 | (value - 1) : bits;
        bit_count += value > 0 ? 6 : 0;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return (TarnBytes){bytes, size};
}

static TarnBytes decode_data_uri(TarnGltf *gltf, const TarnJson *uri) {
    const char *comma = strchr(uri->string, ',');
    if (!comma) {
        tarn_gltf_fail(gltf, uri, "the data URI has no data");
        return (TarnBytes){0};
    }
    const char *header = tarn_arena_copy(&gltf->arena, uri->string, (size_t)(comma - uri->string));
    if (!tarn_text_ends_with_folded(header, ";base64")) {
        return unescape(gltf, comma + 1);
    }
    return decode_base64(gltf, uri, strchr(comma, '%') ? (const char *)unescape(gltf, comma + 1).data : comma + 1);
}

TarnBytes tarn_gltf_load_uri(TarnGltf *gltf, const TarnJson *uri, TarnError *missing) {
    const char *path = tarn_gltf_uri_path(gltf, uri->string);
    if (!path) {
        return decode_data_uri(gltf, uri);
    }
    const uint64_t *known = tarn_map_find(&gltf->file_places, tarn_hash_text(path));
    uint32_t place = known ? (uint32_t)*known : gltf->files.count;
    if (!known) {
        TarnBuffer contents = {0};
        if (!tarn_import_read_file(gltf->import, path, &contents, missing)) {
            tarn_buffer_free(&contents);
            return (TarnBytes){0};
        }
        tarn_array_push(&gltf->files, contents);
        tarn_map_put(&gltf->file_places, tarn_hash_text(path), place);
    }
    return (TarnBytes){(const uint8_t *)tarn_buffer_text(&gltf->files.items[place]), gltf->files.items[place].size};
}

static TarnBytes load_buffer(TarnGltf *gltf, uint32_t index) {
    if (gltf->buffer_bytes[index].data) {
        return gltf->buffer_bytes[index];
    }
    const TarnJson *buffer = tarn_json_at(gltf->buffers.json, index);
    const TarnJson *uri = tarn_gltf_member(gltf, buffer, "uri", TARN_JSON_STRING);
    uint32_t length = tarn_gltf_whole(gltf, buffer, "byteLength", 0);
    TarnError missing = {"it has no \"uri\""};
    TarnBytes bytes = index == 0 ? gltf->binary_chunk : (TarnBytes){0};
    if (uri) {
        bytes = tarn_gltf_load_uri(gltf, uri, &missing);
    }
    if (!bytes.data) {
        tarn_gltf_fail(gltf, buffer, "buffer %u: %s", index, missing.message);
    } else if (bytes.size < length) {
        const char *path = uri ? tarn_gltf_uri_path(gltf, uri->string) : NULL;
        tarn_gltf_fail(gltf, buffer, "buffer %u (%s) is cut short: it has %zu of its %u bytes", index,
                       path ? path : "embedded", bytes.size, length);
    } else {
        tarn_draft_allow(&gltf->draft, (uint64_t)bytes.size * TARN_GLTF_GROWTH);
        gltf->buffer_bytes[index] = bytes;
    }
    return gltf->buffer_bytes[index];
}

static TarnBytes slice_buffer(TarnGltf *gltf, const TarnJson *view) {
    uint32_t index = tarn_gltf_required_index(gltf, view, "buffer", gltf->buffers.count);
    uint64_t offset = tarn_gltf_whole(gltf, view, "byteOffset", 0);
    uint32_t length = tarn_gltf_whole(gltf, view, "byteLength", 0);
    TarnBytes buffer = gltf->failed ? (TarnBytes){0} : load_buffer(gltf, index);
    if (!buffer.data || offset + length > buffer.size) {
        tarn_gltf_fail(gltf, view, "the buffer view runs past the end of its buffer");
        return (TarnBytes){0};
    }
    return (TarnBytes){buffer.data + offset, length};
}

// The library takes the rules on strides and counts for granted, so they are checked here.
static bool decode_stream(uint8_t *output, size_t count, size_t stride, const char *mode, TarnBytes input) {
    bool index_sized = stride == 2 || stride == 4;
    if (tarn_text_equal(mode, "ATTRIBUTES")) {
        return stride > 0 && stride % 4 == 0 && stride <= 256 &&
               meshopt_decodeVertexBuffer(output, count, stride, input.data, input.size) == 0;
    }
    if (tarn_text_equal(mode, "TRIANGLES")) {
        return index_sized && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(output, count, stride, input.data, input.size) == 0;
    }
    return tarn_text_equal(mode, "INDICES") && index_sized &&
           meshopt_decodeIndexSequence(output, count, stride, input.data, input.size) == 0;
}

static bool undo_filter(uint8_t *data, size_t count, size_t stride, const char *filter) {
    if (tarn_text_equal(filter, "OCTAHEDRAL") && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(data, count, stride);
    } else if (tarn_text_equal(filter, "QUATERNION") && stride == 8) {
        meshopt_decodeFilterQuat(data, count, stride);
    } else if (tarn_text_equal(filter, "EXPONENTIAL") && stride % 4 == 0) {
        meshopt_decodeFilterExp(data, count, stride);
    } else if (tarn_text_equal(filter, "COLOR") && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterColor(data, count, stride);
    } else {
        return tarn_text_equal(filter, "NONE");
    }
    return true;
}

static TarnBytes decompress_view(TarnGltf *gltf, const TarnJson *compression) {
    TarnBytes input = slice_buffer(gltf, compression);
    size_t count = tarn_gltf_whole(gltf, compression, "count", 0);
    size_t stride = tarn_gltf_whole(gltf, compression, "byteStride", 0);
    const char *mode = tarn_json_string(tarn_json_member(compression, "mode"), "");
    const char *filter = tarn_json_string(tarn_json_member(compression, "filter"), "NONE");
    uint8_t *output = tarn_gltf_allocate(gltf, &gltf->arena, count, stride);
    if (!output || !decode_stream(output, count, stride, mode, input) || !undo_filter(output, count, stride, filter)) {
        tarn_gltf_fail(gltf, compression, "the meshopt-compressed data is damaged");
        return (TarnBytes){0};
    }
    return (TarnBytes){output, count * stride};
}

TarnBytes tarn_gltf_view(TarnGltf *gltf, uint32_t index) {
    if (gltf->failed || index == TARN_NO_INDEX) {
        return (TarnBytes){0};
    }
    if (!gltf->view_bytes[index].data) {
        const TarnJson *view = tarn_json_at(gltf->views.json, index);
        const TarnJson *compression = tarn_gltf_extension(view, "KHR_meshopt_compression");
        compression = compression ? compression : tarn_gltf_extension(view, "EXT_meshopt_compression");
        gltf->view_bytes[index] = compression ? decompress_view(gltf, compression) : slice_buffer(gltf, view);
    }
    return gltf->view_bytes[index];
}
