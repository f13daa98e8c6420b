#include "command/history.h"
#include "command/journal.h"
#include "support/editor/ui.h"

#include <string.h>

#define CRATE "assets/crate.prefab.json"

static double number_of(TarnEditor *editor, const char *path, const char *field) {
    return tarn_json_number(
        test_at(test_do(editor, "entity.get", "{'entity': '%s'}", path), test_format("components.%s", field)), NAN);
}

// A level with an instance and an unsaved edit.
static TarnEditor *open_level(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create",
            "{'name': 'Crate', 'components': {'Primitive': {}, 'RigidBody': {'type': 'dynamic'}, "
            "'Collider': {'shape': 'box', 'follow_primitive': false}}}");
    test_do(editor, "prefab.create", "{'entity': '/Crate', 'path': '" CRATE "'}");
    test_do(editor, "scene.save", "{}");
    test_do(editor, "entity.create", "{'name': 'Unsaved'}");
    return editor;
}

static TarnVec2 pixel_of(TarnEditor *editor, float x, float y, float z) {
    const TarnJson *result =
        test_do(editor, "viewport.project", "{'position': [%g, %g, %g]}", (double)x, (double)y, (double)z);
    return (TarnVec2){(float)tarn_json_number(test_at(result, "point.0"), 0),
                      (float)tarn_json_number(test_at(result, "point.1"), 0)};
}

static void drag_handle(TarnEditor *editor, const char *handle, TarnVec3 to, const char *modifiers) {
    TarnVec2 from = test_ui_center(editor, test_format("viewport/shapes/%s", handle));
    test_ui_drag_points(editor, from, pixel_of(editor, to.x, to.y, to.z), NULL, modifiers);
}

TEST(a_prefab_is_edited_alone_run_saved_and_the_level_keeps_its_edits_and_history) {
    TarnEditor *editor = open_level();
    const char *level = test_scene_text(editor);
    uint32_t steps = tarn_history_count(editor);
    test_ui_double_click(editor, test_ui_labelled(editor, "assets/", "crate"));
    assert_string_equal(tarn_editor_scene_path(editor), CRATE);
    drag_handle(editor, "Collider/bottom", tarn_vec3(0, -1, 0), "Ctrl");
    assert_near(number_of(editor, "/Crate", "Collider.size.1"), 1.5, 1e-6);
    assert_near(number_of(editor, "/Crate", "Collider.center.1"), -0.25, 1e-6);
    test_ui_key(editor, "Ctrl+Z");
    assert_near(number_of(editor, "/Crate", "Collider.size.1"), 1, 0);
    test_ui_key(editor, "Ctrl+Shift+Z");
    test_ui_menu(editor, "create.point_light");
    test_do(editor, "entity.get", "{'entity': '/Crate/Point Light'}");

    test_ui_click(editor, "viewport/prefab/run");
    test_do(editor, "play.pause", "{}");
    test_do(editor, "play.step", "{'steps': 120}");
    assert_near(number_of(editor, "/Crate", "Transform.position.1"), 0, 0.05);
    assert_string_equal(test_ui_text(editor, "viewport/toolbar/camera"), "Stage Camera");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "entity.get", "{'entity': '/Unsaved'}");
    test_ui_click(editor, "viewport/prefab/run");

    test_ui_click(editor, "viewport/prefab/back");
    test_ui_click(editor, "unsaved/save");
    assert_null(strstr(test_read("project/" CRATE), "Stage"));
    assert_string_equal(test_scene_text(editor), level);
    assert_true(tarn_editor_is_modified(editor));
    assert_int_equal(tarn_history_count(editor), steps);
    test_ui_key(editor, "Ctrl+Z");
    assert_false(tarn_editor_is_modified(editor));

    editor = test_editor_reopen(editor);
    test_do(editor, "entity.create",
            "{'name': 'Ground', 'preset': 'static_box', 'components': {'Transform': {'position': [0, -3, 0], 'scale': "
            "[9, 1, 9]}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 180}");
    assert_near(number_of(editor, "/Crate", "Transform.position.1"), -1.5, 0.05);
}

TEST(leaving_for_another_scene_asks_about_each_that_has_edits) {
    TarnEditor *editor = open_level();
    const char *level = test_format("project/%s", tarn_editor_scene_path(editor));
    test_do(editor, "prefab.open", "{'asset': '" CRATE "'}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "scene.new", "{}"), "waits behind this prefab");
    test_do(editor, "entity.rename", "{'entity': '/Crate', 'name': 'Box'}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "prefab.close", "{}"), "unsaved edits");
    test_ui_key(editor, "Ctrl+N");
    test_ui_click(editor, "unsaved/discard");
    test_ui_click(editor, "unsaved/save");
    assert_null(tarn_editor_scene_path(editor));
    assert_contains(test_read(level), "Unsaved");
    assert_null(strstr(test_read("project/" CRATE), "Box\""));
}

TEST(a_crash_inside_a_prefab_loses_the_edits_of_neither) {
    TarnEditor *editor = open_level();
    test_do(editor, "prefab.open", "{'asset': '" CRATE "'}");
    test_do(editor, "entity.create", "{'name': 'Lid', 'parent': '/Crate'}");
    assert_true(tarn_editor_leave_journal(editor));
    editor = test_editor_reopen(editor);
    const char *both = "";
    for (int i = 0; i < 2; i++) {
        test_do(editor, "scene.recover", "{}");
        both = test_format("%s%s", both, test_scene_text(editor));
        test_do(editor, "scene.save", "{}");
    }
    assert_contains(both, "Unsaved");
    assert_contains(both, "Lid");
}

TEST(a_level_that_moves_while_it_waits_is_found_again) {
    TarnEditor *editor = open_level();
    const char *level = test_format("%s", tarn_editor_scene_path(editor));
    test_do(editor, "prefab.open", "{'asset': '" CRATE "'}");
    test_do(editor, "asset.move", "{'asset': '%s', 'path': 'scenes/moved.scene.json'}", level);
    test_do(editor, "prefab.close", "{}");
    test_do(editor, "scene.save", "{}");
    assert_contains(test_read("project/scenes/moved.scene.json"), "Unsaved");
}

TEST(every_shape_and_light_has_handles_in_a_level) {
    static const struct {
        const char *components;
        const char *handle;
        TarnVec3 to;
        const char *field;
        double value;
    } cases[] = {
        {"'Collider': {'shape': 'box', 'size': [2, 2, 2]}", "Collider/left", {-3, 0, 0}, "Collider.size.0", 4},
        {"'Collider': {'shape': 'box', 'size': [2, 2, 2]}, 'Transform': {'scale': [2, 1, 1]}",
         "Collider/left",
         {-3, 0, 0},
         "Collider.center.0",
         -0.25},
        {"'Collider': {'shape': 'sphere', 'radius': 1}", "Collider/top", {0, 2, 0}, "Collider.radius", 2},
        {"'Collider': {'shape': 'capsule', 'radius': 1}", "Collider/right", {2, 0, 0}, "Collider.radius", 2},
        {"'Collider': {'shape': 'cylinder', 'size': [1, 2, 1]}", "Collider/top", {0, 2, 0}, "Collider.size.1", 3},
        {"'CharacterController': {'height': 2, 'center': [0, 0, 0]}",
         "CharacterController/top",
         {0, 2, 0},
         "CharacterController.height",
         3},
        {"'PointLight': {'range': 2}", "PointLight/right", {3.5f, 0, 0}, "PointLight.range", 3.5},
        {"'SpotLight': {'range': 4}", "SpotLight/range", {0, 0, -6}, "SpotLight.range", 6},
        {"'SpotLight': {'range': 4, 'inner_angle': 0.1, 'outer_angle': 0.5236}",
         "SpotLight/outer_right",
         {2.928f, 0, -2.928f},
         "SpotLight.outer_angle",
         0.7854},
        {"'RectLight': {'size': [2, 2]}", "RectLight/top", {0, 2, 0}, "RectLight.size.1", 4},
    };

    TarnEditor *editor = test_editor("empty");
    test_do(editor, "viewport.camera", "{'position': [6, 5, 10], 'target': [0, 0, 0]}");
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        test_do(editor, "entity.create", "{'name': 'It', 'components': {%s}}", test_quoted(cases[i].components));
        test_do(editor, "selection.set", "{'entities': ['/It']}");
        drag_handle(editor, cases[i].handle, cases[i].to, NULL);
        assert_near(number_of(editor, "/It", cases[i].field), cases[i].value, 0.05);
        test_ui_key(editor, "Ctrl+Z");
        test_ui_key(editor, "Ctrl+Z");
    }
}

TEST(a_prefab_opens_inside_a_prefab_and_both_that_wait_follow_its_save) {
    TarnEditor *editor = open_level();
    test_do(editor, "entity.create", "{'name': 'Cart'}");
    test_do(editor, "prefab.instantiate", "{'asset': '" CRATE "', 'parent': '/Cart', 'name': 'Load'}");
    test_do(editor, "prefab.create", "{'entity': '/Cart', 'path': 'assets/cart.prefab.json'}");
    test_ui_double_click(editor, test_ui_labelled(editor, "assets/", "cart"));
    test_do(editor, "entity.create", "{'name': 'Wheel', 'parent': '/Cart'}");
    test_do(editor, "selection.set", "{'entities': ['/Cart/Load']}");
    test_ui_menu(editor, "edit.open_prefab");
    assert_string_equal(tarn_editor_scene_path(editor), CRATE);
    drag_handle(editor, "Collider/bottom", tarn_vec3(0, -1, 0), "Ctrl");
    test_ui_key(editor, "Ctrl+S");
    test_ui_key(editor, "Ctrl+W");
    assert_near(number_of(editor, "/Cart/Load", "Collider.size.1"), 1.5, 1e-6);
    assert_true(tarn_editor_is_modified(editor));
    test_ui_key(editor, "Ctrl+W");
    test_ui_click(editor, "unsaved/save");
    assert_null(strstr(test_read("project/assets/cart.prefab.json"), "Collider"));
    assert_near(number_of(editor, "/Cart/Load", "Collider.size.1"), 1.5, 1e-6);
    test_do(editor, "entity.get", "{'entity': '/Cart/Wheel'}");
    test_do(editor, "entity.get", "{'entity': '/Unsaved'}");
}
