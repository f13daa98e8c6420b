#include "render/target.h"

#include "core/platform.h"
#include "render/gpu/gpu.h"

#include <SDL3/SDL.h>
#include <tarn/render_pass.h>

struct TarnTarget {
    TarnGpuTexture texture;
};

TarnTarget *tarn_target_create(uint32_t width, uint32_t height, TarnError *error) {
    if (!tarn_gpu_open(error)) {
        return NULL;
    }
    tarn_gpu_retain();
    TarnTarget *target = TARN_NEW(TarnTarget);
    if (!tarn_target_resize(target, width, height, error)) {
        tarn_target_destroy(target);
        return NULL;
    }
    return target;
}

void tarn_target_destroy(TarnTarget *target) {
    if (target) {
        tarn_gpu_texture_free(&target->texture);
        tarn_free(target);
        tarn_gpu_release();
    }
}

bool tarn_target_resize(TarnTarget *target, uint32_t width, uint32_t height, TarnError *error) {
    if (width == 0 || height == 0 || width > TARN_TARGET_LIMIT || height > TARN_TARGET_LIMIT) {
        return tarn_fail(error, "a picture cannot be %u by %u pixels: each side is from 1 to %d", width, height,
                         TARN_TARGET_LIMIT);
    }
    if (width == tarn_target_width(target) && height == tarn_target_height(target)) {
        return true;
    }
    TarnGpuTexture texture = {.encoded = true};
    if (!tarn_gpu_texture_size(&texture, TARN_OUTPUT_FORMAT,
                               SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE, width,
                               height)) {
        return tarn_fail(error, "no graphics memory for a picture of %u by %u pixels: %s", width, height,
                         SDL_GetError());
    }
    tarn_gpu_texture_free(&target->texture);
    target->texture = texture;
    tarn_target_clear(target, (TarnColor){0, 0, 0, 1});
    return true;
}

uint32_t tarn_target_width(const TarnTarget *target) {
    return target->texture.info.width;
}

uint32_t tarn_target_height(const TarnTarget *target) {
    return target->texture.info.height;
}

SDL_GPUTexture *tarn_target_texture(const TarnTarget *target) {
    return target->texture.handle;
}

struct TarnGpuTexture *tarn_target_image(TarnTarget *target) {
    return &target->texture;
}

void tarn_target_clear(TarnTarget *target, TarnColor color) {
    SDL_GPUCommandBuffer *commands = tarn_gpu_begin();
    SDL_GPUColorTargetInfo info = {
        .texture = target->texture.handle,
        .load_op = SDL_GPU_LOADOP_CLEAR,
        .clear_color = {tarn_linear_to_srgb(color.r), tarn_linear_to_srgb(color.g), tarn_linear_to_srgb(color.b),
                        color.a},
    };
    SDL_EndGPURenderPass(tarn_gpu_begin_pass(commands, &info, 1, NULL));
    tarn_gpu_submit(commands, NULL);
}

static SDL_GPUTextureRegion whole(const TarnTarget *target) {
    return (SDL_GPUTextureRegion){
        .texture = target->texture.handle, .w = tarn_target_width(target), .h = tarn_target_height(target)};
}

bool tarn_target_read(TarnTarget *target, uint8_t *pixels, TarnError *error) {
    return tarn_gpu_download_texture(whole(target), pixels, 4, error);
}

bool tarn_target_write(TarnTarget *target, const uint8_t *pixels, TarnError *error) {
    tarn_gpu_upload_texture(whole(target), pixels, 4, (size_t)tarn_target_width(target) * 4);
    return tarn_gpu_submit(tarn_gpu_begin(), error);
}

// Encodes in memory, so that the file is replaced whole or not at all.
static bool save_surface(SDL_Surface *surface, const char *path, TarnError *error) {
    SDL_IOStream *stream = SDL_IOFromDynamicMem();
    bool saved = stream && SDL_SavePNG_IO(surface, stream, false);
    if (saved) {
        const void *bytes =
            SDL_GetPointerProperty(SDL_GetIOProperties(stream), SDL_PROP_IOSTREAM_DYNAMIC_MEMORY_POINTER, NULL);
        saved = tarn_file_save_unsynced(path, bytes, (size_t)SDL_GetIOSize(stream), error);
    } else {
        tarn_fail(error, "%s: cannot encode the picture: %s", path, SDL_GetError());
    }
    SDL_CloseIO(stream);
    return saved;
}

bool tarn_target_save_png(TarnTarget *target, const char *path, TarnError *error) {
    SDL_Surface *surface =
        SDL_CreateSurface((int)tarn_target_width(target), (int)tarn_target_height(target), SDL_PIXELFORMAT_RGBA32);
    if (!surface) {
        return tarn_fail(error, "%s: %s", path, SDL_GetError());
    }
    bool saved = tarn_target_read(target, surface->pixels, error) && save_surface(surface, path, error);
    SDL_DestroySurface(surface);
    return saved;
}

TarnTarget *tarn_target_load_png(const char *path, TarnError *error) {
    SDL_Surface *loaded = SDL_LoadPNG(path);
    SDL_Surface *surface = loaded ? SDL_ConvertSurface(loaded, SDL_PIXELFORMAT_RGBA32) : NULL;
    TarnTarget *target = NULL;
    if (surface) {
        target = tarn_target_create((uint32_t)surface->w, (uint32_t)surface->h, error);
    } else {
        tarn_fail(error, "%s: cannot read it as a PNG file: %s", path, SDL_GetError());
    }
    if (target) {
        tarn_gpu_upload_texture(whole(target), surface->pixels, 4, (size_t)surface->pitch);
    }
    SDL_DestroySurface(surface);
    SDL_DestroySurface(loaded);
    return target;
}
