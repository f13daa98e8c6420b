// The smallest models, pictures and sounds that have what the samples name.
#include "core/platform.h"
#include "pages.h"

#include <string.h>

// clang-format off
static const char model[] =
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1]}],"
    " 'nodes': [{'name': 'Body', 'mesh': 0, 'extras': {'health': 40}}, {'name': 'spine'}],"
    " 'meshes': [{'name': 'Body', 'primitives': [{'attributes': {'POSITION': 0}}]}],"
    " 'animations': [{'name': 'Idle', @}, {'name': 'Run', @}, {'name': 'Chop', @}],"
    " 'accessors': ["
    "  {'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3', 'min': [-4, 0, -4], 'max': [4, 0, 4]},"
    "  {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'SCALAR', 'min': [0], 'max': [1]}],"
    " 'bufferViews': [{'buffer': 0, 'byteLength': 48}], 'buffers': [{'byteLength': 48}]}";
static const char clip[] = "'samplers': [{'input': 1, 'output': 0}],"
                           " 'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]";
// A triangle, which the clips take for three places, and their times.
static const float model_data[] = {-4, 0, 4,  4, 0, 4,  0, 0, -4,  0, 0.5f, 1};

// One grey pixel.
static const uint8_t picture[] = {
    0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48, 0x44, 0x52, 0x00,
    0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x01, 0x08, 0x00, 0x00, 0x00, 0x00, 0x3a, 0x7e, 0x9b, 0x55, 0x00,
    0x00, 0x00, 0x0a, 0x49, 0x44, 0x41, 0x54, 0x78, 0x9c, 0x63, 0x68, 0x00, 0x00, 0x00, 0x82, 0x00, 0x81,
    0x77, 0xcd, 0x72, 0xb6, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82};
// clang-format on

static void append_word(TarnBuffer *file, size_t value) {
    tarn_buffer_append(file, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

static void save(const char *folder, const char *name, const void *bytes, size_t size) {
    TarnError error;
    assert_ok(tarn_file_save_unsynced(test_path(test_format("%s/%s", folder, name)), bytes, size, &error));
}

static void write_model(const char *folder, const char *name) {
    const char *json = test_quoted(replaced(model, "@", clip));
    size_t padded = (strlen(json) + 3) / 4 * 4;
    TarnBuffer file = {0};
    tarn_buffer_append_text(&file, "glTF");
    append_word(&file, 2);
    append_word(&file, 28 + padded + sizeof model_data);
    append_word(&file, padded);
    tarn_buffer_format(&file, "JSON%-*s", (int)padded, json);
    append_word(&file, sizeof model_data);
    tarn_buffer_append(&file, "BIN", 4);
    tarn_buffer_append(&file, model_data, sizeof model_data);
    save(folder, name, file.data, file.size);
    tarn_buffer_free(&file);
}

// A second of silence.
static void write_sound(const char *folder, const char *name) {
    static const int16_t samples[8000];
    const uint16_t format[] = {1, 1, TARN_COUNT(samples), 0, sizeof samples, 0, 2, 16};
    TarnBuffer file = {0};
    tarn_buffer_append_text(&file, "RIFF");
    append_word(&file, 36 + sizeof samples);
    tarn_buffer_append_text(&file, "WAVEfmt ");
    append_word(&file, sizeof format);
    tarn_buffer_append(&file, format, sizeof format);
    tarn_buffer_append_text(&file, "data");
    append_word(&file, sizeof samples);
    tarn_buffer_append(&file, samples, sizeof samples);
    save(folder, name, file.data, file.size);
    tarn_buffer_free(&file);
}

void write_art(const char *folder) {
    static const char *const pictures[] = {"brick.png", "brick_normal.png", "cracks.png", "crate.png", "paper.png"};
    for (size_t i = 0; i < TARN_COUNT(pictures); i++) {
        save(folder, pictures[i], picture, sizeof picture);
    }
    write_model(folder, "knight.glb");
    write_sound(folder, "coin.wav");
}
