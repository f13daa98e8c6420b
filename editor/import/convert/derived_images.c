// The maps that FBX and OBJ keep apart, or as heights, in the form that a material takes.
#include "import/convert/convert.h"

// How far the whole range of a height map rises, in pixels.
#define BUMP_HEIGHT 4.0f

static float read_channel(const TarnImage *image, size_t x, size_t y, size_t channel) {
    size_t position = (y * image->width + x) * 4 + channel;
    if (image->depth == TARN_IMAGE_8_BITS) {
        return (float)image->bytes[position] / UINT8_MAX;
    }
    uint16_t word = image->words[position];
    return image->depth == TARN_IMAGE_16_BITS ? (float)word / UINT16_MAX : tarn_half_to_float(word);
}

static uint8_t to_byte(float value) {
    return (uint8_t)(tarn_clamp(value, 0, 1) * UINT8_MAX + 0.5f);
}

static bool load_source(TarnGltf *gltf, const TarnJson *number, TarnImage *image) {
    uint32_t index =
        tarn_gltf_index_of(gltf, tarn_json_is(number, TARN_JSON_NUMBER) ? number : NULL, gltf->images.count);
    return index != TARN_NO_INDEX && tarn_gltf_decode_image(gltf, index, image);
}

static void fill_channel(TarnImage *image, size_t channel, const TarnImage *source) {
    // An opacity map is either the alpha of a picture or a grey image.
    size_t source_channel = channel == 3 && source->bytes && !tarn_image_has_alpha(source) ? 1 : channel;
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++) {
            float value = source->bytes ? read_channel(source, x * source->width / image->width,
                                                       y * source->height / image->height, source_channel)
                                        : 1;
            image->bytes[(y * image->width + x) * 4 + channel] = to_byte(value);
        }
    }
}

static bool pack_channels(TarnGltf *gltf, const TarnJson *channels, TarnImage *image) {
    TarnImage sources[4] = {0};
    const TarnImage *chosen[4];
    const TarnImage *largest = &sources[0];
    for (size_t channel = 0; channel < 4; channel++) {
        const TarnJson *number = tarn_json_at(channels, channel);
        bool repeats = channel > 0 && tarn_json_equal(number, tarn_json_at(channels, channel - 1));
        chosen[channel] = repeats ? chosen[channel - 1] : &sources[channel];
        if (!repeats && load_source(gltf, number, &sources[channel]) && sources[channel].width > largest->width) {
            largest = &sources[channel];
        }
    }
    bool made = tarn_image_allocate(image, largest->width, largest->height, TARN_IMAGE_8_BITS, UINT64_MAX, NULL);
    for (size_t channel = 0; made && channel < 4; channel++) {
        fill_channel(image, channel, chosen[channel]);
    }
    for (size_t channel = 0; channel < 4; channel++) {
        tarn_image_free(&sources[channel]);
    }
    return made;
}

static void fill_normals(TarnImage *image, const TarnImage *heights) {
    size_t width = image->width;
    size_t height = image->height;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            float rightwards =
                read_channel(heights, (x + 1) % width, y, 1) - read_channel(heights, (x + width - 1) % width, y, 1);
            float upwards =
                read_channel(heights, x, (y + height - 1) % height, 1) - read_channel(heights, x, (y + 1) % height, 1);
            TarnVec3 normal = tarn_vec3_normalize((TarnVec3){-rightwards * BUMP_HEIGHT, -upwards * BUMP_HEIGHT, 2});
            uint8_t *pixel = image->bytes + (y * width + x) * 4;
            pixel[0] = to_byte(normal.x / 2 + 0.5f);
            pixel[1] = to_byte(normal.y / 2 + 0.5f);
            pixel[2] = to_byte(normal.z / 2 + 0.5f);
            pixel[3] = UINT8_MAX;
        }
    }
}

// Normal maps are mostly blue, and never grey, even those too rough to pass for unit vectors.
static bool is_bluish(const TarnImage *image) {
    float excess = 0;
    for (size_t y = 0; y < image->height; y++) {
        size_t x = y * image->width / image->height;
        excess += read_channel(image, x, y, 2) - (read_channel(image, x, y, 0) + read_channel(image, x, y, 1)) / 2;
    }
    return excess > 0.2f * (float)image->height;
}

bool tarn_derive_image(TarnGltf *gltf, const TarnJson *recipe, TarnImage *image) {
    const TarnJson *channels = tarn_json_member(recipe, "channels");
    if (tarn_json_count(channels) == 4) {
        return pack_channels(gltf, channels, image);
    }
    TarnImage source;
    if (!load_source(gltf, tarn_json_member(recipe, "bumps"), &source)) {
        return false;
    }
    if (is_bluish(&source)) {
        *image = source;
        return true;
    }
    bool made = tarn_image_allocate(image, source.width, source.height, TARN_IMAGE_8_BITS, UINT64_MAX, NULL);
    if (made) {
        fill_normals(image, &source);
    }
    tarn_image_free(&source);
    return made;
}
