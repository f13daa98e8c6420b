#include "fixtures.h"

#include "asset/art_types.h"
#include "core/platform.h"

static const char *import(TarnEditor *editor, const char *source) {
    return test_at(test_do(editor, "asset.import", "{'source': '%s'}", source), "path")->string;
}

static double number_in_info(TarnEditor *editor, const char *asset, const char *member) {
    return test_at(test_do(editor, "asset.info", "{'asset': '%s'}", asset), member)->number;
}

static uint64_t import_count(TarnEditor *editor) {
    return tarn_asset_database_import_count(tarn_editor_asset_database(editor));
}

TEST(an_import_brings_its_files_along_and_undo_takes_them_all_back) {
    TarnEditor *editor = test_editor("empty");
    write_image("art/Textures/skin.png", 8);
    const char *before = project_listing();
    const TarnJson *result = test_do(editor, "asset.import", "{'source': '%s', 'to': 'assets/kit'}",
                                     write_model("art/crate", 3, "Textures/skin.png"));
    assert_string_equal(test_at(result, "path")->string, "assets/kit/crate.gltf");
    assert_contains(test_read("project/assets/kit/crate.gltf.meta"), test_at(result, "id")->string);
    remove_file("art");
    assert_int_equal(number_in_info(editor, test_at(result, "id")->string, "triangles"), 3);
    assert_int_equal(test_at(test_do(editor, "asset.list", "{'folder': 'assets'}"), "assets")->count, 3);
    assert_false(tarn_editor_is_modified(editor));

    const char *after = project_listing();
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(project_listing(), before);
    assert_int_equal(test_at(test_do(editor, "asset.list", "{'folder': 'assets'}"), "assets")->count, 0);
    test_do(editor, "edit.redo", "{}");
    assert_string_equal(project_listing(), after);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(importing_the_same_file_again_changes_nothing) {
    TarnEditor *editor = test_editor("empty");
    const char *source = write_model("art/crate", 1, NULL);
    const char *id = id_of(editor, import(editor, source));
    assert_string_equal(id_of(editor, import(editor, source)), id);
    test_do(editor, "edit.undo", "{}");
    assert_false(file_exists("project/assets/crate.gltf"));
}

TEST(an_import_never_overwrites_different_content) {
    TarnEditor *editor = test_editor("empty");
    import(editor, write_image("one/wall.png", 8));
    assert_string_equal(import(editor, write_image("two/wall.png", 16)), "assets/wall_2.png");
    assert_string_equal(import(editor, write_image("two/WALL.png", 32)), "assets/WALL_3.png");
    assert_int_equal(loaded_width(tarn_editor_assets(editor), "assets/wall.png"), 8);

    assert_string_equal(import(editor, write_model("one/hut", 1, "wall.png")), "assets/hut.gltf");
    assert_string_equal(import(editor, write_model("two/barn", 2, "wall.png")), "assets/barn/barn.gltf");
    assert_int_equal(loaded_width(tarn_editor_assets(editor), "assets/barn/wall.png"), 16);
}

TEST(files_above_the_source_keep_their_place_inside_the_project) {
    TarnEditor *editor = test_editor("empty");
    write_image("art/textures/skin.png", 8);
    assert_string_equal(import(editor, write_model("art/models/crate", 1, "../textures/skin.png")),
                        "assets/models/crate.gltf");
    assert_true(file_exists("project/assets/textures/skin.png"));
}

TEST(a_file_that_a_model_names_in_another_letter_case_comes_along_with_a_warning) {
    TarnEditor *editor = test_editor("empty");
    write_image("art/textures/skin.png", 8);
    const char *path = import(editor, write_model("art/crate", 1, "Textures/Skin.PNG"));
    assert_string_equal(test_at(test_do(editor, "asset.info", "{'asset': '%s'}", path), "files.0")->string,
                        "assets/textures/skin.png");
    assert_int_equal(
        test_log_count(TARN_LOG_WARNING,
                       "assets/Textures/Skin.PNG differs in letter case from the file assets/textures/skin.png"),
        1);
}

TEST(a_failed_import_names_the_file_and_leaves_nothing) {
    TarnEditor *editor = test_editor("empty");
    const char *before = project_listing();
    const char *model = write_model("art/crate", 4, NULL);
    test_write("art/crate.bin", "short");
    assert_contains(
        test_refused(editor, TARN_STATUS_FAILED, "asset.import", "{'source': '%s', 'to': 'assets/a/b'}", model),
        "crate.gltf");
    assert_contains(
        test_refused(editor, TARN_STATUS_FAILED, "asset.import", "{'source': '%s'}", test_write("art/bad.png", "no")),
        "bad.png");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "asset.import", "{'source': '%s'}", test_path("none.png")),
                    "none.png");
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.import", "{'source': '%s', 'to': '../out'}",
                 write_image("art/a.png", 4));
    assert_string_equal(project_listing(), before);
    assert_false(test_at(test_do(editor, "edit.undo", "{}"), "changed")->boolean);
}

TEST(a_damaged_sound_font_or_prefab_is_refused_by_name) {
    static const char *const names[] = {"noise.ogg", "letters.ttf", "door.prefab.json"};
    TarnEditor *editor = test_editor("empty");
    for (size_t i = 0; i < TARN_COUNT(names); i++) {
        assert_contains(test_refused(editor, TARN_STATUS_FAILED, "asset.import", "{'source': '%s'}",
                                     test_write(names[i], "{ half of a file")),
                        names[i]);
        assert_false(file_exists(test_format("project/assets/%s", names[i])));
    }
}

TEST(a_folder_imports_whole) {
    TarnEditor *editor = test_editor("empty");
    write_image("art/kit/Textures/skin.png", 8);
    write_model("art/kit/crate", 2, "Textures/skin.png");
    const TarnJson *result = test_do(editor, "asset.import", "{'source': '%s'}", test_path("art/kit"));
    assert_string_equal(test_at(result, "assets.2.path")->string, "assets/kit/crate.gltf");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.info", "{'asset': 'crate.gltf'}"),
                    "assets/kit/crate.gltf");
    assert_int_equal(number_in_info(editor, "assets/kit/crate.gltf", "triangles"), 2);
}

TEST(a_second_open_imports_nothing_and_a_damaged_cache_rebuilds_itself) {
    TarnEditor *editor = test_editor("empty");
    const char *id = id_of(editor, import(editor, write_model("art/crate", 2, NULL)));
    assert_int_equal(import_count(editor), 1);
    const char *listing = project_listing();
    editor = test_editor_reopen(editor);
    assert_int_equal(number_in_info(editor, id, "triangles"), 2);
    assert_int_equal(import_count(editor), 0);

    const char *files[] = {test_path(test_format("project/.tarn/cooked/%s", id)),
                           test_path("project/.tarn/assets.index")};
    for (size_t damage = 0; damage < 4; damage++) {
        for (size_t i = 0; i < TARN_COUNT(files); i++) {
            TarnError error;
            TarnBuffer bytes = {0};
            assert_ok(tarn_file_read(files[i], SIZE_MAX / 2, &bytes, &error));
            bytes.data[bytes.size / 2] ^= 1;
            assert_ok(tarn_file_save_unsynced(files[i], bytes.data, bytes.size * damage / 3, &error));
            tarn_buffer_free(&bytes);
        }
        editor = test_editor_reopen(editor);
        assert_int_equal(number_in_info(editor, id, "triangles"), 2);
        assert_int_equal(import_count(editor), 1);
    }
    assert_string_equal(project_listing(), listing);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(import_settings_apply_at_once_undo_and_survive_a_new_source) {
    TarnEditor *editor = test_editor("empty");
    const char *path = import(editor, write_model("art/crate", 1, NULL));
    test_do(editor, "asset.configure", "{'asset': '%s', 'settings': {'scale': 3}}", path);
    assert_near(number_in_info(editor, path, "bounds.max.0"), 3, 1e-5);
    test_do(editor, "edit.undo", "{}");
    assert_near(number_in_info(editor, path, "bounds.max.0"), 1, 1e-5);
    test_do(editor, "edit.redo", "{}");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.configure",
                                 "{'asset': '%s', 'settings': {'scal': 3}}", path),
                    "scale");

    write_model("project/assets/crate", 5, NULL);
    test_do(editor, "asset.refresh", "{}");
    assert_int_equal(number_in_info(editor, path, "triangles"), 5);
    assert_near(number_in_info(editor, path, "bounds.max.0"), 3, 1e-5);
}

TEST(a_meta_file_keeps_what_this_version_does_not_know) {
    TarnEditor *editor = test_editor("empty");
    write_image("project/assets/a.png", 16);
    test_write("project/assets/a.png.meta",
               "\xef\xbb\xbf{\"licence\": \"CC0\",\r\n\"settings\": {\"sharpen\": 2, \"max_size\": 8}}");
    assert_int_equal(loaded_width(tarn_editor_assets(editor), "assets/a.png"), 8);
    test_do(editor, "asset.configure", "{'asset': 'assets/a.png', 'settings': {'max_size': 4}}");
    assert_int_equal(loaded_width(tarn_editor_assets(editor), "assets/a.png"), 4);
    const TarnJson *meta = test_json(test_read("project/assets/a.png.meta"));
    assert_string_equal(test_at(meta, "licence")->string, "CC0");
    assert_int_equal(test_at(meta, "settings.sharpen")->number, 2);
    assert_string_equal(test_at(meta, "id")->string, id_of(editor, "assets/a.png"));
}

TEST(a_meta_file_with_a_merge_conflict_is_reported_and_left_alone) {
    TarnEditor *editor = test_editor("empty");
    const char *id = id_of(editor, import(editor, write_image("a.png", 8)));
    const char *conflict = test_format("{\n\"id\": \"%s\",\n<<<<<<< ours\n}", id);
    test_write("project/assets/a.png.meta", conflict);
    remove_file("project/.tarn");
    editor = test_editor_reopen(editor);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "assets/a.png.meta:3"), 1);
    assert_string_equal(test_read("project/assets/a.png.meta"), conflict);
    assert_string_equal(test_at(test_do(editor, "asset.list", "{'type': 'texture'}"), "assets.0.id")->string, id);
}

TEST(the_list_filters_and_pages) {
    TarnEditor *editor = test_editor("empty");
    for (int i = 0; i < 5; i++) {
        write_image(test_format("project/assets/Wall%d.png", i), 4);
    }
    test_write("project/assets/wall.txt", "text");
    test_write("project/assets/wall.txt~", "backup");
    test_do(editor, "asset.refresh", "{}");
    assert_int_equal(test_at(test_do(editor, "asset.list", "{'search': 'wall'}"), "assets")->count, 6);
    const TarnJson *page = test_do(editor, "asset.list", "{'type': 'texture', 'limit': 3}");
    page = test_do(editor, "asset.list", "{'type': 'texture', 'limit': 3, 'cursor': %s}",
                   test_json_text(test_at(page, "next")));
    assert_string_equal(test_at(page, "assets.0.path")->string, "assets/Wall3.png");
    assert_int_equal(test_at(page, "assets")->count, 2);
}

TEST(extracted_materials_replace_the_models_own_and_can_be_edited) {
    TarnEditor *editor = test_editor("empty");
    TarnAssets *assets = tarn_editor_assets(editor);
    write_image("art/skin.png", 8);
    const char *model = import(editor, write_model("art/crate", 1, "skin.png"));
    const char *before = project_listing();
    const char *path =
        test_at(test_do(editor, "asset.extract_materials", "{'asset': '%s'}", model), "materials.0.path")->string;
    assert_string_equal(path, "assets/crate_Skin.material.json");
    assert_int_equal(test_at(test_do(editor, "asset.extract_materials", "{'asset': '%s'}", model), "materials")->count,
                     0);
    test_do(editor, "asset.set", "{'asset': '%s', 'fields': {'roughness': 0.25}}", path);

    TarnError error;
    const TarnMesh *mesh = tarn_asset_require(assets, tarn_asset_ref(model), &tarn_mesh_type, &error);
    const TarnMaterial *material = tarn_asset_require(assets, mesh->materials[0], &tarn_material_type, &error);
    assert_near(material->roughness, 0.25, 0);
    const TarnTexture *texture =
        tarn_asset_require(assets, material->base_color_map.texture, &tarn_texture_type, &error);
    assert_int_equal(texture->width, 8);
    test_do(editor, "edit.undo", "{}");
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(project_listing(), before);
}

TEST(undoing_the_import_of_a_model_that_was_placed_logs_no_error) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.import", "{'source': '%s'}", write_model("art/hut", 1, NULL));
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/hut.gltf'}");
    const char *steps[] = {"edit.undo", "edit.undo", "asset.refresh", "edit.redo", "edit.redo"};
    for (size_t i = 0; i < TARN_COUNT(steps); i++) {
        test_do(editor, steps[i], "{}");
        tarn_editor_update(editor, 0);
    }
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "") + test_log_count(TARN_LOG_ERROR, ""), 0);
    assert_int_equal(test_at(test_do(editor, "entity.get", "{'entity': '/hut'}"), "children")->count, 1);
}
