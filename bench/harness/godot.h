// Runs Godot, and Tarn's own program, on a virtual display.
#pragma once

#include "bench.h"

// The peer's name in a row.
#define BENCH_GODOT "Godot 3.2.3"

// Runs bench/godot/SCRIPT.gd, which finds `input` in res://input.txt. Each line that it prints as "measured KEY NUMBER"
// adds to the samples with that key; the list ends with {0}.
//
// It returns false, with a note on the row, if Godot is not there. In a scaled run Godot would take minutes, and is
// left out.
typedef struct BenchMeasure {
    const char *key;
    BenchSamples *samples;
} BenchMeasure;

bool bench_godot_run(BenchRow *row, const char *script, const char *input, const BenchMeasure *measures);
// The one number that a script printed under a key; frees the samples.
double bench_godot_result(BenchSamples *samples);

// Each starts an editor, waits for its first frame, and adds the wall time so far and the most memory that it has held.
bool bench_godot_start_editor(BenchRow *row, BenchSamples *seconds, BenchSamples *bytes);
bool bench_tarn_start_editor(BenchRow *row, const char *project, BenchSamples *seconds, BenchSamples *bytes);
