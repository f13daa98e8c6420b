// The glow around bright things: the picture is halved several times, and the levels are added up again.
#include "render/drawing.h"

TARN_SHADER(bloom_down_compute, .samplers = 2, .written_textures = 1, .uniforms = 1);
TARN_SHADER(bloom_up_compute, .samplers = 2, .written_textures = 1, .uniforms = 1);

// NULL if there is no source, or no room for the result.
static SDL_GPUTexture *resample(TarnDrawing *drawing, SDL_GPUTexture *source, uint32_t level, bool up) {
    TarnGpuTexture *result = &drawing->textures->bloom[up][level];
    if (!source || !tarn_drawing_storage(drawing, result, TARN_COLOR_FORMAT, level + 1)) {
        return NULL;
    }

    struct {
        float exposure;
        float threshold;
        uint32_t first;
    } settings = {exp2f(drawing->environment.exposure), drawing->environment.bloom_threshold, !up && level == 0};

    TarnDispatch dispatch = {
        .shader = up ? &bloom_up_compute : &bloom_down_compute,
        .samplers = {tarn_gpu_linear(source),
                     tarn_gpu_nearest(up ? drawing->textures->bloom[0][level].handle : source)},
        .written_textures = {{.texture = result->handle}},
        .uniforms = {TARN_BYTES(settings)},
        .width = result->info.width,
        .height = result->info.height,
    };
    tarn_gpu_dispatch(drawing->context.commands, &dispatch);
    return result->handle;
}

static void find_bloom(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    if (!tarn_drawing_is_lit(drawing) || !drawing->quality->bloom || !(drawing->environment.bloom > 0)) {
        return;
    }
    // The glow spans about the same part of the picture at any size.
    uint32_t levels = 2;
    while (levels < TARN_BLOOM_LEVELS && drawing->context.height >> (levels + 1) >= 12) {
        levels++;
    }
    SDL_GPUTexture *texture = drawing->context.color;
    for (uint32_t level = 0; level < levels; level++) {
        texture = resample(drawing, texture, level, false);
    }
    for (uint32_t level = levels - 1; level-- > 0;) {
        texture = resample(drawing, texture, level, true);
    }
    drawing->bloom = texture;
}

TARN_SYSTEM(bloom, .phase = TARN_PHASE_RENDER_POST, .before = {"tone_map"}, .run = find_bloom);
