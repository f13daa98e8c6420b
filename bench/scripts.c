// 10,000 scripts that each rotate their entity, the same work as a C system, and in Godot; and the cost of a
// checkpoint.
#include "harness/godot.h"

#include "script/scripts.h"

#include <string.h>
#include <tarn/scene.h>
#include <tarn/system.h>

#define FRAMES 60
#define ROUNDS 2

static const char *const scripts[][2] = {
    {"scripts/Rotate.lua", "return {fields = {speed = 1.0}, on_fixed_update = function(self, dt)\n"
                           "  self.entity:rotate(tarn.up, self.speed * dt)\n"
                           "end}"},
    {"scripts/Multiply.lua", "return {fields = {speed = 1.0}, on_fixed_update = function(self, dt)\n"
                             "  local transform = self.entity.Transform\n"
                             "  transform.rotation = transform.rotation * tarn.axis_angle(tarn.up, self.speed * dt)\n"
                             "end}"},
    {"scripts/Empty.lua", "return {on_fixed_update = function() end}"},
};

enum {
    SPIN,
    ROTATE,
    MULTIPLY,
    EMPTY,
    CASE_COUNT
};

static const struct {
    const char *component;
    BenchWork work;
} cases[CASE_COUNT] = {
    {"Spin", {"Turn 10,000 entities with a C system, a frame", BENCH_GODOT, .most_ratio = 1.0 / 20}},
    {"Rotate", {"Turn them with a Lua script each", BENCH_GODOT, .most_ratio = 1 / 1.25}},
    {"Multiply", {"Turn 10,000 entities in Lua through Transform and operators", BENCH_GODOT}},
    {"Empty", {"A frame of 10,000 empty Lua callbacks"}},
};

static float turn_of(const TarnWorld *world) {
    return tarn_get(world, tarn_entity_last_child(world, TARN_NO_ENTITY), TarnTransform)->rotation.y;
}

static void measure_state(TarnWorld *world) {
    BenchRow *saving = bench_row((BenchWork){"Save the state of 10,000 scripts"});
    BenchRow *hashing = bench_row((BenchWork){"Hash the state of 10,000 scripts"});
    TarnBuffer bytes = {0};
    void *state = tarn_world_module(world, &tarn_script_module);
    for (int round = 0; round < 9; round++) {
        tarn_buffer_resize(&bytes, 0);
        BENCH_TIME(&saving->tarn) {
            tarn_script_module.save(state, &bytes);
        }
        BENCH_TIME(&hashing->tarn) {
            tarn_script_module.hash(state, &(TarnHasher){0});
        }
    }
    tarn_buffer_free(&bytes);
}

// Both engines run their frames back to back, so each finds its own data in the processor's caches.
static TarnWorld *run_frames(BenchRow *row, const char *component, uint32_t count) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true});
    for (uint32_t i = 0; i < count; i++) {
        bench_require(tarn_entity_add_by_name(world, tarn_scene_spawn(world, "Turner", TARN_NO_ENTITY), component, NULL,
                                              &bench_error));
    }
    tarn_world_step(world);
    for (int frame = 1; frame < FRAMES; frame++) {
        BENCH_TIME(&row->tarn) {
            tarn_world_step(world);
        }
    }
    return world;
}

static void run_godot(BenchRow *const *rows, TarnWorld *const *worlds, uint32_t count) {
    BenchSamples turns = {0};
    const BenchMeasure measures[] = {{"frame", &rows[SPIN]->peer},
                                     {"frame", &rows[ROTATE]->peer},
                                     {"frame", &rows[MULTIPLY]->peer},
                                     {"turn", &turns},
                                     {0}};
    if (bench_godot_run(rows[SPIN], "scripts", tarn_arena_format(bench_arena(), "%u %d", count, FRAMES), measures)) {
        double turn = bench_godot_result(&turns);
        for (int i = SPIN; i <= MULTIPLY; i++) {
            bench_agree(rows[i], fabs(turn_of(worlds[i]) - turn) < 1e-4);
        }
    }
}

BENCH(rotate) {
    uint32_t count = bench_size(10000);
    TarnScriptSource sources[TARN_COUNT(scripts)];
    for (size_t i = 0; i < TARN_COUNT(scripts); i++) {
        sources[i] = (TarnScriptSource){.path = scripts[i][0], .text = scripts[i][1], .size = strlen(scripts[i][1])};
    }
    tarn_scripts_set(sources, TARN_COUNT(sources), NULL, NULL);
    BenchRow *rows[CASE_COUNT];
    for (int i = 0; i < CASE_COUNT; i++) {
        rows[i] = bench_row(cases[i].work);
    }
    for (int round = 0; round < ROUNDS; round++) {
        TarnWorld *worlds[CASE_COUNT];
        for (int i = 0; i < CASE_COUNT; i++) {
            worlds[i] = run_frames(rows[i], cases[i].component, count);
        }
        run_godot(rows, worlds, count);
        if (round == 0) {
            measure_state(worlds[ROTATE]);
        }
        for (int i = 0; i < CASE_COUNT; i++) {
            tarn_world_destroy(worlds[i]);
        }
    }
    tarn_scripts_clear();
}
