// Orders the batches for drawing, and gives each its draw commands and its part of the cull lists.
#include "core/sort.h"
#include "render/projection.h"
#include "render/stage/stage.h"

enum {
    MOST_SMALL_TRIANGLES = 256 // one thread draws them all
};

// Mirrors shaders/batch.glsl.
typedef struct GpuBatch {
    TarnVec3 center;
    uint32_t first_command;
    TarnVec3 extent;
    uint32_t level_count;
    float errors[TARN_MESH_MAX_LODS];
    uint32_t flags;
    uint32_t small_levels;
    TarnVec4 color_metallic;
    TarnVec4 emission_roughness;
} GpuBatch;

typedef struct Ordered {
    uint32_t state;
    uint32_t detail;
    TarnId material;
    uint32_t batch;
    uint32_t first_batch; // with this material
} Ordered;

void tarn_stage_drop_empty_batches(TarnStage *stage) {
    for (uint32_t i = 0; i < stage->batches.count; i++) {
        TarnBatch *batch = &stage->batches.items[i];
        if (batch->key.mesh && batch->count == 0) {
            tarn_map_remove(&stage->batches_by_key, tarn_batch_id(&batch->key));
            batch->key.mesh->users--;
            batch->key.material->users--;
            *batch = (TarnBatch){0};
            tarn_array_push(&stage->free_batches, i);
        }
    }
    tarn_materials_collect(&stage->materials);
    tarn_gpu_meshes_collect();
}

static uint32_t state_of(const TarnBatchKey *key) {
    const TarnMaterialLook *look = &key->material->look;
    return (uint32_t)look->alpha_mode << 6 | (uint32_t)(look->shader != NULL) << 5 |
           (uint32_t)tarn_batch_submesh(key)->topology << 3 | (uint32_t)key->posed << 2 | (uint32_t)key->mirrored << 1 |
           (uint32_t)look->two_sided;
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return a < b ? -1 : a > b;
}

static int compare_materials(const void *a, const void *b) {
    const Ordered *first = a;
    const Ordered *second = b;
    int order = compare_numbers(first->material.low, second->material.low);
    return order ? order : compare_numbers(first->batch, second->batch);
}

static int compare_draws(const void *a, const void *b) {
    const Ordered *first = a;
    const Ordered *second = b;
    int order = compare_numbers(first->state << 2 | first->detail, second->state << 2 | second->detail);
    order = order ? order : compare_numbers(first->first_batch, second->first_batch);
    return order ? order : compare_numbers(first->batch, second->batch);
}

// A material's hash has addresses in it, so it may group batches but not order them: where two surfaces coincide, the
// order shows.
static uint32_t order_batches(TarnStage *stage, Ordered *order) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < stage->batches.count; i++) {
        const TarnBatchKey *key = &stage->batches.items[i].key;
        if (key->mesh) {
            order[count++] = (Ordered){state_of(key), key->material->look.detail, key->material->look.content, i, i};
        }
    }
    tarn_sort(order, count, sizeof *order, compare_materials);
    for (uint32_t i = 1; i < count; i++) {
        if (tarn_id_equal(order[i].material, order[i - 1].material)) {
            order[i].first_batch = order[i - 1].first_batch;
        }
    }
    tarn_sort(order, count, sizeof *order, compare_draws);
    return count;
}

static void describe_when_small(TarnStage *stage, const TarnBatch *batch, GpuBatch *result) {
    const TarnSubmesh *submesh = tarn_batch_submesh(&batch->key);
    const TarnMaterialLook *look = &batch->key.material->look;
    uint32_t levels = 0;
    for (uint32_t level = 0; level < submesh->lod_count; level++) {
        levels |= submesh->lods[level].index_count <= MOST_SMALL_TRIANGLES * 3 ? 1u << level : 0;
    }
    if (!levels || batch->key.posed || submesh->topology != TARN_TOPOLOGY_TRIANGLES ||
        look->alpha_mode != TARN_ALPHA_OPAQUE || look->shader) {
        return;
    }
    bool even = look->detail == 1 && !look->unlit && look->uniforms.clearcoat == 0;
    result->small_levels = levels << 8 | (even ? levels : 0);
    result->flags = (uint32_t)look->two_sided | (uint32_t)batch->key.mirrored << 1;
    result->color_metallic = tarn_vec4_from_color(look->uniforms.base_color, 1, look->uniforms.metallic);
    result->emission_roughness = tarn_vec4_from(look->uniforms.emission, look->uniforms.roughness);
    stage->small_candidates[TARN_SMALL_SURFACES] += even ? batch->count : 0;
    stage->small_candidates[TARN_SMALL_SHADOWS] += batch->count;
}

static GpuBatch add_commands(TarnStage *stage, const TarnBatch *batch, SDL_GPUIndexedIndirectDrawCommand *commands) {
    const TarnSubmesh *submesh = tarn_batch_submesh(&batch->key);
    GpuBatch result = {.center = tarn_aabb_center(submesh->bounds),
                       .first_command = stage->command_count,
                       .level_count = submesh->lod_count};
    result.extent = tarn_vec3_subtract(submesh->bounds.max, result.center);
    for (uint32_t level = 0; level < submesh->lod_count; level++) {
        result.errors[level] = submesh->lods[level].error;
        commands[stage->command_count++] = (SDL_GPUIndexedIndirectDrawCommand){
            .num_indices = submesh->lods[level].index_count,
            .first_index = batch->key.mesh->indices.first + submesh->lods[level].first_index,
            .vertex_offset = (int32_t)batch->key.mesh->vertices.first,
            .first_instance = stage->list_size,
        };
        stage->list_size += batch->count;
    }
    describe_when_small(stage, batch, &result);
    return result;
}

static void list_blended_slots(TarnStage *stage) {
    stage->blended_slots.count = 0;
    // Blended groups come last.
    if (stage->groups.count == 0 ||
        stage->groups.items[stage->groups.count - 1].key.material->look.alpha_mode != TARN_ALPHA_BLEND) {
        return;
    }
    for (uint32_t slot = 1; slot < stage->slots.count; slot++) {
        uint32_t batch = stage->instances.items[slot].batch;
        if (batch != TARN_NO_INDEX && stage->batches.items[batch].key.material->look.alpha_mode == TARN_ALPHA_BLEND) {
            tarn_array_push(&stage->blended_slots, slot);
        }
    }
}

void tarn_stage_lay_out(TarnStage *stage) {
    tarn_stage_drop_empty_batches(stage);
    size_t most = (size_t)stage->batches.count + 1;
    Ordered *order = TARN_ARENA_NEW(&stage->scratch, Ordered, most);
    GpuBatch *batches = TARN_ARENA_NEW(&stage->scratch, GpuBatch, most);
    SDL_GPUIndexedIndirectDrawCommand *commands =
        TARN_ARENA_NEW(&stage->scratch, SDL_GPUIndexedIndirectDrawCommand, most * TARN_MESH_MAX_LODS);
    uint32_t count = order_batches(stage, order);
    stage->groups.count = 0;
    stage->command_count = 0;
    stage->list_size = 0;
    stage->animated = false;
    stage->small_candidates[TARN_SMALL_SURFACES] = 0;
    stage->small_candidates[TARN_SMALL_SHADOWS] = 0;
    for (uint32_t i = 0; i < count; i++) {
        const TarnBatch *batch = &stage->batches.items[order[i].batch];
        if (i == 0 || order[i].state != order[i - 1].state || order[i].first_batch != order[i - 1].first_batch) {
            tarn_array_push(&stage->groups, (TarnGroup){batch->key, order[i].state, stage->command_count, 0});
        }
        batches[order[i].batch] = add_commands(stage, batch, commands);
        stage->groups.items[stage->groups.count - 1].command_count += batches[order[i].batch].level_count;
        stage->animated |= batch->key.material->look.shader && batch->key.material->look.shader->uses_time;
    }
    tarn_gpu_buffer_fill(&stage->batch_buffer, batches, stage->batches.count * sizeof *batches);
    tarn_gpu_buffer_fill(&stage->blank_commands, commands, stage->command_count * sizeof *commands);
    list_blended_slots(stage);
    stage->layout_changed = false;
    stage->revision++;
}
