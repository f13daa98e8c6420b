#include "command/history.h"
#include "core/hash.h"
#include "viewport/stage.h"

#include <tarn/render.h>

static const char *random_numbers(TarnRandom *random, int count, float reach) {
    const char *text = "";
    for (int i = 0; i < count; i++) {
        text =
            test_format("%s%s%s", text, i ? ", " : "", tarn_float_text(tarn_random_range(random, -reach, reach)).text);
    }
    return text;
}

TEST(a_turn_is_true_in_the_world_under_any_evenly_scaled_or_mirrored_parent) {
    static const char *const scales[] = {"2, 2, 2", "-0.5, 0.5, 0.5", "3, -3, 3", "-1, -1, 1", "-2, -2, -2"};
    TarnEditor *editor = open_stage();
    TarnRandom random = {11};
    TarnQuat turn = tarn_quat_from_axis_angle(tarn_vec3_normalize(tarn_vec3(1, 2, -1)), 0.8f);
    TarnVec3 pivot = {1, -2, 0.5f};
    for (size_t i = 0; i < 40; i++) {
        add_entity(editor, "P", NULL, NULL,
                   test_format("'position': [%s], 'rotation': [%s], 'scale': [%s]", random_numbers(&random, 3, 5),
                               random_numbers(&random, 4, 1), scales[i % TARN_COUNT(scales)]));
        add_entity(editor, "C", NULL, "/P",
                   test_format("'position': [%s], 'rotation': [%s], 'scale': [1, 2, -3]", random_numbers(&random, 3, 2),
                               random_numbers(&random, 4, 1)));
        TarnVec3 expected[4];
        for (int axis = 0; axis < 4; axis++) {
            TarnVec3 base = axis == 3 ? pivot : tarn_vec3(0, 0, 0);
            expected[axis] =
                tarn_vec3_add(base, tarn_quat_rotate(turn, tarn_vec3_subtract(world_axis(editor, "/P/C", axis), base)));
        }
        test_do(editor, "transform.rotate",
                "{'entities': ['/P/C'], 'axis': [1, 2, -1], 'angle': 0.8, 'pivot': [1, -2, 0.5]}");
        for (int axis = 0; axis < 4; axis++) {
            assert_vec3_near(world_axis(editor, "/P/C", axis), expected[axis].x, expected[axis].y, expected[axis].z,
                             1e-4);
        }
        assert_vec3_near(transform_of(editor, "/P/C").scale, 1, 2, -3, 0);
        test_do(editor, "entity.delete", "{'entities': ['/P']}");
    }
}

TEST(turning_under_a_stretched_parent_keeps_the_scale) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "P", NULL, NULL, "'scale': [4, 1, 1]");
    add_entity(editor, "C", "box", "/P", "'position': [1, 0, 0]");
    test_do(editor, "transform.rotate", "{'entities': ['/P/C'], 'axis': [0, 1, 0], 'angle': 0.7, 'pivot': [0, 0, 0]}");
    assert_vec3_near(world_position(editor, "/P/C"), 4 * cos(0.7), 0, -4 * sin(0.7), 1e-5);
    assert_vec3_near(transform_of(editor, "/P/C").scale, 1, 1, 1, 0);
}

TEST(local_space_uses_each_entitys_own_axes) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "A", NULL, NULL, "'rotation': [0, 0.70710678, 0, 0.70710678], 'scale': [5, 5, 5]");
    test_do(editor, "transform.translate", "{'entities': ['/A'], 'offset': [2, 0, 0], 'space': 'local'}");
    test_do(editor, "transform.rotate",
            "{'entities': ['/A'], 'axis': [1, 0, 0], 'angle': 1.5707963, 'space': 'local'}");
    assert_vec3_near(world_position(editor, "/A"), 0, 0, -2, 0);
    assert_vec3_near(world_axis(editor, "/A", 1), 5, 0, 0, 1e-5);
}

TEST(amend_replaces_the_last_transform) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "A", NULL, NULL, "'position': [1, 0, 0]");
    assert_contains(
        test_refused(editor, TARN_STATUS_FAILED, "transform.translate", "{'offset': [1, 0, 0], 'amend': true}"),
        "no earlier");
    test_do(editor, "transform.translate", "{'entities': ['/A'], 'offset': [5, 0, 0]}");
    test_do(editor, "transform.translate", "{'offset': [0, 2, 0], 'amend': true}");
    assert_vec3_near(world_position(editor, "/A"), 1, 2, 0, 0);
    test_do(editor, "entity.delete", "{'entities': ['/A']}");
    test_do(editor, "transform.translate", "{'offset': [0, 3, 0], 'amend': true}");
    assert_int_equal(tarn_world_entity_count(tarn_editor_world(editor)), 0);
}

TEST(a_transform_that_cannot_be_done_changes_nothing) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Flat", NULL, NULL, "'scale': [1, 0, 1]");
    add_entity(editor, "Child", NULL, "/Flat", "");
    add_entity(editor, "Near", NULL, NULL, "");
    add_entity(editor, "Far", NULL, NULL, "'position': [9e8, 0, 0]");
    const char *before = test_scene_text(editor);
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "transform.translate", "{'offset': [1, 0, 0]}"),
                    "Nothing is selected");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "transform.translate",
                                 "{'entities': ['/Near', '/Flat/Child'], 'offset': [1, 0, 0]}"),
                    "\"Child\"");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "transform.translate",
                                 "{'entities': ['/Near', '/Far'], 'offset': [5e8, 0, 0]}"),
                    "\"Far\"");
    test_refused(editor, TARN_STATUS_FAILED, "transform.translate",
                 "{'entities': ['/Near'], 'offset': [3e38, 3e38, 0]}");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "transform.rotate",
                 "{'entities': ['/Near'], 'axis': [0, 0, 0], 'angle': 1}");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "transform.scale", "{'entities': ['/Near'], 'factor': [1, 0, 1]}");
    assert_contains(
        test_refused(editor, TARN_STATUS_FAILED, "transform.resize", "{'entity': '/Near', 'face': 'top', 'size': 2}"),
        "no Primitive");
    assert_string_equal(test_scene_text(editor), before);
}

TEST(all_of_a_chain_ten_thousand_deep_moves_once) {
    TarnEditor *editor = open_stage();
    TarnWorld *world = tarn_editor_world(editor);
    TarnEntity last = TARN_NO_ENTITY;
    tarn_editor_begin_load(editor);
    for (int i = 0; i < 10000; i++) {
        last = tarn_scene_spawn(world, "Link", last);
    }
    tarn_editor_end_load(editor);
    test_do(editor, "selection.all", "{}");
    test_do(editor, "transform.translate", "{'offset': [0, 1, 0]}");
    TarnMat4 matrix = tarn_entity_world_matrix(world, last);
    assert_vec3_near(tarn_mat4_column(&matrix, 3), 0, 1, 0, 0);
}

TEST(end_drops_each_onto_what_is_below_it) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Floor", "box", NULL, "'position': [0, -0.5, 0], 'scale': [20, 1, 20]");
    add_entity(editor, "Ceiling", "box", NULL, "'position': [0, 9, 0], 'scale': [20, 1, 20]");
    add_entity(editor, "Beam", "box", NULL, "'position': [0, 1, 0], 'scale': [0.1, 2, 9]");
    add_entity(editor, "Wall", "box", NULL, "'position': [7, 1, 0], 'scale': [1, 2, 4]");
    add_entity(editor, "Ghost", "box", NULL, "'position': [6, 2, 0]");
    test_do(editor, "entity.hide", "{'entities': ['/Ghost']}");
    // No corner of the plank is over the beam, and none of the beam is under the plank.
    add_entity(editor, "Plank", "box", NULL, "'position': [0, 5, 0], 'scale': [6, 0.2, 0.5]");
    add_entity(editor, "Crate", "box", NULL, "'position': [6, 5, 0]");
    add_entity(editor, "Sunk", "box", NULL, "'position': [-6, 0, 0]");
    add_entity(editor, "Marker", NULL, NULL, "'position': [-8, 4, 0]");
    add_entity(editor, "Outside", "box", NULL, "'position': [40, 5, 0]");
    select_entities(editor, "'/Plank', '/Crate', '/Sunk', '/Marker', '/Outside'");
    test_ui_key(editor, "End");
    assert_vec3_near(world_position(editor, "/Plank"), 0, 2.1, 0, 1e-6);
    assert_vec3_near(world_position(editor, "/Crate"), 6, 0.5, 0, 0);
    assert_vec3_near(world_position(editor, "/Sunk"), -6, 0.5, 0, 0);
    assert_vec3_near(world_position(editor, "/Marker"), -8, 0, 0, 0);
    assert_vec3_near(world_position(editor, "/Outside"), 40, 5, 0, 0);
    uint32_t steps = tarn_history_count(editor);
    assert_int_equal(test_at(test_do(editor, "transform.drop", "{}"), "landed")->number, 4);
    assert_int_equal(tarn_history_count(editor), steps);
    assert_int_equal(test_at(test_do(editor, "transform.drop", "{'entities': []}"), "landed")->number, 0);
}

TEST(a_ball_dropped_on_a_ramp_touches_it) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Ramp", "ramp", NULL, "'scale': [2, 4, 2]");
    add_entity(editor, "Ball", "sphere", NULL, "'position': [0, 8, 0]");
    select_entities(editor, "'/Ball'");
    test_ui_click(editor, "viewport/toolbar/transform.drop");
    assert_near(world_position(editor, "/Ball").y, 0.5 * sqrt(2), 0.01);
}

static TarnVec3 size_of(TarnEditor *editor, const char *path) {
    return tarn_get(tarn_editor_world(editor), entity_at(editor, path), TarnPrimitive)->size;
}

TEST(dragging_a_face_leaves_the_opposite_one_and_the_children) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Wall", "box", NULL, "'rotation': [0, 0.70710678, 0, 0.70710678], 'scale': [1, 1, 2]");
    add_entity(editor, "Lamp", NULL, "/Wall", "'position': [0, 3, 0]");
    select_entities(editor, "'/Wall'");
    test_ui_key(editor, "T");
    uint32_t steps = tarn_history_count(editor);
    // Its front looks along the world's +X.
    drag_widget(editor, "viewport/faces/front", pixel_of(editor, 4.1f, 0, 0), "Ctrl");
    assert_vec3_near(size_of(editor, "/Wall"), 1, 1, 2.5, 0);
    assert_vec3_near(world_position(editor, "/Wall"), 1.5, 0, 0, 1e-5);
    assert_vec3_near(world_position(editor, "/Wall/Lamp"), 0, 3, 0, 1e-5);
    assert_string_equal(test_ui_text(editor, "viewport/size"), "1 × 1 × 5 m");
    assert_int_equal(tarn_history_count(editor), steps + 1);
}

TEST(a_face_is_grabbed_anywhere_and_stops_before_the_opposite_one) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Block", "box", NULL, "'scale': [4, 1, 4]");
    select_entities(editor, "'/Block'");
    test_ui_key(editor, "T");
    test_ui_press(editor, pixel_of(editor, 1.2f, 0.5f, 1.2f), NULL);
    test_ui_hover(editor, pixel_of(editor, 1.2f, 2.5f, 1.2f));
    assert_string_equal(test_ui_text(editor, "viewport/readout"), "Height  3 m");
    test_ui_hover(editor, pixel_of(editor, 1.2f, -3, 1.2f));
    assert_near(size_of(editor, "/Block").y, 0.01, 1e-6);
    test_ui_key(editor, "Escape");
    test_ui_release(editor, NULL);
    assert_vec3_near(size_of(editor, "/Block"), 1, 1, 1, 0);
    drag_widget(editor, "viewport/faces/top", pixel_of(editor, 0, 1.5f, 0), "Ctrl+Shift");
    assert_vec3_near(size_of(editor, "/Block"), 1, 3, 1, 0);
    assert_vec3_near(world_position(editor, "/Block"), 0, 0, 0, 0);
}

TEST(the_collider_of_a_resized_block_follows_it) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Block", "static_box", NULL, "");
    select_entities(editor, "'/Block'");
    test_ui_key(editor, "T");
    drag_widget(editor, "viewport/faces/top", pixel_of(editor, 0, 2.5f, 0), "Ctrl");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 1}");
    const TarnJson *result =
        test_do(editor, "physics.raycast", "{'origin': [0, 9, 0], 'direction': [0, -1, 0], 'distance': 20}");
    assert_near(vec3_at(result, "hit.point").y, 2.5, 1e-3);
}

TEST(the_ruler_measures_between_vertices_and_on_the_ground) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Slab", "box", NULL, "'scale': [3, 1, 4]");
    uint32_t steps = tarn_history_count(editor);
    test_ui_key(editor, "M");
    test_ui_drag_points(editor, beside(pixel_of(editor, -1.5f, 0.5f, 2), 3, -2),
                        beside(pixel_of(editor, 1.5f, 0.5f, -2), -4, 2), NULL, NULL);
    assert_string_equal(test_ui_text(editor, "viewport/ruler"), "5 m");
    assert_string_equal(test_ui_text(editor, "viewport/hint"), "X  3 m    Y  0 m    Z  4 m");
    test_ui_drag_points(editor, pixel_of(editor, 4.1f, 0, 1.1f), pixel_of(editor, 3.9f, 0, -1.4f), NULL, "Ctrl");
    assert_string_equal(test_ui_text(editor, "viewport/ruler"), "2.5 m");
    click_place(editor, 4, 0, 0, NULL);
    assert_null(test_ui_find(editor, "viewport/ruler"));
    assert_near(
        test_at(test_do(editor, "viewport.measure", "{'from': [0, 0, 0], 'to': [1, 2, 2]}"), "distance")->number, 3, 0);
    assert_string_equal(test_ui_text(editor, "viewport/ruler"), "3 m");
    test_ui_key(editor, "Escape");
    assert_null(test_ui_find(editor, "viewport/ruler"));
    assert_int_equal(tarn_history_count(editor), steps);
}
