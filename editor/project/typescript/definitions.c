// Writes tarn.d.ts: prelude.d.ts, and what the script API's table and the field tables add to its interfaces.
#include "core/hash.h"
#include "core/json_writer.h"
#include "ecs/scene_entity.h"
#include "ecs/value.h"
#include "project/typescript/compiler.h"
#include "script/binding.h"
#include "script/scripts.h"

#include <string.h>

extern const char tarn_typescript_prelude[];

typedef struct Definitions {
    TarnBuffer *text;
    TarnArena arena;
    TarnMap declared; // the API's owners and structs
} Definitions;

static bool is_among(const char *name, const char *const *names) {
    for (; *names; names++) {
        if (strcmp(name, *names) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_vector(const char *type) {
    return is_among(type, (const char *const[]){"Vec2", "Vec3", "Vec4", "Quat", "Color", NULL});
}

// Names and options are the game's text, so they stay inside quotes.
static const char *quoted(Definitions *definitions, const char *name) {
    TarnJsonWriter writer = {0};
    tarn_json_write_string(&writer, NULL, name);
    const char *text = tarn_arena_text(&definitions->arena, writer.text.data);
    tarn_buffer_free(&writer.text);
    return text;
}

static const char *member_name(Definitions *definitions, const char *name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    bool is_plain = name[0] > '9' && !name[strspn(name, letters)] && strcmp(name, "new") != 0;
    return is_plain ? name : quoted(definitions, name);
}

static void write_help(Definitions *definitions, int depth, const char *help) {
    if (!help || !help[0]) {
        return;
    }
    tarn_buffer_format(definitions->text, "%*s/** ", 2 * depth, "");
    for (const char *at = help; *at; at++) {
        tarn_buffer_append(definitions->text, at, 1);
        if (at[0] == '*' && at[1] == '/') {
            tarn_buffer_append_text(definitions->text, " ");
        }
    }
    tarn_buffer_append_text(definitions->text, " */\n");
}

static const char *union_of(Definitions *definitions, const char *const *options) {
    const char *type = quoted(definitions, options[0]);
    while (*++options) {
        type = tarn_arena_format(&definitions->arena, "%s | %s", type, quoted(definitions, *options));
    }
    return type;
}

static const char *list_of(Definitions *definitions, const char *type) {
    return tarn_arena_format(&definitions->arena, strchr(type, '|') ? "(%s)[]" : "%s[]", type);
}

static const char *field_type(Definitions *definitions, const TarnField *field) {
    static const char *const names[] = {
        [TARN_FIELD_BOOL] = "boolean",
        [TARN_FIELD_VEC2] = "Vec2",
        [TARN_FIELD_VEC3] = "Vec3",
        [TARN_FIELD_VEC4] = "Vec4",
        [TARN_FIELD_QUAT] = "Quat",
        [TARN_FIELD_COLOR] = "Color",
        [TARN_FIELD_STRING] = "string",
        [TARN_FIELD_ENTITY] = "Entity | undefined",
        [TARN_FIELD_ASSET] = "string | undefined",
    };
    const char *type = field->type == TARN_FIELD_ENUM    ? union_of(definitions, field->options)
                       : field->type == TARN_FIELD_FLAGS ? list_of(definitions, union_of(definitions, field->options))
                       : names[field->type]              ? names[field->type]
                                                         : "number";
    return field->list ? list_of(definitions, type) : type;
}

static void write_property(Definitions *definitions, int depth, const char *name, const char *type, bool is_writable) {
    if (is_writable && is_vector(type)) {
        tarn_buffer_format(definitions->text, "%*sget %s(): %s;\n%*sset %s(value: %sLike);\n", 2 * depth, "", name,
                           type, 2 * depth, "", name, type);
    } else {
        tarn_buffer_format(definitions->text, "%*s%s%s: %s;\n", 2 * depth, "", is_writable ? "" : "readonly ", name,
                           type);
    }
}

static void write_fields(Definitions *definitions, int depth, const TarnStruct *type) {
    TARN_EACH_FIELD(field, type) {
        const char *name = member_name(definitions, field->name);
        write_help(definitions, depth, field->help);
        if (field->type != TARN_FIELD_STRUCT) {
            write_property(definitions, depth, name, field_type(definitions, field), true);
            continue;
        }
        tarn_buffer_format(definitions->text, "%*s%s: {\n", 2 * depth, "", name);
        write_fields(definitions, depth + 1, field->structure);
        tarn_buffer_format(definitions->text, "%*s}%s;\n", 2 * depth, "", field->list ? "[]" : "");
    }
}

static void write_component(Definitions *definitions, const TarnStruct *type) {
    const char *key = member_name(definitions, type->name);
    const char *name = key == type->name ? tarn_arena_format(&definitions->arena, "%sComponent", key)
                                         : tarn_arena_format(&definitions->arena, "Component%.8s",
                                                             tarn_id_text(tarn_hash_text(key)).text);
    tarn_buffer_format(definitions->text, "\ninterface %s%s {\n", name,
                       tarn_struct_field(type, "entity") ? "" : " extends Component");
    write_fields(definitions, 1, type);
    tarn_buffer_append_text(definitions->text, "}\n\ninterface Components {\n");
    write_help(definitions, 1, type->help);
    tarn_buffer_format(definitions->text, "  %s%s: %s;\n}\n", key, strcmp(key, "Transform") == 0 ? "" : "?", name);
}

static void write_components(Definitions *definitions) {
    for (uint32_t i = 0; i < tarn_component_count(); i++) {
        const TarnComponent *component = tarn_component_at(i);
        const TarnScript *script = tarn_script_by_name(component->type.name);
        if (tarn_component_is_public(component) && !(script && tarn_text_ends_with(script->source.path, ".ts"))) {
            write_component(definitions, &component->type);
        }
    }
}

// One type of a signature, such as "Entity?", "string[]" or "left|right".
static const char *api_type(Definitions *definitions, const char *written, bool is_argument) {
    TarnArena *arena = &definitions->arena;
    size_t length = strlen(written);
    if (tarn_text_ends_with(written, "?")) {
        const char *type = api_type(definitions, tarn_arena_copy(arena, written, length - 1), is_argument);
        return tarn_arena_format(arena, "%s | undefined", type);
    }
    if (tarn_text_ends_with(written, "[]")) {
        return list_of(definitions, api_type(definitions, tarn_arena_copy(arena, written, length - 2), is_argument));
    }
    size_t first = strcspn(written, "|");
    if (first < length) {
        const char *rest = written + first + 1;
        return tarn_arena_format(arena, "\"%.*s\" | %s", (int)first, written,
                                 strchr(rest, '|') ? api_type(definitions, rest, false) : quoted(definitions, rest));
    }
    static const char *const renamed[][2] = {
        {"integer", "number"},
        {"Asset", "string"},
        {"nil", "undefined"},
        {"boolean", "boolean"},
        {"number", "number"},
        {"string", "string"},
        {"ComponentType", "ComponentType"},
        {"function", "((this: void, ...values: any[]) => any)"},
    };
    for (size_t i = 0; i < TARN_COUNT(renamed); i++) {
        if (strcmp(written, renamed[i][0]) == 0) {
            return renamed[i][1];
        }
    }
    if (is_vector(written)) {
        return is_argument ? tarn_arena_format(arena, "%sLike", written) : written;
    }
    const uint64_t *is_struct = tarn_map_find(&definitions->declared, tarn_hash_text(written));
    if (is_struct) {
        return *is_struct && is_argument ? tarn_arena_format(arena, "Fields<%s>", written) : written;
    }
    return is_argument && strcmp(written, "table") == 0 ? "object" : "any";
}

static const char *result_type(Definitions *definitions, const char *results) {
    const char *types = NULL;
    uint32_t count = 0;
    for (; *results; results += strspn(results, ", "), count++) {
        size_t length = strcspn(results, ",");
        const char *type = api_type(definitions, tarn_arena_copy(&definitions->arena, results, length), false);
        types = types ? tarn_arena_format(&definitions->arena, "%s, %s", types, type) : type;
        results += length;
    }
    return count > 1 ? tarn_arena_format(&definitions->arena, "LuaMultiReturn<[%s]>", types) : types ? types : "void";
}

static void write_function(Definitions *definitions, const TarnScriptEntry *entry) {
    static const char *const reserved[] = {"default", "class", "new", "delete", "enum", "case", "switch", "with", NULL};
    bool is_callback = entry->kind == TARN_ENTRY_CALLBACK;
    bool has_this = is_callback || entry->is_method;
    tarn_buffer_format(definitions->text, "  %s%s(%s", member_name(definitions, entry->name), is_callback ? "?" : "",
                       has_this ? "" : "this: void");
    const char *separator = has_this ? "" : ", ";
    uint32_t required = 0;
    for (uint32_t i = 0; i < entry->parameter_count; i++) {
        required = entry->parameters[i].optional ? required : i + 1;
    }
    for (uint32_t i = entry->is_method; i < entry->parameter_count; i++, separator = ", ") {
        const TarnScriptParameter *parameter = &entry->parameters[i];
        const char *type = api_type(definitions, parameter->type, !is_callback);
        if (strcmp(parameter->name, "...") == 0) {
            tarn_buffer_format(definitions->text, "%s...rest: %s", separator, list_of(definitions, type));
            continue;
        }
        tarn_buffer_format(definitions->text, "%s%s%s%s: %s%s", separator, parameter->name,
                           is_among(parameter->name, reserved) ? "_" : "", i >= required ? "?" : "", type,
                           parameter->optional && i < required ? " | undefined" : "");
    }
    tarn_buffer_format(definitions->text, "): %s;\n", result_type(definitions, entry->results));
}

// "tarn.physics" is TarnPhysics.
static const char *interface_of(Definitions *definitions, const char *owner) {
    char *name = tarn_arena_text(&definitions->arena, owner);
    char *end = name;
    for (const char *at = owner; *at; at++) {
        bool starts_word = at == owner || at[-1] == '.';
        if (*at != '.') {
            *end++ = (char)(starts_word && *at >= 'a' ? *at - ('a' - 'A') : *at);
        }
    }
    *end = '\0';
    return name;
}

// Those that prelude.d.ts declares, with generic types.
static bool is_in_prelude(Definitions *definitions, const TarnScriptEntry *entry) {
    static const char *const names[] = {"Entity.get",      "Entity.add",        "tarn.create",      "tarn.copy",
                                        "tarn.lerp",       "tarn.move_towards", "tarn.field.enum",  "tarn.field.flags",
                                        "tarn.field.list", "tarn.field.struct", "tarn.random.pick", NULL};
    return is_among(tarn_arena_format(&definitions->arena, "%s.%s", entry->owner, entry->name), names);
}

static void write_owner(Definitions *definitions, const TarnScriptEntry *const *entries, uint32_t count) {
    const char *owner = entries[0]->owner;
    const char *dot = strrchr(owner, '.');
    if (dot) {
        const char *outer = tarn_arena_copy(&definitions->arena, owner, (size_t)(dot - owner));
        tarn_buffer_format(definitions->text, "\ninterface %s {\n  readonly %s: %s;\n}\n",
                           interface_of(definitions, outer), dot + 1, interface_of(definitions, owner));
    }
    tarn_buffer_format(definitions->text, "\ninterface %s {\n",
                       owner[0] ? interface_of(definitions, owner) : "Callbacks");
    for (uint32_t i = 0; i < count; i++) {
        const TarnScriptEntry *entry = entries[i];
        if ((!owner[0] && entry->kind != TARN_ENTRY_CALLBACK) || is_in_prelude(definitions, entry)) {
            continue;
        }
        write_help(definitions, 1, entry->help);
        if (entry->kind == TARN_ENTRY_PROPERTY) {
            write_property(definitions, 1, entry->name, result_type(definitions, entry->results), entry->set != NULL);
        } else {
            write_function(definitions, entry);
        }
    }
    tarn_buffer_append_text(definitions->text, "}\n");
}

void tarn_typescript_write_definitions(TarnBuffer *text) {
    Definitions definitions = {.text = text};
    tarn_buffer_append_text(text, tarn_typescript_prelude);
    uint32_t count = 0;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    for (uint32_t i = 0; i < count; i++) {
        const TarnStruct *structure = entries[i]->structure;
        tarn_map_put(&definitions.declared, tarn_hash_text(structure ? structure->name : entries[i]->owner),
                     structure != NULL);
        if (structure) {
            tarn_buffer_format(text, "\ninterface %s {\n", structure->name);
            write_fields(&definitions, 1, structure);
            tarn_buffer_append_text(text, "}\n");
        }
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(entries[end]->owner, entries[first]->owner) == 0) {
            end++;
        }
        write_owner(&definitions, entries + first, end - first);
    }
    write_components(&definitions);
    tarn_map_free(&definitions.declared);
    tarn_arena_free(&definitions.arena);
}
