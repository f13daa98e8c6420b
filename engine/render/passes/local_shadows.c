// Shadows of spot lights, in one tile each, and of point and rect lights, in six.
#include "render/shadow_atlas.h"

static TarnShadowAtlas atlas;
static TarnGpuBuffer tile_buffer = {.usage = SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ |
                                             SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ};

static void release_atlas(void) {
    tarn_shadow_atlas_free(&atlas);
    tarn_gpu_buffer_free(&tile_buffer);
}

TARN_AT_LOAD(register_local_shadows) {
    tarn_gpu_at_close(release_atlas);
}

static void draw_local_shadows(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    static const TarnVec3 faces[6] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    TarnDrawing *drawing = tarn_drawing(frame);
    const TarnQualitySettings *quality = drawing->quality;
    size_t most = drawing->shadow_light_count * TARN_COUNT(faces) + 1;
    TarnEye *eyes = TARN_ARENA_NEW(&drawing->stage->scratch, TarnEye, most);
    TarnMat4 *lookups = TARN_ARENA_NEW(&drawing->stage->scratch, TarnMat4, most);
    uint32_t count = 0;
    for (uint32_t i = 0; i < drawing->shadow_light_count; i++) {
        const TarnShadowLight *light = &drawing->shadow_lights[i];
        for (uint32_t face = 0; face < light->tile_count; face++) {
            eyes[count++] = (TarnEye){
                .view = tarn_look_along(light->position, light->tile_count > 1 ? faces[face] : light->direction,
                                        tarn_vec3(0, 1, 0)),
                .projection =
                    tarn_perspective(light->slope, 1, tarn_min(0.03f, light->range / 100), light->range * 1.01f),
                .position = light->position,
                .height = (float)quality->tile_size,
            };
        }
    }
    if (!tarn_shadow_atlas_draw(&atlas, drawing, eyes, count, quality->tile_size, lookups)) {
        // These put every point nearer than anything in the atlas.
        for (uint32_t i = 0; i < count; i++) {
            lookups[i] = (TarnMat4){.m = {[14] = 1, [15] = 1}};
        }
    }
    tarn_gpu_buffer_fill(&tile_buffer, lookups, count * sizeof *lookups);
    drawing->uniforms.local_shadow_taps = SDL_min(quality->shadow_taps, 3);
    drawing->light_samplers[TARN_LIGHT_LOCAL_ATLAS] = tarn_gpu_comparing(atlas.texture.handle);
    drawing->light_buffers[TARN_LIGHT_TILES] = tile_buffer.handle;
}

TARN_SYSTEM(local_shadows, .phase = TARN_PHASE_RENDER_SHADOWS, .run = draw_local_shadows);
