#include "asset/material.h"

#include "ecs/value.h"
#include "ecs/value_json.h"

// clang-format off
#define NO_MAP {.scale = {1, 1}}
// clang-format on

static const TarnField map_fields[] = {
    TARN_FIELD(TarnMaterialMap, texture, "The image.", .asset_type = "texture"),
    TARN_FIELD(TarnMaterialMap, uv_set, "Which of the mesh's two sets of texture coordinates to use.", .max = 1),
    TARN_FIELD(TarnMaterialMap, offset, "Shifts the texture coordinates."),
    TARN_FIELD(TarnMaterialMap, scale, "How often the image repeats."),
    TARN_FIELD(TarnMaterialMap, rotation, "Turns the texture coordinates.", .angle = true),
    {0},
};

static const TarnMaterialMap map_defaults = NO_MAP;

static const TarnStruct map_struct = {
    .name = "MaterialMap",
    .help = "A texture, and how it lies on the surface.",
    .size = sizeof(TarnMaterialMap),
    .defaults = &map_defaults,
    .fields = map_fields,
};

static const TarnField parameter_fields[] = {
    TARN_FIELD(TarnShaderParameter, name, "The parameter's name in the shader."),
    TARN_FIELD(TarnShaderParameter, value, "Its value; a number or a shorter vector takes the first parts."),
    TARN_FIELD(TarnShaderParameter, texture, "Its value, if it is a texture.", .asset_type = "texture"),
    {0},
};

static const TarnStruct parameter_struct = {
    .name = "ShaderParameter",
    .help = "The value of one parameter of a custom shader.",
    .size = sizeof(TarnShaderParameter),
    .fields = parameter_fields,
};

static const char *const alpha_modes[] = {"opaque", "mask", "blend", NULL};

#define MAP_FIELD(member, help) TARN_STRUCT_FIELD(TarnMaterial, member, &map_struct, help)

static const TarnField material_fields[] = {
    TARN_FIELD(TarnMaterial, base_color, "The colour of the surface, and its opacity."),
    MAP_FIELD(base_color_map, "Multiplies the base colour."),
    TARN_FIELD(TarnMaterial, metallic, "0 for paint, wood and stone; 1 for bare metal.", .max = 1),
    TARN_FIELD(TarnMaterial, roughness, "0 is a mirror; 1 is matt.", .max = 1),
    MAP_FIELD(metallic_roughness_map, "Green multiplies the roughness, and blue the metallic value."),
    MAP_FIELD(normal_map, "Small bumps, in tangent space, with green pointing up."),
    TARN_FIELD(TarnMaterial, normal_scale, "How strong the normal map is."),
    MAP_FIELD(occlusion_map, "Red is how much light from the surroundings reaches the surface."),
    TARN_FIELD(TarnMaterial, occlusion_strength, "How strong the occlusion map is.", .max = 1),
    TARN_FIELD(TarnMaterial, emissive, "The colour that the surface gives off."),
    TARN_FIELD(TarnMaterial, emissive_strength, "Multiplies the emissive colour.", .max = INFINITY),
    MAP_FIELD(emissive_map, "Multiplies the emissive colour."),
    TARN_ENUM_FIELD(TarnMaterial, alpha_mode, alpha_modes, "Whether opacity is ignored, cuts holes, or blends."),
    TARN_FIELD(TarnMaterial, alpha_cutoff, "In mask mode, what is less opaque than this is a hole.", .max = INFINITY),
    TARN_FIELD(TarnMaterial, double_sided, "Draws the back of each face too."),
    TARN_FIELD(TarnMaterial, unlit, "Shows the base colour as it is, with no lighting."),
    TARN_FIELD(TarnMaterial, vertex_colors, "Multiplies the base colour by the mesh's vertex colours."),
    TARN_FIELD(TarnMaterial, clearcoat, "How strong a layer of varnish lies on top.", .max = 1),
    MAP_FIELD(clearcoat_map, "Red multiplies the clearcoat."),
    TARN_FIELD(TarnMaterial, clearcoat_roughness, "The roughness of the varnish.", .max = 1),
    MAP_FIELD(clearcoat_roughness_map, "Green multiplies the clearcoat's roughness."),
    MAP_FIELD(clearcoat_normal_map, "Small bumps in the varnish."),
    TARN_FIELD(TarnMaterial, clearcoat_normal_scale, "How strong the clearcoat's normal map is."),
    TARN_FIELD(TarnMaterial, shader, "A custom surface function.", .asset_type = "shader"),
    TARN_STRUCT_FIELD(TarnMaterial, parameters, &parameter_struct, "Values for the shader's parameters.", .list = true),
    {0},
};

const TarnMaterial tarn_material_defaults = {
    .base_color = {1, 1, 1, 1},
    .base_color_map = NO_MAP,
    .roughness = 1,
    .metallic_roughness_map = NO_MAP,
    .normal_map = NO_MAP,
    .normal_scale = 1,
    .occlusion_map = NO_MAP,
    .occlusion_strength = 1,
    .emissive = {0, 0, 0, 1},
    .emissive_strength = 1,
    .emissive_map = NO_MAP,
    .alpha_cutoff = 0.5f,
    .vertex_colors = true,
    .clearcoat_map = NO_MAP,
    .clearcoat_roughness_map = NO_MAP,
    .clearcoat_normal_map = NO_MAP,
    .clearcoat_normal_scale = 1,
};

const TarnStruct tarn_material_struct = {
    .name = "Material",
    .help = "How a surface looks.",
    .size = sizeof(TarnMaterial),
    .defaults = &tarn_material_defaults,
    .fields = material_fields,
};

TarnMaterial *tarn_material_read(const char *name, const char *text, size_t size, TarnAssets *assets,
                                 TarnError *error) {
    TarnJsonDocument document;
    if (!tarn_json_parse(&document, name, text, size, error)) {
        return NULL;
    }
    TarnMaterial *material = tarn_struct_new(&tarn_material_struct, NULL);
    if (!tarn_struct_read_document(&document, assets, &tarn_material_struct, TARN_MATERIAL_VERSION, material, NULL,
                                   error)) {
        tarn_material_destroy(material);
        material = NULL;
    }
    tarn_json_free(&document);
    return material;
}

void tarn_material_write(const TarnMaterial *material, TarnAssets *assets, TarnBuffer *text) {
    tarn_struct_write_document(text, assets, &tarn_material_struct, TARN_MATERIAL_VERSION, material, NULL);
}

void tarn_material_destroy(TarnMaterial *material) {
    if (material) {
        tarn_struct_delete(&tarn_material_struct, material);
    }
}
