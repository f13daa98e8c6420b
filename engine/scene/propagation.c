// Drawn placement: interpolates between fixed steps, and carries changes down the tree.
#include "core/jobs.h"
#include "ecs/module.h"
#include "scene/scene_local.h"

#include <string.h>

static const TarnWorldTransform at_the_origin = {{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}};

TARN_COMPONENT(TarnWorldTransform, "WorldTransform", .type.defaults = &at_the_origin,
               .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);
TARN_COMPONENT(TarnMotion, "$Motion", .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);

#define BATCH_ROWS (8 * TARN_CHUNK_ROWS)

typedef struct Marks {
    // Each holds the number of the last update in which it was true of the entity.
    uint32_t dirty;            // its own placement may have changed
    uint32_t settled;          // its matrix is final
    uint32_t moved;            // its matrix changed, and it has children
    uint32_t settled_children; // since it moved
} Marks;

typedef struct Batch {
    const TarnEntity *entities;
    const TarnTransform *transforms;
    const TarnMotion *motions;  // may be NULL
    const TarnHierarchy *links; // may be NULL
    TarnWorldTransform *placed;
    uint32_t count;
    bool has_relatives;
    bool gliding[BATCH_ROWS / TARN_CHUNK_ROWS];
} Batch;

typedef struct Propagation {
    TarnWorld *world;
    TarnQuery *changed;
    TarnQuery *before_step;
    TarnQuery *after_step;
    uint32_t update;
    TARN_ARRAY(Marks) marks;
    float interpolation;
    TARN_ARRAY(Batch) batches;
    TARN_ARRAY(TarnEntity) moved;
    TARN_ARRAY(TarnEntity) ancestors;
} Propagation;

// The query's terms.
enum {
    TRANSFORM,
    MOTION,
    HIERARCHY,
    WORLD_TRANSFORM
};

static void *create_propagation(TarnWorld *world) {
    const uint32_t if_changed = TARN_TERM_OPTIONAL | TARN_TERM_CHANGED;
    const TarnQueryDescription changed = {
        .terms = {TARN_CHANGED(TarnTransform),
                  {TARN_ID(TarnMotion), if_changed},
                  {TARN_ID(TarnHierarchy), if_changed},
                  TARN_WRITE(TarnWorldTransform)},
        .include_disabled = true,
    };
    const TarnQueryDescription stepped = {.terms = {TARN_CHANGED(TarnTransform), TARN_WRITE(TarnMotion)},
                                          .include_disabled = true};
    Propagation *propagation = TARN_NEW(Propagation);
    propagation->world = world;
    propagation->changed = tarn_query_create(world, &changed);
    propagation->before_step = tarn_query_create(world, &stepped);
    propagation->after_step = tarn_query_create(world, &stepped);
    return propagation;
}

static void destroy_propagation(void *state) {
    Propagation *propagation = state;
    tarn_array_free(&propagation->marks);
    tarn_array_free(&propagation->batches);
    tarn_array_free(&propagation->moved);
    tarn_array_free(&propagation->ancestors);
    tarn_free(propagation);
}

static void record_start(const TarnRows *rows, void *context) {
    (void)context;
    const TarnTransform *transforms = rows->columns[TRANSFORM];
    TarnMotion *motions = rows->columns[MOTION];
    for (uint32_t i = 0; i < rows->count; i++) {
        motions[i] = (TarnMotion){transforms[i], transforms[i], true};
    }
}

static void record_end(const TarnRows *rows, void *context) {
    (void)context;
    const TarnTransform *transforms = rows->columns[TRANSFORM];
    TarnMotion *motions = rows->columns[MOTION];
    for (uint32_t i = 0; i < rows->count; i++) {
        motions[i].after = transforms[i];
    }
}

static void record_before_step(void *state) {
    tarn_query_parallel(((Propagation *)state)->before_step, record_start, NULL);
}

static void record_after_step(void *state) {
    tarn_query_parallel(((Propagation *)state)->after_step, record_end, NULL);
}

static const TarnModule propagation_module = {
    .name = "transforms",
    .create = create_propagation,
    .destroy = destroy_propagation,
    .before_step = record_before_step,
    .after_step = record_after_step,
};

#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

static bool is_gliding(const TarnMotion *motion, float interpolation) {
    return motion && interpolation < 1 && motion->recorded && !SAME(motion->before, motion->after);
}

// A part that something changed after the step, such as a view turned by the mouse, is drawn as it is.
static TarnMat4 gliding_matrix(TarnTransform drawn, const TarnMotion *motion, float interpolation) {
    if (SAME(drawn.position, motion->after.position)) {
        drawn.position = tarn_vec3_lerp(motion->before.position, drawn.position, interpolation);
    }
    if (SAME(drawn.rotation, motion->after.rotation) && !SAME(drawn.rotation, motion->before.rotation)) {
        drawn.rotation = tarn_quat_slerp(motion->before.rotation, drawn.rotation, interpolation);
    }
    if (SAME(drawn.scale, motion->after.scale)) {
        drawn.scale = tarn_vec3_lerp(motion->before.scale, drawn.scale, interpolation);
    }
    return tarn_mat4_compose(drawn.position, drawn.rotation, drawn.scale);
}

static inline TarnMat4 drawn_local_matrix(const TarnTransform *transform, const TarnMotion *motion,
                                          float interpolation) {
    return is_gliding(motion, interpolation)
               ? gliding_matrix(*transform, motion, interpolation)
               : tarn_mat4_compose(transform->position, transform->rotation, transform->scale);
}

static TarnMat4 drawn_local_matrix_of(const TarnWorld *world, TarnEntity entity) {
    const TarnTransform *transform = tarn_get(world, entity, TarnTransform);
    return transform ? drawn_local_matrix(transform, tarn_get(world, entity, TarnMotion),
                                          tarn_world_frame(world)->interpolation)
                     : TARN_MAT4_IDENTITY;
}

TarnMat4 tarn_entity_drawn_matrix(const TarnWorld *world, TarnEntity entity) {
    TarnMat4 matrix = TARN_MAT4_IDENTITY;
    for (; !tarn_entity_is_null(entity); entity = tarn_entity_parent(world, entity)) {
        TarnMat4 local = drawn_local_matrix_of(world, entity);
        matrix = tarn_mat4_multiply(&local, &matrix);
    }
    return matrix;
}

void tarn_entity_teleport(TarnWorld *world, TarnEntity entity) {
    TarnMotion *motion = tarn_write(world, entity, TarnMotion);
    if (motion) {
        motion->recorded = false;
    }
}

// Roots need no parent, so they are placed first and on all cores.
static void place_roots(uint32_t begin, uint32_t end, void *context) {
    Propagation *propagation = context;
    for (Batch *batch = propagation->batches.items + begin; batch < propagation->batches.items + end; batch++) {
        for (uint32_t i = 0; i < batch->count; i++) {
            const TarnMotion *motion = batch->motions ? &batch->motions[i] : NULL;
            const TarnHierarchy *links = batch->links ? &batch->links[i] : NULL;
            batch->gliding[i / TARN_CHUNK_ROWS] |= is_gliding(motion, propagation->interpolation);
            if (links && !tarn_entity_is_null(links->parent)) {
                propagation->marks.items[batch->entities[i].index].dirty = propagation->update;
                batch->has_relatives = true;
                continue;
            }
            TarnMat4 matrix = drawn_local_matrix(&batch->transforms[i], motion, propagation->interpolation);
            if (links && links->child_count > 0 && !SAME(matrix, batch->placed[i].matrix)) {
                propagation->marks.items[batch->entities[i].index] =
                    (Marks){.settled = propagation->update, .moved = propagation->update};
                batch->has_relatives = true;
            }
            batch->placed[i].matrix = matrix;
        }
    }
}

static void note_moved(Propagation *propagation, TarnEntity entity) {
    propagation->marks.items[entity.index].moved = propagation->update;
    propagation->marks.items[entity.index].settled_children = 0;
    tarn_array_push(&propagation->moved, entity);
}

static void recompute(Propagation *propagation, TarnEntity entity) {
    TarnWorld *world = propagation->world;
    const TarnHierarchy *links = tarn_get(world, entity, TarnHierarchy);
    Marks *above = &propagation->marks.items[links->parent.index];
    above->settled_children++;
    if (propagation->marks.items[entity.index].dirty != propagation->update && above->moved != propagation->update) {
        return;
    }
    const TarnWorldTransform *parent = tarn_get(world, links->parent, TarnWorldTransform);
    const TarnWorldTransform *placed = tarn_get(world, entity, TarnWorldTransform);
    TarnMat4 local = drawn_local_matrix_of(world, entity);
    TarnMat4 matrix = parent ? tarn_mat4_multiply(&parent->matrix, &local) : local;
    if (placed && !SAME(matrix, placed->matrix)) {
        tarn_write(world, entity, TarnWorldTransform)->matrix = matrix;
        if (links->child_count > 0) {
            note_moved(propagation, entity);
        }
    }
}

// Ancestors settle first and each entity once, so the work is linear in whatever order entities come.
static void settle(Propagation *propagation, TarnEntity entity) {
    Marks *marks = propagation->marks.items;
    while (marks[entity.index].settled != propagation->update) {
        marks[entity.index].settled = propagation->update;
        TarnEntity parent = tarn_entity_parent(propagation->world, entity);
        if (tarn_entity_is_null(parent)) {
            break;
        }
        tarn_array_push(&propagation->ancestors, entity);
        entity = parent;
    }
    while (propagation->ancestors.count > 0) {
        recompute(propagation, propagation->ancestors.items[--propagation->ancestors.count]);
    }
}

// Does what settle would, straight from the columns.
static void place_children(Propagation *propagation, const Batch *batch) {
    Marks *marks = propagation->marks.items;
    TarnEntity parent = TARN_NO_ENTITY;
    const TarnWorldTransform *above = NULL;
    for (uint32_t i = 0; i < batch->count; i++) {
        const TarnHierarchy *links = &batch->links[i];
        Marks *own = &marks[batch->entities[i].index];
        if (tarn_entity_is_null(links->parent) && own->moved == propagation->update) {
            tarn_array_push(&propagation->moved, batch->entities[i]);
        }
        if (tarn_entity_is_null(links->parent) || own->settled == propagation->update) {
            continue;
        }
        if (links->parent.index != parent.index) {
            parent = links->parent;
            settle(propagation, parent);
            above = tarn_get(propagation->world, parent, TarnWorldTransform);
        }
        own->settled = propagation->update;
        marks[parent.index].settled_children++;
        TarnMat4 local = drawn_local_matrix(&batch->transforms[i], batch->motions ? &batch->motions[i] : NULL,
                                            propagation->interpolation);
        TarnMat4 matrix = above ? tarn_mat4_multiply(&above->matrix, &local) : local;
        if (links->child_count > 0 && !SAME(matrix, batch->placed[i].matrix)) {
            note_moved(propagation, batch->entities[i]);
        }
        batch->placed[i].matrix = matrix;
    }
}

// Nothing here changes a table's rows, so the columns stay where they are after the query has ended.
static uint32_t gather_batches(Propagation *propagation) {
    uint32_t row_count = 0;
    propagation->batches.count = 0;
    for (TarnRows rows = tarn_query_rows(propagation->changed); tarn_rows_next(&rows);) {
        for (uint32_t first = 0; first < rows.count; first += BATCH_ROWS) {
            Batch batch = {
                .entities = rows.entities + first,
                .transforms = (const TarnTransform *)rows.columns[TRANSFORM] + first,
                .motions = rows.columns[MOTION] ? (const TarnMotion *)rows.columns[MOTION] + first : NULL,
                .links = rows.columns[HIERARCHY] ? (const TarnHierarchy *)rows.columns[HIERARCHY] + first : NULL,
                .placed = (TarnWorldTransform *)rows.columns[WORLD_TRANSFORM] + first,
                .count = rows.count - first < BATCH_ROWS ? rows.count - first : BATCH_ROWS,
            };
            tarn_array_push(&propagation->batches, batch);
        }
        row_count += rows.count;
    }
    return row_count;
}

void tarn_world_update_transforms(TarnWorld *world) {
    Propagation *propagation = tarn_world_module(world, &propagation_module);
    if (++propagation->update == 0) {
        propagation->marks.count = 0;
        propagation->update = 1;
    }
    while (propagation->marks.count < tarn_world_index_limit(world)) {
        tarn_array_push(&propagation->marks, (Marks){0});
    }
    propagation->interpolation = tarn_world_frame(world)->interpolation;
    propagation->moved.count = 0;
    // Waking the workers costs more than a few thousand rows do.
    bool is_small = gather_batches(propagation) <= 4 * BATCH_ROWS;
    tarn_jobs_parallel_for(propagation->batches.count, is_small ? propagation->batches.count : 1, place_roots,
                           propagation);
    for (uint32_t i = 0; i < propagation->batches.count; i++) {
        const Batch *batch = &propagation->batches.items[i];
        if (batch->has_relatives) {
            place_children(propagation, batch);
        }
        // The next frame may have no step, and must still move these on.
        for (uint32_t run = 0; run < TARN_COUNT(batch->gliding); run++) {
            if (batch->gliding[run]) {
                tarn_component_write(world, batch->entities[run * TARN_CHUNK_ROWS], TARN_ID(TarnMotion));
            }
        }
    }
    for (uint32_t i = 0; i < propagation->moved.count; i++) {
        TarnEntity parent = propagation->moved.items[i];
        if (propagation->marks.items[parent.index].settled_children == tarn_entity_child_count(world, parent)) {
            continue;
        }
        TARN_EACH_CHILD(child, world, parent) {
            settle(propagation, child);
        }
    }
}

static void propagate(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    tarn_world_update_transforms(world);
}

// The first run also puts the module in place before the first fixed step.
TARN_SYSTEM(place_at_startup, .phase = TARN_PHASE_STARTUP, .run = propagate);
TARN_SYSTEM(propagate_transforms, .phase = TARN_PHASE_TRANSFORM, .run = propagate);
