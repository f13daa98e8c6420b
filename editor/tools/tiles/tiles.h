// The tile tool's state, which its files share. Its panel chooses the brush, and the viewport is where it paints.
#pragma once

#include "project/tiles/regions.h"
#include "tools/asset_browser/thumbnails.h"
#include "tools/asset_tool/asset_tool.h"

extern const TarnTool tarn_tiles_tool;

typedef enum TarnTileBrush {
    TARN_BRUSH_OFF,
    TARN_BRUSH_PAINT,
    TARN_BRUSH_ERASE,
    TARN_BRUSH_LINE,
    TARN_BRUSH_RECTANGLE,
    TARN_BRUSH_FILL,
    TARN_BRUSH_ROTATE,
    TARN_BRUSH_PICK,
} TarnTileBrush;

extern const char *const tarn_tile_brush_names[];

typedef struct TarnTileSettings {
    TarnAssetRef asset;
    TarnTileBrush brush;
    TarnString tile;
    TarnString layer;
    int32_t level;
    int32_t turns;
    bool outline;
} TarnTileSettings;

// From a press to its release.
typedef struct TarnTileStroke {
    bool active;
    TarnTileBrush brush;
    bool erases;
    bool in_gesture;
    TarnCell first;
    TarnCell last;
} TarnTileStroke;

typedef struct TarnTileTool {
    TarnToolContext *context;
    TarnTileSettings *settings;
    TarnThumbnails *thumbnails;
    TarnAssetHandle handle; // keeps the map loaded
    TarnAssetRef held;
    uint64_t selection_revision;
    int32_t viewport_tool; // as last seen, plus 1
    // Interned names of what is being renamed, or NULL.
    const char *renamed_layer;
    const char *renamed_tile;

    TarnTileStroke stroke;
    bool was_hovered;
    bool has_cell; // under the pointer, in this frame
    TarnCell cell;
    TarnCells ghost;
} TarnTileTool;

// What the brush acts on now. It lasts until the next command.
typedef struct TarnTileTarget {
    const TarnTileGrid *grid; // NULL with no map
    TarnEntity entity;        // null if the scene does not show the map
    int32_t layer;            // positions, or -1 if the map has none
    int32_t tile;
} TarnTileTarget;

// tiles.c
TarnTileTool *tarn_tile_tool(TarnEditor *editor);
TarnTileTarget tarn_tile_target(TarnTileTool *tool);
// With "asset" written.
TarnRequest tarn_tile_request(TarnTileTool *tool, const char *method);

// brush.c. Update once in each frame, after the viewport.
bool tarn_tile_brush_is_active(TarnEditor *editor);
void tarn_tile_brush_update(TarnTileTool *tool);

// guides.c
void tarn_tile_guides_draw(TarnEditor *editor);

// layers.c and palette.c
void tarn_tile_layers_draw(TarnTileTool *tool);
void tarn_tile_palette_draw(TarnTileTool *tool);
void tarn_tile_entry_draw(TarnTileTool *tool);
