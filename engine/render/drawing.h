// One view while it is being drawn: what the built-in passes share.
#pragma once

#include "render/projection.h"
#include "render/stage/stage.h"

#include <tarn/render_pass.h>

#define TARN_MAX_SUNS 4
#define TARN_MAX_CASCADES 4
#define TARN_BLOOM_LEVELS 6

// Mirrors shaders/frame.glsl.
typedef struct TarnFrameUniforms {
    TarnMat4 view_projection;
    TarnVec4 to_world[3];
    TarnVec3 eye;
    uint32_t orthographic;
    TarnVec4 unproject;
    TarnVec4 size;
    TarnVec4 sun_directions[TARN_MAX_SUNS];
    TarnVec4 sun_colors[TARN_MAX_SUNS];
    TarnMat4 cascades[TARN_MAX_CASCADES];
    float cascade_ends[TARN_MAX_CASCADES];
    float cascade_texels[TARN_MAX_CASCADES];
    TarnVec3 ambient;
    float sky_levels;
    TarnVec3 fog_color;
    float fog_density;
    float fog_height;
    float fog_falloff;
    float cluster_scale;
    float cluster_bias;
    uint32_t sun_count;
    uint32_t cascade_count;
    uint32_t sun_shadow_taps;
    uint32_t local_shadow_taps;
    uint32_t light_count;
    uint32_t debug_view;
    uint32_t has_occlusion;
    float time;
    float detail_error;
} TarnFrameUniforms;

// What a quality preset stands for.
typedef struct TarnQualitySettings {
    uint32_t cascades;
    uint32_t cascade_size;
    float shadow_reach;    // of the sun's shadow distance
    uint32_t shadow_taps;  // across the filter
    uint32_t shadow_tiles; // across the atlas of point and spot lights
    uint32_t tile_size;
    uint32_t occlusion_taps; // 0 for none
    uint32_t sky_size;
    float detail_error; // pixels by which a level of detail may stray
    bool bloom;
    bool anti_aliasing;
    bool anisotropic;
} TarnQualitySettings;

enum {
    TARN_SURFACE_COLOR,
    TARN_SURFACE_NORMALS,
    TARN_SURFACE_FINISH,
    TARN_SURFACE_EMISSION,
    TARN_SURFACE_COUNT
};

extern const SDL_GPUTextureFormat tarn_surface_formats[TARN_SURFACE_COUNT];

// Views of one size share these. Those after `color` are made by the passes that need them.
typedef struct TarnViewTextures {
    TarnGpuTexture depth;
    TarnGpuTexture surfaces[TARN_SURFACE_COUNT];
    TarnGpuTexture color;
    TarnGpuTexture output; // for a view that cannot draw straight into its target
    TarnGpuTexture occlusion[2];
    TarnGpuTexture bloom[2][TARN_BLOOM_LEVELS];
    TarnGpuTexture aliased;
    TarnGpuTexture mask;
} TarnViewTextures;

// NULL if the device has no room for them.
TarnViewTextures *tarn_view_textures(uint32_t width, uint32_t height);

// In the order of shaders/lighting.glsl.
enum {
    TARN_LIGHT_SKY_SPECULAR,
    TARN_LIGHT_SKY_DIFFUSE,
    TARN_LIGHT_SUN_ATLAS,
    TARN_LIGHT_LOCAL_ATLAS,
    TARN_LIGHT_SAMPLER_COUNT
};

enum {
    TARN_LIGHT_LIST,
    TARN_LIGHT_CLUSTERS,
    TARN_LIGHT_TILES,
    TARN_LIGHT_BUFFER_COUNT
};

// A point or spot light that has tiles in the shadow atlas.
typedef struct TarnShadowLight {
    TarnVec3 position;
    TarnVec3 direction;
    float range;
    float slope; // of its tiles' half angle
    uint32_t first_tile;
    uint32_t tile_count;
} TarnShadowLight;

typedef struct TarnDrawing {
    TarnRenderContext context;
    TarnStage *stage;
    const TarnView *view;
    TarnCamera lens;
    TarnEnvironment environment;
    const TarnQualitySettings *quality;
    float pixel_scale; // pixels here for one at display scale 1
    TarnFrustum frustum;
    TarnFrameUniforms uniforms;
    TarnViewTextures *textures;

    // What passes leave for later ones.
    TarnCullList *seen;
    TarnDirectionalLight sun; // the one that throws shadows; all zero if none does
    bool has_sky_light;
    TarnShadowLight *shadow_lights;
    uint32_t shadow_light_count;
    SDL_GPUTextureSamplerBinding light_samplers[TARN_LIGHT_SAMPLER_COUNT];
    SDL_GPUBuffer *light_buffers[TARN_LIGHT_BUFFER_COUNT];
    SDL_GPUTexture *bloom;
} TarnDrawing;

static inline TarnDrawing *tarn_drawing(const TarnFrame *frame) {
    return (TarnDrawing *)frame->render;
}

// False in a debug view, which has no use for light.
static inline bool tarn_drawing_is_lit(const TarnDrawing *drawing) {
    return drawing->view->debug_view == TARN_DEBUG_VIEW_NONE;
}

// A compute pass over the whole view that reads the stored surfaces, as shaders/stored_surface.glsl has them.
TarnDispatch tarn_surfaces_dispatch(TarnDrawing *drawing, const TarnShader *shader, SDL_GPUTexture *result);
// Makes one of the view's own textures, for a compute pass to write. NULL if the device has no room.
SDL_GPUTexture *tarn_drawing_storage(const TarnDrawing *drawing, TarnGpuTexture *texture, SDL_GPUTextureFormat format,
                                     uint32_t halvings);
