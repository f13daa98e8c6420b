#include "screen.h"

#include "core/hash.h"

static const char *const panels[] = {"view", "tree", "inspector", "console", "assets"};
static TarnDock *dock;
static uint32_t presses;

static void build(TarnUi *ui) {
    tarn_ui_begin_dock(ui, dock);
    for (size_t i = 0; i < TARN_COUNT(panels); i++) {
        if (tarn_ui_begin_panel(ui, panels[i], (TarnUiPanel){0})) {
            presses += tarn_ui_button(ui, "button", "Button");
            tarn_ui_end_panel(ui);
        }
    }
    tarn_ui_end_dock(ui);
}

static void default_layout(void) {
    tarn_dock_clear(dock);
    tarn_dock_place(dock, "view", NULL, TARN_DOCK_TAB, 0);
    tarn_dock_place(dock, "console", "view", TARN_DOCK_BOTTOM, 0.3f);
    tarn_dock_place(dock, "assets", "console", TARN_DOCK_TAB, 0);
    tarn_dock_place(dock, "tree", NULL, TARN_DOCK_LEFT, 0.25f);
    tarn_dock_place(dock, "inspector", NULL, TARN_DOCK_RIGHT, 0.25f);
}

static void destroy_dock(void *object) {
    tarn_dock_destroy(object);
}

static void open_dock(void) {
    dock = tarn_dock_create();
    presses = 0;
    test_defer(destroy_dock, dock);
    default_layout();
    open_screen(build);
}

static const char *saved(void) {
    TarnJsonWriter writer = {0};
    tarn_dock_write(dock, &writer, NULL);
    const char *text = test_format("%s", writer.text.data);
    tarn_buffer_free(&writer.text);
    return text;
}

TEST(tabs_switch_reorder_and_join_other_groups) {
    open_dock();
    assert_false(is_shown("assets"));
    click("dock/assets");
    assert_true(is_shown("assets") && !is_shown("console"));
    assert_string_equal(tarn_dock_focused(dock), "assets");
    drag(center_of("dock/assets"), point_in("dock/console", 0.3f, 0.5f));
    assert_contains(saved(), "[\"assets\",\"console\"]");
    drag(center_of("dock/tree"), center_of("inspector"));
    assert_contains(saved(), "[\"inspector\",\"tree\"]");
    assert_near(widget("view")->rect.x, 4, 0);
}

TEST(a_tab_dropped_at_an_edge_splits_where_the_preview_was) {
    open_dock();
    TarnVec2 edge = point_in("view", 0.95f, 0.5f);
    start_drag(center_of("dock/assets"), edge);
    TarnRect preview = widget("dock/preview")->rect;
    release_at(edge);
    assert_near(widget("assets")->rect.x, preview.x, 4);
    assert_near(widget("assets")->rect.width, preview.width, 4);
    drag(center_of("dock/console"), (TarnVec2){400, 595});
    assert_near(widget("console")->rect.width, 792, 0);
}

TEST(a_panel_floats_moves_resizes_and_covers_what_is_beneath) {
    open_dock();
    drag(center_of("dock/assets"), point_in("view", 0.3f, 0.3f));
    TarnRect before = widget("assets")->rect;
    drag_by("dock/assets/bottom_right", 30, 20, 0);
    assert_near(widget("assets")->rect.width, before.width + 30, 0);
    drag_by("dock/assets/move", -2000, -2000, 0);
    assert_near(widget("dock/assets")->rect.x, 0, 0);
    click("view/button");
    assert_int_equal(presses, 0);
    click("assets/button");
    assert_int_equal(presses, 1);
    drag(center_of("dock/assets"), center_of("inspector"));
    assert_contains(saved(), "\"floating\":[]");
}

TEST(splitters_resize_and_never_hide_a_panel) {
    open_dock();
    float width = widget("inspector")->rect.width;
    uint64_t revision = tarn_dock_revision(dock);
    drag_by("dock/split/0", -50, 0, 0);
    assert_near(widget("inspector")->rect.width, width + 50, 0);
    assert_int_equal(tarn_dock_revision(dock), revision + 1);
    drag_by("dock/split/0", -5000, 0, 0);
    assert_true(widget("tree")->rect.width >= 72 && widget("view")->rect.width >= 72);
}

TEST(a_closed_panel_reopens_where_it_was_even_after_a_restart) {
    TarnError error;
    open_dock();
    const char *layout = saved();
    click("dock/tree/close");
    assert_false(tarn_dock_is_open(dock, "tree"));
    const char *closed = saved();
    tarn_dock_clear(dock);
    assert_ok(tarn_dock_read(dock, test_json(closed), &error));
    tarn_dock_show(dock, "tree");
    assert_string_equal(saved(), layout);
}

TEST(a_damaged_layout_is_refused_and_an_unknown_panel_dropped) {
    TarnError error;
    open_dock();
    const char *layout = saved();
    const char *const cases[][2] = {{"[]", "no \"version\""},
                                    {"{\"version\":2}", "version 2"},
                                    {"{\"version\":1,\"root\":{\"split\":\"vertical\"}}", "needs \"tabs\""},
                                    {"{\"version\":1,\"root\":{\"tabs\":[\"a\",\"a\"]}}", "\"a\" is there twice"},
                                    {"{\"version\":1,\"floating\":[{\"tabs\":[3]}]}", "not a panel's name"}};
    for (size_t i = 0; i < TARN_COUNT(cases); i++) {
        assert_false(tarn_dock_read(dock, test_json(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
        assert_string_equal(saved(), layout);
    }
    const char *odd =
        "{\"version\":1,\"floating\":[{\"tabs\":[\"gone\",\"view\"],\"front\":9,\"rect\":[1e30,-9,1e30,5]}]}";
    assert_ok(tarn_dock_read(dock, test_json(odd), &error));
    settle();
    assert_true(is_shown("view/button") && !tarn_dock_is_open(dock, "gone"));
}

TEST(random_drags_lose_no_panel_and_each_layout_reads_back) {
    TarnError error;
    TarnRandom random = {7};
    open_dock();
    const char *first = saved();
    for (int i = 0; i < 200; i++) {
        const char *panel = panels[tarn_random_below(&random, TARN_COUNT(panels))];
        tarn_dock_show(dock, panel);
        settle();
        drag(point_in(test_format("dock/%s", panel), 0.25f, 0.5f),
             (TarnVec2){tarn_random_range(&random, -20, 820), tarn_random_range(&random, -20, 620)});
        for (size_t n = 0; n < TARN_COUNT(panels); n++) {
            assert_true(tarn_dock_is_open(dock, panels[n]));
        }
        const char *layout = saved();
        assert_ok(tarn_dock_read(dock, test_json(layout), &error));
        assert_string_equal(saved(), layout);
    }
    default_layout();
    assert_string_equal(saved(), first);
}

TEST(closing_a_tab_returns_to_the_one_shown_before_it) {
    open_dock();
    tarn_dock_place(dock, "tree", "console", TARN_DOCK_TAB, 0);
    settle();
    click("dock/tree");
    click("dock/tree/close");
    assert_true(is_shown("console") && !is_shown("assets"));
}

TEST(a_double_click_on_a_tab_fills_the_dock_until_another_panel_is_wanted) {
    open_dock();
    const char *layout = saved();
    TarnRect before = widget("console")->rect;
    click_with("dock/console", TARN_UI_LEFT, 2, 0);
    assert_true(widget("console")->rect.width > 1.5f * before.width);
    assert_true(!is_shown("view") && !is_shown("dock/view") && !tarn_dock_is_visible(dock, "view"));
    assert_string_equal(saved(), layout);
    click_with("dock/console", TARN_UI_RIGHT, 1, 0);
    click("dock/console/context/maximize");
    assert_near(widget("console")->rect.width, before.width, 0);
    click_with("dock/console", TARN_UI_LEFT, 2, 0);
    tarn_dock_show(dock, "view");
    settle();
    assert_true(is_shown("view") && is_shown("console"));
    click_with("dock/tree", TARN_UI_LEFT, 2, 0);
    click("dock/tree/close");
    assert_true(is_shown("view"));
}
