#include "core/hash.h"

#include <string.h>

#define XXH_INLINE_ALL
// GCC cannot honour the forced inlining at -Og, which the sanitizer build uses.
#ifdef __SANITIZE_ADDRESS__
#define XXH_NO_INLINE_HINTS 1
#endif
#include <xxhash.h>

TarnId tarn_hash_bytes(const void *bytes, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes ? bytes : "", bytes ? size : 0);
    return (TarnId){hash.high64, hash.low64};
}

TarnId tarn_hash_text(const char *text) {
    return tarn_hash_bytes(text, strlen(text));
}

TarnId tarn_hash_pair(TarnId first, TarnId second) {
    uint64_t words[] = {first.high, first.low, second.high, second.low};
    return tarn_hash_bytes(words, sizeof words);
}

static void absorb(TarnHasher *hasher) {
    hasher->state = tarn_hash_pair(hasher->state, tarn_hash_bytes(hasher->pending, hasher->used));
    hasher->used = 0;
}

void tarn_hasher_add(TarnHasher *hasher, const void *bytes, size_t size) {
    const uint8_t *rest = bytes;
    while (size > 0) {
        size_t room = sizeof hasher->pending - hasher->used;
        size_t taken = size < room ? size : room;
        memcpy(hasher->pending + hasher->used, rest, taken);
        hasher->used += (uint32_t)taken;
        rest += taken;
        size -= taken;
        if (taken == room) {
            absorb(hasher);
        }
    }
}

void tarn_hasher_add_text(TarnHasher *hasher, const char *text) {
    tarn_hasher_add(hasher, text ? text : "", text ? strlen(text) + 1 : 1);
}

TarnId tarn_hasher_finish(TarnHasher *hasher) {
    absorb(hasher);
    return hasher->state;
}

// SplitMix64.
uint64_t tarn_random_next(TarnRandom *random) {
    random->state += 0x9e3779b97f4a7c15u;
    uint64_t mixed = random->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebu;
    return mixed ^ (mixed >> 31);
}

uint32_t tarn_random_below(TarnRandom *random, uint32_t limit) {
    return (uint32_t)((tarn_random_next(random) >> 32) * limit >> 32);
}

float tarn_random_range(TarnRandom *random, float low, float high) {
    return low + (high - low) * ((float)(tarn_random_next(random) >> 40) * 0x1p-24f);
}
