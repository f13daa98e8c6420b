#include <tarn/render.h>

static const char *const sky_names[] = {"procedural", "panorama", "color", NULL};
static const char *const tone_map_names[] = {"neutral", "agx", "aces", "none", NULL};
static const char *const anti_aliasing_names[] = {"none", "fxaa", "supersample", NULL};
static const char *const quality_names[] = {"auto", "low", "medium", "high", "ultra", NULL};

static const TarnField fields[] = {
    TARN_ENUM_FIELD(TarnEnvironment, sky, sky_names, "A sky that follows the sun, the panorama, or sky_color alone."),
    TARN_FIELD(TarnEnvironment, sky_color, "Overhead."),
    TARN_FIELD(TarnEnvironment, horizon_color, "Of the procedural sky."),
    TARN_FIELD(TarnEnvironment, ground_color, "Below the procedural sky's horizon."),
    TARN_FIELD(TarnEnvironment, panorama, "An equirectangular image, best an HDR one, for the panorama sky.",
               .asset_type = "texture"),
    TARN_FIELD(TarnEnvironment, sky_rotation, "Turns the panorama about Y.", .angle = true),
    TARN_FIELD(TarnEnvironment, sky_intensity, "Multiplies the sky and its light.", .max = INFINITY),
    TARN_FIELD(TarnEnvironment, ambient, "Even light from all around, in a scene that has no SkyLight."),
    TARN_FIELD(TarnEnvironment, fog_density, "At 0.01, fog hides about two thirds of what is 100 m away.", .max = 10),
    TARN_FIELD(TarnEnvironment, fog_color, "Of the fog."),
    TARN_FIELD(TarnEnvironment, fog_height, "The height at which the fog has its density."),
    TARN_FIELD(TarnEnvironment, fog_falloff, "How fast fog thins with each metre of height. With 0 it is even.",
               .max = 10),
    TARN_FIELD(TarnEnvironment, depth_prepass, "Finds depth first, so that costly materials skip what is hidden."),
    TARN_FIELD(TarnEnvironment, ambient_occlusion, "How much creases and corners darken. 0 turns it off.", .max = 4),
    TARN_FIELD(TarnEnvironment, occlusion_radius, "How far that reaches, in metres.", .min = 0.01, .max = 100),
    TARN_FIELD(TarnEnvironment, bloom, "How much bright things glow. 0 turns it off.", .max = 4),
    TARN_FIELD(TarnEnvironment, bloom_threshold, "The brightness at which things start to glow.", .max = INFINITY),
    TARN_FIELD(TarnEnvironment, exposure, "In stops: each doubles the light.", .min = -24, .max = 24),
    TARN_ENUM_FIELD(TarnEnvironment, tone_map, tone_map_names,
                    "Neutral keeps colours true, AgX and ACES look like film, and none clips."),
    TARN_FIELD(TarnEnvironment, contrast, "1 leaves it alone.", .min = 0.1, .max = 3),
    TARN_FIELD(TarnEnvironment, saturation, "0 is grey, and 1 leaves it alone.", .max = 3),
    TARN_FIELD(TarnEnvironment, temperature, "Cooler below 0, and warmer above.", .min = -1, .max = 1),
    TARN_FIELD(TarnEnvironment, color_filter, "Multiplies the picture."),
    TARN_FIELD(TarnEnvironment, vignette, "Darkens the corners.", .max = 1),
    TARN_ENUM_FIELD(TarnEnvironment, anti_aliasing, anti_aliasing_names, "Supersampling draws four times the pixels."),
    TARN_ENUM_FIELD(TarnEnvironment, quality, quality_names,
                    "Auto is high, but low in a window that has no GPU behind it."),
    {0},
};

static const TarnEnvironment defaults = {
    .sky_color = {0.17f, 0.34f, 0.72f, 1},
    .horizon_color = {0.66f, 0.72f, 0.78f, 1},
    .ground_color = {0.25f, 0.28f, 0.33f, 1},
    .sky_intensity = 1,
    .ambient = {0.2f, 0.2f, 0.2f, 1},
    .fog_color = {0.66f, 0.72f, 0.78f, 1},
    .depth_prepass = true,
    .ambient_occlusion = 1,
    .occlusion_radius = 0.8f,
    .bloom = 0.25f,
    .bloom_threshold = 1.5f,
    .contrast = 1,
    .saturation = 1,
    .color_filter = {1, 1, 1, 1},
    .anti_aliasing = TARN_ANTI_ALIASING_FXAA,
};

TARN_COMPONENT(TarnEnvironment, "Environment", .type.help = "The sky, fog and look of the whole scene.",
               .type.fields = fields, .type.defaults = &defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Rendering", .icon = "world");
