// From starting the editor to its first frame of a small lit scene, at 1600 by 900 with no GPU. Each editor has opened
// its project once before, so its caches are warm.
#include "harness/editor.h"
#include "harness/godot.h"

#define ROUNDS 3

BENCH(editor) {
    BenchRow *time =
        bench_row((BenchWork){"Start the editor, to its first frame", BENCH_GODOT, BENCH_MS, .most_ratio = 1.0 / 10});
    BenchRow *memory =
        bench_row((BenchWork){"The editor's memory by then", BENCH_GODOT, BENCH_MIB, .most_ratio = 1.0 / 3});
    const char *project = bench_project("3d_starter");
    BenchSamples cold = {0};
    bool has_tarn = bench_tarn_start_editor(time, project, &cold, &cold);
    bool has_godot = bench_godot_start_editor(time, &cold, &cold);
    for (int round = 0; round < ROUNDS; round++) {
        has_tarn = has_tarn && bench_tarn_start_editor(time, project, &time->tarn, &memory->tarn);
        has_godot = has_godot && bench_godot_start_editor(time, &time->peer, &memory->peer);
    }
    if (has_tarn && has_godot) {
        bench_note(time, "With cold caches, Tarn took %.1f s and Godot %.1f s.", cold.values.items[0],
                   cold.values.items[2]);
    }
    tarn_array_free(&cold.values);
}
