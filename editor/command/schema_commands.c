// Describes the commands and the components as JSON Schema.
#include "command/command.h"
#include "ecs/scene_entity.h"
#include "ecs/value_json.h"

typedef struct Shape {
    const char *type;
    const char *item_type;
    int item_count;
    const char *tarn_type;
} Shape;

static const Shape shapes[] = {
    [TARN_PARAMETER_BOOL] = {.type = "boolean"},
    [TARN_PARAMETER_INTEGER] = {.type = "integer"},
    [TARN_PARAMETER_NUMBER] = {.type = "number"},
    [TARN_PARAMETER_STRING] = {.type = "string"},
    [TARN_PARAMETER_STRINGS] = {"array", "string", 0, NULL},
    [TARN_PARAMETER_VEC2] = {"array", "number", 2, "vec2"},
    [TARN_PARAMETER_VEC3] = {"array", "number", 3, "vec3"},
    [TARN_PARAMETER_QUAT] = {"array", "number", 4, "quaternion"},
    [TARN_PARAMETER_ENTITY] = {.type = "string", .tarn_type = "entity"},
    [TARN_PARAMETER_ENTITIES] = {"array", "string", 0, "entities"},
    [TARN_PARAMETER_ASSET] = {.type = "string", .tarn_type = "asset"},
    [TARN_PARAMETER_COMPONENT] = {.type = "string", .tarn_type = "component"},
    [TARN_PARAMETER_OBJECT] = {.type = "object"},
    [TARN_PARAMETER_LIST] = {.type = "array"},
    [TARN_PARAMETER_ANY] = {0},
};

static void write_limits(TarnJsonWriter *writer, const TarnParameter *parameter) {
    if (parameter->min < parameter->max && isfinite(parameter->min)) {
        tarn_json_write_double(writer, "minimum", parameter->min);
    }
    if (parameter->min < parameter->max && isfinite(parameter->max)) {
        tarn_json_write_double(writer, "maximum", parameter->max);
    }
    if (parameter->options) {
        tarn_json_begin_array(writer, "enum");
        for (const char *const *option = parameter->options; *option; option++) {
            tarn_json_write_string(writer, NULL, *option);
        }
        tarn_json_end_array(writer);
    }
}

static void write_parameter(TarnJsonWriter *writer, const TarnParameter *parameter) {
    Shape shape = shapes[parameter->type];
    tarn_json_begin_object(writer, parameter->name);
    tarn_json_write_string(writer, "description", parameter->help ? parameter->help : "");
    if (shape.type && parameter->nullable) {
        tarn_json_begin_array(writer, "type");
        tarn_json_write_string(writer, NULL, shape.type);
        tarn_json_write_string(writer, NULL, "null");
        tarn_json_end_array(writer);
    } else if (shape.type) {
        tarn_json_write_string(writer, "type", shape.type);
    }
    if (shape.item_type) {
        tarn_json_begin_object(writer, "items");
        tarn_json_write_string(writer, "type", shape.item_type);
    }
    write_limits(writer, parameter);
    if (shape.item_type) {
        tarn_json_end_object(writer);
    }
    if (shape.item_count > 0) {
        tarn_json_write_integer(writer, "minItems", shape.item_count);
        tarn_json_write_integer(writer, "maxItems", shape.item_count);
    }
    if (shape.tarn_type) {
        tarn_json_write_string(writer, "x-tarn-type", shape.tarn_type);
    }
    tarn_json_end_object(writer);
}

static void write_command(TarnJsonWriter *writer, const TarnCommand *command) {
    tarn_json_begin_object(writer, command->name);
    tarn_json_write_string(writer, "title", command->title ? command->title : command->name);
    tarn_json_write_string(writer, "description", command->help ? command->help : "");
    tarn_json_write_string(writer, "type", "object");
    tarn_json_begin_object(writer, "properties");
    for (size_t i = 0; i < TARN_MAX_PARAMETERS && command->parameters[i].name; i++) {
        write_parameter(writer, &command->parameters[i]);
    }
    tarn_json_end_object(writer);
    tarn_json_begin_array(writer, "required");
    for (size_t i = 0; i < TARN_MAX_PARAMETERS; i++) {
        if (command->parameters[i].required) {
            tarn_json_write_string(writer, NULL, command->parameters[i].name);
        }
    }
    tarn_json_end_array(writer);
    tarn_json_write_bool(writer, "additionalProperties", false);
    tarn_json_write_bool(writer, "x-tarn-undoable", command->flags & TARN_COMMAND_UNDOABLE);
    tarn_json_write_bool(writer, "x-tarn-read-only", command->flags & TARN_COMMAND_READ_ONLY);
    tarn_json_write_bool(writer, "x-tarn-destructive", command->flags & TARN_COMMAND_DESTRUCTIVE);
    tarn_json_end_object(writer);
}

static void write_presets(TarnJsonWriter *writer) {
    tarn_json_begin_array(writer, "presets");
    for (uint32_t i = 0; i < tarn_preset_count(); i++) {
        tarn_json_write_string(writer, NULL, tarn_preset_at(i)->name);
    }
    tarn_json_end_array(writer);
}

static bool get_schema(TarnCall *call) {
    TarnJsonWriter *writer = call->result;
    // Pages go through the commands, and then through the components.
    uint32_t commands = tarn_command_count();
    uint32_t begin;
    uint32_t end;
    if (!tarn_call_page(call, commands + tarn_component_count(), &begin, &end)) {
        return false;
    }
    tarn_json_begin_object(writer, "commands");
    for (uint32_t i = begin; i < end && i < commands; i++) {
        write_command(writer, tarn_command_at(i));
    }
    tarn_json_end_object(writer);
    tarn_json_begin_object(writer, "components");
    for (uint32_t i = begin > commands ? begin : commands; i < end; i++) {
        const TarnComponent *component = tarn_component_at(i - commands);
        if (tarn_component_is_public(component)) {
            tarn_struct_write_schema(writer, component->type.name, &component->type);
        }
    }
    tarn_json_end_object(writer);
    write_presets(writer);
    return true;
}

static bool describe_command(TarnCall *call) {
    const char *name = tarn_call_string(call, "name", NULL);
    if (name) {
        const TarnCommand *command = tarn_command_lookup(name, call->error);
        if (command) {
            write_command(call->result, command);
        }
        return command || tarn_call_reject(call, NULL);
    }
    const char *search = tarn_call_string(call, "search", "");
    const char **lines = TARN_ARENA_NEW(&call->arena, const char *, tarn_command_count());
    uint32_t count = 0;
    for (uint32_t i = 0; i < tarn_command_count(); i++) {
        const TarnCommand *command = tarn_command_at(i);
        lines[count] = tarn_arena_format(&call->arena, "%s: %s", command->name, command->help ? command->help : "");
        count += tarn_text_contains_folded(lines[count], search);
    }
    uint32_t begin = 0;
    uint32_t end = 0;
    bool paged = tarn_call_page(call, count, &begin, &end);
    tarn_json_begin_array(call->result, "commands");
    for (uint32_t i = begin; i < end; i++) {
        tarn_json_write_string(call->result, NULL, lines[i]);
    }
    tarn_json_end_array(call->result);
    return paged;
}

TARN_COMMAND(describe_command, .name = "schema.command", .title = "Command Schema", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: the schema of one command, under its name; or with no name, commands, a line on each.",
             .parameters = {TARN_PARAMETER("name", STRING, "Such as entity.create."),
                            TARN_PARAMETER("search", STRING, "Only lines that hold this."), TARN_PAGING_PARAMETERS});

static bool describe_component(TarnCall *call) {
    const TarnComponent *wanted = tarn_call_component(call, "type");
    if (wanted) {
        tarn_struct_write_schema(call->result, "schema", &wanted->type);
        return true;
    }
    tarn_json_begin_object(call->result, "components");
    for (uint32_t i = 0; i < tarn_component_count(); i++) {
        const TarnComponent *component = tarn_component_at(i);
        if (tarn_component_is_public(component)) {
            tarn_json_write_string(call->result, component->type.name,
                                   component->type.help ? component->type.help : "");
        }
    }
    tarn_json_end_object(call->result);
    write_presets(call->result);
    return true;
}

TARN_COMMAND(describe_component, .name = "schema.component", .title = "Component Schema",
             .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: schema, the fields of one component; or with no type, components, a "
                     "line on each, and presets.",
             .parameters = {TARN_PARAMETER("type", COMPONENT, "The component's name.")});

TARN_COMMAND(get_schema, .name = "schema.get", .title = "Schema", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Result: commands and components, each an object from name to JSON Schema, and the names of the "
                     "presets. Very long: schema.command and schema.component give parts.",
             .parameters = {TARN_PAGING_PARAMETERS});
