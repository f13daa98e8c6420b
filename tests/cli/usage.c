#include "support/editor/programs.h"

static const char *const verbs[] = {"new", "run", "build", "serve", "do", "check", "cook", "pack"};

TEST(the_version_goes_to_stdout) {
    assert_string_equal(assert_status(TEST_TARN("--version"), 0).output, "tarn " TARN_VERSION "\n");
}

TEST(every_verb_is_listed_and_has_help) {
    const char *overview = assert_status(TEST_TARN("--help"), 0).output;
    for (size_t index = 0; index < TARN_COUNT(verbs); index++) {
        assert_contains(overview, test_format("tarn %s ", verbs[index]));
        TestRun help = assert_status(TEST_TARN(verbs[index], "--help"), 0);
        assert_contains(help.output, test_format("Usage: tarn %s ", verbs[index]));
        assert_string_equal(help.errors, "");
    }
    assert_contains(TEST_TARN("new", "--help").output, "solar_system");
    assert_contains(TEST_TARN("help", "run").output, "--screenshot");
}

static void expect_usage_error(TestRun run, const char *cause) {
    assert_status(run, 2);
    assert_contains(run.errors, cause);
    assert_string_equal(run.output, "");
}

TEST(wrong_usage_exits_with_2_and_names_the_cause) {
    expect_usage_error(TEST_TARN("biuld"), "did you mean \"build\"");
    expect_usage_error(TEST_TARN("new"), "DIR is missing");
    expect_usage_error(TEST_TARN("new", ""), "DIR is empty");
    expect_usage_error(TEST_TARN("new", test_path("a"), "b"), "unexpected argument \"b\"");
    expect_usage_error(TEST_TARN("new", test_path("a"), "--templat", "empty"), "did you mean \"--template\"");
    expect_usage_error(TEST_TARN("new", test_path("a"), "--template"), "--template needs a value");
    expect_usage_error(TEST_TARN("new", test_path("a"), "--template=solar"), "solar_system");
    expect_usage_error(TEST_TARN("build", "a"), "--out DIR is missing");
    expect_usage_error(TEST_TARN("build", "a", "--out", "b", "--out", "c"), "given twice");
    expect_usage_error(TEST_TARN("do", "entity.find", "{oops"), "JSON:1:");
    expect_usage_error(TEST_TARN("do", "entity.find", "[]"), "object");
}

TEST(wrong_run_flags_are_refused_before_anything_runs) {
    static const char *const cases[][3] = {
        {"--steps", "-1", "whole number"},
        {"--steps", "1.5", "whole number"},
        {"--steps", "99999999999999999999999", "whole number"},
        {"--size", "640", "1280x720"},
        {"--size", "0x10", "from 1 to"},
        {"--size", "9000x10", "from 1 to"},
        {"--screenshot", "a.jpg", ".png"},
        {"--record", "", "a file's name"},
        {"--seed", "x", "whole number"},
        {"--headles", "--hash", "did you mean \"--headless\""},
        {"--hash=1", "--headless", "takes no value"},
        {"--hash", "--steps", "needs a value"},
    };
    for (size_t index = 0; index < TARN_COUNT(cases); index++) {
        expect_usage_error(TEST_TARN("run", "project", cases[index][0], cases[index][1]), cases[index][2]);
    }
}

TEST(a_folder_that_is_no_project_fails_with_1) {
    test_write("folder/notes.txt", "");
    assert_contains(assert_status(TEST_TARN("serve", test_path("folder")), 1).errors, "has no project.tarn.json");
    assert_contains(assert_status(TEST_TARN("run", test_path("nothing")), 1).errors, "no such project");
}

TEST(the_player_alone_says_what_it_lacks) {
    assert_contains(assert_status(TEST_RUN(test_program_path("tarn-player")), 1).errors, "bootstrap.json");
    assert_contains(assert_status(TEST_RUN(test_program_path("tarn-player"), "--help"), 0).output, "--steps");
    assert_status(TEST_RUN(test_program_path("tarn-player"), "--step"), 2);
}
