// What the assets of a palette come to: things to draw and to collide with, in the space of one tile.
#pragma once

#include "core/memory.h"
#include "physics/parts.h"
#include "render/crowd.h"
#include "tiles/grid.h"
#include "tiles/recipe.h"

typedef struct TarnTileShape {
    TarnAssetRef asset;
    TarnId signature; // of what is solid; the same in any run
    bool live;        // a prefab with more to it than looks and plain colliders, which Play spawns
    TarnAabb bounds;
    TARN_ARRAY(TarnCrowdMember) looks;
    TARN_ARRAY(TarnPiece) pieces; // all that it draws
    TarnCompoundItems solids;     // a prefab's colliders, or else its primitives and meshes
} TarnTileShape;

// How a shape is asked for. It is hashed as bytes, so it has no padding.
typedef struct TarnShapeRequest {
    TarnAssetRef asset;
    TarnColor tint;
    TarnVec3 block; // its size if there is no asset; a negative height hangs down
    uint32_t layers;
    uint32_t cast_shadows;
    uint32_t unused;
} TarnShapeRequest;

typedef struct TarnShapeSource {
    TarnAssetHandle handle;
    uint64_t version;
} TarnShapeSource;

// Start from {assets}.
typedef struct TarnTileShapes {
    TarnAssets *assets;
    TarnWorld *workshop; // holds the sources of prefabs
    TARN_ARRAY(TarnTileShape *) all;
    TarnMap positions;
    TARN_ARRAY(TarnShapeSource) sources;
    TarnMap source_positions;
    uint64_t assets_version;
    TarnArena arena;
} TarnTileShapes;

// Both wait for the asset. One that does not load gives a pink block. A shape lasts until the set is cleared.
const TarnTileShape *tarn_shapes_find(TarnTileShapes *shapes, const TarnShapeRequest *request);
// NULL unless the asset is a recipe that loads. It lasts until the assets next update.
const TarnRecipe *tarn_shapes_recipe(TarnTileShapes *shapes, TarnAssetRef asset);
// Whether an asset that was used has changed since.
bool tarn_shapes_are_stale(TarnTileShapes *shapes);
void tarn_shapes_clear(TarnTileShapes *shapes);

// A cube of one metre, to be placed by an item's matrix.
extern const TarnCollider tarn_unit_box;
