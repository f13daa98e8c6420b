#include "ui_editor/fixture.h"

#include "input/events.h"
#include "support/editor/programs.h"

#include <tarn/audio.h>
#include <tarn/game.h>

#define OPTIONS "/Pause Menu/Paused/Options"

static void set_control(TarnEditor *editor, const char *name, float value) {
    tarn_input_queue(tarn_editor_world(editor), (TarnInputEvent){.code = tarn_control_find(name, NULL), .x = value});
    test_do(editor, "play.step", "{}");
}

static void tap(TarnEditor *editor, const char *name) {
    set_control(editor, name, 1);
    set_control(editor, name, 0);
}

static TarnEditor *play_with_pause_menu(void) {
    TarnEditor *editor = open_ui_editor();
    test_ui_click(editor, "ui_editor/palette/pause_menu");
    test_ui_widget(editor, element(editor, "/Pause Menu/Paused/Panel/Resume"));
    test_do(editor, "play.start", "{'paused': true}");
    tarn_input_queue(tarn_editor_world(editor), (TarnInputEvent){.kind = TARN_INPUT_GAMEPAD, .code = 1, .x = 1});
    test_do(editor, "play.step", "{}");
    return editor;
}

TEST(a_gamepad_alone_pauses_sets_a_volume_and_resumes) {
    TarnEditor *editor = play_with_pause_menu();
    TarnWorld *world = tarn_editor_world(editor);
    tarn_input_set_pointer_locked(world, true);
    tap(editor, "gamepad1:start");
    assert_true(tarn_game_is_paused(world) && !tarn_input_is_pointer_locked(world));
    tap(editor, "gamepad1:dpad_down");
    tap(editor, "gamepad1:south");
    tap(editor, "gamepad1:dpad_down");
    tap(editor, "gamepad1:dpad_left");
    assert_near(tarn_audio_bus_volume(world, "music"), 0.95, 1e-5);
    tap(editor, "gamepad1:east");
    assert_true(!is_enabled(editor, OPTIONS) && tarn_game_is_paused(world));
    tap(editor, "gamepad1:dpad_up");
    tap(editor, "gamepad1:south");
    assert_true(!tarn_game_is_paused(world) && tarn_input_is_pointer_locked(world));
    assert_int_equal(test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(a_key_is_bound_anew_swapped_given_up_on_and_reset) {
    TarnEditor *editor = play_with_pause_menu();
    const char *jump = OPTIONS "/Panel/Keys/Jump/Key";
    const char *left = OPTIONS "/Panel/Keys/Left/Key";
    tap(editor, "key:escape");
    click_in_game(editor, "/Pause Menu/Paused/Panel/Options");
    click_in_game(editor, jump);
    assert_string_equal(field_of(editor, jump, "GuiButton.text"), "\"Press a key\"");
    tap(editor, "key:escape");
    assert_true(is_enabled(editor, OPTIONS));
    click_in_game(editor, jump);
    tap(editor, "key:a");
    assert_string_equal(field_of(editor, jump, "GuiButton.text"), "\"A\"");
    assert_string_equal(field_of(editor, left, "GuiButton.text"), "\"Space\"");
    tap(editor, "key:escape");
    tap(editor, "key:escape");
    set_control(editor, "key:a", 1);
    assert_true(tarn_input_action(tarn_editor_world(editor), "jump").down);
    assert_near(tarn_input_action(tarn_editor_world(editor), "move_x").value, 0, 0);

    tap(editor, "key:escape");
    click_in_game(editor, "/Pause Menu/Paused/Panel/Options");
    click_in_game(editor, OPTIONS "/Panel/Buttons/Reset Keys");
    assert_string_equal(field_of(editor, jump, "GuiButton.text"), "\"Space\"");
}

TEST(a_title_screens_play_button_is_wired_to_a_level) {
    TarnEditor *editor = open_ui_editor();
    const char *level = test_format("%s", tarn_editor_scene_path(editor));
    test_do(editor, "scene.new", "{'path': 'scenes/title.scene.json'}");
    test_ui_click(editor, "ui_editor/palette/title");
    test_ui_click(editor, element(editor, "/Title/Buttons/Play"));
    test_ui_click(editor, "ui_editor/calls/0/function");
    test_ui_click(editor, "ui_editor/calls/0/function/list/tarn.change_scene");
    test_ui_click(editor, "ui_editor/calls/0/scene");
    test_ui_click(editor, test_format("ui_editor/calls/0/scene/list/%s", level));
    test_do(editor, "play.start", "{'paused': true}");
    click_in_game(editor, "/Title/Buttons/Play");
    assert_string_equal(tarn_game_scene(tarn_editor_world(editor)).path, level);
}

static void add_wired_button(TarnEditor *editor, const char *script, const char *function) {
    test_do(editor, "entity.create", "{'name': 'Menu', 'components': {'GuiCanvas': {}, '%s': {}}}", script);
    test_do(editor, "entity.create",
            "{'name': 'Go', 'parent': '/Menu', 'preset': 'ui_button', 'components': {'GuiCalls': {'calls': "
            "[{'function': '%s'}]}}}",
            function);
}

TEST(a_broken_call_is_reported_by_check_and_in_play) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/scripts/Menu.lua", "return { fields = {}, start = function() end }\n");
    test_do(editor, "asset.refresh", "{}");
    add_wired_button(editor, "Menu", "strat");
    test_do(editor, "scene.save", "{}");
    TestRun run = assert_status(TEST_TARN("check", test_path("project")), 1);
    assert_contains(
        test_format("%s%s", run.output, run.errors),
        "\"Go\": GuiCalls.calls[0]: no script on it or above it has a function \"strat\"; did you mean \"start\"?");
    test_do(editor, "play.start", "{'paused': true}");
    click_in_game(editor, "/Menu/Go");
    assert_int_equal(test_log_count(TARN_LOG_WARNING, "\"strat\""), 1);
}

TEST(a_button_calls_the_games_c_code) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/code/game.c", "#include <tarn/tarn.h>\n"
                                      "TARN_GUI_FUNCTION(greet, \"Renames the button.\") {\n"
                                      "    tarn_entity_set_name(world, event->entity, \"Hello\");\n"
                                      "}\n");
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "code.build", "{}");
    add_wired_button(editor, "GuiStyle", "greet");
    test_do(editor, "play.start", "{'paused': true}");
    click_in_game(editor, "/Menu/Go");
    assert_true(is_enabled(editor, "/Menu/Hello"));
}
