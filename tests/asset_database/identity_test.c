// Moves, copies and deletions, in the editor and behind its back.
#include "fixtures.h"

#include "asset/art_types.h"
#include "core/hash.h"

#include <unistd.h>

static TarnEditor *editor_with_wall(void) {
    TarnEditor *editor = test_editor("empty");
    write_image("project/assets/set/wall.png", 8);
    test_do(editor, "asset.refresh", "{}");
    return editor;
}

typedef enum Notice {
    BY_REFRESH,
    BY_REOPENING,
    BY_REOPENING_WITHOUT_CACHE,
    NOTICE_COUNT
} Notice;

static TarnEditor *notice(TarnEditor *editor, Notice how) {
    if (how == BY_REFRESH) {
        test_do(editor, "asset.refresh", "{}");
        return editor;
    }
    if (how == BY_REOPENING_WITHOUT_CACHE) {
        remove_file("project/.tarn");
    }
    return test_editor_reopen(editor);
}

TEST(copies_of_a_folder_get_new_ids_and_references_stay_with_the_originals) {
    TarnEditor *editor = editor_with_wall();
    const char *id = id_of(editor, "assets/set/wall.png");
    for (int how = 0; how < NOTICE_COUNT; how++) {
        // Its name sorts first and is shorter, and its .meta file is made the older one.
        const char *copy = test_format("assets/%d/wall.png", how);
        copy_file("project/assets/set/wall.png", test_format("project/%s", copy));
        copy_file("project/assets/set/wall.png.meta", test_format("project/%s.meta", copy));
        test_write("project/assets/set/wall.png.meta", test_read("project/assets/set/wall.png.meta"));
        editor = notice(editor, how);
        assert_string_equal(path_of(editor, id), "assets/set/wall.png");
        assert_string_not_equal(id_of(editor, copy), id);
        assert_contains(test_read(test_format("project/%s.meta", copy)), id_of(editor, copy));
    }
}

TEST(a_move_in_a_file_manager_keeps_the_id_and_settings_with_or_without_the_meta_file) {
    TarnEditor *editor = editor_with_wall();
    const char *id = id_of(editor, "assets/set/wall.png");
    test_do(editor, "asset.configure", "{'asset': '%s', 'settings': {'max_size': 4}}", id);
    for (int step = 0; step < 2 * NOTICE_COUNT; step++) {
        const char *from = test_format("project/%s", path_of(editor, id));
        const char *to = test_format("assets/folder %d/name%d.png", step, step);
        move_file(from, test_format("project/%s", to));
        if (step % 2) {
            move_file(test_format("%s.meta", from), test_format("project/%s.meta", to));
        }
        editor = notice(editor, step / 2);
        assert_string_equal(path_of(editor, id), to);
        assert_int_equal(loaded_width(tarn_editor_assets(editor), id), 4);
        assert_false(file_exists(test_format("%s.meta", from)));
    }
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(a_file_that_is_moved_and_edited_at_once_is_known_by_its_name) {
    TarnEditor *editor = editor_with_wall();
    const char *id = id_of(editor, "assets/set/wall.png");
    write_image("project/assets/other/wall.png", 16);
    write_image("project/assets/other/floor.png", 32);
    remove_file("project/assets/set/wall.png");
    test_do(editor, "asset.refresh", "{}");
    assert_string_equal(path_of(editor, id), "assets/other/wall.png");
}

TEST(a_new_file_does_not_take_the_id_of_a_deleted_one) {
    TarnEditor *editor = editor_with_wall();
    const char *id = id_of(editor, "assets/set/wall.png");
    remove_file("project/assets/set/wall.png");
    write_image("project/assets/set/floor.png", 16);
    test_do(editor, "asset.refresh", "{}");
    assert_string_not_equal(id_of(editor, "assets/set/floor.png"), id);
}

TEST(a_model_finds_its_files_after_any_of_them_moves) {
    TarnEditor *editor = editor_with_wall();
    write_model("project/assets/hut", 2, "set/wall.png");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "asset.move", "{'asset': 'assets/hut.gltf', 'path': 'assets/models/'}");
    test_do(editor, "asset.move", "{'asset': 'assets/set/wall.png', 'path': 'assets/brick.png'}");
    move_file("project/assets/hut.bin", "project/assets/data/points.bin");
    editor = notice(editor, BY_REOPENING_WITHOUT_CACHE);
    TarnError error;
    const TarnModel *model = tarn_asset_require(tarn_editor_assets(editor), tarn_asset_ref("assets/models/hut.gltf"),
                                                &tarn_model_type, &error);
    assert_ok(model != NULL);
    assert_int_equal(model ? model->textures[0].width : 0, 8);
    assert_string_equal(test_at(test_do(editor, "asset.uses", "{'asset': 'assets/brick.png'}"), "uses.0.path")->string,
                        "assets/models/hut.gltf");
}

TEST(an_asset_that_a_script_field_of_a_closed_scene_names_is_found_after_a_move) {
    TarnEditor *editor = editor_with_wall();
    write_image("project/assets/floor.png", 16);
    const char *wall = id_of(editor, "assets/set/wall.png");
    write_scene("project/scenes/closed.scene.json",
                test_format("'Painter': {'with_id': %s, 'by_hand': ['assets/floor.png']}",
                            reference_to(editor, "assets/set/wall.png")));
    test_do(editor, "asset.refresh", "{}");
    const char *before = project_listing();
    test_do(editor, "edit.batch",
            "{'commands': [{'method': 'asset.move', 'params': {'asset': 'assets/set', 'path': 'assets/new/walls'}},"
            "{'method': 'asset.move', 'params': {'asset': 'assets/floor.png', 'path': 'assets/new/ground.png'}}]}");
    assert_string_equal(path_of(editor, wall), "assets/new/walls/wall.png");
    assert_contains(test_read("project/scenes/closed.scene.json"), "\"by_hand\": [\"assets/new/ground.png\"]");

    TarnError error;
    TarnAssets *game = export_game(editor, "scenes/closed.scene.json", &error);
    assert_ok(game != NULL);
    assert_int_equal(loaded_width(game, wall), 8);
    assert_int_equal(loaded_width(game, "assets/new/ground.png"), 16);
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(project_listing(), before);
}

TEST(the_open_scene_shows_the_new_path_and_stays_saved) {
    TarnEditor *editor = editor_with_wall();
    write_scene("project/scenes/a.scene.json", "'Primitive': {'texture': 'assets/set/wall.png'}");
    test_do(editor, "scene.open", "{'path': 'scenes/a.scene.json'}");
    test_do(editor, "asset.move", "{'asset': 'assets/set/wall.png', 'path': 'assets/brick.png'}");
    test_do(editor, "asset.refresh", "{}");
    assert_contains(test_scene_text(editor), "assets/brick.png");
    assert_false(tarn_editor_is_modified(editor));
    assert_true(test_at(test_do(editor, "edit.undo", "{}"), "changed")->boolean);
    assert_contains(test_scene_text(editor), "assets/set/wall.png");
}

TEST(a_moved_start_scene_stays_open_and_stays_the_start_scene) {
    TarnEditor *editor = test_editor("3d_starter");
    const char *before = project_listing();
    const char *id = id_of(editor, "scenes/main.scene.json");
    test_do(editor, "asset.move", "{'asset': 'scenes/main.scene.json', 'path': 'scenes/first.scene.json'}");
    assert_string_equal(tarn_editor_scene_path(editor), "scenes/first.scene.json");
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(project_listing(), before);
    test_do(editor, "edit.redo", "{}");
    editor = notice(editor, BY_REOPENING_WITHOUT_CACHE);
    assert_string_equal(tarn_editor_scene_path(editor), "scenes/first.scene.json");
    assert_string_equal(id_of(editor, "scenes/first.scene.json"), id);
}

TEST(a_move_that_would_lose_or_break_something_is_refused) {
    TarnEditor *editor = editor_with_wall();
    write_image("project/assets/floor.png", 4);
    test_do(editor, "asset.refresh", "{}");
    const char *before = project_listing();
    const char *format = "{'asset': 'assets/set/wall.png', 'path': '%s'}";
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "asset.move", format, "assets/floor.png"),
                    "exists already");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "asset.move", format, "assets/Floor.png"), "letter case");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "asset.move", format, "assets/wall"), "extension");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.move", format, "../wall.png");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.move", format, "assets/.hidden/wall.png");
    assert_contains(
        test_refused(editor, TARN_STATUS_FAILED, "asset.move", "{'asset': 'assets/set', 'path': 'assets/set/in'}"),
        "itself");
    assert_string_equal(project_listing(), before);
}

TEST(delete_first_lists_the_uses_and_undo_mends_them) {
    TarnEditor *editor = editor_with_wall();
    const char *id = id_of(editor, "assets/set/wall.png");
    write_scene("project/scenes/closed.scene.json", "'Primitive': {'texture': 'assets/set/wall.png'}");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Unsaved', 'components': {'Primitive': {'texture': '%s'}}}", id);
    assert_int_equal(loaded_width(tarn_editor_assets(editor), id), 8);
    const char *message = test_refused(editor, TARN_STATUS_FAILED, "asset.delete", "{'asset': 'assets/set'}");
    assert_contains(message, "scenes/main.scene.json (Unsaved: Primitive.texture)");
    assert_contains(message, "scenes/closed.scene.json (Holder: Primitive.texture)");

    test_do(editor, "asset.delete", "{'asset': '%s', 'force': true}", id);
    assert_false(file_exists("project/assets/set/wall.png.meta"));
    assert_int_equal(loaded_width(tarn_editor_assets(editor), id), 0);
    assert_contains(test_scene_text(editor), id);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "assets/set/wall.png"), 1);
    test_do(editor, "edit.undo", "{}");
    assert_int_equal(loaded_width(tarn_editor_assets(editor), id), 8);
}

TEST(undoing_a_move_keeps_what_an_artist_saved_since) {
    TarnEditor *editor = editor_with_wall();
    test_do(editor, "asset.move", "{'asset': 'assets/set/wall.png', 'path': 'assets'}");
    write_image("project/assets/wall.png", 32);
    test_do(editor, "edit.undo", "{}");
    assert_int_equal(loaded_width(tarn_editor_assets(editor), "assets/set/wall.png"), 32);
}

TEST(a_duplicate_has_the_settings_and_an_id_of_its_own) {
    TarnEditor *editor = editor_with_wall();
    test_do(editor, "asset.configure", "{'asset': 'assets/set/wall.png', 'settings': {'max_size': 4}}");
    const TarnJson *copy = test_do(editor, "asset.duplicate", "{'asset': 'assets/set/wall.png'}");
    assert_string_equal(test_at(copy, "path")->string, "assets/set/wall_2.png");
    assert_string_not_equal(test_at(copy, "id")->string, id_of(editor, "assets/set/wall.png"));
    assert_int_equal(loaded_width(tarn_editor_assets(editor), test_at(copy, "id")->string), 4);
}

TEST(a_link_that_leads_out_of_the_project_is_no_asset) {
    TarnEditor *editor = editor_with_wall();
    assert_int_equal(symlink(write_image("outside/secret.png", 4), test_path("project/assets/link.png")), 0);
    assert_int_equal(symlink(test_path("outside"), test_path("project/assets/folder")), 0);
    test_do(editor, "asset.refresh", "{}");
    assert_int_equal(test_at(test_do(editor, "asset.list", "{'type': 'texture'}"), "assets")->count, 1);
    assert_int_equal(loaded_width(tarn_editor_assets(editor), "assets/folder/secret.png"), 0);
    assert_int_equal(loaded_width(tarn_editor_assets(editor), "../outside/secret.png"), 0);
    test_refused(editor, TARN_STATUS_FAILED, "asset.move",
                 "{'asset': 'assets/set/wall.png', 'path': 'assets/folder/wall.png'}");
    assert_false(file_exists("outside/wall.png"));
}

static void run_random_command(TarnEditor *editor, TarnRandom *random) {
    const TarnJson *list = test_at(test_do(editor, "asset.list", "{'folder': 'assets'}"), "assets");
    const char *asset =
        list->count ? test_at(tarn_json_at(list, tarn_random_below(random, list->count)), "id")->string : "none";
    uint32_t folder = tarn_random_below(random, 3);
    uint32_t name = tarn_random_below(random, 4);
    const char *commands[][2] = {
        {"asset.import",
         test_format("{\"source\": \"%s\", \"to\": \"assets/%u\"}", write_image("a.png", 4 + (int)name), folder)},
        {"asset.move", test_format("{\"asset\": \"%s\", \"path\": \"assets/%u/%u.png\"}", asset, folder, name)},
        {"asset.move", test_format("{\"asset\": \"assets/%u\", \"path\": \"assets/%u\"}", folder, name)},
        {"asset.duplicate", test_format("{\"asset\": \"%s\"}", asset)},
        {"asset.delete", test_format("{\"asset\": \"%s\"}", asset)},
        {"asset.configure", test_format("{\"asset\": \"%s\", \"settings\": {\"max_size\": %u}}", asset, name)},
    };
    uint32_t choice = tarn_random_below(random, TARN_COUNT(commands));
    tarn_editor_execute_text(editor, commands[choice][0], commands[choice][1], NULL, &(TarnError){0});
}

TEST(random_file_commands_all_undo_and_redo_to_the_same_files) {
    TarnEditor *editor = editor_with_wall();
    const char *before = project_listing();
    TarnRandom random = {4};
    for (int i = 0; i < 120; i++) {
        run_random_command(editor, &random);
    }
    const char *after = project_listing();
    int steps = 0;
    while (test_at(test_do(editor, "edit.undo", "{}"), "changed")->boolean) {
        steps++;
    }
    assert_true(steps > 50);
    assert_string_equal(project_listing(), before);
    for (int i = 0; i < steps; i++) {
        test_do(editor, "edit.redo", "{}");
    }
    assert_string_equal(project_listing(), after);
}

TEST(settings_follow_a_file_whose_old_folder_was_renamed_after_it_left) {
    TarnEditor *editor = editor_with_wall();
    const char *id = id_of(editor, "assets/set/wall.png");
    test_do(editor, "asset.configure", "{'asset': '%s', 'settings': {'max_size': 4}}", id);
    move_file("project/assets/set/wall.png", "project/assets/brick.png");
    move_file("project/assets/set", "project/assets/old");
    test_do(editor, "asset.refresh", "{}");
    assert_int_equal(loaded_width(tarn_editor_assets(editor), id), 4);
    assert_false(file_exists("project/assets/old/wall.png.meta"));
}

static int metas_naming(const char *folder, const char *named, int count) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        const TarnJson *meta = test_json(test_read(test_format("project/assets/%s/%d.txt.meta", folder, i)));
        found += tarn_text_equal(test_at(meta, "path")->string, test_format("assets/%s/%d.txt", named, i));
    }
    return found;
}

TEST(a_large_move_does_not_wait_for_its_meta_files_and_they_catch_up) {
    const int count = 80;
    TarnEditor *editor = test_editor("empty");
    for (int i = 0; i < count; i++) {
        test_write(test_format("project/assets/old/%d.txt", i), test_format("%d", i));
    }
    test_do(editor, "asset.refresh", "{}");
    const char *id = id_of(editor, "assets/old/7.txt");
    test_do(editor, "asset.move", "{'asset': 'assets/old', 'path': 'assets/new'}");
    assert_true(metas_naming("new", "old", count) > count / 2);
    test_do(editor, "asset.duplicate", "{'asset': 'assets/new', 'path': 'assets/old'}");
    assert_string_equal(path_of(editor, id), "assets/new/7.txt");
    for (int i = 0; i < count; i++) {
        tarn_editor_update(editor, 0);
    }
    assert_int_equal(metas_naming("new", "new", count), count);
    assert_string_equal(path_of(editor, id), "assets/new/7.txt");
}
