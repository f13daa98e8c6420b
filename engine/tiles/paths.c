// Paths across a world's tile maps.
#include "ecs/module.h"
#include "render/placed.h"
#include "tiles/maps.h"
#include "tiles/path_search.h"

#include <tarn/paths.h>

// In cells: what rests on a floor may sink into it a little.
#define FOOTING 0.1f

TARN_TAG(TarnPathBlocker, "PathBlocker", .type.help = "Keeps paths on tile maps out of the cell in which it stands.",
         .flags = TARN_COMPONENT_BUILT_IN, .category = "Gameplay");

// Only memory to reuse: nothing here outlives a search but its result.
typedef struct Paths {
    TarnGridSearch search;
    TarnMap blocked;
    TARN_ARRAY(TarnCell) cells;
} Paths;

static void *create_paths(TarnWorld *world) {
    (void)world;
    return TARN_NEW(Paths);
}

static void destroy_paths(void *state) {
    Paths *paths = state;
    tarn_grid_search_free(&paths->search);
    tarn_map_free(&paths->blocked);
    tarn_array_free(&paths->cells);
    tarn_free(paths);
}

static const TarnModule module = {.name = "paths", .create = create_paths, .destroy = destroy_paths};

typedef struct Walking {
    TarnGridQuery query;
    const TarnTileGrid *grid;
    const TarnMap *blocked;
    int32_t level;
} Walking;

static uint8_t walking_cost(const TarnGridQuery *query, TarnGridPoint point) {
    const Walking *walking = (const Walking *)query;
    const TarnTileGrid *grid = walking->grid;
    TarnCell cell = {point.x, walking->level, point.z};
    bool has_floor = false;
    for (uint32_t layer = 0; layer < grid->layers.count; layer++) {
        TarnCellValue value = tarn_grid_get(grid, layer, cell);
        if (value && !grid->palette.items[tarn_cell_tile(value)].walkable) {
            return 0;
        }
        has_floor |= value != 0;
    }
    return has_floor && !tarn_map_find(walking->blocked, tarn_cell_key(cell));
}

static TarnCell ground_cell(const TarnTileGrid *grid, const TarnMat4 *to_map, TarnVec3 position) {
    static const int32_t rises[] = {0, -1, -2, 1};
    TarnVec3 local = tarn_mat4_point(to_map, position);
    local.y += FOOTING * grid->cell_size.y;
    TarnCell cell = tarn_grid_cell_at(grid, local);
    for (size_t i = 0; i < TARN_COUNT(rises) && tarn_cell_is_in_reach(cell); i++) {
        TarnCell ground = {cell.x, cell.y + rises[i], cell.z};
        for (uint32_t layer = 0; layer < grid->layers.count; layer++) {
            if (tarn_grid_get(grid, layer, ground)) {
                return ground;
            }
        }
    }
    return cell;
}

static TarnMat4 world_to_map(const TarnWorld *world, TarnEntity map) {
    TarnMat4 matrix = tarn_entity_world_matrix(world, map);
    TarnMat4 inverse;
    tarn_mat4_invert(&matrix, &inverse);
    return inverse;
}

TarnCell tarn_tiles_ground_cell(TarnWorld *world, TarnEntity map, TarnVec3 position) {
    const TarnTileGrid *grid = tarn_tiles_grid(world, map, NULL);
    TarnMat4 to_map = world_to_map(world, map);
    return grid ? ground_cell(grid, &to_map, position) : (TarnCell){0};
}

static void find_blockers(TarnWorld *world, TarnEntity map, const TarnTileGrid *grid, TarnMap *blocked) {
    TarnMat4 to_map = world_to_map(world, map);
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnPathBlocker)); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            TarnMat4 matrix = tarn_entity_world_matrix(world, rows.entities[i]);
            tarn_map_put(blocked, tarn_cell_key(ground_cell(grid, &to_map, tarn_mat4_column(&matrix, 3))), 1);
        }
    }
}

uint32_t tarn_tiles_find_path(TarnWorld *world, TarnEntity map, TarnCell from, TarnCell to, TarnPathOptions options,
                              const TarnCell **cells) {
    Paths *paths = tarn_world_module(world, &module);
    const TarnTileGrid *grid = tarn_tiles_grid(world, map, NULL);
    *cells = NULL;
    if (!grid || from.y != to.y || !tarn_cell_is_in_reach(from) || !tarn_cell_is_in_reach(to)) {
        return 0;
    }
    tarn_map_clear(&paths->blocked);
    if (!options.ignore_blockers) {
        find_blockers(world, map, grid, &paths->blocked);
    }
    TarnGridQuery query = {{from.x, from.z}, {to.x, to.z}, walking_cost, options.diagonal, 0, options.max_cells};
    Walking walking = {query, grid, &paths->blocked, from.y};
    paths->cells.count = 0;
    tarn_grid_search(&paths->search, &walking.query);
    for (uint32_t i = 0; i < paths->search.path.count; i++) {
        TarnGridPoint point = paths->search.path.items[i];
        tarn_array_push(&paths->cells, (TarnCell){point.x, from.y, point.z});
    }
    *cells = paths->cells.items;
    return paths->cells.count;
}
