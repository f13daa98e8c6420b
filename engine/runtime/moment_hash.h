// The hash that follows a moment of a run. Its upper half is of the world, and its lower half of the scripts' own
// variables, which nearly any edit of a script changes. A lower half of zero is unknown, and agrees with any.
#pragma once

#include <tarn/ecs.h>

// Never 0.
uint64_t tarn_moment_hash(TarnWorld *world);
// Whether the world is so large that the hash leaves most entities out, and other ones at each step.
bool tarn_moment_hash_is_sample(const TarnWorld *world);
// In frames, so that hashing costs each about the same at any size.
size_t tarn_moment_hash_interval(TarnWorld *world);
// Also of input, save games and whatever else is saved but in no other hash. It holds only within one world.
TarnId tarn_hash_of_all_state(TarnWorld *world);

static inline uint64_t tarn_moment_hash_without_scripts(uint64_t hash) {
    return hash >> 32 << 32;
}

static inline bool tarn_moment_hash_agrees(uint64_t recorded, uint64_t present) {
    return recorded == present || recorded == tarn_moment_hash_without_scripts(present);
}
