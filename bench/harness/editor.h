// For benchmarks that drive the editor. A failure ends the program.
#pragma once

#include "bench.h"

#include "command/command.h"
#include "core/path.h"
#include "project/project.h"
#include "project/template.h"

// A new project in the scratch folder; returns its path.
static inline const char *bench_project(const char *template_name) {
    const char *path = tarn_path_join(bench_arena(), bench_scratch_folder(), tarn_id_text(tarn_id_random()).text);
    bench_require(tarn_project_create(path, template_name, "Bench", &bench_error));
    return path;
}

static inline void bench_command(TarnEditor *editor, const char *method, const char *parameters) {
    if (tarn_editor_execute_text(editor, method, parameters, NULL, &bench_error) != TARN_STATUS_OK) {
        tarn_panic("%s: %s", method, bench_error.message);
    }
}

// Formats JSON that is written with ' for ".
#define BENCH_JSON(...) bench_double_quotes(tarn_arena_format(bench_arena(), __VA_ARGS__))

static inline char *bench_double_quotes(char *text) {
    for (char *letter = text; *letter; letter++) {
        if (*letter == '\'') {
            *letter = '"';
        }
    }
    return text;
}
