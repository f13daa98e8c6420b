// Shapes, rays and picking, which need no device.
#include "render/geometry.h"
#include "studio.h"

#define ORIGIN tarn_vec3(0, 0, 0)

TEST(primitives_are_closed_face_outward_and_fill_their_size) {
    const struct {
        TarnShape shape;
        double volume;
    } shapes[] = {
        {TARN_SHAPE_BOX, 12},
        {TARN_SHAPE_SPHERE, 12 * TARN_PI / 6},
        {TARN_SHAPE_CAPSULE, TARN_PI * (1 + 4.0 / 3)},
        {TARN_SHAPE_CYLINDER, 3 * TARN_PI},
        {TARN_SHAPE_RAMP, 6},
        {TARN_SHAPE_STAIRS, 12 * 10.0 / 16},
    };

    for (size_t i = 0; i < TARN_COUNT(shapes); i++) {
        TarnTriangles triangles = {0};
        tarn_primitive_triangles(&(TarnPrimitive){.shape = shapes[i].shape, .size = {2, 3, 2}, .steps = 4}, &triangles);
        double volume = 0;
        TarnVec3 area = ORIGIN;
        TarnAabb box = TARN_AABB_EMPTY;
        for (uint32_t at = 0; at < triangles.indices.count; at += 3) {
            TarnVec3 a = triangles.positions.items[triangles.indices.items[at]];
            TarnVec3 b = triangles.positions.items[triangles.indices.items[at + 1]];
            TarnVec3 c = triangles.positions.items[triangles.indices.items[at + 2]];
            volume += tarn_vec3_dot(a, tarn_vec3_cross(b, c)) / 6;
            area = tarn_vec3_add(area, tarn_vec3_cross(tarn_vec3_subtract(b, a), tarn_vec3_subtract(c, a)));
            box = tarn_aabb_include(tarn_aabb_include(tarn_aabb_include(box, a), b), c);
        }
        tarn_triangles_free(&triangles);
        assert_near(volume, shapes[i].volume, shapes[i].volume * 0.01);
        assert_vec3_near(area, 0, 0, 0, 1e-3);
        assert_vec3_near(box.min, -1, -1.5, -1, 1e-4);
        assert_vec3_near(box.max, 1, 1.5, 1, 1e-4);
    }
}

TEST(a_cameras_ray_and_its_projection_undo_each_other) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){0});
    TarnEntity camera = tarn_scene_spawn_preset(world, "camera", NULL, TARN_NO_ENTITY, NULL);
    tarn_set(world, camera, TarnTransform, {{3, 4, 5}, tarn_quat_from_euler(tarn_vec3(-0.4f, 2, 0.3f)), {2, 2, 2}});
    TarnVec2 size = {800, 600};
    for (int projection = 0; projection < 2; projection++) {
        tarn_write(world, camera, TarnCamera)->projection = (TarnProjection)projection;
        tarn_write(world, camera, TarnCamera)->viewport = (TarnVec4){0.5f, 0, 0.5f, 1};
        TarnRay ray = tarn_camera_ray(world, camera, (TarnVec2){450, 500}, size);
        TarnVec2 point = {0, 0};
        assert_true(tarn_camera_project(world, camera, tarn_vec3_add(ray.origin, tarn_vec3_scale(ray.direction, 7)),
                                        size, &point));
        assert_near(point.x, 450, 0.01);
        assert_near(point.y, 500, 0.01);
        assert_false(tarn_camera_project(world, camera, tarn_vec3_subtract(ray.origin, ray.direction), size, &point));
    }
    tarn_world_destroy(world);
}

TEST(picking_finds_what_each_pixel_shows) {
    Studio *studio = studio_open(48, 48);
    const char *shapes[] = {"box", "ramp", "stairs"};
    for (int i = 0; i < 3; i++) {
        TarnEntity entity = studio_add(studio, tarn_vec3((float)i - 1, 0, (float)-i), "Primitive",
                                       test_format("{'shape': '%s', 'size': [2, 2, 2], 'glow': [%d, %d, %d, 1]}",
                                                   shapes[i], i == 0, i == 1, i == 2));
        studio_aim(studio, entity, tarn_vec3((float)i, 0.3f, -1));
    }
    tarn_entity_set_enabled(studio->world, studio_add(studio, tarn_vec3(0, 0, 3), "Primitive", "{}"), false);
    studio_draw(studio);
    int wrong = 0;
    for (int i = 0; i < 48 * 48; i++) {
        int row = i / 48;
        TarnRay ray =
            tarn_view_ray(&studio->view, (TarnVec2){(float)(i % 48) + 0.5f, (float)row + 0.5f}, (TarnVec2){48, 48});
        TarnPick pick;
        TarnColor glow = tarn_world_pick(studio->world, ray, NULL, NULL, &pick)
                             ? tarn_get(studio->world, pick.entity, TarnPrimitive)->glow
                             : (TarnColor){0};
        wrong += tarn_vec3_distance(studio_bytes(studio, i % 48, row),
                                    tarn_vec3(glow.r * 255, glow.g * 255, glow.b * 255)) > 1;
    }
    assert_true(studio_count_above(studio, 0) > 400);
    assert_int_in_range(wrong, 0, 2);
}

TEST(framing_fits_a_subtree_of_any_size) {
    Studio *studio = studio_open(64, 32);
    TarnEntity group = tarn_scene_spawn(studio->world, "Group", TARN_NO_ENTITY);
    tarn_entity_set_parent(studio->world, studio_add(studio, tarn_vec3(5, 0, 0), "Primitive", "{'glow': [1, 1, 1, 1]}"),
                           group, TARN_NO_ENTITY, NULL);
    const float scales[] = {0.001f, 1, 10000};
    for (size_t i = 0; i < TARN_COUNT(scales); i++) {
        tarn_write(studio->world, group, TarnTransform)->scale = tarn_vec3(scales[i], scales[i], scales[i]);
        tarn_world_update_transforms(studio->world);
        studio->view = tarn_view_at(ORIGIN, TARN_QUAT_IDENTITY);
        tarn_view_frame(&studio->view, tarn_subtree_bounds(studio->world, group), (TarnVec2){64, 32});
        studio_draw(studio);
        assert_int_equal(studio_count_above(studio, 0), 28 * 28);
    }
}
