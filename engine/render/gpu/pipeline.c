#include "render/gpu/pipeline.h"

#include "core/hash.h"

TARN_SHADER(fullscreen_vertex, .uniforms = 0);
TARN_SHADER(empty_fragment, .uniforms = 0);

// Both are NULL for one that failed.
typedef struct Entry {
    TarnId key;
    uint64_t fragment;
    SDL_GPUGraphicsPipeline *graphics;
    SDL_GPUComputePipeline *compute;
} Entry;

static struct {
    TARN_ARRAY(Entry) entries;
    TarnMap by_key;
} cache;

static void release_entry(const Entry *entry) {
    SDL_ReleaseGPUGraphicsPipeline(tarn_gpu_device(), entry->graphics);
    SDL_ReleaseGPUComputePipeline(tarn_gpu_device(), entry->compute);
}

static void release_cache(void) {
    for (uint32_t i = 0; i < cache.entries.count; i++) {
        release_entry(&cache.entries.items[i]);
    }
    tarn_array_free(&cache.entries);
    tarn_map_free(&cache.by_key);
}

TARN_AT_LOAD(register_cache) {
    tarn_gpu_at_close(release_cache);
}

void tarn_gpu_forget_shader(uint64_t identity) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cache.entries.count; i++) {
        Entry entry = cache.entries.items[i];
        if (entry.fragment == identity) {
            release_entry(&entry);
            tarn_map_remove(&cache.by_key, entry.key);
        } else {
            tarn_map_put(&cache.by_key, entry.key, kept);
            cache.entries.items[kept++] = entry;
        }
    }
    cache.entries.count = kept;
}

static const Entry *find_entry(TarnId key) {
    const uint64_t *index = tarn_map_find(&cache.by_key, key);
    return index ? &cache.entries.items[*index] : NULL;
}

static const Entry *add_entry(Entry entry, const TarnShader *shader) {
    if (!entry.graphics && !entry.compute) {
        tarn_log(TARN_LOG_ERROR, "The graphics device refused the shader %s: %s", shader->name, SDL_GetError());
    }
    tarn_map_put(&cache.by_key, entry.key, cache.entries.count);
    tarn_array_push(&cache.entries, entry);
    return &cache.entries.items[cache.entries.count - 1];
}

static uint64_t identity_of(const TarnShader *shader) {
    return shader->identity ? shader->identity : (uintptr_t)shader->code;
}

static SDL_GPUShader *create_shader(const TarnShader *shader, SDL_GPUShaderStage stage) {
    SDL_GPUShaderCreateInfo info = {
        .code = shader->code,
        .code_size = *shader->size,
        .entrypoint = "main",
        .format = SDL_GPU_SHADERFORMAT_SPIRV,
        .stage = stage,
        .num_samplers = shader->samplers,
        .num_storage_buffers = shader->buffers,
        .num_uniform_buffers = shader->uniforms,
    };
    return SDL_CreateGPUShader(tarn_gpu_device(), &info);
}

static SDL_GPUColorTargetBlendState blend_state(TarnBlend blend) {
    SDL_GPUBlendFactor kept =
        blend == TARN_BLEND_ADD ? SDL_GPU_BLENDFACTOR_ONE : SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    return (SDL_GPUColorTargetBlendState){
        .enable_blend = blend != TARN_BLEND_NONE,
        .src_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_color_blendfactor = kept,
        .color_blend_op = SDL_GPU_BLENDOP_ADD,
        .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_alpha_blendfactor = kept,
        .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
    };
}

static SDL_GPUGraphicsPipeline *create_graphics(const TarnPipeline *pipeline, const TarnShader *vertex,
                                                const TarnShader *fragment) {
    SDL_GPUColorTargetDescription colors[TARN_COUNT(pipeline->colors)];
    uint32_t color_count = 0;
    for (; color_count < TARN_COUNT(colors) && pipeline->colors[color_count]; color_count++) {
        colors[color_count] =
            (SDL_GPUColorTargetDescription){pipeline->colors[color_count], blend_state(pipeline->blend)};
    }
    SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = create_shader(vertex, SDL_GPU_SHADERSTAGE_VERTEX),
        .fragment_shader = create_shader(fragment, SDL_GPU_SHADERSTAGE_FRAGMENT),
        .vertex_input_state = pipeline->input ? *pipeline->input : (SDL_GPUVertexInputState){0},
        .primitive_type = pipeline->primitive,
        .rasterizer_state.fill_mode = pipeline->fill,
        .rasterizer_state.cull_mode = pipeline->cull,
        .rasterizer_state.front_face = pipeline->front,
        .rasterizer_state.enable_depth_clip = !pipeline->clamp_depth,
        .rasterizer_state.enable_depth_bias = pipeline->slope_bias != 0,
        .rasterizer_state.depth_bias_slope_factor = pipeline->slope_bias,
        .depth_stencil_state.compare_op =
            pipeline->depth == TARN_DEPTH_REPLACE ? SDL_GPU_COMPAREOP_ALWAYS : SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
        .depth_stencil_state.enable_depth_test = pipeline->depth != TARN_DEPTH_IGNORE,
        .depth_stencil_state.enable_depth_write = pipeline->depth >= TARN_DEPTH_WRITE,
        .target_info.color_target_descriptions = colors,
        .target_info.num_color_targets = color_count,
        .target_info.depth_stencil_format = pipeline->depth_format,
        .target_info.has_depth_stencil_target = pipeline->depth_format != SDL_GPU_TEXTUREFORMAT_INVALID,
    };
    SDL_GPUGraphicsPipeline *created = NULL;
    if (info.vertex_shader && info.fragment_shader) {
        created = SDL_CreateGPUGraphicsPipeline(tarn_gpu_device(), &info);
    }
    SDL_ReleaseGPUShader(tarn_gpu_device(), info.vertex_shader);
    SDL_ReleaseGPUShader(tarn_gpu_device(), info.fragment_shader);
    return created;
}

bool tarn_gpu_bind_pipeline(SDL_GPURenderPass *pass, const TarnPipeline *pipeline) {
    const TarnShader *vertex = pipeline->vertex ? pipeline->vertex : &fullscreen_vertex;
    const TarnShader *fragment = pipeline->fragment ? pipeline->fragment : &empty_fragment;
    const uint64_t parts[] = {identity_of(vertex),
                              identity_of(fragment),
                              (uintptr_t)pipeline->input,
                              pipeline->colors[0],
                              pipeline->colors[1],
                              pipeline->colors[2],
                              pipeline->colors[3],
                              pipeline->depth_format,
                              pipeline->depth,
                              pipeline->blend,
                              pipeline->primitive,
                              pipeline->cull,
                              pipeline->front,
                              pipeline->fill,
                              pipeline->clamp_depth,
                              (uint64_t)(int64_t)(pipeline->slope_bias * 1024)};
    TarnId key = tarn_hash_bytes(parts, sizeof parts);
    const Entry *entry = find_entry(key);
    if (!entry) {
        entry =
            add_entry((Entry){key, identity_of(fragment), create_graphics(pipeline, vertex, fragment), NULL}, fragment);
    }
    if (entry->graphics) {
        SDL_BindGPUGraphicsPipeline(pass, entry->graphics);
    }
    return entry->graphics != NULL;
}

SDL_GPURenderPass *tarn_gpu_resume_pass(SDL_GPUCommandBuffer *commands, SDL_GPUTexture *color, SDL_GPUTexture *depth) {
    SDL_GPUColorTargetInfo color_target = {.texture = color};
    SDL_GPUDepthStencilTargetInfo depth_target = {
        .texture = depth,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
        .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
    };
    return tarn_gpu_begin_pass(commands, &color_target, color ? 1 : 0, depth ? &depth_target : NULL);
}

static SDL_GPUComputePipeline *compute_pipeline(const TarnShader *shader, uint32_t group_width, uint32_t group_height) {
    TarnId key = tarn_number_key(identity_of(shader));
    const Entry *entry = find_entry(key);
    if (!entry) {
        SDL_GPUComputePipelineCreateInfo info = {
            .code = shader->code,
            .code_size = *shader->size,
            .entrypoint = "main",
            .format = SDL_GPU_SHADERFORMAT_SPIRV,
            .num_samplers = shader->samplers,
            .num_readonly_storage_buffers = shader->buffers,
            .num_readwrite_storage_textures = shader->written_textures,
            .num_readwrite_storage_buffers = shader->written_buffers,
            .num_uniform_buffers = shader->uniforms,
            .threadcount_x = group_width,
            .threadcount_y = group_height,
            .threadcount_z = 1,
        };
        entry =
            add_entry((Entry){.key = key, .compute = SDL_CreateGPUComputePipeline(tarn_gpu_device(), &info)}, shader);
    }
    return entry->compute;
}

void tarn_gpu_dispatch(SDL_GPUCommandBuffer *commands, const TarnDispatch *dispatch) {
    const TarnShader *shader = dispatch->shader;
    uint32_t group_width = shader->group[0] ? shader->group[0] : 8;
    uint32_t group_height = shader->group[0] ? shader->group[1] : 8;
    SDL_GPUComputePipeline *pipeline = compute_pipeline(shader, group_width, group_height);
    if (!pipeline || dispatch->width == 0 || dispatch->height == 0) {
        return;
    }
    SDL_GPUStorageBufferReadWriteBinding written[TARN_COUNT(dispatch->written_buffers)];
    for (uint32_t i = 0; i < TARN_COUNT(written); i++) {
        written[i] = (SDL_GPUStorageBufferReadWriteBinding){.buffer = dispatch->written_buffers[i]};
    }
    tarn_gpu_flush_uploads();
    SDL_GPUComputePass *pass = SDL_BeginGPUComputePass(commands, dispatch->written_textures, shader->written_textures,
                                                       written, shader->written_buffers);
    SDL_BindGPUComputePipeline(pass, pipeline);
    SDL_BindGPUComputeSamplers(pass, 0, dispatch->samplers, shader->samplers);
    SDL_BindGPUComputeStorageBuffers(pass, 0, dispatch->buffers, shader->buffers);
    for (uint32_t i = 0; i < shader->uniforms; i++) {
        SDL_PushGPUComputeUniformData(commands, i, dispatch->uniforms[i].data, dispatch->uniforms[i].size);
    }
    SDL_DispatchGPUCompute(pass, (dispatch->width + group_width - 1) / group_width,
                           (dispatch->height + group_height - 1) / group_height, 1);
    SDL_EndGPUComputePass(pass);
}
