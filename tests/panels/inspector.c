// The inspector's sections, and several entities at once.
#include "fixture.h"

#include "ecs/scene_entity.h"
#include "shell/shell.h"

#define POSITION "inspector/Transform/position/"

TEST(the_name_and_the_switch_edit_the_entity) {
    TarnEditor *editor = panels_editor();
    assert_non_null(test_ui_find(editor, "inspector/empty"));
    make(editor, "A", NULL, NULL);
    make(editor, "B", NULL, NULL);
    select_paths(editor, "'/A'");
    test_ui_enter(editor, "inspector/name", "Tower");
    test_ui_click(editor, "inspector/enabled");
    assert_false(tarn_entity_is_enabled(tarn_editor_world(editor), entity_at(editor, "/Tower")));

    select_paths(editor, "'/Tower', '/B'");
    assert_true(is_mixed(editor, "inspector/name") && is_mixed(editor, "inspector/enabled"));
    test_ui_enter(editor, "inspector/name", "Twin");
    assert_string_equal(child_names(editor, NULL), "Twin Twin");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(child_names(editor, NULL), "Tower B");
}

TEST(what_is_being_typed_goes_to_the_entity_that_it_was_typed_for) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, NULL);
    make(editor, "B", NULL, NULL);
    select_paths(editor, "'/A'");
    test_ui_click(editor, POSITION "x");
    test_ui_type(editor, "5\t6");
    test_ui_click(editor, row_of(editor, "/B"));
    assert_vec3_near(transform_at(editor, "/A")->position, 5, 6, 0, 0);
    assert_vec3_near(transform_at(editor, "/B")->position, 0, 0, 0, 0);
    assert_string_equal(selected_names(editor), "B");
}

TEST(components_are_added_by_search_switched_off_and_removed) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, NULL);
    select_paths(editor, "'/A'");
    assert_null(test_ui_find(editor, "inspector/Transform/remove"));
    test_ui_click(editor, "inspector/add_component");
    test_ui_type(editor, "spin\n");
    test_ui_key(editor, "Ctrl+K");
    test_ui_type(editor, "point light\n");
    assert_string_equal(labels_of(editor, "inspector/", "section"), "Transform Point Light Spin");

    test_ui_click(editor, "inspector/Spin/enabled");
    assert_false(tarn_component_is_enabled(tarn_editor_world(editor), entity_at(editor, "/A"), TARN_ID(TarnSpin)));
    test_ui_click(editor, "inspector/PointLight/remove");
    assert_string_equal(labels_of(editor, "inspector/", "section"), "Transform Spin");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(labels_of(editor, "inspector/", "section"), "Transform Point Light Spin");
}

TEST(every_component_shows_with_distinct_ids_and_changes_nothing) {
    TarnEditor *editor = panels_editor();
    for (uint32_t i = 0; i < tarn_component_count(); i++) {
        const char *type = tarn_component_at(i)->type.name;
        if (tarn_component_is_public(tarn_component_at(i))) {
            select_paths(editor, test_format("'%s'", make(editor, type, NULL, test_format("'%s': {}", type))));
            uint32_t steps = tarn_history_count(editor);
            assert_non_null(test_ui_find(editor, "inspector/Transform"));
            assert_null(tarn_ui_duplicate_id(tarn_shell_ui(tarn_shell(editor))));
            assert_true(!tarn_component_at(i)->icon || tarn_icon_named(tarn_component_at(i)->icon) != TARN_ICON_NONE);
            assert_int_equal(tarn_history_count(editor), steps);
        }
    }
}

TEST(a_folded_section_stays_folded_after_reopening) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, "'Spin': {}");
    select_paths(editor, "'/A'");
    test_ui_click(editor, "inspector/Transform");
    test_do(editor, "scene.save", "{}");
    editor = test_editor_reopen(editor);
    select_paths(editor, "'/A'");
    assert_null(test_ui_find(editor, POSITION "x"));
    assert_non_null(test_ui_find(editor, "inspector/Spin/speed"));
    test_ui_click(editor, "inspector/Transform");
    assert_non_null(test_ui_find(editor, POSITION "x"));
}

TEST(a_sections_values_are_copied_pasted_and_reset) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, "'Transform': {'position': [1, 2, 3]}");
    make(editor, "B", NULL, NULL);
    select_paths(editor, "'/A'");
    test_ui_click(editor, "inspector/Transform/more");
    test_ui_click(editor, "inspector/Transform/$menu/copy");
    test_ui_click(editor, "inspector/Transform/more");
    test_ui_click(editor, "inspector/Transform/$menu/reset");
    select_paths(editor, "'/B'");
    test_ui_click_with(editor, "inspector/Transform", "right", NULL);
    test_ui_click(editor, "inspector/Transform/$menu/paste");
    assert_vec3_near(transform_at(editor, "/A")->position, 0, 0, 0, 0);
    assert_vec3_near(transform_at(editor, "/B")->position, 1, 2, 3, 0);
}

TEST(several_entities_show_what_they_share_and_take_only_the_edited_axis) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, "'Transform': {'position': [1, 2, 3]}, 'Spin': {}");
    make(editor, "B", NULL, "'Transform': {'position': [4, 5, 3], 'rotation': [0, 0.258819045, 0, 0.965925826]}");
    select_paths(editor, "'/B', '/A'");
    assert_string_equal(labels_of(editor, "inspector/", "section"), "Transform");
    assert_non_null(test_ui_find(editor, "inspector/unshared"));
    assert_true(is_mixed(editor, POSITION "x") && is_mixed(editor, POSITION "y") && !is_mixed(editor, POSITION "z"));
    assert_true(is_mixed(editor, "inspector/Transform/rotation/y") &&
                !is_mixed(editor, "inspector/Transform/rotation/x"));

    uint32_t steps = tarn_history_count(editor);
    test_ui_enter(editor, POSITION "y", "2");
    assert_vec3_near(transform_at(editor, "/A")->position, 1, 2, 3, 0);
    assert_vec3_near(transform_at(editor, "/B")->position, 4, 2, 3, 0);
    assert_false(is_mixed(editor, POSITION "y"));
    test_ui_enter(editor, "inspector/Transform/rotation/x", "10");
    assert_vec3_near(tarn_quat_to_euler(transform_at(editor, "/A")->rotation), tarn_radians(10), 0, 0, 1e-5);
    assert_vec3_near(tarn_quat_to_euler(transform_at(editor, "/B")->rotation), tarn_radians(10), tarn_radians(30), 0,
                     1e-5);
    assert_int_equal(tarn_history_count(editor), steps + 2);
}

TEST(several_entities_take_only_the_edited_flag_or_list_item) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, "'Gadget': {'senses': ['sight'], 'delays': [1, 2, 3], 'motto': 'a'}");
    make(editor, "B", NULL, "'Gadget': {'delays': [7, 8], 'motto': 'b'}");
    select_paths(editor, "'/B', '/A'");
    assert_true(is_mixed(editor, "inspector/Gadget/motto") && is_mixed(editor, "inspector/Gadget/senses"));
    assert_null(test_ui_find(editor, "inspector/Gadget/delays/2"));
    test_ui_click(editor, "inspector/Gadget/motto");
    test_ui_enter(editor, "inspector/Gadget/delays/1", "5");
    test_ui_click(editor, "inspector/Gadget/senses");
    test_ui_click(editor, "inspector/Gadget/senses/list/smell");
    const Gadget *a = gadget_at(editor, "/A");
    const Gadget *b = gadget_at(editor, "/B");
    assert_true(a->senses == 5 && b->senses == 4);
    assert_true(a->delays.count == 3 && a->delays.items[0] == 1 && a->delays.items[1] == 5);
    assert_true(b->delays.count == 2 && b->delays.items[0] == 7 && b->delays.items[1] == 5);
    assert_string_equal(b->motto.text, "b");
}

TEST(one_different_entity_among_thousands_is_found) {
    TarnEditor *editor = panels_editor();
    const char *id = NULL;
    for (int i = 0; i < 3000; i++) {
        const char *made = make(editor, "Stone", NULL, NULL);
        id = i == 2500 ? made : id;
    }
    test_ui_key(editor, "Ctrl+A");
    assert_false(is_mixed(editor, POSITION "y"));
    test_do(editor, "component.set", "{'entities': ['%s'], 'type': 'Transform', 'fields': {'position': {'y': 1}}}", id);
    test_ui_wait(editor, 0.1);
    assert_true(is_mixed(editor, POSITION "y") && !is_mixed(editor, POSITION "x"));
}

TEST(deleted_entities_leave_the_inspector) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, NULL);
    make(editor, "B", NULL, NULL);
    select_paths(editor, "'/A', '/B'");
    assert_string_equal(test_ui_text(editor, "inspector/count"), "2 entities");
    test_do(editor, "entity.delete", "{'entities': ['/B']}");
    assert_string_equal(test_ui_text(editor, "inspector/name"), "A");
    test_ui_key(editor, "Delete");
    assert_non_null(test_ui_find(editor, "inspector/empty"));
}

TEST(a_component_that_nothing_defines_shows_as_missing) {
    TarnEditor *editor = panels_editor();
    write_scene("project/scenes/old.scene.json", "'Turret': {'range': 12}, 'Spin': {'wobble': 2}");
    test_do(editor, "scene.open", "{'path': 'scenes/old.scene.json'}");
    select_paths(editor, "'/Holder'");
    assert_string_equal(labels_of(editor, "inspector/", "section"), "Transform Spin Turret (missing)");
    assert_string_equal(test_ui_text(editor, "inspector/Turret/$kept/range"), "12");
    assert_string_equal(test_ui_text(editor, "inspector/Spin/$kept/wobble"), "2");
    test_ui_enter(editor, POSITION "x", "1");
    assert_contains(test_scene_text(editor), "\"range\": 12");
    test_ui_click(editor, "inspector/Turret/remove");
    assert_string_equal(labels_of(editor, "inspector/", "section"), "Transform Spin");
}

TEST(an_instance_names_its_asset) {
    TarnEditor *editor = panels_editor();
    write_model("project/assets/rock", 1, NULL);
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/rock.gltf'}");
    select_paths(editor, "'/rock/Body'");
    assert_string_equal(test_ui_text(editor, "inspector/instance/source"), "In rock.gltf");
    test_ui_click(editor, "inspector/instance/root");
    assert_string_equal(test_ui_text(editor, "inspector/instance/source"), "rock.gltf");
    test_ui_click(editor, "inspector/instance/overrides");
    assert_null(test_ui_find(editor, "inspector/instance/menu/apply/assets/rock.gltf"));
    test_ui_click(editor, "inspector/instance/menu/unpack");
    assert_null(test_ui_find(editor, "inspector/instance/source"));
}

TEST(the_inspector_shows_and_edits_the_playing_world) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, "'Spin': {'axis': [0, 1, 0], 'speed': 1}");
    select_paths(editor, "'/A'");
    uint32_t steps = tarn_history_count(editor);
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 60}");
    assert_near(test_ui_number(editor, "inspector/Transform/rotation/y"), 57.296, 0.01);
    TarnVec2 start = test_ui_center(editor, POSITION "x");
    test_ui_drag_points(editor, start, (TarnVec2){start.x + 50, start.y}, NULL, NULL);
    assert_near(transform_at(editor, "/A")->position.x, 1, 1e-5);
    test_do(editor, "play.stop", "{}");
    assert_near(test_ui_number(editor, POSITION "x"), 0, 0);
    assert_int_equal(tarn_history_count(editor), steps);
}

TEST(setting_each_entity_is_all_or_nothing) {
    TarnEditor *editor = panels_editor();
    make(editor, "A", NULL, "'Gadget': {}");
    make(editor, "B", NULL, "'Gadget': {}");
    const char *start = "{\"entities\": [\"/A\", \"/B\"], \"type\": \"Gadget\", \"fields\": [{\"blend\": 1}";
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "component.set_each", "%s]}", start),
                    "expected 2");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "component.set_each", "%s, {'blend': 2}]}", start),
                    "\"B\"");
    assert_near(gadget_at(editor, "/A")->blend, 0, 0);
}
