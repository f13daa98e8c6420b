// Turns an image into a texture. Each mipmap is the area average of the one before, taken in linear light.
#include "core/hash.h"
#include "import/image/image.h"

#include <string.h>
#include <tarn/math.h>

#define ENCODE_STEPS 16383
// Colour counts by its opacity, so that what hides in clear pixels does not bleed into an edge. This much more keeps
// the colour of an area that is wholly clear.
#define LEAST_WEIGHT (1.0f / 256)

typedef struct Filter {
    TarnTextureFormat format;
    bool weigh_by_alpha;
    bool srgb;
    float decode[256];
    uint8_t encode[ENCODE_STEPS + 1];
} Filter;

// The source pixels under one pixel of the next level: two, or three across an odd side.
typedef struct Taps {
    uint32_t count;
    float weights[3];
} Taps;

static void prepare_filter(Filter *filter) {
    uint32_t step = 0;
    for (uint32_t value = 0; value < 256; value++) {
        float plain = (float)value / 255;
        filter->decode[value] = filter->srgb ? tarn_srgb_to_linear(plain) : plain;
        float end = filter->srgb ? tarn_srgb_to_linear(plain + 0.5f / 255) * ENCODE_STEPS : 0;
        for (; step <= ENCODE_STEPS && ((float)step < end || value == 255); step++) {
            filter->encode[step] = (uint8_t)value;
        }
    }
}

static Taps taps_for(uint32_t source_side, uint32_t index) {
    if (source_side == 1) {
        return (Taps){1, {1}};
    }
    if (source_side % 2 == 0) {
        return (Taps){2, {0.5f, 0.5f}};
    }
    uint32_t half = source_side / 2;
    float share = 1 / (float)source_side;
    return (Taps){3, {(float)(half - index) * share, (float)half * share, (float)(index + 1) * share}};
}

static TarnColor load_pixel(const Filter *filter, const uint8_t *pixels, size_t position) {
    if (filter->format == TARN_TEXTURE_RGBA8) {
        const uint8_t *pixel = pixels + position * 4;
        return (TarnColor){filter->decode[pixel[0]], filter->decode[pixel[1]], filter->decode[pixel[2]],
                           (float)pixel[3] * (1.0f / 255)};
    }
    uint16_t halves[4];
    memcpy(halves, pixels + position * 8, sizeof halves);
    return (TarnColor){tarn_half_to_float(halves[0]), tarn_half_to_float(halves[1]), tarn_half_to_float(halves[2]),
                       tarn_half_to_float(halves[3])};
}

static uint32_t quantize(float value, float steps) {
    return (uint32_t)(tarn_min(value, 1) * steps + 0.5f);
}

static void store_pixel(const Filter *filter, uint8_t *pixels, size_t position, const float color[4]) {
    for (size_t channel = 0; channel < 4; channel++) {
        if (filter->format == TARN_TEXTURE_RGBA16F) {
            uint16_t half = tarn_half_from_float(color[channel]);
            memcpy(pixels + position * 8 + channel * 2, &half, sizeof half);
        } else if (filter->srgb && channel < 3) {
            pixels[position * 4 + channel] = filter->encode[quantize(color[channel], ENCODE_STEPS)];
        } else {
            pixels[position * 4 + channel] = (uint8_t)quantize(color[channel], 255);
        }
    }
}

static void halve_row(const Filter *filter, TarnTextureLevel source, uint32_t y, uint32_t width, uint8_t *pixels) {
    Taps rows = taps_for(source.height, y);
    for (uint32_t x = 0; x < width; x++) {
        Taps columns = taps_for(source.width, x);
        TarnColor sum = {0};
        float total = 0;
        for (uint32_t row = 0; row < rows.count; row++) {
            size_t first = ((size_t)y * 2 + row) * source.width + (size_t)x * 2;
            for (uint32_t column = 0; column < columns.count; column++) {
                TarnColor color = load_pixel(filter, source.pixels, first + column);
                float area = rows.weights[row] * columns.weights[column];
                float weight = filter->weigh_by_alpha ? area * (color.a + LEAST_WEIGHT) : area;
                sum.r += color.r * weight;
                sum.g += color.g * weight;
                sum.b += color.b * weight;
                sum.a += color.a * area;
                total += weight;
            }
        }
        float average[4] = {sum.r / total, sum.g / total, sum.b / total, sum.a};
        store_pixel(filter, pixels, (size_t)y * width + x, average);
    }
}

static TarnTextureLevel halve(const Filter *filter, TarnTextureLevel source, TarnArena *arena) {
    TarnTextureLevel level = {.width = source.width > 1 ? source.width / 2 : 1,
                              .height = source.height > 1 ? source.height / 2 : 1};
    level.size = (size_t)level.width * level.height * tarn_texture_pixel_size(filter->format);
    uint8_t *pixels = tarn_arena_allocate(arena, level.size);
    for (uint32_t y = 0; y < level.height; y++) {
        halve_row(filter, source, y, level.width, pixels);
    }
    level.pixels = pixels;
    return level;
}

// Eight bits of sRGB are enough for a colour; data keeps more of its 16 as half floats.
static TarnTextureLevel convert(const TarnImage *image, TarnTextureFormat format, TarnArena *arena) {
    size_t values = (size_t)image->width * image->height * 4;
    TarnTextureLevel level = {image->bytes, values / 4 * tarn_texture_pixel_size(format), image->width, image->height};
    if (image->depth != TARN_IMAGE_16_BITS) {
        return level;
    }
    uint8_t *pixels = tarn_arena_allocate(arena, level.size);
    for (size_t index = 0; index < values; index++) {
        if (format == TARN_TEXTURE_RGBA8) {
            pixels[index] = (uint8_t)((image->words[index] + 128) / 257);
        } else {
            uint16_t half = tarn_half_from_float((float)image->words[index] / 65535);
            memcpy(pixels + index * 2, &half, sizeof half);
        }
    }
    level.pixels = pixels;
    return level;
}

bool tarn_image_has_alpha(const TarnImage *image) {
    size_t values = (size_t)image->width * image->height * 4;
    for (size_t alpha = 3; image->depth != TARN_IMAGE_HALF_FLOATS && alpha < values; alpha += 4) {
        if (image->depth == TARN_IMAGE_8_BITS ? image->bytes[alpha] != UINT8_MAX : image->words[alpha] != UINT16_MAX) {
            return true;
        }
    }
    return false;
}

void tarn_texture_from_image(TarnTexture *texture, TarnArena *arena, const TarnImage *image,
                             TarnTextureOptions options) {
    bool wide = image->depth == TARN_IMAGE_HALF_FLOATS || (image->depth == TARN_IMAGE_16_BITS && !options.color);
    texture->format = wide ? TARN_TEXTURE_RGBA16F : TARN_TEXTURE_RGBA8;
    texture->srgb = options.color && !wide;
    texture->has_alpha = tarn_image_has_alpha(image);
    Filter filter = {
        .format = texture->format, .weigh_by_alpha = texture->srgb && texture->has_alpha, .srgb = texture->srgb};
    prepare_filter(&filter);

    TarnArena scratch = {0};
    TarnTextureLevel level = convert(image, texture->format, &scratch);
    while (options.max_size > 0 && (level.width > options.max_size || level.height > options.max_size)) {
        level = halve(&filter, level, &scratch);
    }
    level.pixels = tarn_arena_copy(arena, level.pixels, level.size);
    tarn_arena_free(&scratch);

    texture->width = level.width;
    texture->height = level.height;
    texture->levels[0] = level;
    texture->level_count = 1;
    while (options.mipmaps && (level.width > 1 || level.height > 1)) {
        level = halve(&filter, level, arena);
        texture->levels[texture->level_count++] = level;
    }
    uint32_t layout[] = {texture->format, texture->srgb, texture->width, texture->height, texture->level_count};
    texture->content = tarn_hash_pair(tarn_hash_bytes(layout, sizeof layout),
                                      tarn_hash_bytes(texture->levels[0].pixels, texture->levels[0].size));
}
