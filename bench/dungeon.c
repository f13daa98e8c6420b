// Generating dungeons, and finding paths through them.
#include "harness/bench.h"

#include "ecs/value.h"
#include "tiles/dungeon_build.h"

#include <tarn/paths.h>

enum {
    ROUNDS = 9,
    WALKERS = 100
};

static TarnDungeonDesign design_with(uint32_t rooms) {
    TarnDungeonDesign design;
    tarn_struct_init(&tarn_dungeon_design_struct, &design);
    design.rooms = rooms;
    design.locks = 3;
    return design;
}

BENCH(generate) {
    TarnDungeonDesign design = design_with(bench_size(20));
    BenchRow *row =
        bench_row((BenchWork){"Generate a dungeon of 20 rooms, with its map and entities", .unit = BENCH_MS});
    for (design.seed = 0; design.seed < ROUNDS; design.seed++) {
        TarnWorld *world = tarn_world_create(&(TarnWorldDescription){0});
        BENCH_TIME(&row->tarn) {
            TarnDungeonPlan plan = tarn_dungeon_plan(&design);
            bench_require(
                !tarn_entity_is_null(tarn_dungeon_build(world, (TarnAssetRef){0}, &design, &plan, &bench_error)));
            tarn_dungeon_plan_free(&plan);
        }
        tarn_world_destroy(world);
    }
}

BENCH(paths) {
    TarnDungeonDesign design = design_with(bench_size(20));
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){0});
    TarnDungeonPlan plan = tarn_dungeon_plan(&design);
    TarnEntity map = tarn_dungeon_build(world, (TarnAssetRef){0}, &design, &plan, &bench_error);
    BenchRow *row = bench_row((BenchWork){"Find a path between two of 20 rooms", .unit = BENCH_US, .per = WALKERS});
    bool all_found = true;
    for (int round = 0; round < ROUNDS; round++) {
        TarnRandom random = {1};
        BENCH_TIME(&row->tarn) {
            for (int i = 0; i < WALKERS; i++) {
                TarnCell from =
                    tarn_dungeon_cell(&plan, plan.rooms.items[tarn_random_below(&random, design.rooms)].center);
                TarnCell to =
                    tarn_dungeon_cell(&plan, plan.rooms.items[tarn_random_below(&random, design.rooms)].center);
                const TarnCell *cells;
                all_found &=
                    tarn_tiles_find_path(world, map, from, to, (TarnPathOptions){.diagonal = true}, &cells) > 0;
            }
        }
    }
    bench_agree(row, all_found);
    tarn_dungeon_plan_free(&plan);
    tarn_world_destroy(world);
}
