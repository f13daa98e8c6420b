// Lights each pixel of the stored surfaces, once.
#include "render/drawing.h"

#include <string.h>

enum {
    SURFACE_SAMPLERS = TARN_SURFACE_COUNT + 2,
    SAMPLERS = SURFACE_SAMPLERS + TARN_LIGHT_SAMPLER_COUNT,
};

// Leaving out local lights, and the low preset's shadow filter, makes it much quicker to compile and to run on a CPU.
TARN_SHADER(lit_compute, .samplers = SAMPLERS, .written_textures = 1, .uniforms = 1);
TARN_SHADER(lit_local_compute, .samplers = SAMPLERS, .buffers = TARN_LIGHT_BUFFER_COUNT, .written_textures = 1,
            .uniforms = 1);
TARN_SHADER(lit_fast_compute, .samplers = SAMPLERS, .written_textures = 1, .uniforms = 1);
TARN_SHADER(lit_fast_local_compute, .samplers = SAMPLERS, .buffers = TARN_LIGHT_BUFFER_COUNT, .written_textures = 1,
            .uniforms = 1);

static const TarnShader *const shaders[2][2] = {{&lit_compute, &lit_local_compute},
                                                {&lit_fast_compute, &lit_fast_local_compute}};

static void light_surfaces(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    if (!tarn_drawing_is_lit(drawing)) {
        return;
    }
    bool fast = drawing->quality->cascades == 2 && drawing->quality->shadow_taps == 1;
    const TarnShader *shader = shaders[fast][drawing->uniforms.light_count > 0];
    TarnDispatch dispatch = tarn_surfaces_dispatch(drawing, shader, drawing->context.color);
    memcpy(dispatch.samplers + SURFACE_SAMPLERS, drawing->light_samplers, sizeof drawing->light_samplers);
    memcpy(dispatch.buffers, drawing->light_buffers, sizeof drawing->light_buffers);
    tarn_gpu_dispatch(drawing->context.commands, &dispatch);
}

TARN_SYSTEM(lit, .phase = TARN_PHASE_RENDER_LIT, .run = light_surfaces);
