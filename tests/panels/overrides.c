// Prefabs, as the inspector and the hierarchy show them.
#include "fixture.h"

#define SPIN "inspector/Spin/"

// A tower that holds a fan, placed as /Tower and /Other.
static TarnEditor *editor_with_towers(void) {
    TarnEditor *editor = panels_editor();
    make(editor, "Tower", NULL, NULL);
    make(editor, "Fan", "/Tower", "'Spin': {'speed': 2}, 'PointLight': {}");
    test_do(editor, "prefab.create", "{'entity': '/Tower/Fan', 'path': 'assets/fan.prefab.json'}");
    test_do(editor, "prefab.create", "{'entity': '/Tower', 'path': 'assets/tower.prefab.json'}");
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/tower.prefab.json', 'name': 'Other'}");
    select_paths(editor, "'/Tower/Fan'");
    return editor;
}

static float speed_at(TarnEditor *editor, const char *path) {
    return tarn_get(tarn_editor_world(editor), entity_at(editor, path), TarnSpin)->speed;
}

TEST(an_overridden_field_is_marked_reverted_and_applied_to_a_chosen_level) {
    TarnEditor *editor = editor_with_towers();
    assert_null(test_ui_find(editor, SPIN "speed/reset"));
    double inherited = test_ui_number(editor, SPIN "speed");
    test_ui_enter(editor, SPIN "speed", "0");
    test_ui_click(editor, SPIN "speed/reset");
    assert_near(test_ui_number(editor, SPIN "speed"), inherited, 0);

    const char *tower = test_read("project/assets/tower.prefab.json");
    test_ui_enter(editor, SPIN "speed", "0");
    test_ui_click_with(editor, SPIN "speed/label", "right", NULL);
    assert_non_null(test_ui_find(editor, SPIN "speed/menu/apply/assets/tower.prefab.json"));
    test_ui_click(editor, SPIN "speed/menu/apply/assets/fan.prefab.json");
    assert_near(speed_at(editor, "/Other/Fan"), 0, 0);
    assert_string_equal(test_read("project/assets/tower.prefab.json"), tower);
    assert_null(test_ui_find(editor, SPIN "speed/reset"));
    test_ui_key(editor, "Ctrl+Z");
    assert_near(speed_at(editor, "/Other/Fan"), 2, 0);
    assert_non_null(test_ui_find(editor, SPIN "speed/reset"));
}

TEST(added_and_removed_components_are_shown_and_can_be_applied_or_reverted) {
    TarnEditor *editor = editor_with_towers();
    test_ui_click(editor, "inspector/PointLight/remove");
    test_ui_click(editor, "inspector/add_component");
    test_ui_type(editor, "gadget\n");
    assert_string_equal(test_ui_text(editor, "inspector/PointLight/$removed"), "Point Light (removed)");
    assert_string_equal(labels_of(editor, "inspector/", "section"), "Transform Gadget (added) Spin");

    test_ui_click(editor, "inspector/Gadget/more");
    test_ui_click(editor, "inspector/Gadget/$menu/apply/assets/tower.prefab.json");
    assert_non_null(gadget_at(editor, "/Other/Fan"));
    test_ui_click(editor, "inspector/PointLight/more");
    test_ui_click(editor, "inspector/PointLight/$menu/revert");
    assert_contains(labels_of(editor, "inspector/", "section"), "Transform Gadget Point Light");
}

TEST(a_whole_instance_lists_its_overrides_and_reverts_or_applies_them) {
    TarnEditor *editor = editor_with_towers();
    test_ui_enter(editor, SPIN "speed", "0");
    make(editor, "Flag", "/Tower", NULL);
    test_ui_click(editor, "inspector/instance/overrides");
    assert_non_null(test_ui_labelled(editor, "inspector/instance/menu/", "Fan: Spin.speed"));
    assert_non_null(test_ui_labelled(editor, "inspector/instance/menu/", "Tower: Flag added"));
    test_ui_click(editor, "inspector/instance/menu/revert");
    assert_string_equal(child_names(editor, "/Tower"), "Fan");
    assert_near(speed_at(editor, "/Tower/Fan"), 2, 0);

    test_ui_key(editor, "Ctrl+Z");
    test_ui_click(editor, "inspector/instance/overrides");
    test_ui_click(editor, "inspector/instance/menu/apply/assets/tower.prefab.json");
    assert_string_equal(child_names(editor, "/Other"), "Fan Flag");
}

TEST(a_prefab_is_created_and_opened_from_a_row) {
    TarnEditor *editor = panels_editor();
    make(editor, "Gate", NULL, NULL);
    make(editor, "Bar", "/Gate", NULL);
    make(editor, "Rock", NULL, NULL);
    test_ui_click_with(editor, row_of(editor, "/Gate"), "right", NULL);
    test_ui_click(editor, "hierarchy/rows/menu/edit.create_prefab");
    test_ui_key(editor, "Enter");
    assert_true(file_exists("project/assets/Gate.prefab.json"));
    assert_string_equal(test_ui_text(editor, "inspector/instance/source"), "Gate.prefab.json");

    test_do(editor, "scene.save", "{}");
    test_ui_click_with(editor, row_of(editor, "/Gate"), "right", NULL);
    test_ui_click(editor, "hierarchy/rows/menu/edit.open_prefab");
    assert_string_equal(tarn_editor_scene_path(editor), "assets/Gate.prefab.json");
    assert_string_equal(shown_rows(editor), "Gate Bar");
}

TEST(an_instance_whose_prefab_is_gone_shows_as_missing) {
    TarnEditor *editor = editor_with_towers();
    test_do(editor, "scene.save", "{}");
    remove_file("project/assets/tower.prefab.json");
    editor = test_editor_reopen(editor);
    select_paths(editor, "'/Other'");
    assert_string_equal(test_ui_text(editor, "inspector/instance/source"), "Missing: tower.prefab.json");
    assert_null(test_ui_find(editor, "inspector/instance/overrides"));
}
