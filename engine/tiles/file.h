// The *.tiles.json format.
#pragma once

#include "asset/assets.h"
#include "tiles/grid.h"

#define TARN_TILES_VERSION 1
#define TARN_TILES_ENDING ".tiles.json"

// Named "tiles". Its data is a TarnTileGrid.
extern const TarnAssetType tarn_tiles_type;

// `name` names the text in errors. `assets`, which may be NULL, completes references.
TarnTileGrid *tarn_grid_read(const char *name, const char *text, size_t size, TarnAssets *assets, TarnError *error);
void tarn_grid_write(const TarnTileGrid *grid, TarnAssets *assets, TarnBuffer *text);
