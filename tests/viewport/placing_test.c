#include "command/history.h"
#include "viewport/stage.h"

#include <tarn/render.h>

static TarnEditor *with_table(void) {
    TarnEditor *editor = open_stage();
    add_entity(editor, "Table", "box", NULL, "'position': [0, 0.5, 0], 'scale': [4, 1, 4]");
    set_camera(editor, "6, 6, 10", "1, 1, 0");
    return editor;
}

static void drop_from_browser(TarnEditor *editor, const char *path, TarnVec2 point) {
    drag_widget(editor, test_format("assets/items/%s", path), point, NULL);
}

static const char *field_text(TarnEditor *editor, const char *entity, const char *path) {
    return test_json_text(
        test_at(test_do(editor, "entity.get", "{'entity': '%s'}", entity), test_format("components.%s", path)));
}

TEST(the_create_menu_rests_things_on_what_the_camera_looks_at) {
    TarnEditor *editor = with_table();
    uint32_t steps = tarn_history_count(editor);
    test_ui_menu(editor, "create.capsule");
    assert_vec3_near(world_position(editor, "/Capsule"), 1, 2, 0, 0);
    assert_string_equal(selected_names(editor), "Capsule");
    assert_int_equal(tarn_history_count(editor), steps + 1);
    assert_string_equal(tarn_history_title(editor, steps), "Create Capsule");
    set_camera(editor, "20, 5, 5", "20, 0, 0");
    test_ui_menu(editor, "create.capsule");
    assert_vec3_near(world_position(editor, "/Capsule 2"), 20, 1, 0, 0);
    set_camera(editor, "0, 20, 10", "0, 25, 0");
    test_ui_menu(editor, "create.empty");
    assert_vec3_near(world_position(editor, "/Empty"), 0, 25, 0, 1e-4);
}

TEST(a_new_light_hangs_above_the_surface_and_a_new_camera_takes_the_view) {
    TarnEditor *editor = with_table();
    test_ui_menu(editor, "create.spot_light");
    assert_vec3_near(world_position(editor, "/Spot Light"), 1, 3, 0, 0);
    assert_vec3_near(world_axis(editor, "/Spot Light", 2), 0, 1, 0, 1e-6);
    test_ui_menu(editor, "create.camera");
    assert_vec3_near(world_position(editor, "/Camera"), 6, 6, 10, 1e-4);
}

TEST(every_preset_is_in_the_create_menu) {
    TarnEditor *editor = open_stage();
    for (uint32_t i = 0; i < tarn_preset_count(); i++) {
        const TarnPreset *preset = tarn_preset_at(i);
        if (!tarn_text_equal(preset->name, "mesh")) {
            test_ui_menu(editor, test_format("create.%s", preset->name));
            assert_string_equal(selected_names(editor), preset->title);
            // A UI element brings a canvas, whose name the next one must not find taken.
            test_do(editor, "edit.undo", "{}");
        }
    }
}

TEST(a_right_click_creates_at_the_pointer_and_snapping_applies) {
    TarnEditor *editor = with_table();
    set_viewport(editor, "'snap': true");
    test_ui_click_at(editor, pixel_of(editor, -1.1f, 1, 0.6f), "right", NULL);
    test_ui_click(editor, "viewport/menu/create");
    test_ui_click(editor, "viewport/menu/create/Shapes");
    test_ui_click(editor, "viewport/menu/create/Shapes/sphere");
    assert_vec3_near(world_position(editor, "/Sphere"), -1, 1.5, 0.5, 0);
}

TEST(a_new_child_starts_at_its_parent) {
    TarnEditor *editor = with_table();
    test_do(editor, "viewport.create", "{'preset': 'box', 'parent': '/Table'}");
    assert_vec3_near(transform_of(editor, "/Table/Box").position, 0, 0, 0, 0);
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "viewport.create", "{'preset': 'spere'}"),
                    "sphere");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "viewport.create", "{'preset': 'mesh'}"), "asset");
}

TEST(mesh_asks_for_its_asset) {
    TarnEditor *editor = with_table();
    test_ui_menu(editor, "create.mesh");
    test_ui_widget(editor, "viewport/mesh_dialog/none");
    test_ui_key(editor, "Escape");
    import_sail(editor);
    test_do(editor, "tool.close", "{'tool': 'viewport'}");
    test_ui_menu(editor, "create.mesh");
    assert_int_equal(tarn_world_entity_count(tarn_editor_world(editor)), 1);
    test_ui_type(editor, "sai\n");
    assert_contains(field_text(editor, "/sail", "MeshRenderer.mesh"), "assets/sail.gltf");
}

TEST(a_dropped_model_lands_where_the_pointer_meets_the_scene) {
    TarnEditor *editor = with_table();
    import_sail(editor);
    uint32_t steps = tarn_history_count(editor);
    test_ui_press(editor, test_ui_center(editor, "assets/items/assets/sail.gltf"), NULL);
    test_ui_hover(editor, pixel_of(editor, 0, 1, 0));
    test_ui_hover(editor, pixel_of(editor, -1, 1, 1.5f));
    assert_string_equal(test_ui_text(editor, "viewport/readout"), "X  -1    Y  1    Z  1.5");
    test_ui_release(editor, NULL);
    assert_vec3_near(world_position(editor, "/sail"), -1, 1, 1.5, 0);
    assert_string_equal(selected_names(editor), "sail");
    assert_int_equal(tarn_history_count(editor), steps + 1);
    drop_from_browser(editor, "assets/sail.gltf", pixel_of(editor, 5, 0, 2));
    assert_vec3_near(world_position(editor, "/sail 2/Sail"), 5, 0, 2, 0);
}

TEST(a_dropped_texture_or_material_goes_on_the_primitive_under_it) {
    TarnEditor *editor = with_table();
    import_texture(editor);
    test_do(editor, "asset.create_material", "{'path': 'assets/wood.material.json'}");
    drop_from_browser(editor, "assets/wood.material.json", pixel_of(editor, 0, 1, 0));
    assert_contains(field_text(editor, "/Table", "Primitive.material"), "wood.material.json");
    drop_from_browser(editor, "assets/brick.png", pixel_of(editor, 0, 1, 0));
    assert_contains(field_text(editor, "/Table", "Primitive.texture"), "brick.png");
    assert_string_equal(field_text(editor, "/Table", "Primitive.material"), "null");
    const char *before = test_scene_text(editor);
    drop_from_browser(editor, "assets/brick.png", pixel_of(editor, 6, 0, 0));
    assert_true(test_ui_has_toast(editor, "brick.png"));
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "viewport.drop", "{'asset': 'scenes/main.scene.json'}"),
        "is not a model");
    assert_string_equal(test_scene_text(editor), before);
}

TEST(a_texture_dropped_on_a_model_gets_a_material_in_the_same_step) {
    TarnEditor *editor = open_stage();
    import_sail(editor);
    import_texture(editor);
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/sail.gltf'}");
    const char *before = test_scene_text(editor);
    drop_from_browser(editor, "assets/brick.png", pixel_of(editor, 0.5f, 0.5f, 0));
    assert_contains(field_text(editor, "/sail/Sail", "MeshRenderer.materials.0"), "assets/brick.material.json");
    assert_contains(test_read("project/assets/brick.material.json"), "assets/brick.png");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(test_scene_text(editor), before);
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.info", "{'asset': 'assets/brick.material.json'}");
}

TEST(a_single_mesh_of_a_model_can_be_dropped) {
    TarnEditor *editor = with_table();
    import_sail(editor);
    test_do(editor, "viewport.drop", "{'asset': 'assets/sail.gltf#mesh/Cloth'}");
    assert_vec3_near(world_position(editor, "/Cloth"), 1, 1, 0, 0);
    assert_string_equal(tarn_get(tarn_editor_world(editor), entity_at(editor, "/Cloth"), TarnMeshRenderer)->mesh.part,
                        "mesh/Cloth");
}
