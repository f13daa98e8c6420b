// The device's copy of a world: what it draws, and what keeping it up to date costs.
#include "core/jobs.h"
#include "render/projection.h"
#include "render/stage/ranges.h"
#include "studio.h"

#define ORIGIN tarn_vec3(0, 0, 0)
#define GLOWING "{'glow': [1, 1, 1, 1]}"

static TarnRenderStats draw_stats(Studio *studio) {
    studio_draw(studio);
    return tarn_render_stats(studio->world);
}

// Turned every way, in many colours; some are mirrored.
static TarnEntity add_field(Studio *studio, int side) {
    TarnRandom random = {3};
    TarnEntity cube = TARN_NO_ENTITY;
    for (int i = 0; i < side * side; i++) {
        int row = i / side;
        cube = tarn_scene_spawn(studio->world, "Cube", TARN_NO_ENTITY);
        TarnTransform *transform = tarn_write(studio->world, cube, TarnTransform);
        transform->position = tarn_vec3((float)(i % side) - (float)side / 2, 1, (float)row - (float)side / 2);
        transform->rotation =
            tarn_quat_from_euler(tarn_vec3(tarn_random_range(&random, 0, 6), tarn_random_range(&random, 0, 6), 0));
        transform->scale.x = i % 5 ? 1 : -1;
        TarnPrimitive *primitive = tarn_add(studio->world, cube, TarnPrimitive);
        primitive->size = tarn_vec3(0.5f, 0.5f, 0.5f);
        primitive->color.r = tarn_random_range(&random, 0, 1);
        primitive->roughness = tarn_random_range(&random, 0.5f, 1);
    }
    return cube;
}

TEST(ten_thousand_shadowed_cubes_take_a_few_draw_calls_and_only_changes_are_uploaded) {
    Studio *studio = studio_open_default(64, 64);
    studio_sun(studio, tarn_vec3(1, -1, 0), "{}");
    TarnEntity last = add_field(studio, 100);
    studio_look(studio, tarn_vec3(0, 95, 0), ORIGIN);
    TarnRenderStats stats = draw_stats(studio);
    assert_int_equal(stats.instances, 10000);
    assert_int_equal(stats.triangles, 120000);
    assert_int_in_range(stats.draw_calls, 1, 20);

    uint64_t allocations = tarn_allocation_count();
    assert_true(tarn_render_view(studio->world, &studio->view, studio->target, NULL));
    assert_int_equal(tarn_allocation_count(), allocations);
    TarnRenderStats still = tarn_render_stats(studio->world);
    assert_int_equal(still.uploaded_bytes, 0);
    // Nothing moved, so the shadows are not drawn again.
    assert_true(still.draw_calls < stats.draw_calls);

    tarn_write(studio->world, last, TarnTransform)->position.y = 2;
    assert_int_in_range(draw_stats(studio).uploaded_bytes, 48, 4096);
}

TEST(small_instances_look_the_same_from_the_compute_rasterizer) {
    Studio *studio = studio_open(160, 160);
    studio->view.quality = TARN_QUALITY_LOW;
    studio_sun(studio, tarn_vec3(1, -1.5f, -0.4f), "{}");
    studio_add(studio, ORIGIN, "Primitive", "{'shape': 'plane', 'size': [90, 1, 90]}");
    studio_add(studio, tarn_vec3(0, 1, 6), "Primitive", "{'size': [4, 3, 1]}");
    add_field(studio, 40);
    studio_look(studio, tarn_vec3(0, 7, 14), ORIGIN);
    TarnRenderStats fixed = draw_stats(studio);
    const uint8_t *expected = tarn_arena_copy(test_arena(), studio->pixels, (size_t)160 * 160 * 4);

    // Enough more, out of sight, to make it worth its passes.
    for (int i = 0; i < 4000; i++) {
        TarnEntity hidden = tarn_scene_spawn(studio->world, "Far", TARN_NO_ENTITY);
        tarn_add(studio->world, hidden, TarnPrimitive)->layers = 0;
    }
    TarnRenderStats computed = draw_stats(studio);
    assert_int_equal(computed.draw_calls, fixed.draw_calls + 2);
    assert_int_equal(computed.triangles, fixed.triangles);
    int different = 0;
    for (int i = 0; i < 160 * 160 * 4; i += 4) {
        different += SDL_abs(studio->pixels[i] - expected[i]) > 4;
    }
    assert_int_in_range(different, 0, 160 * 160 / 200);

    // Nothing of one frame is left in the next.
    studio_look(studio, tarn_vec3(0, 7, 14), tarn_vec3(0, 90, 0));
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 0), 0);
}

TEST(what_is_out_of_view_is_culled) {
    Studio *studio = studio_open(16, 16);
    const TarnVec3 outside[] = {{0, 0, 7}, {9, 0, 0}, {-9, 0, 0}, {0, 9, 0}, {0, -9, 0}, {0, 0, -4100}};
    for (size_t i = 0; i < TARN_COUNT(outside); i++) {
        studio_add(studio, outside[i], "Primitive", GLOWING);
    }
    assert_int_equal(draw_stats(studio).triangles, 0);
    // Its middle is outside, but its end reaches in.
    studio_add(studio, tarn_vec3(9, 0, 0), "Primitive", "{'size': [16, 1, 1], 'glow': [1, 1, 1, 1]}");
    assert_int_equal(draw_stats(studio).triangles, 12);
    assert_true(studio_count_above(studio, 0) > 0);
}

static TarnId draw_blended_field(uint32_t threads, Studio *studio) {
    tarn_jobs_set_thread_count(threads);
    studio_draw(studio);
    tarn_jobs_set_thread_count(0);
    return tarn_hash_bytes(studio->pixels, (size_t)64 * 64 * 4);
}

TEST(blended_things_are_culled_alike_at_any_thread_count) {
    Studio *studio = studio_open(64, 64);
    studio_sun(studio, tarn_vec3(1, -1, 0), "{'shadows': false}");
    add_field(studio, 60);
    TARN_EACH_IN_SCENE(entity, studio->world) {
        if (tarn_has(studio->world, entity, TarnPrimitive)) {
            tarn_write(studio->world, entity, TarnPrimitive)->color.a = 0.5f;
        }
    }
    studio_look(studio, tarn_vec3(0, 3, 5), ORIGIN);
    assert_true(tarn_id_equal(draw_blended_field(1, studio), draw_blended_field(4, studio)));
    assert_true(studio_count_above(studio, 20) > 64 * 64 / 4);
}

TEST(a_sphere_is_seen_unless_it_lies_beyond_one_of_the_six_planes) {
    TarnMat4 box = tarn_orthographic(1, 1, -1, 1);
    TarnFrustum frustum = tarn_frustum(&box);
    const TarnVec3 outside[] = {{2, 0, 0}, {-2, 0, 0}, {0, 2, 0}, {0, -2, 0}, {0, 0, 2}, {0, 0, -2}};
    for (size_t i = 0; i < TARN_COUNT(outside); i++) {
        assert_true(tarn_frustum_sees_sphere(&frustum, outside[i], 1.01f));
        assert_false(tarn_frustum_sees_sphere(&frustum, outside[i], 0.99f));
    }
    assert_false(tarn_frustum_sees_sphere(&frustum, tarn_vec3(NAN, 0, 0), 1));
}

TEST(levels_of_detail_follow_the_size_on_screen) {
    Studio *studio = studio_open(256, 256);
    TarnEntity ball = studio_add(studio, tarn_vec3(0, 0, 4), "Primitive", "{'shape': 'sphere'}");
    uint64_t near = draw_stats(studio).triangles;
    tarn_write(studio->world, ball, TarnTransform)->position.z = -60;
    assert_true(draw_stats(studio).triangles * 20 < near);
}

TEST(the_picture_follows_any_sequence_of_edits) {
    enum {
        CELLS = 16
    };

    Studio *studio = studio_open(CELLS, 1);
    studio_look_flat(studio, tarn_vec3(CELLS / 2.0f - 0.5f, 0, 5), tarn_vec3(CELLS / 2.0f - 0.5f, 0, 0), 1);
    TarnWorld *world = studio->world;
    TarnEntity parent = tarn_scene_spawn(world, "Parent", TARN_NO_ENTITY);
    TarnEntity cells[CELLS] = {{0}};
    TarnRandom random = {11};
    for (int edit = 0; edit < 600; edit++) {
        uint32_t cell = tarn_random_below(&random, CELLS);
        TarnEntity entity = cells[cell];
        uint32_t action = tarn_random_below(&random, 10);
        bool flag = tarn_random_below(&random, 3) > 0;
        if (!tarn_has(world, entity, TarnPrimitive) || action == 0) {
            tarn_entity_destroy(world, entity);
            cells[cell] = studio_add(studio, tarn_vec3((float)cell, 0, 0), "Primitive", GLOWING);
        } else if (action == 1) {
            tarn_entity_destroy(world, entity);
        } else if (action == 2) {
            tarn_remove(world, entity, TarnPrimitive);
        } else if (action == 3) {
            tarn_entity_set_enabled(world, entity, flag);
        } else if (action == 4) {
            tarn_component_set_enabled(world, entity, TARN_ID(TarnPrimitive), flag);
        } else if (action == 5) {
            tarn_entity_set_enabled(world, parent, flag);
        } else if (action == 6) {
            tarn_entity_set_parent(world, entity, flag ? parent : TARN_NO_ENTITY, TARN_NO_ENTITY, NULL);
        } else if (action == 7) {
            tarn_write(world, entity, TarnTransform)->position.y = flag ? 0 : 3;
        } else if (action == 8) {
            tarn_write(world, entity, TarnTransform)->scale.z *= -1;
        } else {
            TarnPrimitive *primitive = tarn_write(world, entity, TarnPrimitive);
            primitive->shape = flag ? TARN_SHAPE_CYLINDER : TARN_SHAPE_BOX;
            primitive->glow.g = (float)flag;
        }
        if (edit % 5 < 4) {
            continue;
        }
        studio_draw(studio);
        for (int i = 0; i < CELLS; i++) {
            const TarnPrimitive *primitive = tarn_get(world, cells[i], TarnPrimitive);
            bool shown = primitive && tarn_entity_is_active(world, cells[i]) &&
                         tarn_component_is_enabled(world, cells[i], TARN_ID(TarnPrimitive)) &&
                         tarn_get(world, cells[i], TarnTransform)->position.y == 0;
            assert_vec3_near(studio_bytes(studio, i, 0), shown * 255, shown ? primitive->glow.g * 255 : 0, shown * 255,
                             0);
        }
    }
}

TEST(a_view_hides_subtrees_without_touching_other_views) {
    Studio *studio = studio_open(16, 16);
    TarnEntity group = tarn_scene_spawn(studio->world, "Group", TARN_NO_ENTITY);
    tarn_entity_set_parent(studio->world, studio_add(studio, ORIGIN, "Primitive", GLOWING), group, TARN_NO_ENTITY,
                           NULL);
    tarn_entity_set_parent(studio->world, studio_add(studio, tarn_vec3(1, 0, 0), "Sprite", "{}"), group, TARN_NO_ENTITY,
                           NULL);
    tarn_entity_set_parent(studio->world, studio_add(studio, tarn_vec3(0, 1, 0), "Label", "{'text': 'M', 'size': 200}"),
                           group, TARN_NO_ENTITY, NULL);
    studio->view.hidden = &group;
    for (int round = 0; round < 3; round++) {
        studio->view.hidden_count = round != 1;
        studio_draw(studio);
        assert_int_equal(studio_count_above(studio, 0) > 0, round == 1);
    }
}

TEST(the_first_picture_is_whole_when_buffers_grow_and_memory_moves_under_it) {
    for (int round = 0; round < 3; round++) {
        Studio *studio = studio_open_default(24 + round, 24);
        studio_sun(studio, tarn_vec3(1, -1 - (float)round, -1), "{}");
        studio_add(studio, ORIGIN, "SkyLight", "{}");
        for (int steps = 1; steps < 60; steps++) {
            studio_add(studio, tarn_vec3(0, 0, (float)-steps), "Primitive",
                       test_format("{'shape': 'stairs', 'steps': %d}", steps + round * 60));
        }
        studio_draw(studio);
        const uint8_t *first = tarn_arena_copy(test_arena(), studio->pixels, (size_t)studio->width * 24 * 4);
        studio_draw(studio);
        assert_memory_equal(studio->pixels, first, (size_t)studio->width * 24 * 4);
    }
}

TEST(degenerate_values_draw_without_harm) {
    Studio *studio = studio_open_default(16, 16);
    studio_add(studio, ORIGIN, "Primitive", "{'shape': 'capsule', 'size': [0, 0, 0]}");
    studio_add(studio, tarn_vec3(1e30f, 0, 0), "Primitive",
               "{'shape': 'stairs', 'size': [1, 1e30, 1], 'color': [1, 1, 1, 0.5]}");
    studio_add(studio, tarn_vec3(NAN, 0, 0), "Primitive", "{}");
    studio_add(studio, ORIGIN, "PointLight", "{'range': 0}");
    studio_add(studio, ORIGIN, "RectLight", "{'size': [0, 0]}");
    studio_add(studio, ORIGIN, "MeshRenderer", "{}");
    tarn_write(studio->world, studio_sun(studio, tarn_vec3(0, -1, 0), "{}"), TarnTransform)->scale = ORIGIN;
    studio_add(studio, tarn_vec3(0, 0, 3), "Primitive", "{'glow': [1e30, 0, 0, 1]}");
    studio->view.lens.near = 0;
    studio_draw(studio);
    assert_true(studio_bytes(studio, 8, 8).x > 250);
    assert_true(studio_bytes(studio, 0, 0).z > 100);
}

TEST(ranges_never_overlap_and_all_come_back) {
    TarnRanges ranges = {0};
    TarnRange held[64] = {{0}};
    TarnRandom random = {5};
    for (int step = 0; step < 5000; step++) {
        TarnRange *range = &held[tarn_random_below(&random, TARN_COUNT(held))];
        tarn_ranges_return(&ranges, *range);
        *range = tarn_ranges_take(&ranges, tarn_random_below(&random, 40));
        for (const TarnRange *other = held; other < held + TARN_COUNT(held); other++) {
            bool apart = other->first + other->count <= range->first || range->first + range->count <= other->first;
            assert_true(other == range || apart || other->count == 0 || range->count == 0);
        }
    }
    assert_int_in_range(ranges.end, 1, 64 * 40);
    for (size_t i = 0; i < TARN_COUNT(held); i++) {
        tarn_ranges_return(&ranges, held[i]);
    }
    assert_int_equal(ranges.end + ranges.gaps.count, 0);
    tarn_ranges_free(&ranges);
}
