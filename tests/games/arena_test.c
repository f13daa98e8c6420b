// The arena template, as a user gets it.
#include "support/editor/programs.h"

#include <string.h>

static const char *new_arena(void) {
    assert_status(TEST_TARN("new", test_path("arena"), "--template", "arena"), 0);
    return test_path("arena");
}

static TestRun assert_clean(TestRun run) {
    assert_status(run, 0);
    if (strstr(run.errors, "warning") || strstr(run.output, "warning")) {
        fail_msg("%s%s", run.output, run.errors);
    }
    return run;
}

TEST(arena_passes_its_check_and_its_own_tests) {
    const char *project = new_arena();
    assert_clean(TEST_TARN("check", project));
#ifdef __SANITIZE_ADDRESS__
    assert_contains(assert_clean(TEST_TARN("test", project, "--filter", "ship")).output, "an idle ship is lost");
#else
    assert_contains(assert_clean(TEST_TARN("test", project)).output, "a bot beats all eight waves");
#endif
}

TEST(arena_plays_in_its_export_as_in_the_editor) {
    const char *project = new_arena();
    test_write("arena/tests/record.lua", "test('recorded', function()\n"
                                         "  test.step()\n"
                                         "  test.press('gamepad:south', 5)\n"
                                         "  test.step(5)\n"
                                         "  local ship = test.find('Ship')\n"
                                         "  while tarn.time.now() < 15 do require('lib.bot').play(ship) end\n"
                                         "  test.press('bomb')\n"
                                         "  test.wait(1)\n"
                                         "  assert(test.find('Game').Game.score > 300)\n"
                                         "  test.command('play.save', { path = 'tests/run.rec' })\n"
                                         "  print(test.command('play.hash', {}).hash)\n"
                                         "end)\n");
    TestRun recorded = assert_clean(TEST_TARN("test", project, "--filter", "recorded"));
    assert_clean(TEST_TARN("build", project, "--out", test_path("out")));
    TestRun replayed = assert_clean(
        TEST_RUN_EXPORT(test_path("out/arena"), "--headless", "--hash", "--replay", test_path("arena/tests/run.rec")));
    const char *hash = test_last_line(replayed.output);
    assert_int_equal(strlen(hash), 32);
    assert_contains(recorded.errors, hash);
}
