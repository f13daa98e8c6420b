#include "ecs/terse.h"
#include "ecs/value.h"
#include "ecs/value_json.h"

#include <string.h>

static TARN_ARRAY(const TarnStruct *) terse_types;

void tarn_struct_make_terse(const TarnStruct *type) {
    tarn_array_push(&terse_types, type);
}

// Keeps the object just begun on one line if its type is terse, and then returns what to leave out of it.
static const void *terse_base(TarnJsonWriter *json, const TarnStruct *type) {
    for (uint32_t i = 0; json->pretty && i < terse_types.count; i++) {
        if (terse_types.items[i] == type) {
            tarn_json_keep_inline(json);
            return tarn_struct_defaults(type);
        }
    }
    return NULL;
}

static void write_asset(const TarnValueWriter *writer, const char *key, TarnAssetRef reference) {
    TarnJsonWriter *json = writer->json;
    if (tarn_asset_ref_is_null(reference)) {
        tarn_json_write_null(json, key);
        return;
    }
    if (writer->assets) {
        ((const TarnAssetResolver *)writer->assets)->resolve(writer->assets, &reference);
    }
    tarn_json_begin_object(json, key);
    tarn_json_keep_inline(json);
    if (!tarn_id_is_null(reference.id)) {
        tarn_json_write_id(json, "id", reference.id);
    }
    if (reference.path) {
        tarn_json_write_string(json, "path", reference.path);
    }
    if (reference.part) {
        tarn_json_write_string(json, "part", reference.part);
    }
    tarn_json_end_object(json);
}

static void write_flags(TarnJsonWriter *json, const char *key, const TarnField *field, uint32_t flags) {
    tarn_json_begin_array(json, key);
    tarn_json_keep_inline(json);
    for (uint32_t bit = 0; field->options[bit]; bit++) {
        if (flags >> bit & 1) {
            tarn_json_write_string(json, NULL, field->options[bit]);
        }
    }
    tarn_json_end_array(json);
}

static void write_item(const TarnValueWriter *writer, const char *key, const TarnField *field, const void *item,
                       const TarnJson *unknown) {
    TarnJsonWriter *json = writer->json;
    switch (field->type) {
    case TARN_FIELD_BOOL:
        tarn_json_write_bool(json, key, *(const bool *)item);
        break;
    case TARN_FIELD_INT32:
        tarn_json_write_integer(json, key, *(const int32_t *)item);
        break;
    case TARN_FIELD_UINT32:
        tarn_json_write_integer(json, key, *(const uint32_t *)item);
        break;
    case TARN_FIELD_INT64:
        tarn_json_write_integer(json, key, *(const int64_t *)item);
        break;
    case TARN_FIELD_FLOAT:
        tarn_json_write_float(json, key, *(const float *)item);
        break;
    case TARN_FIELD_DOUBLE:
        tarn_json_write_double(json, key, *(const double *)item);
        break;
    case TARN_FIELD_VEC2:
    case TARN_FIELD_VEC3:
    case TARN_FIELD_VEC4:
    case TARN_FIELD_QUAT:
    case TARN_FIELD_COLOR:
        tarn_json_write_floats(json, key, item, tarn_field_float_count(field));
        break;
    case TARN_FIELD_STRING:
        tarn_json_write_string(json, key, tarn_string_get(*(const TarnString *)item));
        break;
    case TARN_FIELD_ENUM: {
        uint32_t index = *(const uint32_t *)item;
        tarn_json_write_string(json, key, field->options[index < tarn_field_option_count(field) ? index : 0]);
        break;
    }
    case TARN_FIELD_FLAGS:
        write_flags(json, key, field, *(const uint32_t *)item);
        break;
    case TARN_FIELD_ENTITY:
        tarn_json_write_id(json, key, ((const TarnEntityRef *)item)->id);
        break;
    case TARN_FIELD_ASSET:
        write_asset(writer, key, *(const TarnAssetRef *)item);
        break;
    case TARN_FIELD_STRUCT:
        tarn_json_begin_object(json, key);
        tarn_struct_write(writer, field->structure, item, terse_base(json, field->structure), unknown);
        tarn_json_end_object(json);
        break;
    }
}

static void write_field(const TarnValueWriter *writer, const char *key, const TarnField *field, const void *member,
                        const TarnJson *unknown) {
    if (!field->list) {
        write_item(writer, key, field, member, unknown);
        return;
    }
    const TarnAnyList *list = member;
    tarn_json_begin_array(writer->json, key);
    if (field->type <= TARN_FIELD_DOUBLE && list->count <= 16) {
        tarn_json_keep_inline(writer->json);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        write_item(writer, NULL, field, list->items + i * tarn_field_item_size(field), tarn_json_at(unknown, i));
    }
    tarn_json_end_array(writer->json);
}

void tarn_field_write(const TarnValueWriter *writer, const char *key, const TarnField *field, const void *member) {
    write_field(writer, key, field, member, NULL);
}

void tarn_struct_write(const TarnValueWriter *writer, const TarnStruct *type, const void *value, const void *base,
                       const TarnJson *unknown) {
    TARN_EACH_FIELD(field, type) {
        const void *member = tarn_field_in(field, value);
        const TarnJson *inner = unknown ? tarn_json_member(unknown, field->name) : NULL;
        if (!base || inner || !tarn_field_equal(field, member, tarn_field_in(field, base))) {
            write_field(writer, field->name, field, member, inner);
        }
    }
    TARN_JSON_EACH(member, unknown) {
        if (member->key && !tarn_struct_field(type, member->key)) {
            tarn_json_write_value(writer->json, member->key, member);
        }
    }
}

static void write_unknown_items(TarnJsonWriter *writer, const TarnField *field, const TarnJson *list) {
    TarnJsonMark mark = tarn_json_mark(writer);
    bool found = false;
    tarn_json_begin_array(writer, field->name);
    TARN_JSON_EACH(item, list) {
        if (tarn_struct_write_unknown(writer, NULL, field->structure, item)) {
            found = true;
        } else {
            tarn_json_write_null(writer, NULL);
        }
    }
    tarn_json_end_array(writer);
    if (!found) {
        tarn_json_rewind(writer, mark);
    }
}

void tarn_struct_write_unknown_members(TarnJsonWriter *writer, const TarnStruct *type, const TarnJson *json) {
    TARN_JSON_EACH(member, json) {
        const TarnField *field = member->key ? tarn_struct_field(type, member->key) : NULL;
        if (!field && member->key && strcmp(member->key, TARN_ENABLED_KEY) != 0) {
            tarn_json_write_value(writer, member->key, member);
        } else if (field && field->type == TARN_FIELD_STRUCT && field->list) {
            write_unknown_items(writer, field, member);
        } else if (field && field->type == TARN_FIELD_STRUCT) {
            tarn_struct_write_unknown(writer, member->key, field->structure, member);
        }
    }
}

bool tarn_struct_write_unknown(TarnJsonWriter *writer, const char *key, const TarnStruct *type, const TarnJson *json) {
    TarnJsonMark mark = tarn_json_mark(writer);
    tarn_json_begin_object(writer, key);
    tarn_struct_write_unknown_members(writer, type, json);
    return tarn_json_end_object_or_drop(writer, mark);
}
