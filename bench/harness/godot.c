#include "godot.h"

#include "core/path.h"

#include <SDL3/SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE_SECONDS 600
#define OUTPUT_LIMIT 50000

typedef struct Program {
    SDL_Process *process;
    TarnBuffer output;
} Program;

static const char *beside_benchmarks(const char *path) {
    return tarn_path_join(bench_arena(), tarn_path_directory(bench_arena(), tarn_program_path()), path);
}

static const char *in_scratch(const char *name) {
    return tarn_path_join(bench_arena(), bench_scratch_folder(), name);
}

static Program start(const char *const *arguments, SDL_Environment *environment, bool with_errors) {
    SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)arguments);
    SDL_SetPointerProperty(properties, SDL_PROP_PROCESS_CREATE_ENVIRONMENT_POINTER, environment);
    SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDOUT_NUMBER, SDL_PROCESS_STDIO_APP);
    if (with_errors) {
        SDL_SetBooleanProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_TO_STDOUT_BOOLEAN, true);
    } else {
        SDL_SetNumberProperty(properties, SDL_PROP_PROCESS_CREATE_STDERR_NUMBER, SDL_PROCESS_STDIO_NULL);
    }
    Program program = {.process = SDL_CreateProcessWithProperties(properties)};
    SDL_DestroyProperties(properties);
    return program;
}

// False if it ends, takes too long or prints too much without printing that, or if a script of Godot's goes wrong.
static bool wait_for(Program *program, const char *text) {
    SDL_IOStream *stream = program->process ? SDL_GetProcessOutput(program->process) : NULL;
    for (double end = tarn_seconds() + PATIENCE_SECONDS; stream && tarn_seconds() < end;) {
        char chunk[4096];
        size_t size = SDL_ReadIO(stream, chunk, sizeof chunk);
        tarn_buffer_append(&program->output, chunk, size);
        if (size > 0 && (program->output.size > OUTPUT_LIMIT || strstr(program->output.data, "SCRIPT ERROR"))) {
            return false;
        }
        if (size > 0 && strstr(program->output.data, text)) {
            return true;
        }
        if (size == 0 && SDL_GetIOStatus(stream) != SDL_IO_STATUS_NOT_READY) {
            return false;
        }
        SDL_Delay(size > 0 ? 0 : 2);
    }
    return false;
}

static void stop(Program *program) {
    if (program->process) {
        SDL_KillProcess(program->process, false);
        SDL_free(SDL_ReadProcess(program->process, NULL, NULL));
        SDL_DestroyProcess(program->process);
    }
    tarn_buffer_free(&program->output);
}

static double peak_memory(const Program *program) {
    long long id = SDL_GetNumberProperty(SDL_GetProcessProperties(program->process), SDL_PROP_PROCESS_PID_NUMBER, 0);
    FILE *status = fopen(tarn_arena_format(bench_arena(), "/proc/%lld/status", id), "r");
    TARN_REQUIRE(status);
    double bytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);) {
        bytes = tarn_text_starts_with(line, "VmHWM:") ? strtod(line + strlen("VmHWM:"), NULL) * 1024 : bytes;
    }
    fclose(status);
    return bytes;
}

// Settings and caches go to the scratch folder, so that the user's own neither count nor change.
static SDL_Environment *make_environment(const char *display, const char *variable, const char *value) {
    static const char *const folders[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"};
    SDL_Environment *environment = SDL_CreateEnvironment(true);
    for (size_t i = 0; i < TARN_COUNT(folders); i++) {
        bench_require(tarn_directory_create(in_scratch(folders[i]), &bench_error));
        SDL_SetEnvironmentVariable(environment, folders[i], in_scratch(folders[i]), true);
    }
    SDL_UnsetEnvironmentVariable(environment, "WAYLAND_DISPLAY");
    SDL_SetEnvironmentVariable(environment, "DISPLAY", display, true);
    SDL_SetEnvironmentVariable(environment, variable, value, true);
    return environment;
}

typedef struct Launch {
    const char *arguments[20];
    const char *variable;
    const char *value;
    const char *last_words;
} Launch;

typedef struct Outcome {
    const char *output; // NULL after a failure
    double seconds;
    double bytes;
} Outcome;

static Outcome run_on_display(BenchRow *row, const Launch *launch) {
    // It prints the number of a free display once it is ready, and on stderr an error for each that was taken.
    Program server =
        start((const char *const[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", NULL},
              NULL, false);
    if (!wait_for(&server, "\n") || !SDL_isdigit(server.output.data[0])) {
        bench_note(row, "Xvfb did not start. Debian has it in the package xvfb.");
        stop(&server);
        return (Outcome){0};
    }
    const char *display = tarn_arena_format(bench_arena(), ":%d", SDL_atoi(server.output.data));
    SDL_Environment *environment = make_environment(display, launch->variable, launch->value);
    Outcome outcome = {0};
    double started = tarn_seconds();
    Program program = start(launch->arguments, environment, true);
    if (wait_for(&program, launch->last_words)) {
        outcome.seconds = tarn_seconds() - started;
        outcome.bytes = peak_memory(&program);
        outcome.output = tarn_arena_text(bench_arena(), program.output.data);
    } else {
        fprintf(stderr, "%s failed:\n%.2000s\n", launch->arguments[0], tarn_buffer_text(&program.output));
        bench_note(row, "%s failed.", tarn_path_name(launch->arguments[0]));
    }
    stop(&program);
    stop(&server);
    SDL_DestroyEnvironment(environment);
    return outcome;
}

// Godot writes into its project, so it gets a copy.
static const char *godot_project(void) {
    const char *project = in_scratch("godot");
    TarnDirectory files = {0};
    if (tarn_file_info(project).kind == TARN_FILE_MISSING) {
        bench_require(tarn_directory_create(project, &bench_error) &&
                      tarn_directory_list(bench_arena(), BENCH_GODOT_PROJECT, &files, &bench_error));
    }
    for (uint32_t i = 0; i < files.count; i++) {
        bench_require(tarn_file_copy(tarn_path_join(bench_arena(), BENCH_GODOT_PROJECT, files.entries[i].name),
                                     tarn_path_join(bench_arena(), project, files.entries[i].name), &bench_error));
    }
    return project;
}

// `arguments` ends with NULL.
static Outcome run_godot(BenchRow *row, const char *const *arguments) {
    const char *root = beside_benchmarks("../peers/godot/usr");
    const char *program = tarn_path_join(bench_arena(), root, "bin/godot3");
    if (tarn_file_info(program).kind != TARN_FILE_REGULAR) {
        bench_note(row, "Godot is not installed; `make bench` fetches it where apt-get can.");
        return (Outcome){0};
    }
    Launch launch = {
        {program, "--path", godot_project(), "--audio-driver", "Dummy"},
        "LD_LIBRARY_PATH",
        tarn_arena_format(bench_arena(), "%s/lib/x86_64-linux-gnu:%s/lib/x86_64-linux-gnu/pulseaudio", root, root),
        "finished\n"};
    for (size_t i = 0; arguments[i]; i++) {
        launch.arguments[5 + i] = arguments[i];
    }
    return run_on_display(row, &launch);
}

bool bench_godot_run(BenchRow *row, const char *script, const char *input, const BenchMeasure *measures) {
    if (bench_size(1) > 1) {
        return false;
    }
    bench_require(tarn_file_save_unsynced(tarn_path_join(bench_arena(), godot_project(), "input.txt"), input,
                                          strlen(input), &bench_error));
    // With a fixed rate Godot makes one physics step a frame, and never sleeps.
    const char *arguments[] = {"--fixed-fps", "60", "--script", tarn_arena_format(bench_arena(), "%s.gd", script),
                               NULL};
    const char *output = run_godot(row, arguments).output;
    for (; output && measures->key; measures++) {
        const char *prefix = tarn_arena_format(bench_arena(), "measured %s ", measures->key);
        for (const char *line = strstr(output, prefix); line; line = strstr(line + 1, prefix)) {
            bench_add(measures->samples, strtod(line + strlen(prefix), NULL));
        }
    }
    const char *frame = bench_frame_path(tarn_arena_format(bench_arena(), "godot_%s", script));
    if (frame) {
        tarn_file_copy(tarn_path_join(bench_arena(), godot_project(), "frame.png"), frame, NULL);
    }
    return output != NULL;
}

double bench_godot_result(BenchSamples *samples) {
    double result = bench_median(samples);
    tarn_array_free(&samples->values);
    return result;
}

static bool add_outcome(Outcome outcome, BenchSamples *seconds, BenchSamples *bytes) {
    if (outcome.output) {
        bench_add(seconds, outcome.seconds);
        bench_add(bytes, outcome.bytes);
    }
    return outcome.output != NULL;
}

bool bench_godot_start_editor(BenchRow *row, BenchSamples *seconds, BenchSamples *bytes) {
    const char *arguments[] = {"--resolution", "1600x900", "--editor", "res://start.tscn", NULL};
    return add_outcome(run_godot(row, arguments), seconds, bytes);
}

bool bench_tarn_start_editor(BenchRow *row, const char *project, BenchSamples *seconds, BenchSamples *bytes) {
    Launch launch = {{beside_benchmarks("../bin/tarn"), project}, "TARN_LOG", "debug", "the first frame is showing\n"};
    return add_outcome(run_on_display(row, &launch), seconds, bytes);
}
