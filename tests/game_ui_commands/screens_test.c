// The game's UI as programs and designers reach it, and its pictures.
#include "render/target.h"
#include "support/editor/programs.h"
#include "support/editor/ui.h"

#include <string.h>

// `components` is the members of a JSON object. The parent is a path.
static void add(TarnEditor *editor, const char *parent, const char *name, const char *components) {
    test_do(editor, "entity.create", "{'name': '%s', %s 'components': {%s}}", name,
            parent ? test_quoted(test_format("'parent': '%s',", parent)) : "", test_quoted(components));
}

static const TarnJson *element(TarnEditor *editor, const char *name, int width, int height) {
    const TarnJson *tree = test_do(editor, "game_ui.tree", "{'size': [%d, %d]}", width, height);
    for (int i = 0;; i++) {
        const TarnJson *found = test_at(tree, test_format("elements.%d", i));
        if (strcmp(test_json_text(test_at(found, "name")), test_format("\"%s\"", name)) == 0) {
            return found;
        }
    }
}

static const char *value_of(TarnEditor *editor, const char *name, const char *member) {
    return test_json_text(test_at(element(editor, name, 1280, 720), member));
}

static TestPicture shoot(TarnEditor *editor, const char *name, int width, int height) {
    const char *path = test_path(test_format("%s_%d.png", name, width));
    test_do(editor, "render.screenshot", "{'path': '%s', 'width': %d, 'height': %d}", path, width, height);
    return test_picture_load(path);
}

static const uint8_t *pixel(TestPicture picture, int x, int y) {
    return picture.pixels + ((ptrdiff_t)y * picture.width + x) * 4;
}

// At that share of the element's width, half way down.
static const uint8_t *pixel_of(TarnEditor *editor, TestPicture picture, const char *name, double share) {
    const TarnJson *found = element(editor, name, picture.width, picture.height);
    double rect[4];
    for (int i = 0; i < 4; i++) {
        rect[i] = tarn_json_number(test_at(found, test_format("rect.%d", i)), 0);
    }
    return pixel(picture, (int)(rect[0] + rect[2] * share), (int)(rect[1] + rect[3] / 2));
}

static bool is_accent(const uint8_t *color) {
    return color[2] > 200 && color[0] < 100;
}

static void add_settings(TarnEditor *editor) {
    add(editor, NULL, "Settings", "'GuiCanvas': {'mode': 'modal'}, 'GuiPanel': {'color': [0.03, 0.05, 0.09, 1]}");
    add(editor, "/Settings", "Card",
        "'GuiElement': {'size': [620, 0]}, 'GuiPanel': {'shadow': 24}, "
        "'GuiLayout': {'spacing': 16, 'padding': [32, 24, 32, 32]}");
    const char *card = "/Settings/Card";
    add(editor, card, "Heading", "'GuiText': {'text': 'Settings', 'size': 40, 'bold': true}");
    add(editor, card, "Form", "'GuiLayout': {'flow': 'grid'}");
    add(editor, "/Settings/Card/Form", "Volume Label", "'GuiText': {'text': 'Volume'}");
    add(editor, "/Settings/Card/Form", "Volume", "'GuiSlider': {'value': 0.7}");
    add(editor, "/Settings/Card/Form", "Name Label", "'GuiText': {'text': 'Player name'}");
    add(editor, "/Settings/Card/Form", "Name", "'GuiTextInput': {'placeholder': 'Type here'}");
    add(editor, card, "Fullscreen", "'GuiToggle': {'text': 'Fullscreen'}");
    add(editor, card, "Vsync", "'GuiToggle': {'text': 'Vertical sync', 'on': true}");
    add(editor, card, "Keys",
        "'GuiScrollView': {}, 'GuiElement': {'size': [0, 200]}, 'GuiLayout': {'padding': [6, 6, 6, 6]}");
    static const char *const keys[] = {"Forward: W", "Back: S", "Left: A", "Right: D", "Jump: Space"};
    for (size_t i = 0; i < TARN_COUNT(keys); i++) {
        add(editor, "/Settings/Card/Keys", keys[i], test_format("'GuiButton': {'text': '%s'}", keys[i]));
    }
    add(editor, card, "Buttons", "'GuiLayout': {'flow': 'row', 'justify': 'end'}");
    add(editor, "/Settings/Card/Buttons", "Back", "'GuiButton': {'text': 'Back'}");
    add(editor, "/Settings/Card/Buttons", "Apply", "'GuiButton': {'text': 'Apply', 'primary': true}");
}

TEST(a_program_reads_clicks_and_types_into_a_settings_screen) {
    TarnEditor *editor = test_editor("empty");
    add_settings(editor);
    const char *saved = test_scene_text(editor);
    assert_string_equal(value_of(editor, "Apply", "label"), "\"Apply\"");
    assert_string_equal(value_of(editor, "Jump: Space", "visible"), "false");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "game_ui.click", "{'point': [1, 1]}"),
                    "Play is not running");
    test_do(editor, "play.start", "{'paused': true}");
    assert_string_equal(value_of(editor, "Volume", "focused"), "true");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "game_ui.click",
                                 "{'entity': '/Settings/Card/Keys/Jump: Space'}"),
                    "out of view");
    test_do(editor, "game_ui.click", "{'entity': '/Settings/Card/Fullscreen'}");
    test_do(editor, "game_ui.press", "{'key': 'previous'}");
    test_do(editor, "game_ui.type", "{'text': 'Åsa!'}");
    test_do(editor, "game_ui.press", "{'key': 'backspace'}");
    test_do(editor, "play.step", "{}");
    assert_string_equal(value_of(editor, "Fullscreen", "value"), "true");
    assert_string_equal(value_of(editor, "Name", "value"), "\"Åsa\"");

    const char *hash = test_json_text(test_do(editor, "play.hash", "{}"));
    for (int width = 640; width <= 1280; width *= 2) {
        TestPicture picture = shoot(editor, "settings", width, width * 9 / 16);
        assert_true(is_accent(pixel_of(editor, picture, "Volume", 0.5)));
        assert_false(is_accent(pixel_of(editor, picture, "Volume", 0.9)));
    }
    assert_string_equal(test_json_text(test_do(editor, "play.hash", "{}")), hash);
    test_do(editor, "play.stop", "{}");
    assert_string_equal(test_scene_text(editor), saved);
}

TEST(a_title_menu_and_a_hud_are_drawn_where_the_tree_says) {
    TarnEditor *editor = test_editor("empty");
    add(editor, NULL, "HUD",
        "'GuiCanvas': {'mode': 'hud'}, 'GuiPanel': {'color': [0.2, 0.33, 0.3, 1], 'takes_pointer': false}");
    add(editor, "/HUD", "Status", "'GuiElement': {'anchor': [0, 0], 'offset': [28, 24]}, 'GuiLayout': {'spacing': 6}");
    add(editor, "/HUD/Status", "Label", "'GuiText': {'text': 'Health', 'shadow': true, 'bold': true}");
    add(editor, "/HUD/Status", "Health", "'GuiProgressBar': {'value': 0.6}");
    add(editor, "/HUD", "Score",
        "'GuiElement': {'anchor': [1, 0], 'offset': [-28, 20]}, 'GuiText': {'text': '12,450', 'size': 48, 'shadow': "
        "true}");
    add(editor, "/HUD", "Hint",
        "'GuiElement': {'anchor': [0.5, 1], 'offset': [0, -28], 'size': [440, 0]}, 'GuiPanel': {}, "
        "'GuiLayout': {'padding': [20, 12, 20, 12]}");
    add(editor, "/HUD/Hint", "Words",
        "'GuiText': {'text': 'Find the three lanterns before the sun goes down behind the hills.', 'wrap': true, "
        "'align': 'center'}");
    add(editor, NULL, "Title", "'GuiCanvas': {}");
    add(editor, "/Title", "Column", "'GuiElement': {'size': [320, 0]}, 'GuiLayout': {'spacing': 14}");
    add(editor, "/Title/Column", "Name",
        "'GuiText': {'text': 'Lanterns', 'size': 72, 'bold': true, 'align': 'center', 'shadow': true}");
    add(editor, "/Title/Column", "Play", "'GuiButton': {'text': 'Play', 'primary': true}");
    add(editor, "/Title/Column", "Continue", "'GuiButton': {'text': 'Continue'}, 'GuiElement': {'interactive': false}");
    add(editor, "/Title/Column", "Quit", "'GuiButton': {'text': 'Quit'}");
    test_do(editor, "play.start", "{'paused': true}");
    static const int sizes[][2] = {{1280, 720}, {640, 480}};
    for (size_t i = 0; i < TARN_COUNT(sizes); i++) {
        TestPicture picture = shoot(editor, "title", sizes[i][0], sizes[i][1]);
        assert_true(is_accent(pixel_of(editor, picture, "Play", 0.1)));
        assert_true(is_accent(pixel_of(editor, picture, "Health", 0.55)));
        assert_false(is_accent(pixel_of(editor, picture, "Health", 0.65)));
    }
}

TEST(a_nine_slice_image_keeps_its_edges) {
    TarnEditor *editor = test_editor("empty");
    uint8_t pixels[24][24][4];
    for (int y = 0; y < 24; y++) {
        for (int x = 0; x < 24; x++) {
            bool inside = x >= 8 && x < 16 && y >= 8 && y < 16;
            memcpy(pixels[y][x], (uint8_t[]){inside ? 0 : 200, inside ? 128 : 0, 0, 255}, 4);
        }
    }
    TarnError error;
    TarnTarget *target = tarn_target_create(24, 24, &error);
    assert_ok(target && tarn_target_write(target, &pixels[0][0][0], &error) &&
              tarn_target_save_png(target, test_path("project/assets/frame.png"), &error));
    tarn_target_destroy(target);
    test_do(editor, "asset.refresh", "{}");
    add(editor, NULL, "Canvas", "'GuiCanvas': {'design_size': [320, 180]}");
    add(editor, "/Canvas", "Frame", "'GuiImage': {'texture': 'assets/frame.png', 'slices': [10, 10, 10, 10]}");
    assert_string_equal(value_of(editor, "Frame", "rect.2"), "96");
    test_do(editor, "component.add",
            "{'entities': ['/Canvas/Frame'], 'type': 'GuiElement', 'fields': {'stretch': [1, 1]}}");
    TestPicture picture = shoot(editor, "frame", 320, 180);
    assert_near(pixel(picture, 6, 90)[0], 200, 2);
    assert_near(pixel(picture, 160, 173)[0], 200, 2);
    assert_near(pixel(picture, 9, 9)[1], 128, 2);
    assert_near(pixel(picture, 310, 170)[1], 128, 2);
}

TEST(the_create_menu_puts_elements_on_a_canvas) {
    TarnEditor *editor = test_editor("empty");
    const char *before = test_scene_text(editor);
    test_do(editor, "viewport.create", "{'preset': 'ui_panel'}");
    test_do(editor, "edit.undo", "{}");
    assert_string_equal(test_scene_text(editor), before);
    test_do(editor, "edit.redo", "{}");
    test_do(editor, "viewport.create", "{'preset': 'ui_scroll_view'}");
    test_do(editor, "viewport.create", "{'preset': 'ui_button'}");
    test_do(editor, "viewport.create", "{'preset': 'ui_slider'}");
    assert_string_equal(value_of(editor, "Panel", "parent"), value_of(editor, "Canvas", "id"));
    assert_string_equal(value_of(editor, "Button", "parent"), value_of(editor, "Scroll View", "id"));
    assert_string_equal(value_of(editor, "Slider", "parent"), value_of(editor, "Scroll View", "id"));
}

TEST(the_editors_game_view_passes_clicks_and_typing_to_the_ui) {
    TarnEditor *editor = test_editor("empty");
    add_settings(editor);
    test_ui_key(editor, "F5");
    test_ui_wait(editor, 0.1);
    TarnRect view = test_ui_rect(editor, "viewport/view");
    const TarnJson *name = element(editor, "Name", (int)view.width, (int)view.height);
    TarnVec2 point = {view.x + 9 + (float)tarn_json_number(test_at(name, "rect.0"), 0),
                      view.y + 9 + (float)tarn_json_number(test_at(name, "rect.1"), 0)};
    test_ui_click_at(editor, point, NULL, NULL);
    test_ui_wait(editor, 0.1);
    test_ui_type(editor, "old");
    test_ui_key(editor, "Ctrl+A");
    test_ui_type(editor, "new");
    test_ui_wait(editor, 0.1);
    assert_string_equal(value_of(editor, "Name", "value"), "\"new\"");
    uint32_t selected;
    tarn_editor_selection(editor, &selected);
    assert_int_equal(selected, 0);
}

TEST(an_export_draws_its_ui) {
    TarnEditor *editor = test_editor("empty");
    add_settings(editor);
    test_do(editor, "scene.save", "{}");
    const char *game = test_at(test_do(editor, "project.build", "{'out': '%s'}", test_path("out")), "program")->string;
    assert_status(
        TEST_RUN_EXPORT(game, "--headless", "--steps=1", "--size=640x360", "--screenshot", test_path("game.png")), 0);
    test_do(editor, "play.start", "{'paused': true}");
    TestPicture exported = test_picture_load("game.png");
    assert_true(is_accent(pixel_of(editor, exported, "Apply", 0.1)));
    assert_true(test_picture_difference(exported, shoot(editor, "editor", 640, 360)) < 0.001);
}
