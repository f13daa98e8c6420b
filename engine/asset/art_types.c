#include "asset/art_types.h"

#include "asset/document.h"

static void *load_model(TarnAssetLoad *load, TarnError *error) {
    return tarn_model_read(load->bytes.data, load->bytes.size, load->self, error);
}

static void free_model(void *data) {
    tarn_model_destroy(data);
}

static const void *find_model_part(const void *data, const char *part) {
    static const TarnMesh empty_mesh = {.name = "",
                                        .bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}};
    const TarnModel *model = data;
    if (tarn_text_equal(part, "prefab")) {
        return model;
    }
    if (tarn_text_equal(part, "mesh")) {
        return model->mesh_count > 0 ? model->meshes : &empty_mesh;
    }
    if (tarn_text_equal(part, "clip")) {
        return model->clips;
    }
    const void *found[] = {tarn_model_mesh(model, part), tarn_model_material(model, part),
                           tarn_model_texture(model, part), tarn_model_skin(model, part), tarn_model_clip(model, part)};
    for (size_t kind = 0; kind < TARN_COUNT(found); kind++) {
        if (found[kind]) {
            return found[kind];
        }
    }
    return NULL;
}

static void *load_material(TarnAssetLoad *load, TarnError *error) {
    return tarn_material_read(load->self.path, load->bytes.data, load->bytes.size, NULL, error);
}

static void free_material(void *data) {
    tarn_material_destroy(data);
}

static void *load_texture(TarnAssetLoad *load, TarnError *error) {
    return tarn_texture_read(load->bytes.data, load->bytes.size, error);
}

static void free_texture(void *data) {
    tarn_texture_destroy(data);
}

const TarnAssetType tarn_model_type = {
    .name = "model",
    .load = load_model,
    .free = free_model,
    .find_part = find_model_part,
    .stands_for = (const char *const[]){"prefab", "mesh", "clip", NULL},
};
static const TarnAssetDocument material_document = {&tarn_material_struct, TARN_MATERIAL_VERSION, ".material.json",
                                                    NULL};
const TarnAssetType tarn_material_type = {
    .name = "material", .load = load_material, .free = free_material, .document = &material_document};
const TarnAssetType tarn_texture_type = {.name = "texture", .load = load_texture, .free = free_texture};
const TarnAssetType tarn_mesh_type = {.name = "mesh"};
const TarnAssetType tarn_skin_type = {.name = "skin"};
const TarnAssetType tarn_clip_type = {.name = "clip"};

TARN_AT_LOAD(register_art_types) {
    tarn_asset_type_register(&tarn_model_type);
    tarn_asset_type_register(&tarn_material_type);
    tarn_asset_type_register(&tarn_texture_type);
    tarn_asset_type_register(&tarn_mesh_type);
    tarn_asset_type_register(&tarn_skin_type);
    tarn_asset_type_register(&tarn_clip_type);
}
