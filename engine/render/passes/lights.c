// Gathers the lights that a view sees, and sorts the local ones into clusters.
#include "core/sort.h"
#include "render/drawing.h"
#include "render/placed.h"
#include "render/shadow_atlas.h"

TARN_SHADER(clusters_compute, .buffers = 1, .written_buffers = 1, .uniforms = 1, .group = {64, 1});

// These and GpuLight mirror shaders/lights.glsl.
enum {
    CLUSTER_SLICES = 16,
    CLUSTER_COUNT = 24 * 14 * CLUSTER_SLICES,
    MAX_LIGHTS = 1024, // in view; beyond that, the farthest go out
};

enum {
    LIGHT_POINT,
    LIGHT_SPOT,
    LIGHT_RECT
};

typedef struct GpuLight {
    TarnVec3 position;
    float range;
    TarnVec3 color;
    uint32_t kind;
    TarnVec3 direction;
    int32_t shadow;
    TarnVec3 across;
    float shadow_texel;
    TarnVec3 along;
    uint32_t two_sided;
    TarnVec4 bounds;
} GpuLight;

typedef struct Candidate {
    GpuLight light;
    float distance;
    uint32_t order;
    float shadow_slope; // 0 for no shadow
} Candidate;

typedef struct Gathering {
    TarnDrawing *drawing;
    Candidate *candidates;
    uint32_t count;
} Gathering;

#define READ_BY_LIGHTING (SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_READ | SDL_GPU_BUFFERUSAGE_GRAPHICS_STORAGE_READ)

static TarnGpuBuffer light_buffer = {.usage = READ_BY_LIGHTING};
static TarnGpuBuffer cluster_buffer = {.usage = READ_BY_LIGHTING | SDL_GPU_BUFFERUSAGE_COMPUTE_STORAGE_WRITE};

static void release_buffers(void) {
    tarn_gpu_buffer_free(&light_buffer);
    tarn_gpu_buffer_free(&cluster_buffer);
}

TARN_AT_LOAD(register_lights) {
    tarn_gpu_at_close(release_buffers);
}

static TarnVec3 radiance(TarnColor color, float intensity) {
    return tarn_vec3_max(tarn_vec3_scale(tarn_vec3(color.r, color.g, color.b), intensity), tarn_vec3(0, 0, 0));
}

static TarnVec3 forward_of(const TarnMat4 *matrix) {
    TarnVec3 forward = tarn_vec3_normalize(tarn_vec3_scale(tarn_mat4_column(matrix, 2), -1));
    return tarn_vec3_length(forward) > 0.5f ? forward : tarn_vec3(0, 0, -1);
}

// The first is the one that throws shadows, if any does; and otherwise brighter ones come first.
static void add_sun(TarnDrawing *drawing, float *ranks, const TarnDirectionalLight *sun, TarnVec3 towards) {
    TarnFrameUniforms *uniforms = &drawing->uniforms;
    TarnVec3 color = radiance(sun->color, sun->intensity);
    float brightness = color.x + color.y + color.z;
    if (!(brightness > 0)) {
        return;
    }
    float rank = sun->shadows ? brightness : -1 / brightness;
    uint32_t at = uniforms->sun_count;
    for (; at > 0 && ranks[at - 1] < rank; at--) {
        if (at < TARN_MAX_SUNS) {
            ranks[at] = ranks[at - 1];
            uniforms->sun_directions[at] = uniforms->sun_directions[at - 1];
            uniforms->sun_colors[at] = uniforms->sun_colors[at - 1];
        }
    }
    if (at < TARN_MAX_SUNS) {
        ranks[at] = rank;
        uniforms->sun_directions[at] = tarn_vec4_from(towards, 0);
        uniforms->sun_colors[at] = tarn_vec4_from(color, 0);
        uniforms->sun_count = SDL_min(uniforms->sun_count + 1, TARN_MAX_SUNS);
    }
    if (at == 0 && sun->shadows) {
        drawing->sun = *sun;
    }
}

static void gather_distant_lights(TarnWorld *world, TarnDrawing *drawing, bool preview) {
    float ranks[TARN_MAX_SUNS] = {0};
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnDirectionalLight)); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            TarnVec3 forward = forward_of(&tarn_column(&rows, TarnWorldTransform)[i].matrix);
            add_sun(drawing, ranks, &tarn_column(&rows, TarnDirectionalLight)[i], tarn_vec3_scale(forward, -1));
        }
    }
    TarnVec3 sky = {0, 0, 0};
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnSkyLight)); tarn_rows_next(&rows);) {
        const TarnSkyLight *lights = tarn_column(&rows, TarnSkyLight);
        for (uint32_t i = 0; i < rows.count; i++) {
            sky = tarn_vec3_add(sky, radiance(lights[i].color, lights[i].intensity));
            drawing->has_sky_light = true;
        }
    }
    if (preview) {
        add_sun(drawing, ranks, TARN_ID(TarnDirectionalLight)->type.defaults,
                tarn_vec3_normalize(tarn_vec3(0.32f, 0.77f, 0.56f)));
        sky = tarn_vec3(1, 1, 1);
        drawing->has_sky_light = true;
    }
    drawing->uniforms.ambient = drawing->has_sky_light ? sky : radiance(drawing->environment.ambient, 1);
}

// The sphere holds all that the light reaches.
static void offer(Gathering *gathering, GpuLight light, TarnVec3 center, float radius, float shadow_slope) {
    const TarnDrawing *drawing = gathering->drawing;
    if (!(radius > 0) || !(light.color.x + light.color.y + light.color.z > 0) ||
        !tarn_frustum_sees_sphere(&drawing->frustum, center, radius)) {
        return;
    }
    light.shadow = -1;
    light.bounds = tarn_vec4_from(tarn_mat4_point(&drawing->context.view, center), radius);
    gathering->candidates[gathering->count] =
        (Candidate){light, tarn_vec3_distance(light.position, drawing->context.eye), gathering->count, shadow_slope};
    gathering->count++;
}

static GpuLight light_at(const TarnMat4 *matrix, uint32_t kind, TarnVec3 color, float range) {
    return (GpuLight){.position = tarn_mat4_column(matrix, 3),
                      .range = tarn_min(range, 1e6f),
                      .color = color,
                      .kind = kind,
                      .direction = forward_of(matrix)};
}

static void offer_point(Gathering *gathering, const TarnMat4 *matrix, const TarnPointLight *point) {
    GpuLight light = light_at(matrix, LIGHT_POINT, radiance(point->color, point->intensity), point->range);
    offer(gathering, light, light.position, light.range, point->shadows ? 1 : 0);
}

static void offer_spot(Gathering *gathering, const TarnMat4 *matrix, const TarnSpotLight *spot) {
    GpuLight light = light_at(matrix, LIGHT_SPOT, radiance(spot->color, spot->intensity), spot->range);
    // Beyond this, one shadow map could not cover the cone.
    float outer = tarn_clamp(spot->outer_angle, 0.001f, spot->shadows ? 1.48f : TARN_PI / 2);
    float cosine = tarn_cos(outer);
    light.across.x = 1 / tarn_max(tarn_cos(tarn_min(spot->inner_angle, outer)) - cosine, 1e-4f);
    light.across.y = -cosine * light.across.x;
    bool narrow = outer < TARN_PI / 4;
    float ahead = narrow ? light.range / (2 * cosine) : light.range * cosine;
    TarnVec3 center = tarn_vec3_add(light.position, tarn_vec3_scale(light.direction, ahead));
    offer(gathering, light, center, narrow ? ahead : light.range * tarn_sin(outer),
          spot->shadows ? tarn_sin(outer) / cosine : 0);
}

static void offer_rect(Gathering *gathering, const TarnMat4 *matrix, const TarnRectLight *rect) {
    GpuLight light = light_at(matrix, LIGHT_RECT, radiance(rect->color, rect->intensity), rect->range);
    light.across = tarn_vec3_scale(tarn_mat4_column(matrix, 0), rect->size.x / 2);
    light.along = tarn_vec3_scale(tarn_mat4_column(matrix, 1), rect->size.y / 2);
    light.range += tarn_vec3_length(tarn_vec3_add(light.across, light.along));
    light.two_sided = rect->two_sided;
    offer(gathering, light, light.position, light.range, rect->shadows ? 1 : 0);
}

static void gather_local_lights(TarnWorld *world, Gathering *gathering) {
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnPointLight)); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            offer_point(gathering, &tarn_column(&rows, TarnWorldTransform)[i].matrix,
                        &tarn_column(&rows, TarnPointLight)[i]);
        }
    }
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnSpotLight)); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            offer_spot(gathering, &tarn_column(&rows, TarnWorldTransform)[i].matrix,
                       &tarn_column(&rows, TarnSpotLight)[i]);
        }
    }
    for (TarnRows rows = tarn_placed_rows(world, TARN_ID(TarnRectLight)); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            offer_rect(gathering, &tarn_column(&rows, TarnWorldTransform)[i].matrix,
                       &tarn_column(&rows, TarnRectLight)[i]);
        }
    }
}

static uint32_t count_crowd_lights(const TarnCrowds *crowds) {
    uint32_t count = 0;
    for (uint32_t i = 0; crowds && i < crowds->all.count; i++) {
        count += crowds->all.items[i].lights.count;
    }
    return count;
}

static void gather_crowd_lights(const TarnCrowds *crowds, Gathering *gathering) {
    for (uint32_t i = 0; crowds && i < crowds->all.count; i++) {
        const TarnCrowd *crowd = &crowds->all.items[i];
        for (uint32_t j = 0; j < crowd->lights.count; j++) {
            const TarnCrowdMember *member = &crowd->lights.items[j];
            TarnMat4 matrix = tarn_mat4_multiply(&gathering->drawing->stage->crowds.items[i].matrix, &member->matrix);
            if (member->look->point) {
                offer_point(gathering, &matrix, member->look->point);
            } else {
                offer_spot(gathering, &matrix, member->look->spot);
            }
        }
    }
}

static int compare_orders(const void *a, const void *b) {
    const Candidate *first = a;
    const Candidate *second = b;
    return first->order < second->order ? -1 : first->order > second->order;
}

static int compare_distances(const void *a, const void *b) {
    const Candidate *first = a;
    const Candidate *second = b;
    return first->distance < second->distance ? -1 : first->distance > second->distance ? 1 : compare_orders(a, b);
}

static uint32_t tiles_of(const Candidate *candidate) {
    return candidate->shadow_slope <= 0 ? 0 : candidate->light.kind == LIGHT_SPOT ? 1 : 6;
}

// The nearest lights keep their place and their shadows. Their order then goes back to the world's, so that the atlas
// stays valid while the camera moves.
static void keep_nearest(Gathering *gathering, uint32_t tiles_left) {
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < gathering->count; i++) {
        wanted += tiles_of(&gathering->candidates[i]);
    }
    if (wanted <= tiles_left && gathering->count <= MAX_LIGHTS) {
        return;
    }
    tarn_sort(gathering->candidates, gathering->count, sizeof(Candidate), compare_distances);
    gathering->count = SDL_min(gathering->count, MAX_LIGHTS);
    for (uint32_t i = 0; i < gathering->count; i++) {
        Candidate *candidate = &gathering->candidates[i];
        if (tiles_of(candidate) > tiles_left) {
            candidate->shadow_slope = 0;
        }
        tiles_left -= tiles_of(candidate);
    }
    tarn_sort(gathering->candidates, gathering->count, sizeof(Candidate), compare_orders);
}

static void assign_tiles(Gathering *gathering) {
    TarnDrawing *drawing = gathering->drawing;
    float tile_size = (float)drawing->quality->tile_size;
    drawing->shadow_lights = TARN_ARENA_NEW(&drawing->stage->scratch, TarnShadowLight, gathering->count + 1);
    uint32_t next_tile = 0;
    for (uint32_t i = 0; i < gathering->count; i++) {
        Candidate *candidate = &gathering->candidates[i];
        GpuLight *light = &candidate->light;
        if (tiles_of(candidate) > 0) {
            float slope = candidate->shadow_slope * tile_size / (tile_size - 2 * TARN_SHADOW_MARGIN);
            light->shadow = (int32_t)next_tile;
            light->shadow_texel = 2 * slope / tile_size;
            drawing->shadow_lights[drawing->shadow_light_count++] = (TarnShadowLight){
                light->position, light->direction, light->range, slope, next_tile, tiles_of(candidate)};
            next_tile += tiles_of(candidate);
        }
    }
}

static void build_clusters(const Gathering *gathering) {
    TarnDrawing *drawing = gathering->drawing;
    GpuLight *lights = TARN_ARENA_NEW(&drawing->stage->scratch, GpuLight, gathering->count + 1);
    float nearest = INFINITY;
    float farthest = 0;
    for (uint32_t i = 0; i < gathering->count; i++) {
        lights[i] = gathering->candidates[i].light;
        nearest = tarn_min(nearest, -lights[i].bounds.z - lights[i].bounds.w);
        farthest = tarn_max(farthest, -lights[i].bounds.z + lights[i].bounds.w);
    }
    // The slices span only the depths that some light reaches.
    nearest = tarn_clamp(nearest, 1, 1e9f);
    farthest = tarn_max(tarn_min(farthest, drawing->lens.far), nearest * 1.1f);
    drawing->uniforms.cluster_scale = CLUSTER_SLICES / log2f(farthest / nearest);
    drawing->uniforms.cluster_bias = -log2f(nearest) * drawing->uniforms.cluster_scale;
    drawing->uniforms.light_count = gathering->count;

    uint32_t words = (gathering->count + 31) / 32;
    tarn_gpu_buffer_fill(&light_buffer, lights, gathering->count * sizeof *lights);
    tarn_gpu_buffer_reserve(&cluster_buffer, sizeof(uint32_t) * CLUSTER_COUNT * words);
    drawing->light_buffers[TARN_LIGHT_LIST] = light_buffer.handle;
    drawing->light_buffers[TARN_LIGHT_CLUSTERS] = cluster_buffer.handle;
    TarnDispatch dispatch = {
        .shader = &clusters_compute,
        .buffers = {light_buffer.handle},
        .written_buffers = {cluster_buffer.handle},
        .uniforms = {TARN_BYTES(drawing->uniforms)},
        .width = CLUSTER_COUNT,
        .height = words,
    };
    tarn_gpu_dispatch(drawing->context.commands, &dispatch);
}

static void gather_lights(TarnWorld *world, const TarnFrame *frame) {
    TarnDrawing *drawing = tarn_drawing(frame);
    const TarnCrowds *crowds = drawing->stage->seen_crowds;
    uint32_t local = count_crowd_lights(crowds) + tarn_placed_count(world, TARN_ID(TarnPointLight)) +
                     tarn_placed_count(world, TARN_ID(TarnSpotLight)) +
                     tarn_placed_count(world, TARN_ID(TarnRectLight));
    uint32_t distant =
        tarn_placed_count(world, TARN_ID(TarnDirectionalLight)) + tarn_placed_count(world, TARN_ID(TarnSkyLight));
    gather_distant_lights(world, drawing,
                          distant == 0 &&
                              (drawing->view->preview_sun || (drawing->view->preview_lighting && local == 0)));

    Gathering gathering = {drawing, TARN_ARENA_NEW(&drawing->stage->scratch, Candidate, local + 1), 0};
    if (tarn_drawing_is_lit(drawing)) {
        gather_local_lights(world, &gathering);
        gather_crowd_lights(crowds, &gathering);
    }
    keep_nearest(&gathering, drawing->quality->shadow_tiles * drawing->quality->shadow_tiles);
    assign_tiles(&gathering);
    build_clusters(&gathering);
}

TARN_SYSTEM(lights, .phase = TARN_PHASE_RENDER_PREPARE, .run = gather_lights);
