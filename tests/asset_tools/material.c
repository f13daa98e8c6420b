#include "ecs/value.h"
#include "support.h"
#include "tools/material/material_tool.h"

#define PAINT "assets/paint.material.json"

static TarnPreview *preview_of(TarnEditor *editor) {
    return ((TarnMaterialTool *)tarn_tool_context(editor, &tarn_material_tool)->state)->preview;
}

TEST(a_material_is_made_undone_reopened_and_changed_while_the_game_runs) {
    TarnEditor *editor = test_editor("empty");
    write_texture(editor, "leaf", 0, 255, 0);
    write_texture(editor, "sea", 0, 0, 255);
    make_asset(editor, "material", "paint", "create");
    const char *plain = test_read("project/" PAINT);
    test_ui_drag(editor, browser_tile(editor, "leaf"), "material/slots/base_color_map");
    drag_by(editor, "material/details/roughness/track", 20, 0);
    const char *edited = test_read("project/" PAINT);
    assert_contains(edited, "leaf.tga");
    assert_contains(edited, "roughness");
    test_ui_key(editor, "Ctrl+Z");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(test_read("project/" PAINT), plain);
    test_ui_key(editor, "Ctrl+Y");
    test_ui_key(editor, "Ctrl+Y");
    assert_string_equal(test_read("project/" PAINT), edited);
    furnish_scene(editor,
                  "{'Transform': {'position': [0, 1, 0]}, 'Primitive': {'size': [2, 2, 2], 'material': '" PAINT "'}}");

    editor = test_editor_reopen(editor);
    assert_string_equal(test_ui_text(editor, "material/details/base_color_map"), "leaf.tga");
    test_do(editor, "play.start", "{}");
    assert_true(test_picture_share(game_picture(editor), is_green) > 0.2);
    test_ui_double_click(editor, browser_tile(editor, "paint"));
    test_ui_drag(editor, browser_tile(editor, "sea"), "material/stage");
    assert_true(test_picture_share(game_picture(editor), is_blue) > 0.2);
}

TEST(slots_take_only_textures_and_a_shader_brings_its_own_parameters_and_slots) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/assets/lava.glsl",
               "uniform float heat : range(0, 2) = 1;\nuniform sampler2D cracks;\n"
               "void surface(inout Surface s) { s.emission += texture(cracks, s.uv).rgb * heat; }");
    write_texture(editor, "leaf", 0, 255, 0);
    make_asset(editor, "material", "paint", "create");
    const char *plain = test_read("project/" PAINT);
    test_ui_drag(editor, browser_tile(editor, "lava"), "material/slots/normal_map");
    assert_string_equal(test_read("project/" PAINT), plain);

    test_ui_click(editor, "material/slots/emissive_map");
    test_ui_type(editor, "leaf\n");
    assert_near(asset_field(editor, PAINT, "emissive.1")->number, 1, 0);
    test_ui_click_with(editor, "material/slots/emissive_map", "right", NULL);
    test_ui_click(editor, "material/slots/emissive_map/menu/clear");
    assert_string_equal(test_ui_text(editor, "material/details/emissive_map"), "None");

    test_ui_drag(editor, browser_tile(editor, "lava"), "material/stage");
    test_ui_enter(editor, "material/details/parameters/heat", "1.5");
    test_ui_drag(editor, browser_tile(editor, "leaf"), "material/slots/parameters/cracks");
    assert_near(asset_field(editor, PAINT, "parameters.heat")->number, 1.5, 0);
    assert_string_equal(asset_field(editor, PAINT, "parameters.cracks.path")->string, "assets/leaf.tga");

    test_ui_resize(editor, 1600, 2400, 1);
    TARN_EACH_FIELD(field, &tarn_material_struct) {
        test_ui_widget(editor, test_format("material/details/%s", field->name));
    }
}

TEST(the_preview_shows_a_model_under_other_skies_and_rests_while_nothing_changes) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/assets/sail.gltf",
               test_read(test_source_path("tests/formats/samples/1/project/assets/sail.gltf")));
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "asset.create_material",
            "{'path': '" PAINT "', 'fields': {'base_color': [0, 1, 0, 1], 'double_sided': true}}");
    test_ui_resize(editor, 720, 400, 1);
    const char *const others[] = {"hierarchy", "inspector", "history", "assets", "console", "performance", "timeline"};
    for (size_t i = 0; i < TARN_COUNT(others); i++) {
        test_do(editor, "tool.close", "{'tool': '%s'}", others[i]);
    }
    test_do(editor, "asset.open", "{'asset': '" PAINT "'}");
    test_ui_click(editor, "material/header/model");
    test_ui_type(editor, "sail\n");
    TarnWorld *world = tarn_preview_world(preview_of(editor));
    assert_true(tarn_has(world, tarn_entity_find(world, "/Stage/Subject", NULL), TarnMeshRenderer));
    test_ui_screenshot(editor, "day.png");
    TestPicture day = test_picture_load(test_path("day.png"));
    assert_true(test_picture_share(day, is_green) > 0.005);
    uint64_t pictures = tarn_preview_picture_count(preview_of(editor));
    test_ui_wait(editor, 0.1);
    test_ui_screenshot(editor, "again.png");
    assert_int_equal(tarn_preview_picture_count(preview_of(editor)), pictures);

    test_ui_click(editor, "material/header/sky");
    test_ui_click(editor, "material/header/sky/list/night");
    test_ui_screenshot(editor, "night.png");
    assert_true(test_picture_difference(day, test_picture_load(test_path("night.png"))) > 0.1);
}
