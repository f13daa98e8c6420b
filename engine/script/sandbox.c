// Lua's libraries less all that reaches outside the game, and the project's files for `require`.
#include "ecs/value.h"
#include "script/machine.h"

#include <lualib.h>
#include <string.h>

static const TarnScript *script_named(const TarnScriptMachine *machine, const char *module) {
    for (uint32_t i = 0; i < machine->script_count; i++) {
        if (strcmp(machine->scripts[i].module, module) == 0) {
            return &machine->scripts[i];
        }
    }
    return NULL;
}

// Returns the module's main function and its version.
static int host_compile(lua_State *lua) {
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    const char *module = luaL_checkstring(lua, 1);
    const TarnScript *script = script_named(machine, module);
    if (!script) {
        TarnSuggestion suggestion = {.typed = module};
        for (uint32_t i = 0; i < machine->script_count; i++) {
            tarn_suggestion_offer(&suggestion, machine->scripts[i].module);
        }
        tarn_lua_fail(lua, "there is no module \"%.100s\" in " TARN_SCRIPT_FOLDER "/%s", module, suggestion.hint);
    }
    const TarnScriptSource *source = &script->source;
    if (source->text[0] == LUA_SIGNATURE[0]) {
        tarn_lua_fail(lua, "%s:1: this is compiled Lua, and only source text can be loaded", source->path);
    }
    const char *name = lua_pushfstring(lua, "@%s", source->path);
    if (luaL_loadbufferx(lua, source->text, source->size, name, "t") != LUA_OK) {
        return lua_error(lua);
    }
    lua_pushinteger(lua, (lua_Integer)script->content.low);
    return 2;
}

static int host_version(lua_State *lua) {
    const TarnScript *script = script_named(tarn_script_machine_of(lua), luaL_checkstring(lua, 1));
    lua_pushinteger(lua, script ? (lua_Integer)script->content.low : 0);
    return 1;
}

// The same in every run, unlike the whole address.
static int host_address(lua_State *lua) {
    const void *pointer = lua_topointer(lua, 1);
    bool is_inside = (uintptr_t)pointer - (uintptr_t)tarn_heap_of(lua) < TARN_HEAP_SPACE;
    lua_pushinteger(lua, is_inside ? (uint32_t)(uintptr_t)pointer : 0);
    return 1;
}

static int host_metatable(lua_State *lua) {
    return lua_getmetatable(lua, 1);
}

static int host_kind(lua_State *lua) {
    uint32_t tag = tarn_lua_tag(lua, 1);
    const char *name = tag > TARN_KIND_NIL && tag <= TARN_KIND_ENTITY ? tarn_script_kind_names[tag] : NULL;
    tarn_lua_push_text(lua, name ? name : luaL_typename(lua, 1));
    return 1;
}

static int host_has_world(lua_State *lua) {
    lua_pushboolean(lua, tarn_script_machine_of(lua)->world != NULL);
    return 1;
}

static int host_plain(lua_State *lua) {
    return tarn_lua_push_plain(lua, 1);
}

static int host_is_integer_field(lua_State *lua) {
    TarnScriptOwner instance = tarn_lua_to_instance(lua, 1);
    const TarnComponent *component = instance.type ? tarn_lua_type_component(instance.type) : NULL;
    const TarnField *field =
        component && lua_isstring(lua, 2) ? tarn_struct_field(&component->type, lua_tostring(lua, 2)) : NULL;
    lua_pushboolean(lua, field && field->type >= TARN_FIELD_INT32 && field->type <= TARN_FIELD_INT64);
    return 1;
}

static void list_callbacks(lua_State *lua) {
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    lua_newtable(lua);
    for (uint32_t i = 0; i < count; i++) {
        if (entries[i]->kind == TARN_ENTRY_CALLBACK) {
            lua_pushboolean(lua, true);
            lua_setfield(lua, -2, entries[i]->name);
        }
    }
    lua_setfield(lua, -2, "callbacks");
}

void tarn_lua_open_sandbox(lua_State *lua) {
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (size_t i = 0; i < TARN_COUNT(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, true);
        if (libraries[i].func == luaopen_math) {
            tarn_lua_open_trigonometry(lua);
        }
        lua_pop(lua, 1);
    }
    tarn_lua_set_function(lua, "compile", host_compile);
    tarn_lua_set_function(lua, "version", host_version);
    tarn_lua_set_function(lua, "address", host_address);
    tarn_lua_set_function(lua, "metatable", host_metatable);
    tarn_lua_set_function(lua, "kind", host_kind);
    tarn_lua_set_function(lua, "has_world", host_has_world);
    tarn_lua_set_function(lua, "plain", host_plain);
    tarn_lua_set_function(lua, "is_integer_field", host_is_integer_field);
    list_callbacks(lua);
}
