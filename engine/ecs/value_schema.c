// JSON Schema from field tables.
#include "ecs/value.h"
#include "ecs/value_json.h"

static void write_struct_members(TarnJsonWriter *writer, const TarnStruct *type);

static void write_types(TarnJsonWriter *writer, const char *const *types) {
    tarn_json_begin_array(writer, "type");
    for (; *types; types++) {
        tarn_json_write_string(writer, NULL, *types);
    }
    tarn_json_end_array(writer);
}

static void write_number(TarnJsonWriter *writer, const TarnField *field, const char *type) {
    tarn_json_write_string(writer, "type", type);
    bool limited = field->min < field->max;
    if (limited && isfinite(field->min)) {
        tarn_json_write_double(writer, "minimum", field->min);
    } else if (field->type == TARN_FIELD_UINT32) {
        tarn_json_write_integer(writer, "minimum", 0);
    }
    if (limited && isfinite(field->max)) {
        tarn_json_write_double(writer, "maximum", field->max);
    }
}

static void write_options(TarnJsonWriter *writer, const TarnField *field) {
    tarn_json_write_string(writer, "type", "string");
    tarn_json_begin_array(writer, "enum");
    for (const char *const *option = field->options; *option; option++) {
        tarn_json_write_string(writer, NULL, *option);
    }
    tarn_json_end_array(writer);
}

static void write_item_members(TarnJsonWriter *writer, const TarnField *field) {
    uint32_t floats = tarn_field_float_count(field);
    if (floats > 1 || field->type == TARN_FIELD_FLAGS) {
        tarn_json_write_string(writer, "type", "array");
        tarn_json_begin_object(writer, "items");
        if (floats > 1) {
            write_number(writer, field, "number");
        } else {
            write_options(writer, field);
        }
        tarn_json_end_object(writer);
    }
    if (floats > 1) {
        tarn_json_write_integer(writer, "minItems", field->type == TARN_FIELD_COLOR ? 3 : floats);
        tarn_json_write_integer(writer, "maxItems", floats);
    }
    switch (field->type) {
    case TARN_FIELD_BOOL:
        tarn_json_write_string(writer, "type", "boolean");
        break;
    case TARN_FIELD_INT32:
    case TARN_FIELD_UINT32:
    case TARN_FIELD_INT64:
        write_number(writer, field, "integer");
        break;
    case TARN_FIELD_FLOAT:
    case TARN_FIELD_DOUBLE:
        write_number(writer, field, "number");
        break;
    case TARN_FIELD_STRING:
        tarn_json_write_string(writer, "type", "string");
        break;
    case TARN_FIELD_ENUM:
        write_options(writer, field);
        break;
    case TARN_FIELD_ENTITY:
        write_types(writer, (const char *const[]){"string", "null", NULL});
        break;
    case TARN_FIELD_ASSET:
        write_types(writer, (const char *const[]){"string", "object", "null", NULL});
        break;
    case TARN_FIELD_STRUCT:
        write_struct_members(writer, field->structure);
        break;
    default:
        break;
    }
    tarn_json_write_string(writer, "x-tarn-type", tarn_field_type_name(field->type));
    if (field->asset_type) {
        tarn_json_write_string(writer, "x-tarn-asset", field->asset_type);
    }
}

static void write_struct_members(TarnJsonWriter *writer, const TarnStruct *type) {
    tarn_json_write_string(writer, "type", "object");
    tarn_json_begin_object(writer, "properties");
    TARN_EACH_FIELD(field, type) {
        tarn_json_begin_object(writer, field->name);
        if (field->help) {
            tarn_json_write_string(writer, "description", field->help);
        }
        if (field->list) {
            tarn_json_write_string(writer, "type", "array");
            tarn_json_begin_object(writer, "items");
        }
        write_item_members(writer, field);
        if (field->list) {
            tarn_json_end_object(writer);
        }
        tarn_field_write(&(TarnValueWriter){.json = writer}, "default", field, tarn_field_default(type, field));
        tarn_json_end_object(writer);
    }
    tarn_json_end_object(writer);
    tarn_json_write_bool(writer, "additionalProperties", false);
}

void tarn_struct_write_schema(TarnJsonWriter *writer, const char *key, const TarnStruct *type) {
    tarn_json_begin_object(writer, key);
    if (type->help) {
        tarn_json_write_string(writer, "description", type->help);
    }
    write_struct_members(writer, type);
    tarn_json_end_object(writer);
}
