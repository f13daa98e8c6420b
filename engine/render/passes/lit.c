// Lights each pixel of the stored surfaces, once.
#include "render/drawing.h"

#include <string.h>

enum {
    SURFACE_SAMPLERS = TARN_SURFACE_COUNT + 2,
    SAMPLERS = SURFACE_SAMPLERS + TARN_LIGHT_SAMPLER_COUNT,
};

// The first leaves out local lights, which makes it several times quicker to compile and to run on a CPU.
TARN_SHADER(lit_compute, .samplers = SAMPLERS, .written_textures = 1, .uniforms = 1);
TARN_SHADER(lit_local_compute, .samplers = SAMPLERS, .buffers = TARN_LIGHT_BUFFER_COUNT, .written_textures = 1,
            .uniforms = 1);

static void light_surfaces(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    if (!tarn_drawing_is_lit(drawing)) {
        return;
    }
    const TarnShader *shader = drawing->uniforms.light_count > 0 ? &lit_local_compute : &lit_compute;
    TarnDispatch dispatch = tarn_surfaces_dispatch(drawing, shader, drawing->context.color);
    memcpy(dispatch.samplers + SURFACE_SAMPLERS, drawing->light_samplers, sizeof drawing->light_samplers);
    memcpy(dispatch.buffers, drawing->light_buffers, sizeof drawing->light_buffers);
    tarn_gpu_dispatch(drawing->context.commands, &dispatch);
}

TARN_SYSTEM(lit, .phase = TARN_PHASE_RENDER_LIT, .run = light_surfaces);
