// Save games: Lua data as JSON, so that loading one can never run code.
//
// A list is an array, and a table with text keys an object. A vector is {"$Vec3": [1, 2, 3]}, and any other table
// {"$pairs": [key, value, ...]}.
#include "script/machine.h"

#include <string.h>
#include <tarn/game.h>

#define MAX_DEPTH 32
#define MAX_SIZE ((size_t)64 << 20)

typedef struct Saving {
    TarnScriptCall *call;
    TarnJsonWriter writer;
} Saving;

static bool is_text(lua_State *lua, int index) {
    size_t size = 0;
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : NULL;
    return text && strlen(text) == size && tarn_utf8_valid_prefix(text, size) == size;
}

static bool write_value(Saving *saving, const char *key, int depth);

static bool write_table(Saving *saving, const char *key, int depth) {
    lua_State *lua = saving->call->lua;
    TarnJsonWriter *writer = &saving->writer;
    lua_Integer length = (lua_Integer)lua_rawlen(lua, -1);
    lua_Integer count = 0;
    bool is_list = true;
    bool is_object = true;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1), count++) {
        is_list &= lua_isinteger(lua, -2) && lua_tointeger(lua, -2) >= 1 && lua_tointeger(lua, -2) <= length;
        is_object &= is_text(lua, -2) && lua_tostring(lua, -2)[0] != '$';
    }
    bool written = true;
    if (is_list && count == length) {
        tarn_json_begin_array(writer, key);
        for (lua_Integer i = 1; written && i <= length; i++) {
            lua_rawgeti(lua, -1, i);
            written = write_value(saving, NULL, depth);
        }
        tarn_json_end_array(writer);
        return written;
    }
    tarn_json_begin_object(writer, key);
    if (!is_object) {
        tarn_json_begin_array(writer, "$pairs");
    }
    for (lua_pushnil(lua); written && lua_next(lua, -2);) {
        if (!is_object) {
            lua_pushvalue(lua, -2);
            written = write_value(saving, NULL, depth);
        }
        written = written && write_value(saving, is_object ? lua_tostring(lua, -2) : NULL, depth);
    }
    if (!is_object) {
        tarn_json_end_array(writer);
    }
    tarn_json_end_object(writer);
    return written;
}

// Pops the value, unless it fails. It raises no error, since the writer holds memory.
static bool write_value(Saving *saving, const char *key, int depth) {
    lua_State *lua = saving->call->lua;
    TarnJsonWriter *writer = &saving->writer;
    TarnError *error = &saving->call->error;
    uint32_t tag = tarn_lua_tag(lua, -1);
    if (depth > MAX_DEPTH || writer->text.size > MAX_SIZE || !lua_checkstack(lua, 8)) {
        return tarn_fail(error, "the data holds itself, nests more than %d deep, or is larger than %zu MiB", MAX_DEPTH,
                         MAX_SIZE >> 20);
    }
    if (lua_isboolean(lua, -1)) {
        tarn_json_write_bool(writer, key, lua_toboolean(lua, -1));
    } else if (lua_isinteger(lua, -1)) {
        tarn_json_write_integer(writer, key, lua_tointeger(lua, -1));
    } else if (lua_type(lua, -1) == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1))) {
        // With its point, so that it comes back as a float.
        TarnNumberText number = tarn_double_text(lua_tonumber(lua, -1));
        char text[sizeof number.text + 2];
        int size = snprintf(text, sizeof text, "%s%s", number.text, strpbrk(number.text, ".eE") ? "" : ".0");
        tarn_json_write_raw(writer, key, text, (size_t)size);
    } else if (is_text(lua, -1)) {
        tarn_json_write_string(writer, key, lua_tostring(lua, -1));
    } else if (tarn_kind_is_vector(tag)) {
        char name[16];
        snprintf(name, sizeof name, "$%s", tarn_script_kind_names[tag]);
        tarn_json_begin_object(writer, key);
        tarn_json_write_floats(writer, name, ((const TarnLuaVector *)lua_touserdata(lua, -1))->parts,
                               tarn_kind_part_count(tag));
        tarn_json_end_object(writer);
    } else if (!lua_istable(lua, -1)) {
        const char *found = lua_type(lua, -1) == LUA_TNUMBER ? "NaN or infinity"
                            : lua_isstring(lua, -1)          ? "bytes that are not UTF-8 text"
                                                             : tarn_lua_describe(lua, -1);
        return tarn_fail(error, "a save game holds only data, and %.100s is %s", key ? key : "an item", found);
    } else if (!write_table(saving, key, depth + 1)) {
        return false;
    }
    lua_pop(lua, 1);
    return true;
}

TARN_SCRIPT_FUNCTION(write_save, "tarn.save.write(slot: string, data: any): boolean, string?",
                     "Saves numbers, text, booleans, vectors, components and tables of those, whole or not at all. If "
                     "the disk refuses, returns false and why.") {
    lua_State *lua = call->lua;
    tarn_script_machine_of(lua)->engine_calls &= ~1u;
    lua_settop(lua, 2);
    tarn_lua_push_host(lua, "copy");
    lua_insert(lua, 2);
    lua_call(lua, 1, 1);
    Saving saving = {.call = call};
    bool is_data = write_value(&saving, NULL, 0);
    bool is_saved =
        is_data && tarn_game_save(call->world, call->arguments[0].string, saving.writer.text.data, &call->error);
    tarn_buffer_free(&saving.writer.text);
    tarn_script_check(call, is_data);
    tarn_script_return(call, TARN_BOOLEAN_VALUE(is_saved));
    if (!is_saved) {
        tarn_log(TARN_LOG_WARNING, "%s", call->error.message);
        tarn_script_return(call, TARN_STRING_VALUE(call->error.message));
    }
}

static bool push_vector(lua_State *lua, const TarnJson *member) {
    for (uint32_t kind = TARN_KIND_VEC2; kind <= TARN_KIND_COLOR; kind++) {
        if (strcmp(member->key + 1, tarn_script_kind_names[kind]) == 0) {
            float parts[4];
            for (size_t i = 0; i < 4; i++) {
                parts[i] = tarn_json_float(tarn_json_at(member, i), 0);
            }
            tarn_lua_push_vector(lua, kind, parts);
            return true;
        }
    }
    return false;
}

void tarn_lua_push_json(lua_State *lua, const TarnJson *json) {
    luaL_checkstack(lua, 4, NULL);
    int64_t integer = 0;
    const TarnJson *only =
        json->kind == TARN_JSON_OBJECT && json->count == 1 && json->items->key[0] == '$' ? json->items : NULL;
    if (json->kind == TARN_JSON_NULL) {
        lua_pushnil(lua);
    } else if (json->kind == TARN_JSON_BOOL) {
        lua_pushboolean(lua, json->boolean);
    } else if (tarn_json_integer(json, &integer) && strspn(json->source, "-0123456789") >= json->count) {
        lua_pushinteger(lua, integer);
    } else if (json->kind == TARN_JSON_NUMBER) {
        lua_pushnumber(lua, json->number);
    } else if (json->kind == TARN_JSON_STRING) {
        lua_pushlstring(lua, json->string, json->count);
    } else if (only && strcmp(only->key, "$pairs") == 0) {
        lua_newtable(lua);
        for (uint32_t i = 0; i + 1 < tarn_json_count(only); i += 2) {
            tarn_lua_push_json(lua, &only->items[i]);
            tarn_lua_push_json(lua, &only->items[i + 1]);
            lua_rawset(lua, -3);
        }
    } else if (!only || !push_vector(lua, only)) {
        lua_newtable(lua);
        TARN_JSON_EACH(item, json) {
            tarn_lua_push_value(lua, item->key ? &TARN_STRING_VALUE(item->key)
                                               : &TARN_INTEGER_VALUE(item - json->items + 1));
            tarn_lua_push_json(lua, item);
            lua_rawset(lua, -3);
        }
    }
}

static int push_document(lua_State *lua) {
    tarn_lua_push_json(lua, lua_touserdata(lua, 1));
    return 1;
}

TARN_SCRIPT_FUNCTION(read_save, "tarn.save.read(slot: string): any, string?",
                     "The data; or nil and why, if the slot is empty or damaged.") {
    char *text = tarn_game_load(call->world, call->arguments[0].string, &call->error);
    TarnJsonDocument document;
    bool is_read = text && tarn_json_parse(&document, call->arguments[0].string, text, strlen(text), &call->error);
    tarn_free(text);
    if (is_read) {
        lua_pushcfunction(call->lua, push_document);
        lua_pushlightuserdata(call->lua, (void *)document.root);
        is_read =
            lua_pcall(call->lua, 1, 1, 0) == LUA_OK || tarn_fail(&call->error, "the save game is damaged or too large");
        tarn_json_free(&document);
    }
    if (is_read) {
        call->result_count++;
    } else {
        tarn_script_return(call, (TarnScriptValue){0});
        tarn_script_return(call, TARN_STRING_VALUE(call->error.message));
    }
}

TARN_SCRIPT_FUNCTION(has_save, "tarn.save.exists(slot: string): boolean", "Whether the slot holds a save game.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_game_has_save(call->world, call->arguments[0].string)));
}

TARN_SCRIPT_FUNCTION(remove_save, "tarn.save.remove(slot: string): boolean",
                     "Empties the slot. False if the disk refuses.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_game_delete_save(call->world, call->arguments[0].string, NULL)));
}

TARN_SCRIPT_FUNCTION(slots, "tarn.save.slots(): string[]", "Those that hold a save game, in order of name.") {
    tarn_script_return_list(call);
    for (uint32_t i = 0; tarn_game_save_slot(call->world, i); i++) {
        tarn_script_append(call, TARN_STRING_VALUE(tarn_game_save_slot(call->world, i)));
    }
}
