#include "viewport/stage.h"

static TarnEditor *three_boxes(void) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    add_entity(editor, "A", "box", NULL, "'position': [-3, 0, 0]");
    add_entity(editor, "B", "box", NULL, "");
    add_entity(editor, "C", "box", NULL, "'position': [3, 0, 0]");
    test_ui_key(editor, "Q");
    return editor;
}

static void drag_box(TarnEditor *editor, float left, float right, float half_height, const char *modifiers) {
    test_ui_drag_points(editor, pixel_of(editor, left, half_height, 0), pixel_of(editor, right, -half_height, 0), NULL,
                        modifiers);
}

TEST(a_click_hits_what_is_under_the_pointer_at_every_display_scale) {
    TarnEditor *editor = three_boxes();
    static const double scales[] = {1, 1.5, 2};
    for (size_t i = 0; i < TARN_COUNT(scales); i++) {
        test_ui_resize(editor, (int)(1200 * scales[i]) + 1, (int)(750 * scales[i]) + 1, scales[i]);
        // Worked out from the widget's rectangle and the lens alone: the top right corner of C's front face.
        TarnRect view = test_ui_rect(editor, "viewport/view");
        float pixels_per_metre = view.height / (2 * tanf(tarn_radians(25)) * 9.5f);
        TarnVec2 corner = {view.x + view.width / 2 + 3.5f * pixels_per_metre,
                           view.y + view.height / 2 - 0.5f * pixels_per_metre};
        test_ui_click_at(editor, beside(corner, -1, 1), NULL, NULL);
        assert_string_equal(selected_names(editor), "C");
        test_ui_click_at(editor, beside(corner, 1, 1), NULL, NULL);
        assert_string_equal(selected_names(editor), "");
        test_ui_click_at(editor, beside(corner, -1, -1), NULL, NULL);
        assert_string_equal(selected_names(editor), "");
    }
}

TEST(a_click_inside_the_bounds_but_beside_the_triangles_goes_through) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    add_entity(editor, "Ball", "sphere", NULL, "'scale': [4, 4, 4]");
    add_entity(editor, "Wall", "box", NULL, "'position': [0, 0, -5], 'scale': [10, 10, 1]");
    click_place(editor, 1.7f, 1.7f, 0, NULL);
    assert_string_equal(selected_names(editor), "Wall");
    click_place(editor, -1.3f, -1.3f, 0, NULL);
    assert_string_equal(selected_names(editor), "Ball");
}

TEST(shift_adds_and_ctrl_toggles) {
    TarnEditor *editor = three_boxes();
    click_place(editor, -3, 0, 0, NULL);
    click_place(editor, 3, 0, 0, "Shift");
    click_place(editor, 0, 0, 0, "Ctrl");
    assert_string_equal(selected_names(editor), "A,C,B");
    click_place(editor, 3, 0, 0, "Ctrl");
    click_place(editor, 0, 3, 0, "Shift");
    assert_string_equal(selected_names(editor), "A,B");
}

TEST(the_menu_of_a_right_click_acts_on_what_was_clicked) {
    TarnEditor *editor = three_boxes();
    select_entities(editor, "'/A', '/B'");
    test_ui_click_at(editor, pixel_of(editor, 0, 0, 0), "right", NULL);
    test_ui_key(editor, "Escape");
    assert_string_equal(selected_names(editor), "A,B");
    test_ui_click_at(editor, pixel_of(editor, 3, 0, 0), "right", NULL);
    assert_string_equal(selected_names(editor), "C");
    test_ui_click(editor, "viewport/menu/edit.delete");
    assert_int_equal(tarn_world_entity_count(tarn_editor_world(editor)), 2);
}

TEST(a_box_selects_what_lies_wholly_inside) {
    TarnEditor *editor = three_boxes();
    add_entity(editor, "Floor", "box", NULL, "'position': [0, -1, 0], 'scale': [30, 0.1, 8]");
    add_entity(editor, "Behind", "box", NULL, "'position': [0, 0, 20]");
    drag_box(editor, -4, 3, 2, NULL);
    assert_string_equal(selected_names(editor), "A,B");
    drag_box(editor, 4.5f, -1, 2, "Ctrl");
    assert_string_equal(selected_names(editor), "A,C");
    drag_box(editor, -1, 1, 2, "Shift");
    assert_string_equal(selected_names(editor), "A,C,B");
    drag_box(editor, -4, 1, 2, "Ctrl+Shift");
    assert_string_equal(selected_names(editor), "C");
}

TEST(a_box_takes_a_round_thing_whose_bounds_stick_out) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    add_entity(editor, "Ball", "sphere", NULL, "'scale': [4, 4, 4]");
    drag_box(editor, -2.2f, 2.2f, 2.2f, NULL);
    assert_string_equal(selected_names(editor), "Ball");
}

TEST(escape_drops_a_box_and_keeps_the_selection) {
    TarnEditor *editor = three_boxes();
    select_entities(editor, "'/C'");
    test_ui_press(editor, pixel_of(editor, -4, 2, 0), NULL);
    test_ui_hover(editor, pixel_of(editor, 1, -2, 0));
    test_ui_widget(editor, "viewport/box");
    test_ui_key(editor, "Escape");
    test_ui_release(editor, NULL);
    assert_string_equal(selected_names(editor), "C");
}

TEST(what_is_hidden_or_locked_cannot_be_picked) {
    TarnEditor *editor = three_boxes();
    add_entity(editor, "Inner", "box", "/B", "'position': [0, 2, 0]");
    add_entity(editor, "Lamp", "point_light", "/B", "'position': [0, -2, 0]");
    test_do(editor, "entity.hide", "{'entities': ['/A']}");
    test_do(editor, "entity.lock", "{'entities': ['/B']}");
    click_place(editor, -3, 0, 0, "Shift");
    click_place(editor, 0, 2, 0, "Shift");
    click_place(editor, 0, -2, 0, "Shift");
    assert_string_equal(selected_names(editor), "");
    drag_box(editor, -5, 5, 3.5f, NULL);
    assert_string_equal(selected_names(editor), "C");
}

TEST(a_click_takes_a_placed_model_whole_and_the_next_goes_inside) {
    TarnEditor *editor = open_stage();
    import_sail(editor);
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/sail.gltf', 'name': 'Boat'}");
    click_place(editor, 1.5f, 1.5f, 0, NULL);
    assert_string_equal(selected_names(editor), "");
    // The gizmo comes to lie over this place.
    click_place(editor, 0.5f, 0.5f, 0, NULL);
    assert_string_equal(selected_names(editor), "Boat");
    click_place(editor, 0.5f, 0.5f, 0, NULL);
    assert_string_equal(selected_names(editor), "Sail");
    drag_box(editor, -1, 3, 3, NULL);
    assert_string_equal(selected_names(editor), "Boat");
}

TEST(lights_and_cameras_have_icons_that_select_them) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 12", "0, 0, 0");
    test_ui_key(editor, "Q");
    static const char *const presets[] = {"camera",     "directional_light", "point_light",
                                          "spot_light", "rect_light",        "sky_light"};
    for (int i = 0; i < (int)TARN_COUNT(presets); i++) {
        add_entity(editor, presets[i], presets[i], NULL, test_format("'position': [%d, 0, 0]", i * 2 - 5));
        test_ui_click(editor, test_ui_labelled(editor, "viewport/icons/", presets[i]));
        assert_string_equal(selected_names(editor), presets[i]);
    }
    drag_box(editor, -2, 2, 1, NULL);
    assert_string_equal(selected_names(editor), "point_light,spot_light");
    test_ui_menu(editor, "viewport.icons");
    assert_null(test_ui_labelled(editor, "viewport/icons/", "camera"));
}

TEST(triggers_and_labels_can_be_clicked_too) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Goal", "trigger", NULL, "'position': [-3, 0, 0]");
    add_entity(editor, "Sign", "label", NULL, "'position': [3, 0, 0]");
    add_entity(editor, "Wall", "static_box", NULL, "");
    click_place(editor, -3, 0, 0, NULL);
    click_place(editor, 3, 0, 0, "Shift");
    assert_string_equal(selected_names(editor), "Goal,Sign");
    assert_null(test_ui_labelled(editor, "viewport/icons/", "Wall"));
    assert_non_null(test_ui_labelled(editor, "viewport/icons/", "Goal"));
    test_do(editor, "entity.create", "{'name': 'Model', 'preset': 'box', 'parent': '/Goal'}");
    assert_null(test_ui_labelled(editor, "viewport/icons/", "Goal"));
}

static const char *icon_kind(TarnEditor *editor) {
    return test_at(test_do(editor, "ui.tree", "{'prefix': 'viewport/icons/'}"), "widgets.0.kind")->string;
}

TEST(an_icon_is_faint_while_a_surface_covers_it) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    add_entity(editor, "Lamp", "point_light", NULL, "'position': [0, 0, 0]");
    add_entity(editor, "Wall", "box", NULL, "'position': [0, 0, 3], 'scale': [4, 4, 1]");
    assert_string_equal(icon_kind(editor), "covered_icon");
    set_camera(editor, "0, 0, -10", "0, 0, 0");
    assert_string_equal(icon_kind(editor), "icon");
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    assert_string_equal(icon_kind(editor), "covered_icon");
    test_do(editor, "entity.hide", "{'entities': ['/Wall']}");
    assert_string_equal(icon_kind(editor), "icon");
}

TEST(a_placed_model_whose_file_has_gone_shows_and_can_be_clicked) {
    TarnEditor *editor = open_stage();
    test_write("project/scenes/gone.scene.json",
               "{\"entities\": [{\"name\": \"Hut\", \"prefab\": \"assets/hut.glb\"}]}");
    test_do(editor, "scene.open", "{'path': 'scenes/gone.scene.json', 'discard': true}");
    test_ui_click(editor, test_ui_labelled(editor, "viewport/icons/", "Hut"));
    assert_string_equal(selected_names(editor), "Hut");
}

TEST(clicks_go_through_icons_that_cover_each_other_in_turn) {
    TarnEditor *editor = open_stage();
    test_ui_key(editor, "Q");
    add_entity(editor, "Sun", "directional_light", NULL, "");
    add_entity(editor, "Sky", "sky_light", NULL, "");
    click_place(editor, 0, 0, 0, NULL);
    const char *first = selected_names(editor);
    click_place(editor, 0, 0, 0, NULL);
    assert_string_equal(selected_names(editor), tarn_text_equal(first, "Sun") ? "Sky" : "Sun");
    click_place(editor, 0, 0, 0, NULL);
    assert_string_equal(selected_names(editor), first);
}

TEST(an_orthographic_view_picks_what_stands_behind_the_cameras_place) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Roof", "box", NULL, "'position': [2, 60, 0]");
    test_ui_key(editor, "7");
    click_place(editor, 2, 0, 0, NULL);
    assert_string_equal(selected_names(editor), "Roof");
}
