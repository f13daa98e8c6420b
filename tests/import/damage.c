// Seeded damage to every format. Under the sanitizers these show that bad input is never read out of bounds.
#include "fixture.h"

#include "asset/cooked.h"

#include <SDL3/SDL_stdinc.h>

// The variable TARN_TEST_ROUNDS multiplies the rounds, for a longer search.
static uint32_t scaled(uint32_t rounds) {
    const char *factor = SDL_getenv("TARN_TEST_ROUNDS");
    return rounds * (uint32_t)(factor ? SDL_atoi(factor) : 1);
}

static void change_digit(uint8_t *bytes, size_t size, TarnRandom *random) {
    for (size_t place = tarn_random_below(random, (uint32_t)size); place < size; place++) {
        if (bytes[place] >= '0' && bytes[place] <= '9') {
            bytes[place] = (uint8_t)('0' + tarn_random_below(random, 10));
            return;
        }
    }
}

// A block of its own, so that a read past its end is caught.
static uint8_t *damage(Bytes source, TarnRandom *random) {
    static const uint32_t extremes[] = {0, 1, 0x7fffffff, 0x80000000, 0xffffffff, 0x7fc00000, 0x7f7fffff, 0x10000};
    uint8_t *bytes = tarn_allocate(source.size);
    memcpy(bytes, source.data, source.size);
    uint32_t kind = tarn_random_below(random, 4);
    for (uint32_t changes = 1 + tarn_random_below(random, 3); changes > 0; changes--) {
        size_t place = tarn_random_below(random, (uint32_t)source.size - 3);
        if (kind == 0) {
            bytes[place] ^= (uint8_t)(1U << tarn_random_below(random, 8));
        } else if (kind == 1) {
            memcpy(bytes + (place & ~(size_t)3), &extremes[tarn_random_below(random, TARN_COUNT(extremes))], 4);
        } else if (kind == 2) {
            bytes[place] = (uint8_t)tarn_random_next(random);
        } else {
            // Text stays well formed when only its digits change, so these reach the deeper checks.
            change_digit(bytes, source.size, random);
        }
    }
    return bytes;
}

// Whatever cooks must also load, and whatever does not must say which file it was.
static bool cooks(const char *name, const uint8_t *bytes, size_t size) {
    const TarnImporter *importer = tarn_importer_for(name);
    TarnImport import = {.name = name, .file = test_path(name), .root = test_path("."), .bytes = bytes, .size = size};
    TarnError error = {0};
    bool cooked = tarn_import_cook(importer, &import, &error);
    if (cooked) {
        TarnJsonWriter writer = {0};
        tarn_json_begin_object(&writer, NULL);
        assert_ok(importer->write_info(import.cooked.data, import.cooked.size, &writer, &error));
        tarn_buffer_free(&writer.text);
    } else {
        assert_true(tarn_text_starts_with(error.message, name) && strlen(error.message) > strlen(name) + 4);
    }
    tarn_import_free(&import);
    return cooked;
}

static void survive_damage(const char *name, Bytes source, uint32_t rounds) {
    TarnRandom random = {source.size};
    uint32_t refused = 0;
    assert_true(cooks(name, source.data, source.size));
    for (uint32_t round = 0; round < scaled(rounds); round++) {
        uint8_t *bytes = damage(source, &random);
        refused += !cooks(name, bytes, source.size);
        tarn_free(bytes);
    }
    assert_true(refused > 0);
}

static void refuse_every_cut(const char *name, Bytes source, size_t step) {
    for (size_t size = 0; size < source.size; size += step) {
        uint8_t *bytes = tarn_allocate(size);
        memcpy(bytes, source.data, size);
        bool cooked = cooks(name, bytes, size);
        tarn_free(bytes);
        if (cooked) {
            fail_msg("%s was taken at %zu of its %zu bytes", name, size, source.size);
        }
    }
}

TEST(a_file_that_is_cut_short_is_refused) {
    refuse_every_cut("a.glb", rich_glb(), 1);
    refuse_every_cut("a.gltf", gltf_file(triangle_builder(), NULL, TRIANGLE_MESH), 1);
    refuse_every_cut("a.png", solid_png(8, 1, 2, 3), 1);
    refuse_every_cut("a.jpg", jpeg_file(), 1);
    refuse_every_cut("a.webp", webp_file(), 3);
    refuse_every_cut("a.tga", tga_file(), 1);
    refuse_every_cut("a.hdr", hdr_file(), 1);
    refuse_every_cut("a.fbx", binary_fbx(), 997);
}

// Each round starts a process, so there are few.
TEST(damaged_fbx_obj_and_draco_cook_or_give_an_error) {
    survive_damage("a.fbx", text_fbx(), 25);
    survive_damage("a.fbx", binary_fbx(), 25);
    survive_damage("a.obj", text_bytes("o A\nv 0 0 0\nv 1 0 0\nv 1 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n"), 15);
    survive_damage("a.glb", draco_glb(), 60);
}

TEST(damaged_gltf_cooks_or_gives_an_error) {
    survive_damage("a.glb", rich_glb(), 3000);
    survive_damage("a.glb", meshopt_glb("EXT_meshopt_compression"), 500);
    survive_damage("a.glb", meshopt_glb("KHR_meshopt_compression"), 500);
}

TEST(damaged_images_cook_or_give_an_error) {
    survive_damage("a.png", solid_png(8, 1, 2, 3), 300);
    survive_damage("a.jpg", jpeg_file(), 300);
    survive_damage("a.webp", webp_file(), 100);
    survive_damage("a.tga", tga_file(), 500);
    survive_damage("a.hdr", hdr_file(), 500);
}

// Follows every index, as the renderer and animation would.
static void use_model(const TarnModel *model) {
    for (uint32_t index = 0; index < model->instance_count; index++) {
        const TarnMeshInstance *instance = &model->instances[index];
        const TarnMesh *mesh = &model->meshes[instance->mesh];
        const TarnMat4 *skinning = instance->skin == TARN_NO_INDEX ? NULL : model->skins[instance->skin].rest_matrices;
        for (uint32_t submesh = 0; submesh < mesh->submesh_count; submesh++) {
            TarnMeshLod level = mesh->submeshes[submesh].lods[mesh->submeshes[submesh].lod_count - 1];
            tarn_model_material(model, mesh->materials[mesh->submeshes[submesh].material_slot].part);
            for (uint32_t place = level.first_index; place < level.first_index + level.index_count; place++) {
                tarn_mesh_posed_position(mesh, mesh->indices[place], instance->morph_weights, skinning);
            }
        }
    }
    float value[TARN_MESH_MAX_MORPH_TARGETS];
    for (uint32_t clip = 0; clip < model->clip_count; clip++) {
        for (uint32_t channel = 0; channel < model->clips[clip].channel_count; channel++) {
            tarn_channel_sample(&model->clips[clip].channels[channel], 1, value);
        }
    }
    for (uint32_t index = 0; index < model->texture_count; index++) {
        const TarnTextureLevel *last = &model->textures[index].levels[model->textures[index].level_count - 1];
        tarn_hash_bytes(last->pixels, last->size);
    }
}

TEST(a_damaged_cooked_model_is_refused_and_is_safe_even_with_a_right_checksum) {
    const TarnBuffer *cooked = &cook("a.glb", rich_glb(), NULL)->import.cooked;
    Bytes source = bytes_of(cooked->data, cooked->size);
    TarnRandom random = {7};
    uint32_t refused = 0;
    for (uint32_t round = 0; round < scaled(4000); round++) {
        uint8_t *bytes = damage(source, &random);
        if (memcmp(bytes, source.data, source.size) != 0) {
            assert_null(tarn_model_read(bytes, source.size, (TarnAssetRef){0}, NULL));
        }
        size_t size = round % 8 == 0 ? 32 + tarn_random_below(&random, (uint32_t)source.size - 32) : source.size;
        tarn_cooked_seal(bytes, size);
        TarnModel *model = tarn_model_read(bytes, size, (TarnAssetRef){0}, NULL);
        if (model) {
            use_model(model);
        }
        refused += !model;
        tarn_model_destroy(model);
        tarn_free(bytes);
    }
    assert_true(refused > 1000);
}

TEST(cooked_data_of_another_kind_or_version_says_so) {
    TarnBuffer *cooked = &cook("a.png", solid_png(2, 1, 2, 3), NULL)->import.cooked;
    TarnError error = {0};
    assert_null(tarn_model_read(cooked->data, cooked->size, (TarnAssetRef){0}, &error));
    assert_contains(error.message, "not a cooked model");
    assert_null(tarn_texture_read(cooked->data, cooked->size - 1, &error));
    assert_contains(error.message, "cut short");
    cooked->data[4] = 99;
    assert_null(tarn_texture_read(cooked->data, cooked->size, &error));
    assert_contains(error.message, "version 99");
}

TEST(a_material_file_is_checked_when_it_is_cooked) {
    const char *text = "{\"version\": 1, \"roughness\": 0.5, \"normal_map\": {\"texture\": \"assets/n.png\"}}";
    const TarnBuffer *cooked = &cook("a.material.json", text_bytes(text), NULL)->import.cooked;
    TarnMaterial *material = tarn_material_read("a", cooked->data, cooked->size, NULL, NULL);
    assert_near(material->roughness, 0.5, 0);
    assert_near(material->normal_map.scale.x, 1, 0);
    assert_string_equal(material->normal_map.texture.path, "assets/n.png");
    tarn_material_destroy(material);
    assert_contains(refusal("a.material.json", text_bytes("{\n\"alpha_mode\": \"blnd\"}")), "a.material.json:2:");
}
