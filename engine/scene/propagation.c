// Drawn placement: interpolates between fixed steps, and carries changes down the tree.
#include "ecs/module.h"
#include "scene/scene_local.h"

#include <string.h>

static const TarnWorldTransform at_the_origin = {{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}}};

TARN_COMPONENT(TarnWorldTransform, "WorldTransform", .type.defaults = &at_the_origin,
               .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);
TARN_COMPONENT(TarnMotion, "$Motion", .flags = TARN_COMPONENT_TRANSIENT | TARN_COMPONENT_HIDDEN);

// Each holds the number of the last update in which it was true of the entity.
typedef struct Marks {
    uint32_t dirty;
    uint32_t settled;
} Marks;

typedef struct Propagation {
    TarnWorld *world;
    TarnQuery *changed;
    TarnQuery *before_step;
    TarnQuery *after_step;
    uint32_t update;
    TARN_ARRAY(Marks) marks;
    TARN_ARRAY(TarnEntity) dirty;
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
    tarn_array_free(&propagation->dirty);
    tarn_array_free(&propagation->ancestors);
    tarn_free(propagation);
}

static void record_before_step(void *state) {
    for (TarnRows rows = tarn_query_rows(((Propagation *)state)->before_step); tarn_rows_next(&rows);) {
        const TarnTransform *transforms = rows.columns[TRANSFORM];
        TarnMotion *motions = rows.columns[MOTION];
        for (uint32_t i = 0; i < rows.count; i++) {
            motions[i] = (TarnMotion){transforms[i], transforms[i], true};
        }
    }
}

static void record_after_step(void *state) {
    for (TarnRows rows = tarn_query_rows(((Propagation *)state)->after_step); tarn_rows_next(&rows);) {
        const TarnTransform *transforms = rows.columns[TRANSFORM];
        TarnMotion *motions = rows.columns[MOTION];
        for (uint32_t i = 0; i < rows.count; i++) {
            motions[i].after = transforms[i];
        }
    }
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
static TarnMat4 drawn_local_matrix(const TarnTransform *transform, const TarnMotion *motion, float interpolation) {
    TarnTransform drawn = *transform;
    if (is_gliding(motion, interpolation)) {
        if (SAME(drawn.position, motion->after.position)) {
            drawn.position = tarn_vec3_lerp(motion->before.position, drawn.position, interpolation);
        }
        if (SAME(drawn.rotation, motion->after.rotation) && !SAME(drawn.rotation, motion->before.rotation)) {
            drawn.rotation = tarn_quat_slerp(motion->before.rotation, drawn.rotation, interpolation);
        }
        if (SAME(drawn.scale, motion->after.scale)) {
            drawn.scale = tarn_vec3_lerp(motion->before.scale, drawn.scale, interpolation);
        }
    }
    return tarn_mat4_compose(drawn.position, drawn.rotation, drawn.scale);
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

static void mark_dirty(Propagation *propagation, TarnEntity entity) {
    Marks *marks = &propagation->marks.items[entity.index];
    if (marks->dirty != propagation->update) {
        marks->dirty = propagation->update;
        tarn_array_push(&propagation->dirty, entity);
    }
}

static void mark_children_dirty(Propagation *propagation, TarnEntity parent) {
    TARN_EACH_CHILD(child, propagation->world, parent) {
        mark_dirty(propagation, child);
    }
}

// Roots need no parent, and so are done right here in their columns.
static void scan_rows(Propagation *propagation, const TarnRows *rows, float interpolation) {
    const TarnTransform *transforms = rows->columns[TRANSFORM];
    const TarnMotion *motions = rows->columns[MOTION];
    const TarnHierarchy *links = rows->columns[HIERARCHY];
    TarnWorldTransform *placed = rows->columns[WORLD_TRANSFORM];
    for (uint32_t i = 0; i < rows->count; i++) {
        const TarnMotion *motion = motions ? &motions[i] : NULL;
        // The next frame may have no step, and must still move it on.
        if (is_gliding(motion, interpolation)) {
            tarn_component_write(rows->world, rows->entities[i], TARN_ID(TarnMotion));
        }
        if (links && !tarn_entity_is_null(links[i].parent)) {
            mark_dirty(propagation, rows->entities[i]);
            continue;
        }
        TarnMat4 matrix = drawn_local_matrix(&transforms[i], motion, interpolation);
        if (links && links[i].child_count > 0 && !SAME(matrix, placed[i].matrix)) {
            mark_children_dirty(propagation, rows->entities[i]);
        }
        placed[i].matrix = matrix;
    }
}

static void recompute(Propagation *propagation, TarnEntity entity) {
    TarnWorld *world = propagation->world;
    const TarnHierarchy *links = tarn_get(world, entity, TarnHierarchy);
    const TarnWorldTransform *parent = tarn_get(world, links->parent, TarnWorldTransform);
    const TarnWorldTransform *placed = tarn_get(world, entity, TarnWorldTransform);
    TarnMat4 local = drawn_local_matrix_of(world, entity);
    TarnMat4 matrix = parent ? tarn_mat4_multiply(&parent->matrix, &local) : local;
    if (placed && !SAME(matrix, placed->matrix)) {
        tarn_write(world, entity, TarnWorldTransform)->matrix = matrix;
        if (links->child_count > 0) {
            mark_children_dirty(propagation, entity);
        }
    }
}

// Ancestors settle first and each entity once, so the work is linear in whatever order the dirty ones come.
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
        TarnEntity next = propagation->ancestors.items[--propagation->ancestors.count];
        if (marks[next.index].dirty == propagation->update) {
            recompute(propagation, next);
        }
    }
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
    propagation->dirty.count = 0;
    for (TarnRows rows = tarn_query_rows(propagation->changed); tarn_rows_next(&rows);) {
        scan_rows(propagation, &rows, tarn_world_frame(world)->interpolation);
    }
    for (uint32_t i = 0; i < propagation->dirty.count; i++) {
        settle(propagation, propagation->dirty.items[i]);
    }
}

static void propagate(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    tarn_world_update_transforms(world);
}

// The first run also puts the module in place before the first fixed step.
TARN_SYSTEM(place_at_startup, .phase = TARN_PHASE_STARTUP, .run = propagate);
TARN_SYSTEM(propagate_transforms, .phase = TARN_PHASE_TRANSFORM, .run = propagate);
