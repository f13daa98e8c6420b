#include "games/games.h"

#include <string.h>

const char *new_game(const char *template_name) {
    assert_status(TEST_TARN("new", test_path(template_name), "--template", template_name), 0);
    return test_path(template_name);
}

TestRun assert_clean(TestRun run) {
    assert_status(run, 0);
    if (strstr(run.errors, "warning") || strstr(run.output, "warning")) {
        fail_msg("%s%s", run.output, run.errors);
    }
    return run;
}

void assert_game_repeats(const char *template_name, const char *lua) {
    const char *project = new_game(template_name);
    test_write(test_format("%s/tests/recorded.lua", template_name),
               test_format("test('a run', function()\n"
                           "%s\n"
                           "local hash, steps = test.command('play.hash').hash, tarn.time.step()\n"
                           "test.command('play.save', { path = 'tests/run.rec' })\n"
                           "test.command('play.seek', { step = steps // 2 })\n"
                           "assert(test.command('play.hash').hash ~= hash)\n"
                           "test.command('play.seek', { ['end'] = true })\n"
                           "test.equal(test.command('play.hash').hash, hash)\n"
                           "print(hash)\n"
                           "end)\n",
                           lua));
    TestRun recorded = assert_clean(TEST_TARN("test", project, "--filter", "recorded.lua"));
    assert_clean(TEST_TARN("build", project, "--out", test_path("out")));
    TestRun replayed = assert_clean(TEST_RUN_EXPORT(test_path(test_format("out/%s", template_name)), "--headless",
                                                    "--hash", "--replay", test_format("%s/tests/run.rec", project)));
    const char *hash = test_last_line(replayed.output);
    assert_int_equal(strlen(hash), 32);
    assert_contains(recorded.errors, hash);
}

void assert_gamepad_works_options(const char *template_name) {
    const char *project = new_game(template_name);
    test_write(
        test_format("%s/tests/reach.lua", template_name),
        "test('a gamepad reaches all', function()\n"
        "  test.step(2)\n"
        "  for _ = 1, 3 do if tarn.ui.focus().name ~= 'Options' then test.press('gamepad:dpad_down') end end\n"
        "  test.press('gamepad:south')\n"
        "  local reached, seen = { tarn.ui.focus() }, { [tarn.ui.focus().id] = true }\n"
        "  for _, control in ipairs(reached) do\n"
        "    for _, way in ipairs(control.GuiSlider and { 'up', 'down' } or { 'up', 'down', 'left', 'right' }) do\n"
        "      tarn.ui.set_focus(control)\n"
        "      test.press('gamepad:dpad_' .. way)\n"
        "      local focus = tarn.ui.focus()\n"
        "      if not seen[focus.id] then table.insert(reached, focus) end\n"
        "      seen[focus.id] = true\n"
        "    end\n"
        "  end\n"
        "  for _, kind in ipairs { 'GuiSlider', 'GuiKeyBinding' } do\n"
        "    for _, control in ipairs(tarn.query(kind)) do assert(seen[control.id], control.parent.name) end\n"
        "  end\n"
        "  local pads = 0\n"
        "  for _, control in ipairs(tarn.query('GuiKeyBinding')) do\n"
        "    local before, is_pad = control.GuiButton.text, control.GuiKeyBinding.gamepad\n"
        "    tarn.ui.set_focus(control)\n"
        "    test.press('gamepad:south')\n"
        "    test.press(is_pad and 'gamepad:north' or 'gamepad:east')\n"
        "    test.equal(control.GuiButton.text, is_pad and 'North' or before)\n"
        "    pads = pads + (is_pad and 1 or 0)\n"
        "  end\n"
        "  assert(pads > 0 and seen[test.ui('Back').id])\n"
        "  test.press('gamepad:east')\n"
        "  test.equal(tarn.ui.focus().name, 'Options')\n"
        "end)\n");
    assert_contains(assert_clean(TEST_TARN("test", project, "--filter", "reach.lua")).output, "1 passed");
}
