// Finds the entities that stand for a machine's bones, and writes poses to them.
#include "animation/rig.h"
#include "ecs/module.h"

#include <string.h>
#include <tarn/hierarchy.h>
#include <tarn/render.h>

// The next entity below `root`, past the subtree of any other Animator.
static TarnEntity next_own(const TarnWorld *world, TarnEntity entity, TarnEntity root) {
    entity = tarn_entity_next_in_subtree(world, entity, root);
    while (!tarn_entity_is_null(entity) && tarn_has(world, entity, TarnAnimator)) {
        while (!tarn_entity_equal(entity, root) && tarn_entity_is_null(tarn_entity_next_sibling(world, entity))) {
            entity = tarn_entity_parent(world, entity);
        }
        entity = tarn_entity_equal(entity, root) ? TARN_NO_ENTITY : tarn_entity_next_sibling(world, entity);
    }
    return entity;
}

static TarnId child_key(TarnEntity parent, TarnId name, uint64_t ordinal) {
    return tarn_hash_pair(name, (TarnId){parent.index, ordinal});
}

// Bones that share a name are told apart by their parent and their order. A null parent stands for any.
static void bind_namesakes(TarnRig *rig, const TarnWorld *world) {
    TarnMap children = {0};
    for (TarnEntity entity = next_own(world, rig->entity, rig->entity); !tarn_entity_is_null(entity);
         entity = next_own(world, entity, rig->entity)) {
        TarnId name = tarn_hash_text(tarn_entity_name(world, entity));
        TarnEntity parent = tarn_entity_parent(world, entity);
        const uint64_t *seen = tarn_map_find(&children, child_key(parent, name, UINT64_MAX));
        uint64_t ordinal = seen ? *seen : 0;
        uint64_t packed = (uint64_t)entity.generation << 32 | entity.index;
        tarn_map_put(&children, child_key(parent, name, UINT64_MAX), ordinal + 1);
        tarn_map_put(&children, child_key(parent, name, ordinal), packed);
        if (!tarn_map_find(&children, child_key(TARN_NO_ENTITY, name, ordinal))) {
            tarn_map_put(&children, child_key(TARN_NO_ENTITY, name, ordinal), packed);
        }
    }
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        const TarnBone *bone = &rig->machine->bones.items[i];
        TarnEntity parent = bone->parent == TARN_NO_INDEX ? TARN_NO_ENTITY : rig->bones.items[bone->parent];
        const uint64_t *found =
            bone->is_unique || bone->is_on_path
                ? NULL
                : tarn_map_find(&children, child_key(parent, tarn_hash_text(bone->name), bone->ordinal));
        if (found) {
            rig->bones.items[i] = (TarnEntity){(uint32_t)*found, (uint32_t)(*found >> 32)};
        }
    }
    tarn_map_free(&children);
}

static TarnEntity entity_on_path(const TarnRig *rig, const TarnWorld *world, const TarnBone *bone) {
    return bone->parent == TARN_NO_INDEX
               ? rig->entity
               : tarn_child_named(world, rig->bones.items[bone->parent], bone->name, strlen(bone->name));
}

static bool still_holds(const TarnRig *rig, const TarnWorld *world) {
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        const TarnBone *bone = &rig->machine->bones.items[i];
        TarnEntity entity = rig->bones.items[i];
        if (bone->is_on_path) {
            if (!tarn_entity_equal(entity, entity_on_path(rig, world, bone))) {
                return false;
            }
            continue;
        }
        TarnEntity parent = tarn_entity_parent(world, entity);
        bool is_below = (bone->parent != TARN_NO_INDEX && tarn_entity_equal(parent, rig->bones.items[bone->parent])) ||
                        tarn_entity_is_within(world, parent, rig->entity);
        if (tarn_entity_is_null(parent) || !is_below || strcmp(tarn_entity_name(world, entity), bone->name) != 0) {
            return false;
        }
    }
    return true;
}

void tarn_rig_bind(TarnRig *rig, const TarnWorld *world) {
    uint64_t revision = tarn_world_structure_revision(world);
    bool is_current = rig->is_bound && (rig->structure_revision == revision || still_holds(rig, world));
    rig->structure_revision = revision;
    if (is_current) {
        return;
    }
    const TarnMachine *machine = rig->machine;
    tarn_array_reserve(&rig->bones, machine->bones.count);
    rig->bones.count = machine->bones.count;
    memset(rig->bones.items, 0, rig->bones.count * sizeof(TarnEntity));
    for (TarnEntity entity = next_own(world, rig->entity, rig->entity); !tarn_entity_is_null(entity);
         entity = next_own(world, entity, rig->entity)) {
        const uint64_t *bone = tarn_map_find(&machine->bones_by_name, tarn_hash_text(tarn_entity_name(world, entity)));
        TarnEntity *bound = bone ? &rig->bones.items[*bone] : NULL;
        // The first wins, but a placed model's own entity often has the name of its top node.
        if (bound && (tarn_entity_is_null(*bound) || (machine->bones.items[*bone].parent == TARN_NO_INDEX &&
                                                      tarn_entity_equal(*bound, tarn_entity_parent(world, entity))))) {
            *bound = entity;
        }
    }
    if (machine->bones_by_name.count < machine->bones.count) {
        bind_namesakes(rig, world);
    }
    rig->found_count = 0;
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        if (machine->bones.items[i].is_on_path) {
            rig->bones.items[i] = entity_on_path(rig, world, &machine->bones.items[i]);
        }
        rig->found_count += !tarn_entity_is_null(rig->bones.items[i]);
    }
    rig->is_bound = true;
}

static const float *posed(const TarnRig *rig, const TarnBone *bone, TarnChannelProperty property) {
    uint32_t slot = bone->slots[property];
    return slot != TARN_NO_INDEX && rig->touched.items[slot] ? rig->pose.items + rig->machine->slots.items[slot].offset
                                                             : NULL;
}

// What stays the same is not written, so that a held pose costs the systems after this one nothing.
static void apply_transform(const TarnRig *rig, TarnWorld *world, const TarnBone *bone, TarnEntity entity) {
    const TarnTransform *old = tarn_get(world, entity, TarnTransform);
    if (!old) {
        return;
    }
    const float *position = posed(rig, bone, TARN_CHANNEL_POSITION);
    const float *rotation = posed(rig, bone, TARN_CHANNEL_ROTATION);
    const float *scale = posed(rig, bone, TARN_CHANNEL_SCALE);
    TarnTransform transform = {
        position ? tarn_vec3(position[0], position[1], position[2]) : old->position,
        rotation ? (TarnQuat){rotation[0], rotation[1], rotation[2], rotation[3]} : old->rotation,
        scale ? tarn_vec3(scale[0], scale[1], scale[2]) : old->scale,
    };
    if (memcmp((const char *)old, (const char *)&transform, sizeof transform) != 0) {
        *tarn_write(world, entity, TarnTransform) = transform;
    }
}

static void apply_weights(TarnWorld *world, TarnEntity entity, const float *weights, uint32_t count) {
    const TarnMeshRenderer *old = tarn_get(world, entity, TarnMeshRenderer);
    size_t size = count * sizeof(float);
    if (!old || (old->morph_weights.count == count && memcmp(old->morph_weights.items, weights, size) == 0)) {
        return;
    }
    TarnMeshRenderer *renderer = tarn_write(world, entity, TarnMeshRenderer);
    tarn_array_reserve(&renderer->morph_weights, count);
    renderer->morph_weights.count = count;
    memcpy(renderer->morph_weights.items, weights, size);
}

void tarn_rig_apply(const TarnRig *rig, TarnWorld *world) {
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        const TarnBone *bone = &rig->machine->bones.items[i];
        TarnEntity entity = rig->bones.items[i];
        apply_transform(rig, world, bone, entity);
        const float *weights = posed(rig, bone, TARN_CHANNEL_MORPH_WEIGHTS);
        if (weights) {
            apply_weights(world, entity, weights,
                          rig->machine->slots.items[bone->slots[TARN_CHANNEL_MORPH_WEIGHTS]].width);
        }
        const float *visibility = posed(rig, bone, TARN_CHANNEL_VISIBILITY);
        if (visibility && tarn_entity_is_enabled(world, entity) != (*visibility >= 0.5f)) {
            tarn_entity_set_enabled(world, entity, *visibility >= 0.5f);
        }
    }
    tarn_rig_apply_fields(rig, world);
}

void tarn_rig_free(TarnRig *rig) {
    tarn_array_free(&rig->bones);
    tarn_array_free(&rig->samples);
    tarn_array_free(&rig->moved);
    tarn_array_free(&rig->pose);
    tarn_array_free(&rig->touched);
    tarn_array_free(&rig->sums);
    tarn_array_free(&rig->totals);
}
