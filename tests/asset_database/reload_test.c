#include "fixtures.h"

#include "asset/art_types.h"
#include "core/platform.h"
#include "project/assets/open_scene.h"

#include <SDL3/SDL.h>

// Only a guard against a hang.
#define PATIENCE_MILLISECONDS 30000

static SDL_Semaphore *wakes;

static void wake(void) {
    SDL_SignalSemaphore(wakes);
}

static TarnEditor *watching_editor(void) {
    wakes = wakes ? wakes : SDL_CreateSemaphore(0);
    TarnEditor *editor = test_editor("empty");
    write_image("project/assets/wall.png", 8);
    test_do(editor, "asset.refresh", "{}");
    tarn_asset_database_set_waker(tarn_editor_asset_database(editor), wake);
    assert_int_equal(loaded_width(tarn_editor_assets(editor), "assets/wall.png"), 8);
    return editor;
}

// As an idle window does: it updates only when it is woken.
#define SLEEP_UNTIL(editor, condition)                                                                                 \
    while (!(condition)) {                                                                                             \
        assert_true(SDL_WaitSemaphoreTimeout(wakes, PATIENCE_MILLISECONDS));                                           \
        tarn_editor_update(editor, 0);                                                                                 \
    }

static bool is_listed(TarnEditor *editor, const char *path) {
    return tarn_catalog_by_path(tarn_asset_database_catalog(tarn_editor_asset_database(editor)), path);
}

TEST(a_save_wakes_the_editor_and_reloads_in_edit_and_in_play) {
    TarnEditor *editor = watching_editor();
    TarnAssets *assets = tarn_editor_assets(editor);
    uint64_t revision = tarn_editor_revision(editor);
    write_image("project/assets/wall.png", 16);
    SLEEP_UNTIL(editor, loaded_width(assets, "assets/wall.png") == 16);
    assert_true(tarn_editor_revision(editor) > revision);

    test_do(editor, "play.start", "{'paused': true}");
    move_file(write_image("elsewhere.png", 32), "project/assets/wall.png");
    SLEEP_UNTIL(editor, loaded_width(assets, "assets/wall.png") == 32);
}

TEST(the_last_good_version_stays_while_a_file_is_missing_empty_or_half_written) {
    TarnEditor *editor = watching_editor();
    TarnAssets *assets = tarn_editor_assets(editor);
    const char *id = id_of(editor, "assets/wall.png");
    TarnError error;
    TarnBuffer next = {0};
    assert_ok(tarn_file_read(write_image("next.png", 16), SIZE_MAX / 2, &next, &error));
    for (size_t stage = 0; stage < 3; stage++) {
        remove_file("project/assets/wall.png");
        if (stage > 0) {
            assert_ok(
                tarn_file_save(test_path("project/assets/wall.png"), next.data, next.size * (stage - 1) / 2, &error));
        }
        test_do(editor, "asset.refresh", "{}");
        assert_int_equal(loaded_width(assets, id), 8);
    }
    tarn_buffer_free(&next);
    assert_contains(test_at(test_do(editor, "asset.info", "{'asset': '%s'}", id), "error")->string, "assets/wall.png");
    copy_file("next.png", "project/assets/wall.png");
    SLEEP_UNTIL(editor, loaded_width(assets, id) == 16);
}

TEST(a_watched_file_that_goes_for_a_moment_is_not_missed_and_one_that_stays_away_is) {
    TarnEditor *editor = watching_editor();
    const char *id = id_of(editor, "assets/wall.png");
    move_file("project/assets", "aside");
    write_image("project/assets/marker.png", 4);
    SLEEP_UNTIL(editor, is_listed(editor, "assets/marker.png"));
    move_file("aside/wall.png.meta", "project/assets/wall.png.meta");
    write_image("project/assets/wall.png", 16);
    SLEEP_UNTIL(editor, loaded_width(tarn_editor_assets(editor), id) == 16);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);

    remove_file("project/assets");
    SLEEP_UNTIL(editor, loaded_width(tarn_editor_assets(editor), id) == 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "assets/wall.png is missing"), 1);
}

TEST(the_watch_follows_new_and_renamed_folders) {
    TarnEditor *editor = watching_editor();
    const char *id = id_of(editor, "assets/wall.png");
    move_file("project/assets/wall.png", "project/assets/a/b/wall.png");
    SLEEP_UNTIL(editor, is_listed(editor, "assets/a/b/wall.png"));
    move_file("project/assets/a", "project/assets/c");
    SLEEP_UNTIL(editor, is_listed(editor, "assets/c/b/wall.png"));
    write_image("project/assets/c/b/wall.png", 16);
    SLEEP_UNTIL(editor, loaded_width(tarn_editor_assets(editor), id) == 16);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

static uint32_t model_texture_width(TarnAssets *assets, TarnAssetHandle handle) {
    const TarnModel *model = tarn_asset_data(assets, handle, &tarn_model_type);
    return model && model->texture_count > 0 ? model->textures[0].width : 0;
}

TEST(a_model_reloads_when_its_texture_changes_and_a_missing_asset_loads_when_it_arrives) {
    TarnEditor *editor = watching_editor();
    TarnAssets *assets = tarn_editor_assets(editor);
    TarnAssetHandle handle = tarn_asset_acquire(assets, tarn_asset_ref("assets/hut.gltf"), &tarn_model_type);
    assert_int_equal(tarn_asset_state(assets, handle), TARN_ASSET_FAILED);
    write_model("project/assets/hut", 1, "wall.png");
    SLEEP_UNTIL(editor, model_texture_width(assets, handle) == 8);
    write_image("project/assets/wall.png", 16);
    SLEEP_UNTIL(editor, model_texture_width(assets, handle) == 16);
}

static bool has_entity(TarnEditor *editor, const char *name) {
    return test_at(test_do(editor, "entity.find", "{'name': '%s'}", name), "entities")->count > 0;
}

TEST(a_scene_changed_on_disk_reloads_but_not_after_the_editors_own_save) {
    TarnEditor *editor = watching_editor();
    test_do(editor, "entity.create", "{'name': 'Mine'}");
    test_do(editor, "scene.save", "{}");
    uint64_t serial = tarn_editor_world_serial(editor);
    test_do(editor, "asset.refresh", "{}");
    assert_int_equal(tarn_editor_world_serial(editor), serial);

    test_write("project/scenes/main.scene.json", "{\"entities\": [");
    test_do(editor, "asset.refresh", "{}");
    assert_true(has_entity(editor, "Mine"));
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "main.scene.json"), 1);

    write_scene("project/scenes/main.scene.json", "");
    SLEEP_UNTIL(editor, has_entity(editor, "Holder"));
    assert_false(tarn_editor_is_modified(editor));
}

TEST(a_scene_changed_on_disk_asks_if_it_has_unsaved_edits_and_waits_for_stop) {
    TarnEditor *editor = watching_editor();
    test_do(editor, "entity.create", "{'name': 'Mine'}");
    write_scene("project/scenes/main.scene.json", "");
    test_do(editor, "asset.refresh", "{}");
    assert_true(tarn_open_scene_has_conflict(editor));
    test_do(editor, "scene.resolve", "{'keep': 'editor'}");
    test_do(editor, "play.start", "{'paused': true}");
    write_scene("project/scenes/main.scene.json", "'Primitive': {}");
    test_do(editor, "asset.refresh", "{}");
    assert_false(tarn_open_scene_has_conflict(editor));

    test_do(editor, "play.stop", "{}");
    tarn_editor_update(editor, 0);
    assert_true(has_entity(editor, "Mine"));
    test_do(editor, "scene.resolve", "{'keep': 'disk'}");
    assert_false(has_entity(editor, "Mine"));
    assert_true(has_entity(editor, "Holder"));
}

TEST(the_loss_of_the_open_scenes_file_is_reported_once_and_a_save_brings_it_back) {
    TarnEditor *editor = watching_editor();
    remove_file("project/scenes/main.scene.json");
    test_do(editor, "asset.refresh", "{}");
    tarn_editor_update(editor, 0);
    assert_true(tarn_editor_is_modified(editor));
    test_do(editor, "scene.save", "{}");
    tarn_editor_update(editor, 0);
    assert_false(tarn_editor_is_modified(editor));
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "main.scene.json is not on disk any more"), 1);
    assert_true(file_exists("project/scenes/main.scene.json"));
}

TEST(a_scene_is_not_saved_into_the_cache_nor_silently_where_the_project_used_to_be) {
    TarnEditor *editor = test_editor("empty");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "scene.save", "{'path': '.tarn/a.scene.json'}"),
                    "may be deleted");
    move_file("project", "renamed");
    test_do(editor, "scene.save", "{}");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "has been moved or deleted"), 1);
}
