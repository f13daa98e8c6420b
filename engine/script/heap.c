#include "script/heap.h"

#include "core/platform_script.h"

#include <string.h>

// Up to here blocks come in steps of 16 bytes, and beyond it in four steps for each doubling.
#define SMALL_LIMIT 512
#define SMALL_CLASSES (SMALL_LIMIT / 16)

typedef struct SizeClass {
    uint32_t index;
    size_t size;
} SizeClass;

static inline SizeClass class_of(size_t size) {
    if (size <= SMALL_LIMIT) {
        return (SizeClass){(uint32_t)(size - 1) / 16, (size + 15) & ~(size_t)15};
    }
    uint32_t shift = (uint32_t)(61 - __builtin_clzll(size - 1));
    size_t steps = (size - 1) >> shift;
    return (SizeClass){SMALL_CLASSES + (shift - 7) * 4 + (uint32_t)(steps - 4), (steps + 1) << shift};
}

TarnScriptHeap *tarn_heap_create(void) {
    return tarn_address_space_reserve(TARN_HEAP_SPACE, TARN_HEAP_ALIGNMENT);
}

void tarn_heap_destroy(TarnScriptHeap *heap) {
    if (heap) {
        tarn_address_space_release(heap, TARN_HEAP_SPACE);
    }
}

void tarn_heap_reset(TarnScriptHeap *heap, size_t limit) {
    *heap = (TarnScriptHeap){.top = (sizeof(TarnScriptHeap) + 15) & ~(size_t)15, .limit = limit};
}

static inline char *take_block(TarnScriptHeap *heap, SizeClass class) {
    char *block = (char *)heap + heap->free_lists[class.index];
    if (heap->free_lists[class.index] != 0) {
        memcpy(&heap->free_lists[class.index], block, sizeof(uint32_t));
    } else if (class.size <= TARN_HEAP_SPACE - heap->top) {
        block = (char *)heap + heap->top;
        heap->top += class.size;
    } else {
        return NULL;
    }
    heap->used += class.size;
    return block;
}

static inline void give_back(TarnScriptHeap *heap, char *block, SizeClass class) {
    memcpy(block, &heap->free_lists[class.index], sizeof(uint32_t));
    heap->free_lists[class.index] = (uint32_t)(block - (char *)heap);
    heap->used -= class.size;
}

void *tarn_heap_reallocate(void *context, void *block, size_t old_size, size_t size) {
    TarnScriptHeap *heap = context;
    old_size = block ? old_size : 0;
    char *moved = NULL;
    if (size > 0) {
        if (size > TARN_HEAP_SPACE / 2 || (size > old_size && heap->used + size - old_size > heap->limit)) {
            return NULL;
        }
        SizeClass class = class_of(size);
        if (block && class_of(old_size).index == class.index) {
            return block;
        }
        moved = take_block(heap, class);
        if (!moved) {
            return NULL;
        }
    }
    if (block && moved) {
        memcpy(moved, block, size < old_size ? size : old_size);
    }
    if (block) {
        give_back(heap, block, class_of(old_size));
    }
    return moved;
}
