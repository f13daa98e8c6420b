// Showing targets in windows.
#include "render/gpu/gpu.h"
#include "render/target.h"

bool tarn_window_attach(SDL_Window *window, TarnError *error) {
    if (!tarn_gpu_open(error)) {
        return false;
    }
    if (!SDL_ClaimWindowForGPUDevice(tarn_gpu_device(), window)) {
        return tarn_fail(error, "%s cannot draw in this window: %s", tarn_gpu_name(), SDL_GetError());
    }
    tarn_gpu_retain();
    return true;
}

void tarn_window_detach(SDL_Window *window) {
    SDL_ReleaseWindowFromGPUDevice(tarn_gpu_device(), window);
    tarn_gpu_release();
}

void tarn_window_set_vsync(SDL_Window *window, bool vsync) {
    static const SDL_GPUPresentMode unsynced[] = {SDL_GPU_PRESENTMODE_MAILBOX, SDL_GPU_PRESENTMODE_IMMEDIATE};
    SDL_GPUPresentMode mode = SDL_GPU_PRESENTMODE_VSYNC;
    for (size_t i = 0; !vsync && i < TARN_COUNT(unsynced); i++) {
        if (SDL_WindowSupportsGPUPresentMode(tarn_gpu_device(), window, unsynced[i])) {
            mode = unsynced[i];
        }
    }
    SDL_SetGPUSwapchainParameters(tarn_gpu_device(), window, SDL_GPU_SWAPCHAINCOMPOSITION_SDR, mode);
}

bool tarn_window_present(SDL_Window *window, TarnTarget *target, TarnError *error) {
    if (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) {
        return true;
    }
    SDL_GPUCommandBuffer *commands = tarn_gpu_begin();
    SDL_GPUBlitInfo blit = {
        .source = {.texture = tarn_target_texture(target),
                   .w = tarn_target_width(target),
                   .h = tarn_target_height(target)},
        .load_op = SDL_GPU_LOADOP_DONT_CARE,
    };
    SDL_GPUBlitRegion *screen = &blit.destination;
    if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, window, &screen->texture, &screen->w, &screen->h)) {
        tarn_fail(error, "cannot draw in the window: %s", SDL_GetError());
        tarn_gpu_submit(commands, NULL);
        return false;
    }
    if (screen->texture) {
        bool same_size = screen->w == blit.source.w && screen->h == blit.source.h;
        blit.filter = same_size ? SDL_GPU_FILTER_NEAREST : SDL_GPU_FILTER_LINEAR;
        SDL_BlitGPUTexture(commands, &blit);
    }
    return tarn_gpu_submit(commands, error);
}
