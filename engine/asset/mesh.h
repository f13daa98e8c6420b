// Cooked meshes. Each is a part of a model, which owns its memory.
#pragma once

#include <tarn/field.h>

#define TARN_MESH_MAX_LODS 6
#define TARN_MESH_MAX_MORPH_TARGETS 256

// Texture coordinates start at the top left. The bitangent, cross(normal, tangent.xyz) * tangent.w, points up the
// image.
typedef struct TarnVertex {
    TarnVec3 position;
    TarnVec3 normal;  // unit length; zero on points and lines that had none, which are drawn unlit
    TarnVec4 tangent; // always present
    TarnVec2 uv[2];
    uint16_t color[4]; // linear RGBA, where 65535 is 1; white if the source had none
} TarnVertex;

typedef struct TarnVertexSkin {
    uint16_t joints[4];  // into the skin's joints; below the mesh's joint_count
    uint16_t weights[4]; // they add up to 65535
} TarnVertexSkin;

// What a morph target adds to a vertex at weight 1.
typedef struct TarnMorphDelta {
    TarnVec3 position;
    TarnVec3 normal;
    TarnVec3 tangent;
} TarnMorphDelta;

typedef struct TarnMorphTarget {
    const char *name;
    float default_weight;
    const TarnMorphDelta *deltas; // one for each vertex of the mesh
} TarnMorphTarget;

// Strips, fans and loops become lists on import. Front faces are counter-clockwise.
typedef enum TarnTopology {
    TARN_TOPOLOGY_TRIANGLES,
    TARN_TOPOLOGY_LINES,
    TARN_TOPOLOGY_POINTS
} TarnTopology;

typedef struct TarnMeshLod {
    uint32_t first_index;
    uint32_t index_count;
    float error; // how far it strays from the full mesh, in the mesh's own units
} TarnMeshLod;

typedef struct TarnSubmesh {
    TarnTopology topology;
    uint32_t material_slot;
    TarnAabb bounds;
    uint32_t lod_count;                   // at least 1
    TarnMeshLod lods[TARN_MESH_MAX_LODS]; // the first is the full mesh; all use the same vertices
} TarnSubmesh;

typedef struct TarnMesh {
    const char *name;
    TarnAabb bounds; // at the default morph weights, without skinning; empty if there is nothing to draw
    const TarnVertex *vertices;
    const TarnVertexSkin *skin; // one for each vertex, or NULL
    uint32_t vertex_count;
    uint32_t joint_count;    // 0 without a skin
    const uint32_t *indices; // count from the mesh's first vertex
    uint32_t index_count;
    const TarnSubmesh *submeshes;
    uint32_t submesh_count;
    // For each slot: a part of the same model, or what the import settings put in its place. Null is the default one.
    const TarnAssetRef *materials;
    uint32_t material_count;
    const TarnMorphTarget *morph_targets;
    uint32_t morph_target_count;
} TarnMesh;

// At full detail.
uint32_t tarn_mesh_triangle_count(const TarnMesh *mesh);
// Where a vertex is under these morph weights, and then these skinning matrices. Either may be NULL.
TarnVec3 tarn_mesh_posed_position(const TarnMesh *mesh, uint32_t vertex, const float *morph_weights,
                                  const TarnMat4 *skinning);
