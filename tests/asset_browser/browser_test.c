#include "asset_database/fixtures.h"
#include "core/platform.h"
#include "shell/shell.h"
#include "support/editor/ui.h"

#include <SDL3/SDL.h>
#include <stdlib.h>
#include <string.h>

static const char *item(const char *path) {
    return test_format("assets/items/%s", path);
}

static TarnEditor *editor_with_assets(void) {
    TarnEditor *editor = test_editor("empty");
    write_image("project/assets/wall2.png", 8);
    write_image("project/assets/wall10.png", 16);
    write_image("project/assets/kit/skin.png", 4);
    write_model("project/assets/kit/hut", 2, "skin.png");
    test_do(editor, "asset.refresh", "{}");
    return editor;
}

// The names of the items in view, in order.
static const char *shown(TarnEditor *editor) {
    const char *names = "";
    const TarnJson *widgets = test_at(test_do(editor, "ui.tree", "{}"), "widgets");
    TARN_JSON_EACH(widget, widgets) {
        const char *id = test_at(widget, "id")->string;
        if (tarn_text_starts_with(id, "assets/items/")) {
            names = test_format("%s%s%s", names, names[0] ? " " : "", strrchr(id, '/') + 1);
        }
    }
    return names;
}

static void click_menu(TarnEditor *editor, const char *owner, const char *label) {
    test_ui_click_with(editor, owner, "right", NULL);
    const char *id = test_ui_labelled(editor, "assets/", label);
    assert_non_null(id);
    test_ui_click(editor, id);
}

TEST(folders_open_from_the_grid_the_tree_and_the_trail) {
    TarnEditor *editor = editor_with_assets();
    assert_string_equal(shown(editor), "kit wall2.png wall10.png");
    test_ui_double_click(editor, item("assets/kit"));
    assert_string_equal(shown(editor), "hut.bin hut.gltf skin.png");
    test_ui_click(editor, "assets/toolbar/trail/assets");
    assert_string_equal(shown(editor), "kit wall2.png wall10.png");
    test_ui_click(editor, "assets/folders/scenes");
    assert_string_equal(shown(editor), "main.scene.json");
    test_ui_click(editor, "assets/folders/assets/kit");
    remove_file("project/assets/kit");
    test_do(editor, "asset.refresh", "{}");
    assert_string_equal(shown(editor), "wall2.png wall10.png");
}

TEST(search_and_the_type_filter_reach_into_folders) {
    TarnEditor *editor = editor_with_assets();
    test_ui_click(editor, "assets/toolbar/type");
    test_ui_type(editor, "Textures\n");
    assert_string_equal(shown(editor), "skin.png wall2.png wall10.png");
    test_ui_enter(editor, "assets/toolbar/search", "PNG kit");
    assert_string_equal(shown(editor), "skin.png");
    test_ui_enter(editor, "assets/toolbar/search", "nothing");
    assert_non_null(test_ui_find(editor, "assets/empty"));
}

TEST(keys_select_rename_duplicate_and_delete_and_leave_entities_alone) {
    TarnEditor *editor = editor_with_assets();
    const char *id = id_of(editor, "assets/wall10.png");
    test_do(editor, "selection.set", "{'entities': ['%s']}",
            test_at(test_do(editor, "entity.create", "{'name': 'Kept'}"), "id")->string);
    test_ui_click(editor, item("assets/wall2.png"));
    test_ui_key(editor, "Right");
    test_ui_key(editor, "F2");
    test_ui_type(editor, "brick\n");
    assert_string_equal(path_of(editor, id), "assets/brick.png");
    test_ui_key(editor, "Shift+Right");
    test_ui_key(editor, "Ctrl+D");
    assert_string_equal(shown(editor), "kit brick.png brick_2.png wall2.png wall2_2.png");
    test_ui_key(editor, "Delete");
    assert_string_equal(shown(editor), "kit brick.png wall2.png");
    test_ui_key(editor, "Delete");
    test_do(editor, "entity.get", "{'entity': '/Kept'}");
    for (int i = 0; i < 3; i++) {
        test_ui_key(editor, "Ctrl+Z");
    }
    assert_string_equal(shown(editor), "kit wall2.png wall10.png");
}

TEST(a_new_folder_asks_for_its_name_and_takes_dragged_assets_in_one_step) {
    TarnEditor *editor = editor_with_assets();
    test_ui_click(editor, "assets/toolbar/new_folder");
    test_ui_type(editor, "walls\n");
    test_ui_click(editor, item("assets/wall2.png"));
    test_ui_click_with(editor, item("assets/wall10.png"), NULL, "Ctrl");
    test_ui_drag(editor, item("assets/wall2.png"), item("assets/walls"));
    assert_true(file_exists("project/assets/walls/wall10.png"));
    test_ui_drag(editor, item("assets/walls"), "assets/folders/assets/kit");
    assert_true(file_exists("project/assets/kit/walls/wall2.png"));
    test_ui_key(editor, "Ctrl+Z");
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(shown(editor), "kit walls wall2.png wall10.png");
}

TEST(deleting_what_is_in_use_asks_first_and_a_use_leads_to_its_entity) {
    TarnEditor *editor = editor_with_assets();
    const char *crate =
        test_at(test_do(editor, "entity.create",
                        "{'name': 'Crate', 'components': {'Primitive': {'texture': 'assets/wall2.png'}}}"),
                "id")
            ->string;
    test_do(editor, "selection.set", "{'entities': []}");
    click_menu(editor, item("assets/wall2.png"), "Find Uses");
    test_ui_click(editor, "assets/uses/list/0");
    assert_string_equal(test_at(test_do(editor, "selection.get", "{}"), "entities.0")->string, crate);

    click_menu(editor, item("assets/wall2.png"), "Delete");
    assert_contains(test_ui_text(editor, "assets/uses/summary"), "Used in 1 place");
    test_ui_click(editor, "assets/uses/cancel");
    assert_true(file_exists("project/assets/wall2.png"));
    click_menu(editor, item("assets/wall2.png"), "Delete");
    test_ui_click(editor, "assets/uses/delete");
    assert_false(file_exists("project/assets/wall2.png"));
}

TEST(a_file_from_the_desktop_is_imported_into_the_folder_under_it) {
    TarnEditor *editor = editor_with_assets();
    TarnVec2 point = test_ui_center(editor, item("assets/kit"));
    SDL_Event event = {
        .drop = {
            .type = SDL_EVENT_DROP_FILE, .x = point.x, .y = point.y, .data = write_model("desktop/barn", 1, NULL)}};
    tarn_ui_queue_event(tarn_shell_ui(tarn_shell(editor)), &event, 1);
    test_ui_wait(editor, 0.05);
    assert_true(file_exists("project/assets/kit/barn.bin"));
    assert_false(file_exists("project/assets/barn.gltf"));
}

TEST(an_asset_drags_to_a_field_of_its_own_type_only) {
    TarnEditor *editor = editor_with_assets();
    const char *id =
        test_at(test_do(editor, "entity.create", "{'name': 'Crate', 'components': {'Primitive': {}}}"), "id")->string;
    test_do(editor, "selection.set", "{'entities': ['%s']}", id);
    test_ui_drag(editor, item("assets/wall2.png"), "inspector/Primitive/material");
    assert_null(strstr(test_scene_text(editor), "wall2"));
    test_ui_drag(editor, item("assets/wall2.png"), "inspector/Primitive/texture");
    assert_contains(test_scene_text(editor), "assets/wall2.png");
}

TEST(a_model_drags_into_the_viewport_and_the_hierarchy) {
    TarnEditor *editor = editor_with_assets();
    const char *parent = test_at(test_do(editor, "entity.create", "{'name': 'Village'}"), "id")->string;
    test_ui_double_click(editor, item("assets/kit"));
    test_ui_drag(editor, item("assets/kit/hut.gltf"), test_format("hierarchy/rows/%s", parent));
    test_do(editor, "entity.get", "{'entity': '/Village/hut/Body'}");
    test_ui_drag_points(editor, test_ui_center(editor, item("assets/kit/hut.gltf")), (TarnVec2){760, 420}, NULL, NULL);
    test_do(editor, "entity.get", "{'entity': '/hut/Body'}");
    assert_true(file_exists("project/assets/kit/hut.gltf"));
}

TEST(only_the_rows_in_view_are_laid_out) {
    TarnEditor *editor = test_editor("empty");
    for (int i = 0; i < 1000; i++) {
        test_write(test_format("project/assets/%d.txt", i), "");
    }
    test_do(editor, "asset.refresh", "{}");
    assert_null(test_ui_find(editor, item("assets/500.txt")));
    test_ui_click(editor, item("assets/0.txt"));
    test_ui_key(editor, "End");
    assert_true(test_at(test_ui_widget(editor, item("assets/999.txt")), "value")->boolean);
    test_ui_click(editor, "assets/toolbar/layout");
    assert_uint_in_range(strlen(shown(editor)), 1, 500);
}

static SDL_Color color_at(TarnEditor *editor, TarnVec2 point) {
    test_ui_screenshot(editor, "shot.png");
    SDL_Surface *picture = SDL_LoadPNG(test_path("shot.png"));
    SDL_Color color;
    assert_true(SDL_ReadSurfacePixel(picture, (int)point.x, (int)point.y, &color.r, &color.g, &color.b, &color.a));
    SDL_DestroySurface(picture);
    return color;
}

static TarnVec2 picture_of_tile(TarnEditor *editor, const char *path) {
    TarnRect tile = test_ui_rect(editor, item(path));
    return (TarnVec2){tile.x + tile.width / 2, tile.y + tile.height / 3};
}

static TarnEditor *small_editor(void) {
    TarnEditor *editor = editor_with_assets();
    test_ui_resize(editor, 900, 640, 1);
    return editor;
}

TEST(thumbnails_are_rendered_kept_on_disk_and_follow_changes) {
    TarnEditor *editor = small_editor();
    test_do(editor, "asset.create_material",
            "{'path': 'assets/a.material.json', 'fields': {'base_color': [0, 0, 1, 1]}}");
    TarnVec2 texture = picture_of_tile(editor, "assets/wall2.png");
    TarnVec2 material = picture_of_tile(editor, "assets/a.material.json");
    assert_int_equal(color_at(editor, texture).r, 255);
    SDL_Color blue = color_at(editor, material);
    assert_true(blue.b > blue.r + 80);

    editor = test_editor_reopen(editor);
    test_ui_resize(editor, 900, 640, 1);
    assert_int_equal(color_at(editor, texture).r, 255);
    assert_int_equal(tarn_assets_progress(tarn_editor_assets(editor)).resident, 0);

    test_do(editor, "asset.set",
            "{'asset': 'assets/a.material.json', 'fields': {'base_color': [1, 1, 1, 1], 'base_color_map': {'texture': "
            "'assets/wall2.png'}}}");
    SDL_Color red = color_at(editor, material);
    write_image("project/assets/wall2.png", 7);
    test_do(editor, "asset.refresh", "{}");
    assert_true(color_at(editor, material).g > red.g + 80);
}

TEST(the_preview_shows_a_textures_channels) {
    TarnEditor *editor = small_editor();
    test_ui_double_click(editor, item("assets/wall2.png"));
    assert_string_equal(test_ui_text(editor, "preview/details/size"), "8 × 4");
    TarnVec2 middle = test_ui_center(editor, "preview/picture");
    test_ui_click(editor, "preview/toolbar/R");
    assert_int_equal(color_at(editor, middle).b, 255);
    test_ui_click(editor, "preview/toolbar/G");
    assert_int_equal(color_at(editor, middle).r, 0);
}

TEST(the_preview_orbits_a_model_and_edits_its_import_settings) {
    TarnEditor *editor = editor_with_assets();
    test_ui_double_click(editor, item("assets/kit"));
    test_ui_double_click(editor, item("assets/kit/hut.gltf"));
    assert_string_equal(test_ui_text(editor, "preview/details/triangles"), "2");
    TarnVec2 middle = test_ui_center(editor, "preview/picture");
    test_ui_drag_points(editor, middle, (TarnVec2){middle.x + 100, middle.y}, NULL, NULL);
    assert_near(test_at(test_do(editor, "tool.get", "{'tool': 'preview'}"), "settings.yaw")->number, -0.4, 0.01);

    test_ui_enter(editor, "preview/details/fields/scale", "2");
    assert_string_equal(test_ui_text(editor, "preview/details/size"), "2.00 × 2.00 × 2.00 m");
    test_ui_key(editor, "Ctrl+Z");
    assert_near(test_ui_number(editor, "preview/details/fields/scale"), 1, 0);
}

TEST(a_shaders_parameters_are_edited_with_widgets_of_their_own_types) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/assets/look.glsl", "uniform vec3 tint : color = vec3(1, 0, 0);\n"
                                           "uniform float gain : range(0, 2) = 1;\nuniform bool dark;\n"
                                           "void surface(inout Surface s) { s.color = dark ? vec3(0) : tint * gain; }");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "asset.create_material",
            "{'path': 'assets/look.material.json', 'fields': {'shader': 'assets/look.glsl'}}");
    test_ui_double_click(editor, item("assets/look.material.json"));
    const char *gain = "material/details/parameters/gain";
    assert_string_equal(test_at(test_ui_widget(editor, "material/details/parameters/tint"), "kind")->string, "color");
    test_ui_click(editor, "material/details/parameters/dark");
    TarnRect slider = test_ui_rect(editor, test_format("%s/track", gain));
    TarnVec2 middle = tarn_rect_center(slider);
    test_ui_drag_points(editor, middle, (TarnVec2){middle.x + slider.width, middle.y}, NULL, NULL);
    const TarnJson *info = test_do(editor, "asset.info", "{'asset': 'assets/look.material.json'}");
    assert_near(test_at(info, "fields.parameters.gain")->number, 2, 0);
    assert_true(test_at(info, "fields.parameters.dark")->boolean);
    test_ui_key(editor, "Ctrl+Z");
    assert_near(test_ui_number(editor, gain), 1, 0);
}

static void write_tone(const char *name, uint32_t seconds) {
    uint32_t size = seconds * 8000;
    uint32_t header[] = {0x46464952, 36 + size, 0x45564157, 0x20746d66, 16,  0x00010001,
                         8000,       8000,      0x00080001, 0x61746164, size};
    uint8_t *file = tarn_arena_allocate(test_arena(), sizeof(header) + size);
    memcpy(file, header, sizeof(header));
    for (uint32_t i = 0; i < size; i++) {
        file[sizeof(header) + i] = i % 20 < 10 ? 28 : 228;
    }
    assert_true(tarn_file_save_unsynced(test_path(name), file, sizeof(header) + size, NULL));
}

TEST(a_sound_that_is_saved_again_reloads_and_a_damaged_one_keeps_the_last_good_version) {
    TarnEditor *editor = test_editor("empty");
    write_tone("project/assets/tone.wav", 1);
    test_do(editor, "asset.refresh", "{}");
    test_ui_double_click(editor, item("assets/tone.wav"));
    assert_string_equal(test_ui_text(editor, "preview/details/length"), "1.00 s");
    test_write("project/assets/tone.wav", "RIFF");
    test_do(editor, "asset.refresh", "{}");
    assert_string_equal(test_ui_text(editor, "preview/details/length"), "1.00 s");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "assets/tone.wav"), 1);
    write_tone("project/assets/tone.wav", 2);
    test_do(editor, "asset.refresh", "{}");
    assert_string_equal(test_ui_text(editor, "preview/details/length"), "2.00 s");
}

static bool is_playing(TarnEditor *editor) {
    return test_at(test_ui_widget(editor, "preview/toolbar/play"), "value")->boolean;
}

// The only sound device here is a file, which can be opened once its folder exists.
TEST(a_sound_plays_where_there_is_a_device_and_says_so_where_there_is_none) {
    const char *configuration =
        test_format("[general]\nrt-prio = 0\n[wave]\nfile = %s\n", test_path("device/heard.wav"));
    setenv("ALSOFT_CONF", test_write("alsoft.conf", configuration), 1);
    setenv("ALSOFT_DRIVERS", "wave", 1);
    TarnEditor *editor = test_editor("empty");
    write_tone("project/assets/tone.wav", 120);
    test_do(editor, "asset.refresh", "{}");
    test_ui_double_click(editor, item("assets/tone.wav"));
    assert_string_equal(test_ui_text(editor, "preview/details/length"), "120.00 s");
    test_ui_click(editor, "preview/toolbar/play");
    assert_true(test_ui_has_toast(editor, "no sound device"));
    assert_false(is_playing(editor));

    test_write("device/heard.wav", "");
    test_ui_click(editor, "preview/toolbar/play");
    assert_true(is_playing(editor));
    for (int i = 0; i < 3000 && tarn_file_info(test_path("device/heard.wav")).size < 100000; i++) {
        SDL_Delay(10);
    }
    test_ui_click(editor, "preview/toolbar/play");
    assert_false(is_playing(editor));
    SDL_AudioSpec format;
    uint8_t *bytes = NULL;
    uint32_t size = 0;
    assert_true(SDL_LoadWAV(test_path("device/heard.wav"), &format, &bytes, &size));
    assert_int_equal(format.format, SDL_AUDIO_F32);
    float peak = 0;
    for (uint32_t i = 0; i < size / sizeof(float); i++) {
        peak = tarn_max(peak, ((const float *)bytes)[i]);
    }
    SDL_free(bytes);
    assert_true(peak > 0.2f);
}

TEST(a_new_material_opens_in_its_editor_and_a_drag_is_one_undo_step) {
    TarnEditor *editor = test_editor("empty");
    click_menu(editor, "assets/empty", "New Material");
    test_ui_type(editor, "brick\n");
    test_ui_double_click(editor, item("assets/brick.material.json"));
    const char *before = test_read("project/assets/brick.material.json");
    TarnVec2 from = test_ui_center(editor, "material/details/normal_scale");
    test_ui_drag_points(editor, from, (TarnVec2){from.x + 60, from.y}, NULL, NULL);
    assert_true(test_at(test_json(test_read("project/assets/brick.material.json")), "normal_scale")->number > 1);
    test_ui_key(editor, "Ctrl+Z");
    assert_string_equal(test_read("project/assets/brick.material.json"), before);
}
