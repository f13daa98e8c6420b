#include "spawner.h"

#include "enemy.h"

static const TarnField fields[] = {
    TARN_FIELD(Spawner, prefab, "What comes out.", .asset_type = "prefab"),
    TARN_FIELD(Spawner, count, "How many are still to come.", .max = 100000),
    TARN_FIELD(Spawner, rate, "How many come in a second.", .min = 0.01, .max = 10000),
    TARN_FIELD(Spawner, delay, "Seconds of warning before the first.", .max = 600),
    TARN_FIELD(Spawner, radius, "Of the circle in which they appear.", .max = 30),
    TARN_FIELD(Spawner, due, "How near the next one is; at 1 it comes.", .hidden = true),
    {0},
};
static const Spawner defaults = {.count = 10, .rate = 5, .delay = 2, .radius = 2, .due = 1};
TARN_COMPONENT(Spawner, "Spawner", .type.help = "Pours out a prefab, and then goes, unless it is an Enemy itself.",
               .type.fields = fields, .type.defaults = &defaults, .category = "Arena");

static void run_spawners(const TarnRows *rows, const TarnFrame *frame) {
    TarnWorld *world = rows->world;
    Spawner *spawners = tarn_column(rows, Spawner);
    for (uint32_t row = 0; row < rows->count; row++) {
        Spawner *spawner = &spawners[row];
        if (!count_down(&spawner->delay, frame->delta)) {
            continue;
        }
        TarnVec3 center = world_position(world, rows->entities[row]);
        center.y = 0;
        spawner->due += spawner->rate * frame->delta;
        while (spawner->due >= 1 && spawner->count > 0) {
            spawn(world, spawner->prefab, tarn_vec3_add(center, random_offset(world, spawner->radius)));
            spawner->due--;
            spawner->count--;
        }
        if (spawner->count == 0 && !tarn_has(world, rows->entities[row], Enemy)) {
            tarn_entity_destroy(world, rows->entities[row]);
        }
    }
}

TARN_SYSTEM(run_spawners, .phase = TARN_PHASE_POST_FIXED, .each = run_spawners, .terms = {TARN_WRITE(Spawner)});
