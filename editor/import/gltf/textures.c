// Images and samplers. An image is cooked once for each colour space that it is used in.
#include "core/path.h"
#include "import/gltf/gltf.h"

#define FILTER_NEAREST 9728
#define FILTER_LINEAR 9729
#define FILTER_NEAREST_MIPMAP_NEAREST 9984
#define FILTER_NEAREST_MIPMAP_LINEAR 9986
#define WRAP_CLAMP 33071
#define WRAP_MIRROR 33648

static TarnTextureWrap read_wrap(TarnGltf *gltf, const TarnJson *json, const char *key) {
    switch (tarn_gltf_whole(gltf, json, key, 0)) {
    case WRAP_CLAMP:
        return TARN_WRAP_CLAMP;
    case WRAP_MIRROR:
        return TARN_WRAP_MIRROR;
    default:
        return TARN_WRAP_REPEAT;
    }
}

static TarnSampler read_sampler(TarnGltf *gltf, const TarnJson *json, bool *mipmaps) {
    uint32_t minify = tarn_gltf_whole(gltf, json, "minFilter", 0);
    bool magnify_nearest = tarn_gltf_whole(gltf, json, "magFilter", 0) == FILTER_NEAREST;
    // The last is OpenGL's default, which exporters write for smooth textures too, and which would only alias them.
    bool minify_nearest = minify == FILTER_NEAREST || minify == FILTER_NEAREST_MIPMAP_NEAREST ||
                          (minify == FILTER_NEAREST_MIPMAP_LINEAR && magnify_nearest);
    TarnFilterChoice choice = gltf->draft.settings->texture_filter;
    *mipmaps = choice != TARN_FILTER_CHOICE_SOURCE || (minify != FILTER_NEAREST && minify != FILTER_LINEAR);
    if (choice != TARN_FILTER_CHOICE_SOURCE) {
        minify_nearest = choice == TARN_FILTER_CHOICE_NEAREST;
        magnify_nearest = minify_nearest;
    }
    return (TarnSampler){
        .magnify = magnify_nearest ? TARN_FILTER_NEAREST : TARN_FILTER_LINEAR,
        .minify = minify_nearest ? TARN_FILTER_NEAREST : TARN_FILTER_LINEAR,
        .wrap_u = read_wrap(gltf, json, "wrapS"),
        .wrap_v = read_wrap(gltf, json, "wrapT"),
    };
}

static const char *image_path(TarnGltf *gltf, const TarnJson *image) {
    const char *uri = tarn_json_string(tarn_json_member(image, "uri"), NULL);
    return uri ? tarn_gltf_uri_path(gltf, uri) : NULL;
}

// The model is still of use without an image that is missing, and is imported again when the file appears.
bool tarn_gltf_decode_image(TarnGltf *gltf, uint32_t index, TarnImage *image) {
    const TarnJson *json = tarn_json_at(gltf->images.json, index);
    const TarnJson *uri = tarn_gltf_member(gltf, json, "uri", TARN_JSON_STRING);
    const char *path = image_path(gltf, json);
    const char *label = path ? path : tarn_gltf_name(json, tarn_arena_format(&gltf->arena, "%u", index));
    TarnError cause = {0};
    TarnBytes bytes = uri ? tarn_gltf_load_uri(gltf, uri, &cause)
                          : tarn_gltf_view(gltf, tarn_gltf_required_index(gltf, json, "bufferView", gltf->views.count));
    if (gltf->failed || (bytes.data && tarn_image_decode(bytes.data, bytes.size, image, &cause))) {
        return !gltf->failed;
    }
    if (bytes.data && !gltf->conversion) {
        return tarn_gltf_fail(gltf, json, "image \"%s\": %s", label, cause.message);
    }
    tarn_import_notice(gltf->import, "the model is drawn without the image \"%s\": %s", label, cause.message);
    return false;
}

static bool cook_image(TarnGltf *gltf, uint32_t index, TarnTextureOptions options, TarnTexture *texture) {
    TarnImage image;
    const TarnJson *recipe =
        gltf->conversion ? tarn_json_member(tarn_json_at(gltf->images.json, index), "extras") : NULL;
    if (recipe ? !gltf->conversion->derive_image(gltf, recipe, &image) : !tarn_gltf_decode_image(gltf, index, &image)) {
        return false;
    }
    tarn_texture_from_image(texture, &gltf->draft.arena, &image, options);
    tarn_image_free(&image);
    // An image has limits of its own, so only the model's total counts here.
    uint64_t size = texture->levels[0].size * 4 / 3;
    tarn_draft_allow(&gltf->draft, size);
    return tarn_gltf_check(gltf, tarn_draft_spend(&gltf->draft, size, 1, gltf->error));
}

// Its place among the draft's textures, or TARN_NO_INDEX.
static uint64_t add_texture(TarnGltf *gltf, uint32_t image, TarnTextureOptions options, TarnSampler sampler,
                            const char *fallback_name) {
    TarnId pixels_key = tarn_number_key((uint64_t)image << 2 | (uint64_t)options.color << 1 | options.mipmaps);
    TarnId key = tarn_hash_pair(pixels_key, tarn_hash_bytes(&sampler, sizeof sampler));
    const uint64_t *same = tarn_map_find(&gltf->texture_places, key);
    const uint64_t *same_pixels = tarn_map_find(&gltf->texture_places, pixels_key);
    if (same || (same_pixels && *same_pixels == TARN_NO_INDEX)) {
        return same ? *same : TARN_NO_INDEX;
    }
    TarnTexture texture = same_pixels ? gltf->draft.textures.items[*same_pixels] : (TarnTexture){0};
    uint32_t place = TARN_NO_INDEX;
    if (same_pixels || cook_image(gltf, image, options, &texture)) {
        const TarnJson *json = tarn_json_at(gltf->images.json, image);
        const char *path = image_path(gltf, json);
        const char *name = tarn_gltf_name(json, path ? tarn_path_stem(&gltf->arena, path) : fallback_name);
        texture.name = tarn_draft_part_name(&gltf->draft, "texture", name);
        texture.sampler = sampler;
        place = gltf->draft.textures.count;
        tarn_array_push(&gltf->draft.textures, texture);
    }
    tarn_map_put(&gltf->texture_places, pixels_key, place);
    tarn_map_put(&gltf->texture_places, key, place);
    return place;
}

TarnAssetRef tarn_gltf_texture(TarnGltf *gltf, uint32_t index, bool color, const char *fallback_name) {
    const TarnJson *json = tarn_json_at(gltf->textures.json, index);
    const TarnJson *webp = tarn_gltf_extension(json, "EXT_texture_webp");
    uint32_t image =
        tarn_gltf_index(gltf, tarn_json_member(webp, "source") ? webp : json, "source", gltf->images.count);
    uint32_t sampler_index = tarn_gltf_index(gltf, json, "sampler", gltf->samplers.count);
    TarnTextureOptions options = {.color = color, .max_size = gltf->draft.settings->max_texture_size};
    TarnSampler sampler = read_sampler(gltf, tarn_json_at(gltf->samplers.json, sampler_index), &options.mipmaps);
    if (gltf->failed || image == TARN_NO_INDEX) {
        tarn_import_notice(gltf->import, "texture %u has no image in a supported format, and is left out", index);
        return (TarnAssetRef){0};
    }
    uint64_t place = add_texture(gltf, image, options, sampler, fallback_name);
    if (place == TARN_NO_INDEX) {
        return (TarnAssetRef){0};
    }
    return tarn_draft_part(&gltf->draft, "texture", gltf->draft.textures.items[place].name);
}
