// The asset types of models and of what they hold. A material or a texture may also be a file of its own.
#pragma once

#include "asset/assets.h"
#include "asset/model.h"

extern const TarnAssetType tarn_model_type;    // TarnModel; it also serves as a "prefab", with the same data
extern const TarnAssetType tarn_mesh_type;     // TarnMesh; for a reference to a whole model, that model's first mesh
extern const TarnAssetType tarn_material_type; // TarnMaterial
extern const TarnAssetType tarn_texture_type;  // TarnTexture
extern const TarnAssetType tarn_skin_type;     // TarnSkin
extern const TarnAssetType tarn_clip_type;     // TarnClip; for a reference to a whole model, that model's first clip
