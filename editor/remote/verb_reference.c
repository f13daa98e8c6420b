// tarn reference: the manual's reference pages, made from the tables that the program itself runs on.
#include "command/command.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/scripts/definitions.h"
#include "remote/verb.h"

#include <string.h>

#define LONGEST_DEFAULT 60

static void append_options(TarnBuffer *page, const char *const *options) {
    for (const char *const *option = options; option && *option; option++) {
        tarn_buffer_format(page, "%s`%s`", option == options ? ": " : ", ", *option);
    }
}

static void append_range(TarnBuffer *page, double min, double max) {
    if (min < max && isfinite(min)) {
        tarn_buffer_format(page, " from %g", min);
    }
    if (min < max && isfinite(max)) {
        tarn_buffer_format(page, " up to %g", max);
    }
}

static void append_parameter(TarnBuffer *page, const TarnParameter *parameter) {
    static const char *const type_names[] = {
        [TARN_PARAMETER_BOOL] = "bool",       [TARN_PARAMETER_INTEGER] = "integer",
        [TARN_PARAMETER_NUMBER] = "number",   [TARN_PARAMETER_STRING] = "string",
        [TARN_PARAMETER_STRINGS] = "strings", [TARN_PARAMETER_VEC2] = "vec2",
        [TARN_PARAMETER_VEC3] = "vec3",       [TARN_PARAMETER_QUAT] = "quat",
        [TARN_PARAMETER_ENTITY] = "entity",   [TARN_PARAMETER_ENTITIES] = "entities",
        [TARN_PARAMETER_ASSET] = "asset",     [TARN_PARAMETER_COMPONENT] = "component",
        [TARN_PARAMETER_OBJECT] = "object",   [TARN_PARAMETER_LIST] = "list",
        [TARN_PARAMETER_ANY] = "any"};
    tarn_buffer_format(page, "- `%s` (%s%s", parameter->name, parameter->required ? "required " : "",
                       type_names[parameter->type]);
    append_options(page, parameter->options);
    append_range(page, parameter->min, parameter->max);
    tarn_buffer_format(page, ") %s\n", parameter->help);
}

static void write_commands(TarnBuffer *page) {
    tarn_buffer_append_text(page, "# Command reference\n\n`tarn reference commands` gives this page. "
                                  "[Commands](../commands.md) explains entities, assets, lists and errors.\n");
    for (uint32_t index = 0; index < tarn_command_count(); index++) {
        const TarnCommand *command = tarn_command_at(index);
        tarn_buffer_format(page, "\n## %s\n\n%s%s%s\n", command->name, command->help,
                           command->flags & TARN_COMMAND_UNDOABLE ? " *Can be undone.*" : "",
                           command->flags & TARN_COMMAND_DESTRUCTIVE ? " *Can drop what undo does not bring back.*"
                                                                     : "");
        for (uint32_t position = 0; position < TARN_MAX_PARAMETERS && command->parameters[position].name; position++) {
            tarn_buffer_append_text(page, position == 0 ? "\n" : "");
            append_parameter(page, &command->parameters[position]);
        }
    }
}

static void append_default(TarnBuffer *page, const TarnField *field, const char *value) {
    if (field->list || field->type == TARN_FIELD_STRUCT || field->type == TARN_FIELD_ASSET ||
        field->type == TARN_FIELD_ENTITY) {
        return;
    }
    TarnJsonWriter json = {0};
    tarn_field_write(&(TarnValueWriter){.json = &json}, NULL, field, value + field->offset);
    if (json.text.size <= LONGEST_DEFAULT) {
        tarn_buffer_format(page, "; `%s` by default", json.text.data);
    }
    tarn_buffer_free(&json.text);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the built-in tables nest.
static void append_fields(TarnBuffer *page, TarnArena *arena, const TarnStruct *type, const char *value, int indent) {
    value = value ? value : tarn_arena_allocate(arena, type->size + 1);
    for (const TarnField *field = type->fields; field && field->name; field++) {
        tarn_buffer_format(page, "%*s- `%s` (%s%s%s%s", indent, "", field->name, field->list ? "list of " : "",
                           field->asset_type ? field->asset_type : "", field->asset_type ? " " : "",
                           tarn_field_type_name(field->type));
        tarn_buffer_append_text(page, field->angle ? " in radians" : "");
        append_options(page, field->options);
        append_range(page, field->min, field->max);
        append_default(page, field, value);
        tarn_buffer_format(page, ") %s\n", field->help ? field->help : "");
        if (field->structure) {
            append_fields(page, arena, field->structure,
                          field->list ? field->structure->defaults : value + field->offset, indent + 2);
        }
    }
}

static void write_components(TarnBuffer *page) {
    tarn_buffer_append_text(page, "# Component reference\n\n`tarn reference components` gives this page. "
                                  "[File formats](../file-formats.md) shows how each type of field is written.\n");
    TarnArena arena = {0};
    for (uint32_t index = 0; index < tarn_component_count(); index++) {
        const TarnComponent *component = tarn_component_at(index);
        if (!(component->flags & (TARN_COMPONENT_HIDDEN | TARN_COMPONENT_TRANSIENT))) {
            const TarnStruct *type = &component->type;
            tarn_buffer_format(page, "\n## %s\n\n%s\n%s", type->name, type->help ? type->help : "",
                               type->fields ? "\n" : "");
            append_fields(page, &arena, type, type->defaults, 0);
        }
    }
    tarn_arena_free(&arena);
}

static TarnExitStatus reference(TarnInvocation *invocation) {
    static const struct {
        const char *name;
        void (*write)(TarnBuffer *page);
    } pages[] = {
        {"commands", write_commands}, {"components", write_components}, {"scripts", tarn_script_reference_write}};

    for (size_t index = 0; index < TARN_COUNT(pages); index++) {
        if (strcmp(invocation->operands[0], pages[index].name) == 0) {
            TarnBuffer page = {0};
            pages[index].write(&page);
            tarn_print("%s", page.data);
            tarn_buffer_free(&page);
            return TARN_EXIT_SUCCESS;
        }
    }
    tarn_fail(&invocation->error, "PAGE is commands, components or scripts, not \"%s\"", invocation->operands[0]);
    return TARN_EXIT_USAGE;
}

TARN_VERB(reference, .name = "reference", .summary = "Prints a reference page of the manual, as Markdown.",
          .operands = {{"PAGE", "commands, components or scripts."}});
