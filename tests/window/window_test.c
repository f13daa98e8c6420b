#include "core/platform.h"
#include "desktop.h"

#include <signal.h>
#include <string.h>

static TarnVec2 first_place(const TarnJson *tree) {
    const TarnJson *rect = test_at(tree, "widgets.0.rect");
    return (TarnVec2){(float)(test_at(rect, "0")->number + test_at(rect, "2")->number / 2),
                      (float)(test_at(rect, "1")->number + test_at(rect, "3")->number / 2)};
}

// Where the widget is with no window, it is in a window of the same size too.
static TarnVec2 place_of(TestServer *server, const char *id) {
    return first_place(test_server_do(server, "ui.tree", "{'prefix': '%s'}", id));
}

static void make_project(void) {
    assert_status(TEST_TARN("new", test_path("game"), "--template", "empty"), 0);
    test_write("game/scenes/main.scene.json", "{\"version\": 1, \"entities\": [{\"name\": \"Crate\"}]}");
}

TEST(a_person_edits_plays_saves_and_quits_in_a_real_window) {
    make_project();
    TestServer *server = test_server_start(test_path("game"));
    test_server_do(server, "ui.resize", "{'width': 760, 'height': 440}");
    TarnVec2 play_button = place_of(server, "toolbar/play");
    test_server_stop(server);

    desktop_start(test_path("game"));
    desktop_await_title("main.scene.json - game - Tarn");
    desktop_resize(760, 440);
    XDOTOOL("key", "ctrl+a", "ctrl+d");
    desktop_await_title("main.scene.json* - game - Tarn");
    desktop_click(play_button);
    desktop_await_title("main.scene.json* (Playing) - game - Tarn");
    XDOTOOL("key", "F1", "ctrl+shift+s");
    desktop_await_title("main.scene.json* - game - Tarn");
    XDOTOOL("type", "cave");
    XDOTOOL("key", "Return");
    desktop_await_title("cave.scene.json - game - Tarn");
    XDOTOOL("key", "ctrl+q");
    desktop_finish();
    assert_int_equal(tarn_json_count(test_at(test_json(test_read("game/scenes/cave.scene.json")), "entities")), 2);

    // The scene and the selection come back, so that Delete has something to delete.
    desktop_start(test_path("game"));
    desktop_await_title("cave.scene.json - game - Tarn");
    XDOTOOL("key", "Delete");
    desktop_await_title("cave.scene.json* - game - Tarn");
    XDOTOOL("key", "ctrl+q", "Return");
    desktop_finish();
    assert_int_equal(tarn_json_count(test_at(test_json(test_read("game/scenes/cave.scene.json")), "entities")), 1);
    assert_near(test_at(test_json(test_read("game/.tarn/editor.json")), "window.width")->number, 760, 0);
}

// Under the sanitizers, a leak fails the program's exit.
TEST(the_hub_makes_a_project_and_close_project_leads_back_to_it) {
    desktop_start(NULL);
    desktop_await_title("Tarn");
    XDOTOOL("key", "ctrl+n");
    XDOTOOL("type", "Quest");
    XDOTOOL("key", "Return");
    desktop_await_title("main.scene.json - Quest - Tarn");
    XDOTOOL("key", "ctrl+shift+w");
    desktop_await_title("Tarn");
    assert_true(test_picture_load(test_path("Tarn Projects/Quest/.tarn/thumbnail.png")).width > 100);
    desktop_click((TarnVec2){320, 160});
    desktop_await_title("main.scene.json - Quest - Tarn");
    XDOTOOL("key", "ctrl+q");
    desktop_finish();
}

TEST(a_signal_ends_the_editor_and_leaves_its_unsaved_edits_to_be_recovered) {
    make_project();
    desktop_start(test_path("game"));
    XDOTOOL("key", "ctrl+a", "ctrl+d");
    desktop_await_title("main.scene.json* - game - Tarn");
    desktop_signal(SIGTERM);
    assert_contains(desktop_finish(), "unsaved edits");
    assert_int_equal(tarn_json_count(test_at(test_json(test_read("game/scenes/main.scene.json")), "entities")), 1);

    desktop_start(test_path("game"));
    desktop_await_title("main.scene.json - game - Tarn");
    XDOTOOL("key", "Return");
    desktop_await_title("main.scene.json* - game - Tarn");
    XDOTOOL("key", "ctrl+q", "Return");
    desktop_finish();
    assert_int_equal(tarn_json_count(test_at(test_json(test_read("game/scenes/main.scene.json")), "entities")), 2);
}

TEST(the_desktops_file_dialog_is_used_where_there_is_one) {
    make_project();
    const char *zenity = test_write("bin/zenity", "#!/bin/sh\n"
                                                  "[ \"$1\" = --version ] && echo 4.0.0 && exit\n"
                                                  "echo \"$@\" >\"$HOME/asked\"\n"
                                                  "echo \"$HOME/game/scenes/chosen\"\n");
    assert_true(tarn_file_make_executable(zenity, NULL));
    desktop_start(test_path("game"));
    XDOTOOL("key", "ctrl+shift+s");
    desktop_await_title("chosen.scene.json - game - Tarn");
    assert_contains(test_read("asked"), "--save");
    assert_contains(test_read("asked"), "scenes/main.scene.json");
    XDOTOOL("key", "ctrl+q");
    desktop_finish();
}

static const TarnJson *ask_window(const char *method, const char *parameters) {
    return test_json(
        assert_status(TEST_TARN("do", method, test_quoted(parameters), "--project", test_path("game")), 0).output);
}

TEST(a_programs_command_shows_in_the_window_and_waits_for_the_end_of_a_drag) {
    assert_status(TEST_TARN("new", test_path("game"), "--template", "empty"), 0);
    desktop_start(test_path("game"));
    desktop_await_title("main.scene.json - game - Tarn");
    ask_window("entity.create", "{'name': 'Crate'}");
    desktop_await_title("main.scene.json* - game - Tarn");
    ask_window("selection.all", "{}");
    ask_window("scene.save", "{}");
    desktop_await_title("main.scene.json - game - Tarn");
    desktop_point(first_place(ask_window("ui.tree", "{'prefix': 'inspector/Transform/position/x'}")));
    XDOTOOL("mousedown", "1", "mousemove_relative", "30", "0");

    // Commands go through until the window has seen the drag begin. The first that does not has to wait for its end.
    const char *script = "for try in $(seq 100); do\n"
                         "  rm -f \"$2\"\n"
                         "  (\"$0\" do entity.create '{\"name\": \"Late\"}' --project \"$1\" && touch \"$2\") &\n"
                         "  sleep 1\n"
                         "  [ -e \"$2\" ] || break\n"
                         "done\n"
                         "xdotool mousemove_relative 20 0 mouseup 1 && wait && [ -e \"$2\" ] && [ $try -lt 100 ]";
    assert_status(
        TEST_RUN("/bin/sh", "-c", script, test_program_path("tarn"), test_path("game"), test_path("answered")), 0);
    const TarnJson *steps = test_at(ask_window("edit.history", "{}"), "steps");
    assert_string_equal(tarn_json_at(steps, steps->count - 1)->string, "Create Late (tarn do)");
    assert_null(strstr(tarn_json_at(steps, steps->count - 2)->string, "tarn do"));
    assert_true(test_at(ask_window("entity.get", "{'entity': '/Crate'}"), "components.Transform.position.0")->number >
                0);
    ask_window("scene.save", "{}");
    XDOTOOL("key", "ctrl+q");
    desktop_finish();
}

TEST(the_editor_records_from_the_command_line_and_replays_to_the_end) {
    make_project();
    const char *recording = test_path("run.rec");
    desktop_start_with((const char *const[]){test_path("game"), "--record", recording, NULL});
    desktop_await_title("main.scene.json (Playing) - game - Tarn");
    XDOTOOL("key", "space", "ctrl+q");
    desktop_finish();
    assert_status(TEST_TARN("run", test_path("game"), "--headless", "--replay", recording), 0);

    desktop_start_with((const char *const[]){test_path("game"), "--replay", recording, NULL});
    desktop_await_title("main.scene.json (Paused) - game - Tarn");
    XDOTOOL("key", "ctrl+q");
    const char *log = desktop_finish();
    assert_null(strstr(log, "run.rec"));
}
