// Buffers, textures and samplers.
#include "render/gpu/gpu.h"

#include <string.h>

static struct {
    SDL_GPUSampler *samplers[2][2][3][3][2];
    SDL_GPUSampler *comparing;
    TarnGpuTexture white;
} shared;

static void release_shared(void) {
    SDL_GPUSampler *samplers[sizeof shared.samplers / sizeof(SDL_GPUSampler *)];
    memcpy(samplers, shared.samplers, sizeof samplers);
    for (size_t i = 0; i < TARN_COUNT(samplers); i++) {
        SDL_ReleaseGPUSampler(tarn_gpu_device(), samplers[i]);
    }
    SDL_ReleaseGPUSampler(tarn_gpu_device(), shared.comparing);
    tarn_gpu_texture_free(&shared.white);
    memset(&shared, 0, sizeof shared);
}

TARN_AT_LOAD(register_shared) {
    tarn_gpu_at_close(release_shared);
}

void tarn_gpu_buffer_free(TarnGpuBuffer *buffer) {
    if (buffer->handle) {
        // A waiting upload may name it.
        tarn_gpu_flush_uploads();
        SDL_ReleaseGPUBuffer(tarn_gpu_device(), buffer->handle);
    }
    buffer->handle = NULL;
    buffer->capacity = 0;
}

bool tarn_gpu_buffer_reserve(TarnGpuBuffer *buffer, size_t size) {
    if (buffer->handle && size <= buffer->capacity) {
        return false;
    }
    tarn_gpu_buffer_free(buffer);
    size_t capacity = (size + size / 2 + 4096) / 256 * 256;
    if (capacity <= UINT32_MAX) {
        SDL_GPUBufferCreateInfo info = {.usage = buffer->usage, .size = (uint32_t)capacity};
        buffer->handle = SDL_CreateGPUBuffer(tarn_gpu_device(), &info);
    }
    if (!buffer->handle) {
        tarn_panic("out of graphics memory for a buffer of %zu bytes: %s", capacity, SDL_GetError());
    }
    buffer->capacity = capacity;
    return true;
}

void tarn_gpu_buffer_grow(TarnGpuBuffer *buffer, size_t size) {
    if (!buffer->handle || size <= buffer->capacity) {
        tarn_gpu_buffer_reserve(buffer, size);
        return;
    }
    TarnGpuBuffer larger = {.usage = buffer->usage};
    tarn_gpu_buffer_reserve(&larger, size);
    SDL_GPUCommandBuffer *commands = tarn_gpu_begin();
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    SDL_CopyGPUBufferToBuffer(pass, &(SDL_GPUBufferLocation){buffer->handle, 0},
                              &(SDL_GPUBufferLocation){larger.handle, 0}, (uint32_t)buffer->capacity, false);
    SDL_EndGPUCopyPass(pass);
    tarn_gpu_submit(commands, NULL);
    tarn_gpu_buffer_free(buffer);
    *buffer = larger;
}

void tarn_gpu_buffer_fill(TarnGpuBuffer *buffer, const void *bytes, size_t size) {
    tarn_gpu_buffer_reserve(buffer, size);
    tarn_gpu_upload(buffer->handle, 0, bytes, size);
}

void tarn_gpu_texture_free(TarnGpuTexture *texture) {
    if (texture->handle) {
        tarn_gpu_flush_uploads();
        SDL_ReleaseGPUTexture(tarn_gpu_device(), texture->handle);
    }
    texture->handle = NULL;
}

bool tarn_gpu_texture_fit(TarnGpuTexture *texture, SDL_GPUTextureCreateInfo info) {
    info.layer_count_or_depth = SDL_max(info.layer_count_or_depth, 1);
    info.num_levels = SDL_max(info.num_levels, 1);
    if (!texture->handle || memcmp(&texture->info, &info, sizeof info) != 0) {
        tarn_gpu_texture_free(texture);
        texture->handle = tarn_gpu_create_texture(&info);
        texture->info = info;
    }
    return texture->handle != NULL;
}

bool tarn_gpu_texture_size(TarnGpuTexture *texture, SDL_GPUTextureFormat format, SDL_GPUTextureUsageFlags usage,
                           uint32_t width, uint32_t height) {
    return tarn_gpu_texture_fit(texture, (SDL_GPUTextureCreateInfo){.format = format,
                                                                    .usage = usage | SDL_GPU_TEXTUREUSAGE_SAMPLER,
                                                                    .width = width,
                                                                    .height = height});
}

SDL_GPUSampler *tarn_gpu_sampler(TarnSampler sampler, bool anisotropic) {
    static const SDL_GPUFilter filters[] = {SDL_GPU_FILTER_LINEAR, SDL_GPU_FILTER_NEAREST};
    static const SDL_GPUSamplerAddressMode wraps[] = {SDL_GPU_SAMPLERADDRESSMODE_REPEAT,
                                                      SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
                                                      SDL_GPU_SAMPLERADDRESSMODE_MIRRORED_REPEAT};
    bool smooth = sampler.minify == TARN_FILTER_LINEAR;
    anisotropic = anisotropic && smooth && sampler.magnify == TARN_FILTER_LINEAR;
    SDL_GPUSampler **slot =
        &shared.samplers[sampler.magnify][sampler.minify][sampler.wrap_u][sampler.wrap_v][anisotropic];
    if (!*slot) {
        SDL_GPUSamplerCreateInfo info = {
            .min_filter = filters[sampler.minify],
            .mag_filter = filters[sampler.magnify],
            .mipmap_mode = smooth ? SDL_GPU_SAMPLERMIPMAPMODE_LINEAR : SDL_GPU_SAMPLERMIPMAPMODE_NEAREST,
            .address_mode_u = wraps[sampler.wrap_u],
            .address_mode_v = wraps[sampler.wrap_v],
            .address_mode_w = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
            .max_lod = 1000,
            .enable_anisotropy = anisotropic,
            .max_anisotropy = anisotropic ? 8 : 1,
        };
        *slot = SDL_CreateGPUSampler(tarn_gpu_device(), &info);
    }
    return *slot;
}

SDL_GPUTextureSamplerBinding tarn_gpu_linear(SDL_GPUTexture *texture) {
    TarnSampler sampler = {TARN_FILTER_LINEAR, TARN_FILTER_LINEAR, TARN_WRAP_CLAMP, TARN_WRAP_CLAMP};
    return (SDL_GPUTextureSamplerBinding){texture, tarn_gpu_sampler(sampler, false)};
}

SDL_GPUTextureSamplerBinding tarn_gpu_nearest(SDL_GPUTexture *texture) {
    TarnSampler sampler = {TARN_FILTER_NEAREST, TARN_FILTER_NEAREST, TARN_WRAP_CLAMP, TARN_WRAP_CLAMP};
    return (SDL_GPUTextureSamplerBinding){texture, tarn_gpu_sampler(sampler, false)};
}

SDL_GPUTextureSamplerBinding tarn_gpu_comparing(SDL_GPUTexture *texture) {
    if (!shared.comparing) {
        SDL_GPUSamplerCreateInfo info = {
            .min_filter = SDL_GPU_FILTER_LINEAR,
            .mag_filter = SDL_GPU_FILTER_LINEAR,
            .address_mode_u = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
            .address_mode_v = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
            .address_mode_w = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
            .enable_compare = true,
            .compare_op = SDL_GPU_COMPAREOP_GREATER_OR_EQUAL,
        };
        shared.comparing = SDL_CreateGPUSampler(tarn_gpu_device(), &info);
    }
    return (SDL_GPUTextureSamplerBinding){texture, shared.comparing};
}

SDL_GPUTexture *tarn_gpu_white(void) {
    if (!shared.white.handle) {
        TARN_REQUIRE(tarn_gpu_texture_size(&shared.white, SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM, 0, 1, 1));
        static const uint8_t white[4] = {255, 255, 255, 255};
        tarn_gpu_upload_texture((SDL_GPUTextureRegion){.texture = shared.white.handle, .w = 1, .h = 1}, white, 4, 4);
    }
    return shared.white.handle;
}
