// The ways into the window: the `tarn` program's default verb, and a C program's `.editor`.
#include "ecs/module.h"
#include "project/project.h"
#include "remote/verb.h"
#include "render/device.h"
#include "runtime/game_window.h"
#include "shell/shell_local.h"
#include "shell/window.h"

#include <SDL3/SDL.h>
#include <stdio.h>
#include <tarn/editor.h>

static void close_devices(void) {
    tarn_gpu_close();
    SDL_Quit();
}

static TarnExitStatus open_window(TarnInvocation *invocation) {
    TarnError *error = &invocation->error;
    const char *option = tarn_invocation_option(invocation, "--project");
    const char *project = option ? option : invocation->operands[0];
    if (option && invocation->operands[0]) {
        tarn_fail(error, "name the project once, with or without --project");
        return TARN_EXIT_USAGE;
    }
    if (project && !tarn_project_locate(&invocation->arena, project, error)) {
        return TARN_EXIT_FAILURE;
    }
    TarnError cause;
    bool ran = tarn_display_open(&cause) ||
               tarn_fail(error, "%s, and the editor's window needs one; `tarn serve` and `tarn run --headless` do not",
                         cause.message);
    if (ran) {
        tarn_log_registry();
        TarnEditor *editor = project ? tarn_project_open(project, error) : NULL;
        ran = (editor || !project) && tarn_editor_window_run(editor, true, &(TarnRunFlags){0}, error);
    }
    close_devices();
    return ran ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(open_window, .name = "", .summary = "Opens a project in the editor, or with none, the Hub.",
          .operands = {{"PROJECT", "The project's folder.", .optional = true}},
          .options = {{"--project", "PROJECT", "The same."}});

static bool run_without_window(TarnEditor *editor, const TarnRunFlags *flags, TarnError *error) {
    TarnShell *shell = tarn_shell(editor);
    if (flags->width) {
        shell->width = (uint32_t)flags->width;
        shell->height = (uint32_t)flags->height;
    }
    for (uint64_t step = 0; step < flags->steps; step++) {
        tarn_editor_update(editor, 1.0 / 60);
        tarn_shell_settle(shell, 1.0 / 60, false);
    }
    bool ran = true;
    if (flags->screenshot) {
        TarnTarget *target = tarn_target_create(shell->width, shell->height, error);
        ran = target && tarn_shell_draw(shell, 0, target, error) &&
              tarn_target_save_png(target, flags->screenshot, error);
        if (target) {
            tarn_target_destroy(target);
        }
    }
    tarn_editor_destroy(editor);
    return ran;
}

int tarn_editor(const TarnAppDescription *description) {
    TarnError error;
    TarnRunFlags flags = {0};
    bool usable =
        description->argc < 1 || tarn_run_flags_parse(description->argc - 1, description->argv + 1, &flags, &error);
    if (!usable || flags.hash) {
        tarn_log(TARN_LOG_ERROR, "%s", usable ? "--hash is for a game that plays, not for the editor" : error.message);
        return TARN_EXIT_USAGE;
    }
    if (flags.help) {
        TarnArena arena = {0};
        printf("Opens this program's scene in the editor.\n\n%s", tarn_run_flags_help(&arena));
        tarn_arena_free(&arena);
        return TARN_EXIT_SUCCESS;
    }
    TarnEditor *editor =
        flags.headless || tarn_display_open(&error) ? tarn_project_open_app(description, &error) : NULL;
    bool ran = editor && (flags.headless ? run_without_window(editor, &flags, &error)
                                         : tarn_editor_window_run(editor, false, &flags, &error));
    close_devices();
    if (!ran) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    return ran ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}
