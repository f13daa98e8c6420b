// The sky behind the scene, and the two cube maps with which it lights the scene.
#include "asset/art_types.h"
#include "render/drawing.h"

TARN_SHADER(sky_fragment, .samplers = 1, .uniforms = 2);
TARN_SHADER(sky_filter_fragment, .samplers = 1, .uniforms = 2);

enum {
    SMALLEST_SIDE = 8,
    DIFFUSE_SIDE = 16,
};

// Mirrors shaders/sky.glsl.
typedef struct SkyUniforms {
    TarnVec4 top;     // and the intensity
    TarnVec4 horizon; // and the rotation
    TarnVec3 ground;
    uint32_t kind;
    TarnVec4 sun_direction;
    TarnVec4 sun_color;
} SkyUniforms;

typedef struct Filter {
    uint32_t face;
    uint32_t taps;
    float roughness;
    float texel;
} Filter;

static TarnGpuTexture specular;
static TarnGpuTexture diffuse;
static TarnId filtered_key;

static void release_cubes(void) {
    tarn_gpu_texture_free(&specular);
    tarn_gpu_texture_free(&diffuse);
    filtered_key = (TarnId){0, 0};
}

TARN_AT_LOAD(register_sky) {
    tarn_gpu_at_close(release_cubes);
}

static void update_panorama(TarnStage *stage, const TarnEnvironment *environment) {
    TarnAssets *assets = stage->materials.assets;
    TarnAssetRef wanted = environment->sky == TARN_SKY_PANORAMA ? environment->panorama : (TarnAssetRef){0};
    TarnId key = tarn_hash_pair(tarn_hash_bytes(&wanted, sizeof wanted),
                                tarn_number_key(assets ? tarn_assets_version(assets) : 0));
    if (tarn_id_equal(key, stage->panorama_key)) {
        return;
    }
    TarnAssetHandle handle = tarn_asset_acquire(assets, wanted, &tarn_texture_type);
    const TarnTexture *texture =
        tarn_materials_await(&stage->materials, handle) ? tarn_asset_data(assets, handle, &tarn_texture_type) : NULL;
    TarnSharedTexture *shared = texture ? tarn_shared_texture_acquire(texture, true) : NULL;
    tarn_asset_release(assets, stage->panorama);
    tarn_shared_texture_release(stage->panorama_texture);
    stage->panorama = handle;
    stage->panorama_texture = shared;
    stage->panorama_key = key;
}

static SkyUniforms sky_of(const TarnDrawing *drawing) {
    const TarnEnvironment *environment = &drawing->environment;
    bool missing = environment->sky == TARN_SKY_PANORAMA && !drawing->stage->panorama_texture;
    SkyUniforms sky = {
        .top = tarn_vec4_from_color(environment->sky_color, 1, environment->sky_intensity),
        .horizon = tarn_vec4_from_color(environment->horizon_color, 1, environment->sky_rotation),
        .ground = {environment->ground_color.r, environment->ground_color.g, environment->ground_color.b},
        .kind = missing ? TARN_SKY_PROCEDURAL : environment->sky,
        .sun_direction = {0, 1, 0, 0},
    };
    if (sky.kind == TARN_SKY_PROCEDURAL && drawing->uniforms.sun_count > 0) {
        sky.sun_direction = drawing->uniforms.sun_directions[0];
        sky.sun_color = drawing->uniforms.sun_colors[0];
    }
    return sky;
}

static void bind_panorama(SDL_GPURenderPass *pass, const TarnStage *stage) {
    SDL_GPUTextureSamplerBinding binding = {
        stage->panorama_texture ? stage->panorama_texture->texture.handle : tarn_gpu_white(),
        tarn_gpu_sampler((TarnSampler){.wrap_u = TARN_WRAP_REPEAT, .wrap_v = TARN_WRAP_CLAMP}, false),
    };
    SDL_BindGPUFragmentSamplers(pass, 0, &binding, 1);
}

static void filter_level(TarnDrawing *drawing, const SkyUniforms *sky, const TarnGpuTexture *cube, uint32_t level,
                         Filter filter) {
    static const TarnPipeline pipeline = {.fragment = &sky_filter_fragment, .colors = {TARN_COLOR_FORMAT}};
    SDL_GPUCommandBuffer *commands = drawing->context.commands;
    filter.texel = TARN_PI / 2 / (float)(cube->info.width >> level);
    for (filter.face = 0; filter.face < 6; filter.face++) {
        SDL_GPUColorTargetInfo target = {.texture = cube->handle,
                                         .mip_level = level,
                                         .layer_or_depth_plane = filter.face,
                                         .load_op = SDL_GPU_LOADOP_DONT_CARE};
        SDL_GPURenderPass *pass = tarn_gpu_begin_pass(commands, &target, 1, NULL);
        if (tarn_gpu_bind_pipeline(pass, &pipeline)) {
            bind_panorama(pass, drawing->stage);
            SDL_PushGPUFragmentUniformData(commands, 0, sky, sizeof *sky);
            SDL_PushGPUFragmentUniformData(commands, 1, &filter, sizeof filter);
            SDL_DrawGPUPrimitives(pass, 3, 1, 0, 0);
        }
        SDL_EndGPURenderPass(pass);
    }
}

static void fit_cube(TarnGpuTexture *cube, uint32_t side, uint32_t levels) {
    SDL_GPUTextureCreateInfo info = {
        .type = SDL_GPU_TEXTURETYPE_CUBE,
        .format = TARN_COLOR_FORMAT,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER | SDL_GPU_TEXTUREUSAGE_COLOR_TARGET,
        .width = side,
        .height = side,
        .layer_count_or_depth = 6,
        .num_levels = levels,
    };
    TARN_REQUIRE(tarn_gpu_texture_fit(cube, info));
}

static void filter_sky(TarnDrawing *drawing, const SkyUniforms *sky) {
    // The procedural sky is smooth, and changes whenever the sun moves.
    bool panorama = sky->kind == TARN_SKY_PANORAMA;
    uint32_t side = panorama ? drawing->quality->sky_size * 2 : SDL_min(drawing->quality->sky_size, 64);
    uint32_t levels = 1;
    while (side >> levels >= SMALLEST_SIDE) {
        levels++;
    }
    drawing->uniforms.sky_levels = (float)levels;
    TarnId source = panorama ? drawing->stage->panorama_texture->key : (TarnId){0, 0};
    TarnId key = tarn_hash_pair(tarn_hash_pair(tarn_hash_bytes(sky, sizeof *sky), source), tarn_number_key(side));
    if (tarn_id_equal(key, filtered_key)) {
        return;
    }
    filtered_key = key;
    fit_cube(&specular, side, levels);
    for (uint32_t level = 0; level < levels; level++) {
        Filter filter = {.taps = level == 0 ? 1
                                 : panorama ? SDL_min(16u << level, 256)
                                            : 32,
                         .roughness = (float)level / (float)(levels - 1)};
        filter_level(drawing, sky, &specular, level, filter);
    }
    filter_level(drawing, sky, &diffuse, 0, (Filter){.taps = panorama ? 1024 : 96, .roughness = 2});
}

static void prepare_sky_light(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    update_panorama(drawing->stage, &drawing->environment);
    fit_cube(&diffuse, DIFFUSE_SIDE, 1);
    SkyUniforms sky = sky_of(drawing);
    if (drawing->has_sky_light && sky.kind == TARN_SKY_COLOR) {
        TarnVec3 color = tarn_vec3_scale(tarn_vec3(sky.top.x, sky.top.y, sky.top.z), sky.top.w);
        drawing->uniforms.ambient = tarn_vec3_multiply(drawing->uniforms.ambient, color);
    } else if (drawing->has_sky_light && tarn_drawing_is_lit(drawing)) {
        filter_sky(drawing, &sky);
    }
    drawing->light_samplers[TARN_LIGHT_SKY_SPECULAR] =
        tarn_gpu_linear(specular.handle ? specular.handle : diffuse.handle);
    drawing->light_samplers[TARN_LIGHT_SKY_DIFFUSE] = tarn_gpu_linear(diffuse.handle);
}

static void draw_sky(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    static const TarnPipeline pipeline = {.fragment = &sky_fragment,
                                          .colors = {TARN_COLOR_FORMAT},
                                          .depth_format = TARN_DEPTH_FORMAT,
                                          .depth = TARN_DEPTH_TEST};
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnRenderContext *context = &drawing->context;
    if (!tarn_drawing_is_lit(drawing)) {
        return;
    }
    SDL_GPURenderPass *pass = tarn_gpu_resume_pass(context->commands, context->color, context->depth);
    if (tarn_gpu_bind_pipeline(pass, &pipeline)) {
        SkyUniforms sky = sky_of(drawing);
        bind_panorama(pass, drawing->stage);
        SDL_PushGPUFragmentUniformData(context->commands, 0, &drawing->uniforms, sizeof drawing->uniforms);
        SDL_PushGPUFragmentUniformData(context->commands, 1, &sky, sizeof sky);
        SDL_DrawGPUPrimitives(pass, 3, 1, 0, 0);
        context->draw_calls++;
    }
    SDL_EndGPURenderPass(pass);
}

TARN_SYSTEM(sky_light, .phase = TARN_PHASE_RENDER_PREPARE, .after = {"lights"}, .run = prepare_sky_light);
TARN_SYSTEM(sky, .phase = TARN_PHASE_RENDER_SKY, .run = draw_sky);
