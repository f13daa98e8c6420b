// A world, a view and a small target, with assets that live in memory. All of it goes when the test ends.
#pragma once

#include "asset/source.h"
#include "render/view.h"
#include "support/test.h"

#include <tarn/scene.h>

typedef struct Studio {
    TarnAssetSource source;
    TarnAssetCatalog catalog;
    TARN_ARRAY(TarnBuffer) files; // beside the catalogue's entries
    TarnAssets *assets;
    TarnWorld *world;
    TarnTarget *target;
    TarnView view;
    TarnEntity environment;
    int width;
    int height;
    uint8_t *pixels;
} Studio;

// It looks down -Z from (0, 0, 5). The sky is black, and nothing stands between light and pixel: no ambient light,
// occlusion, bloom, tone curve or anti-aliasing.
Studio *studio_open(int width, int height);
// The same with the default Environment.
Studio *studio_open_default(int width, int height);
TarnEnvironment *studio_environment(Studio *studio);
// An even sky of this brightness, and its light.
void studio_furnace(Studio *studio, float brightness);
void studio_look(Studio *studio, TarnVec3 from, TarnVec3 at);
void studio_look_flat(Studio *studio, TarnVec3 from, TarnVec3 at, float height);

// In `fields`, and in a material's text, ' stands for ".
TarnEntity studio_add(Studio *studio, TarnVec3 position, const char *component, const char *fields);
void studio_set(Studio *studio, TarnEntity entity, const char *component, const char *fields);
void studio_aim(Studio *studio, TarnEntity entity, TarnVec3 direction);
TarnEntity studio_sun(Studio *studio, TarnVec3 direction, const char *fields);

// Each adds the asset, or replaces and reloads it.
void studio_asset(Studio *studio, const char *path, const char *type, const void *bytes, size_t size);
void studio_material(Studio *studio, const char *path, const char *members);
// RGBA bytes, with no filtering.
void studio_texture(Studio *studio, const char *path, uint32_t width, uint32_t height, const uint8_t *pixels);

// Both read the picture back. With TARN_TEST_PICTURES set to a folder, they also save it there, numbered.
void studio_draw(Studio *studio);
void studio_draw_cameras(Studio *studio);
// Bytes as they are, and linear light.
TarnVec3 studio_bytes(const Studio *studio, int x, int y);
TarnVec3 studio_bytes_at(const Studio *studio, TarnVec3 position);
TarnVec3 studio_light_at(const Studio *studio, TarnVec3 position);
// How many pixels have some channel above this byte.
int studio_count_above(const Studio *studio, int level);
