#include "project/typescript/compiler.h"

#include "core/hash.h"
#include "core/json_writer.h"
#include "core/path.h"
#include "core/platform.h"
#include "core/platform_spawn.h"

#include <string.h>

#define TYPESCRIPT_VERSION "6.0.2"
#define TRANSPILER_VERSION "1.37.1"
#define RESULT_FOLDER TARN_TYPESCRIPT_FOLDER "/results"
// Opening a project that mixes languages can take two.
#define RESULTS_KEPT 4
#define MAX_OUTPUT_SHOWN 1500

extern const char tarn_typescript_driver[];
extern const char tarn_typescript_config[];

static const char *in_project(TarnBuild *build, const char *path) {
    return tarn_path_join(&build->arena, build->directory, path);
}

static const char *unfinished(TarnBuild *build, const char *path) {
    return tarn_arena_format(&build->arena, "%s.%s", path, tarn_id_text(tarn_id_random()).text);
}

static bool run(TarnBuild *build, const char *const *arguments, const char *directory, const char *failure) {
    TarnError error;
    TarnProcess *process = tarn_process_start(arguments, directory, &error);
    if (!process) {
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0,
                          "scripts/*.ts needs " TARN_NODE_REQUIREMENT ": %s. " TARN_NODE_ADVICE
                          ", and save a script again",
                          error.message);
        return false;
    }
    TarnBuffer output = {0};
    bool succeeded = tarn_process_finish(process, &build->cancelled, &output);
    if (!succeeded) {
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "%s\n%.*s", failure, MAX_OUTPUT_SHOWN,
                          tarn_buffer_text(&output));
    }
    tarn_buffer_free(&output);
    return succeeded;
}

// The folder appears whole or not at all, whoever else is installing it.
static bool install(TarnBuild *build, const char *folder) {
    static const char manifest[] = "{\"private\": true, \"dependencies\": {\"typescript\": \"" TYPESCRIPT_VERSION
                                   "\", \"typescript-to-lua\": \"" TRANSPILER_VERSION "\"}}\n";
    static const char *const arguments[] = {"npm",       "install",           "--ignore-scripts", "--no-audit",
                                            "--no-fund", "--no-package-lock", "--loglevel=error", NULL};
    tarn_log(TARN_LOG_INFO,
             "Installing TypeScript " TYPESCRIPT_VERSION " and TypeScriptToLua " TRANSPILER_VERSION
             " with npm, into %s",
             folder);
    const char *staging = unfinished(build, folder);
    TarnError error;
    bool installed =
        tarn_build_write_file(build, tarn_path_join(&build->arena, staging, "package.json"), manifest,
                              strlen(manifest)) &&
        run(build, arguments, staging, "npm could not install the TypeScript compiler, which takes a network once");
    if (installed && !tarn_file_rename(staging, folder, &error) && tarn_file_info(folder).kind != TARN_FILE_DIRECTORY) {
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "%s", error.message);
        installed = false;
    }
    tarn_file_remove(staging, NULL);
    return installed;
}

// Beside the packages, so that it finds those and none of the project's.
static const char *prepare_driver(TarnBuild *build) {
    const char *folder =
        tarn_arena_format(&build->arena, "%s/tarn/typescript-" TYPESCRIPT_VERSION "-" TRANSPILER_VERSION,
                          tarn_user_directory(&build->arena, TARN_USER_CACHE));
    if (tarn_file_info(tarn_path_join(&build->arena, folder, "node_modules")).kind != TARN_FILE_DIRECTORY &&
        !(tarn_file_remove(folder, NULL) && install(build, folder))) {
        return NULL;
    }
    const char *driver = tarn_arena_format(&build->arena, "%s/compile-%s.cjs", folder,
                                           tarn_id_text(tarn_hash_text(tarn_typescript_driver)).text);
    return tarn_build_write_file(build, driver, tarn_typescript_driver, strlen(tarn_typescript_driver)) ? driver : NULL;
}

static bool write_request(TarnBuild *build, const char *file) {
    TarnJsonWriter writer = {0};
    tarn_json_begin_object(&writer, NULL);
    tarn_json_begin_array(&writer, "files");
    for (uint32_t i = 0; i < build->sources.count; i++) {
        if (build->sources.items[i].is_unit) {
            tarn_json_write_string(&writer, NULL, build->sources.items[i].path);
        }
    }
    tarn_json_end_array(&writer);
    tarn_json_end_object(&writer);
    bool written = tarn_build_write_file(build, file, writer.text.data, writer.text.size);
    tarn_buffer_free(&writer.text);
    return written;
}

static void remove_old_results(TarnBuild *build) {
    const char *folder = tarn_file_real_path(&build->arena, in_project(build, RESULT_FOLDER));
    TarnDirectory listing;
    if (!folder || !tarn_text_ends_with(folder, "/" RESULT_FOLDER) ||
        !tarn_directory_list(&build->arena, folder, &listing, NULL)) {
        return;
    }
    int64_t *times = TARN_ARENA_NEW(&build->arena, int64_t, listing.count + 1);
    for (uint32_t i = 0; i < listing.count; i++) {
        times[i] = tarn_file_info(tarn_path_join(&build->arena, folder, listing.entries[i].name)).modified;
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        uint32_t newer = 0;
        for (uint32_t j = 0; j < listing.count; j++) {
            newer += times[j] > times[i];
        }
        if (newer >= RESULTS_KEPT) {
            tarn_file_remove(tarn_path_join(&build->arena, folder, listing.entries[i].name), NULL);
        }
    }
}

static bool run_driver(TarnBuild *build, const char *result) {
    const char *driver = prepare_driver(build);
    const char *request = unfinished(build, RESULT_FOLDER "/request");
    const char *output = unfinished(build, result);
    const char *const arguments[] = {"node", driver, build->directory, request, output, NULL};
    bool is_made =
        driver && write_request(build, request) &&
        run(build, arguments, tarn_path_directory(&build->arena, driver), "the TypeScript compiler failed") &&
        tarn_build_is_current(build);
    TarnError error;
    if (is_made && !tarn_file_rename(output, result, &error)) {
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "%s", error.message);
        is_made = false;
    }
    tarn_file_remove(in_project(build, request), NULL);
    tarn_file_remove(output, NULL);
    remove_old_results(build);
    return is_made;
}

static bool read_messages(TarnBuild *build, const char *result, TarnError *error) {
    TarnJsonDocument document;
    if (!tarn_json_parse_file(&document, result, error)) {
        return false;
    }
    const TarnJson *messages = tarn_json_member(document.root, "messages");
    TARN_JSON_EACH(message, messages) {
        const char *file = tarn_json_string(tarn_json_member(message, "file"), TARN_TYPESCRIPT_FOLDER "/tsconfig.json");
        uint32_t line = (uint32_t)tarn_json_number(tarn_json_member(message, "line"), 1);
        bool is_error = tarn_json_bool(tarn_json_member(message, "error"), true);
        tarn_build_report(build, is_error ? TARN_LOG_ERROR : TARN_LOG_WARNING, file, line, "%s:%u: %s", file, line,
                          tarn_json_string(tarn_json_member(message, "text"), ""));
    }
    tarn_json_free(&document);
    build->product = result;
    return true;
}

static void compile(TarnBuild *build) {
    if (!tarn_build_write_file(build, TARN_TYPESCRIPT_DEFINITIONS, build->context, strlen(build->context)) ||
        !tarn_build_write_file(build, TARN_TYPESCRIPT_FOLDER "/tsconfig.json", tarn_typescript_config,
                               strlen(tarn_typescript_config))) {
        return;
    }
    TarnHasher key = {0};
    tarn_hasher_add_text(&key, TYPESCRIPT_VERSION " " TRANSPILER_VERSION);
    tarn_hasher_add_text(&key, tarn_typescript_driver);
    tarn_hasher_add_text(&key, tarn_typescript_config);
    tarn_hasher_add_text(&key, build->directory);
    tarn_hasher_add_text(&key, build->context);
    tarn_hasher_add(&key, &build->fingerprint, sizeof build->fingerprint);
    const char *result = tarn_arena_format(&build->arena, "%s/" RESULT_FOLDER "/%s.json", build->directory,
                                           tarn_id_text(tarn_hasher_finish(&key)).text);
    TarnError error;
    if ((build->afresh || !read_messages(build, result, NULL)) && run_driver(build, result) &&
        !read_messages(build, result, &error)) {
        tarn_build_report(build, TARN_LOG_ERROR, NULL, 0, "%s", error.message);
    }
}

static bool is_config(const char *path) {
    return strcmp(path, "scripts/tsconfig.json") == 0;
}

const TarnLanguage tarn_language_typescript = {.folder = "scripts",
                                               .extension = ".ts",
                                               .is_input = is_config,
                                               .describe = tarn_typescript_write_definitions,
                                               .compile = compile};
