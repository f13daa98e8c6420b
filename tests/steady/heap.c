#include "steady/heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <tarn/base.h>

static atomic_uint_fast64_t allocations;

uint64_t heap_allocations(void) {
    return allocations;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
#ifdef __SANITIZE_ADDRESS__

size_t __sanitizer_get_current_allocated_bytes(void);
int __sanitizer_install_malloc_and_free_hooks(void (*allocated)(const volatile void *block, size_t size),
                                              void (*freed)(const volatile void *block));

static void count(const volatile void *block, size_t size) {
    allocations++;
}

static void ignore(const volatile void *block) {
}

TARN_AT_LOAD(watch_the_heap) {
    __sanitizer_install_malloc_and_free_hooks(count, ignore);
}

size_t heap_bytes_in_use(void) {
    return __sanitizer_get_current_allocated_bytes();
}

#else

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    allocations++;
    return __libc_realloc(block, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    allocations++;
    return __libc_memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}

size_t heap_bytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

#endif
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
