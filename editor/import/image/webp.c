#include "import/image/image.h"

#include <webp/decode.h>

// A lossless picture of one colour takes 30 bytes at any size, so this only bounds what a tiny file may ask for.
#define MOST_PIXELS_IN_A_BYTE ((uint64_t)1 << 19)

bool tarn_decode_webp(const uint8_t *bytes, size_t size, TarnImage *image, TarnError *error) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(bytes, size, &features) != VP8_STATUS_OK) {
        return tarn_fail(error, "the WebP's header is damaged or cut short");
    }
    if (features.has_animation) {
        return tarn_fail(error, "the WebP is animated; save one frame of it");
    }
    if (!tarn_image_allocate(image, (uint32_t)features.width, (uint32_t)features.height, TARN_IMAGE_8_BITS,
                             size * MOST_PIXELS_IN_A_BYTE, error)) {
        return false;
    }
    size_t row_size = (size_t)image->width * 4;
    if (!WebPDecodeRGBAInto(bytes, size, image->bytes, row_size * image->height, (int)row_size)) {
        return tarn_fail(error, "the WebP is damaged or cut short");
    }
    return true;
}
