// Lua's trigonometry from plain arithmetic, which gives the same bits on every machine, as the C library's does not.
#include "script/machine.h"

#define HALF_PI 1.57079632679489661923
// Half of pi in two parts, the first with so few bits that whole multiples of it are exact.
#define HALF_PI_HIGH 1.57079632673412561417
#define HALF_PI_LOW 6.07710050650619224932e-11
#define LARGEST_EXACT_ANGLE 1e6

// Of `angle` plus so many quarter turns.
static double sine(double angle, int64_t quarters) {
    if (!isfinite(angle)) {
        return NAN;
    }
    angle = fabs(angle) > LARGEST_EXACT_ANGLE ? fmod(angle, 4 * HALF_PI) : angle;
    double whole = floor(angle / HALF_PI + 0.5);
    double rest = (angle - whole * HALF_PI_HIGH) - whole * HALF_PI_LOW;
    quarters += (int64_t)whole;
    int first_power = quarters & 1 ? 0 : 1;
    double sum = 1;
    for (int power = 16 + first_power; power > 1; power -= 2) {
        sum = 1 - sum * (rest * rest / (power * (power - 1)));
    }
    return (quarters & 2 ? -sum : sum) * (first_power ? rest : 1);
}

// For 0 to 1. Halving the angle three times makes the series short.
static double arc_tangent(double slope) {
    for (int i = 0; i < 3; i++) {
        slope /= 1 + sqrt(1 + slope * slope);
    }
    double sum = 0;
    for (int power = 19; power > 0; power -= 2) {
        sum = 1.0 / power - sum * slope * slope;
    }
    return 8 * slope * sum;
}

static double direction(double y, double x) {
    double angle = fabs(y) == fabs(x)  ? (y == 0 ? 0 : HALF_PI / 2)
                   : fabs(y) < fabs(x) ? arc_tangent(fabs(y / x))
                                       : HALF_PI - arc_tangent(fabs(x / y));
    return copysign(signbit(x) ? 2 * HALF_PI - angle : angle, y);
}

static int push(lua_State *lua, double value) {
    lua_pushnumber(lua, value);
    return 1;
}

static int math_sin(lua_State *lua) {
    return push(lua, sine(luaL_checknumber(lua, 1), 0));
}

static int math_cos(lua_State *lua) {
    return push(lua, sine(luaL_checknumber(lua, 1), 1));
}

static int math_tan(lua_State *lua) {
    double angle = luaL_checknumber(lua, 1);
    return push(lua, sine(angle, 0) / sine(angle, 1));
}

static int math_atan(lua_State *lua) {
    return push(lua, direction(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

static int math_asin(lua_State *lua) {
    double value = luaL_checknumber(lua, 1);
    return push(lua, direction(value, sqrt((1 - value) * (1 + value))));
}

static int math_acos(lua_State *lua) {
    double value = luaL_checknumber(lua, 1);
    return push(lua, direction(sqrt((1 - value) * (1 + value)), value));
}

void tarn_lua_open_trigonometry(lua_State *lua) {
    tarn_lua_set_function(lua, "sin", math_sin);
    tarn_lua_set_function(lua, "cos", math_cos);
    tarn_lua_set_function(lua, "tan", math_tan);
    tarn_lua_set_function(lua, "asin", math_asin);
    tarn_lua_set_function(lua, "acos", math_acos);
    tarn_lua_set_function(lua, "atan", math_atan);
}
