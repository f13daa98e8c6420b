#include "ecs/value.h"
#include "ecs/value_json.h"

#include <SDL3/SDL_stdinc.h>
#include <string.h>
#include <tarn/hierarchy.h>

// The way from the outermost struct to the value being read. It is put into words only when something is wrong.
typedef struct Place {
    const struct Place *outer;
    const char *name; // NULL for an item of a list
    uint32_t index;
} Place;

typedef struct Reading {
    TarnValueReader *reader;
    const TarnField *field;
    const Place *place;
    TarnError *error;
    const TarnMap *former; // inside a list: what it referred to before, wherever that is now
} Reading;

static void append_place(TarnBuffer *text, const Place *place) {
    if (place->outer) {
        append_place(text, place->outer);
    }
    if (place->name) {
        tarn_buffer_format(text, "%s%s", text->size > 0 ? "." : "", place->name);
    } else {
        tarn_buffer_format(text, "[%u]", place->index);
    }
}

TARN_PRINTF(3, 4) static bool refuse(const Reading *reading, const TarnJson *json, const char *format, ...) {
    TarnBuffer text = {0};
    append_place(&text, reading->place);
    tarn_buffer_append_text(&text, text.size > 0 ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&text, format, arguments);
    va_end(arguments);
    tarn_json_fail(reading->reader->document, json, reading->error, "%s", text.data);
    tarn_buffer_free(&text);
    return false;
}

static bool expected(const Reading *reading, const TarnJson *json, const char *wanted) {
    return refuse(reading, json, "expected %s, not %s", wanted, tarn_json_describe(json));
}

static bool keep_in_range(const Reading *reading, const TarnJson *json, double *value) {
    const TarnField *field = reading->field;
    // A limit such as 0.1 must admit the float nearest to it.
    bool is_float = tarn_field_float_count(field) > 0;
    double min = is_float ? (float)field->min : field->min;
    double max = is_float ? (float)field->max : field->max;
    if (!(min < max) || (*value >= min && *value <= max) || reading->reader->exact) {
        return true;
    }
    const char *side = *value < min ? "least" : "most";
    *value = *value < min ? min : max;
    TarnNumberText limit = is_float ? tarn_float_text((float)*value) : tarn_double_text(*value);
    if (reading->reader->strict) {
        return refuse(reading, json, "must be at %s %s, not %.*s", side, limit.text, (int)json->count, json->source);
    }
    TarnBuffer place = {0};
    append_place(&place, reading->place);
    const TarnJsonDocument *document = reading->reader->document;
    tarn_log(TARN_LOG_WARNING, "%s: %s must be at %s %s, so %.*s became that", document ? document->name : "value",
             place.data, side, limit.text, (int)json->count, json->source);
    tarn_buffer_free(&place);
    return true;
}

static bool read_float(const Reading *reading, const TarnJson *json, float *value) {
    if (json->kind != TARN_JSON_NUMBER) {
        return expected(reading, json, "a number");
    }
    double number = tarn_json_float(json, 0);
    if (!isfinite(number)) {
        return refuse(reading, json, "%.*s is too large for a float", (int)json->count, json->source);
    }
    if (!keep_in_range(reading, json, &number)) {
        return false;
    }
    *value = number == 0 ? 0 : (float)number;
    return true;
}

static bool read_integer(const Reading *reading, const TarnJson *json, void *item) {
    TarnFieldType type = reading->field->type;
    int64_t value = 0;
    if (json->kind != TARN_JSON_NUMBER) {
        return expected(reading, json, "a whole number");
    }
    bool fits = tarn_json_integer(json, &value) &&
                (type == TARN_FIELD_INT64 ||
                 value == (type == TARN_FIELD_INT32 ? (int64_t)(int32_t)value : (int64_t)(uint32_t)value));
    if (!fits) {
        return refuse(reading, json, "%.*s is not a whole number that fits in %s", (int)json->count, json->source,
                      tarn_field_type_name(type));
    }
    double limited = (double)value;
    if (!keep_in_range(reading, json, &limited)) {
        return false;
    }
    if (limited != (double)value) {
        value = (int64_t)limited;
    }
    if (type == TARN_FIELD_INT64) {
        *(int64_t *)item = value;
    } else {
        *(uint32_t *)item = (uint32_t)value;
    }
    return true;
}

static bool read_hex_color(const Reading *reading, const TarnJson *json, float *parts) {
    size_t digits = json->string[0] == '#' ? strspn(json->string + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || digits + 1 != json->count) {
        return refuse(reading, json, "expected linear [r, g, b, a], or sRGB as \"#rrggbb\"");
    }
    parts[3] = 1;
    for (size_t i = 0; i < digits / 2; i++) {
        char pair[] = {json->string[1 + 2 * i], json->string[2 + 2 * i], '\0'};
        float value = (float)SDL_strtol(pair, NULL, 16) / 255;
        parts[i] = i < 3 ? tarn_srgb_to_linear(value) : value;
    }
    return true;
}

static bool read_parts(const Reading *reading, const TarnJson *json, float *parts) {
    uint32_t count = tarn_field_float_count(reading->field);
    bool is_color = reading->field->type == TARN_FIELD_COLOR;
    if (is_color && json->kind == TARN_JSON_STRING) {
        return read_hex_color(reading, json, parts);
    }
    if (json->kind == TARN_JSON_ARRAY && is_color && json->count == 3) {
        parts[3] = 1;
    } else if (json->kind == TARN_JSON_ARRAY && json->count != count) {
        return refuse(reading, json, "expected %u numbers%s, not %u", count,
                      reading->field->type == TARN_FIELD_QUAT ? " (a quaternion x, y, z, w)" : "", json->count);
    } else if (json->kind < TARN_JSON_ARRAY) {
        return refuse(reading, json, "expected a list of %u numbers, not %s", count, tarn_json_describe(json));
    }
    const char *letters = is_color ? "rgba" : "xyzw";
    TARN_JSON_EACH(part, json) {
        size_t index = part->key ? strcspn(letters, part->key) : (size_t)(part - json->items);
        if (part->key && (index >= count || part->key[1] != '\0')) {
            return refuse(reading, part, "has the parts %.*s, and none named \"%s\"", (int)count, letters, part->key);
        }
        if (!read_float(reading, part, &parts[index])) {
            return false;
        }
    }
    return true;
}

static bool read_quaternion(const Reading *reading, const TarnJson *json, TarnQuat *rotation) {
    float parts[] = {rotation->x, rotation->y, rotation->z, rotation->w};
    if (!read_parts(reading, json, parts)) {
        return false;
    }
    float squared = parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2] + parts[3] * parts[3];
    TarnQuat read = {parts[0], parts[1], parts[2], parts[3]};
    if (!reading->reader->exact && fabsf(squared - 1) > 1e-4f) {
        if (!(squared > 0 && isfinite(squared))) {
            return refuse(reading, json, "this is not a rotation; no rotation at all is [0, 0, 0, 1]");
        }
        read = tarn_quat_normalize(read);
    }
    *rotation = read;
    return true;
}

static bool read_option(const Reading *reading, const TarnJson *json, uint32_t *index) {
    const char *const *options = reading->field->options;
    for (*index = 0; options[*index]; ++*index) {
        if (tarn_text_equal_folded(options[*index], tarn_json_string(json, NULL))) {
            return true;
        }
    }
    TarnBuffer names = {0};
    TarnSuggestion suggestion = {.typed = tarn_json_string(json, "")};
    for (uint32_t i = 0; options[i]; i++) {
        tarn_buffer_format(&names, "%s%s", i > 0 ? ", " : "", options[i]);
        tarn_suggestion_offer(&suggestion, options[i]);
    }
    if (json->kind == TARN_JSON_STRING) {
        refuse(reading, json, "\"%.100s\" is not one of %s%s", json->string, names.data, suggestion.hint);
    } else {
        refuse(reading, json, "expected one of %s, not %s", names.data, tarn_json_describe(json));
    }
    tarn_buffer_free(&names);
    return false;
}

static bool read_enum(const Reading *reading, const TarnJson *json, uint32_t *value) {
    uint32_t index = 0;
    if (!read_option(reading, json, &index)) {
        return false;
    }
    *value = index;
    return true;
}

static bool read_flags(const Reading *reading, const TarnJson *json, uint32_t *value) {
    if (json->kind != TARN_JSON_ARRAY) {
        return expected(reading, json, "a list of names");
    }
    uint32_t flags = 0;
    TARN_JSON_EACH(name, json) {
        uint32_t bit = 0;
        if (!read_option(reading, name, &bit)) {
            return false;
        }
        flags |= 1u << bit;
    }
    *value = flags;
    return true;
}

static TarnId asset_key(TarnAssetRef reference) {
    TarnId whole = tarn_id_is_null(reference.id) ? tarn_hash_text(reference.path ? reference.path : "") : reference.id;
    return tarn_hash_pair(whole, tarn_hash_text(reference.part ? reference.part : ""));
}

static void note_reference(const TarnField *field, void *item, void *context) {
    tarn_map_put(context,
                 field->type == TARN_FIELD_ENTITY ? ((TarnEntityRef *)item)->id : asset_key(*(TarnAssetRef *)item), 0);
}

static bool is_former(const Reading *reading, TarnId key) {
    return reading->former && tarn_map_find(reading->former, key);
}

static bool read_entity(const Reading *reading, const TarnJson *json, TarnEntityRef *reference) {
    if (json->kind == TARN_JSON_NULL) {
        *reference = (TarnEntityRef){0};
        return true;
    }
    if (json->kind != TARN_JSON_STRING) {
        return expected(reading, json, "an entity's id or null");
    }
    const TarnWorld *world = reading->reader->world;
    TarnId id = {0};
    // A command may write back a dangling reference that it has read, but not make a new one.
    bool is_id = tarn_id_parse(json->string, &id);
    if (world &&
        (!is_id || (reading->reader->strict && !tarn_id_equal(id, reference->id) && !is_former(reading, id)))) {
        TarnError cause;
        id = tarn_entity_id(world, tarn_entity_find(world, json->string, &cause));
        if (tarn_id_is_null(id)) {
            return refuse(reading, json, "%s", cause.message);
        }
    } else if (!is_id) {
        return refuse(reading, json, "\"%.100s\" is not an id, which has 32 hexadecimal digits", json->string);
    }
    reference->id = id;
    return true;
}

static bool parse_asset(const Reading *reading, const TarnJson *json, TarnAssetRef *reference) {
    if (json->kind == TARN_JSON_NULL || json->kind == TARN_JSON_STRING) {
        *reference = tarn_asset_ref(tarn_json_string(json, NULL));
        return true;
    }
    if (json->kind != TARN_JSON_OBJECT) {
        return expected(reading, json, "an asset's path, its id, or null");
    }
    TARN_JSON_EACH(member, json) {
        if (strcmp(member->key, "id") != 0 && strcmp(member->key, "path") != 0 && strcmp(member->key, "part") != 0) {
            return refuse(reading, member, "an asset reference has \"id\", \"path\" and \"part\", but no \"%s\"",
                          member->key);
        }
        if (member->kind != TARN_JSON_STRING && member->kind != TARN_JSON_NULL) {
            return expected(reading, member, "a string");
        }
    }
    const char *id = tarn_json_string(tarn_json_member(json, "id"), NULL);
    const char *part = tarn_json_string(tarn_json_member(json, "part"), NULL);
    *reference = tarn_asset_ref(tarn_json_string(tarn_json_member(json, "path"), NULL));
    if (id && !tarn_id_parse(id, &reference->id)) {
        return refuse(reading, tarn_json_member(json, "id"), "\"%.100s\" is not an id, which has 32 hexadecimal digits",
                      id);
    }
    if (part && part[0]) {
        *reference = tarn_asset_ref_is_null(*reference) ? reading->reader->self : *reference;
        reference->part = tarn_text_intern(part);
    }
    return true;
}

static bool read_asset(const Reading *reading, const TarnJson *json, TarnAssetRef *reference) {
    TarnAssetRef read = {0};
    if (!parse_asset(reading, json, &read)) {
        return false;
    }
    TarnAssets *assets = reading->reader->assets;
    if (assets && !tarn_asset_ref_is_null(read)) {
        const TarnAssetResolver *resolver = (const TarnAssetResolver *)assets;
        resolver->resolve(assets, &read);
        TarnError cause;
        if (reading->reader->strict && !tarn_asset_ref_equal(read, *reference) &&
            !resolver->check(assets, read, reading->field->asset_type, &cause) &&
            !is_former(reading, asset_key(read))) {
            return refuse(reading, json, "%s", cause.message);
        }
    }
    *reference = read;
    return true;
}

static bool read_field(const Reading *reading, const TarnJson *json, void *member);

static bool read_struct(const Reading *reading, const TarnStruct *type, const TarnJson *json, void *value) {
    if (json->kind != TARN_JSON_OBJECT) {
        return expected(reading, json, "an object of fields");
    }
    TARN_JSON_EACH(member, json) {
        const TarnField *field = tarn_struct_field(type, member->key);
        if (field) {
            Place place = {reading->place, field->name, 0};
            if (!read_field(&(Reading){reading->reader, field, &place, reading->error, reading->former}, member,
                            tarn_field_in(field, value))) {
                return false;
            }
        } else if (reading->reader->strict) {
            TarnSuggestion suggestion = {.typed = member->key};
            TARN_EACH_FIELD(candidate, type) {
                tarn_suggestion_offer(&suggestion, candidate->name);
            }
            return refuse(reading, member, "there is no field \"%.100s\"%s", member->key, suggestion.hint);
        } else {
            reading->reader->saw_unknown = true;
        }
    }
    return true;
}

static bool read_item(const Reading *reading, const TarnJson *json, void *item) {
    switch (reading->field->type) {
    case TARN_FIELD_BOOL:
        *(bool *)item = tarn_json_bool(json, *(bool *)item);
        return json->kind == TARN_JSON_BOOL || expected(reading, json, "true or false");
    case TARN_FIELD_INT32:
    case TARN_FIELD_UINT32:
    case TARN_FIELD_INT64:
        return read_integer(reading, json, item);
    case TARN_FIELD_FLOAT:
        return read_float(reading, json, item);
    case TARN_FIELD_DOUBLE:
        *(double *)item = tarn_json_number(json, *(double *)item);
        return json->kind == TARN_JSON_NUMBER ? keep_in_range(reading, json, item)
                                              : expected(reading, json, "a number");
    case TARN_FIELD_VEC2:
    case TARN_FIELD_VEC3:
    case TARN_FIELD_VEC4:
    case TARN_FIELD_COLOR:
        return read_parts(reading, json, item);
    case TARN_FIELD_QUAT:
        return read_quaternion(reading, json, item);
    case TARN_FIELD_STRING:
        if (json->kind != TARN_JSON_STRING) {
            return expected(reading, json, "a string");
        }
        if (strlen(json->string) != json->count) {
            return refuse(reading, json, "text cannot hold the character \\u0000");
        }
        tarn_string_set(item, json->string);
        return true;
    case TARN_FIELD_ENUM:
        return read_enum(reading, json, item);
    case TARN_FIELD_FLAGS:
        return read_flags(reading, json, item);
    case TARN_FIELD_ENTITY:
        return read_entity(reading, json, item);
    case TARN_FIELD_ASSET:
        return read_asset(reading, json, item);
    case TARN_FIELD_STRUCT:
        return read_struct(reading, reading->field->structure, json, item);
    }
    return false;
}

static bool read_field(const Reading *reading, const TarnJson *json, void *member) {
    const TarnField *field = reading->field;
    if (!field->list) {
        return read_item(reading, json, member);
    }
    if (json->kind != TARN_JSON_ARRAY) {
        return expected(reading, json, "a list");
    }
    // A list is replaced whole, and may keep the broken references that it has.
    TarnMap former = {0};
    if (reading->reader->strict && !reading->former) {
        TarnField fields[] = {*field, {0}};
        fields[0].offset = 0;
        tarn_struct_visit(&(TarnStruct){.fields = fields}, member, TARN_FIELD_ENTITY, note_reference, &former);
        tarn_struct_visit(&(TarnStruct){.fields = fields}, member, TARN_FIELD_ASSET, note_reference, &former);
    }
    TarnAnyList *list = member;
    tarn_list_resize(field, list, 0);
    tarn_list_resize(field, list, json->count);
    bool read = true;
    for (uint32_t i = 0; i < json->count && read; i++) {
        Place place = {reading->place, NULL, i};
        Reading item = {reading->reader, field, &place, reading->error, reading->former ? reading->former : &former};
        read = read_item(&item, &json->items[i], list->items + i * tarn_field_item_size(field));
    }
    tarn_map_free(&former);
    return read;
}

bool tarn_struct_read(TarnValueReader *reader, const TarnStruct *type, void *value, const TarnJson *json,
                      TarnError *error) {
    Place place = {NULL, type->name ? type->name : "", 0};
    return !json || read_struct(&(Reading){reader, NULL, &place, error, NULL}, type, json, value);
}

bool tarn_field_read(TarnValueReader *reader, const TarnField *field, void *member, const TarnJson *json,
                     TarnError *error) {
    Place place = {NULL, field->name ? field->name : "", 0};
    return !json || read_field(&(Reading){reader, field, &place, error, NULL}, json, member);
}
