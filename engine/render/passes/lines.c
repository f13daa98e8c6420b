// Debug lines, over the finished picture.
#include "render/debug_lines.h"
#include "render/drawing.h"

TARN_SHADER(lines_vertex, .uniforms = 1);
TARN_SHADER(lines_fragment, .uniforms = 1);

static TarnGpuBuffer line_buffer = {.usage = SDL_GPU_BUFFERUSAGE_VERTEX};

static void release_buffer(void) {
    tarn_gpu_buffer_free(&line_buffer);
}

TARN_AT_LOAD(register_lines) {
    tarn_gpu_at_close(release_buffer);
}

static const SDL_GPUVertexBufferDescription vertex_buffer = {.pitch = sizeof(TarnDebugLine),
                                                             .input_rate = SDL_GPU_VERTEXINPUTRATE_INSTANCE};
static const SDL_GPUVertexAttribute attributes[] = {
    {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(TarnDebugLine, from)},
    {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_UBYTE4_NORM, offsetof(TarnDebugLine, color)},
    {2, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(TarnDebugLine, to)},
    {3, 0, SDL_GPU_VERTEXELEMENTFORMAT_UINT, offsetof(TarnDebugLine, on_top)},
};
static const SDL_GPUVertexInputState vertex_input = {&vertex_buffer, 1, attributes, TARN_COUNT(attributes)};

static const TarnPipeline pipeline = {
    .vertex = &lines_vertex,
    .fragment = &lines_fragment,
    .input = &vertex_input,
    .colors = {TARN_OUTPUT_FORMAT},
    .depth_format = TARN_DEPTH_FORMAT,
    .depth = TARN_DEPTH_TEST,
    .blend = TARN_BLEND_PREMULTIPLIED,
    .primitive = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
};

static uint32_t upload_lines(const TarnDebugLines *lines) {
    uint32_t count = 0;
    for (int life = 0; life < TARN_LINE_LIFE_COUNT; life++) {
        count += lines->lists[life].count;
    }
    tarn_gpu_buffer_reserve(&line_buffer, count * sizeof(TarnDebugLine));
    size_t offset = 0;
    for (int life = 0; life < TARN_LINE_LIFE_COUNT; life++) {
        size_t size = lines->lists[life].count * sizeof(TarnDebugLine);
        tarn_gpu_upload(line_buffer.handle, offset, lines->lists[life].items, size);
        offset += size;
    }
    return count;
}

static void draw_lines(TarnWorld *world, const TarnFrame *frame) {
    uint32_t count = upload_lines(tarn_debug_lines(world));
    if (count == 0) {
        return;
    }
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnRenderContext *context = &drawing->context;

    struct {
        TarnMat4 view_projection;
        TarnVec3 eye;
        float half_width;
        TarnVec2 size;
        uint32_t orthographic;
    } uniforms = {context->view_projection,
                  context->eye,
                  0.75f * drawing->pixel_scale,
                  {(float)context->width, (float)context->height},
                  drawing->uniforms.orthographic};

    SDL_GPURenderPass *pass = tarn_gpu_resume_pass(context->commands, context->output, context->depth);
    if (tarn_gpu_bind_pipeline(pass, &pipeline)) {
        SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){line_buffer.handle, 0}, 1);
        SDL_PushGPUVertexUniformData(context->commands, 0, &uniforms, sizeof uniforms);
        SDL_PushGPUFragmentUniformData(context->commands, 0, &uniforms.half_width, sizeof uniforms.half_width);
        SDL_DrawGPUPrimitives(pass, 4, count, 0, 0);
        context->draw_calls++;
    }
    SDL_EndGPURenderPass(pass);
}

// In the last phase, so that any pass of the debug phase can still add lines.
TARN_SYSTEM(debug_lines, .phase = TARN_PHASE_RENDER_UI, .run = draw_lines);
