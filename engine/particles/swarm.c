// Moves particles and drops the dead, in runs that all cores share.
#include "particles/swarm.h"

#include "core/jobs.h"

#include <string.h>

#define RUN_LENGTH 16384u

// Three parts of a vector, and a fourth that rides along.
typedef float Lanes __attribute__((vector_size(16)));
typedef int32_t LaneBits __attribute__((vector_size(16)));

typedef struct Run {
    uint32_t living; // at its front
    Lanes low;
    Lanes high;
    Lanes fastest;
} Run;

typedef struct Motion {
    TarnParticle *particles;
    const TarnBakedEmitter *emitter;
    float delta;
    float kept; // of the velocity
    Lanes gained;
    Lanes phases[2];
    Run runs[TARN_MAX_PARTICLES / RUN_LENGTH];
} Motion;

void tarn_emitter_bake(TarnBakedEmitter *baked, const TarnEmitter *source) {
    *baked = (TarnBakedEmitter){.source = source};
    for (int i = 0; i < TARN_LIFE_SAMPLES; i++) {
        float age = (float)i / (TARN_LIFE_SAMPLES - 1);
        baked->tables.colors[i] = tarn_gradient_at(&source->color_over_life, age);
        baked->tables.sizes[i] = tarn_clamp(tarn_curve_at(&source->size_over_life, age), 0, 1e4f);
        baked->speeds[i] = tarn_clamp(tarn_curve_at(&source->speed_over_life, age), -1e4f, 1e4f);
        baked->largest_size =
            tarn_max(baked->largest_size, baked->tables.sizes[i] * tarn_max(source->size.x, source->size.y));
    }
}

static inline Lanes magnitude(Lanes value) {
    return (Lanes)((LaneBits)value & 0x7fffffff);
}

static inline Lanes choose(LaneBits takes_first, Lanes first, Lanes second) {
    return (Lanes)(((LaneBits)first & takes_first) | ((LaneBits)second & ~takes_first));
}

// Close to a sine with a period of 1. Adding the large number rounds to a whole one.
static inline Lanes wave(Lanes turns) {
    Lanes part = turns - ((turns + 12582912.0f) - 12582912.0f);
    return part * (8.0f - 16.0f * magnitude(part));
}

// No part depends on the position along its own axis, so the flow neither gathers nor thins the particles.
static inline Lanes swirl(Lanes place, const Lanes phases[2]) {
    Lanes next = __builtin_shufflevector(place, place, 1, 2, 0, 3);
    Lanes last = __builtin_shufflevector(place, place, 2, 0, 1, 3);
    return wave(next * 0.5f + wave(last * 0.31f + phases[1]) * 0.3f + phases[0]) * 0.65f +
           wave(last * 1.13f - next * 0.71f + phases[1]) * 0.35f;
}

static void move_run(uint32_t begin, uint32_t end, void *context) {
    Motion *motion = context;
    const TarnEmitter source = *motion->emitter->source;
    const float *speeds = motion->emitter->speeds;
    const float delta = motion->delta;
    const Lanes far = {INFINITY, INFINITY, INFINITY, INFINITY};
    const LaneBits vector_part = {-1, -1, -1, 0};
    const float push = source.noise * delta;
    const float frequency = 1 / source.noise_size;
    Run run = {.low = far, .high = -far};
    for (uint32_t i = begin; i < end;) {
        TarnParticle *particle = &motion->particles[i];
        float age = particle->age + delta / tarn_particle_lifetime(&source, particle->seed);
        if (age >= 1) {
            *particle = motion->particles[--end];
            continue;
        }
        Lanes position;
        LaneBits stored;
        memcpy(&position, particle, sizeof position);
        memcpy(&stored, (const char *)particle + offsetof(TarnParticle, velocity), sizeof stored);
        Lanes before = (Lanes)(stored & vector_part);
        Lanes velocity = before * motion->kept + motion->gained;
        if (push > 0) {
            velocity += swirl(position * frequency, motion->phases) * push;
        }
        position += (before + velocity) * (0.5f * delta * speeds[(int)(age * TARN_LIFE_SAMPLES)]);
        position[3] = age;
        Lanes packed = choose(vector_part, velocity, (Lanes)stored);
        memcpy(particle, &position, sizeof position);
        memcpy((char *)particle + offsetof(TarnParticle, velocity), &packed, sizeof packed);
        run.low = choose(position < run.low, position, run.low);
        run.high = choose(position > run.high, position, run.high);
        run.fastest = choose(magnitude(velocity) > run.fastest, magnitude(velocity), run.fastest);
        i++;
    }
    run.living = end - begin;
    motion->runs[begin / RUN_LENGTH] = run;
}

// Fills the gap at the end of each run from the last one, and returns how many live.
static uint32_t close_gaps(TarnParticle *particles, Run *runs, uint32_t count) {
    uint32_t last = count - 1;
    for (uint32_t i = 0; i < last;) {
        uint32_t gap = RUN_LENGTH - runs[i].living;
        uint32_t moved = gap < runs[last].living ? gap : runs[last].living;
        runs[last].living -= moved;
        memcpy(particles + (size_t)i * RUN_LENGTH + runs[i].living,
               particles + (size_t)last * RUN_LENGTH + runs[last].living, moved * sizeof *particles);
        runs[i].living += moved;
        if (runs[last].living == 0) {
            last--;
        } else {
            i++;
        }
    }
    return last * RUN_LENGTH + runs[last].living;
}

static void move_all(TarnSwarm *swarm, const TarnBakedEmitter *emitter, float delta, TarnVec3 gravity) {
    float drag = emitter->source->drag;
    float pull = drag > 0 ? -expm1f(-drag * delta) / drag : delta;
    // Whole turns make no difference to a wave, and would cost precision.
    float phase = (float)fmod(swarm->noise_time, 100);
    Motion motion;
    motion.particles = swarm->particles.items;
    motion.emitter = emitter;
    motion.delta = delta;
    motion.kept = expf(-drag * delta);
    motion.gained = (Lanes){gravity.x, gravity.y, gravity.z, 0} * pull;
    motion.phases[0] = (Lanes){0.53f, 0.67f, 0.41f, 0} * phase + (Lanes){0.1f, 0.4f, 0.7f, 0};
    motion.phases[1] = (Lanes){-0.89f, 0.73f, -0.97f, 0} * phase + (Lanes){0.8f, 0.3f, 0.55f, 0};
    uint32_t run_count = (swarm->particles.count + RUN_LENGTH - 1) / RUN_LENGTH;
    tarn_jobs_parallel_for(swarm->particles.count, RUN_LENGTH, move_run, &motion);
    for (const Run *run = motion.runs; run < motion.runs + run_count; run++) {
        TarnAabb box = {{run->low[0], run->low[1], run->low[2]}, {run->high[0], run->high[1], run->high[2]}};
        swarm->bounds = tarn_aabb_union(swarm->bounds, box);
        swarm->top_speed =
            tarn_max(tarn_max(swarm->top_speed, run->fastest[0]), tarn_max(run->fastest[1], run->fastest[2]));
    }
    swarm->particles.count = close_gaps(swarm->particles.items, motion.runs, run_count);
}

void tarn_swarm_advance(TarnSwarm *swarm, const TarnBakedEmitter *emitter, const TarnSwarmStep *step) {
    TarnVec3 gravity = emitter->source->gravity;
    if (emitter->source->space == TARN_PARTICLES_LOCAL) {
        TarnMat4 to_local;
        tarn_mat4_invert(&step->matrix, &to_local);
        gravity = tarn_mat4_direction(&to_local, gravity);
    }
    swarm->bounds = TARN_AABB_EMPTY;
    swarm->top_speed = 0;
    swarm->noise_time += (double)step->delta * emitter->source->noise_speed;
    if (swarm->particles.count > 0) {
        *step->world_count -= swarm->particles.count;
        move_all(swarm, emitter, step->delta, gravity);
        *step->world_count += swarm->particles.count;
    }
    tarn_swarm_emit(swarm, emitter, step, gravity);
}
