#include "games/games.h"

TEST(dungeon_passes_its_check_and_its_own_tests) {
    test_share_typescript();
    const char *project = new_game("dungeon");
    assert_clean(TEST_TARN("check", project));
#ifdef __SANITIZE_ADDRESS__
    assert_contains(assert_clean(TEST_TARN("test", project, "--filter", "gamepad")).output, "a gamepad walks");
#else
    assert_contains(assert_clean(TEST_TARN("test", project)).output, "a bot wins");
#endif
}

TEST(dungeon_rewinds_and_plays_in_its_export_as_in_the_editor) {
    test_share_typescript();
    assert_game_repeats("dungeon", "test.step(2)\n"
                                   "test.press('gamepad:south')\n"
                                   "test.step(2)\n"
                                   "local bot, enemies = require('lib.bot'), #tarn.query('Enemy')\n"
                                   "bot.go_to(bot.spot('skeleton').position,\n"
                                   "  function() return #tarn.query('Enemy') < enemies end, 'a first kill')");
}

TEST(dungeon_has_options_that_a_gamepad_can_work) {
    test_share_typescript();
    assert_gamepad_works_options("dungeon");
}
