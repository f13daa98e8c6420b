// Light against the physics that it stands for.
#include "studio.h"

#define ORIGIN tarn_vec3(0, 0, 0)
#define DOWN tarn_vec3(0, -1, 0)

// A white matte floor, seen from straight above, where the picture spans `height` metres.
static Studio *floor_from_above(int side, float height) {
    Studio *studio = studio_open(side, side);
    studio_add(studio, ORIGIN, "Primitive",
               "{'shape': 'plane', 'size': [200, 1, 200], 'color': [1, 1, 1, 1], 'roughness': 1}");
    studio_look_flat(studio, tarn_vec3(0, 20, 0), ORIGIN, height);
    return studio;
}

static void assert_even(const Studio *studio, int level) {
    for (int i = 0; i < studio->width * studio->height; i++) {
        assert_vec3_near(studio_bytes(studio, i % studio->width, i / studio->width), level, level, level, 1.5);
    }
}

TEST(white_things_vanish_in_a_white_furnace) {
    Studio *studio = studio_open(96, 48);
    studio_furnace(studio, 0.5f);
    studio_material(studio, "coated.material.json", "'metallic': 0, 'roughness': 0.5, 'clearcoat': 1");
    for (int i = 0; i < 10; i++) {
        int row = i / 5;
        studio_add(studio, tarn_vec3((float)(i % 5) - 2, (float)row - 0.5f, 0), "Primitive",
                   test_format("{'shape': 'sphere', 'color': [1, 1, 1, 1], 'metallic': %d, 'roughness': %d.0e-2}", row,
                               i % 5 * 25));
    }
    studio_add(studio, tarn_vec3(3, 0, 0), "Primitive",
               "{'shape': 'sphere', 'color': [1, 1, 1, 1], 'material': 'coated.material.json'}");
    studio_add(studio, tarn_vec3(-3, 0, 0), "Primitive", "{'shape': 'sphere', 'color': [1, 1, 1, 0.5]}");
    studio_draw(studio);
    assert_int_equal(tarn_render_stats(studio->world).instances, 12);
    assert_even(studio, 188);

    // The same through the filtered cube maps.
    const uint8_t grey[8] = {188, 188, 188, 255, 188, 188, 188, 255};
    studio_texture(studio, "grey.png", 2, 1, grey);
    studio_set(studio, studio->environment, "Environment",
               "{'sky': 'panorama', 'panorama': 'grey.png', 'quality': 'low'}");
    studio_draw(studio);
    assert_even(studio, 188);
}

TEST(a_panorama_lights_the_sides_that_face_it_and_turns) {
    Studio *studio = studio_open(48, 48);
    // The image's left half lies towards -X.
    uint8_t pixels[4][32][4] = {0};
    for (int i = 0; i < 4 * 32; i++) {
        pixels[i / 32][i % 32][i % 32 < 16 ? 0 : 2] = 255;
    }
    studio_texture(studio, "sky.png", 32, 4, &pixels[0][0][0]);
    studio_set(studio, studio->environment, "Environment",
               "{'sky': 'panorama', 'panorama': 'sky.png', 'quality': 'low'}");
    studio_add(studio, ORIGIN, "SkyLight", "{}");
    TarnEntity ball = studio_add(studio, ORIGIN, "Primitive",
                                 "{'shape': 'sphere', 'size': [4, 4, 4], 'color': [1, 1, 1, 1], 'roughness': 1}");
    studio_look_flat(studio, tarn_vec3(0, 0, 5), ORIGIN, 6);
    studio_draw(studio);
    // A cosine lobe takes (1 + x) / 2 of the half of the sky on the +X side.
    assert_vec3_near(studio_light_at(studio, tarn_vec3(1.06f, 0, 0)), 0.235, 0, 0.765, 0.03);
    assert_vec3_near(studio_light_at(studio, tarn_vec3(-2.8f, 0, 0)), 1, 0, 0, 0.01);

    studio_set(studio, ball, "Primitive", "{'metallic': 1, 'roughness': 0}");
    studio_environment(studio)->sky_rotation = TARN_PI;
    studio_draw(studio);
    assert_vec3_near(studio_light_at(studio, tarn_vec3(1.06f, 0, 0)), 1, 0, 0, 0.02);
}

TEST(sunlight_follows_the_cosine) {
    Studio *studio = floor_from_above(16, 2);
    TarnEntity sun = studio_sun(studio, DOWN, "{'intensity': 2, 'color': [1, 0.5, 0.25, 1], 'shadows': false}");
    for (int degrees = 0; degrees <= 75; degrees += 25) {
        float angle = tarn_radians((float)degrees);
        studio_aim(studio, sun, tarn_vec3(sinf(angle), -cosf(angle), 0));
        studio_draw(studio);
        float expected = 2 / TARN_PI * cosf(angle);
        assert_vec3_near(studio_light_at(studio, ORIGIN), expected, expected / 2, expected / 4, 0.012);
    }
}

TEST(light_falls_with_the_square_of_distance) {
    const char *kinds[] = {"PointLight", "SpotLight"};
    Studio *studio = floor_from_above(17, 0.2f);
    for (size_t kind = 0; kind < TARN_COUNT(kinds); kind++) {
        TarnEntity light = studio_add(studio, ORIGIN, kinds[kind], "{'intensity': 3, 'range': 1000, 'shadows': false}");
        studio_aim(studio, light, DOWN);
        for (int height = 1; height <= 8; height *= 2) {
            tarn_write(studio->world, light, TarnTransform)->position.y = (float)height;
            studio_draw(studio);
            assert_near(studio_light_at(studio, ORIGIN).x * (float)(height * height), 3 / TARN_PI, 0.04);
        }
        tarn_entity_destroy(studio->world, light);
    }
}

TEST(lights_end_at_their_range_and_their_cone) {
    Studio *studio = floor_from_above(64, 16);
    studio_add(studio, tarn_vec3(-4, 1, 0), "PointLight", "{'intensity': 300, 'range': 3}");
    studio_aim(studio,
               studio_add(studio, tarn_vec3(4, 2, 0), "SpotLight",
                          "{'intensity': 100, 'inner_angle': 0.7, 'outer_angle': 0.7854}"),
               DOWN);
    studio_draw(studio);
    assert_true(studio_bytes_at(studio, tarn_vec3(-4, 0, 2.3f)).x > 100);
    assert_near(studio_bytes_at(studio, tarn_vec3(-4, 0, 3.1f)).x, 0, 0);
    assert_true(studio_bytes_at(studio, tarn_vec3(4, 0, 1.6f)).x > 100);
    assert_near(studio_bytes_at(studio, tarn_vec3(4, 0, 2.2f)).x, 0, 0);
}

// The irradiance on the floor at `x` from an upright or level rectangle of radiance 1, over pi, by brute force.
static double integrate_panel(TarnVec3 center, TarnVec3 across, TarnVec3 along, TarnVec3 facing, float x) {
    const int steps = 200;
    double sum = 0;
    for (int i = 0; i < steps * steps; i++) {
        int row = i / steps;
        TarnVec3 offset = tarn_vec3_add(tarn_vec3_scale(across, ((float)(i % steps) + 0.5f) / (float)steps - 0.5f),
                                        tarn_vec3_scale(along, ((float)row + 0.5f) / (float)steps - 0.5f));
        TarnVec3 ray = tarn_vec3_subtract(tarn_vec3_add(center, offset), tarn_vec3(x, 0, 0));
        sum += tarn_max(ray.y, 0) * tarn_max(-tarn_vec3_dot(ray, facing), 0) / pow(tarn_vec3_dot(ray, ray), 2);
    }
    return sum * tarn_vec3_length(across) * tarn_vec3_length(along) / (steps * steps) / TARN_PI;
}

TEST(a_rect_light_matches_the_integral_over_its_area) {
    Studio *studio = floor_from_above(65, 6.5f);
    TarnEntity light =
        studio_add(studio, tarn_vec3(0, 1, 0), "RectLight", "{'intensity': 1, 'size': [3, 2], 'range': 1000}");
    studio_aim(studio, light, DOWN);
    studio_draw(studio);
    for (int x = 0; x <= 3; x++) {
        double expected = integrate_panel(tarn_vec3(0, 1, 0), tarn_vec3(3, 0, 0), tarn_vec3(0, 0, 2), DOWN, (float)x);
        assert_near(studio_light_at(studio, tarn_vec3((float)x, 0, 0)).x, expected, 0.012);
    }

    // Sunk partly into the floor, so that the horizon cuts it.
    tarn_write(studio->world, light, TarnTransform)->position.y = 0.5f;
    studio_aim(studio, light, tarn_vec3(1, 0, 0));
    studio_draw(studio);
    for (int x = -1; x <= 3; x += 2) {
        double expected = integrate_panel(tarn_vec3(0, 0.5f, 0), tarn_vec3(0, 0, 3), tarn_vec3(0, 2, 0),
                                          tarn_vec3(1, 0, 0), (float)x);
        assert_near(studio_light_at(studio, tarn_vec3((float)x, 0, 0)).x, expected, 0.006);
    }
}

TEST(a_mirror_shows_a_rect_light_in_its_shape) {
    Studio *studio = studio_open(64, 64);
    studio_add(studio, ORIGIN, "Primitive",
               "{'shape': 'plane', 'size': [20, 1, 20], 'color': [1, 1, 1, 1], 'roughness': 0, 'metallic': 1}");
    studio_aim(studio,
               studio_add(studio, tarn_vec3(0, 3, 0), "RectLight", "{'intensity': 0.5, 'size': [4, 1], 'range': 1000}"),
               DOWN);
    studio_look_flat(studio, tarn_vec3(0, 9, 0), ORIGIN, 8);
    studio_draw(studio);
    assert_near(studio_light_at(studio, tarn_vec3(1.7f, 0, 0.2f)).x, 0.5, 0.02);
    assert_near(studio_light_at(studio, tarn_vec3(2.3f, 0, 0)).x, 0, 0.01);
    assert_near(studio_light_at(studio, tarn_vec3(0, 0, 0.8f)).x, 0, 0.01);
}

TEST(hundreds_of_lights_each_reach_all_that_they_should) {
    enum {
        LIGHTS = 300
    };

    Studio *studio = floor_from_above(96, 1);
    studio->view = tarn_view_at(ORIGIN, TARN_QUAT_IDENTITY);
    studio_look(studio, tarn_vec3(0, 9, 14), ORIGIN);
    TarnRandom random = {7};
    TarnVec3 places[LIGHTS];
    for (int i = 0; i < LIGHTS; i++) {
        places[i] = tarn_vec3(tarn_random_range(&random, -15, 15), tarn_random_range(&random, 0.7f, 1.5f),
                              tarn_random_range(&random, -20, 10));
        studio_add(studio, places[i], "PointLight", "{'intensity': 0.4, 'range': 2.5, 'shadows': false}");
    }
    studio_draw(studio);
    for (int i = 96 * 12; i < 96 * 96; i += 5) {
        int row = i / 96;
        TarnRay ray =
            tarn_view_ray(&studio->view, (TarnVec2){(float)(i % 96) + 0.5f, (float)row + 0.5f}, (TarnVec2){96, 96});
        TarnVec3 point = tarn_vec3_add(ray.origin, tarn_vec3_scale(ray.direction, -ray.origin.y / ray.direction.y));
        double expected = 0;
        for (int light = 0; light < LIGHTS; light++) {
            double distance = tarn_vec3_distance(places[light], point);
            expected +=
                0.4 / TARN_PI * places[light].y / pow(distance, 3) * pow(fmax(1 - pow(distance / 2.5, 4), 0), 2);
        }
        assert_near(studio_light_at(studio, point).x, expected, 0.002 + expected * 0.05);
    }
}

TEST(fog_hides_by_the_exponential_of_distance) {
    Studio *studio = studio_open(17, 17);
    studio_add(studio, tarn_vec3(0, 0, -5.5f), "Primitive", "{'size': [50, 50, 1], 'glow': [1, 0, 0, 1]}");
    studio_set(studio, studio->environment, "Environment", "{'fog_density': 0.1, 'fog_color': [0, 0, 1, 1]}");
    studio_draw(studio);
    assert_vec3_near(studio_light_at(studio, ORIGIN), exp(-1), 0, 1 - exp(-1), 0.01);

    studio_set(studio, studio->environment, "Environment", "{'fog_height': -2, 'fog_falloff': 0.5}");
    studio_draw(studio);
    assert_near(studio_light_at(studio, ORIGIN).x, exp(-exp(-1)), 0.01);
    assert_true(studio_bytes(studio, 8, 0).x > studio_bytes(studio, 8, 16).x + 60);
}

TEST(preview_lighting_gives_way_to_any_light) {
    Studio *studio = floor_from_above(16, 2);
    studio->view.preview_lighting = true;
    studio_draw(studio);
    assert_true(studio_light_at(studio, ORIGIN).x > 0.5f);
    studio_add(studio, tarn_vec3(90, 1, 0), "PointLight", "{}");
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 0), 0);
}

TEST(ambient_occlusion_darkens_corners_and_leaves_open_ground_alone) {
    Studio *studio = floor_from_above(96, 1);
    studio->view = tarn_view_at(ORIGIN, TARN_QUAT_IDENTITY);
    studio_look(studio, tarn_vec3(0, 3, 4), ORIGIN);
    studio_furnace(studio, 0.5f);
    studio_environment(studio)->ambient_occlusion = 1;
    studio_add(studio, tarn_vec3(0, 2, -1.5f), "Primitive", "{'size': [20, 4, 1], 'color': [1, 1, 1, 1]}");
    studio_draw(studio);
    assert_near(studio_light_at(studio, tarn_vec3(0, 0, 1)).x, 0.5, 0.01);
    // Half the sky is hidden at the foot of a wall.
    assert_near(studio_light_at(studio, tarn_vec3(0, 0, -0.93f)).x, 0.28, 0.1);
}
