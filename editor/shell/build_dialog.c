// File > Build.
#include "core/path.h"
#include "project/export/export.h"
#include "shell/shell_local.h"
#include "shell/waiting.h"

#include <string.h>

#define DIALOG_WIDTH 520
#define SIZE_TITLE_WIDTH 200
#define SIZE_WIDTH 80

static const char *build_folder(TarnShell *shell) {
    return tarn_dialog_typed_path(tarn_ui_arena(shell->ui), tarn_editor_directory(shell->editor),
                                  tarn_buffer_text(&shell->build.folder));
}

static void take_folder(TarnShell *shell, const char *path) {
    const char *inside = tarn_path_inside(tarn_ui_arena(shell->ui), tarn_editor_directory(shell->editor), path);
    tarn_buffer_resize(&shell->build.folder, 0);
    tarn_buffer_append_text(&shell->build.folder, inside && inside[0] ? inside : path);
}

static bool can_save_first(const TarnShell *shell) {
    return tarn_editor_is_modified(shell->editor) && tarn_editor_scene_path(shell->editor);
}

static void build(TarnShell *shell) {
    TarnBuildDialog *dialog = &shell->build;
    TarnJsonWriter parameters = {0};
    tarn_json_begin_object(&parameters, NULL);
    tarn_json_write_string(&parameters, "out", build_folder(shell));
    tarn_json_write_bool(&parameters, "archive", dialog->archive);
    tarn_json_end_object(&parameters);
    TarnError error;
    tarn_json_free(&dialog->result);
    shell->waiting_title = "Building the game";
    TarnWaitDisplay outer = tarn_waiting_begin(shell);
    bool built = (!can_save_first(shell) ||
                  tarn_editor_execute(shell->editor, "scene.save", NULL, NULL, NULL, &error) == TARN_STATUS_OK) &&
                 tarn_editor_execute_text(shell->editor, "project.build", parameters.text.data, &dialog->result,
                                          &error) == TARN_STATUS_OK;
    tarn_waiting_end(shell, outer);
    shell->waiting_title = NULL;
    tarn_buffer_free(&parameters.text);
    tarn_buffer_resize(&dialog->message, 0);
    dialog->stage = built ? TARN_BUILD_FINISHED : TARN_BUILD_ASKING;
    if (built) {
        tarn_log(TARN_LOG_INFO, "Built %s", tarn_json_string(tarn_json_member(dialog->result.root, "program"), ""));
    } else {
        tarn_buffer_append_text(&dialog->message, error.message);
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
    tarn_editor_touch(shell->editor);
}

static void draw_question(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    TarnBuildDialog *dialog = &shell->build;
    tarn_dialog_note(ui, "summary", TARN_LOG_INFO, "Exports the project as a game that runs on its own.");
    tarn_ui_begin_row(ui);
    tarn_ui_label(ui, "folder/label", "Folder");
    bool start =
        tarn_ui_text_buffer(ui, "folder", &dialog->folder, (TarnUiTextOptions){.placeholder = "build"}).entered;
    if (tarn_ui_icon_button(ui, "browse", TARN_ICON_FOLDER_OPEN, "Browse")) {
        tarn_shell_choose_file(shell, (TarnFileDialogOptions){.kind = TARN_DIALOG_FOLDER,
                                                              .title = "Build Into",
                                                              .start = build_folder(shell),
                                                              .chosen = take_folder});
    }
    tarn_ui_end_row(ui);
    if (dialog->message.size) {
        tarn_dialog_note(ui, "error", TARN_LOG_ERROR, tarn_buffer_text(&dialog->message));
    } else {
        tarn_dialog_note(ui, "place", TARN_LOG_DEBUG, tarn_dialog_short_path(tarn_ui_arena(ui), build_folder(shell)));
    }
    tarn_ui_checkbox(ui, "archive", "Also make one compressed file", &dialog->archive);
    tarn_dialog_begin_buttons(ui);
    if (tarn_dialog_button(ui, "cancel", "Cancel", TARN_UI_NORMAL)) {
        tarn_ui_close_popup(ui);
    }
    tarn_ui_next_enabled(ui, dialog->folder.size > 0);
    start |= tarn_dialog_button(ui, "build", can_save_first(shell) ? "Save and Build" : "Build", TARN_UI_PRIMARY);
    tarn_ui_end_row(ui);
    if (start && dialog->folder.size > 0) {
        dialog->stage = TARN_BUILD_ANNOUNCED;
        dialog->announced_frame = shell->times.frames;
        tarn_editor_touch(shell->editor);
    }
}

static void draw_size(TarnUi *ui, const TarnJson *sizes, const char *part, const char *title) {
    double bytes = tarn_json_number(tarn_json_member(sizes, part), 0);
    bool is_small = bytes < 1e6;
    TarnUiLabel style = {.role = strcmp(part, "total") == 0 ? TARN_UI_STRONG : TARN_UI_BODY};
    tarn_ui_begin_row(ui);
    tarn_ui_next_width(ui, SIZE_TITLE_WIDTH);
    tarn_ui_styled_label(ui, tarn_ui_format(ui, "sizes/%s/title", part), title, style);
    style.align = TARN_ALIGN_RIGHT;
    tarn_ui_next_width(ui, SIZE_WIDTH);
    tarn_ui_styled_label(
        ui, tarn_ui_format(ui, "sizes/%s", part),
        tarn_ui_format(ui, "%s %s", tarn_fixed_text(bytes / (is_small ? 1e3 : 1e6), 1).text, is_small ? "kB" : "MB"),
        style);
    tarn_ui_end_row(ui);
}

static void draw_result(TarnShell *shell) {
    static const char *const titles[TARN_EXPORT_ARCHIVE] = {"Player", "Libraries and game code",
                                                            "Scenes, assets and scripts", "Notices and settings"};
    TarnUi *ui = shell->ui;
    const TarnJson *result = shell->build.result.root;
    const char *program = tarn_json_string(tarn_json_member(result, "program"), "");
    tarn_dialog_note(ui, "result", TARN_LOG_INFO,
                     tarn_ui_format(ui, "Built %s", tarn_dialog_short_path(tarn_ui_arena(ui), program)));
    const TarnJson *sizes = tarn_json_member(result, "sizes");
    for (TarnExportPart part = 0; part < TARN_EXPORT_ARCHIVE; part++) {
        draw_size(ui, sizes, tarn_export_part_names[part], titles[part]);
    }
    draw_size(ui, sizes, "total", "In all");
    if (tarn_json_member(result, "archive")) {
        draw_size(ui, sizes, tarn_export_part_names[TARN_EXPORT_ARCHIVE], "As one compressed file");
    }
    tarn_dialog_note(ui, "note", TARN_LOG_DEBUG, "The whole folder is the game: copy it anywhere.");
    tarn_dialog_begin_buttons(ui);
    TarnError error;
    tarn_ui_next_enabled(ui, shell->window != NULL);
    if (tarn_dialog_button(ui, "reveal", "Show Folder", TARN_UI_NORMAL) &&
        !tarn_dialog_reveal_folder(build_folder(shell), &error)) {
        tarn_ui_toast(ui, TARN_LOG_ERROR, "%s", error.message);
    }
    if (tarn_dialog_button(ui, "done", "Done", TARN_UI_PRIMARY)) {
        tarn_ui_close_popup(ui);
    }
    tarn_ui_end_row(ui);
}

void tarn_shell_draw_build_dialog(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    TarnBuildDialog *dialog = &shell->build;
    if (!dialog->open || shell->file_dialog) {
        return;
    }
    if (dialog->stage == TARN_BUILD_ANNOUNCED && (!shell->window || shell->times.frames > dialog->announced_frame)) {
        build(shell);
    }
    tarn_ui_next_width(ui, DIALOG_WIDTH);
    if (!tarn_ui_begin_modal(ui, "build", "Build", &dialog->open)) {
        return;
    }
    if (dialog->stage == TARN_BUILD_ASKING) {
        draw_question(shell);
    } else if (dialog->stage == TARN_BUILD_ANNOUNCED) {
        tarn_ui_progress(ui, "progress", -1, "Building…");
        tarn_shell_request_frame(shell);
    } else {
        draw_result(shell);
    }
    tarn_ui_end_modal(ui);
}

static bool open_build_dialog(TarnCall *call) {
    TarnBuildDialog *dialog = &tarn_shell(call->editor)->build;
    dialog->open = true;
    dialog->stage = TARN_BUILD_ASKING;
    tarn_buffer_resize(&dialog->message, 0);
    return true;
}

TARN_COMMAND(open_build_dialog, .name = "file.build", .title = "Build",
             .help = "File > Build: asks in the UI for a folder, saves the scene, and runs project.build.");
TARN_ACTION(open_build_dialog, .name = "file.build", .title = "Build…", .icon = TARN_ICON_BUILD, .menu = "File",
            .order = 300, .shortcut = "Ctrl+B", .command = "file.build");
