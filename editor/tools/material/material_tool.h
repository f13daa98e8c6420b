// What the files of the material editor share.
#pragma once

#include "project/assets/material_form.h"
#include "tools/asset_browser/thumbnails.h"
#include "tools/asset_tool/asset_tool.h"
#include "tools/stage/preview.h"

typedef enum TarnMaterialShape {
    TARN_MATERIAL_ON_SPHERE,
    TARN_MATERIAL_ON_BOX,
    TARN_MATERIAL_ON_PLANE,
    TARN_MATERIAL_ON_MODEL,
} TarnMaterialShape;

typedef struct TarnMaterialToolSettings {
    TarnAssetRef asset;
    TarnMaterialShape shape;
    TarnAssetRef model;
    TarnPreviewSettings stage;
} TarnMaterialToolSettings;

typedef struct TarnMaterialTool {
    TarnPreview *preview;
    TarnThumbnails *thumbnails;
    TarnId shape_key;   // of what the material is shown on
    TarnId subject_key; // that, and the material
} TarnMaterialTool;

extern const TarnTool tarn_material_tool;

// A row of tiles, "slots/FIELD", for the main textures and those of the shader. Each takes a drop.
void tarn_material_draw_slots(TarnToolContext *context, const TarnMaterialForm *form);
// Sets the texture of a map, or of a parameter of the shader.
void tarn_material_set_texture(TarnToolContext *context, const char *name, bool is_parameter, TarnAssetRef texture);
// What is dragged if it can serve as that type, else null.
TarnAssetRef tarn_material_dragged(TarnToolContext *context, const char *type);
