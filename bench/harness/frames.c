// SDL has no timestamp queries, so the profile comes from separate frames that wait for the device after each phase.
#include "frames.h"

#include "ecs/module.h"
#include "render/gpu/gpu.h"

#include <stdio.h>
#include <tarn/render_pass.h>

enum {
    FRAMES = 120,
    OVERLAPPED_ROUNDS = 5,
    PHASES = TARN_PHASE_END - TARN_PHASE_RENDER_PREPARE,
};

static struct {
    bool on;
    int next;
    double since;
    BenchSamples phases[PHASES];
} profile;

static void end_phase(TarnWorld *world, const TarnFrame *frame) {
    (void)world;
    if (profile.on) {
        tarn_gpu_submit(frame->render->commands, NULL);
        tarn_gpu_wait();
        frame->render->commands = tarn_gpu_begin();
        bench_add(&profile.phases[profile.next++ % PHASES], tarn_seconds() - profile.since);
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

bool bench_has_gpu(void) {
    return tarn_gpu_open(&bench_error) && !tarn_gpu_is_software();
}

static void draw(const BenchScene *scene, TarnTarget *target) {
    float turn = (float)tarn_world_frame(scene->world)->time * 4;
    TarnView view =
        tarn_view_at(tarn_vec3_add(scene->eye, tarn_vec3(sinf(turn) * scene->sway, 0, cosf(turn) * scene->sway)),
                     tarn_quat_look(scene->forward, tarn_vec3(0, 1, 0)));
    view.interactive = true;
    bench_require(tarn_render_view(scene->world, &view, target, &bench_error));
}

void bench_time_frames(BenchSamples *samples, const BenchScene *scene, TarnTarget *target, int frames) {
    for (int i = -frames / 4; i < frames; i++) {
        double start = bench_seconds();
        tarn_world_step(scene->world);
        draw(scene, target);
        tarn_gpu_wait();
        if (i >= 0) {
            bench_add(samples, bench_seconds() - start);
        }
    }
    const char *picture = bench_frame_path(scene->name);
    bench_require(!picture || tarn_target_save_png(target, picture, &bench_error));
}

static void time_overlapped(BenchSamples *samples, const BenchScene *scene, TarnTarget *target) {
    for (int round = 0; round < OVERLAPPED_ROUNDS; round++) {
        BENCH_TIME(samples) {
            for (int i = 0; i < FRAMES / 2; i++) {
                tarn_world_step(scene->world);
                draw(scene, target);
            }
            tarn_gpu_wait();
        }
    }
}

static void describe_phase(TarnBuffer *text, const char *name, BenchSamples *samples) {
    tarn_buffer_format(text, "%s %s %.2f", text->size ? "," : "", name, bench_median(samples) * 1000);
    tarn_array_free(&samples->values);
}

static void note_profile(BenchRow *row, const BenchScene *scene, TarnTarget *target) {
    BenchSamples steps = {0};
    profile.on = true;
    for (int i = 0; i < FRAMES / 4; i++) {
        BENCH_TIME(&steps) {
            tarn_world_step(scene->world);
        }
        profile.since = tarn_seconds();
        draw(scene, target);
    }
    profile.on = false;
    TarnBuffer text = {0};
    describe_phase(&text, "step", &steps);
    for (int i = 0; i < PHASES; i++) {
        describe_phase(&text, tarn_phase_name(TARN_PHASE_RENDER_PREPARE + i), &profile.phases[i]);
    }
    TarnRenderStats stats = tarn_render_stats(scene->world);
    bench_note(row,
               "On %s: %u draws, %.1f million triangles, %.1f MiB uploaded. With a wait after each phase, in ms:%s.",
               tarn_gpu_name(), stats.draw_calls, (double)stats.triangles / 1e6,
               (double)stats.uploaded_bytes / (1 << 20), text.data);
    tarn_buffer_free(&text);
}

void bench_gpu_rows(const BenchScene *scene) {
    TarnTarget *target = tarn_target_create(1920, 1080, &bench_error);
    bench_require(target);
    BenchRow *waiting = bench_row((BenchWork){tarn_arena_format(bench_arena(), "%s, waiting for the GPU", scene->title),
                                              .most = scene->target_ms});
    BenchRow *overlapped = bench_row((BenchWork){tarn_arena_format(bench_arena(), "%s, overlapped", scene->title),
                                                 .per = FRAMES / 2.0, .most = scene->target_ms});
    bench_time_frames(&waiting->tarn, scene, target, FRAMES);
    time_overlapped(&overlapped->tarn, scene, target);
    note_profile(waiting, scene, target);
    tarn_target_destroy(target);
}
