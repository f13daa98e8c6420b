// The *.tiles.json format.
#pragma once

#include "asset/assets.h"
#include "core/json_writer.h"
#include "tiles/grid.h"

#define TARN_TILES_VERSION 1
#define TARN_TILES_ENDING ".tiles.json"

// Named "tiles". Its data is a TarnTileGrid.
extern const TarnAssetType tarn_tiles_type;
// The fields "cell_size" and "seed" of a TarnTileGrid.
extern const TarnStruct tarn_grid_settings_struct;

// `name` names the text in errors. `assets`, which may be NULL, completes references.
TarnTileGrid *tarn_grid_read(const char *name, const char *text, size_t size, TarnAssets *assets, TarnError *error);
void tarn_grid_write(const TarnTileGrid *grid, TarnAssets *assets, TarnBuffer *text);
// The same with empty layers.
void tarn_grid_write_without_cells(const TarnTileGrid *grid, TarnBuffer *text);

// A row is cells along +X, as in "road*3 .*2 house@1": a tile's name or a dot, its quarter turns, and a count.

// Appends up to the last cell that holds something.
void tarn_row_write(const TarnTileGrid *grid, const TarnCellValue *cells, uint32_t count, TarnBuffer *text);
// `names` may be NULL, or hold the palette's positions by the hashes of their names. Fails for more than `capacity`
// cells, and leaves the rest alone.
bool tarn_row_read(const TarnTileGrid *grid, const TarnMap *names, const char *text, TarnCellValue *cells,
                   uint32_t capacity, uint32_t *count, TarnError *error);
// From "x,y,z". Returns what follows, or NULL.
const char *tarn_cell_parse(const char *text, TarnCell *cell);
