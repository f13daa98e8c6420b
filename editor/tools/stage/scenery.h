// The sky, light and floor around what is previewed, for the stage and for thumbnails.
#pragma once

#include <tarn/scene.h>

#define TARN_STUDIO_BACKGROUND 0x2b2e35ffu

typedef enum TarnScenerySky {
    TARN_SCENERY_DAY,
    TARN_SCENERY_STUDIO, // a plain background, and a light that follows the viewer
    TARN_SCENERY_SUNSET,
    TARN_SCENERY_OVERCAST,
    TARN_SCENERY_DUSK,
    TARN_SCENERY_NIGHT,
    TARN_SCENERY_PANORAMA,
} TarnScenerySky;

// Ended by NULL.
extern const char *const tarn_scenery_sky_names[];

typedef struct TarnScenery {
    TarnScenerySky sky;
    TarnAssetRef panorama;
    bool floor; // with its top at a height of 0, and a collider
} TarnScenery;

// Puts it under the entity "/Scenery", in place of any from before.
void tarn_scenery_build(TarnWorld *world, TarnScenery scenery);
// Has the light come from over the left shoulder of a viewer who is turned like this.
void tarn_scenery_face(TarnWorld *world, TarnQuat viewer);
// An entity that shows a prefab, a model at rest, a particle effect, or a material on a sphere.
TarnEntity tarn_scenery_spawn_asset(TarnWorld *world, TarnAssetRef asset, TarnEntity parent, TarnError *error);
