// The outline of the selection. It shows, more faintly, through what is in front.
#include "render/mesh_draw.h"

TARN_SHADER(outline_fragment, .samplers = 1, .uniforms = 1);

#define MASK_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM

static TarnCullList outlined;

static void release_list(void) {
    tarn_cull_list_free(&outlined);
}

TARN_AT_LOAD(register_outline) {
    tarn_gpu_at_close(release_list);
}

static void draw_mask(TarnDrawing *drawing, SDL_GPUTexture *mask) {
    TarnEye eye = tarn_camera_eye(drawing);
    tarn_cull(drawing, &outlined, &eye, 1, TARN_INSTANCE_OUTLINED, TARN_SMALL_NONE);
    SDL_GPUColorTargetInfo color = {.texture = mask, .load_op = SDL_GPU_LOADOP_CLEAR};
    SDL_GPUDepthStencilTargetInfo depth = {
        .texture = drawing->context.depth,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
        .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
    };
    TarnMeshPass pass = {
        .drawing = drawing,
        .pass = tarn_gpu_begin_pass(drawing->context.commands, &color, 1, &depth),
        .purpose = TARN_MESH_FLAT,
        .pipeline = {.colors = {MASK_FORMAT}, .depth_format = TARN_DEPTH_FORMAT},
        .color = {1, 0, 0, 0},
    };
    tarn_draw_culled(&pass, &outlined, &eye, 0);
    pass.pipeline.depth = TARN_DEPTH_TEST;
    pass.color.g = 1;
    tarn_draw_culled(&pass, &outlined, &eye, 0);
    SDL_EndGPURenderPass(pass.pass);
}

static void draw_outline(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    static const TarnPipeline pipeline = {
        .fragment = &outline_fragment, .colors = {TARN_OUTPUT_FORMAT}, .blend = TARN_BLEND_PREMULTIPLIED};
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnRenderContext *context = &drawing->context;
    TarnGpuTexture *mask = &drawing->textures->mask;
    if (drawing->view->outlined_count == 0 ||
        !tarn_gpu_texture_size(mask, MASK_FORMAT, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET, context->width, context->height)) {
        return;
    }
    draw_mask(drawing, mask->handle);
    float pixels = roundf(2 * drawing->pixel_scale) - 0.5f;
    TarnVec2 width = {pixels / (float)context->width, pixels / (float)context->height};
    SDL_GPURenderPass *pass = tarn_gpu_resume_pass(context->commands, context->output, NULL);
    if (tarn_gpu_bind_pipeline(pass, &pipeline)) {
        SDL_GPUTextureSamplerBinding binding = tarn_gpu_linear(mask->handle);
        SDL_BindGPUFragmentSamplers(pass, 0, &binding, 1);
        SDL_PushGPUFragmentUniformData(context->commands, 0, &width, sizeof width);
        SDL_DrawGPUPrimitives(pass, 3, 1, 0, 0);
        context->draw_calls++;
    }
    SDL_EndGPURenderPass(pass);
}

TARN_SYSTEM(editor_outline, .phase = TARN_PHASE_RENDER_DEBUG, .after = {"editor_grid"}, .run = draw_outline);
