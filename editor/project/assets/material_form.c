#include "project/assets/material_form.h"

#include "ecs/value.h"

#include <string.h>

static TarnField field_of(const TarnShaderInput *input, uint32_t index) {
    static const TarnFieldType types[TARN_INPUT_KIND_COUNT] = {
        [TARN_INPUT_FLOAT] = TARN_FIELD_FLOAT,   [TARN_INPUT_VEC2] = TARN_FIELD_VEC2,
        [TARN_INPUT_VEC3] = TARN_FIELD_VEC3,     [TARN_INPUT_VEC4] = TARN_FIELD_VEC4,
        [TARN_INPUT_TEXTURE] = TARN_FIELD_ASSET, [TARN_INPUT_INT] = TARN_FIELD_INT32,
        [TARN_INPUT_BOOL] = TARN_FIELD_BOOL,
    };
    return (TarnField){.name = input->name,
                       .help = input->help[0] ? input->help : "A parameter of the shader.",
                       .type = input->is_color ? TARN_FIELD_COLOR : types[input->kind],
                       .offset = index * (uint32_t)sizeof(TarnParameterValue),
                       .min = input->min,
                       .max = input->max,
                       .asset_type = input->kind == TARN_INPUT_TEXTURE ? "texture" : NULL};
}

static TarnParameterValue typed_value(const TarnShaderInput *input, const TarnShaderParameter *given) {
    TarnVec4 numbers = tarn_shader_input_value(input, given);
    switch (input->kind) {
    case TARN_INPUT_TEXTURE:
        return given ? (TarnParameterValue){.texture = given->texture} : (TarnParameterValue){.texture.path = NULL};
    case TARN_INPUT_INT:
        return (TarnParameterValue){.whole = (int32_t)numbers.x};
    case TARN_INPUT_BOOL:
        return (TarnParameterValue){.on = numbers.x != 0};
    default:
        numbers.w = input->is_color && input->kind == TARN_INPUT_VEC3 ? 1 : numbers.w;
        return (TarnParameterValue){.numbers = numbers};
    }
}

static TarnShaderParameter stored_value(const TarnShaderInput *input, const TarnParameterValue *value) {
    TarnShaderParameter parameter = {0};
    tarn_string_set(&parameter.name, input->name);
    if (input->kind == TARN_INPUT_TEXTURE) {
        parameter.texture = value->texture;
    } else if (input->kind == TARN_INPUT_INT) {
        parameter.value.x = (float)value->whole;
    } else if (input->kind == TARN_INPUT_BOOL) {
        parameter.value.x = value->on ? 1 : 0;
    } else {
        memcpy(&parameter.value, &value->numbers, sizeof(float) * (input->kind + 1));
    }
    return parameter;
}

static void describe_parameters(TarnArena *arena, TarnMaterialForm *form, const TarnMaterial *material) {
    TarnField *fields = TARN_ARENA_NEW(arena, TarnField, form->input_count + 1);
    for (uint32_t i = 0; i < form->input_count; i++) {
        const TarnShaderInput *input = &form->inputs[i];
        fields[i] = field_of(input, i);
        form->defaults.parameters[i] = typed_value(input, NULL);
        form->value.parameters[i] = typed_value(input, tarn_material_parameter(material, input->name));
    }
    form->parameters_type = (TarnStruct){.name = "ShaderParameters",
                                         .size = sizeof form->value.parameters,
                                         .defaults = form->defaults.parameters,
                                         .fields = fields};
}

TarnMaterialForm *tarn_material_form(TarnArena *arena, const TarnMaterial *material, TarnAssets *assets) {
    TarnMaterialForm *form = TARN_ARENA_NEW(arena, TarnMaterialForm, 1);
    form->defaults.material = tarn_material_defaults;
    form->value.material = *material;
    form->value.material.parameters = tarn_material_defaults.parameters;
    const TarnSurfaceShader *shader = tarn_asset_ref_is_null(material->shader)
                                          ? NULL
                                          : tarn_asset_require(assets, material->shader, &tarn_shader_type, NULL);
    if (shader) {
        form->has_shader = true;
        form->inputs = tarn_arena_copy(arena, shader->inputs, sizeof shader->inputs);
        form->input_count = shader->input_count;
    }
    describe_parameters(arena, form, material);

    size_t count = 0;
    while (tarn_material_struct.fields[count].name) {
        count++;
    }
    // The shader and its parameters come first where there are some, since they are what is edited most.
    const TarnField *shader_field = tarn_struct_field(&tarn_material_struct, "shader");
    const TarnField *list_field = tarn_struct_field(&tarn_material_struct, "parameters");
    TarnField *fields = TARN_ARENA_NEW(arena, TarnField, count + 1);
    bool leads = !tarn_asset_ref_is_null(material->shader);
    TarnField *custom = leads ? fields : fields + count - 2;
    TarnField *next = leads ? fields + 2 : fields;
    custom[0] = *shader_field;
    custom[1] = (TarnField)TARN_STRUCT_FIELD(TarnMaterialFormValue, parameters, &form->parameters_type,
                                             "The uniforms of the shader.", .hidden = form->input_count == 0);
    TARN_EACH_FIELD(field, &tarn_material_struct) {
        if (field != shader_field && field != list_field) {
            *next++ = *field;
        }
    }
    form->type = tarn_material_struct;
    form->type.size = sizeof form->value;
    form->type.defaults = &form->defaults;
    form->type.fields = fields;
    return form;
}

static void remove_parameter(TarnMaterial *material, uint32_t index) {
    tarn_list_remove(tarn_struct_field(&tarn_material_struct, "parameters"), (TarnAnyList *)&material->parameters,
                     index);
}

static void store_parameter(TarnMaterial *material, const TarnMaterialForm *form, uint32_t index) {
    const TarnShaderInput *input = &form->inputs[index];
    const TarnField *field = &form->parameters_type.fields[index];
    const TarnParameterValue *value = &form->value.parameters[index];
    const TarnShaderParameter *given = tarn_material_parameter(material, input->name);
    TarnParameterValue before = typed_value(input, given);
    if (tarn_field_equal(field, value, &before)) {
        return;
    }
    bool is_default = tarn_field_equal(field, value, &form->defaults.parameters[index]);
    uint32_t place = given ? (uint32_t)(given - material->parameters.items) : 0;
    if (!given) {
        tarn_array_push(&material->parameters, stored_value(input, value));
    } else if (is_default) {
        remove_parameter(material, place);
    } else {
        tarn_string_set(&material->parameters.items[place].name, NULL);
        material->parameters.items[place] = stored_value(input, value);
    }
}

static void drop_foreign_parameters(TarnMaterial *material, const TarnMaterialForm *form) {
    for (uint32_t i = material->parameters.count; i-- > 0;) {
        if (!tarn_struct_field(&form->parameters_type, tarn_string_get(material->parameters.items[i].name))) {
            remove_parameter(material, i);
        }
    }
}

bool tarn_material_form_read(TarnValueReader *reader, TarnMaterial *material, const TarnJson *fields,
                             TarnError *error) {
    // The shader decides which parameters there are, wherever it stands among the fields.
    TarnAssetRef former = material->shader;
    const TarnJson *shader = tarn_json_member(fields, "shader");
    if (shader && !tarn_field_read(reader, tarn_struct_field(&tarn_material_struct, "shader"), &material->shader,
                                   shader, error)) {
        return false;
    }
    bool names_shader = !tarn_asset_ref_is_null(material->shader);
    const TarnJson *parameters = tarn_json_member(fields, "parameters");
    if (parameters && parameters->count > 0 && names_shader &&
        !tarn_asset_require(reader->assets, material->shader, &tarn_shader_type, error)) {
        return tarn_fail_within(error, "the shader's parameters are not known");
    }
    TarnArena arena = {0};
    TarnMaterialForm *form = tarn_material_form(&arena, material, reader->assets);
    bool read = tarn_struct_read(reader, &form->type, &form->value, fields, error);
    if (read) {
        TarnMaterial changed = form->value.material;
        changed.parameters = material->parameters;
        *material = changed;
        for (uint32_t i = 0; i < form->input_count; i++) {
            store_parameter(material, form, i);
        }
        if (!tarn_asset_ref_equal(former, material->shader) && (form->has_shader || !names_shader)) {
            drop_foreign_parameters(material, form);
        }
    }
    tarn_arena_free(&arena);
    return read;
}
