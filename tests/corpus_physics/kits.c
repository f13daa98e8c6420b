// Colliders on the roots of real models fill the bounds that the kits' authors' files give.
#include "support/editor/session.h"

#include <tarn/physics.h>

#define START 50

// How far the colliders reach along an axis, found by bringing a wide wall up to them.
static float reach_along(TarnWorld *world, int axis, float sign) {
    TarnVec3 outwards = {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
    TarnProbe wall = {.shape = TARN_COLLIDER_BOX,
                      .size = {axis == 0 ? 2 : 30, axis == 1 ? 2 : 30, axis == 2 ? 2 : 30},
                      .position = tarn_vec3_scale(outwards, START + 1)};
    TarnHit hit;
    assert_true(tarn_physics_shape_cast(world, &wall, tarn_vec3_scale(outwards, -1), 2 * START, NULL, &hit));
    return (START - hit.distance) * sign;
}

TEST(mesh_and_convex_colliders_fill_the_bounds_of_every_kit_model) {
    TarnEditor *editor = test_editor("empty");
    const TarnJson *models = test_json(test_read(test_corpus_path("kits/expected.json")));
    int count = 0;
    TARN_JSON_EACH(model, models) {
        const TarnJson *asset = test_do(editor, "asset.import", "{'source': '%s', 'to': 'assets/%d'}",
                                        test_corpus_path(test_format("kits/%s", model->key)), count++);
        test_do(editor, "prefab.instantiate", "{'asset': %s, 'name': 'Model'}", test_json_text(test_at(asset, "id")));
        test_do(editor, "play.start", "{'paused': true}");
        for (int convex = 0; convex < 2; convex++) {
            test_do(editor, convex ? "component.set" : "component.add",
                    "{'entities': ['/Model'], 'type': 'Collider', 'fields': {'shape': '%s'}}",
                    convex ? "convex" : "mesh");
            for (int side = 0; side < 6; side++) {
                const char *path = test_format("aabb.%s.%d", side < 3 ? "min" : "max", side % 3);
                double expected = tarn_json_number(test_at(model, path), NAN);
                float reach = reach_along(tarn_editor_world(editor), side % 3, side < 3 ? -1 : 1);
                if (!(fabs(reach - expected) < 0.01)) {
                    fail_msg("%s reaches %g, and its %s is %g", model->key, reach, path, expected);
                }
            }
        }
        test_do(editor, "play.stop", "{}");
        test_do(editor, "entity.delete", "{'entities': ['/Model']}");
    }
    assert_int_equal(count, 33);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "Collider"), 0);
}
