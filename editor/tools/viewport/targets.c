#include "tools/viewport/targets.h"

#include "command/visibility.h"
#include "ecs/scene_entity.h"
#include "render/geometry.h"

enum {
    UNKNOWN,
    INSIDE,
    OUTSIDE
};

TarnSubtrees tarn_subtrees(const TarnWorld *world, const TarnEntity *roots, uint32_t count) {
    TarnSubtrees subtrees = {world, TARN_NEW_ARRAY(uint8_t, tarn_world_index_limit(world) + 1)};
    for (uint32_t i = 0; i < count; i++) {
        subtrees.marks[roots[i].index] = INSIDE;
    }
    subtrees.marks[TARN_NO_ENTITY.index] = OUTSIDE;
    return subtrees;
}

bool tarn_subtrees_hold(TarnSubtrees *subtrees, TarnEntity entity) {
    TarnEntity known = entity;
    while (subtrees->marks[known.index] == UNKNOWN) {
        known = tarn_entity_parent(subtrees->world, known);
    }
    // Noting the answer all the way up means that no step is taken twice.
    for (; entity.index != known.index; entity = tarn_entity_parent(subtrees->world, entity)) {
        subtrees->marks[entity.index] = subtrees->marks[known.index];
    }
    return subtrees->marks[known.index] == INSIDE;
}

void tarn_subtrees_free(TarnSubtrees *subtrees) {
    tarn_free(subtrees->marks);
    subtrees->marks = NULL;
}

static void keep_tops(const TarnWorld *world, TarnEntityList *list) {
    TarnSubtrees subtrees = tarn_subtrees(world, list->items, list->count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        TarnEntity entity = list->items[i];
        if (!tarn_subtrees_hold(&subtrees, tarn_entity_parent(world, entity))) {
            list->items[kept++] = entity;
        }
    }
    list->count = kept;
    tarn_subtrees_free(&subtrees);
}

TarnEntityList tarn_top_entities(const TarnWorld *world, const TarnEntity *entities, uint32_t count) {
    TarnEntityList list = {0};
    for (uint32_t i = 0; i < count; i++) {
        tarn_array_push(&list, entities[i]);
    }
    keep_tops(world, &list);
    return list;
}

TarnEntityList tarn_selection_targets(TarnEditor *editor) {
    TarnEntityList targets = {0};
    uint32_t count;
    const TarnEntity *marked = tarn_editor_locked(editor, &count);
    TarnSubtrees locked = tarn_subtrees(tarn_editor_world(editor), marked, count);
    const TarnEntity *selection = tarn_editor_selection(editor, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!tarn_subtrees_hold(&locked, selection[i])) {
            tarn_array_push(&targets, selection[i]);
        }
    }
    tarn_subtrees_free(&locked);
    keep_tops(tarn_editor_world(editor), &targets);
    return targets;
}

TarnEntity tarn_selection_active(TarnEditor *editor) {
    uint32_t count;
    const TarnEntity *selection = tarn_editor_selection(editor, &count);
    while (count > 0 && tarn_editor_is_locked(editor, selection[count - 1])) {
        count--;
    }
    return count > 0 ? selection[count - 1] : TARN_NO_ENTITY;
}

bool tarn_call_targets(TarnCall *call, TarnEntityList *targets) {
    tarn_world_update_transforms(call->world);
    if (!tarn_call_json(call, "entities")) {
        *targets = tarn_selection_targets(call->editor);
        if (targets->count == 0) {
            tarn_array_free(targets);
            return tarn_fail(call->error,
                             "Nothing is selected that is not locked; select something, or give \"entities\"");
        }
        return true;
    }
    uint32_t count;
    const TarnEntity *entities = tarn_call_entities(call, "entities", &count);
    *targets = tarn_top_entities(call->world, entities, count);
    return true;
}

TarnAabb tarn_targets_bounds(TarnWorld *world, const TarnEntity *entities, uint32_t count) {
    tarn_world_update_transforms(world);
    TarnAabb bounds = TARN_AABB_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        TarnAabb box = tarn_subtree_bounds(world, entities[i]);
        if (tarn_aabb_is_empty(box)) {
            TarnMat4 matrix = tarn_placed_matrix(world, entities[i]);
            box = tarn_aabb_include(box, tarn_mat4_column(&matrix, 3));
        }
        bounds = tarn_aabb_union(bounds, box);
    }
    return bounds;
}

TarnMat4 tarn_placed_matrix(const TarnWorld *world, TarnEntity entity) {
    if (tarn_entity_is_null(entity)) {
        return TARN_MAT4_IDENTITY;
    }
    const TarnWorldTransform *placed = tarn_get(world, entity, TarnWorldTransform);
    return placed ? placed->matrix : tarn_entity_world_matrix(world, entity);
}

TarnQuat tarn_placed_rotation(const TarnWorld *world, TarnEntity entity) {
    const TarnTransform *transform = tarn_get(world, entity, TarnTransform);
    TarnQuat own = transform ? transform->rotation : TARN_QUAT_IDENTITY;
    TarnEntity parent = tarn_entity_parent(world, entity);
    if (tarn_entity_is_null(parent)) {
        return own;
    }
    // Without its own scale, which may be zero or a mirror.
    TarnMat4 above = tarn_placed_matrix(world, parent);
    TarnMat4 turn = tarn_mat4_compose(tarn_vec3(0, 0, 0), own, tarn_vec3(1, 1, 1));
    TarnMat4 matrix = tarn_mat4_multiply(&above, &turn);
    TarnTransform parts;
    tarn_mat4_decompose(&matrix, &parts.position, &parts.rotation, &parts.scale);
    return parts.rotation;
}

float tarn_tidy(float value, float reach) {
    float round_number = (float)(round((double)value * 1000) / 1000) + 0.0f;
    return fabsf(round_number - value) <= reach * 1e-6f ? round_number : value;
}

static float tidy_sum(float start, float offset, float reach) {
    return isfinite(offset) && fabsf(offset) <= reach * 1e-6f
               ? start
               : tarn_tidy(start + offset, tarn_max(fabsf(start), reach));
}

TarnVec3 tarn_tidy_sum(TarnVec3 start, TarnVec3 offset) {
    float reach = tarn_max(fabsf(offset.x), tarn_max(fabsf(offset.y), fabsf(offset.z)));
    return tarn_vec3(tidy_sum(start.x, offset.x, reach), tidy_sum(start.y, offset.y, reach),
                     tidy_sum(start.z, offset.z, reach));
}
