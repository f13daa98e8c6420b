#include "support/editor/programs.h"

#include <string.h>

static TestRun run_example(const char *steps, const char *screenshot) {
    return assert_status(TEST_RUN(test_program_path("bobbing"), "--headless", "--steps", steps, "--hash", "--size",
                                  "96x96", "--screenshot", test_path(screenshot)),
                         0);
}

TEST(the_example_moves_its_ball_the_same_way_in_every_run) {
    const char *risen = run_example("45", "risen.png").output;
    assert_string_equal(run_example("45", "again.png").output, risen);
    assert_string_not_equal(run_example("0", "start.png").output, risen);
    assert_true(test_picture_difference(test_picture_load("start.png"), test_picture_load("risen.png")) > 0.02);
}

TEST(the_example_takes_the_run_flags) {
    assert_contains(assert_status(TEST_RUN(test_program_path("bobbing"), "--help"), 0).output, "--steps");
    assert_contains(assert_status(TEST_RUN(test_program_path("bobbing"), "--stpes", "1"), 2).errors, "\"--steps\"");
}

// Returns the window's title.
static const char *open_window(const char *program, const char *title_pattern) {
    const char *script = "cd \"$3\" && { \"$1\" --size 640x400 & program=$!; }\n"
                         "window=$(timeout 120 xdotool search --sync --onlyvisible --name \"$2\")\n"
                         "xdotool getwindowname \"$window\"\n"
                         "kill -TERM $program\n"
                         "wait $program";
    const char *display = test_format("DISPLAY=%s", test_virtual_display());
    TestRun run = TEST_RUN("/usr/bin/env", "SDL_VIDEO_DRIVER=x11", display, "sh", "-c", script, "sh",
                           test_program_path(program), title_pattern, test_path(""));
    return test_last_line(assert_status(run, 0).output);
}

TEST(the_example_opens_a_window) {
    assert_string_equal(open_window("bobbing", "Bobbing"), "Bobbing");
}

TEST(one_field_opens_the_example_in_the_editor) {
    assert_contains(open_window("bobbing-editor", "Tarn"), "Tarn");
}
