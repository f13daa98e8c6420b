// Carrying transforms down the tree, against a loop over plain arrays in which parents come first.
#include "harness/bench.h"

#include "core/jobs.h"

#include <tarn/query.h>
#include <tarn/render.h>
#include <tarn/scene.h>

#define NO_PARENT UINT32_MAX

typedef struct Arrays {
    uint32_t count;
    uint32_t *parents;
    TarnTransform *locals;
    TarnMat4 *matrices;
} Arrays;

static void propagate(const Arrays *arrays) {
    for (uint32_t i = 0; i < arrays->count; i++) {
        const TarnTransform *transform = &arrays->locals[i];
        TarnMat4 local = tarn_mat4_compose(transform->position, transform->rotation, transform->scale);
        uint32_t parent = arrays->parents[i];
        arrays->matrices[i] = parent == NO_PARENT ? local : tarn_mat4_multiply(&arrays->matrices[parent], &local);
    }
}

static void move_all(const Arrays *arrays, TarnQuery *query) {
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        TarnTransform *transforms = tarn_column(&rows, TarnTransform);
        for (uint32_t i = 0; i < rows.count; i++) {
            transforms[i].position.x += 1;
        }
    }
    for (uint32_t i = 0; i < arrays->count; i++) {
        arrays->locals[i].position.x += 1;
    }
}

// Each has ten members.
typedef enum Family {
    FLAT,
    CHAIN,
    SCATTERED // a chain whose members lie in three tables
} Family;

static void compare(BenchWork work, Family family, BenchRow *still) {
    uint32_t count = bench_size(100000);
    work.per = count;
    BenchRow *row = bench_row(work);
    TarnWorld *world = tarn_world_create(NULL);
    TarnEntity *entities = TARN_ARENA_NEW(bench_arena(), TarnEntity, count);
    Arrays arrays = {count, TARN_ARENA_NEW(bench_arena(), uint32_t, count),
                     TARN_ARENA_NEW(bench_arena(), TarnTransform, count),
                     TARN_ARENA_NEW(bench_arena(), TarnMat4, count)};
    for (uint32_t i = 0; i < count; i++) {
        arrays.parents[i] = i % 10 == 0 ? NO_PARENT : family == FLAT ? i - i % 10 : i - 1;
        entities[i] = tarn_scene_spawn(world, "Entity", i % 10 ? entities[arrays.parents[i]] : TARN_NO_ENTITY);
        if (family == SCATTERED && i % 3 > 0) {
            tarn_component_add(world, entities[i], i % 3 == 1 ? TARN_ID(TarnSpin) : TARN_ID(TarnPrimitive));
        }
        TarnTransform *transform = tarn_write(world, entities[i], TarnTransform);
        transform->rotation = tarn_quat_from_axis_angle(tarn_vec3(0.6f, 0, 0.8f), (float)(i % 97));
        arrays.locals[i] = *transform;
    }
    TarnQuery *query = tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_WRITE(TarnTransform)}});
    for (int round = 0; round < bench_rounds(61); round++) {
        move_all(&arrays, query);
        BENCH_TIME(&row->peer) {
            propagate(&arrays);
        }
        BENCH_TIME(&row->tarn) {
            tarn_world_update_transforms(world);
        }
        if (still) {
            BENCH_TIME(&still->tarn) {
                tarn_world_update_transforms(world);
            }
        }
    }
    for (uint32_t i = 0; i < count * 16; i++) {
        bench_agree(row, tarn_get(world, entities[i / 16], TarnWorldTransform)->matrix.m[i % 16] ==
                             arrays.matrices[i / 16].m[i % 16]);
    }
    tarn_world_destroy(world);
}

BENCH(propagate) {
    BenchWork work = {"Propagate 100,000 transforms that all moved, each", "A plain array", BENCH_NS,
                      .most_ratio = 1.3};
    compare(work, FLAT,
            bench_row((BenchWork){"Propagate 100,000 transforms if none moved, in all", .unit = BENCH_US, .most = 10}));
    tarn_jobs_set_thread_count(1);
    work.title = "The same on one thread";
    compare(work, FLAT, NULL);
    work.title = "The same on one thread, in chains of ten";
    compare(work, CHAIN, NULL);
    tarn_jobs_set_thread_count(0);
    work.title = "Propagate 100,000 in chains of ten that cross three archetypes";
    work.most_ratio = 0;
    compare(work, SCATTERED, NULL);
}
