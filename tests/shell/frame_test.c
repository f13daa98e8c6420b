#include "asset/art_types.h"
#include "helpers.h"
#include "shell/shell_local.h"

#include <tarn/asset.h>

// As the window does when it wakes.
static bool wakes_to_draw(TarnEditor *editor) {
    TarnShell *shell = tarn_shell(editor);
    tarn_editor_update(editor, 0.5);
    bool draws = tarn_shell_needs_frame(shell) || isfinite(tarn_ui_status(shell->ui).wake_time);
    tarn_shell_settle(shell, 0.5, false);
    return draws;
}

TEST(an_idle_editor_asks_for_no_frames_and_a_change_for_one) {
    TarnEditor *editor = test_editor("3d_starter");
    test_do(editor, "selection.all", "{}");
    tarn_editor_update(editor, 0);
    test_ui_widget(editor, "menu/File");
    assert_false(wakes_to_draw(editor));

    test_do(editor, "entity.create", "{'name': 'Crate'}");
    assert_true(wakes_to_draw(editor));
    assert_false(wakes_to_draw(editor));

    tarn_log(TARN_LOG_WARNING, "a worker has something to say");
    assert_true(wakes_to_draw(editor));
    assert_false(wakes_to_draw(editor));

    test_do(editor, "play.start", "{}");
    assert_true(wakes_to_draw(editor));
    assert_true(wakes_to_draw(editor));
    test_do(editor, "play.pause", "{}");
    assert_true(wakes_to_draw(editor));
    assert_false(wakes_to_draw(editor));
}

TEST(the_status_bar_shows_progress_while_assets_load) {
    TarnEditor *editor = test_editor("empty");
    test_write("project/assets/red.material.json", "{\"version\": 1}");
    test_do(editor, "asset.refresh", "{}");
    assert_null(test_ui_find(editor, "status/loading"));
    TarnAssets *assets = tarn_editor_assets(editor);
    TarnAssetHandle handle =
        tarn_asset_acquire(assets, tarn_asset_ref("assets/red.material.json"), &tarn_material_type);
    assert_string_equal(test_ui_text(editor, "status/loading"), "Loading 1 of 1");
    assert_true(tarn_asset_wait(assets, handle, NULL));
    test_ui_wait(editor, 0.02);
    assert_null(test_ui_find(editor, "status/loading"));
    tarn_asset_release(assets, handle);
}

TEST(the_status_bars_message_leads_to_the_console) {
    TarnEditor *editor = test_editor("empty");
    tarn_log(TARN_LOG_WARNING, "the first line\nthe second");
    assert_string_equal(test_ui_text(editor, "status/message"), "the first line");
    test_ui_click(editor, "status/message");
    assert_true(test_at(test_do(editor, "tool.get", "{'tool': 'console'}"), "visible")->boolean);
}

TEST(the_play_buttons_stay_in_reach_in_the_smallest_window) {
    TarnEditor *editor = test_editor("empty");
    float width = test_ui_rect(editor, "toolbar/play.stop").width;
    test_ui_resize(editor, 640, 400, 1);
    test_ui_click(editor, "toolbar/play");
    assert_near(test_ui_rect(editor, "toolbar/play.stop").width, width, 0);
    test_ui_click(editor, "toolbar/play.stop");
    assert_int_equal(tarn_editor_mode(editor), TARN_MODE_EDIT);
}

TEST(play_tints_the_window) {
    TarnEditor *editor = test_editor("empty");
    const TarnUiTheme *theme = tarn_ui_theme(tarn_shell(editor)->ui);
    test_ui_key(editor, "F1");
    TarnRgba playing = theme->window;
    test_ui_key(editor, "F3");
    assert_int_not_equal(playing, tarn_ui_dark_theme.window);
    assert_int_not_equal(playing, theme->window);
    test_ui_key(editor, "F8");
    assert_int_equal(theme->window, tarn_ui_dark_theme.window);
}
