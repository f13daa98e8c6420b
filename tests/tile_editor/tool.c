// The tool, through real input events.
#include "support.h"

#include "command/history.h"
#include "render/geometry.h"
#include "support/editor/programs.h"

#include <signal.h>
#include <sys/resource.h>

static void look_down(TarnEditor *editor) {
    test_do(editor, "viewport.camera", "{'position': [0, 16, 6], 'target': [0, 0, 0]}");
    test_ui_wait(editor, 0.5);
}

static TarnVec2 point_of(TarnEditor *editor, int x, int y, int z) {
    const TarnJson *result = test_do(editor, "viewport.project", "{'position': [%f, %d, %f]}", x + 0.5, y, z + 0.5);
    return (TarnVec2){(float)test_at(result, "point.0")->number, (float)test_at(result, "point.1")->number};
}

static void drag(TarnEditor *editor, int x, int z, int to_x, int to_z, const char *modifiers) {
    test_ui_drag_points(editor, point_of(editor, x, 0, z), point_of(editor, to_x, 0, to_z), NULL, modifiers);
}

static TarnEditor *painting_editor(void) {
    TarnEditor *editor = map_editor();
    test_do(editor, "asset.open", "{'asset': '" MAP "'}");
    look_down(editor);
    test_ui_hover(editor, point_of(editor, 1, 0, 1));
    return editor;
}

static int cell_count(TarnEditor *editor) {
    return (int)test_at(test_do(editor, "tile.info", "{'asset': '" MAP "'}"), "count")->number;
}

static bool is_red(int red, int green, int blue) {
    return red > 2 * green && red > 2 * blue && red > 60;
}

static bool is_green(int red, int green, int blue) {
    return green > red + 15 && green > blue + 15;
}

TEST(a_map_is_made_with_the_pointer_and_stands_in_the_game_and_its_export) {
    TarnEditor *editor = test_editor("empty");
    add_post(editor);
    test_do(editor, "tool.show", "{'tool': 'tiles'}");
    test_ui_click(editor, "tiles/header/new");
    test_ui_type(editor, "map\n");
    test_ui_click(editor, "tiles/place");
    look_down(editor);
    test_ui_click(editor, "tiles/tiles.rectangle");
    drag(editor, -3, -3, 2, 2, NULL);
    test_ui_drag(editor, test_ui_labelled(editor, "assets/", "post"), "tiles/parts/tiles/wall");
    test_ui_click(editor, "tiles/parts/add_layer");
    test_ui_type(editor, "props\n");
    test_ui_click(editor, "tiles/tiles.paint");
    uint32_t position = tarn_history_position(editor);
    drag(editor, -3, -2, 2, -2, NULL);
    assert_int_equal(tarn_history_position(editor), position + 1);
    assert_int_equal(cell_count(editor), 42);
    test_ui_key(editor, "Ctrl+Z");
    assert_int_equal(cell_count(editor), 36);
    test_ui_key(editor, "Ctrl+Shift+Z");
    test_do(
        editor, "entity.create",
        "{'name': 'Ball', 'components': {'Transform': {'position': [0.5, 1, 1.5]}, 'Collider': {'shape': 'sphere'}, "
        "'RigidBody': {'type': 'dynamic'}}}");
    test_do(editor, "viewport.create", "{'preset': 'camera'}");
    test_do(editor, "viewport.create", "{'preset': 'directional_light'}");
    test_ui_key(editor, "Ctrl+S");

    editor = test_editor_reopen(editor);
    assert_string_equal(test_ui_text(editor, "viewport/brush"), "Paint post  ·  props  ·  level 0");
    assert_string_equal(tile_at(editor, "props", 0, 0, -2), "post");
    play(editor);
    step(editor, 59);
    TarnWorld *world = tarn_editor_world(editor);
    assert_near(tarn_get(world, tarn_entity_find(world, "/Ball", NULL), TarnTransform)->position.y, 0.5, 0.03);
    assert_near(ground_at(editor, 0.8, -1.5), 2, 1e-3);
    const char *hash = test_at(test_do(editor, "play.hash", "{}"), "hash")->string;
    test_do(editor, "play.stop", "{}");

    assert_status(TEST_TARN("build", test_path("project"), "--out", test_path("out")), 0);
    TestRun run = assert_status(TEST_RUN_EXPORT(test_path("out/project"), "--headless", "--steps", "60", "--hash",
                                                "--size", "320x180", "--screenshot", test_path("game.png")),
                                0);
    assert_contains(run.output, hash);
    TestPicture picture = test_picture_load(test_path("game.png"));
    assert_true(test_picture_share(picture, is_red) > 0.0005 && test_picture_share(picture, is_green) > 0.02);
}

TEST(each_brush_has_a_key_and_is_one_step) {
    TarnEditor *editor = painting_editor();
    uint32_t position = tarn_history_position(editor);
    test_ui_key(editor, ".");
    test_ui_key(editor, "U");
    test_ui_click(editor, "tiles/outline");
    drag(editor, -2, -2, 2, 2, NULL);
    assert_int_equal(cell_count(editor), 16);
    test_ui_key(editor, ",");
    test_ui_key(editor, "K");
    test_ui_click_at(editor, point_of(editor, 0, 0, 0), NULL, NULL);
    assert_string_equal(tile_at(editor, NULL, 1, 0, 1), "floor");
    test_ui_key(editor, "J");
    test_ui_key(editor, "R");
    test_ui_key(editor, "PageUp");
    test_ui_drag_points(editor, point_of(editor, 4, 1, -1), point_of(editor, 4, 1, 2), NULL, NULL);
    assert_string_equal(tile_at(editor, NULL, 4, 1, 1), "floor@1");
    test_ui_key(editor, "O");
    test_ui_click_at(editor, point_of(editor, 4, 1, 1), NULL, NULL);
    assert_string_equal(tile_at(editor, NULL, 4, 1, 1), "floor@2");
    test_ui_key(editor, "I");
    test_ui_click_at(editor, point_of(editor, -2, 1, 0), NULL, NULL);
    assert_contains(test_ui_text(editor, "viewport/brush"), "Paint wall");
    assert_int_equal(test_ui_number(editor, "tiles/level"), 0);
    drag(editor, -2, -2, 2, -2, "Shift");
    test_ui_key(editor, "N");
    drag(editor, -2, 2, 2, 2, NULL);
    assert_int_equal(cell_count(editor), 19);
    assert_int_equal(tarn_history_position(editor), position + 6);

    test_ui_key(editor, "Escape");
    test_ui_click_at(editor, point_of(editor, 0, 0, 0), NULL, NULL);
    assert_true(tarn_editor_is_selected(editor, map_entity(editor)));
}

TEST(the_ghost_is_only_drawn_and_escape_takes_a_stroke_back) {
    TarnEditor *editor = painting_editor();
    const char *file = test_read(MAP_FILE);
    TarnWorld *world = tarn_editor_world(editor);
    assert_near(tarn_entity_local_bounds(world, map_entity(editor)).min.x, 1, 1e-5);
    test_ui_hover(editor, test_ui_center(editor, "tiles/level"));
    assert_true(tarn_aabb_is_empty(tarn_entity_local_bounds(world, map_entity(editor))));
    uint32_t position = tarn_history_position(editor);
    test_ui_press(editor, point_of(editor, 0, 0, 0), NULL);
    test_ui_hover(editor, point_of(editor, 3, 0, 0));
    assert_string_equal(tile_at(editor, NULL, 2, 0, 0), "floor");
    test_ui_key(editor, "Escape");
    test_ui_release(editor, NULL);
    assert_int_equal(cell_count(editor), 0);
    assert_int_equal(tarn_history_position(editor), position);
    assert_string_equal(test_read(MAP_FILE), file);
}

TEST(a_hidden_layer_is_not_drawn_or_painted_but_is_in_the_game) {
    TarnEditor *editor = painting_editor();
    drag(editor, 0, 0, 3, 0, NULL);
    test_ui_hover(editor, test_ui_center(editor, "tiles/parts/layers/ground"));
    test_ui_click(editor, "tiles/parts/layers/ground/hide");
    assert_true(tarn_aabb_is_empty(tarn_entity_local_bounds(tarn_editor_world(editor), map_entity(editor))));
    drag(editor, 0, 1, 3, 1, NULL);
    assert_true(test_ui_has_toast(editor, "is hidden") && cell_count(editor) == 4);
    test_ui_enter(editor, "tiles/parts/tile/height", "2");
    play(editor);
    assert_near(tarn_entity_local_bounds(tarn_editor_world(editor), map_entity(editor)).max.y, 2, 1e-5);
}

// A write past the process's limit on file size fails as one on a full disk does.
TEST(a_stroke_or_an_undo_that_cannot_be_saved_says_so_and_leaves_the_map_as_its_file_has_it) {
    TarnEditor *editor = painting_editor();
    TILE(editor, "paint", "'cells': [[5, 0, 5]], 'tile': 'wall'}");
    const char *file = test_read(MAP_FILE);
    uint32_t steps = tarn_history_position(editor);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    const char *command = test_refused(editor, TARN_STATUS_FAILED, "tile.paint",
                                       "{'asset': '" MAP "', 'cells': [[0, 0, 0]], 'tile': 'wall'}");
    const char *undo = test_refused(editor, TARN_STATUS_FAILED, "edit.undo", "{}");
    test_refused(editor, TARN_STATUS_FAILED, "tile.set_layer", "{'asset': '" MAP "', 'layer': 'roofs'}");
    drag(editor, 0, 0, 2, 0, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_contains(command, "cannot save");
    assert_contains(undo, "cannot save");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "Could not take back"), 0);
    assert_true(test_ui_has_toast(editor, "Paint Tiles is taken back"));
    assert_int_equal(cell_count(editor), 1);
    assert_int_equal(tarn_history_position(editor), steps);
    assert_string_equal(test_read(MAP_FILE), file);
    test_do(editor, "edit.undo", "{}");
    drag(editor, 0, 0, 2, 0, NULL);
    assert_contains(test_read(MAP_FILE), "floor*3");
    assert_int_equal(cell_count(editor), 3);
}
