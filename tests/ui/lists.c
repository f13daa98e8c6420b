#include "screen.h"

static struct Tree {
    uint32_t count, cursor, renaming, built;
    uint32_t dragged, target, toggles, hides, activations, deleted, root_drops;
    TarnUiDropPlace place;
    bool follows;
    char name[32];
    TarnUiSort sort;
    bool checks[3];
    TarnUiArea view;
    TarnVec2 travel, wheel;
    const char *file;
} tree;

static void row(TarnUi *ui, uint32_t index) {
    TarnUiItem item = {.label = "Crate",
                       .selected = tree.cursor == index,
                       .renaming = tree.renaming == index,
                       .in_tree = true,
                       .has_children = true,
                       .buttons = {{"hide", TARN_ICON_EYE, "Hide", false}}};
    TarnUiItemEvents events = tarn_ui_item(ui, tarn_ui_format(ui, "%u", index), item);
    tree.cursor = events.select ? index : tree.cursor;
    tree.toggles += events.toggle;
    tree.hides += events.buttons[0];
    tree.activations += events.activate;
    tree.renaming = events.rename_ended ? UINT32_MAX : tree.renaming;
    if (events.new_name) {
        SDL_strlcpy(tree.name, events.new_name, sizeof(tree.name));
    }
    if (tarn_ui_drag_source(ui)) {
        tarn_ui_set_drag(ui, "row", &index, sizeof(index), TARN_ICON_BOX, "Crate");
    }
    TarnUiDrop drop = tarn_ui_row_drop_target(ui, "row");
    if (drop.dropped) {
        tree.dragged = *(const uint32_t *)drop.data;
        tree.target = index;
        tree.place = drop.place;
    }
    if (tarn_ui_begin_context_menu(ui, "context")) {
        tree.deleted = tarn_ui_menu_item(ui, "delete", "Delete", (TarnUiMenuItem){0}) ? index : tree.deleted;
        tarn_ui_end_popup(ui);
    }
}

static void table(TarnUi *ui) {
    static const TarnUiColumn columns[] = {{"Name", 0, TARN_ALIGN_LEFT}, {"On", 60, TARN_ALIGN_LEFT}};
    TarnUiRange range = tarn_ui_begin_table(ui, "table", columns, 2, 3, &tree.sort);
    for (uint32_t i = range.first; i < range.end; i++) {
        tarn_ui_table_row(ui, tarn_ui_format(ui, "%u", i), false);
        tarn_ui_table_text(ui, "spin");
        tarn_ui_table_cell(ui);
        tarn_ui_checkbox(ui, "on", NULL, &tree.checks[i]);
    }
    tarn_ui_end_table(ui);
}

static void build(TarnUi *ui) {
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    TarnUiRange range = tarn_ui_begin_list(ui, "rows", tree.count, 0);
    tree.built = range.end - range.first;
    tarn_ui_list_keys(ui, &tree.cursor);
    if (tarn_ui_list_focused(ui) && tarn_ui_shortcut(ui, (TarnUiChord){.key = SDLK_F2})) {
        tree.renaming = tree.cursor;
    }
    if (tree.follows) {
        tarn_ui_follow_end(ui);
    }
    for (uint32_t i = range.first; i < range.end; i++) {
        row(ui, i);
    }
    tarn_ui_end_list(ui);
    tree.root_drops += tarn_ui_drop_target(ui, "row").dropped;

    TarnUiArea view = tarn_ui_area(ui, "view", "viewport", TARN_UI_TAKES_WHEEL);
    tree.view = view;
    if (view.held[TARN_UI_RIGHT]) {
        tree.travel = (TarnVec2){tree.travel.x + view.delta.x, tree.travel.y + view.delta.y};
    }
    tree.wheel.y += view.wheel.y;
    TarnUiDrop file = tarn_ui_drop_target(ui, TARN_UI_FILE_DROP);
    tree.file = file.dropped ? test_format("%s", (const char *)file.data) : tree.file;
    tarn_ui_next_rect(ui, (TarnRect){view.rect.x + 8, view.rect.y + 8, 0, 0});
    tarn_ui_begin_toolbar(ui, "tools");
    tarn_ui_icon_button(ui, "move", TARN_ICON_MOVE, "Move\nDrag an arrow.");
    tarn_ui_end_toolbar(ui);
    table(ui);
    tarn_ui_end_row(ui);
}

static void open_tree(uint32_t count) {
    tree = (struct Tree){.count = count, .cursor = UINT32_MAX, .renaming = UINT32_MAX};
    open_screen(build);
}

TEST(a_million_rows_build_only_those_in_view) {
    open_tree(1000000);
    assert_int_equal(tree.built, 25);
    click("rows/3");
    press("End");
    press("Up");
    assert_int_equal(tree.cursor, 999998);
    assert_near(widget("rows/999999")->rect.y, 576, 0);
    assert_near(widget("rows/999998")->rect.y, 552, 0);
    assert_false(is_shown("rows/3"));
    drag(point_in("rows/scrollbar", 0.5f, 0.99f), point_in("rows/scrollbar", 0.5f, -1));
    assert_true(is_shown("rows/0"));
    tarn_ui_send_wheel(screen.ui, center_of("rows/5"), (TarnVec2){0, -2});
    settle();
    assert_near(widget("rows/6")->rect.y, 0, 0);
    assert_near(tree.wheel.y, 0, 0);
}

TEST(a_list_that_shrinks_scrolls_back) {
    open_tree(1000);
    click("rows/3");
    press("End");
    tree.count = 2;
    settle();
    assert_true(is_shown("rows/0") && !is_shown("rows/scrollbar"));
}

TEST(a_list_follows_its_end_until_it_is_scrolled_away) {
    open_tree(5);
    tree.follows = true;
    tree.count = 100;
    settle();
    assert_true(is_shown("rows/99"));
    tarn_ui_send_wheel(screen.ui, center_of("rows"), (TarnVec2){0, 1});
    settle();
    tree.count = 200;
    settle();
    assert_true(is_shown("rows/90"));
    tarn_ui_send_wheel(screen.ui, center_of("rows"), (TarnVec2){0, -100});
    settle();
    tree.count = 300;
    settle();
    assert_true(is_shown("rows/299"));
}

TEST(the_parts_of_a_row_act_without_selecting_it) {
    open_tree(5);
    click("rows/1/fold");
    click("rows/1/hide");
    assert_true(tree.toggles == 1 && tree.hides == 1 && tree.cursor == UINT32_MAX);
    click_with("rows/2", TARN_UI_LEFT, 2, 0);
    assert_true(tree.cursor == 2 && tree.activations == 1);
}

TEST(a_row_is_renamed_in_place_and_the_list_keeps_the_keyboard) {
    open_tree(5);
    click("rows/1");
    press("F2");
    type("Barrel\n");
    assert_string_equal(tree.name, "Barrel");
    press("Down");
    press("F2");
    type("Lost");
    press("Escape");
    assert_false(is_shown("rows/2/name"));
    assert_string_equal(tree.name, "Barrel");
    press("F2");
    type("Kept");
    click("rows/4");
    assert_string_equal(tree.name, "Kept");
    assert_int_equal(tree.cursor, 4);
}

TEST(keys_typed_ahead_reach_the_field_that_a_shortcut_opens) {
    open_tree(5);
    click("rows/1");
    tarn_ui_send_key(screen.ui, (TarnUiChord){.key = SDLK_F2});
    tarn_ui_send_key(screen.ui, (TarnUiChord){.key = SDLK_W});
    type("all\n");
    assert_string_equal(tree.name, "wall");
}

TEST(rows_drop_above_onto_and_below_and_on_the_background) {
    open_tree(5);
    const float heights[] = {0.5f, 0.1f, 0.9f};
    for (uint32_t place = 0; place < 3; place++) {
        drag(center_of("rows/1"), point_in("rows/3", 0.5f, heights[place]));
        assert_true(tree.dragged == 1 && tree.target == 3 && tree.place == place);
    }
    assert_int_equal(tree.cursor, UINT32_MAX);
    assert_int_equal(tree.root_drops, 0);
    drag(center_of("rows/1"), center_of("rows"));
    assert_int_equal(tree.root_drops, 1);
    start_drag(center_of("rows/1"), center_of("rows"));
    press("Escape");
    release_at(center_of("rows"));
    assert_int_equal(tree.root_drops, 1);
}

TEST(a_drag_unfolds_rows_and_scrolls_the_list) {
    open_tree(100);
    start_drag(center_of("rows/1"), center_of("rows/3"));
    pass_time(1);
    assert_int_equal(tree.toggles, 1);
    tarn_ui_send_motion(screen.ui, point_in("rows", 0.5f, 0.995f));
    for (int i = 0; i < 10; i++) {
        pass_time(0.04);
    }
    assert_false(is_shown("rows/1"));
    release_at(center_of("rows/20"));
    assert_true(tree.dragged == 1 && tree.target == 20);
}

TEST(a_context_menu_belongs_to_the_row_that_was_clicked) {
    open_tree(5);
    click_with("rows/4", TARN_UI_RIGHT, 1, 0);
    click_with("rows/2", TARN_UI_RIGHT, 1, 0);
    click("rows/context/delete");
    assert_true(tree.deleted == 2 && tree.cursor == 2 && !is_shown("rows/context"));
    press("Down");
    assert_int_equal(tree.cursor, 3);
}

TEST(an_area_keeps_the_pointer_that_it_captured) {
    open_tree(5);
    TarnVec2 from = center_of("view");
    tarn_ui_send_drag(screen.ui, from, (TarnVec2){from.x - 300, from.y + 20}, TARN_UI_RIGHT, 0);
    tarn_ui_send_wheel(screen.ui, from, (TarnVec2){0, 3});
    settle();
    assert_true(tree.travel.x == -300 && tree.travel.y == 20 && tree.wheel.y == 3 && tree.view.hovered);
    hover("tools/move");
    assert_false(tree.view.hovered);
    start_drag(from, center_of("rows"));
    tarn_ui_queue_event(screen.ui, &(SDL_Event){.type = SDL_EVENT_WINDOW_FOCUS_LOST}, 1);
    run_frame();
    assert_true(tree.view.cancelled && !tree.view.held[TARN_UI_LEFT]);
}

TEST(a_file_from_the_desktop_reaches_the_target_under_it) {
    open_tree(5);
    TarnVec2 point = center_of("view");
    SDL_Event event = {
        .drop = {.type = SDL_EVENT_DROP_FILE, .x = point.x / 2, .y = point.y / 2, .data = "/art/knight.glb"}};
    tarn_ui_queue_event(screen.ui, &event, 2);
    settle();
    assert_string_equal(tree.file, "/art/knight.glb");
}

TEST(a_tooltip_waits_for_the_pointer_to_rest) {
    open_tree(5);
    hover("tools/move");
    assert_false(is_shown("tooltip"));
    pass_time(tarn_ui_status(screen.ui).wake_time - screen.frame.time);
    assert_string_equal(widget("tooltip")->label, "Move\nDrag an arrow.");
    click("tools/move");
    assert_false(is_shown("tooltip"));
}

TEST(a_table_sorts_resizes_and_holds_widgets) {
    open_tree(5);
    click("table/header/On");
    click("table/header/On");
    assert_true(tree.sort.column == 1 && tree.sort.descending);
    drag_by("table/header/Name/edge", -30, 0, 0);
    assert_near(widget("table/header/On")->rect.width, 90, 1);
    click("table/1/on");
    assert_true(tree.checks[1] && !tree.checks[0]);
    assert_string_equal(widget("table/2/Name")->label, "spin");
}
