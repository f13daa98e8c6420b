#include "import/image/image.h"

#include <string.h>
#include <turbojpeg.h>

// A block of 64 pixels takes at least a bit.
#define MOST_PIXELS_IN_A_BYTE (64 * 8)
#define MAX_PROGRESSIVE_SCANS 200

// Image editors store the inks inverted.
static void convert_from_inks(TarnImage *image) {
    uint8_t *end = image->bytes + (size_t)image->width * image->height * 4;
    for (uint8_t *pixel = image->bytes; pixel < end; pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        }
        pixel[3] = 255;
    }
}

// Cameras and editors often leave padding or an odd header, and the picture is whole all the same.
static bool is_harmless(tjhandle decoder) {
    const char *message = tj3GetErrorStr(decoder);
    return tj3GetErrorCode(decoder) == TJERR_WARNING &&
           (strstr(message, "extraneous bytes") || strstr(message, "JFIF") || strstr(message, "Invalid SOS"));
}

static bool read_image(tjhandle decoder, const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error) {
    tj3Set(decoder, TJPARAM_SCANLIMIT, MAX_PROGRESSIVE_SCANS);
    if (tj3DecompressHeader(decoder, bytes, size) != 0 && !is_harmless(decoder)) {
        return tarn_fail(error, "the JPEG is damaged: %s", tj3GetErrorStr(decoder));
    }
    int width = tj3Get(decoder, TJPARAM_JPEGWIDTH);
    int height = tj3Get(decoder, TJPARAM_JPEGHEIGHT);
    if (width < 1 || height < 1) {
        return tarn_fail(error, "the JPEG is damaged: it has no picture");
    }
    if (!tarn_image_allocate(image, (uint32_t)width, (uint32_t)height, TARN_IMAGE_8_BITS,
                             (uint64_t)size * MOST_PIXELS_IN_A_BYTE, error)) {
        return false;
    }
    int color_space = tj3Get(decoder, TJPARAM_COLORSPACE);
    bool inks = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
    if (tj3Decompress8(decoder, bytes, size, image->bytes, 0, inks ? TJPF_CMYK : TJPF_RGBA) != 0 &&
        !is_harmless(decoder)) {
        return tarn_fail(error, "the JPEG is damaged: %s", tj3GetErrorStr(decoder));
    }
    if (inks) {
        convert_from_inks(image);
    }
    return true;
}

bool tarn_decode_jpeg(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error) {
    tjhandle decoder = tj3Init(TJINIT_DECOMPRESS);
    TARN_REQUIRE(decoder);
    bool decoded = read_image(decoder, bytes, size, image, error);
    tj3Destroy(decoder);
    return decoded;
}
