// The verbs that make, play and export a project.
#include "command/command.h"
#include "core/path.h"
#include "project/code/trust.h"
#include "project/export/export.h"
#include "project/project.h"
#include "project/template.h"
#include "remote/verb.h"

static TarnExitStatus status_of(bool succeeded) {
    return succeeded ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

static TarnExitStatus new_project(TarnInvocation *invocation) {
    const char *directory = invocation->operands[0];
    const char *template_name = tarn_invocation_option(invocation, "--template");
    if (template_name && !tarn_template_find(template_name, &invocation->error)) {
        return TARN_EXIT_USAGE;
    }
    const char *name = tarn_invocation_option(invocation, "--name");
    if (!tarn_project_create(directory, template_name, name, &invocation->error)) {
        return TARN_EXIT_FAILURE;
    }
    tarn_print("%s\n", tarn_path_absolute(&invocation->arena, directory));
    return TARN_EXIT_SUCCESS;
}

static void describe_templates(void) {
    tarn_print("Templates:\n");
    for (uint32_t index = 0; index < tarn_template_count(); index++) {
        tarn_print("  %-21s  %s\n", tarn_template_at(index)->name, tarn_template_at(index)->description);
    }
}

TARN_VERB(new_project, .name = "new", .summary = "Makes a project from a template.",
          .print_details = describe_templates, .operands = {{"DIR", "A folder that is empty or does not exist yet."}},
          .options = {{"--template", "NAME", "One of those below; " TARN_DEFAULT_TEMPLATE " by default."},
                      {"--name", "NAME", "The game's name; the folder's by default."}});

static TarnExitStatus run_project(TarnInvocation *invocation) {
    TarnGame *game = tarn_project_open_game(invocation->operands[0], &invocation->error);
    if (!game) {
        return TARN_EXIT_FAILURE;
    }
    const char *scene = tarn_invocation_option(invocation, "--scene");
    if (scene) {
        game->settings.start_scene = tarn_asset_ref(scene);
    }
    bool played =
        tarn_asset_ref_is_null(game->settings.start_scene)
            ? tarn_fail(&invocation->error, "the project has no start scene: set start_scene in %s", TARN_PROJECT_FILE)
            : tarn_game_run(game, &invocation->run_flags, &invocation->error);
    game->close(game);
    return status_of(played);
}

TARN_VERB(run_project, .name = "run", .summary = "Plays a project.", .takes_run_flags = true,
          .operands = {{"PROJECT", "The project's folder."}},
          .options = {{"--scene", "PATH", "A scene of the project to play instead of the start scene."}});

static void log_size(const char *name, uint64_t size) {
    tarn_log(TARN_LOG_INFO, "%-10s %8s MB", name, tarn_fixed_text((double)size / 1e6, 2).text);
}

static void log_sizes(const TarnExportReport *report) {
    for (TarnExportPart part = 0; part < TARN_EXPORT_PART_COUNT; part++) {
        if (part != TARN_EXPORT_ARCHIVE) {
            log_size(tarn_export_part_names[part], report->sizes[part]);
        }
    }
    log_size("total", report->total_size);
    if (report->archive) {
        log_size(tarn_export_part_names[TARN_EXPORT_ARCHIVE], report->sizes[TARN_EXPORT_ARCHIVE]);
    }
}

static TarnExitStatus build_project(TarnInvocation *invocation) {
    tarn_project_trust_for_this_run(invocation->operands[0]);
    TarnEditor *editor = tarn_project_open(invocation->operands[0], &invocation->error);
    if (!editor) {
        return TARN_EXIT_FAILURE;
    }
    TarnExportOptions options = {
        .out = tarn_path_absolute(&invocation->arena, tarn_invocation_option(invocation, "--out")),
        .archive = tarn_invocation_option(invocation, "--archive") != NULL,
    };
    TarnExportReport report;
    bool built = tarn_project_export(editor, options, &invocation->arena, &report, &invocation->error);
    if (built) {
        log_sizes(&report);
        tarn_print("%s\n", report.archive ? report.archive : report.program);
    }
    tarn_editor_destroy(editor);
    return status_of(built);
}

TARN_VERB(build_project, .name = "build", .summary = "Exports a project as a game that runs on its own.",
          .details = "Prints the path of the game's program, DIR/NAME, or of the archive. Building again replaces the\n"
                     "last export, and leaves all other files in DIR alone.",
          .operands = {{"PROJECT", "The project's folder."}},
          .options = {{"--out", "DIR", "The folder to export into.", .required = true},
                      {"--archive", NULL, "Also makes one compressed file of it, in DIR."}});
