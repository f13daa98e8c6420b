#include "stage.h"

#include "script/binding.h"

#include <string.h>

static const char bystander[] =
    "return {fields = {n = 0}, on_update = function(self) self.n = self.n + #('x'):rep(600) // 600 end}";

TEST(an_error_names_file_line_and_entity_once) {
    script("lib/deep", "return {fail = function(n)\n  error('bad ' .. n)\nend}");
    script("Faulty", "local deep = require('lib/deep')\nreturn {fields = {n = 0},\n"
                     "on_update = function(self)\n  self.n = self.n + 1\n  deep.fail(self.n)\nend}");
    TarnWorld *world = new_world(true);
    spawn(world, "Crate", "Faulty", NULL);
    spawn(world, "Other", "Faulty", NULL);
    steps(world, 5);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 1);
    assert_int_equal(test_log_count(TARN_LOG_ERROR,
                                    "scripts/lib/deep.lua:2: bad 1 (Faulty of the entity \"Crate\")\nstack traceback:\n"
                                    "  scripts/lib/deep.lua:2: in function 'fail'\n  scripts/Faulty.lua:5:"),
                     1);
    assert_lua(world, "tarn.find('Other').Faulty.n", "5");
}

static void assert_stopped(const char *body, const char *cause) {
    uint32_t before = test_log_count(TARN_LOG_ERROR, cause);
    script("Wild", test_format("return {on_update = function(self)\n%s\nend}", body));
    TarnWorld *world = new_world(true);
    spawn(world, "One", "Wild", NULL);
    spawn(world, "Two", "Wild", NULL);
    spawn(world, "Calm", "Zen", NULL);
    steps(world, 3);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, cause), before + 1);
    assert_lua(world, "tarn.find('Calm').Zen.n", "3");
}

TEST(an_endless_loop_is_stopped_however_it_hides) {
    script("Zen", bystander);
    tarn_script_set_limits(0.15, TARN_SCRIPT_MEMORY);
    static const char *const loops[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        ("coroutine.wrap(function() local x <close> = setmetatable({}, {__close = function() while true do end end}) "
         "while true do end end)()"),
        "tarn.on('a', function() end) while true do tarn.emit('a') local _ = self.entity.position end",
        "('a'):rep(40):find(('a-'):rep(30) .. 'b')",
    };
    for (size_t i = 0; i < TARN_COUNT(loops); i++) {
        assert_stopped(test_format(";%s", loops[i]), "scripts/Wild.lua:2: it ran for more than 0.15 seconds");
    }
    script("Loads", "\n\nwhile true do end");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "scripts/Loads.lua:3: it ran for more than"), 1);
}

TEST(runaway_memory_and_recursion_are_stopped) {
    script("Zen", bystander);
    tarn_script_set_limits(TARN_SCRIPT_SECONDS, (size_t)8 << 20);
    assert_stopped("hoard = {} while true do hoard = {hoard} end", "scripts/Wild.lua:2: out of memory");
    assert_stopped("local text = 'x' while true do text = text .. text end", "scripts/Wild.lua:2: out of memory");
    tarn_script_set_limits(TARN_SCRIPT_SECONDS, TARN_SCRIPT_MEMORY);
    assert_stopped("local function down() return 1 + down() end down()", "scripts/Wild.lua:2: stack overflow");
    assert_stopped("local function again() tarn.start(again) end again()", "nest more than");
}

TEST(a_stopped_script_runs_again_once_it_is_saved) {
    script("Wild", "return {on_update = function() while true do end end}");
    tarn_script_set_limits(0.15, TARN_SCRIPT_MEMORY);
    TarnWorld *world = new_world(true);
    spawn(world, "One", "Wild", NULL);
    steps(world, 2);
    script("Wild", "return {on_update = function() mended = true end}");
    steps(world, 1);
    assert_lua(world, "mended", "true");
}

TEST(scripts_reach_nothing_outside_the_game) {
    TarnWorld *world = new_world(true);
    assert_lua(world, "os, io, debug, package, dofile, loadfile, string.dump, ('').dump",
               "nil\tnil\tnil\tnil\tnil\tnil\tnil\tnil");
    assert_contains(lua(world, "load('\\27Lua', 'x', 'b')"), "attempt to load a binary chunk");
    assert_lua(world, "load('return 1')(), load('return x', 'x', 't', {x = 2})()", "1\t2");
    assert_contains(lua_error_of(world, "require('../project')"), "there is no module");
    assert_contains(lua_error_of(world, "setmetatable({}, {__gc = print})"), "__gc");
    assert_lua(world, "getmetatable(tarn.up), getmetatable(tarn.create('A').Transform)", "Vec3\tTransform");
    assert_contains(lua_error_of(world, "collectgarbage('stop')"), "collectgarbage takes");
}

TEST(modules_that_require_each_other_are_named) {
    script("a", "return {}");
    script("b", "return require('c')");
    script("c", "return require('b')");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "modules require each other: b > c > b"), 1);
}

TEST(every_function_in_the_table_exists_and_survives_wrong_arguments) {
    TarnWorld *world = new_world(true);
    lua(world, "samples = {Vec2 = tarn.vec2(), Vec3 = tarn.up, Vec4 = tarn.vec4(), Quat = tarn.quat(), Color = "
               "tarn.hex('#102030'), "
               "Entity = tarn.create('A'), Task = tarn.after(1, print)} "
               "values = {false, -1, 1e300, 'x', 'Spin', {}, {x = {}}, print, tarn.up, samples.Entity}");
    uint32_t count;
    const TarnScriptEntry *const *entries = tarn_script_entries(&count);
    for (uint32_t i = 0; i < count; i++) {
        const TarnScriptEntry *entry = entries[i];
        if (entry->kind != TARN_ENTRY_FUNCTION) {
            continue;
        }
        const char *owner = entry->is_method  ? test_format("samples.%s", entry->owner)
                            : entry->owner[0] ? entry->owner
                                              : "_G";
        assert_lua(world, test_format("type(%s.%s)", owner, entry->name), "function");
        if (entry->run && entry->owner[0] && !strstr(entry->owner, "log") && strcmp(entry->name, "destroy") != 0) {
            lua(world,
                test_format(
                    "for _, a in ipairs(values) do for _, b in ipairs(values) do pcall(%s.%s, %s%s a, b, a) end end",
                    owner, entry->name, entry->is_method ? owner : "", entry->is_method ? "," : ""));
        }
    }
    steps(world, 2);
}
