#include "import/image/image.h"
#include "import/importer.h"

#include <math.h>

typedef enum TextureUsage {
    USAGE_AUTO,
    USAGE_COLOR,
    USAGE_DATA
} TextureUsage;

typedef struct TextureSettings {
    TextureUsage usage;
    TarnTextureFilter filter;
    TarnTextureWrap wrap;
    bool mipmaps;
    uint32_t max_size;
} TextureSettings;

static const char *const usages[] = {"auto", "color", "data", NULL};
static const char *const filters[] = {"linear", "nearest", NULL};
static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};

static const TarnField settings_fields[] = {
    TARN_ENUM_FIELD(TextureSettings, usage, usages,
                    "Colour is sRGB; data, such as normals and roughness, is linear. Auto takes all but a normal map "
                    "for colour."),
    TARN_ENUM_FIELD(TextureSettings, filter, filters, "Nearest keeps pixel art sharp."),
    TARN_ENUM_FIELD(TextureSettings, wrap, wraps, "What lies beyond the image's edges."),
    TARN_FIELD(TextureSettings, mipmaps, "Makes smaller copies, so that it does not shimmer from afar."),
    TARN_FIELD(TextureSettings, max_size, "Halves the image until its longer side fits; 0 for no limit.",
               .max = TARN_TEXTURE_MAX_SIDE),
    {0},
};

static const TextureSettings settings_defaults = {.mipmaps = true};

static const TarnStruct settings_struct = {
    .name = "TextureImport",
    .help = "How an image becomes a texture.",
    .size = sizeof(TextureSettings),
    .defaults = &settings_defaults,
    .fields = settings_fields,
};

static bool cook_texture(TarnImport *import, TarnError *error) {
    const TextureSettings *settings = import->settings ? import->settings : &settings_defaults;
    TarnImage image;
    if (!tarn_image_decode(import->bytes, import->size, &image, error)) {
        return false;
    }
    TarnTextureOptions options = {
        .color =
            settings->usage == USAGE_AUTO ? !tarn_image_looks_like_normal_map(&image) : settings->usage == USAGE_COLOR,
        .mipmaps = settings->mipmaps,
        .max_size = settings->max_size,
    };
    TarnTexture texture = {.sampler = {settings->filter, settings->filter, settings->wrap, settings->wrap}};
    tarn_texture_from_image(&texture, &texture.arena, &image, options);
    tarn_image_free(&image);
    tarn_texture_write(&texture, &import->cooked);
    tarn_arena_free(&texture.arena);
    return true;
}

static bool write_texture_info(const void *cooked, size_t size, TarnJsonWriter *writer, TarnError *error) {
    TarnTexture *texture = tarn_texture_read(cooked, size, error);
    if (!texture) {
        return false;
    }
    tarn_json_write_integer(writer, "width", texture->width);
    tarn_json_write_integer(writer, "height", texture->height);
    tarn_json_write_integer(writer, "mipmaps", texture->level_count);
    tarn_json_write_string(writer, "format", texture->format == TARN_TEXTURE_RGBA8 ? "rgba8" : "rgba16f");
    tarn_json_write_string(writer, "color_space", texture->srgb ? "srgb" : "linear");
    tarn_json_write_bool(writer, "has_alpha", texture->has_alpha);
    tarn_texture_destroy(texture);
    return true;
}

static const TarnImporter texture_importer = {
    .name = "image",
    .asset_type = "texture",
    .extensions = (const char *const[]){".png", ".jpg", ".jpeg", ".webp", ".tga", ".hdr", NULL},
    .version = 1,
    .settings = &settings_struct,
    .cook = cook_texture,
    .write_info = write_texture_info,
};

TARN_AT_LOAD(register_texture_importer) {
    tarn_importer_register(&texture_importer);
}
