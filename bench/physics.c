// 2,000 falling boxes, against the same boxes in Jolt called directly and in Godot. Then what a step costs when little
// moves in a large level, and what a saved state costs.
#include "harness/godot.h"

#include "core/jobs.h"
#include "physics/simulation.h"
#include "physics_peer.h"

#include <tarn/scene.h>

#define ROUNDS 3
#define STEP_COUNT 240
#define LEVEL_SIDE 224

static TarnEntity add_box(TarnWorld *world, TarnVec3 position, bool dynamic) {
    TarnEntity entity = tarn_scene_spawn(world, "Box", TARN_NO_ENTITY);
    tarn_write(world, entity, TarnTransform)->position = position;
    tarn_add(world, entity, TarnCollider);
    if (dynamic) {
        tarn_add(world, entity, TarnRigidBody);
    }
    return entity;
}

// Ten layers, a little out of line, so that some columns stand and some topple.
static TarnVec3 *lay_out(int count) {
    TarnVec3 *positions = TARN_ARENA_NEW(bench_arena(), TarnVec3, count);
    TarnRandom random = {1};
    int columns = count > 2000 ? 50 : 20;
    int per_layer = count / 10;
    for (int index = 0; index < count; index++) {
        int row = index % per_layer / columns;
        int layer = index / per_layer;
        positions[index].x = (float)(index % columns) * 1.6f + tarn_random_range(&random, -0.25f, 0.25f);
        positions[index].y = (float)layer * 1.5f + 1;
        positions[index].z = (float)row * 1.6f + tarn_random_range(&random, -0.25f, 0.25f);
    }
    return positions;
}

static TarnWorld *make_boxes(const TarnVec3 *positions, int count, TarnEntity *last) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true});
    tarn_write(world, add_box(world, tarn_vec3(0, -0.5f, 0), false), TarnCollider)->size = tarn_vec3(200, 1, 200);
    for (int index = 0; index < count; index++) {
        *last = add_box(world, positions[index], true);
    }
    tarn_simulation_of(world);
    return world;
}

static double mean_height(const TarnWorld *world) {
    double sum = 0;
    TARN_EACH_IN_SCENE(entity, world) {
        sum += tarn_get(world, entity, TarnTransform)->position.y;
    }
    return sum / (tarn_world_entity_count(world) - 1);
}

// Another solver topples other columns, so the heaps can only be alike.
static void run_godot(BenchRow *row, const TarnVec3 *positions, int count, double height) {
    TarnBuffer input = {0};
    tarn_buffer_format(&input, "%d\n", STEP_COUNT);
    for (int i = 0; i < count; i++) {
        tarn_buffer_format(&input, "%g %g %g\n", positions[i].x, positions[i].y, positions[i].z);
    }
    BenchSamples heights = {0};
    if (bench_godot_run(row, "physics", input.data,
                        (BenchMeasure[]){{"step", &row->peer}, {"height", &heights}, {0}})) {
        double other = bench_godot_result(&heights);
        bench_agree(row, other > height / 2 && other < height * 2);
        bench_note(row, "Godot uses Bullet, on one thread. Its boxes end %.1f m high on average, and Tarn's %.1f m.",
                   other, height);
    }
    tarn_buffer_free(&input);
}

BENCH(boxes) {
    int count = (int)bench_size(2000);
    BenchRow *jolt = bench_row((BenchWork){"2,000 falling boxes, a whole frame", "Jolt alone", .most_ratio = 1.15});
    BenchRow *godot = bench_row((BenchWork){"2,000 falling boxes, a whole frame", BENCH_GODOT, .most_ratio = 1.0 / 3});
    const TarnVec3 *positions = lay_out(count);
    for (int round = 0; round < ROUNDS; round++) {
        TarnEntity last;
        TarnWorld *world = make_boxes(positions, count, &last);
        PeerWorld *peer = peer_create(&positions->x, count, (int)tarn_jobs_thread_count());
        double frames = 0;
        double direct = 0;
        // Step by step in turn, so that other load on the machine falls on both alike.
        for (int step = 0; step < STEP_COUNT; step++) {
            double start = bench_seconds();
            tarn_world_step(world);
            double middle = bench_seconds();
            peer_step(peer);
            direct += bench_seconds() - middle;
            frames += middle - start;
        }
        bench_add(&jolt->tarn, frames / STEP_COUNT);
        bench_add(&godot->tarn, frames / STEP_COUNT);
        bench_add(&jolt->peer, direct / STEP_COUNT);
        bench_agree(jolt, tarn_get(world, last, TarnTransform)->position.y == peer_height(peer, count - 1));
        run_godot(godot, positions, count, mean_height(world));
        peer_destroy(peer);
        tarn_world_destroy(world);
    }
}

BENCH(quiet_level) {
    BenchRow *row = bench_row((BenchWork){"A frame of 52,201 bodies of which one is awake", .unit = BENCH_US});
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true});
    TarnEntity roller = TARN_NO_ENTITY;
    for (int x = 0; x < LEVEL_SIDE; x++) {
        for (int z = 0; z < LEVEL_SIDE; z++) {
            add_box(world, tarn_vec3((float)x, -0.5f, (float)z), false);
            if (x % 5 == 0 && z % 5 == 0) {
                roller = add_box(world, tarn_vec3((float)x, 0.5f, (float)z), true);
            }
        }
    }
    tarn_write(world, roller, TarnRigidBody)->can_sleep = false;
    for (int step = 0; step < 60; step++) {
        tarn_world_step(world);
    }
    for (int step = 0; step < 1000; step++) {
        BENCH_TIME(&row->tarn) {
            tarn_world_step(world);
        }
    }
    tarn_world_destroy(world);
}

BENCH(state) {
    BenchRow *saving = bench_row((BenchWork){"Save the state of 200 bodies"});
    BenchRow *restoring = bench_row((BenchWork){"Restore the state of 200 bodies"});
    int count = (int)bench_size(200);
    TarnEntity last;
    TarnWorld *world = make_boxes(lay_out(count), count, &last);
    for (int step = 0; step < 30; step++) {
        tarn_world_step(world);
    }
    TarnSimulation *simulation = tarn_simulation_of(world);
    TarnBuffer bytes = {0};
    for (int round = 0; round < 9; round++) {
        tarn_buffer_resize(&bytes, 0);
        BENCH_TIME(&saving->tarn) {
            tarn_simulation_save(simulation, &bytes);
        }
        BENCH_TIME(&restoring->tarn) {
            bench_require(tarn_simulation_restore(simulation, bytes.data, bytes.size, &bench_error));
        }
    }
    tarn_buffer_free(&bytes);
    tarn_world_destroy(world);
}
