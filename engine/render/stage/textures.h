// Texture assets on the device. Equal pixels are there once, whatever model or world they come from.
#pragma once

#include "render/gpu/gpu.h"

typedef struct TarnSharedTexture {
    TarnGpuTexture texture;
    TarnId key;
    uint32_t users;
} TarnSharedTexture;

// NULL, with an error in the log, if the device has no room for it.
TarnSharedTexture *tarn_shared_texture_acquire(const TarnTexture *texture, bool srgb);
void tarn_shared_texture_release(TarnSharedTexture *shared);
