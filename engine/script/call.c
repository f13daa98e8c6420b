// Puts the API's table into a Lua state, and checks and converts the arguments of each call.
#include "asset/assets.h"
#include "ecs/scene_entity.h"
#include "ecs/value.h"
#include "script/machine.h"

#include <string.h>

void tarn_script_fail(TarnScriptCall *call, const char *format, ...) {
    char message[sizeof(TarnError)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const TarnScriptEntry *entry = call->entry;
    tarn_lua_fail(call->lua, "%s%s%s: %s", entry->owner,
                  entry->is_method  ? ":"
                  : entry->owner[0] ? "."
                                    : "",
                  entry->name, message);
}

void tarn_script_return(TarnScriptCall *call, TarnScriptValue value) {
    tarn_lua_push_value(call->lua, &value);
    call->result_count++;
}

void tarn_script_return_list(TarnScriptCall *call) {
    lua_newtable(call->lua);
    call->result_count++;
}

void tarn_script_append(TarnScriptCall *call, TarnScriptValue value) {
    tarn_lua_push_value(call->lua, &value);
    lua_rawseti(call->lua, -2, (lua_Integer)lua_rawlen(call->lua, -2) + 1);
}

TarnVec3 tarn_script_vec3_over(TarnScriptCall *call, int argument, TarnVec3 base) {
    TarnScriptValue value = TARN_VEC3_VALUE(base);
    tarn_lua_read_vector(call->lua, argument + 1, TARN_KIND_VEC3, value.parts);
    return value.vec3;
}

const void *tarn_script_list_argument(TarnScriptCall *call, int argument, TarnField item, uint32_t *count) {
    item.name = call->entry->parameters[argument].name;
    item.list = true;
    TarnAnyList *list = tarn_script_machine_temporary(tarn_script_machine_of(call->lua), &item, sizeof(TarnAnyList));
    tarn_lua_read_field(call->lua, argument + 1, call->entry->name, &item, list);
    *count = list->count;
    return list->items;
}

void *tarn_script_scratch(TarnScriptCall *call, size_t size) {
    return tarn_script_machine_temporary(tarn_script_machine_of(call->lua), NULL, size);
}

__attribute__((noreturn)) static void refuse(TarnScriptCall *call, const TarnScriptParameter *parameter, int index) {
    if (index == 1 && call->entry->is_method) {
        tarn_script_fail(call, "this is a method of %s, so call it with a colon", parameter->type);
    }
    const char *found = tarn_lua_describe(call->lua, index);
    if (lua_type(call->lua, index) == LUA_TNUMBER && !isfinite(lua_tonumber(call->lua, index))) {
        found = "NaN or infinity";
    }
    tarn_script_fail(call, "%s must be %s %s, not %s", parameter->name,
                     parameter->options                   ? "one of"
                     : strchr("AEIi", parameter->type[0]) ? "an"
                                                          : "a",
                     parameter->type, found);
}

static void read_named(TarnScriptCall *call, const TarnScriptParameter *parameter, const char *text,
                       TarnScriptValue *value) {
    if (parameter->kind == TARN_KIND_COMPONENT) {
        value->component = tarn_component_lookup(text, &call->error);
        tarn_script_check(call, value->component != NULL);
    } else if (parameter->kind == TARN_KIND_ASSET) {
        value->asset = tarn_asset_ref(text);
        tarn_assets_resolve(tarn_world_assets(call->world), &value->asset);
        tarn_script_check(call, tarn_assets_check(tarn_world_assets(call->world), value->asset, NULL, &call->error));
    } else {
        value->integer = 0;
        while (strcmp(parameter->options[value->integer], text) != 0) {
            if (!parameter->options[++value->integer]) {
                tarn_script_fail(call, "%s must be one of %s, not \"%.100s\"", parameter->name, parameter->type, text);
            }
        }
    }
}

static void read_structure(TarnScriptCall *call, const TarnScriptParameter *parameter, int index,
                           TarnScriptValue *value) {
    const TarnStruct *type = parameter->structure;
    const void *viewed = tarn_lua_viewed_struct(call->lua, index, type);
    if (viewed) {
        *value = TARN_STRUCT_VALUE(type, viewed);
        return;
    }
    void *structure = tarn_script_machine_temporary(
        tarn_script_machine_of(call->lua), &(TarnField){.type = TARN_FIELD_STRUCT, .structure = type}, type->size);
    tarn_struct_init(type, structure);
    if (!lua_isnoneornil(call->lua, index)) {
        tarn_lua_read_struct(call->lua, index, type->name, type, structure);
    }
    *value = TARN_STRUCT_VALUE(type, structure);
}

static inline bool read_argument(TarnScriptCall *call, const TarnScriptParameter *parameter, int index, int type,
                                 TarnScriptValue *value) {
    lua_State *lua = call->lua;
    value->kind = parameter->kind;
    switch (parameter->kind) {
    case TARN_KIND_BOOLEAN:
        value->boolean = lua_toboolean(lua, index);
        return type == LUA_TBOOLEAN;
    case TARN_KIND_NUMBER:
        value->number = lua_tonumber(lua, index);
        return type == LUA_TNUMBER && isfinite(value->number);
    case TARN_KIND_INTEGER: {
        int is_whole = 0;
        value->integer = lua_tointegerx(lua, index, &is_whole);
        return type == LUA_TNUMBER && is_whole;
    }
    case TARN_KIND_STRING:
        value->string = type == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
        return type == LUA_TSTRING;
    case TARN_KIND_ENTITY: {
        const TarnLuaEntity *entity = type == LUA_TUSERDATA ? lua_touserdata(lua, index) : NULL;
        if (!entity || entity->tag != TARN_KIND_ENTITY) {
            return false;
        }
        value->entity = entity->entity;
        if (!call->entry->takes_destroyed_entities) {
            tarn_lua_check_alive(lua, entity->entity);
        }
        return true;
    }
    case TARN_KIND_ASSET:
    case TARN_KIND_COMPONENT:
    case TARN_KIND_OPTION:
        if (type == LUA_TSTRING) {
            read_named(call, parameter, lua_tostring(lua, index), value);
        }
        return type == LUA_TSTRING;
    case TARN_KIND_STRUCT:
        read_structure(call, parameter, index, value);
        return parameter->optional || type > LUA_TNIL;
    case TARN_KIND_TABLE:
        return type == LUA_TTABLE;
    case TARN_KIND_FUNCTION:
        return type == LUA_TFUNCTION;
    case TARN_KIND_ANY:
        return true;
    default:
        value->vec4 = (TarnVec4){0, 0, 0, parameter->kind >= TARN_KIND_QUAT ? 1.0f : 0.0f};
        return tarn_lua_read_vector(lua, index, parameter->kind, value->parts);
    }
}

// The commonest arguments, with one call into Lua. False for all that need more than that.
static inline bool read_object(TarnScriptCall *call, TarnScriptKind kind, int index, TarnScriptValue *value) {
    const uint32_t *tag =
        kind == TARN_KIND_ENTITY || tarn_kind_is_vector(kind) ? lua_touserdata(call->lua, index) : NULL;
    if (!tag || *tag != kind) {
        return false;
    }
    value->kind = kind;
    if (kind == TARN_KIND_ENTITY) {
        value->entity = ((const TarnLuaEntity *)tag)->entity;
        return call->entry->takes_destroyed_entities || tarn_entity_is_alive(call->world, value->entity);
    }
    memcpy(value->parts, ((const TarnLuaVector *)tag)->parts, sizeof value->parts);
    return isfinite(value->parts[0] + value->parts[1] + value->parts[2] + value->parts[3]);
}

static inline int invoke(lua_State *lua, TarnScriptMachine *machine, const TarnScriptEntry *entry,
                         void (*run)(TarnScriptCall *call), uint32_t parameter_count) {
    // Not cleared as a whole, which would cost more than most calls do.
    TarnScriptCall call;
    call.world = machine->world;
    call.lua = lua;
    call.entry = entry;
    call.result_count = 0;
    if (!call.world && !entry->needs_no_world) {
        tarn_script_fail(&call, "there is no game yet while a file loads; call this from on_start or later");
    }
    uint32_t temporary_count = machine->temporaries.count;
    for (uint32_t i = 0; i < parameter_count; i++) {
        const TarnScriptParameter *parameter = &entry->parameters[i];
        int index = (int)i + 1;
        if (read_object(&call, parameter->kind, index, &call.arguments[i])) {
            continue;
        }
        int type = lua_type(lua, index);
        if (type <= LUA_TNIL && parameter->optional && !parameter->structure) {
            call.arguments[i] = parameter->fallback;
        } else if (!read_argument(&call, parameter, index, type, &call.arguments[i])) {
            refuse(&call, parameter, index);
        }
    }
    machine->engine_calls = (machine->engine_calls + 2) | 1;
    run(&call);
    machine->engine_calls &= ~1u;
    if (machine->temporaries.count > temporary_count) {
        tarn_script_machine_release_temporaries(machine, temporary_count);
    }
    return call.result_count;
}

static int call_entry(lua_State *lua) {
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    const TarnScriptEntry *entry = machine->entries[lua_tointeger(lua, lua_upvalueindex(1))];
    return invoke(lua, machine, entry, entry->run, entry->parameter_count);
}

// A method is its function, and a property the position of its entry.
bool tarn_lua_get_member(lua_State *lua) {
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type == LUA_TNUMBER) {
        TarnScriptMachine *machine = tarn_script_machine_of(lua);
        const TarnScriptEntry *entry = machine->entries[lua_tointeger(lua, -1)];
        if (invoke(lua, machine, entry, entry->run, 1) == 0) {
            lua_pushnil(lua);
        }
    }
    return type != LUA_TNIL;
}

bool tarn_lua_set_member(lua_State *lua) {
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, lua_upvalueindex(1));
    const TarnScriptEntry *entry = type == LUA_TNUMBER ? machine->entries[lua_tointeger(lua, -1)] : NULL;
    lua_pop(lua, 1);
    if (type != LUA_TNIL && (!entry || !entry->set)) {
        tarn_lua_fail(lua, "%s can only be read", lua_tostring(lua, 2));
    }
    if (entry) {
        lua_remove(lua, 2);
        invoke(lua, machine, entry, entry->set, 2);
    }
    return entry != NULL;
}

void tarn_lua_suggest_members(const char *owner, TarnSuggestion *suggestion) {
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(entries[i]->owner, owner) == 0) {
            tarn_suggestion_offer(suggestion, entries[i]->name);
        }
    }
}

static void set_entry(lua_State *lua, const TarnScriptEntry *entry, uint32_t position) {
    lua_pushinteger(lua, position);
    if (entry->kind == TARN_ENTRY_FUNCTION) {
        lua_pushcclosure(lua, call_entry, 1);
    }
    lua_setfield(lua, -2, entry->name);
}

// Pushes the table that a path such as "tarn.physics" names, making it if need be.
static void push_group(lua_State *lua, const char *path) {
    lua_pushglobaltable(lua);
    while (*path) {
        char name[LUA_IDSIZE] = "";
        size_t length = strcspn(path, ".");
        memcpy(name, path, length < sizeof name ? length : 0);
        luaL_getsubtable(lua, -1, name);
        lua_remove(lua, -2);
        path += length + (path[length] == '.');
    }
}

static void open_object(lua_State *lua, TarnScriptKind kind) {
    const char *name = tarn_script_kind_names[kind];
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    lua_newtable(lua);
    for (uint32_t i = 0; i < count; i++) {
        if (entries[i]->run && strcmp(entries[i]->owner, name) == 0) {
            set_entry(lua, entries[i], i);
        }
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_METATABLES + kind);
    tarn_lua_push_text(lua, name);
    lua_setfield(lua, -2, "__metatable");
    tarn_lua_push_text(lua, name);
    lua_setfield(lua, -2, "__name");
    if (kind == TARN_KIND_ENTITY) {
        tarn_lua_open_entity(lua);
    } else {
        tarn_lua_open_vector(lua);
    }
    lua_pop(lua, 2);
}

void tarn_lua_open_api(lua_State *lua) {
    for (TarnScriptKind kind = TARN_KIND_VEC2; kind <= TARN_KIND_ENTITY; kind++) {
        open_object(lua, kind);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_VIEW_METATABLE);
    tarn_lua_open_view(lua);
    lua_pop(lua, 1);
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    for (uint32_t i = 0; i < count; i++) {
        if (entries[i]->kind == TARN_ENTRY_FUNCTION && entries[i]->run && !entries[i]->is_method) {
            push_group(lua, entries[i]->owner);
            set_entry(lua, entries[i], i);
            lua_pop(lua, 1);
        }
    }
}
