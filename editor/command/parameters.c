// Checks a call's parameters against its command's table, and hands them out typed.
#include "asset/assets.h"
#include "command/editor_local.h"
#include "ecs/value_json.h"

#include <stdio.h>
#include <string.h>

typedef struct TarnArgument {
    const TarnJson *json;

    union {
        int option;
        TarnVec2 vec2;
        TarnVec3 vec3;
        TarnQuat quat;
        TarnAssetRef asset;
        const TarnComponent *component;
    };

    TarnEntity *entities;
    uint32_t entity_count;
} TarnArgument;

#define EACH_PARAMETER(parameter, command)                                                                             \
    const TarnParameter *parameter = (command)->parameters;                                                            \
    parameter < (command)->parameters + TARN_MAX_PARAMETERS && parameter->name;                                        \
    parameter++

bool tarn_call_reject(TarnCall *call, const char *format, ...) {
    call->status = TARN_STATUS_BAD_PARAMETERS;
    if (format) {
        TarnBuffer message = {0};
        va_list arguments;
        va_start(arguments, format);
        tarn_buffer_format_list(&message, format, arguments);
        va_end(arguments);
        tarn_fail(call->error, "%s", message.data);
        tarn_buffer_free(&message);
    }
    return false;
}

static bool expect(TarnCall *call, const TarnParameter *parameter, const TarnJson *json, TarnJsonKind kind,
                   const char *wanted) {
    if (json->kind != kind) {
        return tarn_fail(call->error, "%s: expected %s, not %s", parameter->name, wanted, tarn_json_describe(json));
    }
    return kind != TARN_JSON_STRING || strlen(json->string) == json->count ||
           tarn_fail(call->error, "%s: text cannot hold the character \\u0000", parameter->name);
}

// Parameters read as fields of the same type do.
static bool read_as_field(TarnCall *call, const TarnParameter *parameter, const TarnJson *json, TarnFieldType type,
                          void *value) {
    TarnField field = {.name = parameter->name,
                       .type = type,
                       .min = parameter->min,
                       .max = parameter->max,
                       .options = parameter->options};
    return tarn_field_read(&(TarnValueReader){.strict = true}, &field, value, json, call->error);
}

static bool bind_entities(TarnCall *call, const TarnParameter *parameter, const TarnJson *first, uint32_t count,
                          TarnArgument *argument) {
    argument->entities = TARN_ARENA_NEW(&call->arena, TarnEntity, count);
    TarnMap seen = {0};
    tarn_map_reserve(&seen, count);
    bool found = true;
    for (uint32_t i = 0; i < count && found; i++) {
        found =
            expect(call, parameter, &first[i], TARN_JSON_STRING, "an entity's id or its path, such as \"/Level/Door\"");
        TarnEntity entity = found ? tarn_entity_find(call->world, first[i].string, call->error) : TARN_NO_ENTITY;
        if (found && tarn_entity_is_null(entity)) {
            found = tarn_fail_within(call->error, "%s", parameter->name);
        }
        if (found && tarn_map_put(&seen, tarn_number_key(entity.index), 0)) {
            argument->entities[argument->entity_count++] = entity;
        }
    }
    tarn_map_free(&seen);
    return found;
}

static bool bind_asset(TarnCall *call, const TarnParameter *parameter, const TarnJson *json, TarnAssetRef *asset) {
    if (!read_as_field(call, parameter, json, TARN_FIELD_ASSET, asset)) {
        return false;
    }
    if (tarn_asset_ref_is_null(*asset)) {
        return tarn_fail(call->error, "%s: expected an asset's id or its path in the project", parameter->name);
    }
    tarn_assets_resolve(call->editor->assets, asset);
    return tarn_assets_check(call->editor->assets, *asset, NULL, call->error) ||
           tarn_fail_within(call->error, "%s", parameter->name);
}

static bool bind(TarnCall *call, const TarnParameter *parameter, const TarnJson *json, TarnArgument *argument) {
    switch (parameter->type) {
    case TARN_PARAMETER_BOOL:
        return expect(call, parameter, json, TARN_JSON_BOOL, "true or false");
    case TARN_PARAMETER_INTEGER:
        return read_as_field(call, parameter, json, TARN_FIELD_INT64, &(int64_t){0});
    case TARN_PARAMETER_NUMBER:
        return read_as_field(call, parameter, json, TARN_FIELD_DOUBLE, &(double){0}) &&
               (isfinite((float)json->number) ||
                tarn_fail(call->error, "%s: this number is too large", parameter->name));
    case TARN_PARAMETER_STRING:
        return parameter->options ? read_as_field(call, parameter, json, TARN_FIELD_ENUM, &argument->option)
                                  : expect(call, parameter, json, TARN_JSON_STRING, "a string");
    case TARN_PARAMETER_STRINGS:
        TARN_JSON_EACH(item, json) {
            if (!expect(call, parameter, item, TARN_JSON_STRING, "only strings in the list") ||
                (parameter->options && !read_as_field(call, parameter, item, TARN_FIELD_ENUM, &argument->option))) {
                return false;
            }
        }
        return expect(call, parameter, json, TARN_JSON_ARRAY, "a list of strings");
    case TARN_PARAMETER_VEC2:
        return read_as_field(call, parameter, json, TARN_FIELD_VEC2, &argument->vec2);
    case TARN_PARAMETER_VEC3:
        return read_as_field(call, parameter, json, TARN_FIELD_VEC3, &argument->vec3);
    case TARN_PARAMETER_QUAT:
        return read_as_field(call, parameter, json, TARN_FIELD_QUAT, &argument->quat);
    case TARN_PARAMETER_ENTITY:
        return bind_entities(call, parameter, json, 1, argument);
    case TARN_PARAMETER_ENTITIES:
        return expect(call, parameter, json, TARN_JSON_ARRAY, "a list of entities") &&
               bind_entities(call, parameter, json->items, json->count, argument);
    case TARN_PARAMETER_ASSET:
        return bind_asset(call, parameter, json, &argument->asset);
    case TARN_PARAMETER_COMPONENT:
        argument->component = expect(call, parameter, json, TARN_JSON_STRING, "a component's name")
                                  ? tarn_component_lookup(json->string, call->error)
                                  : NULL;
        return argument->component != NULL;
    case TARN_PARAMETER_OBJECT:
        return expect(call, parameter, json, TARN_JSON_OBJECT, "an object");
    case TARN_PARAMETER_LIST:
        return expect(call, parameter, json, TARN_JSON_ARRAY, "a list");
    case TARN_PARAMETER_ANY:
        break;
    }
    return true;
}

static const TarnParameter *find_parameter(const TarnCommand *command, const char *name) {
    for (EACH_PARAMETER(parameter, command)) {
        if (strcmp(parameter->name, name) == 0) {
            return parameter;
        }
    }
    return NULL;
}

bool tarn_call_bind(TarnCall *call) {
    const TarnCommand *command = call->command;
    if (call->parameters && call->parameters->kind != TARN_JSON_OBJECT && call->parameters->kind != TARN_JSON_NULL) {
        return tarn_call_reject(call, "the parameters of %s must be an object, not %s", command->name,
                                tarn_json_describe(call->parameters));
    }
    TARN_JSON_EACH(member, call->parameters) {
        if (!find_parameter(command, member->key)) {
            TarnSuggestion suggestion = {.typed = member->key, .hint = "; it takes none"};
            const char *all = "";
            for (EACH_PARAMETER(parameter, command)) {
                tarn_suggestion_offer(&suggestion, parameter->name);
                all = tarn_arena_format(&call->arena, "%s%s %s", all, all[0] ? "," : " It takes", parameter->name);
            }
            return tarn_call_reject(call, "%s has no parameter \"%.100s\"%s%s", command->name, member->key,
                                    suggestion.hint, all);
        }
    }
    call->arguments = TARN_ARENA_NEW(&call->arena, TarnArgument, TARN_MAX_PARAMETERS);
    for (EACH_PARAMETER(parameter, command)) {
        const TarnJson *json = tarn_json_member(call->parameters, parameter->name);
        TarnArgument *argument = &call->arguments[parameter - command->parameters];
        if (!json && parameter->required) {
            return tarn_call_reject(call, "%s needs the parameter \"%s\": %s", command->name, parameter->name,
                                    parameter->help);
        }
        if (!json || (json->kind == TARN_JSON_NULL && (!parameter->required || parameter->nullable))) {
            continue;
        }
        if (!bind(call, parameter, json, argument)) {
            return tarn_call_reject(call, NULL);
        }
        argument->json = json;
    }
    return true;
}

static const TarnArgument *argument_of(const TarnCall *call, const char *name) {
    const TarnParameter *parameter = find_parameter(call->command, name);
    if (!parameter) {
        tarn_panic("the command %s has no parameter %s", call->command->name, name);
    }
    return &call->arguments[parameter - call->command->parameters];
}

const TarnJson *tarn_call_json(const TarnCall *call, const char *name) {
    return argument_of(call, name)->json;
}

bool tarn_call_bool(const TarnCall *call, const char *name, bool fallback) {
    return tarn_json_bool(tarn_call_json(call, name), fallback);
}

double tarn_call_number(const TarnCall *call, const char *name, double fallback) {
    return tarn_json_number(tarn_call_json(call, name), fallback);
}

int tarn_call_option(const TarnCall *call, const char *name, int fallback) {
    return tarn_call_json(call, name) ? argument_of(call, name)->option : fallback;
}

TarnVec2 tarn_call_vec2(const TarnCall *call, const char *name, TarnVec2 fallback) {
    return tarn_call_json(call, name) ? argument_of(call, name)->vec2 : fallback;
}

TarnVec3 tarn_call_vec3(const TarnCall *call, const char *name, TarnVec3 fallback) {
    return tarn_call_json(call, name) ? argument_of(call, name)->vec3 : fallback;
}

TarnQuat tarn_call_quat(const TarnCall *call, const char *name, TarnQuat fallback) {
    return tarn_call_json(call, name) ? argument_of(call, name)->quat : fallback;
}

TarnAssetRef tarn_call_asset(const TarnCall *call, const char *name) {
    return tarn_call_json(call, name) ? argument_of(call, name)->asset : (TarnAssetRef){0};
}

const TarnComponent *tarn_call_component(const TarnCall *call, const char *name) {
    return tarn_call_json(call, name) ? argument_of(call, name)->component : NULL;
}

const char *tarn_call_string(const TarnCall *call, const char *name, const char *fallback) {
    const TarnArgument *argument = argument_of(call, name);
    const TarnParameter *parameter = &call->command->parameters[argument - call->arguments];
    // An option comes back in the table's spelling, whatever letter case it was given in.
    return argument->json && parameter->options && parameter->type == TARN_PARAMETER_STRING
               ? parameter->options[argument->option]
               : tarn_json_string(argument->json, fallback);
}

int64_t tarn_call_integer(const TarnCall *call, const char *name, int64_t fallback) {
    tarn_json_integer(tarn_call_json(call, name), &fallback);
    return fallback;
}

const TarnEntity *tarn_call_entities(const TarnCall *call, const char *name, uint32_t *count) {
    const TarnArgument *argument = argument_of(call, name);
    *count = argument->entity_count;
    return argument->entities;
}

TarnEntity tarn_call_entity(const TarnCall *call, const char *name) {
    const TarnArgument *argument = argument_of(call, name);
    return argument->entity_count > 0 ? argument->entities[0] : TARN_NO_ENTITY;
}

const TarnEntity *tarn_call_top_entities(TarnCall *call, const char *name, uint32_t *count) {
    const TarnEntity *entities = tarn_call_entities(call, name, count);
    if (*count < 2) {
        return entities;
    }
    // For each entity met: whether it or an ancestor is among them. Each is climbed past once.
    TarnMap covered = {0};
    for (uint32_t i = 0; i < *count; i++) {
        tarn_map_put(&covered, tarn_number_key(entities[i].index), true);
    }
    TarnEntity *tops = TARN_ARENA_NEW(&call->arena, TarnEntity, *count);
    uint32_t top_count = 0;
    for (uint32_t i = 0; i < *count; i++) {
        TarnEntity parent = tarn_entity_parent(call->world, entities[i]);
        TarnEntity end = parent;
        while (!tarn_entity_is_null(end) && !tarn_map_find(&covered, tarn_number_key(end.index))) {
            end = tarn_entity_parent(call->world, end);
        }
        bool is_below = !tarn_entity_is_null(end) && *tarn_map_find(&covered, tarn_number_key(end.index));
        for (; !tarn_entity_equal(parent, end); parent = tarn_entity_parent(call->world, parent)) {
            tarn_map_put(&covered, tarn_number_key(parent.index), is_below);
        }
        if (!is_below) {
            tops[top_count++] = entities[i];
        }
    }
    tarn_map_free(&covered);
    *count = top_count;
    return tops;
}

bool tarn_call_cursor(TarnCall *call, uint64_t *cursor) {
    const TarnJson *json = tarn_call_json(call, "cursor");
    double number = tarn_json_number(json, 0);
    bool valid =
        !json || json->kind == TARN_JSON_NUMBER ||
        (json->kind == TARN_JSON_STRING && tarn_parse_double(json->string, json->count, &number) == json->count);
    if (!valid || number < 0 || number > 0x1p53 || number != floor(number)) {
        return tarn_call_reject(call, "cursor: pass the \"next\" of the page before, unchanged");
    }
    *cursor = (uint64_t)number;
    return true;
}

void tarn_call_write_next(TarnCall *call, bool more, uint64_t cursor) {
    if (tarn_call_json(call, "limit")) {
        tarn_json_write_string(call->result, "next",
                               more ? tarn_arena_format(&call->arena, "%llu", (unsigned long long)cursor) : NULL);
    }
}

bool tarn_call_write_entities(TarnCall *call, const TarnEntity *entities, uint32_t count) {
    uint32_t begin = 0;
    uint32_t end = 0;
    bool paged = tarn_call_page(call, count, &begin, &end);
    tarn_json_begin_array(call->result, "entities");
    for (uint32_t i = begin; i < end; i++) {
        tarn_json_write_id(call->result, NULL, tarn_entity_id(call->world, entities[i]));
    }
    tarn_json_end_array(call->result);
    return paged;
}

bool tarn_call_page(TarnCall *call, uint32_t total, uint32_t *begin, uint32_t *end) {
    uint64_t cursor = 0;
    if (!tarn_call_cursor(call, &cursor)) {
        return false;
    }
    *begin = cursor < total ? (uint32_t)cursor : total;
    int64_t limit = tarn_call_integer(call, "limit", total);
    *end = limit < total - *begin ? *begin + (uint32_t)limit : total;
    tarn_call_write_next(call, *end < total, *end);
    return true;
}
