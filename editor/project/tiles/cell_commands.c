// Painting and reading the cells of tile maps.
#include "project/tiles/edits.h"
#include "project/tiles/regions.h"

#include <stdlib.h>

// clang-format off
#define LAYER TARN_PARAMETER("layer", STRING, "By default the first.")
#define CELLS TARN_REQUIRED("cells", LIST, "Each is [x, y, z], with y the level.")
#define ENDS TARN_REQUIRED("from", LIST, "A cell, [x, y, z]."), TARN_REQUIRED("to", LIST, "Another; both are included.")
#define BRUSH                                                                                                          \
    TARN_REQUIRED("tile", STRING, "A name in the palette; null erases.", .nullable = true),                            \
    TARN_PARAMETER("turns", INTEGER, "Quarter turns about +Y.", .min = -3, .max = 3)
// clang-format on

static bool read_cell(TarnCall *call, const char *name, const TarnJson *json, TarnCell *cell) {
    int64_t parts[3] = {0};
    bool valid = tarn_json_is(json, TARN_JSON_ARRAY) && json->count == 3;
    for (size_t i = 0; valid && i < 3; i++) {
        valid = tarn_json_integer(tarn_json_at(json, i), &parts[i]) && parts[i] >= -TARN_CELL_REACH &&
                parts[i] < TARN_CELL_REACH;
    }
    *cell = (TarnCell){(int32_t)parts[0], (int32_t)parts[1], (int32_t)parts[2]};
    return valid || tarn_call_reject(call, "%s: a cell is [x, y, z], in whole numbers from %d to %d", name,
                                     -TARN_CELL_REACH, TARN_CELL_REACH - 1);
}

static bool call_cell(TarnCall *call, const char *name, TarnCell *cell) {
    return read_cell(call, name, tarn_call_json(call, name), cell);
}

typedef struct Stroke {
    TarnMapEdit edit;
    uint32_t layer;
    TarnCellValue value;
    TarnCells cells;
} Stroke;

static bool begin_stroke(TarnCall *call, Stroke *stroke) {
    *stroke = (Stroke){0};
    if (!tarn_map_edit_begin(call, &stroke->edit)) {
        return false;
    }
    int32_t layer = tarn_grid_find_layer(stroke->edit.grid, tarn_call_string(call, "layer", NULL), call->error);
    stroke->layer = (uint32_t)layer;
    return layer >= 0 || tarn_call_reject(call, NULL);
}

static bool read_brush(TarnCall *call, Stroke *stroke) {
    const char *name = tarn_call_string(call, "tile", NULL);
    int32_t tile = name ? tarn_grid_find_tile(stroke->edit.grid, name, call->error) : 0;
    stroke->value = name ? tarn_cell_value((uint32_t)tile, (uint32_t)tarn_call_integer(call, "turns", 0)) : 0;
    return tile >= 0 || tarn_call_reject(call, NULL);
}

static bool read_cells(TarnCall *call, Stroke *stroke) {
    TARN_JSON_EACH(json, tarn_call_json(call, "cells")) {
        TarnCell cell;
        if (!read_cell(call, "cells", json, &cell)) {
            return false;
        }
        tarn_array_push(&stroke->cells, cell);
    }
    return true;
}

static bool end_stroke(TarnCall *call, Stroke *stroke, bool succeeded) {
    tarn_array_free(&stroke->cells);
    tarn_json_write_integer(call->result, "changed", stroke->edit.changed);
    return succeeded;
}

static bool paint_stroke(TarnCall *call, Stroke *stroke, bool valid) {
    for (uint32_t i = 0; valid && i < stroke->cells.count; i++) {
        valid = tarn_map_edit_set(&stroke->edit, stroke->layer, stroke->cells.items[i], stroke->value);
    }
    return end_stroke(call, stroke, valid);
}

static bool paint_tiles(TarnCall *call) {
    Stroke stroke;
    return paint_stroke(call, &stroke,
                        begin_stroke(call, &stroke) && read_brush(call, &stroke) && read_cells(call, &stroke));
}

TARN_COMMAND(paint_tiles, .name = "tile.paint", .title = "Paint Tiles", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Puts a tile in cells of a map, and saves it. Gives how many \"changed\", as all strokes do.",
             .parameters = {TARN_MAP_PARAMETER, CELLS, BRUSH, LAYER});

static bool erase_tiles(TarnCall *call) {
    Stroke stroke;
    return paint_stroke(call, &stroke, begin_stroke(call, &stroke) && read_cells(call, &stroke));
}

TARN_COMMAND(erase_tiles, .name = "tile.erase", .title = "Erase Tiles", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Empties cells of a map.", .parameters = {TARN_MAP_PARAMETER, CELLS, LAYER});

static bool draw_line(TarnCall *call) {
    Stroke stroke;
    TarnCell from;
    TarnCell to;
    bool valid = begin_stroke(call, &stroke) && read_brush(call, &stroke) && call_cell(call, "from", &from) &&
                 call_cell(call, "to", &to);
    if (valid) {
        tarn_cells_of_line(from, to, &stroke.cells);
    }
    return paint_stroke(call, &stroke, valid);
}

TARN_COMMAND(draw_line, .name = "tile.line", .title = "Line of Tiles", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Paints a line whose cells are joined by their sides.",
             .parameters = {TARN_MAP_PARAMETER, ENDS, BRUSH, LAYER});

static bool draw_rectangle(TarnCall *call) {
    Stroke stroke;
    TarnCell from;
    TarnCell to;
    return paint_stroke(
        call, &stroke,
        begin_stroke(call, &stroke) && read_brush(call, &stroke) && call_cell(call, "from", &from) &&
            call_cell(call, "to", &to) &&
            tarn_cells_of_box(from, to, tarn_call_bool(call, "outline", false), &stroke.cells, call->error));
}

TARN_COMMAND(draw_rectangle, .name = "tile.rectangle", .title = "Rectangle of Tiles", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Paints a rectangle, or with corners on different levels a box.",
             .parameters = {TARN_MAP_PARAMETER, ENDS, BRUSH, LAYER,
                            TARN_PARAMETER("outline", BOOL, "Only its sides.")});

static bool fill_tiles(TarnCall *call) {
    Stroke stroke;
    TarnCell cell;
    return paint_stroke(call, &stroke,
                        begin_stroke(call, &stroke) && read_brush(call, &stroke) && call_cell(call, "cell", &cell) &&
                            tarn_cells_of_flood(stroke.edit.grid, stroke.layer, cell, &stroke.cells, call->error));
}

TARN_COMMAND(fill_tiles, .name = "tile.fill", .title = "Fill with Tiles", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Paints the joined cells of one level that hold the same tile or none, up to the map's bounds.",
             .parameters = {TARN_MAP_PARAMETER, TARN_REQUIRED("cell", LIST, "Where to start, [x, y, z]."), BRUSH,
                            LAYER});

static bool rotate_tiles(TarnCall *call) {
    Stroke stroke;
    uint32_t turns = (uint32_t)tarn_call_integer(call, "turns", 1);
    bool valid = begin_stroke(call, &stroke) && read_cells(call, &stroke);
    for (uint32_t i = 0; valid && i < stroke.cells.count; i++) {
        TarnCellValue value = tarn_grid_get(stroke.edit.grid, stroke.layer, stroke.cells.items[i]);
        valid = !value || tarn_map_edit_set(&stroke.edit, stroke.layer, stroke.cells.items[i],
                                            tarn_cell_value(tarn_cell_tile(value), tarn_cell_turns(value) + turns));
    }
    return end_stroke(call, &stroke, valid);
}

TARN_COMMAND(rotate_tiles, .name = "tile.rotate", .title = "Rotate Tiles", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Turns the tiles in cells.",
             .parameters = {
                 TARN_MAP_PARAMETER, CELLS,
                 TARN_PARAMETER("turns", INTEGER, "Quarter turns about +Y to add; by default 1.", .min = -3, .max = 3),
                 LAYER});

typedef struct Found {
    TarnCell cell;
    uint32_t layer;
} Found;

typedef TARN_ARRAY(Found) FoundList;

static int compare_found(const void *a, const void *b) {
    const Found *first = a;
    const Found *second = b;
    int order = tarn_cell_compare(first->cell, second->cell);
    return order ? order : (int)first->layer - (int)second->layer;
}

static void find_in_layer(const TarnTileGrid *grid, uint32_t layer, TarnCell least, TarnCell most, FoundList *found) {
    for (uint32_t i = 0; i < grid->layers.items[layer].chunks.count; i++) {
        const TarnTileChunk *chunk = &grid->layers.items[layer].chunks.items[i];
        for (uint32_t index = 0; chunk->origin.y >= least.y && chunk->origin.y <= most.y && index < TARN_CHUNK_CELLS;
             index++) {
            TarnCell cell = tarn_chunk_cell(chunk->origin, index);
            if (chunk->cells[index] && cell.x >= least.x && cell.x <= most.x && cell.z >= least.z && cell.z <= most.z) {
                tarn_array_push(found, (Found){cell, layer});
            }
        }
    }
}

static bool write_found(TarnCall *call, const TarnTileGrid *grid, const FoundList *found) {
    uint32_t begin;
    uint32_t end;
    if (!tarn_call_page(call, found->count, &begin, &end)) {
        return false;
    }
    tarn_json_begin_array(call->result, "cells");
    for (uint32_t i = begin; i < end && i < found->count; i++) {
        TarnCellValue value = tarn_grid_get(grid, found->items[i].layer, found->items[i].cell);
        tarn_json_begin_object(call->result, NULL);
        tarn_cell_write(call->result, "cell", found->items[i].cell);
        tarn_json_write_string(call->result, "layer", grid->layers.items[found->items[i].layer].name);
        tarn_json_write_string(call->result, "tile", grid->palette.items[tarn_cell_tile(value)].name);
        tarn_json_write_integer(call->result, "turns", tarn_cell_turns(value));
        tarn_json_end_object(call->result);
    }
    tarn_json_end_array(call->result);
    return true;
}

static bool get_tiles(TarnCall *call) {
    TarnMapEdit edit;
    TarnCell least;
    TarnCell most;
    if (!tarn_map_edit_begin(call, &edit) || !call_cell(call, "from", &least) ||
        !call_cell(call, tarn_call_json(call, "to") ? "to" : "from", &most)) {
        return false;
    }
    const char *name = tarn_call_string(call, "layer", NULL);
    if (name && tarn_grid_find_layer(edit.grid, name, call->error) < 0) {
        return tarn_call_reject(call, NULL);
    }
    tarn_corners_sort(&least, &most);
    FoundList found = {0};
    for (uint32_t layer = 0; layer < edit.grid->layers.count; layer++) {
        if (!name || tarn_text_equal(name, edit.grid->layers.items[layer].name)) {
            find_in_layer(edit.grid, layer, least, most, &found);
        }
    }
    if (found.count > 1) {
        qsort(found.items, found.count, sizeof(Found), compare_found);
    }
    bool written = write_found(call, edit.grid, &found);
    tarn_array_free(&found);
    return written;
}

TARN_COMMAND(get_tiles, .name = "tile.get", .title = "Get Tiles", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Gives the \"cells\" of a box that hold something, each {cell, layer, tile, turns}.",
             .parameters = {TARN_MAP_PARAMETER, TARN_REQUIRED("from", LIST, "A cell, [x, y, z]."),
                            TARN_PARAMETER("to", LIST, "The opposite corner; by default the same cell."),
                            TARN_PARAMETER("layer", STRING, "By default all."), TARN_PAGING_PARAMETERS});
