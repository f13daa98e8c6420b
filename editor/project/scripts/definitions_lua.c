// Annotations for the Lua language server.
#include "ecs/value.h"
#include "project/scripts/definitions.h"
#include "project/scripts/definitions_local.h"
#include "script/scripts.h"

#include <string.h>

static const char *const vector_types[] = {"Vec2", "Vec3", "Vec4", "Quat", "Color"};

static void write_field_type(TarnBuffer *text, const TarnField *field) {
    bool is_list = field->list || field->type == TARN_FIELD_FLAGS;
    tarn_buffer_append_text(text, is_list ? "(" : "");
    if (field->options) {
        tarn_script_append_options(text, field->options);
    } else if (field->type == TARN_FIELD_STRUCT) {
        tarn_buffer_append_text(text, "{");
        TARN_EACH_FIELD(inner, field->structure) {
            tarn_buffer_format(text, "%s%s: ", inner == field->structure->fields ? "" : ", ", inner->name);
            write_field_type(text, inner);
        }
        tarn_buffer_append_text(text, "}");
    } else {
        bool may_be_nil = !field->list && (field->type == TARN_FIELD_ENTITY || field->type == TARN_FIELD_ASSET);
        tarn_buffer_format(text, "%s%s", tarn_script_field_type(field), may_be_nil ? "?" : "");
    }
    tarn_buffer_append_text(text, is_list ? ")[]" : "");
}

static void write_class(TarnBuffer *text, const TarnStruct *type, const char *base, bool is_optional) {
    tarn_buffer_append_text(text, "\n--- ");
    tarn_script_append_comment(text, type->help);
    tarn_buffer_format(text, "\n---@class %s%s\n", type->name, base);
    TARN_EACH_FIELD(field, type) {
        tarn_buffer_format(text, "---@field %s%s ", field->name, is_optional ? "?" : "");
        write_field_type(text, field);
        tarn_buffer_append_text(text, " # ");
        tarn_script_append_comment(text, field->help);
        tarn_buffer_append_text(text, "\n");
    }
}

static void write_parameter_type(TarnBuffer *text, const TarnScriptParameter *parameter) {
    if (parameter->options) {
        tarn_script_append_options(text, parameter->options);
        return;
    }
    bool is_vector = parameter->kind >= TARN_KIND_VEC2 && parameter->kind <= TARN_KIND_COLOR;
    tarn_buffer_format(text, "%s%s%s", parameter->type, is_vector ? "|table" : "",
                       parameter->kind == TARN_KIND_COLOR ? "|string" : "");
}

static void write_function(TarnBuffer *text, const TarnScriptEntry *entry) {
    tarn_buffer_format(text, "\n--- %s\n", entry->help);
    uint32_t first = entry->is_method ? 1 : 0;
    // entity:get("Name") has the type of that name.
    bool is_generic = entry->parameters[first].kind == TARN_KIND_COMPONENT && strcmp(entry->results, "any") == 0;
    tarn_buffer_append_text(text, is_generic ? "---@generic T\n" : "");
    for (uint32_t i = first; i < entry->parameter_count; i++) {
        const TarnScriptParameter *parameter = &entry->parameters[i];
        tarn_buffer_format(text, "---@param %s%s ", parameter->name,
                           parameter->optional && parameter->name[0] != '.' ? "?" : "");
        if (is_generic && i == first) {
            tarn_buffer_append_text(text, "`T`");
        } else {
            write_parameter_type(text, parameter);
        }
        tarn_buffer_format(text, "%s%s\n", parameter->default_text ? " # By default " : "",
                           parameter->default_text ? parameter->default_text : "");
    }
    if (entry->results[0]) {
        tarn_buffer_format(text, "---@return %s\n", is_generic ? "T" : entry->results);
    }
    tarn_buffer_format(text, "function %s%s%s(", entry->owner,
                       entry->is_method  ? ":"
                       : entry->owner[0] ? "."
                                         : "",
                       entry->name);
    for (uint32_t i = first; i < entry->parameter_count; i++) {
        tarn_buffer_format(text, "%s%s", i > first ? ", " : "", entry->parameters[i].name);
    }
    tarn_buffer_append_text(text, ") end\n");
}

static void write_parts_and_operators(TarnBuffer *text, const char *name) {
    const char *letters = strcmp(name, "Color") == 0  ? "rgba"
                          : strcmp(name, "Vec2") == 0 ? "xy"
                          : strcmp(name, "Vec3") == 0 ? "xyz"
                                                      : "xyzw";
    for (; *letters; letters++) {
        tarn_buffer_format(text, "---@field %c number\n", *letters);
    }
    if (strcmp(name, "Quat") == 0) {
        tarn_buffer_append_text(text, "---@operator mul(Quat): Quat\n---@operator mul(Vec3): Vec3\n");
        return;
    }
    static const char *const operators[] = {"add", "sub", "mul", "div"};
    for (size_t i = 0; i < TARN_COUNT(operators); i++) {
        tarn_buffer_format(text, "---@operator %s(%s%s): %s\n", operators[i], name, i >= 2 ? "|number" : "", name);
    }
    tarn_buffer_format(text, "---@operator unm: %s\n", name);
}

static void write_object_head(TarnBuffer *text, const char *name, const TarnScriptEntry *const *entries,
                              uint32_t count) {
    tarn_buffer_format(text, "\n---@class %s\n", name);
    for (size_t i = 0; i < TARN_COUNT(vector_types); i++) {
        if (strcmp(name, vector_types[i]) == 0) {
            write_parts_and_operators(text, name);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (entries[i]->kind == TARN_ENTRY_PROPERTY && strcmp(entries[i]->owner, name) == 0) {
            bool takes_parts = entries[i]->set && entries[i]->parameters[1].kind == TARN_KIND_VEC3;
            tarn_buffer_format(text, "---@field %s %s%s # %s\n", entries[i]->name, entries[i]->results,
                               takes_parts ? "|table" : "", entries[i]->help);
        }
    }
    bool is_component = strcmp(name, "Entity") == 0;
    const TarnStruct *type = NULL;
    for (uint32_t position = 0;
         is_component && (type = tarn_script_type_at(&position, &is_component)) && is_component;) {
        tarn_buffer_format(text, "---@field %s %s?\n", type->name, type->name);
    }
    tarn_buffer_format(text, "%s%s = {}\n", tarn_text_starts_with(name, "tarn") ? "" : "local ", name);
}

static void write_script_class(TarnBuffer *text, const TarnScriptEntry *const *entries, uint32_t count) {
    tarn_buffer_append_text(text, "\n---@class Component\n---@field entity Entity\n"
                                  "\n--- What a script's file returns, and its `self`.\n---@class Script: Component\n"
                                  "---@field entity? Entity\n---@field fields? table\n---@field help? string\n"
                                  "---@field order? number\n---@field data? boolean\n---@field [string] any\n");
    for (uint32_t i = 0; i < count; i++) {
        const TarnScriptEntry *entry = entries[i];
        if (entry->kind != TARN_ENTRY_CALLBACK) {
            continue;
        }
        tarn_buffer_format(text, "---@field %s? fun(self: Script", entry->name);
        for (uint32_t j = 0; j < entry->parameter_count; j++) {
            tarn_buffer_format(text, ", %s: %s", entry->parameters[j].name, entry->parameters[j].type);
        }
        tarn_buffer_format(text, ") # %s\n", entry->help);
    }
}

void tarn_script_definitions_write_lua(TarnBuffer *text) {
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    tarn_buffer_append_text(text,
                            "---@meta\n-- Written by Tarn from its field tables, and replaced whenever they change.\n\n"
                            "---@alias Asset string\n---@alias ComponentType string\n");
    write_script_class(text, entries, count);
    const char *owner = "";
    for (uint32_t i = 0; i < count; i++) {
        const TarnScriptEntry *entry = entries[i];
        if (strcmp(owner, entry->owner) != 0) {
            owner = entry->owner;
            write_object_head(text, owner, entries, count);
        }
        if (entry->kind == TARN_ENTRY_FUNCTION) {
            write_function(text, entry);
        } else if (entry->kind == TARN_ENTRY_STRUCT) {
            write_class(text, entry->structure, "", tarn_script_struct_is_taken(entry->structure));
        }
    }
    bool is_component = true;
    const TarnStruct *type = NULL;
    for (uint32_t position = 0; (type = tarn_script_type_at(&position, &is_component));) {
        write_class(text, type,
                    !is_component                     ? ""
                    : tarn_script_by_name(type->name) ? ": Script"
                                                      : ": Component",
                    false);
    }
}
