// Opening assets in tools, the stage, and the tool that the manual shows.
#include "command/history.h"
#include "support.h"
#include "tools/material/material_tool.h"

#include <string.h>

static const char *shown_asset(TarnEditor *editor) {
    return test_ui_text(editor, "material/header/asset");
}

static TarnEditor *with_material(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.create_material", "{'path': 'assets/brick.material.json'}");
    test_ui_double_click(editor, browser_tile(editor, "brick"));
    return editor;
}

static TarnPreview *material_preview(TarnEditor *editor) {
    return ((TarnMaterialTool *)tarn_tool_context(editor, &tarn_material_tool)->state)->preview;
}

TEST(a_tool_keeps_its_asset_through_a_move_a_restart_and_a_deletion_that_is_undone) {
    TarnEditor *editor = with_material();
    assert_string_equal(shown_asset(editor), "brick");
    test_do(editor, "asset.move", "{'asset': 'assets/brick.material.json', 'path': 'assets/stone.material.json'}");
    assert_string_equal(shown_asset(editor), "stone");
    editor = test_editor_reopen(editor);
    assert_string_equal(shown_asset(editor), "stone");
    test_do(editor, "asset.delete", "{'assets': ['assets/stone.material.json']}");
    assert_non_null(test_ui_find(editor, "material/empty"));
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(shown_asset(editor), "stone");
    assert_non_null(test_ui_find(editor, "material/details/roughness"));
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "") + test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(undoing_the_making_of_an_open_asset_empties_its_tool_quietly) {
    TarnEditor *editor = test_editor("empty");
    make_asset(editor, "particles", "torch", "fire");
    test_ui_wait(editor, 0.1);
    test_ui_key(editor, "Ctrl+Z");
    assert_non_null(test_ui_find(editor, "particles/empty"));
    test_ui_key(editor, "Ctrl+Y");
    assert_string_not_equal(test_ui_text(editor, "particles/timeline/count"), "0 particles");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "") + test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(the_header_picks_and_takes_other_assets_and_refuses_a_name_that_is_a_path) {
    TarnEditor *editor = with_material();
    make_asset(editor, "material", "brick", "create");
    assert_string_equal(shown_asset(editor), "brick_2");
    test_ui_click(editor, "material/header/asset");
    test_ui_click(editor, test_ui_labelled(editor, "material/header/asset/list", "brick"));
    assert_string_equal(shown_asset(editor), "brick");
    test_ui_drag(editor, browser_tile(editor, "brick_2"), "material/header/asset");
    assert_string_equal(shown_asset(editor), "brick_2");
    make_asset(editor, "material", "../out", "create");
    assert_true(test_ui_has_toast(editor, "slash"));
}

TEST(opening_names_the_tool_and_a_broken_file_shows_why_until_it_is_mended) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/assets/bad.particles.json", "{\"emitters\": 3}");
    write_texture(editor, "red", 255, 0, 0);
    assert_string_equal(test_at(test_do(editor, "asset.open", "{'asset': 'assets/red.tga'}"), "tool")->string,
                        "preview");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "asset.open",
                                 "{'asset': 'assets/red.tga', 'tool': 'material'}"),
                    "texture");
    test_do(editor, "asset.open", "{'asset': 'assets/bad.particles.json'}");
    assert_contains(test_ui_text(editor, "particles/error"), "bad.particles.json:1:14");
    test_write("project/assets/bad.particles.json", "{\"emitters\": []}");
    test_do(editor, "asset.refresh", "{}");
    assert_non_null(test_ui_find(editor, "particles/details/empty"));
}

TEST(the_stage_orbits_pans_zooms_and_frames_with_no_device) {
    TarnEditor *editor = with_material();
    const TarnEditorCamera *camera =
        &((TarnMaterialToolSettings *)tarn_tool_context(editor, &tarn_material_tool)->settings)->stage.camera;
    TarnEditorCamera before = *camera;
    TarnVec2 middle = test_ui_center(editor, "material/stage");
    drag_by(editor, "material/stage", 50, 0);
    assert_near(camera->yaw, before.yaw - 0.4, 0.01);
    test_ui_scroll(editor, middle, 1);
    assert_near(camera->distance, before.distance * 0.85, 1e-4);
    test_ui_drag_points(editor, middle, (TarnVec2){middle.x + 40, middle.y + 30}, "middle", NULL);
    TarnVec2 point;
    assert_true(tarn_eye_project(tarn_preview_eye(material_preview(editor)), before.target, &point));
    assert_near(point.x, middle.x + 40, 1.5);
    assert_near(point.y, middle.y + 30, 1.5);
    test_ui_key(editor, "F");
    assert_vec3_near(camera->target, 0, 0.5, 0, 0.01);
    assert_int_equal(tarn_preview_picture_count(material_preview(editor)), 0);
}

TEST(a_simulating_stage_drops_a_body_on_its_floor_and_puts_it_back) {
    TarnEditor *editor = with_material();
    TarnPreview *preview = material_preview(editor);
    TarnError error;
    TarnWorld *world = tarn_preview_world(preview);
    TarnEntity ball = tarn_scene_spawn_preset(world, "dynamic_sphere", "Ball", tarn_preview_root(preview), &error);
    tarn_add(world, ball, TarnTransform)->position = tarn_vec3(3, 2, 0);
    TarnId id = tarn_entity_id(world, ball);
    tarn_preview_simulate(preview, true);
    test_ui_wait(editor, 2);
    world = tarn_preview_world(preview);
    assert_near(tarn_get(world, tarn_entity_by_id(world, id), TarnTransform)->position.y, 0.5, 0.1);
    tarn_preview_simulate(preview, false);
    assert_near(tarn_get(tarn_preview_world(preview), ball, TarnTransform)->position.y, 2, 0);
}

TEST(the_manuals_tool_works) {
    TarnEditor *editor = test_editor("empty");
    const char *path = "assets/chrome.material.json";
    make_asset(editor, "polish", "chrome", "create");
    double roughness = asset_field(editor, path, "roughness")->number;
    uint32_t steps = tarn_history_count(editor);
    drag_by(editor, "polish/shine/track", 600, 0);
    assert_near(asset_field(editor, path, "roughness")->number, 0, 0);
    assert_int_equal(tarn_history_count(editor), steps + 1);
    assert_string_equal(tarn_history_title(editor, steps), "Set Shine");
    test_ui_key(editor, "Ctrl+Z");
    assert_near(test_ui_number(editor, "polish/shine"), 1 - roughness, 1e-6);
    test_ui_click(editor, "polish/header/mirror");
    test_ui_enter(editor, "polish/clearcoat", "0.5");
    assert_near(asset_field(editor, path, "metallic")->number, 1, 0);
    assert_near(asset_field(editor, path, "clearcoat")->number, 0.5, 0);
}

static const struct {
    const char *tool;
    const char *ending;
} asset_tools[] = {{"material", "material"},    {"gradient", "gradient"},     {"particles", "particles"},
                   {"animation", "animation"},  {"animator", "animator"},     {"tiles", "tiles"},
                   {"recipe_editor", "recipe"}, {"dungeon_editor", "dungeon"}};

static const char *open_new_asset(TarnEditor *editor, size_t kind) {
    const char *path = test_format("assets/a.%s.json", asset_tools[kind].ending);
    test_do(editor, test_format("asset.create_%s", asset_tools[kind].ending), "{'path': '%s'}", path);
    test_ui_double_click(editor, test_format("assets/items/%s", path));
    test_ui_widget(editor, test_format("%s/header/reveal", asset_tools[kind].tool));
    return path;
}

TEST(every_tool_lets_go_quietly_of_an_asset_whose_deletion_is_redone) {
    TarnEditor *editor = test_editor("empty");
    for (size_t i = 0; i < TARN_COUNT(asset_tools); i++) {
        test_do(editor, "asset.delete", "{'asset': '%s'}", open_new_asset(editor, i));
        test_ui_key(editor, "Ctrl+Z");
        test_ui_key(editor, "Ctrl+Y");
        test_ui_widget(editor, test_format("%s/empty", asset_tools[i].tool));
        test_do(editor, "tool.close", "{'tool': '%s'}", asset_tools[i].tool);
    }
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "") + test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(every_tool_shows_why_its_file_has_broken_on_disk_until_it_is_mended) {
    TarnEditor *editor = test_editor("empty");
    for (size_t i = 0; i < TARN_COUNT(asset_tools); i++) {
        const char *file = test_format("project/%s", open_new_asset(editor, i));
        const char *error = test_format("%s/error", asset_tools[i].tool);
        const char *good = test_read(file);
        test_write(file, "{\n  oops");
        test_do(editor, "asset.refresh", "{}");
        assert_contains(test_ui_text(editor, error), ".json:2:3");
        test_write(file, good);
        test_do(editor, "asset.refresh", "{}");
        assert_null(test_ui_find(editor, error));
        test_do(editor, "tool.close", "{'tool': '%s'}", asset_tools[i].tool);
    }
}

TEST(undo_keeps_a_copy_of_what_another_program_has_written_since) {
    TarnEditor *editor = with_material();
    test_ui_enter(editor, "material/details/roughness", "0.25");
    test_ui_key(editor, "Ctrl+Z");
    test_ui_key(editor, "Ctrl+Y");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
    const char *theirs = "{\"roughness\": 0.25, \"clearcoat\": 1}";
    test_write("project/assets/brick.material.json", theirs);
    test_ui_key(editor, "Ctrl+Z");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "brick.material.json had changed"), 1);
    const char *log = test_json_text(test_do(editor, "log.read", "{}"));
    const char *copy = strstr(log, ".tarn/trash/");
    assert_non_null(copy);
    assert_string_equal(test_read(test_format("project/%.*s", (int)strcspn(copy, "\""), copy)), theirs);
}
