#include "support.h"

void write_box_prefab(TarnEditor *editor, const char *name, TarnVec3 size, const char *color) {
    test_write(test_format("project/assets/%s.prefab.json", name),
               test_quoted(test_format("{'entities': [{'name': '%s'}, {'name': 'Box', 'parent': '%s', 'components': "
                                       "{'Transform': {'position': [0, %g, 0]}, 'Primitive': {'size': [%g, %g, %g], "
                                       "'color': %s}}}]}",
                                       name, name, size.y / 2, size.x, size.y, size.z, color)));
    test_do(editor, "asset.refresh", "{}");
}

const TarnJson *asset_field(TarnEditor *editor, const char *asset, const char *path) {
    return test_at(test_at(test_do(editor, "asset.set", "{'asset': '%s'}", asset), "fields"), path);
}

void play_script(TarnEditor *editor, const char *on_start) {
    test_write("project/scripts/Game.lua",
               test_format("return {on_start = function(self)\n%s\nprint('finished') end}", on_start));
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create", "{'name': 'Game', 'components': {'Game': {}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 2}");
    assert_string_equal(test_json_text(test_at(test_do(editor, "log.read", "{'severity': 'error'}"), "entries")), "[]");
    assert_true(test_log_count(TARN_LOG_INFO, "finished") > 0);
}

double height_at(TarnEditor *editor, double x, double z) {
    const TarnJson *hit = test_at(
        test_do(editor, "physics.raycast", "{'origin': [%g, 20, %g], 'direction': [0, -1, 0], 'distance': 40}", x, z),
        "hit");
    return hit->kind == TARN_JSON_NULL ? NAN : test_at(hit, "point.1")->number;
}
