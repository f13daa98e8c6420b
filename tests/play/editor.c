// Input and sound in the editor's Play.
#include "audio/booth.h"
#include "core/platform.h"
#include "support/editor/programs.h"
#include "support/editor/ui.h"
#include "tools/viewport/viewport.h"

#include <tarn/input.h>

static uint32_t jumps;
static uint32_t shots;
static TarnVec2 aim;

static void read_input(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    jumps += tarn_input_action(world, "jump").pressed;
    shots += tarn_input_action(world, "mouse:left").pressed;
    aim = tarn_input_pointer(world);
}

TARN_SYSTEM(read_input, .phase = TARN_PHASE_FIXED, .run = read_input);

static TarnEditor *open_editor(const char *template_name) {
    jumps = shots = 0;
    return test_editor(template_name);
}

static float value_of(TarnEditor *editor, const char *action) {
    return tarn_input_action(tarn_editor_world(editor), action).value;
}

TEST(input_set_holds_an_action_until_it_is_set_again) {
    TarnEditor *editor = open_editor("empty");
    test_refused(editor, TARN_STATUS_FAILED, "input.set", "{'action': 'jump', 'value': 1}");
    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "input.set", "{'action': 'jump', 'value': 1}");
    test_do(editor, "input.set", "{'action': 'move_x', 'value': -0.1}");
    test_do(editor, "play.step", "{'steps': 10}");
    assert_int_equal(jumps, 1);
    assert_near(value_of(editor, "move_x"), -0.1f, 0);
    test_do(editor, "input.set", "{'action': 'jump', 'value': 0}");
    test_do(editor, "input.set", "{'action': 'jump', 'value': 1}");
    test_do(editor, "play.step", "{}");
    assert_int_equal(jumps, 2);
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "input.set", "{'action': 'movey', 'value': 1}"),
                    "\"move_y\"");
}

TEST(the_input_map_is_a_project_setting_that_is_checked) {
    TarnEditor *editor = open_editor("empty");
    assert_contains(
        test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "project.set",
                     "{'fields': {'input': {'actions': [{'name': 'fire', 'bindings': [{'control': 'mouse:lfet'}]}]}}}"),
        "\"mouse:left\"");
    test_do(editor, "project.set",
            "{'fields': {'input': {'actions': [{'name': 'jump', 'bindings': [{'control': 'key:j'}]}]}}}");
    test_ui_key(editor, "F1");
    test_ui_key(editor, "J");
    test_ui_key(editor, "Space");
    test_ui_wait(editor, 0.1);
    assert_int_equal(jumps, 1);

    const char *project = tarn_editor_directory(editor);
    test_write(test_format("%s/project.tarn.json", project),
               test_quoted("{'input': {'actions': [{'name': 'fire', 'bindings': [{'control': 'ctrl'}]}]}}"));
    TestRun run = assert_status(TEST_TARN("check", project), 1);
    assert_contains(test_format("%s%s", run.output, run.errors), "action \"fire\": there is no control \"ctrl\"");
}

TEST(the_game_gets_input_only_while_its_view_has_the_focus) {
    TarnEditor *editor = open_editor("3d_starter");
    test_do(editor, "selection.set", "{'entities': ['%s']}",
            test_at(test_do(editor, "entity.create", "{'name': 'Crate'}"), "id")->string);
    test_ui_key(editor, "F1");
    test_ui_key(editor, "Space");
    test_ui_key(editor, "Tab");
    test_ui_key(editor, "Delete");
    test_ui_hold(editor, "W", true);
    TarnRect view = test_ui_rect(editor, "viewport/view");
    test_ui_click_at(editor, (TarnVec2){view.x + 30, view.y + 40}, NULL, NULL);
    test_ui_wait(editor, 0.1);
    assert_int_equal(jumps, 1);
    assert_int_equal(shots, 1);
    assert_near(aim.x, 30, 1);
    assert_near(aim.y, 40, 1);
    assert_near(tarn_input_view_size(tarn_editor_world(editor)).x, view.width, 1);
    assert_near(value_of(editor, "move_y"), 1, 0);
    test_do(editor, "entity.get", "{'entity': '/Crate'}");

    test_ui_click(editor, "hierarchy/search");
    test_ui_key(editor, "Space");
    test_ui_wait(editor, 0.1);
    assert_int_equal(jumps, 1);
    assert_int_equal(shots, 1);
    assert_near(value_of(editor, "move_y"), 0, 0);

    test_ui_click(editor, "viewport/view");
    test_ui_key(editor, "Space");
    test_ui_wait(editor, 0.1);
    assert_int_equal(jumps, 2);
    test_ui_key(editor, "F1");
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_EDIT);
}

TEST(escape_frees_a_pointer_that_the_game_has_locked_until_the_next_click) {
    TarnEditor *editor = open_editor("3d_starter");
    test_ui_key(editor, "F1");
    const TarnUi *ui = tarn_viewport(editor)->ui;
    tarn_input_set_pointer_locked(tarn_editor_world(editor), true);
    test_ui_hover(editor, test_ui_center(editor, "viewport/view"));
    assert_true(tarn_ui_status(ui).locks_pointer);
    test_ui_key(editor, "Escape");
    assert_false(tarn_ui_status(ui).locks_pointer);
    test_ui_click(editor, "viewport/view");
    assert_true(tarn_ui_status(ui).locks_pointer);
    test_ui_key(editor, "F3");
    assert_false(tarn_ui_status(ui).locks_pointer);
}

static void add_music(TarnEditor *editor) {
    TarnBuffer wave = tone_wave(440, 1, 2);
    save_and_free("project/assets/tone.wav", &wave);
    test_do(editor, "asset.refresh", "{}");
    test_do(editor, "entity.create",
            "{'name': 'Radio', 'preset': 'music', 'components': {'AudioSource': {'sound': 'assets/tone.wav'}}}");
}

TEST(pause_holds_all_sound_and_steps_are_silent) {
    TarnEditor *editor = open_editor("empty");
    add_music(editor);
    test_do(editor, "play.start", "{}");
    Booth booth = {tarn_editor_world(editor), tarn_mixer_open_loopback(NULL)};
    tarn_audio_use_mixer(booth.world, booth.mixer);
    assert_true(hear(booth, 5).left > 0.3);
    test_do(editor, "play.pause", "{}");
    hear_idle(booth, 2);
    assert_near(hear_idle(booth, 5).left, 0, 1e-4);
    test_do(editor, "play.step", "{'steps': 3}");
    assert_near(hear_idle(booth, 5).left, 0, 1e-4);
    test_do(editor, "play.resume", "{}");
    assert_true(hear(booth, 5).left > 0.3);
}

TEST(an_export_with_sound_records_what_the_project_replays) {
    TarnEditor *editor = open_editor("3d_starter");
    add_music(editor);
    test_do(editor, "scene.save", "{}");
    test_do(editor, "project.build", "{'out': '%s'}", test_path("out"));
    const char *recording = test_path("run.rec");
    TestRun recorded = assert_status(TEST_RUN_EXPORT(test_path("out/project"), "--headless", "--steps", "90", "--seed",
                                                     "5", "--record", recording, "--hash"),
                                     0);
    TestRun replayed =
        assert_status(TEST_TARN("run", test_path("project"), "--headless", "--replay", recording, "--hash"), 0);
    assert_string_equal(replayed.output, recorded.output);
    assert_string_equal(replayed.errors, "");
    test_do(editor, "play.start", "{'paused': true, 'seed': 5}");
    test_do(editor, "play.step", "{'steps': 90}");
    assert_string_equal(test_at(test_do(editor, "play.hash", "{}"), "hash")->string, test_last_line(recorded.output));
    test_do(editor, "play.stop", "{}");

    test_do(editor, "entity.create", "{'name': 'Late'}");
    test_do(editor, "scene.save", "{}");
    replayed = assert_status(TEST_TARN("run", test_path("project"), "--headless", "--replay", recording), 1);
    assert_contains(replayed.errors, "the project has changed");
    assert_contains(replayed.errors, "diverges at step 1");
}

TEST(a_person_adds_and_binds_an_action_in_project_settings) {
    TarnEditor *editor = open_editor("empty");
    test_ui_menu(editor, "file.project_settings");
    test_ui_click(editor, "project_settings/page/Input");
    test_ui_click(editor, "project_settings/input/0/remove");
    test_ui_click(editor, "project_settings/input/0");
    test_ui_click(editor, "project_settings/input/1/0/remove");
    test_ui_click(editor, "project_settings/input/add");
    test_ui_enter(editor, "project_settings/input/2/name", "jump");
    assert_true(test_ui_has_toast(editor, "two actions have this name"));
    test_ui_enter(editor, "project_settings/input/2/name", "crouch");
    test_ui_enter(editor, "project_settings/input/2/dead_zone", "0.4");
    test_ui_click(editor, "project_settings/input/2/add");
    test_ui_type(editor, "left_ctrl\n");
    test_ui_enter(editor, "project_settings/input/2/0/scale", "-1");
    const TarnJson *actions = test_at(test_json(test_read("project/project.tarn.json")), "input.actions");
    assert_string_equal(test_at(actions, "0.name")->string, "move_y");
    assert_string_equal(test_at(actions, "1.bindings.0.control")->string, "gamepad:south");
    assert_string_equal(test_at(actions, "2.name")->string, "crouch");
    assert_near(test_at(actions, "2.dead_zone")->number, 0.4, 1e-6);
    assert_string_equal(test_at(actions, "2.bindings.0.control")->string, "key:left_ctrl");
    assert_near(test_at(actions, "2.bindings.0.scale")->number, -1, 0);
    test_do(editor, "edit.undo", "{}");
    assert_near(test_ui_number(editor, "project_settings/input/2/0/scale"), 1, 0);
}

static TestPicture picture_with(const char *display) {
    test_write(test_format("%s/tarn-games/project/settings.json", tarn_user_directory(test_arena(), TARN_USER_DATA)),
               test_quoted(test_format("{'display': %s}", display)));
    const char *path = test_path("shot.png");
    assert_status(
        TEST_TARN("run", test_path("project"), "--headless", "--steps=1", "--size=160x90", "--screenshot", path), 0);
    return test_picture_load(path);
}

TEST(the_players_quality_and_render_scale_change_the_picture_but_not_its_frame) {
    assert_status(TEST_TARN("new", test_path("project")), 0);
    TestPicture low = picture_with("{'quality': 'low'}");
    TestPicture coarse = picture_with("{'quality': 'low', 'render_scale': 0.5}");
    assert_int_equal(coarse.width, 160);
    double difference = test_picture_difference(low, coarse);
    assert_true(difference > 0.005 && difference < 0.3);
    assert_true(test_picture_difference(low, picture_with("{'quality': 'high'}")) > 0);
}
