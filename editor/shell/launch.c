// The ways into the window: the `tarn` program's default verb, and a C program's `.editor`.
#include "core/path.h"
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

// Relative to where the program was started, as paths on a command line are.
static void write_path(TarnJsonWriter *parameters, const char *key, const char *path) {
    TarnArena arena = {0};
    if (path) {
        tarn_json_write_string(parameters, key, tarn_path_absolute(&arena, path));
    }
    tarn_arena_free(&arena);
}

// Destroys the editor if that fails.
static bool start_play_if_asked(TarnEditor *editor, const TarnRunFlags *flags, TarnError *error) {
    if (!flags->record && !flags->replay) {
        return true;
    }
    TarnJsonWriter parameters = {0};
    tarn_json_begin_object(&parameters, NULL);
    write_path(&parameters, "record", flags->record);
    write_path(&parameters, "replay", flags->replay);
    tarn_json_end_object(&parameters);
    bool started = tarn_editor_execute_text(editor, "play.start", parameters.text.data, NULL, error) == TARN_STATUS_OK;
    tarn_buffer_free(&parameters.text);
    if (started) {
        tarn_editor_execute_text(editor, "tool.show", "{\"tool\": \"timeline\"}", NULL, NULL);
    } else {
        tarn_editor_destroy(editor);
    }
    return started;
}

static TarnExitStatus open_window(TarnInvocation *invocation) {
    TarnError *error = &invocation->error;
    const char *option = tarn_invocation_option(invocation, "--project");
    const char *project = option ? option : invocation->operands[0];
    if (option && invocation->operands[0]) {
        tarn_fail(error, "name the project once, with or without --project");
        return TARN_EXIT_USAGE;
    }
    TarnRunFlags flags = {.record = tarn_invocation_option(invocation, "--record"),
                          .replay = tarn_invocation_option(invocation, "--replay")};
    bool plays = flags.record || flags.replay;
    if (plays && !project) {
        tarn_fail(error, "--record and --replay need a project");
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
        TarnEditor *editor = project ? (plays ? tarn_project_open_editor : tarn_project_open)(project, error) : NULL;
        ran = (editor || !project) && start_play_if_asked(editor, &flags, error) &&
              tarn_editor_window_run(editor, !plays, &flags, error);
    }
    close_devices();
    return ran ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}

TARN_VERB(open_window, .name = "", .summary = "Opens a project in the editor, or with none, the Hub.",
          .operands = {{"PROJECT", "The project's folder.", .optional = true}},
          .options = {{"--project", "PROJECT", "The same."},
                      {"--record", "FILE", "Plays the start scene at once, and writes the run to this .rec file."},
                      {"--replay", "FILE", "Plays a recording, which can be paused, rewound and taken over."}});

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
    bool ran = editor && start_play_if_asked(editor, &flags, &error) &&
               (flags.headless ? run_without_window(editor, &flags, &error)
                               : tarn_editor_window_run(editor, false, &flags, &error));
    close_devices();
    if (!ran) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    return ran ? TARN_EXIT_SUCCESS : TARN_EXIT_FAILURE;
}
