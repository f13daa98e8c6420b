// Depth, and what each opaque surface is made of. Costly materials and small instances lay down their depth first.
#include "render/small_meshes.h"

static TarnSmallCanvas canvas;

static void release_canvas(void) {
    tarn_small_canvas_free(&canvas);
}

TARN_AT_LOAD(register_surfaces) {
    tarn_gpu_at_close(release_canvas);
}

static bool wants_prepass(const TarnDrawing *drawing) {
    const TarnStage *stage = drawing->stage;
    for (uint32_t i = 0; drawing->environment.depth_prepass && i < stage->groups.count; i++) {
        if (tarn_mesh_purpose_draws(TARN_MESH_PREPASS, &stage->groups.items[i].key)) {
            return true;
        }
    }
    return drawing->seen->small != TARN_SMALL_NONE;
}

static void draw(TarnDrawing *drawing, TarnMeshPurpose purpose, bool clear) {
    uint32_t color_count = purpose == TARN_MESH_SURFACES ? TARN_SURFACE_COUNT : 0;
    TarnMeshPass pass = {.drawing = drawing,
                         .purpose = purpose,
                         .pipeline = {.depth_format = TARN_DEPTH_FORMAT, .depth = TARN_DEPTH_WRITE}};
    SDL_GPUColorTargetInfo colors[TARN_SURFACE_COUNT];
    for (uint32_t i = 0; i < color_count; i++) {
        // Depth tells which texels mean anything.
        colors[i] = (SDL_GPUColorTargetInfo){.texture = drawing->textures->surfaces[i].handle,
                                             .load_op = SDL_GPU_LOADOP_DONT_CARE};
        pass.pipeline.colors[i] = tarn_surface_formats[i];
    }
    SDL_GPUDepthStencilTargetInfo depth = {
        .texture = drawing->context.depth,
        .load_op = clear ? SDL_GPU_LOADOP_CLEAR : SDL_GPU_LOADOP_LOAD,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
        .stencil_store_op = SDL_GPU_STOREOP_DONT_CARE,
    };
    pass.pass = tarn_gpu_begin_pass(drawing->context.commands, color_count ? colors : NULL, color_count, &depth);
    if (purpose == TARN_MESH_PREPASS) {
        tarn_small_meshes_merge(&canvas, &pass, drawing->seen);
    }
    if (purpose == TARN_MESH_SURFACES || drawing->environment.depth_prepass) {
        TarnEye eye = tarn_camera_eye(drawing);
        tarn_draw_culled(&pass, drawing->seen, &eye, 0);
    }
    SDL_EndGPURenderPass(pass.pass);
}

static void draw_depth_prepass(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnEye eye = tarn_camera_eye(drawing);
    SDL_Rect whole = {0, 0, (int)drawing->context.width, (int)drawing->context.height};
    tarn_small_meshes_draw(&canvas, drawing, drawing->seen, &eye, &whole, 1, &drawing->textures->depth);
    if (wants_prepass(drawing)) {
        draw(drawing, TARN_MESH_PREPASS, true);
    }
}

static void draw_surfaces(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    draw(drawing, TARN_MESH_SURFACES, !wants_prepass(drawing));
    if (drawing->seen->small != TARN_SMALL_NONE) {
        tarn_small_meshes_store_surfaces(&canvas, drawing);
    }
}

TARN_SYSTEM(depth_prepass, .phase = TARN_PHASE_RENDER_DEPTH, .run = draw_depth_prepass);
TARN_SYSTEM(surfaces, .phase = TARN_PHASE_RENDER_DEPTH, .after = {"depth_prepass"}, .run = draw_surfaces);
