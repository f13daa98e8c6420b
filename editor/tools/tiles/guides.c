// What the brush draws over the viewport: the grid of its level, the cells that it is on, and what it will do.
#include "tools/fields/fields.h"
#include "tools/tiles/tiles.h"
#include "tools/viewport/targets.h"
#include "tools/viewport/viewport.h"

#define GRID_REACH 6
#define ERASING 0xff6a5affu

typedef struct Guides {
    TarnViewport *viewport;
    TarnMat4 matrix; // from cells to the world
} Guides;

static void draw_line(const Guides *guides, TarnVec3 from, TarnVec3 to, float thickness, TarnRgba color) {
    tarn_eye_draw_line(&guides->viewport->eye, tarn_ui_draw_list(guides->viewport->ui),
                       tarn_mat4_point(&guides->matrix, from), tarn_mat4_point(&guides->matrix, to), thickness, color);
}

static void draw_grid_edge(const Guides *guides, TarnVec3 center, TarnVec3 from, TarnVec3 to) {
    float strength = 1 - tarn_vec3_distance(center, tarn_vec3_lerp(from, to, 0.5f)) / GRID_REACH;
    if (strength > 0) {
        draw_line(guides, from, to, 1, tarn_rgba_fade(TARN_VIEWPORT_WHITE, 0.6f * strength));
    }
}

// It fades away from the pointer, so that it never covers the level.
static void draw_grid(const Guides *guides, TarnCell cell) {
    TarnVec3 center = {(float)cell.x + 0.5f, (float)cell.y, (float)cell.z + 0.5f};
    for (int32_t z = cell.z - GRID_REACH; z <= cell.z + GRID_REACH; z++) {
        for (int32_t x = cell.x - GRID_REACH; x <= cell.x + GRID_REACH; x++) {
            TarnVec3 corner = {(float)x, center.y, (float)z};
            draw_grid_edge(guides, center, corner, tarn_vec3(corner.x + 1, corner.y, corner.z));
            draw_grid_edge(guides, center, corner, tarn_vec3(corner.x, corner.y, corner.z + 1));
        }
    }
}

static void draw_outline(const Guides *guides, TarnCell least, TarnCell most, TarnRgba color) {
    tarn_corners_sort(&least, &most);
    const float xs[] = {(float)least.x, (float)most.x + 1, (float)most.x + 1, (float)least.x};
    const float zs[] = {(float)least.z, (float)least.z, (float)most.z + 1, (float)most.z + 1};
    for (size_t i = 0; i < 4; i++) {
        draw_line(guides, tarn_vec3(xs[i], (float)least.y, zs[i]),
                  tarn_vec3(xs[(i + 1) % 4], (float)least.y, zs[(i + 1) % 4]), 2, color);
    }
}

static void draw_status(TarnTileTool *tool, TarnViewport *viewport, TarnTileTarget target, bool erases) {
    TarnUi *ui = viewport->ui;
    TarnTileBrush brush = tool->settings->brush;
    bool paints = !erases && brush != TARN_BRUSH_ROTATE && brush != TARN_BRUSH_PICK && target.tile >= 0;
    const char *what = tarn_title_of_name(tarn_ui_arena(ui), tarn_tile_brush_names[erases ? TARN_BRUSH_ERASE : brush]);
    const char *where = tool->has_cell ? tarn_ui_format(ui, "cell %d, %d, %d", tool->cell.x, tool->cell.y, tool->cell.z)
                                       : tarn_ui_format(ui, "level %d", tool->settings->level);
    tarn_viewport_label(viewport, "brush", (TarnVec2){viewport->rect.x + 8, viewport->rect.y + 8}, (TarnVec2){0, 0},
                        tarn_ui_format(ui, "%s%s%s  ·  %s  ·  %s", what, paints ? " " : "",
                                       paints ? target.grid->palette.items[target.tile].name : "",
                                       target.grid->layers.items[target.layer].name, where));
    tarn_viewport_label(viewport, "brush_keys",
                        (TarnVec2){viewport->rect.x + 8, viewport->rect.y + viewport->rect.height - 8},
                        (TarnVec2){0, 1}, "Shift erases  ·  Ctrl picks  ·  Esc stops");
}

void tarn_tile_guides_draw(TarnEditor *editor) {
    TarnTileTool *tool = tarn_tile_tool(editor);
    TarnViewport *viewport = tarn_viewport(editor);
    TarnTileTarget target = tarn_tile_target(tool);
    const TarnTileStroke *stroke = &tool->stroke;
    TarnMat4 placed = tarn_placed_matrix(viewport->world, target.entity);
    TarnMat4 cells = tarn_mat4_compose(tarn_vec3(0, 0, 0), TARN_QUAT_IDENTITY, target.grid->cell_size);
    Guides guides = {viewport, tarn_mat4_multiply(&placed, &cells)};
    bool shifted = stroke->active ? stroke->erases : tool->has_cell && tarn_ui_modifiers(viewport->ui) & TARN_UI_SHIFT;
    bool erases = tool->settings->brush == TARN_BRUSH_ERASE || (shifted && tool->settings->brush < TARN_BRUSH_ROTATE);
    TarnRgba color = erases ? ERASING : TARN_VIEWPORT_HOT;
    if (tool->has_cell) {
        draw_grid(&guides, tool->cell);
        draw_outline(&guides, tool->cell, tool->cell, color);
    }
    if (stroke->active && !stroke->in_gesture) {
        TarnCell least = stroke->first;
        TarnCell most = stroke->last;
        draw_outline(&guides, least, stroke->brush == TARN_BRUSH_RECTANGLE ? most : least, color);
        tarn_corners_sort(&least, &most);
        tarn_viewport_readout(viewport,
                              tarn_ui_format(viewport->ui, "%d × %d", most.x - least.x + 1, most.z - least.z + 1));
    }
    draw_status(tool, viewport, target, erases);
}
