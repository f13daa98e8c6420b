// A material as people and commands see it: "parameters" is a struct with a typed field for each uniform of its shader.
// The file keeps a plain list instead, which can be read while the shader is missing or broken.
#pragma once

#include "core/memory.h"
#include "ecs/value_json.h"
#include "render/shader_asset.h"

typedef union TarnParameterValue {
    TarnVec4 numbers;
    int32_t whole;
    bool on;
    TarnAssetRef texture;
} TarnParameterValue;

// It owns nothing: the material's own list is left empty.
typedef struct TarnMaterialFormValue {
    TarnMaterial material;
    TarnParameterValue parameters[TARN_SHADER_MAX_INPUTS];
} TarnMaterialFormValue;

typedef struct TarnMaterialForm {
    TarnStruct type; // of `value`
    TarnMaterialFormValue value;
    TarnMaterialFormValue defaults;
    TarnStruct parameters_type;
    const TarnShaderInput *inputs;
    uint32_t input_count;
    bool has_shader; // one that loads
} TarnMaterialForm;

// Waits for the shader. All of the result is in the arena.
TarnMaterialForm *tarn_material_form(TarnArena *arena, const TarnMaterial *material, TarnAssets *assets);
// Sets the fields that `fields` names. A parameter at its default is not stored, so that it follows the shader.
bool tarn_material_form_read(TarnValueReader *reader, TarnMaterial *material, const TarnJson *fields, TarnError *error);
