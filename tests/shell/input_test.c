#include "command/history.h"
#include "helpers.h"
#include "render/device.h"
#include "shell/action.h"
#include "support/editor/programs.h"

TEST(the_ui_works_with_no_window_and_no_graphics_device) {
    bool had_device = tarn_gpu_device() != NULL;
    TarnEditor *editor = editor_with_crate();
    test_ui_menu(editor, "edit.undo");
    assert_int_equal(count_named(editor, "Crate"), 0);
    assert_int_equal(tarn_gpu_device() != NULL, had_device);
}

TEST(the_tree_has_distinct_ids_and_rectangles_inside_the_window_at_any_scale) {
    static const double scales[] = {1, 1.5, 2};
    TarnEditor *editor = editor_with_crate();
    float menu_height = test_ui_rect(editor, "menu/File").height;
    for (size_t index = 0; index < TARN_COUNT(scales); index++) {
        test_ui_resize(editor, 1920, 1080, scales[index]);
        assert_near(test_ui_rect(editor, "menu/File").height, menu_height * scales[index], 1);
        const TarnJson *widgets = test_at(test_do(editor, "ui.tree", "{}"), "widgets");
        TARN_JSON_EACH(widget, widgets) {
            assert_true(test_at(widget, "rect.0")->number >= 0 && test_at(widget, "rect.1")->number >= 0);
            assert_true(test_at(widget, "rect.0")->number + test_at(widget, "rect.2")->number <= 1920);
            assert_true(test_at(widget, "rect.1")->number + test_at(widget, "rect.3")->number <= 1080);
        }
        assert_null(tarn_ui_duplicate_id(tarn_shell_ui(tarn_shell(editor))));
        test_ui_click_at(editor, test_ui_center(editor, "toolbar/edit.undo"), NULL, NULL);
        assert_int_equal(count_named(editor, "Crate"), 0);
        test_ui_click(editor, "toolbar/edit.redo");
        assert_int_equal(count_named(editor, "Crate"), 1);
    }
}

TEST(the_tree_comes_by_prefix_and_in_pages) {
    TarnEditor *editor = test_editor("empty");
    const TarnJson *first = test_do(editor, "ui.tree", "{'prefix': 'menu/', 'limit': 1}");
    assert_int_equal(tarn_json_count(test_at(first, "widgets")), 1);
    assert_string_equal(test_at(first, "widgets.0.id")->string, "menu/File");
    const TarnJson *second = test_do(editor, "ui.tree", "{'prefix': 'menu/', 'limit': 1, 'cursor': %s}",
                                     test_json_text(test_at(first, "next")));
    assert_string_equal(test_at(second, "widgets.0.id")->string, "menu/Edit");
}

TEST(bad_input_commands_say_what_is_wrong) {
    static const struct {
        const char *method, *parameters, *message;
    } cases[] = {
        {"ui.click", "{\"widget\": \"menu/Fiel\"}", "did you mean \"menu/File\""},
        {"ui.click", "{}", "either \"widget\""},
        {"ui.click", "{\"widget\": \"menu/File\", \"point\": [1, 1]}", "either \"widget\""},
        {"ui.click", "{\"point\": [1, 1], \"modifiers\": [3]}", "modifiers"},
        {"ui.click", "{\"point\": [1, 1], \"modifiers\": \"Hyper\"}", "Hyper"},
        {"ui.click", "{\"point\": [1e30, 1]}", "pixels"},
        {"ui.drag", "{\"from\": {\"point\": [1]}, \"to\": {\"point\": [1, 1]}}", "\"from\""},
        {"ui.drag", "{\"from\": {\"point\": [1, 1]}, \"to\": {\"widget\": 4}}", "\"to\""},
        {"ui.key", "{\"key\": \"Ctrl+Nothing\"}", "Nothing"},
        {"ui.screenshot", "{\"path\": \"project.tarn.json\"}", ".png"},
        {"tool.show", "{\"tool\": \"histroy\"}", "did you mean \"history\""},
    };

    TarnEditor *editor = test_editor("empty");
    for (size_t index = 0; index < TARN_COUNT(cases); index++) {
        assert_contains(
            test_refused(editor, TARN_STATUS_BAD_PARAMETERS, cases[index].method, "%s", cases[index].parameters),
            cases[index].message);
    }
}

TEST(shortcuts_are_off_while_typing_flying_or_dragging) {
    TarnEditor *editor = editor_with_crate();
    test_ui_key(editor, "Ctrl+P");
    test_ui_key(editor, "Delete");
    test_ui_key(editor, "F1");
    test_ui_key(editor, "Escape");

    test_ui_press(editor, test_ui_center(editor, "viewport/view"), "right");
    test_ui_key(editor, "Delete");
    test_ui_key(editor, "F1");
    test_ui_wait(editor, 0.1);
    test_ui_hover(editor, (TarnVec2){800, 300});
    test_ui_release(editor, "right");

    tarn_gesture_begin(editor, "Drag");
    test_ui_key(editor, "Delete");
    tarn_gesture_end(editor);
    assert_int_equal(count_named(editor, "Crate"), 1);
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_EDIT);

    test_ui_key(editor, "Delete");
    assert_int_equal(count_named(editor, "Crate"), 0);
}

TEST(every_action_is_a_command_in_the_schema_and_has_its_keys_to_itself) {
    TarnEditor *editor = test_editor("empty");
    const TarnJson *commands = test_at(test_do(editor, "schema.get", "{}"), "commands");
    assert_true(tarn_action_count() > 30);
    for (uint32_t position = 0; position < tarn_action_count(); position++) {
        const TarnAction *action = tarn_action_at(position);
        if (!tarn_json_member(commands, action->command)) {
            fail_msg("%s runs %s, which is no command", action->name, action->command);
        }
        for (uint32_t pair = 0; pair < position * 4; pair++) {
            const TarnAction *other = tarn_action_at(pair / 4);
            TarnUiChord key = tarn_action_default_key(action, pair % 2);
            if (key.key && tarn_text_equal(action->tool, other->tool) &&
                tarn_chord_equal(key, tarn_action_default_key(other, pair / 2 % 2))) {
                fail_msg("%s and %s share a key", action->name, other->name);
            }
        }
    }
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "unbound"), 0);
}

static bool is_bright(int red, int green, int blue) {
    return red + green + blue > 450;
}

TEST(a_screenshot_through_tarn_serve_shows_the_editor) {
    assert_status(TEST_TARN("new", test_path("game"), "--template", "empty"), 0);
    TestServer *server = test_server_start(test_path("game"));
    test_server_do(server, "ui.resize", "{'width': 640, 'height': 400}");
    test_server_do(server, "ui.screenshot", "{'path': 'closed.png'}");
    test_server_do(server, "ui.click", "{'widget': 'menu/File'}");
    test_server_do(server, "ui.screenshot", "{'path': 'open.png'}");
    test_server_stop(server);
    TestPicture closed = test_picture_load(test_path("game/closed.png"));
    assert_int_equal(closed.width, 640);
    assert_int_equal(closed.height, 400);
    assert_true(test_picture_share(closed, is_bright) > 0.002);
    assert_true(test_picture_difference(closed, test_picture_load(test_path("game/open.png"))) > 0.01);
}

TEST(with_no_display_the_editor_says_what_works_without_one) {
    assert_status(TEST_TARN("new", test_path("game"), "--template", "empty"), 0);
    assert_contains(assert_status(TEST_TARN(test_path("game")), 1).errors, "tarn serve");
    assert_contains(assert_status(TEST_TARN("--project", test_path("nothing")), 1).errors, "nothing");
    assert_status(TEST_TARN(test_path("game"), "--project", test_path("game")), 2);
}
