#include "command/history.h"
#include "command/play.h"
#include "core/hash.h"
#include "core/jobs.h"
#include "core/platform.h"
#include "fair.h"
#include "game/user_files.h"
#include "project/project.h"
#include "support/editor/programs.h"

#include <string.h>

#define STEPS 240

static const char *any_named(TarnEditor *editor, const char *name) {
    TARN_EACH_IN_SCENE(entity, tarn_editor_world(editor)) {
        if (strcmp(tarn_entity_name(tarn_editor_world(editor), entity), name) == 0) {
            return test_format("%s", tarn_id_text(tarn_entity_id(tarn_editor_world(editor), entity)).text);
        }
    }
    return NULL;
}

static void drag(TarnEditor *editor, const char *entity, bool cancels) {
    tarn_gesture_begin(editor, "Drag");
    for (int i = 0; i < 3; i++) {
        test_do(editor, "transform.translate", "{'entities': ['%s'], 'offset': [0, 0.1, 0]}", entity);
    }
    (cancels ? tarn_gesture_cancel : tarn_gesture_end)(editor);
}

static void meddle(TarnEditor *editor, TarnRandom *random) {
    const char *ball = any_named(editor, "Ball");
    uint32_t choice = tarn_random_below(random, 40);
    double amount = tarn_random_range(random, -1, 1);
    if (choice < 3) {
        test_do(editor, "input.set", "{'action': 'move_x', 'value': %g}", amount);
    } else if (choice < 5) {
        test_do(editor, "input.control", "{'control': 'key:space', 'value': %d}", amount > 0);
    } else if (choice == 5) {
        test_do(editor, "component.set", "{'entities': ['/Director'], 'type': 'Director', 'fields': {'gain': %g}}",
                amount);
    } else if (choice == 6) {
        test_do(editor, "play.eval", "{'code': 'cheat = {(cheat or {}), math.random()}'}");
    } else if (choice == 7) {
        test_do(editor, "prefab.instantiate", "{'asset': 'assets/ball.prefab.json'}");
    } else if (choice == 8) {
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "entity.create",
                     "{'name': 'Thing', 'components': {'Light': {}, 'Spin': {'no_such_field': 1}}}");
    } else if (ball && choice == 9) {
        test_do(editor, "entity.delete", "{'entities': ['%s']}", ball);
    } else if (ball && choice == 10) {
        test_do(editor, "entity.duplicate", "{'entities': ['%s']}", ball);
    } else if (ball && choice == 11) {
        test_do(editor, "entity.reparent", "{'entities': ['%s'], 'parent': '/Director'}", ball);
    } else if (ball && choice == 12) {
        test_do(editor, "component.add", "{'entities': ['%s'], 'type': 'Spin'}", ball);
    } else if (ball && choice == 13) {
        test_do(editor, "entity.set_enabled", "{'entities': ['%s'], 'enabled': false}", ball);
    } else if (ball && choice == 14) {
        drag(editor, ball, amount > 0);
    }
}

static void play_on(TarnEditor *editor, TarnRandom *random, uint64_t from, const char **hashes) {
    tarn_editor_take_over(editor);
    for (uint64_t step = from + 1; step <= STEPS; step++) {
        meddle(editor, random);
        assert_int_equal(step_by(editor, 1), step);
        hashes[step] = hash_now(editor);
    }
}

static void seek_at_random(TarnEditor *editor, TarnRandom *random, const char **hashes) {
    for (int round = 0; round < 25; round++) {
        uint64_t step = tarn_random_below(random, STEPS);
        assert_string_equal(seek_to(editor, step), hashes[step]);
        assert_int_equal(step_by(editor, 1), step + 1);
        assert_string_equal(hash_now(editor), hashes[step + 1]);
    }
}

TEST(seeking_to_any_step_gives_the_hash_recorded_there_also_after_branching) {
    TarnEditor *editor = fair_open();
    for (uint64_t seed = 1; seed <= 3; seed++) {
        TarnRandom random = {seed};
        const char *hashes[STEPS + 1];
        test_do(editor, "play.start", "{'paused': true, 'seed': %d, 'record': 'live.rec'}", (int)seed);
        hashes[0] = hash_now(editor);
        play_on(editor, &random, 0, hashes);
        seek_at_random(editor, &random, hashes);
        uint64_t fork = tarn_random_below(&random, STEPS - 20);
        const char *former_end = hashes[STEPS];
        seek_to(editor, fork);
        play_on(editor, &random, fork, hashes);
        assert_string_not_equal(hashes[STEPS], former_end);
        seek_at_random(editor, &random, hashes);
        assert_true(timeline_number(editor, "checkpoints") > 2);
        test_do(editor, "play.stop", "{}");
        assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);

        // A process that has never rewound, and has no editor, agrees with every hash in the file.
        TestRun run =
            TEST_TARN("run", test_path("project"), "--headless", "--hash", "--replay", test_path("project/live.rec"));
        assert_string_equal(test_last_line(assert_status(run, 0).output), hashes[STEPS]);
        assert_null(strstr(run.errors, "changed"));
    }
}

TEST(steps_inside_long_frames_can_be_reached_and_played_on_from) {
    TarnEditor *editor = fair_open();
    TarnRandom random = {9};
    test_do(editor, "play.start", "{}");
    while (tarn_world_frame(tarn_editor_world(editor))->step < 120) {
        meddle(editor, &random);
        tarn_editor_update(editor, tarn_random_range(&random, 0.002f, 0.07f));
    }
    uint64_t last = (uint64_t)test_at(test_do(editor, "play.pause", "{}"), "step")->number;
    const char *end = hash_now(editor);
    const char *hashes[100];
    seek_to(editor, 0);
    for (uint64_t step = 1; step < TARN_COUNT(hashes); step++) {
        assert_int_equal(step_by(editor, 1), step);
        hashes[step] = hash_now(editor);
    }
    uint64_t inside = 0;
    for (uint64_t step = TARN_COUNT(hashes) - 1; step > 7; step -= 7) {
        assert_string_equal(seek_to(editor, step), hashes[step]);
        inside = inside == 0 && tarn_editor_timeline(editor)->cut > 0 ? step : inside;
    }
    assert_string_equal(seek_to(editor, last), end);

    assert_true(inside > 0);
    seek_to(editor, inside);
    test_do(editor, "input.set", "{'action': 'move_x', 'value': 1}");
    assert_int_equal(step_by(editor, 5), inside + 5);
    end = hash_now(editor);
    test_do(editor, "play.save", "{'path': 'cut.rec'}");
    test_do(editor, "play.stop", "{}");
    test_do(editor, "play.start", "{'replay': 'cut.rec', 'paused': true}");
    assert_string_equal(seek_to(editor, inside + 5), end);
}

TEST(the_hash_is_the_same_at_any_thread_count) {
    TarnEditor *editor = fair_open();
    // Enough for physics and animation to go to the workers.
    for (int i = 0; i < 150; i++) {
        test_do(editor, "entity.create",
                "{'name': 'Thing', 'components': {'Transform': {'position': [%g, %g, %g]}, 'Collider': {}, "
                "'RigidBody': {}}}",
                i % 5 * 0.9, 0.6 + (int)(i / 25) * 1.1, i / 5 % 5 * 0.9);
    }
    for (int i = 0; i < 20; i++) {
        test_do(editor, "entity.duplicate", "{'entities': ['/Puppet']}");
    }
    const char *hashes[3];
    for (uint32_t i = 0; i < TARN_COUNT(hashes); i++) {
        tarn_jobs_set_thread_count(1 + i * i);
        test_do(editor, "play.start", "{'paused': true}");
        step_by(editor, 40);
        hashes[i] = hash_now(editor);
        test_do(editor, "play.stop", "{}");
        assert_string_equal(hashes[i], hashes[0]);
    }
    tarn_jobs_set_thread_count(0);
}

TEST(the_hash_sees_each_kind_of_state) {
    static const char *const changes[] = {
        "tarn.find([[Director]]).Director.gain = 2",
        "tarn.find([[Director]]).Director.secret = 1",
        "tarn.find([[Swing]]):add_impulse(tarn.up)",
        "tarn.animation.play(tarn.find([[Puppet]]), [[Hit]])",
        "math.random()",
        "tarn.start(function() local kept = 1 tarn.wait(9) end)",
    };
    TarnEditor *editor = fair_open();
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 11);
    for (size_t i = 0; i < TARN_COUNT(changes); i++) {
        // Looking does not change it, so the difference is the line's own.
        test_do(editor, "play.eval", "{'code': 'tarn.find([[Puppet]]), tarn.find([[Swing]])'}");
        const char *before = hash_now(editor);
        test_do(editor, "play.eval", "{'code': '1 + 1'}");
        assert_string_equal(hash_now(editor), before);
        test_do(editor, "play.eval", "{'code': '%s'}", changes[i]);
        assert_string_not_equal(hash_now(editor), before);
    }
}

TEST(a_seek_writes_no_file_and_repeats_no_message) {
    TarnEditor *editor = counter_open();
    counter_write("(function() print('tick') tarn.save.write('slot', {n = self.total}) "
                  "tarn.audio.set_bus_volume('music', self.total / 100) return 1 end)()");
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 20);
    seek_to(editor, 0);
    const char *folder =
        tarn_user_game_folder(test_arena(), TARN_USER_DATA, tarn_string_get(tarn_project_settings(editor)->name));
    assert_contains(test_read(test_format("%s/saves/slot.json", folder)), "19");
    assert_true(tarn_file_remove(folder, NULL));
    seek_to(editor, 15);
    seek_to(editor, 7);
    assert_int_equal(test_log_count(TARN_LOG_INFO, "tick"), 20);
    assert_int_equal(tarn_file_info(folder).kind, TARN_FILE_MISSING);
    assert_string_equal(test_at(test_do(editor, "play.eval", "{'code': 'tarn.save.read([[slot]]).n'}"), "text")->string,
                        "6.0");
    tarn_editor_take_over(editor);
    step_by(editor, 1);
    assert_contains(test_read(test_format("%s/saves/slot.json", folder)), "7");
}

TEST(checkpoints_stay_within_their_memory_and_seeks_stay_exact) {
    TarnEditor *editor = fair_open();
    const double budgets[] = {1.5, 0};
    for (size_t i = 0; i < TARN_COUNT(budgets); i++) {
        test_do(editor, "play.start", "{'paused': true, 'memory': %g}", budgets[i]);
        const char *hashes[10];
        for (size_t second = 0; second < TARN_COUNT(hashes); second++) {
            hashes[second] = hash_now(editor);
            step_by(editor, 60);
            assert_true((double)tarn_editor_timeline(editor)->checkpoints.memory <= budgets[i] * (1 << 20));
        }
        assert_true(timeline_number(editor, "checkpoints") < 10);
        assert_string_equal(seek_to(editor, 300), hashes[5]);
        assert_string_equal(seek_to(editor, 60), hashes[1]);
        test_do(editor, "play.stop", "{}");
    }
}

TEST(the_steps_ahead_last_until_something_new_happens) {
    TarnEditor *editor = counter_open();
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 10);
    test_do(editor, "component.set", "{'entities': ['/Counter'], 'type': 'Counter', 'fields': {'speed': 2}}");
    step_by(editor, 10);
    test_do(editor, "input.set", "{'action': 'jump', 'value': 1}");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.seek", "{'step': 21}"), "ends at step 20");
    seek_to(editor, 5);
    test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "input.set", "{'action': 'fly', 'value': 1}");
    test_do(editor, "selection.set", "{'entities': ['/Counter']}");
    assert_int_equal(step_by(editor, 16), 21);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 10 + 20 + 20, 0);
    const TarnJson *edit = test_at(test_do(editor, "play.timeline", "{}"), "edits.0");
    assert_string_equal(test_json_text(edit), test_quoted("{'step':10,'title':'Set Counter.speed'}"));

    seek_to(editor, 5);
    test_do(editor, "play.resume", "{'replay': true}");
    for (int frame = 0; frame < 30; frame++) {
        tarn_editor_update(editor, 1.0 / 60);
    }
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_PAUSED);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 50, 0);

    seek_to(editor, 5);
    test_do(editor, "play.resume", "{}");
    for (int frame = 0; frame < 10; frame++) {
        tarn_editor_update(editor, 1.0 / 60);
    }
    assert_near(number_of(editor, "/Counter", "Counter.total"), 15, 0);
    assert_int_equal(timeline_number(editor, "last_step"), 15);
}

TEST(a_line_of_lua_that_only_looks_keeps_the_steps_ahead) {
    TarnEditor *editor = fair_open();
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 100);
    const char *end = hash_now(editor);
    seek_to(editor, 0);
    test_do(editor, "play.eval", "{'code': '1'}");
    seek_to(editor, 50);
    test_do(editor, "play.eval",
            "{'code': 'tarn.find([[Director]]).Director.notes[2], tarn.find([[Walker]]).position, "
            "tarn.query([[Ball]])[1].RigidBody.mass, tarn.physics.raycast({0, 9, 0}, {0, -1, 0})'}");
    test_refused(editor, TARN_STATUS_FAILED, "play.eval", "{'code': 'mistyped()'}");
    assert_int_equal(timeline_number(editor, "last_step"), 100);
    step_by(editor, 50);
    assert_string_equal(hash_now(editor), end);

    static const char *const changes[] = {"cheat = 1", "tarn.input.set([[jump]], 1)", "tarn.time.set_scale(2)",
                                          "tarn.scene.change([[scenes/other.scene.json]])",
                                          "tarn.save.write([[slot]], 1)"};
    for (uint64_t i = 0; i < TARN_COUNT(changes); i++) {
        seek_to(editor, 40 - i);
        test_do(editor, "play.eval", "{'code': '%s'}", changes[i]);
        assert_int_equal(timeline_number(editor, "last_step"), 40 - i);
    }
    step_by(editor, 20);
    end = hash_now(editor);
    test_do(editor, "play.rerun", "{}");
    assert_string_equal(hash_now(editor), end);
}

TEST(a_key_that_was_held_in_the_past_comes_up_when_the_player_takes_over) {
    TarnEditor *editor = counter_open();
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "input.control", "{'control': 'key:space', 'value': 1}");
    step_by(editor, 10);
    seek_to(editor, 5);
    test_do(editor, "play.resume", "{}");
    tarn_editor_update(editor, 1.0 / 60);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 51, 0);
}

TEST(the_same_input_and_edits_replay_against_a_changed_script) {
    TarnEditor *editor = counter_open();
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 10);
    test_do(editor, "input.set", "{'action': 'jump', 'value': 1}");
    step_by(editor, 10);
    test_do(editor, "component.set", "{'entities': ['/Counter'], 'type': 'Counter', 'fields': {'speed': 2}}");
    step_by(editor, 20);
    seek_to(editor, 30);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 10 + 100 + 200, 0);
    counter_write("self.speed * 3");
    assert_int_equal(test_at(test_do(editor, "play.rerun", "{}"), "step")->number, 30);
    // The edit sets the speed, and does not bring back the total of the old run.
    assert_near(number_of(editor, "/Counter", "Counter.total"), 3 * 310, 0);
    seek_to(editor, 40);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 3 * 510, 0);

    // After a reload the run goes on, and is exact from there; going back past the reload plays the new code.
    counter_write("self.speed * 5");
    test_do(editor, "asset.refresh", "{}");
    step_by(editor, 5);
    const char *hash = hash_now(editor);
    step_by(editor, 5);
    assert_string_equal(seek_to(editor, 45), hash);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 3 * 510 + 500, 0);
    seek_to(editor, 10);
    assert_near(number_of(editor, "/Counter", "Counter.total"), 50, 0);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, ""), 0);
}

TEST(a_script_that_is_written_by_a_command_in_play_is_no_edit) {
    TarnEditor *editor = counter_open();
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 10);
    test_do(
        editor, "text.write", "{'path': 'scripts/Counter.lua', 'text': '%s'}",
        "return {fields = {total = 0.0, more = 7.0}, on_fixed_update = function(s) s.total = s.total + s.more end}");
    test_do(editor, "play.rerun", "{}");
    assert_near(number_of(editor, "/Counter", "Counter.total"), 70, 0);
    assert_int_equal(tarn_json_count(test_at(test_do(editor, "play.timeline", "{}"), "edits")), 0);
}

static int hidden_count;

TARN_TAG(Forgetful, "Forgetful");

static void count_outside(const TarnRows *rows, const TarnFrame *frame) {
    (void)frame;
    tarn_column(rows, TarnTransform)->position.x = (float)++hidden_count;
}

TARN_SYSTEM(count_outside, .play_only = true, .each = count_outside,
            .terms = {TARN_WRITE(TarnTransform), TARN_READ(Forgetful)});

TEST(a_game_that_keeps_state_in_a_static_is_told_so) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "entity.create", "{'name': 'Thing', 'components': {'Forgetful': {}}}");
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 10);
    seek_to(editor, 0);
    test_do(editor, "play.step", "{'steps': 5}");
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "step 1 is not as it was first played"), 1);
}

static TestPicture picture_now(TarnEditor *editor) {
    test_do(editor, "render.screenshot",
            "{'path': 'now.png', 'width': 96, 'height': 64, 'debug_view': 'normals', 'camera': '/Eye'}");
    return test_picture_load(test_path("project/now.png"));
}

TEST(the_picture_after_a_seek_is_the_picture_of_that_step) {
    TarnEditor *editor = fair_open();
    test_do(editor, "entity.create",
            "{'name': 'Eye', 'components': {'Transform': {'position': [0, 1, 6]}, 'Camera': {}, 'Persistent': {}}}");
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 10);
    TestPicture first = picture_now(editor);
    step_by(editor, 50);
    TestPicture later = picture_now(editor);
    seek_to(editor, 10);
    TestPicture again = picture_now(editor);
    assert_true(test_picture_difference(first, later) > 0.01);
    assert_near(test_picture_difference(first, again), 0, 0);
}
