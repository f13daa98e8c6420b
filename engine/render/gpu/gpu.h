// A thin layer over SDL_GPU: uploads, growing buffers, and samplers. The device must be open.
#pragma once

#include "asset/texture.h"
#include "render/device.h"

#include <tarn/render_pass.h>

// What keeps the device open: targets, windows, and worlds that have been drawn.
void tarn_gpu_retain(void);
void tarn_gpu_release(void);
// For a file that keeps device objects in statics. Call it from TARN_AT_LOAD.
void tarn_gpu_at_close(void (*release)(void));

// Only one command buffer may be open. Any submission may make SDL move resources in memory, and a buffer that was
// recorded before that would write to their old places.
SDL_GPUCommandBuffer *tarn_gpu_begin(void);
// While one is open, a texture can be made only if this names where the buffer that replaces it must go.
void tarn_gpu_keep_current(SDL_GPUCommandBuffer **commands);
// NULL if none is open.
SDL_GPUCommandBuffer *tarn_gpu_open_commands(void);
// Waits if the device has fallen several submissions behind.
bool tarn_gpu_submit(SDL_GPUCommandBuffer *commands, TarnError *error);

// SDL's, after the uploads that are waiting.
SDL_GPURenderPass *tarn_gpu_begin_pass(SDL_GPUCommandBuffer *commands, const SDL_GPUColorTargetInfo *colors,
                                       uint32_t color_count, const SDL_GPUDepthStencilTargetInfo *depth);

// Uploads copy their bytes at once, and are recorded before the next pass. Inside a pass, nothing may be uploaded, and
// no buffer or texture made or freed.
void tarn_gpu_upload(SDL_GPUBuffer *buffer, size_t offset, const void *bytes, size_t size);
void tarn_gpu_upload_texture(SDL_GPUTextureRegion region, const uint8_t *pixels, size_t pixel_size, size_t pitch);
void tarn_gpu_flush_uploads(void);
// For tarn_gpu_submit.
void tarn_gpu_uploads_submitted(void);
uint64_t tarn_gpu_uploaded_bytes(void);
// Both wait for the device.
bool tarn_gpu_download(SDL_GPUBuffer *buffer, void *bytes, size_t size, TarnError *error);
bool tarn_gpu_download_texture(SDL_GPUTextureRegion region, void *pixels, size_t pixel_size, TarnError *error);

// Start with only `usage`.
typedef struct TarnGpuBuffer {
    SDL_GPUBufferUsageFlags usage;
    SDL_GPUBuffer *handle;
    size_t capacity;
} TarnGpuBuffer;

// Returns true if it had to make a new buffer, whose contents are undefined. Like running out of memory, running out
// of the device's ends the program.
bool tarn_gpu_buffer_reserve(TarnGpuBuffer *buffer, size_t size);
// The same, but keeps the contents. No command buffer may be open.
void tarn_gpu_buffer_grow(TarnGpuBuffer *buffer, size_t size);
void tarn_gpu_buffer_fill(TarnGpuBuffer *buffer, const void *bytes, size_t size);
void tarn_gpu_buffer_free(TarnGpuBuffer *buffer);

typedef struct TarnGpuTexture {
    SDL_GPUTexture *handle;
    SDL_GPUTextureCreateInfo info;
    bool encoded; // sampling gives sRGB values, not linear ones
} TarnGpuTexture;

// Makes the texture anew unless it fits the description, in which a zero count of layers or levels is 1. False if the
// device refuses.
bool tarn_gpu_texture_fit(TarnGpuTexture *texture, SDL_GPUTextureCreateInfo info);
// The same for a 2D texture of one level.
bool tarn_gpu_texture_size(TarnGpuTexture *texture, SDL_GPUTextureFormat format, SDL_GPUTextureUsageFlags usage,
                           uint32_t width, uint32_t height);
void tarn_gpu_texture_free(TarnGpuTexture *texture);

SDL_GPUSampler *tarn_gpu_sampler(TarnSampler sampler, bool anisotropic);
// Both clamp at the edges.
SDL_GPUTextureSamplerBinding tarn_gpu_linear(SDL_GPUTexture *texture);
SDL_GPUTextureSamplerBinding tarn_gpu_nearest(SDL_GPUTexture *texture);
// Gives how much of the four nearest depths are no nearer than the one asked for.
SDL_GPUTextureSamplerBinding tarn_gpu_comparing(SDL_GPUTexture *texture);
// One white texel, for a slot that has no texture.
SDL_GPUTexture *tarn_gpu_white(void);
