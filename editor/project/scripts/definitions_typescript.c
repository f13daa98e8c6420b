// A .d.ts for TypeScriptToLua. TypeScript has no operators of its own, so vectors get methods that compile to Lua's.
#include "ecs/value.h"
#include "project/scripts/definitions.h"
#include "project/scripts/definitions_local.h"
#include "script/scripts.h"

#include <string.h>

static const char preamble[] =
    "// Written by Tarn from its field tables, and replaced whenever they change.\n"
    "/** @noSelfInFile */\n\n"
    "type integer = number;\n"
    "/** A path in the project. */\n"
    "type Asset = string;\n"
    "type ComponentType = keyof Components;\n"
    "type Vec2Like = Vec2 | [number, number] | {x?: number, y?: number};\n"
    "type Vec3Like = Vec3 | [number, number, number] | {x?: number, y?: number, z?: number};\n"
    "type Vec4Like = Vec4 | [number, number, number, number];\n"
    "type QuatLike = Quat | [number, number, number, number];\n"
    "type ColorLike = Color | string | number[];\n\n"
    "interface Component {\n  readonly entity: Entity;\n}\n\n"
    "/** The `this` of a script: type Timer = typeof script.fields & Script */\n"
    "interface Script extends Component {\n  [own: string]: any;\n}\n";

// One type of a signature, such as "Entity[]" or "Hit?".
static void write_type(TarnBuffer *text, const char *type, size_t length) {
    bool may_be_nil = length > 0 && type[length - 1] == '?';
    length -= may_be_nil;
    if (length == 5 && strncmp(type, "table", length) == 0) {
        tarn_buffer_append_text(text, "object");
    } else if (length == 8 && strncmp(type, "function", length) == 0) {
        tarn_buffer_append_text(text, "(this: void, ...values: any[]) => any");
    } else {
        tarn_buffer_append(text, type, length);
    }
    tarn_buffer_append_text(text, may_be_nil ? " | undefined" : "");
}

static void write_results(TarnBuffer *text, const char *results) {
    bool is_many = strchr(results, ',') != NULL;
    tarn_buffer_append_text(text, is_many ? "LuaMultiReturn<[" : results[0] ? "" : "void");
    while (*results) {
        size_t length = strcspn(results, ",");
        write_type(text, results, length);
        tarn_buffer_append_text(text, results[length] ? ", " : "");
        results += length + strspn(results + length, ", ");
    }
    tarn_buffer_append_text(text, is_many ? "]>" : "");
}

static void write_parameters(TarnBuffer *text, const TarnScriptEntry *entry, uint32_t first, const char *before) {
    for (uint32_t i = first; i < entry->parameter_count; i++) {
        const TarnScriptParameter *parameter = &entry->parameters[i];
        tarn_buffer_append_text(text, i > first ? ", " : before);
        if (parameter->name[0] == '.') {
            tarn_buffer_format(text, "...values: %s[]", parameter->type);
            continue;
        }
        tarn_buffer_format(text, "%s%s: ", parameter->name, parameter->optional ? "?" : "");
        if (parameter->options) {
            tarn_script_append_options(text, parameter->options);
        } else {
            write_type(text, parameter->type, strlen(parameter->type));
            tarn_buffer_append_text(
                text, parameter->kind >= TARN_KIND_VEC2 && parameter->kind <= TARN_KIND_COLOR ? "Like" : "");
        }
    }
}

static void write_member(TarnBuffer *text, const TarnScriptEntry *entry) {
    tarn_buffer_format(text, "  /** %s */\n  ", entry->help);
    if (entry->kind == TARN_ENTRY_PROPERTY && entry->set && entry->parameters[1].kind == TARN_KIND_VEC3) {
        tarn_buffer_format(text, "get %s(): Vec3;\n  set %s(value: Vec3Like);\n", entry->name, entry->name);
        return;
    }
    if (entry->kind == TARN_ENTRY_PROPERTY) {
        tarn_buffer_format(text, "%s%s: ", entry->set ? "" : "readonly ", entry->name);
    } else if (entry->is_method && entry->parameters[1].kind == TARN_KIND_COMPONENT &&
               strcmp(entry->results, "any") == 0) {
        bool adds = entry->parameter_count > 2;
        tarn_buffer_format(text, "%s<T extends ComponentType>(type: T%s): Components[T]%s;\n", entry->name,
                           adds ? ", fields?: object" : "", adds ? "" : " | undefined");
        return;
    } else {
        tarn_buffer_format(text, "%s(%s", entry->name, entry->is_method ? "" : "this: void");
        write_parameters(text, entry, entry->is_method ? 1 : 0, entry->is_method ? "" : ", ");
        tarn_buffer_append_text(text, "): ");
    }
    write_results(text, entry->results);
    tarn_buffer_append_text(text, ";\n");
}

static void write_field_type(TarnBuffer *text, const TarnField *field, bool is_taken) {
    bool is_list = field->list || field->type == TARN_FIELD_FLAGS;
    tarn_buffer_append_text(text, is_list ? "(" : "");
    if (field->options) {
        tarn_script_append_options(text, field->options);
    } else if (field->type == TARN_FIELD_STRUCT) {
        tarn_buffer_append_text(text, "{");
        TARN_EACH_FIELD(inner, field->structure) {
            tarn_buffer_format(text, "%s%s: ", inner == field->structure->fields ? "" : ", ", inner->name);
            write_field_type(text, inner, is_taken);
        }
        tarn_buffer_append_text(text, "}");
    } else {
        bool may_be_nil = !field->list && (field->type == TARN_FIELD_ENTITY || field->type == TARN_FIELD_ASSET);
        bool is_vector = field->type >= TARN_FIELD_VEC2 && field->type <= TARN_FIELD_COLOR;
        tarn_buffer_format(text, "%s%s", tarn_script_field_type(field),
                           may_be_nil              ? " | undefined"
                           : is_vector && is_taken ? "Like"
                                                   : "");
    }
    tarn_buffer_append_text(text, is_list ? ")[]" : "");
}

static void write_fields(TarnBuffer *text, const TarnStruct *type, bool is_taken) {
    TARN_EACH_FIELD(field, type) {
        if (field->help && field->help[0]) {
            tarn_buffer_append_text(text, "  /** ");
            tarn_script_append_comment(text, field->help);
            tarn_buffer_append_text(text, " */\n");
        }
        tarn_buffer_format(text, "  %s%s: ", field->name, is_taken ? "?" : "");
        write_field_type(text, field, is_taken);
        tarn_buffer_append_text(text, ";\n");
    }
}

static void write_vector(TarnBuffer *text, const char *name, const char *letters) {
    tarn_buffer_format(text, "\ninterface %s {\n", name);
    for (; *letters; letters++) {
        tarn_buffer_format(text, "  readonly %c: number;\n", *letters);
    }
    if (strcmp(name, "Quat") == 0) {
        tarn_buffer_append_text(
            text, "  mul: LuaMultiplicationMethod<Quat, Quat>;\n  rotate: LuaMultiplicationMethod<Vec3, Vec3>;\n}\n");
        return;
    }
    tarn_buffer_format(text, "  add: LuaAdditionMethod<%s, %s>;\n  sub: LuaSubtractionMethod<%s, %s>;\n", name, name,
                       name, name);
    tarn_buffer_format(text,
                       "  mul: LuaMultiplicationMethod<%s | number, %s>;\n  div: LuaDivisionMethod<%s | number, %s>;\n",
                       name, name, name, name);
    tarn_buffer_format(text, "  neg: LuaNegationMethod<%s>;\n}\n", name);
}

// Interfaces of one name merge, so each entry can open its own. A group is "Tarn" and the last word of its path.
static void write_api(TarnBuffer *text, const TarnScriptEntry *const *entries, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const TarnScriptEntry *entry = entries[i];
        const char *group = strchr(entry->owner, '.');
        if (entry->kind == TARN_ENTRY_STRUCT) {
            tarn_buffer_format(text, "\ninterface %s {\n", entry->name);
            write_fields(text, entry->structure, tarn_script_struct_is_taken(entry->structure));
            tarn_buffer_append_text(text, "}\n");
        } else if (entry->kind == TARN_ENTRY_CALLBACK) {
            tarn_buffer_format(text, "\ninterface Callbacks {\n  /** %s */\n  %s?(", entry->help, entry->name);
            write_parameters(text, entry, 0, "");
            tarn_buffer_append_text(text, "): void;\n}\n");
        } else if (!entry->owner[0]) {
            tarn_buffer_format(text, "\n/** %s */\ndeclare function %s(this: void", entry->help, entry->name);
            write_parameters(text, entry, 0, ", ");
            tarn_buffer_append_text(text, "): ");
            write_results(text, entry->results);
            tarn_buffer_append_text(text, ";\n");
        } else {
            bool is_first = i == 0 || strcmp(entries[i - 1]->owner, entry->owner) != 0;
            if (is_first && group) {
                tarn_buffer_format(text, "\ninterface Tarn {\n  readonly %s: Tarn_%s;\n}\n\ninterface Tarn_%s {\n",
                                   group + 1, group + 1, group + 1);
            } else if (is_first) {
                tarn_buffer_format(text, "\ninterface %s {\n", tarn_entry_is_free(entry) ? "Tarn" : entry->owner);
            }
            write_member(text, entry);
            tarn_buffer_append_text(text,
                                    i + 1 == count || strcmp(entries[i + 1]->owner, entry->owner) != 0 ? "}\n" : "");
        }
    }
}

void tarn_script_definitions_write_typescript(TarnBuffer *text) {
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    tarn_buffer_append_text(text, preamble);
    write_vector(text, "Vec2", "xy");
    write_vector(text, "Vec3", "xyz");
    write_vector(text, "Vec4", "xyzw");
    write_vector(text, "Quat", "xyzw");
    write_vector(text, "Color", "rgba");
    write_api(text, entries, count);
    tarn_buffer_append_text(
        text, "\ndeclare const tarn: Tarn;\n\ninterface Entity extends Readonly<Partial<Components>> {}\n");
    bool is_component = true;
    const TarnStruct *type = NULL;
    // As members, and not as types of their own, whose names could be taken.
    for (uint32_t position = 0; (type = tarn_script_type_at(&position, &is_component));) {
        const char *base = !is_component ? "" : tarn_script_by_name(type->name) ? "Script & " : "Component & ";
        tarn_buffer_format(text, "\ninterface %s { %s: %s{\n", is_component ? "Components" : "DataTypes", type->name,
                           base);
        write_fields(text, type, false);
        tarn_buffer_append_text(text, "} }\n");
    }
}
