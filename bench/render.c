// Whole frames of many shadowed cubes, with the CPU's part: the step, transforms, uploads and drawing.
//
//   bench_render [FOLDER]    also saves each row's last frame there
//
// With a GPU it runs the large rows at 1080p; with none, one small row. SDL has no timestamp queries, so the profile
// comes from separate frames that wait for the device after each phase.
#include "core/jobs.h"
#include "core/platform.h"
#include "ecs/module.h"
#include "render/gpu/gpu.h"
#include "render/view.h"

#include <stdio.h>
#include <stdlib.h>
#include <tarn/render_pass.h>
#include <tarn/scene.h>

enum {
    MOST_FRAMES = 120,
    PHASES = TARN_PHASE_END - TARN_PHASE_RENDER_PREPARE,
};

#define LIGHT_RANGE 14.0f
#define LAYER_HEIGHT 2.0f

typedef struct Row {
    const char *name;
    uint32_t columns;
    uint32_t rows;
    uint32_t layers;
    uint32_t lights;
    bool moving;
    bool camera_moves; // so that the shadows are drawn again in every frame
    double target_ms;
} Row;

static const Row gpu_rows[] = {
    {"10k_cubes", 125, 80, 1, 0, false, true, 0},
    {"100k_moving_256_lights", 200, 125, 4, 256, true, true, 6.9},
    {"1m_still_fixed_camera", 400, 250, 10, 0, false, false, 16.6},
    {"1m_still_moving_camera", 400, 250, 10, 0, false, true, 16.6},
};
static const Row software_row = {"10k_cubes", 125, 80, 1, 0, false, true, 0};

typedef struct Bobbing {
    TarnQuat turn; // in each frame
    float speed;
    float rest_height;
} Bobbing;

static const TarnField bobbing_fields[] = {TARN_FIELD(Bobbing, turn, "Each frame."),
                                           TARN_FIELD(Bobbing, speed, "Upward."),
                                           TARN_FIELD(Bobbing, rest_height, "Metres."),
                                           {0}};
TARN_COMPONENT(Bobbing, "Bobbing", .type.fields = bobbing_fields);

static void bob(const TarnRows *rows, const TarnFrame *frame) {
    TarnTransform *transforms = tarn_column(rows, TarnTransform);
    Bobbing *bobbings = tarn_column(rows, Bobbing);
    for (uint32_t i = 0; i < rows->count; i++) {
        bobbings[i].speed += (bobbings[i].rest_height - transforms[i].position.y) * 4 * frame->delta;
        transforms[i].position.y += bobbings[i].speed * frame->delta;
        transforms[i].rotation = tarn_quat_multiply(bobbings[i].turn, transforms[i].rotation);
    }
}

TARN_SYSTEM(bob, .each = bob, .terms = {TARN_WRITE(TarnTransform), TARN_WRITE(Bobbing)}, .parallel = true);

static struct {
    bool on;
    int next;
    double since;
    double seconds[PHASES];
} profile;

static void end_phase(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    if (profile.on) {
        tarn_gpu_submit(frame->render->commands, NULL);
        tarn_gpu_wait();
        frame->render->commands = tarn_gpu_begin();
        profile.seconds[profile.next++ % PHASES] += tarn_seconds() - profile.since;
        profile.since = tarn_seconds();
    }
}

// Their names put them last in their phases.
TARN_AT_LOAD(register_profile) {
    static TarnSystem systems[PHASES];
    static char names[PHASES][16];
    for (int i = 0; i < PHASES; i++) {
        snprintf(names[i], sizeof names[i], "~profile_%d", i);
        systems[i] = (TarnSystem){.name = names[i], .phase = TARN_PHASE_RENDER_PREPARE + i, .run = end_phase};
        tarn_system_register_at_load(&systems[i]);
    }
}

static TarnEntity spawn(TarnWorld *world, TarnVec3 position) {
    TarnEntity entity = tarn_scene_spawn(world, "", TARN_NO_ENTITY);
    tarn_write(world, entity, TarnTransform)->position = position;
    return entity;
}

static TarnColor hue(float turn, float low, float high) {
    float middle = (low + high) / 2;
    float swing = (high - low) / 2;
    return (TarnColor){middle + swing * cosf(turn), middle + swing * cosf(turn - 2.1f),
                       middle + swing * cosf(turn + 2.1f), 1};
}

static uint32_t cube_count(const Row *row) {
    return row->columns * row->rows * row->layers;
}

// Layers of cubes about a metre apart, over a floor.
static TarnWorld *build_world(const Row *row) {
    TarnWorld *world = tarn_world_create(&(TarnWorldDescription){.playing = true});
    TarnRandom random = {1};
    float width = (float)row->columns;
    float depth = (float)row->rows;
    for (uint32_t i = 0; i < cube_count(row); i++) {
        uint32_t line = i / row->columns % row->rows;
        uint32_t layer = i / (row->columns * row->rows);
        float height = (float)(layer + 1) * LAYER_HEIGHT;
        TarnVec3 at = {(float)(i % row->columns) - width / 2 + tarn_random_range(&random, 0, 0.5f),
                       height + tarn_random_range(&random, -0.6f, 0.6f),
                       (float)line - depth / 2 + tarn_random_range(&random, 0, 0.5f)};
        TarnEntity cube = spawn(world, at);
        TarnVec3 axis =
            tarn_vec3_normalize(tarn_vec3(tarn_random_range(&random, -1, 1), 1, tarn_random_range(&random, -1, 1)));
        tarn_write(world, cube, TarnTransform)->rotation =
            tarn_quat_from_axis_angle(axis, tarn_random_range(&random, 0, 6));
        TarnPrimitive *primitive = tarn_add(world, cube, TarnPrimitive);
        primitive->size = tarn_vec3(0.6f, 0.6f, 0.6f);
        primitive->color = hue(at.x / width * 6 + at.z / depth * 3, 0.25f, 0.8f);
        primitive->roughness = tarn_random_range(&random, 0.2f, 0.9f);
        primitive->metallic = tarn_random_below(&random, 7) == 0 ? 1 : 0;
        if (row->moving) {
            tarn_set(world, cube, Bobbing,
                     {tarn_quat_from_axis_angle(axis, 0.02f), tarn_random_range(&random, -1, 1), height});
        }
    }
    TarnPrimitive *floor = tarn_add(world, spawn(world, tarn_vec3(0, 0, 0)), TarnPrimitive);
    floor->shape = TARN_SHAPE_PLANE;
    floor->cast_shadows = false;
    floor->size = tarn_vec3(width * 4, 1, depth * 4);
    floor->color = (TarnColor){0.3f, 0.3f, 0.3f, 1};
    for (uint32_t i = 0; i < row->lights; i++) {
        uint32_t line = i / 16;
        TarnVec3 at = {(((float)(i % 16) + 0.5f) / 16 - 0.5f) * width, (float)row->layers * LAYER_HEIGHT + 3,
                       (((float)line + 0.5f) / 16 - 0.5f) * depth};
        tarn_set(world, spawn(world, at), TarnPointLight, {hue((float)i * 2.4f, 0, 1), 60, LIGHT_RANGE, false});
    }
    TarnEntity sun = spawn(world, tarn_vec3(0, 0, 0));
    tarn_write(world, sun, TarnTransform)->rotation =
        tarn_quat_look(tarn_vec3_normalize(tarn_vec3(-0.6f, -0.7f, 0.3f)), tarn_vec3(0, 1, 0));
    // Far enough that every cube throws its shadow.
    tarn_add(world, sun, TarnDirectionalLight)->shadow_distance = width * 1.2f;
    tarn_add(world, spawn(world, tarn_vec3(0, 0, 0)), TarnSkyLight);
    return world;
}

static void draw_frame(TarnWorld *world, const Row *row, TarnTarget *target) {
    float time = row->camera_moves ? (float)tarn_world_frame(world)->time : 0;
    float width = (float)row->columns;
    TarnVec3 eye = {sinf(time * 4) * width * 0.005f, width * 0.56f, width * (0.46f + cosf(time * 4) * 0.005f)};
    TarnView view =
        tarn_view_at(eye, tarn_quat_look(tarn_vec3_normalize(tarn_vec3(0, -0.56f, -0.37f)), tarn_vec3(0, 1, 0)));
    view.interactive = true;
    TarnError error;
    if (!tarn_render_view(world, &view, target, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return first < second ? -1 : first > second;
}

static void print_profile(TarnWorld *world, const Row *row, TarnTarget *target, int frames) {
    double step = 0;
    for (int i = 0; i < PHASES; i++) {
        profile.seconds[i] = 0;
    }
    profile.on = true;
    for (int i = 0; i < frames; i++) {
        double start = tarn_seconds();
        tarn_world_step(world);
        profile.since = tarn_seconds();
        step += profile.since - start;
        draw_frame(world, row, target);
    }
    profile.on = false;
    printf("    profile in ms: step %.2f", step / frames * 1000);
    for (int i = 0; i < PHASES; i++) {
        printf(", %s %.2f", tarn_phase_name(TARN_PHASE_RENDER_PREPARE + i), profile.seconds[i] / frames * 1000);
    }
    printf("\n");
}

static void run_row(const Row *row, TarnTarget *target, int frames, const char *folder) {
    TarnWorld *world = build_world(row);
    double times[MOST_FRAMES];
    for (int i = -frames / 4; i < frames; i++) {
        double start = tarn_seconds();
        tarn_world_step(world);
        draw_frame(world, row, target);
        tarn_gpu_wait();
        times[i < 0 ? 0 : i] = (tarn_seconds() - start) * 1000;
    }
    qsort(times, frames, sizeof *times, compare_times);
    double start = tarn_seconds();
    uint64_t allocations = tarn_allocation_count();
    for (int i = 0; i < frames; i++) {
        tarn_world_step(world);
        draw_frame(world, row, target);
    }
    tarn_gpu_wait();
    double overlapped = (tarn_seconds() - start) * 1000 / frames;
    allocations = tarn_allocation_count() - allocations;

    TarnRenderStats stats = tarn_render_stats(world);
    printf("%s: %.2f ms a frame, CPU then GPU (median; %.2f to %.2f from the 10th to the 90th percentile); %.2f ms "
           "overlapped",
           row->name, times[frames / 2], times[frames / 10], times[frames * 9 / 10], overlapped);
    printf(row->target_ms > 0 ? "; target %.1f\n" : "\n", row->target_ms);
    printf("    %u of %u cubes in view, %u lights, %u draw calls, %.0f KiB uploaded, %.1f "
           "allocations\n",
           stats.instances - 1, cube_count(row), stats.lights, stats.draw_calls, (double)stats.uploaded_bytes / 1024,
           (double)allocations / frames);
    if (stats.instances - 1 != cube_count(row)) {
        fprintf(stderr, "%s: some cubes are out of view, so the figures do not count\n", row->name);
        exit(1);
    }
    print_profile(world, row, target, frames / 4);
    if (folder) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.png", folder, row->name);
        tarn_target_save_png(target, path, NULL);
    }
    tarn_world_destroy(world);
}

int main(int count, char **arguments) {
    TarnError error;
    bool software = tarn_gpu_open(&error) && tarn_gpu_is_software();
    TarnTarget *target = tarn_target_create(software ? 1280 : 1920, software ? 720 : 1080, &error);
    if (!target) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%s, %u threads, %u by %u, default quality (%s); point lights reach %.0f m and throw no shadows\n",
           tarn_gpu_name(), tarn_jobs_thread_count(), tarn_target_width(target), tarn_target_height(target),
           software ? "low" : "high", LIGHT_RANGE);
    for (size_t i = 0; i < (software ? 1 : TARN_COUNT(gpu_rows)); i++) {
        run_row(software ? &software_row : &gpu_rows[i], target, software ? 8 : MOST_FRAMES,
                count > 1 ? arguments[1] : NULL);
    }
    tarn_target_destroy(target);
    tarn_gpu_close();
    return 0;
}
