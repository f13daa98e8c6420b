// A Lua state with the script API in it. Only this module includes it.
//
// All that lasts from one frame to the next lies in the heap, which holds handles and no pointers to a world.
#pragma once

#include "core/hash.h"
#include "script/binding.h"
#include "script/heap.h"
#include "script/scripts.h"

#include <lauxlib.h>
#include <lua.h>

// Places in the registry.
typedef enum TarnSlot {
    // The metatables of vectors and entities are at this plus their kind.
    TARN_SLOT_METATABLES = LUA_RIDX_LAST + 1,
    TARN_SLOT_VIEW_METATABLE = TARN_SLOT_METATABLES + TARN_KIND_ENTITY + 1,
    TARN_SLOT_ENTITIES, // by index
    TARN_SLOT_TYPES,    // by name
    TARN_SLOT_HOST,     // what C and the Lua half of this module offer each other
    TARN_SLOT_THREADS,  // idle coroutines, by depth
    TARN_SLOT_END
} TarnSlot;

// Every userdata starts with a tag: a TarnScriptKind, or one of these.
enum {
    TARN_TAG_VIEW = TARN_KIND_ANY + 1,
    TARN_TAG_TYPE
};

typedef struct TarnLuaVector {
    uint32_t tag;
    float parts[4];
} TarnLuaVector;

typedef struct TarnLuaEntity {
    uint32_t tag;
    TarnEntity entity;
} TarnLuaEntity;

// A component type, as this state knows it. Lua never frees one.
typedef struct TarnLuaType {
    uint32_t tag;
    bool is_script;
    bool halted; // it ran away, and waits for its file to change
    // Found again by name whenever types have been reloaded; NULL while there is none.
    const TarnComponent *component;
    uint64_t revision;
    char name[];
} TarnLuaType;

// The user values of a type.
enum {
    TARN_TYPE_METATABLE = 1,
    TARN_TYPE_INSTANCES, // by entity index: the tables that stand for components, and are a script's `self`
    TARN_TYPE_STARTED,   // by entity index: the handle of the entity whose script has started
    TARN_TYPE_CLASS      // the table that the script's file returned
};

// On whose behalf code runs. All zero for a file that loads, and for the console.
typedef struct TarnScriptOwner {
    TarnLuaType *type;
    TarnEntity entity;
} TarnScriptOwner;

typedef struct TarnTemporary {
    TarnField field;
    void *value;
} TarnTemporary;

typedef struct TarnScriptFailure {
    const char *path; // NULL if no file of the project was running
    uint32_t line;
    TarnBuffer message;
    TarnBuffer traceback;
} TarnScriptFailure;

typedef struct TarnScriptMachine {
    TarnScriptHeap *heap;
    TarnWorld *world; // NULL while files are only being read for their fields
    const TarnScript *scripts;
    uint32_t script_count;
    const TarnScriptEntry *const *entries;

    TarnScriptOwner owner;
    lua_State *task; // the innermost coroutine that the engine resumed
    uint32_t depth;  // of such coroutines
    uint32_t entered;
    uint32_t open_events;
    TarnEntity leaving; // whose script the world is taking away, perhaps in the midst of destroying a subtree
    bool is_quiet;      // failures are left in `failure`, and not logged
    bool has_failed;
    TarnScriptFailure failure;
    TarnMap reported;
    TARN_ARRAY(TarnTemporary) temporaries;
    TARN_ARRAY(TarnBuffer) temporary_rooms; // by a temporary's place, and kept for the next one there
    TARN_ARRAY(TarnEntity) doomed;          // to destroy when the callback returns
    TarnMap doomed_indices;
    TarnBuffer text;      // for any function, until it calls Lua code
    TarnBuffer heap_copy; // while it is being hashed
    TarnRandom random;    // for want of a world

    // Shared with the watchdog's signal handler.
    lua_State *volatile running; // NULL outside callbacks
    volatile uint32_t ticks;
    volatile uint32_t engine_calls; // odd during one
    volatile bool stopping;
    uint32_t engine_calls_at_tick;
    uint32_t ticks_in_call;
    bool has_reported_stop;
    bool is_watched;
} TarnScriptMachine;

static inline TarnScriptMachine *tarn_script_machine_of(lua_State *lua) {
    return tarn_heap_of(lua)->machine;
}

static inline lua_Integer tarn_lua_handle(TarnEntity entity) {
    return (lua_Integer)((uint64_t)entity.generation << 32 | entity.index);
}

static inline uint32_t tarn_lua_tag(lua_State *lua, int index) {
    return lua_type(lua, index) == LUA_TUSERDATA ? *(const uint32_t *)lua_touserdata(lua, index) : TARN_KIND_NIL;
}

static inline bool tarn_kind_is_vector(uint32_t kind) {
    return kind >= TARN_KIND_VEC2 && kind <= TARN_KIND_COLOR;
}

static inline uint32_t tarn_kind_part_count(uint32_t kind) {
    return kind == TARN_KIND_VEC2 ? 2 : kind == TARN_KIND_VEC3 ? 3 : 4;
}

// signature.c
extern const char *const tarn_script_kind_names[];

// machine.c
// Makes a new Lua state, in the heap that the machine has or in a new one.
bool tarn_script_machine_start(TarnScriptMachine *machine, TarnError *error);
void tarn_script_machine_free(TarnScriptMachine *machine);
// Pushes a function of the Lua half.
void tarn_lua_push_host(lua_State *lua, const char *name);
// Unlike lua_pushstring, it leaves the same heap wherever the text lies.
void tarn_lua_push_text(lua_State *lua, const char *text);
__attribute__((noreturn)) void tarn_lua_fail(lua_State *lua, const char *format, ...) TARN_PRINTF(2, 3);
// "a string", "a Vec3", for messages.
const char *tarn_lua_describe(lua_State *lua, int index);
// Sets a function in the table on top. It is a closure, so that as a key it hashes alike in every run.
void tarn_lua_set_function(lua_State *lua, const char *name, lua_CFunction function);
// Zeroed memory that is released, as a value of `field` unless that is NULL, when the API call or the callback ends.
void *tarn_script_machine_temporary(TarnScriptMachine *machine, const TarnField *field, size_t size);
void tarn_script_machine_release_temporaries(TarnScriptMachine *machine, uint32_t keep);

// sandbox.c, with the host table on top
void tarn_lua_open_sandbox(lua_State *lua);
// trigonometry.c, with `math` on top
void tarn_lua_open_trigonometry(lua_State *lua);

// run.c
extern size_t tarn_script_memory_limit;
// With the host table on top.
void tarn_lua_open_running(lua_State *lua);
// Calls `work` protected, so that it can use Lua.
void tarn_script_machine_enter(TarnScriptMachine *machine, void (*work)(lua_State *lua, void *context), void *context);
// Pops a function and its arguments, and runs it as a coroutine that may wait. An error is reported, and gives false.
bool tarn_lua_run(lua_State *lua, TarnScriptOwner owner, int argument_count);
// Pops a coroutine that waits, and goes on with it.
void tarn_lua_resume(lua_State *lua, TarnScriptOwner owner);

// report.c
// Fills machine->failure from a coroutine that has stopped, and logs it unless that has been done. With a NULL message
// it takes the error on top of the coroutine.
void tarn_script_machine_report(TarnScriptMachine *machine, lua_State *thread, const char *message);

// api/log.c
// Pushes the values from `first` on as one string, the way `print` shows them.
void tarn_lua_push_shown(lua_State *lua, int first);

// api/saves.c
void tarn_lua_push_json(lua_State *lua, const TarnJson *json);

// call.c
void tarn_lua_open_api(lua_State *lua);
// Reads the member that the key at 2 names of the object at 1, whose members are upvalue 1. False if there is none.
bool tarn_lua_get_member(lua_State *lua);
// The same for setting it to the value at 3.
bool tarn_lua_set_member(lua_State *lua);
void tarn_lua_suggest_members(const char *owner, TarnSuggestion *suggestion);

// vectors.c, entities.c, views.c: each fills the metatable on top, with the table of members below it if it has one
void tarn_lua_open_vector(lua_State *lua);
void tarn_lua_open_entity(lua_State *lua);
void tarn_lua_open_view(lua_State *lua);

// vectors.c
void tarn_lua_push_vector(lua_State *lua, uint32_t kind, const float *parts);
// From a vector of that kind, or a table of some of its parts, or for a colour "#rrggbb". False if it is none of these.
// `parts` has room for four.
bool tarn_lua_read_vector(lua_State *lua, int index, uint32_t kind, float *parts);

// values.c
void tarn_lua_push_value(lua_State *lua, const TarnScriptValue *value);
// Lists and structs come as plain tables.
void tarn_lua_push_field(lua_State *lua, const TarnField *field, const void *member);
void tarn_lua_push_struct(lua_State *lua, const TarnStruct *type, const void *value);
// Raises an error that starts with `owner` and the field's name, and then leaves the member as it was. Runs no script.
void tarn_lua_read_field(lua_State *lua, int index, const char *owner, const TarnField *field, void *member);
// Sets the fields that the table names. An error leaves the value partly set.
void tarn_lua_read_struct(lua_State *lua, int index, const char *owner, const TarnStruct *type, void *value);
__attribute__((noreturn)) void tarn_lua_fail_no_field(lua_State *lua, const TarnStruct *type, int key);

// entities.c
void tarn_lua_push_entity(lua_State *lua, TarnEntity entity);
// Raises an error if it has been destroyed.
void tarn_lua_check_alive(lua_State *lua, TarnEntity entity);
// Pushes the type, making it if need be.
TarnLuaType *tarn_lua_push_type(lua_State *lua, const TarnComponent *component);
const TarnComponent *tarn_lua_type_component(TarnLuaType *type);
// Pushes the one table that stands for the entity's component of the type at `type_index`.
void tarn_lua_push_instance(lua_State *lua, int type_index, TarnEntity entity);
// The same, or nil if the entity has no such component.
void tarn_lua_push_component(lua_State *lua, TarnEntity entity, const TarnComponent *component);
// All zero unless it is such a table.
TarnScriptOwner tarn_lua_to_instance(lua_State *lua, int index);
// Raise an error if the entity, its component or the type has gone.
const void *tarn_lua_instance_value(lua_State *lua, TarnScriptOwner instance);
void *tarn_lua_instance_write(lua_State *lua, TarnScriptOwner instance);

// views.c
// The value itself, if that is a view of a struct of this type; else NULL.
const void *tarn_lua_viewed_struct(lua_State *lua, int index, const TarnStruct *type);
// Pushes a value that reads and writes a list or struct field in place.
void tarn_lua_push_view(lua_State *lua, TarnScriptOwner instance, const TarnField *field);
// Pushes a plain copy of the view or component at `index`. False, with nothing pushed, if it is neither.
bool tarn_lua_push_plain(lua_State *lua, int index);

// callbacks.c
// Destroys the entity when the running callback returns.
void tarn_script_machine_doom(TarnScriptMachine *machine, TarnEntity entity);
bool tarn_script_machine_is_doomed(const TarnScriptMachine *machine, TarnEntity entity);
// Does so now, unless a callback is still running.
void tarn_lua_destroy_doomed(lua_State *lua);
// Calls on_start unless that has been done.
void tarn_lua_start(lua_State *lua, int type_index, TarnEntity entity);
// Calls on_destroy if the script has started, and ends its tasks.
void tarn_lua_finish(lua_State *lua, const TarnComponent *component, TarnEntity entity);
// Pushes the method of the script at `type_index`, if it has one and is not halted.
bool tarn_lua_push_method(lua_State *lua, int type_index, const char *name);
// Calls a method of each enabled script on the entity with the values on top, which stay. Returns how many have it.
uint32_t tarn_lua_send(lua_State *lua, TarnEntity entity, const char *method, int argument_count);

// play.c
// NULL unless the world runs scripts.
TarnScriptMachine *tarn_world_machine(const TarnWorld *world);
// Starts the state if need be, and loads what has changed.
TarnScriptMachine *tarn_world_ready_machine(TarnWorld *world, TarnError *error);
// Lets go of every component type, in all worlds.
void tarn_script_worlds_detach(void);

// state.c
void tarn_script_machine_hash(TarnScriptMachine *machine, TarnHasher *hasher);
void tarn_script_machine_save(const TarnScriptMachine *machine, TarnBuffer *bytes);
bool tarn_script_machine_restore(TarnScriptMachine *machine, const char *bytes, size_t size, TarnError *error);

// definition.c
// Loads one of the machine's scripts, and fills its role, order, component and type memory. After a failure see
// machine->failure; `warning` may be filled after a success.
bool tarn_script_define(TarnScriptMachine *machine, TarnScript *script, TarnError *warning);
void tarn_script_free_type(TarnScript *script);
