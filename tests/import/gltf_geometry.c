#include "fixture.h"

#define ONE_NODE "'nodes':[{'mesh':0}]"

static const TarnMesh *cook_primitive(const Builder *builder, const char *primitive) {
    return cook_gltf(builder, test_format(ONE_NODE ",'meshes':[{'primitives':[{%s}]}]", primitive))->meshes;
}

TEST(the_three_containers_cook_to_the_same_bytes) {
    Builder *builder = triangle_builder();
    write_bytes("data/a b%ü.bin", bytes_of(builder->binary.data, builder->binary.size));
    const char *members = TRIANGLE_MESH "," ONE_NODE;
    const Cooked *outside = cook("a.gltf", gltf_file(builder, "./data/a%20b%25%C3%BC.bin", members), NULL);
    const Cooked *others[] = {cook("b.gltf", gltf_file(builder, NULL, members), NULL),
                              cook("c.GLB", glb_file(builder, members), NULL),
                              cook("d.gltf", gltf_file(builder, "data\\\\a b%ü.bin", members), NULL)};
    assert_string_equal(outside->import.files.items[0], "data/a b%ü.bin");
    for (size_t index = 0; index < TARN_COUNT(others); index++) {
        assert_int_equal(others[index]->import.cooked.size, outside->import.cooked.size);
        assert_memory_equal(others[index]->import.cooked.data, outside->import.cooked.data,
                            outside->import.cooked.size);
    }
}

TEST(interleaved_and_quantized_attributes_are_read) {
    Builder *builder = builder_new();
    // Positions as shorts, then normals as normalized bytes, then texture coordinates as normalized unsigned shorts.
    add_view(
        builder,
        BYTES(int16_t, -2, 0, 0, 0, 0x8000 - 0x10000, 0, -1, 0, 2, 0, 0, 0, 0, 127, 0, 0, 0, 7, 0, 0, 0, 127, 0, 0),
        ",'byteStride':16");
    add_accessor(builder, "'bufferView':0,'componentType':5122,'type':'VEC3','count':3");
    add_accessor(builder,
                 "'bufferView':0,'byteOffset':8,'componentType':5120,'normalized':true,'type':'VEC3','count':3");
    add_accessor(builder,
                 "'bufferView':0,'byteOffset':12,'componentType':5123,'normalized':true,'type':'VEC2','count':3");
    const TarnMesh *mesh = cook_primitive(builder, "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_1':2}");
    assert_vec3_near(vertex_at(mesh, -2, 0, 0)->normal, 0, -1, 0, 1e-6);
    assert_vec3_near(vertex_at(mesh, 0, 7, 0)->normal, 0, 0, 1, 1e-6);
    assert_near(vertex_at(mesh, -2, 0, 0)->uv[1].x, 1, 0);
}

TEST(a_sparse_accessor_changes_only_its_own_copy) {
    Builder *builder = triangle_builder();
    add_view(builder, BYTES(uint16_t, 1), "");
    add_view(builder, BYTES(float, 9, 0, 0), "");
    add_accessor(builder, "'bufferView':0,'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,"
                          "'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':2}}");
    const TarnMesh *mesh = cook_primitive(builder, "'attributes':{'POSITION':1}},{'attributes':{'POSITION':0}");
    assert_vec3_near(mesh->submeshes[0].bounds.max, 9, 1, 0, 0);
    assert_vec3_near(mesh->submeshes[1].bounds.max, 1, 1, 0, 0);
}

TEST(every_primitive_mode_becomes_a_list_with_its_winding_kept) {
    static const uint32_t index_counts[] = {4, 4, 8, 6, 3, 6, 6};
    static const TarnTopology topologies[] = {TARN_TOPOLOGY_POINTS, TARN_TOPOLOGY_LINES, TARN_TOPOLOGY_LINES,
                                              TARN_TOPOLOGY_LINES};
    Builder *builder = builder_new();
    uint32_t zigzag = FLOATS(builder, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    uint32_t ring = FLOATS(builder, 3, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    for (uint32_t mode = 0; mode < 7; mode++) {
        const TarnMesh *mesh = cook_primitive(
            builder, test_format("'mode':%u,'attributes':{'POSITION':%u}", mode, mode == 5 ? zigzag : ring));
        assert_int_equal(mesh->index_count, index_counts[mode]);
        assert_int_equal(mesh->submeshes->topology, mode < 4 ? topologies[mode] : TARN_TOPOLOGY_TRIANGLES);
        for (uint32_t index = 0; index < mesh->index_count; index++) {
            assert_vec3_near(corner(mesh, index)->normal, 0, 0, mode < 4 ? 0 : 1, 1e-6);
        }
        if (mode == 2) {
            assert_vec3_near(corner(mesh, 7)->position, 0, 0, 0, 0);
        }
    }
}

TEST(vertex_colours_take_every_form_and_default_to_white) {
    Builder *builder = triangle_builder();
    FLOATS(builder, 3, 0.5f, 0, 0, 0.5f, 0, 0, 0.5f, 0, 0);
    add_values(builder, BYTES(uint8_t, 0, 255, 0, 51, 0, 255, 0, 51, 0, 255, 0, 51), 5121, "VEC4", 3,
               ",'normalized':true");
    const uint16_t *floats = cook_primitive(builder, "'attributes':{'POSITION':0,'COLOR_0':1}")->vertices->color;
    const uint16_t *bytes = cook_primitive(builder, "'attributes':{'POSITION':0,'COLOR_0':2}")->vertices->color;
    assert_memory_equal(floats, ((uint16_t[]){32768, 0, 0, 65535}), 8);
    assert_memory_equal(bytes, ((uint16_t[]){0, 65535, 0, 13107}), 8);
    assert_int_equal(cook_primitive(builder, "'attributes':{'POSITION':0}")->vertices->color[2], 65535);
}

TEST(missing_normals_are_flat_and_unused_vertices_are_dropped) {
    Builder *builder = builder_new();
    FLOATS(builder, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 50, 50, 50);
    add_values(builder, BYTES(uint8_t, 0, 1, 2, 0, 3, 1), 5121, "SCALAR", 6, "");
    const TarnMesh *mesh = cook_primitive(builder, "'indices':1,'attributes':{'POSITION':0}");
    assert_int_equal(mesh->vertex_count, 6);
    assert_vec3_near(vertex_at(mesh, 0, 1, 0)->normal, 0, 0, 1, 1e-6);
    assert_vec3_near(vertex_at(mesh, 0, 0, 1)->normal, 0, 1, 0, 1e-6);
    assert_vec3_near(mesh->bounds.max, 1, 1, 1, 0);
}

TEST(made_tangents_follow_u_and_point_up_the_image_on_both_sides_of_a_mirror_seam) {
    Builder *builder = builder_new();
    FLOATS(builder, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0);
    FLOATS(builder, 3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    FLOATS(builder, 2, 0, 1, 1, 1, 0, 0, 1, 1);
    add_values(builder, BYTES(uint8_t, 0, 1, 2, 0, 2, 3), 5121, "SCALAR", 6, "");
    const TarnMesh *mesh = cook_primitive(builder, "'indices':3,'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2}");
    assert_int_equal(mesh->vertex_count, 6);
    for (uint32_t index = 0; index < 6; index++) {
        uint32_t first = index - index % 3;
        float side =
            corner(mesh, first)->position.x + corner(mesh, first + 1)->position.x + corner(mesh, first + 2)->position.x;
        const TarnVertex *vertex = corner(mesh, index);
        TarnVec3 tangent = {vertex->tangent.x, vertex->tangent.y, vertex->tangent.z};
        assert_vec3_near(tangent, side, 0, 0, 1e-5);
        assert_vec3_near(tarn_vec3_scale(tarn_vec3_cross(vertex->normal, tangent), vertex->tangent.w), 0, 1, 0, 1e-5);
    }
}

TEST(given_tangents_are_kept) {
    Builder *builder = triangle_builder();
    FLOATS(builder, 3, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    FLOATS(builder, 4, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1);
    TarnVec4 tangent = cook_primitive(builder, "'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2}")->vertices->tangent;
    assert_near(tangent.y, 1, 0);
    assert_near(tangent.w, -1, 0);
}

TEST(skins_morphs_and_instances_all_count_towards_the_rest_pose) {
    const TarnModel *model = cook("rich.glb", rich_glb(), NULL)->model;
    const TarnMesh *body = tarn_model_mesh(model, "mesh/Body");
    const TarnSkin *skin = tarn_model_skin(model, "skin/Rig");
    assert_int_equal(model->triangle_count, 3);
    assert_int_equal(model->joint_count, 2);
    // The head lifts its vertex by 2, half of the morph pushes it out by 1, and the mesh's own node plays no part.
    assert_vec3_near(model->bounds.max, 5, 3, 1, 1e-4);
    assert_string_equal(body->morph_targets->name, "Smile");
    uint32_t shared = (uint32_t)(vertex_at(body, 1, 0, 0) - body->vertices);
    assert_vec3_near(tarn_mesh_posed_position(body, shared, NULL, skin->rest_matrices), 1, 1, 0, 1e-4);
    const TarnJson *renderer = test_at(find_entity(model, "Hero"), "components.MeshRenderer");
    assert_string_equal(test_at(renderer, "joints.1")->string, tarn_id_text(find_node(model, "Head")->id).text);
    assert_near(number_at(renderer, "morph_weights.0"), 0.5, 0);
    assert_vec3_near(find_node(model, "Instance 1")->position, 4, 0, 0, 0);
}

TEST(of_eight_joints_the_four_strongest_are_kept) {
    Builder *builder = builder_new();
    FLOATS(builder, 3, 0, 0, 0);
    FLOATS(builder, 4, 0, 1, 2, 3);
    FLOATS(builder, 4, 0.1f, 0.2f, 0.05f, 0.05f);
    FLOATS(builder, 4, 4, 5, 900, 900);
    FLOATS(builder, 4, 0.35f, 0.25f, 0, 0);
    const Cooked *cooked = cook("a.glb",
                                glb_file(builder, "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,"
                                                  "'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}}]}]"),
                                NULL);
    const TarnVertexSkin *skin = cooked->model->meshes->skin;
    assert_memory_equal(skin->joints, ((uint16_t[]){4, 5, 1, 0}), 8);
    assert_int_equal(skin->weights[0] + skin->weights[1] + skin->weights[2] + skin->weights[3], 65535);
    assert_contains(cooked->notices, "more than four joints");
}

TEST(draco_and_both_meshopt_extensions_decode) {
    const TarnModel *draco = cook("a.glb", draco_glb(), NULL)->model;
    assert_int_equal(draco->triangle_count, 2);
    assert_int_equal(vertex_at(draco->meshes, 2, 2, 0)->color[1], 13107);
    assert_vec3_near(cook("a.glb", meshopt_glb("EXT_meshopt_compression"), NULL)->model->bounds.max, 3, 5, 0, 1e-3);
    assert_vec3_near(cook("a.glb", meshopt_glb("KHR_meshopt_compression"), NULL)->model->bounds.max, 3, 5, 0, 1e-3);
}

// A dome of 3,200 triangles, with no index list, as a scan might come.
static Bytes dome(void) {
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    const int side = 40;
    size_t count = (size_t)side * side * 6;
    TarnVec3 *points = TARN_ARENA_NEW(test_arena(), TarnVec3, count);
    for (size_t index = 0; index < count; index++) {
        int column = (int)(index / 6) % side + corners[index % 6][0] - side / 2;
        int row = (int)(index / 6) / side + corners[index % 6][1] - side / 2;
        points[index] = tarn_vec3_normalize((TarnVec3){(float)column, (float)row, 30});
    }
    Builder *builder = builder_new();
    add_floats(builder, 3, &points->x, count * 3);
    return glb_file(builder, ONE_NODE ",'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0}}]}]");
}

TEST(meshes_are_welded_and_get_ever_simpler_levels_of_detail) {
    const TarnModel *model = cook("dome.glb", dome(), NULL)->model;
    const TarnSubmesh *submesh = model->meshes->submeshes;
    assert_int_equal(model->triangle_count, 3200);
    assert_int_equal(model->meshes->vertex_count, 41 * 41);
    assert_true(submesh->lod_count >= 4);
    for (uint32_t level = 1; level < submesh->lod_count; level++) {
        assert_true(submesh->lods[level].index_count <= submesh->lods[level - 1].index_count * 3 / 4);
        assert_true(submesh->lods[level].error > submesh->lods[level - 1].error);
    }
    assert_true(submesh->lods[1].error < 0.01f);
    assert_int_equal(cook("dome.glb", dome(), "{'levels_of_detail':false}")->model->meshes->submeshes->lod_count, 1);
}
