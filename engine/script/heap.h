// The one arena that holds a Lua state. Copying its first `top` bytes saves the state, and copying them back to the
// same address restores it.
//
// Lua hashes tables and functions by the low 32 bits of their address. The arena is aligned to 4 GiB and its allocator
// is deterministic, so `pairs` has the same order in every run.
#pragma once

#include <tarn/base.h>

#define TARN_HEAP_ALIGNMENT ((size_t)1 << 32)
#define TARN_HEAP_SPACE ((size_t)2 << 30)
#define TARN_HEAP_CLASSES 128
#define TARN_MAX_TASK_DEPTH 48

typedef struct TarnScriptHeap {
    struct TarnScriptMachine *machine; // set anew after a restore
    struct lua_State *main;
    struct lua_State *idle_threads[TARN_MAX_TASK_DEPTH]; // by depth; the registry keeps them alive
    uint64_t scripts_revision;
    size_t top;
    size_t used;
    size_t limit;
    uint32_t free_lists[TARN_HEAP_CLASSES]; // offsets
} TarnScriptHeap;

// NULL if the system has no address space left.
TarnScriptHeap *tarn_heap_create(void);
void tarn_heap_destroy(TarnScriptHeap *heap);
// Forgets all that is in it.
void tarn_heap_reset(TarnScriptHeap *heap, size_t limit);
// A lua_Alloc.
void *tarn_heap_reallocate(void *context, void *block, size_t old_size, size_t size);

static inline TarnScriptHeap *tarn_heap_of(void *inside) {
    return (TarnScriptHeap *)((char *)inside - ((uintptr_t)inside & (TARN_HEAP_ALIGNMENT - 1)));
}
