// The console and the performance panel.
#include "fixture.h"

#include "core/log.h"

static TarnEditor *editor_with_console(void) {
    TarnEditor *editor = panels_editor();
    test_ui_click(editor, "dock/console");
    test_ui_click(editor, "console/console.clear");
    return editor;
}

static const char *messages(TarnEditor *editor) {
    return labels_of(editor, "console/rows/", "row");
}

static const char *row_saying(TarnEditor *editor, const char *message) {
    const char *id = test_ui_labelled(editor, "console/rows/", message);
    assert_non_null(id);
    return id;
}

TEST(the_console_counts_filters_searches_and_collapses) {
    TarnEditor *editor = editor_with_console();
    tarn_log(TARN_LOG_DEBUG, "whisper");
    tarn_log(TARN_LOG_WARNING, "creak");
    tarn_log(TARN_LOG_INFO, "hello");
    tarn_log(TARN_LOG_WARNING, "creak");
    tarn_log(TARN_LOG_ERROR, "crash\nat the second line");
    assert_string_equal(messages(editor), "creak hello crash");
    assert_near(test_ui_number(editor, test_format("%s/repeats", row_saying(editor, "creak"))), 2, 0);
    assert_string_equal(test_ui_text(editor, "console/warning"), "2");
    test_ui_click(editor, row_saying(editor, "crash"));
    assert_string_equal(test_ui_text(editor, "console/detail"), "crash\nat the second line");

    test_ui_click(editor, "console/collapse");
    test_ui_click(editor, "console/debug");
    test_ui_click(editor, "console/info");
    assert_string_equal(messages(editor), "whisper creak creak crash");
    test_ui_enter(editor, "console/search", "SECOND");
    assert_string_equal(messages(editor), "crash");
    test_ui_click(editor, "console/console.clear");
    assert_string_equal(test_ui_text(editor, "console/error"), "0");
}

TEST(a_click_on_a_message_goes_to_its_entity_or_file) {
    TarnEditor *editor = editor_with_console();
    make(editor, "Door", NULL, NULL);
    write_image("project/assets/walls/brick.png", 4);
    test_do(editor, "asset.refresh", "{}");
    TarnId door = tarn_entity_id(tarn_editor_world(editor), entity_at(editor, "/Door"));
    tarn_log_about(TARN_LOG_WARNING, (TarnLogSubject){.entity = door}, "stuck");
    tarn_log_about(TARN_LOG_WARNING, (TarnLogSubject){.file = "assets/walls/brick.png"}, "blurry");
    tarn_log(TARN_LOG_WARNING, "scenes/main.scene.json:3:1: odd");
    test_ui_click(editor, row_saying(editor, "stuck"));
    assert_string_equal(selected_names(editor), "Door");
    test_ui_click(editor, row_saying(editor, "blurry"));
    assert_true(test_at(test_ui_widget(editor, "assets/items/assets/walls/brick.png"), "value")->boolean);
    test_ui_click(editor, "dock/console");
    test_ui_click(editor, row_saying(editor, "scenes/main.scene.json:3:1: odd"));
    assert_non_null(test_ui_find(editor, "assets/items/scenes/main.scene.json"));
}

TEST(the_console_follows_a_flood_and_can_clear_on_play) {
    TarnEditor *editor = editor_with_console();
    for (int i = 0; i < TARN_LOG_CAPACITY + 2000; i++) {
        tarn_log(TARN_LOG_INFO, "tick %d", i);
        if (i == 5000) {
            row_saying(editor, "tick 5000");
        }
    }
    row_saying(editor, "tick 11999");
    assert_near(test_ui_number(editor, "console/rows"), TARN_LOG_CAPACITY, 0);
    test_ui_click(editor, "console/clear_on_play");
    test_do(editor, "play.start", "{'paused': true}");
    tarn_log(TARN_LOG_INFO, "begun");
    row_saying(editor, "begun");
    assert_null(test_ui_labelled(editor, "console/rows/", "tick 11999"));
}

TEST(the_performance_panel_agrees_with_the_statistics) {
    TarnEditor *editor = panels_editor();
    test_ui_resize(editor, 1100, 700, 1);
    test_do(editor, "entity.create", "{'name': 'Floor', 'preset': 'static_box'}");
    test_do(editor, "entity.create", "{'name': 'Ball', 'preset': 'dynamic_sphere'}");
    test_ui_click(editor, "dock/performance");
    test_ui_screenshot(editor, "performance.png");
    const TarnJson *stats = test_do(editor, "stats.get", "{}");
    const char *const figures[] = {"entities", "draw_calls", "triangles"};
    for (size_t i = 0; i < TARN_COUNT(figures); i++) {
        assert_true(test_at(stats, figures[i])->number > 0);
        assert_near(test_ui_number(editor, test_format("performance/%s", figures[i])),
                    test_at(stats, figures[i])->number, 0);
    }
    assert_true(test_ui_number(editor, "performance/frame_time") > 0 &&
                test_ui_number(editor, "performance/memory") > 0);
    test_ui_click(editor, "performance/tables/Render Passes");
    assert_true(test_ui_number(editor, "performance/passes") > 5);

    test_do(editor, "play.start", "{'paused': true}");
    test_do(editor, "play.step", "{'steps': 2}");
    assert_near(test_ui_number(editor, "performance/bodies"), 2, 0);
    test_ui_resize(editor, 1600, 1400, 1);
    // The table is longer than the panel, and sorted by time.
    const char *spin = "performance/systems/spin/CPU ms";
    for (int i = 0; i < 30 && !test_ui_find(editor, spin); i++) {
        test_ui_scroll(editor, test_ui_center(editor, "performance/systems"), -1);
    }
    assert_non_null(test_ui_find(editor, spin));
}
