#include "report.h"

#include "core/jobs.h"
#include "core/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TABLE_BEGIN "<!-- make bench-docs writes from here -->\n"
#define TABLE_END "<!-- to here -->"

static const char usage[] = "Usage: %s [FILTER...] [OPTION...]\n"
                            "  FILTER           runs the groups whose \"program/name\" contains it\n"
                            "  --scale          also runs each at ten times its size, and reports the growth\n"
                            "  --cpu            measures CPU time, not wall time\n"
                            "  --json FILE      writes the results\n"
                            "  --markdown FILE  replaces the table in a page such as docs/performance.md\n"
                            "  --frames FOLDER  keeps the last frame of rows that draw\n"
                            "  --trace FILE     writes a trace for Perfetto; only for a bench_NAME run alone\n"
                            "  --quiet          prints no table\n";

BenchOptions bench_parse_options(int count, char **arguments) {
    BenchOptions options = {0};
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i];
        bool *flag = tarn_text_equal(word, "--scale")   ? &options.scale
                     : tarn_text_equal(word, "--cpu")   ? &options.cpu
                     : tarn_text_equal(word, "--quiet") ? &options.quiet
                                                        : NULL;
        const char **path = tarn_text_equal(word, "--json")       ? &options.json
                            : tarn_text_equal(word, "--markdown") ? &options.markdown
                            : tarn_text_equal(word, "--frames")   ? &options.frames
                            : tarn_text_equal(word, "--trace")    ? &options.trace
                                                                  : NULL;
        if (flag) {
            *flag = true;
        } else if (path && i + 1 < count) {
            *path = arguments[++i];
        } else if (word[0] != '-') {
            tarn_array_push(&options.filters, word);
        } else {
            fprintf(stderr, usage, arguments[0]);
            exit(2);
        }
    }
    return options;
}

const char *bench_verdict(const BenchResult *result) {
    if (result->most_ratio == 0 && result->most == 0) {
        return NULL;
    }
    if (result->tarn.count == 0 || (result->most_ratio > 0 && result->peer.count == 0)) {
        return "not measured";
    }
    bool held = (result->most == 0 || result->tarn.median <= result->most) &&
                (result->most_ratio == 0 || result->tarn.median <= result->peer.median * result->most_ratio);
    return held && !tarn_text_equal(result->check, "different") ? "held" : "missed";
}

static void write_figure(TarnJsonWriter *writer, const char *key, const BenchFigure *figure) {
    if (figure->count > 0) {
        tarn_json_begin_object(writer, key);
        tarn_json_keep_inline(writer);
        tarn_json_write_float(writer, "median", (float)figure->median);
        tarn_json_write_float(writer, "least", (float)figure->least);
        tarn_json_write_float(writer, "spread", (float)figure->spread);
        tarn_json_write_integer(writer, "samples", figure->count);
        tarn_json_end_object(writer);
    }
}

static BenchFigure read_figure(const TarnJson *figure) {
    return (BenchFigure){tarn_json_number(tarn_json_member(figure, "median"), 0),
                         tarn_json_number(tarn_json_member(figure, "least"), 0),
                         tarn_json_number(tarn_json_member(figure, "spread"), 0),
                         (uint32_t)tarn_json_number(tarn_json_member(figure, "samples"), 0)};
}

static void write_if_set(TarnJsonWriter *writer, const char *key, double value) {
    if (value > 0) {
        tarn_json_write_float(writer, key, (float)value);
    }
}

static void write_result(TarnJsonWriter *writer, const BenchResult *result) {
    tarn_json_begin_object(writer, NULL);
    tarn_json_write_string(writer, "group", result->group);
    tarn_json_write_string(writer, "work", result->title);
    tarn_json_write_string(writer, "unit", result->unit);
    write_figure(writer, "tarn", &result->tarn);
    tarn_json_write_string(writer, "peer_name", result->peer_name);
    write_figure(writer, "peer", &result->peer);
    write_if_set(writer, "ratio", result->peer.median > 0 ? result->tarn.median / result->peer.median : 0);
    write_if_set(writer, "most_ratio", result->most_ratio);
    write_if_set(writer, "most", result->most);
    tarn_json_write_string(writer, "target", bench_verdict(result));
    tarn_json_write_string(writer, "results", result->check);
    write_if_set(writer, "growth", result->growth);
    write_if_set(writer, "peer_growth", result->peer_growth);
    tarn_json_write_string(writer, "note", result->note);
    tarn_json_end_object(writer);
}

static const char *read_text(TarnArena *arena, const TarnJson *row, const char *key) {
    const char *text = tarn_json_string(tarn_json_member(row, key), NULL);
    return text ? tarn_arena_text(arena, text) : NULL;
}

bool bench_read_results(TarnArena *arena, const char *path, BenchResults *results, TarnError *error) {
    TarnJsonDocument document;
    if (!tarn_json_parse_file(&document, path, error)) {
        return false;
    }
    TARN_JSON_EACH(row, tarn_json_member(document.root, "rows")) {
        BenchResult result = {.group = read_text(arena, row, "group"),
                              .title = read_text(arena, row, "work"),
                              .peer_name = read_text(arena, row, "peer_name"),
                              .unit = read_text(arena, row, "unit"),
                              .note = read_text(arena, row, "note"),
                              .check = read_text(arena, row, "results"),
                              .tarn = read_figure(tarn_json_member(row, "tarn")),
                              .peer = read_figure(tarn_json_member(row, "peer")),
                              .most_ratio = tarn_json_number(tarn_json_member(row, "most_ratio"), 0),
                              .most = tarn_json_number(tarn_json_member(row, "most"), 0),
                              .growth = tarn_json_number(tarn_json_member(row, "growth"), 0),
                              .peer_growth = tarn_json_number(tarn_json_member(row, "peer_growth"), 0)};
        tarn_array_push(results, result);
    }
    tarn_json_free(&document);
    return true;
}

static char *describe_machine(const BenchOptions *options) {
    char name[128] = "An unknown processor";
    char line[256];
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && fgets(line, sizeof line, file) && sscanf(line, "model name : %127[^\n]", name) != 1) {
    }
    if (file) {
        fclose(file);
    }
    return tarn_text_format("%s, %u threads, %s time", name, tarn_jobs_thread_count(), options->cpu ? "CPU" : "wall");
}

static bool save_json(const char *path, const char *machine, const BenchResults *results, TarnError *error) {
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_write_string(&writer, "machine", machine);
    tarn_json_begin_array(&writer, "rows");
    for (uint32_t i = 0; i < results->count; i++) {
        write_result(&writer, &results->items[i]);
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    bool saved = tarn_file_save_unsynced(path, writer.text.data, writer.text.size, error);
    tarn_buffer_free(&writer.text);
    return saved;
}

static bool save_markdown(const char *path, const char *machine, const BenchResults *results, TarnError *error) {
    TarnBuffer page = {0};
    TarnBuffer text = {0};
    bool saved = tarn_file_read(path, TARN_JSON_MAX_SIZE, &page, error);
    const char *begin = strstr(tarn_buffer_text(&page), TABLE_BEGIN);
    const char *end = begin ? strstr(begin, TABLE_END) : NULL;
    if (end) {
        tarn_buffer_append(&text, page.data, (size_t)(begin - page.data));
        tarn_buffer_format(&text, TABLE_BEGIN "\nMeasured on: %s.\n\n", machine);
        bench_write_table(&text, results, true);
        tarn_buffer_format(&text, "\n%s", end);
        saved = tarn_file_save(path, text.data, text.size, error);
    } else if (saved) {
        saved = tarn_fail(error, "%s lacks the two lines that mark the table:\n" TABLE_BEGIN TABLE_END, path);
    }
    tarn_buffer_free(&page);
    tarn_buffer_free(&text);
    return saved;
}

bool bench_report(const BenchOptions *options, const BenchResults *results) {
    char *machine = describe_machine(options);
    if (!options->quiet) {
        TarnBuffer text = {0};
        bench_write_table(&text, results, false);
        printf("%s\n%s", machine, tarn_buffer_text(&text));
        tarn_buffer_free(&text);
    }
    TarnError error;
    bool succeeded = (!options->json || save_json(options->json, machine, results, &error)) &&
                     (!options->markdown || save_markdown(options->markdown, machine, results, &error));
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
    }
    for (uint32_t i = 0; i < results->count; i++) {
        if (tarn_text_equal(results->items[i].check, "different")) {
            fprintf(stderr, "%s: Tarn and its peer computed different things.\n", results->items[i].title);
            succeeded = false;
        }
    }
    tarn_free(machine);
    return succeeded;
}
