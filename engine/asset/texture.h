// Cooked textures: pixels with their mipmaps, ready to upload.
#pragma once

#include "core/memory.h"
#include "core/text.h"

#define TARN_TEXTURE_MAX_SIDE 16384
#define TARN_TEXTURE_MAX_LEVELS 15

typedef enum TarnTextureFormat {
    TARN_TEXTURE_RGBA8,
    TARN_TEXTURE_RGBA16F // half floats, always linear
} TarnTextureFormat;

typedef enum TarnTextureFilter {
    TARN_FILTER_LINEAR,
    TARN_FILTER_NEAREST
} TarnTextureFilter;

typedef enum TarnTextureWrap {
    TARN_WRAP_REPEAT,
    TARN_WRAP_CLAMP,
    TARN_WRAP_MIRROR
} TarnTextureWrap;

typedef struct TarnSampler {
    TarnTextureFilter magnify;
    TarnTextureFilter minify; // also between mipmaps
    TarnTextureWrap wrap_u;
    TarnTextureWrap wrap_v;
} TarnSampler;

// Rows run from the top, with no padding. Alpha is straight.
typedef struct TarnTextureLevel {
    const uint8_t *pixels;
    size_t size;
    uint32_t width;
    uint32_t height;
} TarnTextureLevel;

typedef struct TarnTexture {
    const char *name; // inside its model; "" for a file of its own
    TarnTextureFormat format;
    // What the RGBA8 pixels were taken for when the mipmaps were made. Where the use is known, it decides instead: a
    // material's base colour and emission are sRGB, and its other maps are linear.
    bool srgb;
    bool has_alpha; // some pixel is not opaque
    TarnSampler sampler;
    uint32_t width;
    uint32_t height;
    uint32_t level_count;
    TarnTextureLevel levels[TARN_TEXTURE_MAX_LEVELS];
    TarnId content;  // equal for equal pixels, so that models which use one image can share it on the GPU
    TarnArena arena; // empty inside a model, which owns the memory
} TarnTexture;

static inline uint32_t tarn_texture_pixel_size(TarnTextureFormat format) {
    return format == TARN_TEXTURE_RGBA8 ? 4 : 8;
}

void tarn_texture_write(const TarnTexture *texture, TarnBuffer *cooked);
// Copies what it needs. NULL if the bytes are damaged, or of another version.
TarnTexture *tarn_texture_read(const void *cooked, size_t size, TarnError *error);
void tarn_texture_destroy(TarnTexture *texture);

// Beyond the range of a half float, the largest one.
uint16_t tarn_half_from_float(float value);
float tarn_half_to_float(uint16_t half);
