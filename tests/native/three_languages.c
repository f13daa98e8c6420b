#include "core/hash.h"
#include "core/path.h"
#include "core/platform.h"
#include "fixture.h"

#include <stdlib.h>

typedef struct Outcome {
    double score;
    const char *positions; // of the player after each move, and of the coins at the end
} Outcome;

static const TarnJson *components_of(TarnEditor *editor, const char *entity) {
    return test_at(test_do(editor, "entity.get", "{'entity': '%s'}", entity), "components");
}

static const char *position_of(TarnEditor *editor, const char *entity) {
    return test_json_text(test_at(components_of(editor, entity), "Transform.position"));
}

// Runs back and forth among the coins, and jumps now and then.
static void play_moves(TarnEditor *editor, Outcome *outcome) {
    TarnRandom random = {7};
    for (int move = 0; move < 60; move++) {
        int across = (int)tarn_random_below(&random, 8) + 1;
        int along = (int)tarn_random_below(&random, 8) + 1;
        test_do(editor, "input.set", "{'action': 'move_x', 'value': %de-1}", (move + 1) % 4 < 2 ? across : -across);
        test_do(editor, "input.set", "{'action': 'move_y', 'value': %de-1}", (move + 2) % 6 < 3 ? along : -along);
        test_do(editor, "input.set", "{'action': 'jump', 'value': %d}", move % 3 == 1);
        test_do(editor, "play.step", "{'steps': 35}");
        outcome->positions = test_format("%s%s\n", outcome->positions, position_of(editor, "/Player"));
    }
}

static Outcome play_in(TarnEditor *editor, const char *file) {
    const char *source = test_source_path(test_format("examples/collector/%s", tarn_path_name(file)));
    const char *written = test_write(test_format("project/%s", file), test_read(source));
    test_do(editor, "play.start", "{'paused': true}");
    Outcome outcome = {.positions = ""};
    play_moves(editor, &outcome);
    outcome.score = test_at(components_of(editor, "/Player"), "Collector.score")->number;
    const TarnJson *coins = test_at(test_do(editor, "entity.find", "{'name': 'Coin'}"), "entities");
    assert_int_equal(coins->count, 12);
    TARN_JSON_EACH(coin, coins) {
        outcome.positions = test_format("%s%s\n", outcome.positions, position_of(editor, coin->string));
    }
    test_do(editor, "play.stop", "{}");
    assert_true(tarn_file_remove(written, NULL));
    test_do(editor, "asset.refresh", "{}");
    assert_null(tarn_component_find("Collector"));
    return outcome;
}

TEST(one_game_in_three_languages_plays_the_same_input_to_the_same_end) {
    // TypeScript's compiler is installed once for the build folder.
    setenv("XDG_CACHE_HOME", test_program_path("../typescript_cache"), 1);
    TarnEditor *editor = test_editor("empty");
    test_write("project/scenes/game.scene.json",
               test_quoted("{'version': 1, 'entities': [{'name': 'Player', 'components': {'Collector': {}}}]}"));
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "scene.open", "{'path': 'scenes/game.scene.json'}");
    Outcome in_c = play_in(editor, "code/collector.c");
    assert_true(in_c.score >= 10);
    static const char *const scripts[] = {"scripts/Collector.lua", "scripts/Collector.ts"};
    for (size_t i = 0; i < TARN_COUNT(scripts); i++) {
        Outcome in_script = play_in(editor, scripts[i]);
        assert_string_equal(in_script.positions, in_c.positions);
        assert_near(in_script.score, in_c.score, 0);
    }
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}
