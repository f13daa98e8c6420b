// Depth, and what each opaque surface is made of. Costly materials lay down their depth first.
#include "render/mesh_draw.h"

static bool wants_prepass(const TarnDrawing *drawing) {
    const TarnStage *stage = drawing->stage;
    for (uint32_t i = 0; drawing->environment.depth_prepass && i < stage->groups.count; i++) {
        if (tarn_mesh_purpose_draws(TARN_MESH_PREPASS, &stage->groups.items[i].key)) {
            return true;
        }
    }
    return false;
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
    pass.pass = SDL_BeginGPURenderPass(drawing->context.commands, color_count ? colors : NULL, color_count, &depth);
    TarnEye eye = tarn_camera_eye(drawing);
    tarn_draw_culled(&pass, drawing->seen, &eye, 0);
    SDL_EndGPURenderPass(pass.pass);
}

static void draw_depth_prepass(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    if (wants_prepass(tarn_drawing(frame))) {
        draw(tarn_drawing(frame), TARN_MESH_PREPASS, true);
    }
}

static void draw_surfaces(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    draw(tarn_drawing(frame), TARN_MESH_SURFACES, !wants_prepass(tarn_drawing(frame)));
}

TARN_SYSTEM(depth_prepass, .phase = TARN_PHASE_RENDER_DEPTH, .run = draw_depth_prepass);
TARN_SYSTEM(surfaces, .phase = TARN_PHASE_RENDER_DEPTH, .after = {"depth_prepass"}, .run = draw_surfaces);
