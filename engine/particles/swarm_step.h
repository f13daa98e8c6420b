// One step of eight particles at once, each in a lane of its own. Only swarm.c includes it.
#pragma once

#include "particles/swarm.h"

#include <string.h>

// On x86-64 the engine needs AVX2 anyway, but only these functions are compiled for it.
#ifdef __x86_64__
#define WIDE __attribute__((target("avx2")))
#else
#define WIDE
#endif

#define BLOCK 8u
#define WIDE_INLINE WIDE __attribute__((always_inline)) static inline

typedef float Wide __attribute__((vector_size(32)));
typedef int32_t WideBits __attribute__((vector_size(32)));

_Static_assert(sizeof(TarnParticle) == sizeof(Wide), "eight particles make a square of numbers");

// The members of a TarnParticle.
enum {
    POSITION = 0,
    AGE = 3,
    VELOCITY = 4,
    SEED = 7
};

typedef struct Forces {
    const float *speeds; // over the life
    TarnVec2 lifetime;
    float delta;
    float kept; // of the velocity
    float gained[3];
    float push; // by the noise
    float frequency;
    float phases[3][2];
} Forces;

// Of the living, lane by lane.
typedef struct Extremes {
    Wide low[3];
    Wide high[3];
    Wide fastest;
} Extremes;

WIDE_INLINE Wide magnitude(Wide value) {
    return (Wide)((WideBits)value & 0x7fffffff);
}

WIDE_INLINE Wide least(Wide a, Wide b) {
    for (uint32_t i = 0; i < BLOCK; i++) {
        a[i] = a[i] < b[i] ? a[i] : b[i];
    }
    return a;
}

WIDE_INLINE Wide most(Wide a, Wide b) {
    for (uint32_t i = 0; i < BLOCK; i++) {
        a[i] = a[i] > b[i] ? a[i] : b[i];
    }
    return a;
}

// Turns eight particles into eight members, or back.
WIDE_INLINE void transpose(Wide *rows) {
    Wide pairs[BLOCK];
    Wide fours[BLOCK];
#pragma GCC unroll 4
    for (uint32_t i = 0; i < BLOCK; i += 2) {
        pairs[i] = __builtin_shufflevector(rows[i], rows[i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        pairs[i + 1] = __builtin_shufflevector(rows[i], rows[i + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
#pragma GCC unroll 4
    for (uint32_t i = 0; i < BLOCK; i += 2) {
        uint32_t first = (i & 4) + (i & 2) / 2;
        fours[i] = __builtin_shufflevector(pairs[first], pairs[first + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        fours[i + 1] = __builtin_shufflevector(pairs[first], pairs[first + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
#pragma GCC unroll 4
    for (uint32_t i = 0; i < BLOCK / 2; i++) {
        rows[i] = __builtin_shufflevector(fours[i], fours[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        rows[i + 4] = __builtin_shufflevector(fours[i], fours[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

// Close to a sine with a period of 1. Adding the large number rounds to a whole one.
WIDE_INLINE Wide wave(Wide turns) {
    Wide part = turns - ((turns + 12582912.0f) - 12582912.0f);
    return part * (8.0f - 16.0f * magnitude(part));
}

// Along one axis, from the place on the other two alone, so that the flow neither gathers nor thins the particles.
WIDE_INLINE Wide swirl(Wide next, Wide last, const float phases[2]) {
    return wave(next * 0.5f + wave(last * 0.31f + phases[1]) * 0.3f + phases[0]) * 0.65f +
           wave(last * 1.13f - next * 0.71f + phases[1]) * 0.35f;
}

// Returns whether any of them died, and so now has an age of 1 or more.
WIDE_INLINE bool step_block(TarnParticle *particles, const Forces *forces, Extremes *extremes) {
    Wide members[BLOCK];
#pragma GCC unroll 8
    for (uint32_t i = 0; i < BLOCK; i++) {
        memcpy(&members[i], &particles[i], sizeof(Wide));
    }
    transpose(members);
    // As tarn_particle_lifetime.
    Wide chance = __builtin_convertvector((WideBits)members[SEED] & 0xffff, Wide) * (1.0f / 0xffff);
    members[AGE] += forces->delta / (forces->lifetime.x + (forces->lifetime.y - forces->lifetime.x) * chance);
    WideBits dead = ~(members[AGE] < 1);
    WideBits keys = __builtin_convertvector((Wide)((WideBits)members[AGE] & ~dead) * TARN_LIFE_SAMPLES, WideBits);
    const float *speeds = forces->speeds;
    Wide stride = 0.5f * forces->delta * (Wide){speeds[keys[0]], speeds[keys[1]], speeds[keys[2]], speeds[keys[3]],
                                                speeds[keys[4]], speeds[keys[5]], speeds[keys[6]], speeds[keys[7]]};
    const Wide places[3] = {members[POSITION] * forces->frequency, members[POSITION + 1] * forces->frequency,
                            members[POSITION + 2] * forces->frequency};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        Wide velocity = members[VELOCITY + axis] * forces->kept + forces->gained[axis];
        if (forces->push > 0) {
            velocity += swirl(places[(axis + 1) % 3], places[(axis + 2) % 3], forces->phases[axis]) * forces->push;
        }
        members[POSITION + axis] += (members[VELOCITY + axis] + velocity) * stride;
        members[VELOCITY + axis] = velocity;
        // All bits set make a NaN, which wins no comparison.
        Wide position = (Wide)((WideBits)members[POSITION + axis] | dead);
        extremes->low[axis] = least(position, extremes->low[axis]);
        extremes->high[axis] = most(position, extremes->high[axis]);
        extremes->fastest = most((Wide)((WideBits)magnitude(velocity) | dead), extremes->fastest);
    }
    transpose(members);
#pragma GCC unroll 8
    for (uint32_t i = 0; i < BLOCK; i++) {
        memcpy(&particles[i], &members[i], sizeof(Wide));
    }
    uint64_t quarters[4];
    memcpy(quarters, &dead, sizeof quarters);
    return (quarters[0] | quarters[1] | quarters[2] | quarters[3]) != 0;
}
