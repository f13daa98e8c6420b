// Cooked models. A model holds all that it needs, as parts named "mesh/NAME", "material/NAME", "texture/NAME",
// "skin/NAME" and "clip/NAME", and is a read-only prefab of its nodes.
#pragma once

#include "asset/clip.h"
#include "asset/material.h"
#include "asset/mesh.h"
#include "asset/skin.h"
#include "asset/texture.h"
#include "core/hash.h"

#define TARN_NO_INDEX UINT32_MAX

// At rest. Parents come before their children.
typedef struct TarnModelNode {
    TarnId id; // of its entity in the prefab
    const char *name;
    uint32_t parent; // or TARN_NO_INDEX
    TarnVec3 position;
    TarnQuat rotation;
    TarnVec3 scale;
    bool generated; // not a node of the source, but one of a node's GPU instances
} TarnModelNode;

// One placing of a mesh at rest, for drawing or colliding with the model as a whole.
typedef struct TarnMeshInstance {
    uint32_t mesh;
    uint32_t node;
    uint32_t skin;              // or TARN_NO_INDEX. With a skin, its rest_matrices place the mesh
    TarnMat4 matrix;            // in the model's space; the identity with a skin
    const float *morph_weights; // one for each target of the mesh; NULL if it has none
    bool visible;
} TarnMeshInstance;

typedef struct TarnModelMaterial {
    const char *name;
    TarnMaterial material;
} TarnModelMaterial;

typedef struct TarnModel {
    // The nodes as the text of a scene file, parents first, with one or more roots. A reference with only a "part" is
    // to this model, and an entity reference is a node's id.
    const char *prefab_json;
    TarnModelNode *nodes;
    uint32_t node_count;
    TarnMeshInstance *instances;
    uint32_t instance_count;
    TarnMesh *meshes;
    uint32_t mesh_count;
    TarnModelMaterial *materials;
    uint32_t material_count;
    TarnTexture *textures;
    uint32_t texture_count;
    TarnSkin *skins;
    uint32_t skin_count;
    TarnClip *clips; // in the source's order
    uint32_t clip_count;
    // Over all instances, hidden ones too. The box is tight, with morphs and skins at rest, or empty.
    TarnAabb bounds;
    uint64_t triangle_count;
    uint32_t joint_count; // distinct nodes that the instances' skins use
    uint32_t camera_count;
    uint32_t light_count;
    TarnMap parts; // from a part's name to its place in its list
    TarnArena arena;
} TarnModel;

void tarn_model_write(const TarnModel *model, TarnBuffer *cooked);
// Copies what it needs, and validates it: NULL if the bytes are damaged, or of another version.
// References to the model's own parts get the id and the path of `self`.
TarnModel *tarn_model_read(const void *cooked, size_t size, TarnAssetRef self, TarnError *error);
// Every count, index and number is one that code may rely on.
bool tarn_model_validate(const TarnModel *model, TarnError *error);
void tarn_model_destroy(TarnModel *model);

// Each takes a whole part, such as "mesh/Body", and gives NULL if the model has no such part of that kind.
const TarnMesh *tarn_model_mesh(const TarnModel *model, const char *part);
const TarnMaterial *tarn_model_material(const TarnModel *model, const char *part);
const TarnTexture *tarn_model_texture(const TarnModel *model, const char *part);
const TarnSkin *tarn_model_skin(const TarnModel *model, const char *part);
const TarnClip *tarn_model_clip(const TarnModel *model, const char *part);
