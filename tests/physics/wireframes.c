// Colliders are drawn where they collide, in the colour of their body.
#include "stage.h"

#include "render/debug_lines.h"

typedef struct Drawing {
    uint32_t lines;
    uint32_t color;
    TarnAabb bounds;
} Drawing;

static Drawing draw(TarnWorld *world, TarnEntity root) {
    tarn_debug_clear(world);
    if (tarn_entity_is_null(root)) {
        tarn_physics_draw_colliders(world);
    } else {
        tarn_physics_draw_subtree(world, root);
    }
    Drawing drawing = {.bounds = TARN_AABB_EMPTY};
    const TarnDebugLines *lines = tarn_debug_lines(world);
    for (; drawing.lines < lines->lists[lines->life].count; drawing.lines++) {
        const TarnDebugLine *line = &lines->lists[lines->life].items[drawing.lines];
        drawing.color = line->color;
        drawing.bounds = tarn_aabb_include(tarn_aabb_include(drawing.bounds, line->from), line->to);
    }
    return drawing;
}

TEST(each_shape_is_drawn_at_its_size_in_edit) {
    static const struct {
        const char *components;
        TarnVec3 half;
        uint32_t lines;
    } cases[] = {
        {"{'Collider': {'size': [2, 4, 6]}}", {1, 2, 3}, 12},
        {"{'Collider': {'shape': 'sphere'}, 'Transform': {'scale': [1, 4, 1]}}", {2, 2, 2}, 96},
        {"{'Collider': {'shape': 'capsule', 'size': [1, 3, 1]}}", {0.5f, 1.5f, 0.5f}, 132},
        {"{'Collider': {'shape': 'cylinder', 'radius': 2}}", {2, 0.5f, 2}, 68},
        {"{'Collider': {'follow_primitive': true}, 'Primitive': {'shape': 'ramp', 'size': [2, 2, 4]}}", {1, 1, 2}, 9},
        {"{'Collider': {'shape': 'mesh'}, 'Primitive': {}, 'Transform': {'scale': [2, 4, 6]}}", {1, 2, 3}, 12},
        {"{'CharacterController': {}}", {0.4f, 0.9f, 0.4f}, 132},
    };

    for (size_t index = 0; index < TARN_COUNT(cases); index++) {
        TarnWorld *world = stage_world_with((TarnWorldDescription){0});
        stage_add(world, "Shape", tarn_vec3(10, 0, 0), cases[index].components);
        Drawing drawing = draw(world, TARN_NO_ENTITY);
        TarnVec3 half = cases[index].half;
        assert_int_equal(drawing.lines, cases[index].lines);
        assert_vec3_near(drawing.bounds.min, 10 - half.x, -half.y, -half.z, 0.001);
        assert_vec3_near(drawing.bounds.max, 10 + half.x, half.y, half.z, 0.001);
    }
}

TEST(colours_tell_body_types_and_sleep_apart) {
    TarnWorld *world = stage_world();
    TarnEntity entities[] = {
        stage_floor(world),
        stage_add(world, "Lift", tarn_vec3(3, 3, 0), "{'RigidBody': {'type': 'kinematic'}, 'Collider': {}}"),
        stage_add(world, "Zone", tarn_vec3(6, 3, 0), "{'Collider': {'trigger': true}}"),
        stage_add(world, "Hero", tarn_vec3(9, 3, 0), "{'CharacterController': {}}"),
        stage_crate(world, tarn_vec3(0, 0.5f, 0)),
        stage_crate(world, tarn_vec3(0, 99, 0)),
    };
    stage_run(world, 60);
    for (size_t first = 0; first < TARN_COUNT(entities); first++) {
        for (size_t second = 0; second < first; second++) {
            assert_int_not_equal(draw(world, entities[first]).color, draw(world, entities[second]).color);
        }
    }
    TarnPhysicsCounts expected = {1, 1, 2, 1, 1, .awake = 2, .contacts = 2};
    TarnPhysicsCounts counts = tarn_physics_counts(world);
    assert_memory_equal(&counts, &expected, sizeof(counts));
}
