#include "samples.h"

#include <tarn/tarn.h>

TEST(a_stored_tile_map_plays_as_it_did) {
    TarnEditor *editor = sample_editor();
    copy_sample("yard.tiles.json", "project/assets/yard.tiles.json");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "scene.new", "{}");
    test_do(editor, "entity.create", "{'name': 'Yard', 'components': {'TileMap': {'map': 'assets/yard.tiles.json'}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{}");
    TarnWorld *world = tarn_editor_world(editor);
    uint32_t turns;
    assert_string_equal(
        tarn_tiles_get(world, tarn_entity_find(world, "/Yard", NULL), "walls", (TarnCell){1, 1, 0}, &turns), "wall");
    assert_int_equal(turns, 3);
    const char *ray = "{'origin': [%d, 20, %d], 'direction': [0, -1, 0]}";
    assert_near(test_at(test_do(editor, "physics.raycast", ray, 3, 1), "hit.point.1")->number, 6.5, 1e-3);
    assert_near(test_at(test_do(editor, "physics.raycast", ray, -3, -1), "hit.point.1")->number, 0, 1e-3);
}
