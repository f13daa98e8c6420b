#include "screen.h"

static TarnEntity add_canvas(TarnWorld *world) {
    return screen_add(world, TARN_NO_ENTITY, "Canvas", "Canvas{}");
}

TEST(anchors_hold_to_corners_and_scale_with_the_screen) {
    TarnWorld *world = screen_open();
    TarnEntity canvas = add_canvas(world);
    TarnEntity corner =
        screen_add(world, canvas, "A", "Element{'anchor': [1, 1], 'offset': [-10, -20], 'size': [100, 50]}");
    TarnEntity bar =
        screen_add(world, canvas, "B", "Element{'anchor': [0.5, 0], 'size': [-40, 30], 'stretch': [1, 0]}");
    assert_rect(world, corner, 1170, 650, 100, 50);
    assert_rect(world, bar, 20, 0, 1240, 30);
    tarn_input_queue_view_size(world, (TarnVec2){3440, 1440});
    assert_rect(world, corner, 3220, 1300, 200, 100);
    assert_rect(world, bar, 40, 0, 3360, 60);
    tarn_input_queue_view_size(world, (TarnVec2){640, 1440});
    assert_rect(world, corner, 585, 1405, 50, 25);
    tarn_write(world, canvas, TarnGuiCanvas)->scaling = TARN_GUI_SCALE_BY_HEIGHT;
    assert_rect(world, corner, 420, 1300, 200, 100);
}

TEST(a_column_fits_its_children_and_closes_up_when_one_is_disabled) {
    TarnWorld *world = screen_open();
    TarnEntity column = screen_add(world, add_canvas(world), "Column",
                                   "Element{'anchor': [0, 0]} Layout{'spacing': 10, 'padding': [1, 2, 3, 4]}");
    TarnEntity first = screen_add(world, column, "A", "Element{'size': [200, 30]}");
    TarnEntity wrapper = screen_add(world, column, "Not an element", "");
    TarnEntity second = screen_add(world, wrapper, "B", "Element{'size': [0, 40]}");
    TarnEntity badge = screen_add(world, column, "C", "Element{'floating': true, 'anchor': [1, 0], 'size': [8, 8]}");
    assert_rect(world, column, 0, 0, 204, 86);
    assert_rect(world, second, 1, 42, 200, 40);
    assert_rect(world, badge, 196, 0, 8, 8);
    tarn_entity_set_enabled(world, first, false);
    assert_rect(world, second, 1, 2, 0, 40);
    assert_false(tarn_gui_rect(world, first, &(TarnRect){0}));
}

TEST(a_row_shares_out_the_room_that_is_left) {
    TarnWorld *world = screen_open();
    TarnEntity row = screen_add(world, add_canvas(world), "Row",
                                "Element{'anchor': [0, 0], 'size': [400, 100]} "
                                "Layout{'flow': 'row', 'spacing': 0, 'align': 'end', 'justify': 'fill'}");
    TarnEntity first = screen_add(world, row, "A", "Element{'size': [50, 20]}");
    TarnEntity second = screen_add(world, row, "B", "Element{'size': [50, 40]}");
    assert_rect(world, second, 350, 60, 50, 40);
    tarn_write(world, row, TarnGuiLayout)->justify = TARN_GUI_CENTER;
    assert_rect(world, first, 150, 80, 50, 20);
    tarn_write(world, first, TarnGuiElement)->grow = 1;
    tarn_write(world, second, TarnGuiElement)->grow = 2;
    assert_rect(world, second, 150, 60, 250, 40);
}

TEST(a_grid_has_equal_columns_and_rows_as_high_as_their_tallest) {
    TarnWorld *world = screen_open();
    TarnEntity grid = screen_add(world, add_canvas(world), "Grid",
                                 "Element{'anchor': [0, 0]} Layout{'flow': 'grid', 'spacing': 10, 'align': 'start'}");
    screen_add(world, grid, "A", "Element{'size': [50, 20]}");
    TarnEntity second = screen_add(world, grid, "B", "Element{'size': [80, 45]}");
    TarnEntity third = screen_add(world, grid, "C", "Element{'size': [10, 10]}");
    assert_rect(world, grid, 0, 0, 170, 65);
    assert_rect(world, second, 90, 0, 80, 45);
    assert_rect(world, third, 0, 55, 10, 10);
}

TEST(wrapped_text_makes_its_panel_taller) {
    TarnWorld *world = screen_open();
    TarnEntity panel = screen_add(world, add_canvas(world), "Panel", "Layout{} Element{}");
    TarnEntity text = screen_add(world, panel, "Text", "Text{'text': 'one two three four five six', 'wrap': true}");
    TarnRect line = screen_rect(world, text);
    assert_int_in_range((int)line.height, 22, 34);
    tarn_write(world, panel, TarnGuiElement)->size.x = line.width * 0.7f;
    assert_near(screen_rect(world, panel).height, 2 * line.height, 0.01);
}

TEST(a_marker_can_be_placed_at_a_point_again_and_again) {
    TarnWorld *world = screen_open();
    tarn_input_queue_view_size(world, (TarnVec2){640, 360});
    TarnEntity marker = screen_add(world, add_canvas(world), "Marker", "Element{'size': [40, 20]}");
    assert_true(tarn_gui_place(world, marker, (TarnVec2){9, 9}));
    assert_true(tarn_gui_place(world, marker, (TarnVec2){100, 50}));
    assert_rect(world, marker, 90, 45, 20, 10);
}

TEST(a_very_deep_tree_is_laid_out) {
    TarnWorld *world = screen_open();
    TarnEntity entity = add_canvas(world);
    for (int i = 0; i < 5000; i++) {
        entity = tarn_scene_spawn(world, "Box", entity);
        tarn_add(world, entity, TarnGuiLayout);
    }
    tarn_add(world, entity, TarnGuiElement)->size = (TarnVec2){80, 20};
    assert_rect(world, entity, 600, 350, 80, 20);
}
