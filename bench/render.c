// Whole frames of many shadowed cubes, with the CPU's part: the step, transforms, uploads and drawing.
//
// With a GPU it runs the large rows at 1080p; with none, one small row against Godot. SDL has no timestamp queries, so
// the profile comes from separate frames that wait for the device after each phase.
#include "harness/godot.h"

#include "ecs/module.h"
#include "render/gpu/gpu.h"
#include "render/view.h"

#include <stdio.h>
#include <tarn/render_pass.h>
#include <tarn/scene.h>

enum {
    GPU_FRAMES = 120,
    SOFTWARE_FRAMES = 8,
    PHASES = TARN_PHASE_END - TARN_PHASE_RENDER_PREPARE,
};

#define LIGHT_RANGE 14.0f
#define LAYER_HEIGHT 2.0f

typedef struct Row {
    const char *name;
    const char *title;
    uint32_t columns;
    uint32_t rows;
    uint32_t layers;
    uint32_t lights;
    bool moving;
    bool camera_moves; // so that the shadows are drawn again in every frame
    double target_ms;
} Row;

static const Row gpu_rows[] = {
    {"10k_cubes", "10,000 shadowed cubes at 1080p", 125, 80, 1, 0, false, true, 0},
    {"100k_moving_256_lights", "100,000 moving shadowed cubes and 256 lights at 1080p", 200, 125, 4, 256, true, true,
     6.9},
    {"1m_still_fixed_camera", "1 million still cubes at 1080p, from a still camera", 400, 250, 10, 0, false, false,
     16.6},
    {"1m_still_moving_camera", "1 million still cubes at 1080p, from a moving camera", 400, 250, 10, 0, false, true,
     16.6},
};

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
    bench_require(tarn_render_view(world, &view, target, &bench_error));
}

static void describe_profile(TarnBuffer *text, TarnWorld *world, const Row *row, TarnTarget *target, int frames) {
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
    tarn_buffer_format(text, " With a wait after each phase, in ms: step %.2f", step / frames * 1000);
    for (int i = 0; i < PHASES; i++) {
        tarn_buffer_format(text, ", %s %.2f", tarn_phase_name(TARN_PHASE_RENDER_PREPARE + i),
                           profile.seconds[i] / frames * 1000);
    }
}

static void time_frames(BenchSamples *samples, TarnWorld *world, const Row *row, TarnTarget *target, int frames) {
    for (int i = -frames / 4; i < frames; i++) {
        double start = bench_seconds();
        tarn_world_step(world);
        draw_frame(world, row, target);
        tarn_gpu_wait();
        if (i >= 0) {
            bench_add(samples, bench_seconds() - start);
        }
    }
    uint32_t seen = tarn_render_stats(world).instances - 1;
    bench_require(seen == cube_count(row) ||
                  tarn_fail(&bench_error, "%s: some cubes are out of view, so the figures do not count", row->name));
    const char *picture = bench_frame_path(row->name);
    bench_require(!picture || tarn_target_save_png(target, picture, &bench_error));
}

static void run_gpu_row(const Row *row, TarnTarget *target) {
    BenchRow *result = bench_row((BenchWork){row->title, .most = row->target_ms});
    TarnWorld *world = build_world(row);
    time_frames(&result->tarn, world, row, target, GPU_FRAMES);
    double start = tarn_seconds();
    for (int i = 0; i < GPU_FRAMES; i++) {
        tarn_world_step(world);
        draw_frame(world, row, target);
    }
    tarn_gpu_wait();
    TarnRenderStats stats = tarn_render_stats(world);
    TarnBuffer note = {0};
    tarn_buffer_format(&note, "On %s, waiting for it in each frame; %.2f ms overlapped. %u draws, %.0f KiB uploaded.",
                       tarn_gpu_name(), (tarn_seconds() - start) * 1000 / GPU_FRAMES, stats.draw_calls,
                       (double)stats.uploaded_bytes / 1024);
    describe_profile(&note, world, row, target, GPU_FRAMES / 4);
    bench_note(result, "%s.", note.data);
    tarn_buffer_free(&note);
    tarn_world_destroy(world);
}

BENCH(gpu) {
    if (tarn_gpu_open(&bench_error) && !tarn_gpu_is_software()) {
        TarnTarget *target = tarn_target_create(1920, 1080, &bench_error);
        bench_require(target);
        for (size_t i = 0; i < TARN_COUNT(gpu_rows); i++) {
            run_gpu_row(&gpu_rows[i], target);
        }
        tarn_target_destroy(target);
    }
    tarn_gpu_close();
}

// Godot would need a material for each colour, so all cubes get one. Appends where they are.
static void match_godot(TarnWorld *world, TarnBuffer *input) {
    TARN_EACH_IN_SCENE(entity, world) {
        TarnPrimitive *cube = tarn_write(world, entity, TarnPrimitive);
        TarnDirectionalLight *sun = tarn_write(world, entity, TarnDirectionalLight);
        const TarnTransform *at = tarn_get(world, entity, TarnTransform);
        if (cube && cube->cast_shadows) {
            cube->color = (TarnColor){0.79f, 0.05f, 0.05f, 1};
            cube->roughness = 0.5f;
            cube->metallic = 0;
            tarn_buffer_format(input, "%g %g %g %g %g %g %g\n", at->position.x, at->position.y, at->position.z,
                               at->rotation.x, at->rotation.y, at->rotation.z, at->rotation.w);
        } else if (sun) {
            // The low preset uses only this part of it.
            sun->shadow_distance /= 0.6f;
        }
    }
}

static double count_red_pixels(TarnTarget *target) {
    size_t size = (size_t)tarn_target_width(target) * tarn_target_height(target) * 4;
    uint8_t *pixels = TARN_ARENA_NEW(bench_arena(), uint8_t, size);
    bench_require(tarn_target_read(target, pixels, &bench_error));
    uint32_t count = 0;
    for (size_t i = 0; i < size; i += 4) {
        count += pixels[i] * 2 > pixels[i + 1] * 3;
    }
    return count;
}

// The two pictures agree if the cubes cover as much of each.
static void run_godot(BenchRow *result, const char *input, double red_pixels, uint32_t draw_calls) {
    BenchSamples red = {0};
    BenchSamples draws = {0};
    if (bench_godot_run(result, "cubes", input,
                        (BenchMeasure[]){{"frame", &result->peer}, {"red", &red}, {"draws", &draws}, {0}})) {
        bench_agree(result, fabs(bench_godot_result(&red) / red_pixels - 1) < 0.05);
        bench_note(
            result,
            "Two shadow cascades with one tap, sky light, no anti-aliasing. Tarn makes %u draws, and Godot %.0f.",
            draw_calls, bench_godot_result(&draws));
    }
}

BENCH(software) {
    if (tarn_gpu_open(&bench_error) && tarn_gpu_is_software()) {
        Row row = {"10k_cubes",         "10,000 shadowed cubes at 720p with no GPU", 125, 80, bench_size(1),
                   .camera_moves = true};
        BenchRow *result = bench_row((BenchWork){row.title, BENCH_GODOT, .most_ratio = 1.0 / 2});
        TarnTarget *target = tarn_target_create(1280, 720, &bench_error);
        bench_require(target);
        TarnWorld *world = build_world(&row);
        TarnBuffer input = {0};
        tarn_buffer_format(&input, "%d %u\n", SOFTWARE_FRAMES, row.columns);
        match_godot(world, &input);
        for (int round = 0; round < 2; round++) {
            time_frames(&result->tarn, world, &row, target, SOFTWARE_FRAMES);
            run_godot(result, input.data, count_red_pixels(target), tarn_render_stats(world).draw_calls);
        }
        tarn_buffer_free(&input);
        tarn_world_destroy(world);
        tarn_target_destroy(target);
    }
    tarn_gpu_close();
}
