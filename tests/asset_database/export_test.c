// Packs, tarn check, tarn cook and tarn pack.
#include "fixtures.h"

#include "core/hash.h"
#include "core/platform.h"

#include <string.h>

static TarnEditor *editor_with_level(const char *components) {
    TarnEditor *editor = test_editor("empty");
    write_image("project/assets/Wall.png", 8);
    write_image("project/assets/unused.png", 4);
    write_scene("project/scenes/level.scene.json", components);
    test_do(editor, "asset.refresh", "{}");
    return editor;
}

static TarnId hash_of(const char *name) {
    TarnError error;
    TarnBuffer bytes = {0};
    assert_ok(tarn_file_read(test_path(name), SIZE_MAX / 2, &bytes, &error));
    TarnId hash = tarn_hash_bytes(bytes.data, bytes.size);
    tarn_buffer_free(&bytes);
    return hash;
}

TEST(a_pack_holds_just_what_is_reached_and_repeats_exactly) {
    TarnEditor *editor = editor_with_level("'MeshRenderer': {'mesh': 'assets/hut.gltf#mesh/Body'}");
    write_model("project/assets/hut", 1, NULL);
    test_write("project/assets/brick.material.json", "{\"base_color_map\": {\"texture\": \"assets/Wall.png\"}}");
    test_do(editor, "asset.configure",
            "{'asset': 'assets/hut.gltf', 'settings': {'materials': [{'name': 'Skin', 'material': "
            "'assets/brick.material.json'}]}}");
    TarnError error;
    TarnAssets *game = export_game(editor, "scenes/level.scene.json", &error);
    assert_ok(game != NULL);
    assert_int_equal(tarn_assets_source(game)->catalog->entries.count, 4);
    assert_int_equal(loaded_width(game, "assets/Wall.png"), 8);
    assert_null(tarn_assets_type_of(game, tarn_asset_ref("assets/hut.bin")));

    TarnId first = hash_of("game/game.pack");
    remove_file("project/.tarn");
    assert_ok(export_game(test_editor_reopen(editor), "scenes/level.scene.json", &error) != NULL);
    assert_true(tarn_id_equal(hash_of("game/game.pack"), first));
}

TEST(a_broken_reference_stops_the_export_by_name_and_leaves_the_last_pack) {
    TarnEditor *editor = editor_with_level("'Primitive': {'texture': 'assets/Wall.png'}");
    TarnError error;
    assert_ok(export_game(editor, "scenes/level.scene.json", &error) != NULL);
    TarnId good = hash_of("game/game.pack");
    test_write("project/assets/Wall.png", "damaged");
    assert_null(export_game(editor, "scenes/level.scene.json", &error));
    assert_contains(error.message, "assets/Wall.png");
    remove_file("project/assets/Wall.png");
    assert_null(export_game(editor, "scenes/level.scene.json", &error));
    assert_contains(error.message, "scenes/level.scene.json:2:");
    assert_contains(error.message, "entity \"Holder\", Primitive.texture: the asset assets/Wall.png is missing");
    assert_true(tarn_id_equal(hash_of("game/game.pack"), good));
}

TEST(a_reference_in_another_letter_case_works_alike_in_the_editor_and_the_export) {
    TarnEditor *editor = editor_with_level("'Primitive': {'texture': 'assets/wall.PNG'}");
    const char *mismatch = "assets/wall.PNG differs in letter case from the file assets/Wall.png";
    assert_int_equal(loaded_width(tarn_editor_assets(editor), "assets/wall.PNG"), 8);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, mismatch), 1);
    TarnError error;
    TarnAssets *game = export_game(editor, "scenes/level.scene.json", &error);
    assert_ok(game != NULL);
    assert_int_equal(loaded_width(game, "assets/wall.PNG"), 8);
    TestRun check = run_tarn("check", test_path("project"), NULL, NULL);
    assert_int_equal(check.status, 0);
    assert_contains(check.output, mismatch);
}

TEST(folders_and_patterns_are_exported_from_anywhere_in_the_project) {
    TarnEditor *editor = editor_with_level("");
    test_write("project/data/en/words.txt", "hello");
    TarnError error;
    assert_int_equal(tarn_assets_source(export_game(editor, "assets", &error))->catalog->entries.count, 2);
    assert_int_equal(tarn_assets_source(export_game(editor, "assets/W*.png", &error))->catalog->entries.count, 1);
    const TarnBuffer *words = tarn_asset_require(export_game(editor, "data/**/*.txt", &error),
                                                 tarn_asset_ref("data/en/words.txt"), &tarn_file_type, &error);
    assert_string_equal(words->data, "hello");
    assert_null(export_game(editor, "assets/none", &error));
    assert_null(export_game(editor, "../project2", &error));

    assert_true(tarn_path_matches_pattern("a/b.png", "a/**/b.png"));
    assert_true(tarn_path_matches_pattern("a/x/y/b.png", "**.png"));
    assert_false(tarn_path_matches_pattern("a/x/b.png", "a/*.png"));
    assert_false(tarn_path_matches_pattern("a/xb.png", "a/**/b.png"));
}

TEST(check_reports_each_problem_and_changes_nothing) {
    editor_with_level("'Primitive': {'texture': 'assets/gone.png', 'material': 'assets/Wall.png'}");
    copy_file("project/assets/Wall.png", "project/assets/copy.png");
    copy_file("project/assets/Wall.png.meta", "project/assets/copy.png.meta");
    test_write("project/assets/bad.png", "damaged");
    test_write("project/scenes/cut.scene.json", "{\"entities\": [");
    const char *twin = "{\"id\": \"5f0c1e9a7b3d4c28a1e6f09b2d7c8e34\", \"name\": \"Twin\"}";
    test_write("project/scenes/twins.scene.json", test_format("{\"entities\": [%s, %s]}", twin, twin));
    const char *before = project_listing();
    TestRun run = run_tarn("check", test_path("project"), NULL, NULL);
    assert_int_equal(run.status, 1);
    assert_contains(run.output, "assets/gone.png is missing");
    assert_contains(run.output, "assets/Wall.png is a texture, and a material is needed");
    assert_contains(run.output, "assets/copy.png.meta: duplicate id");
    assert_contains(run.output, "assets/bad.png");
    assert_contains(run.output, "scenes/cut.scene.json:1:");
    assert_contains(run.output, "5f0c1e9a7b3d4c28a1e6f09b2d7c8e34");
    assert_contains(run.output, "6 problems");
    assert_string_equal(project_listing(), before);
}

TEST(check_passes_a_new_project_and_a_games_own_components) {
    test_editor("3d_starter");
    write_scene("project/scenes/own.scene.json", "'Door': {'next': 'scenes/main.scene.json'}");
    TestRun run = run_tarn("check", test_path("project"), NULL, NULL);
    assert_contains(run.output, "No problems");
    assert_int_equal(run.status, 0);
}

TEST(a_cooked_loose_file_wins_over_the_pack) {
    TarnEditor *editor = editor_with_level("'Primitive': {'texture': 'assets/Wall.png'}");
    TarnError error;
    TarnAssets *game = export_game(editor, "scenes/level.scene.json", &error);
    TestRun run = run_tarn("cook", write_image("project/assets/Wall.png", 32), "--out", test_path("game"));
    assert_int_equal(run.status, 0);
    assert_string_equal(run.output, test_format("%s\n", test_path("game/assets/Wall.png.cooked")));
    assert_int_equal(loaded_width(game, "assets/Wall.png"), 32);
}

TEST(the_packager_builds_lists_by_size_and_extracts) {
    test_write("in/small.txt", "small");
    write_image("in/deep/large.png", 64);
    const char *pack = test_path("a.pack");
    assert_int_equal(run_tarn("pack", "build", pack, test_path("in")).status, 0);
    assert_contains(strstr(run_tarn("pack", "list", pack, NULL).output, "deep/large.png"), "small.txt");
    assert_int_equal(run_tarn("pack", "extract", pack, test_path("out")).status, 0);
    assert_true(tarn_id_equal(hash_of("out/deep/large.png"), hash_of("in/deep/large.png")));
    assert_int_equal(run_tarn("pack", "extract", pack, NULL).status, 2);
    TestRun run = run_tarn("pack", "verify", test_path("in/small.txt"), NULL);
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "small.txt: not a Tarn pack");
}
