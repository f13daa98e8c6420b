// tarn check and tarn cook.
#include "core/log.h"
#include "core/path.h"
#include "core/platform.h"
#include "project/assets/check.h"
#include "project/assets/database.h"
#include "project/project.h"
#include "remote/verb.h"

static void print_problem(TarnSeverity severity, const char *message) {
    tarn_print("%s%s\n", severity == TARN_LOG_WARNING ? "warning: " : "", message);
}

static TarnExitStatus check_project(TarnInvocation *invocation) {
    const char *directory = tarn_project_locate(&invocation->arena, invocation->operands[0], &invocation->error);
    TarnCheckReport report;
    // The log would say each problem a second time.
    tarn_log_set_echo(TARN_LOG_ERROR + 1);
    if (!directory || !tarn_project_check(directory, print_problem, &report, &invocation->error)) {
        return TARN_EXIT_FAILURE;
    }
    if (report.problem_count == 0) {
        tarn_print("No problems in %u asset%s.\n", report.asset_count, report.asset_count == 1 ? "" : "s");
        return TARN_EXIT_SUCCESS;
    }
    tarn_print("%u problem%s.\n", report.problem_count, report.problem_count == 1 ? "" : "s");
    return TARN_EXIT_FAILURE;
}

TARN_VERB(check_project, .name = "check", .summary = "Report broken references, duplicate ids and file errors",
          .details = "Imports every asset, loads every scene and prefab, and prints one line for each problem. It "
                     "changes nothing outside .tarn/, and exits with 1 if it finds any.",
          .operands = {{"PROJECT", "The project's folder."}});

// The nearest project at or above a folder.
static const char *project_around(TarnArena *arena, const char *folder) {
    for (const char *directory = tarn_path_absolute(arena, folder);;
         directory = tarn_path_directory(arena, directory)) {
        if (tarn_file_info(tarn_path_join(arena, directory, TARN_PROJECT_FILE)).kind == TARN_FILE_REGULAR) {
            return directory;
        }
        if (!directory[1]) {
            return NULL;
        }
    }
}

static const char *project_to_cook_from(TarnInvocation *invocation) {
    TarnArena *arena = &invocation->arena;
    const char *named = tarn_invocation_option(invocation, "--project");
    if (named) {
        return tarn_project_locate(arena, named, &invocation->error);
    }
    const char *directory =
        project_around(arena, tarn_path_directory(arena, tarn_path_absolute(arena, invocation->operands[0])));
    if (!directory) {
        tarn_fail(&invocation->error, "%s is in no project; name one with --project", invocation->operands[0]);
    }
    return directory;
}

static TarnAssetRef asset_to_cook(TarnArena *arena, const char *directory, const char *written) {
    TarnAssetRef reference = {0};
    if (!tarn_id_parse(written, &reference.id)) {
        const char *file = tarn_path_absolute(arena, written);
        const char *path =
            tarn_file_info(file).kind == TARN_FILE_REGULAR ? tarn_path_inside(arena, directory, file) : NULL;
        reference.path = path ? path : written;
    }
    return reference;
}

static TarnExitStatus cook_asset(TarnInvocation *invocation) {
    const char *directory = project_to_cook_from(invocation);
    if (!directory) {
        return TARN_EXIT_FAILURE;
    }
    TarnAssets *assets = tarn_assets_create();
    TarnAssetDatabase *database = tarn_asset_database_open(directory, assets, &invocation->error);
    TarnBuffer written = {0};
    TarnAssetRef reference = asset_to_cook(&invocation->arena, directory, invocation->operands[0]);
    const char *out = tarn_path_absolute(&invocation->arena, tarn_invocation_option(invocation, "--out"));
    bool cooked = database && tarn_asset_database_cook_loose(database, reference, out, &written, &invocation->error);
    if (cooked) {
        tarn_print("%s\n", written.data);
    }
    tarn_buffer_free(&written);
    tarn_asset_database_close(database);
    tarn_assets_destroy(assets);
    return cooked ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(cook_asset, .name = "cook", .summary = "Cook one asset into an exported game",
          .details =
              "Writes a loose file, which wins over the game's pack, and prints its path. Delete that file to go back.",
          .operands = {{"ASSET", "Its file, its path in the project, or its id."}},
          .options = {
              {"--out", "DIR", "The exported game's folder.", true},
              {"--project", "DIR", "The project; by default, the one around the asset or the working folder.", false}});
