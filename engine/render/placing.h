// What a MeshRenderer refers to, as meshes with their places and poses. Drawing and picking both read it this way.
#pragma once

#include "asset/model.h"

#include <tarn/render.h>

typedef struct TarnPlacing {
    const TarnMesh *mesh;       // NULL for one that is hidden or missing
    const TarnMat4 *matrix;     // in the entity's space; NULL for the identity
    const float *morph_weights; // the model's for this placing; NULL for the mesh's own
    const TarnSkin *skin;       // NULL unless it fits the mesh
} TarnPlacing;

// The whole model that holds a part.
TarnAssetRef tarn_whole_asset(TarnAssetRef reference);
uint32_t tarn_placing_count(const TarnModel *model, const TarnMeshRenderer *renderer);
TarnPlacing tarn_placing_at(const TarnModel *model, const TarnMeshRenderer *renderer, uint32_t index);
// Fills one weight for each of the mesh's targets.
void tarn_placing_weights(const TarnPlacing *placing, const TarnMeshRenderer *renderer, float *weights);
// Fills one matrix, from the mesh to the world, for each of the mesh's joints. A joint that is missing is at rest.
void tarn_placing_skinning(const TarnPlacing *placing, const TarnWorld *world, const TarnMeshRenderer *renderer,
                           const TarnMat4 *entity_matrix, TarnMat4 *matrices);
