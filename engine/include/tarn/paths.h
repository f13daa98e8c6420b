// Finding the way across a tile map.
#pragma once

#include <tarn/tiles.h>

// A tag: no path enters the cell in which the entity stands, as for a closed door.
TARN_DECLARE_COMPONENT(TarnPathBlocker);

typedef struct TarnPathOptions {
    bool diagonal; // never across the corner of a blocked cell
    bool ignore_blockers;
    uint32_t max_cells; // gives up after searching that many; 0 for no limit
} TarnPathOptions;

// A shortest path on the level of `from`, over cells that have a tile and only walkable ones. `from` itself may be any
// cell. Returns how many cells it has with both ends, or 0 if there is none; they last until the world's next search.
uint32_t tarn_tiles_find_path(TarnWorld *world, TarnEntity map, TarnCell from, TarnCell to, TarnPathOptions options,
                              const TarnCell **cells);
// The cell in which someone at this point of the world stands: the nearest with a tile, up to two levels down or one
// up.
TarnCell tarn_tiles_ground_cell(TarnWorld *world, TarnEntity map, TarnVec3 position);
