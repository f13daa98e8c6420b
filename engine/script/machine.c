// Makes a Lua state, and holds what all parts of the module use.
#include "script/machine.h"

#include "core/memory.h"
#include "ecs/value.h"

#include <string.h>

#define HASH_SEED 0x7461726e

typedef struct Chunk {
    const char *name;
    const unsigned char *text;
    const unsigned int *size;
} Chunk;

extern const unsigned char tarn_lua_modules[], tarn_lua_fields[], tarn_lua_tasks[], tarn_lua_library[];
extern const unsigned int tarn_lua_modules_size, tarn_lua_fields_size, tarn_lua_tasks_size, tarn_lua_library_size;

// The Lua half of this module. Each gets the host table.
static const Chunk chunks[] = {
    {"=tarn", tarn_lua_library, &tarn_lua_library_size},
    {"=tarn", tarn_lua_modules, &tarn_lua_modules_size},
    {"=tarn", tarn_lua_fields, &tarn_lua_fields_size},
    {"=tarn", tarn_lua_tasks, &tarn_lua_tasks_size},
};

void tarn_lua_push_host(lua_State *lua, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_HOST);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
}

void tarn_lua_push_text(lua_State *lua, const char *text) {
    lua_pushlstring(lua, text, strlen(text));
}

void tarn_lua_fail(lua_State *lua, const char *format, ...) {
    char message[sizeof(TarnError)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tarn_script_machine_of(lua)->engine_calls &= ~1u;
    luaL_checkstack(lua, 4, NULL);
    luaL_where(lua, 1);
    tarn_lua_push_text(lua, message);
    lua_concat(lua, 2);
    lua_error(lua);
    __builtin_unreachable();
}

const char *tarn_lua_describe(lua_State *lua, int index) {
    static const char *const tagged[] = {"a Vec2", "a Vec3", "a Vec4", "a Quat", "a Color", "an Entity"};
    static const char *const plain[] = {"nil",     "a boolean",  "a handle",         "a number",   "a string",
                                        "a table", "a function", "a list or struct", "a coroutine"};
    uint32_t tag = tarn_lua_tag(lua, index);
    int type = lua_type(lua, index);
    return tag >= TARN_KIND_VEC2 && tag <= TARN_KIND_ENTITY ? tagged[tag - TARN_KIND_VEC2] : plain[type < 0 ? 0 : type];
}

void tarn_lua_set_function(lua_State *lua, const char *name, lua_CFunction function) {
    lua_pushnil(lua);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
}

void *tarn_script_machine_temporary(TarnScriptMachine *machine, const TarnField *field, size_t size) {
    if (machine->temporary_rooms.count == machine->temporaries.count) {
        tarn_array_push(&machine->temporary_rooms, (TarnBuffer){0});
    }
    char *room = tarn_buffer_reserve(&machine->temporary_rooms.items[machine->temporaries.count], size + 1);
    TarnTemporary temporary = {.field = field ? *field : (TarnField){0}, .value = memset(room, 0, size + 1)};
    temporary.field.offset = 0;
    temporary.field.name = field ? "" : NULL;
    tarn_array_push(&machine->temporaries, temporary);
    return temporary.value;
}

void tarn_script_machine_release_temporaries(TarnScriptMachine *machine, uint32_t keep) {
    while (machine->temporaries.count > keep) {
        TarnTemporary temporary = machine->temporaries.items[--machine->temporaries.count];
        tarn_struct_release(&(TarnStruct){.fields = (const TarnField[]){temporary.field, {0}}}, temporary.value);
    }
}

static int open_state(lua_State *lua) {
    for (int slot = TARN_SLOT_METATABLES; slot < TARN_SLOT_END; slot++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_HOST);
    tarn_lua_open_sandbox(lua);
    tarn_lua_open_running(lua);
    tarn_lua_open_api(lua);
    for (size_t i = 0; i < TARN_COUNT(chunks); i++) {
        if (luaL_loadbufferx(lua, (const char *)chunks[i].text, *chunks[i].size, chunks[i].name, "t") != LUA_OK) {
            return lua_error(lua);
        }
        lua_pushvalue(lua, -2);
        lua_call(lua, 1, 0);
    }
    return 0;
}

bool tarn_script_machine_start(TarnScriptMachine *machine, TarnError *error) {
    machine->heap = machine->heap ? machine->heap : tarn_heap_create();
    if (!machine->heap) {
        return tarn_fail(error, "scripts cannot run: the system refuses the address space for them");
    }
    tarn_heap_reset(machine->heap, tarn_script_memory_limit);
    machine->heap->machine = machine;
    uint32_t count;
    machine->entries = tarn_script_entries(&count);
    lua_State *lua = lua_newstate(tarn_heap_reallocate, machine->heap, HASH_SEED);
    TARN_REQUIRE(lua);
    lua_pushcfunction(lua, open_state);
    if (lua_pcall(lua, 0, 0, 0) != LUA_OK) {
        return tarn_fail(error, "scripts cannot run: %s", lua_tostring(lua, -1));
    }
    machine->heap->main = lua;
    return true;
}

// Nothing in a state has a finalizer, so it needs no closing.
void tarn_script_machine_free(TarnScriptMachine *machine) {
    tarn_heap_destroy(machine->heap);
    tarn_script_machine_release_temporaries(machine, 0);
    tarn_array_free(&machine->temporaries);
    for (uint32_t i = 0; i < machine->temporary_rooms.count; i++) {
        tarn_buffer_free(&machine->temporary_rooms.items[i]);
    }
    tarn_array_free(&machine->temporary_rooms);
    tarn_array_free(&machine->doomed);
    tarn_map_free(&machine->doomed_indices);
    tarn_map_free(&machine->reported);
    tarn_buffer_free(&machine->text);
    tarn_buffer_free(&machine->heap_copy);
    tarn_buffer_free(&machine->failure.message);
    tarn_buffer_free(&machine->failure.traceback);
}
