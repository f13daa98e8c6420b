#include "core/log.h"
#include "core/path.h"
#include "ecs/value.h"
#include "shell/shell_local.h"
#include "shell/waiting.h"

#define WINDOWLESS_WIDTH 1600
#define WINDOWLESS_HEIGHT 900

static void *create_shell(TarnEditor *editor, TarnError *error) {
    (void)error;
    TarnShell *shell = TARN_NEW(TarnShell);
    shell->editor = editor;
    shell->status.sequence = tarn_log_latest();
    return shell;
}

static void destroy_shell(void *state) {
    TarnShell *shell = state;
    if (shell->ui) {
        tarn_shell_save_session(shell);
        tarn_shell_destroy_tools(shell);
        tarn_hub_destroy(shell->hub);
        tarn_file_dialog_destroy(shell->file_dialog);
        tarn_dock_destroy(shell->dock);
        tarn_ui_destroy(shell->ui);
        tarn_struct_release(&tarn_preferences_type, &shell->preferences);
        if (shell->session.root) {
            tarn_json_free(&shell->session);
        }
        tarn_string_set(&shell->leaving.scene, NULL);
        tarn_buffer_free(&shell->build.folder);
        tarn_buffer_free(&shell->build.message);
        tarn_json_free(&shell->build.result);
        tarn_buffer_free(&shell->status.text);
        tarn_free(shell->keys);
    }
    tarn_free(shell);
}

static const TarnEditorModule shell_module = {.name = "shell", .create = create_shell, .destroy = destroy_shell};

TARN_AT_LOAD(register_shell_module) {
    tarn_editor_module_register(&shell_module);
}

TarnShell *tarn_shell(TarnEditor *editor) {
    TarnShell *shell = tarn_editor_module(editor, &shell_module);
    if (!shell->ui) {
        shell->ui = tarn_ui_create();
        shell->dock = tarn_dock_create();
        shell->width = WINDOWLESS_WIDTH;
        shell->height = WINDOWLESS_HEIGHT;
        shell->display_scale = 1;
        tarn_preferences_load(&shell->preferences);
        tarn_shell_load_keys(shell);
        tarn_shell_create_tools(shell);
        tarn_shell_load_session(shell);
    }
    return shell;
}

const char *tarn_shell_unless_in_frame(TarnEditor *editor) {
    const TarnShell *shell = tarn_editor_module(editor, &shell_module);
    return shell->in_frame ? "the UI is in the middle of a frame" : NULL;
}

TarnEditor *tarn_shell_editor(const TarnShell *shell) {
    return shell->editor;
}

TarnUi *tarn_shell_ui(const TarnShell *shell) {
    return shell->ui;
}

const TarnPreferences *tarn_shell_preferences(const TarnShell *shell) {
    return &shell->preferences;
}

float tarn_shell_scale(const TarnShell *shell) {
    return shell->display_scale * tarn_preferences_zoom(&shell->preferences);
}

double tarn_shell_delta(const TarnShell *shell) {
    return shell->delta;
}

bool tarn_shell_is_drawing(const TarnShell *shell) {
    return shell->drawing;
}

bool tarn_shell_has_window(const TarnShell *shell) {
    return shell->window != NULL;
}

void tarn_shell_request_frame(TarnShell *shell) {
    shell->frame_requested = true;
}

TarnShellTimes tarn_shell_times(const TarnShell *shell) {
    return shell->times;
}

bool tarn_shell_send(TarnRequest *request, TarnJsonDocument *result) {
    TarnError error;
    tarn_json_end_object(&request->parameters);
    TarnShell *shell = tarn_shell(request->editor);
    TarnWaitDisplay outer = tarn_waiting_begin(shell);
    TarnStatus status =
        tarn_editor_execute_text(request->editor, request->method, request->parameters.text.data, result, &error);
    tarn_waiting_end(shell, outer);
    tarn_buffer_free(&request->parameters.text);
    if (status != TARN_STATUS_OK) {
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
        tarn_ui_toast(shell->ui, TARN_LOG_ERROR, "%s", error.message);
    }
    return status == TARN_STATUS_OK;
}

bool tarn_shell_send_text(TarnShell *shell, const char *method, const char *key, const char *value) {
    TarnRequest request = tarn_request_begin(shell->editor, method);
    if (key) {
        tarn_json_write_string(&request.parameters, key, value);
    }
    return tarn_shell_send(&request, NULL);
}

void tarn_shell_choose_file(TarnShell *shell, TarnFileDialogOptions options) {
    TarnArena arena = {0};
    const char *project = tarn_editor_directory(shell->editor);
    options.start = options.start ? tarn_path_join(&arena, project, options.start) : project;
    tarn_file_dialog_destroy(shell->file_dialog);
    shell->file_dialog =
        tarn_file_dialog_create(options, project, shell->preferences.system_dialogs ? shell->window : NULL);
    shell->file_chosen = options.chosen;
    tarn_shell_request_frame(shell);
    tarn_arena_free(&arena);
}
