// Jolt takes a few blocks in each step and gives them back. Keeping those means that a steady step allocates nothing.
#include "physics/jolt/local.hpp"

#include <SDL3/SDL_atomic.h>
#include <bit>
#include <cstdlib>
#include <cstring>

namespace {

constexpr uint32_t CLASS_COUNT = 21; // powers of two, up to 1 MiB
constexpr uint32_t KEPT_OF_A_CLASS = 8;

struct alignas(16) Header {
    size_t size_class;
};

struct Shelf {
    SDL_SpinLock lock;
    uint32_t count;
    Header *blocks[KEPT_OF_A_CLASS];
};

Shelf shelves[CLASS_COUNT];

void *allocate(size_t size) {
    size_t size_class = std::bit_width(size > 0 ? size - 1 : 0);
    Header *block = nullptr;
    if (size_class < CLASS_COUNT) {
        size = size_t(1) << size_class;
        Shelf &shelf = shelves[size_class];
        SDL_LockSpinlock(&shelf.lock);
        block = shelf.count > 0 ? shelf.blocks[--shelf.count] : nullptr;
        SDL_UnlockSpinlock(&shelf.lock);
    }
    block = block ? block : static_cast<Header *>(std::malloc(sizeof(Header) + size));
    if (!block) {
        std::abort();
    }
    block->size_class = size_class;
    return block + 1;
}

void release(void *bytes) {
    Header *block = bytes ? static_cast<Header *>(bytes) - 1 : nullptr;
    if (block && block->size_class < CLASS_COUNT) {
        Shelf &shelf = shelves[block->size_class];
        SDL_LockSpinlock(&shelf.lock);
        if (shelf.count < KEPT_OF_A_CLASS) {
            shelf.blocks[shelf.count++] = block;
            block = nullptr;
        }
        SDL_UnlockSpinlock(&shelf.lock);
    }
    std::free(block);
}

void *reallocate(void *bytes, size_t old_size, size_t size) {
    void *moved = allocate(size);
    if (bytes) {
        std::memcpy(moved, bytes, std::min(old_size, size));
    }
    release(bytes);
    return moved;
}

} // namespace

void tarn_jolt::use_recycling_allocator() {
    JPH::RegisterDefaultAllocator();
    JPH::Allocate = allocate;
    JPH::Reallocate = reallocate;
    JPH::Free = release;
}
