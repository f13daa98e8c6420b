// Finds the entities whose bodies may no longer agree with the scene, at the cost of what changed.
#include "physics/simulation.h"

#include "ecs/scene_entity.h"

#include <string.h>

static const TarnComponent *const watched_components[TARN_WATCH_COUNT] = {
    [TARN_WATCH_RIGID_BODY] = TARN_ID(TarnRigidBody),       [TARN_WATCH_CHARACTER] = TARN_ID(TarnCharacterController),
    [TARN_WATCH_COLLIDER] = TARN_ID(TarnCollider),          [TARN_WATCH_PRIMITIVE] = TARN_ID(TarnPrimitive),
    [TARN_WATCH_MESH_RENDERER] = TARN_ID(TarnMeshRenderer), [TARN_WATCH_JOINT] = TARN_ID(TarnJoint),
    [TARN_WATCH_SETTINGS] = TARN_ID(TarnPhysicsSettings),   [TARN_WATCH_COMPOUND] = TARN_ID(TarnCompound),
};

// True if they have changed.
static bool note_siblings(const TarnWorld *world, TarnNode *node) {
    const TarnHierarchy *links = tarn_get(world, node->entity, TarnHierarchy);
    if (!links ||
        (tarn_entity_equal(links->previous, node->siblings[0]) && tarn_entity_equal(links->next, node->siblings[1]))) {
        return false;
    }
    node->siblings[0] = links->previous;
    node->siblings[1] = links->next;
    return true;
}

static TarnNode *add_node(TarnSimulation *simulation, TarnEntity entity) {
    TarnWatch *watch = &simulation->watch;
    while (watch->node_index.count <= entity.index) {
        tarn_array_push(&watch->node_index, 0);
    }
    uint32_t *number = &watch->node_index.items[entity.index];
    if (*number == 0) {
        tarn_array_push(&watch->nodes, (TarnNode){0});
        *number = watch->nodes.count;
    }
    TarnNode *node = &watch->nodes.items[*number - 1];
    *node = (TarnNode){.entity = entity,
                       .parent = tarn_entity_parent(simulation->world, entity),
                       .local = tarn_local_transform(simulation->world, entity)};
    note_siblings(simulation->world, node);
    return node;
}

static void watch_ancestors(TarnSimulation *simulation, TarnEntity parent) {
    while (!tarn_entity_is_null(parent)) {
        TarnNode *known = tarn_node_find(simulation, parent);
        TarnNode *node = known ? known : add_node(simulation, parent);
        node->has_children = true;
        parent = known ? TARN_NO_ENTITY : node->parent;
    }
}

TarnNode *tarn_node_require(TarnSimulation *simulation, TarnEntity entity) {
    if (!tarn_node_find(simulation, entity)) {
        watch_ancestors(simulation, add_node(simulation, entity)->parent);
    }
    return tarn_node_find(simulation, entity);
}

void tarn_watch_mark(TarnSimulation *simulation, TarnNode *node) {
    if (!node->dirty) {
        node->dirty = true;
        tarn_array_push(&simulation->watch.dirty, node->entity);
    }
}

// Marks the colliders and the body whose shapes may hold something that is below `parent`.
static void mark_above(TarnSimulation *simulation, TarnEntity parent) {
    TarnNode *node = tarn_node_find(simulation, parent);
    for (; node && node->climbed_round != simulation->watch.round; node = tarn_node_find(simulation, node->parent)) {
        node->climbed_round = simulation->watch.round;
        if (node->gathers || node->body) {
            tarn_watch_mark(simulation, node);
        }
        if (node->body) {
            break;
        }
    }
}

static void mark_changed(TarnSimulation *simulation, TarnNode *node, TarnWatchedComponent kind) {
    TarnWatch *watch = &simulation->watch;
    bool owns = kind == TARN_WATCH_RIGID_BODY || kind == TARN_WATCH_CHARACTER;
    if (kind == TARN_WATCH_JOINT) {
        watch->joints_dirty = true;
        return;
    }
    tarn_watch_mark(simulation, node);
    node->deep = node->deep || owns;
    if (owns || !node->body) {
        mark_above(simulation, node->parent);
    }
}

void tarn_watch_gather(TarnSimulation *simulation, TarnEntity entity, bool gathers) {
    tarn_node_require(simulation, entity)->gathers = gathers;
    if (!gathers) {
        return;
    }
    // Disabled entities and other bodies too, since they may cease to be either.
    TARN_EACH_IN_SUBTREE(inner, simulation->world, entity) {
        TarnNode *node = tarn_node_require(simulation, inner);
        node->gathered = true;
    }
}

TarnEntity tarn_watch_next(const TarnSimulation *simulation, TarnEntity entity, TarnEntity root) {
    entity = tarn_entity_next_in_subtree(simulation->world, entity, root);
    while (!tarn_entity_is_null(entity) && !tarn_node_find(simulation, entity)) {
        entity = tarn_entity_skip_subtree(simulation->world, entity, root);
    }
    return entity;
}

static void notice_removal(TarnSimulation *simulation, TarnEntity entity, TarnWatchedComponent kind) {
    TarnWatch *watch = &simulation->watch;
    TarnNode *node = tarn_node_find(simulation, entity);
    watch->settings_dirty = watch->settings_dirty || kind == TARN_WATCH_SETTINGS;
    if (!node || kind == TARN_WATCH_SETTINGS) {
        return;
    }
    node->fingerprints[kind] = 0;
    mark_changed(simulation, node, kind);
    // If the entity itself is going, another may have its node before the next look.
    if (node->body) {
        tarn_array_push(&watch->doubted, node->body - 1);
    }
    if (node->loose) {
        tarn_array_push(&watch->doubted, node->loose - 1);
    }
}

static void on_removal(TarnWorld *world, TarnEntity entity, TarnEvent event, void *context) {
    (void)world;
    (void)event;
    const TarnRemovalWatch *removal = context;
    notice_removal(removal->simulation, entity, removal->kind);
}

static TarnQuery *changes_of(TarnWorld *world, const TarnComponent *component) {
    return tarn_query_create(
        world, &(TarnQueryDescription){.terms = {{component, TARN_TERM_CHANGED}}, .include_disabled = true});
}

void tarn_watch_start(TarnSimulation *simulation) {
    TarnWorld *world = simulation->world;
    TarnWatch *watch = &simulation->watch;
    watch->round = 1;
    TarnQueryDescription placements = {
        .terms = {TARN_CHANGED(TarnTransform), {TARN_ID(TarnHierarchy), TARN_TERM_OPTIONAL | TARN_TERM_CHANGED}},
        .include_disabled = true};
    for (TarnWatchQueries *queries = watch->queries; queries < watch->queries + TARN_OCCASION_COUNT; queries++) {
        queries->transforms = tarn_query_create(world, &placements);
        for (int kind = 0; kind < TARN_WATCH_COUNT; kind++) {
            queries->components[kind] = changes_of(world, watched_components[kind]);
        }
        queries->revision = queries->structure_revision = UINT64_MAX;
    }
    for (int kind = 0; kind < TARN_WATCH_COUNT; kind++) {
        TarnRemovalWatch *removal = &watch->removals[kind];
        *removal = (TarnRemovalWatch){simulation, (TarnWatchedComponent)kind, 0};
        removal->observer =
            tarn_world_observe(world, &(TarnObserver){watched_components[kind], TARN_ON_REMOVE, on_removal, removal});
    }
    watch->joints = tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_READ(TarnJoint)}});
    watch->settings = tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_READ(TarnPhysicsSettings)}});
}

void tarn_watch_stop(TarnSimulation *simulation) {
    TarnWatch *watch = &simulation->watch;
    for (TarnWatchQueries *queries = watch->queries; queries < watch->queries + TARN_OCCASION_COUNT; queries++) {
        tarn_query_destroy(queries->transforms);
        for (int kind = 0; kind < TARN_WATCH_COUNT; kind++) {
            tarn_query_destroy(queries->components[kind]);
        }
    }
    for (int kind = 0; kind < TARN_WATCH_COUNT; kind++) {
        tarn_world_unobserve(simulation->world, watch->removals[kind].observer);
    }
    tarn_query_destroy(watch->joints);
    tarn_query_destroy(watch->settings);
    tarn_array_free(&watch->node_index);
    tarn_array_free(&watch->nodes);
    tarn_array_free(&watch->dirty);
    tarn_array_free(&watch->doubted);
}

static void look_at_transform(TarnSimulation *simulation, TarnEntity entity, const TarnTransform *local,
                              bool restructured) {
    TarnNode *node = tarn_node_find(simulation, entity);
    if (!node && !restructured) {
        return;
    }
    TarnEntity parent = node && !restructured ? node->parent : tarn_entity_parent(simulation->world, entity);
    if (!node) {
        const TarnNode *above = tarn_node_find(simulation, parent);
        if (above && above->gathered) {
            mark_above(simulation, parent);
        }
        return;
    }
    if (restructured && note_siblings(simulation->world, node) && !node->body) {
        mark_above(simulation, node->parent);
    }
    bool reparented = !tarn_entity_equal(parent, node->parent);
    if (!reparented && memcmp(local, &node->local, sizeof(*local)) == 0) {
        return;
    }
    node->local = *local;
    node->deep = true;
    tarn_watch_mark(simulation, node);
    if (!node->body) {
        mark_above(simulation, node->parent);
    }
    if (reparented) {
        node->parent = parent;
        node->climbed_round = 0;
        watch_ancestors(simulation, parent);
        mark_above(simulation, parent);
    }
}

// Queries report changes 256 rows at a time; this tells the row that changed from its neighbours. Of what is drawn, it
// covers only what gives a shape.
static uint64_t fingerprint(const TarnWorld *world, TarnEntity entity, TarnWatchedComponent kind, const void *value) {
    const TarnComponent *component = watched_components[kind];
    uint64_t print = 0;
    if (kind == TARN_WATCH_PRIMITIVE) {
        const TarnPrimitive *primitive = value;
        print = tarn_hash_bytes(&primitive->size, sizeof(TarnVec3)).low + (uint64_t)primitive->steps * 64 +
                primitive->shape;
    } else if (kind == TARN_WATCH_MESH_RENDERER) {
        const TarnMeshRenderer *renderer = value;
        print = tarn_hash_bytes((TarnAssetRef[]){renderer->mesh, renderer->skin}, 2 * sizeof(TarnAssetRef)).low;
    } else if (kind == TARN_WATCH_CHARACTER) {
        // Gameplay sets the walk in every step, and each step reads it anyway.
        size_t first = offsetof(TarnCharacterController, height);
        print = tarn_hash_bytes((const char *)value + first, component->type.size - first).low;
    } else {
        print = tarn_hash_bytes(value, component->type.size).low;
    }
    bool live = tarn_entity_is_active(world, entity) && tarn_component_is_enabled(world, entity, component);
    return print << 2 | (live ? 2 : 0) | 1;
}

static void look_at_components(TarnSimulation *simulation, const TarnRows *rows, TarnWatchedComponent kind) {
    if (kind == TARN_WATCH_SETTINGS) {
        simulation->watch.settings_dirty = true;
        return;
    }
    bool only_drawn = kind == TARN_WATCH_PRIMITIVE || kind == TARN_WATCH_MESH_RENDERER;
    size_t size = watched_components[kind]->type.size;
    for (uint32_t row = 0; row < rows->count; row++) {
        TarnEntity entity = rows->entities[row];
        TarnNode *node = only_drawn ? tarn_node_find(simulation, entity) : tarn_node_require(simulation, entity);
        if (!node) {
            continue;
        }
        uint64_t print = fingerprint(simulation->world, entity, kind, (const char *)rows->columns[0] + row * size);
        if (print != node->fingerprints[kind]) {
            node->fingerprints[kind] = print;
            mark_changed(simulation, node, kind);
        }
    }
}

static void look_at_scene(TarnSimulation *simulation, TarnWatchQueries *queries) {
    uint64_t revision = tarn_world_revision(simulation->world);
    uint64_t structure_revision = tarn_world_structure_revision(simulation->world);
    bool restructured = structure_revision != queries->structure_revision;
    if (revision == queries->revision && !restructured) {
        return;
    }
    queries->revision = revision;
    queries->structure_revision = structure_revision;
    // A joint's other end can be any entity, which may have come, gone or changed its owner.
    if (restructured && tarn_query_count(simulation->watch.joints) > 0) {
        simulation->watch.joints_dirty = true;
    }
    // A world without physics pays nothing for what moves in it.
    for (TarnRows rows = tarn_query_rows(queries->transforms); tarn_rows_next(&rows);) {
        const TarnTransform *transforms = rows.columns[0];
        for (uint32_t row = 0; simulation->watch.nodes.count > 0 && row < rows.count; row++) {
            look_at_transform(simulation, rows.entities[row], &transforms[row], restructured);
        }
    }
    for (int kind = 0; kind < TARN_WATCH_COUNT; kind++) {
        for (TarnRows rows = tarn_query_rows(queries->components[kind]); tarn_rows_next(&rows);) {
            look_at_components(simulation, &rows, (TarnWatchedComponent)kind);
        }
    }
}

static void spread_down(TarnSimulation *simulation, TarnEntity root, uint32_t round) {
    TarnEntity entity = root;
    while (!tarn_entity_is_null(entity)) {
        TarnNode *node = tarn_node_find(simulation, entity);
        if (!node || node->spread_round == round) {
            entity = tarn_entity_skip_subtree(simulation->world, entity, root);
            continue;
        }
        node->spread_round = round;
        node->deep = false;
        tarn_watch_mark(simulation, node);
        entity = tarn_entity_next_in_subtree(simulation->world, entity, root);
    }
}

bool tarn_watch_collect(TarnSimulation *simulation, TarnOccasion occasion) {
    TarnWatch *watch = &simulation->watch;
    look_at_scene(simulation, &watch->queries[occasion]);
    if (tarn_baked_sources_changed(simulation->world, &watch->sources_version)) {
        for (TarnNode *node = watch->nodes.items; node < watch->nodes.items + watch->nodes.count; node++) {
            if (node->fingerprints[TARN_WATCH_COLLIDER]) {
                mark_changed(simulation, node, TARN_WATCH_COLLIDER);
            }
        }
    }
    watch->spread_round++;
    for (uint32_t index = 0; index < watch->dirty.count; index++) {
        TarnEntity entity = watch->dirty.items[index];
        TarnNode *node = tarn_node_find(simulation, entity);
        if (node && node->deep && node->has_children && tarn_entity_is_alive(simulation->world, entity)) {
            spread_down(simulation, entity, watch->spread_round);
        } else if (node) {
            node->deep = false;
        }
    }
    return watch->dirty.count > 0 || watch->doubted.count > 0 || watch->joints_dirty || watch->settings_dirty;
}
