// Runs scripts' code as coroutines, and stops what does not end.
//
// Counting instructions would slow every script, so a timer signal sets the hook only once a callback is overdue. The
// hook then raises an error at every instruction, which no pcall can outlast.
#include "core/platform_script.h"
#include "script/machine.h"

#define TICK_SECONDS 0.05
// A library function that runs no instruction, such as a slow string.find, is left by force after this many more.
#define GRACE_TICKS 40
#define ENGINE_CALL_ALLOWANCE 20
// What a script that ran away still holds must not starve the others.
#define MEMORY_HEADROOM (tarn_script_memory_limit / 4)

size_t tarn_script_memory_limit = TARN_SCRIPT_MEMORY;
static double time_limit = TARN_SCRIPT_SECONDS;
static uint32_t tick_limit = (uint32_t)(TARN_SCRIPT_SECONDS / TICK_SECONDS);
static TarnScriptMachine *volatile watched;

void tarn_script_set_limits(double seconds, size_t memory) {
    time_limit = seconds;
    tick_limit = (uint32_t)(seconds / TICK_SECONDS);
    tarn_script_memory_limit = memory;
}

static void raise_stop(lua_State *lua, lua_Debug *event) {
    (void)event;
    tarn_script_machine_of(lua)->ticks = tick_limit;
    lua_pushboolean(lua, false);
    lua_error(lua);
}

static void on_tick(void) {
    TarnScriptMachine *machine = watched;
    lua_State *lua = machine ? machine->running : NULL;
    if (!lua) {
        return;
    }
    // One long call of the engine, such as the loading of a model, is not the script's fault.
    uint32_t calls = machine->engine_calls;
    bool in_engine = calls & 1;
    machine->ticks_in_call = in_engine && calls == machine->engine_calls_at_tick ? machine->ticks_in_call + 1 : 0;
    machine->engine_calls_at_tick = calls;
    bool is_excused = machine->ticks_in_call > 0 && machine->ticks_in_call < tick_limit * ENGINE_CALL_ALLOWANCE;
    if (is_excused || ++machine->ticks <= tick_limit) {
        return;
    }
    machine->stopping = true;
    lua_sethook(lua, raise_stop, LUA_MASKCOUNT, 1);
    if (machine->ticks > tick_limit + GRACE_TICKS && !in_engine) {
        raise_stop(lua, NULL);
    }
}

static inline void switch_to(TarnScriptMachine *machine, lua_State *thread) {
    machine->running = thread;
    if (machine->stopping && thread) {
        lua_sethook(thread, raise_stop, LUA_MASKCOUNT, 1);
    }
}

static inline int resume(TarnScriptMachine *machine, lua_State *thread, lua_State *from, int argument_count,
                         int *results) {
    lua_State *outer = machine->running;
    machine->engine_calls &= ~1u;
    switch_to(machine, thread);
    int status = lua_resume(thread, from, argument_count, results);
    switch_to(machine, outer);
    return status;
}

static void report_end(TarnScriptMachine *machine, lua_State *thread, int status) {
    TarnLuaType *type = machine->owner.type;
    TarnError cause;
    if (machine->stopping) {
        tarn_fail(&cause, "it ran for more than %s seconds without returning or waiting, and may be an endless loop",
                  tarn_double_text(time_limit).text);
    } else if (status == LUA_ERRMEM) {
        tarn_fail(&cause, "out of memory: scripts may hold %zu MiB in all", tarn_script_memory_limit >> 20);
        size_t limit = machine->heap->limit + MEMORY_HEADROOM;
        machine->heap->limit = limit < 2 * tarn_script_memory_limit ? limit : 2 * tarn_script_memory_limit;
    } else {
        tarn_script_machine_report(
            machine, thread, status == LUA_YIELD ? "coroutine.yield needs a coroutine; to wait, call tarn.wait" : NULL);
        return;
    }
    if (machine->has_reported_stop) {
        return;
    }
    machine->has_reported_stop = machine->stopping;
    TarnError message = cause;
    if (type) {
        type->halted = true;
        tarn_fail(&message, "%s. %s is stopped until its file changes", cause.message, type->name);
    }
    tarn_script_machine_report(machine, thread, message.message);
}

static inline int run_task(TarnScriptMachine *machine, lua_State *lua, lua_State *thread, TarnScriptOwner owner,
                           int argument_count) {
    if (!machine->is_watched) {
        machine->is_watched = true;
        watched = machine;
        tarn_watchdog_start(TICK_SECONDS, on_tick);
    }
    TarnScriptOwner outer_owner = machine->owner;
    lua_State *outer_task = machine->task;
    uint32_t was_in_engine = machine->engine_calls & 1;
    uint32_t temporary_count = machine->temporaries.count;
    machine->owner = owner;
    machine->task = thread;
    machine->depth++;
    int results = 0;
    int status = resume(machine, thread, lua, argument_count, &results);
    machine->engine_calls |= was_in_engine;
    // tarn.wait yields the coroutine itself.
    bool waits = status == LUA_YIELD && results == 1 && lua_tothread(thread, -1) == thread;
    if (status != LUA_OK && !waits) {
        report_end(machine, thread, status);
        status = LUA_ERRRUN;
    } else if (results > 0) {
        lua_pop(thread, results);
    }
    if (machine->temporaries.count > temporary_count) {
        tarn_script_machine_release_temporaries(machine, temporary_count);
    }
    machine->owner = outer_owner;
    machine->task = outer_task;
    if (--machine->depth == 0) {
        if (machine->stopping && status != LUA_ERRRUN) {
            lua_sethook(thread, NULL, 0, 0);
        }
        machine->ticks = 0;
        machine->stopping = false;
        machine->has_reported_stop = false;
    }
    return status;
}

// A coroutine that returns without having waited serves the next callback at the same depth.
bool tarn_lua_run(lua_State *lua, TarnScriptOwner owner, int argument_count) {
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    if (machine->depth >= TARN_MAX_TASK_DEPTH) {
        tarn_lua_fail(lua, "events and tasks nest more than %d deep", TARN_MAX_TASK_DEPTH);
    }
    lua_State **idle = &machine->heap->idle_threads[machine->depth];
    if (!*idle) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_THREADS);
        lua_State *made = lua_newthread(lua);
        lua_sethook(made, NULL, 0, 0);
        lua_rawseti(lua, -2, machine->depth + 1);
        lua_pop(lua, 1);
        *idle = made;
    }
    lua_State *thread = *idle;
    if (argument_count >= LUA_MINSTACK - 1 && !lua_checkstack(thread, argument_count + 1)) {
        tarn_lua_fail(lua, "too many arguments");
    }
    lua_xmove(lua, thread, argument_count + 1);
    int status = run_task(machine, lua, thread, owner, argument_count);
    if (status != LUA_OK || machine->stopping) {
        *idle = NULL;
    }
    return status != LUA_ERRRUN;
}

void tarn_lua_resume(lua_State *lua, TarnScriptOwner owner) {
    lua_State *thread = lua_tothread(lua, -1);
    if (thread && lua_status(thread) == LUA_YIELD) {
        run_task(tarn_script_machine_of(lua), lua, thread, owner, 0);
    }
    lua_pop(lua, 1);
}

typedef struct Entry {
    void (*work)(lua_State *lua, void *context);
    void *context;
} Entry;

static int do_work(lua_State *lua) {
    const Entry *entry = lua_touserdata(lua, 1);
    lua_pop(lua, 1);
    entry->work(lua, entry->context);
    return 0;
}

void tarn_script_machine_enter(TarnScriptMachine *machine, void (*work)(lua_State *lua, void *context), void *context) {
    lua_State *lua = machine->running ? machine->running : machine->heap->main;
    if (!lua_checkstack(lua, 2)) {
        return;
    }
    uint32_t temporary_count = machine->temporaries.count;
    machine->entered++;
    lua_pushcfunction(lua, do_work);
    lua_pushlightuserdata(lua, &(Entry){work, context});
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK) {
        tarn_script_machine_report(machine, lua, NULL);
        lua_pop(lua, 1);
    }
    tarn_script_machine_release_temporaries(machine, temporary_count);
    if (--machine->entered == 0 && machine->is_watched) {
        tarn_watchdog_stop();
        machine->is_watched = false;
        watched = NULL;
    }
}

// host.run(owner, function, ...)
static int host_run(lua_State *lua) {
    lua_pushboolean(lua, tarn_lua_run(lua, tarn_lua_to_instance(lua, 1), lua_gettop(lua) - 2));
    return 1;
}

// The coroutine that tarn.wait may suspend, if the caller is one.
static int host_task(lua_State *lua) {
    if (tarn_script_machine_of(lua)->task != lua || !lua_isyieldable(lua)) {
        return 0;
    }
    lua_pushthread(lua);
    return 1;
}

static int host_owner(lua_State *lua) {
    TarnScriptOwner owner = tarn_script_machine_of(lua)->owner;
    const TarnComponent *component = owner.type ? tarn_lua_type_component(owner.type) : NULL;
    if (!component) {
        return 0;
    }
    tarn_lua_push_type(lua, component);
    tarn_lua_push_instance(lua, lua_gettop(lua), owner.entity);
    return 1;
}

// Whether the tasks and subscriptions of an owner, which may be nil, go on.
static int host_is_current(lua_State *lua) {
    TarnScriptOwner owner = tarn_lua_to_instance(lua, 1);
    const TarnComponent *component = owner.type ? tarn_lua_type_component(owner.type) : NULL;
    if (component && !owner.type->halted) {
        tarn_lua_push_component(lua, owner.entity, component);
    } else {
        lua_pushnil(lua);
    }
    lua_pushboolean(lua, !owner.type || lua_rawequal(lua, 1, -1));
    return 1;
}

static int host_is_stopping(lua_State *lua) {
    lua_pushboolean(lua, tarn_script_machine_of(lua)->stopping);
    return 1;
}

// Hooks stay off in a coroutine that the hook has ended, so none of its code may run again.
static int host_was_stopped(lua_State *lua) {
    lua_State *thread = lua_tothread(lua, 1);
    lua_pushboolean(lua, thread && lua_gethook(thread) != NULL);
    return 1;
}

// Calls one of Lua's own functions that runs a coroutine, such that the watchdog knows which one runs.
static int call_in_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    lua_State *thread = lua_tothread(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    // It must outlive the call, whatever that does to its arguments.
    lua_pushvalue(lua, 2);
    lua_insert(lua, 1);
    if (thread == lua) {
        lua_call(lua, lua_gettop(lua) - 2, LUA_MULTRET);
        return lua_gettop(lua) - 1;
    }
    switch_to(machine, thread);
    int status = lua_pcall(lua, lua_gettop(lua) - 2, LUA_MULTRET, 0);
    switch_to(machine, lua);
    return status == LUA_OK ? lua_gettop(lua) - 1 : lua_error(lua);
}

void tarn_lua_open_running(lua_State *lua) {
    tarn_lua_set_function(lua, "run", host_run);
    tarn_lua_set_function(lua, "task", host_task);
    tarn_lua_set_function(lua, "owner", host_owner);
    tarn_lua_set_function(lua, "is_current", host_is_current);
    tarn_lua_set_function(lua, "is_stopping", host_is_stopping);
    tarn_lua_set_function(lua, "was_stopped", host_was_stopped);
    lua_getglobal(lua, "coroutine");
    static const char *const switching[] = {"resume", "close"};
    for (size_t i = 0; i < TARN_COUNT(switching); i++) {
        lua_getfield(lua, -1, switching[i]);
        lua_pushcclosure(lua, call_in_coroutine, 1);
        lua_setfield(lua, -2, switching[i]);
    }
    lua_pop(lua, 1);
}
