// What the renderer makes of a map.
#include "support.h"

#include "support/editor/programs.h"

// One triangle that faces up, of the given size and colour.
static void write_model(TarnEditor *editor, int scale, const char *color) {
    add_asset(
        editor, "mat.gltf",
        test_format(
            "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, 'scale': [%d, 1, %d]}],"
            "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [%s, 1], 'metallicFactor': 0}}],"
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3', 'min': [0, 0, 0], "
            "'max': [1, 0, 1]}],"
            "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri': "
            "'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA'}]}",
            scale, scale, color));
}

static bool is_red(int red, int green, int blue) {
    return red > 2 * green && red > 2 * blue && red > 60;
}

static double red_share(TarnEditor *editor) {
    test_do(editor, "render.screenshot", "{'path': 'picture.png', 'width': 96, 'height': 96}");
    return test_picture_share(test_picture_load(test_path("project/picture.png")), is_red);
}

TEST(model_tiles_follow_their_file_and_their_entity) {
    TarnEditor *editor = map_editor();
    write_model(editor, 1, "0, 0, 1");
    test_do(editor, "entity.create", "{'name': 'Sun', 'preset': 'directional_light'}");
    test_do(editor, "entity.create",
            "{'name': 'Eye', 'components': {'Camera': {}, 'Transform': {'position': [0, 8, 0], 'rotation': [-0.7071, "
            "0, 0, 0.7071]}}}");
    TILE(editor, "set_entry", "'fields': {'asset': 'assets/mat.gltf'}}");
    TILE(editor, "rectangle", "'from': [-2, 0, -2], 'to': [1, 0, 1], 'tile': 'mat'}");
    assert_near(red_share(editor), 0, 0);
    write_model(editor, 1, "1, 0, 0");
    double whole = red_share(editor);
    assert_true(whole > 0.04);
    TILE(editor, "rectangle", "'from': [-2, 0, -2], 'to': [1, 0, -1], 'tile': null}");
    assert_near(red_share(editor), whole / 2, whole / 8);
    test_do(editor, "component.set", "{'entities': ['/Map'], 'type': 'Transform', 'fields': {'position': [99, 0, 0]}}");
    assert_near(red_share(editor), 0, 0);
    test_do(editor, "edit.undo", "{}");
    assert_true(red_share(editor) > 0);
    test_do(editor, "entity.delete", "{'entities': ['/Map']}");
    assert_near(red_share(editor), 0, 0);
    test_do(editor, "edit.undo", "{}");

    play(editor);
    assert_near(ground_at(editor, 0.6, 1.6), 0, 1e-4);
    assert_near(ground_at(editor, 3.2, 1.6), -100, 0);
    write_model(editor, 3, "1, 0, 0");
    step(editor, 1);
    assert_near(ground_at(editor, 3.2, 1.6), 0, 1e-4);
}
