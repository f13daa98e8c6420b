// Slots, their batches, and uploading those that changed.
#include "render/stage/stage.h"

#include <stdatomic.h>
#include <string.h>

enum {
    DIRTY_TRANSFORM = 1 << 0,
    DIRTY_INSTANCE = 1 << 1,
};

static void mark_dirty(TarnStage *stage, uint32_t slot, uint8_t what) {
    _Atomic uint8_t *page = &stage->dirty_pages.items[slot / TARN_PAGE_SLOTS];
    if ((atomic_load_explicit(page, memory_order_relaxed) & what) != what) {
        atomic_fetch_or_explicit(page, what, memory_order_relaxed);
    }
}

static uint32_t join_batch(TarnStage *stage, TarnBatchKey key) {
    TarnId id = tarn_batch_id(&key);
    const uint64_t *found = tarn_map_find(&stage->batches_by_key, id);
    uint32_t index = found ? (uint32_t)*found : stage->batches.count;
    if (!found) {
        if (stage->free_batches.count > 0) {
            index = stage->free_batches.items[--stage->free_batches.count];
        } else {
            tarn_array_push(&stage->batches, (TarnBatch){0});
        }
        stage->batches.items[index] = (TarnBatch){key, 0};
        key.mesh->users++;
        key.material->users++;
        tarn_map_put(&stage->batches_by_key, id, index);
    }
    stage->batches.items[index].count++;
    stage->layout_changed = true;
    return index;
}

static void leave_batch(TarnStage *stage, uint32_t slot) {
    stage->batches.items[stage->instances.items[slot].batch].count--;
    stage->layout_changed = true;
}

static uint32_t append_slot(TarnStage *stage) {
    if (stage->slots.count % TARN_PAGE_SLOTS == 0) {
        tarn_array_reserve(&stage->dirty_pages, stage->dirty_pages.count + 1);
        atomic_init(&stage->dirty_pages.items[stage->dirty_pages.count++], DIRTY_TRANSFORM | DIRTY_INSTANCE);
    }
    tarn_array_push(&stage->slots, (TarnSlot){0});
    tarn_array_push(&stage->transforms, (TarnRows3){0});
    tarn_array_push(&stage->instances, (TarnInstance){0});
    return stage->slots.count - 1;
}

static bool mirrors(const TarnRows3 *rows) {
    TarnVec3 x = {rows->m[0][0], rows->m[0][1], rows->m[0][2]};
    TarnVec3 y = {rows->m[1][0], rows->m[1][1], rows->m[1][2]};
    TarnVec3 z = {rows->m[2][0], rows->m[2][1], rows->m[2][2]};
    return tarn_vec3_dot(tarn_vec3_cross(x, y), z) < 0;
}

static TarnRows3 rows_for(const TarnSlot *slot, const TarnMat4 *matrix) {
    if (!slot->local) {
        return tarn_rows3(matrix, slot->scale);
    }
    TarnMat4 placed = tarn_mat4_multiply(matrix, slot->local);
    return tarn_rows3(&placed, tarn_vec3(1, 1, 1));
}

uint32_t tarn_slot_add(TarnStage *stage, TarnBatchKey key, TarnSlot slot, TarnInstance instance,
                       const TarnMat4 *matrix) {
    uint32_t index = stage->free_slot;
    if (index) {
        stage->free_slot = stage->slots.items[index].next;
    }
    while (index == 0) {
        index = append_slot(stage);
    }
    stage->transforms.items[index] = rows_for(&slot, matrix);
    slot.mirrored = mirrors(&stage->transforms.items[index]);
    key.mirrored = slot.mirrored;
    instance.batch = join_batch(stage, key);
    stage->slots.items[index] = slot;
    stage->instances.items[index] = instance;
    mark_dirty(stage, index, DIRTY_TRANSFORM | DIRTY_INSTANCE);
    return index;
}

void tarn_slot_remove(TarnStage *stage, uint32_t slot) {
    leave_batch(stage, slot);
    stage->instances.items[slot] = (TarnInstance){.batch = TARN_NO_INDEX};
    stage->transforms.items[slot] = (TarnRows3){0};
    stage->slots.items[slot] = (TarnSlot){.next = stage->free_slot};
    stage->free_slot = slot;
    mark_dirty(stage, slot, DIRTY_INSTANCE);
}

void tarn_slot_place(TarnStage *stage, uint32_t slot, const TarnMat4 *matrix) {
    TarnRows3 rows = rows_for(&stage->slots.items[slot], matrix);
    if (memcmp(&rows, &stage->transforms.items[slot], sizeof rows) == 0) {
        return;
    }
    stage->transforms.items[slot] = rows;
    mark_dirty(stage, slot, DIRTY_TRANSFORM);
    if (mirrors(&rows) != stage->slots.items[slot].mirrored) {
        stage->flipped = true;
    }
}

void tarn_slot_set_flag(TarnStage *stage, uint32_t slot, TarnInstanceFlag flag, bool set) {
    uint32_t *flags = &stage->instances.items[slot].flags;
    *flags = set ? *flags | flag : *flags & ~(uint32_t)flag;
    mark_dirty(stage, slot, DIRTY_INSTANCE);
}

TarnAabb tarn_slot_bounds(const TarnStage *stage, uint32_t slot) {
    if (stage->slots.items[slot].pose) {
        return tarn_pose_bounds(stage, stage->slots.items[slot].pose);
    }
    const TarnInstance *instance = &stage->instances.items[slot];
    TarnAabb box = tarn_batch_submesh(&stage->batches.items[instance->batch].key)->bounds;
    TarnMat4 matrix = TARN_MAT4_IDENTITY;
    for (int i = 0; i < 12; i++) {
        matrix.m[i % 4 * 4 + i / 4] = stage->transforms.items[slot].m[i / 4][i % 4];
    }
    if (instance->flags & TARN_INSTANCE_BILLBOARD) {
        float reach = tarn_vec3_length(tarn_mat4_column(&matrix, 0)) + tarn_vec3_length(tarn_mat4_column(&matrix, 1));
        TarnVec3 center = tarn_mat4_column(&matrix, 3);
        TarnVec3 extent = {reach, reach, reach};
        return (TarnAabb){tarn_vec3_subtract(center, extent), tarn_vec3_add(center, extent)};
    }
    return tarn_aabb_transform(box, &matrix);
}

void tarn_slots_rebatch_flipped(TarnStage *stage) {
    for (uint32_t slot = 1; stage->flipped && slot < stage->slots.count; slot++) {
        if (!(stage->dirty_pages.items[slot / TARN_PAGE_SLOTS] & DIRTY_TRANSFORM)) {
            slot |= TARN_PAGE_SLOTS - 1;
            continue;
        }
        bool mirrored = mirrors(&stage->transforms.items[slot]);
        if (mirrored != stage->slots.items[slot].mirrored) {
            TarnBatchKey key = stage->batches.items[stage->instances.items[slot].batch].key;
            key.mirrored = mirrored;
            leave_batch(stage, slot);
            stage->instances.items[slot].batch = join_batch(stage, key);
            stage->slots.items[slot].mirrored = mirrored;
            mark_dirty(stage, slot, DIRTY_INSTANCE);
        }
    }
    stage->flipped = false;
}

static void upload_pages(TarnStage *stage, TarnGpuBuffer *buffer, const void *items, size_t item_size, uint8_t what) {
    bool all = tarn_gpu_buffer_reserve(buffer, stage->slots.count * item_size);
    _Atomic uint8_t *pages = stage->dirty_pages.items;
    for (uint32_t page = 0; page < stage->dirty_pages.count; page++) {
        uint32_t first = page;
        for (; page < stage->dirty_pages.count; page++) {
            uint8_t dirty = atomic_load_explicit(&pages[page], memory_order_relaxed);
            if (!all && !(dirty & what)) {
                break;
            }
            atomic_store_explicit(&pages[page], (uint8_t)(dirty & ~what), memory_order_relaxed);
        }
        if (page > first) {
            size_t begin = first * item_size * TARN_PAGE_SLOTS;
            size_t end = SDL_min(page * TARN_PAGE_SLOTS, stage->slots.count) * item_size;
            tarn_gpu_upload(buffer->handle, begin, (const uint8_t *)items + begin, end - begin);
            stage->revision++;
        }
    }
}

void tarn_slots_upload(TarnStage *stage) {
    upload_pages(stage, &stage->transform_buffer, stage->transforms.items, sizeof(TarnRows3), DIRTY_TRANSFORM);
    upload_pages(stage, &stage->instance_buffer, stage->instances.items, sizeof(TarnInstance), DIRTY_INSTANCE);
}
