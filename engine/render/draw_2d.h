// The device's side of 2D draw lists and glyph atlases.
#pragma once

#include "render/draw_list.h"
#include "render/gpu/gpu.h"

// Uploads what has changed in the fonts' atlas. NULL if the device has no room for it.
const TarnGpuTexture *tarn_atlas_texture(const TarnFonts *fonts);
// Readies shaders/draw_2d.frag for a texture, which may be NULL.
void tarn_bind_2d_texture(SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass, const TarnGpuTexture *texture,
                          bool is_atlas);
