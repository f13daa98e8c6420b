// Screenshots, statistics, presets, the editor's own passes, and finding a device.
#include "render/device.h"
#include "render/view.h"
#include "shots.h"

#include <SDL3/SDL.h>
#include <stdlib.h>

static bool is_red(int red, int green, int blue) {
    return red > 60 && red > 2 * green && red > 2 * blue;
}

static bool is_orange(int red, int green, int blue) {
    return red > 240 && green > 140 && green < 175 && blue < 60;
}

static bool is_not_black(int red, int green, int blue) {
    return red + green + blue > 30;
}

TEST(a_screenshot_frames_an_entity_and_lights_it_if_nothing_else_does) {
    TarnEditor *editor = shots_open();
    test_do(editor, "entity.create",
            "{'name': 'Far', 'components': {'Transform': {'position': [500, 0, 0]}, 'Primitive': {'color': [1, 0, 0, "
            "1]}}}");
    assert_near(test_picture_share(shots_take(editor, ""), is_red), 0, 0);
    assert_near(test_picture_share(shots_take(editor, ", 'frame': '/Far'"), is_red), 0.45, 0.15);
    assert_near(test_picture_share(shots_take(editor, ", 'frame': '/Far', 'camera': '/Eye'"), is_red), 0.8, 0.05);

    test_do(editor, "component.remove", "{'entities': ['/Eye'], 'type': 'Camera'}");
    const TarnJson *result = test_do(editor, "render.screenshot", "{'path': 'shots/all.png', 'width': 64}");
    assert_contains(test_json_text(test_at(result, "notice")), "no active camera");
    TestPicture picture = test_picture_load(test_path("project/shots/all.png"));
    assert_int_equal(picture.height, 36);
    assert_true(test_picture_share(picture, is_red) > 0.1);
}

TEST(a_screenshot_refuses_what_it_cannot_do) {
    TarnEditor *editor = shots_open();
    test_do(editor, "entity.create", "{'name': 'Crate'}");
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "render.screenshot", "{'path': 'project.tarn.json'}"), ".png");
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "render.screenshot", "{'path': 'a.png', 'camera': '/Crate'}"),
        "\"Crate\" has no Camera");
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "render.screenshot", "{'path': 'a.png', 'width': 100000}"),
        "width");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "render.screenshot",
                                 "{'path': 'project.tarn.json/a.png', 'width': 8}"),
                    "project.tarn.json");
}

TEST(statistics_count_the_last_picture_and_follow_undo) {
    TarnEditor *editor = shots_open();
    test_do(editor, "entity.create", "{'name': 'Crate', 'preset': 'box'}");
    const TarnJson *stats = test_do(editor, "stats.get", "{}");
    assert_string_equal(test_json_text(test_at(stats, "entities")), "2");
    assert_string_equal(test_json_text(test_at(stats, "draw_calls")), "0");
    test_at(stats, "physics_ms");
    const char *commands[] = {"edit.undo", "edit.redo", "play.start", "play.stop"};
    for (size_t i = 0; i < TARN_COUNT(commands); i++) {
        test_do(editor, commands[i], "{}");
        shots_take(editor, "");
        assert_string_equal(test_json_text(test_at(test_do(editor, "stats.get", "{}"), "triangles")), i ? "12" : "0");
    }
}

TEST(each_light_preset_lights_a_nearby_wall_well) {
    const char *presets[] = {"directional_light", "point_light", "spot_light", "rect_light", "sky_light"};
    TarnEditor *editor = shots_open();
    test_do(editor, "component.set", "{'entities': ['/Eye'], 'type': 'Environment', 'fields': {'sky': 'procedural'}}");
    test_do(
        editor, "entity.create",
        "{'name': 'Wall', 'components': {'Transform': {'position': [0, 0, -2.5]}, 'Primitive': {'size': [9, 9, 1]}}}");
    for (size_t i = 0; i < TARN_COUNT(presets); i++) {
        test_do(editor, "entity.create", "{'name': 'Light', 'preset': '%s'}", presets[i]);
        assert_true(shots_at(shots_take(editor, ""), 0, 0).y > 90);
        test_do(editor, "edit.undo", "{}");
    }
}

static TestPicture draw_view(TarnEditor *editor, const TarnView *view) {
    TarnError error;
    TarnTarget *target = tarn_target_create(256, 256, &error);
    uint8_t *pixels = tarn_arena_allocate(test_arena(), (size_t)256 * 256 * 4);
    bool drawn = target && tarn_render_view(tarn_editor_world(editor), view, target, &error) &&
                 tarn_target_read(target, pixels, &error);
    tarn_target_destroy(target);
    assert_ok(drawn);
    return (TestPicture){256, 256, pixels};
}

TEST(the_outline_surrounds_a_subtree_and_is_fainter_behind_things) {
    TarnEditor *editor = shots_open();
    test_do(editor, "entity.create", "{'name': 'Group'}");
    test_do(editor, "entity.create", "{'name': 'Crate', 'parent': '/Group', 'preset': 'box'}");
    TarnWorld *world = tarn_editor_world(editor);
    TarnEntity group = tarn_entity_find(world, "/Group", NULL);
    TarnView view = tarn_view_of_camera(world, tarn_camera_active(world));
    view.outlined = &group;
    view.outlined_count = 1;
    TestPicture picture = draw_view(editor, &view);
    assert_near(test_picture_share(picture, is_orange) * 256 * 256, 68 * 68 - 64 * 64, 150);
    assert_vec3_near(shots_at(picture, 0.51f, 0), 255, 158, 38, 1);

    test_do(editor, "entity.create",
            "{'name': 'Wall', 'components': {'Transform': {'position': [2, 0, 2]}, 'Primitive': {'size': [4, 4, 1]}}}");
    picture = draw_view(editor, &view);
    assert_near(shots_at(picture, 0.51f, 0).x, 115, 5);
    assert_near(shots_at(picture, -0.51f, 0).x, 255, 0);
}

TEST(the_grid_marks_metres_and_axes_and_hides_behind_things) {
    TarnEditor *editor = shots_open();
    test_do(editor, "entity.create",
            "{'name': 'Floor', 'components': {'Transform': {'position': [-2, 0, 0]}, 'Primitive': {'shape': 'plane', "
            "'size': [3, 1, 9]}}}");
    TarnWorld *world = tarn_editor_world(editor);
    TarnView view = tarn_view_at(tarn_vec3(0, 3.4641f, 0), tarn_quat_from_axis_angle(tarn_vec3(1, 0, 0), -TARN_PI / 2));
    tarn_world_update_transforms(world);
    assert_near(test_picture_share(draw_view(editor, &view), is_not_black), 0, 0);
    view.grid = true;
    TestPicture picture = draw_view(editor, &view);
    assert_true(shots_at(picture, 1, 0.5f).x > 20);
    assert_near(shots_at(picture, 0.5f, 0.5f).x, 0, 0);
    assert_near(shots_at(picture, -1, 0.5f).x, 0, 0);
    assert_true(shots_at(picture, 0.5f, 0).x > 2 * shots_at(picture, 0.5f, 0).z);
    assert_true(shots_at(picture, 0, 0.5f).z > 2 * shots_at(picture, 0, 0.5f).x);

    // Its lines turn dark on a bright background.
    test_do(editor, "component.set",
            "{'entities': ['/Eye'], 'type': 'Environment', 'fields': {'sky_color': [0.6, 0.6, 0.6, 1]}}");
    picture = draw_view(editor, &view);
    assert_true(shots_at(picture, 1, 0.5f).x < shots_at(picture, 0.5f, 0.5f).x - 15);
}

static TestRun run_with(const char *first, const char *second) {
    return TEST_RUN("/usr/bin/env", first, second, test_program_path("tarn"), "run", test_path("project"), "--headless",
                    "--steps", "1", "--size", "16x16", "--screenshot", test_path("run.png"));
}

TEST(a_device_is_found_with_no_variables_set_and_with_none_the_error_says_what_to_install) {
    assert_status(TEST_TARN("new", test_path("project"), "--template", "empty"), 0);
    assert_status(run_with("-u", "VK_DRIVER_FILES"), 0);
    assert_contains(assert_status(run_with("TARN_GPU_VALIDATION=0", "VK_DRIVER_FILES=/nowhere.json"), 1).errors,
                    "mesa-vulkan-drivers");
}

static void close_window(void *window) {
    tarn_window_detach(window);
    SDL_DestroyWindow(window);
    tarn_gpu_close();
    SDL_Quit();
    unsetenv("DISPLAY");
}

TEST(a_window_presents_through_resizing_minimising_and_vsync_changes) {
    tarn_gpu_close();
    setenv("DISPLAY", test_virtual_display(), 1);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11", SDL_HINT_OVERRIDE);
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    SDL_Window *window = SDL_CreateWindow("Test", 64, 48, SDL_WINDOW_RESIZABLE);
    TarnError error;
    assert_ok(tarn_window_attach(window, &error));
    test_defer(close_window, window);
    TarnTarget *target = tarn_target_create(64, 48, &error);
    bool presented = true;
    for (int step = 0; presented && step < 12; step++) {
        if (step % 4 == 1) {
            SDL_SetWindowSize(window, 40 + step * 9, 90 - step * 5);
        } else if (step % 4 == 2) {
            tarn_window_set_vsync(window, step % 8 == 6);
        } else if (step == 3) {
            SDL_MinimizeWindow(window);
        } else if (step == 7) {
            SDL_RestoreWindow(window);
        }
        SDL_PumpEvents();
        presented = tarn_window_present(window, target, &error);
    }
    tarn_target_destroy(target);
    assert_ok(presented);
}

TEST(pictures_are_whole_as_sizes_and_worlds_change) {
    TarnEditor *editor = test_editor("3d_starter");
    test_do(editor, "render.screenshot", "{'path': 'large.png', 'width': 1800, 'height': 800, 'quality': 'low'}");
    test_do(editor, "play.start", "{'paused': true}");
    const char *qualities[] = {"high", "low", "medium"};
    for (int i = 0; i < 3; i++) {
        test_do(editor, "render.screenshot", "{'path': 'small.png', 'width': %d, 'quality': '%s'}", 400 - i * 130,
                qualities[i]);
        assert_true(test_picture_share(test_picture_load(test_path("project/small.png")), is_not_black) > 0.95);
    }
}
