#include "fixture.h"

static const Cooked *cook_members(const char *members, const char *settings) {
    return cook("model.gltf", gltf_file(triangle_builder(), NULL, test_format(TRIANGLE_MESH ",%s", members)), settings);
}

static const char *refuse_members(const char *members) {
    return refusal("model.gltf", gltf_file(triangle_builder(), NULL, members));
}

TEST(a_mirroring_matrix_keeps_its_effect) {
    const TarnModel *model =
        cook_members("'nodes':[{'mesh':0,'matrix':[1,0,0,0, 0,-2,0,0, 0,0,1,0, 5,0,0,1]}]", NULL)->model;
    assert_vec3_near(model->bounds.min, 5, -2, 0, 1e-5);
    assert_true(tarn_mat4_determinant(&model->instances->matrix) < 0);
}

TEST(the_default_scene_is_taken_unless_the_settings_name_another) {
    const char *members =
        "'scene':1,'scenes':[{'name':'Day','nodes':[0]},{'nodes':[1]}],'nodes':[{'name':'A'},{'name':'B'}]";
    assert_string_equal(cook_members(members, NULL)->model->nodes->name, "B");
    assert_contains(cook_members(members, NULL)->notices, "scene 1 of the file's 2");
    assert_string_equal(cook_members(members, "{'scene':'Day'}")->model->nodes->name, "A");
    assert_string_equal(cook_members(members, "{'scene':'0'}")->model->nodes->name, "A");
    assert_contains(cook_members(members, "{'scene':'Night'}")->notices, "no scene \"Night\"");
}

TEST(cameras_lights_and_hidden_nodes_become_components) {
    const TarnModel *model =
        cook_members("'cameras':[{'type':'orthographic','orthographic':{'xmag':3,'ymag':2,'znear':1,'zfar':9}}],"
                     "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','color':[1,0.5,0],'intensity':7,"
                     "'range':4,'spot':{'outerConeAngle':0.5}}]}},"
                     "'nodes':[{'name':'Eye','camera':0},{'name':'Lamp','children':[2],'extensions':{"
                     "'KHR_lights_punctual':{'light':0},'KHR_node_visibility':{'visible':false}}},{'mesh':0}]",
                     "{'light_intensity':2}")
            ->model;
    const TarnJson *camera = test_at(find_entity(model, "Eye"), "components.Camera");
    assert_string_equal(test_at(camera, "projection")->string, "orthographic");
    assert_near(number_at(camera, "size"), 4, 0);
    assert_false(test_at(camera, "active")->boolean);
    const TarnJson *lamp = find_entity(model, "Lamp");
    assert_near(number_at(lamp, "components.SpotLight.intensity"), 14, 0);
    assert_near(number_at(lamp, "components.SpotLight.outer_angle"), 0.5, 0);
    assert_false(test_at(lamp, "enabled")->boolean);
    assert_false(model->instances->visible);
}

TEST(nodes_named_col_and_colonly_become_colliders) {
    const TarnModel *model = cook_members("'nodes':[{'name':'Wall-col.001','mesh':0},{'name':'Ramp-colonly','mesh':0},"
                                          "{'name':'Rock-convcol','mesh':0},{'name':'Zone-colonly'},"
                                          "{'name':'Protocol','mesh':0}]",
                                          NULL)
                                 ->model;
    const TarnJson *wall = test_at(find_entity(model, "Wall-col.001"), "components");
    const TarnJson *ramp = test_at(find_entity(model, "Ramp-colonly"), "components");
    assert_string_equal(test_at(wall, "Collider.shape")->string, "mesh");
    assert_non_null(tarn_json_member(wall, "MeshRenderer"));
    assert_string_equal(test_at(ramp, "Collider.mesh.part")->string, "mesh/Tri");
    assert_null(tarn_json_member(ramp, "MeshRenderer"));
    assert_false(model->instances[1].visible);
    assert_string_equal(test_at(find_entity(model, "Rock-convcol"), "components.Collider.shape")->string, "convex");
    assert_near(number_at(find_entity(model, "Zone-colonly"), "components.Collider.size.1"), 2, 0);
    assert_null(tarn_json_member(test_at(find_entity(model, "Protocol"), "components"), "Collider"));
}

TEST(the_collider_setting_fits_a_shape_to_each_mesh) {
    const TarnModel *model =
        cook_members("'nodes':[{'name':'Crate','mesh':0}]", "{'colliders':'box','scale':4}")->model;
    const TarnJson *collider = test_at(find_entity(model, "Crate"), "components.Collider");
    assert_near(number_at(collider, "size.0"), 4, 0);
    assert_near(number_at(collider, "center.1"), 2, 0);
}

TEST(custom_properties_are_flattened_by_their_paths) {
    const TarnModel *model =
        cook_members("'nodes':[{'name':'Chest','extras':{'open':true,'loot':{'items':['key',2.5]}}}]", NULL)->model;
    assert_string_equal(test_json_text(test_at(find_entity(model, "Chest"), "components.Properties.values")),
                        "[{\"name\":\"open\",\"text\":\"true\",\"number\":1},"
                        "{\"name\":\"loot.items.0\",\"text\":\"key\",\"number\":0},"
                        "{\"name\":\"loot.items.1\",\"text\":\"2.5\",\"number\":2.5}]");
}

TEST(scale_and_up_axis_reach_meshes_skins_and_clips_alike) {
    const TarnModel *model = cook("rich.glb", rich_glb(), "{'scale':2,'up_axis':'z'}")->model;
    assert_vec3_near(model->bounds.max, 10, 2, 0, 1e-3);
    assert_vec3_near(model->bounds.min, 0, 0, -6, 1e-3);
    assert_vec3_near(find_node(model, "Hip")->scale, 1, 1, 1, 0);
    float position[3];
    tarn_channel_sample(model->clips->channels, 1, position);
    assert_near(position[0], 4, 1e-5);
}

TEST(clips_loop_and_are_cut_as_the_settings_say) {
    const Cooked *cooked =
        cook("rich.glb", rich_glb(), "{'clips':[{'name':'Walk','loop':true,'start':0.5,'end':1.25},{'name':'Fly'}]}");
    const TarnClip *clip = tarn_model_clip(cooked->model, "clip/Walk");
    assert_true(clip->loop);
    assert_near(clip->offset, 0.5, 0);
    assert_near(clip->duration, 0.75, 0);
    assert_string_equal(clip->channels[1].node_name, "Hero");
    assert_int_equal(clip->channels[1].property, TARN_CHANNEL_MORPH_WEIGHTS);
    assert_contains(cooked->notices, "clip \"Fly\"");
}

TEST(all_three_interpolations_sample_as_the_specification_says) {
    Builder *builder = builder_new();
    FLOATS(builder, 1, 1, 3);
    FLOATS(builder, 3, 0, 0, 0, 8, 0, 0);
    FLOATS(builder, 3, 9, 9, 9, 0, 0, 0, 4, 0, 0, -2, 0, 0, 8, 0, 0, 9, 9, 9);
    FLOATS(builder, 4, 0, 0, 0, 1, 0, -1, 0, -0.0001f);
    const TarnClip *clip =
        cook_gltf(builder,
                  "'nodes':[{}],'animations':[{'samplers':[{'input':0,'output':1,'interpolation':'STEP'},"
                  "{'input':0,'output':1},{'input':0,'output':2,'interpolation':'CUBICSPLINE'},"
                  "{'input':0,'output':3}],'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}},"
                  "{'sampler':1,'target':{'node':0,'path':'translation'}},"
                  "{'sampler':2,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':"
                  "{'pointer':'/nodes/0/translation'}}}},{'sampler':3,'target':{'node':0,'path':'rotation'}}]}]")
            ->clips;
    // Halfway, the Hermite curve is 8 / 2 + 2 * (4 - -2) / 8.
    const float halfway[] = {0, 4, 5.5f};
    float value[4];
    for (int index = 0; index < 3; index++) {
        tarn_channel_sample(&clip->channels[index], 2, value);
        assert_near(value[0], halfway[index], 1e-6);
        tarn_channel_sample(&clip->channels[index], 0, value);
        assert_near(value[0], 0, 0);
        tarn_channel_sample(&clip->channels[index], 5, value);
        assert_near(value[0], 8, 0);
    }
    // A quarter of the way, by the shorter arc, of a half turn.
    tarn_channel_sample(&clip->channels[3], 1.5f, value);
    assert_near(value[1] / value[3], tan(TARN_PI / 8), 1e-3);
    assert_near(clip->duration, 3, 0);
    assert_near(clip->first_key_time, 1, 0);
}

TEST(a_material_keeps_every_factor_map_and_extension) {
    write_bytes("wood.png", solid_png(4, 1, 2, 3));
    const TarnModel *model =
        cook_members(
            test_format(
                "'images':[{'uri':'wood.png'},{'name':'Leaf','uri':'%s'}],"
                "'samplers':[{'magFilter':9728,'wrapS':33648,'wrapT':33071}],'textures':[{'source':0},"
                "{'source':0,'sampler':0},{'source':0,'extensions':{'EXT_texture_webp':{'source':1}}}],"
                "'materials':[{'name':'M','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,"
                "'emissiveFactor':[1,0.5,0],'emissiveTexture':{'index':1},'normalTexture':{'index':0,'scale':3},"
                "'occlusionTexture':{'index':2,'texCoord':1,'strength':0.5},'pbrMetallicRoughness':{"
                "'roughnessFactor':0.75,'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{"
                "'offset':[1,2],'scale':[3,4],'rotation':0.5,'texCoord':1}}}},'extensions':{'KHR_materials_unlit':{},"
                "'KHR_materials_emissive_strength':{'emissiveStrength':8},"
                "'KHR_materials_clearcoat':{'clearcoatFactor':1,'clearcoatRoughnessFactor':0.125}}},{'name':'M'}]",
                data_uri(webp_file())),
            NULL)
            ->model;
    const TarnMaterial *material = tarn_model_material(model, "material/M");
    assert_true(material->double_sided && material->unlit && material->alpha_mode == TARN_ALPHA_MASK);
    const float actual[] = {material->alpha_cutoff,
                            material->metallic,
                            material->roughness,
                            material->emissive.g,
                            material->emissive_strength,
                            material->normal_scale,
                            material->occlusion_strength,
                            material->clearcoat,
                            material->clearcoat_roughness,
                            material->base_color_map.offset.y,
                            material->base_color_map.scale.x,
                            material->base_color_map.rotation};
    assert_memory_equal(actual, ((float[]){0.25f, 1, 0.75f, 0.5f, 8, 3, 0.5f, 1, 0.125f, 2, 3, 0.5f}), sizeof actual);
    assert_true(material->base_color_map.uv_set == 1 && material->occlusion_map.uv_set == 1);
    assert_string_equal(material->base_color_map.texture.path, "model.gltf");
    assert_string_equal(material->occlusion_map.texture.part, "texture/Leaf");

    const TarnTexture *color = tarn_model_texture(model, material->base_color_map.texture.part);
    const TarnTexture *glow = tarn_model_texture(model, material->emissive_map.texture.part);
    assert_true(color->srgb && !tarn_model_texture(model, material->normal_map.texture.part)->srgb);
    assert_ptr_equal(glow->levels->pixels, color->levels->pixels);
    assert_true(glow->sampler.magnify == TARN_FILTER_NEAREST && glow->sampler.wrap_u == TARN_WRAP_MIRROR);
    assert_non_null(tarn_model_material(model, "material/M 2"));
}

TEST(model_settings_replace_materials_and_limit_textures) {
    const Cooked *cooked =
        cook("rich.glb", rich_glb(),
             "{'texture_filter':'nearest','max_texture_size':2,'materials':["
             "{'name':'Cloth','material':'assets/gold.material.json'},{'name':'Gone','material':'a'}]}");
    assert_string_equal(cooked->model->meshes->materials->path, "assets/gold.material.json");
    assert_int_equal(cooked->model->textures->width, 2);
    assert_int_equal(cooked->model->textures->sampler.magnify, TARN_FILTER_NEAREST);
    assert_contains(cooked->notices, "material \"Gone\"");
}

TEST(an_unsupported_extension_is_refused_if_required_and_noted_if_optional) {
    assert_contains(refuse_members("'extensionsRequired':['KHR_materials_unlit','KHR_texture_basisu']"),
                    "not supported: KHR_texture_basisu;");
    assert_contains(cook_members("'extensionsUsed':['KHR_materials_sheen']", NULL)->notices, "KHR_materials_sheen");
}

TEST(a_missing_image_is_a_notice_and_a_missing_buffer_or_damaged_image_an_error) {
    const char *members =
        "'images':[{'uri':'a.png'}],'textures':[{'source':0}],'materials':[{'normalTexture':{'index':0}}]";
    const Cooked *cooked = cook_members(members, NULL);
    assert_contains(cooked->notices, "\"a.png\" is missing");
    assert_string_equal(cooked->import.files.items[0], "a.png");
    write_bytes("a.png", bytes_of(solid_png(8, 1, 1, 1).data, 60));
    assert_contains(refuse_members(members), "image \"a.png\": the PNG is damaged");
    assert_contains(refusal("m.gltf", gltf_file(triangle_builder(), "gone.bin", TRIANGLE_MESH)),
                    "\"gone.bin\" is missing");
    write_bytes("short.bin", text_bytes("1234"));
    assert_contains(refusal("m.gltf", gltf_file(triangle_builder(), "short.bin", TRIANGLE_MESH)),
                    "(short.bin) is cut short");
}

TEST(a_source_cannot_name_a_file_by_absolute_path_or_url_or_outside_the_project) {
    Builder *builder = triangle_builder();
    const char *file = write_bytes("real.bin", bytes_of(builder->binary.data, builder->binary.size));
    const char *uris[] = {file, test_format("file://%s", file), test_format("%%2F%s", file + 1), "C:\\\\real.bin"};
    for (size_t index = 0; index < TARN_COUNT(uris); index++) {
        assert_contains(refusal("m.gltf", gltf_file(builder, uris[index], TRIANGLE_MESH)), "not a relative path");
    }
    assert_contains(refusal("m.gltf", gltf_file(builder, "a/../../real.bin", TRIANGLE_MESH)), "outside the project");
    assert_non_null(cook("models/m.gltf", gltf_file(builder, "../real.bin", TRIANGLE_MESH), NULL)->model);
}

TEST(malformed_structure_is_refused_with_its_line) {
    assert_contains(refuse_members("'nodes':[{'mesh':3}]"), "model.gltf:4:18: \"mesh\" refers to something");
    assert_contains(refuse_members("'nodes':[{'children':[1]},{'children':[0]}]"), "cycle");
    assert_contains(refuse_members("'nodes':[{'children':[2]},{'children':[2]},{}]"), "twice");
    assert_contains(refuse_members("'nodes':[{'translation':[1,2]}]"), "must have 3 numbers");
    assert_contains(refusal("old.gltf", text_bytes("{\"asset\":{\"version\":\"1.0\"}}")), "export it as glTF 2.0");
    Builder *builder = triangle_builder();
    add_values(builder, BYTES(uint8_t, 0, 1, 3), 5121, "SCALAR", 3, "");
    FLOATS(builder, 3, 0, 0, NAN, 1, 0, 0, 0, 1, 0);
    assert_contains(
        refusal("a.glb", glb_file(builder, "'meshes':[{'primitives':[{'indices':1,'attributes':{'POSITION':0}}]}]")),
        "has the index 3, but only 3 vertices");
    assert_contains(refusal("a.glb", glb_file(builder, "'meshes':[{'primitives':[{'attributes':{'POSITION':2}}]}]")),
                    "not a number");
}

TEST(a_small_file_that_describes_a_vast_model_is_refused) {
    Builder *builder = triangle_builder();
    add_accessor(builder, "'componentType':5126,'type':'VEC3','count':4000000000");
    add_accessor(builder, "'componentType':5125,'type':'SCALAR','count':3000000000");
    assert_contains(refusal("a.glb", glb_file(builder, "'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}]")),
                    "the limit is 16777216");
    assert_contains(
        refusal("a.glb", glb_file(builder, "'meshes':[{'primitives':[{'indices':2,'attributes':{'POSITION':0}}]}]")),
        "more than the limit");
    assert_contains(
        refusal("a.glb", glb_file(builder, TRIANGLE_MESH ",'nodes':[{'mesh':0,'extensions':{"
                                                         "'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':1}}}}]")),
        "limit of 200000 nodes");
}

TEST(a_chain_ten_thousand_deep_imports) {
    TarnBuffer nodes = {0};
    for (int index = 1; index < 10000; index++) {
        tarn_buffer_format(&nodes, "{'name':'Link','translation':[1,0,0],'children':[%d]},", index);
    }
    const char *members = test_format("'nodes':[%s{'mesh':0}]", nodes.data);
    tarn_buffer_free(&nodes);
    assert_vec3_near(cook_members(members, NULL)->model->bounds.max, 10000, 1, 0, 0);
}

TEST(a_samplers_minification_decides_the_filter_and_the_mipmaps) {
    write_bytes("a.png", solid_png(4, 1, 2, 3));
    const TarnTexture *textures =
        cook_members("'images':[{'uri':'a.png'}],'samplers':[{'minFilter':9729},{'minFilter':9984},{'minFilter':9986}],"
                     "'textures':[{'source':0,'sampler':0},{'source':0,'sampler':1},{'source':0,'sampler':2}],"
                     "'materials':[{'normalTexture':{'index':0}},{'normalTexture':{'index':1}},"
                     "{'normalTexture':{'index':2}}]",
                     NULL)
            ->model->textures;
    assert_int_equal(textures[0].level_count, 1);
    assert_int_equal(textures[1].level_count, 3);
    assert_int_equal(textures[1].sampler.minify, TARN_FILTER_NEAREST);
    assert_int_equal(textures[2].sampler.minify, TARN_FILTER_LINEAR);
}
