// The stage is a world's copy on the device. Each submesh of each entity has a slot in two lasting buffers, and only
// the slots that change are uploaded. Slots that draw alike form a batch, which culling turns into draw commands.
#pragma once

#include "asset/model.h"
#include "render/crowd.h"
#include "render/stage/materials.h"
#include "render/stage/meshes.h"
#include "render/view.h"

#include <tarn/query.h>

// Slots are uploaded in pages of this many.
#define TARN_PAGE_SLOTS 64

// After the eight layers. An unused slot has no layer. These mirror shaders/instance.glsl.
typedef enum TarnInstanceFlag {
    TARN_INSTANCE_CASTS_SHADOW = 1 << 8,
    TARN_INSTANCE_HIDDEN = 1 << 9,
    TARN_INSTANCE_OUTLINED = 1 << 10,
    TARN_INSTANCE_BILLBOARD = 1 << 11,
    TARN_INSTANCE_UPRIGHT = 1 << 12,
    TARN_INSTANCE_POSED = 1 << 13,
    TARN_INSTANCE_SPRITE = 1 << 14,
} TarnInstanceFlag;

typedef struct TarnInstance {
    uint32_t batch;
    uint32_t flags;
    uint32_t extra[2]; // where its pose starts, or a sprite's region
    uint16_t color[4]; // half floats, as is the glow
    uint16_t glow[3];
    uint8_t metallic;
    uint8_t roughness;
} TarnInstance;

// The top three rows of a matrix.
typedef struct TarnRows3 {
    float m[3][4];
} TarnRows3;

// What the CPU alone knows of a slot. Slot 0 is never used, and so ends a chain.
typedef struct TarnSlot {
    const TarnMat4 *local; // inside a whole model; NULL to use `scale`
    TarnVec3 scale;
    uint32_t next; // of the same entity, or the next free one
    uint32_t pose; // its index plus 1, or 0
    bool mirrored;
} TarnSlot;

// It is hashed as bytes, so it has no padding.
typedef struct TarnBatchKey {
    TarnGpuMesh *mesh; // NULL for a batch that is not in use
    TarnStageMaterial *material;
    uint32_t submesh;
    uint16_t mirrored;
    uint16_t posed;
} TarnBatchKey;

typedef struct TarnBatch {
    TarnBatchKey key;
    uint32_t count;
} TarnBatch;

// Neighbouring draw commands that need the same pipeline and material.
typedef struct TarnGroup {
    TarnBatchKey key; // of its first batch
    uint32_t state;   // equal for groups that need the same pipeline when materials play no part
    uint32_t first_command;
    uint32_t command_count;
} TarnGroup;

// A skinned or morphed mesh of an entity.
typedef struct TarnPose {
    TarnEntity entity; // null for one that is not in use
    uint32_t placing;
    uint32_t first_slot; // its slots follow each other in the chain
    const TarnGpuMesh *mesh;
    TarnRange words; // of four
    TarnId content;  // their hash
} TarnPose;

typedef struct TarnPoseWord {
    union {
        uint32_t numbers[4];
        TarnVec4 vector;
    };
} TarnPoseWord;

typedef struct TarnStageModel {
    TarnId key;
    TarnAssetHandle handle;
    uint64_t version;
    const TarnModel *data; // of that version; NULL if it failed
    uint32_t users;
    TARN_ARRAY(TarnAssetRef) slots; // the distinct materials of its meshes, which a whole model's list replaces
} TarnStageModel;

enum {
    TARN_DRAWN_PRIMITIVE,
    TARN_DRAWN_MESH,
    TARN_DRAWN_SPRITE,
    TARN_DRAWN_CAMERA_TEXTURE,
    TARN_DRAWN_KINDS
};

typedef struct TarnEntityRecord {
    TarnEntity entity;
    uint64_t signatures[TARN_DRAWN_KINDS]; // hashes of its components as they were built; 0 for one that is absent
    TarnStageModel *model;
    uint16_t marks; // the hidden and outlined flags
    bool pending;
} TarnEntityRecord;

typedef struct TarnCrowdSlot {
    uint32_t slot;
    uint32_t member;
} TarnCrowdSlot;

// What has been built of the crowd at the same position.
typedef struct TarnStageCrowd {
    TarnEntity owner;
    uint64_t revision; // 0 to build it again
    TarnMat4 matrix;
    uint16_t marks;
    TARN_ARRAY(TarnCrowdSlot) slots;
    TARN_ARRAY(TarnStageModel *) models;
} TarnStageCrowd;

// The entities that a view has hidden or outlined.
typedef struct TarnMarks {
    TarnId key;
    TARN_ARRAY(uint32_t) entities;
} TarnMarks;

// What small_meshes.h may draw of a batch.
typedef enum TarnSmallUse {
    TARN_SMALL_NONE,
    TARN_SMALL_SURFACES,
    TARN_SMALL_SHADOWS,
} TarnSmallUse;

// What culling found for one or more eyes: for each, all the draw commands, and the slots that they draw.
typedef struct TarnCullList {
    TarnGpuBuffer commands;
    TarnGpuBuffer slots;
    TarnSmallUse small; // unless none, `small_levels` holds the instances that were set aside
    TarnGpuBuffer small_levels;
} TarnCullList;

typedef struct TarnStage {
    TarnWorld *world;
    uint64_t serial;   // never the same for two stages
    uint64_t revision; // rises when anything that is drawn changes
    uint64_t rebuilds;

    TarnQuery *edited[TARN_DRAWN_KINDS];
    TarnQuery *moved[TARN_DRAWN_CAMERA_TEXTURE];
    TarnQuery *any_moved;
    uint32_t observers[TARN_DRAWN_KINDS + 1];
    uint64_t assets_version;
    // Both by entity index.
    TARN_ARRAY(TarnEntityRecord) records;
    TARN_ARRAY(uint32_t) first_slots;
    TARN_ARRAY(uint32_t) pending;
    const TarnCrowds *seen_crowds; // the world's; may be NULL
    TARN_ARRAY(TarnStageCrowd) crowds;
    TarnMarks hidden;
    TarnMarks outlined;

    TARN_ARRAY(TarnSlot) slots;
    TARN_ARRAY(TarnRows3) transforms;
    TARN_ARRAY(TarnInstance) instances;
    TARN_ARRAY(_Atomic uint8_t) dirty_pages; // bit 0 for transforms, bit 1 for instances
    uint32_t free_slot;
    _Atomic bool flipped; // some slot's mirroring no longer fits its batch
    TarnGpuBuffer transform_buffer;
    TarnGpuBuffer instance_buffer;

    TARN_ARRAY(TarnPose) poses;
    TARN_ARRAY(uint32_t) free_poses;
    TARN_ARRAY(TarnPoseWord) pose_words;
    TarnRanges pose_ranges;
    _Atomic bool poses_changed;
    TarnGpuBuffer pose_buffer;

    TarnMaterials materials;
    TARN_ARRAY(TarnStageModel *) models;
    TarnMap models_by_key;
    TARN_ARRAY(TarnBatch) batches;
    TARN_ARRAY(uint32_t) free_batches;
    TarnMap batches_by_key;

    bool layout_changed;
    bool animated; // a material's shader reads the time
    TARN_ARRAY(TarnGroup) groups;
    TARN_ARRAY(uint32_t) blended_slots;
    uint32_t small_candidates[TARN_SMALL_SHADOWS + 1];
    uint32_t command_count;
    uint32_t list_size; // for one eye
    TarnGpuBuffer batch_buffer;
    TarnGpuBuffer blank_commands;

    // Of the last drawing: one list for each of its cameras.
    TARN_ARRAY(TarnCullList) camera_lists;
    uint32_t camera_count;
    TarnRenderStats stats;
    bool stats_counted;
    bool told_of_no_camera;

    TarnAssetHandle panorama;
    TarnSharedTexture *panorama_texture;
    TarnId panorama_key;
    TarnArena scratch;        // for one view
    TarnArena camera_scratch; // for all the views of one picture
} TarnStage;

// stage.c. The device must be open.
TarnStage *tarn_stage(TarnWorld *world);
// NULL for a world that has not been drawn.
TarnStage *tarn_stage_find(const TarnWorld *world);
// Catches up with the world and its assets, at the cost of what changed.
void tarn_stage_update(TarnStage *stage, bool wait_for_assets);
// Sets the flag on the slots of these subtrees, and clears it on the rest.
void tarn_stage_mark(TarnStage *stage, TarnInstanceFlag flag, const TarnEntity *roots, uint32_t count);

bool tarn_stage_is_hidden(const TarnStage *stage, TarnEntity entity);

// entities.c
extern const TarnComponent *const tarn_drawn_components[TARN_DRAWN_KINDS];
uint64_t tarn_drawn_signature(int kind, const void *value);
TarnEntityRecord *tarn_stage_record(TarnStage *stage, uint32_t index);
void tarn_stage_queue(TarnStage *stage, TarnEntity entity);
void tarn_stage_queue_reloaded_models(TarnStage *stage);
void tarn_stage_rebuild_queued(TarnStage *stage);
void tarn_stage_clear_entity(TarnStage *stage, uint32_t index);
void tarn_stage_collect_models(TarnStage *stage);
// Returns the first of a chain of new slots, or 0. `model` gets the one that they use, with one more user, or NULL.
uint32_t tarn_stage_build_look(TarnStage *stage, const TarnLook *look, const TarnMat4 *matrix, TarnStageModel **model);

// crowds.c
void tarn_stage_update_crowds(TarnStage *stage);
// Gives each crowd the flag as its owner has it.
void tarn_stage_mark_crowds(TarnStage *stage, TarnInstanceFlag flag);
void tarn_stage_free_crowds(TarnStage *stage);

// slots.c. Placing is safe from several threads for different slots.
uint32_t tarn_slot_add(TarnStage *stage, TarnBatchKey key, TarnSlot slot, TarnInstance instance,
                       const TarnMat4 *matrix);
void tarn_slot_remove(TarnStage *stage, uint32_t slot);
void tarn_slot_place(TarnStage *stage, uint32_t slot, const TarnMat4 *matrix);
void tarn_slot_set_flag(TarnStage *stage, uint32_t slot, TarnInstanceFlag flag, bool set);
TarnAabb tarn_slot_bounds(const TarnStage *stage, uint32_t slot);
void tarn_slots_rebatch_flipped(TarnStage *stage);
void tarn_slots_upload(TarnStage *stage);

// poses.c. Adding returns the index plus 1.
uint32_t tarn_pose_add(TarnStage *stage, TarnEntity entity, uint32_t placing, const TarnGpuMesh *uploaded,
                       const TarnMesh *mesh);
void tarn_pose_remove(TarnStage *stage, uint32_t pose);
TarnAabb tarn_pose_bounds(const TarnStage *stage, uint32_t pose);
void tarn_poses_update(TarnStage *stage);

// passes/cull.c
void tarn_cull_list_free(TarnCullList *list);

// layout.c
void tarn_stage_drop_empty_batches(TarnStage *stage);
void tarn_stage_lay_out(TarnStage *stage);

static inline const TarnSubmesh *tarn_batch_submesh(const TarnBatchKey *key) {
    return &key->mesh->submeshes[key->submesh];
}

static inline TarnId tarn_batch_id(const TarnBatchKey *key) {
    return tarn_hash_bytes(key, sizeof *key);
}

static inline TarnRows3 tarn_rows3(const TarnMat4 *matrix, TarnVec3 scale) {
    TarnRows3 rows;
    for (int row = 0; row < 3; row++) {
        rows.m[row][0] = matrix->m[row] * scale.x;
        rows.m[row][1] = matrix->m[4 + row] * scale.y;
        rows.m[row][2] = matrix->m[8 + row] * scale.z;
        rows.m[row][3] = matrix->m[12 + row];
    }
    return rows;
}
