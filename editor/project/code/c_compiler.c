#include "project/code/c_compiler.h"

#include "core/hash.h"
#include "core/jobs.h"
#include "core/json_writer.h"
#include "core/path.h"
#include "core/platform.h"
#include "core/platform_module.h"
#include "core/platform_spawn.h"

#include <SDL3/SDL_time.h>
#include <stdlib.h>
#include <string.h>

#define INCLUDE_FOLDER ".tarn/include"
#define CACHE_FOLDER ".tarn/code"
#define COMMANDS_FILE ".tarn/compile_commands.json"
// Changes with each build afresh, so that none of its files has the name of one that is loaded.
#define GENERATION_FILE CACHE_FOLDER "/generation"
#define UNFINISHED_PREFIX "unfinished-"
#define UNFINISHED_LIFETIME ((int64_t)3600 * 1000 * 1000 * 1000)
#define MAX_OUTPUT_SHOWN 2000

// As the engine is built, so that the same sums give the same bits. Hidden symbols cannot be mistaken for the
// program's or the C library's.
static const char *const compile_flags[] = {
    "-std=gnu17",
    "-O2",
    "-g",
    "-fPIC",
    "-fvisibility=hidden",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-Wall",
    "-Werror=implicit-function-declaration",
    "-Werror=incompatible-pointer-types",
    "-Werror=int-conversion",
    "-Werror=return-type",
    "-fdiagnostics-color=never",
    "-I.tarn/include",
    "-Icode",
};

typedef TarnCompilerWords Arguments;

// Paths start at the project, where the compiler runs.
typedef struct Unit {
    const char *source;
    const char *object;
    const char *messages; // what the compiler said, for when the object is used again
    const char *unfinished;
    TarnProcess *process;
} Unit;

typedef struct Compilation {
    TarnBuild *build;
    Arguments compiler;
    TARN_ARRAY(Unit) units;
    const char *module;
} Compilation;

static const char *in_project(TarnBuild *build, const char *path) {
    return tarn_path_join(&build->arena, build->directory, path);
}

static const char *unfinished_file(TarnBuild *build) {
    return tarn_arena_format(&build->arena, CACHE_FOLDER "/" UNFINISHED_PREFIX "%s",
                             tarn_id_text(tarn_id_random()).text);
}

// CC is a program's path, or words such as "ccache gcc".
TarnCompilerWords tarn_c_compiler_words(TarnArena *arena) {
    TarnCompilerWords words = {0};
    const char *written = getenv("CC");
    written = written && written[strspn(written, " \t")] ? written : "cc";
    if (strchr(written, '/') && tarn_file_info(written).kind == TARN_FILE_REGULAR) {
        tarn_array_push(&words, tarn_path_absolute(arena, written));
        return words;
    }
    for (written += strspn(written, " \t"); *written; written += strspn(written, " \t")) {
        size_t length = strcspn(written, " \t");
        tarn_array_push(&words, tarn_arena_copy(arena, written, length));
        written += length;
    }
    return words;
}

static Arguments begin_arguments(const Compilation *compilation) {
    Arguments arguments = {0};
    for (uint32_t i = 0; i < compilation->compiler.count; i++) {
        tarn_array_push(&arguments, compilation->compiler.items[i]);
    }
    return arguments;
}

static Arguments compile_arguments(const Compilation *compilation, const char *source) {
    Arguments arguments = begin_arguments(compilation);
    for (size_t i = 0; i < TARN_COUNT(compile_flags); i++) {
        tarn_array_push(&arguments, compile_flags[i]);
    }
    tarn_array_push(&arguments, "-c");
    tarn_array_push(&arguments, source);
    return arguments;
}

// Frees the arguments.
static TarnProcess *start(Compilation *compilation, Arguments *arguments, const char *output) {
    tarn_array_push(arguments, "-o");
    tarn_array_push(arguments, output);
    tarn_array_push(arguments, NULL);
    TarnError error;
    TarnProcess *process = tarn_process_start(arguments->items, compilation->build->directory, &error);
    if (!process) {
        tarn_build_report(compilation->build, TARN_LOG_ERROR, NULL, 0,
                          "code/ needs a C compiler: %s. " TARN_C_COMPILER_ADVICE, error.message);
    }
    tarn_array_free(arguments);
    return process;
}

static bool write_headers(TarnBuild *build) {
    bool written = true;
    for (const TarnEmbeddedFile *header = tarn_public_headers; written && header->path; header++) {
        written = tarn_build_write_file(build, tarn_path_join(&build->arena, INCLUDE_FOLDER, header->path),
                                        header->bytes, tarn_embedded_size(header));
    }
    return written;
}

static bool write_compile_commands(Compilation *compilation) {
    TarnJsonWriter writer = {.pretty = true};
    tarn_json_begin_array(&writer, NULL);
    for (uint32_t i = 0; i < compilation->units.count; i++) {
        Arguments arguments = compile_arguments(compilation, compilation->units.items[i].source);
        tarn_json_begin_object(&writer, NULL);
        tarn_json_write_string(&writer, "directory", compilation->build->directory);
        tarn_json_write_string(&writer, "file", compilation->units.items[i].source);
        tarn_json_begin_array(&writer, "arguments");
        tarn_json_keep_inline(&writer);
        for (uint32_t j = 0; j < arguments.count; j++) {
            tarn_json_write_string(&writer, NULL, arguments.items[j]);
        }
        tarn_json_end_array(&writer);
        tarn_json_end_object(&writer);
        tarn_array_free(&arguments);
    }
    tarn_json_end_array(&writer);
    bool written = tarn_build_write_file(compilation->build, COMMANDS_FILE, writer.text.data, writer.text.size);
    tarn_buffer_free(&writer.text);
    return written;
}

// Of all that every object depends on. With the project's folder in it, no module that came with a project is loaded.
static TarnId common_key(Compilation *compilation) {
    TarnBuild *build = compilation->build;
    TarnHasher hasher = {0};
    tarn_hasher_add_text(&hasher, TARN_VERSION);
    tarn_hasher_add_text(&hasher, build->directory);
    Arguments arguments = compile_arguments(compilation, "");
    for (uint32_t i = 0; i < arguments.count; i++) {
        tarn_hasher_add_text(&hasher, arguments.items[i]);
    }
    tarn_array_free(&arguments);
    for (const TarnEmbeddedFile *header = tarn_public_headers; header->path; header++) {
        tarn_hasher_add_text(&hasher, header->bytes);
    }
    for (uint32_t i = 0; i < build->sources.count; i++) {
        if (!build->sources.items[i].is_unit) {
            tarn_hasher_add_text(&hasher, build->sources.items[i].path);
            tarn_hasher_add(&hasher, &build->sources.items[i].content, sizeof(TarnId));
        }
    }
    TarnBuffer generation = {0};
    tarn_file_read(in_project(build, GENERATION_FILE), sizeof(TarnIdText), &generation, NULL);
    tarn_hasher_add_text(&hasher, tarn_buffer_text(&generation));
    tarn_buffer_free(&generation);
    return tarn_hasher_finish(&hasher);
}

static void plan(Compilation *compilation) {
    TarnBuild *build = compilation->build;
    TarnId common = common_key(compilation);
    for (uint32_t i = 0; i < build->sources.count; i++) {
        const TarnSourceFile *source = &build->sources.items[i];
        if (source->is_unit) {
            TarnId key = tarn_hash_pair(common, tarn_hash_pair(tarn_hash_text(source->path), source->content));
            Unit unit = {
                .source = source->path,
                .object = tarn_arena_format(&build->arena, CACHE_FOLDER "/%s.o", tarn_id_text(key).text),
                .messages = tarn_arena_format(&build->arena, CACHE_FOLDER "/%s.txt", tarn_id_text(key).text),
            };
            tarn_array_push(&compilation->units, unit);
        }
    }
    compilation->module = tarn_arena_format(&build->arena, CACHE_FOLDER "/game-%s" TARN_MODULE_EXTENSION,
                                            tarn_id_text(tarn_hash_pair(common, build->fingerprint)).text);
}

// An empty file is what a power cut leaves.
static bool is_made(TarnBuild *build, const char *path) {
    return tarn_file_info(in_project(build, path)).size > 0;
}

static void start_unit(Compilation *compilation, Unit *unit) {
    if (!is_made(compilation->build, unit->object) && !SDL_GetAtomicInt(&compilation->build->cancelled)) {
        Arguments arguments = compile_arguments(compilation, unit->source);
        unit->unfinished = unfinished_file(compilation->build);
        unit->process = start(compilation, &arguments, unit->unfinished);
    }
}

static void finish_unit(TarnBuild *build, Unit *unit) {
    TarnBuffer output = {0};
    bool failed = unit->process && !tarn_process_finish(unit->process, &build->cancelled, &output);
    if (!unit->process) {
        tarn_file_read(in_project(build, unit->messages), TARN_SOURCE_SIZE_LIMIT, &output, NULL);
    } else if (!failed && output.size > 0) {
        tarn_build_write_file(build, unit->messages, output.data, output.size);
    }
    tarn_c_report_output(build, tarn_buffer_text(&output));
    if (failed) {
        tarn_file_remove(in_project(build, unit->unfinished), NULL);
        unit->unfinished = NULL;
    }
    if (failed && build->error_count == 0) {
        tarn_build_report(build, TARN_LOG_ERROR, unit->source, 0, "%s: the compiler failed\n%.*s", unit->source,
                          MAX_OUTPUT_SHOWN, tarn_buffer_text(&output));
    }
    tarn_buffer_free(&output);
}

static void keep(TarnBuild *build, const char *unfinished, const char *path) {
    TarnError error;
    if (!tarn_file_rename(in_project(build, unfinished), in_project(build, path), &error)) {
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "%s", error.message);
    }
}

// Returns whether the objects are those of the sources that were surveyed.
static bool compile_units(Compilation *compilation) {
    TarnBuild *build = compilation->build;
    uint32_t started = 0;
    for (uint32_t i = 0; i < compilation->units.count; i++) {
        for (; started < compilation->units.count && started < i + tarn_jobs_thread_count(); started++) {
            start_unit(compilation, &compilation->units.items[started]);
        }
        finish_unit(build, &compilation->units.items[i]);
    }
    bool is_current = !SDL_GetAtomicInt(&build->cancelled) && tarn_build_is_current(build);
    for (uint32_t i = 0; i < compilation->units.count; i++) {
        const Unit *unit = &compilation->units.items[i];
        if (unit->process && unit->unfinished && is_current) {
            keep(build, unit->unfinished, unit->object);
        } else if (unit->unfinished) {
            tarn_file_remove(in_project(build, unit->unfinished), NULL);
            tarn_file_remove(in_project(build, unit->messages), NULL);
        }
    }
    return is_current;
}

// It links no engine code: tarn_* stays undefined until the program loads it.
static void link_module(Compilation *compilation) {
    TarnBuild *build = compilation->build;
    Arguments arguments = begin_arguments(compilation);
    tarn_array_push(&arguments, "-shared");
    // A build id covers the debug information, whose paths would make each machine's export differ.
    tarn_array_push(&arguments, "-Wl,--build-id=none");
    for (uint32_t i = 0; i < compilation->units.count; i++) {
        tarn_array_push(&arguments, compilation->units.items[i].object);
    }
    tarn_array_push(&arguments, "-lm");
    const char *unfinished = unfinished_file(build);
    TarnProcess *process = start(compilation, &arguments, unfinished);
    TarnBuffer output = {0};
    if (process && tarn_process_finish(process, &build->cancelled, &output)) {
        keep(build, unfinished, compilation->module);
    } else if (process) {
        const char *cause = strstr(tarn_buffer_text(&output), "multiple definition of ");
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "code/ does not link: %.*s", MAX_OUTPUT_SHOWN,
                          cause ? cause : tarn_buffer_text(&output));
        tarn_file_remove(in_project(build, unfinished), NULL);
    }
    tarn_buffer_free(&output);
}

static void remove_old_files(Compilation *compilation) {
    TarnBuild *build = compilation->build;
    TarnMap used = {0};
    tarn_map_put(&used, tarn_hash_text(GENERATION_FILE), 0);
    tarn_map_put(&used, tarn_hash_text(compilation->module), 0);
    for (uint32_t i = 0; i < compilation->units.count; i++) {
        tarn_map_put(&used, tarn_hash_text(compilation->units.items[i].object), 0);
        tarn_map_put(&used, tarn_hash_text(compilation->units.items[i].messages), 0);
    }
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    TarnDirectory listing = {0};
    // Nothing is removed through a link, which could lead anywhere.
    const char *folder = tarn_file_real_path(&build->arena, in_project(build, CACHE_FOLDER));
    if (folder && tarn_text_ends_with(folder, "/" CACHE_FOLDER)) {
        tarn_directory_list(&build->arena, folder, &listing, NULL);
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        const char *path = tarn_path_join(&build->arena, CACHE_FOLDER, listing.entries[i].name);
        // Another process may be building too.
        bool is_in_work = tarn_text_starts_with(listing.entries[i].name, UNFINISHED_PREFIX) &&
                          now - tarn_file_info(in_project(build, path)).modified < UNFINISHED_LIFETIME;
        if (!is_in_work && !tarn_map_find(&used, tarn_hash_text(path))) {
            tarn_file_remove(in_project(build, path), NULL);
        }
    }
    tarn_map_free(&used);
}

static bool prepare_cache(TarnBuild *build) {
    TarnError error;
    if (!tarn_directory_create(in_project(build, CACHE_FOLDER), &error)) {
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "%s", error.message);
        return false;
    }
    TarnIdText generation = tarn_id_text(tarn_id_random());
    return write_headers(build) &&
           (!build->afresh || tarn_build_write_file(build, GENERATION_FILE, generation.text, strlen(generation.text)));
}

static void compile(TarnBuild *build) {
    if (!prepare_cache(build)) {
        return;
    }
    Compilation compilation = {.build = build};
    compilation.compiler = tarn_c_compiler_words(&build->arena);
    plan(&compilation);
    if (write_compile_commands(&compilation) && compile_units(&compilation) && build->error_count == 0) {
        if (!is_made(build, compilation.module)) {
            link_module(&compilation);
        }
        if (build->error_count == 0) {
            build->product = in_project(build, compilation.module);
            remove_old_files(&compilation);
        }
    }
    tarn_array_free(&compilation.units);
    tarn_array_free(&compilation.compiler);
}

static bool is_included(const char *path) {
    static const char *const extensions[] = {".h", ".inc", ".inl", ".def"};
    bool matches = false;
    for (size_t i = 0; i < TARN_COUNT(extensions); i++) {
        matches |= tarn_text_ends_with_folded(path, extensions[i]);
    }
    return matches;
}

const TarnLanguage tarn_language_c = {.folder = "code", .extension = ".c", .is_input = is_included, .compile = compile};
