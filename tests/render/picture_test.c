// Cameras, and all that happens to the picture after the scene is lit.
#include "render/device.h"
#include "render/draw_list.h"
#include "render/geometry.h"
#include "studio.h"

#include <tarn/debug_draw.h>
#include <tarn/render_pass.h>

#define ORIGIN tarn_vec3(0, 0, 0)
#define RED ((TarnColor){1, 0, 0, 1})

static TarnVec3 through_environment(Studio *studio, TarnVec3 light, const char *fields) {
    studio_environment(studio)->sky_color = (TarnColor){light.x, light.y, light.z, 1};
    studio_set(studio, studio->environment, "Environment", fields);
    studio_draw(studio);
    return studio_light_at(studio, ORIGIN);
}

TEST(tone_curves_rise_keep_grey_neutral_and_roll_off_highlights) {
    const char *curves[] = {"neutral", "agx", "aces"};
    Studio *studio = studio_open(4, 4);
    for (size_t curve = 0; curve < TARN_COUNT(curves); curve++) {
        const char *fields = test_format("{'tone_map': '%s'}", curves[curve]);
        float last = -1;
        for (int stops = -4; stops <= 5; stops++) {
            float light = ldexpf(0.18f, stops);
            TarnVec3 mapped = through_environment(studio, tarn_vec3(light, light, light), fields);
            assert_vec3_near(mapped, mapped.x, mapped.x, mapped.x, 0.012);
            assert_true(mapped.x > last && mapped.x < 1);
            assert_true(stops != 0 || fabsf(mapped.x - 0.18f) < 0.05f);
            last = mapped.x;
        }
        assert_true(last > 0.8f);
    }
    // Below its knee, Khronos's curve only takes off the 4% that any surface mirrors.
    assert_vec3_near(through_environment(studio, tarn_vec3(0.64f, 0.34f, 0.14f), "{'tone_map': 'neutral'}"), 0.6, 0.3,
                     0.1, 0.005);
}

TEST(exposure_and_grading_do_what_they_say) {
    Studio *studio = studio_open(33, 33);
    TarnVec3 light = {0.1f, 0.2f, 0.05f};
    assert_vec3_near(through_environment(studio, light, "{'exposure': 2}"), 0.4, 0.8, 0.2, 0.006);
    assert_vec3_near(through_environment(studio, light, "{'exposure': 0, 'saturation': 0}"), 0.168, 0.168, 0.168,
                     0.003);
    assert_vec3_near(through_environment(studio, tarn_vec3(0.09f, 0.18f, 0.36f), "{'saturation': 1, 'contrast': 2}"),
                     0.045, 0.18, 0.72, 0.006);
    assert_vec3_near(through_environment(studio, light, "{'contrast': 1, 'color_filter': [1, 0.5, 0, 1]}"), 0.1, 0.1, 0,
                     0.003);
    TarnVec3 warm =
        through_environment(studio, tarn_vec3(0.5f, 0.5f, 0.5f), "{'color_filter': [1, 1, 1, 1], 'temperature': 0.5}");
    assert_true(warm.x > 0.55f && warm.z < 0.45f);
    assert_near(through_environment(studio, tarn_vec3(0.5f, 0.5f, 0.5f), "{'temperature': 0, 'vignette': 0.5}").x, 0.5,
                0.005);
    assert_true(studio_bytes(studio, 0, 0).x < 120);
}

TEST(only_bright_things_bloom) {
    Studio *studio = studio_open(64, 64);
    studio_environment(studio)->bloom = 0.25f;
    TarnEntity lamp = studio_add(studio, ORIGIN, "Primitive", "{'glow': [1, 1, 1, 1]}");
    studio_draw(studio);
    assert_near(studio_bytes_at(studio, tarn_vec3(0.9f, 0, 0)).x, 0, 0);
    studio_set(studio, lamp, "Primitive", "{'glow': [10, 10, 10, 1]}");
    studio_draw(studio);
    assert_true(studio_bytes_at(studio, tarn_vec3(0.9f, 0, 0)).x >
                studio_bytes_at(studio, tarn_vec3(1.6f, 0, 0)).x + 20);
}

TEST(anti_aliasing_blends_along_slanted_edges) {
    const char *modes[] = {"none", "fxaa", "supersample"};
    Studio *studio = studio_open(48, 48);
    TarnEntity box = studio_add(studio, ORIGIN, "Primitive", "{'size': [3, 3, 0.1], 'glow': [1, 1, 1, 1]}");
    tarn_write(studio->world, box, TarnTransform)->rotation = tarn_quat_from_axis_angle(tarn_vec3(0, 0, 1), 0.2f);
    for (size_t mode = 0; mode < TARN_COUNT(modes); mode++) {
        studio_set(studio, studio->environment, "Environment", test_format("{'anti_aliasing': '%s'}", modes[mode]));
        studio_draw(studio);
        int blended = studio_count_above(studio, 20) - studio_count_above(studio, 235);
        assert_int_in_range(blended, mode ? 40 : 0, mode ? 220 : 0);
    }
}

TEST(reversed_depth_tells_apart_close_surfaces_far_away) {
    Studio *studio = studio_open(16, 16);
    studio_add(studio, tarn_vec3(0, 0, -3000), "Primitive", "{'size': [9000, 9000, 1], 'glow': [0, 1, 0, 1]}");
    studio_add(studio, tarn_vec3(0, 0, -3000.01f), "Primitive", "{'size': [9000, 9000, 1], 'glow': [1, 0, 0, 1]}");
    studio_draw(studio);
    for (int i = 0; i < 256; i++) {
        assert_vec3_near(studio_bytes(studio, i % 16, i / 16), 0, 255, 0, 0);
    }
}

TEST(cameras_draw_their_layers_into_their_viewports_in_order) {
    Studio *studio = studio_open(32, 16);
    studio_add(studio, tarn_vec3(0, 0, -2), "Primitive",
               "{'size': [50, 50, 1], 'glow': [1, 0, 0, 1], 'layers': ['layer_2']}");
    studio_add(studio, tarn_vec3(0, 0, -4), "Primitive", "{'size': [50, 50, 1], 'glow': [0, 1, 0, 1]}");
    studio_add(studio, ORIGIN, "Camera",
               "{'order': 1, 'viewport': [0.5, 0, 0.5, 0.5], 'layers': ['layer_1'], 'projection': 'orthographic'}");
    TarnEntity main = studio_add(studio, ORIGIN, "Camera", "{'viewport': [0.25, 0, 0.75, 1]}");
    studio_add(studio, ORIGIN, "Camera", "{'order': 2, 'active': false}");
    studio_draw_cameras(studio);
    assert_true(tarn_entity_equal(tarn_camera_active(studio->world), main));
    assert_vec3_near(studio_bytes(studio, 7, 8), 0, 0, 0, 0);
    assert_vec3_near(studio_bytes(studio, 8, 0), 255, 0, 0, 0);
    assert_vec3_near(studio_bytes(studio, 16, 7), 0, 255, 0, 0);
    assert_vec3_near(studio_bytes(studio, 16, 8), 255, 0, 0, 0);
}

TEST(a_scene_with_no_camera_says_so_once) {
    Studio *studio = studio_open(480, 270);
    studio_draw_cameras(studio);
    studio_draw_cameras(studio);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "no active camera"), 1);
    assert_true(studio_count_above(studio, 60) > 100);
}

TEST(a_surface_shows_what_another_camera_sees_now) {
    Studio *studio = studio_open(16, 16);
    TarnEntity camera = studio_add(studio, tarn_vec3(100, 0, 3), "Camera", "{'active': false}");
    TarnEntity subject =
        studio_add(studio, tarn_vec3(100, 2, 0), "Primitive", "{'size': [9, 4, 0.1], 'glow': [0.2, 0, 0, 1]}");
    TarnEntity screen = studio_add(studio, ORIGIN, "Sprite", "{'size': [4, 4]}");
    tarn_set(studio->world, screen, TarnCameraTexture, {{tarn_entity_id(studio->world, camera)}, 32, 32});
    studio_draw(studio);
    assert_vec3_near(studio_light_at(studio, tarn_vec3(0, 1, 0)), 0.2, 0, 0, 0.005);
    assert_vec3_near(studio_light_at(studio, tarn_vec3(0, -1, 0)), 0, 0, 0, 0);
    tarn_write(studio->world, subject, TarnTransform)->position.y = -2;
    studio_draw(studio);
    assert_vec3_near(studio_light_at(studio, tarn_vec3(0, -1, 0)), 0.2, 0, 0, 0.005);

    // Looking at its own screen is allowed.
    tarn_write(studio->world, camera, TarnTransform)->position.x = 0;
    studio_draw(studio);
    assert_true(studio_count_above(studio, 100) > 0);
}

TEST(debug_lines_obey_depth_unless_on_top_and_last_one_frame) {
    Studio *studio = studio_open(33, 33);
    studio_add(studio, ORIGIN, "Primitive", "{'size': [2, 9, 1]}");
    tarn_debug_line(studio->world, tarn_vec3(-9, 0, -2), tarn_vec3(9, 0, -2), RED, TARN_DEBUG_DEPTH_TESTED);
    studio_draw(studio);
    assert_vec3_near(studio_bytes(studio, 2, 16), 255, 0, 0, 0);
    assert_vec3_near(studio_bytes(studio, 16, 16), 0, 0, 0, 0);
    tarn_debug_line(studio->world, tarn_vec3(-9, 0, -2), tarn_vec3(9, 0, -2), RED, TARN_DEBUG_ON_TOP);
    // From behind the eye to in front of it.
    tarn_debug_line(studio->world, tarn_vec3(0, -1, 50), tarn_vec3(0, -1, 1), RED, TARN_DEBUG_DEPTH_TESTED);
    studio_draw(studio);
    assert_vec3_near(studio_bytes(studio, 16, 16), 255, 0, 0, 0);
    assert_vec3_near(studio_bytes(studio, 16, 31), 255, 0, 0, 0);
    assert_vec3_near(studio_bytes(studio, 16, 2), 0, 0, 0, 0);

    tarn_world_advance(studio->world, 0.01);
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 0), 0);
    tarn_debug_aabb(studio->world, (TarnAabb){{-2, -2, 0}, {2, 2, 0}}, RED, TARN_DEBUG_ON_TOP);
    tarn_debug_sphere(studio->world, ORIGIN, 1, RED, TARN_DEBUG_ON_TOP);
    studio_draw(studio);
    assert_true(studio_bytes_at(studio, tarn_vec3(2, 1, 0)).x > 150);
    assert_true(studio_bytes_at(studio, tarn_vec3(0.707f, 0.707f, 0)).x > 150);
}

TEST(wireframe_cascade_and_overdraw_views_show_what_they_name) {
    Studio *studio = studio_open(64, 64);
    studio_add(studio, ORIGIN, "Primitive", "{'size': [2, 2, 0.1]}");
    studio_add(studio, tarn_vec3(0, 0, -25), "Primitive", "{'size': [24, 24, 0.1]}");
    studio_sun(studio, tarn_vec3(0, -1, -1), "{}");
    studio->view.debug_view = TARN_DEBUG_VIEW_OVERDRAW;
    studio_draw(studio);
    assert_near(studio_bytes(studio, 32, 32).x, 102, 1);
    assert_near(studio_bytes(studio, 14, 32).x, 51, 1);
    studio->view.debug_view = TARN_DEBUG_VIEW_CASCADES;
    studio_draw(studio);
    assert_true(studio_bytes(studio, 32, 32).x > 200 && studio_bytes(studio, 14, 32).z > 200);
    studio->view.debug_view = TARN_DEBUG_VIEW_WIREFRAME;
    studio_draw(studio);
    assert_int_in_range(studio_count_above(studio, 200), 200, 450);
}

TEST(debug_views_show_blended_things_too) {
    Studio *studio = studio_open(64, 64);
    TarnEntity glass =
        studio_add(studio, ORIGIN, "Primitive", "{'size': [2, 2, 0.1], 'color': [1, 0, 0, 0.3], 'roughness': 1}");
    const TarnDebugView views[] = {TARN_DEBUG_VIEW_WIREFRAME, TARN_DEBUG_VIEW_OVERDRAW, TARN_DEBUG_VIEW_NORMALS,
                                   TARN_DEBUG_VIEW_ROUGHNESS, TARN_DEBUG_VIEW_ALBEDO};
    for (size_t i = 0; i < TARN_COUNT(views); i++) {
        studio->view.debug_view = views[i];
        studio_draw(studio);
        assert_true(studio_count_above(studio, 40) > 50);
    }
    assert_vec3_near(studio_bytes(studio, 32, 32), 255, 0, 0, 1);
    tarn_write(studio->world, glass, TarnPrimitive)->color.a = 0;
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 40), 0);
}

static TarnRect inked_rect(const Studio *studio) {
    TarnAabb box = TARN_AABB_EMPTY;
    for (int i = 0; i < studio->width * studio->height; i++) {
        int row = i / studio->width;
        if (studio->pixels[(size_t)i * 4] > 100) {
            box = tarn_aabb_include(box, tarn_vec3((float)(i % studio->width), (float)row, 0));
        }
    }
    return (TarnRect){box.min.x, box.min.y, box.max.x - box.min.x + 1, box.max.y - box.min.y + 1};
}

TEST(labels_stand_in_the_world_wrap_and_are_hidden_by_what_is_in_front) {
    Studio *studio = studio_open(128, 128);
    studio_look_flat(studio, tarn_vec3(0, 0, 5), ORIGIN, 4);
    TarnEntity label = studio_add(studio, ORIGIN, "Label", "{'text': 'HH HH', 'size': 100}");
    studio_draw(studio);
    TarnRect line = inked_rect(studio);
    // Roboto's capitals are 0.71 of its size.
    assert_near(line.height, 0.71 * 32, 2);
    assert_near(tarn_rect_center(line).x, 64, 2);
    TarnPick pick;
    assert_true(tarn_world_pick(
        studio->world, tarn_view_ray(&studio->view, (TarnVec2){line.x, 64}, (TarnVec2){128, 128}), NULL, NULL, &pick));
    assert_false(tarn_world_pick(studio->world,
                                 tarn_view_ray(&studio->view, (TarnVec2){line.x - 6, 64}, (TarnVec2){128, 128}), NULL,
                                 NULL, &pick));
    studio_set(studio, label, "Label", "{'wrap_width': 200, 'align': 'right'}");
    studio_draw(studio);
    TarnRect wrapped = inked_rect(studio);
    assert_true(wrapped.height > line.height * 2);
    assert_near(wrapped.x + wrapped.width, 96, 4);
    studio_add(studio, tarn_vec3(0, 0, 1), "Primitive", "{'size': [9, 9, 0.1]}");
    studio_draw(studio);
    assert_int_equal(studio_count_above(studio, 0), 0);
}

TEST(a_screen_label_keeps_to_its_anchor_and_survives_a_broken_font) {
    Studio *studio = studio_open(192, 108);
    studio_add(studio, ORIGIN, "Camera", "{}");
    studio_asset(studio, "broken.ttf", "font", "not a font", 10);
    studio_add(studio, tarn_vec3(-100, 0, 0), "Label",
               "{'text': 'HH', 'size': 200, 'space': 'screen', 'anchor': [1, 1], 'font': 'broken.ttf'}");
    studio_draw_cameras(studio);
    studio_draw_cameras(studio);
    TarnRect ink = inked_rect(studio);
    assert_near(ink.x + ink.width, 192 - 10, 3);
    assert_near(ink.y + ink.height, 104, 3);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "broken.ttf"), 1);
}

TEST(a_label_takes_its_letters_from_a_font_asset) {
    extern const unsigned char tarn_font_medium_file[];
    extern const unsigned int tarn_font_medium_file_size;
    Studio *studio = studio_open(128, 128);
    TarnEntity label = studio_add(studio, ORIGIN, "Label", "{'text': 'HH', 'size': 300}");
    studio_draw(studio);
    int regular = studio_count_above(studio, 128);
    studio_asset(studio, "heavier.ttf", "font", tarn_font_medium_file, tarn_font_medium_file_size);
    studio_set(studio, label, "Label", "{'font': 'heavier.ttf'}");
    studio_draw(studio);
    assert_true(studio_count_above(studio, 128) > regular * 1.15);
}

TEST(letters_that_a_labels_font_lacks_come_from_its_own_fallbacks_in_order) {
    extern const unsigned char tarn_font_medium_file[];
    extern const unsigned int tarn_font_medium_file_size;
    extern const unsigned char tarn_font_regular_file[];
    extern const unsigned int tarn_font_regular_file_size;
    Studio *studio = studio_open(128, 128);
    // With its character map renamed, a font has no letters at all.
    char *bare = tarn_arena_copy(test_arena(), tarn_font_medium_file, tarn_font_medium_file_size);
    char *table = bare + 12;
    while (SDL_memcmp(table, "cmap", 4) != 0) {
        table += 16;
    }
    table[3] = 'q';
    studio_asset(studio, "bare.ttf", "font", bare, tarn_font_medium_file_size);
    studio_asset(studio, "heavier.ttf", "font", tarn_font_medium_file, tarn_font_medium_file_size);
    studio_asset(studio, "lighter.ttf", "font", tarn_font_regular_file, tarn_font_regular_file_size);
    studio_add(studio, tarn_vec3(0, 0, 50), "Label",
               "{'text': 'HH', 'font': 'bare.ttf', 'fallback_fonts': ['heavier.ttf']}");
    TarnEntity label = studio_add(studio, ORIGIN, "Label", "{'text': 'HH', 'size': 300}");
    studio_draw(studio);
    int regular = studio_count_above(studio, 128);
    const char *lists[] = {"", "'bare.ttf', 'heavier.ttf', 'lighter.ttf'", "'bare.ttf', 'lighter.ttf', 'heavier.ttf'"};
    for (size_t i = 0; i < TARN_COUNT(lists); i++) {
        studio_set(studio, label, "Label", test_format("{'font': 'bare.ttf', 'fallback_fonts': [%s]}", lists[i]));
        studio_draw(studio);
        assert_near((double)studio_count_above(studio, 128) / regular, i == 1 ? 1.3 : 1, i == 1 ? 0.15 : 0.06);
    }
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ".ttf"), 0);
}

TEST(a_white_label_can_be_read_on_white_in_the_world_and_on_the_screen) {
    Studio *studio = studio_open(128, 128);
    studio_furnace(studio, 1);
    studio_add(studio, tarn_vec3(0, 0, 5), "Camera", "{}");
    TarnEntity label = studio_add(studio, ORIGIN, "Label", "{'text': 'HH'}");
    const char *places[] = {"{'size': 250, 'outline': 0.06}", "{'size': 500, 'outline': 0.06, 'space': 'screen'}"};
    for (size_t i = 0; i < TARN_COUNT(places); i++) {
        studio_draw_cameras(studio);
        assert_true(i > 0 || studio_count_above(studio, 240) < 128 * 128);
        studio_set(studio, label, "Label", places[i]);
        studio_draw_cameras(studio);
        assert_int_in_range(128 * 128 - studio_count_above(studio, 40), 500, 2000);
        studio_set(studio, label, "Label", "{'outline': 0}");
        studio_draw_cameras(studio);
        assert_int_equal(studio_count_above(studio, 240), 128 * 128);
    }
}

TEST(the_nearer_of_two_labels_is_on_top) {
    Studio *studio = studio_open(64, 64);
    studio_look_flat(studio, tarn_vec3(0, 0, 5), ORIGIN, 2);
    TarnEntity red = studio_add(studio, ORIGIN, "Label", "{'text': 'I', 'size': 300, 'color': [1, 0, 0, 1]}");
    studio_add(studio, ORIGIN, "Label", "{'text': 'I', 'size': 300, 'color': [0, 1, 0, 1]}");
    for (int side = -1; side <= 1; side += 2) {
        tarn_write(studio->world, red, TarnTransform)->position.z = (float)side;
        studio_draw(studio);
        assert_vec3_near(studio_bytes(studio, 32, 32), side > 0 ? 255 : 0, side > 0 ? 0 : 255, 0, 0);
    }
}

TEST(a_draw_list_is_blended_clipped_and_can_show_a_target) {
    Studio *studio = studio_open(16, 16);
    TarnError error;
    TarnTarget *inner = tarn_target_create(4, 4, &error);
    tarn_target_clear(inner, (TarnColor){0, 0.2158605f, 0, 1});
    assert_ok(tarn_target_save_png(inner, test_path("inner.png"), &error));
    tarn_target_destroy(inner);
    inner = tarn_target_load_png(test_path("inner.png"), &error);
    TarnDrawList list = {0};
    TarnFonts *fonts = tarn_fonts_create();
    tarn_draw_begin(&list, fonts, 16, 16, 1);
    tarn_draw_image(&list, (TarnRect){0, 0, 16, 8}, tarn_target_image(inner), TARN_UV_WHOLE, 0xffffffff);
    tarn_draw_push_clip(&list, (TarnRect){8, 0, 8, 16});
    tarn_draw_rect(&list, (TarnRect){0, 0, 16, 16}, 0, 0xff000080);
    tarn_draw_pop_clip(&list);
    assert_ok(tarn_target_draw(studio->target, &list, &error) &&
              tarn_target_read(studio->target, studio->pixels, &error));
    tarn_draw_free(&list);
    tarn_fonts_destroy(fonts);
    tarn_target_destroy(inner);
    assert_vec3_near(studio_bytes(studio, 7, 7), 0, 128, 0, 1);
    assert_vec3_near(studio_bytes(studio, 8, 7), 128, 64, 0, 1);
    assert_vec3_near(studio_bytes(studio, 7, 8), 0, 0, 0, 0);
}

TEST(a_target_resizes_and_refuses_impossible_sizes) {
    Studio *studio = studio_open(16, 16);
    studio_furnace(studio, 1);
    TarnError error;
    assert_false(tarn_target_resize(studio->target, 0, 16, &error));
    assert_false(tarn_target_resize(studio->target, 16, TARN_TARGET_LIMIT + 1, &error));
    assert_contains(error.message, "from 1 to 8192");
    for (studio->width = 1; studio->width < 16; studio->width += 2) {
        assert_ok(tarn_target_resize(studio->target, (uint32_t)studio->width, 16, &error));
        studio_draw(studio);
        assert_int_equal(studio_count_above(studio, 250), studio->width * 16);
    }
}

static void paint_over(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    SDL_GPUColorTargetInfo target = {
        .texture = frame->render->color, .load_op = SDL_GPU_LOADOP_CLEAR, .clear_color = {0.25f, 0, 0, 1}};
    SDL_EndGPURenderPass(SDL_BeginGPURenderPass(frame->render->commands, &target, 1, NULL));
}

TEST(a_program_adds_a_pass_as_a_system) {
    static const TarnSystem pass = {
        .name = "paint_over", .phase = TARN_PHASE_RENDER_POST, .before = {"tone_map"}, .run = paint_over};
    Studio *studio = studio_open(4, 4);
    studio_environment(studio)->exposure = 1;
    TarnError error;
    assert_ok(tarn_system_register(&pass, &error));
    studio_draw(studio);
    tarn_system_unregister(&pass);
    assert_vec3_near(studio_light_at(studio, ORIGIN), 0.5, 0, 0, 0.005);
}

static void draw_once(void) {
    TarnError error;
    TarnTarget *target = tarn_target_create(4, 4, &error);
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){0});
    tarn_scene_spawn_preset(world, "sphere", NULL, TARN_NO_ENTITY, &error);
    TarnView view = tarn_view_at(tarn_vec3(0, 0, 2), TARN_QUAT_IDENTITY);
    view.preview_lighting = true;
    assert_ok(target && tarn_render_view(world, &view, target, &error));
    assert_int_equal(tarn_render_stats(world).instances, 1);
    tarn_gpu_close();
    tarn_target_destroy(target);
    assert_non_null(tarn_gpu_device());
    tarn_world_destroy(world);
    assert_null(tarn_gpu_device());
}

TEST(the_device_closes_after_its_last_user_and_opens_again) {
    draw_once();
    draw_once();
}
