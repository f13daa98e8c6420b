// The main of each bench_NAME: runs its groups, and turns their samples into results.
#include "bench.h"

#include "core/path.h"
#include "core/trace.h"
#include "report.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define SCALE 10

typedef struct Group {
    const char *name;
    void (*run)(void);
} Group;

typedef struct Row {
    BenchRow samples; // first, so that a BenchRow is its Row
    BenchWork work;
    const char *note;
    const char *check;
} Row;

typedef TARN_ARRAY(Row *) Rows;

static const struct {
    const char *name;
    double factor;
} units[] = {[BENCH_MS] = {"ms", 1e3},     [BENCH_US] = {"µs", 1e6},          [BENCH_NS] = {"ns", 1e9},
             [BENCH_BYTES] = {"bytes", 1}, [BENCH_KIB] = {"KiB", 1.0 / 1024}, [BENCH_MIB] = {"MiB", 1.0 / 1024 / 1024},
             [BENCH_COUNT] = {"", 1}};

TarnError bench_error;

static TARN_ARRAY(Group) groups;
static BenchOptions options;
static TarnArena lasting;

// The group that is running.
static struct {
    Rows rows;
    TarnArena arena;
    const char *scratch;
    uint32_t scale;
    bool can_scale;
} pass;

void bench_register(const char *name, void (*run)(void)) {
    tarn_array_push(&groups, ((Group){name, run}));
}

uint32_t bench_size(uint32_t usual) {
    pass.can_scale = true;
    return usual * pass.scale;
}

int bench_rounds(int usual) {
    return pass.scale > 1 ? (usual + 4) / 5 : usual;
}

BenchRow *bench_row(BenchWork work) {
    Row *row = TARN_ARENA_NEW(&lasting, Row, 1);
    row->work = work;
    row->work.title = tarn_arena_text(&lasting, work.title);
    row->work.peer = work.peer ? tarn_arena_text(&lasting, work.peer) : NULL;
    tarn_array_push(&pass.rows, row);
    return &row->samples;
}

double bench_seconds(void) {
    return options.cpu ? (double)clock() / CLOCKS_PER_SEC : tarn_seconds();
}

void bench_add(BenchSamples *samples, double value) {
    tarn_array_push(&samples->values, value);
}

void bench_begin(BenchSamples *samples) {
    samples->started = bench_seconds();
}

void bench_end(BenchSamples *samples) {
    bench_add(samples, bench_seconds() - samples->started);
}

static int compare_values(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static BenchFigure summarize(const BenchSamples *samples, double factor) {
    uint32_t count = samples->values.count;
    if (count == 0) {
        return (BenchFigure){0};
    }
    double *sorted = tarn_arena_copy(&pass.arena, samples->values.items, count * sizeof(double));
    qsort(sorted, count, sizeof(double), compare_values);
    double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    double middle_half = sorted[count - 1 - count / 4] - sorted[count / 4];
    return (BenchFigure){median * factor, sorted[0] * factor, median > 0 ? middle_half / 2 / median : 0, count};
}

double bench_median(const BenchSamples *samples) {
    return summarize(samples, 1).median;
}

size_t bench_memory(void) {
    malloc_trim(0);
    return tarn_resident_memory();
}

void bench_agree(BenchRow *row, bool same) {
    ((Row *)row)->check = same && !tarn_text_equal(((Row *)row)->check, "different") ? "same" : "different";
}

void bench_note(BenchRow *row, const char *format, ...) {
    TarnBuffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&text, format, arguments);
    va_end(arguments);
    ((Row *)row)->note = tarn_arena_text(&lasting, tarn_buffer_text(&text));
    tarn_buffer_free(&text);
}

static void remove_scratch_folder(void) {
    if (pass.scratch) {
        tarn_file_remove(pass.scratch, NULL);
        pass.scratch = NULL;
    }
}

void bench_require(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", bench_error.message);
        remove_scratch_folder();
        exit(1);
    }
}

TarnArena *bench_arena(void) {
    return &pass.arena;
}

const char *bench_scratch_folder(void) {
    if (!pass.scratch) {
        const char *temporary = getenv("TMPDIR");
        pass.scratch = tarn_arena_format(&pass.arena, "%s/tarn-bench-%.8s", temporary ? temporary : "/tmp",
                                         tarn_id_text(tarn_id_random()).text);
        bench_require(tarn_directory_create(pass.scratch, &bench_error));
    }
    return pass.scratch;
}

const char *bench_frame_path(const char *name) {
    if (!options.frames || pass.scale > 1) {
        return NULL;
    }
    bench_require(tarn_directory_create(options.frames, &bench_error));
    return tarn_arena_format(&pass.arena, "%s/%s.png", options.frames, name);
}

static Rows run_pass(const Group *group, uint32_t scale) {
    pass.rows = (Rows){0};
    pass.scale = scale;
    pass.can_scale = false;
    group->run();
    remove_scratch_folder();
    tarn_arena_free(&pass.arena);
    return pass.rows;
}

static void free_rows(Rows *rows) {
    for (uint32_t i = 0; i < rows->count; i++) {
        tarn_array_free(&rows->items[i]->samples.tarn.values);
        tarn_array_free(&rows->items[i]->samples.peer.values);
    }
    tarn_array_free(rows);
}

static double growth(const BenchSamples *usual, const BenchSamples *large) {
    return bench_median(usual) > 0 ? bench_median(large) / bench_median(usual) : 0;
}

static void run_group(const Group *group, const char *name, BenchResults *results) {
    fprintf(stderr, "%s\n", name);
    Rows usual = run_pass(group, 1);
    Rows large = options.scale && pass.can_scale ? run_pass(group, SCALE) : (Rows){0};
    for (uint32_t i = 0; i < usual.count; i++) {
        const Row *row = usual.items[i];
        double factor = units[row->work.unit].factor / (row->work.per > 0 ? row->work.per : 1);
        BenchResult result = {.group = name,
                              .title = row->work.title,
                              .peer_name = row->work.peer,
                              .unit = units[row->work.unit].name,
                              .note = row->note,
                              .check = row->check,
                              .tarn = summarize(&row->samples.tarn, factor),
                              .peer = summarize(&row->samples.peer, factor),
                              .most_ratio = row->work.most_ratio,
                              .most = row->work.most};
        if (i < large.count) {
            result.growth = growth(&row->samples.tarn, &large.items[i]->samples.tarn);
            result.peer_growth = growth(&row->samples.peer, &large.items[i]->samples.peer);
            result.check = tarn_text_equal(large.items[i]->check, "different") ? "different" : result.check;
        }
        tarn_array_push(results, result);
    }
    free_rows(&usual);
    free_rows(&large);
}

static bool is_wanted(const char *name) {
    for (uint32_t i = 0; i < options.filters.count; i++) {
        if (strstr(name, options.filters.items[i])) {
            return true;
        }
    }
    return options.filters.count == 0;
}

int main(int count, char **arguments) {
    options = bench_parse_options(count, arguments);
    const char *program = tarn_path_name(tarn_program_path());
    program += tarn_text_starts_with(program, "bench_") ? strlen("bench_") : 0;
    BenchResults results = {0};
    bench_require(!options.trace || tarn_trace_open(options.trace, &bench_error));
    for (uint32_t i = 0; i < groups.count; i++) {
        const char *name = tarn_arena_format(&lasting, "%s/%s", program, groups.items[i].name);
        if (is_wanted(name)) {
            run_group(&groups.items[i], name, &results);
        }
    }
    bench_require(tarn_trace_close(&bench_error));
    bool succeeded = bench_report(&options, &results);
    tarn_array_free(&results);
    return succeeded ? 0 : 1;
}
