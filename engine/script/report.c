// Puts a script's error into words. It allocates nothing in Lua, so whether an error is news cannot change a run.
#include "core/log.h"
#include "script/machine.h"

#include <stdlib.h>
#include <string.h>
#include <tarn/hierarchy.h>

#define MAX_LISTED_FRAMES 16
#define MAX_SEARCHED_FRAMES 200
#define MAX_MESSAGE_SIZE 2000

// Lua shortens a long path to "..." and its end.
static const TarnScript *script_shown_as(const TarnScriptMachine *machine, const char *shown, size_t length) {
    bool is_shortened = length > 3 && strncmp(shown, "...", 3) == 0;
    size_t kept = is_shortened ? length - 3 : length;
    for (uint32_t i = 0; i < machine->script_count; i++) {
        const char *path = machine->scripts[i].source.path;
        size_t path_length = strlen(path);
        if ((is_shortened ? path_length >= kept : path_length == kept) &&
            memcmp(path + path_length - kept, shown + length - kept, kept) == 0) {
            return &machine->scripts[i];
        }
    }
    return NULL;
}

// Takes each "file:line: " off the start of a message. The last that names a script is where it arose.
static const char *take_places(TarnScriptMachine *machine, const char *message) {
    for (const char *colon = strchr(message, ':'); colon; colon = strchr(message, ':')) {
        size_t digits = strspn(colon + 1, "0123456789");
        const TarnScript *script = script_shown_as(machine, message, (size_t)(colon - message));
        bool is_own = tarn_text_starts_with(message, "tarn:") || tarn_text_starts_with(message, "console:");
        if (digits == 0 || strncmp(colon + 1 + digits, ": ", 2) != 0 || (!script && !is_own)) {
            break;
        }
        if (script) {
            machine->failure.path = script->source.path;
            machine->failure.line = tarn_script_original_line(script, (uint32_t)strtol(colon + 1, NULL, 10));
        }
        message = colon + digits + 3;
    }
    return message;
}

static void trace(TarnScriptMachine *machine, lua_State *thread) {
    TarnScriptFailure *failure = &machine->failure;
    lua_Debug frame;
    uint32_t listed = 0;
    for (int level = 0; level < MAX_SEARCHED_FRAMES && lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "Sln", &frame);
        const TarnScript *script =
            frame.source[0] == '@' ? script_shown_as(machine, frame.source + 1, frame.srclen - 1) : NULL;
        if (!script) {
            continue;
        }
        uint32_t line = frame.currentline > 0 ? tarn_script_original_line(script, (uint32_t)frame.currentline) : 0;
        if (!failure->path) {
            failure->path = script->source.path;
            failure->line = line;
        }
        if (listed++ == MAX_LISTED_FRAMES) {
            tarn_buffer_append_text(&failure->traceback, "\n  ...");
            break;
        }
        tarn_buffer_format(&failure->traceback, "\n  %s:%u: in ", script->source.path, line);
        if (frame.name) {
            tarn_buffer_format(&failure->traceback, "function '%s'", frame.name);
        } else if (frame.linedefined == 0) {
            tarn_buffer_append_text(&failure->traceback, "the file's main chunk");
        } else {
            tarn_buffer_format(&failure->traceback, "the function at line %u",
                               tarn_script_original_line(script, (uint32_t)frame.linedefined));
        }
    }
}

// A table that has a "message", as TypeScript's errors do, counts as that.
static const char *error_text(lua_State *thread) {
    if (lua_type(thread, -1) == LUA_TSTRING) {
        return lua_tostring(thread, -1);
    }
    const char *text = NULL;
    if (lua_istable(thread, -1) && lua_checkstack(thread, 2)) {
        lua_pushnil(thread);
        while (lua_next(thread, -2)) {
            if (lua_type(thread, -2) == LUA_TSTRING && lua_type(thread, -1) == LUA_TSTRING &&
                strcmp(lua_tostring(thread, -2), "message") == 0) {
                text = lua_tostring(thread, -1);
            }
            lua_pop(thread, 1);
        }
    }
    return text;
}

static void log_failure(TarnScriptMachine *machine) {
    const TarnScriptFailure *failure = &machine->failure;
    // One line that fails for many entities, or with a new number in every frame, is one error.
    TarnId key = failure->path ? tarn_hash_pair(tarn_hash_text(failure->path), tarn_number_key(failure->line))
                               : tarn_hash_text(failure->message.data);
    if (!tarn_map_put(&machine->reported, key, 0)) {
        return;
    }
    TarnScriptOwner owner = machine->owner;
    TarnBuffer text = {0};
    tarn_buffer_append_text(&text, failure->message.data);
    TarnLogSubject subject = {.file = failure->path, .line = failure->line};
    if (owner.type && tarn_entity_is_alive(machine->world, owner.entity)) {
        subject.entity = tarn_entity_id(machine->world, owner.entity);
        tarn_buffer_format(&text, " (%s of the entity \"%s\")", owner.type->name,
                           tarn_entity_name(machine->world, owner.entity));
    }
    if (failure->traceback.size > 0) {
        tarn_buffer_format(&text, "\nstack traceback:%s", failure->traceback.data);
    }
    tarn_log_about(TARN_LOG_ERROR, subject, "%s", text.data);
    tarn_buffer_free(&text);
}

void tarn_script_machine_report(TarnScriptMachine *machine, lua_State *thread, const char *message) {
    TarnScriptFailure *failure = &machine->failure;
    machine->has_failed = true;
    failure->path = NULL;
    failure->line = 0;
    tarn_buffer_resize(&failure->message, 0);
    tarn_buffer_resize(&failure->traceback, 0);
    message = message ? message : error_text(thread);
    message = message ? take_places(machine, message) : NULL;
    trace(machine, thread);
    if (failure->path) {
        tarn_buffer_format(&failure->message, "%s:%u: ", failure->path, failure->line);
    }
    if (message) {
        tarn_buffer_format(&failure->message, "%.*s", MAX_MESSAGE_SIZE, message);
    } else {
        tarn_buffer_format(&failure->message, "an error was raised with %s, and no message",
                           tarn_lua_describe(thread, -1));
    }
    // What a task or a handler does wrong is nobody else's to report.
    if (!machine->is_quiet || machine->depth > 1) {
        log_failure(machine);
    }
}
