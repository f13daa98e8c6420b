#include "kit/picture.h"

#include <SDL3/SDL_surface.h>

#define SAMPLES_ACROSS 2

TarnColor art_color(uint32_t color) {
    return (TarnColor){(float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255, (float)(color & 255) / 255,
                       1};
}

TarnColor art_mix(TarnColor from, TarnColor to, float share) {
    share = tarn_clamp(share, 0, 1);
    return (TarnColor){tarn_lerp(from.r, to.r, share), tarn_lerp(from.g, to.g, share), tarn_lerp(from.b, to.b, share),
                       tarn_lerp(from.a, to.a, share)};
}

float art_ramp(float from, float to, float value) {
    float share = tarn_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static float noise_layer(float x, float y, int32_t cells, uint32_t seed) {
    x = (x - floorf(x)) * (float)cells;
    y = (y - floorf(y)) * (float)cells;
    float across = art_ramp(0, 1, x - floorf(x));
    float rows[2];
    for (int32_t below = 0; below < 2; below++) {
        int32_t row = ((int32_t)y + below) % cells;
        rows[below] = tarn_lerp(art_chance((int32_t)x % cells, row, seed),
                                art_chance(((int32_t)x + 1) % cells, row, seed), across);
    }
    return tarn_lerp(rows[0], rows[1], art_ramp(0, 1, y - floorf(y)));
}

float art_noise(float x, float y, int32_t cells, uint32_t octaves, uint32_t seed) {
    float sum = 0;
    float total = 0;
    for (uint32_t octave = 0; octave < octaves; octave++) {
        float weight = 1 / (float)(1 << octave);
        sum += weight * noise_layer(x, y, cells << octave, seed + octave);
        total += weight;
    }
    return sum / total;
}

static void save_png(const char *path, SDL_Surface *surface) {
    SDL_IOStream *stream = SDL_IOFromDynamicMem();
    TARN_REQUIRE(SDL_SavePNG_IO(surface, stream, false));
    art_save(path, SDL_GetPointerProperty(SDL_GetIOProperties(stream), SDL_PROP_IOSTREAM_DYNAMIC_MEMORY_POINTER, NULL),
             (size_t)SDL_GetIOSize(stream));
    SDL_CloseIO(stream);
    SDL_DestroySurface(surface);
}

void art_save_picture(const char *path, int32_t size, TarnColor (*paint)(float x, float y)) {
    SDL_Surface *surface = SDL_CreateSurface(size, size, SDL_PIXELFORMAT_RGBA32);
    float step = 1 / (float)(size * SAMPLES_ACROSS);
    for (int32_t pixel = 0; pixel < size * size; pixel++) {
        TarnColor mean = {0};
        for (int32_t sample = 0; sample < SAMPLES_ACROSS * SAMPLES_ACROSS; sample++) {
            int32_t x = pixel % size * SAMPLES_ACROSS + sample % SAMPLES_ACROSS;
            int32_t y = pixel / size * SAMPLES_ACROSS + sample / SAMPLES_ACROSS;
            mean = art_mix(mean, paint(((float)x + 0.5f) * step, ((float)y + 0.5f) * step), 1 / (float)(sample + 1));
        }
        SDL_WriteSurfacePixelFloat(surface, pixel % size, pixel / size, mean.r, mean.g, mean.b, mean.a);
    }
    save_png(path, surface);
}

void art_save_normal_map(const char *path, int32_t size, float (*height)(float x, float y)) {
    SDL_Surface *surface = SDL_CreateSurface(size, size, SDL_PIXELFORMAT_RGB24);
    float step = 1 / (float)size;
    for (int32_t row = 0; row < size; row++) {
        for (int32_t column = 0; column < size; column++) {
            float x = ((float)column + 0.5f) * step;
            float y = ((float)row + 0.5f) * step;
            TarnVec3 normal = tarn_vec3_normalize((TarnVec3){height(x - step / 2, y) - height(x + step / 2, y),
                                                             height(x, y + step / 2) - height(x, y - step / 2), step});
            SDL_WriteSurfacePixelFloat(surface, column, row, (normal.x + 1) / 2, (normal.y + 1) / 2, (normal.z + 1) / 2,
                                       1);
        }
    }
    save_png(path, surface);
}
