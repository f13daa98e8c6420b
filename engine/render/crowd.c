#include "render/crowd.h"

#include "ecs/module.h"

static TARN_ARRAY(const TarnCrowdSource *) sources;

void tarn_crowd_source_register(const TarnCrowdSource *source) {
    tarn_array_push(&sources, source);
}

static void *create_crowds(TarnWorld *world) {
    (void)world;
    return TARN_NEW(TarnCrowds);
}

static void destroy_crowds(void *state) {
    TarnCrowds *crowds = state;
    for (uint32_t i = 0; i < crowds->all.count; i++) {
        tarn_array_free(&crowds->all.items[i].members);
        tarn_array_free(&crowds->all.items[i].lights);
    }
    tarn_array_free(&crowds->all);
    tarn_array_free(&crowds->unused);
    tarn_free(crowds);
}

static const TarnModule crowds_module = {.name = "crowds", .create = create_crowds, .destroy = destroy_crowds};

uint32_t tarn_crowd_add(TarnWorld *world, TarnEntity owner) {
    TarnCrowds *crowds = tarn_world_module(world, &crowds_module);
    if (crowds->unused.count == 0) {
        tarn_array_push(&crowds->all, (TarnCrowd){0});
        tarn_array_push(&crowds->unused, crowds->all.count);
    }
    uint32_t number = crowds->unused.items[--crowds->unused.count];
    tarn_crowd_refill(world, number)->owner = owner;
    return number;
}

TarnCrowd *tarn_crowd_refill(TarnWorld *world, uint32_t number) {
    TarnCrowds *crowds = tarn_world_module(world, &crowds_module);
    TarnCrowd *crowd = &crowds->all.items[number - 1];
    crowd->members.count = 0;
    crowd->lights.count = 0;
    crowd->bounds = TARN_AABB_EMPTY;
    crowd->revision = ++crowds->revision;
    return crowd;
}

void tarn_crowd_join(TarnCrowd *crowd, const TarnLook *look, const TarnMat4 *matrix) {
    if (look->point || look->spot) {
        tarn_array_push(&crowd->lights, (TarnCrowdMember){*matrix, look});
        return;
    }
    tarn_array_push(&crowd->members, (TarnCrowdMember){*matrix, look});
    crowd->bounds = tarn_aabb_union(crowd->bounds, tarn_aabb_transform(look->bounds, matrix));
}

void tarn_crowd_remove(TarnWorld *world, uint32_t number) {
    TarnCrowds *crowds = tarn_world_module(world, &crowds_module);
    TarnCrowd *crowd = tarn_crowd_refill(world, number);
    crowd->owner = TARN_NO_ENTITY;
    tarn_array_free(&crowd->members);
    tarn_array_push(&crowds->unused, number);
}

TarnCrowds *tarn_crowds(TarnWorld *world) {
    for (uint32_t i = 0; i < sources.count; i++) {
        sources.items[i]->refresh(world);
    }
    return tarn_world_find_module(world, &crowds_module);
}

uint64_t tarn_crowds_revision(TarnWorld *world) {
    const TarnCrowds *crowds = tarn_crowds(world);
    return crowds ? crowds->revision : 0;
}

bool tarn_entity_may_own_crowds(const TarnWorld *world, TarnEntity entity) {
    for (uint32_t i = 0; i < sources.count; i++) {
        if (tarn_component_has(world, entity, sources.items[i]->component)) {
            return true;
        }
    }
    return false;
}
