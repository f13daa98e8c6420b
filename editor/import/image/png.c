// Gamma and colour profile chunks are ignored, as glTF asks: the image's use decides its colour space.
#include "import/image/image.h"

#include <png.h>
#include <string.h>

// Deflate shrinks data 1,032 times at best.
#define MOST_BITS_IN_A_BYTE (1032 * 8)

typedef struct PngReader {
    const uint8_t *bytes;
    size_t left;
    TarnError *error;
} PngReader;

static void read_bytes(png_structp png, png_bytep destination, size_t size) {
    PngReader *reader = png_get_io_ptr(png);
    if (size > reader->left) {
        png_error(png, "it is cut short");
    }
    memcpy(destination, reader->bytes, size);
    reader->bytes += size;
    reader->left -= size;
}

static void on_error(png_structp png, png_const_charp message) {
    PngReader *reader = png_get_error_ptr(png);
    tarn_fail(reader->error, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static bool read_image(png_structp png, png_infop info, size_t size, TarnImage *image, TarnError *error) {
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    bool wide = png_get_bit_depth(png, info) == 16;
    uint32_t pixel_bits = (uint32_t)png_get_bit_depth(png, info) * png_get_channels(png, info);
    if (!tarn_image_allocate(image, png_get_image_width(png, info), png_get_image_height(png, info),
                             wide ? TARN_IMAGE_16_BITS : TARN_IMAGE_8_BITS,
                             (uint64_t)size * MOST_BITS_IN_A_BYTE / pixel_bits, error)) {
        return false;
    }
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_size = (size_t)image->width * (wide ? 8 : 4);
    if (png_get_rowbytes(png, info) != row_size) {
        return tarn_fail(error, "the PNG has a pixel layout that is not supported");
    }
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t row = 0; row < image->height; row++) {
            png_read_row(png, image->bytes + row * row_size, NULL);
        }
    }
    png_read_end(png, NULL);
    return true;
}

// libpng leaves by longjmp when it fails, so this frame holds nothing that changes.
static bool read_guarded(png_structp png, png_infop info, size_t size, TarnImage *image, TarnError *error) {
    if (setjmp(png_jmpbuf(png))) { // NOLINT(bugprone-unsafe-functions): libpng has no other way to report an error
        return false;
    }
    return read_image(png, info, size, image, error);
}

bool tarn_decode_png(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error) {
    PngReader reader = {.bytes = bytes, .left = size, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    TARN_REQUIRE(info);
    png_set_read_fn(png, &reader, read_bytes);
    bool decoded = read_guarded(png, info, size, image, error);
    png_destroy_read_struct(&png, &info, NULL);
    return decoded;
}
