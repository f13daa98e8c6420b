#include "import/image/image.h"

#include "core/platform_memory.h"

#include <math.h>
#include <string.h>

#define NORMAL_MAP_SAMPLES 1021

static bool has_mark(const uint8_t *bytes, size_t size, size_t offset, const char *mark) {
    return size >= offset + strlen(mark) && memcmp(bytes + offset, mark, strlen(mark)) == 0;
}

static bool decode(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error) {
    if (size == 0) {
        return tarn_fail(error, "the file is empty");
    }
    if (has_mark(bytes, size, 0, "\x89PNG")) {
        return tarn_decode_png(bytes, size, image, error);
    }
    if (has_mark(bytes, size, 0, "\xff\xd8\xff")) {
        return tarn_decode_jpeg(bytes, size, image, error);
    }
    if (has_mark(bytes, size, 0, "RIFF") && has_mark(bytes, size, 8, "WEBP")) {
        return tarn_decode_webp(bytes, size, image, error);
    }
    if (has_mark(bytes, size, 0, "#?")) {
        return tarn_decode_radiance(bytes, size, image, error);
    }
    if (has_mark(bytes, size, 0, "version https://git-lfs")) {
        return tarn_fail(error, "this is a Git LFS pointer and not the image; run \"git lfs pull\"");
    }
    // TGA has no mark of its own.
    return tarn_decode_tga(bytes, size, image, error);
}

bool tarn_image_decode(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error) {
    *image = (TarnImage){0};
    if (!decode(bytes, size, image, error)) {
        tarn_image_free(image);
        return false;
    }
    return true;
}

void tarn_image_free(TarnImage *image) {
    tarn_free(image->bytes);
    *image = (TarnImage){0};
}

bool tarn_image_allocate(TarnImage *image, uint32_t width, uint32_t height, TarnImageDepth depth, uint64_t most_pixels,
                         TarnError *error) {
    uint64_t pixels = (uint64_t)width * height;
    if (pixels == 0) {
        return tarn_fail(error, "the image has no pixels");
    }
    if (width > TARN_TEXTURE_MAX_SIDE || height > TARN_TEXTURE_MAX_SIDE || pixels > TARN_IMAGE_MAX_PIXELS) {
        return tarn_fail(error, "the image is %u by %u pixels; the limit is %u on a side, and %u by %u in all", width,
                         height, TARN_TEXTURE_MAX_SIDE, TARN_TEXTURE_MAX_SIDE, TARN_TEXTURE_MAX_SIDE / 2);
    }
    if (pixels > most_pixels) {
        return tarn_fail(error, "the file is too short for an image of %u by %u pixels", width, height);
    }
    size_t size = pixels * (depth == TARN_IMAGE_8_BITS ? 4 : 8);
    // Its mipmaps and its cooked form follow.
    if (!tarn_memory_check_room(size * 4, "the image", error)) {
        return false;
    }
    *image = (TarnImage){.width = width, .height = height, .depth = depth};
    image->bytes = tarn_allocate(size);
    return true;
}

static float signed_channel(const TarnImage *image, size_t position) {
    if (image->depth == TARN_IMAGE_8_BITS) {
        return (float)image->bytes[position] / 127.5f - 1;
    }
    return (float)image->words[position] / 32767.5f - 1;
}

bool tarn_image_looks_like_normal_map(const TarnImage *image) {
    if (image->depth == TARN_IMAGE_HALF_FLOATS) {
        return false;
    }
    uint64_t pixels = (uint64_t)image->width * image->height;
    uint32_t unit_vectors = 0;
    float sum_x = 0;
    float sum_y = 0;
    for (uint64_t sample = 0; sample < NORMAL_MAP_SAMPLES; sample++) {
        size_t position = sample * pixels / NORMAL_MAP_SAMPLES * 4;
        float x = signed_channel(image, position);
        float y = signed_channel(image, position + 1);
        float z = signed_channel(image, position + 2);
        unit_vectors += z >= 0 && fabsf(sqrtf(x * x + y * y + z * z) - 1) < 0.08f;
        sum_x += x;
        sum_y += y;
    }
    // Bumps lean every way alike, which tells them from a plain blue picture.
    bool upright = fabsf(sum_x) + fabsf(sum_y) < 0.12f * NORMAL_MAP_SAMPLES;
    return upright && unit_vectors > NORMAL_MAP_SAMPLES * 9 / 10;
}
