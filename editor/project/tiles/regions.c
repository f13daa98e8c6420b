#include "project/tiles/regions.h"

#include <stdlib.h>

void tarn_cells_of_line(TarnCell from, TarnCell to, TarnCells *cells) {
    int32_t *parts[] = {&from.x, &from.z, &from.y};
    const int32_t spans[] = {to.x - from.x, to.z - from.z, to.y - from.y};
    int64_t taken[3] = {0};
    tarn_array_push(cells, from);
    while (!tarn_cell_equal(from, to)) {
        // The axis whose next border the line crosses first.
        int next = -1;
        for (int axis = 0; axis < 3; axis++) {
            if (taken[axis] < abs(spans[axis]) &&
                (next < 0 || (2 * taken[axis] + 1) * abs(spans[next]) < (2 * taken[next] + 1) * abs(spans[axis]))) {
                next = axis;
            }
        }
        if (next < 0) {
            return;
        }
        taken[next]++;
        *parts[next] += spans[next] < 0 ? -1 : 1;
        tarn_array_push(cells, from);
    }
}

static void sort_pair(int32_t *least, int32_t *most) {
    int32_t first = *least;
    if (first > *most) {
        *least = *most;
        *most = first;
    }
}

void tarn_corners_sort(TarnCell *least, TarnCell *most) {
    sort_pair(&least->x, &most->x);
    sort_pair(&least->y, &most->y);
    sort_pair(&least->z, &most->z);
}

static bool fail_too_many(TarnError *error) {
    return tarn_fail(error, "one stroke covers at most %u cells", TARN_MAX_STROKE_CELLS);
}

bool tarn_cells_of_box(TarnCell from, TarnCell to, bool outline, TarnCells *cells, TarnError *error) {
    tarn_corners_sort(&from, &to);
    int64_t width = to.x - from.x + 1;
    int64_t depth = to.z - from.z + 1;
    int64_t inside = outline && width > 2 && depth > 2 ? (width - 2) * (depth - 2) : 0;
    if ((width * depth - inside) * (to.y - from.y + 1) > TARN_MAX_STROKE_CELLS) {
        return fail_too_many(error);
    }
    for (int32_t y = from.y; y <= to.y; y++) {
        for (int32_t z = from.z; z <= to.z; z++) {
            int32_t step = inside > 0 && z != from.z && z != to.z ? to.x - from.x : 1;
            for (int32_t x = from.x; x <= to.x; x += step) {
                tarn_array_push(cells, (TarnCell){x, y, z});
            }
        }
    }
    return true;
}

static bool lies_over(TarnCell cell, TarnCell least, TarnCell most) {
    return cell.x >= least.x && cell.x <= most.x && cell.z >= least.z && cell.z <= most.z;
}

bool tarn_cells_of_flood(const TarnTileGrid *grid, uint32_t layer, TarnCell start, TarnCells *cells, TarnError *error) {
    static const int8_t sides[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    TarnCell least;
    TarnCell most;
    if (!tarn_grid_bounds(grid, &least, &most) || !lies_over(start, least, most)) {
        return tarn_fail(error, "there is nothing around that cell to stop a fill; draw a rectangle instead");
    }
    uint32_t tile = tarn_cell_tile(tarn_grid_get(grid, layer, start));
    uint32_t first = cells->count;
    TarnMap seen = {0};
    tarn_map_put(&seen, tarn_cell_key(start), 0);
    tarn_array_push(cells, start);
    for (uint32_t i = first; i < cells->count && seen.count <= TARN_MAX_STROKE_CELLS; i++) {
        for (size_t side = 0; side < TARN_COUNT(sides); side++) {
            TarnCell cell = {cells->items[i].x + sides[side][0], start.y, cells->items[i].z + sides[side][1]};
            if (lies_over(cell, least, most) && tarn_cell_tile(tarn_grid_get(grid, layer, cell)) == tile &&
                tarn_map_put(&seen, tarn_cell_key(cell), 0)) {
                tarn_array_push(cells, cell);
            }
        }
    }
    tarn_map_free(&seen);
    return cells->count - first <= TARN_MAX_STROKE_CELLS || fail_too_many(error);
}
