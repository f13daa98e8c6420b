#include "fixture.h"

#include "core/platform_isolate.h"

#include <png.h>
#include <signal.h>

static const TarnChannel *find_channel(const TarnClip *clip, const char *node, TarnChannelProperty property) {
    for (uint32_t index = 0; index < clip->channel_count; index++) {
        if (tarn_text_equal(clip->channels[index].node_name, node) && clip->channels[index].property == property) {
            return &clip->channels[index];
        }
    }
    fail_msg("the clip does not animate that of \"%s\"", node);
    return clip->channels;
}

TEST(fbx_comes_in_metres_with_y_up_and_without_helper_nodes) {
    const TarnModel *model = cook("door.fbx", text_fbx(), NULL)->model;
    assert_int_equal(model->node_count, 3);
    assert_int_equal(model->triangle_count, 3);
    assert_vec3_near(find_node(model, "Door-col")->position, 0, 0, -3, 1e-5);
    assert_vec3_near(tarn_mat4_point(&model->instances->matrix, model->meshes->bounds.max), 1, 2, -3, 1e-5);
    const TarnJson *door = test_at(find_entity(model, "Door-col"), "components");
    assert_string_equal(test_json_text(test_at(door, "Properties.values")),
                        "[{\"name\":\"locked\",\"text\":\"7\",\"number\":7}]");
    assert_non_null(tarn_json_member(door, "Collider"));
    assert_near(tarn_model_material(model, "material/Wood")->base_color.g, 0.25, 1e-6);
    assert_vec3_near(cook("floor.fbx", binary_fbx(), NULL)->model->bounds.max, 1, 0, 0, 1e-5);
}

TEST(an_fbx_node_turns_about_its_pivot) {
    const TarnClip *clip = tarn_model_clip(cook("door.fbx", text_fbx(), NULL)->model, "clip/Open");
    float position[3];
    float rotation[4];
    tarn_channel_sample(find_channel(clip, "Door-col", TARN_CHANNEL_POSITION), 1, position);
    tarn_channel_sample(find_channel(clip, "Door-col", TARN_CHANNEL_ROTATION), 1, rotation);
    TarnMat4 open =
        tarn_mat4_compose((TarnVec3){position[0], position[1], position[2]},
                          (TarnQuat){rotation[0], rotation[1], rotation[2], rotation[3]}, (TarnVec3){1, 1, 1});
    assert_vec3_near(tarn_mat4_point(&open, (TarnVec3){1, 0, 0}), 1, 0, -3, 1e-4);
    assert_vec3_near(tarn_mat4_point(&open, (TarnVec3){0, 0, 0}), 1, 0, -2, 1e-4);
}

TEST(fbx_skins_and_blend_shapes_are_kept) {
    const TarnModel *model = cook("door.fbx", text_fbx(), NULL)->model;
    const TarnMesh *cloth = tarn_model_mesh(model, "mesh/Cloth");
    const TarnMat4 *rest = tarn_model_skin(model, "skin/Flag")->rest_matrices;
    uint32_t held = (uint32_t)(vertex_at(cloth, 0, 0, 1) - cloth->vertices);
    uint32_t loose = (uint32_t)(vertex_at(cloth, 1, 0, 0) - cloth->vertices);
    assert_vec3_near(tarn_mesh_posed_position(cloth, held, (const float[]){1}, rest), 0.5, 5, 0, 1e-4);
    assert_vec3_near(tarn_mesh_posed_position(cloth, loose, NULL, rest), 1, 0, 0, 1e-4);
    float weight = 0;
    tarn_channel_sample(find_channel(model->clips, "Flag", TARN_CHANNEL_MORPH_WEIGHTS), 0.5f, &weight);
    assert_near(weight, 0.25, 1e-4);
}

TEST(a_path_from_the_artists_machine_is_looked_for_by_name_near_the_model) {
    assert_contains(cook("door.fbx", text_fbx(), NULL)->notices, "\"bumps.png\" is missing");
    write_bytes("textures/bumps.png", solid_png(2, 128, 128, 255));
    const Cooked *cooked = cook("door.fbx", text_fbx(), NULL);
    assert_string_equal(tarn_model_material(cooked->model, "material/Wood")->normal_map.texture.part, "texture/bumps");
    assert_string_equal(cooked->import.files.items[0], "textures/bumps.png");

    // The absolute path leads to a real file, and is still not followed.
    const char *file = write_bytes("far/away/a.mtl", text_bytes("newmtl Red\nKd 1 0 0\n"));
    const char *source = test_format("mtllib %s\nusemtl Red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", file);
    assert_contains(cook("a.obj", text_bytes(source), NULL)->notices, "without its materials");
}

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0.25\n"

TEST(obj_keeps_its_objects_materials_and_texture_coordinates) {
    write_bytes("my paints.mtl", text_bytes("newmtl Glass\nKd 0 0.5 1\nd 0.25\nNs 250\nKe 1 0 0\n"));
    write_bytes("more.mtl",
                text_bytes("\xef\xbb\xbfnewmtl Brick\r\nKd 0.6 0.6 0.6\r\nPm 1\r\nmap_Kd maps\\brick.png\r\n"));
    write_bytes("maps/brick.png", solid_png(2, 200, 0, 0));
    Bytes source = text_bytes("\xef\xbb\xbfmtllib my paints.mtl more.mtl \r\n" SQUARE "o Wall\nusemtl Brick\n"
                              "f 1/1 2/2 3/2 4/1\nusemtl Glass\nf 1/1 3/1 4/1\no Wire\nl -1 -2");
    const Cooked *cooked = cook("wall.obj", source, NULL);
    const TarnMesh *wall = tarn_model_mesh(cooked->model, "mesh/Wall");
    assert_string_equal(cooked->notices, "");
    assert_int_equal(cooked->import.files.count, 3);
    assert_int_equal(tarn_mesh_triangle_count(wall), 3);
    assert_string_equal(wall->materials[1].part, "material/Glass");
    assert_near(vertex_at(wall, 1, 0, 0)->uv[0].y, 0.75, 0);
    assert_int_equal(tarn_model_mesh(cooked->model, "mesh/Wire")->submeshes->topology, TARN_TOPOLOGY_LINES);
    const TarnMaterial *glass = tarn_model_material(cooked->model, "material/Glass");
    assert_int_equal(glass->alpha_mode, TARN_ALPHA_BLEND);
    assert_near(glass->base_color.a, 0.25, 0);
    assert_near(glass->roughness, 0.5, 1e-6);
    assert_near(glass->metallic, 0, 0);
    assert_near(glass->emissive.r, 1, 0);
    const TarnMaterial *brick = tarn_model_material(cooked->model, "material/Brick");
    assert_near(brick->base_color.r, 1, 0);
    assert_near(brick->metallic, 1, 0);
    assert_true(tarn_model_texture(cooked->model, brick->base_color_map.texture.part)->srgb);
    assert_vec3_near(cook("wall.obj", source, "{'up_axis':'z'}")->model->bounds.min, 0, 0, -1, 1e-6);
}

TEST(separate_opacity_roughness_metal_and_height_maps_are_packed) {
    write_bytes("color.png", solid_png(4, 10, 20, 30));
    write_bytes("dark.png", solid_png(2, 40, 40, 40));
    write_bytes("light.png", solid_png(2, 220, 220, 220));
    write_bytes("ramp.png", png_file(4, 1, 8, PNG_COLOR_TYPE_GRAY, false, BYTES(uint8_t, 0, 60, 120, 180)));
    write_bytes("a.mtl", text_bytes("newmtl M\nmap_Kd color.png\nmap_d dark.png\nmap_Pr dark.png\nmap_Pm light.png\n"
                                    "map_Bump ramp.png\n"));
    const TarnModel *model = cook("a.obj", text_bytes("mtllib a.mtl\nusemtl M\n" SQUARE "f 1 2 3\n"), NULL)->model;
    const TarnMaterial *material = tarn_model_material(model, "material/M");
    assert_memory_equal(tarn_model_texture(model, material->base_color_map.texture.part)->levels->pixels,
                        ((uint8_t[]){10, 20, 30, 40}), 4);
    assert_memory_equal(tarn_model_texture(model, material->metallic_roughness_map.texture.part)->levels->pixels,
                        ((uint8_t[]){255, 40, 220, 255}), 4);
    // The surface rises to the right, so its normal leans to the left.
    assert_true(tarn_model_texture(model, material->normal_map.texture.part)->levels->pixels[4] < 64);
}

TEST(obj_vertex_colours_are_srgb) {
    Bytes source = text_bytes("v 0 0 0 0.5 1 0\nv 1 0 0 0.5 1 0\nv 0 1 0 0.5 1 0\nf 1 2 3\n");
    assert_near(cook("a.obj", source, NULL)->model->meshes->vertices->color[0] / 65535.0, 0.214, 1e-3);
}

TEST(what_is_not_a_model_is_refused) {
    assert_contains(refusal("a.obj", text_bytes("This is a letter, and not a model of anything.\n")),
                    "cannot be read as OBJ");
    assert_contains(refusal("a.obj", text_bytes(SQUARE "f 1 2 99\n")), "cannot be read as OBJ");
    assert_contains(refusal("a.fbx", bytes_of(binary_fbx().data, 900)), "cannot be read as FBX");
    assert_contains(refusal("a.fbx", text_bytes("")), "empty");
}

static bool crash(const void *context, TarnBuffer *output, TarnError *error) {
    (void)context;
    (void)output;
    (void)error;
    return raise(SIGSEGV) == 0;
}

static bool hang(const void *context, TarnBuffer *output, TarnError *error) {
    (void)output;
    (void)error;
    while (*(const volatile bool *)context) {
        // Until the limit ends it.
    }
    return true;
}

static bool hoard(const void *context, TarnBuffer *output, TarnError *error) {
    (void)context;
    (void)output;
    (void)error;
    tarn_free(tarn_allocate((size_t)1 << 30));
    return true;
}

TEST(a_reader_that_crashes_hangs_or_hoards_memory_gives_an_error) {
    TarnBuffer output = {0};
    TarnError error = {0};
    TarnIsolatedJob job = {.run = crash, .context = &(bool){true}, .memory = 64 << 20, .seconds = 1};
    assert_false(tarn_run_isolated(&job, &output, &error));
    assert_contains(error.message, "its reader failed");
    job.run = hang;
    assert_false(tarn_run_isolated(&job, &output, &error));
    assert_contains(error.message, "longer than the limit");
    job.run = hoard;
    assert_false(tarn_run_isolated(&job, &output, &error));
    assert_contains(error.message, "limit of 64 MiB");
    tarn_buffer_free(&output);
}
