// Moves particles and drops the dead, in runs that all cores share.
#include "particles/swarm.h"

#include "core/jobs.h"
#include "particles/swarm_step.h"

#include <string.h>

#define RUN_LENGTH 16384u
#define LOOK_AHEAD 64u // particles

typedef struct Run {
    uint32_t living; // at its front
    TarnAabb bounds;
    float top_speed;
} Run;

typedef struct Motion {
    TarnParticle *particles;
    Forces forces;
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

// From the back, so that a particle which takes the place of a dead one has had its step.
WIDE static void move_run(uint32_t begin, uint32_t end, void *context) {
    Motion *motion = context;
    const Forces forces = motion->forces;
    TarnParticle *particles = motion->particles + begin;
    uint32_t living = end - begin;
    const Wide far = (Wide){0} + INFINITY;
    Extremes extremes = {{far, far, far}, {-far, -far, -far}, {0}};
    TarnParticle tail[BLOCK];
    for (uint32_t last = living; last > 0;) {
        uint32_t first = (last - 1) / BLOCK * BLOCK;
        for (uint32_t i = 0; first >= LOOK_AHEAD && i < BLOCK; i += 2) {
            __builtin_prefetch(particles + first - LOOK_AHEAD + i, 1);
        }
        bool is_short = last - first < BLOCK;
        for (uint32_t i = 0; is_short && i < BLOCK; i++) {
            tail[i] = particles[first + i < last ? first + i : first];
        }
        bool any_died = step_block(is_short ? tail : particles + first, &forces, &extremes);
        if (is_short) {
            memcpy(particles + first, tail, (last - first) * sizeof *tail);
        }
        for (uint32_t i = last; any_died && i-- > first;) {
            if (!(particles[i].age < 1)) {
                particles[i] = particles[--living];
            }
        }
        last = first;
    }
    Run run = {living, TARN_AABB_EMPTY, 0};
    for (uint32_t i = 0; i < BLOCK; i++) {
        TarnAabb box = {{extremes.low[0][i], extremes.low[1][i], extremes.low[2][i]},
                        {extremes.high[0][i], extremes.high[1][i], extremes.high[2][i]}};
        run.bounds = tarn_aabb_union(run.bounds, box);
        run.top_speed = tarn_max(run.top_speed, extremes.fastest[i]);
    }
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
    motion.forces = (Forces){
        .speeds = emitter->speeds,
        .lifetime = emitter->source->lifetime,
        .delta = delta,
        .kept = expf(-drag * delta),
        .gained = {gravity.x * pull, gravity.y * pull, gravity.z * pull},
        .push = emitter->source->noise * delta,
        .frequency = 1 / emitter->source->noise_size,
        .phases = {{0.53f * phase + 0.1f, -0.89f * phase + 0.8f},
                   {0.67f * phase + 0.4f, 0.73f * phase + 0.3f},
                   {0.41f * phase + 0.7f, -0.97f * phase + 0.55f}},
    };
    uint32_t run_count = (swarm->particles.count + RUN_LENGTH - 1) / RUN_LENGTH;
    tarn_jobs_parallel_for(swarm->particles.count, RUN_LENGTH, move_run, &motion);
    for (const Run *run = motion.runs; run < motion.runs + run_count; run++) {
        swarm->bounds = tarn_aabb_union(swarm->bounds, run->bounds);
        swarm->top_speed = tarn_max(swarm->top_speed, run->top_speed);
    }
    swarm->particles.count = close_gaps(swarm->particles.items, motion.runs, run_count);
}

void tarn_swarm_move(TarnSwarm *swarm, const TarnBakedEmitter *emitter, const TarnSwarmStep *step) {
    TarnVec3 gravity = emitter->source->gravity;
    if (emitter->source->space == TARN_PARTICLES_LOCAL) {
        TarnMat4 to_local;
        tarn_mat4_invert(&step->matrix, &to_local);
        gravity = tarn_mat4_direction(&to_local, gravity);
    }
    swarm->gravity = gravity;
    swarm->bounds = TARN_AABB_EMPTY;
    swarm->top_speed = 0;
    swarm->noise_time += (double)step->delta * emitter->source->noise_speed;
    if (swarm->particles.count > 0) {
        move_all(swarm, emitter, step->delta, gravity);
    }
}
