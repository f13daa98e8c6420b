// Whole frames of many shadowed cubes, with the CPU's part: the step, transforms, uploads and drawing.
//
// With a GPU it runs the large rows at 1080p; with none, one small row against Godot.
#include "harness/frames.h"
#include "harness/godot.h"

#include "ecs/module.h"
#include "render/device.h"

#include <tarn/scene.h>

#define SOFTWARE_FRAMES 8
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
    bool camera_moves;
    double target_ms;
} Row;

static const Row gpu_rows[] = {
    {"10k_cubes", "10,000 shadowed cubes", 125, 80, 1, 0, false, true, 0},
    {"100k_moving_256_lights", "100,000 moving shadowed cubes and 256 lights", 200, 125, 4, 256, true, true, 6.9},
    {"1m_still_fixed_camera", "1 million still cubes from a still camera", 400, 250, 10, 0, false, false, 16.6},
    {"1m_still_moving_camera", "1 million still cubes from a moving camera", 400, 250, 10, 0, false, true, 16.6},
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

static BenchScene build_scene(const Row *row) {
    float width = (float)row->columns;
    return (BenchScene){.name = row->name,
                        .title = row->title,
                        .target_ms = row->target_ms,
                        .world = build_world(row),
                        .eye = {0, width * 0.56f, width * 0.46f},
                        .forward = {0, -0.56f, -0.37f},
                        .sway = row->camera_moves ? width * 0.005f : 0};
}

static void require_all_in_view(const Row *row, TarnWorld *world) {
    uint32_t seen = tarn_render_stats(world).instances - 1;
    bench_require(seen == cube_count(row) ||
                  tarn_fail(&bench_error, "%s: some cubes are out of view, so the figures do not count", row->name));
}

BENCH(gpu) {
    for (size_t i = 0; i < TARN_COUNT(gpu_rows) && bench_has_gpu(); i++) {
        BenchScene scene = build_scene(&gpu_rows[i]);
        bench_gpu_rows(&scene);
        require_all_in_view(&gpu_rows[i], scene.world);
        tarn_world_destroy(scene.world);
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
        double stretch = sqrt(bench_size(1));
        Row row = {"10k_cubes",
                   "10,000 shadowed cubes at 720p with no GPU",
                   (uint32_t)(125 * stretch),
                   (uint32_t)(80 * stretch),
                   1,
                   .camera_moves = true};
        BenchRow *result = bench_row((BenchWork){row.title, BENCH_GODOT, .most_ratio = 1.0 / 2});
        TarnTarget *target = tarn_target_create(1280, 720, &bench_error);
        bench_require(target);
        BenchScene scene = build_scene(&row);
        TarnWorld *world = scene.world;
        TarnBuffer input = {0};
        tarn_buffer_format(&input, "%d %u\n", SOFTWARE_FRAMES, row.columns);
        match_godot(world, &input);
        for (int round = 0; round < 2; round++) {
            bench_time_frames(&result->tarn, &scene, target, SOFTWARE_FRAMES);
            require_all_in_view(&row, world);
            run_godot(result, input.data, count_red_pixels(target), tarn_render_stats(world).draw_calls);
        }
        tarn_buffer_free(&input);
        tarn_world_destroy(world);
        tarn_target_destroy(target);
    }
    tarn_gpu_close();
}
