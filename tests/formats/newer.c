// A file from a newer version is refused by name, and no command writes over it.
#include "samples.h"

#include "core/pack.h"
#include "core/platform.h"
#include "game/start.h"
#include "runtime/game_settings.h"
#include "shell/recents.h"
#include "support/editor/programs.h"

#include <string.h>

static const char *make_newer(const char *file) {
    const char *text = replaced(test_read(file), "\"version\": 1", "\"version\": 99");
    test_write(file, text);
    return text;
}

static void assert_names(const char *message, const char *name) {
    assert_contains(message, name);
    assert_contains(message, "version 99");
}

TEST(a_newer_scene_is_neither_opened_nor_saved_over_even_by_force) {
    TarnEditor *editor = sample_editor();
    test_do(editor, "entity.create", "{'name': 'Edit'}");
    const char *newer = make_newer("project/scenes/main.scene.json");
    test_write("project/scenes/other.scene.json", newer);
    static const char *const calls[][2] = {
        {"scene.save", "{}"},
        {"scene.save", "{'overwrite': true}"},
        {"scene.save", "{'path': 'scenes/other.scene.json'}"},
        {"scene.open", "{'path': 'scenes/other.scene.json', 'discard': true}"},
        {"scene.new", "{'path': 'scenes/other.scene.json', 'discard': true, 'overwrite': true}"},
    };
    for (size_t i = 0; i < TARN_COUNT(calls); i++) {
        assert_names(test_refused(editor, TARN_STATUS_FAILED, calls[i][0], "%s", test_quoted(calls[i][1])),
                     ".scene.json");
    }
    assert_string_equal(test_read("project/scenes/main.scene.json"), newer);
    assert_string_equal(test_read("project/scenes/other.scene.json"), newer);
    assert_true(tarn_editor_is_modified(editor));
}

TEST(newer_assets_and_settings_are_left_alone_by_edits_and_by_undo) {
    static const char *const edits[][3] = {
        {"assets/paint.material.json", "asset.set",
         "{'asset': 'assets/paint.material.json', 'fields': {'metallic': 0.5}}"},
        {"assets/red.tga.meta", "asset.configure", "{'asset': 'assets/red.tga', 'settings': {'max_size': 64}}"},
        {"project.tarn.json", "project.set", "{'fields': {'game_version': '2'}}"},
        {"assets/boat.prefab.json", "prefab.apply", "{'entity': '/Boat/Hull/Mast', 'type': 'Spin'}"},
    };
    TarnEditor *editor = sample_editor();
    for (size_t i = 0; i < TARN_COUNT(edits); i++) {
        const char *file = test_format("project/%s", edits[i][0]);
        test_do(editor, edits[i][1], "%s", test_quoted(edits[i][2]));
        const char *newer = make_newer(file);
        assert_names(test_refused(editor, TARN_STATUS_FAILED, "edit.undo", "{}"), edits[i][0]);
        test_do(editor, "asset.refresh", "{}");
        tarn_editor_update(editor, 0);
        TarnError error = {0};
        tarn_editor_execute_text(editor, edits[i][1], test_quoted(edits[i][2]), NULL, &error);
        assert_string_equal(test_read(file), newer);
        assert_names(assert_status(TEST_TARN("check", test_path("project")), 1).output, edits[i][0]);
        test_write(file, replaced(newer, "\"version\": 99", "\"version\": 1"));
        test_do(editor, "asset.refresh", "{}");
    }
}

TEST(moving_an_asset_leaves_a_newer_file_that_names_it_alone) {
    TarnEditor *editor = sample_editor();
    const char *newer =
        test_quoted("{'version': 99, 'entities': [{'components': {'Primitive': {'texture': 'assets/red.tga'}}}]}");
    test_write("project/scenes/newer.scene.json", newer);
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "asset.move", "{'asset': 'assets/red.tga', 'path': 'assets/blue.tga'}");
    assert_string_equal(test_read("project/scenes/newer.scene.json"), newer);
}

TEST(a_merge_refuses_a_newer_material) {
    const char *ours = test_write("ours", "{\"version\": 1, \"roughness\": 0}");
    TestRun run = TEST_TARN("merge", test_write("base", "{\"version\": 1}"), ours,
                            test_write("theirs", "{\"version\": 99}"), "assets/a.material.json");
    assert_names(assert_status(run, 1).errors, "assets/a.material.json (theirs)");
    assert_contains(test_read(ours), "\"version\": 1,");
}

TEST(newer_preferences_recent_projects_and_editor_state_are_left_alone) {
    TarnEditor *editor = sample_editor();
    const char *files[] = {copy_sample("preferences.json", ".home/XDG_CONFIG_HOME/tarn/preferences.json"),
                           copy_sample("recent_projects.json", ".home/XDG_STATE_HOME/tarn/recent_projects.json"),
                           copy_sample("editor.json", "project/.tarn/editor.json")};
    const char *newer[] = {make_newer(files[0]), make_newer(files[1]), make_newer(files[2])};
    test_do(editor, "ui.tree", "{}");
    assert_names(test_refused(editor, TARN_STATUS_FAILED, "preferences.set", "{'fields': {'vsync': false}}"),
                 "preferences.json");
    tarn_recents_add(test_path("project"));
    test_editor_reopen(editor);
    for (size_t i = 0; i < TARN_COUNT(files); i++) {
        assert_string_equal(test_read(files[i]), newer[i]);
        assert_true(test_log_count(TARN_LOG_WARNING, test_format("%s:2:14: this has format version 99", files[i])) > 0);
    }
}

TEST(a_newer_bootstrap_file_and_a_newer_pack_are_named) {
    TarnError error;
    TarnGameSettings settings;
    make_newer(copy_sample("bootstrap.json", "bootstrap.json"));
    assert_false(tarn_bootstrap_read(test_path("bootstrap.json"), &settings, &error));
    assert_names(error.message, "bootstrap.json");

    TarnBuffer pack = {0};
    assert_ok(tarn_file_read(copy_sample("game.pack", "game.pack"), 1 << 20, &pack, &error));
    pack.data[8] = 99;
    assert_ok(tarn_file_save_unsynced(test_path("game.pack"), pack.data, pack.size, &error));
    tarn_buffer_free(&pack);
    assert_null(tarn_pack_open(test_path("game.pack"), &error));
    assert_names(error.message, "game.pack");
}

TEST(a_newer_save_game_is_neither_loaded_nor_saved_over) {
    const char *newer = "{\"version\": 99, \"data\": 1}";
    TarnUserFiles files = {0};
    TarnError error;
    assert_ok(tarn_user_files_write(&files, "saves/autumn.json", newer, strlen(newer), &error));
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){0});
    tarn_game_start(world, &(TarnGameStart){.input = &(TarnInputMap){.actions = {0}}, .files = files});
    assert_null(tarn_game_load(world, "autumn", &error));
    assert_false(tarn_game_save(world, "autumn", "2", &error));
    assert_names(error.message, "autumn.json");
    assert_string_equal(tarn_user_files_read(tarn_game_user_files(world), "saves/autumn.json", NULL)->data, newer);
    tarn_world_destroy(world);
}
