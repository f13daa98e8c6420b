#include "command/play.h"
#include "core/platform.h"
#include "fair.h"
#include "game/user_files.h"
#include "project/project.h"
#include "support/editor/programs.h"

#include <string.h>

static const char *game_file(TarnEditor *editor, TarnUserDirectory kind, const char *name) {
    const char *game = tarn_string_get(tarn_project_settings(editor)->name);
    return test_format("%s/%s", tarn_user_game_folder(test_arena(), kind, game), name);
}

static bool exists(const char *path) {
    return tarn_file_info(path).kind != TARN_FILE_MISSING;
}

static const char *export_game(TarnEditor *editor) {
    return test_at(test_do(editor, "project.build", "{'out': '%s'}", test_path("out")), "program")->string;
}

// Returns what has changed.
static const char *start_replay(TarnEditor *editor, const char *path) {
    const TarnJson *result = test_do(editor, "play.start", "{'replay': '%s', 'paused': true}", path);
    return tarn_json_string(tarn_json_member(result, "changed"), "");
}

TEST(a_players_recording_replays_in_the_editor_to_the_same_hash) {
    TarnEditor *editor = fair_open();
    const char *game = export_game(editor);
    const char *save = game_file(editor, TARN_USER_DATA, "saves/best.json");
    test_write(save, "{\"data\": {\"round\": 41}}");
    TestRun run = TEST_RUN_EXPORT(game, "--headless", "--steps=100", "--seed=77", "--size=300x200", "--hash",
                                  "--record", test_path("bug.rec"));
    const char *hash = test_last_line(assert_status(run, 0).output);
    assert_true(tarn_file_remove(save, NULL));

    // Whatever the designer has open.
    test_do(editor, "entity.delete", "{'entities': ['/Floor']}");
    assert_string_equal(start_replay(editor, test_path("bug.rec")), "");
    assert_int_equal(timeline_number(editor, "last_step"), 100);
    seek_to(editor, 50);
    seek_to(editor, 20);
    assert_int_equal(step_by(editor, 80), 100);
    assert_string_equal(hash_now(editor), hash);
    step_by(editor, 60);
    test_do(editor, "play.stop", "{}");
    assert_false(exists(save));
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(a_run_of_an_unsaved_scene_with_its_edits_replays_in_the_export) {
    TarnEditor *editor = counter_open();
    const char *game = export_game(editor);
    test_do(editor, "entity.create", "{'name': 'Unsaved', 'components': {'Counter': {'speed': 4}}}");
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 5);
    test_do(editor, "entity.duplicate", "{'entities': ['/Unsaved']}");
    test_do(editor, "input.set", "{'action': 'jump', 'value': 1}");
    step_by(editor, 5);
    test_do(editor, "play.eval", "{'code': 'tarn.find([[Counter]]):destroy()'}");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "play.save", "{'path': 'scripts/Counter.lua'}"),
                    ".rec");
    test_do(editor, "play.save", "{'path': 'tests/run.rec'}");
    TestRun run = TEST_RUN_EXPORT(game, "--headless", "--hash", "--replay", test_path("project/tests/run.rec"));
    assert_string_equal(test_last_line(assert_status(run, 0).output), hash_now(editor));
    assert_null(strstr(run.errors, "changed"));
}

TEST(a_replay_says_what_has_changed_and_pauses_at_the_first_step_that_diverges) {
    TarnEditor *editor = counter_open();
    test_do(editor, "play.start", "{'paused': true, 'record': 'run.rec'}");
    step_by(editor, 30);
    test_do(editor, "play.stop", "{}");
    counter_write("(self.total < 16 and 1 or 2)");
    assert_string_equal(start_replay(editor, "run.rec"), "scripts");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "the project has changed since this was recorded"), 1);
    test_do(editor, "play.resume", "{}");
    for (int frame = 0; frame < 10; frame++) {
        tarn_editor_update(editor, 0.05);
    }
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_PAUSED);
    assert_int_equal(timeline_number(editor, "step"), 17);
    assert_int_equal(timeline_number(editor, "diverged"), 17);
    assert_int_equal(test_at(test_do(editor, "play.seek", "{'end': true}"), "step")->number, 30);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "the replay diverges at step 17"), 1);
    test_do(editor, "play.stop", "{}");

    counter_write("self.speed");
    test_write("project/assets/new.material.json", "{}");
    test_do(editor, "asset.refresh", "{}");
    assert_string_equal(start_replay(editor, "run.rec"), "assets or scenes");
    test_do(editor, "play.stop", "{}");
}

TEST(a_replay_does_not_diverge_because_a_script_has_other_variables) {
    TarnEditor *editor = counter_open();
    test_do(editor, "play.start", "{'paused': true, 'record': 'run.rec'}");
    step_by(editor, 30);
    test_do(editor, "play.stop", "{}");
    counter_write("(function() self.calls = (self.calls or 0) + 1 return self.speed end)()");
    assert_string_equal(start_replay(editor, "run.rec"), "scripts");
    seek_to(editor, 30);
    seek_to(editor, 10);
    test_do(editor, "play.resume", "{'replay': false}");
    test_do(editor, "play.save", "{'path': 'again.rec'}");
    assert_status(TEST_TARN("run", test_path("project"), "--headless", "--replay", test_path("project/again.rec")), 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(a_large_world_is_checked_by_a_sample_that_its_export_agrees_with) {
    TarnEditor *editor = counter_open();
    counter_write("(function() for i = 1, self.total == 0 and 9000 or 0 do tarn.create('Tree') end return 1 end)()");
    test_do(editor, "play.start", "{'paused': true, 'record': 'run.rec'}");
    step_by(editor, 60);
    test_do(editor, "play.stop", "{}");
    const char *recording = test_path("project/run.rec");
    assert_status(TEST_TARN("run", test_path("project"), "--headless", "--replay", recording), 0);
    counter_write("(function() for i = 1, self.total == 0 and 9000 or 0 do tarn.create('Tree') end "
                  "return self.total < 10 and 1 or 2 end)()");
    TestRun run = TEST_TARN("run", test_path("project"), "--headless", "--replay", recording);
    assert_contains(assert_status(run, 1).errors, "the replay diverges at or before step ");
}

TEST(a_run_that_outgrows_its_memory_forgets_its_past_and_goes_on) {
    TarnEditor *editor = counter_open();
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 10);
    // As if it had been played for hours.
    tarn_buffer_resize((TarnBuffer *)&tarn_editor_timeline(editor)->recording.data, TARN_MOMENT_MEMORY);
    step_by(editor, 5);
    const char *hash = hash_now(editor);
    step_by(editor, 5);
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "only as far as step 10"), 1);
    assert_string_equal(seek_to(editor, 15), hash);
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.seek", "{'step': 9}"), "goes back to step 10");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.save", "{'path': 'run.rec'}"), "128 MiB");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.rerun", "{}"), "128 MiB");
    assert_int_equal(step_by(editor, 10), 25);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 25, 0);
}

TEST(what_is_no_recording_is_refused_and_play_does_not_start) {
    TarnEditor *editor = counter_open();
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.start", "{'replay': 'scripts/Counter.lua'}"),
                    "is not a recording");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.start", "{'replay': 'none.rec'}"), "none.rec");
    test_refused(editor, TARN_STATUS_FAILED, "play.start", "{'record': 'scripts/Counter.lua/inside.rec'}");
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_EDIT);
}

static void write_trap(const char *spring) {
    test_write("project/code/trap.c", test_format("#include <stdlib.h>\n"
                                                  "#include <tarn/tarn.h>\n"
                                                  "static void trap(TarnWorld *world, const TarnFrame *frame) {\n"
                                                  "    if (frame->step == 70) { %s; }\n"
                                                  "}\n"
                                                  "TARN_SYSTEM(trap, .play_only = true, .run = trap);\n",
                                                  spring));
}

TEST(an_export_keeps_a_log_and_leaves_a_recording_of_a_crash_beside_it) {
    TarnEditor *editor = counter_open();
    counter_write("(self.total == 3 and print('all is well') or 1)");
    write_trap("abort()");
    const char *game = export_game(editor);
    const char *crash = game_file(editor, TARN_USER_STATE, "crash.rec");
    const char *log = game_file(editor, TARN_USER_STATE, "game.log");
    assert_status(TEST_RUN_EXPORT(game, "--headless", "--steps=10"), 0);
    assert_contains(test_read(log), "info: all is well");
    assert_false(exists(crash) || exists(game_file(editor, TARN_USER_STATE, "running.rec")));

    assert_status(TEST_RUN("/bin/sh", "-c", "ulimit -c 0; \"$0\" --headless --steps=100; exit $?", game), 128 + 6);
    assert_contains(test_read(log), test_format("crashed with SIGABRT; this run is kept as %s", crash));
    assert_status(TEST_RUN_EXPORT(game, "--headless", "--steps=1"), 0);
    assert_contains(test_read(game_file(editor, TARN_USER_STATE, "crash.log")), "SIGABRT");
    assert_contains(test_read(game_file(editor, TARN_USER_STATE, "previous.log")), "SIGABRT");

    // It holds the frame that crashed.
    write_trap("tarn_log(TARN_LOG_INFO, \"mended\")");
    assert_string_equal(start_replay(editor, crash), "C code");
    seek_to(editor, 71);
    assert_int_equal(test_log_count(TARN_LOG_INFO, "mended"), 1);
    test_do(editor, "play.stop", "{}");

    // What a killed game leaves is kept when it next starts.
    assert_true(tarn_file_rename(crash, game_file(editor, TARN_USER_STATE, "running.rec"), NULL));
    assert_status(TEST_RUN_EXPORT(game, "--headless", "--steps=1"), 0);
    assert_true(exists(crash));
}
