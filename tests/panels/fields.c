// Each type of field, edited in the inspector.
#include "fixture.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define GADGET "inspector/Gadget/"
#define ROTATION "inspector/Transform/rotation/"

static TarnEditor *editor_with_gadget(const char *fields) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, test_format("'Gadget': {%s}", fields));
    select_paths(editor, "'/A'");
    return editor;
}

static void assert_angles(TarnEditor *editor, double x, double y, double z) {
    assert_near(test_ui_number(editor, ROTATION "x"), x, 0);
    assert_near(test_ui_number(editor, ROTATION "y"), y, 0);
    assert_near(test_ui_number(editor, ROTATION "z"), z, 0);
}

TEST(typed_angles_stay_as_typed) {
    TarnEditor *editor = editor_with_gadget("");
    make(editor, "B", NULL, NULL);
    test_ui_enter(editor, ROTATION "x", "90");
    assert_angles(editor, 90, 0, 0);
    test_ui_enter(editor, ROTATION "y", "90");
    assert_angles(editor, 90, 90, 0);
    test_ui_enter(editor, ROTATION "z", "90");
    assert_angles(editor, 90, 90, 90);
    assert_vec3_near(tarn_quat_rotate(transform_at(editor, "/A")->rotation, tarn_vec3(0, 1, 0)), 0, 0, 1, 1e-5);

    select_paths(editor, "'/B'");
    test_ui_enter(editor, ROTATION "y", "450");
    assert_angles(editor, 0, 450, 0);
    select_paths(editor, "'/A'");
    assert_angles(editor, 90, 90, 90);
    test_ui_key(editor, "Ctrl+Z");
    test_ui_key(editor, "Ctrl+Z");
    assert_angles(editor, 90, 90, 0);
    test_do(editor, "component.set",
            "{'entities': ['/A'], 'type': 'Transform', 'fields': {'rotation': [0, 0.258819045, 0, 0.965925826]}}");
    assert_angles(editor, 0, 30, 0);
}

TEST(dragging_an_angle_past_a_quarter_turn_leaves_the_others) {
    TarnEditor *editor = editor_with_gadget("");
    test_ui_enter(editor, ROTATION "y", "20");
    TarnVec2 start = test_ui_center(editor, ROTATION "x");
    test_ui_drag_points(editor, start, (TarnVec2){start.x - 260, start.y}, NULL, NULL);
    assert_angles(editor, -130, 20, 0);
}

static void restore_locale(void *object) {
    (void)object;
    assert_non_null(setlocale(LC_ALL, "C"));
    unsetenv("LOCPATH");
}

TEST(numbers_are_the_same_where_the_decimal_sign_is_a_comma) {
    if (access("/usr/share/i18n/locales/de_DE", R_OK) != 0 || access("/usr/bin/localedef", X_OK) != 0) {
        skip();
    }
    TestRun made = test_run(
        (const char *[]){"/usr/bin/localedef", "-i", "de_DE", "-f", "ISO-8859-15", test_path("comma"), NULL}, NULL);
    assert_int_equal(made.status, 0);
    setenv("LOCPATH", test_path("."), 1);
    test_defer(restore_locale, NULL);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    char printed[8];
    assert_int_equal(snprintf(printed, sizeof printed, "%.1f", 0.7), 3);
    assert_string_equal(printed, "0,7");

    TarnEditor *editor = editor_with_gadget("'power': 0.7");
    assert_near(test_ui_number(editor, GADGET "power"), 0.7, 1e-7);
    test_ui_enter(editor, "inspector/Transform/position/x", "0,7");
    test_ui_enter(editor, "inspector/Transform/position/y", "0.7");
    test_ui_enter(editor, "inspector/Transform/position/z", "2*1,5");
    test_do(editor, "scene.save", "{}");
    assert_contains(test_read("project/scenes/main.scene.json"), "\"position\": [0.7, 0.7, 3]");
    assert_contains(test_read("project/scenes/main.scene.json"), "\"power\": 0.7,");
    editor = test_editor_reopen(editor);
    assert_true(transform_at(editor, "/A")->position.x == 0.7f);
}

TEST(each_plain_type_has_a_widget_that_writes_it) {
    TarnEditor *editor = editor_with_gadget("");
    test_ui_click(editor, GADGET "armed");
    test_ui_enter(editor, GADGET "charges", "-40");
    test_ui_enter(editor, GADGET "serial", "1e12");
    test_ui_enter(editor, GADGET "ticks", "5000000000");
    test_ui_click(editor, GADGET "blend/track");
    test_ui_enter(editor, GADGET "precise", "0.123456789012");
    test_ui_enter(editor, GADGET "offset/y", "4");
    test_ui_enter(editor, GADGET "weights/w", "5");
    test_ui_enter(editor, GADGET "aim/y", "180");
    test_ui_enter(editor, GADGET "motto", "$0 för \"all\"");
    test_ui_click(editor, GADGET "mode");
    test_ui_click(editor, GADGET "mode/list/chase");
    test_ui_click(editor, GADGET "senses");
    test_ui_click(editor, GADGET "senses/list/$all");
    test_ui_click(editor, GADGET "senses/list/sound");
    test_ui_key(editor, "Escape");
    test_ui_click(editor, GADGET "tint");
    test_ui_enter(editor, GADGET "tint/picker/hex", "#FF0000");

    const Gadget *gadget = gadget_at(editor, "/A");
    assert_true(gadget->armed);
    assert_int_equal(gadget->charges, -5);
    assert_true(gadget->serial == UINT32_MAX && gadget->ticks == 5000000000);
    assert_near(gadget->blend, 0.5, 0.011);
    assert_near(gadget->precise, 0.123456789012, 0);
    assert_true(gadget->offset.y == 4 && gadget->weights.w == 5);
    assert_near(gadget->aim.y, 1, 1e-6);
    assert_string_equal(gadget->motto.text, "$0 för \"all\"");
    assert_int_equal(gadget->mode, 2);
    assert_string_equal(test_ui_text(editor, GADGET "senses"), "sight, smell");
    assert_true(gadget->tint.r == 1 && gadget->tint.g == 0);
    assert_null(test_ui_find(editor, GADGET "secret"));
}

TEST(angles_are_shown_in_degrees_and_kept_in_range) {
    TarnEditor *editor = editor_with_gadget("'heading': 0.78539816");
    assert_near(test_ui_number(editor, GADGET "heading"), 45, 0);
    test_ui_enter(editor, GADGET "heading", "500");
    assert_near(gadget_at(editor, "/A")->heading, TARN_PI, 1e-6);
    assert_near(test_ui_number(editor, GADGET "heading"), 180, 0);
}

TEST(a_drag_is_one_undo_step_and_escape_takes_it_back) {
    TarnEditor *editor = editor_with_gadget("");
    uint32_t steps = tarn_history_count(editor);
    TarnVec2 start = test_ui_center(editor, GADGET "power");
    for (int cancel = 0; cancel < 2; cancel++) {
        test_ui_press(editor, start, NULL);
        test_ui_hover(editor, (TarnVec2){start.x + 25, start.y});
        test_ui_hover(editor, (TarnVec2){start.x + 50, start.y});
        assert_near(gadget_at(editor, "/A")->power, 4 + cancel, 1e-5);
        if (cancel) {
            test_ui_key(editor, "Escape");
        }
        test_ui_release(editor, NULL);
        assert_near(gadget_at(editor, "/A")->power, 4, 1e-5);
        assert_int_equal(tarn_history_count(editor), steps + 1);
    }
    assert_string_equal(tarn_history_title(editor, steps), "Set Gadget.power");
    test_ui_key(editor, "Ctrl+Z");
    assert_near(gadget_at(editor, "/A")->power, 3, 0);
}

TEST(a_drag_whose_field_goes_away_still_ends) {
    TarnEditor *editor = editor_with_gadget("");
    TarnVec2 start = test_ui_center(editor, GADGET "power");
    test_ui_press(editor, start, NULL);
    test_ui_hover(editor, (TarnVec2){start.x + 50, start.y});
    select_paths(editor, "");
    test_ui_release(editor, NULL);
    tarn_editor_update(editor, 0);
    assert_false(tarn_gesture_is_open(editor));
}

TEST(a_changed_field_can_be_reset) {
    TarnEditor *editor = editor_with_gadget("'power': 9, 'delays': [1], 'home': {'wait': 5, 'place': [1, 2, 3]}");
    assert_null(test_ui_find(editor, GADGET "armed/reset"));
    test_ui_click(editor, GADGET "power/reset");
    test_ui_click(editor, GADGET "home/wait/reset");
    test_ui_click_with(editor, GADGET "delays/label", "right", NULL);
    test_ui_click(editor, GADGET "delays/menu/reset");
    const Gadget *gadget = gadget_at(editor, "/A");
    assert_true(gadget->power == 3 && gadget->home.wait == 2 && gadget->home.place.y == 2 && gadget->delays.count == 0);
    assert_null(test_ui_find(editor, GADGET "power/reset"));
}

TEST(help_is_a_tooltip) {
    TarnEditor *editor = editor_with_gadget("");
    TarnRect label = test_ui_rect(editor, GADGET "power/label");
    test_ui_hover(editor, (TarnVec2){label.x + 12, label.y + 8});
    test_ui_wait(editor, 1);
    assert_contains(test_json_text(test_ui_widget(editor, "tooltip")), "Watts at full tilt.");
}

TEST(lists_and_nested_structs_are_edited_in_place) {
    TarnEditor *editor = editor_with_gadget("");
    test_ui_enter(editor, GADGET "home/place/z", "7");
    for (int i = 0; i < 3; i++) {
        test_ui_click(editor, GADGET "delays/add");
        test_ui_enter(editor, test_format(GADGET "delays/%d", i), test_format("%d", i + 1));
    }
    test_ui_click_with(editor, GADGET "delays/2/label", "right", NULL);
    test_ui_click(editor, GADGET "delays/2/menu/up");
    test_ui_click(editor, GADGET "delays/0/remove");
    test_ui_click(editor, GADGET "route/add");
    test_ui_enter(editor, GADGET "route/0/place/x", "6");

    const Gadget *gadget = gadget_at(editor, "/A");
    assert_true(gadget->home.place.z == 7 && gadget->home.wait == 2);
    assert_true(gadget->delays.count == 2 && gadget->delays.items[0] == 3 && gadget->delays.items[1] == 2);
    assert_true(gadget->route.count == 1 && gadget->route.items[0].place.x == 6 && gadget->route.items[0].wait == 2);
    test_ui_click(editor, GADGET "route");
    assert_null(test_ui_find(editor, GADGET "route/0/wait"));
}

TEST(a_long_list_comes_in_pages) {
    const char *numbers = "0";
    for (int i = 1; i < 53; i++) {
        numbers = test_format("%s, %d", numbers, i);
    }
    TarnEditor *editor = editor_with_gadget(test_format("'delays': [%s]", numbers));
    test_ui_click(editor, GADGET "delays");
    test_ui_click(editor, GADGET "delays/later");
    assert_null(test_ui_find(editor, GADGET "delays/0"));
    assert_near(test_ui_number(editor, GADGET "delays/52"), 52, 0);
}

TEST(an_entity_reference_is_picked_dropped_and_followed) {
    TarnEditor *editor = editor_with_gadget("");
    make(editor, "Door", NULL, NULL);
    make(editor, "Lamp", NULL, NULL);
    test_ui_click(editor, GADGET "target");
    test_ui_type(editor, "lam\n");
    assert_string_equal(test_ui_text(editor, GADGET "target"), "Lamp");
    test_ui_drag(editor, row_of(editor, "/Door"), GADGET "target");
    assert_string_equal(test_ui_text(editor, GADGET "target"), "Door");
    test_ui_drag(editor, row_of(editor, "/Lamp"), GADGET "friends");
    assert_string_equal(test_ui_text(editor, GADGET "friends/0"), "Lamp");
    test_ui_drag(editor, row_of(editor, "/Lamp"), GADGET "picture");
    assert_string_equal(test_ui_text(editor, GADGET "picture"), "None");

    test_do(editor, "entity.delete", "{'entities': ['/Lamp']}");
    assert_contains(test_ui_text(editor, GADGET "friends/0"), "Missing");
    test_ui_click(editor, GADGET "target/show");
    assert_string_equal(selected_names(editor), "Door");
}

TEST(a_list_with_a_missing_reference_can_still_be_edited) {
    TarnEditor *editor = editor_with_gadget("");
    make(editor, "Door", NULL, NULL);
    make(editor, "Lamp", NULL, NULL);
    test_do(editor, "component.set",
            "{'entities': ['/A'], 'type': 'Gadget', 'fields': {'friends': ['/Door', '/Lamp']}}");
    test_do(editor, "entity.delete", "{'entities': ['/Lamp']}");
    test_ui_click(editor, GADGET "friends/0/remove");
    assert_int_equal(gadget_at(editor, "/A")->friends.count, 1);
    assert_contains(test_ui_text(editor, GADGET "friends/0"), "Missing");
}

TEST(an_asset_field_offers_and_takes_only_its_own_type) {
    TarnEditor *editor = editor_with_gadget("");
    write_image("project/assets/brick.png", 4);
    write_image("project/assets/moss.png", 5);
    write_model("project/assets/rock", 1, NULL);
    test_do(editor, "asset.refresh", "{}");
    test_ui_click(editor, GADGET "picture");
    assert_string_equal(labels_of(editor, GADGET "picture/list/", "choice"), "None brick.png moss.png");
    test_ui_type(editor, "mos\n");
    assert_string_equal(gadget_at(editor, "/A")->picture.path, "assets/moss.png");

    test_ui_drag(editor, "assets/items/assets/rock.gltf", GADGET "picture");
    assert_string_equal(test_ui_text(editor, GADGET "picture"), "moss.png");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
    test_ui_drag(editor, "assets/items/assets/brick.png", GADGET "picture");
    assert_string_equal(test_ui_text(editor, GADGET "picture"), "brick.png");

    remove_file("project/assets/brick.png");
    test_do(editor, "asset.refresh", "{}");
    assert_string_equal(test_ui_text(editor, GADGET "picture"), "Missing: brick.png");
    test_ui_click(editor, GADGET "picture");
    test_ui_click(editor, GADGET "picture/list/none");
    assert_true(tarn_asset_ref_is_null(gadget_at(editor, "/A")->picture));
}

TEST(the_parts_of_the_model_in_use_can_be_picked) {
    TarnEditor *editor = panels_editor();
    write_model("project/assets/rock", 1, NULL);
    test_do(editor, "asset.refresh", "{}");
    make(editor, "A", NULL, "'MeshRenderer': {'mesh': 'assets/rock.gltf'}");
    select_paths(editor, "'/A'");
    test_ui_click(editor, "inspector/MeshRenderer/mesh");
    test_ui_type(editor, "body\n");
    assert_string_equal(test_ui_text(editor, "inspector/MeshRenderer/mesh"), "Body (rock.gltf)");
    assert_contains(test_scene_text(editor), "mesh/Body");
}
