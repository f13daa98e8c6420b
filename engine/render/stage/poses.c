// The joint matrices and morph weights that the vertex shader bends meshes with. See shaders/instance.glsl.
#include "core/jobs.h"
#include "render/placing.h"
#include "render/projection.h"
#include "render/stage/stage.h"

#include <stdatomic.h>
#include <string.h>
#include <tarn/transform.h>

enum {
    POSE_PLACES,
    POSE_COUNTS,
    POSE_CENTER,
    POSE_EXTENT,
    POSE_HEADER
};

enum {
    JOINTS_ON_STACK = 256
};

uint32_t tarn_pose_add(TarnStage *stage, TarnEntity entity, uint32_t placing, const TarnGpuMesh *uploaded,
                       const TarnMesh *mesh) {
    TarnPose pose = {
        .entity = entity,
        .placing = placing,
        .mesh = uploaded,
        .words = tarn_ranges_take(&stage->pose_ranges, POSE_HEADER + mesh->morph_target_count + 3 * mesh->joint_count)};
    if (stage->free_poses.count == 0) {
        tarn_array_push(&stage->poses, pose);
        return stage->poses.count;
    }
    uint32_t index = stage->free_poses.items[--stage->free_poses.count];
    stage->poses.items[index] = pose;
    return index + 1;
}

void tarn_pose_remove(TarnStage *stage, uint32_t pose) {
    TarnPose *removed = &stage->poses.items[pose - 1];
    // Each of a mesh's submeshes comes here.
    if (!tarn_entity_is_null(removed->entity)) {
        tarn_ranges_return(&stage->pose_ranges, removed->words);
        *removed = (TarnPose){0};
        tarn_array_push(&stage->free_poses, pose - 1);
    }
}

TarnAabb tarn_pose_bounds(const TarnStage *stage, uint32_t pose) {
    const TarnPoseWord *words = &stage->pose_words.items[stage->poses.items[pose - 1].words.first];
    TarnVec4 center = words[POSE_CENTER].vector;
    TarnVec4 extent = words[POSE_EXTENT].vector;
    return (TarnAabb){{center.x - extent.x, center.y - extent.y, center.z - extent.z},
                      {center.x + extent.x, center.y + extent.y, center.z + extent.z}};
}

static TarnAabb moved_bounds(TarnAabb box, float reach, const TarnMat4 *matrix) {
    if (tarn_aabb_is_empty(box)) {
        return box;
    }
    TarnVec3 margin = {reach, reach, reach};
    return tarn_aabb_transform((TarnAabb){tarn_vec3_subtract(box.min, margin), tarn_vec3_add(box.max, margin)}, matrix);
}

// Lists the targets that have weight, and returns how far they may take a vertex from the mesh's bounds.
static float write_morphs(const TarnPose *pose, const TarnPlacing *placing, const TarnMeshRenderer *renderer,
                          TarnPoseWord *words) {
    float weights[TARN_MESH_MAX_MORPH_TARGETS];
    tarn_placing_weights(placing, renderer, weights);
    float reach = 0;
    for (uint32_t target = 0; target < placing->mesh->morph_target_count; target++) {
        reach += (fabsf(weights[target]) + fabsf(placing->mesh->morph_targets[target].default_weight)) *
                 pose->mesh->morph_reach[target];
        if (weights[target] != 0) {
            TarnPoseWord *word = &words[POSE_HEADER + words[POSE_COUNTS].numbers[1]++];
            word->numbers[0] = target;
            word->vector.y = weights[target];
        }
    }
    return reach;
}

static void update_pose(TarnStage *stage, uint32_t index) {
    TarnPose *pose = &stage->poses.items[index];
    const TarnMeshRenderer *renderer = tarn_get(stage->world, pose->entity, TarnMeshRenderer);
    const TarnMat4 *entity_matrix = &tarn_get(stage->world, pose->entity, TarnWorldTransform)->matrix;
    TarnPlacing placing =
        tarn_placing_at(stage->records.items[pose->entity.index].model->data, renderer, pose->placing);
    uint32_t joint_count = placing.skin ? placing.mesh->joint_count : 0;
    TarnPoseWord *words = &stage->pose_words.items[pose->words.first];
    words[POSE_PLACES] = (TarnPoseWord){.numbers = {pose->mesh->skin.first, pose->mesh->morphs.first,
                                                    pose->mesh->vertices.first, pose->mesh->vertices.count}};
    words[POSE_COUNTS] = (TarnPoseWord){.numbers = {joint_count}};
    float reach = write_morphs(pose, &placing, renderer, words);

    TarnMat4 matrix = placing.matrix ? tarn_mat4_multiply(entity_matrix, placing.matrix) : *entity_matrix;
    TarnAabb box = joint_count ? TARN_AABB_EMPTY : moved_bounds(placing.mesh->bounds, reach, &matrix);
    if (joint_count > 0) {
        TarnMat4 on_stack[JOINTS_ON_STACK];
        TarnMat4 *joints = joint_count <= JOINTS_ON_STACK ? on_stack : TARN_NEW_ARRAY(TarnMat4, joint_count);
        tarn_placing_skinning(&placing, stage->world, renderer, entity_matrix, joints);
        TarnPoseWord *first = words + POSE_HEADER + words[POSE_COUNTS].numbers[1];
        for (uint32_t joint = 0; joint < joint_count; joint++) {
            TarnRows3 rows = tarn_rows3(&joints[joint], tarn_vec3(1, 1, 1));
            memcpy(first + 3 * joint, &rows, sizeof rows);
            box = tarn_aabb_union(box, moved_bounds(pose->mesh->joint_bounds[joint], reach, &joints[joint]));
        }
        // The slot's own transform then only tells its scale, and whether it is mirrored.
        matrix = joints[0];
        if (joints != on_stack) {
            tarn_free(joints);
        }
    }
    TarnVec3 center = tarn_aabb_center(box);
    words[POSE_CENTER].vector = tarn_vec4_from(center, 0);
    words[POSE_EXTENT].vector = tarn_vec4_from(tarn_vec3_subtract(box.max, center), 0);
    // What moved may have been no joint at all, and then shadows need not be drawn again.
    TarnId content = tarn_hash_bytes(words, pose->words.count * sizeof *words);
    if (!tarn_id_equal(content, pose->content)) {
        pose->content = content;
        atomic_store_explicit(&stage->poses_changed, true, memory_order_relaxed);
    }
    for (uint32_t slot = pose->first_slot; slot && stage->slots.items[slot].pose == index + 1;
         slot = stage->slots.items[slot].next) {
        tarn_slot_place(stage, slot, &matrix);
    }
}

static void update_poses(uint32_t begin, uint32_t end, void *context) {
    TarnStage *stage = context;
    for (uint32_t i = begin; i < end; i++) {
        if (!tarn_entity_is_null(stage->poses.items[i].entity)) {
            update_pose(stage, i);
        }
    }
}

void tarn_poses_update(TarnStage *stage) {
    uint32_t count = stage->pose_ranges.end;
    if (count == 0) {
        return;
    }
    tarn_array_reserve(&stage->pose_words, count);
    if (count > stage->pose_words.count) {
        memset(stage->pose_words.items + stage->pose_words.count, 0,
               (count - stage->pose_words.count) * sizeof(TarnPoseWord));
    }
    stage->pose_words.count = count;
    tarn_jobs_parallel_for(stage->poses.count, 16, update_poses, stage);
    if (atomic_exchange(&stage->poses_changed, false)) {
        tarn_gpu_buffer_fill(&stage->pose_buffer, stage->pose_words.items, count * sizeof(TarnPoseWord));
        stage->revision++;
    }
}
