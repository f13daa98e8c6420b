#include "command/history.h"
#include "core/platform.h"
#include "helpers.h"
#include "shell/shell.h"
#include "support/editor/programs.h"

#define MAIN_SCENE "project/scenes/main.scene.json"
#define EMPTY_SCENE "{\"version\": 1, \"entities\": [{\"name\": \"Rock\"}]}"

static bool exists(const char *name) {
    return tarn_file_info(test_path(name)).kind != TARN_FILE_MISSING;
}

TEST(the_title_marks_unsaved_edits_until_ctrl_s) {
    TarnEditor *editor = editor_with_crate();
    assert_string_equal(test_ui_text(editor, "toolbar/scene"), "main.scene.json*");
    test_ui_key(editor, "Ctrl+S");
    assert_string_equal(test_ui_text(editor, "toolbar/scene"), "main.scene.json");
    assert_contains(test_read(MAIN_SCENE), "Crate");
    assert_contains(test_ui_text(editor, "status/message"), "Saved scenes/main.scene.json");
}

TEST(nothing_drops_unsaved_edits_without_asking) {
    static const char *const actions[] = {"file.new", "file.close_project"};
    TarnEditor *editor = editor_with_crate();
    test_write("project/scenes/cave.scene.json", EMPTY_SCENE);
    for (size_t index = 0; index < TARN_COUNT(actions); index++) {
        test_ui_menu(editor, actions[index]);
        test_ui_click(editor, "unsaved/cancel");
        test_ui_menu(editor, actions[index]);
        test_ui_widget(editor, "unsaved/discard");
        test_ui_key(editor, "Escape");
    }
    test_ui_key(editor, "Ctrl+O");
    test_ui_double_click(editor, "file_dialog/files/cave.scene.json");
    test_ui_click(editor, "unsaved/cancel");
    assert_null(test_ui_find(editor, "unsaved/cancel"));
    assert_int_equal(count_named(editor, "Crate"), 1);
    assert_true(tarn_editor_is_modified(editor));
}

TEST(the_question_can_save_or_discard) {
    TarnEditor *editor = editor_with_crate();
    test_write("project/scenes/cave.scene.json", EMPTY_SCENE);
    test_do(editor, "file.open", "{'path': 'scenes/cave.scene.json'}");
    test_ui_key(editor, "Enter");
    assert_contains(test_read(MAIN_SCENE), "Crate");
    assert_int_equal(count_named(editor, "Rock"), 1);

    test_do(editor, "entity.create", "{'name': 'Barrel'}");
    test_ui_key(editor, "F1");
    test_ui_key(editor, "Ctrl+N");
    test_ui_click(editor, "unsaved/discard");
    assert_string_equal(test_read("project/scenes/cave.scene.json"), EMPTY_SCENE);
    assert_string_equal(test_ui_text(editor, "toolbar/scene"), "Untitled");
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_EDIT);
}

TEST(a_save_that_fails_shows_why_and_goes_no_further) {
    TarnEditor *editor = editor_with_crate();
    test_do(editor, "scene.save", "{'path': 'levels/one.scene.json'}");
    test_do(editor, "entity.create", "{'name': 'Barrel'}");
    assert_true(tarn_file_remove(test_path("project/levels"), NULL));
    test_write("project/levels", "a file where the folder was");
    test_ui_key(editor, "Ctrl+N");
    test_ui_click(editor, "unsaved/save");
    assert_true(test_ui_has_toast(editor, "levels"));
    assert_int_equal(count_named(editor, "Barrel"), 1);
    assert_string_equal(test_ui_text(editor, "toolbar/scene"), "one.scene.json*");
}

TEST(an_untitled_scene_asks_for_a_name_before_it_goes) {
    TarnEditor *editor = test_editor("empty");
    test_ui_key(editor, "Ctrl+N");
    test_do(editor, "entity.create", "{'name': 'Crate'}");
    test_ui_key(editor, "Ctrl+N");
    test_ui_click(editor, "unsaved/save");
    test_ui_click(editor, "file_dialog/cancel");
    assert_int_equal(count_named(editor, "Crate"), 1);

    test_ui_key(editor, "Ctrl+N");
    test_ui_click(editor, "unsaved/save");
    test_ui_type(editor, "höhle 1\n");
    assert_contains(test_read("project/scenes/höhle 1.scene.json"), "Crate");
    assert_int_equal(count_named(editor, "Crate"), 0);
}

TEST(save_as_completes_the_ending_and_asks_before_replacing) {
    TarnEditor *editor = editor_with_crate();
    test_write("project/scenes/cave.scene.json", EMPTY_SCENE);
    test_ui_menu(editor, "file.save_as");
    assert_string_equal(test_ui_text(editor, "file_dialog/name"), "main.scene.json");
    test_ui_enter(editor, "file_dialog/name", "cave.json");
    assert_contains(test_ui_text(editor, "file_dialog/problem"), "already exists");
    assert_string_equal(test_read("project/scenes/cave.scene.json"), EMPTY_SCENE);
    test_ui_click(editor, "file_dialog/accept");
    assert_contains(test_read("project/scenes/cave.scene.json"), "Crate");
    assert_string_equal(tarn_editor_scene_path(editor), "scenes/cave.scene.json");
}

TEST(the_built_in_dialog_browses_filters_and_makes_folders) {
    TarnEditor *editor = editor_with_crate();
    test_write("project/scenes/notes.txt", "");
    test_ui_key(editor, "Ctrl+Shift+S");
    assert_null(test_ui_find(editor, "file_dialog/files/notes.txt"));
    test_ui_click(editor, "file_dialog/up");
    test_ui_double_click(editor, "file_dialog/files/scenes");
    test_ui_enter(editor, "file_dialog/folder", "nowhere");
    assert_contains(test_ui_text(editor, "file_dialog/problem"), "nowhere");
    test_ui_click(editor, "file_dialog/new_folder");
    test_ui_type(editor, "world 2\n");
    assert_contains(test_ui_text(editor, "file_dialog/folder"), "scenes/world 2");
    test_ui_click(editor, "file_dialog/accept");
    assert_true(exists("project/scenes/world 2/main.scene.json"));
}

TEST(a_broken_scene_is_reported_and_the_open_one_stays) {
    TarnEditor *editor = editor_with_crate();
    test_write("project/scenes/broken.scene.json", "{\"entities\": [");
    test_ui_key(editor, "Ctrl+O");
    test_ui_type(editor, "broken.scene.json\n");
    test_ui_click(editor, "unsaved/discard");
    assert_true(test_ui_has_toast(editor, "broken.scene.json:1"));
    assert_int_equal(count_named(editor, "Crate"), 1);
}

TEST(a_change_on_disk_under_unsaved_edits_asks_which_to_keep) {
    TarnEditor *editor = editor_with_crate();
    test_write(MAIN_SCENE, EMPTY_SCENE);
    test_do(editor, "asset.refresh", "{}");
    test_ui_wait(editor, 0.02);
    test_ui_widget(editor, "conflict/keep");
    test_ui_key(editor, "Escape");
    assert_null(test_ui_find(editor, "conflict/keep"));
    assert_int_equal(count_named(editor, "Crate"), 1);

    test_write(MAIN_SCENE, EMPTY_SCENE "\n");
    test_do(editor, "asset.refresh", "{}");
    test_ui_wait(editor, 0.02);
    test_ui_click(editor, "conflict/reload");
    assert_int_equal(count_named(editor, "Rock"), 1);
}

TEST(build_saves_and_exports_and_shows_a_failure) {
    assert_status(TEST_TARN("new", test_path("project"), "--template", "empty"), 0);
    TestServer *server = test_server_start(test_path("project"));
    test_server_do(server, "entity.create", "{'name': 'Crate'}");
    test_server_do(server, "ui.key", "{'key': 'Ctrl+B'}");
    test_server_do(server, "ui.type", "{'text': 'assets\\n'}");
    const TarnJson *error = test_server_do(server, "ui.tree", "{'prefix': 'build/error'}");
    assert_contains(test_at(error, "widgets.0.label")->string, "own files");
    test_server_do(server, "ui.click", "{'widget': 'build/folder', 'count': 3}");
    test_server_do(server, "ui.type", "{'text': 'out'}");
    test_server_do(server, "ui.click", "{'widget': 'build/build'}");
    const TarnJson *total = test_server_do(server, "ui.tree", "{'prefix': 'build/sizes/total'}");
    assert_contains(test_json_text(total), " MB");
    test_server_do(server, "ui.click", "{'widget': 'build/done'}");
    test_server_stop(server);
    assert_true(exists("project/out/project"));
    assert_contains(test_read(MAIN_SCENE), "Crate");
}

TEST(a_file_dropped_on_the_window_is_imported_once) {
    TarnEditor *editor = test_editor("empty");
    TarnVec2 point = test_ui_center(editor, "menu/File");
    const char *source = test_write("desktop/red.material.json", "{\"version\": 1}");
    SDL_Event event = {.drop = {.type = SDL_EVENT_DROP_FILE, .x = point.x, .y = point.y, .data = source}};
    tarn_ui_queue_event(tarn_shell_ui(tarn_shell(editor)), &event, 1);
    assert_true(test_ui_has_toast(editor, "Imported red.material.json"));
    assert_int_equal(tarn_history_count(editor), 1);
    assert_true(exists("project/assets/red.material.json"));
}
