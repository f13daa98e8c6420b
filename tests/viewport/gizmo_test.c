#include "command/history.h"
#include "viewport/stage.h"

static const TarnVec3 origin = {0, 0, 0};
static const TarnVec3 along_y = {0, 1, 0};
static const TarnVec3 along_z = {0, 0, 1};

static TarnEditor *one_box(void) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Box", "box", NULL, "");
    select_entities(editor, "'/Box'");
    return editor;
}

static TarnVec2 goal_on_x(TarnEditor *editor, TarnVec3 start, float distance) {
    return handle_goal(editor, "viewport/gizmo/x", start, along_z, tarn_vec3(distance, 0, 0));
}

// Drags a ring that faces the camera counter-clockwise around the gizmo's centre.
static void turn_ring(TarnEditor *editor, const char *widget, TarnVec2 center, float degrees) {
    TarnVec2 grip = test_ui_center(editor, widget);
    test_ui_press(editor, grip, NULL);
    for (int step = 1; step <= 6; step++) {
        float angle = -tarn_radians(degrees) * (float)step / 6;
        TarnVec2 arm = {grip.x - center.x, grip.y - center.y};
        test_ui_hover(editor, beside(center, arm.x * cosf(angle) - arm.y * sinf(angle),
                                     arm.x * sinf(angle) + arm.y * cosf(angle)));
    }
}

static void stretch_handle(TarnEditor *editor, const char *widget, TarnVec2 center, float factor,
                           const char *modifiers) {
    TarnVec2 grip = test_ui_center(editor, widget);
    drag_widget(editor, widget, beside(center, (grip.x - center.x) * factor, (grip.y - center.y) * factor), modifiers);
}

TEST(q_w_e_r_choose_the_gizmo) {
    TarnEditor *editor = one_box();
    test_ui_key(editor, "Q");
    assert_null(test_ui_find(editor, "viewport/gizmo/x"));
    static const char *const tools[][2] = {{"W", "move"}, {"E", "rotate"}, {"R", "scale"}};
    for (size_t i = 0; i < TARN_COUNT(tools); i++) {
        test_ui_key(editor, tools[i][0]);
        assert_string_equal(test_ui_text(editor, "viewport/gizmo/x"), tools[i][1]);
        assert_true(
            test_at(test_ui_widget(editor, test_format("viewport/toolbar/viewport.%s_tool", tools[i][1])), "value")
                ->boolean);
    }
}

TEST(a_gizmo_has_the_same_size_at_any_distance) {
    TarnEditor *editor = one_box();
    set_camera(editor, "0, 0, 3", "0, 0, 0");
    TarnVec2 near = test_ui_center(editor, "viewport/gizmo/x");
    set_camera(editor, "0, 0, 3000", "0, 0, 0");
    assert_near(test_ui_center(editor, "viewport/gizmo/x").x, near.x, 1);
    test_ui_key(editor, "5");
    assert_near(test_ui_center(editor, "viewport/gizmo/x").x, near.x, 1);
    // Seen end on, it could only jump.
    assert_null(test_ui_find(editor, "viewport/gizmo/z"));
}

TEST(each_handle_lights_up_under_the_pointer) {
    TarnEditor *editor = one_box();
    static const char *const handles[][2] = {{"W", "x"},    {"W", "y"},      {"W", "z"},  {"W", "xy"},    {"W", "xz"},
                                             {"W", "yz"},   {"W", "center"}, {"E", "x"},  {"E", "y"},     {"E", "z"},
                                             {"E", "view"}, {"R", "z"},      {"R", "xy"}, {"R", "center"}};
    for (size_t i = 0; i < TARN_COUNT(handles); i++) {
        const char *id = test_format("viewport/gizmo/%s", handles[i][1]);
        test_ui_key(editor, handles[i][0]);
        assert_false(test_at(test_ui_widget(editor, id), "value")->boolean);
        test_ui_hover(editor, test_ui_center(editor, id));
        assert_true(test_at(test_ui_widget(editor, id), "value")->boolean);
        test_ui_hover(editor, (TarnVec2){0, 0});
    }
}

TEST(a_drag_along_an_axis_follows_the_pointer_and_is_one_undo_step) {
    TarnEditor *editor = one_box();
    const char *before = test_scene_text(editor);
    uint32_t steps = tarn_history_count(editor);
    TarnVec2 halfway = goal_on_x(editor, origin, 1);
    TarnVec2 goal = goal_on_x(editor, origin, 2.3f);
    test_ui_press(editor, test_ui_center(editor, "viewport/gizmo/x"), NULL);
    test_ui_hover(editor, halfway);
    assert_near(transform_of(editor, "/Box").position.x, 1, 0.02);
    test_ui_hover(editor, goal);
    test_ui_release(editor, NULL);
    TarnVec3 position = transform_of(editor, "/Box").position;
    assert_near(position.x, 2.3, 0.02);
    assert_true(position.y == 0 && position.z == 0);
    assert_int_equal(tarn_history_count(editor), steps + 1);
    assert_contains(tarn_history_title(editor, steps), "Move");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(test_scene_text(editor), before);
}

TEST(plane_and_centre_handles_move_in_their_planes) {
    TarnEditor *editor = one_box();
    drag_widget(editor, "viewport/gizmo/xz",
                handle_goal(editor, "viewport/gizmo/xz", origin, along_y, tarn_vec3(2, 0, -3)), NULL);
    assert_vec3_near(transform_of(editor, "/Box").position, 2, 0, -3, 0.01);
    assert_true(transform_of(editor, "/Box").position.y == 0);
    set_camera(editor, "0, 0, 7", "0, 0, 0");
    drag_widget(editor, "viewport/gizmo/center", pixel_of(editor, -1, 2, -3), NULL);
    assert_vec3_near(transform_of(editor, "/Box").position, -1, 2, -3, 0.03);
}

TEST(escape_cancels_a_drag_and_leaves_no_step) {
    static const char *const tools[] = {"W", "E", "R"};
    TarnEditor *editor = one_box();
    const char *before = test_scene_text(editor);
    uint32_t steps = tarn_history_count(editor);
    for (size_t i = 0; i < TARN_COUNT(tools); i++) {
        test_ui_key(editor, tools[i]);
        TarnVec2 grip = test_ui_center(editor, "viewport/gizmo/y");
        test_ui_press(editor, grip, NULL);
        test_ui_hover(editor, beside(grip, 50, -40));
        assert_string_not_equal(test_scene_text(editor), before);
        test_ui_key(editor, "Escape");
        test_ui_hover(editor, beside(grip, 70, -60));
        test_ui_release(editor, NULL);
        assert_string_equal(test_scene_text(editor), before);
        assert_int_equal(tarn_history_count(editor), steps);
        assert_string_equal(selected_names(editor), "Box");
    }
}

TEST(a_drag_that_returns_to_its_start_changes_nothing) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Box", "box", NULL, "'position': [0.1234567, 0.3, 0.7], 'rotation': [0.1, 0.2, 0.3, 0.927]");
    select_entities(editor, "'/Box'");
    uint32_t steps = tarn_history_count(editor);
    TarnVec2 grip = test_ui_center(editor, "viewport/gizmo/xz");
    test_ui_press(editor, grip, NULL);
    test_ui_hover(editor, beside(grip, 133, 41));
    test_ui_hover(editor, grip);
    test_ui_release(editor, NULL);
    assert_int_equal(tarn_history_count(editor), steps);
}

TEST(keys_wait_while_a_drag_goes_on) {
    TarnEditor *editor = one_box();
    TarnVec2 goal = goal_on_x(editor, origin, 2);
    test_ui_press(editor, test_ui_center(editor, "viewport/gizmo/x"), NULL);
    test_ui_hover(editor, goal);
    test_ui_key(editor, "Delete");
    test_ui_key(editor, "Ctrl+Z");
    test_ui_key(editor, "E");
    test_ui_release(editor, NULL);
    assert_near(transform_of(editor, "/Box").position.x, 2, 0.02);
}

TEST(a_drag_ends_cleanly_when_a_program_replaces_the_scene) {
    TarnEditor *editor = one_box();
    TarnVec2 goal = goal_on_x(editor, origin, 2);
    test_ui_press(editor, test_ui_center(editor, "viewport/gizmo/x"), NULL);
    test_ui_hover(editor, goal);
    test_do(editor, "scene.new", "{'discard': true}");
    test_ui_hover(editor, beside(goal, 30, 0));
    test_ui_release(editor, NULL);
    assert_false(tarn_gesture_is_open(editor));
    assert_int_equal(tarn_history_count(editor), 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(a_pointer_past_the_horizon_does_not_throw_things_away) {
    TarnEditor *editor = one_box();
    set_camera(editor, "1, 2, 6", "0, 0, 0");
    TarnRect view = test_ui_rect(editor, "viewport/view");
    drag_widget(editor, "viewport/gizmo/z", (TarnVec2){view.x + view.width * 0.8f, view.y - 60}, NULL);
    TarnVec3 position = transform_of(editor, "/Box").position;
    assert_true(position.z < 0 && position.z > -400);
}

TEST(snapping_goes_in_exact_steps_and_ctrl_switches_it) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Box", "box", NULL, "'position': [0.1, 0, 0]");
    select_entities(editor, "'/Box'");
    test_ui_click(editor, "viewport/toolbar/steps");
    test_ui_enter(editor, "viewport/toolbar/steps_menu/move_step", "0,2");
    test_ui_key(editor, "Escape");
    drag_widget(editor, "viewport/gizmo/x", goal_on_x(editor, origin, 0.64f), "Ctrl");
    assert_true(transform_of(editor, "/Box").position.x == 0.7f);

    test_ui_click(editor, "viewport/toolbar/viewport.snap");
    test_ui_menu(editor, "viewport.snap_to_grid");
    TarnVec2 goal = goal_on_x(editor, origin, 0.54f);
    test_ui_press(editor, test_ui_center(editor, "viewport/gizmo/x"), NULL);
    test_ui_hover(editor, goal);
    assert_string_equal(test_ui_text(editor, "viewport/readout"), "X  0.5 m");
    test_ui_release(editor, NULL);
    assert_true(transform_of(editor, "/Box").position.x == 1.2f);
    drag_widget(editor, "viewport/gizmo/x", goal_on_x(editor, origin, 0.5f), "Ctrl");
    assert_near(transform_of(editor, "/Box").position.x, 1.7, 0.02);
}

TEST(local_space_moves_along_the_entitys_own_axes) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Box", "box", NULL, "'rotation': [0, 0.70710678, 0, 0.70710678]");
    select_entities(editor, "'/Box'");
    test_ui_click(editor, "viewport/toolbar/viewport.space");
    drag_widget(editor, "viewport/gizmo/x",
                handle_goal(editor, "viewport/gizmo/x", origin, along_y, tarn_vec3(0, 0, -2)), "Ctrl");
    assert_vec3_near(transform_of(editor, "/Box").position, 0, 0, -2, 0);
}

TEST(a_child_of_a_turned_and_stretched_parent_follows_the_pointer) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Parent", NULL, NULL, "'rotation': [0.2, 0.5, 0.1, 0.837], 'scale': [2, -0.5, 3]");
    add_entity(editor, "Child", "box", "/Parent", "");
    select_entities(editor, "'/Parent/Child'");
    drag_widget(editor, "viewport/gizmo/x", goal_on_x(editor, origin, 2), "Ctrl");
    assert_vec3_near(world_position(editor, "/Parent/Child"), 2, 0, 0, 1e-5);
    assert_vec3_near(transform_of(editor, "/Parent/Child").scale, 1, 1, 1, 0);
}

TEST(many_move_together_and_a_selected_child_only_once) {
    TarnEditor *editor = one_box();
    add_entity(editor, "Child", "box", "/Box", "'position': [0, 2, 0]");
    add_entity(editor, "Other", "box", NULL, "'position': [-3, 0, 0]");
    add_entity(editor, "Locked", "box", NULL, "'position': [0, 0, -3]");
    test_do(editor, "entity.lock", "{'entities': ['/Locked']}");
    select_entities(editor, "'/Other', '/Box/Child', '/Box', '/Locked'");
    drag_widget(editor, "viewport/gizmo/x", goal_on_x(editor, origin, 1), "Ctrl");
    assert_vec3_near(world_position(editor, "/Box/Child"), 1, 2, 0, 0);
    assert_vec3_near(world_position(editor, "/Other"), -2, 0, 0, 0);
    assert_vec3_near(world_position(editor, "/Locked"), 0, 0, -3, 0);
}

TEST(a_ring_turns_with_the_pointer_and_counts_past_half_a_turn) {
    TarnEditor *editor = one_box();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    test_ui_key(editor, "E");
    test_ui_key(editor, "Y");
    turn_ring(editor, "viewport/gizmo/z", pixel_of(editor, 0, 0, 0), 274);
    assert_string_equal(test_ui_text(editor, "viewport/readout"), "Z  270°");
    test_ui_release(editor, NULL);
    assert_vec3_near(world_axis(editor, "/Box", 0), 0, -1, 0, 1e-6);
    turn_ring(editor, "viewport/gizmo/view", pixel_of(editor, 0, 0, 0), 92);
    test_ui_release(editor, NULL);
    TarnQuat rotation = transform_of(editor, "/Box").rotation;
    assert_true(rotation.x == 0 && rotation.y == 0 && rotation.z == 0 && rotation.w == 1);
}

TEST(a_ring_seen_from_its_edge_is_dragged_along_it) {
    TarnEditor *editor = one_box();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    test_ui_key(editor, "E");
    drag_widget(editor, "viewport/gizmo/y", beside(test_ui_center(editor, "viewport/gizmo/y"), 130, 0), "Ctrl");
    assert_vec3_near(world_axis(editor, "/Box", 2), 1, 0, 0, 1e-6);
}

TEST(a_local_ring_turns_with_the_pointer_under_a_mirror_and_a_stretch) {
    static const char *const scales[] = {"1, 1, 1", "-1, 1, 1", "2, -1, 1", "1, 3, -1"};
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    set_viewport(editor, "'tool': 'rotate', 'space': 'local', 'snap': true");
    for (size_t i = 0; i < TARN_COUNT(scales); i++) {
        add_entity(editor, "P", NULL, NULL, test_format("'scale': [%s]", scales[i]));
        add_entity(editor, "C", "box", "/P", "");
        select_entities(editor, "'/P/C'");
        TarnVec3 before = tarn_vec3_normalize(world_axis(editor, "/P/C", 0));
        turn_ring(editor, "viewport/gizmo/z", pixel_of(editor, 0, 0, 0), 90);
        test_ui_release(editor, NULL);
        assert_vec3_near(tarn_vec3_normalize(world_axis(editor, "/P/C", 0)), -before.y, before.x, 0, 1e-6);
        test_do(editor, "entity.delete", "{'entities': ['/P']}");
    }
}

TEST(the_gizmo_stands_on_the_selected_parent_of_the_last_selected) {
    TarnEditor *editor = one_box();
    add_entity(editor, "Child", "box", "/Box", "'position': [3, 0, 0]");
    select_entities(editor, "'/Box', '/Box/Child'");
    assert_near(test_ui_center(editor, "viewport/gizmo/center").x, pixel_of(editor, 0, 0, 0).x, 1);
}

TEST(several_turn_about_their_own_origins_or_their_centre) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "1, 0, 10", "1, 0, 0");
    add_entity(editor, "A", "box", NULL, "'position': [-1, 0, 0]");
    add_entity(editor, "B", "box", NULL, "'position': [3, 0, 0]");
    select_entities(editor, "'/A', '/B'");
    set_viewport(editor, "'tool': 'rotate', 'snap': true");
    turn_ring(editor, "viewport/gizmo/z", pixel_of(editor, 3, 0, 0), 90);
    test_ui_release(editor, NULL);
    assert_vec3_near(world_position(editor, "/A"), -1, 0, 0, 0);
    assert_vec3_near(world_axis(editor, "/A", 0), 0, 1, 0, 1e-6);
    test_ui_click(editor, "viewport/toolbar/viewport.pivot");
    turn_ring(editor, "viewport/gizmo/z", pixel_of(editor, 1, 0, 0), 90);
    test_ui_release(editor, NULL);
    assert_vec3_near(world_position(editor, "/A"), 1, -2, 0, 1e-6);
    assert_vec3_near(world_position(editor, "/B"), 1, 2, 0, 1e-6);
    assert_vec3_near(world_axis(editor, "/B", 0), -1, 0, 0, 1e-6);
}

TEST(scale_handles_stretch_one_axis_two_or_all) {
    TarnEditor *editor = one_box();
    TarnVec2 center = pixel_of(editor, 0, 0, 0);
    test_ui_key(editor, "R");
    stretch_handle(editor, "viewport/gizmo/x", center, 2, "Ctrl");
    assert_vec3_near(transform_of(editor, "/Box").scale, 2, 1, 1, 0);
    stretch_handle(editor, "viewport/gizmo/xy", center, 1.5f, "Ctrl");
    assert_vec3_near(transform_of(editor, "/Box").scale, 3, 1.5, 1, 0);
    drag_widget(editor, "viewport/gizmo/center", beside(center, 96, 0), "Ctrl");
    assert_vec3_near(transform_of(editor, "/Box").scale, 6, 3, 2, 0);
}

TEST(scale_never_reaches_zero) {
    TarnEditor *editor = one_box();
    test_ui_key(editor, "R");
    for (int i = 0; i < 6; i++) {
        stretch_handle(editor, "viewport/gizmo/x", pixel_of(editor, 0, 0, 0), i % 2 ? 0 : -2, i < 2 ? "Ctrl" : NULL);
        assert_true(transform_of(editor, "/Box").scale.x >= 1e-4f);
    }
    assert_true(transform_of(editor, "/Box").scale.x == 1e-4f);
}

TEST(scaling_about_the_centre_spreads_entities_and_minds_their_turn) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Turned", "box", NULL, "'position': [-1, 0, 0], 'rotation': [0, 0.70710678, 0, 0.70710678]");
    add_entity(editor, "Straight", "box", NULL, "'position': [1, 0, 0]");
    select_entities(editor, "'/Turned', '/Straight'");
    set_viewport(editor, "'tool': 'scale', 'pivot': 'center'");
    stretch_handle(editor, "viewport/gizmo/x", pixel_of(editor, 0, 0, 0), 2, "Ctrl");
    assert_vec3_near(world_position(editor, "/Turned"), -2, 0, 0, 1e-6);
    assert_vec3_near(transform_of(editor, "/Turned").scale, 1, 1, 2, 0);
    assert_vec3_near(transform_of(editor, "/Straight").scale, 2, 1, 1, 0);
}

TEST(holding_v_moves_a_vertex_exactly_onto_another) {
    TarnEditor *editor = one_box();
    add_entity(editor, "Other", "box", NULL, "'position': [3.137, 0.21, -0.77]");
    test_ui_hold(editor, "V", true);
    TarnVec2 from = beside(pixel_of(editor, 0.5f, -0.5f, 0.5f), -4, -5);
    test_ui_hover(editor, from);
    assert_near(test_ui_center(editor, "viewport/gizmo/vertex").x, from.x + 4, 1);
    test_ui_drag_points(editor, from, beside(pixel_of(editor, 2.637f, -0.29f, -0.27f), 6, -4), NULL, NULL);
    test_ui_hold(editor, "V", false);
    assert_vec3_near(transform_of(editor, "/Box").position, 2.137, 0.21, -0.77, 1e-6);
    test_ui_widget(editor, "viewport/gizmo/x");
    test_ui_click(editor, "viewport/toolbar/viewport.snap_to_vertices");
    test_ui_widget(editor, "viewport/gizmo/vertex");
}

TEST(shift_slides_the_selection_over_surfaces) {
    TarnEditor *editor = one_box();
    add_entity(editor, "Table", "box", NULL, "'position': [-4, 1, 0], 'scale': [3, 2, 3]");
    drag_widget(editor, "viewport/gizmo/center", pixel_of(editor, -4, 2, 0.5f), "Shift");
    assert_vec3_near(transform_of(editor, "/Box").position, -4, 2.5, 0.5, 1e-3);
}

TEST(gizmos_work_at_display_scale_two) {
    TarnEditor *editor = one_box();
    test_ui_resize(editor, 2400, 1500, 2);
    drag_widget(editor, "viewport/gizmo/x", goal_on_x(editor, origin, 1.7f), NULL);
    assert_vec3_near(transform_of(editor, "/Box").position, 1.7, 0, 0, 0.02);
}
