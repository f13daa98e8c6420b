// Follows a grid for one purpose, drawing or Play: finds the chunks that have changed, and what stands in them.
#pragma once

#include "tiles/maps.h"
#include "tiles/shapes.h"

typedef struct TarnChunkPlace {
    uint32_t layer;
    TarnCell origin;
} TarnChunkPlace;

// One model, prefab or block in a cell.
typedef struct TarnPlacedTile {
    const TarnTileShape *shape;
    TarnMat4 matrix; // in the map's space
    TarnTileCollision collision;
    uint32_t index; // of its cell in the chunk
    TarnCellValue value;
} TarnPlacedTile;

// Start from {.shapes.assets}.
typedef struct TarnTileFollower {
    TarnTileGrid *seen; // as it was at the last look, with the ghost
    uint64_t revision;  // of the grid then
    TarnTileMap settings;
    TarnTileShapes shapes;
    // What its user has yet to catch up with. After `restarted` all chunks are listed, and any others have gone.
    bool restarted;
    TARN_ARRAY(TarnChunkPlace) changed;
    TarnMap listed;
    TarnMap ghost_cells;
    uint32_t ghost_layer;
    TARN_ARRAY(TarnPlacedTile) placed;
} TarnTileFollower;

// `grid` may be NULL for none.
void tarn_follower_look(TarnTileFollower *follower, const TarnTileGrid *grid, const TarnTileMap *settings);
// After a look that found a change, shows the ghost over the grid. The next such look takes it away.
void tarn_follower_add_ghost(TarnTileFollower *follower, const TarnTileGhost *ghost);
// Makes the next look a restart.
void tarn_follower_forget(TarnTileFollower *follower);
// Puts `changed` in an order that depends only on what is in it.
void tarn_follower_sort(TarnTileFollower *follower);
void tarn_follower_caught_up(TarnTileFollower *follower);
// Fills `placed`.
void tarn_follower_resolve(TarnTileFollower *follower, TarnChunkPlace where);
void tarn_follower_free(TarnTileFollower *follower);

static inline TarnId tarn_place_key(TarnChunkPlace place) {
    TarnId key = tarn_cell_key(place.origin);
    return (TarnId){key.high | (uint64_t)place.layer << 40, key.low};
}
