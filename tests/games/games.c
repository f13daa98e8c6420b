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
