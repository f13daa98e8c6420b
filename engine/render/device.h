// The program's one graphics device. All of the renderer belongs to the main thread.
//
// The device prefers a real GPU, and otherwise draws on the CPU with lavapipe, with a notice. TARN_GPU_VALIDATION=1
// turns on the Vulkan validation layer.
#pragma once

#include <SDL3/SDL_gpu.h>
#include <tarn/base.h>

// Whatever draws calls this itself. It starts SDL's video with the offscreen driver unless video is running, so a
// program with a window makes the window first. The error says what to install.
bool tarn_gpu_open(TarnError *error);
// Closes the device as soon as no target, window or world that was drawn is left. Call it before SDL_Quit.
void tarn_gpu_close(void);

// NULL, false and "" until the device is open.
SDL_GPUDevice *tarn_gpu_device(void);
bool tarn_gpu_is_software(void);
const char *tarn_gpu_name(void);
// Returns when all that was drawn is finished.
void tarn_gpu_wait(void);
