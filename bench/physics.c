// What Tarn adds to Jolt: 2,000 falling boxes, against the same boxes in Jolt called directly. Then what a step costs
// when little moves in a large level, and what a saved state costs.
#include "core/jobs.h"
#include "core/platform.h"
#include "physics/simulation.h"
#include "physics_peer.h"

#include <stdio.h>
#include <tarn/scene.h>

#define BOX_COUNT 2000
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
static void lay_out(TarnVec3 *positions) {
    TarnRandom random = {1};
    for (int index = 0; index < BOX_COUNT; index++) {
        int row = index / 20 % 10;
        int layer = index / 200;
        positions[index].x = (float)(index % 20) * 1.6f + tarn_random_range(&random, -0.25f, 0.25f);
        positions[index].y = (float)layer * 1.5f + 1;
        positions[index].z = (float)row * 1.6f + tarn_random_range(&random, -0.25f, 0.25f);
    }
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

static void compare_falling(const TarnVec3 *positions, uint32_t threads) {
    tarn_jobs_set_thread_count(threads);
    TarnEntity last;
    TarnWorld *world = make_boxes(positions, BOX_COUNT, &last);
    PeerWorld *peer = peer_create(&positions->x, BOX_COUNT, (int)threads);
    double frame = 0;
    double physics = 0;
    double direct = 0;
    // Step by step in turn, so that other load on the machine falls on both alike.
    for (int step = 0; step < STEP_COUNT; step++) {
        double start = tarn_seconds();
        tarn_world_step(world);
        double middle = tarn_seconds();
        peer_step(peer);
        direct += tarn_seconds() - middle;
        frame += middle - start;
        physics += tarn_world_phase_seconds(world, TARN_PHASE_PHYSICS);
    }
    bool same = tarn_get(world, last, TarnTransform)->position.y == peer_height(peer, BOX_COUNT - 1);
    printf("%d falling boxes, %2u threads: Jolt %.2f ms a step; Tarn's physics phase %.2f ms (%.2fx), its whole frame "
           "%.2f ms (%.2fx); %s\n",
           BOX_COUNT, threads, direct * 1000 / STEP_COUNT, physics * 1000 / STEP_COUNT, physics / direct,
           frame * 1000 / STEP_COUNT, frame / direct,
           same ? "the last box ends at the same height" : "the runs differ");
    peer_destroy(peer);
    tarn_world_destroy(world);
}

static void measure_quiet_level(void) {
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
    double start = tarn_seconds();
    tarn_simulation_of(world);
    double building = tarn_seconds() - start;
    for (int step = 0; step < 60; step++) {
        tarn_world_step(world);
    }
    start = tarn_seconds();
    for (int step = 0; step < 1000; step++) {
        tarn_world_step(world);
    }
    printf("%u bodies with one awake: %.0f ms to make them, then %.3f ms a frame\n", tarn_world_entity_count(world),
           building * 1000, tarn_seconds() - start);
    tarn_world_destroy(world);
}

static void measure_saving(const TarnVec3 *positions) {
    TarnEntity last;
    TarnWorld *world = make_boxes(positions, 200, &last);
    for (int step = 0; step < 30; step++) {
        tarn_world_step(world);
    }
    TarnSimulation *simulation = tarn_simulation_of(world);
    TarnBuffer bytes = {0};
    double start = tarn_seconds();
    tarn_simulation_save(simulation, &bytes);
    double middle = tarn_seconds();
    tarn_simulation_restore(simulation, bytes.data, bytes.size, NULL);
    printf("200 bodies: a state of %zu KB, saved in %.2f ms and restored in %.2f ms\n", bytes.size / 1024,
           (middle - start) * 1000, (tarn_seconds() - middle) * 1000);
    tarn_buffer_free(&bytes);
    tarn_world_destroy(world);
}

int main(void) {
    static TarnVec3 positions[BOX_COUNT];
    lay_out(positions);
    uint32_t cores = tarn_jobs_thread_count();
    compare_falling(positions, 1);
    if (cores > 1) {
        compare_falling(positions, cores);
    }
    measure_quiet_level();
    measure_saving(positions);
    return 0;
}
