// Packs, cooked assets and source art. Checksums are made right first, so that the input reaches what lies behind them.
#include "fuzz.h"

#include "asset/cooked.h"
#include "asset/model.h"
#include "asset/source.h"
#include "core/pack.h"
#include "core/pack_format.h"
#include "import/image/image.h"
#include "import/importer.h"

#include <string.h>

#define COOKED_HEADER_SIZE 32

static void seal_pack(char *bytes, size_t size) {
    TarnPackHeader header;
    if (size < sizeof header) {
        return;
    }
    memcpy(&header, bytes, sizeof header);
    if (header.index_offset > size) {
        return;
    }
    header.index_size = size - header.index_offset;
    for (uint64_t i = 0; i < header.count && i < header.index_size / sizeof(TarnPackRecord); i++) {
        TarnPackRecord record;
        char *place = bytes + header.index_offset + i * sizeof record;
        memcpy(&record, place, sizeof record);
        if (record.offset <= size && record.stored_size <= size - record.offset) {
            record.checksum = tarn_hash_bytes(bytes + record.offset, record.stored_size);
            memcpy(place, &record, sizeof record);
        }
    }
    header.index_checksum = tarn_hash_bytes(bytes + header.index_offset, header.index_size);
    memcpy(bytes, &header, sizeof header);
}

// As a game opens it: the index of its assets, and the footer of each cooked file.
static void open_as_game(const TarnPack *pack) {
    TarnFiles *files = tarn_files_create(NULL);
    TarnAssets *assets = tarn_assets_create();
    TarnError error;
    if (tarn_files_mount(files, fuzz_path("a.pack"), &error) && tarn_assets_open_game(assets, files, &error) &&
        tarn_pack_count(pack) > 1) {
        tarn_asset_require(assets, tarn_asset_ref("assets/notes.txt"), &tarn_file_type, &error);
    }
    tarn_assets_destroy(assets);
    tarn_files_destroy(files);
}

FUZZER(pack) {
    char *bytes = fuzz_copy(input);
    seal_pack(bytes, input.size);
    fuzz_write("a.pack", bytes, input.size);
    tarn_free(bytes);
    TarnError error;
    TarnPack *pack = tarn_pack_open(fuzz_path("a.pack"), &error);
    TarnBuffer contents = {0};
    for (uint32_t i = 0; pack && i < tarn_pack_count(pack); i++) {
        const TarnPackEntry *entry = tarn_pack_at(pack, i);
        TARN_REQUIRE(tarn_pack_find(pack, entry->path) == entry);
        TARN_REQUIRE(!tarn_pack_read(pack, entry, &contents, &error) || contents.size == entry->size);
    }
    if (pack) {
        open_as_game(pack);
    }
    tarn_buffer_free(&contents);
    tarn_pack_close(pack);
}

static void use_texture(const TarnTexture *texture) {
    for (uint32_t i = 0; i < texture->level_count; i++) {
        tarn_hash_bytes(texture->levels[i].pixels, texture->levels[i].size);
    }
}

static void use_instance(const TarnModel *model, const TarnMeshInstance *instance) {
    const TarnMesh *mesh = &model->meshes[instance->mesh];
    const TarnMat4 *skinning = instance->skin == TARN_NO_INDEX ? NULL : model->skins[instance->skin].rest_matrices;
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        const TarnSubmesh *submesh = &mesh->submeshes[i];
        tarn_model_material(model, mesh->materials[submesh->material_slot].part);
        for (uint32_t lod = 0; lod < submesh->lod_count; lod++) {
            for (uint32_t place = 0; place < submesh->lods[lod].index_count; place++) {
                tarn_mesh_posed_position(mesh, mesh->indices[submesh->lods[lod].first_index + place],
                                         instance->morph_weights, skinning);
            }
        }
    }
}

// Follows every index, as drawing and animation would.
static void use_model(const TarnModel *model) {
    for (uint32_t i = 0; i < model->instance_count; i++) {
        use_instance(model, &model->instances[i]);
    }
    float value[TARN_MESH_MAX_MORPH_TARGETS];
    for (uint32_t i = 0; i < model->clip_count; i++) {
        for (uint32_t channel = 0; channel < model->clips[i].channel_count; channel++) {
            tarn_channel_sample(&model->clips[i].channels[channel], 0.5f, value);
        }
    }
    for (uint32_t i = 0; i < model->texture_count; i++) {
        use_texture(&model->textures[i]);
    }
}

FUZZER(cooked) {
    char *bytes = fuzz_copy(input);
    if (input.size >= COOKED_HEADER_SIZE) {
        tarn_cooked_seal(bytes, input.size);
    }
    TarnError error;
    TarnModel *model = tarn_model_read(bytes, input.size, (TarnAssetRef){0}, &error);
    TarnTexture *texture = tarn_texture_read(bytes, input.size, &error);
    if (model) {
        use_model(model);
        tarn_model_destroy(model);
    }
    if (texture) {
        use_texture(texture);
        tarn_texture_destroy(texture);
    }
    tarn_free(bytes);
}

static bool read_no_file(TarnImport *import, const char *path, TarnBuffer *contents, TarnError *error) {
    (void)import;
    (void)contents;
    return tarn_fail(error, "%s is missing", path);
}

// Whatever cooks must load.
FUZZER(gltf) {
    TarnImport import = {.name = "a.glb",
                         .file = fuzz_path("a.glb"),
                         .bytes = input.data,
                         .size = input.size,
                         .read_file = read_no_file};
    TarnError error;
    if (tarn_import_cook(tarn_importer_for(import.name), &import, &error)) {
        TarnModel *model = tarn_model_read(import.cooked.data, import.cooked.size, (TarnAssetRef){0}, &error);
        fuzz_require(model != NULL, &error);
        use_model(model);
        tarn_model_destroy(model);
    }
    tarn_import_free(&import);
}

// TGA and Radiance HDR, the two that no library decodes.
FUZZER(image) {
    TarnImage image = {0};
    TarnError error;
    bool is_radiance = input.size > 0 && input.data[0] == '#';
    if ((is_radiance ? tarn_decode_radiance : tarn_decode_tga)((const uint8_t *)input.data, input.size, &image,
                                                               &error)) {
        TarnArena arena = {0};
        TarnTexture texture = {0};
        tarn_texture_from_image(&texture, &arena, &image, (TarnTextureOptions){.color = true, .mipmaps = true});
        use_texture(&texture);
        tarn_arena_free(&arena);
    }
    tarn_image_free(&image);
}
