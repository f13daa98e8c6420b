// The fonts and the draw list that the toolkit draws with.
#include "support/test.h"

#include "render/draw_list.h"

#include <string.h>

static void destroy_fonts(void *fonts) {
    tarn_fonts_destroy(fonts);
}

static TarnFonts *open_fonts(void) {
    TarnFonts *fonts = tarn_fonts_create();
    tarn_fonts_use_system_fonts(fonts, false);
    test_defer(destroy_fonts, fonts);
    return fonts;
}

static const TarnTextLayout *lay_out(TarnFonts *fonts, const char *text, float wrap_width, TarnTextAlign align) {
    return tarn_fonts_layout(fonts, text, strlen(text),
                             (TarnTextStyle){.size = 20, .wrap_width = wrap_width, .align = align});
}

TEST(text_is_kerned_and_shaped_once) {
    TarnFonts *fonts = open_fonts();
    const TarnTextLayout *pair = lay_out(fonts, "AV", 0, 0);
    assert_true(pair->width < lay_out(fonts, "A", 0, 0)->width + lay_out(fonts, "V", 0, 0)->width - 0.3f);
    for (int i = 0; i < 300; i++) {
        tarn_fonts_next_frame(fonts);
        lay_out(fonts, test_format("%d", i), 0, 0);
        assert_ptr_equal(lay_out(fonts, "AV", 0, 0), pair);
    }
}

TEST(text_wraps_at_words_and_aligns) {
    TarnFonts *fonts = open_fonts();
    const TarnTextLayout *layout = lay_out(fonts, "one two three\r\n\nWWWWWWWWWW", 90, TARN_ALIGN_RIGHT);
    const uint32_t starts[] = {0, 8, 15, 16, 21};
    assert_int_equal(layout->line_count, TARN_COUNT(starts));
    for (uint32_t i = 0; i < layout->line_count; i++) {
        assert_int_equal(layout->lines[i].start, starts[i]);
        assert_near(layout->lines[i].x + layout->lines[i].width, 90, 0.5);
    }
    assert_int_equal(lay_out(fonts, "", 1, 0)->line_count, 1);
    assert_int_equal(lay_out(fonts, "abc", 1, 0)->line_count, 3);
}

TEST(each_caret_place_leads_back_to_its_offset) {
    const char *text = "find the wrapped\noffice";
    const TarnTextLayout *layout = lay_out(open_fonts(), text, 100, TARN_ALIGN_CENTER);
    for (uint32_t offset = 0; offset <= strlen(text); offset++) {
        // The space that a line wraps at has no width, and so no place of its own.
        if (offset + 1 != layout->lines[1].start) {
            assert_int_equal(tarn_layout_offset_at(layout, tarn_layout_caret(layout, offset)), offset);
        }
    }
}

TEST(right_to_left_words_are_reversed_and_their_numbers_are_not) {
    const TarnTextLayout *layout = lay_out(open_fonts(), "a אב 12", 0, 0);
    const uint32_t offsets[] = {0, 1, 7, 8, 6, 4, 2};
    assert_int_equal(layout->glyph_count, TARN_COUNT(offsets));
    for (uint32_t i = 0; i < layout->glyph_count; i++) {
        assert_int_equal(layout->glyphs[i].offset, offsets[i]);
    }
}

TEST(a_character_that_the_font_lacks_comes_from_the_system) {
    TarnFonts *fonts = open_fonts();
    assert_int_equal(lay_out(fonts, "א", 0, 0)->glyphs[0].index, 0);
    tarn_fonts_use_system_fonts(fonts, true);
    const TarnTextLayout *layout = lay_out(fonts, "aא", 0, 0);
    if (layout->glyphs[1].index == 0) {
        skip();
    }
    assert_true(layout->glyphs[0].font == TARN_FONT_REGULAR && layout->glyphs[1].font > TARN_FONT_MEDIUM);
}

TEST(a_file_that_is_no_font_is_refused_by_name) {
    extern const unsigned char tarn_font_medium_file[];
    extern const unsigned int tarn_font_medium_file_size;
    TarnFonts *fonts = open_fonts();
    TarnError error;
    TarnFont font = 0;
    assert_false(tarn_fonts_add(fonts, "title.ttf", tarn_font_medium_file, 100, &font, &error));
    assert_contains(error.message, "title.ttf: not a TrueType");
    assert_ok(tarn_fonts_add(fonts, "title.ttf", tarn_font_medium_file, tarn_font_medium_file_size, &font, &error));
    assert_int_equal(tarn_fonts_layout(fonts, "a\xFF", 2, (TarnTextStyle){.font = font, .size = 12})->glyphs[0].font,
                     font);
}

TEST(the_atlas_reports_changes_grows_and_starts_again_when_full) {
    TarnFonts *fonts = open_fonts();
    const TarnAtlas *atlas = tarn_fonts_atlas(fonts);
    TarnGlyph glyph = lay_out(fonts, "M", 0, 0)->glyphs[0];
    uint64_t version = atlas->version;
    TarnAtlasImage first = tarn_fonts_glyph_image(fonts, &glyph, 20, 0);
    TarnRect changed = tarn_fonts_atlas_changes(fonts, version);
    assert_true(changed.x == first.x && changed.width == first.width && first.width > 10);
    assert_true(tarn_rect_is_empty(tarn_fonts_atlas_changes(fonts, atlas->version)));
    uint32_t quarters = 2048;
    while (tarn_fonts_glyph_image(fonts, &glyph, (float)quarters / 4, 0).width > 0) {
        quarters--;
    }
    assert_int_equal(tarn_fonts_glyph_image(fonts, &glyph, 20, 0).y, first.y);
    assert_near(tarn_fonts_atlas_changes(fonts, version).width, 4096, 0);
    tarn_fonts_next_frame(fonts);
    assert_true(tarn_fonts_glyph_image(fonts, &glyph, (float)quarters / 4, 0).width > 0);
}

// The sum over its triangles of area times mean alpha.
static double ink(const TarnDrawList *list) {
    double sum = 0;
    for (uint32_t i = 0; i < list->indices.count; i += 3) {
        TarnDrawVertex a = list->vertices.items[list->indices.items[i]];
        TarnDrawVertex b = list->vertices.items[list->indices.items[i + 1]];
        TarnDrawVertex c = list->vertices.items[list->indices.items[i + 2]];
        sum += fabsf((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)) / 2 *
               (a.color[3] + b.color[3] + c.color[3]) / 765;
    }
    return sum;
}

TEST(anti_aliased_shapes_cover_their_true_area) {
    TarnFonts *fonts = open_fonts();
    TarnDrawList list = {0};
    tarn_draw_begin(&list, fonts, 200, 200, 2);
    tarn_draw_circle(&list, (TarnVec2){50, 50}, 20, 0xFFFFFFFF);
    assert_near(ink(&list), TARN_PI * 1600, 40);
    tarn_draw_begin(&list, fonts, 200, 200, 2);
    tarn_draw_line(&list, (TarnVec2){10, 10}, (TarnVec2){40, 50}, 1.5f, 0xFFFFFFFF);
    assert_near(ink(&list), 300, 1);
    tarn_draw_begin(&list, fonts, 200, 200, 1);
    tarn_draw_convex(&list, (TarnVec2[]){{0, 0}, {0, 40}, {40, 0}}, 3, 0xFFFFFFFF);
    assert_near(ink(&list), 800, 8);
    tarn_draw_begin(&list, fonts, 200, 200, 1);
    tarn_draw_border(&list, (TarnRect){10, 10, 50, 30}, 0, 1, 0xFFFFFFFF);
    assert_near(ink(&list), 156, 1);
    tarn_draw_text(&list, (TarnVec2){0, 0}, "One batch", (TarnTextStyle){.size = 13}, 0xFFFFFFFF);
    assert_int_equal(list.batches.count, 1);
    tarn_draw_free(&list);
}
