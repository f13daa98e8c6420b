// A tile map of 256 by 256 cells: editing it, drawing it, and making it solid.
#include "harness/editor.h"

#include "command/history.h"
#include "render/stage/stage.h"
#include "render/target.h"
#include "tiles/maps.h"

#define MAP "'asset': 'assets/map.tiles.json'"

// No two neighbours are alike, which is the worst case for the file and for merging colliders.
static TarnEditor *open_map(int32_t rows) {
    TarnEditor *editor = tarn_project_open_editor(bench_project("empty"), &bench_error);
    bench_require(editor != NULL);
    bench_command(editor, "asset.create_tiles", BENCH_JSON("{'path': 'assets/map.tiles.json'}"));
    bench_command(editor, "entity.create",
                  BENCH_JSON("{'name': 'Map', 'components': {'TileMap': {'map': 'assets/map.tiles.json'}}}"));
    bench_command(editor, "tile.rectangle",
                  BENCH_JSON("{" MAP ", 'from': [0, 0, 0], 'to': [255, 0, %d], 'tile': 'floor'}", rows - 1));
    TarnBuffer cells = {0};
    for (int32_t i = 0; i < 128 * rows; i++) {
        tarn_buffer_format(&cells, "%s[%d, 0, %d]", i ? "," : "", i % 128 * 2 + i / 128 % 2, i / 128);
    }
    bench_command(editor, "tile.paint", BENCH_JSON("{" MAP ", 'cells': [%s], 'tile': 'wall'}", cells.data));
    tarn_buffer_free(&cells);
    return editor;
}

// All that the renderer does on the CPU before it draws.
static void prepare_drawing(TarnEditor *editor) {
    tarn_stage_update(tarn_stage(tarn_editor_world(editor)), true);
}

static void measure_editing(TarnEditor *editor) {
    BenchRow *first = bench_row((BenchWork){"Tile map of 256 by 256: ready all for drawing", .unit = BENCH_MS});
    BenchRow *move =
        bench_row((BenchWork){"Paint one more cell of a stroke, ready for drawing", .unit = BENCH_MS, .most = 4});
    BenchRow *end = bench_row((BenchWork){"End a stroke, which saves the map", .unit = BENCH_MS, .most = 50});
    BenchRow *undo = bench_row((BenchWork){"Undo a stroke, saved and ready for drawing", .unit = BENCH_MS, .most = 50});
    BenchRow *memory = bench_row((BenchWork){"History for a stroke of 20 cells", .unit = BENCH_BYTES});
    BENCH_TIME(&first->tarn) {
        prepare_drawing(editor);
    }
    for (int32_t round = 0; round < 9; round++) {
        size_t before = tarn_history_memory(editor);
        tarn_gesture_begin(editor, "Paint Tiles");
        for (int32_t x = 0; x < 20; x++) {
            const char *parameters =
                BENCH_JSON("{" MAP ", 'cells': [[%d, 0, %d]], 'tile': 'wall', 'turns': 1}", x, round);
            BENCH_TIME(&move->tarn) {
                bench_command(editor, "tile.paint", parameters);
                prepare_drawing(editor);
            }
        }
        BENCH_TIME(&end->tarn) {
            tarn_gesture_end(editor);
            prepare_drawing(editor);
        }
        bench_add(&memory->tarn, (double)(tarn_history_memory(editor) - before));
        BENCH_TIME(&undo->tarn) {
            bench_command(editor, "edit.undo", NULL);
            prepare_drawing(editor);
        }
        bench_command(editor, "edit.redo", NULL);
    }
}

static void measure_play(TarnEditor *editor) {
    BenchRow *start = bench_row((BenchWork){"Start Play, with all its colliders", .unit = BENCH_MS});
    BenchRow *idle = bench_row((BenchWork){"A step in which no cell changes", .unit = BENCH_US});
    BenchRow *change =
        bench_row((BenchWork){"A step that sets a cell, with its collider", .unit = BENCH_MS, .most = 2});
    BENCH_TIME(&start->tarn) {
        bench_command(editor, "play.start", BENCH_JSON("{'paused': true}"));
        tarn_world_step(tarn_editor_world(editor));
    }
    TarnWorld *world = tarn_editor_world(editor);
    TarnEntity map = tarn_tile_maps(world).items[0];
    for (int32_t i = 0; i < 50; i++) {
        BENCH_TIME(&idle->tarn) {
            tarn_world_step(world);
        }
        BENCH_TIME(&change->tarn) {
            bench_require(tarn_tiles_set(world, map, NULL, (TarnCell){i, 0, 100}, NULL, 0, &bench_error));
            tarn_world_step(world);
        }
    }
    TarnHit hit;
    TarnRay down = {{60.5f, 9, 100.5f}, {0, -1, 0}};
    bench_agree(change, tarn_physics_raycast(world, down, 20, NULL, &hit));
    down.origin.x = 40.5f;
    bench_agree(change, !tarn_physics_raycast(world, down, 20, NULL, &hit));
}

BENCH(tiles) {
    // The stage needs an open device.
    TarnTarget *target = tarn_target_create(8, 8, &bench_error);
    bench_require(target != NULL);
    TarnEditor *editor = open_map((int32_t)bench_size(256));
    measure_editing(editor);
    measure_play(editor);
    tarn_editor_destroy(editor);
    tarn_target_destroy(target);
}
