// Metallic-roughness materials, and their extensions.
#include "import/gltf/gltf.h"

typedef struct Reader {
    TarnGltf *gltf;
    const char *name;
} Reader;

static TarnMaterialMap read_map(Reader reader, const TarnJson *owner, const char *key, bool color, const char *use) {
    TarnGltf *gltf = reader.gltf;
    TarnMaterialMap map = {.scale = {1, 1}};
    const TarnJson *json = tarn_gltf_member(gltf, owner, key, TARN_JSON_OBJECT);
    if (!json) {
        return map;
    }
    const TarnJson *transform = tarn_gltf_extension(json, "KHR_texture_transform");
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    tarn_gltf_floats(gltf, transform, "offset", offset, 2);
    tarn_gltf_floats(gltf, transform, "scale", scale, 2);
    map.offset = (TarnVec2){offset[0], offset[1]};
    map.scale = (TarnVec2){scale[0], scale[1]};
    map.rotation = tarn_gltf_float(gltf, transform, "rotation", 0);
    map.uv_set = tarn_gltf_whole(gltf, transform, "texCoord", tarn_gltf_whole(gltf, json, "texCoord", 0));
    if (map.uv_set > 1) {
        tarn_import_notice(gltf->import, "material \"%s\" uses UV set %u, and meshes keep only sets 0 and 1; it gets 0",
                           reader.name, map.uv_set);
        map.uv_set = 0;
    }
    uint32_t texture = tarn_gltf_required_index(gltf, json, "index", gltf->textures.count);
    if (texture != TARN_NO_INDEX) {
        map.texture =
            tarn_gltf_texture(gltf, texture, color, tarn_arena_format(&gltf->arena, "%s %s", reader.name, use));
    }
    return map;
}

static float read_fraction(TarnGltf *gltf, const TarnJson *object, const char *key, float fallback) {
    return tarn_clamp(tarn_gltf_float(gltf, object, key, fallback), 0, 1);
}

static void read_surface(Reader reader, const TarnJson *json, TarnMaterial *material) {
    TarnGltf *gltf = reader.gltf;
    const TarnJson *surface = tarn_gltf_member(gltf, json, "pbrMetallicRoughness", TARN_JSON_OBJECT);
    float color[4] = {1, 1, 1, 1};
    tarn_gltf_floats(gltf, surface, "baseColorFactor", color, 4);
    material->base_color = (TarnColor){color[0], color[1], color[2], color[3]};
    material->base_color_map = read_map(reader, surface, "baseColorTexture", true, "color");
    material->metallic = read_fraction(gltf, surface, "metallicFactor", 1);
    material->roughness = read_fraction(gltf, surface, "roughnessFactor", 1);
    material->metallic_roughness_map = read_map(reader, surface, "metallicRoughnessTexture", false, "roughness");
    material->normal_map = read_map(reader, json, "normalTexture", false, "normal");
    material->normal_scale = tarn_gltf_float(gltf, tarn_json_member(json, "normalTexture"), "scale", 1);
    material->occlusion_map = read_map(reader, json, "occlusionTexture", false, "occlusion");
    material->occlusion_strength = read_fraction(gltf, tarn_json_member(json, "occlusionTexture"), "strength", 1);
}

static void read_emission(Reader reader, const TarnJson *json, TarnMaterial *material) {
    const TarnJson *strength = tarn_gltf_extension(json, "KHR_materials_emissive_strength");
    TarnVec3 color = tarn_gltf_vec3(reader.gltf, json, "emissiveFactor", (TarnVec3){0});
    material->emissive = (TarnColor){color.x, color.y, color.z, 1};
    material->emissive_strength = tarn_max(tarn_gltf_float(reader.gltf, strength, "emissiveStrength", 1), 0);
    material->emissive_map = read_map(reader, json, "emissiveTexture", true, "emissive");
}

static void read_clearcoat(Reader reader, const TarnJson *json, TarnMaterial *material) {
    TarnGltf *gltf = reader.gltf;
    const TarnJson *coat = tarn_gltf_extension(json, "KHR_materials_clearcoat");
    material->clearcoat = read_fraction(gltf, coat, "clearcoatFactor", 0);
    material->clearcoat_map = read_map(reader, coat, "clearcoatTexture", false, "clearcoat");
    material->clearcoat_roughness = read_fraction(gltf, coat, "clearcoatRoughnessFactor", 0);
    material->clearcoat_roughness_map =
        read_map(reader, coat, "clearcoatRoughnessTexture", false, "clearcoat roughness");
    material->clearcoat_normal_map = read_map(reader, coat, "clearcoatNormalTexture", false, "clearcoat normal");
    material->clearcoat_normal_scale =
        tarn_gltf_float(gltf, tarn_json_member(coat, "clearcoatNormalTexture"), "scale", 1);
}

static void read_coverage(Reader reader, const TarnJson *json, TarnMaterial *material) {
    const char *mode = tarn_json_string(tarn_gltf_member(reader.gltf, json, "alphaMode", TARN_JSON_STRING), "OPAQUE");
    if (tarn_text_equal(mode, "MASK")) {
        material->alpha_mode = TARN_ALPHA_MASK;
    } else if (tarn_text_equal(mode, "BLEND")) {
        material->alpha_mode = TARN_ALPHA_BLEND;
    } else if (!tarn_text_equal(mode, "OPAQUE")) {
        tarn_import_notice(reader.gltf->import, "material \"%s\" has an unknown alpha mode, and is opaque",
                           reader.name);
    }
    material->alpha_cutoff = tarn_max(tarn_gltf_float(reader.gltf, json, "alphaCutoff", 0.5f), 0);
    material->double_sided = tarn_json_bool(tarn_json_member(json, "doubleSided"), false);
}

// With no JSON, it gives the format's default material.
static void add_material(TarnGltf *gltf, const TarnJson *json, const char *name) {
    Reader reader = {gltf, tarn_draft_part_name(&gltf->draft, "material", name)};
    TarnMaterial material = tarn_material_defaults;
    read_surface(reader, json, &material);
    read_emission(reader, json, &material);
    read_clearcoat(reader, json, &material);
    read_coverage(reader, json, &material);
    material.unlit = tarn_gltf_extension(json, "KHR_materials_unlit") != NULL;
    tarn_array_push(&gltf->draft.materials, (TarnModelMaterial){reader.name, material});
}

void tarn_gltf_read_materials(TarnGltf *gltf) {
    for (uint32_t index = 0; index < gltf->materials.count && !gltf->failed; index++) {
        const TarnJson *json = tarn_json_at(gltf->materials.json, index);
        add_material(gltf, json, tarn_gltf_name(json, "Material"));
    }
}

uint32_t tarn_gltf_default_material(TarnGltf *gltf) {
    if (gltf->default_material == TARN_NO_INDEX) {
        gltf->default_material = gltf->draft.materials.count;
        add_material(gltf, NULL, "Default");
    }
    return gltf->default_material;
}
