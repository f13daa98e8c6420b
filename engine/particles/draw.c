// Draws each emitter in one call, from the farthest effect to the nearest, after the blended surfaces.
#include "asset/art_types.h"
#include "core/jobs.h"
#include "core/sort.h"
#include "particles/effects.h"
#include "render/drawing.h"
#include "render/gpu/pipeline.h"

#include <string.h>
#include <tarn/hierarchy.h>

#define COPY_BATCH 16384u
#define DEPTH_STEPS 2048u
#define MOST_SORT_RUNS 32u
#define LOOK_AHEAD 24u

TARN_SHADER(particles_vertex, .uniforms = 2);
TARN_SHADER(particles_fragment, .samplers = 3, .uniforms = 2);

typedef struct Batch {
    const TarnPlayingEffect *playing;
    uint32_t emitter;
    float distance;
    uint32_t first;
    SDL_GPUTextureSamplerBinding texture; // with no texture for a built-in sprite
} Batch;

// Mirrors the block Placing in particles.vert.
typedef struct Placing {
    TarnMat4 view_projection;
    TarnMat4 view;
    TarnMat4 to_world;
    TarnColor color;
    TarnColor color_variant;
    TarnVec2 size;
    TarnVec2 lifetime;
    TarnVec2 rotation;
    TarnVec2 spin;
    TarnVec3 eye;
    uint32_t orthographic;
    uint32_t columns;
    uint32_t rows;
    float frame_rate;
    uint32_t random_frame;
    uint32_t facing;
    float stretch;
    float pixel_size; // in metres, a metre away
} Placing;

// Mirrors the block Look in particles.frag.
typedef struct Look {
    uint32_t sprite;
    uint32_t textured;
    uint32_t additive;
    uint32_t lit;
    float softness;
} Look;

static struct {
    TarnGpuBuffer vertices;
    SDL_GPUTransferBuffer *transfer;
    size_t transfer_size;
    TARN_ARRAY(Batch) batches;
    TARN_ARRAY(uint32_t) places;
} shared = {.vertices.usage = SDL_GPU_BUFFERUSAGE_VERTEX};

static void release_shared(void) {
    tarn_gpu_buffer_free(&shared.vertices);
    SDL_ReleaseGPUTransferBuffer(tarn_gpu_device(), shared.transfer);
    shared.transfer = NULL;
    shared.transfer_size = 0;
    tarn_array_free(&shared.batches);
    tarn_array_free(&shared.places);
}

TARN_AT_LOAD(register_particle_buffers) {
    tarn_gpu_at_close(release_shared);
}

static const TarnEmitter *source_of(const Batch *batch) {
    return batch->playing->recipe->emitters[batch->emitter].source;
}

static TarnMat4 to_world(const Batch *batch) {
    return source_of(batch)->space == TARN_PARTICLES_LOCAL ? batch->playing->matrix : TARN_MAT4_IDENTITY;
}

static float scale_of(const TarnMat4 *matrix) {
    return (tarn_vec3_length(tarn_mat4_column(matrix, 0)) + tarn_vec3_length(tarn_mat4_column(matrix, 1)) +
            tarn_vec3_length(tarn_mat4_column(matrix, 2))) /
           3;
}

// False while it is still loading. One that has failed leaves the built-in sprite.
static bool find_texture(TarnEffects *effects, const TarnDrawing *drawing, Batch *batch) {
    TarnAssets *assets = tarn_world_assets(effects->world);
    TarnEmitterTexture *held = &batch->playing->recipe->textures[batch->emitter];
    if (!drawing->view->interactive || tarn_world_is_playing(effects->world)) {
        tarn_asset_wait(assets, held->handle, NULL);
    }
    const TarnTexture *texture = tarn_asset_data(assets, held->handle, &tarn_texture_type);
    if (texture && held->version != tarn_asset_version(assets, held->handle)) {
        if (!effects->holds_device) {
            tarn_gpu_retain();
            effects->holds_device = true;
        }
        tarn_shared_texture_release(held->shared);
        held->shared = tarn_shared_texture_acquire(texture, true);
        held->version = tarn_asset_version(assets, held->handle);
    }
    if (texture && held->shared) {
        batch->texture =
            (SDL_GPUTextureSamplerBinding){held->shared->texture.handle, tarn_gpu_sampler(texture->sampler, false)};
    }
    return tarn_asset_state(assets, held->handle) != TARN_ASSET_LOADING;
}

static bool is_in_view(const TarnDrawing *drawing, const Batch *batch) {
    const TarnSwarm *swarm = &batch->playing->swarms.items[batch->emitter];
    TarnMat4 matrix = to_world(batch);
    TarnAabb box = tarn_aabb_transform(swarm->bounds, &matrix);
    TarnVec3 center = tarn_aabb_center(box);
    float reach = batch->playing->recipe->emitters[batch->emitter].largest_size * scale_of(&batch->playing->matrix) +
                  swarm->top_speed * source_of(batch)->stretch * scale_of(&matrix);
    return tarn_frustum_sees_sphere(&drawing->frustum, center, tarn_vec3_distance(center, box.max) + reach);
}

static bool is_hidden(const TarnWorld *world, const TarnView *view, TarnEntity entity) {
    for (uint32_t i = 0; i < view->hidden_count; i++) {
        if (tarn_entity_is_within(world, entity, view->hidden[i])) {
            return true;
        }
    }
    return false;
}

static int compare_batches(const void *a, const void *b) {
    const Batch *first = a;
    const Batch *second = b;
    if (first->distance != second->distance) {
        return first->distance > second->distance ? -1 : 1;
    }
    return first->first < second->first ? -1 : first->first > second->first;
}

// Returns how many particles they hold.
static uint32_t gather_batches(TarnEffects *effects, const TarnDrawing *drawing) {
    uint32_t count = 0;
    shared.batches.count = 0;
    for (uint32_t i = 0; i < effects->playing.count; i++) {
        const TarnPlayingEffect *playing = &effects->playing.items[i];
        float distance = -tarn_mat4_point(&drawing->context.view, tarn_mat4_column(&playing->matrix, 3)).z;
        if (!(playing->settings.layers & drawing->lens.layers) || !isfinite(distance) ||
            is_hidden(effects->world, drawing->view, playing->entity)) {
            continue;
        }
        for (uint32_t emitter = 0; emitter < playing->swarms.count; emitter++) {
            Batch batch = {.playing = playing, .emitter = emitter, .distance = distance, .first = count};
            uint32_t living = playing->swarms.items[emitter].particles.count;
            if (living > 0 && is_in_view(drawing, &batch) && find_texture(effects, drawing, &batch)) {
                tarn_array_push(&shared.batches, batch);
                count += living;
            }
        }
    }
    if (count > 0) {
        tarn_sort(shared.batches.items, shared.batches.count, sizeof(Batch), compare_batches);
    }
    return count;
}

typedef struct Copy {
    const TarnParticle *from;
    TarnParticle *to;
    // For sorting.
    TarnVec3 axis;
    float start;
    uint32_t steps;
    uint32_t run_length;
    uint32_t *places; // for each run and step of depth: first a count, and then where the next one goes
} Copy;

static void copy_run(uint32_t begin, uint32_t end, void *context) {
    const Copy *copy = context;
    memcpy(copy->to + begin, copy->from + begin, (end - begin) * sizeof(TarnParticle));
}

static inline uint32_t depth_step(const Copy *copy, uint32_t index) {
    return (uint32_t)tarn_clamp(tarn_vec3_dot(copy->from[index].position, copy->axis) - copy->start, 0,
                                (float)(copy->steps - 1));
}

static void count_run(uint32_t begin, uint32_t end, void *context) {
    const Copy copy = *(const Copy *)context;
    uint32_t *counts = copy.places + (size_t)(begin / copy.run_length) * copy.steps;
    memset(counts, 0, copy.steps * sizeof *counts);
    for (uint32_t i = begin; i < end; i++) {
        counts[depth_step(&copy, i)]++;
    }
}

static void scatter_run(uint32_t begin, uint32_t end, void *context) {
    const Copy copy = *(const Copy *)context;
    uint32_t *places = copy.places + (size_t)(begin / copy.run_length) * copy.steps;
    for (uint32_t i = begin; i < end; i++) {
        // The places lie too far apart for the processor to foresee.
        __builtin_prefetch(copy.to + places[depth_step(&copy, i + LOOK_AHEAD < end ? i + LOOK_AHEAD : i)], 1);
        copy.to[places[depth_step(&copy, i)]++] = copy.from[i];
    }
}

// Turns the counts into places.
static void place_runs(const Copy *copy, uint32_t runs) {
    uint32_t next[DEPTH_STEPS + 1];
    uint32_t steps = copy->steps;
    memset(next, 0, (steps + 1) * sizeof *next);
    for (uint32_t run = 0; run < runs; run++) {
        for (uint32_t step = 0; step < steps; step++) {
            next[step + 1] += copy->places[run * steps + step];
        }
    }
    for (uint32_t step = 1; step < steps; step++) {
        next[step] += next[step - 1];
    }
    for (uint32_t run = 0; run < runs; run++) {
        for (uint32_t step = 0; step < steps; step++) {
            uint32_t found = copy->places[run * steps + step];
            copy->places[run * steps + step] = next[step];
            next[step] += found;
        }
    }
}

// A counting sort by depth, the farthest first, straight into the device's memory.
static void copy_sorted(Copy copy, const TarnSwarm *swarm, const TarnMat4 *to_view) {
    uint32_t count = swarm->particles.count;
    TarnAabb box = tarn_aabb_transform(swarm->bounds, to_view);
    copy.steps = count < DEPTH_STEPS / 16 ? DEPTH_STEPS / 4 : DEPTH_STEPS;
    float scale = (float)copy.steps / tarn_max(box.max.z - box.min.z, 1e-3f);
    copy.axis = tarn_vec3_scale(tarn_vec3(to_view->m[2], to_view->m[6], to_view->m[10]), scale);
    copy.start = (box.min.z - to_view->m[14]) * scale;
    copy.run_length = count / MOST_SORT_RUNS < COPY_BATCH ? COPY_BATCH : count / MOST_SORT_RUNS + 1;
    uint32_t runs = (count + copy.run_length - 1) / copy.run_length;
    tarn_array_reserve(&shared.places, (size_t)runs * copy.steps);
    copy.places = shared.places.items;
    tarn_jobs_parallel_for(count, copy.run_length, count_run, &copy);
    place_runs(&copy, runs);
    tarn_jobs_parallel_for(count, copy.run_length, scatter_run, &copy);
}

static bool upload(TarnRenderContext *context, uint32_t count) {
    size_t size = count * sizeof(TarnParticle);
    tarn_gpu_buffer_reserve(&shared.vertices, size);
    if (shared.transfer_size < size) {
        SDL_ReleaseGPUTransferBuffer(context->device, shared.transfer);
        shared.transfer = SDL_CreateGPUTransferBuffer(
            context->device, &(SDL_GPUTransferBufferCreateInfo){.usage = SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD,
                                                                .size = (uint32_t)(size + size / 2)});
        shared.transfer_size = shared.transfer ? size + size / 2 : 0;
    }
    TarnParticle *mapped = shared.transfer ? SDL_MapGPUTransferBuffer(context->device, shared.transfer, true) : NULL;
    if (!mapped) {
        return false;
    }
    for (const Batch *batch = shared.batches.items; batch < shared.batches.items + shared.batches.count; batch++) {
        const TarnSwarm *swarm = &batch->playing->swarms.items[batch->emitter];
        Copy copy = {.from = swarm->particles.items, .to = mapped + batch->first};
        if (source_of(batch)->blend == TARN_PARTICLES_ADDITIVE) {
            tarn_jobs_parallel_for(swarm->particles.count, COPY_BATCH, copy_run, &copy);
        } else {
            TarnMat4 matrix = to_world(batch);
            matrix = tarn_mat4_multiply(&context->view, &matrix);
            copy_sorted(copy, swarm, &matrix);
        }
    }
    SDL_UnmapGPUTransferBuffer(context->device, shared.transfer);
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(context->commands);
    SDL_UploadToGPUBuffer(pass, &(SDL_GPUTransferBufferLocation){shared.transfer, 0},
                          &(SDL_GPUBufferRegion){shared.vertices.handle, 0, (uint32_t)size}, false);
    SDL_EndGPUCopyPass(pass);
    return true;
}

static void draw_batch(TarnDrawing *drawing, SDL_GPURenderPass *pass, const Batch *batch,
                       SDL_GPUTextureSamplerBinding white) {
    TarnRenderContext *context = &drawing->context;
    const TarnEmitter *source = source_of(batch);
    TarnColor tint = batch->playing->settings.tint;
    float scale = scale_of(&batch->playing->matrix);
    Placing placing = {
        .view_projection = context->view_projection,
        .view = context->view,
        .to_world = to_world(batch),
        .color = {source->color.r * tint.r * source->intensity, source->color.g * tint.g * source->intensity,
                  source->color.b * tint.b * source->intensity, source->color.a * tint.a},
        .color_variant = source->color_variant,
        .size = {source->size.x * scale, source->size.y * scale},
        .lifetime = source->lifetime,
        .rotation = source->rotation,
        .spin = source->spin,
        .eye = context->eye,
        .orthographic = drawing->uniforms.orthographic,
        .columns = source->columns,
        .rows = source->rows,
        .frame_rate = source->frame_rate,
        .random_frame = source->random_frame,
        .facing = source->facing,
        .stretch = source->stretch,
        .pixel_size = 2 * drawing->uniforms.unproject.y / (float)context->height,
    };
    Look look = {source->sprite, batch->texture.texture != NULL, source->blend == TARN_PARTICLES_ADDITIVE, source->lit,
                 source->softness * scale};
    SDL_GPUTextureSamplerBinding textures[] = {tarn_gpu_nearest(context->depth), look.textured ? batch->texture : white,
                                               drawing->light_samplers[TARN_LIGHT_SKY_DIFFUSE]};
    SDL_BindGPUFragmentSamplers(pass, 0, textures, TARN_COUNT(textures));
    SDL_PushGPUVertexUniformData(context->commands, 0, &placing, sizeof placing);
    SDL_PushGPUVertexUniformData(context->commands, 1, &batch->playing->recipe->emitters[batch->emitter].tables,
                                 sizeof(TarnLifeTables));
    SDL_PushGPUFragmentUniformData(context->commands, 1, &look, sizeof look);
    SDL_DrawGPUPrimitives(pass, 4, batch->playing->swarms.items[batch->emitter].particles.count, 0, batch->first);
    context->draw_calls++;
}

static const SDL_GPUVertexBufferDescription vertex_buffer = {.pitch = sizeof(TarnParticle),
                                                             .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE};
static const SDL_GPUVertexAttribute attributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(TarnParticle, position)},
    {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(TarnParticle, velocity)},
    {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_UINT, offsetof(TarnParticle, seed)},
};
static const SDL_GPUVertexInputState vertex_input = {&vertex_buffer, 1, attributes, TARN_COUNT(attributes)};

// The shader compares depths itself, since it reads them for soft edges.
static const TarnPipeline pipeline = {
    .vertex = &particles_vertex,
    .fragment = &particles_fragment,
    .input = &vertex_input,
    .colors = {TARN_COLOR_FORMAT},
    .blend = TARN_BLEND_PREMULTIPLIED,
    .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
};

static void draw_particles(TarnWorld *world, const TarnFrame *frame) {
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnRenderContext *context = &drawing->context;
    uint32_t count = tarn_drawing_is_lit(drawing) ? gather_batches(tarn_effects_refresh(world), drawing) : 0;
    if (count == 0) {
        return;
    }
    SDL_GPUTextureSamplerBinding white = tarn_gpu_nearest(tarn_gpu_white());
    if (!upload(context, count)) {
        return;
    }
    SDL_GPURenderPass *pass = tarn_gpu_resume_pass(context->commands, context->color, NULL);
    if (tarn_gpu_bind_pipeline(pass, &pipeline)) {
        SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){shared.vertices.handle, 0}, 1);
        SDL_PushGPUFragmentUniformData(context->commands, 0, &drawing->uniforms, sizeof drawing->uniforms);
        for (uint32_t i = 0; i < shared.batches.count; i++) {
            draw_batch(drawing, pass, &shared.batches.items[i], white);
        }
    }
    SDL_EndGPURenderPass(pass);
}

TARN_SYSTEM(draw_particles, .phase = TARN_PHASE_RENDER_TRANSPARENT, .after = {"transparent"}, .run = draw_particles);
