// Paths across tile maps.
#include "core/hash.h"
#include "support/test.h"
#include "tiles/maps.h"

#include <stdlib.h>
#include <tarn/paths.h>
#include <tarn/scene.h>

#define SIDE 14

typedef struct Maze {
    TarnWorld *world;
    TarnEntity map;
    bool open[SIDE + 2][SIDE + 2]; // with a closed rim
} Maze;

static void destroy_world(void *world) {
    tarn_world_destroy(world);
}

static Maze empty_maze(void) {
    Maze maze = {.world = tarn_world_create(&(TarnWorldDescription){0})};
    test_defer(destroy_world, maze.world);
    maze.map = tarn_scene_spawn(maze.world, "Map", TARN_NO_ENTITY);
    tarn_add(maze.world, maze.map, TarnTileMap);
    TarnTileGrid *grid = tarn_tiles_own_grid(maze.world, maze.map, NULL);
    TarnTile tile = tarn_tile_defaults;
    tile.name = tarn_text_intern("floor");
    tarn_grid_put_tile(grid, &tile, NULL);
    tile.name = tarn_text_intern("crate");
    tile.walkable = false;
    tarn_grid_put_tile(grid, &tile, NULL);
    tarn_grid_put_layer(grid, "ground", NULL);
    tarn_grid_put_layer(grid, "things", NULL);
    return maze;
}

// Half of the closed cells are holes, and half have a crate on another layer.
static void fill(Maze *maze, TarnRandom *random, uint32_t closed_percent) {
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        TarnCell cell = {1 + i % SIDE, 0, 1 + i / SIDE};
        bool open = maze->open[cell.z][cell.x] = tarn_random_below(random, 100) >= closed_percent;
        tarn_tiles_set(maze->world, maze->map, "ground", cell, open || i % 2 ? "floor" : NULL, 0, NULL);
        tarn_tiles_set(maze->world, maze->map, "things", cell, !open && i % 2 ? "crate" : NULL, 0, NULL);
    }
}

// 0 for a step that is not allowed.
static uint32_t step_cost(const Maze *maze, TarnCell from, TarnCell to, bool diagonal) {
    int32_t reach = abs(from.x - to.x) + abs(from.z - to.z);
    if (!maze->open[to.z][to.x] || abs(from.x - to.x) > 1 || abs(from.z - to.z) > 1) {
        return 0;
    }
    return reach == 1 ? 10 : reach == 2 && diagonal && maze->open[from.z][to.x] && maze->open[to.z][from.x] ? 14 : 0;
}

// By relaxing every step until nothing changes. UINT32_MAX if there is no way.
static uint32_t least_cost(const Maze *maze, TarnCell from, TarnCell to, bool diagonal) {
    uint32_t costs[SIDE + 2][SIDE + 2] = {0};
    costs[from.z][from.x] = 1;
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t i = 0; i < SIDE * SIDE * 9; i++) {
            TarnCell cell = {1 + i / 9 % SIDE, 0, 1 + i / 9 / SIDE};
            TarnCell next = {cell.x + i % 3 - 1, 0, cell.z + i / 3 % 3 - 1};
            uint32_t step = costs[cell.z][cell.x] ? step_cost(maze, cell, next, diagonal) : 0;
            if (step && costs[cell.z][cell.x] + step - 1 < costs[next.z][next.x] - 1) {
                costs[next.z][next.x] = costs[cell.z][cell.x] + step;
                changed = true;
            }
        }
    }
    return costs[to.z][to.x] - 1;
}

TEST(paths_are_legal_and_shortest_in_random_mazes) {
    Maze maze = empty_maze();
    TarnRandom random = {4};
    uint32_t found = 0;
    for (uint32_t round = 0; round < 400; round++) {
        fill(&maze, &random, round % 45);
        TarnCell from = {1 + (int32_t)(round % SIDE), 0, 1 + (int32_t)tarn_random_below(&random, SIDE)};
        TarnCell to = {1 + (int32_t)tarn_random_below(&random, SIDE), 0, 1 + (int32_t)(round / 3 % SIDE)};
        bool diagonal = round % 2;
        const TarnCell *cells = NULL;
        uint32_t count =
            tarn_tiles_find_path(maze.world, maze.map, from, to, (TarnPathOptions){.diagonal = diagonal}, &cells);
        uint32_t cost = count ? 0 : UINT32_MAX;
        for (uint32_t i = 1; i < count; i++) {
            assert_int_not_equal(step_cost(&maze, cells[i - 1], cells[i], diagonal), 0);
            cost += step_cost(&maze, cells[i - 1], cells[i], diagonal);
        }
        assert_int_equal(cost, least_cost(&maze, from, to, diagonal));
        assert_true(!count || (tarn_cell_equal(cells[0], from) && tarn_cell_equal(cells[count - 1], to)));
        found += count > 0;
    }
    assert_uint_in_range(found, 150, 350);
}

TEST(blockers_and_limits_stop_a_search_and_searching_again_allocates_nothing) {
    Maze maze = empty_maze();
    for (int32_t x = -600; x <= 600; x++) {
        tarn_tiles_set(maze.world, maze.map, "ground", (TarnCell){x, 0, 0}, "floor", 0, NULL);
    }
    tarn_write(maze.world, maze.map, TarnTransform)->position = tarn_vec3(0, 5, 10);
    TarnEntity door = tarn_scene_spawn(maze.world, "Door", TARN_NO_ENTITY);
    tarn_write(maze.world, door, TarnTransform)->position = tarn_vec3(3.5f, 6.2f, 10.5f);
    tarn_add_tag(maze.world, door, TarnPathBlocker);
    const TarnCell *cells = NULL;
    TarnCell from = {-600, 0, 0};
    TarnCell to = {600, 0, 0};
    TarnPathOptions through = {.ignore_blockers = true};
    uint64_t allocations = 0;
    for (int round = 0; round < 2; round++) {
        allocations = tarn_allocation_count();
        assert_int_equal(tarn_tiles_find_path(maze.world, maze.map, from, to, (TarnPathOptions){0}, &cells), 0);
        assert_int_equal(tarn_tiles_find_path(maze.world, maze.map, from, to, through, &cells), 1201);
    }
    assert_int_equal(tarn_allocation_count(), allocations);
    tarn_entity_set_enabled(maze.world, door, false);
    assert_int_equal(tarn_tiles_find_path(maze.world, maze.map, from, to, (TarnPathOptions){0}, &cells), 1201);
    assert_int_equal(tarn_tiles_find_path(maze.world, maze.map, from, to, (TarnPathOptions){.max_cells = 99}, &cells),
                     0);
    assert_int_equal(tarn_tiles_find_path(maze.world, maze.map, from, (TarnCell){INT32_MAX, 0, 0}, through, &cells), 0);
    assert_int_equal(tarn_tiles_find_path(maze.world, door, from, to, through, &cells), 0);
}
