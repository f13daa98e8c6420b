#include "core/platform.h"
#include "helpers.h"
#include "project/template.h"
#include "shell/recents.h"

#include <stdlib.h>

static const char *recents_file(void) {
    return test_format("%s/tarn/recent_projects.json", getenv("XDG_STATE_HOME"));
}

static void add_project(const char *name) {
    TarnError error;
    assert_ok(tarn_project_create(test_path(name), "empty", NULL, &error));
    tarn_recents_add(test_path(name));
}

static TarnEditor *open_hub(void) {
    TarnEditor *editor = test_editor("empty");
    test_ui_menu(editor, "file.close_project");
    return editor;
}

static const TarnJson *listed(TarnEditor *editor) {
    return test_at(test_do(editor, "hub.list", "{}"), "projects");
}

TEST(close_project_shows_the_hub_and_a_click_leads_back) {
    TarnEditor *editor = editor_with_crate();
    test_ui_menu(editor, "file.close_project");
    test_ui_click(editor, "unsaved/save");
    assert_null(test_ui_find(editor, "menu/File"));
    assert_string_equal(test_ui_text(editor, "hub/projects/0/state"), "Just now");
    test_ui_click(editor, "hub/projects/0");
    assert_int_equal(count_named(editor, "Crate"), 1);
    assert_int_equal(count_selected(editor), 1);
}

TEST(the_hub_keeps_the_newest_32_projects_once_each) {
    for (int number = 0; number < 34; number++) {
        add_project(test_format("game %d", number));
    }
    tarn_recents_add(test_path("game 20/../game 20/"));
    TarnEditor *editor = open_hub();
    const TarnJson *projects = listed(editor);
    assert_int_equal(tarn_json_count(projects), 32);
    assert_string_equal(test_at(projects, "1.name")->string, "game 20");
    assert_string_equal(test_at(projects, "2.name")->string, "game 33");
    assert_string_equal(test_at(projects, "31.name")->string, "game 3");
    assert_string_equal(test_ui_labelled(editor, "hub/", "game 20"), "hub/projects/1/name");

    test_ui_click(editor, "hub/search");
    test_ui_type(editor, "GAME 7");
    assert_non_null(test_ui_labelled(editor, "hub/projects/", "game 7"));
    assert_null(test_ui_labelled(editor, "hub/projects/", "game 20"));
}

TEST(a_missing_project_is_marked_and_can_be_removed) {
    add_project("kept");
    add_project("gone");
    assert_true(tarn_file_remove(test_path("gone"), NULL));
    TarnEditor *editor = open_hub();
    assert_string_equal(test_ui_text(editor, "hub/projects/1/state"), "Missing");
    test_ui_click(editor, "hub/projects/1");
    assert_contains(test_ui_text(editor, "hub/problem"), "gone");
    test_ui_click(editor, "hub/projects/1/remove");
    assert_null(test_ui_labelled(editor, "hub/", "gone"));

    test_ui_click_with(editor, "hub/projects/1", "right", NULL);
    test_ui_click(editor, "hub/projects/1/menu/remove");
    assert_int_equal(tarn_json_count(listed(editor)), 1);
    assert_contains(test_read("kept/project.tarn.json"), "kept");
}

TEST(a_damaged_list_never_stops_the_hub) {
    static const char *const lists[] = {"",
                                        "\xff\xfe\x01",
                                        "{\"projects\": [",
                                        "7",
                                        "{\"version\": 1, \"projects\": 3}",
                                        "{\"projects\": [null, {\"path\": 4}, {\"path\": \"relative\"}]}"};
    TarnEditor *editor = test_editor("empty");
    for (size_t index = 0; index < TARN_COUNT(lists); index++) {
        test_write(recents_file(), lists[index]);
        test_ui_menu(editor, "file.close_project");
        assert_int_equal(tarn_json_count(listed(editor)), 1);
        test_ui_click(editor, "hub/projects/0");
    }
}

TEST(new_project_takes_a_name_a_folder_and_a_template) {
    TarnEditor *editor = open_hub();
    test_ui_click(editor, "hub/new");
    test_ui_type(editor, " Ünïcode \"Quest\" ");
    test_ui_click(editor, "hub/new_project/template/3d_starter");
    test_ui_enter(editor, "hub/new_project/folder", test_path("games/new"));
    test_ui_click(editor, "hub/new_project/create");
    const TarnJson *project = test_json(test_read("games/new/Ünïcode \"Quest\"/project.tarn.json"));
    assert_string_equal(test_at(project, "name")->string, "Ünïcode \"Quest\"");
    assert_contains(test_read("games/new/Ünïcode \"Quest\"/scenes/main.scene.json"), "RigidBody");
    assert_string_equal(test_at(listed(editor), "0.name")->string, "Ünïcode \"Quest\"");
    assert_contains(test_read(test_format("%s/tarn/preferences.json", getenv("XDG_CONFIG_HOME"))), "games/new");
}

TEST(new_project_never_overwrites_a_folder_that_has_content) {
    static const char *const refused[] = {"thesis", "", "..", "a/b", ".hidden"};
    test_write("work/thesis/chapter.txt", "years of work");
    TarnEditor *editor = open_hub();
    test_ui_key(editor, "Ctrl+N");
    test_ui_enter(editor, "hub/new_project/folder", test_path("work"));
    for (size_t index = 0; index < TARN_COUNT(refused); index++) {
        test_ui_enter(editor, "hub/new_project/name", refused[index]);
        test_ui_widget(editor, "hub/new_project/problem");
        assert_false(is_enabled(editor, "hub/new_project/create"));
    }
    TarnDirectory work;
    assert_true(tarn_directory_list(test_arena(), test_path("work"), &work, NULL));
    assert_int_equal(work.count, 1);
    assert_true(tarn_directory_list(test_arena(), test_path("work/thesis"), &work, NULL));
    assert_int_equal(work.count, 1);
}

TEST(open_takes_a_projects_folder_and_refuses_any_other) {
    test_write("photos/cat.txt", "");
    TarnEditor *editor = open_hub();
    test_ui_click(editor, "hub/open");
    test_ui_enter(editor, "file_dialog/name", test_path("photos"));
    assert_contains(test_ui_text(editor, "hub/problem"), "project.tarn.json");

    test_ui_click(editor, "hub/open");
    test_ui_enter(editor, "file_dialog/folder", test_path(""));
    test_ui_click(editor, "file_dialog/files/project");
    test_ui_click(editor, "file_dialog/accept");
    assert_string_equal(test_ui_text(editor, "toolbar/scene"), "main.scene.json");
}
