// The ECS and transform propagation against plain arrays.
#include "measure.h"

#include "ecs/module.h"

#include <stdio.h>
#include <tarn/scene.h>

#define ENTITIES 1000000
#define TRANSFORMS 100000
#define ROUNDS 41

typedef struct Position {
    TarnVec3 value;
} Position;

typedef struct Velocity {
    TarnVec3 value;
} Velocity;

TARN_COMPONENT(Position, "Position");
TARN_COMPONENT(Velocity, "Velocity", .type.defaults = &(const Velocity){{1, 2, 3}});

// Eight tags make 256 archetypes.
static TarnComponent tags[8];

__attribute__((noinline)) static void integrate(Position *positions, const Velocity *velocities, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        positions[i].value = tarn_vec3_add(positions[i].value, velocities[i].value);
    }
}

static TarnEntity create_mover(TarnWorld *world, uint32_t tag_bits) {
    const TarnComponent *components[2 + TARN_COUNT(tags)] = {TARN_ID(Position), TARN_ID(Velocity)};
    uint32_t count = 2;
    for (uint32_t bit = 0; bit < TARN_COUNT(tags); bit++) {
        if (tag_bits >> bit & 1) {
            components[count++] = &tags[bit];
        }
    }
    return tarn_entity_create_with(world, components, count);
}

static void compare_iteration(uint32_t archetypes) {
    TarnWorld *world = tarn_world_create(NULL);
    Position *positions = TARN_NEW_ARRAY(Position, ENTITIES);
    Velocity *velocities = TARN_NEW_ARRAY(Velocity, ENTITIES);
    TarnEntity last = TARN_NO_ENTITY;
    for (uint32_t i = 0; i < ENTITIES; i++) {
        last = create_mover(world, i % archetypes);
        velocities[i] = *tarn_get(world, last, Velocity);
    }
    TarnQuery *query =
        tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_WRITE(Position), TARN_READ(Velocity)}});
    Samples tarn = {0};
    Samples array = {0};
    for (int round = 0; round < ROUNDS; round++) {
        sample_begin(&array);
        integrate(positions, velocities, ENTITIES);
        sample_end(&array);
        sample_begin(&tarn);
        for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
            integrate(tarn_column(&rows, Position), tarn_column(&rows, Velocity), rows.count);
        }
        sample_end(&tarn);
    }
    printf("Iterate 1M entities in %3u archetypes: %.2f ns each, a plain array %.2f ns (%.2fx), %s; %.1f bytes an "
           "entity\n",
           archetypes, median(&tarn) * 1e9 / ENTITIES, median(&array) * 1e9 / ENTITIES, median(&tarn) / median(&array),
           tarn_get(world, last, Position)->value.z == positions[ENTITIES - 1].value.z ? "same result"
                                                                                       : "RESULTS DIFFER",
           (double)tarn_world_memory(world) / ENTITIES);
    tarn_free(positions);
    tarn_free(velocities);
    tarn_world_destroy(world);
}

// Every tenth is a root, and the nine after it are its children.
static void compare_propagation(void) {
    TarnWorld *world = tarn_world_create(NULL);
    TarnTransform *locals = TARN_NEW_ARRAY(TarnTransform, TRANSFORMS);
    TarnMat4 *matrices = TARN_NEW_ARRAY(TarnMat4, TRANSFORMS);
    TarnEntity root = TARN_NO_ENTITY;
    TarnEntity last = TARN_NO_ENTITY;
    for (uint32_t i = 0; i < TRANSFORMS; i++) {
        last = tarn_scene_spawn(world, "Entity", i % 10 ? root : TARN_NO_ENTITY);
        root = i % 10 ? root : last;
        locals[i] = *tarn_get(world, last, TarnTransform);
    }
    TarnQuery *query = tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_WRITE(TarnTransform)}});
    Samples tarn = {0};
    Samples array = {0};
    Samples still = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (TarnRows rows = tarn_query_rows(query); tarn_rows_next(&rows);) {
            for (uint32_t i = 0; i < rows.count; i++) {
                tarn_column(&rows, TarnTransform)[i].position.x += 1;
            }
        }
        for (uint32_t i = 0; i < TRANSFORMS; i++) {
            locals[i].position.x += 1;
        }
        sample_begin(&array);
        for (uint32_t i = 0; i < TRANSFORMS; i++) {
            TarnMat4 local = tarn_mat4_compose(locals[i].position, locals[i].rotation, locals[i].scale);
            matrices[i] = i % 10 ? tarn_mat4_multiply(&matrices[i - i % 10], &local) : local;
        }
        sample_end(&array);
        sample_begin(&tarn);
        tarn_world_update_transforms(world);
        sample_end(&tarn);
        sample_begin(&still);
        tarn_world_update_transforms(world);
        sample_end(&still);
    }
    printf("Propagate 100,000 transforms: %.1f ns each, a plain array %.1f ns (%.2fx), %s; %.2f us in all if none "
           "moved; %.0f bytes a scene entity\n",
           median(&tarn) * 1e9 / TRANSFORMS, median(&array) * 1e9 / TRANSFORMS, median(&tarn) / median(&array),
           tarn_get(world, last, TarnWorldTransform)->matrix.m[12] == matrices[TRANSFORMS - 1].m[12] ? "same result"
                                                                                                     : "RESULTS DIFFER",
           median(&still) * 1e6, (double)tarn_world_memory(world) / TRANSFORMS);
    tarn_free(locals);
    tarn_free(matrices);
    tarn_world_destroy(world);
}

int main(void) {
    static const char *const names[] = {"Tag0", "Tag1", "Tag2", "Tag3", "Tag4", "Tag5", "Tag6", "Tag7"};
    for (size_t i = 0; i < TARN_COUNT(tags); i++) {
        tags[i].type.name = names[i];
        tarn_component_register_at_load(&tags[i]);
    }
    compare_iteration(1);
    compare_iteration(256);
    compare_propagation();
    return 0;
}
