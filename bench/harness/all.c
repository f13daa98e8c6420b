// bench_all: runs each bench_NAME beside it with the same options, and prints one table of all their rows.
#include "core/path.h"
#include "core/platform.h"
#include "report.h"

#include <SDL3/SDL.h>
#include <stdio.h>

// BENCH_PROGRAMS comes from the build, so that a program whose source is gone does not run.
static const char *const programs[] = {BENCH_PROGRAMS};

static bool run_program(TarnArena *arena, const char *name, char **arguments, BenchResults *results) {
    const char *program =
        tarn_arena_format(arena, "%s/bench_%s", tarn_path_directory(arena, tarn_program_path()), name);
    const char *json = tarn_arena_format(arena, "%s.json", program);
    TARN_ARRAY(const char *) words = {0};
    tarn_array_push(&words, program);
    for (; *arguments; arguments++) {
        if (tarn_text_equal(*arguments, "--json") || tarn_text_equal(*arguments, "--markdown")) {
            arguments++;
        } else {
            tarn_array_push(&words, *arguments);
        }
    }
    const char *const own[] = {"--quiet", "--json", json, NULL};
    for (size_t i = 0; i < TARN_COUNT(own); i++) {
        tarn_array_push(&words, own[i]);
    }
    tarn_file_remove(json, NULL);
    int status = -1;
    SDL_Process *process = SDL_CreateProcess(words.items, false);
    if (process) {
        SDL_WaitProcess(process, true, &status);
        SDL_DestroyProcess(process);
    }
    tarn_array_free(&words);
    if (!bench_read_results(arena, json, results, NULL)) {
        BenchResult failure = {.group = name, .title = tarn_path_name(program), .unit = "", .note = "It failed."};
        tarn_array_push(results, failure);
        return false;
    }
    return status == 0;
}

int main(int count, char **arguments) {
    BenchOptions options = bench_parse_options(count, arguments);
    TarnArena arena = {0};
    BenchResults results = {0};
    bool succeeded = true;
    for (size_t i = 0; i < TARN_COUNT(programs); i++) {
        succeeded &= run_program(&arena, programs[i], arguments + 1, &results);
    }
    if (results.count == 0) {
        fprintf(stderr, "No group's name contains that. They are called \"program/name\", such as ecs/iterate.\n");
        succeeded = false;
    } else {
        succeeded &= bench_report(&options, &results);
    }
    tarn_array_free(&results);
    tarn_array_free(&options.filters);
    tarn_arena_free(&arena);
    return succeeded ? 0 : 1;
}
