// Keeps the slots of crowds.
#include "render/stage/stage.h"

#include <string.h>
#include <tarn/hierarchy.h>
#include <tarn/transform.h>

static void clear(TarnStage *stage, TarnStageCrowd *built) {
    for (uint32_t i = 0; i < built->slots.count; i++) {
        tarn_slot_remove(stage, built->slots.items[i].slot);
    }
    for (uint32_t i = 0; i < built->models.count; i++) {
        built->models.items[i]->users--;
    }
    built->slots.count = 0;
    built->models.count = 0;
    built->marks = 0;
}

static void mark(TarnStage *stage, TarnStageCrowd *built, TarnInstanceFlag flag) {
    bool set = tarn_stage_record(stage, built->owner.index)->marks & flag;
    if (set == ((built->marks & flag) != 0)) {
        return;
    }
    built->marks ^= (uint16_t)flag;
    for (uint32_t i = 0; i < built->slots.count; i++) {
        tarn_slot_set_flag(stage, built->slots.items[i].slot, flag, set);
    }
}

// Meshes and materials are looked up for the first member of each look, and the others copy its slots.
static void build(TarnStage *stage, const TarnCrowd *crowd, TarnStageCrowd *built) {
    TarnMap chains = {0};
    for (uint32_t i = 0; i < crowd->members.count; i++) {
        const TarnCrowdMember *member = &crowd->members.items[i];
        TarnMat4 matrix = tarn_mat4_multiply(&built->matrix, &member->matrix);
        TarnId key = tarn_number_key((uintptr_t)member->look);
        const uint64_t *known = tarn_map_find(&chains, key);
        TarnStageModel *model = NULL;
        uint32_t first = known ? (uint32_t)*known : tarn_stage_build_look(stage, member->look, &matrix, &model);
        for (uint32_t slot = first; slot; slot = stage->slots.items[slot].next) {
            TarnInstance instance = stage->instances.items[slot];
            uint32_t own = known ? tarn_slot_add(stage, stage->batches.items[instance.batch].key,
                                                 stage->slots.items[slot], instance, &matrix)
                                 : slot;
            tarn_array_push(&built->slots, (TarnCrowdSlot){own, i});
        }
        if (!known) {
            tarn_map_put(&chains, key, first);
        }
        if (model) {
            tarn_array_push(&built->models, model);
        }
    }
    tarn_map_free(&chains);
    mark(stage, built, TARN_INSTANCE_HIDDEN);
    mark(stage, built, TARN_INSTANCE_OUTLINED);
}

static void place(TarnStage *stage, const TarnCrowd *crowd, const TarnStageCrowd *built) {
    for (uint32_t i = 0; i < built->slots.count; i++) {
        TarnCrowdSlot slot = built->slots.items[i];
        TarnMat4 matrix = tarn_mat4_multiply(&built->matrix, &crowd->members.items[slot.member].matrix);
        tarn_slot_place(stage, slot.slot, &matrix);
    }
}

void tarn_stage_update_crowds(TarnStage *stage) {
    const TarnCrowds *crowds = tarn_crowds(stage->world);
    stage->seen_crowds = crowds;
    bool rebuilt = false;
    for (uint32_t i = 0; crowds && i < crowds->all.count; i++) {
        if (i == stage->crowds.count) {
            tarn_array_push(&stage->crowds, (TarnStageCrowd){0});
        }
        const TarnCrowd *crowd = &crowds->all.items[i];
        TarnStageCrowd *built = &stage->crowds.items[i];
        const TarnWorldTransform *transform = tarn_get(stage->world, crowd->owner, TarnWorldTransform);
        TarnMat4 matrix = transform ? transform->matrix : TARN_MAT4_IDENTITY;
        bool moved = memcmp(&matrix, &built->matrix, sizeof matrix) != 0;
        built->matrix = matrix;
        if (built->revision != crowd->revision) {
            clear(stage, built);
            built->owner = crowd->owner;
            built->revision = crowd->revision;
            build(stage, crowd, built);
            rebuilt = true;
        } else if (moved) {
            place(stage, crowd, built);
        }
    }
    if (rebuilt) {
        tarn_stage_collect_models(stage);
    }
}

void tarn_stage_mark_crowds(TarnStage *stage, TarnInstanceFlag flag) {
    for (uint32_t i = 0; i < stage->crowds.count; i++) {
        mark(stage, &stage->crowds.items[i], flag);
    }
}

void tarn_stage_free_crowds(TarnStage *stage) {
    for (uint32_t i = 0; i < stage->crowds.count; i++) {
        tarn_array_free(&stage->crowds.items[i].slots);
        tarn_array_free(&stage->crowds.items[i].models);
    }
    tarn_array_free(&stage->crowds);
}
