#include "command/history.h"
#include "tools/viewport/viewport.h"
#include "viewport/stage.h"

static TarnVec3 eye_position(TarnEditor *editor) {
    return vec3_at(viewport_state(editor), "position");
}

static TarnVec3 eye_target(TarnEditor *editor) {
    return vec3_at(viewport_state(editor), "target");
}

static const char *side(TarnEditor *editor) {
    return tarn_json_string(test_at(viewport_state(editor), "side"), "none");
}

static bool is_orthographic(TarnEditor *editor) {
    return test_at(viewport_state(editor), "orthographic")->boolean;
}

static void fly(TarnEditor *editor, const char *key, double seconds) {
    test_ui_hold(editor, key, true);
    test_ui_wait(editor, seconds);
    test_ui_hold(editor, key, false);
}

TEST(the_right_button_and_keys_fly_and_shift_is_faster) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    test_ui_press(editor, test_ui_center(editor, "viewport/view"), "right");
    fly(editor, "W", 0.5);
    assert_vec3_near(eye_position(editor), 0, 0, 7, 0.11);
    fly(editor, "D", 0.5);
    fly(editor, "E", 0.25);
    assert_vec3_near(eye_position(editor), 3, 1.5, 7, 0.11);
    test_ui_hold(editor, "Shift", true);
    fly(editor, "S", 0.25);
    test_ui_hold(editor, "Shift", false);
    assert_near(eye_position(editor).z, 13, 0.5);
    fly(editor, "A", 0.5);
    fly(editor, "Q", 0.25);
    test_ui_release(editor, "right");
    assert_vec3_near(eye_position(editor), 0, 0, 13, 0.5);
    // The same keys choose tools, and a right click opens a menu, but neither happens in flight.
    assert_string_equal(test_at(viewport_state(editor), "settings.tool")->string, "move");
    assert_null(test_ui_find(editor, "viewport/menu/create"));
}

TEST(the_wheel_sets_the_speed_in_flight) {
    TarnEditor *editor = open_stage();
    TarnVec2 center = test_ui_center(editor, "viewport/view");
    test_ui_press(editor, center, "right");
    test_ui_scroll(editor, center, 1);
    test_ui_release(editor, "right");
    assert_string_equal(test_ui_text(editor, "viewport/speed"), "Flying at 7.5 m/s");
    assert_vec3_near(eye_position(editor), 6, 5, 10, 1e-4);
}

TEST(a_right_drag_turns_on_the_spot) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    TarnVec2 center = test_ui_center(editor, "viewport/view");
    test_ui_drag_points(editor, center, beside(center, 100, -50), "right", NULL);
    assert_vec3_near(eye_position(editor), 0, 0, 10, 1e-4);
    assert_true(eye_target(editor).x > 3 && eye_target(editor).y > 1);
}

TEST(orbiting_keeps_the_target_and_the_distance) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    TarnVec2 center = test_ui_center(editor, "viewport/view");
    test_ui_drag_points(editor, center, beside(center, 100, 0), "middle", NULL);
    assert_vec3_near(eye_position(editor), -10 * sin(0.5), 0, 10 * cos(0.5), 1e-3);
    test_ui_drag_points(editor, center, beside(center, -100, 0), NULL, "Alt");
    assert_vec3_near(eye_position(editor), 0, 0, 10, 1e-3);
    assert_vec3_near(eye_target(editor), 0, 0, 0, 0);
}

TEST(panning_takes_the_scene_along_with_the_pointer) {
    TarnEditor *editor = open_stage();
    TarnVec2 start = pixel_of(editor, 0, 0, 0);
    test_ui_drag_points(editor, start, beside(start, 120, -40), "middle", "Shift");
    assert_near(pixel_of(editor, 0, 0, 0).x, start.x + 120, 0.1);
    assert_near(pixel_of(editor, 0, 0, 0).y, start.y - 40, 0.1);
}

TEST(after_a_flight_the_camera_orbits_what_it_looks_at) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Box", "box", NULL, "'position': [0, 0, -20]");
    set_camera(editor, "0, 0, 10", "0, 0, 9.9");
    test_ui_press(editor, test_ui_center(editor, "viewport/view"), "right");
    fly(editor, "W", 0.5);
    test_ui_release(editor, "right");
    assert_vec3_near(eye_target(editor), 0, 0, -19.5, 1e-3);
    assert_vec3_near(eye_position(editor), 0, 0, 7, 0.11);
}

TEST(the_wheel_zooms_to_the_target_or_the_pointer_and_never_through_it) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    test_ui_scroll(editor, pixel_of(editor, 3, 1, 0), -2);
    assert_vec3_near(eye_position(editor), 0, 0, 10 / 0.85 / 0.85, 1e-3);
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    test_ui_menu(editor, "viewport.zoom_to_pointer");
    TarnVec2 point = pixel_of(editor, 3, 1, 0);
    test_ui_scroll(editor, point, 3);
    assert_near(eye_position(editor).z, 10 * pow(0.85, 3), 1e-3);
    assert_near(pixel_of(editor, 3, 1, 0).x, point.x, 0.1);
    assert_near(pixel_of(editor, 3, 1, 0).y, point.y, 0.1);
    test_ui_scroll(editor, point, 500);
    assert_near(eye_position(editor).z, 0.02, 1e-4);
}

TEST(f_frames_the_selection_and_home_everything) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Far", "box", NULL, "'position': [200, 30, -80], 'scale': [20, 2, 2]");
    add_entity(editor, "Near", "box", NULL, "");
    select_entities(editor, "'/Far'");
    test_ui_key(editor, "F");
    TarnRect view = test_ui_rect(editor, "viewport/view");
    TarnVec2 left = pixel_of(editor, 190, 29, -79);
    TarnVec2 right = pixel_of(editor, 210, 31, -81);
    assert_vec3_near(eye_target(editor), 200, 30, -80, 1e-3);
    assert_true(tarn_rect_contains(view, left) && tarn_rect_contains(view, right));
    assert_true(right.x - left.x > view.height / 2);
    test_ui_key(editor, "Home");
    assert_true(tarn_rect_contains(view, pixel_of(editor, 0, 0, 0)) &&
                tarn_rect_contains(view, pixel_of(editor, 210, 30, -80)));
}

TEST(home_leaves_out_a_ground_that_reaches_the_horizon_unless_it_is_alone) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Ground", "box", NULL, "'scale': [1000, 1, 1000]");
    test_ui_key(editor, "Home");
    assert_true(tarn_vec3_length(eye_position(editor)) > 500);
    add_entity(editor, "House", "box", NULL, "'position': [30, 4, 0], 'scale': [8, 8, 8]");
    test_ui_key(editor, "Home");
    assert_vec3_near(eye_target(editor), 30, 4, 0, 1e-3);
    assert_true(tarn_vec3_distance(eye_position(editor), eye_target(editor)) < 40);
}

TEST(each_scene_keeps_its_own_camera) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "500, 5, 10", "500, 0, 0");
    test_do(editor, "scene.save", "{'path': 'scenes/far.scene.json'}");
    assert_vec3_near(eye_target(editor), 500, 0, 0, 1e-3);
    test_do(editor, "scene.new", "{'path': 'scenes/near.scene.json'}");
    assert_true(tarn_vec3_length(eye_target(editor)) < 2);
    set_camera(editor, "7, 5, 10", "7, 0, 0");
    test_do(editor, "scene.open", "{'path': 'scenes/far.scene.json'}");
    assert_vec3_near(eye_target(editor), 500, 0, 0, 1e-3);
    test_do(editor, "scene.open", "{'path': 'scenes/near.scene.json'}");
    assert_vec3_near(eye_target(editor), 7, 0, 0, 1e-3);
}

TEST(axis_views_are_orthographic_until_the_camera_turns) {
    TarnEditor *editor = open_stage();
    test_ui_key(editor, "7");
    assert_string_equal(side(editor), "top");
    assert_near(pixel_of(editor, 2, 0, 0).x, pixel_of(editor, 2, 5, 0).x, 0.01);
    test_ui_key(editor, "Ctrl+Keypad 3");
    assert_string_equal(side(editor), "left");
    TarnVec2 center = test_ui_center(editor, "viewport/view");
    test_ui_drag_points(editor, center, beside(center, 40, 40), "middle", NULL);
    assert_false(is_orthographic(editor));
    test_ui_click(editor, "viewport/projection");
    test_ui_drag_points(editor, center, beside(center, 40, 40), "middle", NULL);
    assert_true(is_orthographic(editor));
}

TEST(the_axis_widget_looks_along_an_axis_then_from_its_other_end_and_orbits) {
    TarnEditor *editor = open_stage();
    test_ui_click(editor, "viewport/axes/right");
    assert_string_equal(side(editor), "right");
    test_ui_click(editor, "viewport/axes/right");
    assert_string_equal(side(editor), "left");
    drag_widget(editor, "viewport/axes", beside(test_ui_center(editor, "viewport/axes"), -30, 20), NULL);
    assert_string_equal(side(editor), "none");
}

TEST(the_camera_tool_and_snapping_are_remembered_outside_the_scene) {
    TarnEditor *editor = test_editor("3d_starter");
    const char *scene = test_scene_text(editor);
    set_camera(editor, "1, 2, 3", "4, 0, -4");
    test_ui_key(editor, "E");
    test_ui_click(editor, "viewport/toolbar/viewport.snap");
    test_ui_click(editor, "viewport/toolbar/steps");
    test_ui_enter(editor, "viewport/toolbar/steps_menu/rotate_step", "45");
    assert_false(tarn_editor_is_modified(editor));
    assert_int_equal(tarn_history_count(editor), 0);
    assert_string_equal(test_scene_text(editor), scene);

    editor = test_editor_reopen(editor);
    const TarnJson *state = viewport_state(editor);
    assert_vec3_near(vec3_at(state, "position"), 1, 2, 3, 1e-4);
    assert_string_equal(test_at(state, "settings.tool")->string, "rotate");
    assert_true(test_at(state, "settings.snap")->boolean);
    assert_near(test_at(state, "settings.rotate_step")->number, TARN_PI / 4, 1e-6);
}

TEST(an_entity_and_the_view_can_take_each_others_place) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Rig", NULL, NULL, "'position': [1, 1, 1], 'rotation': [0, 0.6, 0, 0.8], 'scale': [2, 2, 2]");
    add_entity(editor, "Eye", "camera", "/Rig", "");
    select_entities(editor, "'/Rig/Eye'");
    test_ui_key(editor, "Ctrl+Shift+F");
    assert_vec3_near(world_position(editor, "/Rig/Eye"), 6, 5, 10, 1e-4);
    set_camera(editor, "0, 9, 1", "5, 5, 5");
    test_ui_menu(editor, "viewport.look_as");
    assert_vec3_near(eye_position(editor), 6, 5, 10, 1e-3);
    assert_near(pixel_of(editor, 0, 0, 0).x, test_ui_center(editor, "viewport/view").x, 0.6);
}

TEST(a_program_moves_the_camera_and_bad_values_change_nothing) {
    TarnEditor *editor = open_stage();
    set_camera(editor, "0, 0, 10", "0, 0, 0");
    test_do(editor, "viewport.navigate", "{'orbit': [1.5707963, 0], 'move': [0, 1, 0], 'zoom': 2}");
    assert_vec3_near(eye_position(editor), 5, 1, 0, 1e-4);
    const char *before = test_json_text(viewport_state(editor));
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "viewport.camera",
                                 "{'position': [1, 1, 1], 'target': [1, 1, 1]}"),
                    "must differ");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "viewport.camera", "{'position': [3e38, 0, 0]}");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "viewport.navigate", "{'move': [3e38, 0, 0]}");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "viewport.set",
                                 "{'settings': {'snap': true, 'move_step': 0}}"),
                    "move_step");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "viewport.set", "{'settings': {'tool': 'rotat'}}"),
                    "rotate");
    assert_string_equal(test_json_text(viewport_state(editor)), before);
}

TEST(a_glide_takes_the_short_way_round) {
    TarnEditorCamera from = {.yaw = 3, .distance = 2};
    TarnEditorCamera to = {.target = {4, 0, 0}, .yaw = -3, .distance = 6};
    TarnEditorCamera middle = tarn_editor_camera_blend(&from, &to, 0.5f);
    assert_vec3_near(tarn_editor_camera_position(&middle), 2, 0, -4, 1e-4);
}

TEST(overlays_and_the_renderer_agree_on_where_things_are) {
    TarnRandom random = {7};
    for (int i = 0; i < 200; i++) {
        TarnEditorCamera camera = {.yaw = tarn_random_range(&random, -3, 3),
                                   .pitch = tarn_random_range(&random, -1.5f, 1.5f),
                                   .distance = tarn_random_range(&random, 6, 40),
                                   .fov = tarn_random_range(&random, 0.6f, 2),
                                   .orthographic = i % 2};
        TarnView view = tarn_editor_camera_view(&camera);
        TarnEye eye = tarn_eye(&view, (TarnRect){30, 50, 640, 360});
        TarnVec3 position = {tarn_random_range(&random, -2, 2), tarn_random_range(&random, -2, 2),
                             tarn_random_range(&random, -2, 2)};
        TarnVec2 drawn = {0};
        TarnVec2 overlaid = {0};
        assert_true(tarn_view_project(&view, position, (TarnVec2){640, 360}, &drawn) &&
                    tarn_eye_project(&eye, position, &overlaid));
        assert_near(overlaid.x - 30, drawn.x, 0.02);
        assert_near(overlaid.y - 50, drawn.y, 0.02);
        float along;
        assert_true(tarn_eye_on_line(&eye, overlaid, tarn_vec3(0, 0, 0), position, &along));
        assert_near(along, 1, 1e-3);
    }
}
