// The results of a run, as JSON and as tables.
#pragma once

#include "core/json_writer.h"

typedef struct BenchFigure {
    double median;
    double least;
    double spread; // half the distance between the quartiles, over the median
    uint32_t count;
} BenchFigure;

typedef struct BenchResult {
    const char *group;
    const char *title;
    const char *peer_name;
    const char *unit;
    const char *note;
    const char *check; // "same", "different", or NULL if the sides were not compared
    BenchFigure tarn;
    BenchFigure peer;
    double most_ratio;
    double most;
    // How many times as much the whole work costs at ten times the size; 0 if that was not measured.
    double growth;
    double peer_growth;
} BenchResult;

typedef TARN_ARRAY(BenchResult) BenchResults;

typedef struct BenchOptions {
    TARN_ARRAY(const char *) filters;
    const char *json;
    const char *markdown;
    const char *frames;
    const char *trace;
    bool scale;
    bool cpu;
    bool quiet;
} BenchOptions;

// Ends the program with its usage if they are wrong.
BenchOptions bench_parse_options(int count, char **arguments);
// Adds the rows of a file that bench_report wrote.
bool bench_read_results(TarnArena *arena, const char *path, BenchResults *results, TarnError *error);
// Prints the table and writes the files that the options ask for. False if sides differ or a file cannot be written.
bool bench_report(const BenchOptions *options, const BenchResults *results);

// "held", "missed", "not measured", or NULL if it has no target.
const char *bench_verdict(const BenchResult *result);
void bench_write_table(TarnBuffer *text, const BenchResults *results, bool markdown);
