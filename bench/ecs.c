// The ECS against plain arrays and EnTT, through the public API and with change tracking on.
#include "harness/bench.h"

#include "ecs/module.h"
#include "ecs_peer.h"

#include <string.h>
#include <tarn/scene.h>

#define ENTT "EnTT 3.16"

typedef struct Position {
    TarnVec3 value;
} Position;

typedef struct Velocity {
    TarnVec3 value;
} Velocity;

typedef struct Health {
    float points;
} Health;

TARN_COMPONENT(Health, "Health");
TARN_COMPONENT(Position, "Position");
TARN_COMPONENT(Velocity, "Velocity", .type.defaults = &(const Velocity){{1, 2, 3}});

// Eight tags make 256 archetypes.
static TarnComponent tags[8];

__attribute__((noinline)) static void integrate(Position *positions, const Velocity *velocities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        positions[i].value = tarn_vec3_add(positions[i].value, velocities[i].value);
    }
}

static TarnEntity create_mover(TarnWorld *world, uint32_t tag_bits) {
    const TarnComponent *components[2 + TARN_COUNT(tags)] = {TARN_ID(Position), TARN_ID(Velocity)};
    uint32_t count = 2;
    for (uint32_t bit = 0; bit < TARN_COUNT(tags); bit++) {
        if (tag_bits >> bit & 1) {
            components[count++] = &tags[bit];
        }
    }
    return tarn_entity_create_with(world, components, count);
}

static void compare_iteration(const char *title, uint32_t archetypes) {
    uint32_t count = bench_size(1000000);
    BenchRow *row = bench_row((BenchWork){title, "A plain array", BENCH_NS, .per = count, .most_ratio = 1.15});
    TarnWorld *world = tarn_world_create(NULL);
    Position *positions = TARN_NEW_ARRAY(Position, count);
    Velocity *velocities = TARN_NEW_ARRAY(Velocity, count);
    TarnEntity *entities = TARN_NEW_ARRAY(TarnEntity, count);
    for (uint32_t i = 0; i < count; i++) {
        entities[i] = create_mover(world, i % archetypes);
        velocities[i].value = tarn_vec3((float)(i % 1000), 2, 3);
        *tarn_write(world, entities[i], Velocity) = velocities[i];
    }
    TarnQuery *query =
        tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_WRITE(Position), TARN_READ(Velocity)}});
    for (int round = 0; round < bench_rounds(101); round++) {
        BENCH_TIME(&row->peer) {
            integrate(positions, velocities, count);
        }
        BENCH_TIME(&row->tarn) {
            for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
                integrate(tarn_column(&rows, Position), tarn_column(&rows, Velocity), rows.count);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        bench_agree(row, tarn_get(world, entities[i], Position)->value.x == positions[i].value.x);
    }
    tarn_free(entities);
    tarn_free(positions);
    tarn_free(velocities);
    tarn_world_destroy(world);
}

BENCH(iterate) {
    compare_iteration("Iterate 1 million entities in one archetype, each", 1);
    compare_iteration("The same in 256 archetypes", 256);
}

typedef enum Stage {
    CREATE,
    GET,
    TOGGLE,
    DESTROY,
    MEMORY,
    STAGE_COUNT
} Stage;

typedef struct Life {
    uint32_t count;
    const uint32_t *order; // a shuffle of the entities' numbers
    BenchRow *rows[STAGE_COUNT];
} Life;

// The same steps as in ecs_peer.cpp.
static double live_in_tarn(const Life *life, bool in_scene) {
    TarnEntity *entities = TARN_NEW_ARRAY(TarnEntity, life->count);
    memset(entities, 1, life->count * sizeof *entities);
    size_t before = bench_memory();
    TarnWorld *world = tarn_world_create(NULL);
    BENCH_TIME(&life->rows[CREATE]->tarn) {
        const TarnComponent *const components[] = {TARN_ID(Position), TARN_ID(Velocity)};
        for (uint32_t i = 0; i < life->count && !in_scene; i++) {
            entities[i] = tarn_entity_create_with(world, components, TARN_COUNT(components));
            tarn_write(world, entities[i], Position)->value.x = (float)i;
        }
        for (uint32_t i = 0; i < life->count && in_scene; i++) {
            entities[i] = tarn_scene_spawn(world, "Entity", TARN_NO_ENTITY);
            tarn_write(world, entities[i], TarnTransform)->position.x = (float)i;
        }
    }
    bench_add(&life->rows[MEMORY]->tarn, (double)(bench_memory() - before));
    double sum = 0;
    BENCH_TIME(&life->rows[GET]->tarn) {
        for (uint32_t i = 0; i < life->count && !in_scene; i++) {
            sum += tarn_get(world, entities[life->order[i]], Position)->value.x;
        }
        for (uint32_t i = 0; i < life->count && in_scene; i++) {
            sum += tarn_get(world, entities[life->order[i]], TarnTransform)->position.x;
        }
    }
    BENCH_TIME(&life->rows[TOGGLE]->tarn) {
        for (uint32_t i = 0; i < life->count; i++) {
            tarn_add(world, entities[i], Health)->points = 1;
        }
        for (uint32_t i = 0; i < life->count; i++) {
            tarn_remove(world, entities[i], Health);
        }
    }
    BENCH_TIME(&life->rows[DESTROY]->tarn) {
        for (uint32_t i = 0; i < life->count; i++) {
            tarn_entity_destroy(world, entities[i]);
        }
    }
    sum += tarn_world_entity_count(world);
    tarn_world_destroy(world);
    tarn_free(entities);
    return sum;
}

static Life plan_life(uint32_t count, const BenchWork works[STAGE_COUNT]) {
    uint32_t *order = TARN_ARENA_NEW(bench_arena(), uint32_t, count);
    TarnRandom random = {1};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = tarn_random_below(&random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    Life life = {count, order};
    for (int i = 0; i < STAGE_COUNT; i++) {
        BenchWork work = works[i];
        work.unit = i == MEMORY ? BENCH_BYTES : BENCH_NS;
        work.per = count;
        life.rows[i] = bench_row(work);
    }
    return life;
}

BENCH(bare) {
    static const BenchWork works[STAGE_COUNT] = {
        {"Create 1 million entities with two components, each", ENTT, .most_ratio = 1},
        {"Get a component of each, in random order", ENTT, .most_ratio = 1},
        {"Add a component to each, and remove it", ENTT, .most_ratio = 2},
        {"Destroy each", ENTT, .most_ratio = 1},
        {"Memory of an entity with two 12-byte components", ENTT, .most = 50},
    };
    Life life = plan_life(bench_size(1000000), works);
    BenchRow **rows = life.rows;
    EnttSamples samples = {&rows[CREATE]->peer, &rows[GET]->peer, &rows[TOGGLE]->peer, &rows[DESTROY]->peer,
                           &rows[MEMORY]->peer};
    for (int round = 0; round < bench_rounds(9); round++) {
        double sum = live_in_tarn(&life, false);
        double other;
        if (!live_in_entt(life.count, life.order, &samples, &other)) {
            bench_note(rows[CREATE], "EnTT is not installed; `make bench` fetches it from conda-forge.");
            continue;
        }
        for (int i = CREATE; i <= DESTROY; i++) {
            bench_agree(rows[i], sum == other);
        }
    }
}

BENCH(scene_entity) {
    static const BenchWork works[STAGE_COUNT] = {
        {"Create 1 million scene entities (id, name, links, transforms), each"},
        {"Get the Transform of each scene entity, in random order"},
        {"Add a component to each scene entity, and remove it"},
        {"Destroy each scene entity"},
        {"Memory of a scene entity"},
    };
    Life life = plan_life(bench_size(1000000), works);
    for (int round = 0; round < bench_rounds(3); round++) {
        live_in_tarn(&life, true);
    }
}

TARN_AT_LOAD(register_tags) {
    static const char *const names[] = {"Tag0", "Tag1", "Tag2", "Tag3", "Tag4", "Tag5", "Tag6", "Tag7"};
    for (size_t i = 0; i < TARN_COUNT(tags); i++) {
        tags[i].type.name = names[i];
        tarn_component_register_at_load(&tags[i]);
    }
}
