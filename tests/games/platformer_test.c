#include "games/games.h"

#include <stdio.h>

TEST(platformer_passes_its_check_and_its_own_tests) {
    const char *project = new_game("platformer");
    assert_clean(TEST_TARN("check", project));
#ifdef __SANITIZE_ADDRESS__
    assert_contains(assert_clean(TEST_TARN("test", project, "--filter", "menus.lua")).output, "a gamepad pauses");
#else
    assert_contains(assert_clean(TEST_TARN("test", project)).output, "plays from the title to the end");
#endif
}

TEST(platformer_rewinds_and_plays_in_its_export_as_in_the_editor) {
    assert_game_repeats("platformer", "test.step(2)\n"
                                      "test.press('gamepad:south')\n"
                                      "local level = test.find('Level').Level\n"
                                      "require('lib.bot').play(function() return level.seconds > 10 end)\n"
                                      "assert(level.coins > 5)");
}

TEST(platformer_has_options_that_a_gamepad_can_work) {
    assert_gamepad_works_options("platformer");
}

TEST(a_missing_sound_that_only_a_script_names_stops_the_build) {
    const char *project = new_game("platformer");
    assert_int_equal(remove(test_path("platformer/assets/sounds/coin.wav")), 0);
    const char *errors = assert_status(TEST_TARN("build", project, "--out", test_path("out")), 1).errors;
    assert_contains(errors, "scripts/Level.lua:");
    assert_contains(errors, "assets/sounds/coin.wav is missing");
}
