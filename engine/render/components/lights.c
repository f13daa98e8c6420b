#include <tarn/render.h>

#define COLOR_HELP "Of the light."
#define RANGE_HELP "Metres at which the light has faded to nothing. Shorter is cheaper."
#define SHADOWS_HELP "Whether things in its light throw shadows."

static const TarnField directional_fields[] = {
    TARN_FIELD(TarnDirectionalLight, color, COLOR_HELP),
    TARN_FIELD(TarnDirectionalLight, intensity, "At 3.14, a white surface that faces it is white.", .max = INFINITY),
    TARN_FIELD(TarnDirectionalLight, shadows, "Whether things throw shadows. The brightest such light does."),
    TARN_FIELD(TarnDirectionalLight, shadow_distance,
               "Metres from the camera at which shadows end. Shorter is sharper.", .min = 0.1, .max = INFINITY),
    TARN_FIELD(TarnDirectionalLight, shadow_softness, "How much shadows' edges blur.", .max = 4),
    {0},
};

static const TarnDirectionalLight directional_defaults = {
    .color = {1, 1, 1, 1},
    .intensity = 3,
    .shadows = true,
    .shadow_distance = 100,
    .shadow_softness = 1,
};

TARN_COMPONENT(TarnDirectionalLight, "DirectionalLight", .type.help = "A sun, shining down -Z.",
               .type.fields = directional_fields, .type.defaults = &directional_defaults,
               .flags = TARN_COMPONENT_BUILT_IN, .category = "Lights", .icon = "directional_light");

static const TarnField point_fields[] = {
    TARN_FIELD(TarnPointLight, color, COLOR_HELP),
    TARN_FIELD(TarnPointLight, intensity, "At 3.14, a white surface a metre away is white.", .max = INFINITY),
    TARN_FIELD(TarnPointLight, range, RANGE_HELP, .max = INFINITY),
    TARN_FIELD(TarnPointLight, shadows, SHADOWS_HELP),
    {0},
};

static const TarnPointLight point_defaults = {.color = {1, 1, 1, 1}, .intensity = 15, .range = 15, .shadows = true};

TARN_COMPONENT(TarnPointLight, "PointLight", .type.help = "A bulb, shining all around.", .type.fields = point_fields,
               .type.defaults = &point_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Lights",
               .icon = "point_light");

static const TarnField spot_fields[] = {
    TARN_FIELD(TarnSpotLight, color, COLOR_HELP),
    TARN_FIELD(TarnSpotLight, intensity, "At 3.14, a white surface a metre away is white.", .max = INFINITY),
    TARN_FIELD(TarnSpotLight, range, RANGE_HELP, .max = INFINITY),
    TARN_FIELD(TarnSpotLight, inner_angle, "From the axis, where it starts to fade.", .angle = true, .max = 1.5708),
    TARN_FIELD(TarnSpotLight, outer_angle, "From the axis, where it ends.", .angle = true, .max = 1.5708),
    TARN_FIELD(TarnSpotLight, shadows, SHADOWS_HELP),
    {0},
};

static const TarnSpotLight spot_defaults = {
    .color = {1, 1, 1, 1},
    .intensity = 30,
    .range = 20,
    .inner_angle = 0.43633232f,
    .outer_angle = 0.61086524f,
    .shadows = true,
};

TARN_COMPONENT(TarnSpotLight, "SpotLight", .type.help = "A cone of light down -Z.", .type.fields = spot_fields,
               .type.defaults = &spot_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Lights",
               .icon = "spot_light");

static const TarnField rect_fields[] = {
    TARN_FIELD(TarnRectLight, color, COLOR_HELP),
    TARN_FIELD(TarnRectLight, intensity, "Of each square metre, so a larger one gives more light.", .max = INFINITY),
    TARN_FIELD(TarnRectLight, size, "Width and height in metres, which the entity's scale multiplies.",
               .max = INFINITY),
    TARN_FIELD(TarnRectLight, range, RANGE_HELP, .max = INFINITY),
    TARN_FIELD(TarnRectLight, two_sided, "Shines up +Z as well."),
    TARN_FIELD(TarnRectLight, shadows, "Whether things in its light throw shadows, as if from its centre."),
    {0},
};

static const TarnRectLight rect_defaults = {
    .color = {1, 1, 1, 1}, .intensity = 15, .size = {1, 1}, .range = 15, .shadows = true};

TARN_COMPONENT(TarnRectLight, "RectLight", .type.help = "A glowing panel, shining down -Z.", .type.fields = rect_fields,
               .type.defaults = &rect_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Lights",
               .icon = "rect_light");

static const TarnField sky_fields[] = {
    TARN_FIELD(TarnSkyLight, color, "Multiplies the sky's light."),
    TARN_FIELD(TarnSkyLight, intensity, "At 1, the sky lights the scene as brightly as it looks.", .max = INFINITY),
    {0},
};

static const TarnSkyLight sky_defaults = {.color = {1, 1, 1, 1}, .intensity = 1};

TARN_COMPONENT(TarnSkyLight, "SkyLight", .type.help = "Lights the scene from all around with the Environment's sky.",
               .type.fields = sky_fields, .type.defaults = &sky_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Lights", .icon = "sky_light");
