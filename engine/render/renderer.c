// Draws views: sets each up, and runs the render phases for it.
#include "core/platform.h"
#include "core/sort.h"
#include "core/trace.h"
#include "ecs/module.h"
#include "render/debug_lines.h"
#include "render/drawing.h"
#include "render/labels.h"
#include "render/overlay.h"
#include "render/placed.h"

#include <tarn/hierarchy.h>

static const TarnQualitySettings presets[] = {
    [TARN_QUALITY_LOW] = {.cascades = 2,
                          .shadow_reach = 0.6f,
                          .cascade_size = 1024,
                          .shadow_taps = 1,
                          .shadow_tiles = 4,
                          .tile_size = 256,
                          .sky_size = 32,
                          .detail_error = 2},
    [TARN_QUALITY_MEDIUM] = {.cascades = 3,
                             .shadow_reach = 0.8f,
                             .cascade_size = 1024,
                             .shadow_taps = 2,
                             .shadow_tiles = 6,
                             .tile_size = 384,
                             .occlusion_taps = 6,
                             .sky_size = 64,
                             .detail_error = 1.5f,
                             .bloom = true,
                             .anti_aliasing = true},
    [TARN_QUALITY_HIGH] = {.cascades = 4,
                           .shadow_reach = 1,
                           .cascade_size = 2048,
                           .shadow_taps = 4,
                           .shadow_tiles = 8,
                           .tile_size = 512,
                           .occlusion_taps = 12,
                           .sky_size = 128,
                           .detail_error = 1,
                           .bloom = true,
                           .anti_aliasing = true,
                           .anisotropic = true},
    [TARN_QUALITY_ULTRA] = {.cascades = 4,
                            .shadow_reach = 1,
                            .cascade_size = 4096,
                            .shadow_taps = 6,
                            .shadow_tiles = 8,
                            .tile_size = 1024,
                            .occlusion_taps = 24,
                            .sky_size = 256,
                            .detail_error = 0.5f,
                            .bloom = true,
                            .anti_aliasing = true,
                            .anisotropic = true},
};

static const TarnQualitySettings *choose_quality(const TarnView *view, const TarnEnvironment *environment) {
    TarnQuality quality = view->quality != TARN_QUALITY_AUTO ? view->quality : environment->quality;
    if (quality == TARN_QUALITY_AUTO || (size_t)quality >= TARN_COUNT(presets)) {
        quality = view->interactive && tarn_gpu_is_software() ? TARN_QUALITY_LOW : TARN_QUALITY_HIGH;
    }
    return &presets[quality];
}

static void set_up_camera(TarnDrawing *drawing, TarnVec2 target_size) {
    TarnRenderContext *context = &drawing->context;
    context->view = tarn_view_matrix(drawing->view);
    context->projection = tarn_view_projection(drawing->view, target_size);
    context->view_projection = tarn_mat4_multiply(&context->projection, &context->view);
    context->eye = tarn_mat4_column(&drawing->view->pose, 3);
    drawing->frustum = tarn_frustum(&context->view_projection);

    const TarnEnvironment *environment = &drawing->environment;
    const float *view = context->view.m;
    const float *projection = context->projection.m;
    drawing->uniforms = (TarnFrameUniforms){
        .view_projection = context->view_projection,
        .to_world = {{view[0], view[4], view[8], 0}, {view[1], view[5], view[9], 0}, {view[2], view[6], view[10], 0}},
        .eye = context->eye,
        .orthographic = drawing->lens.projection == TARN_PROJECTION_ORTHOGRAPHIC,
        .unproject = {1 / projection[0], 1 / projection[5], projection[10], projection[14]},
        .size = {(float)context->width, (float)context->height, 1 / (float)context->width, 1 / (float)context->height},
        .fog_color = {environment->fog_color.r, environment->fog_color.g, environment->fog_color.b},
        .fog_density = environment->fog_density,
        .fog_height = environment->fog_height,
        .fog_falloff = environment->fog_falloff,
        .detail_error = drawing->quality->detail_error * 2 / (projection[5] * (float)context->height),
        .debug_view = drawing->view->debug_view,
        .time = (float)tarn_world_frame(drawing->stage->world)->time,
    };
}

// Sizes the view, and finds its textures. It draws straight into the target if the two are of one size.
static bool set_up_textures(TarnDrawing *drawing, TarnTarget *target, TarnRect rect, TarnError *error) {
    TarnRenderContext *context = &drawing->context;
    bool supersampled = drawing->environment.anti_aliasing == TARN_ANTI_ALIASING_SUPERSAMPLE &&
                        drawing->quality->anti_aliasing && tarn_max(rect.width, rect.height) * 2 <= TARN_TARGET_LIMIT;
    float factor = (supersampled ? 2.0f : 1.0f) * (drawing->view->render_scale > 0 ? drawing->view->render_scale : 1);
    factor = tarn_min(tarn_min(factor, 2), TARN_TARGET_LIMIT / tarn_max(rect.width, rect.height));
    drawing->pixel_scale = factor * (drawing->view->display_scale > 0 ? drawing->view->display_scale : 1);
    context->width = (uint32_t)tarn_max(rect.width * factor, 1);
    context->height = (uint32_t)tarn_max(rect.height * factor, 1);
    TarnViewTextures *textures = tarn_view_textures(context->width, context->height);
    bool direct =
        factor == 1 && context->width == tarn_target_width(target) && context->height == tarn_target_height(target);
    SDL_GPUTextureUsageFlags usage = SDL_GPU_TEXTUREUSAGE_COLOR_TARGET | SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_WRITE;
    if (!textures || (!direct && !tarn_gpu_texture_size(&textures->output, TARN_OUTPUT_FORMAT, usage, context->width,
                                                        context->height))) {
        tarn_fail(error, "no graphics memory for a view of %u by %u pixels: %s", context->width, context->height,
                  SDL_GetError());
        return false;
    }
    drawing->textures = textures;
    context->depth = textures->depth.handle;
    context->color = textures->color.handle;
    context->output = direct ? tarn_target_texture(target) : textures->output.handle;
    return true;
}

static void run_phases(TarnDrawing *drawing) {
    TarnWorld *world = drawing->stage->world;
    TarnDebugLines *lines = tarn_debug_lines(world);
    TarnLineLife life = lines->life;
    lines->life = TARN_LINES_VIEW;
    TarnFrame frame = *tarn_world_frame(world);
    frame.render = &drawing->context;
    for (int phase = TARN_PHASE_RENDER_PREPARE; phase <= TARN_PHASE_RENDER_UI; phase++) {
        tarn_world_run_phase(world, (TarnPhase)phase, &frame);
        // The GPU can start on the shadows while the rest is recorded.
        if (phase == TARN_PHASE_RENDER_SHADOWS && drawing->context.draw_calls > 0 && !tarn_gpu_is_software()) {
            tarn_gpu_submit(drawing->context.commands, NULL);
            drawing->context.commands = tarn_gpu_begin();
        }
    }
    lines->lists[TARN_LINES_VIEW].count = 0;
    lines->life = life;
}

static bool draw_view(TarnStage *stage, const TarnView *view, TarnTarget *target, TarnError *error) {
    TarnVec2 size = {(float)tarn_target_width(target), (float)tarn_target_height(target)};
    TarnRect rect = tarn_view_rect(view, size);
    if (tarn_rect_is_empty(rect)) {
        return true;
    }
    const TarnEnvironment *environment = tarn_placed_first(stage->world, TARN_ID(TarnEnvironment));
    if (!environment) {
        environment = TARN_ID(TarnEnvironment)->type.defaults;
    }
    TarnDrawing drawing = {
        .context.device = tarn_gpu_device(),
        .stage = stage,
        .view = view,
        .lens = tarn_view_lens(view),
        .environment = *environment,
        .quality = choose_quality(view, environment),
    };
    if (!set_up_textures(&drawing, target, rect, error)) {
        return false;
    }
    set_up_camera(&drawing, size);
    tarn_arena_reset(&stage->scratch);
    if (view->hidden_count > 0) {
        tarn_stage_mark(stage, TARN_INSTANCE_HIDDEN, view->hidden, view->hidden_count);
    }
    if (view->outlined_count > 0) {
        tarn_stage_mark(stage, TARN_INSTANCE_OUTLINED, view->outlined, view->outlined_count);
    }
    if (stage->camera_count == stage->camera_lists.count) {
        tarn_array_push(&stage->camera_lists, (TarnCullList){0});
    }
    drawing.seen = &stage->camera_lists.items[stage->camera_count++];

    TarnRenderContext *context = &drawing.context;
    context->commands = tarn_gpu_begin();
    tarn_gpu_keep_current(&context->commands);
    run_phases(&drawing);
    tarn_gpu_keep_current(NULL);
    if (context->output != tarn_target_texture(target)) {
        SDL_GPUBlitInfo blit = {
            .source = {.texture = context->output, .w = context->width, .h = context->height},
            .destination = {tarn_target_texture(target), 0, 0, (uint32_t)rect.x, (uint32_t)rect.y, (uint32_t)rect.width,
                            (uint32_t)rect.height},
            .filter = SDL_GPU_FILTER_LINEAR,
        };
        SDL_BlitGPUTexture(context->commands, &blit);
    }
    stage->stats.draw_calls += context->draw_calls;
    stage->stats.lights += drawing.uniforms.light_count + drawing.uniforms.sun_count;
    return tarn_gpu_submit(context->commands, error);
}

static bool draw_camera_textures(TarnStage *stage, const TarnView *main, TarnError *error) {
    for (uint32_t i = 0; i < stage->materials.list.count; i++) {
        const TarnStageMaterial *material = stage->materials.list.items[i];
        TarnEntity camera = material->screen ? tarn_entity_by_id(stage->world, material->key.camera) : TARN_NO_ENTITY;
        if (!tarn_enabled(stage->world, camera, TarnCamera) || !tarn_entity_is_active(stage->world, camera)) {
            continue;
        }
        TarnView view = tarn_view_of_camera(stage->world, camera);
        view.lens.viewport = (TarnVec4){0, 0, 1, 1};
        view.quality = main->quality;
        view.interactive = main->interactive;
        view.preview_lighting = main->preview_lighting;
        if (!draw_view(stage, &view, material->screen, error)) {
            return false;
        }
    }
    return true;
}

static bool draw_views(TarnWorld *world, const TarnView *views, uint32_t count, TarnTarget *target, TarnError *error) {
    double start = tarn_seconds();
    TarnSpan span = tarn_span_begin("frame", "draw");
    uint64_t uploaded = tarn_gpu_uploaded_bytes();
    TarnStage *stage = tarn_stage(world);
    TarnSpan update = tarn_span_begin("pass", "gather_changes");
    tarn_stage_update(stage, tarn_world_is_playing(world) || (count > 0 && !views->interactive));
    tarn_span_end(update);
    stage->stats = (TarnRenderStats){0};
    stage->stats_counted = false;
    stage->camera_count = 0;
    bool drawn = count == 0 || draw_camera_textures(stage, views, error);
    for (uint32_t i = 0; drawn && i < count; i++) {
        drawn = draw_view(stage, &views[i], target, error);
    }
    stage->stats.uploaded_bytes = tarn_gpu_uploaded_bytes() - uploaded;
    stage->stats.cpu_seconds = tarn_seconds() - start;
    tarn_span_end(span);
    return drawn;
}

bool tarn_render_view(TarnWorld *world, const TarnView *view, TarnTarget *target, TarnError *error) {
    tarn_world_update_transforms(world);
    return draw_views(world, view, 1, target, error) &&
           (!view->screen_labels || (tarn_draw_screen_labels(world, view->lens.layers, NULL, target, error) &&
                                     tarn_overlays_draw(world, target, error)));
}

typedef struct ActiveCamera {
    TarnEntity entity;
    const TarnCamera *camera;
} ActiveCamera;

static int compare_cameras(const void *a, const void *b) {
    const ActiveCamera *first = a;
    const ActiveCamera *second = b;
    if (first->camera->order != second->camera->order) {
        return first->camera->order < second->camera->order ? -1 : 1;
    }
    return first->entity.index < second->entity.index ? -1 : first->entity.index > second->entity.index;
}

static bool fills_screen(const TarnCamera *camera) {
    return camera->viewport.x <= 0 && camera->viewport.y <= 0 && camera->viewport.x + camera->viewport.z >= 1 &&
           camera->viewport.y + camera->viewport.w >= 1;
}

// In the order of drawing, without those that another covers whole.
static const ActiveCamera *list_cameras(TarnWorld *world, TarnArena *arena, uint32_t *count) {
    ActiveCamera *list = TARN_ARENA_NEW(arena, ActiveCamera, tarn_placed_count(world, TARN_ID(TarnCamera)) + 1);
    *count = 0;
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnCamera)); tarn_rows_next(&rows);) {
        const TarnCamera *cameras = tarn_column(&rows, TarnCamera);
        for (uint32_t i = 0; i < rows.count; i++) {
            if (cameras[i].active) {
                list[(*count)++] = (ActiveCamera){rows.entities[i], &cameras[i]};
            }
        }
    }
    tarn_sort(list, *count, sizeof *list, compare_cameras);
    uint32_t first = 0;
    for (uint32_t i = 0; i < *count; i++) {
        first = fills_screen(list[i].camera) ? i : first;
    }
    *count -= first;
    return list + first;
}

bool tarn_render_cameras(TarnWorld *world, TarnTarget *target, bool interactive, TarnError *error) {
    tarn_world_update_transforms(world);
    TarnStage *stage = tarn_stage(world);
    tarn_arena_reset(&stage->camera_scratch);
    uint32_t count;
    const ActiveCamera *cameras = list_cameras(world, &stage->camera_scratch, &count);
    TarnView *views = TARN_ARENA_NEW(&stage->camera_scratch, TarnView, count + 1);
    uint32_t layers = count ? 0 : TARN_ALL_LAYERS;
    for (uint32_t i = 0; i < count; i++) {
        views[i] = tarn_view_of_camera(world, cameras[i].entity);
        views[i].interactive = interactive;
        views[i].quality = tarn_camera_preferences(world)->quality;
        views[i].render_scale = tarn_camera_preferences(world)->render_scale;
        layers |= views[i].lens.layers;
    }
    if (count == 0 || !fills_screen(&views[0].lens)) {
        tarn_target_clear(target, (TarnColor){0, 0, 0, 1});
    }
    const char *notice = count || tarn_overlays_shown(world) ? NULL : "The scene has no active camera";
    if (notice && !stage->told_of_no_camera) {
        tarn_log(TARN_LOG_WARNING, "%s: add an entity with a Camera to see it", notice);
    }
    stage->told_of_no_camera = count == 0;
    return draw_views(world, views, count, target, error) &&
           tarn_draw_screen_labels(world, layers, notice, target, error) && tarn_overlays_draw(world, target, error);
}
