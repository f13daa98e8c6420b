// Ambient occlusion from the depth buffer.
#include "render/drawing.h"

TARN_SHADER(occlusion_compute, .samplers = 3, .written_textures = 1, .uniforms = 2);
TARN_SHADER(occlusion_blur_compute, .samplers = 3, .written_textures = 1, .uniforms = 2);

static void find_occlusion(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    bool shown = drawing->view->debug_view == TARN_DEBUG_VIEW_OCCLUSION;

    struct {
        float radius;
        float strength;
        uint32_t taps;
    } settings = {tarn_max(drawing->environment.occlusion_radius, 1e-3f), drawing->environment.ambient_occlusion,
                  SDL_max(drawing->quality->occlusion_taps, shown ? 6u : 0u)};

    if (settings.taps == 0 || !(settings.strength > 0) || !(shown || tarn_drawing_is_lit(drawing))) {
        return;
    }
    TarnViewTextures *textures = drawing->textures;
    SDL_GPUTexture *noisy = tarn_drawing_storage(drawing, &textures->occlusion[0], SDL_GPU_TEXTUREFORMAT_R32_FLOAT, 0);
    SDL_GPUTexture *smooth = tarn_drawing_storage(drawing, &textures->occlusion[1], SDL_GPU_TEXTUREFORMAT_R32_FLOAT, 0);
    if (!noisy || !smooth) {
        return;
    }
    TarnDispatch dispatch = {
        .shader = &occlusion_compute,
        .samplers = {tarn_gpu_nearest(textures->depth.handle),
                     tarn_gpu_nearest(textures->surfaces[TARN_SURFACE_NORMALS].handle),
                     tarn_gpu_nearest(tarn_gpu_white())},
        .written_textures = {{.texture = noisy}},
        .uniforms = {TARN_BYTES(drawing->uniforms), TARN_BYTES(settings)},
        .width = drawing->context.width,
        .height = drawing->context.height,
    };
    tarn_gpu_dispatch(drawing->context.commands, &dispatch);
    dispatch.shader = &occlusion_blur_compute;
    dispatch.samplers[2].texture = noisy;
    dispatch.written_textures[0].texture = smooth;
    tarn_gpu_dispatch(drawing->context.commands, &dispatch);
    drawing->uniforms.has_occlusion = true;
}

TARN_SYSTEM(occlusion, .phase = TARN_PHASE_RENDER_OCCLUSION, .run = find_occlusion);
