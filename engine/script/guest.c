#include "script/guest.h"

#include "core/platform.h"
#include "script/machine.h"

#include <string.h>

#define INSTRUCTIONS_BETWEEN_CHECKS 10000
#define MAX_SEARCHED_FRAMES 40

typedef struct Guest {
    TarnScriptMachine machine;
    TarnGuestHost *host;
    TarnWorld *empty;
    const char *program;
    TarnJsonDocument answer; // kept here, since Lua may leave by longjmp
    double seconds;
    double deadline;
} Guest;

static Guest *guest_of(lua_State *lua) {
    return (Guest *)tarn_script_machine_of(lua);
}

static void follow_host(Guest *guest) {
    TarnWorld *world = guest->host->world(guest->host);
    guest->machine.world = world ? world : guest->empty;
    guest->machine.scripts = tarn_script_at(0);
    guest->machine.script_count = tarn_script_count();
}

static void check_time(lua_State *lua, lua_Debug *event) {
    (void)event;
    const Guest *guest = guest_of(lua);
    if (guest->seconds > 0 && tarn_seconds() > guest->deadline) {
        // At every instruction from now on, which no pcall can outlast.
        lua_sethook(lua, check_time, LUA_MASKCOUNT, 1);
        tarn_lua_fail(lua, "it has not ended after its timeout of %s seconds", tarn_double_text(guest->seconds).text);
    }
}

static int host_limit_time(lua_State *lua) {
    Guest *guest = guest_of(lua);
    guest->seconds = luaL_checknumber(lua, 1);
    guest->deadline = tarn_seconds() + guest->seconds;
    return 0;
}

static int host_call(lua_State *lua) {
    Guest *guest = guest_of(lua);
    size_t size = 0;
    const char *method = luaL_checkstring(lua, 1);
    const char *text = luaL_checklstring(lua, 2, &size);
    check_time(lua, NULL);
    tarn_lua_destroy_doomed(lua);
    tarn_json_free(&guest->answer);
    TarnError error;
    TarnJsonDocument parameters = {0};
    TarnJsonWriter result = {0};
    bool answered = tarn_json_parse(&parameters, method, text, size, &error) &&
                    guest->host->call(guest->host, method, parameters.root, &result, &error) &&
                    tarn_json_parse_buffer(&guest->answer, method, &result.text, &error);
    tarn_buffer_free(&result.text);
    tarn_json_free(&parameters);
    follow_host(guest);
    if (!answered) {
        tarn_lua_fail(lua, "%s", error.message);
    }
    tarn_lua_push_json(lua, guest->answer.root);
    return 1;
}

static int host_script_metatables(lua_State *lua) {
    lua_newtable(lua);
    for (uint32_t i = 0; i < tarn_script_count(); i++) {
        const TarnScript *script = tarn_script_at(i);
        if (script->role == TARN_SCRIPT_COMPONENT) {
            tarn_lua_push_type(lua, script->component);
            lua_getiuservalue(lua, -1, TARN_TYPE_METATABLE);
            lua_setfield(lua, -3, script->component->type.name);
            lua_pop(lua, 1);
        }
    }
    return 1;
}

static int describe_failure(lua_State *lua) {
    TarnBuffer *text = &tarn_script_machine_of(lua)->failure.message;
    guest_of(lua)->seconds = 0;
    const char *message = luaL_tolstring(lua, 1, NULL);
    while (tarn_text_starts_with(message, "tarn:") && strchr(message, ' ')) {
        message = strchr(message, ' ') + 1;
    }
    tarn_buffer_resize(text, 0);
    lua_Debug frame;
    for (int level = 1; level < MAX_SEARCHED_FRAMES && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.source[0] != '@') {
            continue;
        }
        if (text->size > 0) {
            tarn_buffer_format(text, "\n  called from %s:%d", frame.source + 1, frame.currentline);
        } else if (tarn_text_starts_with(message, frame.short_src)) {
            tarn_buffer_append_text(text, message);
        } else {
            tarn_buffer_format(text, "%s:%d: %s", frame.source + 1, frame.currentline, message);
        }
    }
    tarn_lua_push_text(lua, text->size > 0 ? text->data : message);
    return 1;
}

static int run_program(lua_State *lua) {
    const char *program = guest_of(lua)->program;
    if (luaL_loadbufferx(lua, program, strlen(program), "=tarn", "t") != LUA_OK) {
        return lua_error(lua);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_HOST);
    tarn_lua_set_function(lua, "call", host_call);
    tarn_lua_set_function(lua, "limit_time", host_limit_time);
    tarn_lua_set_function(lua, "script_metatables", host_script_metatables);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_METATABLES + TARN_KIND_ENTITY);
    lua_setfield(lua, -2, "entity_metatable");
    lua_call(lua, 1, 0);
    return 0;
}

bool tarn_guest_run(TarnGuestHost *host, const char *program, TarnBuffer *failure) {
    Guest guest = {.host = host, .program = program};
    guest.empty = tarn_world_create(&(TarnWorldDescription){0});
    follow_host(&guest);
    TarnError error;
    bool succeeded = tarn_script_machine_start(&guest.machine, &error);
    if (succeeded) {
        lua_State *lua = guest.machine.heap->main;
        lua_sethook(lua, check_time, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_CHECKS);
        lua_pushcfunction(lua, describe_failure);
        lua_pushcfunction(lua, run_program);
        succeeded = lua_pcall(lua, 0, 0, -2) == LUA_OK;
        tarn_buffer_append_text(failure, succeeded ? "" : lua_tostring(lua, -1));
    } else {
        tarn_buffer_append_text(failure, error.message);
    }
    tarn_json_free(&guest.answer);
    tarn_script_machine_free(&guest.machine);
    tarn_world_destroy(guest.empty);
    return succeeded;
}
