// Turns the pointer in the viewport into strokes.
#include "command/history.h"
#include "project/tiles/edits.h"
#include "tiles/maps.h"
#include "tools/tiles/tiles.h"
#include "tools/viewport/picking.h"
#include "tools/viewport/vectors.h"

#include <stdlib.h>

// Beyond this a line or a rectangle shows only its outline.
#define MOST_GHOST_CELLS 4096
// How many levels a tile may reach above its own cell, for picking.
#define TALLEST_TILE 16

bool tarn_tile_brush_is_active(TarnEditor *editor) {
    if (!tarn_tool_is_visible(editor, &tarn_tiles_tool)) {
        return false;
    }
    TarnTileTool *tool = tarn_tile_tool(editor);
    TarnTileTarget target = tarn_tile_target(tool);
    bool shows_scene =
        tarn_editor_mode(editor) == TARN_MODE_EDIT || tarn_viewport_settings(editor)->editor_camera_in_play;
    return shows_scene && tool->settings->brush != TARN_BRUSH_OFF && !tarn_entity_is_null(target.entity) &&
           target.layer >= 0;
}

static bool find_cell(TarnTileTool *tool, TarnViewport *viewport, TarnVec2 point, TarnCell *cell) {
    TarnTileTarget target = tarn_tile_target(tool);
    TarnMat4 matrix = tarn_placed_matrix(viewport->world, target.entity);
    TarnMat4 inverse;
    TarnVec3 origin =
        tarn_mat4_point(&matrix, tarn_grid_position(target.grid, (TarnCell){0, tool->settings->level, 0}));
    TarnVec3 normal = tarn_vec3_normalize(tarn_vec3_cross(tarn_mat4_column(&matrix, 2), tarn_mat4_column(&matrix, 0)));
    TarnVec3 position;
    if (!tarn_mat4_invert(&matrix, &inverse) || !tarn_eye_on_plane(&viewport->eye, point, origin, normal, &position)) {
        return false;
    }
    *cell = tarn_grid_cell_at(target.grid, tarn_mat4_point(&inverse, position));
    cell->y = tool->settings->level;
    return tarn_cell_is_in_reach(*cell);
}

static bool pick_cell(TarnTileTool *tool, const TarnTileGrid *grid, TarnCell cell) {
    for (uint32_t layer = grid->layers.count; layer-- > 0;) {
        TarnCellValue value = grid->layers.items[layer].hidden ? 0 : tarn_grid_get(grid, layer, cell);
        if (value) {
            TarnTileSettings *settings = tool->settings;
            tarn_string_set(&settings->tile, grid->palette.items[tarn_cell_tile(value)].name);
            tarn_string_set(&settings->layer, grid->layers.items[layer].name);
            settings->turns = (int32_t)tarn_cell_turns(value);
            settings->level = cell.y;
            settings->brush = settings->brush == TARN_BRUSH_PICK ? TARN_BRUSH_PAINT : settings->brush;
            return true;
        }
    }
    return false;
}

// What is seen there, on whichever level and layer.
static void pick(TarnTileTool *tool, TarnViewport *viewport, TarnVec2 point) {
    TarnEntity entity = tarn_tile_target(tool).entity;
    tarn_tiles_show_ghost(viewport->world, entity, NULL);
    TarnPick hit;
    bool seen = tarn_viewport_hit(viewport, point, (TarnPickScope){0}, &hit) &&
                tarn_entity_is_within(viewport->world, hit.entity, entity);
    TarnCell cell = seen ? tarn_tiles_cell_at(viewport->world, entity, tarn_vec3_along(hit.point, hit.normal, -0.005f))
                         : tool->cell;
    const TarnTileGrid *grid = tarn_tile_target(tool).grid;
    // A floor hangs under its cell.
    if (!grid || !(seen || tool->has_cell) || pick_cell(tool, grid, cell) || !seen ||
        pick_cell(tool, grid, (TarnCell){cell.x, cell.y + 1, cell.z})) {
        return;
    }
    for (int32_t drop = 1; drop <= TALLEST_TILE; drop++) {
        if (pick_cell(tool, grid, (TarnCell){cell.x, cell.y - drop, cell.z})) {
            return;
        }
    }
}

static TarnRequest stroke_request(TarnTileTool *tool, const char *method, bool paints) {
    TarnTileTarget target = tarn_tile_target(tool);
    TarnRequest request = tarn_tile_request(tool, method);
    tarn_json_write_string(&request.parameters, "layer", target.grid->layers.items[target.layer].name);
    if (paints) {
        tarn_json_write_string(&request.parameters, "tile",
                               tool->stroke.erases ? NULL : target.grid->palette.items[target.tile].name);
        tarn_json_write_integer(&request.parameters, "turns", tool->settings->turns);
    }
    return request;
}

static bool send_span(TarnTileTool *tool, TarnCell from, TarnCell to) {
    bool is_rectangle = tool->stroke.brush == TARN_BRUSH_RECTANGLE;
    TarnRequest request = stroke_request(tool, is_rectangle ? "tile.rectangle" : "tile.line", true);
    tarn_cell_write(&request.parameters, "from", from);
    tarn_cell_write(&request.parameters, "to", to);
    if (is_rectangle) {
        tarn_json_write_bool(&request.parameters, "outline", tool->settings->outline);
    }
    return tarn_shell_send(&request, NULL);
}

static void send_fill(TarnTileTool *tool) {
    TarnRequest request = stroke_request(tool, "tile.fill", true);
    tarn_cell_write(&request.parameters, "cell", tool->cell);
    tarn_shell_send(&request, NULL);
}

static bool send_rotation(TarnTileTool *tool) {
    TarnRequest request = stroke_request(tool, "tile.rotate", false);
    tarn_json_begin_array(&request.parameters, "cells");
    tarn_cell_write(&request.parameters, NULL, tool->cell);
    tarn_json_end_array(&request.parameters);
    tarn_json_write_integer(&request.parameters, "turns", tool->stroke.erases ? -1 : 1);
    return tarn_shell_send(&request, NULL);
}

static void cancel(TarnEditor *editor) {
    TarnTileTool *tool = tarn_tile_tool(editor);
    if (tool->stroke.in_gesture) {
        tarn_gesture_cancel(editor);
    }
    tool->stroke = (TarnTileStroke){0};
}

static bool shift_is_held(const TarnTileTool *tool) {
    return tarn_ui_modifiers(tool->context->ui) & TARN_UI_SHIFT;
}

static bool picks(const TarnTileTool *tool) {
    return tool->settings->brush == TARN_BRUSH_PICK || tarn_ui_modifiers(tool->context->ui) & TARN_UI_CTRL;
}

// A quick pointer skips cells, so each move paints the line from the last.
static void drag_to_cell(TarnTileTool *tool) {
    TarnTileStroke *stroke = &tool->stroke;
    if (stroke->in_gesture &&
        !(stroke->brush == TARN_BRUSH_ROTATE ? send_rotation(tool) : send_span(tool, stroke->last, tool->cell))) {
        cancel(tool->context->editor);
    }
    stroke->last = tool->cell;
}

static void press(TarnTileTool *tool, TarnViewport *viewport, TarnVec2 point) {
    TarnTileBrush brush = tool->settings->brush;
    TarnTileTarget target = tarn_tile_target(tool);
    bool erases = brush == TARN_BRUSH_ERASE || shift_is_held(tool);
    if (picks(tool)) {
        pick(tool, viewport, point);
    } else if (target.grid->layers.items[target.layer].hidden) {
        tarn_ui_toast(viewport->ui, TARN_LOG_WARNING, "The layer \"%s\" is hidden",
                      target.grid->layers.items[target.layer].name);
    } else if (target.tile < 0) {
        tarn_ui_toast(viewport->ui, TARN_LOG_WARNING, "The palette is empty: drop a model or a prefab on it");
    } else if (tool->has_cell && brush == TARN_BRUSH_FILL) {
        tool->stroke.erases = erases;
        send_fill(tool);
    } else if (tool->has_cell) {
        bool is_free = brush != TARN_BRUSH_LINE && brush != TARN_BRUSH_RECTANGLE;
        tool->stroke = (TarnTileStroke){true, brush, erases, is_free, tool->cell, tool->cell};
        if (is_free) {
            tarn_gesture_begin(viewport->editor, brush == TARN_BRUSH_ROTATE ? "Rotate Tiles"
                                                 : erases                   ? "Erase Tiles"
                                                                            : "Paint Tiles");
        }
        drag_to_cell(tool);
    }
}

static void release(TarnTileTool *tool) {
    TarnError error;
    if (!tool->stroke.in_gesture) {
        send_span(tool, tool->stroke.first, tool->stroke.last);
    } else if (!tarn_gesture_finish(tool->context->editor, &error)) {
        tarn_ui_toast(tool->context->ui, TARN_LOG_ERROR, "%s", error.message);
    }
    tool->stroke = (TarnTileStroke){0};
}

static void list_ghost_cells(TarnTileTool *tool) {
    const TarnTileStroke *stroke = &tool->stroke;
    int64_t width = abs(stroke->last.x - stroke->first.x) + 1;
    int64_t depth = abs(stroke->last.z - stroke->first.z) + 1;
    bool is_solid = stroke->brush == TARN_BRUSH_RECTANGLE && !tool->settings->outline;
    TarnTileBrush brush = tool->settings->brush;
    if (!stroke->active) {
        if (tool->has_cell && brush != TARN_BRUSH_ERASE && brush != TARN_BRUSH_ROTATE && !picks(tool) &&
            !shift_is_held(tool)) {
            tarn_array_push(&tool->ghost, tool->cell);
        }
    } else if (stroke->in_gesture || (is_solid ? width * depth : 2 * (width + depth)) > MOST_GHOST_CELLS) {
        return;
    } else if (stroke->brush == TARN_BRUSH_LINE) {
        tarn_cells_of_line(stroke->first, stroke->last, &tool->ghost);
    } else {
        tarn_cells_of_box(stroke->first, stroke->last, tool->settings->outline, &tool->ghost, NULL);
    }
}

static void follow_pointer(TarnViewport *viewport, const TarnUiArea *area) {
    TarnTileTool *tool = tarn_tile_tool(viewport->editor);
    TarnTileStroke *stroke = &tool->stroke;
    bool is_ours = viewport->drag == TARN_DRAG_BRUSH;
    bool hovers =
        area->hovered && viewport->drag == TARN_DRAG_NOTHING && !tarn_ui_dragged(viewport->ui, TARN_DRAG_ASSETS, NULL);
    bool pressed = is_ours && area->pressed[TARN_UI_LEFT];
    tool->has_cell =
        (is_ours || hovers) && find_cell(tool, viewport, pressed ? area->press : area->pointer, &tool->cell);
    // So that the brush's keys act straight after a click in the palette.
    if (hovers && !tool->was_hovered && tarn_ui_keys_are_free(viewport->ui)) {
        tarn_tool_show(viewport->editor, &tarn_viewport_tool);
    }
    tool->was_hovered = hovers;
    // Something else, such as a program's undo, may have ended the gesture or changed the palette.
    if (stroke->active && (!is_ours || tarn_tile_target(tool).tile < 0 ||
                           (stroke->in_gesture && !tarn_gesture_is_open(viewport->editor)))) {
        cancel(viewport->editor);
    }
    if (pressed) {
        press(tool, viewport, area->press);
    } else if (stroke->active && tool->has_cell && !tarn_cell_equal(tool->cell, stroke->last)) {
        drag_to_cell(tool);
    }
    if (stroke->active && area->released[TARN_UI_LEFT]) {
        release(tool);
    }
    list_ghost_cells(tool);
}

TARN_AT_LOAD(register_tile_brush) {
    static const TarnViewportBrush brush = {tarn_tile_brush_is_active, follow_pointer, tarn_tile_guides_draw, cancel};
    tarn_viewport_brush_register(&brush);
}

void tarn_tile_brush_update(TarnTileTool *tool) {
    TarnEditor *editor = tool->context->editor;
    // Choosing one of the viewport's own tools puts the brush down.
    int32_t viewport_tool = (int32_t)tarn_viewport_settings(editor)->tool + 1;
    if (tool->viewport_tool != 0 && tool->viewport_tool != viewport_tool) {
        tool->settings->brush = TARN_BRUSH_OFF;
    }
    tool->viewport_tool = viewport_tool;
    TarnTileTarget target = tool->ghost.count > 0 ? tarn_tile_target(tool) : (TarnTileTarget){.tile = -1};
    bool shown = target.tile >= 0 && target.layer >= 0;
    TarnTileGhost ghost = {(uint32_t)target.layer, 0, tool->ghost.items, tool->ghost.count};
    if (shown && !(tool->stroke.active && tool->stroke.erases)) {
        ghost.value = tarn_cell_value((uint32_t)target.tile, (uint32_t)tool->settings->turns);
    }
    tarn_tiles_show_ghost(tarn_editor_world(editor), target.entity, shown ? &ghost : NULL);
    tool->ghost.count = 0;
}
