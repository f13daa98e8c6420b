#include "render/small_meshes.h"

TARN_SHADER(small_clear_compute, .written_buffers = 2, .uniforms = 2, .group = {32, 1});
TARN_SHADER(small_depths_compute, .buffers = 7, .written_buffers = 2, .uniforms = 1, .group = {256, 1});
TARN_SHADER(small_owners_compute, .buffers = 7, .written_buffers = 2, .uniforms = 1, .group = {256, 1});
TARN_SHADER(small_merge_vertex, .buffers = 1, .uniforms = 1);
TARN_SHADER(small_depths_fragment, .buffers = 1, .uniforms = 1);
TARN_SHADER(small_surfaces_compute, .samplers = 1, .buffers = 4, .written_textures = TARN_SURFACE_COUNT, .uniforms = 1);

enum {
    BLOCK = 32
};

_Static_assert(sizeof(TarnGpuVertex) == 13 * sizeof(uint32_t), "shaders/small.comp reads vertices as words");

static uint32_t block_count(const TarnSmallCanvas *canvas) {
    return canvas->uniforms.blocks_across * ((canvas->uniforms.height + BLOCK - 1) / BLOCK);
}

static void clear(TarnSmallCanvas *canvas, SDL_GPUCommandBuffer *commands, bool with_owners) {
    SDL_GPUBufferUsageFlags usage = SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ |
                                    SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ |
                                    SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE;
    canvas->depths.usage = usage;
    canvas->owners.usage = usage;
    canvas->touched.usage = usage;
    uint32_t blocks = block_count(canvas);
    size_t depth_size = sizeof(uint32_t) * BLOCK * BLOCK * blocks;
    tarn_gpu_buffer_reserve(&canvas->depths, depth_size);
    tarn_gpu_buffer_reserve(&canvas->owners, with_owners ? depth_size * 2 : 0);
    tarn_gpu_buffer_reserve(&canvas->touched, sizeof(uint32_t) * blocks);
    uint32_t all = blocks > canvas->clean_blocks;
    canvas->clean_blocks = SDL_max(canvas->clean_blocks, blocks);
    TarnDispatch dispatch = {
        .shader = &small_clear_compute,
        .written_buffers = {canvas->depths.handle, canvas->touched.handle},
        .uniforms = {TARN_BYTES(canvas->uniforms), TARN_BYTES(all)},
        .width = canvas->uniforms.blocks_across * BLOCK,
        .height = blocks / canvas->uniforms.blocks_across,
    };
    tarn_gpu_dispatch(commands, &dispatch);
}

void tarn_small_meshes_draw(TarnSmallCanvas *canvas, TarnDrawing *drawing, const TarnCullList *list,
                            const TarnEye *eyes, const SDL_Rect *rects, uint32_t eye_count,
                            const TarnGpuTexture *depth) {
    if (list->small == TARN_SMALL_NONE) {
        return;
    }
    const TarnStage *stage = drawing->stage;
    for (uint32_t i = 0; i < eye_count; i++) {
        canvas->uniforms.view_projections[i] = tarn_mat4_multiply(&eyes[i].projection, &eyes[i].view);
        int32_t *rect = canvas->uniforms.rects[i];
        rect[0] = rects[i].x;
        rect[1] = rects[i].y;
        rect[2] = rects[i].x + rects[i].w;
        rect[3] = rects[i].y + rects[i].h;
    }
    canvas->uniforms.width = depth->info.width;
    canvas->uniforms.height = depth->info.height;
    canvas->uniforms.slot_count = stage->slots.count;
    canvas->uniforms.blocks_across = (depth->info.width + BLOCK - 1) / BLOCK;
    clear(canvas, drawing->context.commands, list->small == TARN_SMALL_SURFACES);

    TarnDispatch dispatch = {
        .shader = &small_depths_compute,
        .buffers = {stage->transform_buffer.handle, stage->instance_buffer.handle, stage->batch_buffer.handle,
                    stage->blank_commands.handle, list->small_levels.handle, tarn_gpu_vertex_buffer(),
                    tarn_gpu_index_buffer()},
        .written_buffers = {canvas->depths.handle, canvas->touched.handle},
        .uniforms = {TARN_BYTES(canvas->uniforms)},
        .width = stage->slots.count,
        .height = eye_count,
    };
    tarn_gpu_dispatch(drawing->context.commands, &dispatch);
    if (list->small == TARN_SMALL_SURFACES) {
        dispatch.shader = &small_owners_compute;
        dispatch.written_buffers[1] = canvas->owners.handle;
        tarn_gpu_dispatch(drawing->context.commands, &dispatch);
    }
}

void tarn_small_meshes_merge(const TarnSmallCanvas *canvas, const TarnMeshPass *pass, const TarnCullList *list) {
    TarnPipeline pipeline = pass->pipeline;
    pipeline.vertex = &small_merge_vertex;
    pipeline.fragment = &small_depths_fragment;
    if (list->small == TARN_SMALL_NONE || !tarn_gpu_bind_pipeline(pass->pass, &pipeline)) {
        return;
    }
    TarnRenderContext *context = &pass->drawing->context;
    SDL_BindGPUVertexStorageBuffers(pass->pass, 0, &canvas->touched.handle, 1);
    SDL_BindGPUFragmentStorageBuffers(pass->pass, 0, &canvas->depths.handle, 1);
    SDL_PushGPUVertexUniformData(context->commands, 0, &canvas->uniforms, sizeof canvas->uniforms);
    SDL_PushGPUFragmentUniformData(context->commands, 0, &canvas->uniforms, sizeof canvas->uniforms);
    SDL_DrawGPUPrimitives(pass->pass, block_count(canvas) * 6, 1, 0, 0);
    context->draw_calls++;
}

void tarn_small_meshes_store_surfaces(const TarnSmallCanvas *canvas, const TarnDrawing *drawing) {
    TarnDispatch dispatch = {
        .shader = &small_surfaces_compute,
        .samplers = {tarn_gpu_nearest(drawing->context.depth)},
        .buffers = {canvas->depths.handle, canvas->owners.handle, drawing->stage->instance_buffer.handle,
                    drawing->stage->batch_buffer.handle},
        .uniforms = {TARN_BYTES(canvas->uniforms)},
        .width = drawing->context.width,
        .height = drawing->context.height,
    };
    for (int i = 0; i < TARN_SURFACE_COUNT; i++) {
        dispatch.written_textures[i].texture = drawing->textures->surfaces[i].handle;
    }
    tarn_gpu_dispatch(drawing->context.commands, &dispatch);
}

void tarn_small_canvas_free(TarnSmallCanvas *canvas) {
    tarn_gpu_buffer_free(&canvas->depths);
    tarn_gpu_buffer_free(&canvas->owners);
    tarn_gpu_buffer_free(&canvas->touched);
    canvas->clean_blocks = 0;
}
