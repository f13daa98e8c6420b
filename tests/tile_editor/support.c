#include "support.h"

TarnEditor *map_editor(void) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "asset.create_tiles", "{'path': '" MAP "'}");
    test_do(editor, "entity.create", "{'name': 'Map', 'components': {'TileMap': {'map': '" MAP "'}}}");
    return editor;
}

TarnEntity map_entity(TarnEditor *editor) {
    TarnTileMaps maps = tarn_tile_maps(tarn_editor_world(editor));
    assert_int_equal(maps.count, 1);
    return maps.items[0];
}

const char *tile_at(TarnEditor *editor, const char *layer, int x, int y, int z) {
    uint32_t turns;
    const char *name =
        tarn_tiles_get(tarn_editor_world(editor), map_entity(editor), layer, (TarnCell){x, y, z}, &turns);
    return !name ? "." : turns ? test_format("%s@%u", name, turns) : name;
}

double ground_at(TarnEditor *editor, double x, double z) {
    const TarnJson *result =
        test_do(editor, "physics.raycast", "{'origin': [%f, 50, %f], 'direction': [0, -1, 0]}", x, z);
    return tarn_json_number(tarn_json_at(tarn_json_member(tarn_json_member(result, "hit"), "point"), 1), -100);
}

void step(TarnEditor *editor, int steps) {
    test_do(editor, "play.step", "{'steps': %d}", steps);
}

void play(TarnEditor *editor) {
    test_do(editor, "play.start", "{'paused': true}");
    step(editor, 1);
}

void add_asset(TarnEditor *editor, const char *name, const char *text) {
    test_write(test_format("project/assets/%s", name), test_quoted(text));
    test_do(editor, "asset.refresh", "{}");
}

void add_post(TarnEditor *editor) {
    add_asset(editor, "post.prefab.json",
              "{'entities': [{'name': 'Post'}, {'name': 'Pole', 'parent': 'Post', 'components': {'Transform': "
              "{'position': [0.3, 1, 0]}, 'Primitive': {'size': [0.2, 2, 0.2], 'color': [1, 0, 0, 1]}}}]}");
}
