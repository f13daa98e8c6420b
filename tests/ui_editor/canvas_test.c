#include "ui_editor/fixture.h"

#include "command/history.h"
#include "core/platform.h"
#include "render/draw_list.h"

#include <stdlib.h>

static void drop_preset(TarnEditor *editor, const char *preset, float x, float y) {
    test_ui_drag_points(editor, test_ui_center(editor, test_format("ui_editor/palette/%s", preset)),
                        on_screen(editor, x, y), NULL, NULL);
}

static void add_box(TarnEditor *editor, const char *name, int x, int y) {
    const char *id = test_at(test_do(editor, "game_ui.add", "{'preset': 'ui_image'}"), "id")->string;
    test_do(editor, "entity.rename", "{'entity': '%s', 'name': '%s'}", id, name);
    test_do(editor, "game_ui.place", "{'entity': '%s', 'corner': [%d, %d], 'width': 200, 'height': 100}", id, x, y);
}

static void assert_rect(TarnRect rect, float x, float y, float width, float height) {
    assert_near(rect.x, x, 0.05);
    assert_near(rect.y, y, 0.05);
    assert_near(rect.width, width, 0.05);
    assert_near(rect.height, height, 0.05);
}

TEST(a_screen_is_built_wired_undone_saved_reopened_and_played) {
    TarnEditor *editor = open_ui_editor();
    test_write("project/scripts/Shop.lua", "return { fields = { sold = '' },\n"
                                           "  buy = function(self, event) self.sold = self.sold .. event.name end }\n");
    test_do(editor, "asset.refresh", "{}");
    drop_preset(editor, "ui_panel", 640, 360);
    test_do(editor, "component.add", "{'entities': ['/Canvas'], 'type': 'Shop'}");
    test_ui_click(editor, "ui_editor/palette/ui_text");
    test_ui_click(editor, "ui_editor/palette/ui_button");
    test_ui_double_click(editor, element(editor, "/Canvas/Panel/Button"));
    test_ui_type(editor, "Buy\n");
    assert_string_equal(field_of(editor, "/Canvas/Panel/Button", "GuiButton.text"), "\"Buy\"");

    const char *unwired = test_scene_text(editor);
    test_ui_click(editor, "ui_editor/calls/add");
    test_ui_widget(editor, "ui_editor/calls/0/problem");
    test_ui_click(editor, "ui_editor/calls/0/target");
    test_ui_click(editor, test_ui_labelled(editor, "ui_editor/calls/0/target/list", "Canvas"));
    test_ui_click(editor, "ui_editor/calls/0/function");
    test_ui_click(editor, "ui_editor/calls/0/function/list/buy");
    assert_null(test_ui_find(editor, "ui_editor/calls/0/problem"));
    const char *wired = test_scene_text(editor);
    for (int i = 0; i < 3; i++) {
        test_ui_key(editor, "Ctrl+Z");
    }
    assert_string_equal(test_scene_text(editor), unwired);
    for (int i = 0; i < 3; i++) {
        test_ui_key(editor, "Ctrl+Shift+Z");
    }
    assert_string_equal(test_scene_text(editor), wired);
    test_do(editor, "prefab.create", "{'entity': '/Canvas', 'path': 'assets/shop.prefab.json'}");
    test_ui_key(editor, "Ctrl+S");

    editor = test_editor_reopen(editor);
    test_ui_double_click(editor, test_ui_labelled(editor, "assets/", "shop"));
    assert_string_equal(tarn_editor_scene_path(editor), "assets/shop.prefab.json");
    drop_preset(editor, "ui_progress_bar", 1100, 60);
    assert_string_equal(field_of(editor, "/Canvas/Progress Bar", "GuiElement.anchor"), "[1,0]");
    test_ui_click(editor, "ui_editor/prefab/save");
    test_ui_click(editor, "ui_editor/prefab/back");

    test_ui_key(editor, "F3");
    test_ui_widget(editor, "viewport/view");
    test_do(editor, "play.step", "{}");
    click_in_game(editor, "/Canvas/Panel/Button");
    assert_string_equal(field_of(editor, "/Canvas", "Shop.sold"), "\"Button\"");
    assert_near(tarn_rect_center(rect_of(editor, "/Canvas/Progress Bar")).x, 1100, 3);
    test_ui_key(editor, "F8");
    test_ui_widget(editor, "ui_editor/view");
}

TEST(a_drag_snaps_to_a_neighbour_or_the_grid_and_is_one_step) {
    TarnEditor *editor = open_ui_editor();
    add_box(editor, "A", 101, 101);
    add_box(editor, "B", 800, 500);
    uint32_t steps = tarn_history_count(editor);
    test_ui_press(editor, on_screen(editor, 900, 550), NULL);
    test_ui_hover(editor, on_screen(editor, 700, 400));
    test_ui_hover(editor, on_screen(editor, 205, 520));
    assert_near(fmod(test_ui_number(editor, "ui_editor/guide/x"), 100), 1, 0.01);
    test_ui_release(editor, NULL);
    assert_rect(rect_of(editor, "/Canvas/B"), 101, 472, 200, 100);
    assert_int_equal(tarn_history_count(editor), steps + 1);

    test_ui_press(editor, on_screen(editor, 150, 500), NULL);
    test_ui_hover(editor, on_screen(editor, 700, 400));
    test_ui_key(editor, "Escape");
    test_ui_release(editor, NULL);
    test_ui_key(editor, "Right");
    test_ui_key(editor, "Shift+Up");
    assert_rect(rect_of(editor, "/Canvas/B"), 102, 462, 200, 100);

    test_ui_drag_points(editor, test_ui_center(editor, "ui_editor/size/top_right"), on_screen(editor, 480, 400), NULL,
                        NULL);
    assert_rect(rect_of(editor, "/Canvas/B"), 102, 400, 378, 162);
}

TEST(several_elements_are_selected_moved_and_aligned) {
    TarnEditor *editor = open_ui_editor();
    add_box(editor, "A", 96, 96);
    add_box(editor, "B", 320, 240);
    add_box(editor, "C", 896, 496);
    test_ui_drag_points(editor, on_screen(editor, 40, 40), on_screen(editor, 700, 400), NULL, NULL);
    test_ui_key(editor, "Shift+Right");
    assert_near(rect_of(editor, "/Canvas/A").x, 106, 0.01);
    assert_near(rect_of(editor, "/Canvas/B").x, 330, 0.01);
    test_ui_click_with(editor, element(editor, "/Canvas/C"), NULL, "Shift");
    test_ui_click(editor, "ui_editor/toolbar/align");
    test_ui_click(editor, "ui_editor/toolbar/align_menu/spread_across");
    test_ui_click(editor, "ui_editor/toolbar/align");
    test_ui_click(editor, "ui_editor/toolbar/align_menu/bottom");
    assert_rect(rect_of(editor, "/Canvas/B"), 501, 496, 200, 100);
}

TEST(a_layouts_children_are_reordered_and_carried_out) {
    TarnEditor *editor = open_ui_editor();
    test_ui_click(editor, "ui_editor/palette/ui_panel");
    for (int i = 0; i < 3; i++) {
        test_ui_click(editor, "ui_editor/palette/ui_button");
    }
    TarnRect first = rect_of(editor, "/Canvas/Panel/Button");
    test_ui_drag_points(editor, test_ui_center(editor, element(editor, "/Canvas/Panel/Button 3")),
                        on_screen(editor, 640, first.y + 5), NULL, NULL);
    assert_near(rect_of(editor, "/Canvas/Panel/Button 3").y, first.y, 0.01);
    test_ui_key(editor, "Down");
    assert_near(rect_of(editor, "/Canvas/Panel/Button").y, first.y, 0.01);
    test_ui_drag_points(editor, test_ui_center(editor, element(editor, "/Canvas/Panel/Button 3")),
                        on_screen(editor, 120, 660), NULL, NULL);
    assert_string_equal(field_of(editor, "/Canvas/Button 3", "GuiElement.anchor"), "[0,1]");
    test_ui_key(editor, "Ctrl+Z");
    assert_true(rect_of(editor, "/Canvas/Panel/Button 3").y > first.y);
}

TEST(anchors_hold_an_element_at_other_resolutions) {
    TarnEditor *editor = open_ui_editor();
    add_box(editor, "A", 200, 104);
    test_ui_click(editor, element(editor, "/Canvas/A"));
    test_ui_drag_points(editor, test_ui_center(editor, "ui_editor/anchor/point"), on_screen(editor, 2, 2), NULL, NULL);
    assert_string_equal(field_of(editor, "/Canvas/A", "GuiElement.offset"), "[200,104]");
    test_ui_drag_points(editor, test_ui_center(editor, "ui_editor/anchor/top_right"), on_screen(editor, 1290, -8), NULL,
                        NULL);
    assert_string_equal(field_of(editor, "/Canvas/A", "GuiElement.stretch"), "[1,0]");
    assert_rect(rect_of(editor, "/Canvas/A"), 200, 104, 200, 100);

    test_ui_click(editor, "ui_editor/toolbar/anchors");
    test_ui_click(editor, "ui_editor/toolbar/anchors_menu/bottom_right");
    assert_rect(rect_of(editor, "/Canvas/A"), 1056, 596, 200, 100);
    test_ui_click(editor, "ui_editor/toolbar/resolution");
    test_ui_click(editor, "ui_editor/toolbar/resolution/list/Ultrawide");
    TarnRect shown = test_ui_rect(editor, element(editor, "/Canvas/A"));
    assert_near(shown.x + shown.width, on_screen(editor, 2560 - 36, 0).x, 1.5);
}

TEST(any_anchors_leave_an_element_where_it_is) {
    TarnEditor *editor = test_editor("empty");
    add_box(editor, "A", 333, 77);
    uint32_t seed = 1;
    for (int round = 0; round < 200; round++) {
        double shares[4];
        for (int i = 0; i < 4; i++) {
            seed = seed * 1664525 + 1013904223;
            shares[i] = (seed >> 16) % 5 / 4.0;
        }
        test_do(editor, "game_ui.anchor", "{'entities': ['/Canvas/A'], 'min': [%g, %g], 'max': [%g, %g]}",
                fmin(shares[0], shares[1]), fmin(shares[2], shares[3]), fmax(shares[0], shares[1]),
                fmax(shares[2], shares[3]));
        assert_rect(rect_of(editor, "/Canvas/A"), 333, 77, 200, 100);
    }
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "game_ui.place", "{'entity': '/Canvas'}"),
                    "is a canvas");
}

TEST(a_prefab_of_one_control_is_edited_run_and_dropped_on_a_screen) {
    TarnEditor *editor = open_ui_editor();
    test_ui_click(editor, "ui_editor/palette/ui_button");
    test_do(editor, "prefab.create", "{'entity': '/Canvas/Button', 'path': 'assets/key.prefab.json'}");
    test_ui_double_click(editor, test_ui_labelled(editor, "assets/", "key"));
    drop_preset(editor, "ui_image", 640, 360);
    test_ui_widget(editor, element(editor, "/Button/Image"));
    test_ui_click(editor, "ui_editor/prefab/run");
    assert_true(rect_of(editor, "/Stage/Canvas/Button").width > 0);
    test_ui_key(editor, "F8");
    test_ui_key(editor, "Ctrl+S");
    test_ui_key(editor, "Ctrl+W");
    test_ui_drag_points(editor, test_ui_center(editor, test_ui_labelled(editor, "assets/", "key")),
                        on_screen(editor, 200, 120), NULL, NULL);
    assert_near(tarn_rect_center(rect_of(editor, "/Canvas/key/Image")).x, 200, 4);
}

TEST(random_input_can_all_be_undone) {
    static const char *const presets[] = {"ui_panel", "ui_row", "ui_grid", "ui_text", "ui_button", "ui_scroll_view"};
    static const char *const keys[] = {"Left", "Shift+Down", "Ctrl+D", "Delete", "Ctrl+Z", "Ctrl+A"};
    static const char *const modifiers[] = {"", "", "Shift", "Alt", "Ctrl"};
    TarnEditor *editor = open_ui_editor();
    const char *start = test_scene_text(editor);
    test_ui_click(editor, "ui_editor/palette/title");
    unsigned seed = 7;
    for (int round = 0; round < 200; round++) {
        TarnVec2 points[2];
        for (int i = 0; i < 2; i++) {
            float x = (float)(440 + rand_r(&seed) % 400);
            points[i] = on_screen(editor, x, (float)(200 + rand_r(&seed) % 360));
        }
        int choice = rand_r(&seed) % 6;
        if (round % 4 == 0) {
            test_ui_drag_points(editor, test_ui_center(editor, test_format("ui_editor/palette/%s", presets[choice])),
                                points[0], NULL, NULL);
        } else if (round % 4 == 1) {
            test_ui_key(editor, keys[choice]);
        } else {
            bool resizes = choice == 0 && test_ui_find(editor, "ui_editor/size/top_left");
            test_ui_drag_points(editor, resizes ? test_ui_center(editor, "ui_editor/size/top_left") : points[0],
                                points[1], NULL, modifiers[rand_r(&seed) % 5]);
        }
    }
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
    assert_true(tarn_history_count(editor) > 60);
    test_do(editor, "edit.jump", "{'position': 0}");
    assert_string_equal(test_scene_text(editor), start);
}

TEST(the_wheel_zooms_about_the_pointer_and_the_middle_button_pans) {
    TarnEditor *editor = open_ui_editor();
    add_box(editor, "A", 400, 300);
    TarnRect before = test_ui_rect(editor, element(editor, "/Canvas/A"));
    test_ui_scroll(editor, (TarnVec2){before.x, before.y}, 2);
    test_ui_drag_points(editor, (TarnVec2){before.x, before.y}, (TarnVec2){before.x + 50, before.y}, "middle", NULL);
    TarnRect after = test_ui_rect(editor, element(editor, "/Canvas/A"));
    assert_near(after.width, before.width * 1.44, 2);
    assert_near(after.x, before.x + 50, 5);
    assert_near(after.y, before.y, 2);
    test_ui_key(editor, "F");
    assert_near(test_ui_rect(editor, element(editor, "/Canvas/A")).x, before.x, 0.01);
}

static void write_picture(TarnEditor *editor, const char *name, uint32_t width, uint32_t height) {
    uint8_t file[18 + 2000 * 3] = {[2] = 2, [12] = width & 255, (uint8_t)(width >> 8), (uint8_t)height, [16] = 24};
    const char *path = test_path(test_format("project/assets/%s.tga", name));
    assert_true(tarn_file_save_unsynced(path, file, 18 + width * height * 3, NULL));
    test_do(editor, "asset.refresh", "{}");
}

TEST(a_dropped_texture_becomes_an_image_that_fits_the_screen_or_replaces_a_picture) {
    TarnEditor *editor = open_ui_editor();
    write_picture(editor, "coin", 40, 40);
    write_picture(editor, "rule", 2000, 1);
    test_ui_click(editor, "ui_editor/palette/ui_canvas");
    uint32_t steps = tarn_history_position(editor);
    TarnVec2 coin = test_ui_center(editor, "assets/items/assets/coin.tga");
    TarnVec2 rule = test_ui_center(editor, "assets/items/assets/rule.tga");
    test_ui_drag_points(editor, rule, on_screen(editor, 640, 360), NULL, NULL);
    assert_near(rect_of(editor, "/Canvas/Image").width, 1280, 0.5);
    assert_int_equal(tarn_history_position(editor), steps + 1);
    test_ui_key(editor, "Ctrl+Z");
    test_ui_drag_points(editor, coin, on_screen(editor, 200, 120), NULL, NULL);
    assert_near(rect_of(editor, "/Canvas/Image").width, 40, 0.5);
    assert_near(tarn_rect_center(rect_of(editor, "/Canvas/Image")).x, 200, 4);
    test_ui_drag_points(editor, rule, on_screen(editor, 200, 120), NULL, NULL);
    assert_contains(field_of(editor, "/Canvas/Image", "GuiImage.texture"), "rule.tga");
}
