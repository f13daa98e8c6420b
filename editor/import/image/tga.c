// Truevision TGA: true colour, grey and palette pixels, plain or run-length coded, from any corner.
#include "import/image/image.h"

#include <string.h>

#define HEADER_SIZE 18
#define LONGEST_RUN 128

typedef enum TgaKind {
    TGA_PALETTE = 1,
    TGA_TRUE_COLOR = 2,
    TGA_GREY = 3
} TgaKind;

typedef struct Tga {
    TgaKind kind;
    bool run_length;
    uint32_t bits;
    uint32_t alpha_bits;
    bool from_right;
    bool from_top;
    const uint8_t *palette;
    uint32_t palette_first;
    uint32_t palette_count;
    uint32_t palette_bits;
    const uint8_t *next;
    const uint8_t *end;
} Tga;

static uint32_t read_word(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static bool is_color_size(uint32_t bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static bool read_header(Tga *tga, const uint8_t *bytes) {
    *tga = (Tga){
        .kind = bytes[2] & 7,
        .run_length = bytes[2] & 8,
        .palette_first = read_word(bytes + 3),
        .palette_count = bytes[1] ? read_word(bytes + 5) : 0,
        .palette_bits = bytes[7],
        .bits = bytes[16],
        .alpha_bits = bytes[17] & 15,
        .from_right = bytes[17] & 16,
        .from_top = bytes[17] & 32,
    };
    if (bytes[1] > 1 || bytes[2] > 11) {
        return false;
    }
    if (tga->kind == TGA_TRUE_COLOR) {
        return is_color_size(tga->bits);
    }
    bool narrow = tga->bits == 8 || tga->bits == 16;
    return narrow && (tga->kind == TGA_GREY || (tga->kind == TGA_PALETTE && is_color_size(tga->palette_bits)));
}

static void read_color(const Tga *tga, const uint8_t *source, uint32_t bits, uint8_t *pixel) {
    if (bits > 16) {
        pixel[0] = source[2];
        pixel[1] = source[1];
        pixel[2] = source[0];
        pixel[3] = bits == 32 ? source[3] : 255;
        return;
    }
    uint32_t packed = read_word(source);
    for (int channel = 0; channel < 3; channel++) {
        pixel[channel] = (uint8_t)((((packed >> (10 - 5 * channel)) & 31) * 255 + 15) / 31);
    }
    pixel[3] = bits == 16 && tga->alpha_bits > 0 && !(packed & 0x8000) ? 0 : 255;
}

static bool read_pixel(Tga *tga, uint8_t *pixel) {
    const uint8_t *source = tga->next;
    size_t size = (tga->bits + 7) / 8;
    if ((size_t)(tga->end - source) < size) {
        return false;
    }
    tga->next += size;
    if (tga->kind == TGA_GREY) {
        memset(pixel, source[0], 3);
        pixel[3] = size == 2 ? source[1] : 255;
    } else if (tga->kind == TGA_TRUE_COLOR) {
        read_color(tga, source, tga->bits, pixel);
    } else {
        uint32_t entry = (size == 2 ? read_word(source) : source[0]) - tga->palette_first;
        if (entry >= tga->palette_count) {
            return false;
        }
        read_color(tga, tga->palette + entry * ((tga->palette_bits + 7) / 8), tga->palette_bits, pixel);
    }
    return true;
}

static bool read_pixels(Tga *tga, TarnImage *image) {
    uint8_t pixel[4] = {0};
    uint32_t left_in_packet = 0;
    bool repeats = false;
    for (uint32_t row = 0; row < image->height; row++) {
        uint32_t y = tga->from_top ? row : image->height - 1 - row;
        for (uint32_t column = 0; column < image->width; column++) {
            bool starts_packet = tga->run_length && left_in_packet == 0;
            if (starts_packet) {
                if (tga->next == tga->end) {
                    return false;
                }
                repeats = *tga->next & 128;
                left_in_packet = (*tga->next++ & 127U) + 1;
            }
            left_in_packet--;
            if ((starts_packet || !repeats) && !read_pixel(tga, pixel)) {
                return false;
            }
            uint32_t x = tga->from_right ? image->width - 1 - column : column;
            memcpy(image->bytes + ((size_t)y * image->width + x) * 4, pixel, 4);
        }
    }
    return true;
}

// Some programs fill a fourth byte that they do not use with zero.
static void mend_unused_alpha(TarnImage *image) {
    size_t size = (size_t)image->width * image->height * 4;
    for (size_t alpha = 3; alpha < size; alpha += 4) {
        if (image->bytes[alpha] != 0) {
            return;
        }
    }
    for (size_t alpha = 3; alpha < size; alpha += 4) {
        image->bytes[alpha] = 255;
    }
}

bool tarn_decode_tga(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error) {
    Tga tga;
    if (size < HEADER_SIZE || !read_header(&tga, bytes)) {
        return tarn_fail(error, "this is not a PNG, JPEG, WebP, TGA or Radiance HDR image");
    }
    size_t palette_start = HEADER_SIZE + (size_t)bytes[0];
    size_t pixels_start = palette_start + (size_t)tga.palette_count * ((tga.palette_bits + 7) / 8);
    if (pixels_start > size) {
        return tarn_fail(error, "the TGA is cut short");
    }
    tga.palette = bytes + palette_start;
    tga.next = bytes + pixels_start;
    tga.end = bytes + size;
    if (!tarn_image_allocate(image, read_word(bytes + 12), read_word(bytes + 14), TARN_IMAGE_8_BITS,
                             (uint64_t)size * (tga.run_length ? LONGEST_RUN : 1), error)) {
        return false;
    }
    if (!read_pixels(&tga, image)) {
        return tarn_fail(error, "the TGA is damaged or cut short");
    }
    if (tga.alpha_bits == 0) {
        mend_unused_alpha(image);
    }
    return true;
}
