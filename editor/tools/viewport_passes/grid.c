// The viewport's ground grid.
#include "render/drawing.h"

TARN_SHADER(grid_fragment, .samplers = 2, .uniforms = 2);

static void draw_grid(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    static const TarnPipeline pipeline = {
        .fragment = &grid_fragment, .colors = {TARN_OUTPUT_FORMAT}, .blend = TARN_BLEND_PREMULTIPLIED};
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnRenderContext *context = &drawing->context;
    if (!drawing->view->grid) {
        return;
    }

    struct {
        uint32_t axis;
        float line_width;
        float exposure;
    } settings = {drawing->view->grid_axis, drawing->pixel_scale,
                  tarn_drawing_is_lit(drawing) ? exp2f(drawing->environment.exposure) : 0};

    SDL_GPURenderPass *pass = tarn_gpu_resume_pass(context->commands, context->output, NULL);
    if (tarn_gpu_bind_pipeline(pass, &pipeline)) {
        SDL_GPUTextureSamplerBinding textures[] = {tarn_gpu_nearest(context->depth), tarn_gpu_nearest(context->color)};
        SDL_BindGPUFragmentSamplers(pass, 0, textures, 2);
        SDL_PushGPUFragmentUniformData(context->commands, 0, &drawing->uniforms, sizeof drawing->uniforms);
        SDL_PushGPUFragmentUniformData(context->commands, 1, &settings, sizeof settings);
        SDL_DrawGPUPrimitives(pass, 3, 1, 0, 0);
        context->draw_calls++;
    }
    SDL_EndGPURenderPass(pass);
}

TARN_SYSTEM(editor_grid, .phase = TARN_PHASE_RENDER_DEBUG, .run = draw_grid);
