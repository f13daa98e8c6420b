// Real models under real controllers.
#include "core/platform.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <string.h>
#include <tarn/tarn.h>

static TarnEntity named(TarnWorld *world, TarnEntity root, const char *name) {
    TARN_EACH_IN_SUBTREE(entity, world, root) {
        if (strcmp(tarn_entity_name(world, entity), name) == 0) {
            return entity;
        }
    }
    fail_msg("there is no %s", name);
    return TARN_NO_ENTITY;
}

static void import(TarnEditor *editor, const char *file) {
    test_do(editor, "asset.import", "{'source': '%s', 'to': 'assets'}", test_corpus_path(file));
}

static TarnQuat sampled(TarnWorld *world, const char *clip, float time, const char *bone) {
    TarnError error;
    TarnEntity model = tarn_entity_find(world, "/Double", NULL);
    assert_ok(tarn_animation_sample(world, model, tarn_asset_ref(test_format("assets/Knight.glb#clip/%s", clip)), time,
                                    &error));
    return tarn_get(world, named(world, model, bone), TarnTransform)->rotation;
}

static float alignment(TarnQuat a, TarnQuat b) {
    return fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
}

static TestPicture take(TarnEditor *editor, const char *name) {
    test_do(editor, "render.screenshot", "{'path': '%s', 'width': 320, 'height': 320, 'camera': '/Eye'}",
            test_path(name));
    return test_picture_load(test_path(name));
}

// The model comes with every weapon of its kit in its hands.
static void empty_the_hand(TarnWorld *world, TarnEntity knight, const char *hand) {
    TARN_EACH_CHILD(held, world, named(world, knight, hand)) {
        tarn_entity_set_enabled(world, held, strcmp(tarn_entity_name(world, held), "Sword") == 0);
    }
}

TEST(the_knight_blends_from_idle_to_run_with_a_sword_in_its_hand) {
    TarnEditor *editor = test_editor("empty");
    import(editor, "kits/kaykit-adventurers/Knight.glb");
    import(editor, "kits/kaykit-adventurers/sword_1handed.gltf");
    test_do(
        editor, "asset.create_animator",
        "{'path': 'assets/knight.animator.json', 'fields': {'parameters': [{'name': 'speed'}], 'layers': [{'states': ["
        "{'name': 'Idle', 'clip': 'assets/Knight.glb#clip/Idle'}, {'name': 'Run', 'clip': "
        "'assets/Knight.glb#clip/Running_A'}], "
        "'transitions': [{'from': 'Idle', 'to': 'Run', 'fade': 0.4, 'conditions': [{'parameter': 'speed', 'is': "
        "'above', 'value': 0.1}]}]}]}}");
    test_do(editor, "prefab.instantiate",
            "{'asset': 'assets/Knight.glb', 'name': 'Knight', 'components': {'Animator': {'controller': "
            "'assets/knight.animator.json'}}}");
    test_do(editor, "prefab.instantiate",
            "{'asset': 'assets/Knight.glb', 'name': 'Double', 'components': {'Transform': {'position': [99, 0, 0]}}}");
    test_do(editor, "entity.create",
            "{'name': 'Eye', 'components': {'Transform': {'position': [1.2, 1.2, 2.9], 'rotation': [0, 0.1951, 0, "
            "0.9808]}, 'Camera': {}}}");
    test_do(editor, "entity.create", "{'name': 'Sun', 'preset': 'directional_light', 'components': {'SkyLight': {}}}");
    TarnWorld *world = tarn_editor_world(editor);
    TarnIdText hand =
        tarn_id_text(tarn_entity_id(world, named(world, tarn_entity_find(world, "/Knight", NULL), "handslot.r")));
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/sword_1handed.gltf', 'name': 'Sword', 'parent': '%s'}",
            hand.text);
    test_do(editor, "scene.save", "{}");
    editor = test_editor_reopen(editor);

    test_do(editor, "play.start", "{'paused': true}");
    world = tarn_editor_world(editor);
    TarnEntity knight = tarn_entity_find(world, "/Knight", NULL);
    TarnEntity sword = named(world, knight, "Sword");
    empty_the_hand(world, knight, "handslot.r");
    empty_the_hand(world, knight, "handslot.l");
    test_do(editor, "play.step", "{'steps': 12}");
    TestPicture idle = take(editor, "idle.png");
    TarnMat4 sword_at_rest = tarn_entity_world_matrix(world, sword);
    TarnError error;
    assert_ok(tarn_animator_set(world, knight, "speed", 3, &error));
    test_do(editor, "play.step", "{'steps': 12}");
    assert_near(tarn_animator_status(world, knight, 0).weight, 0.5, 1e-4);
    const char *const bones[] = {"hips", "upperleg.l", "lowerleg.r", "upperarm.r"};
    for (size_t i = 0; i < TARN_COUNT(bones); i++) {
        TarnQuat halfway =
            tarn_quat_slerp(sampled(world, "Idle", 0.4f, bones[i]), sampled(world, "Running_A", 0.2f, bones[i]), 0.5f);
        assert_near(alignment(tarn_get(world, named(world, knight, bones[i]), TarnTransform)->rotation, halfway), 1,
                    1e-6);
    }
    TestPicture blended = take(editor, "blended.png");
    test_do(editor, "play.step", "{'steps': 18}");
    assert_near(alignment(tarn_get(world, named(world, knight, "upperleg.l"), TarnTransform)->rotation,
                          sampled(world, "Running_A", 0.5f, "upperleg.l")),
                1, 1e-6);
    assert_true(test_picture_difference(idle, blended) > 0.02);
    assert_true(test_picture_difference(blended, take(editor, "run.png")) > 0.02);
    TarnVec3 grip = tarn_mat4_column(&tarn_get(world, sword, TarnWorldTransform)->matrix, 3);
    TarnMat4 slot = tarn_entity_world_matrix(world, named(world, knight, "handslot.r"));
    assert_vec3_near(grip, slot.m[12], slot.m[13], slot.m[14], 1e-4);
    assert_true(tarn_vec3_distance(grip, tarn_mat4_column(&sword_at_rest, 3)) > 0.05f);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "Animator"), 0);
}

typedef struct Accessor {
    const float *values;
    int count;
} Accessor;

static int integer_at(const TarnJson *value, const char *name) {
    return (int)tarn_json_number(tarn_json_member(value, name), 0);
}

static Accessor accessor_of(const TarnJson *gltf, const char *bytes, int index) {
    const TarnJson *accessor = test_at(gltf, test_format("accessors.%d", index));
    const TarnJson *view = test_at(gltf, test_format("bufferViews.%d", integer_at(accessor, "bufferView")));
    return (Accessor){(const float *)(bytes + integer_at(view, "byteOffset") + integer_at(accessor, "byteOffset")),
                      integer_at(accessor, "count")};
}

// Appendix C of the specification, in doubles, straight from the file's bytes.
static void specified(Accessor times, const float *values, size_t width, char interpolation, double time,
                      double *value) {
    size_t key = 0;
    while ((int)key + 2 < times.count && times.values[key + 1] <= time) {
        key++;
    }
    double span = times.values[key + 1] - times.values[key];
    double t = fmin(fmax((time - times.values[key]) / span, 0), 1);
    const float *from = values + (interpolation == 'C' ? key * 3 + 1 : key) * width;
    const float *to = from + (interpolation == 'C' ? 3 : 1) * width;
    double dot = width == 4 ? from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3] : 1;
    double angle = acos(fmin(fabs(dot), 1));
    double length = 0;
    for (size_t i = 0; i < width; i++) {
        if (interpolation == 'S') {
            value[i] = t < 1 ? from[i] : to[i];
        } else if (interpolation == 'C') {
            value[i] = (2 * t * t * t - 3 * t * t + 1) * from[i] +
                       span * (t * t * t - 2 * t * t + t) * (from + width)[i] + (-2 * t * t * t + 3 * t * t) * to[i] +
                       span * (t * t * t - t * t) * (to - width)[i];
        } else if (angle > 1e-6) {
            value[i] = (sin(angle * (1 - t)) * from[i] + copysign(1, dot) * sin(angle * t) * to[i]) / sin(angle);
        } else {
            value[i] = (1 - t) * from[i] + t * to[i];
        }
        length += value[i] * value[i];
    }
    for (size_t i = 0; width == 4 && i < width; i++) {
        value[i] /= sqrt(length);
    }
}

TEST(the_nine_clips_of_the_interpolation_test_match_the_specification) {
    TarnEditor *editor = test_editor("empty");
    import(editor, "gltf/InterpolationTest/glTF/InterpolationTest.gltf");
    const TarnJson *gltf = test_json(test_read(test_corpus_path("gltf/InterpolationTest/glTF/InterpolationTest.gltf")));
    TarnBuffer bytes = {0};
    TarnError error;
    assert_ok(tarn_file_read(test_corpus_path("gltf/InterpolationTest/glTF/InterpolationTest_data.bin"), 1 << 20,
                             &bytes, &error));
    test_do(editor, "prefab.instantiate",
            "{'asset': 'assets/InterpolationTest.gltf', 'name': 'Model', 'components': {'Animator': {'clip': "
            "'assets/InterpolationTest.gltf', 'loop': 'once'}}}");
    test_do(editor, "play.start", "{'paused': true}");
    TarnWorld *world = tarn_editor_world(editor);
    TarnEntity model = tarn_entity_find(world, "/Model", NULL);
    assert_int_equal(test_at(gltf, "animations")->count, 9);
    TARN_JSON_EACH(clip, test_at(gltf, "animations")) {
        const TarnJson *sampler = test_at(clip, "samplers.0");
        char path = tarn_json_string(test_at(clip, "channels.0.target.path"), "")[0];
        const TarnJson *name =
            test_at(gltf, test_format("nodes.%d.name", integer_at(test_at(clip, "channels.0.target"), "node")));
        TarnEntity node = named(world, model, tarn_json_string(name, ""));
        assert_ok(tarn_animator_play(world, model, tarn_json_string(test_at(clip, "name"), ""), 0, &error));
        for (int step = 1; step < 130; step++) {
            tarn_world_step(world);
            double value[4] = {0};
            specified(accessor_of(gltf, bytes.data, integer_at(sampler, "input")),
                      accessor_of(gltf, bytes.data, integer_at(sampler, "output")).values, path == 'r' ? 4 : 3,
                      tarn_json_string(tarn_json_member(sampler, "interpolation"), "L")[0], step / 60.0, value);
            const TarnTransform *pose = tarn_get(world, node, TarnTransform);
            if (path == 'r') {
                TarnQuat expected = {(float)value[0], (float)value[1], (float)value[2], (float)value[3]};
                TarnQuat difference = tarn_quat_multiply(pose->rotation, tarn_quat_inverse(expected));
                assert_vec3_near(tarn_vec3(difference.x, difference.y, difference.z), 0, 0, 0, 1e-5);
            } else {
                assert_vec3_near(path == 's' ? pose->scale : pose->position, value[0], value[1], value[2], 1e-5);
            }
        }
    }
    tarn_buffer_free(&bytes);
}
