// When and where particles are born.
#include "particles/swarm.h"

#include "core/trigonometry.h"

typedef struct Birth {
    TarnSwarm *swarm;
    const TarnBakedEmitter *emitter;
    const TarnSwarmStep *step;
} Birth;

static TarnVec3 around_up(TarnRandom *random, float height) {
    float across = sqrtf(tarn_max(1 - height * height, 0));
    TarnVec2 round = tarn_sin_cos(tarn_random_range(random, -TARN_PI, TARN_PI));
    return tarn_vec3(across * round.y, height, across * round.x);
}

static TarnVec3 in_box(TarnRandom *random, TarnVec3 size, bool on_surface) {
    TarnVec3 place;
    place.x = tarn_random_range(random, -0.5f, 0.5f);
    place.y = tarn_random_range(random, -0.5f, 0.5f);
    place.z = tarn_random_range(random, -0.5f, 0.5f);
    if (on_surface) {
        TarnVec3 areas = {size.y * size.z, size.x * size.z, size.x * size.y};
        float face = tarn_random_range(random, 0, areas.x + areas.y + areas.z);
        float *part = face < areas.x ? &place.x : (face < areas.x + areas.y ? &place.y : &place.z);
        *part = copysignf(0.5f, *part);
    }
    return tarn_vec3_multiply(place, size);
}

static TarnRay leave_shape(TarnRandom *random, const TarnEmitter *source) {
    TarnRay ray = {.direction = {0, 1, 0}};
    float inside = source->from_edge ? 1 : tarn_random_range(random, 0, 1);
    if (source->shape == TARN_EMIT_CIRCLE) {
        ray.origin = tarn_vec3_scale(around_up(random, 0), source->radius * sqrtf(inside));
    } else if (source->shape == TARN_EMIT_BOX) {
        ray.origin = in_box(random, source->box, source->from_edge);
    } else if (source->shape != TARN_EMIT_POINT) {
        ray.direction = around_up(random, tarn_random_range(random, source->shape == TARN_EMIT_SPHERE ? -1 : 0, 1));
        ray.origin = tarn_vec3_scale(ray.direction, source->radius * cbrtf(inside));
    }
    if (source->spread > 0) {
        TarnVec3 strayed = around_up(random, tarn_random_range(random, tarn_cos(source->spread), 1));
        TarnVec3 axis = ray.direction;
        TarnQuat from_up = axis.y > -0.9999f ? tarn_quat_normalize((TarnQuat){axis.z, 0, -axis.x, 1 + axis.y})
                                             : (TarnQuat){1, 0, 0, 0};
        ray.direction = tarn_quat_rotate(from_up, strayed);
    }
    ray.origin = tarn_vec3_add(ray.origin, source->offset);
    return ray;
}

// A particle that was due `ago` seconds before the end of the step has gone that far, so that a stream has no clumps.
static void bear(const Birth *birth, float ago) {
    TarnSwarm *swarm = birth->swarm;
    const TarnEmitter *source = birth->emitter->source;
    const TarnSwarmStep *step = birth->step;
    TarnRay ray = leave_shape(&swarm->random, source);
    TarnParticle particle = {.position = ray.origin, .seed = (uint32_t)tarn_random_next(&swarm->random)};
    particle.velocity = tarn_vec3_scale(
        ray.direction, tarn_lerp(source->speed.x, source->speed.y, tarn_random_range(&swarm->random, 0, 1)));
    particle.age = ago / tarn_particle_lifetime(source, particle.seed);
    if (particle.age >= 1) {
        return;
    }
    if (source->space == TARN_PARTICLES_IN_WORLD) {
        TarnVec3 carried = tarn_vec3_scale(step->travel, step->delta > 0 ? 1 / step->delta : 0);
        particle.position =
            tarn_vec3_subtract(tarn_mat4_point(&step->matrix, particle.position), tarn_vec3_scale(carried, ago));
        particle.velocity = tarn_vec3_add(tarn_mat4_direction(&step->matrix, particle.velocity),
                                          tarn_vec3_scale(carried, source->inherit_velocity));
    }
    TarnVec3 before = particle.velocity;
    particle.velocity =
        tarn_vec3_add(tarn_vec3_scale(before, 1 / (1 + source->drag * ago)), tarn_vec3_scale(swarm->gravity, ago));
    particle.position = tarn_vec3_add(particle.position, tarn_vec3_scale(tarn_vec3_add(before, particle.velocity),
                                                                         0.5f * ago * birth->emitter->speeds[0]));
    swarm->bounds = tarn_aabb_include(swarm->bounds, particle.position);
    swarm->top_speed = tarn_max(swarm->top_speed, tarn_vec3_length(particle.velocity));
    tarn_array_push(&swarm->particles, particle);
    ++*step->world_count;
}

// Evenly from `first_ago` to `last_ago`.
static void bear_many(const Birth *birth, double wanted, double first_ago, double last_ago) {
    double room = fmin((double)birth->emitter->source->max_particles - birth->swarm->particles.count,
                       TARN_MAX_PARTICLES - *birth->step->world_count);
    uint32_t count = (uint32_t)fmax(fmin(wanted, room), 0);
    for (uint32_t i = 0; i < count; i++) {
        bear(birth, (float)fmax(first_ago + (last_ago - first_ago) * i / fmax(count - 1.0, 1), 0));
    }
}

void tarn_swarm_emit(TarnSwarm *swarm, const TarnBakedEmitter *emitter, const TarnSwarmStep *step) {
    const TarnEmitter *source = emitter->source;
    Birth birth = {swarm, emitter, step};
    bear_many(&birth, step->extra, 0, 0);
    double from = fmax(swarm->clock - source->delay, 0);
    swarm->clock += step->delta;
    double now = swarm->clock - source->delay;
    bool loops = source->loop && !step->once;
    double to = loops ? now : fmin(now, source->duration);
    if (!(to > from) || step->rate <= 0) {
        return;
    }
    double rate =
        step->rate * (source->rate + (double)source->rate_per_metre * tarn_vec3_length(step->travel) / step->delta);
    double due = swarm->owed + rate * (to - from);
    double count = floor(due);
    if (count > 0) {
        double first = from + (1 - swarm->owed) / rate;
        bear_many(&birth, count, now - first, now - first - (count - 1) / rate);
    }
    swarm->owed = due - count;
    for (uint32_t i = 0; i < source->bursts.count; i++) {
        const TarnBurst *burst = &source->bursts.items[i];
        double time = fmin(burst->time, source->duration * 0.9999);
        int64_t cycle = loops ? (int64_t)floor(from / source->duration) : 0;
        for (; time + (double)cycle * source->duration < to && (loops || cycle == 0); cycle++) {
            double at = time + (double)cycle * source->duration;
            if (at >= from) {
                bear_many(&birth, round((double)burst->count * step->rate), now - at, now - at);
            }
        }
    }
}
