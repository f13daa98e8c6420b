// For a program that adds a render pass: a system in a TARN_PHASE_RENDER_* phase, which records SDL_GPU commands.
#pragma once

#include <SDL3/SDL_gpu.h>
#include <tarn/system.h>

#define TARN_COLOR_FORMAT SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT
#define TARN_DEPTH_FORMAT SDL_GPU_TEXTUREFORMAT_D32_FLOAT
#define TARN_OUTPUT_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM

// A system gets this as `frame->render`. No SDL pass is open when it starts, and it must end those that it begins.
struct TarnRenderContext {
    SDL_GPUDevice *device;
    SDL_GPUCommandBuffer *commands;
    uint32_t width; // of all three textures
    uint32_t height;
    SDL_GPUTexture *depth;  // from the depth phase on. Reversed: 1 is the near plane, and 0 the far one
    SDL_GPUTexture *color;  // linear light, from the lit phase up to the system "tone_map" in the post phase
    SDL_GPUTexture *output; // the finished sRGB picture, in the debug and UI phases
    TarnMat4 view;
    TarnMat4 projection;
    TarnMat4 view_projection;
    TarnVec3 eye;
    uint32_t draw_calls; // add yours
};

// Use this in a pass, in place of SDL_CreateGPUTexture, which may move other textures from under commands that are not
// yet submitted. It submits them first, and so replaces the context's `commands`.
SDL_GPUTexture *tarn_gpu_create_texture(const SDL_GPUTextureCreateInfo *info);
