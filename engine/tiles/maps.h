// The grids of a world's TileMap entities.
#pragma once

#include "tiles/grid.h"

// The entity's own grid if it has one, or else its asset's, which this waits for. NULL if it has no TileMap or neither
// grid. The pointer lasts until the assets next update, or the grid is next asked for.
const TarnTileGrid *tarn_tiles_grid(TarnWorld *world, TarnEntity entity, TarnError *error);
// The entity's own grid, to change with the functions of grid.h. It begins as a copy of the asset's, or empty with no
// asset. In Play it is hashed, saved and restored; no file holds it, so it is for games and previews alone.
TarnTileGrid *tarn_tiles_own_grid(TarnWorld *world, TarnEntity entity, TarnError *error);
// In Play, brings colliders and prefabs up to date at the cost of what changed, as each frame and each fixed step do.
// What is drawn follows by itself.
void tarn_tiles_update(TarnWorld *world);

// Cells that are drawn, half transparent, as if they held a value: what a tool is about to paint.
typedef struct TarnTileGhost {
    uint32_t layer;
    TarnCellValue value;
    const TarnCell *cells;
    uint32_t count;
} TarnTileGhost;

// A world has one ghost, which this copies. NULL takes it away.
void tarn_tiles_show_ghost(TarnWorld *world, TarnEntity entity, const TarnTileGhost *ghost);

// The entities with a TileMap, disabled ones too. The list lasts until the next call.
typedef TARN_ARRAY(TarnEntity) TarnTileMaps;
TarnTileMaps tarn_tile_maps(TarnWorld *world);
// Frees the own grids of entities that have gone.
void tarn_tiles_tidy(TarnWorld *world);
