// The cells that a stroke covers.
#pragma once

#include "tiles/grid.h"

#define TARN_MAX_STROKE_CELLS (1u << 20)

typedef TARN_ARRAY(TarnCell) TarnCells;

// Each appends cells. Those that can fail do so for more than the limit.

// Each cell shares a side with the next, so that a road stays joined.
void tarn_cells_of_line(TarnCell from, TarnCell to, TarnCells *cells);
// With `outline`, only its four upright sides.
bool tarn_cells_of_box(TarnCell from, TarnCell to, bool outline, TarnCells *cells, TarnError *error);
// Those on its level that hold the same tile, or none, and are joined to it by sides. It stops at the map's bounds.
bool tarn_cells_of_flood(const TarnTileGrid *grid, uint32_t layer, TarnCell start, TarnCells *cells, TarnError *error);
// Makes `least` and `most` of two corners.
void tarn_corners_sort(TarnCell *least, TarnCell *most);
