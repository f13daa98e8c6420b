// Saves, restores and hashes a Lua state.
#include "core/memory.h"
#include "core/platform_script.h"
#include "script/machine.h"

#include <string.h>

// A saved state is the heap's address, and then its bytes.
void tarn_script_machine_save(const TarnScriptMachine *machine, TarnBuffer *bytes) {
    const TarnScriptHeap *heap = machine->heap;
    if (heap && heap->main) {
        tarn_buffer_append(bytes, (const void *)&heap, sizeof(void *));
        tarn_buffer_append(bytes, heap, heap->top);
    }
}

bool tarn_script_machine_restore(TarnScriptMachine *machine, const char *bytes, size_t size, TarnError *error) {
    if (size == 0) {
        if (machine->heap) {
            machine->heap->main = NULL;
        }
        return true;
    }
    TarnScriptHeap *address = NULL;
    TarnScriptHeap saved = {0};
    if (size >= sizeof(void *) + sizeof saved) {
        memcpy((void *)&address, bytes, sizeof(void *));
        memcpy(&saved, bytes + sizeof(void *), sizeof saved);
    }
    if (!address || saved.top != size - sizeof(void *)) {
        return tarn_fail(error, "the saved state of the scripts is damaged");
    }
    if (saved.scripts_revision != tarn_scripts_revision()) {
        return tarn_fail(error, "the scripts have changed since this state was saved");
    }
    if (address != machine->heap) {
        if (!tarn_address_space_reserve_at(address, TARN_HEAP_SPACE)) {
            return tarn_fail(error, "the saved state of the scripts belongs to another world, which still exists");
        }
        tarn_heap_destroy(machine->heap);
        machine->heap = address;
    }
    memcpy(address, bytes + sizeof(void *), saved.top);
    address->machine = machine;
    uint32_t count;
    machine->entries = tarn_script_entries(&count);
    return true;
}

// The walk's places on the stack: each object that has been met, to its number, and the reverse.
enum {
    NUMBERS = 2,
    OBJECTS
};

typedef struct Walk {
    lua_State *lua;
    TarnHasher *hasher;
    lua_Integer count;
} Walk;

static void add_integer(const Walk *walk, lua_Integer value) {
    tarn_hasher_add(walk->hasher, &value, sizeof value);
}

static lua_Integer number_of_object(Walk *walk) {
    lua_State *lua = walk->lua;
    lua_pushvalue(lua, -1);
    lua_rawget(lua, NUMBERS);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number == 0) {
        number = ++walk->count;
        lua_pushvalue(lua, -1);
        lua_pushinteger(lua, number);
        lua_rawset(lua, NUMBERS);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, OBJECTS, number);
    }
    return number;
}

// Pops it. An object counts by the order in which it was met, and is opened later.
static void add_value(Walk *walk) {
    lua_State *lua = walk->lua;
    int type = lua_type(lua, -1);
    uint32_t tag = tarn_lua_tag(lua, -1);
    add_integer(walk, type + 16 * tag);
    if (type == LUA_TBOOLEAN || lua_isinteger(lua, -1)) {
        add_integer(walk, type == LUA_TBOOLEAN ? lua_toboolean(lua, -1) : lua_tointeger(lua, -1));
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(lua, -1);
        tarn_hasher_add(walk->hasher, &number, sizeof number);
    } else if (type == LUA_TSTRING) {
        size_t size = 0;
        const char *text = lua_tolstring(lua, -1, &size);
        add_integer(walk, (lua_Integer)size);
        tarn_hasher_add(walk->hasher, text, size);
    } else if (tag > TARN_KIND_NIL && tag <= TARN_KIND_ENTITY) {
        tarn_hasher_add(walk->hasher, lua_touserdata(lua, -1), lua_rawlen(lua, -1));
    } else if (type == LUA_TTABLE || type == LUA_TTHREAD || tag == TARN_TAG_TYPE ||
               (type == LUA_TFUNCTION && !lua_iscfunction(lua, -1))) {
        add_integer(walk, number_of_object(walk));
    }
    lua_pop(lua, 1);
}

static void open_thread(Walk *walk, lua_State *thread) {
    lua_Debug frame;
    add_integer(walk, lua_status(thread));
    for (int level = 0; lua_status(thread) == LUA_YIELD && lua_getstack(thread, level, &frame); level++) {
        // From its function's start, so that an edit above it does not count.
        lua_getinfo(thread, "Sl", &frame);
        add_integer(walk, frame.currentline - frame.linedefined);
        const char *name = NULL;
        for (int local = 1; lua_checkstack(thread, 1) && (name = lua_getlocal(thread, &frame, local)); local++) {
            lua_xmove(thread, walk->lua, 1);
            // A slot that has no name may hold anything.
            if (strstr(name, "temporary")) {
                lua_pop(walk->lua, 1);
            } else {
                add_value(walk);
            }
        }
    }
}

static void open_object(Walk *walk, int index) {
    lua_State *lua = walk->lua;
    if (lua_istable(lua, index)) {
        for (lua_pushnil(lua); lua_next(lua, index);) {
            add_value(walk);
            lua_pushvalue(lua, -1);
            add_value(walk);
        }
        if (lua_getmetatable(lua, index)) {
            add_value(walk);
        }
    } else if (lua_isfunction(lua, index)) {
        for (int upvalue = 1; lua_getupvalue(lua, index, upvalue); upvalue++) {
            add_value(walk);
        }
    } else if (lua_isthread(lua, index)) {
        open_thread(walk, lua_tothread(lua, index));
    } else {
        add_integer(walk, ((const TarnLuaType *)lua_touserdata(lua, index))->halted);
        for (int value = TARN_TYPE_INSTANCES; value <= TARN_TYPE_CLASS; value++) {
            lua_getiuservalue(lua, index, value);
            add_value(walk);
        }
    }
    add_integer(walk, -1);
}

static int walk_state(lua_State *lua) {
    Walk walk = {lua, lua_touserdata(lua, 1), 0};
    lua_newtable(lua);
    lua_newtable(lua);
    // The API is no state, and a recording should outlast its growth.
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_HOST);
    lua_pushinteger(lua, -1);
    lua_rawset(lua, NUMBERS);
    tarn_lua_push_host(lua, "api");
    lua_pushinteger(lua, -1);
    lua_rawset(lua, NUMBERS);
    lua_pushglobaltable(lua);
    add_value(&walk);
    // The other types hold only views of components, which a mere look makes.
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_TYPES);
    for (uint32_t i = 0; i < tarn_script_count(); i++) {
        if (tarn_script_at(i)->role == TARN_SCRIPT_COMPONENT) {
            lua_getfield(lua, -1, tarn_script_at(i)->component->type.name);
            add_value(&walk);
        }
    }
    lua_pop(lua, 1);
    tarn_lua_push_host(lua, "state");
    add_value(&walk);
    for (lua_Integer number = 1; number <= walk.count; number++) {
        lua_rawgeti(lua, OBJECTS, number);
        open_object(&walk, OBJECTS + 1);
        lua_settop(lua, OBJECTS);
    }
    return 0;
}

// The bytes hold addresses, so this walks the values. That allocates, which would change the order of later tables, so
// the heap is put back afterwards.
void tarn_script_machine_hash(TarnScriptMachine *machine, TarnHasher *hasher) {
    TarnScriptHeap *heap = machine->heap;
    if (!heap || !heap->main) {
        return;
    }
    size_t size = heap->top;
    // With room to spare, as the heap's top wanders between collections.
    if (size >= machine->heap_copy.capacity) {
        tarn_buffer_reserve(&machine->heap_copy, 2 * size);
    }
    const char *copy = memcpy(machine->heap_copy.data, heap, size);
    heap->limit = TARN_HEAP_SPACE;
    lua_gc(heap->main, LUA_GCSTOP);
    lua_pushcfunction(heap->main, walk_state);
    lua_pushlightuserdata(heap->main, hasher);
    lua_pcall(heap->main, 1, 0, 0);
    memcpy(heap, copy, size);
}
