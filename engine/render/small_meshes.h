// Instances that cover only a few pixels. The fixed rasterizer spends as long on those as on large ones, so when there
// are thousands, a compute shader draws them, and the result is merged into the pass's targets.
#pragma once

#include "render/mesh_draw.h"

// One pass's picture. All zero is empty.
typedef struct TarnSmallCanvas {
    TarnGpuBuffer depths;
    TarnGpuBuffer owners;
    TarnGpuBuffer touched;
    uint32_t clean_blocks; // how many are known to be empty unless they are marked as touched

    // Mirrors shaders/small.glsl.
    struct {
        TarnMat4 view_projections[TARN_MAX_EYES];
        int32_t rects[TARN_MAX_EYES][4];
        uint32_t width;
        uint32_t height;
        uint32_t slot_count;
        uint32_t blocks_across;
    } uniforms;
} TarnSmallCanvas;

// Both do nothing unless culling set small instances aside in the list. Draw before the pass begins, into a picture of
// the pass's size, and merge the depths inside it, before its viewport is changed.
void tarn_small_meshes_draw(TarnSmallCanvas *canvas, TarnDrawing *drawing, const TarnCullList *list,
                            const TarnEye *eyes, const SDL_Rect *rects, uint32_t eye_count,
                            const TarnGpuTexture *depth);
void tarn_small_meshes_merge(const TarnSmallCanvas *canvas, const TarnMeshPass *pass, const TarnCullList *list);
// For the camera's, once all other opaque things have been drawn.
void tarn_small_meshes_store_surfaces(const TarnSmallCanvas *canvas, const TarnDrawing *drawing);
void tarn_small_canvas_free(TarnSmallCanvas *canvas);
