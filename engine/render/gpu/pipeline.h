// Shaders and pipelines. Each is made on first use, since a device with no GPU takes long over it.
#pragma once

#include "render/gpu/gpu.h"

typedef struct TarnShader {
    const char *name;
    const unsigned char *code; // SPIR-V
    const unsigned int *size;
    uint64_t identity; // for code that is not embedded, and so cannot be told by its address
    uint32_t samplers;
    uint32_t buffers;
    uint32_t uniforms;
    // Compute alone.
    uint32_t written_textures;
    uint32_t written_buffers;
    uint32_t group[2]; // must match the shader; zero for 8 by 8
} TarnShader;

// clang-format off
// Defines the TarnShader `shader` for what tarn_shader(shader ...) embedded: TARN_SHADER(sky_fragment, .samplers = 1);
#define TARN_SHADER(shader, ...)                                                                                       \
    extern const unsigned char tarn_spirv_##shader[];                                                                  \
    extern const unsigned int tarn_spirv_##shader##_size;                                                              \
    static const TarnShader shader = {                                                                                 \
        .name = #shader, .code = tarn_spirv_##shader, .size = &tarn_spirv_##shader##_size, __VA_ARGS__}
// clang-format on

typedef enum TarnBlend {
    TARN_BLEND_NONE,
    TARN_BLEND_PREMULTIPLIED,
    TARN_BLEND_ADD,
} TarnBlend;

typedef enum TarnDepthUse {
    TARN_DEPTH_IGNORE,
    TARN_DEPTH_TEST,
    TARN_DEPTH_WRITE,   // and test
    TARN_DEPTH_REPLACE, // write with no test
} TarnDepthUse;

// Zero means: triangles, no vertex buffers, no blending, no culling, no depth.
typedef struct TarnPipeline {
    const TarnShader *vertex;   // NULL for a triangle that covers the target at depth 0, and gives `uv` at location 0
    const TarnShader *fragment; // NULL to draw depth alone
    const SDL_GPUVertexInputState *input;
    SDL_GPUTextureFormat colors[4];
    SDL_GPUTextureFormat depth_format;
    TarnDepthUse depth;
    TarnBlend blend;
    SDL_GPUPrimitiveType primitive;
    SDL_GPUCullMode cull;
    SDL_GPUFrontFace front;
    SDL_GPUFillMode fill;
    bool clamp_depth; // in place of clipping at the near plane
    float slope_bias;
} TarnPipeline;

// False, with an error in the log the first time, if the device refuses the pipeline.
bool tarn_gpu_bind_pipeline(SDL_GPURenderPass *pass, const TarnPipeline *pipeline);
// Frees the pipelines of a shader that is not embedded.
void tarn_gpu_forget_shader(uint64_t identity);
// Loads and stores both. Either may be NULL.
SDL_GPURenderPass *tarn_gpu_resume_pass(SDL_GPUCommandBuffer *commands, SDL_GPUTexture *color, SDL_GPUTexture *depth);

typedef struct TarnBytes {
    const void *data;
    uint32_t size;
} TarnBytes;

#define TARN_BYTES(value) {&(value), sizeof(value)}

// The shader's counts say how much of each array is read.
typedef struct TarnDispatch {
    const TarnShader *shader;
    SDL_GPUTextureSamplerBinding samplers[12];
    SDL_GPUBuffer *buffers[8];
    SDL_GPUStorageTextureReadWriteBinding written_textures[4];
    SDL_GPUBuffer *written_buffers[4];
    TarnBytes uniforms[3];
    uint32_t width; // in threads
    uint32_t height;
} TarnDispatch;

void tarn_gpu_dispatch(SDL_GPUCommandBuffer *commands, const TarnDispatch *dispatch);
