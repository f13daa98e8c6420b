#include "project/template.h"
#include "support/editor/programs.h"
#include "support/editor/session.h"

#include <string.h>

static const char *new_project(const char *template_name) {
    TarnError error;
    assert_ok(tarn_project_create(test_path("game"), template_name, NULL, &error));
    return test_path("game");
}

static const char *hash_after(const char *project, const char *steps) {
    return test_last_line(assert_status(TEST_TARN("run", project, "--headless", "--steps", steps, "--hash"), 0).output);
}

TEST(a_run_gives_the_hash_of_the_editors_play) {
    TarnEditor *editor = test_editor("3d_starter");
    test_do(editor, "play.start", "{'paused': true}");
    const char *at_start = test_at(test_do(editor, "play.hash", "{}"), "hash")->string;
    test_do(editor, "play.step", "{'steps': 90}");
    const char *later = test_at(test_do(editor, "play.hash", "{}"), "hash")->string;
    assert_string_not_equal(at_start, later);
    assert_string_equal(hash_after(test_path("project"), "0"), at_start);
    assert_string_equal(hash_after(test_path("project"), "90"), later);
}

TEST(a_headless_run_needs_no_variables_and_no_graphics_device) {
    const char *project = new_project("3d_starter");
    TestRun run = TEST_RUN("/usr/bin/env", "-i", "-C", "/", "VK_DRIVER_FILES=/none", "SDL_VIDEO_DRIVER=none",
                           test_program_path("tarn"), "run", project, "--headless", "--steps=5", "--hash");
    assert_string_equal(test_last_line(assert_status(run, 0).output), hash_after(project, "5"));
    assert_string_equal(run.errors, "");
}

static bool is_sky(int red, int green, int blue) {
    return blue > red + 20 && blue >= green;
}

static bool is_wood(int red, int green, int blue) {
    return red > green + 20 && green > blue + 15;
}

TEST(a_screenshot_shows_the_last_frame_and_leaves_the_hash_alone) {
    const char *project = new_project("3d_starter");
    TestRun run = TEST_TARN("run", project, "--headless", "--steps", "60", "--size", "160x90", "--hash", "--screenshot",
                            test_path("shots/late.png"));
    assert_string_equal(assert_status(run, 0).output, test_format("%s\n", hash_after(project, "60")));
    TestPicture late = test_picture_load("shots/late.png");
    assert_int_equal(late.width, 160);
    assert_int_equal(late.height, 90);
    assert_true(test_picture_share(late, is_sky) > 0.02);
    assert_true(test_picture_share(late, is_wood) > 0.02);

    run = TEST_TARN("run", project, "--steps", "0", "--size", "160x90", "--screenshot", test_path("early.png"));
    assert_contains(assert_status(run, 0).errors, "no display");
    assert_true(test_picture_difference(test_picture_load("early.png"), late) > 0.01);
}

TEST(a_scene_with_no_camera_says_so) {
    TestRun run = TEST_TARN("run", new_project("empty"), "--headless", "--steps", "1");
    assert_contains(assert_status(run, 0).errors, "no active camera");
}

TEST(with_no_display_an_endless_run_fails_and_offers_headless) {
    assert_contains(assert_status(TEST_TARN("run", new_project("empty")), 1).errors, "--headless");
}

TEST(a_broken_scene_fails_the_run_by_line) {
    const char *project = new_project("empty");
    test_write("game/scenes/other.scene.json", "{\"version\": 1,\n \"entities\": [oops]}");
    TestRun run = TEST_TARN("run", project, "--scene", "scenes/other.scene.json", "--headless", "--steps=1", "--hash");
    assert_contains(assert_status(run, 1).errors, "other.scene.json:2:");
    assert_string_equal(run.output, "");
}

TEST(a_real_window_has_the_games_name_and_size_and_closes_cleanly) {
    const char *display = test_format("DISPLAY=%s", test_virtual_display());
    const char *script = "\"$1\" run \"$2\" --size 160x120 --hash & game=$!\n"
                         "window=$(timeout 120 xdotool search --sync --onlyvisible --name '^game$')\n"
                         "xdotool getwindowgeometry \"$window\"\n"
                         "kill -TERM $game\n"
                         "wait $game";
    TestRun run = TEST_RUN("/usr/bin/env", "SDL_VIDEO_DRIVER=x11", display, "sh", "-c", script, "sh",
                           test_program_path("tarn"), new_project("3d_starter"));
    assert_contains(assert_status(run, 0).output, "160x120");
    assert_int_equal(strlen(test_last_line(run.output)), 32);
}

TEST(steps_in_a_real_window_give_the_headless_hash) {
    const char *display = test_format("DISPLAY=%s", test_virtual_display());
    const char *project = new_project("3d_starter");
    TestRun run = TEST_RUN("/usr/bin/env", "SDL_VIDEO_DRIVER=x11", display, test_program_path("tarn"), "run", project,
                           "--size=96x64", "--steps=4", "--hash");
    assert_string_equal(test_last_line(assert_status(run, 0).output), hash_after(project, "4"));
    assert_null(strstr(run.errors, "no display"));
}

TEST(do_runs_one_command_and_saves) {
    const char *project = new_project("empty");
    TestRun run = assert_status(TEST_TARN("do", "entity.create", "{\"name\": \"Door\"}", "--project", project), 0);
    const char *id = test_at(test_json(run.output), "id")->string;
    assert_contains(test_read("game/scenes/main.scene.json"), id);

    run = TEST_RUN("/usr/bin/env", "-C", test_path("game/scenes"), test_program_path("tarn"), "do", "entity.find");
    assert_string_equal(test_at(test_json(assert_status(run, 0).output), "entities.0")->string, id);
}

TEST(do_leaves_the_file_alone_when_nothing_changes) {
    const char *project = new_project("empty");
    const char *by_hand = "{\"entities\": [{\"name\": \"A\"}]} // mine\n";
    test_write("game/scenes/main.scene.json", by_hand);
    assert_status(TEST_TARN("do", "entity.find", "--project", project), 0);
    TestRun run = TEST_TARN("do", "entity.rename", "{\"entity\": \"/B\", \"name\": \"C\"}", "--project", project);
    assert_contains(assert_status(run, 1).errors, "B");
    assert_string_equal(run.output, "");
    assert_string_equal(test_read("game/scenes/main.scene.json"), by_hand);
}

TEST(do_refuses_to_edit_a_start_scene_that_does_not_load) {
    const char *project = new_project("empty");
    test_write("game/scenes/main.scene.json", "<<<<<<< HEAD\n");
    TestRun run = TEST_TARN("do", "entity.create", "{\"name\": \"A\"}", "--project", project);
    assert_contains(assert_status(run, 1).errors, "main.scene.json:1:");
    assert_string_equal(test_read("game/scenes/main.scene.json"), "<<<<<<< HEAD\n");
    assert_status(TEST_TARN("do", "project.get", "--project", project), 0);
}
