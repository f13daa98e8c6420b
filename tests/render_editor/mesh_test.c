// Imported meshes: skins, morphs, normal maps and material slots.
#include "core/platform.h"
#include "render/geometry.h"
#include "shots.h"

// A square of a metre that faces +Z, with all that a test may want of its vertices.
static const struct {
    float positions[4][3];
    float normals[4][3];
    float uvs[4][2];
    float mirrored_uvs[4][2];
    float weights[4][4];
    float morph[4][3];
    float colors[4][3];
    uint8_t joints[4][4];
    uint16_t indices[6];
} square = {
    {{-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}},
    {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}},
    {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
    {{1, 1}, {0, 1}, {0, 0}, {1, 0}},
    {{1}, {1}, {0.5f, 0.5f}, {0.5f, 0.5f}},
    {{0}, {1}, {1}, {0}},
    {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}},
    {{0}, {0}, {0, 1}, {0, 1}},
    {0, 1, 2, 0, 2, 3},
};

#define ACCESSORS                                                                                                      \
    "'asset': {'version': '2.0'}, 'buffers': [{'uri': 'square.bin', 'byteLength': 348}],"                              \
    "'bufferViews': [{'buffer': 0, 'byteLength': 348}], 'accessors': ["                                                \
    "{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3', 'min': [-1, -1, 0], 'max': [1, 1, 0]},"      \
    "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"                          \
    "{'bufferView': 0, 'byteOffset': 96, 'componentType': 5126, 'count': 4, 'type': 'VEC2'},"                          \
    "{'bufferView': 0, 'byteOffset': 128, 'componentType': 5126, 'count': 4, 'type': 'VEC2'},"                         \
    "{'bufferView': 0, 'byteOffset': 160, 'componentType': 5126, 'count': 4, 'type': 'VEC4'},"                         \
    "{'bufferView': 0, 'byteOffset': 224, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"                         \
    "{'bufferView': 0, 'byteOffset': 272, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"                         \
    "{'bufferView': 0, 'byteOffset': 320, 'componentType': 5121, 'count': 4, 'type': 'VEC4'},"                         \
    "{'bufferView': 0, 'byteOffset': 336, 'componentType': 5123, 'count': 6, 'type': 'SCALAR'}]"
#define GLOWING "'materials': [{'emissiveFactor': [1, 1, 1]}]"

static void write_model(TarnEditor *editor, const char *members) {
    TarnError error;
    assert_ok(tarn_file_save_unsynced(test_path("project/assets/square.bin"), &square, sizeof square, &error));
    shots_write(editor, "square.gltf", test_format("{" ACCESSORS ", %s}", members));
}

static TarnEditor *open_model(const char *members) {
    TarnEditor *editor = shots_open();
    write_model(editor, members);
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/square.gltf', 'name': 'Model'}");
    return editor;
}

static const char *id_of(TarnEditor *editor, const char *query) {
    return test_json_text(test_at(test_do(editor, "entity.find", "%s", shots_quoted(query)), "entities.0"));
}

static void set_on(TarnEditor *editor, const char *query, const char *type, const char *fields) {
    test_do(editor, "component.set", "{'entities': [%s], 'type': '%s', 'fields': %s}", id_of(editor, query), type,
            shots_quoted(fields));
}

#define RENDERER "{'with': ['MeshRenderer']}"
#define SKINNED                                                                                                        \
    "'scenes': [{'nodes': [0, 1, 2]}], 'nodes': [{'mesh': 0, 'skin': 0}, {'name': 'Foot'}, {'name': 'Head'}], "        \
    "'skins': [{'joints': [1, 2]}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1, "           \
    "'WEIGHTS_0': 4, 'JOINTS_0': 7}, 'indices': 8, 'material': 0}]}]," GLOWING

TEST(a_skin_follows_its_joints_and_is_culled_and_picked_where_they_take_it) {
    TarnEditor *editor = open_model(SKINNED);
    assert_near(shots_at(shots_take(editor, ""), 0, 0.7f).x, 0, 0);
    // The top edge takes half of this.
    set_on(editor, "{'name': 'Head'}", "Transform", "{'position': [0, 2, 0]}");
    TestPicture picture = shots_take(editor, "");
    assert_near(shots_at(picture, 0, 1.4f).x, 255, 0);
    assert_near(shots_at(picture, 0, 1.6f).x, 0, 0);
    TarnPick pick;
    assert_true(tarn_world_pick(tarn_editor_world(editor), (TarnRay){{0, 1.4f, 5}, {0, 0, -1}}, NULL, NULL, &pick));
    assert_false(tarn_world_pick(tarn_editor_world(editor), (TarnRay){{0, 1.6f, 5}, {0, 0, -1}}, NULL, NULL, &pick));

    // The mesh's own entity stays behind.
    set_on(editor, "{'name': 'Head'}", "Transform", "{'position': [100, 0, 0]}");
    set_on(editor, "{'name': 'Foot'}", "Transform", "{'position': [100, 0, 0]}");
    shots_take(editor, "");
    assert_string_equal(test_json_text(test_at(test_do(editor, "stats.get", "{}"), "triangles")), "0");
    set_on(editor, "{'name': 'Eye'}", "Transform", "{'position': [100, 0, 5]}");
    assert_near(shots_at(shots_take(editor, ""), 0, 0).x, 255, 0);
}

TEST(a_skin_throws_its_shadow_as_it_is_posed) {
    TarnEditor *editor = open_model(SKINNED);
    test_do(editor, "entity.create",
            "{'name': 'Wall', 'components': {'Transform': {'position': [0, 0, -1.05]}, 'Primitive': {'size': [9, 9, "
            "0.1]}}}");
    // It shines along (1, 0, -1).
    test_do(editor, "entity.create",
            "{'name': 'Sun', 'components': {'Transform': {'rotation': [0, -0.3826834, 0, 0.9238795]}, "
            "'DirectionalLight': {'shadow_distance': 20}}}");
    TestPicture picture = shots_take(editor, "");
    assert_near(shots_at(picture, 1, 0).x, 0, 0);
    assert_true(shots_at(picture, 1, 1.2f).x > 100);
    set_on(editor, "{'name': 'Head'}", "Transform", "{'position': [0, 2, 0]}");
    assert_near(shots_at(shots_take(editor, ""), 1, 1.2f).x, 0, 0);
}

TEST(morph_weights_start_as_the_models_and_move_the_mesh) {
    TarnEditor *editor = open_model("'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], 'meshes': [{'weights': [0.5], "
                                    "'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1}, 'targets': "
                                    "[{'POSITION': 5}], 'indices': 8, 'material': 0}]}]," GLOWING);
    TestPicture picture = shots_take(editor, "");
    assert_near(shots_at(picture, 0.9f, 0).x, 255, 0);
    assert_near(shots_at(picture, 1.1f, 0).x, 0, 0);
    set_on(editor, RENDERER, "MeshRenderer", "{'morph_weights': [20]}");
    set_on(editor, "{'name': 'Eye'}", "Transform", "{'position': [20, 0, 5]}");
    picture = shots_take(editor, "");
    assert_near(shots_at(picture, 0.4f, 0).x, 255, 0);
    assert_near(shots_at(picture, 0.6f, 0).x, 0, 0);
}

TEST(normal_maps_light_the_same_way_under_mirrored_coordinates_and_transforms) {
    TarnEditor *editor = shots_open();
    // It leans towards the right of the image, and towards its top.
    shots_write_texel(editor, "lean.png", 189, 173, 230);
    write_model(
        editor,
        "'scenes': [{'nodes': [0, 1, 2, 3]}], 'nodes': [{'mesh': 0, 'translation': [-1, 1, 0]}, {'mesh': 1, "
        "'translation': [1, 1, 0]}, {'mesh': 0, 'translation': [-1, -1, 0], 'scale': [-1, 1, 1]}, {'mesh': 1, "
        "'translation': [1, -1, 0], 'scale': [-1, 1, 1]}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, "
        "'NORMAL': 1, 'TEXCOORD_0': 2}, 'indices': 8, 'material': 0}]}, {'primitives': [{'attributes': {'POSITION': 0, "
        "'NORMAL': 1, 'TEXCOORD_0': 3}, 'indices': 8, 'material': 0}]}], 'materials': [{'normalTexture': {'index': "
        "0}}], 'textures': [{'source': 0}], 'images': [{'uri': 'lean.png'}]");
    test_do(editor, "prefab.instantiate", "{'asset': 'assets/square.gltf'}");
    TestPicture picture = shots_take(editor, ", 'debug_view': 'normals'");
    // Each mirror sends the image's right to the left, and its top stays up.
    assert_vec3_near(shots_at(picture, -1, 1), 189, 173, 230, 2);
    assert_vec3_near(shots_at(picture, 1, 1), 66, 173, 230, 2);
    assert_vec3_near(shots_at(picture, -1, -1), 66, 173, 230, 2);
    assert_vec3_near(shots_at(picture, 1, -1), 189, 173, 230, 2);
}

#define TWO_SQUARES(x)                                                                                                 \
    "'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'translation': [-1, 0, 0]}, {'mesh': 1, 'translation': [" x  \
    ", 0, 0]}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1, 'COLOR_0': 6}, 'indices': 8, "  \
    "'material': 0}]}, {'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1}, 'indices': 8, 'material': 1}]}], " \
    "'materials': [{'name': 'A'}, {'name': 'B'}]"

TEST(a_whole_model_takes_replaced_slots_tint_and_reloads) {
    TarnEditor *editor = shots_open();
    write_model(editor, TWO_SQUARES("1"));
    test_do(editor, "entity.create",
            "{'name': 'Whole', 'components': {'MeshRenderer': {'mesh': 'assets/square.gltf'}}}");
    const char *albedo = ", 'debug_view': 'albedo'";
    TestPicture picture = shots_take(editor, albedo);
    assert_vec3_near(shots_at(picture, -1, 0), 0, 255, 0, 0);
    assert_vec3_near(shots_at(picture, 1, 0), 255, 255, 255, 0);

    shots_write(editor, "red.material.json", "{'version': 1, 'base_color': [1, 0, 0, 1]}");
    set_on(editor, RENDERER, "MeshRenderer",
           "{'materials': [null, 'assets/red.material.json'], 'tint': [0.2158605, 0.2158605, 1, 1]}");
    picture = shots_take(editor, albedo);
    assert_vec3_near(shots_at(picture, -1, 0), 0, 128, 0, 1);
    assert_vec3_near(shots_at(picture, 1, 0), 128, 0, 0, 1);

    write_model(editor, TWO_SQUARES("0.25"));
    assert_vec3_near(shots_at(shots_take(editor, albedo), 0, 0), 128, 0, 0, 1);
}

TEST(tint_and_glow_cost_no_draw_calls) {
    TarnEditor *editor = shots_open();
    write_model(editor, TWO_SQUARES("1"));
    const char *calls = NULL;
    for (int i = 1; i <= 3; i++) {
        test_do(editor, "entity.create",
                "{'name': 'Copy', 'components': {'Transform': {'position': [0, %d, 0]}, 'MeshRenderer': {'mesh': "
                "'assets/square.gltf', 'tint': [0.%d, 1, 1, 1], 'glow': [%d, 0, 1, 1]}}}",
                i - 2, i, i % 2);
        assert_vec3_near(shots_at(shots_take(editor, ""), 1, (float)i - 2), i % 2 * 255, 0, 255, 0);
        const char *now = test_json_text(test_at(test_do(editor, "stats.get", "{}"), "draw_calls"));
        assert_string_equal(now, calls ? calls : now);
        calls = now;
    }
}
