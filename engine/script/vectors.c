// Vectors, quaternions and colours: values that never change, with operators.
#include "script/machine.h"

#include <stdlib.h>
#include <string.h>

static const char *letters_of(uint32_t kind) {
    return kind == TARN_KIND_COLOR ? "rgba" : "xyzw";
}

void tarn_lua_push_vector(lua_State *lua, uint32_t kind, const float *parts) {
    TarnLuaVector value = {.tag = kind};
    for (uint32_t i = 0; i < tarn_kind_part_count(kind); i++) {
        value.parts[i] = parts[i];
    }
    *(TarnLuaVector *)lua_newuserdatauv(lua, sizeof value, 0) = value;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_METATABLES + kind);
    lua_setmetatable(lua, -2);
}

// The position of the part that the key names, or -1.
static int part_named(lua_State *lua, int key, uint32_t kind) {
    size_t length = 0;
    const char *name = lua_type(lua, key) == LUA_TSTRING ? lua_tolstring(lua, key, &length) : NULL;
    for (uint32_t i = 0; length == 1 && i < tarn_kind_part_count(kind); i++) {
        if (letters_of(kind)[i] == name[0]) {
            return (int)i;
        }
    }
    return -1;
}

static bool read_table(lua_State *lua, int index, uint32_t kind, float *parts) {
    lua_Integer count = tarn_kind_part_count(kind);
    lua_Integer length = (lua_Integer)lua_rawlen(lua, index);
    bool fits = length == 0 || length == count || (length == 3 && kind == TARN_KIND_COLOR);
    lua_pushnil(lua);
    while (lua_next(lua, index)) {
        lua_Integer part = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) - 1 : part_named(lua, -2, kind);
        if (part >= 0 && part < count && lua_type(lua, -1) == LUA_TNUMBER) {
            parts[part] = (float)lua_tonumber(lua, -1);
        } else {
            fits = false;
        }
        lua_pop(lua, 1);
    }
    return fits;
}

static bool read_hex_color(const char *text, float *parts) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1]) {
        return false;
    }
    parts[3] = 1;
    for (size_t i = 0; i < digits / 2; i++) {
        char pair[] = {text[1 + 2 * i], text[2 + 2 * i], '\0'};
        float value = (float)strtol(pair, NULL, 16) / 255;
        parts[i] = i < 3 ? tarn_srgb_to_linear(value) : value;
    }
    return true;
}

bool tarn_lua_read_vector(lua_State *lua, int index, uint32_t kind, float *parts) {
    int type = lua_type(lua, index);
    const TarnLuaVector *vector = type == LUA_TUSERDATA ? lua_touserdata(lua, index) : NULL;
    // The parts that a vector lacks are zero, and a sum is finite only if all its terms are.
    if (vector && vector->tag == kind &&
        isfinite((double)vector->parts[0] + vector->parts[1] + vector->parts[2] + vector->parts[3])) {
        memcpy(parts, vector->parts, sizeof vector->parts);
        return true;
    }
    bool is_read = vector               ? vector->tag == kind
                   : type == LUA_TTABLE ? read_table(lua, lua_absindex(lua, index), kind, parts)
                                        : type == LUA_TSTRING && kind == TARN_KIND_COLOR &&
                                              read_hex_color(lua_tostring(lua, index), parts);
    for (uint32_t i = 0; is_read && i < tarn_kind_part_count(kind); i++) {
        parts[i] = vector ? vector->parts[i] : parts[i];
        if (!isfinite(parts[i])) {
            tarn_lua_fail(lua, "the %c of a %s is NaN or infinity", letters_of(kind)[i], tarn_script_kind_names[kind]);
        }
    }
    return is_read;
}

static const TarnLuaVector *vector_at(lua_State *lua, int index) {
    return tarn_kind_is_vector(tarn_lua_tag(lua, index)) ? lua_touserdata(lua, index) : NULL;
}

static int get(lua_State *lua) {
    const TarnLuaVector *vector = lua_touserdata(lua, 1);
    int part = part_named(lua, 2, vector->tag);
    if (part >= 0) {
        lua_pushnumber(lua, vector->parts[part]);
    } else if (!tarn_lua_get_member(lua)) {
        TarnSuggestion suggestion = {.typed = luaL_tolstring(lua, 2, NULL)};
        tarn_lua_suggest_members(tarn_script_kind_names[vector->tag], &suggestion);
        tarn_lua_fail(lua, "a %s has no \"%.100s\"%s", tarn_script_kind_names[vector->tag], suggestion.typed,
                      suggestion.hint);
    }
    return 1;
}

static int set(lua_State *lua) {
    tarn_lua_fail(lua,
                  "%s never changes, so set the whole field, as in `entity.position = {y = 2}`, or use `:with{y = 2}`",
                  tarn_lua_describe(lua, 1));
}

__attribute__((noreturn)) static void refuse_operands(lua_State *lua, char symbol) {
    tarn_lua_fail(lua, "%c does not work on %s and %s", symbol, tarn_lua_describe(lua, 1), tarn_lua_describe(lua, 2));
}

// Part by part, where a number stands for a vector full of it.
static inline int combine(lua_State *lua, char symbol) {
    const TarnLuaVector *operands[] = {vector_at(lua, 1), vector_at(lua, 2)};
    uint32_t kind = operands[0] ? operands[0]->tag : operands[1] ? operands[1]->tag : TARN_KIND_QUAT;
    float parts[2][4];
    for (int side = 0; side < 2; side++) {
        const TarnLuaVector *operand = operands[side];
        bool scales = (symbol == '*' || symbol == '/') && !operand && lua_type(lua, side + 1) == LUA_TNUMBER;
        if (kind == TARN_KIND_QUAT || (operand ? operand->tag != kind : !scales)) {
            refuse_operands(lua, symbol);
        }
        float number = operand ? 0 : (float)lua_tonumber(lua, side + 1);
        for (int i = 0; i < 4; i++) {
            parts[side][i] = operand ? operand->parts[i] : number;
        }
    }
    for (int i = 0; i < 4; i++) {
        float a = parts[0][i];
        float b = parts[1][i];
        parts[0][i] = symbol == '+' ? a + b : symbol == '-' ? a - b : symbol == '*' ? a * b : a / b;
    }
    tarn_lua_push_vector(lua, kind, parts[0]);
    return 1;
}

static int add(lua_State *lua) {
    return combine(lua, '+');
}

static int subtract(lua_State *lua) {
    return combine(lua, '-');
}

static int divide(lua_State *lua) {
    return combine(lua, '/');
}

static int multiply(lua_State *lua) {
    const TarnLuaVector *first = vector_at(lua, 1);
    const TarnLuaVector *second = vector_at(lua, 2);
    if (!first || first->tag != TARN_KIND_QUAT || !second) {
        return combine(lua, '*');
    }
    TarnQuat rotation = {first->parts[0], first->parts[1], first->parts[2], first->parts[3]};
    const float *other = second->parts;
    if (second->tag == TARN_KIND_QUAT) {
        TarnQuat product = tarn_quat_multiply(rotation, (TarnQuat){other[0], other[1], other[2], other[3]});
        tarn_lua_push_value(lua, &TARN_QUAT_VALUE(product));
    } else if (second->tag == TARN_KIND_VEC3) {
        tarn_lua_push_value(lua, &TARN_VEC3_VALUE(tarn_quat_rotate(rotation, tarn_vec3(other[0], other[1], other[2]))));
    } else {
        refuse_operands(lua, '*');
    }
    return 1;
}

static int negate(lua_State *lua) {
    const TarnLuaVector *vector = lua_touserdata(lua, 1);
    const float *parts = vector->parts;
    tarn_lua_push_vector(lua, vector->tag, (const float[]){0 - parts[0], 0 - parts[1], 0 - parts[2], 0 - parts[3]});
    return 1;
}

static int equal(lua_State *lua) {
    const TarnLuaVector *first = vector_at(lua, 1);
    const TarnLuaVector *second = vector_at(lua, 2);
    bool same = first && second && first->tag == second->tag;
    for (int i = 0; same && i < 4; i++) {
        same = first->parts[i] == second->parts[i];
    }
    lua_pushboolean(lua, same);
    return 1;
}

static int show(lua_State *lua) {
    const TarnLuaVector *vector = lua_touserdata(lua, 1);
    TarnBuffer *text = &tarn_script_machine_of(lua)->text;
    tarn_buffer_resize(text, 0);
    for (uint32_t i = 0; i < tarn_kind_part_count(vector->tag); i++) {
        tarn_buffer_format(text, "%s%s", i == 0 ? "(" : ", ", tarn_float_text(vector->parts[i]).text);
    }
    tarn_buffer_append_text(text, ")");
    lua_pushlstring(lua, text->data, text->size);
    return 1;
}

static int join(lua_State *lua) {
    luaL_tolstring(lua, 1, NULL);
    luaL_tolstring(lua, 2, NULL);
    lua_concat(lua, 2);
    return 1;
}

void tarn_lua_open_vector(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"__index", get},     {"__newindex", set}, {"__add", add},    {"__sub", subtract},
        {"__mul", multiply},  {"__div", divide},   {"__unm", negate}, {"__eq", equal},
        {"__tostring", show}, {"__concat", join},  {NULL, NULL},
    };
    lua_pushvalue(lua, -2);
    luaL_setfuncs(lua, functions, 1);
}
