// Textures to draw into, and the ways out of them: a window, pixels, a PNG file.
#pragma once

#include <SDL3/SDL_gpu.h>
#include <tarn/base.h>
#include <tarn/math.h>

// The longest side of a target.
#define TARN_TARGET_LIMIT 8192

typedef struct TarnTarget TarnTarget;
typedef struct TarnDrawList TarnDrawList;

// Opens the device if need be. A target holds sRGB bytes, and starts black.
TarnTarget *tarn_target_create(uint32_t width, uint32_t height, TarnError *error);
void tarn_target_destroy(TarnTarget *target);
// Costs nothing if the size is the same; otherwise the picture is lost.
bool tarn_target_resize(TarnTarget *target, uint32_t width, uint32_t height, TarnError *error);
uint32_t tarn_target_width(const TarnTarget *target);
uint32_t tarn_target_height(const TarnTarget *target);
SDL_GPUTexture *tarn_target_texture(const TarnTarget *target);
// For tarn_draw_image. It lasts as long as the target, resized or not.
struct TarnGpuTexture *tarn_target_image(TarnTarget *target);

void tarn_target_clear(TarnTarget *target, TarnColor color);
// Draws 2D shapes and text over the picture.
bool tarn_target_draw(TarnTarget *target, const TarnDrawList *list, TarnError *error);

// Pixels are RGBA bytes, the top row first, and width * height * 4 in all. Reading waits for the device.
bool tarn_target_read(TarnTarget *target, uint8_t *pixels, TarnError *error);
bool tarn_target_write(TarnTarget *target, const uint8_t *pixels, TarnError *error);
bool tarn_target_save_png(TarnTarget *target, const char *path, TarnError *error);
// A target that holds the file's picture, such as a thumbnail.
TarnTarget *tarn_target_load_png(const char *path, TarnError *error);

// Readies a window for pictures. Detach it before destroying it.
bool tarn_window_attach(SDL_Window *window, TarnError *error);
void tarn_window_detach(SDL_Window *window);
// On at first. Stays on where the display offers nothing else.
void tarn_window_set_vsync(SDL_Window *window, bool vsync);
// Shows the target, stretched if the window's size in pixels differs. A minimised window succeeds and shows nothing.
bool tarn_window_present(SDL_Window *window, TarnTarget *target, TarnError *error);
