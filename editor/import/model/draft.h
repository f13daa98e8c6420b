// A model in the making. A reader fills it in the source's own units and axes; finishing it applies the import
// settings, and cooks it.
#pragma once

#include "asset/model.h"
#include "import/importer.h"
#include "import/model/settings.h"

#define TARN_MODEL_IMPORTER_VERSION 3
#define TARN_MODEL_MAX_NODES 200000
#define TARN_MODEL_MAX_VERTICES ((uint32_t)1 << 24) // in one mesh
#define TARN_MODEL_MAX_MEMORY ((uint64_t)4 << 30)

typedef enum TarnDraftLightKind {
    TARN_DRAFT_DIRECTIONAL,
    TARN_DRAFT_POINT,
    TARN_DRAFT_SPOT
} TarnDraftLightKind;

typedef struct TarnDraftLight {
    TarnDraftLightKind kind;
    TarnVec3 color;
    float intensity;
    float range; // 0 for no limit
    float inner_angle;
    float outer_angle;
} TarnDraftLight;

typedef struct TarnDraftCamera {
    bool orthographic;
    float fov;
    float size;
    float near;
    float far; // 0 for no limit
} TarnDraftCamera;

typedef struct TarnDraftNode {
    TarnModelNode node;
    uint32_t mesh; // these two may be TARN_NO_INDEX
    uint32_t skin;
    const float *morph_weights; // NULL for the mesh's own
    const TarnDraftCamera *camera;
    const TarnDraftLight *light;
    const TarnJson *properties[2]; // the node's own and its mesh's; each may be NULL
    bool hidden;
    // Filled on finishing, from the end of the name and from the settings.
    TarnGeneratedCollider collider;
    bool collider_only;
} TarnDraftNode;

// Its arrays lie in the draft's scratch arena, and every vertex is in use.
typedef struct TarnDraftPrimitive {
    TarnTopology topology;
    uint32_t material;
    bool has_normals;
    bool has_tangents;
    TarnVertex *vertices;
    TarnVertexSkin *skin;   // may be NULL
    TarnMorphDelta *deltas; // each vertex's `target_count` in a row
    uint32_t target_count;
    uint32_t vertex_count;
    uint32_t *indices;
    uint32_t index_count;
} TarnDraftPrimitive;

typedef struct TarnDraftMesh {
    const char *name;
    TarnDraftPrimitive *primitives; // none is empty, and each has all of the mesh's morph targets
    uint32_t primitive_count;
    TarnMorphTarget *targets; // with no deltas yet
    uint32_t target_count;
} TarnDraftMesh;

typedef struct TarnDraft {
    TarnImport *import;
    const TarnModelSettings *settings;
    float scale;                     // metres to a unit of the source, with the setting
    TarnQuat rotation;               // from the source's axes to the engine's
    TARN_ARRAY(TarnDraftNode) nodes; // parents first
    TARN_ARRAY(TarnMesh) meshes;
    TARN_ARRAY(TarnModelMaterial) materials;
    TARN_ARRAY(TarnTexture) textures;
    TARN_ARRAY(TarnSkin) skins;
    TARN_ARRAY(TarnClip) clips;
    TarnMap names;
    TarnMap replacements; // from a material's name to its place in the settings
    uint64_t allowed;
    uint64_t spent;
    TarnArena arena;
    TarnArena scratch; // lasts for one mesh
} TarnDraft;

// `unit` is in metres, and `rotation` brings the source's up axis to +Y.
TarnDraft tarn_draft_begin(TarnImport *import, float unit, TarnQuat rotation);
bool tarn_draft_finish(TarnDraft *draft, TarnError *error);
void tarn_draft_free(TarnDraft *draft);

// A small file can describe a vast model, by damage or by reuse. So each byte of input allows some bytes of output,
// and all that does not plainly grow with the input is charged before it is made.
void tarn_draft_allow(TarnDraft *draft, uint64_t bytes);
bool tarn_draft_spend(TarnDraft *draft, uint64_t count, uint64_t item_size, TarnError *error);

// `name`, or with a number added if another part of that kind has it.
const char *tarn_draft_part_name(TarnDraft *draft, const char *kind, const char *name);
// A reference to a part of the model itself.
TarnAssetRef tarn_draft_part(TarnDraft *draft, const char *kind, const char *name);
// Completes, optimises and adds the mesh, whose materials must be there. Empties the scratch arena.
bool tarn_draft_add_mesh(TarnDraft *draft, TarnDraftMesh *source, TarnError *error);

// The steps of the above. Welding comes after the normals, and before the tangents.
void tarn_primitive_make_flat_normals(TarnDraftPrimitive *primitive, TarnArena *arena);
void tarn_primitive_weld(TarnDraftPrimitive *primitive, TarnArena *arena);
void tarn_primitive_make_tangents(TarnDraftPrimitive *primitive, uint32_t uv_set, TarnArena *arena);
void tarn_primitive_optimize_order(TarnDraftPrimitive *primitive, TarnArena *arena);
void tarn_draft_assign_node_ids(TarnDraft *draft);
bool tarn_draft_write_prefab(TarnDraft *draft, TarnJsonWriter *writer, TarnError *error);

// asset.info's members for a model.
bool tarn_model_write_info(const void *cooked, size_t size, TarnJsonWriter *writer, TarnError *error);
