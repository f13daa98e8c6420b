#include "screen.h"

static struct Window {
    const char *chosen;
    bool asking, confirming;
    TarnBuffer name;
    uint32_t presses, shortcuts;
} window;

static void item(TarnUi *ui, const char *id, bool disabled) {
    window.chosen = tarn_ui_menu_item(ui, id, id, (TarnUiMenuItem){.disabled = disabled}) ? id : window.chosen;
}

static void dialogs(TarnUi *ui) {
    if (tarn_ui_begin_modal(ui, "ask", "Save As", &window.asking)) {
        tarn_ui_text_buffer(ui, "name", &window.name, (TarnUiTextOptions){0});
        if (tarn_ui_styled_button(ui, "save", "Save", (TarnUiButtonStyle){.look = TARN_UI_PRIMARY})) {
            window.confirming = true;
        }
        if (tarn_ui_button(ui, "cancel", "Cancel")) {
            tarn_ui_close_popup(ui);
        }
        tarn_ui_end_modal(ui);
    }
    if (tarn_ui_begin_modal(ui, "confirm", "Replace it?", &window.confirming)) {
        tarn_ui_end_modal(ui);
    }
}

static void build(TarnUi *ui) {
    tarn_ui_begin_menu_bar(ui, "menu");
    if (tarn_ui_begin_menu(ui, "file", "File", TARN_ICON_NONE)) {
        item(ui, "new", false);
        item(ui, "save", true);
        if (tarn_ui_begin_menu(ui, "recent", "Recent", TARN_ICON_NONE)) {
            item(ui, "castle", false);
            item(ui, "harbour", false);
            tarn_ui_end_menu(ui);
        }
        tarn_ui_end_menu(ui);
    }
    if (tarn_ui_begin_menu(ui, "edit", "Edit", TARN_ICON_NONE)) {
        item(ui, "undo", false);
        for (uint32_t i = 0; i < 60; i++) {
            tarn_ui_menu_item(ui, tarn_ui_format(ui, "%u", i), "Step", (TarnUiMenuItem){0});
        }
        tarn_ui_end_menu(ui);
    }
    tarn_ui_end_menu_bar(ui);
    tarn_ui_space(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_space(ui, TARN_UI_FILL);
    window.presses += tarn_ui_button(ui, "corner", "Corner");
    if (tarn_ui_begin_context_menu(ui, "context")) {
        item(ui, "a rather long item", false);
        tarn_ui_end_popup(ui);
    }
    tarn_ui_end_row(ui);
    dialogs(ui);
    window.shortcuts += tarn_ui_shortcut(ui, (TarnUiChord){.key = SDLK_F1});
}

static void free_name(void *name) {
    tarn_buffer_free(name);
}

static void open_window(void) {
    window = (struct Window){.chosen = ""};
    test_defer(free_name, &window.name);
    open_screen(build);
}

TEST(menus_open_by_click_hover_and_slide) {
    open_window();
    click("menu/file");
    click("menu/file/save");
    assert_string_equal(window.chosen, "");
    hover("menu/file/recent");
    pass_time(0.3);
    hover("menu/file/new");
    assert_true(is_shown("menu/file/recent/castle"));
    click("menu/file/recent/harbour");
    assert_string_equal(window.chosen, "harbour");
    assert_false(is_shown("menu/file/new"));

    click("menu/file");
    hover("menu/edit");
    assert_true(is_shown("menu/edit/undo") && !is_shown("menu/file/new"));
    click("menu/edit");
    assert_false(is_shown("menu/edit/undo"));
    start_drag(center_of("menu/file"), point_in("menu/file", 0.5f, 1));
    release_at(center_of("menu/file/new"));
    assert_string_equal(window.chosen, "new");
}

TEST(menus_work_from_the_keyboard) {
    open_window();
    const char *const keys[] = {"F10", "Down", "Right", "Left", "Right", "Down", "F1", "Enter"};
    for (size_t i = 0; i < TARN_COUNT(keys); i++) {
        press(keys[i]);
    }
    assert_string_equal(window.chosen, "harbour");
    assert_int_equal(window.shortcuts, 0);
    press("F10");
    press("Right");
    assert_false(is_shown("menu/edit/59"));
    press("Up");
    assert_true(is_shown("menu/edit/59"));
    press("Escape");
    press("F1");
    assert_int_equal(window.shortcuts, 1);
}

TEST(a_popup_stays_on_screen_and_a_click_outside_only_closes_it) {
    open_window();
    click_with("corner", TARN_UI_RIGHT, 1, 0);
    TarnRect rect = widget("context/a rather long item")->rect;
    assert_true(rect.x + rect.width < 800 && rect.y + rect.height < 600 && rect.height == 24);
    click_at(point_in("corner", 0.95f, 0.9f));
    assert_false(is_shown("context"));
    assert_int_equal(window.presses, 0);
}

TEST(a_modal_blocks_what_is_beneath_and_stacks) {
    open_window();
    window.asking = true;
    settle();
    type("castle\n");
    assert_string_equal(window.name.data, "castle");
    assert_true(window.confirming);
    click("ask/cancel");
    press("Escape");
    assert_true(window.asking && !window.confirming);
    click("corner");
    press("F1");
    assert_true(window.presses == 0 && window.shortcuts == 0);
    click("ask/name");
    type("\t\t\n");
    assert_true(!window.asking && !window.confirming);
    window.asking = true;
    settle();
    click("ask/close");
    assert_false(window.asking);
}

TEST(toasts_merge_repeats_and_go_by_themselves) {
    open_window();
    tarn_ui_toast(screen.ui, TARN_LOG_INFO, "Saved %d files", 2);
    tarn_ui_toast(screen.ui, TARN_LOG_INFO, "Saved 2 files");
    tarn_ui_toast(screen.ui, TARN_LOG_ERROR, "The disk is full");
    assert_false(tarn_ui_status(screen.ui).settled);
    settle();
    assert_string_equal(widget("toasts/2")->value.text, "error");
    pass_time(tarn_ui_status(screen.ui).wake_time - screen.frame.time);
    assert_true(!is_shown("toasts/1") && is_shown("toasts/2"));
    click("toasts/2");
    assert_false(is_shown("toasts/2"));
    assert_true(isinf(tarn_ui_status(screen.ui).wake_time));
}
