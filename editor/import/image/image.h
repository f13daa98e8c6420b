// Decoded images, and the textures made of them.
#pragma once

#include "asset/texture.h"

#define TARN_IMAGE_MAX_PIXELS ((uint64_t)TARN_TEXTURE_MAX_SIDE * TARN_TEXTURE_MAX_SIDE / 2)

typedef enum TarnImageDepth {
    TARN_IMAGE_8_BITS,
    TARN_IMAGE_16_BITS,
    TARN_IMAGE_HALF_FLOATS // linear
} TarnImageDepth;

// RGBA with straight alpha, in rows from the top.
typedef struct TarnImage {
    uint32_t width;
    uint32_t height;
    TarnImageDepth depth;

    union {
        uint8_t *bytes;
        uint16_t *words;
    };
} TarnImage;

// PNG, JPEG, WebP, Radiance HDR or TGA, told by its contents. After a failure there is nothing to free.
bool tarn_image_decode(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error);
void tarn_image_free(TarnImage *image);

// For the decoders. `most_pixels` is how many a file of this size and format can hold at the very most, so that a
// damaged header cannot ask for a large block.
bool tarn_image_allocate(TarnImage *image, uint32_t width, uint32_t height, TarnImageDepth depth, uint64_t most_pixels,
                         TarnError *error);
bool tarn_decode_png(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error);
bool tarn_decode_jpeg(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error);
bool tarn_decode_webp(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error);
bool tarn_decode_radiance(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error);
bool tarn_decode_tga(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error);

// Whether some pixel is not opaque.
bool tarn_image_has_alpha(const TarnImage *image);
// Whether nearly all of its pixels are unit vectors that point out of the surface.
bool tarn_image_looks_like_normal_map(const TarnImage *image);

typedef struct TarnTextureOptions {
    bool color; // sRGB, as against data such as normals
    bool mipmaps;
    uint32_t max_size; // it is halved until its longer side fits; 0 for no limit
} TarnTextureOptions;

// Fills all of the texture but its name and its sampler. The pixels are put in `arena`.
void tarn_texture_from_image(TarnTexture *texture, TarnArena *arena, const TarnImage *image,
                             TarnTextureOptions options);
