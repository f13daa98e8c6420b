#include "asset/texture.h"

#include "asset/cooked.h"

#include <string.h>

#define TEXTURE_VERSION 1
#define LARGEST_HALF 0x7bff

static uint32_t level_side(uint32_t side, uint32_t level) {
    return side >> level ? side >> level : 1;
}

static bool description_is_valid(const TarnTexture *texture) {
    const TarnSampler *sampler = &texture->sampler;
    uint32_t longest = texture->width > texture->height ? texture->width : texture->height;
    return texture->format <= TARN_TEXTURE_RGBA16F && sampler->magnify <= TARN_FILTER_NEAREST &&
           sampler->minify <= TARN_FILTER_NEAREST && sampler->wrap_u <= TARN_WRAP_MIRROR &&
           sampler->wrap_v <= TARN_WRAP_MIRROR && texture->width > 0 && texture->height > 0 &&
           longest <= TARN_TEXTURE_MAX_SIDE && texture->level_count > 0 &&
           texture->level_count <= TARN_TEXTURE_MAX_LEVELS && longest >> (texture->level_count - 1) > 0;
}

void tarn_cooked_texture_description(TarnCookedStream *stream, TarnTexture *texture) {
    tarn_cooked_text(stream, &texture->name);
    TARN_COOKED_VALUE(stream, texture->format);
    tarn_cooked_bool(stream, &texture->srgb);
    tarn_cooked_bool(stream, &texture->has_alpha);
    TARN_COOKED_VALUE(stream, texture->sampler);
    TARN_COOKED_VALUE(stream, texture->width);
    TARN_COOKED_VALUE(stream, texture->height);
    TARN_COOKED_VALUE(stream, texture->level_count);
    TARN_COOKED_VALUE(stream, texture->content);
    stream->failed |= !stream->output && !description_is_valid(texture);
}

void tarn_cooked_texture_pixels(TarnCookedStream *stream, TarnTexture *texture) {
    for (uint32_t index = 0; !stream->failed && index < texture->level_count; index++) {
        TarnTextureLevel *level = &texture->levels[index];
        if (!stream->output) {
            level->width = level_side(texture->width, index);
            level->height = level_side(texture->height, index);
            level->size = (size_t)level->width * level->height * tarn_texture_pixel_size(texture->format);
        }
        TARN_COOKED_ARRAY(stream, level->pixels, level->size);
    }
}

void tarn_texture_write(const TarnTexture *texture, TarnBuffer *cooked) {
    TarnCookedStream stream = tarn_cooked_begin(cooked, "texture", TEXTURE_VERSION);
    TarnTexture copy = *texture;
    tarn_cooked_texture_description(&stream, &copy);
    tarn_cooked_texture_pixels(&stream, &copy);
    tarn_cooked_end(&stream);
}

TarnTexture *tarn_texture_read(const void *cooked, size_t size, TarnError *error) {
    TarnTexture *texture = TARN_NEW(TarnTexture);
    TarnCookedStream stream;
    if (tarn_cooked_open(&stream, &texture->arena, cooked, size, "texture", TEXTURE_VERSION, error)) {
        tarn_cooked_texture_description(&stream, texture);
        tarn_cooked_texture_pixels(&stream, texture);
        if (tarn_cooked_close(&stream, error)) {
            return texture;
        }
    }
    tarn_texture_destroy(texture);
    return NULL;
}

void tarn_texture_destroy(TarnTexture *texture) {
    if (texture) {
        tarn_arena_free(&texture->arena);
        tarn_free(texture);
    }
}

uint16_t tarn_half_from_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t sign = (bits >> 16) & 0x8000;
    float magnitude = fabsf(value);
    if (isnan(value)) {
        return 0;
    }
    if (magnitude >= 65504.0f) {
        return (uint16_t)(sign | LARGEST_HALF);
    }
    if (magnitude < 0x1p-14f) {
        return (uint16_t)(sign | (uint32_t)lrintf(magnitude * 0x1p24f));
    }
    // Moves the exponent to its new bias, and rounds the 13 bits that are dropped to the nearest even.
    uint32_t rebased = (bits & 0x7fffffff) - ((127U - 15U) << 23);
    return (uint16_t)(sign | ((rebased + 0xfff + ((rebased >> 13) & 1)) >> 13));
}

float tarn_half_to_float(uint16_t half) {
    uint32_t bits = (uint32_t)(half & 0x7fff) << 13;
    float magnitude;
    memcpy(&magnitude, &bits, sizeof magnitude);
    magnitude *= 0x1p112f;
    return half & 0x8000 ? -magnitude : magnitude;
}
