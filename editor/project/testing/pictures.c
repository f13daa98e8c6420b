#include "project/testing/testing.h"

#include <SDL3/SDL.h>
#include <stdlib.h>

static SDL_Surface *load(const char *path) {
    SDL_Surface *loaded = SDL_LoadPNG(path);
    SDL_Surface *surface = loaded ? SDL_ConvertSurface(loaded, SDL_PIXELFORMAT_RGBA32) : NULL;
    SDL_DestroySurface(loaded);
    return surface;
}

static uint8_t *pixel_at(const SDL_Surface *surface, int x, int y) {
    return (uint8_t *)surface->pixels + (size_t)y * (size_t)surface->pitch + (size_t)x * 4;
}

// Fills the sheet's three panels, and returns the share of the pixels that differ.
static double compare(const SDL_Surface *reference, const SDL_Surface *actual, double threshold, SDL_Surface *sheet) {
    uint64_t differing = 0;
    for (int y = 0; y < actual->h; y++) {
        for (int x = 0; x < actual->w; x++) {
            const uint8_t *old = pixel_at(reference, x, y);
            const uint8_t *now = pixel_at(actual, x, y);
            bool differs = false;
            for (int channel = 0; channel < 3; channel++) {
                differs |= abs(old[channel] - now[channel]) > threshold * 255;
            }
            uint8_t grey = (uint8_t)((now[0] + now[1] + now[2]) / 9);
            memcpy(pixel_at(sheet, x, y), old, 4);
            memcpy(pixel_at(sheet, x + actual->w, y), now, 4);
            memcpy(pixel_at(sheet, x + 2 * actual->w, y),
                   differs ? (uint8_t[]){255, 0, 0, 255} : (uint8_t[]){grey, grey, grey, 255}, 4);
            differing += differs;
        }
    }
    return (double)differing / ((double)actual->w * actual->h);
}

static bool match(const TarnPictureComparison *comparison, const SDL_Surface *reference, const SDL_Surface *actual,
                  TarnError *error) {
    if (reference->w != actual->w || reference->h != actual->h) {
        return tarn_fail(error, "it is %dx%d, and the reference is %dx%d", actual->w, actual->h, reference->w,
                         reference->h);
    }
    SDL_Surface *sheet = SDL_CreateSurface(3 * actual->w, actual->h, SDL_PIXELFORMAT_RGBA32);
    if (!sheet) {
        return tarn_fail(error, "%s", SDL_GetError());
    }
    double share = compare(reference, actual, comparison->threshold, sheet);
    bool matches = share <= comparison->tolerance;
    if (!matches) {
        SDL_SavePNG(sheet, comparison->difference);
        tarn_fail(error, "%s%% of its pixels differ, and %s%% may", tarn_fixed_text(share * 100, 2).text,
                  tarn_fixed_text(comparison->tolerance * 100, 2).text);
    }
    SDL_DestroySurface(sheet);
    return matches;
}

bool tarn_pictures_match(const TarnPictureComparison *comparison, TarnError *error) {
    SDL_Surface *reference = load(comparison->reference);
    SDL_Surface *actual = load(comparison->actual);
    bool matches = reference && actual ? match(comparison, reference, actual, error)
                                       : tarn_fail(error, "it has no reference that can be read");
    SDL_DestroySurface(reference);
    SDL_DestroySurface(actual);
    return matches;
}
