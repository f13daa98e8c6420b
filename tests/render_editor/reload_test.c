#include "core/platform.h"
#include "shots.h"

extern const unsigned char tarn_font_regular_file[], tarn_font_medium_file[];
extern const unsigned int tarn_font_regular_file_size, tarn_font_medium_file_size;

static void write_font(TarnEditor *editor, const unsigned char *bytes, size_t size) {
    assert_true(tarn_file_save_unsynced(test_path("project/assets/title.ttf"), bytes, size, NULL));
    test_do(editor, "asset.refresh", "{}");
}

static int ink(TarnEditor *editor) {
    TestPicture picture = shots_take(editor, "");
    float sum = 0;
    for (int y = -31; y < 32; y++) {
        for (int x = -31; x < 32; x++) {
            sum += shots_at(picture, (float)x / 16, (float)y / 16).x;
        }
    }
    return (int)sum;
}

TEST(a_font_reloads_in_edit_and_in_play_and_a_half_written_one_changes_nothing) {
    TarnEditor *editor = shots_open();
    write_font(editor, tarn_font_medium_file, tarn_font_medium_file_size);
    test_do(editor, "entity.create",
            "{'name': 'Title', 'components': {'Label': {'text': 'HH', 'size': 500, 'space': 'screen', "
            "'font': 'assets/title.ttf'}}}");
    int heavy = ink(editor);
    write_font(editor, tarn_font_regular_file, 100);
    assert_int_equal(ink(editor), heavy);
    write_font(editor, tarn_font_regular_file, tarn_font_regular_file_size);
    int light = ink(editor);
    assert_true(light > 0 && light < heavy);

    test_do(editor, "play.start", "{'paused': true}");
    assert_int_equal(ink(editor), light);
    write_font(editor, tarn_font_medium_file, tarn_font_medium_file_size);
    assert_int_equal(ink(editor), heavy);
    write_font(editor, tarn_font_regular_file, 100);
    test_do(editor, "play.stop", "{}");
    test_do(editor, "play.start", "{'paused': true}");
    assert_int_equal(ink(editor), heavy);
}

TEST(a_shader_reloads_in_play) {
    TarnEditor *editor = shots_open();
    shots_write(editor, "look.glsl", "void surface(inout Surface s) { s.unlit = true; s.color = vec3(1, 0, 0); }");
    shots_write(editor, "look.material.json", "{'version': 1, 'shader': 'assets/look.glsl'}");
    test_do(editor, "entity.create",
            "{'name': 'Wall', 'components': {'Primitive': {'material': 'assets/look.material.json'}}}");
    test_do(editor, "play.start", "{'paused': true}");
    assert_vec3_near(shots_at(shots_take(editor, ""), 0, 0), 255, 0, 0, 0);
    shots_write(editor, "look.glsl", "void surface(inout Surface s) { s.unlit = true; s.color = vec3(0, 0, 1); }");
    assert_vec3_near(shots_at(shots_take(editor, ""), 0, 0), 0, 0, 255, 0);
}

TEST(a_placed_model_whose_file_has_gone_draws_a_placeholder) {
    TarnEditor *editor = shots_open();
    shots_write(editor, "hut.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_int_equal(ink(editor), 0);
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/hut.obj'}");
    test_do(editor, "asset.delete", "{'asset': 'assets/hut.obj', 'force': true}");
    assert_true(ink(editor) > 255 * 16);
}
