#include "fair.h"
#include "support/editor/ui.h"

// The track shows 300 steps, between its labels and a margin.
static TarnVec2 point_of(TarnEditor *editor, float step) {
    TarnRect track = test_ui_rect(editor, "timeline/track");
    return (TarnVec2){track.x + 52 + (track.width - 64) * step / 300, track.y + 30};
}

static TarnEditor *open_timeline(void) {
    TarnEditor *editor = counter_open();
    test_do(editor, "tool.show", "{'tool': 'timeline'}");
    test_do(editor, "play.start", "{'paused': true}");
    step_by(editor, 200);
    return editor;
}

TEST(dragging_the_playhead_rewinds_and_the_buttons_go_on_from_there) {
    TarnEditor *editor = open_timeline();
    test_do(editor, "selection.set", "{'entities': ['/Counter']}");
    test_ui_press(editor, point_of(editor, 150), NULL);
    assert_near(test_ui_number(editor, "inspector/Counter/total"), 150, 0);
    test_ui_hover(editor, point_of(editor, 60));
    test_ui_release(editor, NULL);
    assert_near(test_ui_number(editor, "inspector/Counter/total"), 60, 0);
    test_ui_key(editor, "Left");
    test_ui_key(editor, "Shift+F4");
    test_ui_click(editor, "timeline/bar/play.step");
    assert_contains(test_ui_text(editor, "timeline/bar/position"), "step 59 of 200");
    test_ui_click(editor, "timeline/bar/play.to_end");
    assert_near(number_of(editor, "/Counter", "Counter.total"), 200, 0);

    test_ui_scroll(editor, point_of(editor, 150), 3);
    test_ui_click_at(editor, point_of(editor, 0), NULL, NULL);
    assert_near(timeline_number(editor, "step"), 150 - 150 * 0.75 * 0.75 * 0.75, 1);
    test_ui_click(editor, "timeline/bar/play.to_start");
    test_ui_click(editor, "timeline/bar/play.watch");
    test_ui_key(editor, "Space");
    test_ui_wait(editor, 0.25);
    assert_int_equal(timeline_number(editor, "last_step"), 200);
    assert_near(number_of(editor, "/Counter", "Counter.total"), timeline_number(editor, "step"), 0);
    test_ui_click(editor, "timeline/bar/play.take_over");
    test_ui_hold(editor, "Space", true);
    test_ui_wait(editor, 0.25);
    assert_true(timeline_number(editor, "last_step") < 60);
    assert_true(number_of(editor, "/Counter", "Counter.total") > timeline_number(editor, "step") + 100);
}

TEST(the_timeline_offers_a_rerun_when_code_changes) {
    TarnEditor *editor = open_timeline();
    assert_null(test_ui_find(editor, "timeline/note"));
    counter_write("2");
    test_do(editor, "asset.refresh", "{}");
    test_ui_wait(editor, 0.05);
    assert_contains(test_ui_text(editor, "timeline/note"), "Code or an asset has changed");
    test_ui_click(editor, "timeline/bar/play.rerun");
    assert_near(number_of(editor, "/Counter", "Counter.total"), 400, 0);
    assert_null(test_ui_find(editor, "timeline/note"));
}

TEST(the_menu_saves_a_recording_and_replays_it) {
    TarnEditor *editor = open_timeline();
    const char *hash = hash_now(editor);
    test_ui_menu(editor, "play.save_recording");
    test_ui_enter(editor, "file_dialog/name", "bug");
    assert_true(test_ui_has_toast(editor, "Saved bug.rec"));
    test_do(editor, "play.stop", "{}");
    test_ui_menu(editor, "play.open_recording");
    test_ui_enter(editor, "file_dialog/name", "bug.rec");
    test_ui_click(editor, "timeline/bar/play.to_end");
    assert_string_equal(hash_now(editor), hash);
}

TEST(the_inspector_keeps_what_was_tuned_in_play) {
    TarnEditor *editor = counter_open();
    test_do(editor, "selection.set", "{'entities': ['/Counter']}");
    assert_null(test_ui_find(editor, "inspector/keep"));
    test_do(editor, "play.start", "{'paused': true}");
    test_ui_enter(editor, "inspector/Counter/speed", "6");
    test_ui_click(editor, "inspector/keep");
    assert_string_equal(test_ui_text(editor, "inspector/kept"), "Kept for after Stop");
    test_ui_key(editor, "F8");
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_EDIT);
    assert_near(number_of(editor, "/Counter", "Counter.speed"), 6, 0);
}
