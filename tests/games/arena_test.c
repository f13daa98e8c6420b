#include "games/games.h"

TEST(arena_passes_its_check_and_its_own_tests) {
    const char *project = new_game("arena");
    assert_clean(TEST_TARN("check", project));
#ifdef __SANITIZE_ADDRESS__
    assert_contains(assert_clean(TEST_TARN("test", project, "--filter", "ship")).output, "an idle ship is lost");
#else
    assert_contains(assert_clean(TEST_TARN("test", project)).output, "a bot beats all eight waves");
#endif
}

TEST(arena_rewinds_and_plays_in_its_export_as_in_the_editor) {
    assert_game_repeats("arena", "test.step()\n"
                                 "test.press('gamepad:south', 5)\n"
                                 "test.step(5)\n"
                                 "local ship = test.find('Ship')\n"
                                 "while tarn.time.now() < 15 do require('lib.bot').play(ship) end\n"
                                 "test.press('bomb')\n"
                                 "test.wait(1)\n"
                                 "assert(test.find('Game').Game.score > 300)");
}

TEST(arena_has_options_that_a_gamepad_can_work) {
    assert_gamepad_works_options("arena");
}
