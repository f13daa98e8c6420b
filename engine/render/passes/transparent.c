// Blended surfaces, shaded as they are drawn, from the farthest to the nearest.
#include "core/jobs.h"
#include "core/sort.h"
#include "render/mesh_draw.h"

#define SLOTS_IN_A_JOB 1024

typedef struct Sorted {
    float distance;
    uint32_t slot;
    uint32_t level;
} Sorted;

static TarnGpuBuffer slot_buffer = {.usage = SDL_GPU_BUFFERUSAGE_VERTEX};

static void release_buffer(void) {
    tarn_gpu_buffer_free(&slot_buffer);
}

TARN_AT_LOAD(register_transparent) {
    tarn_gpu_at_close(release_buffer);
}

static int compare_sorted(const void *a, const void *b) {
    const Sorted *first = a;
    const Sorted *second = b;
    if (first->distance != second->distance) {
        return first->distance > second->distance ? -1 : 1;
    }
    return first->slot < second->slot ? -1 : first->slot > second->slot;
}

static const TarnBatchKey *key_of(const TarnStage *stage, uint32_t slot) {
    return &stage->batches.items[stage->instances.items[slot].batch].key;
}

// As shaders/cull.comp does.
static uint32_t choose_level(const TarnDrawing *drawing, uint32_t slot, TarnAabb box) {
    const TarnSubmesh *submesh = tarn_batch_submesh(key_of(drawing->stage, slot));
    TarnVec3 eye = drawing->context.eye;
    float gap = tarn_vec3_distance(eye, tarn_vec3_min(tarn_vec3_max(eye, box.min), box.max));
    float unseen = drawing->uniforms.detail_error * (drawing->uniforms.orthographic ? 1 : gap);
    const TarnRows3 *rows = &drawing->stage->transforms.items[slot];
    float scale = 0;
    for (int axis = 0; axis < 3; axis++) {
        scale = tarn_max(scale, tarn_vec3_length(tarn_vec3(rows->m[0][axis], rows->m[1][axis], rows->m[2][axis])));
    }
    uint32_t level = 0;
    while (level + 1 < submesh->lod_count && submesh->lods[level + 1].error * scale < unseen) {
        level++;
    }
    return level;
}

typedef struct Culling {
    const TarnDrawing *drawing;
    Sorted *found; // for each blended slot; left zero for one that is not seen
} Culling;

static void cull_slots(uint32_t begin, uint32_t end, void *context) {
    const Culling *culling = context;
    const TarnDrawing *drawing = culling->drawing;
    const TarnStage *stage = drawing->stage;
    uint32_t rejected = drawing->view->hidden_count > 0 ? TARN_INSTANCE_HIDDEN : 0;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = stage->blended_slots.items[i];
        uint32_t flags = stage->instances.items[slot].flags;
        TarnAabb box = tarn_slot_bounds(stage, slot);
        TarnVec3 center = tarn_aabb_center(box);
        float radius = tarn_vec3_distance(center, box.max);
        if (flags & drawing->lens.layers & TARN_ALL_LAYERS && !(flags & rejected) &&
            tarn_frustum_sees_sphere(&drawing->frustum, center, radius)) {
            float distance = -tarn_mat4_point(&drawing->context.view, center).z;
            culling->found[i] = (Sorted){distance, slot, choose_level(drawing, slot, box)};
        }
    }
}

static uint32_t sort_visible(const TarnDrawing *drawing, Sorted *sorted) {
    uint32_t candidates = drawing->stage->blended_slots.count;
    tarn_jobs_parallel_for(candidates, SLOTS_IN_A_JOB, cull_slots, &(Culling){drawing, sorted});
    uint32_t count = 0;
    for (uint32_t i = 0; i < candidates; i++) {
        sorted[count] = sorted[i];
        count += sorted[i].slot != 0;
    }
    tarn_sort(sorted, count, sizeof *sorted, compare_sorted);
    return count;
}

static void draw_transparent(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnStage *stage = drawing->stage;
    Sorted *sorted = TARN_ARENA_NEW(&stage->scratch, Sorted, stage->blended_slots.count + 1);
    uint32_t count = tarn_drawing_is_lit(drawing) ? sort_visible(drawing, sorted) : 0;
    if (count == 0) {
        return;
    }
    uint32_t *slots = TARN_ARENA_NEW(&stage->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = sorted[i].slot;
    }
    tarn_gpu_buffer_fill(&slot_buffer, slots, count * sizeof *slots);

    TarnMeshPass pass = {
        .drawing = drawing,
        .pass = tarn_gpu_resume_pass(drawing->context.commands, drawing->context.color, drawing->context.depth),
        .purpose = TARN_MESH_TRANSPARENT,
        .pipeline = {.colors = {TARN_COLOR_FORMAT},
                     .depth_format = TARN_DEPTH_FORMAT,
                     .depth = TARN_DEPTH_TEST,
                     .blend = TARN_BLEND_PREMULTIPLIED},
    };
    TarnEye eye = tarn_camera_eye(drawing);
    tarn_mesh_pass_begin(&pass, slot_buffer.handle, &eye);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const TarnBatchKey *key = key_of(stage, slots[first]);
        while (end < count && key_of(stage, slots[end]) == key && sorted[end].level == sorted[first].level) {
            end++;
        }
        if (tarn_mesh_pass_bind(&pass, key)) {
            const TarnMeshLod *level = &tarn_batch_submesh(key)->lods[sorted[first].level];
            SDL_DrawGPUIndexedPrimitives(pass.pass, level->index_count, end - first,
                                         key->mesh->indices.first + level->first_index,
                                         (int32_t)key->mesh->vertices.first, first);
            drawing->context.draw_calls++;
        }
    }
    SDL_EndGPURenderPass(pass.pass);
}

TARN_SYSTEM(transparent, .phase = TARN_PHASE_RENDER_TRANSPARENT, .run = draw_transparent);
