// Keeps a stage in step with its world.
#include "render/stage/stage.h"

#include "ecs/module.h"
#include "render/placed.h"

#include <tarn/hierarchy.h>

static void on_remove(TarnWorld *world, TarnEntity entity, TarnEvent event, void *context) {
    (void)world;
    (void)event;
    TarnStage *stage = context;
    if (entity.index < stage->records.count && tarn_entity_equal(stage->records.items[entity.index].entity, entity)) {
        tarn_stage_queue(stage, entity);
    }
}

static void *create_stage(TarnWorld *world) {
    static uint64_t serial;
    tarn_gpu_retain();
    TarnStage *stage = TARN_NEW(TarnStage);
    stage->world = world;
    stage->serial = ++serial;
    stage->materials.assets = tarn_world_assets(world);
    SDL_GPUBufferUsageFlags shared =
        SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ;
    stage->transform_buffer.usage = shared;
    stage->instance_buffer.usage = shared;
    stage->pose_buffer.usage = shared;
    stage->batch_buffer.usage = shared;
    stage->blank_commands.usage = SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ;
    tarn_gpu_buffer_reserve(&stage->pose_buffer, 0);

    for (int kind = 0; kind < TARN_DRAWN_KINDS; kind++) {
        const TarnComponent *component = tarn_drawn_components[kind];
        // Switching an entity or a component off counts as a change only for a query that still sees it.
        TarnQueryDescription edited = {.terms = {{component, TARN_TERM_CHANGED}, TARN_READ(TarnWorldTransform)},
                                       .include_disabled = true};
        stage->edited[kind] = tarn_query_create(world, &edited);
        stage->observers[kind] =
            tarn_world_observe(world, &(TarnObserver){component, TARN_ON_REMOVE, on_remove, stage});
        if (kind < (int)TARN_COUNT(stage->moved)) {
            stage->moved[kind] = tarn_query_create(
                world, &(TarnQueryDescription){.terms = {TARN_CHANGED(TarnWorldTransform), {component, 0}}});
        }
    }
    stage->observers[TARN_DRAWN_KINDS] =
        tarn_world_observe(world, &(TarnObserver){TARN_ID(TarnWorldTransform), TARN_ON_REMOVE, on_remove, stage});
    stage->any_moved = tarn_query_create(
        world, &(TarnQueryDescription){.terms = {TARN_CHANGED(TarnWorldTransform)}, .include_disabled = true});
    return stage;
}

static void free_arrays(TarnStage *stage) {
    const void *blocks[] = {
        stage->records.items,         stage->first_slots.items,       stage->pending.items,
        stage->hidden.entities.items, stage->outlined.entities.items, stage->slots.items,
        stage->transforms.items,      stage->instances.items,         (const void *)stage->dirty_pages.items,
        stage->poses.items,           stage->free_poses.items,        stage->pose_words.items,
        stage->models.items,          stage->batches.items,           stage->free_batches.items,
        stage->groups.items,          stage->blended_slots.items,     stage->camera_lists.items};
    for (size_t i = 0; i < TARN_COUNT(blocks); i++) {
        tarn_free(blocks[i]);
    }
    tarn_ranges_free(&stage->pose_ranges);
    tarn_map_free(&stage->models_by_key);
    tarn_map_free(&stage->batches_by_key);
    tarn_arena_free(&stage->scratch);
    tarn_arena_free(&stage->camera_scratch);
}

static void destroy_stage(void *state) {
    TarnStage *stage = state;
    for (size_t i = 0; i < TARN_COUNT(stage->observers); i++) {
        tarn_world_unobserve(stage->world, stage->observers[i]);
    }
    for (uint32_t i = 0; i < stage->batches.count; i++) {
        stage->batches.items[i].count = 0;
    }
    for (uint32_t i = 0; i < stage->models.count; i++) {
        stage->models.items[i]->users = 0;
    }
    tarn_stage_drop_empty_batches(stage);
    tarn_stage_collect_models(stage);
    tarn_materials_free(&stage->materials);
    tarn_asset_release(stage->materials.assets, stage->panorama);
    tarn_shared_texture_release(stage->panorama_texture);
    for (uint32_t i = 0; i < stage->camera_lists.count; i++) {
        tarn_cull_list_free(&stage->camera_lists.items[i]);
    }
    TarnGpuBuffer *buffers[] = {&stage->transform_buffer, &stage->instance_buffer, &stage->pose_buffer,
                                &stage->batch_buffer, &stage->blank_commands};
    for (size_t i = 0; i < TARN_COUNT(buffers); i++) {
        tarn_gpu_buffer_free(buffers[i]);
    }
    tarn_stage_free_crowds(stage);
    free_arrays(stage);
    tarn_free(stage);
    tarn_gpu_release();
}

// The queries find what has come or changed, but not what has gone.
static void queue_vanished(void *state) {
    TarnStage *stage = state;
    for (uint32_t index = 0; index < stage->records.count; index++) {
        const TarnEntityRecord *record = &stage->records.items[index];
        bool has_lost = false;
        for (int kind = 0; kind < TARN_DRAWN_KINDS && !tarn_entity_is_null(record->entity); kind++) {
            has_lost |= record->signatures[kind] != tarn_drawn_signature(kind, NULL) &&
                        !tarn_component_has(stage->world, record->entity, tarn_drawn_components[kind]);
        }
        if (has_lost) {
            tarn_stage_queue(stage, record->entity);
        }
    }
}

static const TarnModule stage_module = {
    .name = "stage", .create = create_stage, .destroy = destroy_stage, .rewound = queue_vanished};

TarnStage *tarn_stage(TarnWorld *world) {
    return tarn_world_module(world, &stage_module);
}

TarnStage *tarn_stage_find(const TarnWorld *world) {
    return tarn_world_find_module(world, &stage_module);
}

// Queries report whole runs of rows, so each is compared with what was built from it.
static void queue_edited(TarnStage *stage, int kind) {
    const TarnComponent *component = tarn_drawn_components[kind];
    for (TarnRows rows = tarn_query_rows(stage->edited[kind]); tarn_rows_next(&rows);) {
        const uint8_t *values = tarn_rows_column(&rows, component);
        for (uint32_t i = 0; i < rows.count; i++) {
            TarnEntity entity = rows.entities[i];
            bool shown = tarn_entity_is_active(stage->world, entity) &&
                         tarn_component_is_enabled(stage->world, entity, component);
            uint64_t signature = tarn_drawn_signature(kind, shown ? values + (size_t)i * component->type.size : NULL);
            const TarnEntityRecord *record = tarn_stage_record(stage, entity.index);
            if (record->signatures[kind] != signature || !tarn_entity_equal(record->entity, entity)) {
                tarn_stage_queue(stage, entity);
            }
        }
    }
}

static void place_rows(const TarnRows *rows, void *context) {
    TarnStage *stage = context;
    const TarnWorldTransform *transforms = tarn_column(rows, TarnWorldTransform);
    for (uint32_t i = 0; i < rows->count; i++) {
        for (uint32_t slot = stage->first_slots.items[rows->entities[i].index]; slot;
             slot = stage->slots.items[slot].next) {
            if (!stage->slots.items[slot].pose) {
                tarn_slot_place(stage, slot, &transforms[i].matrix);
            }
        }
    }
}

static bool any_rows(TarnQuery *query) {
    bool any = false;
    for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
        any = true;
    }
    return any;
}

void tarn_stage_update(TarnStage *stage, bool wait_for_assets) {
    TarnAssets *assets = stage->materials.assets;
    if (assets && wait_for_assets && stage->materials.impatient) {
        tarn_assets_finish(assets);
    }
    stage->materials.impatient = !wait_for_assets;
    tarn_arena_reset(&stage->scratch);
    for (int kind = 0; kind < TARN_DRAWN_KINDS; kind++) {
        queue_edited(stage, kind);
    }
    uint64_t rebuilds = stage->rebuilds;
    // Waiting for one asset may take in the reload of another, which frees what was built on.
    do {
        if (assets && stage->assets_version != tarn_assets_version(assets)) {
            stage->assets_version = tarn_assets_version(assets);
            stage->layout_changed |= tarn_materials_refresh(&stage->materials);
            tarn_stage_queue_reloaded_models(stage);
        }
        if (stage->pending.count > 0) {
            tarn_stage_rebuild_queued(stage);
        }
        tarn_stage_update_crowds(stage);
    } while (assets && stage->assets_version != tarn_assets_version(assets));

    for (size_t kind = 0; kind < TARN_COUNT(stage->moved); kind++) {
        tarn_query_parallel(stage->moved[kind], place_rows, stage);
    }
    if (stage->poses.count > 0 && (any_rows(stage->any_moved) || stage->rebuilds != rebuilds)) {
        tarn_poses_update(stage);
    }
    tarn_slots_rebatch_flipped(stage);
    if (stage->layout_changed) {
        tarn_stage_lay_out(stage);
    }
    tarn_slots_upload(stage);
}

static void flag_entity(TarnStage *stage, uint32_t index, TarnInstanceFlag flag, bool set) {
    uint16_t *marks = &stage->records.items[index].marks;
    *marks = (uint16_t)(set ? *marks | flag : *marks & ~flag);
    for (uint32_t slot = stage->first_slots.items[index]; slot; slot = stage->slots.items[slot].next) {
        tarn_slot_set_flag(stage, slot, flag, set);
    }
}

// The next entity of `root`'s subtree that is not below `entity`.
static TarnEntity skip_subtree(const TarnWorld *world, TarnEntity entity, TarnEntity root) {
    for (; !tarn_entity_equal(entity, root); entity = tarn_entity_parent(world, entity)) {
        TarnEntity sibling = tarn_entity_next_sibling(world, entity);
        if (!tarn_entity_is_null(sibling)) {
            return sibling;
        }
    }
    return TARN_NO_ENTITY;
}

// Each entity is visited once, however the subtrees nest.
static void mark_subtree(TarnStage *stage, TarnMarks *marks, TarnInstanceFlag flag, TarnEntity root) {
    for (TarnEntity entity = root; tarn_entity_is_alive(stage->world, entity);) {
        if (tarn_stage_record(stage, entity.index)->marks & flag) {
            entity = skip_subtree(stage->world, entity, root);
            continue;
        }
        tarn_array_push(&marks->entities, entity.index);
        flag_entity(stage, entity.index, flag, true);
        entity = tarn_entity_next_in_subtree(stage->world, entity, root);
    }
}

void tarn_stage_mark(TarnStage *stage, TarnInstanceFlag flag, const TarnEntity *roots, uint32_t count) {
    TarnMarks *marks = flag == TARN_INSTANCE_HIDDEN ? &stage->hidden : &stage->outlined;
    TarnId key = tarn_hash_pair(tarn_hash_bytes(roots, count * sizeof *roots),
                                (TarnId){stage->rebuilds, tarn_world_structure_revision(stage->world)});
    if (tarn_id_equal(key, marks->key)) {
        return;
    }
    marks->key = key;
    for (uint32_t i = 0; i < marks->entities.count; i++) {
        flag_entity(stage, marks->entities.items[i], flag, false);
    }
    marks->entities.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        mark_subtree(stage, marks, flag, roots[i]);
    }
    tarn_stage_mark_crowds(stage, flag);
    tarn_slots_upload(stage);
}

bool tarn_stage_is_hidden(const TarnStage *stage, TarnEntity entity) {
    return entity.index < stage->records.count && stage->records.items[entity.index].marks & TARN_INSTANCE_HIDDEN;
}
