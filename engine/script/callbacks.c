// The life of one script on one entity: its start, what it is told, and its end.
#include "ecs/scene_entity.h"
#include "script/machine.h"

#include <string.h>

TARN_SCRIPT_CALLBACK(on_start, "on_start()",
                     "Once, before any other callback, when the entity and the script are first enabled.");
TARN_SCRIPT_CALLBACK(on_update, "on_update(dt: number, real_dt: number)",
                     "Each frame. While the game is paused dt is 0, and real_dt goes on.");
TARN_SCRIPT_CALLBACK(on_fixed_update, "on_fixed_update(dt: number)",
                     "60 times in a second of game time, before physics.");
TARN_SCRIPT_CALLBACK(on_late_update, "on_late_update(dt: number, real_dt: number)",
                     "Each frame, after all else has moved. Cameras follow here.");
TARN_SCRIPT_CALLBACK(on_destroy, "on_destroy()", "Before the entity is destroyed, or the script is removed from it.");

bool tarn_lua_push_method(lua_State *lua, int type_index, const char *name) {
    const TarnLuaType *type = lua_touserdata(lua, type_index);
    int top = lua_gettop(lua);
    bool is_found = !type->halted && lua_getiuservalue(lua, type_index, TARN_TYPE_CLASS) == LUA_TTABLE &&
                    lua_getfield(lua, -1, name) == LUA_TFUNCTION;
    if (is_found) {
        lua_copy(lua, -1, top + 1);
    }
    lua_settop(lua, top + is_found);
    return is_found;
}

// Calls it with `self`, and the values that end at `last`.
static bool call_method(lua_State *lua, int type_index, TarnEntity entity, const char *name, int last, int count) {
    luaL_checkstack(lua, count + 8, NULL);
    if (!tarn_lua_push_method(lua, type_index, name)) {
        return false;
    }
    tarn_lua_push_instance(lua, type_index, entity);
    for (int index = last - count + 1; index <= last; index++) {
        lua_pushvalue(lua, index);
    }
    tarn_lua_run(lua, (TarnScriptOwner){lua_touserdata(lua, type_index), entity}, count + 1);
    return true;
}

// Returns whether the mark was another.
static bool mark_started(lua_State *lua, int type_index, TarnEntity entity, bool started) {
    lua_getiuservalue(lua, type_index, TARN_TYPE_STARTED);
    lua_rawgeti(lua, -1, entity.index);
    bool changes = (lua_tointeger(lua, -1) == tarn_lua_handle(entity)) != started;
    if (changes) {
        lua_pushinteger(lua, started ? tarn_lua_handle(entity) : 0);
        lua_rawseti(lua, -3, entity.index);
    }
    lua_pop(lua, 2);
    return changes;
}

void tarn_lua_start(lua_State *lua, int type_index, TarnEntity entity) {
    if (mark_started(lua, type_index, entity, true)) {
        // From here on, its place among the instances is its own.
        tarn_lua_push_instance(lua, type_index, entity);
        lua_pop(lua, 1);
        call_method(lua, type_index, entity, "on_start", 0, 0);
    }
}

void tarn_lua_finish(lua_State *lua, const TarnComponent *component, TarnEntity entity) {
    tarn_lua_push_type(lua, component);
    int type_index = lua_gettop(lua);
    if (mark_started(lua, type_index, entity, false)) {
        call_method(lua, type_index, entity, "on_destroy", 0, 0);
    }
    lua_getiuservalue(lua, type_index, TARN_TYPE_INSTANCES);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, entity.index);
    lua_pop(lua, 2);
}

static uint32_t scripts_of(lua_State *lua, TarnEntity entity, const TarnComponent *components[TARN_MAX_COMPONENTS]) {
    uint32_t count =
        tarn_entity_components(tarn_script_machine_of(lua)->world, entity, components, TARN_MAX_COMPONENTS);
    uint32_t kept = 0;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_TYPES);
    for (uint32_t i = 0; i < count; i++) {
        lua_getfield(lua, -1, components[i]->type.name);
        const TarnLuaType *type = lua_touserdata(lua, -1);
        if (type && type->is_script) {
            components[kept++] = components[i];
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return kept;
}

static bool is_running(const TarnWorld *world, TarnEntity entity, const TarnComponent *component) {
    return tarn_component_is_enabled(world, entity, component) && tarn_entity_is_active(world, entity);
}

uint32_t tarn_lua_send(lua_State *lua, TarnEntity entity, const char *method, int argument_count) {
    const TarnWorld *world = tarn_script_machine_of(lua)->world;
    const TarnComponent *components[TARN_MAX_COMPONENTS];
    int last = lua_gettop(lua);
    uint32_t count = scripts_of(lua, entity, components);
    uint32_t called = 0;
    for (uint32_t i = 0; i < count; i++) {
        tarn_lua_push_type(lua, components[i]);
        if (is_running(world, entity, components[i])) {
            tarn_lua_start(lua, last + 1, entity);
        }
        if (is_running(world, entity, components[i])) {
            called += call_method(lua, last + 1, entity, method, last, argument_count);
        }
        lua_settop(lua, last);
    }
    return called;
}

void tarn_script_machine_doom(TarnScriptMachine *machine, TarnEntity entity) {
    if (tarn_map_put(&machine->doomed_indices, tarn_number_key((uint64_t)tarn_lua_handle(entity)), 0)) {
        tarn_array_push(&machine->doomed, entity);
    }
}

bool tarn_script_machine_is_doomed(const TarnScriptMachine *machine, TarnEntity entity) {
    for (; machine->doomed.count > 0 && !tarn_entity_is_null(entity);
         entity = tarn_entity_parent(machine->world, entity)) {
        if (tarn_map_find(&machine->doomed_indices, tarn_number_key((uint64_t)tarn_lua_handle(entity)))) {
            return true;
        }
    }
    return false;
}

// While the subtree is still whole, and before anything in the world has to wait.
static void finish_subtree(lua_State *lua, TarnEntity root) {
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    uint32_t count = 0;
    TARN_EACH_IN_SUBTREE(entity, machine->world, root) {
        count++;
    }
    uint32_t temporary_count = machine->temporaries.count;
    TarnEntity *entities = tarn_script_machine_temporary(machine, NULL, count * sizeof(TarnEntity));
    count = 0;
    TARN_EACH_IN_SUBTREE(entity, machine->world, root) {
        entities[count++] = entity;
    }
    for (uint32_t i = 0; i < count; i++) {
        const TarnComponent *components[TARN_MAX_COMPONENTS];
        uint32_t script_count = scripts_of(lua, entities[i], components);
        // An on_destroy may have rescued a child.
        for (uint32_t j = 0; j < script_count && tarn_entity_is_within(machine->world, entities[i], root); j++) {
            tarn_lua_finish(lua, components[j], entities[i]);
        }
    }
    tarn_script_machine_release_temporaries(machine, temporary_count);
}

void tarn_lua_destroy_doomed(lua_State *lua) {
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    if (machine->doomed.count == 0 || machine->depth > 0 || machine->entered > 1 || machine->open_events > 0) {
        return;
    }
    for (uint32_t i = 0; i < machine->doomed.count; i++) {
        TarnEntity entity = machine->doomed.items[i];
        if (tarn_entity_is_alive(machine->world, entity)) {
            finish_subtree(lua, entity);
            tarn_entity_destroy(machine->world, entity);
        }
        tarn_map_remove(&machine->doomed_indices, tarn_number_key((uint64_t)tarn_lua_handle(entity)));
    }
    machine->doomed.count = 0;
}

typedef struct Notice {
    TarnEntity entity;
    const char *callback;
    const TarnScriptValue *arguments;
    uint32_t count;
} Notice;

static void deliver(lua_State *lua, void *context) {
    const Notice *notice = context;
    const TarnComponent *components[TARN_MAX_COMPONENTS];
    if (scripts_of(lua, notice->entity, components) == 0) {
        return;
    }
    for (uint32_t i = 0; i < notice->count; i++) {
        tarn_lua_push_value(lua, &notice->arguments[i]);
    }
    tarn_lua_send(lua, notice->entity, notice->callback, (int)notice->count);
    tarn_lua_destroy_doomed(lua);
}

void tarn_script_notify(TarnWorld *world, TarnEntity entity, const char *callback, const TarnScriptValue *arguments,
                        uint32_t count) {
    TarnScriptMachine *machine = tarn_script_is_running(world) ? tarn_world_ready_machine(world, NULL) : NULL;
    if (machine && count <= TARN_SCRIPT_MAX_PARAMETERS) {
        tarn_script_machine_enter(machine, deliver, &(Notice){entity, callback, arguments, count});
    }
}

void tarn_script_begin_event(TarnWorld *world) {
    TarnScriptMachine *machine = tarn_world_machine(world);
    if (machine) {
        machine->open_events++;
    }
}

static void destroy_doomed(lua_State *lua, void *context) {
    (void)context;
    tarn_lua_destroy_doomed(lua);
}

void tarn_script_end_event(TarnWorld *world) {
    TarnScriptMachine *machine = tarn_world_machine(world);
    if (!machine || machine->open_events == 0) {
        return;
    }
    machine->open_events--;
    if (machine->doomed.count > 0) {
        tarn_script_machine_enter(machine, destroy_doomed, NULL);
    }
}

bool tarn_script_is_running(const TarnWorld *world) {
    return tarn_world_machine(world) != NULL;
}

size_t tarn_script_memory(const TarnWorld *world) {
    const TarnScriptMachine *machine = tarn_world_machine(world);
    return machine ? machine->heap->used : 0;
}

static int evaluate(lua_State *lua) {
    TarnBuffer *result = lua_touserdata(lua, 1);
    size_t size = 0;
    const char *code = lua_tolstring(lua, 2, &size);
    const char *expression = lua_pushfstring(lua, "return %s", code);
    if (luaL_loadbufferx(lua, expression, strlen(expression), "=console", "t") != LUA_OK &&
        luaL_loadbufferx(lua, code, size, "=console", "t") != LUA_OK) {
        return lua_error(lua);
    }
    int first = lua_gettop(lua);
    lua_call(lua, 0, LUA_MULTRET);
    luaL_checkstack(lua, 4, NULL);
    for (int index = lua_gettop(lua); index >= first; index--) {
        if (tarn_lua_push_plain(lua, index)) {
            lua_replace(lua, index);
        }
    }
    tarn_lua_push_shown(lua, first);
    const char *shown = lua_tolstring(lua, -1, &size);
    tarn_buffer_append(result, shown, size);
    return 0;
}

typedef struct Evaluation {
    const char *code;
    TarnBuffer *result;
    bool succeeded;
} Evaluation;

static void run_evaluation(lua_State *lua, void *context) {
    Evaluation *evaluation = context;
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    lua_pushcfunction(lua, evaluate);
    lua_pushlightuserdata(lua, evaluation->result);
    tarn_lua_push_text(lua, evaluation->code);
    machine->is_quiet = true;
    evaluation->succeeded = tarn_lua_run(lua, (TarnScriptOwner){0}, 2);
    machine->is_quiet = false;
    tarn_lua_destroy_doomed(lua);
}

bool tarn_script_evaluate(TarnWorld *world, const char *code, TarnBuffer *result, TarnError *error) {
    TarnScriptMachine *machine = tarn_world_ready_machine(world, error);
    if (!machine) {
        return false;
    }
    Evaluation evaluation = {code, result, false};
    tarn_script_machine_enter(machine, run_evaluation, &evaluation);
    machine->is_quiet = false;
    return evaluation.succeeded || tarn_fail(error, "%s", tarn_buffer_text(&machine->failure.message));
}
