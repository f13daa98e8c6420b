// Entities and their components as Lua values. Each has one value, so that they compare and serve as keys.
//
// A component is a table that holds only its entity. Its fields stay in the world, and its metatable reaches them; a
// script keeps whatever else it likes in the table.
#include "ecs/value.h"
#include "scene/component_reload.h"
#include "script/machine.h"

#include <string.h>

// Where a component's table has its entity's handle.
#define HANDLE_KEY NULL

void tarn_lua_push_entity(lua_State *lua, TarnEntity entity) {
    if (tarn_entity_is_null(entity)) {
        lua_pushnil(lua);
        return;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_ENTITIES);
    lua_rawgeti(lua, -1, entity.index);
    const TarnLuaEntity *known = lua_touserdata(lua, -1);
    if (!known || known->entity.generation != entity.generation) {
        bool is_newer = !known || known->entity.generation < entity.generation;
        lua_pop(lua, 1);
        *(TarnLuaEntity *)lua_newuserdatauv(lua, sizeof(TarnLuaEntity), 0) = (TarnLuaEntity){TARN_KIND_ENTITY, entity};
        lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_METATABLES + TARN_KIND_ENTITY);
        lua_setmetatable(lua, -2);
        if (is_newer) {
            lua_pushvalue(lua, -1);
            lua_rawseti(lua, -3, entity.index);
        }
    }
    lua_remove(lua, -2);
}

void tarn_lua_check_alive(lua_State *lua, TarnEntity entity) {
    if (!tarn_entity_is_alive(tarn_script_machine_of(lua)->world, entity)) {
        tarn_lua_fail(lua, "the entity has been destroyed; ask entity:is_alive() first");
    }
}

const TarnComponent *tarn_lua_type_component(TarnLuaType *type) {
    uint64_t revision = tarn_components_revision();
    if (type->revision != revision) {
        type->revision = revision;
        type->component = tarn_component_find(type->name);
    }
    return type->component;
}

__attribute__((noreturn)) static void fail_gone(lua_State *lua, TarnScriptOwner instance) {
    tarn_lua_check_alive(lua, instance.entity);
    tarn_lua_fail(lua, "the entity \"%s\" has no %s any more",
                  tarn_entity_name(tarn_script_machine_of(lua)->world, instance.entity), instance.type->name);
}

const void *tarn_lua_instance_value(lua_State *lua, TarnScriptOwner instance) {
    const TarnComponent *component = tarn_lua_type_component(instance.type);
    const void *value =
        component ? tarn_component_get(tarn_script_machine_of(lua)->world, instance.entity, component) : NULL;
    if (!value) {
        fail_gone(lua, instance);
    }
    return value;
}

void *tarn_lua_instance_write(lua_State *lua, TarnScriptOwner instance) {
    const TarnComponent *component = tarn_lua_type_component(instance.type);
    void *value =
        component ? tarn_component_write(tarn_script_machine_of(lua)->world, instance.entity, component) : NULL;
    if (!value) {
        fail_gone(lua, instance);
    }
    return value;
}

// Leaves the handle on the stack.
static inline TarnEntity entity_of(lua_State *lua, int index) {
    lua_rawgetp(lua, index, HANDLE_KEY);
    uint64_t handle = (uint64_t)lua_tointeger(lua, -1);
    return (TarnEntity){(uint32_t)handle, (uint32_t)(handle >> 32)};
}

TarnScriptOwner tarn_lua_to_instance(lua_State *lua, int index) {
    TarnScriptOwner instance = {0};
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    if (lua_istable(lua, index) && lua_getmetatable(lua, index)) {
        lua_rawgeti(lua, -1, 1);
        if (tarn_lua_tag(lua, -1) == TARN_TAG_TYPE) {
            instance.type = lua_touserdata(lua, -1);
            instance.entity = entity_of(lua, index);
        }
    }
    lua_settop(lua, top);
    return instance;
}

static inline const TarnField *field_at_key(lua_State *lua, TarnLuaType *type) {
    const TarnComponent *component = tarn_lua_type_component(type);
    return component && lua_type(lua, 2) == LUA_TSTRING ? tarn_struct_field(&component->type, lua_tostring(lua, 2))
                                                        : NULL;
}

__attribute__((noreturn)) static void fail_no_field(lua_State *lua, TarnScriptOwner instance) {
    tarn_lua_instance_value(lua, instance);
    tarn_lua_fail_no_field(lua, &instance.type->component->type, 2);
}

static int get_field(lua_State *lua) {
    TarnLuaType *type = lua_touserdata(lua, lua_upvalueindex(1));
    const TarnField *field = field_at_key(lua, type);
    if (!field && type->is_script) {
        if (lua_getiuservalue(lua, lua_upvalueindex(1), TARN_TYPE_CLASS) == LUA_TTABLE) {
            lua_pushvalue(lua, 2);
            lua_gettable(lua, -2);
        }
        return 1;
    }
    TarnScriptOwner instance = {type, entity_of(lua, 1)};
    if (!field) {
        fail_no_field(lua, instance);
    }
    const void *value = tarn_component_get(tarn_script_machine_of(lua)->world, instance.entity, type->component);
    if (!value) {
        fail_gone(lua, instance);
    }
    if (field->type == TARN_FIELD_DOUBLE && !field->list) {
        lua_pushnumber(lua, *(const double *)tarn_field_in(field, value));
    } else if (field->list || field->type == TARN_FIELD_STRUCT) {
        tarn_lua_push_view(lua, instance, field);
    } else {
        tarn_lua_push_field(lua, field, tarn_field_in(field, value));
    }
    return 1;
}

static int set_field(lua_State *lua) {
    TarnLuaType *type = lua_touserdata(lua, lua_upvalueindex(1));
    const TarnField *field = field_at_key(lua, type);
    if (!field && type->is_script) {
        lua_rawset(lua, 1);
        return 0;
    }
    TarnScriptOwner instance = {type, entity_of(lua, 1)};
    if (!field) {
        fail_no_field(lua, instance);
    }
    tarn_lua_read_field(lua, 3, type->name, field, tarn_field_in(field, tarn_lua_instance_write(lua, instance)));
    return 0;
}

static int show_instance(lua_State *lua) {
    TarnScriptOwner instance = tarn_lua_to_instance(lua, 1);
    lua_pushfstring(lua, "%s of \"%s\"", instance.type->name,
                    tarn_entity_name(tarn_script_machine_of(lua)->world, instance.entity));
    return 1;
}

static TarnLuaType *push_new_type(lua_State *lua, const TarnComponent *component) {
    size_t length = strlen(component->type.name);
    TarnLuaType *type = lua_newuserdatauv(lua, sizeof(TarnLuaType) + length + 1, TARN_TYPE_CLASS);
    *type = (TarnLuaType){.tag = TARN_TAG_TYPE, .component = component, .revision = tarn_components_revision()};
    memcpy(type->name, component->type.name, length + 1);
    static const luaL_Reg functions[] = {
        {"__index", get_field}, {"__newindex", set_field}, {"__tostring", show_instance}, {NULL, NULL}};
    lua_createtable(lua, 1, 4);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, 1);
    lua_pushvalue(lua, -2);
    luaL_setfuncs(lua, functions, 1);
    tarn_lua_push_text(lua, type->name);
    lua_setfield(lua, -2, "__metatable");
    lua_setiuservalue(lua, -2, TARN_TYPE_METATABLE);
    lua_newtable(lua);
    lua_setiuservalue(lua, -2, TARN_TYPE_INSTANCES);
    lua_newtable(lua);
    lua_setiuservalue(lua, -2, TARN_TYPE_STARTED);
    return type;
}

TarnLuaType *tarn_lua_push_type(lua_State *lua, const TarnComponent *component) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_TYPES);
    if (lua_getfield(lua, -1, component->type.name) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_new_type(lua, component);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, component->type.name);
    }
    lua_remove(lua, -2);
    return lua_touserdata(lua, -1);
}

void tarn_lua_push_instance(lua_State *lua, int type_index, TarnEntity entity) {
    lua_getiuservalue(lua, type_index, TARN_TYPE_INSTANCES);
    int instances = lua_gettop(lua);
    if (lua_rawgeti(lua, instances, entity.index) != LUA_TTABLE || !tarn_entity_equal(entity_of(lua, -1), entity)) {
        lua_settop(lua, instances);
        lua_createtable(lua, 0, 2);
        lua_pushinteger(lua, tarn_lua_handle(entity));
        lua_rawsetp(lua, -2, HANDLE_KEY);
        tarn_lua_push_entity(lua, entity);
        lua_setfield(lua, -2, "entity");
        lua_getiuservalue(lua, type_index, TARN_TYPE_METATABLE);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, instances, entity.index);
    }
    lua_copy(lua, instances + 1, instances);
    lua_settop(lua, instances);
}

void tarn_lua_push_component(lua_State *lua, TarnEntity entity, const TarnComponent *component) {
    if (!tarn_component_has(tarn_script_machine_of(lua)->world, entity, component)) {
        lua_pushnil(lua);
        return;
    }
    tarn_lua_push_type(lua, component);
    tarn_lua_push_instance(lua, lua_gettop(lua), entity);
    lua_remove(lua, -2);
}

__attribute__((noreturn)) static void fail_no_member(lua_State *lua) {
    TarnSuggestion suggestion = {.typed = luaL_tolstring(lua, 2, NULL)};
    tarn_lua_suggest_members("Entity", &suggestion);
    for (uint32_t i = 0; i < tarn_component_count(); i++) {
        if (tarn_component_is_public(tarn_component_at(i))) {
            tarn_suggestion_offer(&suggestion, tarn_component_at(i)->type.name);
        }
    }
    tarn_lua_fail(lua, "\"%.100s\" is no member of Entity and no component%s", suggestion.typed, suggestion.hint);
}

static const TarnComponent *component_at_key(lua_State *lua) {
    const TarnComponent *component = lua_type(lua, 2) == LUA_TSTRING ? tarn_component_find(lua_tostring(lua, 2)) : NULL;
    if (!component || !tarn_component_is_public(component)) {
        fail_no_member(lua);
    }
    return component;
}

static int get_of_entity(lua_State *lua) {
    if (!tarn_lua_get_member(lua)) {
        TarnEntity entity = ((const TarnLuaEntity *)lua_touserdata(lua, 1))->entity;
        tarn_lua_check_alive(lua, entity);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_TYPES);
        lua_pushvalue(lua, 2);
        TarnLuaType *type = lua_rawget(lua, -2) == LUA_TUSERDATA ? lua_touserdata(lua, -1) : NULL;
        const TarnComponent *component = type ? tarn_lua_type_component(type) : NULL;
        if (component && tarn_component_has(tarn_script_machine_of(lua)->world, entity, component)) {
            tarn_lua_push_instance(lua, lua_gettop(lua), entity);
        } else {
            tarn_lua_push_component(lua, entity, component_at_key(lua));
        }
    }
    return 1;
}

static int set_of_entity(lua_State *lua) {
    if (!tarn_lua_set_member(lua)) {
        const char *name = component_at_key(lua)->type.name;
        tarn_lua_fail(lua, "a component is not assigned: set its fields, or call entity:add(\"%s\", fields)", name);
    }
    return 0;
}

static int show_entity(lua_State *lua) {
    const TarnWorld *world = tarn_script_machine_of(lua)->world;
    TarnEntity entity = ((const TarnLuaEntity *)lua_touserdata(lua, 1))->entity;
    if (tarn_entity_is_alive(world, entity)) {
        lua_pushfstring(lua, "Entity \"%s\"", tarn_entity_name(world, entity));
    } else {
        tarn_lua_push_text(lua, "Entity (destroyed)");
    }
    return 1;
}

// A contact's exit can name an entity whose place another has taken, and which so gets a second value.
static int compare_entities(lua_State *lua) {
    bool are_entities = tarn_lua_tag(lua, 1) == TARN_KIND_ENTITY && tarn_lua_tag(lua, 2) == TARN_KIND_ENTITY;
    const TarnLuaEntity *first = lua_touserdata(lua, 1);
    const TarnLuaEntity *second = lua_touserdata(lua, 2);
    lua_pushboolean(lua, are_entities && tarn_entity_equal(first->entity, second->entity));
    return 1;
}

void tarn_lua_open_entity(lua_State *lua) {
    static const luaL_Reg functions[] = {{"__index", get_of_entity},
                                         {"__newindex", set_of_entity},
                                         {"__tostring", show_entity},
                                         {"__eq", compare_entities},
                                         {NULL, NULL}};
    lua_pushvalue(lua, -2);
    luaL_setfuncs(lua, functions, 1);
}
