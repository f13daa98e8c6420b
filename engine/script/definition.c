// Makes a field table from what a script declares.
#include "asset/assets.h"
#include "core/path.h"
#include "ecs/value.h"
#include "script/machine.h"

#include <string.h>
#include <tarn/curve.h>

// In a suggestion's measure, two letters.
#define TYPO_DISTANCE 6

typedef struct Definition {
    TarnScript *script;
    TarnError *warning;
    uint32_t line; // of the field in hand
} Definition;

static const char *const type_names[] = {"boolean", "",      "",       "integer", "",       "number",
                                         "vec2",    "vec3",  "vec4",   "quat",    "color",  "string",
                                         "enum",    "flags", "entity", "asset",   "struct", NULL};

// These read a member of the table on top.
static const char *text_of(lua_State *lua, TarnArena *arena, const char *key) {
    const char *text = lua_getfield(lua, -1, key) == LUA_TSTRING ? tarn_arena_text(arena, lua_tostring(lua, -1)) : NULL;
    lua_pop(lua, 1);
    return text;
}

static double number_of(lua_State *lua, const char *key, double fallback) {
    double number = lua_getfield(lua, -1, key) == LUA_TNUMBER ? lua_tonumber(lua, -1) : fallback;
    lua_pop(lua, 1);
    return number;
}

static bool flag_of(lua_State *lua, const char *key) {
    lua_getfield(lua, -1, key);
    bool flag = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return flag;
}

static const char *const *names_of(lua_State *lua, TarnArena *arena, const char *key) {
    size_t count = lua_getfield(lua, -1, key) == LUA_TTABLE ? lua_rawlen(lua, -1) : 0;
    const char **names = count > 0 ? TARN_ARENA_NEW(arena, const char *, count + 1) : NULL;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        names[i] = tarn_arena_text(arena, luaL_checkstring(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return names;
}

static void build_struct(lua_State *lua, Definition *definition, TarnStruct *type);

static void build_field(lua_State *lua, Definition *definition, TarnField *field) {
    TarnArena *arena = definition->script->type_memory;
    definition->line = (uint32_t)number_of(lua, "line", 1);
    lua_getfield(lua, -1, "type");
    TarnField built = {.type = (TarnFieldType)luaL_checkoption(lua, -1, NULL, type_names)};
    lua_pop(lua, 1);
    built.name = text_of(lua, arena, "name");
    built.help = flag_of(lua, "help") ? text_of(lua, arena, "help") : "";
    built.list = flag_of(lua, "list");
    built.angle = flag_of(lua, "angle");
    built.hidden = flag_of(lua, "hidden");
    if (flag_of(lua, "min") || flag_of(lua, "max")) {
        built.min = number_of(lua, "min", -INFINITY);
        built.max = number_of(lua, "max", INFINITY);
    }
    built.options = names_of(lua, arena, "options");
    built.former_names = names_of(lua, arena, "was");
    built.asset_type = text_of(lua, arena, "asset_type");
    if (built.asset_type && !tarn_asset_type_find(built.asset_type)) {
        tarn_lua_fail(lua,
                      "the field %s: \"%.100s\" is no type of asset, as prefab, scene, model, texture, material, sound "
                      "and data are",
                      built.name, built.asset_type);
    }
    if (built.type == TARN_FIELD_FLAGS && tarn_field_option_count(&built) > 32) {
        tarn_lua_fail(lua, "the field %s has more than 32 flags", built.name);
    }
    *field = built;
    const char *built_in = text_of(lua, arena, "built_in");
    if (built_in) {
        field->structure = strcmp(built_in, "curve") == 0 ? &tarn_curve_struct : &tarn_gradient_struct;
    } else if (built.type == TARN_FIELD_STRUCT) {
        TarnStruct *structure = TARN_ARENA_NEW(arena, TarnStruct, 1);
        field->structure = structure;
        structure->name = built.name;
        build_struct(lua, definition, structure);
    }
}

static void set_default(lua_State *lua, Definition *definition, const TarnStruct *type, const TarnField *field) {
    definition->line = (uint32_t)number_of(lua, "line", 1);
    void *member = tarn_field_in(field, type->defaults);
    if (field->structure && !field->list) {
        tarn_struct_init(field->structure, member);
    }
    if (lua_getfield(lua, -1, "default") != LUA_TNIL) {
        tarn_lua_read_field(lua, -1, type->name, field, member);
    }
    lua_pop(lua, 1);
}

// From the "fields" of the table on top. After an error, what has been built can still be released.
static void build_struct(lua_State *lua, Definition *definition, TarnStruct *type) {
    TarnArena *arena = definition->script->type_memory;
    luaL_checkstack(lua, 8, NULL);
    lua_getfield(lua, -1, "fields");
    size_t count = lua_rawlen(lua, -1);
    TarnField *fields = TARN_ARENA_NEW(arena, TarnField, count + 1);
    type->fields = fields;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        build_field(lua, definition, &fields[i]);
        size_t size = fields[i].list ? sizeof(TarnAnyList) : tarn_field_item_size(&fields[i]);
        fields[i].offset = type->size;
        type->size += (uint32_t)((size + 7) & ~(size_t)7);
        lua_pop(lua, 1);
    }
    type->defaults = tarn_arena_allocate(arena, type->size + 1);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, -1, (lua_Integer)i + 1);
        set_default(lua, definition, type, &fields[i]);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static void release_defaults(const TarnStruct *type) {
    if (type->defaults) {
        tarn_struct_release(type, (void *)type->defaults);
    }
    TARN_EACH_FIELD(field, type) {
        if (field->structure && field->structure != &tarn_curve_struct && field->structure != &tarn_gradient_struct) {
            release_defaults(field->structure);
        }
    }
}

void tarn_script_free_type(TarnScript *script) {
    if (script->type_memory) {
        release_defaults(&script->component->type);
        tarn_arena_free(script->type_memory);
        tarn_free(script->type_memory);
    }
    script->type_memory = NULL;
    script->component = NULL;
    script->functions = NULL;
    script->role = TARN_SCRIPT_MODULE;
}

static void warn_of_typos(lua_State *lua, int table, TarnError *warning) {
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        TarnSuggestion suggestion = {.typed = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : ""};
        for (uint32_t i = 0; i < count && tarn_text_starts_with(suggestion.typed, "on"); i++) {
            if (entries[i]->kind == TARN_ENTRY_CALLBACK) {
                tarn_suggestion_offer(&suggestion, entries[i]->name);
            }
        }
        if (suggestion.best && suggestion.distance <= TYPO_DISTANCE && strcmp(suggestion.best, suggestion.typed) != 0) {
            tarn_fail(warning, "%.100s is no callback, and is never called by the engine%s", suggestion.typed,
                      suggestion.hint);
        }
    }
}

static int define(lua_State *lua) {
    Definition *definition = lua_touserdata(lua, 1);
    TarnScript *script = definition->script;
    const char *name = strrchr(script->module, '.') ? strrchr(script->module, '.') + 1 : script->module;
    tarn_lua_push_host(lua, "require");
    tarn_lua_push_text(lua, script->module);
    lua_call(lua, 1, 1);
    if (lua_istable(lua, 2)) {
        warn_of_typos(lua, 2, definition->warning);
    }
    tarn_lua_push_host(lua, "describe");
    lua_pushvalue(lua, 2);
    tarn_lua_push_text(lua, name);
    tarn_lua_push_text(lua, script->source.path);
    lua_pushlstring(lua, script->source.text, script->source.size);
    lua_pushboolean(lua, script->source.all_numbers_are_floats);
    lua_call(lua, 5, 1);
    if (!lua_istable(lua, -1)) {
        return 0;
    }
    TarnError error;
    const char *file = tarn_path_name(script->source.path);
    lua_pushlstring(lua, file, strlen(file) - strlen(tarn_path_extension(file)));
    if (!tarn_script_check_name(lua_tostring(lua, -1), &error)) {
        tarn_lua_fail(lua, "%s", error.message);
    }
    lua_pop(lua, 1);
    TarnArena *arena = script->type_memory = TARN_NEW(TarnArena);
    TarnComponent *component = script->component = TARN_ARENA_NEW(arena, TarnComponent, 1);
    component->category = "Scripts";
    component->icon = "script";
    component->type.name = tarn_arena_text(arena, name);
    component->type.help = flag_of(lua, "help") ? text_of(lua, arena, "help")
                                                : tarn_arena_format(arena, "The script %s.", script->source.path);
    script->functions = names_of(lua, arena, "functions");
    script->order = number_of(lua, "order", 0);
    script->role = flag_of(lua, "data") ? TARN_SCRIPT_DATA_TYPE : TARN_SCRIPT_COMPONENT;
    build_struct(lua, definition, &component->type);
    if (!tarn_struct_validate(&component->type, &error)) {
        tarn_lua_fail(lua, "%s", error.message);
    }
    return 0;
}

static void run_definition(lua_State *lua, void *definition) {
    lua_pushcfunction(lua, define);
    lua_pushlightuserdata(lua, definition);
    tarn_lua_run(lua, (TarnScriptOwner){0}, 1);
}

bool tarn_script_define(TarnScriptMachine *machine, TarnScript *script, TarnError *warning) {
    Definition definition = {script, warning, 1};
    machine->has_failed = false;
    tarn_script_machine_enter(machine, run_definition, &definition);
    TarnScriptFailure *failure = &machine->failure;
    if (machine->has_failed && !failure->path) {
        failure->path = script->source.path;
        failure->line = tarn_script_original_line(script, definition.line);
        char *cause = tarn_text_copy(failure->message.data);
        tarn_buffer_resize(&failure->message, 0);
        tarn_buffer_format(&failure->message, "%s:%u: %s", failure->path, failure->line, cause);
        tarn_free(cause);
    }
    if (machine->has_failed) {
        tarn_script_free_type(script);
    }
    return !machine->has_failed;
}
