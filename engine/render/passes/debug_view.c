// Shows one property of the scene in place of its lit picture.
#include "render/mesh_draw.h"

TARN_SHADER(debug_view_compute, .samplers = TARN_SURFACE_COUNT + 2, .written_textures = 1, .uniforms = 1);

static void draw_flat(TarnMeshPass *pass) {
    TarnEye eye = tarn_camera_eye(pass->drawing);
    pass->purpose = TARN_MESH_FLAT;
    pass->pipeline.colors[0] = TARN_OUTPUT_FORMAT;
    tarn_draw_culled(pass, pass->drawing->seen, &eye, 0);
    SDL_EndGPURenderPass(pass->pass);
}

static void draw_debug_view(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnRenderContext *context = &drawing->context;
    TarnDebugView view = drawing->view->debug_view;
    if (view == TARN_DEBUG_VIEW_OVERDRAW) {
        // Each layer adds this colour, so they pile up from red through yellow to white.
        SDL_GPUColorTargetInfo target = {
            .texture = context->output, .load_op = SDL_GPU_LOADOP_CLEAR, .clear_color.a = 1};
        draw_flat(&(TarnMeshPass){
            .drawing = drawing,
            .pass = tarn_gpu_begin_pass(context->commands, &target, 1, NULL),
            .pipeline.blend = TARN_BLEND_ADD,
            .color = {0.2f, 0.08f, 0.04f, 0},
        });
    } else if (view != TARN_DEBUG_VIEW_NONE) {
        TarnDispatch dispatch = tarn_surfaces_dispatch(drawing, &debug_view_compute, context->output);
        tarn_gpu_dispatch(context->commands, &dispatch);
    }
    if (view == TARN_DEBUG_VIEW_WIREFRAME) {
        draw_flat(&(TarnMeshPass){
            .drawing = drawing,
            .pass = tarn_gpu_resume_pass(context->commands, context->output, context->depth),
            .pipeline = {.depth_format = TARN_DEPTH_FORMAT,
                         .depth = TARN_DEPTH_TEST,
                         .fill = SDL_GPU_FILLMODE_LINE,
                         .slope_bias = 1.5f},
            .color = {0.85f, 0.88f, 0.92f, 1},
        });
    }
}

TARN_SYSTEM(debug_view, .phase = TARN_PHASE_RENDER_POST, .run = draw_debug_view);
