// `tarn test`, on a small game.
#include "support/editor/programs.h"

#include "core/platform.h"

#include <string.h>

static void make_game(void) {
    assert_status(TEST_TARN("new", test_path("game"), "--template", "empty"), 0);
    test_write("game/scripts/Hero.lua",
               "return {\n"
               "  fields = { speed = 6.0, coins = 0 },\n"
               "  on_start = function(self) self.mood = { 'calm', at = tarn.up }; print('hello') end,\n"
               "  on_fixed_update = function(self, dt)\n"
               "    local move = tarn.input.vector('move_x', 'move_y') * self.speed * dt\n"
               "    self.entity:translate { move.x, 0, -move.y }\n"
               "    if tarn.input.pressed('jump') then tarn.emit('jumped', self.entity, 2) end\n"
               "    if tarn.input.pressed('key:x') then error('the x key') end\n"
               "    for _, coin in ipairs(tarn.query('Coin')) do\n"
               "      if coin.position:distance(self.entity.position) < 0.5 then\n"
               "        coin:destroy(); self:earn(1)\n"
               "      end\n"
               "    end\n"
               "  end,\n"
               "  earn = function(self, count)\n"
               "    self.coins = self.coins + count\n"
               "    tarn.find('Score').GuiText.text = self.coins == 2 and 'You win' or 'Coins: ' .. self.coins\n"
               "    return self.coins\n"
               "  end,\n"
               "}\n");
    test_write("game/scripts/Coin.lua", "return {}\n");
    test_write("game/scripts/Menu.lua",
               "return { on_ui_event = function(self, event)\n"
               "  if event.kind == 'click' then tarn.save.write('slot', { level = 2 }); tarn.quit() end\n"
               "end }\n");
    test_write("game/scenes/main.scene.json",
               test_quoted("{'version': 1, 'entities': ["
                           "{'name': 'Camera', 'components': {'Transform': {'position': [0, 0, 3]}, 'Camera': {}}},"
                           "{'name': 'Sky', 'components': {'SkyLight': {}}},"
                           "{'name': 'Hero', 'components': {'Hero': {}, 'Primitive': {}}},"
                           "{'name': 'A', 'components': {'Coin': {}, 'Transform': {'position': [4, 0, 0]}}},"
                           "{'name': 'B', 'components': {'Coin': {}, 'Transform': {'position': [-2, 0, -5]}}},"
                           "{'name': 'UI', 'components': {'GuiCanvas': {}, 'Menu': {}}},"
                           "{'name': 'Score', 'parent': 'UI', 'components': {'GuiElement': {}, 'GuiText': {}}},"
                           "{'name': 'Leave', 'parent': 'UI', 'components': {'GuiElement': {}, 'GuiButton': "
                           "{'text': 'Save and quit'}}}]}"));
}

#define RUN_TESTS(status, ...) assert_status(TEST_TARN("test", test_path("game"), ##__VA_ARGS__), status).output

TEST(tests_feed_input_read_the_world_and_are_kept_apart) {
    make_game();
    const char *scene = test_read("game/scenes/main.scene.json");
    test_write("game/tests/bot.lua", test_read(test_source_path("tests/gameplay/bot.lua")));
    test_write("game/tests/lib/help.lua", "return { hero = function() return test.find('Hero') end }");
    test_write(
        "game/tests/all.lua",
        "\xef\xbb\xbflocal help = require('lib.help')\r\n"
        "test('devices', function()\n"
        "  test.find('Leave').enabled = false\n"
        "  test.hold('gamepad3:north'); test.hold('gamepad3:west'); test.step()\n"
        "  assert(tarn.input.down('gamepad3:north') and tarn.input.down('gamepad3:west'), 'both, as it is plugged "
        "in')\n"
        "  test.release()\n"
        "  for _, control in ipairs { 'move_x', 'key:d', 'gamepad:left_x', 'gamepad2:left_right' } do\n"
        "    help.hero().position = { x = -1, z = 3 }\n"
        "    test.press(control, 10)\n"
        "    test.near(help.hero().position, { 0, 0, 3 }, 0.01, control)\n"
        "  end\n"
        "  test.point { 12, 34 }; test.hold('mouse:x', 5); test.step()\n"
        "  test.equal({ tarn.input.pointer(), tarn.input.pointer_movement().x }, { tarn.vec2(12, 34), 5 })\n"
        "end)\n"
        "test('scripts', function()\n"
        "  local hero, heard = help.hero(), nil\n"
        "  test.equal(hero.Hero.mood, nil)\n"
        "  tarn.on('jumped', function(...) heard = { ... } end)\n"
        "  test.press('jump')\n"
        "  test.equal(heard, { hero, 2 })\n"
        "  test.equal(hero.Hero.mood, { 'calm', at = tarn.up })\n"
        "  hero.Hero.mood = 'a \"quote\"\\n'\n"
        "  test.equal(test.eval('(...).Hero.mood', hero), 'a \"quote\"\\n')\n"
        "  test.equal(hero.Hero:earn(5), 5)\n"
        "  assert(hero:send('earn', 1) and test.shows('Coins: 6') and test.logged('hello'))\n"
        "  test.find('A'):destroy(); test.step()\n"
        "  test.equal({ #tarn.query('Coin'), tarn.scene.current() }, { 1, 'scenes/main.scene.json' })\n"
        "end)\n"
        "test('looking changes nothing', function()\n"
        "  test.step(20)\n"
        "  local hash = test.command('play.hash').hash\n"
        "  test.play()\n"
        "  for _ = 1, 20 do test.step(); seen = help.hero().Hero.coins + math.random(6) end\n"
        "  test.equal(test.command('play.hash').hash, hash)\n"
        "end)\n"
        "for round = 1, 2 do test('isolation ' .. round, function()\n"
        "  assert(not tarn.save.exists('slot') and not seen and not tarn.find('Extra'))\n"
        "  assert(not pcall(test.command, 'text.read', { path = 'assets/note.txt' }))\n"
        "  test.click('Save and quit')\n"
        "  assert(test.has_quit())\n"
        "  test.command('play.stop')\n"
        "  assert(not tarn.find('Hero'))\n"
        "  test.command('entity.create', { name = 'Extra', components = { Transform = { position = tarn.up } } })\n"
        "  test.command('text.write', { path = 'assets/note.txt', text = 'x' })\n"
        "  test.play()\n"
        "  test.equal({ tarn.save.read('slot').level, test.find('Extra').position.y }, { 2, 1 })\n"
        "end) end\n"
        "test('expected error', function() test.expect_error('the x key'); test.press('key:x') end)\n");
    assert_string_equal(test_last_line(RUN_TESTS(0)), "7 passed, 0 failed");
    assert_string_equal(test_last_line(RUN_TESTS(0, "--filter", "ISOLATION")), "2 passed, 0 failed");
    assert_contains(assert_status(TEST_TARN("test", test_path("game"), "--filter", "no such"), 1).errors,
                    "no test matches");
    assert_string_equal(test_read("game/scenes/main.scene.json"), scene);
    TarnArena *arena = test_arena();
    assert_int_equal(tarn_file_info(test_format("%s/tarn-games", tarn_user_directory(arena, TARN_USER_DATA))).kind,
                     TARN_FILE_MISSING);
    assert_contains(test_read("game/.tarn/types/test.lua"), "function test.wait_until(");
}

TEST(each_way_to_fail_is_named_with_its_line) {
    make_game();
    test_write("game/tests/broken.lua", "test('x', function()\n  )\n");
    test_write("game/tests/early.lua", "test.step()\n");
    test_write("game/tests/fails.lua",
               "test('a <&> \"b\"', function() test.equal({ 1 }, { 2 }, 'list') end)\n"
               "test('assert', function() assert(false) end)\n"
               "test('game error', function() pcall(test.press, 'key:x') end)\n"
               "test('no error', function() test.expect_error('never') end)\n"
               "test('limit', function() test.wait_until(function() end, 1, 'Godot') end)\n"
               "test('endless', { timeout = 0.05 }, function() while true do pcall(math.abs, 1) end end)\n"
               "test('typo', function() test.hold('jmup') end)\n"
               "test('field', function() return test.find('Hero').Transform.positon end)\n"
               "test('passes', function() end)\n");
    const char *output = RUN_TESTS(1, "--junit", test_path("out/junit.xml"));
    assert_contains(output, "FAIL tests/broken.lua: loads");
    assert_contains(output, "tests/broken.lua:2: ");
    assert_contains(output, "tests/early.lua:1: no game runs while a file loads");
    assert_contains(output, "tests/fails.lua:1: list: expected {2}, but got {1}");
    assert_contains(output, "tests/fails.lua:2: assertion failed");
    assert_contains(output, "an error was logged: scripts/Hero.lua:8: the x key");
    assert_contains(output, "the expected error \"never\" did not come");
    assert_contains(output, "tests/fails.lua:5: waited 1 seconds of game time in vain for Godot");
    assert_contains(output, "tests/fails.lua:6: it has not ended after its timeout");
    assert_contains(output, "did you mean \"jump\"");
    assert_contains(output, "did you mean \"position\"");
    assert_string_equal(test_last_line(output), "1 passed, 10 failed");
    assert_contains(test_read("out/junit.xml"), "<testsuites tests=\"11\" failures=\"10\">");
    assert_contains(test_read("out/junit.xml"), "name=\"a &#60;&#38;&#62; &#34;b&#34;\"");

    test_write("game/scripts/Bad.lua", "return {\n");
    assert_contains(RUN_TESTS(1, "--filter", "passes"), "FAIL project.tarn.json: loads");
}

TEST(screenshots_are_accepted_compared_and_their_differences_drawn) {
    make_game();
    test_write("game/tests/look.lua", "test('look', function() test.screenshot('hero', { width = 48 }) end)");
    assert_contains(RUN_TESTS(0, "--update"), "1 passed");
    test_write("game/tests/look.lua", "test('same', function() test.screenshot('hero', { width = 48 }) end)\n"
                                      "test('moved', function()\n"
                                      "  test.find('Hero').position = { x = 1 }; test.step()\n"
                                      "  test.screenshot('hero', { width = 48, tolerance = 0.5 })\n"
                                      "  test.screenshot('hero', { width = 48 })\n"
                                      "  test.screenshot('new', { width = 48 })\n"
                                      "end)\n"
                                      "test('path', function() test.screenshot('../hero') end)\n");
    TestServer *server = test_server_start(test_path("game"));
    const TarnJson *result = test_server_do(server, "project.test", "{}");
    assert_near(test_at(result, "passed")->number, 1, 0);
    assert_string_equal(test_json_text(test_at(result, "tests.0.pictures")),
                        "[\".tarn/test-results/hero.diff.png\",\".tarn/test-results/new.png\"]");
    assert_contains(test_at(result, "tests.1.failure")->string, "a screenshot's name");
    assert_int_equal(test_picture_load(test_path("game/.tarn/test-results/hero.diff.png")).width, 3 * 48);
}

TEST(a_recording_with_a_line_of_lua_in_it_replays_and_says_where_a_changed_game_leaves_it) {
    make_game();
    TestServer *server = test_server_start(test_path("game"));
    test_server_do(server, "play.start", "{'paused': true}");
    test_server_do(server, "input.control", "{'control': 'key:d', 'value': 1}");
    test_server_do(server, "play.step", "{'steps': 10}");
    test_server_do(server, "play.eval", "{'code': 'tarn.find([[Hero]]).Hero:earn(7)'}");
    test_server_do(server, "play.step", "{'steps': 40}");
    test_server_do(server, "play.save", "{'path': 'tests/run.rec'}");
    test_server_stop(server);
    test_write("game/tests/replay.lua",
               "test('whole', function()\n"
               "  test.replay('tests/run.rec')\n"
               "  test.equal({ test.find('Hero').Hero.coins, tarn.time.step() }, { 8, 50 })\n"
               "end)\n"
               "test('input alone', function() test.replay('tests/run.rec', { exact = false }) end)\n"
               "test('part', function()\n"
               "  test.replay('tests/run.rec', { frames = 5, exact = false })\n"
               "  test.release('key:d'); test.step(20)\n"
               "  test.near(test.find('Hero').position.x, 0.5)\n"
               "end)\n");
    assert_string_equal(test_last_line(RUN_TESTS(0)), "3 passed, 0 failed");
    test_write("game/scripts/Coin.lua", "return { on_fixed_update = function(self)\n"
                                        "  if tarn.time.step() > 20 then self.entity:rotate(tarn.up, 1) end\n"
                                        "end }\n");
    const char *output = RUN_TESTS(1);
    assert_contains(output, "run.rec: the replay diverges ");
    assert_string_equal(test_last_line(output), "2 passed, 1 failed");
}

TEST(a_projects_c_code_runs_in_its_tests) {
    assert_status(TEST_TARN("new", test_path("game"), "--template", "empty"), 0);
    test_write("game/code/count.c",
               "#include <tarn/tarn.h>\n"
               "static void speak(TarnWorld *world, const TarnFrame *frame) {\n"
               "    (void)world; (void)frame;\n"
               "    tarn_log(TARN_LOG_INFO, \"from C\");\n"
               "}\n"
               "TARN_SYSTEM(speaker, .phase = TARN_PHASE_FIXED, .play_only = true, .run = speak);\n");
    test_write("game/tests/c.lua", "test('c', function() test.step(); assert(test.logged('from C')) end)");
    assert_string_equal(test_last_line(RUN_TESTS(0)), "1 passed, 0 failed");
}

TEST(a_crash_in_c_code_fails_one_test_and_the_rest_run) {
    assert_status(TEST_TARN("new", test_path("game"), "--template", "empty"), 0);
    test_write("game/code/trap.c", "#include <stdlib.h>\n"
                                   "#include <tarn/tarn.h>\n"
                                   "static void trap(TarnWorld *world, const TarnFrame *frame) {\n"
                                   "    if (frame->step == 5) { _Exit(3); }\n"
                                   "}\n"
                                   "TARN_SYSTEM(trap, .play_only = true, .run = trap);\n");
    test_write("game/tests/a.lua", "test('before', function() test.step() end)\n"
                                   "test('trapped', function() test.step(9) end)\n"
                                   "test('after', function() test.step() end)\n");
    test_write("game/tests/b.lua", "test('last', function() test.step(9) end)");
    TestRun run = TEST_TARN("test", test_path("game"), "--junit", test_path("results.xml"));
    assert_contains(assert_status(run, 1).output, "FAIL tests/a.lua: trapped");
    assert_contains(run.output, "ok   tests/a.lua: after");
    assert_string_equal(test_last_line(run.output), "2 passed, 2 failed");
    assert_contains(test_read(test_path("results.xml")), "<failure message=\"the game exited with status 3\">");
}
