// From light to the finished picture, with its edges smoothed.
#include "render/drawing.h"

TARN_SHADER(tone_map_compute, .samplers = 2, .written_textures = 1, .uniforms = 1);
TARN_SHADER(fxaa_compute, .samplers = 1, .written_textures = 1);

// Mirrors shaders/tone_map.comp.
typedef struct Look {
    TarnVec3 color_filter;
    float exposure;
    float bloom;
    float contrast;
    float saturation;
    float vignette;
    uint32_t curve;
    float dither;
} Look;

// NULL unless the picture goes through FXAA.
static SDL_GPUTexture *aliased_picture(TarnDrawing *drawing) {
    bool wanted = drawing->environment.anti_aliasing == TARN_ANTI_ALIASING_FXAA && drawing->quality->anti_aliasing;
    return wanted && tarn_drawing_is_lit(drawing)
               ? tarn_drawing_storage(drawing, &drawing->textures->aliased, TARN_OUTPUT_FORMAT, 0)
               : NULL;
}

static void map_tones(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    if (!tarn_drawing_is_lit(drawing)) {
        return;
    }
    const TarnEnvironment *environment = &drawing->environment;
    // Red and blue trade places by amounts that keep the brightness.
    TarnVec3 balance = {1 + 0.3f * environment->temperature, 1 - 0.04f * environment->temperature,
                        1 - 0.48f * environment->temperature};
    Look look = {
        .color_filter = tarn_vec3_multiply(
            balance, tarn_vec3(environment->color_filter.r, environment->color_filter.g, environment->color_filter.b)),
        .exposure = exp2f(environment->exposure),
        .bloom = drawing->bloom ? environment->bloom : 0,
        .contrast = environment->contrast,
        .saturation = environment->saturation,
        .vignette = environment->vignette,
        .curve = environment->tone_map,
        // Noise hides bands on a screen, but would only swell a saved picture.
        .dither = drawing->view->interactive ? 0.8f / 255 : 0,
    };
    SDL_GPUTexture *aliased = aliased_picture(drawing);
    TarnDispatch dispatch = {
        .shader = &tone_map_compute,
        .samplers = {tarn_gpu_nearest(drawing->context.color),
                     tarn_gpu_linear(drawing->bloom ? drawing->bloom : tarn_gpu_white())},
        .written_textures = {{.texture = aliased ? aliased : drawing->context.output}},
        .uniforms = {TARN_BYTES(look)},
        .width = drawing->context.width,
        .height = drawing->context.height,
    };
    tarn_gpu_dispatch(drawing->context.commands, &dispatch);
}

static void smooth_edges(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    SDL_GPUTexture *aliased = aliased_picture(drawing);
    if (aliased) {
        TarnDispatch dispatch = {
            .shader = &fxaa_compute,
            .samplers = {tarn_gpu_linear(aliased)},
            .written_textures = {{.texture = drawing->context.output}},
            .width = drawing->context.width,
            .height = drawing->context.height,
        };
        tarn_gpu_dispatch(drawing->context.commands, &dispatch);
    }
}

TARN_SYSTEM(tone_map, .phase = TARN_PHASE_RENDER_POST, .run = map_tones);
TARN_SYSTEM(anti_aliasing, .phase = TARN_PHASE_RENDER_POST, .after = {"tone_map"}, .run = smooth_edges);
