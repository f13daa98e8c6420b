#include "command/history.h"
#include "render/device.h"
#include "shell/tool.h"
#include "viewport/stage.h"

#include <SDL3/SDL_surface.h>
#include <stdlib.h>

static void destroy_surface(void *surface) {
    SDL_DestroySurface(surface);
}

static SDL_Surface *screenshot(TarnEditor *editor) {
    test_ui_screenshot(editor, "shot.png");
    SDL_Surface *surface = SDL_LoadPNG(test_path("shot.png"));
    assert_non_null(surface);
    test_defer(destroy_surface, surface);
    return surface;
}

static SDL_Color color_at(SDL_Surface *picture, TarnVec2 point) {
    SDL_Color color;
    assert_true(SDL_ReadSurfacePixel(picture, (int)point.x, (int)point.y, &color.r, &color.g, &color.b, &color.a));
    return color;
}

static bool is_red(SDL_Color color) {
    return color.r > 120 && color.r > color.g * 2 && color.r > color.b * 2;
}

static int changed_pixels(SDL_Surface *before, SDL_Surface *after, TarnRect rect) {
    int count = 0;
    for (int y = 0; y < (int)rect.height; y++) {
        for (int x = 0; x < (int)rect.width; x++) {
            TarnVec2 point = {rect.x + (float)x, rect.y + (float)y};
            SDL_Color a = color_at(before, point);
            SDL_Color b = color_at(after, point);
            count += abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) > 24;
        }
    }
    return count;
}

static void close_other_panels(TarnEditor *editor) {
    for (uint32_t i = 0; i < tarn_tool_count(); i++) {
        if (!tarn_text_equal(tarn_tool_at(i)->name, "viewport")) {
            test_do(editor, "tool.close", "{'tool': '%s'}", tarn_tool_at(i)->name);
        }
    }
}

// Small, since the pictures are drawn on the CPU.
static TarnEditor *red_box(void) {
    TarnEditor *editor = open_stage();
    close_other_panels(editor);
    test_ui_resize(editor, 640, 400, 1);
    test_do(editor, "entity.create",
            "{'name': 'Box', 'preset': 'static_box', 'components': {'Transform': {'scale': [3, 3, 3]},"
            "'Primitive': {'color': [0.5, 0, 0, 1], 'glow': [0.5, 0, 0, 1], 'grid': false}}}");
    set_viewport(editor, "'tool': 'select', 'grid': false");
    return editor;
}

static int pictures(TarnEditor *editor) {
    return (int)test_at(viewport_state(editor), "pictures")->number;
}

TEST(all_but_the_picture_works_with_no_graphics_device) {
    TarnEditor *editor = red_box();
    const SDL_GPUDevice *device = tarn_gpu_device();
    add_entity(editor, "Eye", "camera", NULL, "'position': [4, 0, 0]");
    click_place(editor, 4, 0, 0, NULL);
    test_ui_widget(editor, "viewport/preview");
    test_ui_key(editor, "F1");
    assert_int_equal(pictures(editor), 0);
    assert_ptr_equal(tarn_gpu_device(), device);
}

TEST(the_scene_is_drawn_again_only_when_it_would_look_different) {
    TarnEditor *editor = red_box();
    select_entities(editor, "'/Box'");
    test_ui_key(editor, "W");
    screenshot(editor);
    test_ui_hover(editor, test_ui_center(editor, "viewport/gizmo/x"));
    test_ui_wait(editor, 0.1);
    screenshot(editor);
    assert_int_equal(pictures(editor), 1);
    test_ui_scroll(editor, test_ui_center(editor, "viewport/view"), 1);
    screenshot(editor);
    test_do(editor, "transform.translate", "{'offset': [1, 0, 0]}");
    screenshot(editor);
    assert_int_equal(pictures(editor), 3);
    test_ui_key(editor, "Ctrl+Z");
    screenshot(editor);
    assert_int_equal(pictures(editor), 4);
}

TEST(a_click_picks_the_pixels_that_show_the_entity_at_every_display_scale) {
    TarnEditor *editor = red_box();
    static const double scales[] = {1, 1.5, 2};
    for (size_t i = 0; i < TARN_COUNT(scales); i++) {
        test_ui_resize(editor, (int)(421 * scales[i]), (int)(301 * scales[i]), scales[i]);
        select_entities(editor, "");
        SDL_Surface *picture = screenshot(editor);
        TarnVec2 edge = test_ui_center(editor, "viewport/view");
        assert_true(is_red(color_at(picture, edge)));
        while (is_red(color_at(picture, edge))) {
            edge.x--;
        }
        test_ui_click_at(editor, beside(edge, 2.5f, 0), NULL, NULL);
        assert_string_equal(selected_names(editor), "Box");
        test_ui_click_at(editor, beside(edge, -1.5f, 0), NULL, NULL);
        assert_string_equal(selected_names(editor), "");
    }
}

TEST(overlays_and_shading_change_the_picture_and_hidden_things_leave_it) {
    TarnEditor *editor = red_box();
    TarnRect view = test_ui_rect(editor, "viewport/view");
    TarnVec2 center = tarn_rect_center(view);
    SDL_Surface *plain = screenshot(editor);
    static const char *const switches[] = {"viewport/toolbar/viewport.grid", "viewport/toolbar/viewport.colliders"};
    for (size_t i = 0; i < TARN_COUNT(switches); i++) {
        test_ui_click(editor, switches[i]);
        assert_true(changed_pixels(plain, screenshot(editor), view) > 200);
        test_ui_click(editor, switches[i]);
    }
    assert_int_equal(changed_pixels(plain, screenshot(editor), view), 0);
    select_entities(editor, "'/Box'");
    SDL_Surface *outlined = screenshot(editor);
    assert_true(changed_pixels(plain, outlined, view) > 200);
    test_do(editor, "component.set",
            "{'entities': ['/Box'], 'type': 'Collider', 'fields': {'follow_primitive': false, 'size': [2, 1, 2]}}");
    assert_true(changed_pixels(outlined, screenshot(editor), view) > 200);
    test_ui_click(editor, "viewport/toolbar/shading");
    test_ui_click(editor, "viewport/toolbar/shading_menu/viewport.shading_normals");
    assert_false(is_red(color_at(screenshot(editor), center)));
    test_ui_menu(editor, "viewport.shading_none");
    test_do(editor, "entity.hide", "{'entities': ['/Box']}");
    assert_false(is_red(color_at(screenshot(editor), center)));
}

TEST(a_selected_camera_shows_what_it_sees_and_a_selected_light_its_shape) {
    TarnEditor *editor = red_box();
    set_camera(editor, "50, 2, 12", "50, 0, 0");
    add_entity(editor, "Eye", "camera", NULL, "'position': [0, 0, 8]");
    add_entity(editor, "Lamp", "spot_light", NULL, "'position': [50, 0, 0]");
    TarnRect view = test_ui_rect(editor, "viewport/view");
    SDL_Surface *plain = screenshot(editor);
    select_entities(editor, "'/Lamp'");
    assert_null(test_ui_find(editor, "viewport/preview"));
    assert_true(changed_pixels(plain, screenshot(editor), view) > 500);
    select_entities(editor, "'/Eye'");
    assert_true(is_red(color_at(screenshot(editor), test_ui_center(editor, "viewport/preview"))));
    test_ui_click(editor, "viewport/preview");
    assert_string_equal(selected_names(editor), "Eye");
}

TEST(play_shows_the_games_camera_or_the_editors) {
    TarnEditor *editor = red_box();
    set_camera(editor, "50, 2, 12", "50, 0, 0");
    add_entity(editor, "Eye", "camera", NULL, "'position': [0, 0, 8]");
    test_do(editor, "play.start", "{'paused': true}");
    TarnVec2 center = test_ui_center(editor, "viewport/view");
    assert_true(is_red(color_at(screenshot(editor), center)));
    test_ui_click_at(editor, center, NULL, NULL);
    test_ui_key(editor, "W");
    assert_string_equal(selected_names(editor), "");
    assert_string_equal(test_at(viewport_state(editor), "settings.tool")->string, "select");
    test_ui_click(editor, "viewport/toolbar/viewport.editor_camera_in_play");
    assert_false(is_red(color_at(screenshot(editor), center)));
}

TEST(play_says_so_when_there_is_no_camera) {
    TarnEditor *editor = red_box();
    test_ui_key(editor, "F1");
    assert_contains(test_ui_text(editor, "viewport/no_camera"), "no active camera");
    test_ui_click(editor, "viewport/use_editor_camera");
    test_ui_widget(editor, "viewport/axes");
}

TEST(gizmos_work_in_play_and_stop_forgets_what_they_did) {
    TarnEditor *editor = red_box();
    const char *before = test_scene_text(editor);
    uint32_t steps = tarn_history_count(editor);
    test_do(editor, "play.start", "{'paused': true}");
    test_ui_key(editor, "F9");
    test_ui_key(editor, "W");
    click_place(editor, 0, 0, 0, NULL);
    TarnVec2 grip = test_ui_center(editor, "viewport/gizmo/y");
    test_ui_press(editor, grip, NULL);
    test_ui_hover(editor, beside(grip, 0, -20));
    test_ui_key(editor, "Escape");
    test_ui_release(editor, NULL);
    assert_vec3_near(world_position(editor, "/Box"), 0, 0, 0, 0);
    drag_widget(editor, "viewport/gizmo/y", beside(grip, 0, -30), NULL);
    assert_true(world_position(editor, "/Box").y > 0.5f);
    assert_true(test_ui_center(editor, "viewport/gizmo/y").y < grip.y - 20);
    test_do(editor, "play.stop", "{}");
    assert_string_equal(test_scene_text(editor), before);
    assert_int_equal(tarn_history_count(editor), steps);
}
