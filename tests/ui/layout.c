#include "screen.h"

#include "core/hash.h"

static float side_width;
static uint32_t frame_count;

static void build(TarnUi *ui) {
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);
    tarn_ui_next_width(ui, side_width);
    tarn_ui_begin_scroll(ui, "side");
    if (tarn_ui_section(ui, "steps", "Steps", NULL, (TarnUiSectionStyle){0}).open) {
        for (uint32_t i = 0; i < 50; i++) {
            tarn_ui_button(ui, tarn_ui_format(ui, "%u", i), "Step");
        }
    }
    tarn_ui_end_scroll(ui);
    tarn_ui_splitter(ui, "splitter", &side_width, 100, 400);
    tarn_ui_area(ui, "one", "area", 0);
    tarn_ui_next_width(ui, 2 * TARN_UI_FILL);
    tarn_ui_area(ui, "two", "area", 0);
    tarn_ui_end_row(ui);
    tarn_ui_begin_row(ui);
    tarn_ui_label(ui, "status", test_format("%0400d", 0));
    tarn_ui_button(ui, "last", "Last");
    tarn_ui_end_row(ui);
}

static void open_layout(void) {
    side_width = 194;
    open_screen(build);
}

TEST(what_fills_shares_the_space_that_the_rest_leaves) {
    open_layout();
    assert_near(widget("one")->rect.width, 200, 0);
    assert_near(widget("two")->rect.width, 400, 0);
    assert_near(widget("two")->rect.height, 576, 0);
    assert_near(point_in("last", 1, 0).x, 800, 0);
    drag_by("splitter", 900, 0, 0);
    assert_near(side_width, 400, 0);
}

TEST(a_scroll_area_records_only_what_is_visible_and_follows_the_focus) {
    open_layout();
    assert_false(is_shown("side/49"));
    press("Shift+Tab");
    press("Shift+Tab");
    assert_true(is_shown("side/49") && !is_shown("side/steps"));
    tarn_ui_send_wheel(screen.ui, center_of("side"), (TarnVec2){0, 100});
    settle();
    click("side/steps");
    assert_true(!is_shown("side/0") && !is_shown("side/scrollbar"));
}

static void build_toolbar(TarnUi *ui) {
    tarn_ui_begin_toolbar(ui, "tools");
    for (uint32_t i = 0; i < 20; i++) {
        tarn_ui_icon_button(ui, tarn_ui_format(ui, "%u", i), TARN_ICON_BOX, "Box");
        if (i == 9) {
            tarn_ui_space(ui, TARN_UI_FILL);
        }
    }
    tarn_ui_end_toolbar(ui);
    tarn_ui_area(ui, "view", "area", 0);
}

TEST(a_toolbar_takes_more_lines_rather_than_hide_a_button) {
    open_screen(build_toolbar);
    screen.frame.width = 300;
    settle();
    assert_near(widget("tools/19")->rect.width, 24, 0);
    assert_near(widget("view")->rect.y, 58, 0);
    screen.frame.width = 800;
    settle();
    assert_near(point_in("tools/19", 1, 0).x, 794, 0);
    assert_near(widget("view")->rect.y, 32, 0);
}

static void build_restless(TarnUi *ui) {
    tarn_ui_begin_row(ui);
    tarn_ui_space(ui, TARN_UI_FILL);
    tarn_ui_next_width(ui, (float)(50 + frame_count++ % 7));
    tarn_ui_button(ui, "restless", "Restless");
    tarn_ui_end_row(ui);
}

TEST(a_layout_that_never_rests_still_settles) {
    frame_count = 0;
    open_screen(build_restless);
    click("restless");
    assert_uint_in_range(frame_count, 2, 60);
}

TEST(each_icon_has_a_name_and_a_picture_of_its_own) {
    TarnFonts *fonts = tarn_fonts_create();
    TarnDrawList list = {0};
    TarnMap pictures = {0};
    tarn_draw_begin(&list, fonts, 64, 64, 1);
    for (TarnIcon icon = 1; icon < TARN_ICON_COUNT; icon++) {
        assert_int_equal(tarn_icon_named(tarn_icon_name(icon)), icon);
        uint64_t version = tarn_fonts_atlas(fonts)->version;
        tarn_draw_icon(&list, icon, (TarnVec2){32, 32}, 16, 0xFFFFFFFF);
        TarnRect added = tarn_fonts_atlas_changes(fonts, version);
        const TarnAtlas *atlas = tarn_fonts_atlas(fonts);
        TarnHasher hasher = {0};
        for (uint32_t y = (uint32_t)added.y; y < (uint32_t)(added.y + added.height); y++) {
            tarn_hasher_add(&hasher, atlas->pixels + y * atlas->width + (uint32_t)added.x, (size_t)added.width);
        }
        assert_true(tarn_map_put(&pictures, tarn_hasher_finish(&hasher), icon));
    }
    tarn_map_free(&pictures);
    tarn_draw_free(&list);
    tarn_fonts_destroy(fonts);
}
