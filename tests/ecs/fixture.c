#include "fixture.h"

TARN_COMPONENT(Position, "Position", .type.fields = (const TarnField[]){TARN_FIELD(Position, value, ""), {0}});
TARN_COMPONENT(Velocity, "Velocity", .type.fields = (const TarnField[]){TARN_FIELD(Velocity, value, ""), {0}},
               .type.defaults = &(const Velocity){{1, 0, 0}});
TARN_COMPONENT(Caption, "Caption", .type.fields = (const TarnField[]){TARN_FIELD(Caption, text, ""), {0}},
               .type.defaults = &(const Caption){{"unnamed"}});
TARN_TAG(Frozen, "Frozen");

static void destroy_world(void *world) {
    tarn_world_destroy(world);
}

TarnWorld *test_world(bool playing) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = playing});
    test_defer(destroy_world, world);
    return world;
}

TarnEntity *create_movers(TarnWorld *world, uint32_t count) {
    TarnEntity *entities = TARN_ARENA_NEW(test_arena(), TarnEntity, count);
    for (uint32_t i = 0; i < count; i++) {
        entities[i] =
            tarn_entity_create_with(world, (const TarnComponent *[]){TARN_ID(Position), TARN_ID(Velocity)}, 2);
        tarn_write(world, entities[i], Position)->value.x = (float)i;
    }
    return entities;
}

uint32_t count_visited(TarnQuery *query) {
    uint32_t count = 0;
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        count += rows.count;
    }
    return count;
}
