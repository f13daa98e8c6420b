#include "command/history.h"
#include "helpers.h"
#include "shell/action.h"
#include "shell/tool.h"

#define SESSION "project/.tarn/editor.json"

typedef struct CounterSettings {
    int32_t count;
} CounterSettings;

static const TarnField counter_fields[] = {TARN_FIELD(CounterSettings, count, "Clicks so far.", .max = 99), {0}};
static const TarnStruct counter_type = {.name = "Counter", .size = sizeof(CounterSettings), .fields = counter_fields};
static int live_counters;

static void init_counter(TarnToolContext *context) {
    (void)context;
    live_counters++;
}

static void destroy_counter(TarnToolContext *context) {
    (void)context;
    live_counters--;
}

static void draw_counter(TarnToolContext *context) {
    CounterSettings *settings = context->settings;
    if (tarn_ui_button(context->ui, "add", tarn_ui_format(context->ui, "%d", settings->count))) {
        settings->count++;
    }
}

TARN_TOOL(counter_tool, .name = "counter", .title = "Counter", .place = TARN_PLACE_LEFT, .order = 9,
          .starts_closed = true, .settings = &counter_type, .init = init_counter, .destroy = destroy_counter,
          .draw = draw_counter);
TARN_ACTION(clear_counter, .name = "counter.clear", .title = "Clear", .tool = "counter", .shortcut = "Delete",
            .command = "tool.set", .parameters = "{'tool': 'counter', 'settings': {'count': 0}}");

static bool is_open(TarnEditor *editor, const char *tool) {
    return test_at(test_do(editor, "tool.get", "{'tool': '%s'}", tool), "open")->boolean;
}

TEST(a_tool_appears_in_the_window_menu_and_keeps_its_settings_and_open_state) {
    TarnEditor *editor = test_editor("empty");
    assert_null(test_ui_find(editor, "dock/counter"));
    assert_int_equal(live_counters, 0);
    test_ui_menu(editor, "window.counter");
    test_ui_click(editor, "counter/add");
    test_ui_click(editor, "counter/add");
    test_do(editor, "tool.close", "{'tool': 'history'}");

    editor = test_editor_reopen(editor);
    assert_int_equal(live_counters, 0);
    assert_string_equal(test_ui_text(editor, "counter/add"), "2");
    assert_int_equal(live_counters, 1);
    assert_false(is_open(editor, "history"));

    test_ui_menu(editor, "window.reset_layout");
    assert_true(is_open(editor, "history"));
    assert_false(is_open(editor, "counter"));
}

TEST(a_command_sets_a_tools_settings_whole_or_not_at_all) {
    TarnEditor *editor = test_editor("empty");
    test_do(editor, "tool.set", "{'tool': 'counter', 'settings': {'count': 7}}");
    assert_contains(test_refused(editor, TARN_STATUS_BAD_PARAMETERS, "tool.set",
                                 "{'tool': 'counter', 'settings': {'count': 8, 'cuont': 1}}"),
                    "\"count\"");
    assert_near(test_at(test_do(editor, "tool.get", "{'tool': 'counter'}"), "settings.count")->number, 7, 0);
    assert_int_equal(tarn_history_count(editor), 0);
}

TEST(a_tools_key_wins_only_while_it_has_the_focus) {
    TarnEditor *editor = editor_with_crate();
    test_ui_menu(editor, "window.counter");
    test_ui_click(editor, "counter/add");
    test_ui_key(editor, "Delete");
    assert_string_equal(test_ui_text(editor, "counter/add"), "0");
    assert_int_equal(count_named(editor, "Crate"), 1);
    test_ui_click(editor, "dock/history");
    test_ui_key(editor, "Delete");
    assert_int_equal(count_named(editor, "Crate"), 0);
}

TEST(a_dragged_panel_stays_where_it_was_put) {
    TarnEditor *editor = test_editor("empty");
    TarnRect before = test_ui_rect(editor, "dock/history");
    test_ui_drag(editor, "dock/history", "dock/viewport");
    TarnRect moved = test_ui_rect(editor, "dock/history");
    assert_true(moved.x < before.x - 300);
    editor = test_editor_reopen(editor);
    assert_near(test_ui_rect(editor, "dock/history").x, moved.x, 1);
}

TEST(reopening_restores_the_scene_and_what_is_left_of_the_selection) {
    TarnEditor *editor = editor_with_crate();
    test_do(editor, "scene.save", "{'path': 'scenes/cave.scene.json'}");
    test_do(editor, "entity.create", "{'name': 'Never saved'}");
    test_do(editor, "selection.set", "{'entities': ['/Crate', '/Never saved']}");
    test_ui_widget(editor, "menu/File");
    editor = test_editor_reopen(editor);
    assert_true(test_at(test_do(editor, "window.restore_scene", "{}"), "restored")->boolean);
    assert_string_equal(test_ui_text(editor, "toolbar/scene"), "cave.scene.json");
    assert_int_equal(count_selected(editor), 1);
}

TEST(a_damaged_session_never_stops_the_editor) {
    static const char *const sessions[] = {
        "",
        "{\"version\": 1, \"tools\": {",
        "[1]",
        "{\"version\": 99}",
        "{\"layout\": 4, \"tools\": {\"counter\": {\"count\": \"many\"}}, \"window\": {\"width\": 1e99}}",
        "{\"scene\": \"scenes/gone.scene.json\", \"selection\": [3, \"x\"], \"tools\": [1]}",
    };
    TarnEditor *editor = test_editor("empty");
    for (size_t index = 0; index < TARN_COUNT(sessions); index++) {
        editor = test_editor_reopen(editor);
        test_write(SESSION, sessions[index]);
        assert_false(test_at(test_do(editor, "window.restore_scene", "{}"), "restored")->boolean);
        test_ui_widget(editor, "dock/history");
        assert_string_equal(test_ui_text(editor, "toolbar/scene"), "main.scene.json");
    }
    assert_true(test_log_count(TARN_LOG_WARNING, "editor.json") >= 5);
}

TEST(settings_of_a_tool_that_this_program_lacks_are_kept) {
    TarnEditor *editor = test_editor("empty");
    test_write(SESSION, "{\"version\": 1, \"tools\": {\"terrain\": {\"brush\": 12}}}");
    test_ui_widget(editor, "menu/File");
    test_editor_reopen(editor);
    assert_near(test_at(test_json(test_read(SESSION)), "tools.terrain.brush")->number, 12, 0);
}

TEST(the_manuals_example_of_a_tool_works) {
    TarnEditor *editor = test_editor("empty");
    test_ui_menu(editor, "window.notes");
    test_ui_click(editor, "notes/text");
    test_ui_type(editor, "Light the cave");
    test_ui_key(editor, "Ctrl+Enter");
    editor = test_editor_reopen(editor);
    assert_string_equal(test_ui_text(editor, "notes/text"), "Light the cave");
    test_ui_key(editor, "Ctrl+Alt+N");
    assert_string_equal(test_ui_text(editor, "notes/text"), "");
}

static const char *viewport_settings(TarnEditor *editor) {
    return test_json_text(test_at(test_do(editor, "tool.get", "{'tool': 'viewport'}"), "settings"));
}

TEST(reopening_restores_the_camera_the_tool_snapping_and_folds) {
    TarnEditor *editor = editor_with_crate();
    const char *crate = test_at(test_do(editor, "entity.get", "{'entity': '/Crate'}"), "id")->string;
    const char *lid = test_at(test_do(editor, "entity.create", "{'name': 'Lid', 'parent': '/Crate'}"), "id")->string;
    const char *lid_row = test_format("hierarchy/rows/%s", lid);
    test_ui_key(editor, "Ctrl+S");
    const char *usual = viewport_settings(editor);
    bool usually_unfolded = test_ui_find(editor, lid_row) != NULL;
    test_ui_click(editor, test_format("hierarchy/rows/%s/fold", crate));
    test_ui_click(editor, "viewport/toolbar/viewport.snap");
    test_ui_key(editor, "E");
    test_ui_scroll(editor, test_ui_center(editor, "viewport/view"), 3);
    const char *left = viewport_settings(editor);
    assert_string_not_equal(left, usual);

    editor = test_editor_reopen(editor);
    test_do(editor, "window.restore_scene", "{}");
    assert_int_equal(test_ui_find(editor, lid_row) != NULL, !usually_unfolded);
    assert_string_equal(viewport_settings(editor), left);
}
