// Materials as they are drawn: an asset or a plain colour, with what a component adds to it.
#pragma once

#include "asset/material.h"
#include "core/hash.h"
#include "render/gpu/pipeline.h"
#include "render/shader_asset.h"
#include "render/stage/textures.h"
#include "render/target.h"

#define TARN_MATERIAL_MAPS 8
#define TARN_MATERIAL_TEXTURES (TARN_MATERIAL_MAPS + TARN_SHADER_MAX_TEXTURES)

typedef enum TarnMaterialOption {
    TARN_MATERIAL_PLAIN = 1 << 0, // with no asset, the instance gives colour, metal and roughness
    TARN_MATERIAL_GRID = 1 << 1,
    TARN_MATERIAL_TWO_SIDED = 1 << 2,
    TARN_MATERIAL_BLEND = 1 << 3,
    TARN_MATERIAL_CUTOUT = 1 << 4,
    TARN_MATERIAL_UNLIT = 1 << 5,
    TARN_MATERIAL_COLORED_MESH = 1 << 6,
} TarnMaterialOption;

// It is hashed as bytes, so it has no padding.
typedef struct TarnMaterialKey {
    TarnAssetRef material;
    TarnAssetRef texture; // for a plain one
    TarnId camera;        // whose picture replaces the base colour map
    uint32_t camera_width;
    uint32_t camera_height;
    uint64_t options;
} TarnMaterialKey;

// Mirrors shaders/material.glsl.
typedef struct TarnMaterialUniforms {
    TarnColor base_color;
    TarnVec3 emission;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    uint32_t flags;
    TarnVec4 map_axes[TARN_MATERIAL_MAPS];
    TarnVec4 map_places[TARN_MATERIAL_MAPS];
    TarnVec4 parameters[TARN_SHADER_MAX_VALUES];
} TarnMaterialUniforms;

// What a material's assets came to when they were last read.
typedef struct TarnMaterialLook {
    TarnMaterialUniforms uniforms;
    TarnSharedTexture *textures[TARN_MATERIAL_TEXTURES];
    TarnSampler samplers[TARN_MATERIAL_TEXTURES];
    TarnAlphaMode alpha_mode;
    bool two_sided;
    bool unlit;
    uint32_t detail;                 // DETAIL in shaders/mesh.vert
    const TarnSurfaceShader *shader; // NULL for the standard one
    TarnId shader_content;
    TarnId content; // equal for materials that draw alike
    TarnAssetHandle handles[TARN_MATERIAL_TEXTURES + 2];
    uint32_t handle_count;
    uint64_t version; // the sum of the handles'
} TarnMaterialLook;

typedef struct TarnStageMaterial {
    TarnMaterialKey key;
    uint32_t users;
    TarnMaterialLook look;
    TarnTarget *screen; // the camera's picture
} TarnStageMaterial;

// Start with only `assets`.
typedef struct TarnMaterials {
    TarnAssets *assets;
    bool impatient; // does without an asset that is still loading, in place of waiting for it
    TARN_ARRAY(TarnStageMaterial *) list;
    TarnMap by_key;
} TarnMaterials;

// Whether the asset is there to use.
bool tarn_materials_await(const TarnMaterials *materials, TarnAssetHandle handle);
// It stays until the next collection, and beyond that while it has users.
TarnStageMaterial *tarn_materials_find(TarnMaterials *materials, const TarnMaterialKey *key);
// Reads again those whose assets have changed, and says whether there were any.
bool tarn_materials_refresh(TarnMaterials *materials);
void tarn_materials_collect(TarnMaterials *materials);
void tarn_materials_free(TarnMaterials *materials);
// Fills the maps, and then the custom shader's textures.
void tarn_material_bindings(const TarnStageMaterial *material, bool anisotropic,
                            SDL_GPUTextureSamplerBinding bindings[TARN_MATERIAL_TEXTURES]);
uint64_t tarn_shader_identity(TarnId content, TarnShaderPass pass);
