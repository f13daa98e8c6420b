// Undoable changes to tile maps, for commands.
//
// Cells change in the loaded asset, and history keeps only the rows of a chunk that a step touched. The file is written
// once, when the step is complete.
#pragma once

#include "command/command.h"
#include "tiles/file.h"

typedef struct TarnMapEdit {
    TarnCall *call;
    TarnAssetRef asset;
    TarnTileGrid *grid; // change it only through the functions below
    uint32_t changed;   // cells
    // The row that was last changed.
    uint32_t layer;
    TarnCell row;
} TarnMapEdit;

#define TARN_MAP_PARAMETER TARN_REQUIRED("asset", ASSET, "The tile map.")

// Of the call's "asset". Fails while its file has a fault, since a save would write over that.
bool tarn_map_edit_begin(TarnCall *call, TarnMapEdit *edit);
bool tarn_map_edit_set(TarnMapEdit *edit, uint32_t layer, TarnCell cell, TarnCellValue value);
// For the palette, the layers and the settings: replaces the map with a changed copy. Its grid is stale afterwards.
bool tarn_map_edit_replace(TarnMapEdit *edit, const TarnTileGrid *changed);

static inline bool tarn_type_can_be_tile(const char *type) {
    return tarn_text_equal(type, "model") || tarn_text_equal(type, "mesh") || tarn_text_equal(type, "prefab") ||
           tarn_text_equal(type, "recipe");
}

void tarn_cell_write(TarnJsonWriter *writer, const char *key, TarnCell cell);
