#include "command/history.h"
#include "core/platform.h"
#include "project/project.h"
#include "support/editor/session.h"

#define PROJECT_FILE "project/" TARN_PROJECT_FILE

static const TarnJson *setting(TarnEditor *editor, const char *path) {
    return test_at(test_at(test_do(editor, "project.get", "{}"), "fields"), path);
}

TEST(a_change_is_saved_at_once_and_undo_brings_back_the_same_bytes) {
    TarnEditor *editor = test_editor("empty");
    const char *by_hand = "// Ours.\r\n{\"version\": 1, \"name\": \"Tides\", \"input\": {\"jump\": [\"Space\"]},\r\n"
                          " \"window\": {\"height\": 500, \"opacity\": 0.5}}";
    test_write(PROJECT_FILE, by_hand);
    test_do(editor, "project.set", "{'fields': {'window': {'width': 800}, 'include': ['assets/music']}}");
    const char *changed = test_read(PROJECT_FILE);
    const TarnJson *file = test_json(changed);
    assert_near(test_at(file, "window.width")->number, 800, 0);
    assert_near(test_at(file, "window.height")->number, 500, 0);
    assert_near(test_at(file, "window.opacity")->number, 0.5, 0);
    assert_string_equal(test_at(file, "input.jump.0")->string, "Space");
    assert_false(tarn_editor_is_modified(editor));

    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_read(PROJECT_FILE), by_hand);
    assert_near(setting(editor, "window.width")->number, 1280, 0);
    test_do(editor, "edit.redo", "{}");
    assert_string_equal(test_read(PROJECT_FILE), changed);
    assert_string_equal(setting(test_editor_reopen(editor), "include.0")->string, "assets/music");
}

TEST(a_refused_or_idle_change_leaves_no_trace) {
    TarnEditor *editor = test_editor("empty");
    const char *before = test_read(PROJECT_FILE);
    static const char *const cases[][2] = {
        {"{\"name\": \"A\", \"windwo\": {}}", "window"},
        {"{\"window\": {\"width\": 0}}", "width"},
        {"{\"name\": \"\"}", "empty"},
        {"{\"start_scene\": \"scenes/none.scene.json\"}", "none.scene.json"},
    };
    for (size_t index = 0; index < TARN_COUNT(cases); index++) {
        const char *message =
            test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "project.set", "{'fields': %s}", cases[index][0]);
        assert_contains(message, cases[index][1]);
    }
    test_do(editor, "project.set", "{'fields': {'name': 'project'}}");
    assert_string_equal(test_read(PROJECT_FILE), before);
    assert_int_equal(tarn_history_count(editor), 0);
}

TEST(an_edit_from_outside_is_taken_in_and_a_half_written_one_is_waited_out) {
    TarnEditor *editor = test_editor("empty");
    test_write(PROJECT_FILE, "{\"name\": \"Tides\"}");
    tarn_editor_update(editor, 0);
    assert_string_equal(setting(editor, "name")->string, "Tides");

    test_write(PROJECT_FILE, "{\"name\": \"Ti");
    tarn_editor_update(editor, 0);
    tarn_editor_update(editor, 0);
    assert_string_equal(setting(editor, "name")->string, "Tides");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, TARN_PROJECT_FILE ":1:"), 1);
    test_refused(editor, TARN_STATUS_FAILED, "project.set", "{'fields': {'game_version': '2'}}");
    assert_string_equal(test_read(PROJECT_FILE), "{\"name\": \"Ti");
}

TEST(the_start_scene_decides_what_opens) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "scene.new", "{'path': 'scenes/title.scene.json'}");
    test_do(editor, "scene.save", "{}");
    test_do(editor, "project.set", "{'fields': {'start_scene': 'scenes/title.scene.json'}}");
    editor = test_editor_reopen(editor);
    assert_string_equal(tarn_editor_scene_path(editor), "scenes/title.scene.json");
}

TEST(a_project_from_a_newer_tarn_is_refused_untouched) {
    test_write("future/" TARN_PROJECT_FILE, "{\"version\": 99}");
    test_write("future/assets/notes.txt", "");
    TarnError error;
    assert_null(tarn_project_open_editor(test_path("future"), &error));
    assert_contains(error.message, "99");
    assert_int_equal(tarn_file_info(test_path("future/assets/notes.txt.meta")).kind, TARN_FILE_MISSING);
}

TEST(a_project_opens_by_its_file_and_survives_a_missing_start_scene) {
    TarnError error;
    TarnEditor *editor = tarn_project_open_editor(test_write("bare/" TARN_PROJECT_FILE, "{}"), &error);
    assert_ok(editor != NULL);
    assert_null(tarn_editor_scene_path(editor));
    assert_string_equal(tarn_project_settings(editor)->name.text, "bare");
    tarn_editor_destroy(editor);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "start scene"), 1);
}

TEST(the_start_scene_is_followed_when_it_moves) {
    TarnEditor *editor = test_editor("3d_starter");
    test_do(editor, "asset.move", "{'asset': 'scenes/main.scene.json', 'path': 'scenes/yard.scene.json'}");
    editor = test_editor_reopen(editor);
    assert_string_equal(tarn_editor_scene_path(editor), "scenes/yard.scene.json");
}
