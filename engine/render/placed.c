#include "render/placed.h"

#include "ecs/module.h"

#include <tarn/render.h>

typedef struct Cached {
    const TarnComponent *component;
    TarnQuery *query;
} Cached;

typedef TARN_ARRAY(Cached) Queries;

static void *create_queries(TarnWorld *world) {
    (void)world;
    return TARN_NEW(Queries);
}

static void destroy_queries(void *state) {
    Queries *queries = state;
    tarn_array_free(queries);
    tarn_free(queries);
}

static const TarnModule queries_module = {
    .name = "placed_queries", .create = create_queries, .destroy = destroy_queries};

static TarnQuery *query_for(TarnWorld *world, const TarnComponent *component) {
    Queries *queries = tarn_world_module(world, &queries_module);
    for (uint32_t i = 0; i < queries->count; i++) {
        if (queries->items[i].component == component) {
            return queries->items[i].query;
        }
    }
    TarnQuery *query =
        tarn_query_create(world, &(TarnQueryDescription){.terms = {{component, 0}, TARN_READ(TarnWorldTransform)}});
    tarn_array_push(queries, (Cached){component, query});
    return query;
}

TarnRows tarn_placed_rows(TarnWorld *world, const TarnComponent *component) {
    return tarn_query_rows(query_for(world, component));
}

const void *tarn_placed_first(TarnWorld *world, const TarnComponent *component) {
    TarnRows rows = tarn_placed_rows(world, component);
    if (!tarn_rows_next(&rows)) {
        return NULL;
    }
    const void *value = tarn_rows_column(&rows, component);
    tarn_rows_stop(&rows);
    return value;
}

uint32_t tarn_placed_count(TarnWorld *world, const TarnComponent *component) {
    return tarn_query_count(query_for(world, component));
}

const void *tarn_component_if_enabled(const TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    const void *value = tarn_component_get(world, entity, component);
    return value && tarn_component_is_enabled(world, entity, component) ? value : NULL;
}

TarnEntity tarn_camera_active(TarnWorld *world) {
    TarnEntity found = TARN_NO_ENTITY;
    int32_t order = 0;
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnCamera)); tarn_rows_next(&rows);) {
        const TarnCamera *cameras = tarn_column(&rows, TarnCamera);
        for (uint32_t i = 0; i < rows.count; i++) {
            // Of equals, the newest: it is also the one that is drawn last, and so seen.
            bool wins = tarn_entity_is_null(found) || cameras[i].order < order ||
                        (cameras[i].order == order && rows.entities[i].index > found.index);
            if (cameras[i].active && wins) {
                found = rows.entities[i];
                order = cameras[i].order;
            }
        }
    }
    return found;
}
