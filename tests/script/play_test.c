#include "stage.h"

#include <tarn/game.h>

#define NOTE "notes = notes or {} local function note(text) notes[#notes + 1] = text end\n"
#define NOTES "local all = table.concat(notes, ' ') notes = {} return all"

TEST(callbacks_come_in_order) {
    script("Life", NOTE "local Life = {}\n"
                        "for _, name in ipairs{'start', 'update', 'fixed_update', 'late_update', 'destroy'} do\n"
                        "  Life['on_' .. name] = function(self) note(self.entity.name .. '.' .. name) end\n"
                        "end return Life");
    script("Z", NOTE "return {order = -1, on_update = function() note('first') end}");
    TarnWorld *world = new_world(true);
    TarnEntity a = spawn(world, "a", "Life", NULL);
    TarnEntity b = spawn(world, "b", "Life", NULL);
    TarnEntity z = spawn(world, "z", "Z", NULL);
    steps(world, 1);
    assert_lua(world, NOTES,
               "a.start b.start first a.update b.update a.fixed_update b.fixed_update a.late_update b.late_update");
    tarn_entity_destroy(world, z);
    tarn_entity_set_enabled(world, b, false);
    tarn_entity_destroy(world, a);
    steps(world, 1);
    assert_lua(world, NOTES, "a.destroy");
    lua(world, "local b = tarn.find('b') b.enabled = true b:remove('Life') b:add('Life')");
    steps(world, 1);
    assert_lua(world, NOTES, "b.destroy b.start b.update b.fixed_update b.late_update");
    assert_no_errors();
}

TEST(scripts_make_find_parent_and_call_each_other) {
    script("lib/maths", "return {double = function(x) return 2 * x end}");
    script(
        "Health",
        "local maths = require('lib.maths')\n"
        "return {fields = {points = 10}, hurt = function(self, by) self.points = self.points - maths.double(by) end}");
    assert_null(tarn_component_find("maths"));
    TarnWorld *world = new_world(true);
    lua(world, "top = tarn.create('Top', {Transform = {position = {1, 0, 0}}}) "
               "orc = tarn.create('Orc', {Health = {points = 20}, Spin = {}}) orc.parent = top orc:set_tag('enemy') "
               "elf = tarn.create('Elf', {Health = {}}) orc.Health:hurt(1) orc:send('hurt', 2)");
    assert_lua(world, "orc.Health.points, orc.position, orc.world_position", "14\t(-1, 0, 0)\t(0, 0, 0)");
    assert_lua(world,
               "tarn.find('/Top/Orc') == orc, top:children(), tarn.find_tagged('enemy'), tarn.query('Health', '!Spin')",
               "true\t{Entity \"Orc\"}\t{Entity \"Orc\"}\t{Entity \"Elf\"}");
    assert_lua(world, "({[orc] = 1})[top:find('Orc')], elf.Spin, elf:send('fly')", "1\tnil\tfalse");
    assert_contains(lua_error_of(world, "tarn.create('X', {Health = {pints = 1}})"), "did you mean \"points\"");
    assert_lua(world, "tarn.find('X')", "nil");
    assert_contains(lua_error_of(world, "top.parent = orc"), "Entity.parent");
    assert_contains(lua_error_of(world, "require('lib.math')"), "did you mean \"lib.maths\"");
    assert_contains(lua_error_of(world, "orc.translate(tarn.up)"), "call it with a colon");
}

TEST(a_destroyed_entity_is_an_error_and_its_place_is_not_mistaken) {
    script("Own",
           "return {fields = {n = 1, list = {1}}, on_update = function(self) self.entity:destroy() last = self.n end}");
    TarnWorld *world = new_world(true);
    lua(world, "e = tarn.create('E', {Own = {}}) own = e.Own list = own.list transform = e.Transform");
    steps(world, 1);
    lua(world, "f = tarn.create('F', {Own = {n = 5}})");
    assert_lua(world, "last, e:is_alive(), e == f, e", "1\tfalse\tfalse\tEntity (destroyed)");
    static const char *const uses[] = {"return e.name", "e.position = tarn.up",       "return e.Own", "return own.n",
                                       "return #list",  "transform.scale = tarn.one", "f.parent = e"};
    for (size_t i = 0; i < TARN_COUNT(uses); i++) {
        assert_contains(lua_error_of(world, uses[i]), "has been destroyed");
    }
    assert_no_errors();
}

TEST(vectors_and_rotations_have_operators) {
    TarnWorld *world = new_world(true);
    assert_lua(world,
               "2 * tarn.vec3(1, 2, 3) - tarn.one / 2, -tarn.up, tarn.vec2(3, 4):length(), tarn.right:cross(tarn.up)",
               "(1.5, 3.5, 5.5)\t(0, -1, 0)\t5.0\t(0, 0, 1)");
    assert_lua(world, "tarn.up == tarn.vec3(0, 1, 0), tarn.one:with{y = 0}, 'at ' .. tarn.vec2()",
               "true\t(1, 0, 1)\tat (0, 0)");
    assert_lua(
        world,
        "local q = tarn.axis_angle(tarn.up, math.pi / 4) return (q * q * tarn.forward):distance(-tarn.right) < 1e-6",
        "true");
    assert_contains(lua_error_of(world, "return tarn.up + 1"), "+ does not work on a Vec3 and a number");
    assert_contains(lua_error_of(world, "tarn.create('A').position = tarn.up / 0"), "NaN or infinity");
}

TEST(trigonometry_agrees_with_the_c_library) {
    TarnWorld *world = new_world(true);
    for (int i = -40; i <= 40; i++) {
        double x = i * 0.75;
        assert_lua(world,
                   test_format(
                       "local x, s, c, a = %a, %a, %a, %a return math.abs(math.sin(x) - s) + math.abs(math.cos(x) - c) "
                       "+ math.abs(math.atan(x, -2) - a) + math.abs(math.acos(x / 30) - %a) < 3e-15",
                       x, sin(x), cos(x), atan2(x, -2), acos(x / 30)),
                   "true");
    }
}

TEST(waits_and_timers_fire_on_their_step_and_end_with_their_script) {
    script("Clock", NOTE "return {on_start = function(self)\n"
                         "  tarn.after(0.5, function() note('after' .. tarn.time.step()) end)\n"
                         "  tarn.after(0.1, function() note('never') end):cancel()\n"
                         "  tarn.every(0.4, function() note('every' .. tarn.time.step()) end)\n"
                         "  tarn.wait(1) note('waited' .. tarn.time.step())\n"
                         "  tarn.wait_until(function() return go end) note('went')\n"
                         "end}");
    TarnWorld *world = new_world(true);
    TarnEntity clock = spawn(world, "C", "Clock", NULL);
    steps(world, 65);
    lua(world, "go = true");
    steps(world, 1);
    assert_lua(world, NOTES, "every24 after30 every48 waited60 went");
    tarn_entity_destroy(world, clock);
    steps(world, 60);
    assert_lua(world, NOTES, "");
    assert_no_errors();
}

TEST(a_pause_stops_game_timers_and_not_real_ones) {
    TarnWorld *world = new_world(true);
    lua(world,
        "tarn.after(0.1, function() game = true end) tarn.after(0.1, function() real = true end, {real_time = true}) "
        "tarn.time.set_paused(true)");
    for (int i = 0; i < 20; i++) {
        tarn_world_advance(world, 1.0 / 60);
    }
    assert_lua(world, "game, real, tarn.time.is_paused()", "nil\ttrue\ttrue");
}

TEST(a_tween_arrives_exactly) {
    script("Bar", "return {fields = {count = 0}}");
    TarnWorld *world = new_world(true);
    lua(world, "e = tarn.create('E', {Bar = {}}) move = tarn.tween(e, {position = {y = 8}}, 1, {ease = 'quad_in'}) "
               "tarn.tween(e.Bar, {count = 7}, 1) tarn.start(function() move:wait() done = true end) "
               "gone = tarn.create('G') tarn.tween(gone, {scale = tarn.zero}, 1) gone:destroy()");
    steps(world, 30);
    assert_lua(world, "math.abs(e.position.y - 2) < 1e-5, e.Bar.count, done", "true\t4\tnil");
    steps(world, 31);
    assert_lua(world, "e.position, e.Bar.count, done, move:is_running()", "(0, 8, 0)\t7\ttrue\tfalse");
    assert_no_errors();
}

TEST(a_tween_takes_a_colour_as_text) {
    TarnWorld *world = new_world(true);
    lua(world, "lamp = {color = tarn.color(0, 0, 0)} tarn.tween(lamp, {color = '#ff8000'}, 0.1)");
    steps(world, 8);
    assert_lua(world, "lamp.color == tarn.hex('#ff8000')", "true");
    assert_no_errors();
}

TEST(events_reach_living_listeners_even_past_one_that_fails) {
    script("Ear", NOTE
           "return {on_start = function(self)\n"
           "  tarn.on('ring', function(times) assert(self.entity.name ~= 'a') note(self.entity.name .. times) end)\n"
           "end}");
    TarnWorld *world = new_world(true);
    spawn(world, "a", "Ear", NULL);
    TarnEntity b = spawn(world, "b", "Ear", NULL);
    spawn(world, "c", "Ear", NULL);
    steps(world, 1);
    lua(world, "tarn.emit('ring', 1)");
    tarn_entity_destroy(world, b);
    lua(world, "tarn.emit('ring', 2)");
    assert_lua(world, NOTES, "b1 c1 c2");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "scripts/Ear.lua:3: assertion failed! (Ear of the entity \"a\")"),
                     1);
}

TEST(bodies_hear_of_contacts_and_triggers) {
    script("Ball", NOTE "return {\n"
                        "  on_start = function(self) self.entity.velocity = {y = -5} end,\n"
                        "  on_trigger_enter = function(self, other) note('in:' .. other.name) end,\n"
                        "  on_trigger_exit = function(self, other) note('out:' .. other.name) end,\n"
                        "  on_contact_enter = function(self, other, contact)\n"
                        "    note(other.name .. (contact.normal.y > 0.9 and ':up' or ':down'))\n"
                        "    if self.entity.name == 'ball' then self.entity:destroy() end\n"
                        "  end,\n"
                        "  on_contact_exit = function(self, other) note('left:' .. tostring(other:is_alive())) end}");
    TarnWorld *world = new_world(true);
    lua(world, "tarn.create('ball', {Ball = {}, RigidBody = {}, Collider = {shape = 'sphere'}, Transform = {position = "
               "{y = 6}}}) "
               "tarn.create('zone', {Collider = {trigger = true}, Transform = {position = {y = 4}}}) "
               "floor = tarn.create('floor', {Collider = {}, RigidBody = {type = 'kinematic'}})");
    steps(world, 1);
    lua(world, "require('Ball').on_start = nil floor:add('Ball')");
    assert_lua(world, "local hit = tarn.physics.raycast({0, 2, 0}, -tarn.up) return hit.entity, hit.distance",
               "Entity \"floor\"\t1.5");
    assert_lua(world, "tarn.physics.overlap({position = {0, 4, 0}}, {triggers = true, layers = {'default'}})",
               "{Entity \"zone\"}");
    steps(world, 90);
    const char *notes = lua(world, NOTES);
    assert_contains(notes, "in:zone out:zone");
    assert_contains(notes, "floor:up");
    assert_contains(notes, "ball:down");
    assert_contains(notes, "left:false");
    assert_no_errors();
}

TEST(a_save_game_holds_data_and_never_code) {
    TarnWorld *world = new_world(true);
    lua(world, "data = {n = 3, x = 2.0, text = 'é', at = tarn.up, list = {1, {true}}, sparse = {[5] = 'a', ['$b'] = "
               "1}, empty = {}}");
    assert_lua(world, "tarn.save.write('one', data), tarn.save.slots()", "true\t{\"one\"}");
    assert_lua(world, "tarn.save.read('one')", lua(world, "data"));
    assert_lua(world, "(tarn.save.read('two'))", "nil");
    assert_contains(lua_error_of(world, "tarn.save.write('one', {act = print})"), "act is a function");
    assert_contains(lua_error_of(world, "data.me = data tarn.save.write('one', data)"), "holds itself");
    assert_lua(world, "tarn.save.read('one').n", "3");
}

TEST(input_display_and_the_camera_are_reachable) {
    TarnWorld *world = new_world(true);
    assert_lua(world, "tarn.input.down('key:space'), tarn.input.value('mouse:left')", "false\t0.0");
    assert_contains(lua_error_of(world, "tarn.input.down('key:spaec')"), "key:space");
    lua(world, "tarn.display.set{render_scale = 0.5} tarn.display.set{vsync = false} tarn.time.set_scale(2)");
    assert_near(tarn_game_display(world).render_scale, 0.5, 0);
    assert_false(tarn_game_display(world).vsync);
    assert_near(tarn_game_time_scale(world), 2, 0);
    lua(world, "tarn.camera.set_active(tarn.create('Eye', {Camera = {}})) tarn.audio.set_bus_volume('music', 0.25)");
    assert_lua(world,
               "tarn.camera.world_to_screen(tarn.forward) == tarn.display.size() / 2, "
               "tarn.camera.world_to_screen(-tarn.forward), "
               "tarn.audio.bus_volume('music')",
               "true\tnil\t0.25");
    lua(world, "tarn.log.warning('careful', 1, {2})");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "careful\t1\t{2}"), 1);
}

TEST(saving_a_script_in_play_keeps_values_and_the_last_good_code) {
    script("score", "return {total = 0}");
    script("tuning", "return {step = 1}");
    const char *counter =
        "local score, tuning = require('score'), require('tuning')\n"
        "return {fields = {%s n = 0}, on_start = function(self) starts = (starts or 0) + 1 self.own = 4 self.later = 1 "
        "end,\n"
        "  on_update = function(self) self.n = self.n + %d * tuning.step score.total = score.total + 1 end}";
    script("Counter", test_format(counter, "", 1));
    TarnWorld *world = new_world(true);
    spawn(world, "C", "Counter", NULL);
    steps(world, 2);
    lua(world, "c = tarn.find('C').Counter");
    script("Counter", test_format(counter, "later = 'new',", 10));
    steps(world, 1);
    assert_lua(world, "c.n, c.own, c.later, starts", "12\t4\tnew\t1");
    script("tuning", "return {step = 100}");
    script("Counter", "return {{");
    steps(world, 1);
    assert_lua(world, "c.n, require('score').total", "1012\t4");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "scripts/Counter.lua:1:"), 1);
    script("Counter", NULL);
    steps(world, 1);
    assert_lua(world, "c.n", "nil");
    script("Counter", test_format(counter, "", 1));
    steps(world, 1);
    assert_lua(world, "c.n", "1112");
}
