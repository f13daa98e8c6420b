#include "import/model/settings.h"

#include "asset/texture.h"

static const TarnField replacement_fields[] = {
    TARN_FIELD(TarnMaterialReplacement, name, "The material's name in the model."),
    TARN_FIELD(TarnMaterialReplacement, material, "What is drawn in its place.", .asset_type = "material"),
    {0},
};

static const TarnStruct replacement_struct = {
    .name = "MaterialReplacement",
    .help = "A material asset that stands in for one of the model's own.",
    .size = sizeof(TarnMaterialReplacement),
    .fields = replacement_fields,
};

static const TarnField clip_fields[] = {
    TARN_FIELD(TarnClipSettings, name, "The clip's name in the model."),
    TARN_FIELD(TarnClipSettings, loop, "Starts again when it ends."),
    TARN_FIELD(TarnClipSettings, start, "The second at which it begins.", .max = INFINITY),
    TARN_FIELD(TarnClipSettings, end, "The second at which it ends; 0 for its last key.", .max = INFINITY),
    TARN_STRUCT_FIELD(TarnClipSettings, events, &tarn_clip_event_struct, "Moments that the game hears of.",
                      .list = true),
    {0},
};

static const TarnStruct clip_struct = {
    .name = "ClipImport",
    .help = "How one animation clip plays.",
    .size = sizeof(TarnClipSettings),
    .fields = clip_fields,
};

static const char *const up_axes[] = {"source", "y", "z", NULL};
static const char *const colliders[] = {"none", "box", "convex", "mesh", NULL};
static const char *const filters[] = {"source", "linear", "nearest", NULL};

static const TarnField settings_fields[] = {
    TARN_FIELD(TarnModelSettings, scale, "Multiplies all lengths.", .min = 1e-6, .max = 1e6),
    TARN_ENUM_FIELD(TarnModelSettings, up_axis, up_axes, "Which of the file's axes points up."),
    TARN_FIELD(TarnModelSettings, scene, "The name or number of the glTF scene to take; empty for the default one."),
    TARN_ENUM_FIELD(TarnModelSettings, colliders, colliders,
                    "Gives each mesh without a skin a collider of this shape."),
    TARN_FIELD(TarnModelSettings, levels_of_detail, "Makes simpler meshes to draw from afar."),
    TARN_STRUCT_FIELD(TarnModelSettings, materials, &replacement_struct, "Materials to replace.", .list = true),
    TARN_STRUCT_FIELD(TarnModelSettings, clips, &clip_struct, "The loop, range and events of clips.", .list = true),
    TARN_ENUM_FIELD(TarnModelSettings, texture_filter, filters, "Nearest keeps pixel art sharp."),
    TARN_FIELD(TarnModelSettings, max_texture_size, "Halves each texture until its longer side fits; 0 for no limit.",
               .max = TARN_TEXTURE_MAX_SIDE),
    TARN_FIELD(TarnModelSettings, light_intensity, "Multiplies the intensity of the model's lights.", .max = INFINITY),
    {0},
};

const TarnModelSettings tarn_model_settings_defaults = {.scale = 1, .levels_of_detail = true, .light_intensity = 1};

const TarnStruct tarn_model_settings_struct = {
    .name = "ModelImport",
    .help = "How a source file becomes a model.",
    .size = sizeof(TarnModelSettings),
    .defaults = &tarn_model_settings_defaults,
    .fields = settings_fields,
};
