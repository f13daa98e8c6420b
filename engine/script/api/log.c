// print and tarn.log.
#include "core/log.h"
#include "script/machine.h"

#include <tarn/hierarchy.h>

#define MAX_MESSAGE_SIZE 8000
#define MAX_SEARCHED_FRAMES 4

void tarn_lua_push_shown(lua_State *lua, int first) {
    luaL_checkstack(lua, 4, NULL);
    tarn_lua_push_host(lua, "show");
    lua_insert(lua, first);
    lua_call(lua, lua_gettop(lua) - first, 1);
}

// A file is read for its fields before it is played, and should not speak twice.
static void say(TarnScriptCall *call, TarnSeverity severity) {
    lua_State *lua = call->lua;
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    if (!call->world) {
        return;
    }
    machine->engine_calls &= ~1u;
    tarn_lua_push_shown(lua, 1);
    TarnLogSubject subject = {.entity = tarn_entity_id(call->world, machine->owner.entity)};
    lua_Debug frame;
    for (int level = 1; !subject.file && level < MAX_SEARCHED_FRAMES && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        const TarnScript *script = frame.source[0] == '@' ? tarn_script_by_path(frame.source + 1) : NULL;
        subject.file = script ? script->source.path : NULL;
        subject.line = script ? tarn_script_original_line(script, (uint32_t)frame.currentline) : 0;
    }
    machine->engine_calls = (machine->engine_calls + 2) | 1;
    tarn_log_about(severity, subject, "%.*s", MAX_MESSAGE_SIZE, lua_tostring(lua, -1));
}

TARN_SCRIPT_FUNCTION(print, "print(...: any)", "Writes to the console. Tables show what they hold.",
                     .needs_no_world = true) {
    say(call, TARN_LOG_INFO);
}

TARN_SCRIPT_FUNCTION(log_debug, "tarn.log.debug(...: any)", "Writes a detail to the console.", .needs_no_world = true) {
    say(call, TARN_LOG_DEBUG);
}

TARN_SCRIPT_FUNCTION(log_info, "tarn.log.info(...: any)", "The same as print.", .needs_no_world = true) {
    say(call, TARN_LOG_INFO);
}

TARN_SCRIPT_FUNCTION(log_warning, "tarn.log.warning(...: any)", "Writes a warning to the console.",
                     .needs_no_world = true) {
    say(call, TARN_LOG_WARNING);
}

TARN_SCRIPT_FUNCTION(log_error, "tarn.log.error(...: any)", "Writes an error to the console, and goes on.",
                     .needs_no_world = true) {
    say(call, TARN_LOG_ERROR);
}
