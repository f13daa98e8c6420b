// What a benchmark is written with. Each bench/NAME.c is a program, bench_NAME, whose main is the harness's.
//
//   BENCH(sorting) {
//       uint32_t count = bench_size(100000);
//       BenchRow *row = bench_row((BenchWork){"Sort 100,000 keys", "qsort", BENCH_NS, .per = count,
//                                             .most_ratio = 1});
//       for (int round = 0; round < 9; round++) {
//           BENCH_TIME(&row->tarn) { ... }
//           BENCH_TIME(&row->peer) { ... }
//       }
//       bench_agree(row, both_are_sorted_alike);
//   }
//
// Take turns as above, so that the machine's noise falls on both alike.
#pragma once

#include "core/platform.h"

typedef enum BenchUnit {
    // Samples are seconds.
    BENCH_MS,
    BENCH_US,
    BENCH_NS,
    // Samples are bytes.
    BENCH_BYTES,
    BENCH_KIB,
    BENCH_MIB,
    BENCH_COUNT,
} BenchUnit;

// In every row, less is better.
typedef struct BenchWork {
    const char *title; // names the usual size, also when the run is scaled
    const char *peer;  // what Tarn is compared with, if anything
    BenchUnit unit;
    double per;        // how many items or repeats a sample covers; the table shows one. 0 means 1
    double most_ratio; // a target for Tarn's median over the peer's
    double most;       // a target for Tarn's median, in the unit
} BenchWork;

typedef struct BenchSamples {
    TARN_ARRAY(double) values;
    double started;
} BenchSamples;

typedef struct BenchRow {
    BenchSamples tarn;
    BenchSamples peer;
} BenchRow;

// A group of rows, which `make bench ONLY=...` knows as "program/name".
#define BENCH(name)                                                                                                    \
    static void bench_group_##name(void);                                                                              \
    TARN_AT_LOAD(register_bench_##name) {                                                                              \
        bench_register(#name, bench_group_##name);                                                                     \
    }                                                                                                                  \
    static void bench_group_##name(void)

void bench_register(const char *name, void (*run)(void));

// `usual`, or ten times that. With --scale, a group that asks runs a second time, and must make the same rows.
uint32_t bench_size(uint32_t usual);
// `usual`, or a fifth of that in a scaled run.
int bench_rounds(int usual);
// Adds a row to the table. The harness copies the texts, and owns the row.
BenchRow *bench_row(BenchWork work);

// Wall time, or with --cpu the process's CPU time, which other load disturbs less.
double bench_seconds(void);
void bench_add(BenchSamples *samples, double value);
void bench_begin(BenchSamples *samples);
void bench_end(BenchSamples *samples);
// Adds the time that the next statement takes. Do not leave it with break or return.
#define BENCH_TIME(samples)                                                                                            \
    for (bool timing_ = (bench_begin(samples), true); timing_; bench_end(samples), timing_ = false)
double bench_median(const BenchSamples *samples);
// Resident memory, after giving back what malloc has free. So what runs next also pays for its own page faults.
size_t bench_memory(void);

// Whether both sides computed the same thing. One false fails the run.
void bench_agree(BenchRow *row, bool same);
// A remark under the table, such as why a row has no samples.
void bench_note(BenchRow *row, const char *format, ...) TARN_PRINTF(2, 3);

// A place for any call's error, and the end of the program with that error if the call failed.
extern TarnError bench_error;
void bench_require(bool succeeded);
// These two are emptied after each group.
TarnArena *bench_arena(void);
const char *bench_scratch_folder(void);
// Where --frames wants a picture called NAME.png, or NULL.
const char *bench_frame_path(const char *name);
