// docs/first-game.md, step by step, with a person's clicks and keys. The code comes from the page.
#include "pages.h"
#include "project/project.h"
#include "support/editor/programs.h"
#include "support/editor/ui.h"

#include <string.h>

#define GAME "games/Coins"

static void save_in_code_editor(TarnEditor *editor, const char *path, const char *sample) {
    Manual manual = manual_read();
    const Block *block = manual.blocks;
    while (!tarn_text_equal(block->sample, test_format("first-game %s", sample))) {
        assert_true(++block < manual.blocks + manual.block_count);
    }
    // The editor has made the file.
    assert_true(test_read(test_format(GAME "/%s", path))[0]);
    test_write(test_format(GAME "/%s", path), block->text);
    test_do(editor, "asset.refresh", "{}");
}

static void click_label(TarnEditor *editor, const char *prefix, const char *label) {
    const char *id = test_ui_labelled(editor, prefix, label);
    if (!id) {
        test_ui_screenshot(editor, "stuck.png");
        fail_msg("nothing in %s says \"%s\"", prefix, label);
    }
    test_ui_click(editor, id);
}

// Turns the wheel over a panel until a widget, or else a label, is well in view.
static void scroll_to(TarnEditor *editor, const char *panel, const char *wanted) {
    TarnRect rect = test_ui_rect(editor, panel);
    TarnVec2 edge = {rect.x + 4, rect.y + rect.height / 2};
    test_ui_scroll(editor, edge, 100);
    for (int i = 0; i < 20; i++) {
        const char *id = test_ui_find(editor, wanted) ? wanted : test_ui_labelled(editor, panel, wanted);
        if (id && test_ui_center(editor, id).y < edge.y + rect.height / 4) {
            return;
        }
        test_ui_scroll(editor, edge, -3);
    }
}

static void select_entity(TarnEditor *editor, const char *name) {
    scroll_to(editor, "hierarchy", name);
    click_label(editor, "hierarchy/rows/", name);
}

static const char *in_inspector(TarnEditor *editor, const char *widget) {
    const char *id = test_format("inspector/%s", widget);
    if (!test_ui_find(editor, id)) {
        scroll_to(editor, "inspector", id);
    }
    return id;
}

static void add_component(TarnEditor *editor, const char *type) {
    test_ui_click(editor, in_inspector(editor, "add_component"));
    test_ui_type(editor, test_format("%s\n", type));
}

static void add_script(TarnEditor *editor, const char *name) {
    test_ui_click(editor, in_inspector(editor, "add_component"));
    click_label(editor, "inspector/add_component/", "New Script…");
    test_ui_type(editor, test_format("%s\n", name));
    save_in_code_editor(editor, test_format("scripts/%s.lua", name), name);
}

static void set_position(TarnEditor *editor, const char *x, const char *y, const char *z) {
    test_ui_enter(editor, in_inspector(editor, "Transform/position/x"), x);
    test_ui_enter(editor, "inspector/Transform/position/y", y);
    test_ui_enter(editor, "inspector/Transform/position/z", z);
}

static const char *eval(TarnEditor *editor, const char *code) {
    return test_at(test_do(editor, "play.eval", "{'code': '%s'}", code), "text")->string;
}

static const char *score(TarnEditor *editor) {
    return eval(editor, "tarn.find([[Score]]).GuiText.text");
}

static void close_editor(void *editor) {
    tarn_editor_destroy(editor);
}

static TarnEditor *make_a_project(void) {
    TarnEditor *hub = test_editor("empty");
    test_ui_menu(hub, "file.close_project");
    click_label(hub, "hub/", "New Project");
    test_ui_type(hub, "Coins");
    click_label(hub, "hub/new_project/", "3D Starter");
    test_ui_enter(hub, "hub/new_project/folder", test_path("games"));
    click_label(hub, "hub/new_project/", "Create Project");

    // With no window, the Hub cannot go on into another project.
    TarnError error;
    TarnEditor *editor = tarn_project_open(test_path(GAME), &error);
    assert_ok(editor != NULL);
    test_defer(close_editor, editor);
    assert_ok(tarn_project_open_start_scene(editor, &error));
    return editor;
}

static void steer_the_ball(TarnEditor *editor) {
    select_entity(editor, "Ball");
    test_ui_enter(editor, in_inspector(editor, "RigidBody/linear_damping"), "1");
    add_script(editor, "Roller");
    assert_near(test_ui_number(editor, "inspector/Roller/push"), 900, 0);
    select_entity(editor, "Camera");
    add_component(editor, "SpringArm");
    test_ui_click(editor, "inspector/SpringArm/target");
    test_ui_type(editor, "Ball\n");
    test_ui_enter(editor, "inspector/SpringArm/length", "9");
}

static void add_a_score_and_a_pause_menu(TarnEditor *editor) {
    test_ui_menu(editor, "window.ui_editor");
    click_label(editor, "ui_editor/palette/", "HUD");
    click_label(editor, "ui_editor/palette/", "Pause Menu");
    select_entity(editor, "Health");
    test_ui_key(editor, "Delete");
    assert_int_equal(tarn_json_count(test_at(test_do(editor, "entity.find", "{'name': 'Health'}"), "entities")), 0);
    click_label(editor, "dock/", "Viewport");
}

static void make_a_coin(TarnEditor *editor) {
    test_ui_menu(editor, "create.sphere");
    test_ui_enter(editor, in_inspector(editor, "name"), "Coin");
    set_position(editor, "-5", "0.7", "4");
    test_ui_click(editor, "inspector/Primitive/color");
    test_ui_enter(editor, "inspector/Primitive/color/picker/hex", "#FFC020");
    test_ui_click(editor, "dock/inspector");
    add_component(editor, "Collider");
    test_ui_click(editor, "inspector/Collider/trigger");
    add_script(editor, "Coin");
    test_ui_menu(editor, "edit.create_prefab");
    test_ui_key(editor, "Enter");
    assert_contains(test_read(GAME "/assets/Coin.prefab.json"), "\"trigger\": true");
    test_ui_key(editor, "Ctrl+D");
    set_position(editor, "-7", "0.7", "1");
    test_ui_key(editor, "Ctrl+D");
    set_position(editor, "2", "0.7", "6");
    test_ui_key(editor, "Ctrl+S");
    assert_contains(test_read(GAME "/scenes/main.scene.json"), "Coin 3");
}

static void play_and_rewind(TarnEditor *editor) {
    test_ui_key(editor, "F1");
    test_ui_wait(editor, 1);
    assert_string_equal(score(editor), "3 to go");
    for (int i = 0; i < 100 && tarn_text_equal(score(editor), "3 to go"); i++) {
        const char *way = "local ball = tarn.find([[Ball]]) "
                          "local way = tarn.find([[Coin]]).position - ball.position - ball.velocity * 0.3 "
                          "return (way.x > 0 and [[D]] or [[A]]) .. (way.z > 0 and [[S]] or [[W]])";
        const char *keys = eval(editor, way);
        for (int down = 1; down >= 0; down--) {
            test_ui_hold(editor, test_format("%c", keys[0]), down);
            test_ui_hold(editor, test_format("%c", keys[1]), down);
            test_ui_wait(editor, down ? 0.1 : 0);
        }
    }
    assert_string_equal(score(editor), "2 to go");
    assert_string_equal(eval(editor, "tarn.find([[Camera]]).position:distance(tarn.find([[Ball]]).position) < 10"),
                        "true");

    click_label(editor, "dock/", "Timeline");
    TarnRect track = test_ui_rect(editor, "timeline/track");
    float middle = track.y + track.height / 2;
    test_ui_drag_points(editor, (TarnVec2){track.x + track.width / 2, middle},
                        (TarnVec2){track.x + track.width / 8, middle}, NULL, NULL);
    assert_string_equal(score(editor), "3 to go");
    test_ui_key(editor, "F3");
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_PLAY);
    test_ui_key(editor, "Escape");
    test_ui_wait(editor, 0.1);
    assert_string_equal(eval(editor, "tarn.time.is_paused()"), "true");
    test_ui_key(editor, "F1");
}

static void test_it(TarnEditor *editor) {
    test_ui_menu(editor, "window.tests");
    click_label(editor, "tests/", "New Test");
    save_in_code_editor(editor, "tests/game.lua", "test");
    test_ui_menu(editor, "tests.run");
    const char *failure = test_ui_find(editor, "tests/detail") ? test_ui_text(editor, "tests/detail") : "";
    assert_string_equal(failure, "");
    assert_contains(test_ui_text(editor, "tests/summary"), "1 passed");
}

static void export_it(TarnEditor *editor) {
    test_ui_menu(editor, "file.build");
    test_ui_click(editor, "build/build");
    assert_contains(test_ui_text(editor, "build/result"), "Built");
    const char *hash =
        assert_status(TEST_TARN("run", test_path(GAME), "--headless", "--steps", "30", "--hash"), 0).output;
    TestRun game = TEST_RUN_EXPORT(test_path(GAME "/build/Coins"), "--headless", "--steps", "30", "--hash");
    assert_string_equal(assert_status(game, 0).output, hash);
}

TEST(the_first_game_can_be_made_by_following_the_page) {
    TarnEditor *editor = make_a_project();
    steer_the_ball(editor);
    add_a_score_and_a_pause_menu(editor);
    make_a_coin(editor);
    play_and_rewind(editor);
    test_it(editor);
    export_it(editor);
    assert_int_equal(test_log_count(TARN_LOG_ERROR, "") + test_log_count(TARN_LOG_WARNING, ""), 0);
}

TEST(a_new_script_and_its_component_are_one_undo_step) {
    TarnEditor *editor = test_editor("empty");
    test_ui_menu(editor, "create.box");
    test_ui_click(editor, "inspector/add_component");
    click_label(editor, "inspector/add_component/", "New Script…");
    test_ui_type(editor, "Camera\n");
    assert_true(test_ui_has_toast(editor, "already a component"));
    test_ui_enter(editor, "inspector/new_script/name", "Door");
    test_ui_click(editor, in_inspector(editor, "Door/more"));
    click_label(editor, "inspector/Door/", "Edit Script");
    assert_true(test_ui_has_toast(editor, "no code editor can open scripts/Door.lua"));
    test_ui_key(editor, "Ctrl+Z");
    assert_null(strstr(test_scene_text(editor), "Door"));
    tarn_editor_update(editor, 0);
    assert_int_equal(tarn_json_count(test_at(test_do(editor, "script.list", "{}"), "scripts")), 0);
    test_ui_key(editor, "Ctrl+Y");
    tarn_editor_update(editor, 0);
    test_ui_widget(editor, in_inspector(editor, "Door/more"));
    assert_contains(test_read("project/scripts/Door.lua"), "on_update");
}
