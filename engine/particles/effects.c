#include "particles/effects.h"

#include "core/bytes.h"
#include "core/jobs.h"
#include "ecs/module.h"
#include "ecs/value.h"
#include "particles/recipes.h"

#include <string.h>
#include <tarn/hierarchy.h>
#include <tarn/transform.h>

#define LONGEST_STEP (1 / 29.0f)
#define MOST_STEPS 60
#define SEEK_STEP (1 / 30.0f)
#define SEEK_SEED 1
// An entity that goes farther in one frame has jumped, and leaves no trail on the way.
#define LONGEST_TRAVEL 10
// Waking the workers costs more than this many particles do.
#define FEW_PARTICLES 16384
// Each emitter is compared with each of these, and nobody watches more effects at once.
#define MOST_PREVIEWED 64u
// How far into the lives of its particles a one-shot effect is shown in Edit.
#define STILL_MOMENT 0.35f

static void resize_swarms(TarnEffects *effects, TarnPlayingEffect *playing, uint32_t count) {
    while (playing->swarms.count > count) {
        TarnSwarm *swarm = &playing->swarms.items[--playing->swarms.count];
        effects->particle_count -= swarm->particles.count;
        tarn_array_free(&swarm->particles);
    }
    while (playing->swarms.count < count) {
        TarnId seed = tarn_hash_pair(tarn_number_key(playing->seed), tarn_number_key(playing->swarms.count));
        tarn_array_push(&playing->swarms,
                        (TarnSwarm){.random = {seed.low}, .noise_time = (double)(playing->seed % 100)});
    }
}

static TarnId entity_key(TarnEntity entity) {
    return tarn_number_key((uint64_t)entity.generation << 32 | entity.index);
}

static void drop(TarnEffects *effects, uint32_t index) {
    TarnPlayingEffect *playing = &effects->playing.items[index];
    TarnEntity entity = playing->entity;
    resize_swarms(effects, playing, 0);
    tarn_array_free(&playing->swarms);
    *playing = effects->playing.items[--effects->playing.count];
    if (!tarn_entity_is_null(playing->entity)) {
        tarn_map_put(&effects->playing_by_entity, entity_key(playing->entity), index);
    }
    tarn_map_remove(&effects->playing_by_entity, entity_key(entity));
}

static void *create_effects(TarnWorld *world) {
    TarnEffects *effects = TARN_NEW(TarnEffects);
    effects->world = world;
    effects->emitters = tarn_query_create(
        world, &(TarnQueryDescription){.terms = {TARN_READ(TarnParticleEmitter), TARN_READ(TarnWorldTransform)}});
    return effects;
}

static void drop_all(TarnEffects *effects) {
    while (effects->playing.count > 0) {
        drop(effects, effects->playing.count - 1);
    }
}

static void destroy_effects(void *state) {
    TarnEffects *effects = state;
    drop_all(effects);
    tarn_recipes_free(effects);
    if (effects->holds_device) {
        tarn_gpu_release();
    }
    tarn_array_free(&effects->playing);
    tarn_map_free(&effects->playing_by_entity);
    tarn_array_free(&effects->previewed);
    tarn_free(effects);
}

// Particles are only drawn, so they are in no hash. They are saved so that a rewound step looks as it did.
static void save_effects(void *state, TarnBuffer *bytes) {
    const TarnEffects *effects = state;
    TARN_WRITE_BYTES(bytes, effects->frame);
    for (uint32_t i = 0; i < effects->playing.count; i++) {
        const TarnPlayingEffect *playing = &effects->playing.items[i];
        TarnAssetRef reference = playing->recipe ? playing->recipe->reference : (TarnAssetRef){0};
        TARN_WRITE_BYTES(bytes, *playing);
        TARN_WRITE_BYTES(bytes, reference);
        for (uint32_t j = 0; j < playing->swarms.count; j++) {
            const TarnSwarm *swarm = &playing->swarms.items[j];
            TARN_WRITE_BYTES(bytes, *swarm);
            tarn_buffer_append(bytes, swarm->particles.items, swarm->particles.count * sizeof(TarnParticle));
        }
    }
}

static TarnSwarm read_swarm(TarnByteReader *reader) {
    TarnSwarm swarm;
    TARN_READ_BYTES(reader, swarm);
    uint32_t count = swarm.particles.count;
    const char *particles = tarn_bytes_take(reader, count * sizeof(TarnParticle));
    memset(&swarm.particles, 0, sizeof swarm.particles);
    if (particles && count > 0) {
        tarn_array_reserve(&swarm.particles, count);
        memcpy(swarm.particles.items, particles, count * sizeof(TarnParticle));
        swarm.particles.count = count;
    }
    return swarm;
}

static void restore_effect(TarnEffects *effects, TarnByteReader *reader) {
    TarnPlayingEffect playing;
    TarnAssetRef reference;
    TARN_READ_BYTES(reader, playing);
    TARN_READ_BYTES(reader, reference);
    uint32_t swarm_count = playing.swarms.count;
    memset(&playing.swarms, 0, sizeof playing.swarms);
    for (uint32_t i = 0; i < swarm_count; i++) {
        TarnSwarm swarm = read_swarm(reader);
        effects->particle_count += swarm.particles.count;
        tarn_array_push(&playing.swarms, swarm);
    }
    if (playing.recipe) {
        playing.recipe = tarn_recipe_for(effects, reference);
        resize_swarms(effects, &playing, playing.recipe->emitter_count);
    }
    if (!tarn_entity_is_null(playing.entity)) {
        tarn_map_put(&effects->playing_by_entity, entity_key(playing.entity), effects->playing.count);
    }
    tarn_array_push(&effects->playing, playing);
}

static bool restore_effects(void *state, const char *bytes, size_t size, TarnError *error) {
    TarnEffects *effects = state;
    TarnByteReader reader = {.next = bytes, .left = size};
    drop_all(effects);
    TARN_READ_BYTES(&reader, effects->frame);
    while (reader.left > 0 && !reader.failed) {
        restore_effect(effects, &reader);
    }
    return !reader.failed || tarn_fail(error, "the saved state of the particles is cut short");
}

static const TarnModule particles_module = {.name = "particles",
                                            .create = create_effects,
                                            .destroy = destroy_effects,
                                            .save = save_effects,
                                            .restore = restore_effects};

static TarnPlayingEffect *playing_for(TarnEffects *effects, TarnEntity entity) {
    const uint64_t *index = tarn_map_find(&effects->playing_by_entity, entity_key(entity));
    if (index) {
        return &effects->playing.items[*index];
    }
    tarn_map_put(&effects->playing_by_entity, entity_key(entity), effects->playing.count);
    tarn_array_push(
        &effects->playing,
        (TarnPlayingEffect){.entity = entity, .seed = tarn_entity_id(effects->world, entity).low, .must_start = true});
    return &effects->playing.items[effects->playing.count - 1];
}

static uint32_t step_count(float seconds) {
    return (uint32_t)tarn_clamp(ceilf(seconds / LONGEST_STEP), 1, MOST_STEPS);
}

// `is_moving` says that the first step's move has been made.
static void run_steps(TarnEffects *effects, TarnPlayingEffect *playing, uint32_t index, float seconds, bool is_moving) {
    uint32_t steps = step_count(seconds);
    TarnSwarm *swarm = &playing->swarms.items[index];
    TarnSwarmStep step = {.delta = seconds / (float)steps,
                          .matrix = playing->matrix,
                          .travel = tarn_vec3_scale(playing->travel, 1 / (float)steps),
                          .rate = playing->settings.emitting ? playing->settings.rate : 0,
                          .once = playing->once,
                          .extra = playing->extra,
                          .world_count = &effects->particle_count};
    for (uint32_t left = steps; left-- > 0;) {
        step.matrix.m[12] = playing->matrix.m[12] - step.travel.x * (float)left;
        step.matrix.m[13] = playing->matrix.m[13] - step.travel.y * (float)left;
        step.matrix.m[14] = playing->matrix.m[14] - step.travel.z * (float)left;
        if (!is_moving) {
            effects->particle_count -= swarm->particles.count;
            tarn_swarm_move(swarm, &playing->recipe->emitters[index], &step);
            effects->particle_count += swarm->particles.count;
        }
        tarn_swarm_emit(swarm, &playing->recipe->emitters[index], &step);
        step.extra = 0;
        is_moving = false;
    }
}

static void advance_swarm(TarnEffects *effects, TarnPlayingEffect *playing, uint32_t index, float seconds) {
    run_steps(effects, playing, index, seconds, false);
}

static float longest_life(const TarnEmitter *source) {
    return tarn_max(source->lifetime.x, source->lifetime.y);
}

static float still_moment(const TarnRecipe *recipe) {
    float total = 0;
    for (uint32_t i = 0; i < recipe->emitter_count; i++) {
        total += 1 / longest_life(recipe->emitters[i].source);
    }
    return STILL_MOMENT * (float)recipe->emitter_count / total;
}

// A prewarmed start would double the particles that still live, so then it is a plain one.
static void start(TarnEffects *effects, TarnPlayingEffect *playing, bool as_still) {
    uint32_t extra = playing->extra;
    playing->extra = 0;
    playing->travel = tarn_vec3(0, 0, 0);
    playing->must_start = false;
    for (uint32_t i = 0; i < playing->swarms.count; i++) {
        const TarnEmitter *source = playing->recipe->emitters[i].source;
        TarnSwarm *swarm = &playing->swarms.items[i];
        bool is_first = swarm->clock == 0;
        swarm->clock = 0;
        swarm->owed = 0;
        if (source->loop && (as_still || (source->prewarm && is_first && !playing->once))) {
            swarm->clock = source->delay;
            advance_swarm(effects, playing, i,
                          longest_life(source) * (source->bursts.count > 0 && as_still ? 1.35f : 1));
        } else if (as_still) {
            advance_swarm(effects, playing, i, still_moment(playing->recipe));
        }
    }
    playing->extra = extra;
}

static bool is_previewed(const TarnEffects *effects, TarnEntity entity) {
    for (uint32_t i = 0; i < effects->previewed.count; i++) {
        if (tarn_entity_is_within(effects->world, entity, effects->previewed.items[i])) {
            return true;
        }
    }
    return false;
}

static bool same_matrix(const TarnMat4 *a, const TarnMat4 *b) {
    for (size_t i = 0; i < TARN_COUNT(a->m); i++) {
        if (a->m[i] != b->m[i]) {
            return false;
        }
    }
    return true;
}

static void follow(TarnEffects *effects, TarnEntity entity, const TarnParticleEmitter *settings,
                   const TarnMat4 *matrix) {
    TarnPlayingEffect *playing = playing_for(effects, entity);
    bool is_new = !playing->recipe || !tarn_asset_ref_equal(playing->recipe->reference, settings->effect);
    playing->recipe = is_new ? tarn_recipe_for(effects, settings->effect) : playing->recipe;
    bool has_changed = playing->recipe_version != playing->recipe->version ||
                       playing->settings.rate != settings->rate || playing->settings.emitting != settings->emitting ||
                       !same_matrix(&playing->matrix, matrix);
    bool as_still =
        !tarn_world_is_playing(effects->world) && (is_new || (has_changed && !is_previewed(effects, entity)));
    TarnVec3 travel = tarn_vec3_subtract(tarn_mat4_column(matrix, 3), tarn_mat4_column(&playing->matrix, 3));
    playing->travel =
        tarn_vec3_length(travel) < LONGEST_TRAVEL ? tarn_vec3_add(playing->travel, travel) : tarn_vec3(0, 0, 0);
    playing->must_start |= is_new || as_still || (settings->emitting && !playing->settings.emitting);
    playing->settings = *settings;
    playing->matrix = *matrix;
    playing->recipe_version = playing->recipe->version;
    playing->last_seen = effects->update;
    if (is_new || as_still) {
        resize_swarms(effects, playing, 0);
    }
    resize_swarms(effects, playing, playing->recipe->emitter_count);
    if (playing->must_start) {
        start(effects, playing, as_still);
    }
}

static bool is_over(const TarnPlayingEffect *playing) {
    for (uint32_t i = 0; i < playing->swarms.count; i++) {
        const TarnEmitter *source = playing->recipe->emitters[i].source;
        const TarnSwarm *swarm = &playing->swarms.items[i];
        bool has_more = (source->loop && !playing->once) || swarm->clock < source->delay + source->duration;
        if (swarm->particles.count > 0 || (playing->settings.emitting && has_more)) {
            return false;
        }
    }
    return true;
}

// What a destroyed entity has given off lives on, as the trail of a rocket should. A disabled one's goes at once.
static void let_go(TarnEffects *effects, uint32_t index) {
    TarnPlayingEffect *playing = &effects->playing.items[index];
    if (!playing->recipe || !tarn_world_is_playing(effects->world) ||
        tarn_entity_is_alive(effects->world, playing->entity)) {
        drop(effects, index);
        return;
    }
    tarn_map_remove(&effects->playing_by_entity, entity_key(playing->entity));
    playing->entity = TARN_NO_ENTITY;
    playing->settings.emitting = false;
    resize_swarms(effects, playing, playing->recipe->emitter_count);
}

TarnEffects *tarn_effects_refresh(TarnWorld *world) {
    TarnEffects *effects = tarn_world_module(world, &particles_module);
    effects->update++;
    tarn_recipes_follow_assets(effects);
    for (TarnRows rows = tarn_query_rows(effects->emitters); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            follow(effects, rows.entities[i], &tarn_column(&rows, TarnParticleEmitter)[i],
                   &tarn_column(&rows, TarnWorldTransform)[i].matrix);
        }
    }
    for (uint32_t i = effects->playing.count; i-- > 0;) {
        TarnPlayingEffect *playing = &effects->playing.items[i];
        if (tarn_entity_is_null(playing->entity)) {
            resize_swarms(effects, playing, playing->recipe->emitter_count);
            if (is_over(playing)) {
                drop(effects, i);
            }
        } else if (playing->last_seen != effects->update) {
            let_go(effects, i);
        }
    }
    return effects;
}

static bool is_held(const TarnEffects *effects, const TarnPlayingEffect *playing) {
    return !tarn_world_is_playing(effects->world) && !tarn_entity_is_null(playing->entity) &&
           !is_previewed(effects, playing->entity);
}

static float seconds_of(const TarnEffects *effects, const TarnPlayingEffect *playing) {
    return effects->delta * tarn_clamp(playing->settings.speed, 0, 16);
}

static uint32_t due_swarms(const TarnEffects *effects, const TarnPlayingEffect *playing) {
    return seconds_of(effects, playing) > 0 || playing->extra > 0 ? playing->swarms.count : 0;
}

static void move_effects(uint32_t begin, uint32_t end, void *context) {
    const TarnEffects *effects = context;
    for (TarnPlayingEffect *playing = effects->playing.items + begin; begin < end; begin++, playing++) {
        float seconds = seconds_of(effects, playing);
        TarnSwarmStep step = {.delta = seconds / (float)step_count(seconds), .matrix = playing->matrix};
        uint32_t count = is_held(effects, playing) ? 0 : due_swarms(effects, playing);
        for (uint32_t i = 0; i < count; i++) {
            tarn_swarm_move(&playing->swarms.items[i], &playing->recipe->emitters[i], &step);
        }
    }
}

static void move_all_effects(TarnEffects *effects) {
    uint32_t count = effects->playing.count;
    tarn_jobs_parallel_for(count, effects->particle_count > FEW_PARTICLES ? count / 64 + 1 : count, move_effects,
                           effects);
    effects->particle_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < effects->playing.items[i].swarms.count; j++) {
            effects->particle_count += effects->playing.items[i].swarms.items[j].particles.count;
        }
    }
}

// Births stay on this thread, since they share the world's limit.
static void advance_particles(TarnWorld *world, const TarnFrame *frame) {
    TarnEffects *effects = tarn_effects_refresh(world);
    bool is_game = tarn_world_is_playing(world);
    effects->frame++;
    effects->delta = frame->delta;
    move_all_effects(effects);
    for (uint32_t i = 0; i < effects->playing.count; i++) {
        TarnPlayingEffect *playing = &effects->playing.items[i];
        playing->recipe->last_used = effects->frame;
        if (is_held(effects, playing)) {
            continue;
        }
        for (uint32_t j = 0; j < due_swarms(effects, playing); j++) {
            run_steps(effects, playing, j, seconds_of(effects, playing), true);
        }
        playing->extra = 0;
        playing->travel = tarn_vec3(0, 0, 0);
        playing->must_start = !is_game && is_over(playing);
    }
    tarn_recipes_drop_idle(effects);
}

TARN_SYSTEM(advance_particles, .phase = TARN_PHASE_EFFECTS, .run = advance_particles);

void tarn_particles_restart(TarnWorld *world, TarnEntity entity) {
    if (tarn_has(world, entity, TarnParticleEmitter)) {
        playing_for(tarn_world_module(world, &particles_module), entity)->must_start = true;
    }
}

void tarn_particles_burst(TarnWorld *world, TarnEntity entity, uint32_t count) {
    if (tarn_has(world, entity, TarnParticleEmitter)) {
        TarnPlayingEffect *playing = playing_for(tarn_world_module(world, &particles_module), entity);
        playing->extra = count < TARN_MAX_PARTICLES - playing->extra ? playing->extra + count : TARN_MAX_PARTICLES;
    }
}

bool tarn_particles_spawn(TarnWorld *world, TarnAssetRef effect, TarnVec3 position, TarnQuat rotation,
                          TarnError *error) {
    if (!tarn_asset_require(tarn_world_assets(world), effect, &tarn_particles_type, error)) {
        return false;
    }
    TarnEffects *effects = tarn_world_module(world, &particles_module);
    TarnPlayingEffect playing = {.settings = *(const TarnParticleEmitter *)TARN_ID(TarnParticleEmitter)->type.defaults,
                                 .recipe = tarn_recipe_for(effects, effect),
                                 .matrix =
                                     tarn_mat4_compose(position, tarn_quat_normalize(rotation), tarn_vec3(1, 1, 1)),
                                 .seed = effects->frame << 20 ^ effects->playing.count,
                                 .once = true};
    tarn_array_push(&effects->playing, playing);
    return true;
}

void tarn_particles_drop_loose(TarnWorld *world) {
    TarnEffects *effects = tarn_world_find_module(world, &particles_module);
    for (uint32_t i = effects ? effects->playing.count : 0; i-- > 0;) {
        if (!tarn_entity_is_alive(world, effects->playing.items[i].entity)) {
            drop(effects, i);
        }
    }
}

uint32_t tarn_particles_count(TarnWorld *world, TarnEntity entity) {
    const TarnEffects *effects = tarn_effects_refresh(world);
    if (tarn_entity_is_null(entity)) {
        return effects->particle_count;
    }
    const uint64_t *index = tarn_map_find(&effects->playing_by_entity, entity_key(entity));
    uint32_t count = 0;
    for (uint32_t i = 0; index && i < effects->playing.items[*index].swarms.count; i++) {
        count += effects->playing.items[*index].swarms.items[i].particles.count;
    }
    return count;
}

TarnAabb tarn_particles_bounds(TarnWorld *world) {
    const TarnEffects *effects = tarn_effects_refresh(world);
    TarnAabb bounds = TARN_AABB_EMPTY;
    for (uint32_t i = 0; i < effects->playing.count; i++) {
        const TarnPlayingEffect *playing = &effects->playing.items[i];
        for (uint32_t j = 0; j < playing->swarms.count; j++) {
            const TarnBakedEmitter *emitter = &playing->recipe->emitters[j];
            const TarnSwarm *swarm = &playing->swarms.items[j];
            if (swarm->particles.count > 0) {
                TarnVec3 reach = tarn_vec3_scale(tarn_vec3(1, 1, 1), emitter->largest_size / 4);
                TarnAabb box = {tarn_vec3_subtract(swarm->bounds.min, reach), tarn_vec3_add(swarm->bounds.max, reach)};
                bool is_local = emitter->source->space == TARN_PARTICLES_LOCAL;
                bounds = tarn_aabb_union(bounds, is_local ? tarn_aabb_transform(box, &playing->matrix) : box);
            }
        }
    }
    return bounds;
}

uint64_t tarn_particles_preview(TarnWorld *world, const TarnEntity *entities, uint32_t count) {
    TarnEffects *effects = tarn_effects_refresh(world);
    effects->previewed.count = 0;
    for (uint32_t i = count > MOST_PREVIEWED ? count - MOST_PREVIEWED : 0; i < count; i++) {
        tarn_array_push(&effects->previewed, entities[i]);
    }
    for (uint32_t i = 0; i < effects->playing.count && !tarn_world_is_playing(world) && count > 0; i++) {
        const TarnPlayingEffect *playing = &effects->playing.items[i];
        if (playing->recipe && is_previewed(effects, playing->entity) &&
            (playing->settings.emitting || !is_over(playing))) {
            return effects->frame + 1;
        }
    }
    return 0;
}

static TarnPlayingEffect *find_playing(const TarnEffects *effects, TarnEntity entity) {
    const uint64_t *index = tarn_map_find(&effects->playing_by_entity, entity_key(entity));
    return index ? &effects->playing.items[*index] : NULL;
}

void tarn_particles_step(TarnWorld *world, TarnEntity entity, float seconds, uint32_t hidden) {
    TarnEffects *effects = tarn_effects_refresh(world);
    TarnPlayingEffect *playing = find_playing(effects, entity);
    uint32_t whole_steps = (uint32_t)(seconds / SEEK_STEP);
    for (uint32_t i = 0; playing && i < playing->swarms.count; i++) {
        if (hidden & 1u << i) {
            effects->particle_count -= playing->swarms.items[i].particles.count;
            playing->swarms.items[i].particles.count = 0;
            continue;
        }
        // Steps of one length, so that near moments look alike.
        for (uint32_t step = 0; step < whole_steps; step++) {
            advance_swarm(effects, playing, i, SEEK_STEP);
        }
        float rest = seconds - (float)whole_steps * SEEK_STEP;
        if (rest > 0) {
            advance_swarm(effects, playing, i, rest);
        }
    }
}

void tarn_particles_seek(TarnWorld *world, TarnEntity entity, float seconds, uint32_t hidden) {
    TarnEffects *effects = tarn_effects_refresh(world);
    TarnPlayingEffect *playing = find_playing(effects, entity);
    if (playing) {
        playing->seed = SEEK_SEED;
        resize_swarms(effects, playing, 0);
        resize_swarms(effects, playing, playing->recipe->emitter_count);
        start(effects, playing, false);
        tarn_particles_step(world, entity, seconds, hidden);
    }
}

uint64_t tarn_particles_version(TarnWorld *world, TarnEntity entity) {
    const TarnPlayingEffect *playing = find_playing(tarn_effects_refresh(world), entity);
    return playing ? playing->recipe_version : 0;
}

uint32_t tarn_particles_emitter_count(TarnWorld *world, TarnEntity entity, uint32_t emitter) {
    const TarnPlayingEffect *playing = find_playing(tarn_effects_refresh(world), entity);
    return playing && emitter < playing->swarms.count ? playing->swarms.items[emitter].particles.count : 0;
}
