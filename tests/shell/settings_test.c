#include "helpers.h"

#include <stdlib.h>

static const char *preferences_file(void) {
    return test_format("%s/tarn/preferences.json", getenv("XDG_CONFIG_HOME"));
}

static void find_keys(TarnEditor *editor, const char *search) {
    test_ui_menu(editor, "help.keys");
    test_ui_enter(editor, "preferences/search", search);
}

TEST(project_settings_are_saved_at_once_and_undone) {
    TarnEditor *editor = test_editor("empty");
    test_ui_menu(editor, "file.project_settings");
    test_ui_enter(editor, "project_settings/name", "Quest");
    test_ui_enter(editor, "project_settings/window/width", "800*2");
    const TarnJson *saved = test_json(test_read("project/project.tarn.json"));
    assert_string_equal(test_at(saved, "name")->string, "Quest");
    assert_near(test_at(saved, "window.width")->number, 1600, 0);
    assert_string_equal(test_ui_text(editor, "toolbar/project"), "Quest");
    test_ui_menu(editor, "edit.undo");
    assert_near(test_ui_number(editor, "project_settings/window/width"), 1280, 0);
    test_ui_menu(editor, "edit.undo");
    assert_string_equal(test_ui_text(editor, "toolbar/project"), "project");
}

TEST(preferences_apply_at_once_and_last) {
    TarnEditor *editor = editor_with_crate();
    float height = test_ui_rect(editor, "menu/File").height;
    test_ui_key(editor, "Ctrl+,");
    test_ui_click(editor, "preferences/general/save_before_play");
    test_ui_enter(editor, "preferences/general/interface_size", "150");
    assert_near(test_ui_rect(editor, "menu/File").height, height * 1.5, 1);
    test_ui_click(editor, "toolbar/play");
    assert_contains(test_read("project/scenes/main.scene.json"), "Crate");
    editor = test_editor_reopen(editor);
    assert_near(test_ui_rect(editor, "menu/File").height, height * 1.5, 1);
}

TEST(a_rebound_key_works_lasts_and_can_be_reset) {
    TarnEditor *editor = editor_with_crate();
    test_do(editor, "scene.save", "{}");
    find_keys(editor, "Edit: Delete");
    test_ui_click(editor, "preferences/keys/edit.delete/key");
    test_ui_key(editor, "Ctrl+F12");
    assert_int_equal(count_named(editor, "Crate"), 1);

    editor = test_editor_reopen(editor);
    test_do(editor, "selection.set", "{'entities': ['/Crate']}");
    test_ui_key(editor, "Delete");
    assert_int_equal(count_named(editor, "Crate"), 1);
    test_ui_key(editor, "Ctrl+F12");
    assert_int_equal(count_named(editor, "Crate"), 0);

    find_keys(editor, "Ctrl+F12");
    test_ui_click(editor, "preferences/keys/edit.delete/reset");
    assert_int_equal(tarn_json_count(test_at(test_do(editor, "preferences.get", "{}"), "fields.keys")), 0);
}

TEST(a_key_that_is_taken_leaves_its_old_action_with_a_notice) {
    TarnEditor *editor = editor_with_crate();
    find_keys(editor, "Edit: Delete");
    test_ui_click(editor, "preferences/keys/edit.delete/second_key");
    test_ui_key(editor, "F1");
    assert_true(test_ui_has_toast(editor, "Play: Play"));
    test_ui_click(editor, "dock/preferences/close");
    test_ui_key(editor, "F1");
    assert_int_equal(count_named(editor, "Crate"), 0);
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_EDIT);

    find_keys(editor, "");
    test_ui_click(editor, "preferences/reset_all");
    test_ui_key(editor, "F1");
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_PLAY);
}

TEST(damaged_preferences_give_the_defaults_and_are_not_lost) {
    const char *damaged = "{\"version\": 1, \"interface_size\": 200 \"vsync\": false}";
    test_write(preferences_file(), damaged);
    TarnEditor *editor = test_editor("empty");
    assert_near(test_at(test_do(editor, "preferences.get", "{}"), "fields.interface_size")->number, 100, 0);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "preferences.json:1"), 1);
    test_do(editor, "preferences.set", "{'fields': {'vsync': false}}");
    assert_string_equal(test_read(test_format("%s.unreadable", preferences_file())), damaged);
}

TEST(a_change_keeps_what_another_editor_has_saved_meanwhile) {
    TarnEditor *editor = test_editor("empty");
    test_ui_widget(editor, "menu/File");
    test_write(preferences_file(),
               "{\"version\": 1, \"vsync\": false, \"theme\": \"light\", \"keys\": ["
               "{\"action\": \"terrain.paint\", \"key\": \"P\"}, {\"action\": \"file.new\", \"key\": \"Nokey\"}]}");
    test_do(editor, "preferences.bind", "{'action': 'file.save', 'key': 'F12'}");
    const char *saved = test_read(preferences_file());
    assert_contains(saved, "terrain.paint");
    assert_contains(saved, "\"light\"");
    assert_false(test_at(test_json(saved), "vsync")->boolean);
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "preferences.bind", "{'action': 'file.sav', 'key': 'K'}"),
        "file.save");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "preferences.set", "{'fields': {'interface_size': 0}}");
}
