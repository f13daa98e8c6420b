#include "core/memory.h"

#include "core/log.h"
#include "core/platform_pages.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ARENA_ALIGNMENT ((size_t)16)
#define ARENA_FIRST_BLOCK ((size_t)1024)
#define ARENA_LARGEST_BLOCK ((size_t)16 << 20)

typedef struct TarnArenaBlock {
    struct TarnArenaBlock *previous;
    size_t capacity;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
} TarnArenaBlock;

static atomic_uint_fast64_t allocation_count;

void tarn_panic(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("fatal: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    va_start(arguments, format);
    tarn_log_last_words(format, arguments);
    va_end(arguments);
    abort();
}

static void *checked(void *block, size_t size) {
    if (!block) {
        tarn_panic("out of memory: could not allocate %zu bytes", size);
    }
    atomic_fetch_add_explicit(&allocation_count, 1, memory_order_relaxed);
    tarn_pages_advise(block, size);
    return block;
}

void *tarn_allocate(size_t size) {
    return checked(calloc(1, size ? size : 1), size);
}

void *tarn_reallocate(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1), size);
}

void tarn_free(const void *block) {
    free((void *)block);
}

uint64_t tarn_allocation_count(void) {
    return atomic_load_explicit(&allocation_count, memory_order_relaxed);
}

void *tarn_array_grow(void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    if (needed > UINT32_MAX) {
        tarn_panic("an array cannot hold %zu items", needed);
    }
    size_t grown = *capacity ? (size_t)*capacity * 2 : 4;
    if (grown < needed || grown > UINT32_MAX) {
        grown = needed;
    }
    *capacity = (uint32_t)grown;
    return tarn_reallocate(items, grown * item_size);
}

static char *arena_take(TarnArena *arena, size_t size) {
    TARN_REQUIRE(size < SIZE_MAX / 2);
    size = (size + ARENA_ALIGNMENT - 1) & ~(ARENA_ALIGNMENT - 1);
    if (!arena->block || size > arena->block->capacity - arena->used) {
        size_t capacity = arena->block ? arena->block->capacity * 2 : ARENA_FIRST_BLOCK;
        if (capacity > ARENA_LARGEST_BLOCK) {
            capacity = ARENA_LARGEST_BLOCK;
        }
        if (capacity < size) {
            capacity = size;
        }
        TarnArenaBlock *block = tarn_reallocate(NULL, sizeof(TarnArenaBlock) + capacity);
        block->previous = arena->block;
        block->capacity = capacity;
        arena->block = block;
        arena->used = 0;
    }
    char *bytes = arena->block->bytes + arena->used;
    arena->used += size;
    return bytes;
}

void *tarn_arena_allocate(TarnArena *arena, size_t size) {
    return memset(arena_take(arena, size), 0, size);
}

void *tarn_arena_copy(TarnArena *arena, const void *bytes, size_t size) {
    char *copy = arena_take(arena, size + 1);
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    copy[size] = '\0';
    return copy;
}

char *tarn_arena_text(TarnArena *arena, const char *text) {
    return tarn_arena_copy(arena, text, strlen(text));
}

char *tarn_arena_format(TarnArena *arena, const char *format, ...) {
    char small[256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(small, sizeof small, format, arguments);
    va_end(arguments);
    if (length < (int)sizeof small) {
        return tarn_arena_copy(arena, small, length < 0 ? 0 : (size_t)length);
    }
    char *text = arena_take(arena, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void tarn_arena_reset(TarnArena *arena) {
    TarnArenaBlock *largest = NULL;
    while (arena->block) {
        TarnArenaBlock *block = arena->block;
        arena->block = block->previous;
        if (largest && largest->capacity >= block->capacity) {
            tarn_free(block);
        } else {
            tarn_free(largest);
            largest = block;
            largest->previous = NULL;
        }
    }
    *arena = (TarnArena){.block = largest};
}

void tarn_arena_free(TarnArena *arena) {
    tarn_arena_reset(arena);
    tarn_free(arena->block);
    arena->block = NULL;
}
