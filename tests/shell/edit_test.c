#include "command/history.h"
#include "helpers.h"
#include "shell/shell.h"

static double crate_height(TarnEditor *editor) {
    return test_at(test_do(editor, "entity.get", "{'entity': '/Crate'}"), "components.Transform.position.1")->number;
}

static void lift_crate(TarnEditor *editor, int height) {
    test_do(editor, "component.set",
            "{'entities': ['/Crate'], 'type': 'Transform', 'fields': {'position': [0, %d, 0]}}", height);
}

TEST(the_edit_menu_names_its_undo_steps) {
    TarnEditor *editor = editor_with_crate();
    test_do(editor, "entity.rename", "{'entity': '/Crate', 'name': 'Box'}");
    test_ui_click(editor, "menu/Edit");
    assert_contains(test_ui_text(editor, "menu/Edit/edit.undo"), "Undo Rename");
    assert_false(is_enabled(editor, "menu/Edit/edit.redo"));
    test_ui_key(editor, "Escape");
    test_ui_key(editor, "Ctrl+Z");
    assert_int_equal(count_named(editor, "Crate"), 1);
    test_ui_click(editor, "menu/Edit");
    assert_contains(test_ui_text(editor, "menu/Edit/edit.redo"), "Redo Rename");
    test_ui_key(editor, "Escape");
    test_ui_key(editor, "Ctrl+Shift+Z");
    assert_int_equal(count_named(editor, "Box"), 1);
}

TEST(the_history_panel_goes_to_any_step) {
    TarnEditor *editor = editor_with_crate();
    for (int height = 1; height <= 200; height++) {
        lift_crate(editor, height);
    }
    test_ui_menu(editor, "window.history");
    test_ui_click(editor, "history/steps/191");
    assert_near(crate_height(editor), 190, 0);
    test_ui_key(editor, "Down");
    assert_near(crate_height(editor), 191, 0);
    test_ui_key(editor, "Home");
    assert_int_equal(count_named(editor, "Crate"), 0);
    assert_false(tarn_editor_is_modified(editor));
    test_ui_click(editor, "history/steps/3");
    assert_near(crate_height(editor), 2, 0);
}

TEST(entities_are_cut_and_pasted_between_scenes_as_text) {
    TarnEditor *editor = editor_with_crate();
    test_do(editor, "entity.create", "{'name': 'Lid', 'parent': '/Crate'}");
    uint32_t steps = tarn_history_count(editor);
    test_ui_key(editor, "Ctrl+X");
    assert_int_equal(count_named(editor, "Lid"), 0);
    assert_int_equal(tarn_history_count(editor), steps + 1);
    assert_contains(tarn_ui_clipboard(tarn_shell_ui(tarn_shell(editor))), "\"Lid\"");

    test_do(editor, "scene.new", "{'discard': true}");
    test_ui_key(editor, "Ctrl+V");
    assert_int_equal(count_selected(editor), 1);
    test_ui_key(editor, "Ctrl+Shift+V");
    test_do(editor, "entity.get", "{'entity': '/Crate/Crate/Lid'}");

    tarn_ui_set_clipboard(tarn_shell_ui(tarn_shell(editor)), "a shopping list");
    test_ui_key(editor, "Ctrl+V");
    assert_true(test_ui_has_toast(editor, "clipboard"));
    assert_int_equal(tarn_history_count(editor), 2);
}

TEST(duplicate_selects_the_copy_and_select_all_everything) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{}");
    const char *id = test_at(test_do(editor, "entity.create", "{'name': 'Crate'}"), "id")->string;
    test_ui_key(editor, "Ctrl+A");
    test_ui_key(editor, "Ctrl+D");
    assert_string_not_equal(test_at(test_do(editor, "selection.get", "{}"), "entities.0")->string, id);
    assert_string_equal(test_ui_text(editor, "status/entities"), "1 of 2 entities selected");
    test_ui_key(editor, "Ctrl+Shift+A");
    assert_int_equal(count_selected(editor), 0);
}

TEST(the_palette_finds_actions_and_scenes) {
    TarnEditor *editor = editor_with_crate();
    test_write("project/scenes/cave.scene.json", "{\"entities\": [{\"name\": \"Rock\"}]}");
    test_do(editor, "asset.refresh", "{}");
    test_ui_key(editor, "Ctrl+P");
    test_ui_type(editor, "edit delete\n");
    assert_int_equal(count_named(editor, "Crate"), 0);
    assert_null(test_ui_find(editor, "palette/search"));

    test_do(editor, "entity.create", "{'name': 'Crate'}");
    test_do(editor, "selection.set", "{'entities': ['/Crate']}");
    test_ui_key(editor, "Ctrl+P");
    test_ui_key(editor, "Enter");
    assert_int_equal(count_named(editor, "Crate"), 0);

    test_ui_key(editor, "Ctrl+P");
    test_ui_type(editor, "cave\n");
    test_ui_click(editor, "unsaved/discard");
    assert_int_equal(count_named(editor, "Rock"), 1);
}

TEST(the_toolbar_plays_pauses_steps_and_stops) {
    TarnEditor *editor = editor_with_crate();
    test_do(editor, "component.add", "{'entities': ['/Crate'], 'type': 'Collider'}");
    test_do(editor, "component.add", "{'entities': ['/Crate'], 'type': 'RigidBody', 'fields': {'type': 'dynamic'}}");
    lift_crate(editor, 50);
    const char *before = test_scene_text(editor);
    assert_false(is_enabled(editor, "toolbar/play.stop"));
    TarnRect play_button = test_ui_rect(editor, "toolbar/play");

    test_ui_click(editor, "toolbar/play");
    assert_string_equal(test_ui_text(editor, "toolbar/mode"), "Playing");
    assert_near(test_ui_rect(editor, "toolbar/play").x, play_button.x, 0);
    test_ui_wait(editor, 0.25);
    test_ui_click(editor, "toolbar/play.pause");
    assert_string_equal(test_ui_text(editor, "toolbar/mode"), "Paused");
    double paused_at = crate_height(editor);
    assert_true(paused_at < 49.9);
    test_ui_wait(editor, 0.1);
    assert_near(crate_height(editor), paused_at, 0);
    test_ui_click(editor, "toolbar/play.step");
    assert_near(crate_height(editor), paused_at - 0.045, 0.01);

    test_ui_click(editor, "toolbar/play.stop");
    assert_null(test_ui_find(editor, "toolbar/mode"));
    assert_string_equal(test_scene_text(editor), before);
}

TEST(f1_plays_the_open_scene_or_the_game) {
    TarnEditor *editor = editor_with_crate();
    test_do(editor, "scene.save", "{}");
    test_do(editor, "scene.new", "{'path': 'scenes/cave.scene.json'}");
    test_ui_key(editor, "F1");
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_PLAY);
    assert_int_equal(count_named(editor, "Crate"), 0);
    test_ui_key(editor, "F1");
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_EDIT);

    test_ui_click(editor, "toolbar/play_options");
    test_ui_click(editor, "toolbar/play_menu/play.source_start_scene");
    test_ui_key(editor, "F1");
    assert_int_equal(count_named(editor, "Crate"), 1);
    test_ui_key(editor, "F1");
    assert_string_equal(tarn_editor_scene_path(editor), "scenes/cave.scene.json");
}

TEST(f6_and_f7_keep_a_snapshot_apart_from_plays) {
    TarnEditor *editor = editor_with_crate();
    lift_crate(editor, 1);
    test_ui_key(editor, "F1");
    lift_crate(editor, 2);
    test_ui_key(editor, "F6");
    lift_crate(editor, 3);
    test_ui_key(editor, "F7");
    assert_near(crate_height(editor), 2, 0);
    test_ui_key(editor, "F1");
    assert_near(crate_height(editor), 1, 0);
}
