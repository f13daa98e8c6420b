// The module's life, and the order of a step.
#include "physics/simulation.h"

#include "core/log.h"
#include "core/sort.h"

#include <string.h>

// Below this many awake bodies, waking other threads costs more than they save.
#define PARALLEL_BODY_COUNT 128

_Static_assert(TARN_LAYER_COUNT == TARN_JOLT_LAYERS, "the bridge has room for every layer");

static TarnVec3 default_gravity(void) {
    return ((const TarnPhysicsSettings *)TARN_ID(TarnPhysicsSettings)->type.defaults)->gravity;
}

static void begin(TarnSimulation *simulation) {
    simulation->record.step = 1;
    simulation->record.gravity = default_gravity();
    tarn_watch_start(simulation);
}

static void end(TarnSimulation *simulation) {
    tarn_watch_stop(simulation);
    for (uint32_t slot = 0; slot < simulation->bodies.count; slot++) {
        TarnBody *body = &simulation->bodies.items[slot];
        tarn_jolt_character_destroy(body->character);
        tarn_array_free(&body->parts);
        tarn_array_free(&body->colliders);
        tarn_array_free(&body->touches);
    }
    for (int index = 0; index < TARN_RECENT_SHAPES; index++) {
        tarn_jolt_shape_release(simulation->recent_shapes[index].shape);
    }
    tarn_jolt_destroy(simulation->jolt);
    tarn_array_free(&simulation->bodies);
    tarn_array_free(&simulation->free_slots);
    tarn_array_free(&simulation->characters);
    tarn_array_free(&simulation->joints);
    tarn_array_free(&simulation->detached_joints);
    tarn_array_free(&simulation->touches);
    tarn_map_free(&simulation->touch_index);
    tarn_array_free(&simulation->events);
    tarn_array_free(&simulation->early_events);
    tarn_array_free(&simulation->notes.pieces);
    tarn_array_free(&simulation->parts);
    tarn_array_free(&simulation->colliders);
    tarn_array_free(&simulation->moved);
    tarn_array_free(&simulation->arrivals);
    tarn_array_free(&simulation->misplaced_characters);
    tarn_array_free(&simulation->doubted_touches);
    tarn_array_free(&simulation->meetings);
    tarn_simulation_destroy(simulation->stand_in);
}

TarnSimulation *tarn_simulation_create(TarnWorld *world) {
    TarnSimulation *simulation = TARN_NEW(TarnSimulation);
    simulation->world = world;
    begin(simulation);
    return simulation;
}

void tarn_simulation_destroy(TarnSimulation *simulation) {
    if (simulation) {
        end(simulation);
        tarn_map_free(&simulation->reported);
        tarn_free(simulation);
    }
}

void tarn_simulation_reset(TarnSimulation *simulation) {
    end(simulation);
    *simulation = (TarnSimulation){.world = simulation->world, .reported = simulation->reported};
    begin(simulation);
}

static void *create_module(TarnWorld *world) {
    return tarn_simulation_create(world);
}

static void destroy_module(void *state) {
    tarn_simulation_destroy(state);
}

static void hash_module(void *state, TarnHasher *hasher) {
    tarn_simulation_hash(state, hasher);
}

static void save_module(void *state, TarnBuffer *bytes) {
    tarn_simulation_save(state, bytes);
}

static bool restore_module(void *state, const char *bytes, size_t size, TarnError *error) {
    return tarn_simulation_restore(state, bytes, size, error);
}

const TarnModule tarn_physics_module = {.name = "physics",
                                        .create = create_module,
                                        .destroy = destroy_module,
                                        .hash = hash_module,
                                        .save = save_module,
                                        .restore = restore_module};

TarnJolt *tarn_simulation_jolt(TarnSimulation *simulation) {
    if (!simulation->jolt) {
        simulation->jolt = tarn_jolt_create();
        tarn_jolt_set_gravity(simulation->jolt, simulation->record.gravity);
        tarn_jolt_set_layers(simulation->jolt, simulation->record.passes);
    }
    return simulation->jolt;
}

void tarn_simulation_report(TarnSimulation *simulation, TarnEntity entity, const char *problem) {
    TarnId id = tarn_entity_id(simulation->world, entity);
    if (simulation->quiet || !tarn_map_put(&simulation->reported, tarn_hash_pair(id, tarn_hash_text(problem)), 0)) {
        return;
    }
    if (tarn_id_is_null(id)) {
        tarn_log(TARN_LOG_WARNING, "Physics: %s", problem);
        return;
    }
    tarn_log_about(TARN_LOG_WARNING, (TarnLogSubject){.entity = id}, "Entity \"%s\" (%s): %s",
                   tarn_entity_name(simulation->world, entity), tarn_id_text(id).text, problem);
}

typedef struct SortedEntity {
    TarnId id;
    TarnEntity entity;
} SortedEntity;

static int compare(uint64_t first, uint64_t second) {
    return (first > second) - (first < second);
}

static int compare_entities(const void *left, const void *right) {
    const SortedEntity *first = left;
    const SortedEntity *second = right;
    int order = compare(first->id.high, second->id.high);
    order = order ? order : compare(first->id.low, second->id.low);
    return order ? order : compare(first->entity.index, second->entity.index);
}

void tarn_sort_entities(const TarnWorld *world, TarnEntity *entities, uint32_t count) {
    if (count < 2) {
        return;
    }
    SortedEntity nearby[64];
    SortedEntity *sorted = count <= TARN_COUNT(nearby) ? nearby : TARN_NEW_ARRAY(SortedEntity, count);
    for (uint32_t index = 0; index < count; index++) {
        sorted[index] = (SortedEntity){tarn_entity_id(world, entities[index]), entities[index]};
    }
    tarn_sort(sorted, count, sizeof(*sorted), compare_entities);
    for (uint32_t index = 0; index < count; index++) {
        entities[index] = sorted[index].entity;
    }
    if (sorted != nearby) {
        tarn_free(sorted);
    }
}

static int compare_numbers(const void *first, const void *second) {
    return compare(*(const uint32_t *)first, *(const uint32_t *)second);
}

void tarn_sort_numbers(TarnNumberList *numbers) {
    if (numbers->count > 1) {
        tarn_sort(numbers->items, numbers->count, sizeof(uint32_t), compare_numbers);
    }
}

static const TarnPhysicsSettings *find_settings(TarnSimulation *simulation) {
    TarnEntityList holders = {0};
    for (TarnRows rows = tarn_query_rows(simulation->watch.settings); tarn_rows_next(&rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            tarn_array_push(&holders, rows.entities[row]);
        }
    }
    tarn_sort_entities(simulation->world, holders.items, holders.count);
    for (uint32_t index = 1; index < holders.count; index++) {
        tarn_simulation_report(simulation, holders.items[index],
                               "its PhysicsSettings are ignored, because another entity has them too");
    }
    TarnEntity holder = holders.count > 0 ? holders.items[0] : TARN_NO_ENTITY;
    tarn_array_free(&holders);
    return tarn_get(simulation->world, holder, TarnPhysicsSettings);
}

static void apply_settings(TarnSimulation *simulation) {
    const TarnPhysicsSettings *settings = find_settings(simulation);
    TarnVec3 gravity = settings ? tarn_vec3_bounded(settings->gravity, 1e6f) : default_gravity();
    uint32_t passes[TARN_LAYER_COUNT] = {0};
    for (uint32_t index = 0; settings && index < settings->layer_rules.count; index++) {
        TarnLayerRule rule = settings->layer_rules.items[index];
        uint32_t layer = tarn_layer_number(rule.layer);
        for (uint32_t other = 0; other < TARN_LAYER_COUNT; other++) {
            if (rule.passes_through & TARN_LAYER_BIT(other)) {
                passes[layer] |= TARN_LAYER_BIT(other);
                passes[other] |= TARN_LAYER_BIT(layer);
            }
        }
    }
    TarnSimulationRecord *record = &simulation->record;
    if (memcmp(&gravity, &record->gravity, sizeof(gravity)) == 0 &&
        memcmp(passes, record->passes, sizeof(passes)) == 0) {
        return;
    }
    record->gravity = gravity;
    memcpy(record->passes, passes, sizeof(passes));
    if (!simulation->jolt) {
        return;
    }
    tarn_jolt_set_gravity(simulation->jolt, gravity);
    tarn_jolt_set_layers(simulation->jolt, passes);
    for (uint32_t slot = 0; slot < simulation->bodies.count; slot++) {
        const TarnBodyRecord *body = &simulation->bodies.items[slot].record;
        if (body->kind != TARN_KIND_NONE && body->kind != TARN_KIND_STATIC) {
            tarn_jolt_body_wake(simulation->jolt, body->id);
        }
    }
}

static void destroy_orphans(TarnSimulation *simulation) {
    TarnNumberList *doubted = &simulation->watch.doubted;
    tarn_sort_numbers(doubted);
    for (uint32_t index = 0; index < doubted->count; index++) {
        TarnBody *body = &simulation->bodies.items[doubted->items[index]];
        if (body->record.kind != TARN_KIND_NONE && !tarn_entity_is_alive(simulation->world, body->entity)) {
            tarn_body_destroy(simulation, body);
        }
    }
    doubted->count = 0;
}

static void reconcile_if_dirty(TarnSimulation *simulation, TarnEntity entity) {
    TarnNode *node = tarn_node_find(simulation, entity);
    if (node && node->dirty) {
        node->dirty = false;
        if (tarn_entity_is_alive(simulation->world, entity)) {
            tarn_bodies_reconcile(simulation, entity);
        }
    }
}

static void sweep_shapes(TarnSimulation *simulation) {
    for (uint32_t slot = 0; slot < simulation->bodies.count; slot++) {
        const TarnPartList *parts = &simulation->bodies.items[slot].parts;
        for (uint32_t index = 0; index < parts->count; index++) {
            tarn_baked_keep(simulation->world, parts->items[index].baked, false);
        }
    }
    tarn_baked_sweep(simulation->world);
}

// The order in which bodies are made decides their slots, and those the order in which Jolt solves them. So it follows
// the scene at the start, and ids afterwards, and never the order of rows.
static void apply_changes(TarnSimulation *simulation) {
    TarnWatch *watch = &simulation->watch;
    if (watch->settings_dirty) {
        apply_settings(simulation);
    }
    destroy_orphans(simulation);
    if (!simulation->record.started) {
        TARN_EACH_IN_SCENE(entity, simulation->world) {
            reconcile_if_dirty(simulation, entity);
        }
    }
    tarn_sort_entities(simulation->world, watch->dirty.items, watch->dirty.count);
    for (uint32_t index = 0; index < watch->dirty.count; index++) {
        reconcile_if_dirty(simulation, watch->dirty.items[index]);
    }
    if (simulation->jolt) {
        tarn_jolt_flush(simulation->jolt);
    }
    // A character looks for its ground, so it goes last.
    for (uint32_t index = 0; index < simulation->misplaced_characters.count; index++) {
        const TarnBody *body = tarn_body_by_id(simulation, simulation->misplaced_characters.items[index]);
        if (body) {
            tarn_jolt_character_place(body->character, tarn_jolt_character_position(body->character));
        }
    }
    if (watch->joints_dirty) {
        tarn_joints_reconcile(simulation);
    }
    if (!simulation->quiet && tarn_baked_is_crowded(simulation->world)) {
        sweep_shapes(simulation);
    }
    simulation->misplaced_characters.count = 0;
    watch->dirty.count = 0;
    watch->joints_dirty = false;
    watch->settings_dirty = false;
    watch->round++;
}

void tarn_simulation_sync(TarnSimulation *simulation, TarnOccasion occasion) {
    if (tarn_watch_collect(simulation, occasion)) {
        apply_changes(simulation);
    }
    simulation->record.started = true;
}

TarnSimulation *tarn_simulation_of(TarnWorld *world) {
    if (!tarn_world_is_playing(world)) {
        return NULL;
    }
    TarnSimulation *simulation = tarn_world_module(world, &tarn_physics_module);
    tarn_simulation_sync(simulation, TARN_OCCASION_CALL);
    return simulation->jolt ? simulation : NULL;
}

static void step(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    TarnSimulation *simulation = tarn_world_module(world, &tarn_physics_module);
    tarn_simulation_destroy(simulation->stand_in);
    simulation->stand_in = NULL;
    tarn_simulation_sync(simulation, TARN_OCCASION_SYSTEM);
    if (!simulation->jolt) {
        return;
    }
    tarn_motion_begin(simulation);
    tarn_characters_move(simulation, false);
    bool parallel = simulation->moved.count >= PARALLEL_BODY_COUNT;
    TarnJoltStep result = tarn_jolt_step(simulation->jolt, TARN_FIXED_DELTA, parallel);
    if (result.overflowed) {
        tarn_simulation_report(simulation, TARN_NO_ENTITY,
                               "more than 65,536 contacts are awake at once, so some bodies pass through each other");
    }
    tarn_characters_move(simulation, true);
    tarn_contacts_update(simulation, &result);
    tarn_motion_end(simulation);
    simulation->record.step++;
    tarn_joints_break(simulation);
    // Triggers and other followers catch up with the bodies that carry them.
    if (simulation->watch.dirty.count > 0) {
        tarn_simulation_sync(simulation, TARN_OCCASION_SYSTEM);
    }
}

TARN_SYSTEM(physics, .phase = TARN_PHASE_PHYSICS, .play_only = true, .run = step);

// Between frames, where states are saved and the editor looks, the bodies agree with the scene.
static void settle(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    tarn_simulation_sync(tarn_world_module(world, &tarn_physics_module), TARN_OCCASION_SYSTEM);
}

TARN_SYSTEM(physics_settle, .phase = TARN_PHASE_EFFECTS, .play_only = true, .run = settle);
