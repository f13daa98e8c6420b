// Asks before the editor builds and loads the native code of a project that it has not seen.
#include "project/code/project_code.h"
#include "shell/dialog.h"
#include "shell/shell_local.h"

static bool is_untrusted(TarnEditor *editor) {
    return tarn_project_code_state(tarn_editor_code(editor)) == TARN_CODE_UNTRUSTED;
}

bool tarn_shell_draw_trust_dialog(TarnShell *shell) {
    if (shell->asked_for_trust || !is_untrusted(shell->editor)) {
        return false;
    }
    TarnUi *ui = shell->ui;
    bool open = true;
    bool trusts = false;
    if (tarn_ui_begin_modal(ui, "trust", "Run This Project's Code?", &open)) {
        tarn_dialog_note(ui, "question", TARN_LOG_INFO,
                         "This project has C code. Once it is built and loaded, it can do anything that you can on "
                         "this computer, so trust it only if you trust its authors.");
        tarn_dialog_note(ui, "folder", TARN_LOG_DEBUG, tarn_editor_directory(shell->editor));
        tarn_dialog_note(ui, "note", TARN_LOG_DEBUG,
                         "Without it you can still edit and save. Its components show as missing, and keep their "
                         "values.");
        tarn_dialog_begin_buttons(ui);
        open = !tarn_dialog_button(ui, "later", "Not Now", TARN_UI_NORMAL) && open;
        trusts = tarn_dialog_button(ui, "trust", "Trust and Build", TARN_UI_DANGER);
        tarn_ui_end_row(ui);
        tarn_ui_end_modal(ui);
    }
    shell->asked_for_trust = trusts || !open;
    if (trusts) {
        TarnRequest request = tarn_request_begin(shell->editor, "code.trust");
        tarn_shell_send(&request, NULL);
    }
    return true;
}

static const char *unless_untrusted(TarnEditor *editor) {
    return is_untrusted(editor) ? NULL : "the project has no C code that waits to be trusted";
}

static bool ask_for_trust(TarnCall *call) {
    tarn_shell(call->editor)->asked_for_trust = false;
    return true;
}

TARN_COMMAND(ask_for_trust, .name = "file.trust", .title = "Trust Project's Code", .unavailable = unless_untrusted,
             .help = "File > Trust Project's Code: offers code.trust in the UI again.");
TARN_ACTION(ask_for_trust, .name = "file.trust", .title = "Trust Project's Code…", .menu = "File", .order = 21,
            .command = "file.trust");
TARN_ACTION(rebuild_code, .name = "code.build", .title = "Rebuild C Code", .menu = "File", .order = 22,
            .command = "code.build");
