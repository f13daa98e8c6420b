// The living particles of one emitter.
#pragma once

#include "core/hash.h"
#include "particles/effect.h"

// Samples of a curve or gradient, evenly from birth to death.
#define TARN_LIFE_SAMPLES 64

// The vertex shader takes it as it is, and draws size, turn, colour and frame from the seed.
typedef struct TarnParticle {
    TarnVec3 position;
    float age; // 0 to 1
    TarnVec3 velocity;
    uint32_t seed; // its low 16 bits choose the lifetime
} TarnParticle;

// Mirrors the head of the block in particles.vert.
typedef struct TarnLifeTables {
    TarnColor colors[TARN_LIFE_SAMPLES];
    float sizes[TARN_LIFE_SAMPLES];
} TarnLifeTables;

// An emitter with its curves sampled.
typedef struct TarnBakedEmitter {
    const TarnEmitter *source;
    TarnLifeTables tables;
    float speeds[TARN_LIFE_SAMPLES];
    float largest_size;
} TarnBakedEmitter;

void tarn_emitter_bake(TarnBakedEmitter *baked, const TarnEmitter *source);

typedef struct TarnSwarm {
    TARN_ARRAY(TarnParticle) particles;
    TarnRandom random;
    double clock; // seconds since the effect started
    double owed;  // the part of a particle that the rates have not yet made up
    double noise_time;
    TarnVec3 gravity; // of the last move, in the emitter's space
    TarnAabb bounds;  // of the positions, in the emitter's space
    float top_speed;  // along any axis
} TarnSwarm;

typedef struct TarnSwarmStep {
    float delta;
    TarnMat4 matrix;       // of the entity, at the end of the step
    TarnVec3 travel;       // of the entity, in the step
    float rate;            // 0 stops all emitting but `extra`
    bool once;             // a loop too has only one cycle
    uint32_t extra;        // a burst, now
    uint32_t *world_count; // of living particles
} TarnSwarmStep;

// A step is these two. Moving leaves `world_count` to the caller, so many swarms may move at once.
void tarn_swarm_move(TarnSwarm *swarm, const TarnBakedEmitter *emitter, const TarnSwarmStep *step);
void tarn_swarm_emit(TarnSwarm *swarm, const TarnBakedEmitter *emitter, const TarnSwarmStep *step);

static inline float tarn_particle_lifetime(const TarnEmitter *emitter, uint32_t seed) {
    return tarn_lerp(emitter->lifetime.x, emitter->lifetime.y, (float)(seed & 0xffff) * (1.0f / 0xffff));
}
