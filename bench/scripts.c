// 10,000 scripts that each rotate their entity, beside the same work as a C system; and the cost of a checkpoint.
#include "measure.h"

#include "script/scripts.h"

#include <stdio.h>
#include <string.h>
#include <tarn/scene.h>
#include <tarn/system.h>

#define ENTITY_COUNT 10000
#define ROUNDS 60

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

static const char *const cases[][3] = {
    {"Spin", "{\"axis\": [0, 1, 0], \"speed\": 1}", "C system"},
    {"Rotate", NULL, "Lua, entity:rotate"},
    {"Multiply", NULL, "Lua, through Transform and operators"},
    {"Empty", NULL, "Lua, an empty callback"},
};

static float turn_of(const TarnWorld *world) {
    return tarn_get(world, tarn_entity_last_child(world, TARN_NO_ENTITY), TarnTransform)->rotation.y;
}

static void measure_state(TarnWorld *world) {
    Samples saving = {0};
    Samples hashing = {0};
    TarnBuffer bytes = {0};
    void *state = tarn_world_module(world, &tarn_script_module);
    for (int round = 0; round < 9; round++) {
        tarn_buffer_resize(&bytes, 0);
        sample_begin(&saving);
        tarn_script_module.save(state, &bytes);
        sample_end(&saving);
        sample_begin(&hashing);
        tarn_script_module.hash(state, &(TarnHasher){0});
        sample_end(&hashing);
    }
    printf("Their state is %.1f MB: %.2f ms to save, %.2f ms to hash\n", (double)bytes.size / 1e6,
           median(&saving) * 1e3, median(&hashing) * 1e3);
    tarn_buffer_free(&bytes);
}

int main(void) {
    TarnScriptSource sources[TARN_COUNT(scripts)];
    for (size_t i = 0; i < TARN_COUNT(scripts); i++) {
        sources[i] = (TarnScriptSource){.path = scripts[i][0], .text = scripts[i][1], .size = strlen(scripts[i][1])};
    }
    tarn_scripts_set(sources, TARN_COUNT(sources), NULL, NULL);
    TarnWorld *worlds[TARN_COUNT(cases)];
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        worlds[i] = tarn_world_create(&(TarnWorldDescription){.playing = true});
        for (int count = 0; count < ENTITY_COUNT; count++) {
            tarn_entity_add_by_name(worlds[i], tarn_scene_spawn(worlds[i], "Turner", TARN_NO_ENTITY), cases[i][0],
                                    cases[i][1], NULL);
        }
    }
    Samples frames[TARN_COUNT(cases)] = {0};
    Samples phases[TARN_COUNT(cases)] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < TARN_COUNT(cases); i++) {
            sample_begin(&frames[i]);
            tarn_world_step(worlds[i]);
            sample_end(&frames[i]);
            phases[i].seconds[phases[i].count++] = tarn_world_phase_seconds(worlds[i], TARN_PHASE_FIXED);
        }
    }
    printf("%d entities that turn; medians of %d frames\n%-40s %10s %14s %10s\n", ENTITY_COUNT, ROUNDS, "", "frame ms",
           "turning, ns each", "frame / C");
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        printf("%-40s %10.2f %16.0f %10.1f\n", cases[i][2], median(&frames[i]) * 1e3,
               median(&phases[i]) * 1e9 / ENTITY_COUNT, median(&frames[i]) / median(&frames[0]));
    }
    measure_state(worlds[1]);
    bool agree = fabsf(turn_of(worlds[0]) - turn_of(worlds[1])) < 1e-4f &&
                 fabsf(turn_of(worlds[0]) - turn_of(worlds[2])) < 1e-4f;
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        tarn_world_destroy(worlds[i]);
    }
    tarn_scripts_clear();
    if (!agree) {
        puts("The scripts did not turn their entities as C did.");
    }
    return agree ? 0 : 1;
}
