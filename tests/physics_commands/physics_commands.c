// Physics as a program drives it: through commands, on imported models.
#include "support/editor/session.h"

// Two blocks 2 m high with a gap between them, from x = -3 to -1 and from 1 to 3. `top` is their height.
static const char *gate_model(int top) {
    const char *text = "";
    for (int block = 0; block < 2; block++) {
        text = test_format("%so Block%d\n", text, block);
        for (int corner = 0; corner < 8; corner++) {
            text = test_format("%sv %d %d %d\n", text, block * 4 - 3 + (corner & 1) * 2, corner & 2 ? top : 0,
                               corner & 4 ? 1 : -1);
        }
        text = test_format(
            "%sf -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n", text);
    }
    return text;
}

static TarnEditor *editor_with_gate(void) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/assets/gate.obj", gate_model(2));
    test_do(editor, "asset.refresh", "{}");
    return editor;
}

static const TarnJson *look_down(TarnEditor *editor, double x) {
    return test_at(
        test_do(editor, "physics.raycast", "{'origin': [%g, 10, 0], 'direction': [0, -2, 0], 'distance': 20}", x),
        "hit");
}

static double height_of(TarnEditor *editor, const char *entity) {
    return tarn_json_number(test_at(test_do(editor, "entity.get", "{'entity': '%s'}", entity), "world_matrix.13"), NAN);
}

#define assert_number(value, path, expected) assert_near(tarn_json_number(test_at(value, path), NAN), expected, 0.001)

TEST(raycast_reports_the_hit_or_null_and_only_in_play) {
    TarnEditor *editor = test_editor("empty");
    const TarnJson *box = test_do(editor, "entity.create", "{'name': 'Box', 'preset': 'static_box'}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "physics.raycast",
                                 "{'origin': [0, 9, 0], 'direction': [0, -1, 0], 'distance': 20}"),
                    "only in Play");
    test_do(editor, "play.start", "{'paused': true}");
    const char *hash = test_json_text(test_do(editor, "play.hash", "{}"));
    const TarnJson *hit = look_down(editor, 0.25);
    assert_string_equal(test_json_text(test_at(hit, "entity")), test_json_text(test_at(box, "id")));
    assert_number(hit, "point.0", 0.25);
    assert_number(hit, "point.1", 0.5);
    assert_number(hit, "normal.1", 1);
    assert_number(hit, "distance", 9.5);
    assert_string_equal(test_json_text(look_down(editor, 3)), "null");
    assert_string_equal(test_json_text(test_do(editor, "play.hash", "{}")), hash);
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "physics.raycast",
                                 "{'origin': [0, 9, 0], 'direction': [0, 0, 0], 'distance': 20}"),
                    "direction");

    test_do(editor, "play.step", "{'steps': 3}");
    test_do(editor, "component.set", "{'entities': ['/Box'], 'type': 'Transform', 'fields': {'position': [3, 1, 0]}}");
    assert_number(look_down(editor, 3), "point.1", 1.5);
}

TEST(a_collider_on_the_root_of_a_model_takes_all_its_meshes) {
    TarnEditor *editor = editor_with_gate();
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/gate.obj', 'name': 'Gate'}");
    test_do(editor, "component.add", "{'entities': ['/Gate'], 'type': 'Collider', 'fields': {'shape': 'mesh'}}");
    test_do(editor, "entity.create",
            "{'name': 'Crate', 'preset': 'dynamic_box', 'components': {'Transform': {'position': [2, 4, 0]}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 90}");
    assert_near(height_of(editor, "/Crate"), 2.5, 0.01);
    assert_number(look_down(editor, -2), "point.1", 2);
    assert_string_equal(test_json_text(look_down(editor, 0)), "null");
    test_do(editor, "play.stop", "{}");
    assert_near(height_of(editor, "/Crate"), 4, 0);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "Collider"), 0);
}

TEST(a_collider_names_a_mesh_and_follows_its_reload) {
    TarnEditor *editor = editor_with_gate();
    test_do(editor, "entity.create",
            "{'name': 'Hull', 'components': {'Collider': {'shape': 'convex', 'mesh': 'assets/gate.obj'}}}");
    test_do(editor, "entity.create",
            "{'name': 'Crate', 'preset': 'dynamic_box', 'components': {'Transform': {'position': [0, 2.5, 0]}}}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 60}");
    assert_near(height_of(editor, "/Crate"), 2.5, 0.01);

    test_write("project/assets/gate.obj", test_format("# lower\n%s", gate_model(1)));
    test_do(editor, "asset.refresh", "{}");
    assert_number(look_down(editor, 2), "point.1", 1);
    test_do(editor, "play.step", "{'steps': 90}");
    assert_near(height_of(editor, "/Crate"), 1.5, 0.01);
}
