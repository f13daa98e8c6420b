#include "stage.h"

#include <string.h>

static void destroy_world(void *world) {
    tarn_world_destroy(world);
}

TarnWorld *stage_world_with(TarnWorldDescription description) {
    TarnWorld *world = tarn_world_create(&description);
    test_defer(destroy_world, world);
    return world;
}

TarnWorld *stage_world(void) {
    return stage_world_with((TarnWorldDescription){.playing = true, .seed = 1});
}

TarnEntity stage_child(TarnWorld *world, TarnEntity parent, const char *name, TarnVec3 position,
                       const char *components) {
    TarnEntity entity = tarn_scene_spawn(world, name, parent);
    tarn_write(world, entity, TarnTransform)->position = position;
    char *text = tarn_arena_text(test_arena(), components);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    const TarnJson *object = test_json(text);
    TARN_JSON_EACH(component, object) {
        TarnError error;
        assert_ok(tarn_entity_add_by_name(world, entity, component->key, test_json_text(component), &error));
    }
    return entity;
}

TarnEntity stage_add(TarnWorld *world, const char *name, TarnVec3 position, const char *components) {
    return stage_child(world, TARN_NO_ENTITY, name, position, components);
}

TarnEntity stage_floor(TarnWorld *world) {
    return stage_add(world, "Floor", tarn_vec3(0, -0.5f, 0), "{'Collider': {'size': [100, 1, 100]}}");
}

TarnEntity stage_crate(TarnWorld *world, TarnVec3 position) {
    return stage_add(world, "Crate", position, "{'RigidBody': {}, 'Collider': {}}");
}

void stage_run(TarnWorld *world, int steps) {
    for (int step = 0; step < steps; step++) {
        tarn_world_step(world);
    }
}

uint32_t stage_count_events(TarnWorld *world, int steps, TarnContactKind kind) {
    uint32_t total = 0;
    for (int step = 0; step < steps; step++) {
        tarn_world_step(world);
        uint32_t count;
        const TarnContact *events = tarn_physics_contacts(world, &count);
        for (uint32_t index = 0; index < count; index++) {
            total += events[index].kind == kind;
        }
    }
    return total;
}

TarnVec3 stage_position(const TarnWorld *world, TarnEntity entity) {
    TarnMat4 matrix = tarn_entity_world_matrix(world, entity);
    return tarn_mat4_column(&matrix, 3);
}

void stage_turn(TarnWorld *world, TarnEntity entity, TarnVec3 axis, float angle) {
    tarn_write(world, entity, TarnTransform)->rotation = tarn_quat_from_axis_angle(axis, angle);
}

float stage_height_at(TarnWorld *world, float x, float z) {
    TarnHit hit;
    return tarn_physics_raycast(world, (TarnRay){{x, 50, z}, {0, -1, 0}}, 100, NULL, &hit) ? hit.point.y : -100;
}
