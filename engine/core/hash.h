// 128-bit hashes, a seeded random stream, and a map keyed by ids.
#pragma once

#include <tarn/base.h>

TarnId tarn_hash_bytes(const void *bytes, size_t size);
TarnId tarn_hash_text(const char *text);
// Depends on the order of the two.
TarnId tarn_hash_pair(TarnId first, TarnId second);

// Hashes a stream of small pieces. Start from all zero.
typedef struct TarnHasher {
    TarnId state;
    uint32_t used;
    uint8_t pending[2048];
} TarnHasher;

void tarn_hasher_add(TarnHasher *hasher, const void *bytes, size_t size);
// With its end, so that "ab", "c" and "a", "bc" differ.
void tarn_hasher_add_text(TarnHasher *hasher, const char *text);
TarnId tarn_hasher_finish(TarnHasher *hasher);

// Start from {seed}.
typedef struct TarnRandom {
    uint64_t state;
} TarnRandom;

uint64_t tarn_random_next(TarnRandom *random);
// From 0 up to, but not including, `limit`.
uint32_t tarn_random_below(TarnRandom *random, uint32_t limit);
float tarn_random_range(TarnRandom *random, float low, float high);

typedef struct TarnMapSlot {
    TarnId key; // null marks an empty slot
    uint64_t value;
} TarnMapSlot;

// All zero is empty. Keys are ids, tarn_hash_text of a string, or tarn_number_key; values are usually array indices.
// To visit all entries, walk `slots` up to `capacity`; that order must never reach a simulation.
typedef struct TarnMap {
    TarnMapSlot *slots;
    uint32_t count;
    uint32_t capacity;
} TarnMap;

static inline TarnId tarn_number_key(uint64_t number) {
    return (TarnId){1, number};
}

// NULL if absent. The pointer lasts until the map changes.
uint64_t *tarn_map_find(const TarnMap *map, TarnId key);
// Returns true if the key is new. A null key is ignored.
bool tarn_map_put(TarnMap *map, TarnId key, uint64_t value);
bool tarn_map_remove(TarnMap *map, TarnId key);
void tarn_map_reserve(TarnMap *map, uint32_t count);
// Keeps the memory, and so costs as much as the map has ever held.
void tarn_map_clear(TarnMap *map);
void tarn_map_free(TarnMap *map);
