// A depth texture of square tiles, each seen from one eye. It is drawn again only when the eyes or the stage change.
#pragma once

#include "render/small_meshes.h"

// Texels around what a tile must cover, so that a filter never reaches the next tile.
#define TARN_SHADOW_MARGIN 8
#define TARN_MAX_SHADOW_TAPS 10

// All zero is empty.
typedef struct TarnShadowAtlas {
    TarnGpuTexture texture;
    TarnId key;
    TarnCullList list;
    TarnSmallCanvas canvas;
} TarnShadowAtlas;

// Fills `lookups`, which lead from the world to the atlas's coordinates and depth. With no eyes it only sees to it
// that there is a texture to bind. False if the device has no room, and then there are no shadows.
bool tarn_shadow_atlas_draw(TarnShadowAtlas *atlas, TarnDrawing *drawing, const TarnEye *eyes, uint32_t count,
                            uint32_t tile_size, TarnMat4 *lookups);
void tarn_shadow_atlas_free(TarnShadowAtlas *atlas);
