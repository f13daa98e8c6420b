// Cooked custom shaders: a surface function compiled into each pass that draws materials, and its parameters.
#pragma once

#include "asset/assets.h"
#include "asset/material.h"

#define TARN_SHADER_VERSION 2
#define TARN_SHADER_MAX_VALUES 16
#define TARN_SHADER_MAX_TEXTURES 4
#define TARN_SHADER_MAX_INPUTS (TARN_SHADER_MAX_VALUES + TARN_SHADER_MAX_TEXTURES)
#define TARN_SHADER_NAME_SIZE 48
#define TARN_SHADER_HELP_SIZE 128
// Values travel as floats, which hold whole numbers exactly up to here.
#define TARN_SHADER_LARGEST_INT 16777216.0f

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
    TARN_INPUT_INT,
    TARN_INPUT_BOOL,
    TARN_INPUT_KIND_COUNT
} TarnInputKind;

// As GLSL spells them.
extern const char *const tarn_input_kind_names[TARN_INPUT_KIND_COUNT];

typedef struct TarnShaderInput {
    char name[TARN_SHADER_NAME_SIZE];
    uint32_t kind;  // a TarnInputKind
    uint32_t place; // among the values, or among the textures
    TarnVec4 value; // the default
    float min;      // of each part, if min < max
    float max;
    uint32_t is_color;
    char help[TARN_SHADER_HELP_SIZE];
} TarnShaderInput;

typedef struct TarnSurfaceShader {
    TarnShaderInput inputs[TARN_SHADER_MAX_INPUTS];
    uint32_t input_count;
    uint32_t uses_time;
    unsigned int code_sizes[TARN_SHADER_PASS_COUNT];
    // The rest is not stored as it stands.
    const unsigned char *code[TARN_SHADER_PASS_COUNT];
    TarnId content;
    TarnBuffer bytes; // what `code` points into, once read
} TarnSurfaceShader;

extern const TarnAssetType tarn_shader_type; // TarnSurfaceShader

// NULL if the material leaves it at its default.
const TarnShaderParameter *tarn_material_parameter(const TarnMaterial *material, const char *name);
// What the shader gets: `given`, which may be NULL, kept within the input's range.
TarnVec4 tarn_shader_input_value(const TarnShaderInput *input, const TarnShaderParameter *given);

void tarn_surface_shader_write(const TarnSurfaceShader *shader, TarnBuffer *cooked);
// The result points into `cooked`.
bool tarn_surface_shader_read(const void *cooked, size_t size, TarnSurfaceShader *shader, TarnError *error);
