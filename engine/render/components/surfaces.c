// The components that put something in the picture.
#include "render/components/options.h"

#include <tarn/render.h>

const char *const tarn_layer_names[] = {"layer_1", "layer_2", "layer_3", "layer_4", "layer_5",
                                        "layer_6", "layer_7", "layer_8", NULL};
const char *const tarn_billboard_names[] = {"off", "face_camera", "upright", NULL};

#define LAYERS_HELP "A camera draws it if the two share a layer."
#define GLOW_HELP "Light that it gives off, added to its material's. Values above 1 bloom."

static const char *const shape_names[] = {"box", "sphere", "capsule", "cylinder", "plane", "ramp", "stairs", NULL};

static const TarnField primitive_fields[] = {
    TARN_ENUM_FIELD(TarnPrimitive, shape, shape_names, "A plane faces +Y; a ramp and stairs rise towards -Z."),
    TARN_FIELD(TarnPrimitive, size, "Full extents in metres, around the entity's origin.", .max = INFINITY),
    TARN_FIELD(TarnPrimitive, color, "Multiplies the texture or the material. Alpha below 1 makes it see-through."),
    TARN_FIELD(TarnPrimitive, texture, "An image for its colour.", .asset_type = "texture"),
    TARN_FIELD(TarnPrimitive, material, "Replaces texture, metallic and roughness.", .asset_type = "material"),
    TARN_FIELD(TarnPrimitive, metallic, "0 for paint, wood and stone; 1 for bare metal.", .max = 1),
    TARN_FIELD(TarnPrimitive, roughness, "0 is a mirror and 1 is matte.", .max = 1),
    TARN_FIELD(TarnPrimitive, glow, GLOW_HELP),
    TARN_FIELD(TarnPrimitive, grid, "Marks it with a metre grid that is aligned with the world, for blockout."),
    TARN_FIELD(TarnPrimitive, steps, "How many steps stairs have. With 0, each is about 0.2 m high.", .max = 256),
    TARN_FIELD(TarnPrimitive, cast_shadows, "Whether it throws a shadow."),
    TARN_FLAGS_FIELD(TarnPrimitive, layers, tarn_layer_names, LAYERS_HELP),
    {0},
};

static const TarnPrimitive primitive_defaults = {
    .size = {1, 1, 1},
    .color = {0.6f, 0.6f, 0.6f, 1},
    .roughness = 0.7f,
    .glow = {0, 0, 0, 1},
    .cast_shadows = true,
    .layers = TARN_DEFAULT_LAYER,
};

TARN_COMPONENT(TarnPrimitive, "Primitive", .type.help = "Draws a simple shape.", .type.fields = primitive_fields,
               .type.defaults = &primitive_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Rendering",
               .icon = "box");

static const TarnField mesh_renderer_fields[] = {
    TARN_FIELD(TarnMeshRenderer, mesh, "One mesh of a model, or a whole model at rest.", .asset_type = "mesh"),
    TARN_LIST_FIELD(TarnMeshRenderer, materials,
                    "Replaces the mesh's materials by slot. An empty one keeps the mesh's own.",
                    .asset_type = "material"),
    TARN_FIELD(TarnMeshRenderer, tint, "Multiplies its materials' colours. Alpha below 1 makes it see-through."),
    TARN_FIELD(TarnMeshRenderer, glow, GLOW_HELP),
    TARN_LIST_FIELD(TarnMeshRenderer, morph_weights, "One for each morph target. The rest keep the mesh's own."),
    TARN_FIELD(TarnMeshRenderer, skin, "Bends the mesh with the joints.", .asset_type = "skin"),
    TARN_LIST_FIELD(TarnMeshRenderer, joints, "The skin's joints in order. With none, the skin is at rest."),
    TARN_FIELD(TarnMeshRenderer, cast_shadows, "Whether it throws a shadow."),
    TARN_FLAGS_FIELD(TarnMeshRenderer, layers, tarn_layer_names, LAYERS_HELP),
    {0},
};

static const TarnMeshRenderer mesh_renderer_defaults = {
    .tint = {1, 1, 1, 1},
    .glow = {0, 0, 0, 1},
    .cast_shadows = true,
    .layers = TARN_DEFAULT_LAYER,
};

TARN_COMPONENT(TarnMeshRenderer, "MeshRenderer", .type.help = "Draws an imported mesh.",
               .type.fields = mesh_renderer_fields, .type.defaults = &mesh_renderer_defaults,
               .flags = TARN_COMPONENT_BUILT_IN, .category = "Rendering", .icon = "mesh");

static const TarnField sprite_fields[] = {
    TARN_FIELD(TarnSprite, texture, "The image.", .asset_type = "texture"),
    TARN_FIELD(TarnSprite, color, "Multiplies the image."),
    TARN_FIELD(TarnSprite, size, "Width and height in metres.", .max = INFINITY),
    TARN_FIELD(TarnSprite, pivot, "Where the entity's origin lies in it, from its top left.", .max = 1),
    TARN_FIELD(TarnSprite, region, "The part of the image to show: x, y, width and height from its top left.",
               .max = 1),
    TARN_ENUM_FIELD(TarnSprite, billboard, tarn_billboard_names, "Turns it to the camera, fully or about Y alone."),
    TARN_FIELD(TarnSprite, cutout, "Hard edges in place of blending: it needs no sorting, and throws a shadow."),
    TARN_FIELD(TarnSprite, lit, "Whether lights affect it."),
    TARN_FLAGS_FIELD(TarnSprite, layers, tarn_layer_names, LAYERS_HELP),
    {0},
};

static const TarnSprite sprite_defaults = {
    .color = {1, 1, 1, 1},
    .size = {1, 1},
    .pivot = {0.5f, 0.5f},
    .region = {0, 0, 1, 1},
    .layers = TARN_DEFAULT_LAYER,
};

TARN_COMPONENT(TarnSprite, "Sprite", .type.help = "Draws a flat image in the world.", .type.fields = sprite_fields,
               .type.defaults = &sprite_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Rendering",
               .icon = "texture");

static const char *const space_names[] = {"world", "screen", NULL};
static const char *const align_names[] = {"left", "center", "right", NULL};

static const TarnField label_fields[] = {
    TARN_FIELD(TarnLabel, text, "What it says."),
    TARN_FIELD(TarnLabel, font, "A TTF or OTF file. Empty for the built-in font.", .asset_type = "font"),
    TARN_LIST_FIELD(TarnLabel, fallback_fonts, "Fonts for the characters that the first lacks.", .asset_type = "font"),
    TARN_FIELD(TarnLabel, color, "Of the text."),
    TARN_FIELD(TarnLabel, outline, "The width of a rim that keeps it readable on any ground, as a part of size.",
               .max = 0.25),
    TARN_FIELD(TarnLabel, outline_color, "Of the rim, which also fades with the text."),
    TARN_ENUM_FIELD(TarnLabel, space, space_names, "At the entity, or flat on the player's screen."),
    TARN_FIELD(TarnLabel, size, "Of the letters: centimetres in the world, and pixels on a screen that is 1080 high.",
               .min = 1, .max = 10000),
    TARN_FIELD(TarnLabel, wrap_width, "Lines wrap at this width, in the unit of size. With 0 they do not.",
               .max = INFINITY),
    TARN_ENUM_FIELD(TarnLabel, align, align_names, "Of the lines to each other."),
    TARN_FIELD(TarnLabel, anchor,
               "The point of the text, from its top left, that lies at the entity or at the same point of the screen. "
               "On the screen, the entity's position moves it by pixels.",
               .max = 1),
    TARN_ENUM_FIELD(TarnLabel, billboard, tarn_billboard_names, "Turns it to the camera, fully or about Y alone."),
    TARN_FLAGS_FIELD(TarnLabel, layers, tarn_layer_names, LAYERS_HELP),
    {0},
};

static const TarnLabel label_defaults = {
    .color = {1, 1, 1, 1},
    .outline = 0.06f,
    .outline_color = {0, 0, 0, 1},
    .size = 48,
    .align = TARN_LABEL_CENTER,
    .anchor = {0.5f, 0.5f},
    .layers = TARN_DEFAULT_LAYER,
};

TARN_COMPONENT(TarnLabel, "Label", .type.help = "Draws text in the world or on the screen.",
               .type.fields = label_fields, .type.defaults = &label_defaults, .flags = TARN_COMPONENT_BUILT_IN,
               .category = "Rendering", .icon = "font");
