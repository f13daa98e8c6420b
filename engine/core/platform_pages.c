#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/platform_pages.h"

#include "core/memory.h"

#include <SDL3/SDL_atomic.h>
#include <string.h>
#include <sys/mman.h>

#define PAGE ((size_t)4 << 10)
#define LARGE_PAGE ((size_t)2 << 20)
#define SLAB_PAGES (LARGE_PAGE / PAGE)

// AddressSanitizer checks only what comes from malloc.
#ifdef __SANITIZE_ADDRESS__
#define LEAST_IN_SLAB SIZE_MAX
#else
#define LEAST_IN_SLAB (4 * PAGE)
#endif

typedef enum Home {
    NOWHERE,
    MALLOC,
    SLAB,
    MAPPING
} Home;

// One large page that blocks of middle size share.
typedef struct Slab {
    char *start;
    size_t free_count;
    bool used[SLAB_PAGES];
} Slab;

static TARN_ARRAY(Slab) slabs;
static SDL_SpinLock slabs_lock;

// The advice covers whole pages, since splitting malloc's mapping would keep realloc from moving it without a copy.
void tarn_pages_advise(void *block, size_t size) {
    if (size >= 2 * LARGE_PAGE) {
        size_t lead = (uintptr_t)block % PAGE;
        madvise((char *)block - lead, lead + size, MADV_HUGEPAGE);
    }
}

static Home home_for(size_t size) {
    return size == 0 ? NOWHERE : size < LEAST_IN_SLAB ? MALLOC : size <= LARGE_PAGE / 2 ? SLAB : MAPPING;
}

static size_t round_up(size_t size, size_t unit) {
    return (size + unit - 1) / unit * unit;
}

static char *checked(void *mapping, size_t size) {
    if (mapping == MAP_FAILED) {
        tarn_panic("out of memory: could not allocate %zu bytes", size);
    }
    return mapping;
}

// A large page must be aligned to its size, so this maps more and trims the ends.
static char *map(size_t size) {
    char *loose =
        checked(mmap(NULL, size + LARGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size);
    size_t lead = round_up((uintptr_t)loose, LARGE_PAGE) - (uintptr_t)loose;
    if (lead > 0) {
        munmap(loose, lead);
    }
    munmap(loose + lead + size, LARGE_PAGE - lead);
    madvise(loose + lead, size, MADV_HUGEPAGE);
    return loose + lead;
}

static char *take_from(Slab *slab, size_t count) {
    for (size_t end = 0, run = 0; slab->free_count >= count && end < SLAB_PAGES;) {
        run = slab->used[end++] ? 0 : run + 1;
        if (run == count) {
            memset(slab->used + end - count, true, count);
            slab->free_count -= count;
            return slab->start + (end - count) * PAGE;
        }
    }
    return NULL;
}

static char *take_pages(size_t count) {
    char *block = NULL;
    SDL_LockSpinlock(&slabs_lock);
    for (uint32_t i = 0; !block; i++) {
        if (i == slabs.count) {
            tarn_array_push(&slabs, (Slab){.start = map(LARGE_PAGE), .free_count = SLAB_PAGES});
        }
        block = take_from(&slabs.items[i], count);
    }
    SDL_UnlockSpinlock(&slabs_lock);
    return block;
}

static void return_pages(const char *block, size_t count) {
    size_t offset = (uintptr_t)block % LARGE_PAGE;
    SDL_LockSpinlock(&slabs_lock);
    Slab *slab = slabs.items;
    while (slab->start != block - offset) {
        slab++;
    }
    memset(slab->used + offset / PAGE, false, count);
    slab->free_count += count;
    // The last one stays, so that a small world that comes and goes maps nothing.
    if (slab->free_count == SLAB_PAGES && slabs.count > 1) {
        munmap(slab->start, LARGE_PAGE);
        *slab = slabs.items[--slabs.count];
    }
    SDL_UnlockSpinlock(&slabs_lock);
}

static void *allocate(size_t size) {
    switch (home_for(size)) {
    case MALLOC:
        return tarn_reallocate(NULL, size);
    case SLAB:
        return take_pages(round_up(size, PAGE) / PAGE);
    case MAPPING:
        return map(round_up(size, LARGE_PAGE));
    default:
        return NULL;
    }
}

static void release(void *block, size_t size) {
    switch (home_for(size)) {
    case SLAB:
        return_pages(block, round_up(size, PAGE) / PAGE);
        break;
    case MAPPING:
        munmap(block, round_up(size, LARGE_PAGE));
        break;
    default:
        tarn_free(block);
    }
}

void *tarn_pages_resize(void *block, size_t old_size, size_t size) {
    if (home_for(old_size) == MALLOC && home_for(size) == MALLOC) {
        return tarn_reallocate(block, size);
    }
    if (home_for(old_size) == MAPPING && home_for(size) == MAPPING) {
        return checked(mremap(block, round_up(old_size, LARGE_PAGE), round_up(size, LARGE_PAGE), MREMAP_MAYMOVE), size);
    }
    void *resized = allocate(size);
    if (resized && old_size > 0) {
        memcpy(resized, block, old_size < size ? old_size : size);
    }
    release(block, old_size);
    return resized;
}
