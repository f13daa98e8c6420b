// Lets programs link until the renderer defines these.
#include "render/device.h"
#include "render/geometry.h"
#include "render/view.h"

#include <tarn/debug_draw.h>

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

WEAK TarnComponent tarn_component_TarnPrimitive = {.type = {"Primitive", .size = sizeof(TarnPrimitive)}};
WEAK TarnComponent tarn_component_TarnMeshRenderer = {.type = {"MeshRenderer", .size = sizeof(TarnMeshRenderer)}};

TARN_AT_LOAD(register_stand_ins) {
    if (!tarn_component_TarnPrimitive.type.fields) {
        tarn_component_register_at_load(&tarn_component_TarnPrimitive);
        tarn_component_register_at_load(&tarn_component_TarnMeshRenderer);
    }
}

WEAK void tarn_triangles_free(TarnTriangles *triangles) {
}

WEAK void tarn_primitive_triangles(const TarnPrimitive *primitive, TarnTriangles *triangles) {
}

WEAK bool tarn_mesh_triangles(TarnAssets *assets, TarnAssetRef mesh, TarnTriangles *triangles) {
    return false;
}

WEAK void tarn_debug_line(TarnWorld *world, TarnVec3 from, TarnVec3 to, TarnColor color, TarnDebugDepth depth) {
}

WEAK void tarn_debug_box(TarnWorld *world, const TarnMat4 *matrix, TarnVec3 size, TarnColor color,
                         TarnDebugDepth depth) {
}

WEAK void tarn_debug_sphere(TarnWorld *world, TarnVec3 center, float radius, TarnColor color, TarnDebugDepth depth) {
}
