// The import settings that all model formats share. They name things as the source does, and so outlast a new export.
#pragma once

#include "asset/clip.h"

typedef enum TarnUpAxis {
    TARN_UP_SOURCE,
    TARN_UP_Y,
    TARN_UP_Z
} TarnUpAxis;

typedef enum TarnGeneratedCollider {
    TARN_GENERATE_NONE,
    TARN_GENERATE_BOX,
    TARN_GENERATE_CONVEX,
    TARN_GENERATE_MESH
} TarnGeneratedCollider;

typedef enum TarnFilterChoice {
    TARN_FILTER_CHOICE_SOURCE,
    TARN_FILTER_CHOICE_LINEAR,
    TARN_FILTER_CHOICE_NEAREST
} TarnFilterChoice;

typedef struct TarnMaterialReplacement {
    TarnString name;
    TarnAssetRef material;
} TarnMaterialReplacement;

typedef struct TarnClipSettings {
    TarnString name;
    bool loop;
    float start;
    float end;
    TarnClipEvents events;
} TarnClipSettings;

typedef struct TarnModelSettings {
    float scale;
    TarnUpAxis up_axis;
    TarnString scene;
    TarnGeneratedCollider colliders;
    bool levels_of_detail;
    TARN_ARRAY(TarnMaterialReplacement) materials;
    TARN_ARRAY(TarnClipSettings) clips;
    TarnFilterChoice texture_filter;
    uint32_t max_texture_size;
    float light_intensity;
} TarnModelSettings;

extern const TarnStruct tarn_model_settings_struct;
extern const TarnModelSettings tarn_model_settings_defaults;
