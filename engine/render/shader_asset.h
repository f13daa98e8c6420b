// Cooked custom shaders: a surface function compiled into each pass that draws materials, and its parameters.
#pragma once

#include "asset/assets.h"
#include "asset/material.h"

#define TARN_SHADER_MAX_VALUES 16
#define TARN_SHADER_MAX_TEXTURES 4
#define TARN_SHADER_NAME_SIZE 48

typedef enum TarnShaderPass {
    TARN_SHADER_OPAQUE,
    TARN_SHADER_CUTOUT,
    TARN_SHADER_TRANSPARENT,
    TARN_SHADER_PASS_COUNT
} TarnShaderPass;

typedef enum TarnInputKind {
    TARN_INPUT_FLOAT,
    TARN_INPUT_VEC2,
    TARN_INPUT_VEC3,
    TARN_INPUT_VEC4,
    TARN_INPUT_TEXTURE,
    TARN_INPUT_KIND_COUNT
} TarnInputKind;

// As GLSL spells them.
extern const char *const tarn_input_kind_names[TARN_INPUT_KIND_COUNT];

typedef struct TarnShaderInput {
    char name[TARN_SHADER_NAME_SIZE];
    uint32_t kind;  // a TarnInputKind
    uint32_t place; // among the values, or among the textures
    TarnVec4 value; // the default
} TarnShaderInput;

typedef struct TarnSurfaceShader {
    TarnShaderInput inputs[TARN_SHADER_MAX_VALUES + TARN_SHADER_MAX_TEXTURES];
    uint32_t input_count;
    uint32_t uses_time;
    unsigned int code_sizes[TARN_SHADER_PASS_COUNT];
    // The rest is not stored as it stands.
    const unsigned char *code[TARN_SHADER_PASS_COUNT];
    TarnId content;
    TarnBuffer bytes; // what `code` points into, once read
} TarnSurfaceShader;

extern const TarnAssetType tarn_shader_type; // TarnSurfaceShader

// Adds, at its default, each parameter of the material's shader that the material lacks, so that it can be edited.
void tarn_material_add_shader_parameters(TarnMaterial *material, TarnAssets *assets);

void tarn_surface_shader_write(const TarnSurfaceShader *shader, TarnBuffer *cooked);
// The result points into `cooked`.
bool tarn_surface_shader_read(const void *cooked, size_t size, TarnSurfaceShader *shader, TarnError *error);
