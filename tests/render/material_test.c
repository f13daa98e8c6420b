// What surfaces are made of.
#include "studio.h"

#define ORIGIN tarn_vec3(0, 0, 0)

// It faces +Z, fills a picture that spans two metres, and shows its image upright.
static TarnEntity add_wall(Studio *studio, float z, const char *fields) {
    TarnEntity wall =
        studio_add(studio, tarn_vec3(0, 0, z), "Primitive", "{'size': [2, 2, 0.01], 'color': [1, 1, 1, 1]}");
    studio_set(studio, wall, "Primitive", fields);
    studio_look_flat(studio, tarn_vec3(0, 0, 5), ORIGIN, 2);
    return wall;
}

TEST(an_unlit_texture_comes_out_with_its_own_values) {
    Studio *studio = studio_open(16, 16);
    uint8_t pixels[256][4];
    for (int i = 0; i < 256; i++) {
        pixels[i][0] = (uint8_t)i;
        pixels[i][1] = (uint8_t)(255 - i);
        pixels[i][2] = (uint8_t)(i * 7);
        pixels[i][3] = 255;
    }
    studio_texture(studio, "ramp.png", 16, 16, &pixels[0][0]);
    studio_material(studio, "unlit.material.json", "'unlit': true, 'base_color_map': {'texture': 'ramp.png'}");
    add_wall(studio, 0, "{'material': 'unlit.material.json'}");
    studio_sun(studio, tarn_vec3(0, 0, -1), "{}");
    studio_draw(studio);
    assert_memory_equal(studio->pixels, pixels, sizeof pixels);
}

TEST(a_texture_transform_moves_scales_and_turns_the_image) {
    Studio *studio = studio_open(16, 16);
    const uint8_t corners[16] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    studio_texture(studio, "corners.png", 2, 2, corners);

    studio_material(
        studio, "moved.material.json",
        "'unlit': true, 'base_color_map': {'texture': 'corners.png', 'offset': [0.5, 0], 'scale': [0.5, 1]}");
    add_wall(studio, 0, "{'material': 'moved.material.json'}");
    studio_draw(studio);
    assert_vec3_near(studio_bytes(studio, 2, 2), 0, 255, 0, 0);
    assert_vec3_near(studio_bytes(studio, 13, 2), 0, 255, 0, 0);

    // A quarter turn samples (v, -u).
    studio_material(studio, "moved.material.json",
                    "'unlit': true, 'base_color_map': {'texture': 'corners.png', 'rotation': 1.5707963}");
    studio_draw(studio);
    assert_vec3_near(studio_bytes(studio, 2, 2), 0, 0, 255, 0);
    assert_vec3_near(studio_bytes(studio, 13, 2), 255, 0, 0, 0);
}

TEST(blended_surfaces_are_sorted_from_far_to_near) {
    Studio *studio = studio_open(8, 8);
    studio_material(studio, "glass.material.json", "'unlit': true, 'alpha_mode': 'blend'");
    TarnEntity red = add_wall(studio, 1, "{'material': 'glass.material.json', 'color': [1, 0, 0, 0.5]}");
    add_wall(studio, 0, "{'material': 'glass.material.json', 'color': [0, 1, 0, 0.5]}");
    add_wall(studio, -1, "{'glow': [0, 0, 1, 1]}");
    studio_draw(studio);
    assert_vec3_near(studio_light_at(studio, ORIGIN), 0.5, 0.25, 0.25, 0.01);

    tarn_write(studio->world, red, TarnTransform)->position.z = -0.5f;
    studio_draw(studio);
    assert_vec3_near(studio_light_at(studio, ORIGIN), 0.25, 0.5, 0.25, 0.01);
}

TEST(a_blended_surface_is_lit_as_an_opaque_one_is) {
    Studio *studio = studio_open(32, 32);
    studio_material(studio, "paint.material.json", "'metallic': 0, 'roughness': 0.4, 'base_color': [0.8, 0.4, 0.2, 1]");
    studio_add(studio, ORIGIN, "Primitive",
               "{'shape': 'sphere', 'size': [4, 4, 4], 'material': 'paint.material.json'}");
    studio_sun(studio, tarn_vec3(1, -1, -1), "{}");
    studio_add(studio, tarn_vec3(2, -1, 3), "PointLight", "{'intensity': 3}");
    studio_draw(studio);
    const uint8_t *opaque = tarn_arena_copy(test_arena(), studio->pixels, (size_t)32 * 32 * 4);
    studio_material(studio, "paint.material.json",
                    "'metallic': 0, 'roughness': 0.4, 'base_color': [0.8, 0.4, 0.2, 1], 'alpha_mode': 'blend'");
    studio_draw(studio);
    assert_true(studio_count_above(studio, 100) > 200);
    for (int i = 0; i < 32 * 32 * 4; i++) {
        assert_near(studio->pixels[i], opaque[i], 3);
    }
}

TEST(a_mask_cuts_at_its_cutoff_with_and_without_the_prepass) {
    Studio *studio = studio_open(16, 16);
    const uint8_t alphas[8] = {255, 0, 0, 100, 255, 0, 0, 200};
    studio_texture(studio, "alphas.png", 2, 1, alphas);
    studio_material(
        studio, "mask.material.json",
        "'unlit': true, 'alpha_mode': 'mask', 'alpha_cutoff': 0.6, 'base_color_map': {'texture': 'alphas.png'}");
    add_wall(studio, 0, "{'material': 'mask.material.json'}");
    add_wall(studio, -1, "{'glow': [0, 0, 1, 1]}");
    for (uint32_t prepass = 0; prepass < 2; prepass++) {
        studio_environment(studio)->depth_prepass = prepass;
        studio_draw(studio);
        assert_vec3_near(studio_bytes(studio, 3, 8), 0, 0, 255, 0);
        assert_vec3_near(studio_bytes(studio, 12, 8), 255, 0, 0, 0);
        assert_int_equal(tarn_render_stats(studio->world).draw_calls, 3 + prepass);
    }
}

TEST(back_faces_show_only_when_double_sided_and_are_then_lit_from_their_side) {
    Studio *studio = studio_open(8, 8);
    studio_material(studio, "room.material.json", "'metallic': 0, 'roughness': 1");
    studio_add(studio, tarn_vec3(0, 0, 5), "Primitive",
               "{'size': [4, 4, 4], 'color': [1, 1, 1, 1], 'material': 'room.material.json'}");
    studio_sun(studio, tarn_vec3(0, 0, -1), "{'intensity': 1.5708, 'shadows': false}");
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 0), 0);
    studio_material(studio, "room.material.json", "'metallic': 0, 'roughness': 1, 'double_sided': true");
    studio_draw(studio);
    assert_near(studio_light_at(studio, ORIGIN).x, 0.5, 0.01);
}

TEST(a_mirrored_transform_is_culled_and_lit_as_the_plain_one) {
    Studio *studio = studio_open(48, 48);
    TarnEntity box = studio_add(studio, ORIGIN, "Primitive", "{'size': [2, 2, 2]}");
    studio_aim(studio, box, tarn_vec3(1, 0.6f, -1));
    studio_sun(studio, tarn_vec3(0.3f, -1, -0.6f), "{}");
    studio_draw(studio);
    const uint8_t *plain = tarn_arena_copy(test_arena(), studio->pixels, (size_t)48 * 48 * 4);
    assert_true(studio_count_above(studio, 60) > 200);
    const TarnVec3 scales[] = {{-1, 1, 1}, {-1, -1, 1}, {-1, -1, -1}};
    for (size_t i = 0; i < TARN_COUNT(scales); i++) {
        tarn_write(studio->world, box, TarnTransform)->scale = scales[i];
        studio_draw(studio);
        for (int byte = 0; byte < 48 * 48 * 4; byte++) {
            assert_near(studio->pixels[byte], plain[byte], 1);
        }
    }
}

TEST(each_map_drives_its_own_property) {
    Studio *studio = studio_open(8, 8);
    const uint8_t texel[4] = {64, 128, 255, 255};
    studio_texture(studio, "texel.png", 1, 1, texel);
    studio_material(studio, "maps.material.json",
                    "'metallic': 0, 'roughness': 0.5, 'occlusion_map': {'texture': 'texel.png'}, "
                    "'metallic_roughness_map': {'texture': 'texel.png'}, 'normal_map': {'texture': 'texel.png'}, "
                    "'emissive': [1, 1, 1, 1], 'emissive_strength': 0.5, 'emissive_map': {'texture': 'texel.png'}");
    add_wall(studio, 0, "{'material': 'maps.material.json', 'color': [0.2158605, 1, 0, 1]}");
    studio_draw(studio);
    assert_vec3_near(studio_light_at(studio, ORIGIN), 0.0256, 0.108, 0.5, 0.005);

    const struct {
        TarnDebugView view;
        TarnVec3 bytes;
    } views[] = {
        {TARN_DEBUG_VIEW_ALBEDO, {128, 255, 0}},
        {TARN_DEBUG_VIEW_ROUGHNESS, {64, 64, 64}},
        {TARN_DEBUG_VIEW_OCCLUSION, {64, 64, 64}},
        {TARN_DEBUG_VIEW_NORMALS, {71, 128, 242}},
    };

    for (size_t i = 0; i < TARN_COUNT(views); i++) {
        studio->view.debug_view = views[i].view;
        studio_draw(studio);
        assert_vec3_near(studio_bytes(studio, 4, 4), views[i].bytes.x, views[i].bytes.y, views[i].bytes.z, 1);
    }
}

TEST(a_clear_coat_adds_a_sharp_highlight_to_a_rough_surface) {
    Studio *studio = studio_open(8, 8);
    studio_material(studio, "paint.material.json", "'metallic': 0, 'roughness': 1, 'base_color': [0.1, 0, 0, 1]");
    add_wall(studio, 0, "{'material': 'paint.material.json'}");
    studio_sun(studio, tarn_vec3(0, 0, -1), "{'intensity': 1}");
    studio_draw(studio);
    assert_true(studio_light_at(studio, ORIGIN).y < 0.01f);
    studio_material(
        studio, "paint.material.json",
        "'metallic': 0, 'roughness': 1, 'base_color': [0.1, 0, 0, 1], 'clearcoat': 1, 'clearcoat_roughness': 0.3");
    studio_draw(studio);
    // Head on, GGX gives F / (4 pi alpha^2).
    assert_near(studio_light_at(studio, ORIGIN).y, 0.04 / (4 * TARN_PI * pow(0.3, 4)), 0.025);
}

TEST(the_blockout_grid_is_fixed_to_the_world) {
    Studio *studio = studio_open(64, 64);
    studio->view.debug_view = TARN_DEBUG_VIEW_ALBEDO;
    TarnEntity floor = studio_add(studio, ORIGIN, "Primitive", "{'size': [9, 1, 9], 'grid': true}");
    studio_look_flat(studio, tarn_vec3(0, 5, 0), ORIGIN, 4);
    studio_draw(studio);
    float first = studio_bytes_at(studio, tarn_vec3(0.5f, 0, 0.5f)).x;
    assert_true(fabsf(studio_bytes_at(studio, tarn_vec3(1.5f, 0, 0.5f)).x - first) > 10);
    assert_near(studio_bytes_at(studio, tarn_vec3(1.5f, 0, 1.5f)).x, first, 0);
    const uint8_t *before = tarn_arena_copy(test_arena(), studio->pixels, (size_t)64 * 64 * 4);
    tarn_write(studio->world, floor, TarnTransform)->position.x = 0.37f;
    studio_aim(studio, floor, tarn_vec3(1, 0, -2));
    studio_draw(studio);
    for (int byte = 0; byte < 64 * 64 * 4; byte++) {
        assert_near(studio->pixels[byte], before[byte], 2);
    }
}

TEST(a_missing_material_shows_magenta_until_it_arrives) {
    Studio *studio = studio_open(8, 8);
    studio->view.debug_view = TARN_DEBUG_VIEW_ALBEDO;
    tarn_write(studio->world, add_wall(studio, 0, "{}"), TarnPrimitive)->material =
        tarn_asset_ref("late.material.json");
    studio_draw(studio);
    assert_vec3_near(studio_bytes(studio, 4, 4), 255, 0, 255, 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "late.material.json") +
                         test_log_count(TARN_LOG_WARNING, "late.material.json"),
                     1);
    studio_material(studio, "late.material.json", "'base_color': [0, 1, 0, 1]");
    studio_draw(studio);
    assert_vec3_near(studio_bytes(studio, 4, 4), 0, 255, 0, 0);
}

TEST(the_editors_view_does_not_wait_for_assets_and_a_screenshot_does) {
    Studio *studio = studio_open(8, 8);
    studio->view.debug_view = TARN_DEBUG_VIEW_ALBEDO;
    const uint8_t green[4] = {0, 255, 0, 255};
    studio_texture(studio, "green.png", 1, 1, green);
    add_wall(studio, 0, "{'texture': 'green.png'}");
    studio->view.interactive = true;
    studio_draw(studio);
    assert_vec3_near(studio_bytes(studio, 4, 4), 255, 255, 255, 0);
    studio->view.interactive = false;
    studio_draw(studio);
    assert_vec3_near(studio_bytes(studio, 4, 4), 0, 255, 0, 0);
}

TEST(sprites_show_their_region_around_their_pivot_and_turn_to_the_camera) {
    Studio *studio = studio_open(32, 32);
    const uint8_t sheet[8] = {255, 0, 0, 255, 0, 255, 0, 255};
    studio_texture(studio, "sheet.png", 2, 1, sheet);
    TarnEntity sprite =
        studio_add(studio, ORIGIN, "Sprite",
                   "{'texture': 'sheet.png', 'region': [0.5, 0, 0.5, 1], 'pivot': [0.5, 1], 'size': [2, 1]}");
    studio_look_flat(studio, tarn_vec3(0, 0, 5), ORIGIN, 4);
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 0), 16 * 8);
    assert_vec3_near(studio_bytes_at(studio, tarn_vec3(-0.8f, 0.8f, 0)), 0, 255, 0, 0);

    studio_look(studio, tarn_vec3(4, 3, 0), ORIGIN);
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 0), 0);
    studio_set(studio, sprite, "Sprite", "{'billboard': 'face_camera'}");
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 0), 16 * 8);
    studio_set(studio, sprite, "Sprite", "{'billboard': 'upright', 'cutout': true}");
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 0), 16 * 6);
}
