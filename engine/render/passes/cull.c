// Frustum culling and the choice of a level of detail, on the device.
#include "render/mesh_draw.h"

TARN_SHADER(cull_reset_compute, .buffers = 1, .written_buffers = 1, .uniforms = 1, .group = {64, 1});
TARN_SHADER(cull_compute, .buffers = 4, .written_buffers = 3, .uniforms = 1, .group = {256, 1});

enum {
    SMALL_RADIUS = 12,   // in pixels
    FEWEST_SMALL = 4096, // fewer do not repay the extra passes
};

// Texels by which a caster may stray: less than the clearance in shaders/shadow.glsl.
#define SHADOW_ERROR 0.4f

// Both mirror shaders/cull.comp.
typedef struct CullEye {
    TarnFrustum frustum;
    TarnFrustum within;
    TarnVec3 position;
    float tolerance;
    float spread;
    float small;
    float padding[2];
} CullEye;

typedef struct CullUniforms {
    uint32_t command_count;
    uint32_t list_size;
    uint32_t slot_count;
    uint32_t eye_count;
    uint32_t layers;
    uint32_t required;
    uint32_t rejected;
    uint32_t small_use;
    CullEye eyes[TARN_MAX_EYES];
} CullUniforms;

TarnEye tarn_camera_eye(const TarnDrawing *drawing) {
    const TarnRenderContext *context = &drawing->context;
    return (TarnEye){context->view, context->projection, context->eye, .height = (float)context->height};
}

static CullEye cull_eye(const TarnEye *eye, float pixels_of_error) {
    TarnMat4 view_projection = tarn_mat4_multiply(&eye->projection, &eye->view);
    float error = pixels_of_error * 2 / (eye->projection.m[5] * eye->height);
    bool perspective = eye->projection.m[15] == 0;
    CullEye result = {
        .frustum = tarn_frustum(&view_projection),
        .within = eye->within,
        .position = eye->position,
        .tolerance = perspective ? 0 : error,
        .spread = perspective ? error : 0,
    };
    // Towards the corners of a wide view, things are stretched.
    float stretch = perspective ? hypotf(1, hypotf(1 / eye->projection.m[0], 1 / eye->projection.m[5])) : 1;
    result.small = SMALL_RADIUS / (pixels_of_error * stretch);
    if (eye->sees_behind_near) {
        result.frustum.planes[5] = (TarnVec4){0, 0, 0, 1};
    }
    return result;
}

void tarn_cull(TarnDrawing *drawing, TarnCullList *list, const TarnEye *eyes, uint32_t eye_count, uint32_t required,
               TarnSmallUse small) {
    const TarnStage *stage = drawing->stage;
    // A CPU has no fixed rasterizer to relieve, and is quicker without.
    bool repays =
        stage->small_candidates[small] >= FEWEST_SMALL && !(tarn_gpu_is_software() && drawing->view->interactive);
    list->small = repays ? small : TARN_SMALL_NONE;
    if (stage->command_count == 0) {
        return;
    }
    list->commands.usage = SDL_GPU_BUFFERUSAGE_INDIRECT | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE;
    list->slots.usage = SDL_GPU_BUFFERUSAGE_VERTEX | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE;
    tarn_gpu_buffer_reserve(&list->commands,
                            sizeof(SDL_GPUIndexedIndirectDrawCommand) * stage->command_count * eye_count);
    tarn_gpu_buffer_reserve(&list->slots, sizeof(uint32_t) * stage->list_size * eye_count);
    list->small_levels.usage = SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE;
    tarn_gpu_buffer_reserve(&list->small_levels, list->small ? sizeof(uint32_t) * stage->slots.count : 0);
    CullUniforms uniforms = {
        .small_use = list->small,
        .command_count = stage->command_count,
        .list_size = stage->list_size,
        .slot_count = stage->slots.count,
        .eye_count = eye_count,
        .layers = drawing->lens.layers & TARN_ALL_LAYERS,
        .required = required,
        .rejected = drawing->view->hidden_count > 0 ? TARN_INSTANCE_HIDDEN : 0,
    };
    for (uint32_t i = 0; i < eye_count; i++) {
        uniforms.eyes[i] =
            cull_eye(&eyes[i], small == TARN_SMALL_SHADOWS ? SHADOW_ERROR : drawing->quality->detail_error);
    }
    TarnDispatch reset = {
        .shader = &cull_reset_compute,
        .buffers = {stage->blank_commands.handle},
        .written_buffers = {list->commands.handle},
        .uniforms = {TARN_BYTES(uniforms)},
        .width = stage->command_count,
        .height = eye_count,
    };
    tarn_gpu_dispatch(drawing->context.commands, &reset);
    TarnDispatch cull = {
        .shader = &cull_compute,
        .buffers = {stage->transform_buffer.handle, stage->instance_buffer.handle, stage->batch_buffer.handle,
                    stage->pose_buffer.handle},
        .written_buffers = {list->commands.handle, list->slots.handle, list->small_levels.handle},
        .uniforms = {TARN_BYTES(uniforms)},
        .width = stage->slots.count,
        .height = 1,
    };
    tarn_gpu_dispatch(drawing->context.commands, &cull);
}

void tarn_cull_list_free(TarnCullList *list) {
    tarn_gpu_buffer_free(&list->commands);
    tarn_gpu_buffer_free(&list->slots);
    tarn_gpu_buffer_free(&list->small_levels);
}

static void cull_for_camera(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    TarnDrawing *drawing = tarn_drawing(frame);
    TarnEye eye = tarn_camera_eye(drawing);
    // Debug views draw the list again, whole.
    tarn_cull(drawing, drawing->seen, &eye, 1, 0, tarn_drawing_is_lit(drawing) ? TARN_SMALL_SURFACES : TARN_SMALL_NONE);
}

TARN_SYSTEM(cull, .phase = TARN_PHASE_RENDER_PREPARE, .run = cull_for_camera);
