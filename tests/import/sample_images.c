#include "fixture.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#define SIDE 16

static void append_png(png_structp png, png_bytep bytes, size_t size) {
    tarn_buffer_append(png_get_io_ptr(png), bytes, size);
}

// A palette is red, green at half opacity, and blue.
Bytes png_file(uint32_t width, uint32_t height, int depth, int color_type, bool interlaced, Bytes rows) {
    TarnBuffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append_png, NULL);
    png_set_IHDR(png, info, width, height, depth, color_type, interlaced, 0, 0);
    // A gamma that a reader must ignore.
    png_set_gAMA(png, info, 1.0);
    if (color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (const png_color[]){{255, 0, 0}, {0, 255, 0}, {0, 0, 255}}, 3);
        png_set_tRNS(png, info, (const png_byte[]){255, 128}, 2, NULL);
    }
    png_write_info(png, info);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (uint32_t row = 0; row < height; row++) {
            png_write_row(png, rows.data + row * (rows.size / height));
        }
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    Bytes bytes = bytes_of(file.data, file.size);
    tarn_buffer_free(&file);
    return bytes;
}

static Bytes solid_pixels(uint32_t side, uint8_t red, uint8_t green, uint8_t blue) {
    size_t size = (size_t)side * side * 3;
    uint8_t *pixels = tarn_arena_allocate(test_arena(), size);
    for (size_t index = 0; index < size; index += 3) {
        memcpy(pixels + index, (const uint8_t[]){red, green, blue}, 3);
    }
    return (Bytes){pixels, size};
}

Bytes solid_png(uint32_t side, uint8_t red, uint8_t green, uint8_t blue) {
    return png_file(side, side, 8, PNG_COLOR_TYPE_RGB, false, solid_pixels(side, red, green, blue));
}

// Progressive, and all (200, 100, 50).
Bytes jpeg_file(void) {
    tjhandle encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 95);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_420);
    tj3Set(encoder, TJPARAM_PROGRESSIVE, 1);
    unsigned char *file = NULL;
    size_t size = 0;
    assert_int_equal(
        tj3Compress8(encoder, solid_pixels(SIDE, 200, 100, 50).data, SIDE, 0, SIDE, TJPF_RGB, &file, &size), 0);
    Bytes bytes = bytes_of(file, size);
    tj3Free(file);
    tj3Destroy(encoder);
    return bytes;
}

// Two pixels: (10, 20, 30, 255) and (40, 50, 60, 128).
Bytes webp_file(void) {
    uint8_t *file = NULL;
    size_t size = WebPEncodeLosslessRGBA((const uint8_t[]){10, 20, 30, 255, 40, 50, 60, 128}, 2, 1, 8, &file);
    Bytes bytes = bytes_of(file, size);
    WebPFree(file);
    return bytes;
}

// Run-length coded from the bottom up: a row of two reds, and above it a green and a blue at half opacity.
Bytes tga_file(void) {
    return BYTES(uint8_t, 0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 32, 8, 0x81, 0, 0, 255, 255, 1, 0, 255, 0,
                 255, 255, 0, 0, 128);
}

// Two rows of eight: (1, 0.5, 0.25) run-length coded, then (256, 0, 0) flat with the older kind of run.
Bytes hdr_file(void) {
    static const char file[] = "#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n"
                               "\2\2\0\10\210\200\210\100\210\40\210\201"
                               "\200\0\0\211\1\1\1\7";
    return bytes_of(file, sizeof file - 1);
}
