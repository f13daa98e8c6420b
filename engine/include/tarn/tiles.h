// Tile maps: models and prefabs on a 3D grid, in layers.
#pragma once

#include <tarn/physics.h>

// A cell covers x to x + 1, y to y + 1 and z to z + 1, times the map's cell size, in the space of the map's entity.
typedef struct TarnCell {
    int32_t x;
    int32_t y;
    int32_t z;
} TarnCell;

// Places a *.tiles.json asset at its entity.
typedef struct TarnTileMap {
    TarnAssetRef map;
    bool cast_shadows;
    uint32_t layers; // those of cameras
    bool collide;
    TarnLayer collision_layer;
} TarnTileMap;

TARN_DECLARE_COMPONENT(TarnTileMap);

// `entity` has a TileMap, and a NULL `layer` is the map's first.

// The name of the cell's tile, which lasts for good, or NULL. `turns` may be NULL; it gets quarter turns about +Y.
const char *tarn_tiles_get(TarnWorld *world, TarnEntity entity, const char *layer, TarnCell cell, uint32_t *turns);
// A NULL tile empties the cell. It changes this entity's map in this world, and never the asset. Colliders and prefabs
// follow before the next fixed step.
bool tarn_tiles_set(TarnWorld *world, TarnEntity entity, const char *layer, TarnCell cell, const char *tile,
                    uint32_t turns, TarnError *error);
// The cell that holds a point of the world. A point on a cell's floor is in that cell.
TarnCell tarn_tiles_cell_at(TarnWorld *world, TarnEntity entity, TarnVec3 position);
// The middle of the cell's floor, in the world.
TarnVec3 tarn_tiles_position(TarnWorld *world, TarnEntity entity, TarnCell cell);
