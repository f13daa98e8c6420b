#include "fixture.h"

#include "command/visibility.h"

#include <tarn/render.h>

static TarnEditor *editor_with_tree(void) {
    TarnEditor *editor = panels_editor();
    make(editor, "House", NULL, "'Transform': {'position': [10, 0, 0]}");
    make(editor, "Door", "/House", NULL);
    make(editor, "Knob", "/House/Door", NULL);
    make(editor, "Lamp", "/House", "'PointLight': {}");
    make(editor, "Tree", NULL, "'Primitive': {}");
    make(editor, "Well", NULL, NULL);
    return editor;
}

static const char *part_of(TarnEditor *editor, const char *path, const char *part) {
    return test_format("%s/%s", row_of(editor, path), part);
}

// `height` runs from 0 at the row's top to 1 at its bottom.
static void drag_to_edge(TarnEditor *editor, const char *widget, const char *path, float height) {
    TarnRect row = test_ui_rect(editor, row_of(editor, path));
    test_ui_drag_points(editor, test_ui_center(editor, widget), (TarnVec2){row.x + 120, row.y + row.height * height},
                        NULL, NULL);
}

TEST(rows_fold_and_the_folds_are_remembered) {
    TarnEditor *editor = editor_with_tree();
    assert_string_equal(shown_rows(editor), "House Door Knob Lamp Tree Well");
    test_ui_click(editor, row_of(editor, "/House/Door/Knob"));
    test_ui_click(editor, part_of(editor, "/House/Door", "fold"));
    assert_string_equal(shown_rows(editor), "House Door Lamp Tree Well");
    test_do(editor, "scene.save", "{}");
    editor = test_editor_reopen(editor);
    select_paths(editor, "'/House/Door/Knob'");
    assert_string_equal(shown_rows(editor), "House Door Lamp Tree Well");

    test_ui_click(editor, part_of(editor, "/House", "fold"));
    test_ui_click_with(editor, part_of(editor, "/House", "fold"), NULL, "Alt");
    assert_string_equal(shown_rows(editor), "House Door Knob Lamp Tree Well");
    test_ui_menu(editor, "hierarchy.fold_all");
    assert_string_equal(shown_rows(editor), "House Tree Well");
    assert_false(tarn_editor_is_modified(editor));
}

TEST(clicks_select_one_a_range_or_toggle) {
    TarnEditor *editor = editor_with_tree();
    test_ui_click(editor, row_of(editor, "/Tree"));
    test_ui_click_with(editor, row_of(editor, "/House/Door"), NULL, "Shift");
    assert_string_equal(selected_names(editor), "Tree Lamp Knob Door");
    test_ui_click_with(editor, row_of(editor, "/Well"), NULL, "Shift");
    test_ui_click_with(editor, row_of(editor, "/House"), NULL, "Ctrl");
    test_ui_click_with(editor, row_of(editor, "/Tree"), NULL, "Ctrl");
    assert_string_equal(selected_names(editor), "Well House");
    test_ui_click(editor, "hierarchy/rows");
    assert_string_equal(selected_names(editor), "");
}

TEST(keys_move_through_the_tree) {
    TarnEditor *editor = editor_with_tree();
    test_ui_click(editor, row_of(editor, "/House"));
    test_ui_key(editor, "Right");
    test_ui_key(editor, "Left");
    assert_string_equal(shown_rows(editor), "House Door Lamp Tree Well");
    test_ui_key(editor, "Down");
    test_ui_key(editor, "Shift+Down");
    assert_string_equal(selected_names(editor), "Lamp Tree");
    test_ui_key(editor, "Up");
    test_ui_key(editor, "Left");
    assert_string_equal(selected_names(editor), "House");
    test_ui_key(editor, "End");
    test_ui_key(editor, "End");
    assert_string_equal(selected_names(editor), "Well");
    assert_int_equal(tarn_history_count(editor), 6);
}

TEST(a_search_shows_matches_under_their_parents) {
    TarnEditor *editor = editor_with_tree();
    const char *id = make(editor, "Ärmel", NULL, NULL);
    test_ui_click(editor, part_of(editor, "/House", "fold"));
    const char *const searches[][2] = {
        {"KNO", "House Door Knob"}, {"t:light", "House Lamp"},          {"e l", "Well Ärmel"},
        {"ärm", "Ärmel"},           {test_format("%.6s", id), "Ärmel"}, {"zebra", ""}};
    for (size_t i = 0; i < TARN_COUNT(searches); i++) {
        test_ui_enter(editor, "hierarchy/search", searches[i][0]);
        assert_string_equal(shown_rows(editor), searches[i][1]);
    }
    test_ui_enter(editor, "hierarchy/search", "lamp");
    test_ui_click(editor, row_of(editor, "/House/Lamp"));
    test_ui_click(editor, "hierarchy/search/clear");
    assert_string_equal(shown_rows(editor), "House Door Knob Lamp Tree Well Ärmel");
}

TEST(a_row_is_renamed_in_place) {
    TarnEditor *editor = editor_with_tree();
    test_ui_click(editor, row_of(editor, "/Tree"));
    test_ui_key(editor, "F2");
    test_ui_type(editor, "Whole Oak\n");
    test_ui_key(editor, "Down");
    test_ui_key(editor, "F2");
    test_ui_type(editor, "Pit");
    test_ui_key(editor, "Escape");
    assert_string_equal(child_names(editor, NULL), "House Whole Oak Well");

    test_ui_click_with(editor, row_of(editor, "/Well"), "right", NULL);
    test_ui_click(editor, "hierarchy/rows/menu/edit.rename");
    test_ui_type(editor, "Pit");
    test_ui_enter(editor, "inspector/Transform/position/x", "3");
    assert_near(transform_at(editor, "/Pit")->position.x, 3, 0);
}

TEST(dragging_reparents_reorders_and_moves_to_the_top) {
    TarnEditor *editor = editor_with_tree();
    uint32_t steps = tarn_history_count(editor);
    test_ui_drag(editor, row_of(editor, "/Tree"), row_of(editor, "/House"));
    assert_string_equal(child_names(editor, "/House"), "Door Lamp Tree");
    assert_near(transform_at(editor, "/House/Tree")->position.x, -10, 0);
    drag_to_edge(editor, row_of(editor, "/House/Door"), "/House/Tree", 0.1f);
    assert_string_equal(child_names(editor, "/House"), "Lamp Door Tree");
    drag_to_edge(editor, row_of(editor, "/House/Lamp"), "/House/Tree", 0.9f);
    assert_string_equal(child_names(editor, "/House"), "Door Tree Lamp");
    drag_to_edge(editor, row_of(editor, "/Well"), "/House", 0.9f);
    assert_string_equal(child_names(editor, "/House"), "Well Door Tree Lamp");

    select_paths(editor, "'/House/Lamp', '/House/Well'");
    test_ui_drag(editor, row_of(editor, "/House/Lamp"), "hierarchy/rows");
    test_ui_drag(editor, row_of(editor, "/House/Tree"), "hierarchy/scene");
    assert_string_equal(child_names(editor, NULL), "House Well Lamp Tree");
    assert_int_equal(tarn_history_count(editor), steps + 6);
}

TEST(a_row_cannot_be_dropped_inside_itself) {
    TarnEditor *editor = editor_with_tree();
    const char *before = test_scene_text(editor);
    test_ui_drag(editor, row_of(editor, "/House"), row_of(editor, "/House/Door/Knob"));
    drag_to_edge(editor, row_of(editor, "/House/Door"), "/House/Door", 0.5f);
    assert_string_equal(test_scene_text(editor), before);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(rows_are_hidden_and_locked_without_changing_the_scene) {
    TarnEditor *editor = editor_with_tree();
    test_do(editor, "scene.save", "{}");
    test_ui_click(editor, part_of(editor, "/House", "hide"));
    test_ui_click(editor, part_of(editor, "/Tree", "lock"));
    test_ui_click(editor, row_of(editor, "/Well"));
    test_ui_key(editor, "H");
    test_ui_key(editor, "L");
    assert_true(tarn_editor_is_hidden(editor, entity_at(editor, "/House/Door")) &&
                tarn_editor_is_hidden(editor, entity_at(editor, "/Well")));
    assert_true(tarn_editor_is_locked(editor, entity_at(editor, "/Tree")) &&
                tarn_editor_is_locked(editor, entity_at(editor, "/Well")));
    test_ui_key(editor, "Alt+H");
    test_ui_click(editor, part_of(editor, "/Tree", "lock"));
    assert_false(tarn_editor_is_hidden(editor, entity_at(editor, "/House")) ||
                 tarn_editor_is_locked(editor, entity_at(editor, "/Tree")));
    assert_false(tarn_editor_is_modified(editor));
}

static void choose(TarnEditor *editor, const char *path, const char *item) {
    test_ui_click_with(editor, row_of(editor, path), "right", NULL);
    test_ui_click(editor, test_format("hierarchy/rows/menu/%s", item));
}

TEST(the_row_menu_duplicates_deletes_and_copies_between_scenes) {
    TarnEditor *editor = editor_with_tree();
    choose(editor, "/Tree", "edit.duplicate");
    choose(editor, "/Well", "edit.delete");
    assert_int_equal(tarn_entity_child_count(tarn_editor_world(editor), TARN_NO_ENTITY), 3);
    assert_contains(child_names(editor, NULL), "House Tree Tree");
    choose(editor, "/House", "edit.copy");
    test_do(editor, "scene.new", "{'discard': true}");
    test_ui_click_with(editor, "hierarchy/rows", "right", NULL);
    test_ui_click(editor, "hierarchy/menu/edit.paste");
    assert_string_equal(shown_rows(editor), "House Door Knob Lamp");
}

TEST(the_plus_button_and_the_row_menu_create_entities) {
    TarnEditor *editor = panels_editor();
    test_ui_click(editor, "hierarchy/create");
    test_ui_click(editor, "hierarchy/create/menu/empty");
    choose(editor, "/Empty", "create");
    test_ui_click(editor, "hierarchy/rows/menu/create/Lights");
    test_ui_click(editor, "hierarchy/rows/menu/create/Lights/spot_light");
    assert_string_equal(child_names(editor, "/Empty"), "Spot Light");
    assert_string_equal(selected_names(editor), "Spot Light");
}

TEST(a_selection_made_elsewhere_is_revealed_in_a_long_deep_tree) {
    TarnEditor *editor = test_editor("empty");
    const char *deepest = NULL;
    for (int i = 0; i < 2000; i++) {
        deepest = make(editor, test_format("Link%d", i), deepest, NULL);
    }
    test_do(editor, "hierarchy.fold", "{}");
    select_paths(editor, test_format("'%s'", deepest));
    assert_true(test_at(test_ui_widget(editor, row_of(editor, deepest)), "value")->boolean);
    assert_near(test_ui_rect(editor, row_of(editor, deepest)).height, 24, 1);
    assert_near(test_ui_number(editor, "hierarchy/rows"), 2000, 0);
    assert_null(test_ui_find(editor, row_of(editor, "/Link0")));
}

TEST(dropped_models_become_folded_instances) {
    TarnEditor *editor = editor_with_tree();
    write_model("project/assets/rock", 1, NULL);
    write_model("project/assets/stump", 2, NULL);
    test_do(editor, "asset.refresh", "{}");
    test_ui_drag(editor, "assets/items/assets/rock.gltf", row_of(editor, "/Well"));
    assert_string_equal(shown_rows(editor), "House Door Knob Lamp Tree Well rock");
    test_ui_click(editor, part_of(editor, "/Well/rock", "fold"));
    assert_string_equal(shown_rows(editor), "House Door Knob Lamp Tree Well rock Body");
    test_ui_key(editor, "Ctrl+Z");

    test_ui_click(editor, "assets/items/assets/rock.gltf");
    test_ui_click_with(editor, "assets/items/assets/stump.gltf", NULL, "Ctrl");
    drag_to_edge(editor, "assets/items/assets/rock.gltf", "/Tree", 0.1f);
    assert_string_equal(child_names(editor, NULL), "House rock stump Tree Well");
    assert_string_equal(selected_names(editor), "rock stump");
    test_do(editor, "play.start", "{'paused': true}");
    assert_string_equal(shown_rows(editor), "House Door Knob Lamp rock stump Tree Well");
    test_do(editor, "play.stop", "{}");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(child_names(editor, NULL), "House Tree Well");
}

TEST(a_texture_dropped_on_a_row_goes_on_its_entity) {
    TarnEditor *editor = editor_with_tree();
    write_image("project/assets/bark.png", 4);
    test_do(editor, "asset.refresh", "{}");
    test_ui_drag(editor, "assets/items/assets/bark.png", row_of(editor, "/Tree"));
    assert_string_equal(tarn_get(tarn_editor_world(editor), entity_at(editor, "/Tree"), TarnPrimitive)->texture.path,
                        "assets/bark.png");
}
