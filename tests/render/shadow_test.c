// Shadows against the geometry that throws them.
#include "studio.h"

#define ORIGIN tarn_vec3(0, 0, 0)

static Studio *open_floor(int side) {
    Studio *studio = studio_open(side, side);
    studio_add(studio, tarn_vec3(0, -0.5f, 0), "Primitive",
               "{'size': [300, 1, 300], 'color': [1, 1, 1, 1], 'roughness': 1}");
    return studio;
}

// A level square of this side that the camera does not see, though its shadow falls in view.
static TarnEntity add_square(Studio *studio, TarnVec3 position, float side) {
    TarnEntity square = studio_add(studio, position, "Primitive", "{'shape': 'plane'}");
    tarn_write(studio->world, square, TarnPrimitive)->size = tarn_vec3(side, 1, side);
    return square;
}

static void assert_square_shadow(const Studio *studio, TarnVec3 center, float half, float slack) {
    for (int side = 0; side < 4; side++) {
        TarnVec3 outward = {(float)((side == 0) - (side == 1)), 0, (float)((side == 2) - (side == 3))};
        assert_near(studio_bytes_at(studio, tarn_vec3_add(center, tarn_vec3_scale(outward, half - slack))).x, 0, 2);
        assert_true(studio_bytes_at(studio, tarn_vec3_add(center, tarn_vec3_scale(outward, half + slack))).x > 40);
    }
}

TEST(the_sun_throws_a_shadow_where_the_geometry_says) {
    Studio *studio = open_floor(128);
    studio_sun(studio, tarn_vec3(0.5f, -1, 0.25f), "{}");
    // Far above the view, and beyond the first cascade's near plane.
    TarnEntity square = add_square(studio, tarn_vec3(-20, 40, -10), 2);
    studio_look(studio, tarn_vec3(0, 4, 0), ORIGIN);
    for (int quality = TARN_QUALITY_LOW; quality <= TARN_QUALITY_HIGH; quality++) {
        studio->view.quality = (TarnQuality)quality;
        studio_draw(studio);
        assert_square_shadow(studio, ORIGIN, 1, 0.1f);
    }
    tarn_write(studio->world, square, TarnTransform)->position.x += 0.5f;
    studio_draw(studio);
    assert_square_shadow(studio, tarn_vec3(0.5f, 0, 0), 1, 0.1f);

    tarn_write(studio->world, square, TarnPrimitive)->cast_shadows = false;
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 40), 128 * 128);
}

TEST(a_caster_anywhere_towards_the_sun_shades_each_cascade) {
    Studio *studio = open_floor(64);
    studio->view.quality = TARN_QUALITY_MEDIUM;
    TarnEntity sun = studio_sun(studio, tarn_vec3(0, -1, 0), "{'shadow_distance': 100}");
    TarnEntity square = add_square(studio, ORIGIN, 1);
    studio_look(studio, tarn_vec3(0, 4, 0), tarn_vec3(0, 0, -9));
    TarnRandom random = {2};
    for (int i = 0; i < 12; i++) {
        float away = (const float[]){5, 14, 30}[i % 3];
        TarnVec3 spot = {tarn_random_range(&random, -0.4f, 0.4f) * away, 0, -away};
        TarnVec3 towards = {1.5f * sinf((float)i), 1, 1.5f * cosf((float)i)};
        studio_aim(studio, sun, tarn_vec3_scale(towards, -1));
        tarn_write(studio->world, square, TarnPrimitive)->size = tarn_vec3(away / 3, 1, away / 3);
        tarn_write(studio->world, square, TarnTransform)->position = tarn_vec3_add(spot, tarn_vec3_scale(towards, 60));
        studio_draw(studio);
        assert_near(studio_bytes_at(studio, spot).x, 0, 2);
        assert_true(studio_count_above(studio, 40) > 64 * 64 / 3);
    }
}

TEST(point_spot_and_rect_lights_throw_shadows_where_the_geometry_says) {
    const char *kinds[] = {"PointLight", "SpotLight", "RectLight"};
    Studio *studio = open_floor(128);
    // Off to the side, so that a point light's shadow crosses from one face of its cube to the next.
    add_square(studio, tarn_vec3(-3, 3, 0), 1);
    studio_look_flat(studio, tarn_vec3(0, 2, 0), ORIGIN, 4);
    for (size_t kind = 0; kind < TARN_COUNT(kinds); kind++) {
        TarnEntity light = studio_add(studio, tarn_vec3(-6, 6, 0), kinds[kind], "{'intensity': 200, 'range': 40}");
        studio_aim(studio, light, tarn_vec3(1, -1, 0));
        studio_draw(studio);
        assert_square_shadow(studio, ORIGIN, 1, 0.2f);
        tarn_entity_destroy(studio->world, light);
    }
}

static int largest_difference(const Studio *studio, const uint8_t *other) {
    int largest = 0;
    for (int i = 0; i < studio->width * studio->height * 4; i++) {
        largest = SDL_max(largest, SDL_abs(studio->pixels[i] - other[i]));
    }
    return largest;
}

static const uint8_t *keep_picture(const Studio *studio) {
    return tarn_arena_copy(test_arena(), studio->pixels, (size_t)studio->width * studio->height * 4);
}

TEST(bare_ground_has_no_acne_from_any_light_at_any_angle) {
    const char *kinds[] = {"DirectionalLight", "PointLight", "SpotLight", "RectLight"};
    const float heights[] = {0.08f, 0.4f, 3};
    Studio *studio = open_floor(64);
    studio_look(studio, tarn_vec3(0, 2, 6), ORIGIN);
    for (size_t i = 0; i < TARN_COUNT(kinds) * TARN_COUNT(heights); i++) {
        TarnVec3 from = tarn_vec3_scale(tarn_vec3_normalize(tarn_vec3(1, heights[i % 3], 0.3f)), 4);
        TarnEntity light = studio_add(studio, from, kinds[i / 3], "{'shadows': false}");
        studio_aim(studio, light, tarn_vec3_scale(from, -1));
        studio_draw(studio);
        const uint8_t *unshadowed = keep_picture(studio);
        assert_true(studio_count_above(studio, 30) > 100);
        studio_set(studio, light, kinds[i / 3], "{'shadows': true}");
        studio_draw(studio);
        assert_int_in_range(largest_difference(studio, unshadowed), 0, 2);
        tarn_entity_destroy(studio->world, light);
    }
}

TEST(a_distant_ball_does_not_shadow_itself_at_a_coarse_level_of_detail) {
    Studio *studio = studio_open(64, 64);
    studio_add(studio, ORIGIN, "Primitive", "{'shape': 'sphere'}");
    TarnEntity sun = studio_sun(studio, tarn_vec3(0.1f, -0.1f, -1), "{'shadows': false}");
    studio_draw(studio);
    const uint8_t *unshadowed = keep_picture(studio);
    studio_set(studio, sun, "DirectionalLight", "{'shadows': true}");
    studio_draw(studio);
    assert_int_in_range(tarn_render_stats(studio->world).triangles, 1, 300);
    assert_int_in_range(largest_difference(studio, unshadowed), 0, 8);
}

TEST(a_shadow_starts_at_the_foot_of_what_throws_it) {
    Studio *studio = open_floor(256);
    studio_sun(studio, tarn_vec3(1, -0.8f, 0), "{}");
    studio_add(studio, tarn_vec3(-0.025f, 0.5f, 0), "Primitive", "{'size': [0.05, 1, 2]}");
    studio_look(studio, tarn_vec3(1, 1, 0), ORIGIN);
    studio_draw(studio);
    assert_near(studio_bytes_at(studio, tarn_vec3(0.012f, 0, 0)).x, 0, 8);
}

TEST(shadow_edges_are_soft_and_stay_put_as_the_camera_moves) {
    Studio *studio = open_floor(128);
    studio_sun(studio, tarn_vec3(0.3f, -1, 0.2f), "{'shadow_distance': 400}");
    studio_aim(studio, add_square(studio, tarn_vec3(-3, 10, -2), 1), tarn_vec3(1, 0, -0.2f));
    studio_look_flat(studio, tarn_vec3(0, 3, 0), ORIGIN, 4);
    studio_draw(studio);
    assert_true(studio_count_above(studio, 20) - studio_count_above(studio, 220) > 200);
    const uint8_t *first = keep_picture(studio);

    // By whole pixels of the picture, which are not whole texels of the shadow map.
    studio_look_flat(studio, tarn_vec3(3 * 4.0f / 128, 3.3f, 0), tarn_vec3(3 * 4.0f / 128, 0, 0), 4);
    studio_draw(studio);
    for (int i = 0; i < 128 * 120; i++) {
        int x = i % 120;
        int y = i / 120;
        assert_near(studio_bytes(studio, x, y).x, first[(y * 128 + x + 3) * 4], 6);
    }
}

TEST(a_masked_material_throws_a_shadow_with_holes) {
    Studio *studio = open_floor(64);
    const uint8_t half_clear[8] = {255, 255, 255, 0, 255, 255, 255, 255};
    studio_texture(studio, "half.png", 2, 1, half_clear);
    studio_material(studio, "mask.material.json", "'alpha_mode': 'mask', 'base_color_map': {'texture': 'half.png'}");
    studio_set(studio, add_square(studio, tarn_vec3(0, 6, 0), 2), "Primitive", "{'material': 'mask.material.json'}");
    studio_sun(studio, tarn_vec3(0, -1, 0), "{}");
    studio_look(studio, tarn_vec3(0, 4, 0), ORIGIN);
    studio_draw(studio);
    assert_true(studio_bytes_at(studio, tarn_vec3(-0.5f, 0, 0)).x > 200);
    assert_near(studio_bytes_at(studio, tarn_vec3(0.5f, 0, 0)).x, 0, 1);
}

TEST(the_nearest_lights_keep_their_shadows_when_the_atlas_is_full) {
    Studio *studio = open_floor(64);
    studio->view.quality = TARN_QUALITY_LOW;
    for (int i = 0; i < 6; i++) {
        studio_add(studio, tarn_vec3(0, 30 + (float)i, 0), "PointLight", "{'intensity': 0.001, 'range': 50}");
    }
    studio_add(studio, tarn_vec3(0, 6, 0), "PointLight", "{'intensity': 100}");
    add_square(studio, tarn_vec3(0, 3, 0), 1);
    studio_look_flat(studio, tarn_vec3(0, 2, 0), ORIGIN, 4);
    studio_draw(studio);
    assert_square_shadow(studio, ORIGIN, 1, 0.2f);
}
