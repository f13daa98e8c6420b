// The whole way, from a file on disk to the pixels of the editor and of an exported game.
#include "fixtures.h"
#include "support/editor/programs.h"

#include <SDL3/SDL.h>

static SDL_Color middle_of(const char *file) {
    SDL_Surface *picture = SDL_LoadPNG(file);
    assert_non_null(picture);
    SDL_Color color;
    assert_true(SDL_ReadSurfacePixel(picture, 16, 16, &color.r, &color.g, &color.b, &color.a));
    SDL_DestroySurface(picture);
    return color;
}

static SDL_Color seen_in_editor(TarnEditor *editor) {
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "render.screenshot", "{'path': '%s', 'width': 32, 'height': 32}", test_path("editor.png"));
    return middle_of(test_path("editor.png"));
}

// A camera that sees only a wall, whose unlit material shows a red texture.
static TarnEditor *editor_facing_wall(void) {
    TarnEditor *editor = test_editor("empty");
    write_image("project/assets/wall.png", 8);
    test_do(editor, "asset.create_material",
            "{'path': 'assets/wall.material.json', 'fields': {'unlit': true, 'base_color_map': {'texture': "
            "'assets/wall.png'}}}");
    test_do(editor, "scene.new", "{'path': 'scenes/main.scene.json', 'overwrite': true}");
    test_do(editor, "entity.create",
            "{'name': 'Camera', 'components': {'Camera': {'active': true}, 'Transform': {'position': [0, 0, 1]}}}");
    test_do(editor, "entity.create",
            "{'name': 'Wall', 'components': {'Primitive': {'color': [1, 1, 1, 1], 'material': "
            "'assets/wall.material.json'}}}");
    test_do(editor, "scene.save", "{}");
    return editor;
}

TEST(a_changed_texture_or_material_shows_and_a_deleted_one_leaves_a_placeholder) {
    TarnEditor *editor = editor_facing_wall();
    SDL_Color red = seen_in_editor(editor);
    assert_true(red.r > 200 && red.g < 80);
    test_do(editor, "play.start", "{'paused': true}");
    test_write("project/assets/wall.png", "");
    assert_int_equal(seen_in_editor(editor).g, red.g);
    write_image("project/assets/wall.png", 7);
    assert_true(seen_in_editor(editor).g > 180);

    test_do(editor, "asset.set", "{'asset': 'assets/wall.material.json', 'fields': {'base_color': [0, 1, 0, 1]}}");
    test_do(editor, "play.stop", "{}");
    assert_true(seen_in_editor(editor).r < 80);
    test_do(editor, "edit.undo", "{}");
    SDL_Color yellow = seen_in_editor(editor);
    assert_true(yellow.r > 200);

    test_do(editor, "asset.delete", "{'asset': 'assets/wall.png', 'force': true}");
    assert_int_not_equal(seen_in_editor(editor).b, yellow.b);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "assets/wall.png is missing"), 1);
    test_do(editor, "edit.undo", "{}");
    assert_int_equal(seen_in_editor(editor).b, yellow.b);
}

static SDL_Color seen_in_game(void) {
    assert_status(TEST_RUN_EXPORT(test_path("game/project"), "--headless", "--steps", "1", "--size", "32x32",
                                  "--screenshot", test_path("game.png")),
                  0);
    return middle_of(test_path("game.png"));
}

TEST(an_exported_game_finds_a_moved_texture_and_shows_one_that_is_cooked_into_it) {
    TarnEditor *editor = editor_facing_wall();
    move_file("project/assets/wall.png", "project/assets/moved/brick.png");
    test_do(editor, "project.build", "{'out': '%s'}", test_path("game"));
    SDL_Color red = seen_in_game();
    assert_true(red.r > 200 && red.g < 80);
    assert_int_equal(
        run_tarn("cook", write_image("project/assets/moved/brick.png", 7), "--out", test_path("game")).status, 0);
    assert_true(seen_in_game().g > 180);
}
