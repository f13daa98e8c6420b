#include "support.h"

#include "core/platform.h"

const TarnJson *asset_field(TarnEditor *editor, const char *path, const char *member) {
    return test_at(test_do(editor, "asset.set", "{'asset': '%s'}", path), test_format("fields.%s", member));
}

const char *browser_tile(TarnEditor *editor, const char *stem) {
    const char *id = test_ui_labelled(editor, "assets", stem);
    assert_non_null(id);
    return id;
}

void make_asset(TarnEditor *editor, const char *tool, const char *name, const char *choice) {
    test_ui_menu(editor, test_format("window.%s", tool));
    test_ui_click(editor, test_format("%s/header/new", tool));
    test_ui_type(editor, name);
    test_ui_click(editor, test_format("%s/header/new_menu/%s", tool, choice));
}

void drag_by(TarnEditor *editor, const char *id, float x, float y) {
    TarnVec2 from = test_ui_center(editor, id);
    test_ui_drag_points(editor, from, (TarnVec2){from.x + x, from.y + y}, NULL, NULL);
}

void double_click_at(TarnEditor *editor, TarnVec2 point) {
    test_do(editor, "ui.click", "{'point': [%d, %d], 'count': 2}", (int)point.x, (int)point.y);
}

void furnish_scene(TarnEditor *editor, const char *components) {
    test_do(editor, "entity.create",
            "{'name': 'Eye', 'components': {'Transform': {'position': [0, 1, 4]}, 'Camera': {}, 'Environment': "
            "{'sky': 'color', 'sky_color': [0, 0, 0, 1], 'ambient': [1, 1, 1, 1], 'quality': 'low'}}}");
    test_do(editor, "entity.create", "{'name': 'Subject', 'components': %s}", test_quoted(components));
    test_ui_key(editor, "Ctrl+S");
}

TestPicture game_picture(TarnEditor *editor) {
    test_do(editor, "render.screenshot", "{'path': 'game.png', 'width': 96, 'height': 96}");
    return test_picture_load(test_path("project/game.png"));
}

void write_texture(TarnEditor *editor, const char *name, uint8_t red, uint8_t green, uint8_t blue) {
    const uint8_t file[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = blue, green, red};
    assert_true(
        tarn_file_save_unsynced(test_path(test_format("project/assets/%s.tga", name)), file, sizeof file, NULL));
    test_do(editor, "asset.refresh", "{}");
}

bool is_green(int red, int green, int blue) {
    return green > 90 && green > red * 3 / 2 && green > blue * 3 / 2;
}

bool is_blue(int red, int green, int blue) {
    return blue > 90 && blue > red * 3 / 2 && blue > green * 3 / 2;
}
