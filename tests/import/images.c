#include "fixture.h"

#include <png.h>

static void expect_pixel(const TarnTextureLevel *level, uint32_t x, uint32_t y, Bytes expected, double tolerance) {
    for (size_t channel = 0; channel < 4; channel++) {
        assert_near(level->pixels[((size_t)y * level->width + x) * 4 + channel], expected.data[channel], tolerance);
    }
}

#define EXPECT_PIXEL(level, x, y, ...) expect_pixel(level, x, y, BYTES(uint8_t, __VA_ARGS__), 0)

static float half_at(const TarnTextureLevel *level, size_t position) {
    uint16_t half;
    memcpy(&half, level->pixels + position * 2, sizeof half);
    return tarn_half_to_float(half);
}

static const TarnTexture *cook_png(uint32_t width, uint32_t height, int depth, int type, Bytes rows,
                                   const char *settings) {
    return cook("image.png", png_file(width, height, depth, type, false, rows), settings)->texture;
}

TEST(png_of_every_colour_type_becomes_rgba) {
    EXPECT_PIXEL(cook_png(2, 1, 1, PNG_COLOR_TYPE_GRAY, BYTES(uint8_t, 0x40), NULL)->levels, 1, 0, 255, 255, 255, 255);
    EXPECT_PIXEL(cook_png(1, 1, 8, PNG_COLOR_TYPE_GA, BYTES(uint8_t, 90, 30), NULL)->levels, 0, 0, 90, 90, 90, 30);
    EXPECT_PIXEL(cook_png(1, 1, 8, PNG_COLOR_TYPE_RGBA, BYTES(uint8_t, 1, 2, 3, 4), NULL)->levels, 0, 0, 1, 2, 3, 4);
    const TarnTexture *palette = cook_png(3, 1, 2, PNG_COLOR_TYPE_PALETTE, BYTES(uint8_t, 0x18), NULL);
    EXPECT_PIXEL(palette->levels, 1, 0, 0, 255, 0, 128);
    EXPECT_PIXEL(palette->levels, 2, 0, 0, 0, 255, 255);
    assert_true(palette->has_alpha);
    Bytes interlaced = png_file(2, 2, 8, PNG_COLOR_TYPE_GRAY, true, BYTES(uint8_t, 1, 2, 3, 4));
    EXPECT_PIXEL(cook("image.png", interlaced, NULL)->texture->levels, 0, 1, 3, 3, 3, 255);
}

TEST(sixteen_bit_png_is_srgb_as_colour_and_keeps_its_precision_as_data) {
    Bytes rows = BYTES(uint8_t, 0x80, 0x80, 0x00, 0x40, 0x20, 0x20);
    const TarnTexture *color = cook_png(1, 1, 16, PNG_COLOR_TYPE_RGB, rows, NULL);
    assert_true(color->srgb);
    EXPECT_PIXEL(color->levels, 0, 0, 128, 0, 32, 255);
    const TarnTexture *data = cook_png(1, 1, 16, PNG_COLOR_TYPE_RGB, rows, "{'usage':'data'}");
    assert_int_equal(data->format, TARN_TEXTURE_RGBA16F);
    assert_near(half_at(data->levels, 1), 64.0 / 65535, 1e-6);
}

TEST(jpeg_webp_and_tga_decode_with_rows_from_the_top) {
    expect_pixel(cook("a.JPG", jpeg_file(), NULL)->texture->levels, 9, 9, BYTES(uint8_t, 200, 100, 50, 255), 2);
    EXPECT_PIXEL(cook("a.webp", webp_file(), NULL)->texture->levels, 1, 0, 40, 50, 60, 128);
    const TarnTexture *tga = cook("a.tga", tga_file(), NULL)->texture;
    EXPECT_PIXEL(tga->levels, 0, 0, 0, 255, 0, 255);
    EXPECT_PIXEL(tga->levels, 1, 0, 0, 0, 255, 128);
    EXPECT_PIXEL(tga->levels, 1, 1, 255, 0, 0, 255);
}

TEST(tga_with_a_palette_grey_or_an_unused_alpha_is_opaque) {
    Bytes palette = BYTES(uint8_t, 0, 1, 1, 5, 0, 1, 0, 24, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 3, 2, 1, 5);
    EXPECT_PIXEL(cook("a.tga", palette, NULL)->texture->levels, 0, 0, 1, 2, 3, 255);
    Bytes grey = BYTES(uint8_t, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0x30, 7, 9);
    EXPECT_PIXEL(cook("a.tga", grey, NULL)->texture->levels, 0, 0, 9, 9, 9, 255);
    Bytes unused = BYTES(uint8_t, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 0, 3, 2, 1, 0);
    EXPECT_PIXEL(cook("a.tga", unused, NULL)->texture->levels, 0, 0, 1, 2, 3, 255);
}

TEST(radiance_hdr_keeps_values_above_one) {
    const TarnTexture *texture = cook("sky.hdr", hdr_file(), NULL)->texture;
    assert_int_equal(texture->format, TARN_TEXTURE_RGBA16F);
    assert_false(texture->srgb);
    assert_near(half_at(texture->levels, 7 * 4 + 1), 0.5, 0);
    assert_near(half_at(texture->levels, 15 * 4), 256, 0);
    assert_near(half_at(&texture->levels[1], 0), 128.5, 0);
}

TEST(an_image_is_told_by_its_contents_and_not_its_name) {
    assert_int_equal(cook("really_jpeg.png", jpeg_file(), NULL)->texture->width, 16);
    assert_contains(refusal("a.png", text_bytes("<html>Not found, and longer than a header</html>")), "not a PNG");
    assert_contains(refusal("a.png", text_bytes("version https://git-lfs.github.com/spec/v1\n")), "Git LFS");
    assert_contains(refusal("a.png", text_bytes("")), "empty");
}

TEST(mipmaps_average_colour_in_linear_light_and_data_as_it_is) {
    Bytes rows = BYTES(uint8_t, 0, 255);
    EXPECT_PIXEL(&cook_png(2, 1, 8, PNG_COLOR_TYPE_GRAY, rows, NULL)->levels[1], 0, 0, 188, 188, 188, 255);
    EXPECT_PIXEL(&cook_png(2, 1, 8, PNG_COLOR_TYPE_GRAY, rows, "{'usage':'data'}")->levels[1], 0, 0, 128, 128, 128,
                 255);
}

TEST(mipmaps_keep_every_flat_colour_exactly) {
    for (int value = 0; value < 256; value++) {
        uint8_t grey = (uint8_t)value;
        EXPECT_PIXEL(&cook("a.png", solid_png(3, grey, grey, grey), NULL)->texture->levels[1], 0, 0, grey, grey, grey,
                     255);
    }
}

TEST(mipmaps_count_the_last_pixel_of_an_odd_side_and_not_the_colour_of_clear_ones) {
    const TarnTexture *odd = cook_png(3, 1, 8, PNG_COLOR_TYPE_GRAY, BYTES(uint8_t, 0, 0, 240), "{'usage':'data'}");
    EXPECT_PIXEL(&odd->levels[1], 0, 0, 80, 80, 80, 255);
    const TarnTexture *edge = cook_png(2, 1, 8, PNG_COLOR_TYPE_RGBA, BYTES(uint8_t, 255, 0, 0, 255, 0, 0, 0, 0), NULL);
    expect_pixel(&edge->levels[1], 0, 0, BYTES(uint8_t, 255, 0, 0, 128), 1);
}

TEST(texture_settings_limit_the_size_and_set_the_sampler) {
    const TarnTexture *texture =
        cook("a.png", solid_png(64, 1, 2, 3), "{'max_size':20,'filter':'nearest','wrap':'clamp','mipmaps':false}")
            ->texture;
    assert_int_equal(texture->width, 16);
    assert_int_equal(texture->level_count, 1);
    assert_int_equal(texture->sampler.magnify, TARN_FILTER_NEAREST);
    assert_int_equal(texture->sampler.wrap_v, TARN_WRAP_CLAMP);
    assert_int_equal(cook("a.png", solid_png(64, 1, 2, 3), NULL)->texture->level_count, 7);
}

TEST(a_normal_map_is_taken_for_data_and_a_blue_picture_for_colour) {
    assert_false(cook("a.png", solid_png(4, 128, 128, 255), NULL)->texture->srgb);
    assert_true(cook("a.png", solid_png(4, 100, 160, 250), NULL)->texture->srgb);
}

TEST(a_header_that_promises_a_vast_image_is_refused) {
    Bytes tga = BYTES(uint8_t, 0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 32, 32, 8, 255, 0, 0, 0, 0);
    assert_contains(refusal("a.tga", tga), "too short for an image of 8192 by 8192");
    assert_contains(refusal("a.hdr", text_bytes("#?RADIANCE\n\n-Y 99999 +X 2\n")), "the limit is 16384");
}

TEST(every_half_float_survives_a_round_trip) {
    for (uint32_t half = 0; half < 0x7c00; half++) {
        assert_int_equal(tarn_half_from_float(tarn_half_to_float((uint16_t)half)), half);
        assert_int_equal(tarn_half_from_float(-tarn_half_to_float((uint16_t)half)), half | 0x8000);
    }
    assert_near(tarn_half_to_float(tarn_half_from_float(1e9f)), 65504, 0);
}
