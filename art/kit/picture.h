// Pictures from functions of x and y, which run from 0 to 1 from the top left. Colours here are sRGB.
#pragma once

#include "kit/art.h"

#include <tarn/math.h>

// From 0xRRGGBB.
TarnColor art_color(uint32_t color);
TarnColor art_mix(TarnColor from, TarnColor to, float share);
// 0 at `from` and 1 at `to`, eased between them. Either may be the greater.
float art_ramp(float from, float to, float value);
// From 0 to 1, with `cells` bumps across, and a finer layer for each further octave. It tiles.
float art_noise(float x, float y, int32_t cells, uint32_t octaves, uint32_t seed);

// As square PNG files. Each pixel averages several samples, so hard edges come out smooth.
void art_save_picture(const char *path, int32_t size, TarnColor (*paint)(float x, float y));
// Heights are in widths of the picture.
void art_save_normal_map(const char *path, int32_t size, float (*height)(float x, float y));
