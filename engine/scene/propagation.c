// Drawn placement: interpolates between fixed steps, and carries changes down the tree.
#include "core/jobs.h"
#include "ecs/module.h"
#include "scene/affine.h"
#include "scene/scene_local.h"

#include <stdatomic.h>

static const TarnWorldTransform at_the_origin = {{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}};

TARN_COMPONENT(TarnWorldTransform, "WorldTransform", .type.defaults = &at_the_origin,
               .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);
TARN_COMPONENT(TarnMotion, "$Motion", .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);

#define BATCH_ROWS (8 * TARN_CHUNK_ROWS)
// Waking the workers costs more than this many rows do.
#define FEW_ROWS (4 * BATCH_ROWS)

// An update makes several passes over the rows, and passes are numbered across updates.
typedef struct Marks {
    uint32_t dirty;               // the last update in which its row had to wait for its parent
    uint32_t row;                 // if so: its batch times BATCH_ROWS, plus its row in that
    uint32_t moved;               // the last update in which its matrix changed, if it has children
    atomic_uint settled;          // the last pass in which its matrix became final
    atomic_uint settled_children; // since it moved
} Marks;

typedef struct Batch {
    const TarnEntity *entities;
    const TarnTransform *transforms;
    const TarnMotion *motions;  // may be NULL
    const TarnHierarchy *links; // may be NULL
    TarnWorldTransform *placed;
    uint32_t count;
    uint32_t waiting;      // rows whose parents are not final yet
    bool has_far_children; // a row moved, and some of its children are not in the rows right after it
    bool gliding[BATCH_ROWS / TARN_CHUNK_ROWS];
} Batch;

typedef struct Propagation {
    TarnWorld *world;
    TarnQuery *changed;
    TarnQuery *before_step;
    TarnQuery *after_step;
    uint32_t update; // the number of its first pass
    uint32_t pass;
    bool is_last_pass; // which runs on one thread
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
static TarnTransform glide(TarnTransform drawn, const TarnMotion *motion, float interpolation) {
    if (SAME(drawn.position, motion->after.position)) {
        drawn.position = tarn_vec3_lerp(motion->before.position, drawn.position, interpolation);
    }
    if (SAME(drawn.rotation, motion->after.rotation) && !SAME(drawn.rotation, motion->before.rotation)) {
        drawn.rotation = tarn_quat_slerp(motion->before.rotation, drawn.rotation, interpolation);
    }
    if (SAME(drawn.scale, motion->after.scale)) {
        drawn.scale = tarn_vec3_lerp(motion->before.scale, drawn.scale, interpolation);
    }
    return drawn;
}

static TarnTransform drawn_transform(const TarnWorld *world, TarnEntity entity) {
    const TarnTransform *transform = tarn_get(world, entity, TarnTransform);
    const TarnMotion *motion = tarn_get(world, entity, TarnMotion);
    float interpolation = tarn_world_frame(world)->interpolation;
    if (!transform) {
        return *(const TarnTransform *)TARN_ID(TarnTransform)->type.defaults;
    }
    return is_gliding(motion, interpolation) ? glide(*transform, motion, interpolation) : *transform;
}

TarnMat4 tarn_entity_drawn_matrix(const TarnWorld *world, TarnEntity entity) {
    TarnMat4 matrix = TARN_MAT4_IDENTITY;
    for (; !tarn_entity_is_null(entity); entity = tarn_entity_parent(world, entity)) {
        TarnTransform drawn = drawn_transform(world, entity);
        TarnMat4 local = tarn_mat4_compose(drawn.position, drawn.rotation, drawn.scale);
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

static inline uint32_t settled_pass(const Marks *marks) {
    return atomic_load_explicit(&marks->settled, memory_order_relaxed);
}

static inline void mark_settled(Marks *marks, uint32_t pass) {
    atomic_store_explicit(&marks->settled, pass, memory_order_relaxed);
}

static inline void mark_moved(Marks *marks, uint32_t update) {
    marks->moved = update;
    atomic_store_explicit(&marks->settled_children, 0, memory_order_relaxed);
}

// These two spare the lookups for an entity that waits in a batch.
static TarnEntity parent_of(const Propagation *propagation, TarnEntity entity) {
    const Marks *own = &propagation->marks.items[entity.index];
    return own->dirty == propagation->update
               ? propagation->batches.items[own->row / BATCH_ROWS].links[own->row % BATCH_ROWS].parent
               : tarn_entity_parent(propagation->world, entity);
}

static const TarnWorldTransform *placement_of(const Propagation *propagation, TarnEntity entity) {
    const Marks *own = &propagation->marks.items[entity.index];
    return own->dirty == propagation->update
               ? &propagation->batches.items[own->row / BATCH_ROWS].placed[own->row % BATCH_ROWS]
               : tarn_get(propagation->world, entity, TarnWorldTransform);
}

static inline Affine matrix_of_row(const Batch *batch, uint32_t row, float interpolation) {
    if (batch->motions && is_gliding(&batch->motions[row], interpolation)) {
        TarnTransform between = glide(batch->transforms[row], &batch->motions[row], interpolation);
        return affine_of_transform(&between);
    }
    return affine_of_transform(&batch->transforms[row]);
}

static void recompute(Propagation *propagation, TarnEntity entity) {
    TarnWorld *world = propagation->world;
    TarnEntity parent = parent_of(propagation, entity);
    Marks *own = &propagation->marks.items[entity.index];
    Marks *above = &propagation->marks.items[parent.index];
    atomic_store_explicit(&above->settled_children, above->settled_children + 1, memory_order_relaxed);
    const Batch *batch = own->dirty == propagation->update ? &propagation->batches.items[own->row / BATCH_ROWS] : NULL;
    if (!batch && above->moved != propagation->update) {
        return;
    }
    uint32_t row = own->row % BATCH_ROWS;
    Affine matrix;
    if (batch) {
        matrix = matrix_of_row(batch, row, propagation->interpolation);
    } else {
        TarnTransform drawn = drawn_transform(world, entity);
        matrix = affine_of_transform(&drawn);
    }
    const TarnWorldTransform *over = placement_of(propagation, parent);
    const TarnWorldTransform *placed = placement_of(propagation, entity);
    matrix = over ? affine_under(&over->matrix, matrix) : matrix;
    if (placed && affine_differs(matrix, &placed->matrix)) {
        affine_store(batch ? &batch->placed[row].matrix : &tarn_write(world, entity, TarnWorldTransform)->matrix,
                     matrix);
        if ((batch ? batch->links[row].child_count : tarn_entity_child_count(world, entity)) > 0) {
            mark_moved(own, propagation->update);
            tarn_array_push(&propagation->moved, entity);
        }
    }
}

// Ancestors settle first and each entity once, so the work is linear in whatever order entities come.
static void settle(Propagation *propagation, TarnEntity entity) {
    Marks *marks = propagation->marks.items;
    while (settled_pass(&marks[entity.index]) < propagation->update) {
        mark_settled(&marks[entity.index], propagation->pass);
        TarnEntity parent = parent_of(propagation, entity);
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

// Scenes and prefabs make children right after their parents, so a row's parent is mostly one of the last few rows.
typedef struct Ancestor {
    Marks *marks;
    const TarnWorldTransform *placed; // may be NULL
    uint32_t child_count;             // if it moved in this batch, else UINT32_MAX
    uint32_t children_seen;
} Ancestor;

typedef struct Lineage {
    Ancestor ancestors[32];
    uint32_t depth;
} Lineage;

// Goes up to that ancestor, or with NULL to the top.
static inline void leave_until(Lineage *lineage, const Marks *parent, uint32_t update, Batch *batch) {
    for (; lineage->depth > 0 && lineage->ancestors[lineage->depth - 1].marks != parent; lineage->depth--) {
        const Ancestor *left = &lineage->ancestors[lineage->depth - 1];
        if (left->children_seen == left->child_count) {
            atomic_store_explicit(&left->marks->settled_children, left->children_seen, memory_order_relaxed);
        } else if (left->marks->moved == update) {
            atomic_fetch_add_explicit(&left->marks->settled_children, left->children_seen, memory_order_relaxed);
            batch->has_far_children |= left->child_count != UINT32_MAX;
        }
    }
}

// Other threads may be placing that parent, so only what earlier passes did counts. The last pass waits for nothing.
static bool make_final(Propagation *propagation, TarnEntity parent) {
    if (propagation->is_last_pass) {
        settle(propagation, parent);
        return true;
    }
    if (propagation->pass == propagation->update) {
        return false;
    }
    uint32_t pass = settled_pass(&propagation->marks.items[parent.index]);
    return pass >= propagation->update ? pass < propagation->pass : tarn_entity_is_null(parent_of(propagation, parent));
}

// Places the rows that wait and whose parents are final. The first pass has all roots.
static void place_batch(Propagation *propagation, Batch *batch) {
    static const TarnHierarchy unlinked;
    Marks *marks = propagation->marks.items;
    const uint32_t update = propagation->update;
    const uint32_t pass = propagation->pass;
    const float interpolation = propagation->interpolation;
    const Batch rows = *batch;
    Lineage lineage;
    lineage.depth = 0;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < rows.count; i++) {
        const TarnHierarchy *links = rows.links ? &rows.links[i] : &unlinked;
        Marks *own = &marks[rows.entities[i].index];
        bool is_root = tarn_entity_is_null(links->parent);
        if (pass > update && (is_root || settled_pass(own) >= update)) {
            continue;
        }
        if (rows.motions && !batch->gliding[i / TARN_CHUNK_ROWS] && is_gliding(&rows.motions[i], interpolation)) {
            batch->gliding[i / TARN_CHUNK_ROWS] = true;
        }
        leave_until(&lineage, &marks[links->parent.index], update, batch);
        if (!is_root && lineage.depth == 0) {
            if (!make_final(propagation, links->parent)) {
                if (pass == update) {
                    own->dirty = update;
                    own->row = (uint32_t)(batch - propagation->batches.items) * BATCH_ROWS + i;
                }
                waiting++;
                continue;
            }
            lineage.ancestors[lineage.depth++] =
                (Ancestor){&marks[links->parent.index], placement_of(propagation, links->parent), UINT32_MAX, 0};
        }
        Affine matrix = matrix_of_row(&rows, i, interpolation);
        if (!is_root) {
            Ancestor *parent = &lineage.ancestors[lineage.depth - 1];
            parent->children_seen++;
            matrix = parent->placed ? affine_under(&parent->placed->matrix, matrix) : matrix;
            mark_settled(own, pass);
        }
        if (links->child_count > 0) {
            bool moved = affine_differs(matrix, &rows.placed[i].matrix);
            if (moved) {
                mark_moved(own, update);
            }
            if (lineage.depth == TARN_COUNT(lineage.ancestors)) {
                leave_until(&lineage, NULL, update, batch);
            }
            lineage.ancestors[lineage.depth++] =
                (Ancestor){own, &rows.placed[i], moved ? links->child_count : UINT32_MAX, 0};
        }
        affine_store(&rows.placed[i].matrix, matrix);
    }
    leave_until(&lineage, NULL, update, batch);
    batch->waiting = waiting;
}

static void place_batches(uint32_t begin, uint32_t end, void *context) {
    Propagation *propagation = context;
    for (uint32_t i = begin; i < end; i++) {
        if (propagation->batches.items[i].waiting > 0) {
            place_batch(propagation, &propagation->batches.items[i]);
        }
    }
}

// Returns how many rows still wait.
static uint32_t run_pass(Propagation *propagation, bool on_all_cores) {
    uint32_t count = propagation->batches.count;
    tarn_jobs_parallel_for(count, on_all_cores ? 1 : count, place_batches, propagation);
    propagation->pass++;
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < count; i++) {
        waiting += propagation->batches.items[i].waiting;
    }
    return waiting;
}

// No pass places a parent that is in no batch, such as the still entity above a skeleton, so its rows would all wait
// for the last.
static void settle_unlisted_parents(Propagation *propagation) {
    const Marks *marks = propagation->marks.items;
    for (uint32_t i = 0; i < propagation->batches.count; i++) {
        const Batch *batch = &propagation->batches.items[i];
        for (uint32_t row = 0; batch->waiting > 0 && row < batch->count; row++) {
            TarnEntity parent = batch->links[row].parent;
            bool follows = row > 0 && parent.index == batch->entities[row - 1].index;
            if (!follows && !tarn_entity_is_null(parent) && marks[parent.index].dirty != propagation->update) {
                settle(propagation, parent);
            }
        }
    }
    propagation->pass++;
}

// Children whose own Transform has not changed are in no batch.
static void settle_children_of_moved(Propagation *propagation) {
    const Marks *marks = propagation->marks.items;
    for (uint32_t i = 0; i < propagation->batches.count; i++) {
        const Batch *batch = &propagation->batches.items[i];
        for (uint32_t row = 0; batch->has_far_children && row < batch->count; row++) {
            const Marks *own = &marks[batch->entities[row].index];
            if (own->moved == propagation->update && own->settled_children != batch->links[row].child_count) {
                tarn_array_push(&propagation->moved, batch->entities[row]);
            }
        }
    }
    for (uint32_t i = 0; i < propagation->moved.count; i++) {
        TarnEntity parent = propagation->moved.items[i];
        if (marks[parent.index].settled_children != tarn_entity_child_count(propagation->world, parent)) {
            TARN_EACH_CHILD(child, propagation->world, parent) {
                settle(propagation, child);
            }
        }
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
            batch.waiting = batch.count;
            tarn_array_push(&propagation->batches, batch);
        }
        row_count += rows.count;
    }
    return row_count;
}

void tarn_world_update_transforms(TarnWorld *world) {
    Propagation *propagation = tarn_world_module(world, &propagation_module);
    if (propagation->pass > UINT32_MAX / 2) {
        propagation->marks.count = 0;
        propagation->pass = 0;
    }
    propagation->update = ++propagation->pass;
    while (propagation->marks.count < tarn_world_index_limit(world)) {
        tarn_array_push(&propagation->marks, (Marks){0});
    }
    propagation->interpolation = tarn_world_frame(world)->interpolation;
    propagation->moved.count = 0;
    propagation->is_last_pass = false;
    uint32_t waiting = run_pass(propagation, gather_batches(propagation) > FEW_ROWS);
    if (waiting > FEW_ROWS) {
        settle_unlisted_parents(propagation);
    }
    // Each pass places one more level of the tree, and is worth it while that is a good part of what waits.
    for (uint32_t before = UINT32_MAX; waiting > FEW_ROWS && waiting < before - before / 8;) {
        before = waiting;
        waiting = run_pass(propagation, true);
    }
    propagation->is_last_pass = true;
    run_pass(propagation, false);
    settle_children_of_moved(propagation);
    for (uint32_t i = 0; i < propagation->batches.count; i++) {
        const Batch *batch = &propagation->batches.items[i];
        // The next frame may have no step, and must still move these on.
        for (uint32_t run = 0; run < TARN_COUNT(batch->gliding); run++) {
            if (batch->gliding[run]) {
                tarn_component_write(world, batch->entities[run * TARN_CHUNK_ROWS], TARN_ID(TarnMotion));
            }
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
