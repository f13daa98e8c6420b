// Arenas, and counters over all of the engine's allocations.
#pragma once

#include <tarn/base.h>

// Many allocations that are freed together. All zero is empty.
typedef struct TarnArena {
    struct TarnArenaBlock *block;
    size_t used;
} TarnArena;

// Zeroed, and aligned to 16 bytes.
__attribute__((returns_nonnull)) void *tarn_arena_allocate(TarnArena *arena, size_t size);
// A copy of `size` bytes, followed by a zero byte.
void *tarn_arena_copy(TarnArena *arena, const void *bytes, size_t size);
char *tarn_arena_text(TarnArena *arena, const char *text);
char *tarn_arena_format(TarnArena *arena, const char *format, ...) TARN_PRINTF(2, 3);
// Forgets the contents and keeps the largest block, so that an arena reset each frame stops allocating.
void tarn_arena_reset(TarnArena *arena);
void tarn_arena_free(TarnArena *arena);

#define TARN_ARENA_NEW(arena, Type, count) ((Type *)tarn_arena_allocate(arena, sizeof(Type) * (size_t)(count)))

// Calls of tarn_allocate and tarn_reallocate so far.
uint64_t tarn_allocation_count(void);

// For broken invariants and misuse of the API, never for bad input. Stays on in release builds.
__attribute__((noreturn)) void tarn_panic(const char *format, ...) TARN_PRINTF(1, 2);
#define TARN_REQUIRE(condition)                                                                                        \
    ((condition) ? (void)0 : tarn_panic("%s:%d: expected %s", __FILE_NAME__, __LINE__, #condition))
