// The console's prompt and the Tests panel.
#include "support/editor/ui.h"

#include "core/log.h"

static const char *send_line(TarnEditor *editor) {
    test_ui_key(editor, "Enter");
    return test_at(test_ui_widget(editor, test_format("console/rows/%llu", (unsigned long long)tarn_log_latest())),
                   "label")
        ->string;
}

TEST(the_prompt_evaluates_lua_in_play_and_keeps_its_history) {
    TarnEditor *editor = test_editor("3d_starter");
    test_do(editor, "tool.show", "{'tool': 'console'}");
    assert_null(test_ui_find(editor, "console/prompt"));
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "play.eval", "{'code': '1'}"), "play.start");
    test_do(editor, "play.start", "{'paused': true}");
    test_ui_click(editor, "console/prompt");
    test_ui_type(editor, "n = (n or 0) + 1; return { n, at = tarn.up }");
    assert_string_equal(send_line(editor), "{1, at = (0, 1, 0)}");
    for (int repeat = 0; repeat < 2; repeat++) {
        test_ui_type(editor, "n.x");
        assert_contains(send_line(editor), "attempt to index a number");
    }
    test_ui_type(editor, "draft");
    test_ui_key(editor, "Up");
    assert_string_equal(test_ui_text(editor, "console/prompt"), "n.x");
    test_ui_key(editor, "Down");
    assert_string_equal(test_ui_text(editor, "console/prompt"), "draft");
    for (int press = 0; press < 3; press++) {
        test_ui_key(editor, "Up");
    }
    assert_string_equal(send_line(editor), "{2, at = (0, 1, 0)}");

    test_ui_resize(editor, 1100, 640, 1);
    test_ui_type(editor, "tarn.find('Ball').RigidBody");
    assert_contains(send_line(editor), "can_sleep = true");
    assert_true(test_ui_rect(editor, "console/prompt").height > 20);
}

TEST(the_tests_panel_asks_for_trust_and_shows_the_first_failure) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "code.trust", "{'trusted': false}");
    test_write("project/tests/a.lua", "test('good', function() end)\ntest('bad', function() test.equal(1, 2) end)\n");
    assert_contains(test_refused(editor, TARN_STATUS_FAILED, "project.test", "{}"), "code.trust");
    test_ui_menu(editor, "tests.run");
    assert_null(test_ui_find(editor, "tests/summary"));
    test_ui_click(editor, "tests/trust");
    assert_string_equal(test_ui_text(editor, "tests/summary"), "1 passed, 1 failed");
    assert_string_equal(test_ui_text(editor, "tests/detail"), "tests/a.lua:2: expected 2, but got 1");
    test_ui_enter(editor, "tests/filter", "good");
    test_ui_click(editor, "tests/tests.run");
    assert_string_equal(test_ui_text(editor, "tests/summary"), "1 passed, 0 failed");
}
