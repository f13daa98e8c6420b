// Materials: the *.material.json format, and the materials inside a model.
#pragma once

#include "core/text.h"

#include <tarn/ecs.h>

#define TARN_MATERIAL_VERSION 1

typedef enum TarnAlphaMode {
    TARN_ALPHA_OPAQUE,
    TARN_ALPHA_MASK,
    TARN_ALPHA_BLEND
} TarnAlphaMode;

// With c = cos(rotation), s = sin(rotation) and (u, v) = uv * scale, it is sampled at
// (c * u + s * v, c * v - s * u) + offset.
typedef struct TarnMaterialMap {
    TarnAssetRef texture;
    uint32_t uv_set;
    TarnVec2 offset;
    TarnVec2 scale;
    float rotation;
} TarnMaterialMap;

// The value of one parameter of a custom shader, which takes as much of `value` as its type needs, or the texture.
typedef struct TarnShaderParameter {
    TarnString name;
    TarnVec4 value;
    TarnAssetRef texture;
} TarnShaderParameter;

// The metallic-roughness model of glTF. Each map multiplies its factor.
typedef struct TarnMaterial {
    TarnColor base_color;
    TarnMaterialMap base_color_map; // sRGB
    float metallic;
    float roughness;
    TarnMaterialMap metallic_roughness_map; // roughness in green, metal in blue
    TarnMaterialMap normal_map;
    float normal_scale;
    TarnMaterialMap occlusion_map; // red
    float occlusion_strength;
    TarnColor emissive;
    float emissive_strength;
    TarnMaterialMap emissive_map; // sRGB
    TarnAlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    bool unlit;
    bool vertex_colors;
    float clearcoat;
    TarnMaterialMap clearcoat_map; // red
    float clearcoat_roughness;
    TarnMaterialMap clearcoat_roughness_map; // green
    TarnMaterialMap clearcoat_normal_map;
    float clearcoat_normal_scale;
    TarnAssetRef shader;
    TARN_ARRAY(TarnShaderParameter) parameters;
} TarnMaterial;

extern const TarnStruct tarn_material_struct;
extern const TarnMaterial tarn_material_defaults;

// From the text of a *.material.json file, which `name` names in errors. `assets` may be NULL.
TarnMaterial *tarn_material_read(const char *name, const char *text, size_t size, TarnAssets *assets, TarnError *error);
void tarn_material_write(const TarnMaterial *material, TarnAssets *assets, TarnBuffer *text);
void tarn_material_destroy(TarnMaterial *material);
