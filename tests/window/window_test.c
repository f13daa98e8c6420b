#include "core/platform.h"
#include "desktop.h"

#include <signal.h>

// Where the widget is with no window, it is in a window of the same size too.
static TarnVec2 place_of(TestServer *server, const char *id) {
    const TarnJson *rect = test_at(test_server_do(server, "ui.tree", "{'prefix': '%s'}", id), "widgets.0.rect");
    return (TarnVec2){(float)(test_at(rect, "0")->number + test_at(rect, "2")->number / 2),
                      (float)(test_at(rect, "1")->number + test_at(rect, "3")->number / 2)};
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
