// Lets programs link until the renderer defines these.
#include "render/device.h"
#include "render/view.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define WEAK __attribute__((weak))

WEAK TarnEntity tarn_camera_active(TarnWorld *world) {
    return TARN_NO_ENTITY;
}

WEAK void tarn_gpu_close(void) {
}

WEAK bool tarn_render_cameras(TarnWorld *world, TarnTarget *target, bool interactive, TarnError *error) {
    return false;
}

WEAK TarnTarget *tarn_target_create(uint32_t width, uint32_t height, TarnError *error) {
    tarn_fail(error, "there is no renderer yet");
    return NULL;
}

WEAK void tarn_target_destroy(TarnTarget *target) {
}

WEAK bool tarn_target_resize(TarnTarget *target, uint32_t width, uint32_t height, TarnError *error) {
    return false;
}

WEAK bool tarn_target_save_png(TarnTarget *target, const char *path, TarnError *error) {
    return false;
}

WEAK bool tarn_window_attach(SDL_Window *window, TarnError *error) {
    return tarn_fail(error, "there is no renderer yet");
}

WEAK void tarn_window_detach(SDL_Window *window) {
}

WEAK bool tarn_window_present(SDL_Window *window, TarnTarget *target, TarnError *error) {
    return false;
}

WEAK void tarn_window_set_vsync(SDL_Window *window, bool vsync) {
}
