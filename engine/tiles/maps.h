// The grids of a world's TileMap entities.
#pragma once

#include "tiles/grid.h"

// The entity's own grid if it has one, or else its asset's, which this waits for. NULL if it has no TileMap or neither
// grid. The pointer lasts until the assets next update, or the grid is next asked for to be changed.
const TarnTileGrid *tarn_tiles_grid(TarnWorld *world, TarnEntity entity, TarnError *error);
// The entity's own grid, to change with the functions of grid.h. It begins as a copy of the asset's, or empty with no
// asset. In Play it is hashed, saved and restored; no file holds it, so it is for games and previews alone.
TarnTileGrid *tarn_tiles_own_grid(TarnWorld *world, TarnEntity entity, TarnError *error);
// Brings what is drawn, and in Play colliders and prefabs, up to date at the cost of what changed. Each frame does it.
void tarn_tiles_update(TarnWorld *world);
