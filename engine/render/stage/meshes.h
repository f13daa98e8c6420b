// Meshes on the device. All share three buffers, so that one call can draw many of them, and all worlds share them.
#pragma once

#include "render/gpu/gpu.h"
#include "render/shapes.h"
#include "render/stage/ranges.h"

typedef struct TarnGpuVertex {
    TarnVec3 position;
    int16_t normal[4];
    int16_t tangent[4];
    TarnVec2 uv[2];
    uint16_t color[4];
} TarnGpuVertex;

typedef struct TarnGpuMesh {
    TarnId key;
    uint32_t users;
    TarnRange vertices;
    TarnRange indices;
    TarnRange skin; // words of the deform buffer
    TarnRange morphs;
    TarnSubmesh *submeshes;
    bool colored;           // some vertex is not white
    TarnAabb *joint_bounds; // of the vertices that each joint moves
    float *morph_reach;     // how far each target moves any vertex
} TarnGpuMesh;

// Each uploads the mesh unless it is there. It stays until the next collection, and beyond that while it has users.
// `version` tells the mesh from others that have had its address.
TarnGpuMesh *tarn_gpu_mesh(const TarnMesh *mesh, TarnId version);
TarnGpuMesh *tarn_gpu_shape(TarnShapeKey key);
void tarn_gpu_meshes_collect(void);

SDL_GPUBuffer *tarn_gpu_vertex_buffer(void);
SDL_GPUBuffer *tarn_gpu_index_buffer(void);
SDL_GPUBuffer *tarn_gpu_deform_buffer(void);
