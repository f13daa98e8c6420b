// Culling the stage's instances on the device, and drawing them.
#pragma once

#include "render/drawing.h"

#define TARN_MAX_EYES 6

// A camera, a cascade or a face of a light.
typedef struct TarnEye {
    TarnMat4 view;
    TarnMat4 projection;
    TarnVec3 position;
    float height;          // of its picture, in pixels
    bool sees_behind_near; // as a sun's shadow must
    TarnFrustum within;    // further planes for culling; those left zero let everything pass
} TarnEye;

TarnEye tarn_camera_eye(const TarnDrawing *drawing);
// Finds, for each eye, the instances of the view's layers that have all the `required` flags and are not hidden.
// For a use other than none it may set small ones aside, which the caller must then draw with small_meshes.h.
void tarn_cull(TarnDrawing *drawing, TarnCullList *list, const TarnEye *eyes, uint32_t eye_count, uint32_t required,
               TarnSmallUse small);

typedef enum TarnMeshPurpose {
    TARN_MESH_PREPASS, // depth, for the opaque materials that are costly
    TARN_MESH_SURFACES,
    TARN_MESH_SHADOW,
    TARN_MESH_TRANSPARENT,
    TARN_MESH_FLAT, // everything, in one colour
} TarnMeshPurpose;

typedef struct TarnMeshPass {
    TarnDrawing *drawing;
    SDL_GPURenderPass *pass;
    TarnMeshPurpose purpose;
    TarnPipeline pipeline; // its targets, depth, blending and fill; each batch decides the rest
    TarnColor color;       // for the flat purpose
} TarnMeshPass;

bool tarn_mesh_purpose_draws(TarnMeshPurpose purpose, const TarnBatchKey *key);
// Draws what culling found for the eye of this index.
void tarn_draw_culled(const TarnMeshPass *pass, const TarnCullList *list, const TarnEye *eye, uint32_t index);

// For a list of slots made on the CPU: begin, and then bind each batch before drawing it.
void tarn_mesh_pass_begin(const TarnMeshPass *pass, SDL_GPUBuffer *slots, const TarnEye *eye);
bool tarn_mesh_pass_bind(const TarnMeshPass *pass, const TarnBatchKey *key);
