// What the editor says when it opens: that a crash left unsaved edits, or that another editor has the project.
#include "command/journal.h"
#include "shell/dialog.h"
#include "shell/shell_local.h"

static void offer_recovery(TarnShell *shell, const char *scene) {
    TarnUi *ui = shell->ui;
    const char *method = NULL;
    bool open = true;
    if (tarn_ui_begin_modal(ui, "recovery", "Recover Unsaved Edits", &open)) {
        tarn_dialog_note(ui, "question", TARN_LOG_INFO,
                         tarn_ui_format(ui, "Tarn did not close properly, and %s had unsaved edits.",
                                        scene[0] ? scene : "an untitled scene"));
        tarn_dialog_note(ui, "note", TARN_LOG_DEBUG,
                         "They come back with their undo history. The file stays as it is until you save.");
        tarn_dialog_begin_buttons(ui);
        method = tarn_dialog_button(ui, "drop", "Drop Them", TARN_UI_DANGER) ? "scene.forget_recovery" : method;
        open = !tarn_dialog_button(ui, "later", "Later", TARN_UI_NORMAL) && open;
        method = tarn_dialog_button(ui, "recover", "Recover", TARN_UI_PRIMARY) ? "scene.recover" : method;
        tarn_ui_end_row(ui);
        tarn_ui_end_modal(ui);
    }
    shell->recovery_offered = method || !open;
    if (method) {
        TarnRequest request = tarn_request_begin(shell->editor, method);
        tarn_shell_send(&request, NULL);
    }
}

void tarn_shell_draw_recovery_dialog(TarnShell *shell) {
    uint32_t other = tarn_editor_other_process(shell->editor);
    if (other && !shell->told_of_other_editor) {
        shell->told_of_other_editor = true;
        tarn_ui_toast(shell->ui, TARN_LOG_WARNING, "Another editor (process %u) has this project open.", other);
    }
    const char *scene = tarn_editor_recoverable_scene(shell->editor);
    if (scene && !shell->recovery_offered) {
        offer_recovery(shell, scene);
    }
}

static const char *unless_recoverable(TarnEditor *editor) {
    return tarn_editor_recoverable_scene(editor) ? tarn_unless_editing(editor) : "no crash has left unsaved edits";
}

static bool ask_to_recover(TarnCall *call) {
    tarn_shell(call->editor)->recovery_offered = false;
    return true;
}

TARN_COMMAND(ask_to_recover, .name = "file.recover", .title = "Recover Unsaved Edits",
             .unavailable = unless_recoverable,
             .help = "File > Recover Unsaved Edits: offers scene.recover in the UI again.");
TARN_ACTION(ask_to_recover, .name = "file.recover", .title = "Recover Unsaved Edits…", .menu = "File", .order = 20,
            .command = "file.recover");
