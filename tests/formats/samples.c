#include "samples.h"

#include "asset/art_types.h"
#include "asset/model.h"
#include "asset/source.h"
#include "core/json_edit.h"
#include "ecs/migration.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "game/start.h"
#include "project/assets/file_steps.h"
#include "runtime/game.h"
#include "runtime/game_settings.h"
#include "runtime/timeline.h"
#include "scene/play.h"
#include "scene/prefab.h"
#include "support/editor/programs.h"

#include <string.h>

const char *copy_sample(const char *sample, const char *to) {
    TarnError error;
    assert_ok(
        tarn_copy_tree(test_source_path(test_format("tests/formats/samples/1/%s", sample)), test_path(to), &error));
    return test_path(to);
}

TarnEditor *sample_editor(void) {
    TarnEditor *editor = test_editor("empty");
    copy_sample("project", "project");
    return test_editor_reopen(editor);
}

const TarnJson *entity_member(TarnEditor *editor, const char *path, const char *member) {
    return test_at(test_do(editor, "entity.get", "{'entity': '%s'}", path), member);
}

const char *replaced(const char *text, const char *from, const char *to) {
    assert_contains(text, from);
    const char *found = strstr(text, from);
    return test_format("%.*s%s%s", (int)(found - text), text, to, found + strlen(from));
}

TEST(a_stored_project_opens_with_its_scene_prefab_material_animator_and_meta_files) {
    TarnEditor *editor = sample_editor();
    assert_near(test_at(test_do(editor, "project.get", "{}"), "fields.window.width")->number, 800, 0);
    assert_near(entity_member(editor, "/Boat/Hull/Mast", "components.Spin.speed")->number, 3, 0);
    assert_near(entity_member(editor, "/Boat/Hull/Mast/Flag", "components.Transform.position.1")->number, 2.5, 0);
    assert_string_equal(entity_member(editor, "/Boat/Hull", "components.Primitive.shape")->string, "capsule");
    assert_string_equal(entity_member(editor, "/Boat/Hull/Mast/sail/Sail", "name")->string, "Sail");
    assert_int_equal(entity_member(editor, "/Boat", "children")->count, 1);
    const TarnJson *texture = test_do(editor, "asset.info", "{'asset': 'assets/red.tga'}");
    assert_false(test_at(texture, "settings.mipmaps")->boolean);
    assert_string_equal(test_at(texture, "id")->string,
                        entity_member(editor, "/Boat/Hull", "components.Primitive.texture.id")->string);
    assert_contains(test_json_text(test_do(editor, "asset.set", "{'asset': 'assets/paint.material.json'}")),
                    "\"roughness\":0.25");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
    assert_status(TEST_TARN("check", test_path("project")), 0);
}

TEST(a_stored_journal_recovers_with_its_history) {
    TarnEditor *editor = sample_editor();
    copy_sample("crash.journal", "project/.tarn/journal/crash.journal");
    assert_true(test_at(test_do(editor, "scene.recover", "{}"), "recovered")->boolean);
    assert_near(entity_member(editor, "/Buoy", "components.Spin.speed")->number, 7, 0);
    test_do(editor, "edit.undo", "{}");
    assert_near(entity_member(editor, "/Buoy", "components.Spin.speed")->number, 1, 0);
}

TEST(stored_preferences_recent_projects_and_editor_state_are_read) {
    copy_sample("preferences.json", ".home/XDG_CONFIG_HOME/tarn/preferences.json");
    copy_sample("recent_projects.json", ".home/XDG_STATE_HOME/tarn/recent_projects.json");
    TarnEditor *editor = sample_editor();
    copy_sample("editor.json", "project/.tarn/editor.json");
    assert_near(test_at(test_do(editor, "preferences.get", "{}"), "fields.interface_size")->number, 125, 0);
    assert_contains(test_json_text(test_do(editor, "hub.list", "{}")), "/projects/harbour");
    assert_contains(test_json_text(test_do(editor, "ui.tree", "{}")), "No merge conflicts");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(a_stored_export_opens_with_its_bootstrap_pack_index_and_cooked_assets) {
    TarnError error;
    TarnGameSettings settings;
    assert_ok(tarn_bootstrap_read(copy_sample("bootstrap.json", "bootstrap.json"), &settings, &error));
    assert_string_equal(settings.game_version.text, "1.2.0");
    TarnFiles *files = tarn_files_create(NULL);
    TarnAssets *assets = tarn_assets_create();
    assert_ok(tarn_files_mount(files, copy_sample("game.pack", "game.pack"), &error));
    assert_ok(tarn_assets_open_game(assets, files, &error));
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.assets = assets});
    assert_ok(tarn_scene_load_asset(world, settings.start_scene, &error));
    const TarnModel *model = tarn_asset_require(assets, tarn_asset_ref("assets/sail.gltf"), &tarn_model_type, &error);
    assert_ok(model && model->triangle_count == 1);
    const TarnTexture *red = tarn_asset_require(assets, tarn_asset_ref("assets/red.tga"), &tarn_texture_type, &error);
    assert_ok(red && red->width == 2 && memcmp(red->levels[0].pixels, "\xff\0\0\xff", 4) == 0);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
    tarn_world_destroy(world);
    tarn_assets_destroy(assets);
    tarn_files_destroy(files);
    tarn_struct_release(&tarn_game_settings_type, &settings);
}

TEST(a_stored_recording_gives_its_frames_its_save_game_and_its_settings) {
    TarnTimeline timeline = {0};
    TarnError error;
    assert_ok(tarn_timeline_load(&timeline, copy_sample("run.recording", "run.recording"), &error));
    assert_string_equal(timeline.recording.start.scene.path, "scenes/main.scene.json");
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){0});
    tarn_timeline_begin(&timeline, world, &(TarnGameSettings){.window = TARN_WINDOW_DEFAULTS}, NULL);
    assert_near(tarn_game_display(world).render_scale, 0.5, 0);
    char *save = tarn_game_load(world, "autumn", &error);
    assert_string_equal(save, "{\"coins\":12}");
    tarn_free(save);
    assert_int_equal(timeline.recording.moments.count, 3);
    assert_false(timeline.recording.is_damaged);
    tarn_timeline_close(&timeline, NULL);
    tarn_world_destroy(world);
}

static void check_recording_with_edits(const char *sample, bool has_hashes) {
    TarnTimeline timeline = {0};
    TarnError error;
    assert_ok(tarn_timeline_load(&timeline, test_source_path(sample), &error));
    assert_int_equal(timeline.recording.moments.items[0].hash != 0, has_hashes);
    TarnWorld *edited = tarn_world_create(&(TarnWorldDescription){0});
    assert_ok(tarn_game_load_start(edited, &timeline.recording.start, NULL, &error));
    TarnWorld *world = tarn_scene_begin_play(edited, timeline.recording.start.seed);
    tarn_timeline_begin(&timeline, world, &(TarnGameSettings){.window = TARN_WINDOW_DEFAULTS}, NULL);
    // The hashes are those of the program that made it.
    assert_ok(tarn_timeline_seek(&timeline, UINT64_MAX, &error));
    assert_int_equal(tarn_world_frame(world)->step, 3);
    TarnEntity crate = tarn_entity_last_child(world, TARN_NO_ENTITY);
    assert_string_equal(tarn_entity_name(world, crate), "Named by Lua");
    assert_vec3_near(tarn_get(world, crate, TarnTransform)->position, 1, 2, 3, 0);
    tarn_timeline_close(&timeline, NULL);
    tarn_world_destroy(world);
    tarn_world_destroy(edited);
}

TEST(a_stored_recording_gives_its_unsaved_scene_and_its_edits) {
    check_recording_with_edits("tests/formats/samples/2/run.rec", false);
    check_recording_with_edits("tests/formats/samples/3/run.rec", true);
}

typedef struct Lamp {
    float power;
} Lamp;

static const TarnField lamp_fields[] = {TARN_FIELD(Lamp, power, "In watts."), {0}};
static const TarnStruct lamp_type = {.name = "lamp", .size = sizeof(Lamp), .fields = lamp_fields};

static const TarnJson *watts_become_power(TarnArena *arena, const TarnJson *root) {
    root = tarn_json_with(arena, root, "power", tarn_json_member(root, "watts"));
    return tarn_json_with(arena, root, "watts", NULL);
}

TARN_MIGRATION(watts_become_power, "lamp", 2)

static const TarnJson *glow_becomes_watts(TarnArena *arena, const TarnJson *root) {
    root = tarn_json_with(arena, root, "watts", tarn_json_member(root, "glow"));
    return tarn_json_with(arena, root, "glow", NULL);
}

TARN_MIGRATION(glow_becomes_watts, "lamp", 1)

static float read_lamp(const char *text, TarnError *error) {
    TarnJsonDocument document;
    Lamp lamp = {0};
    assert_true(tarn_json_parse(&document, "lamp.json", test_quoted(text), strlen(text), NULL));
    tarn_struct_read_document(&document, NULL, &lamp_type, 3, &lamp, NULL, error);
    tarn_json_free(&document);
    return lamp.power;
}

TEST(migrations_run_in_order_from_the_files_version_and_errors_keep_their_place) {
    TarnError error = {0};
    assert_near(read_lamp("{'glow': 5}", &error), 5, 0);
    assert_near(read_lamp("{'version': 2, 'watts': 6, 'glow': 1}", &error), 6, 0);
    assert_near(read_lamp("{'version': 3, 'power': 7, 'watts': 1}", &error), 7, 0);
    read_lamp("{'version': 1,\n'glow': 'bright'}", &error);
    assert_contains(error.message, "lamp.json:2:9");
}
