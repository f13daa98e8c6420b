// The File menu: its commands ask a person, where scene.* would refuse or need a path.
#include "command/set_aside.h"
#include "core/path.h"
#include "project/assets/open_scene.h"
#include "shell/recents.h"
#include "shell/shell_local.h"

#define SCENE_FOLDER "scenes"

static void stop_playing(TarnShell *shell) {
    if (tarn_editor_mode(shell->editor) != TARN_MODE_EDIT) {
        tarn_shell_send_text(shell, "play.stop", NULL, NULL);
    }
}

static bool replace_scene(TarnShell *shell, const char *method, const char *path) {
    TarnRequest request = tarn_request_begin(shell->editor, method);
    if (path) {
        tarn_json_write_string(&request.parameters, "path", path);
    }
    tarn_json_write_bool(&request.parameters, "discard", true);
    return tarn_shell_send(&request, NULL);
}

static void carry_out_intent(TarnShell *shell) {
    TarnShellIntent intent = shell->leaving.intent;
    shell->leaving.intent = TARN_INTENT_NONE;
    if (intent == TARN_INTENT_NONE) {
        return;
    }
    stop_playing(shell);
    // Each scene that waits behind a prefab gets its own question, and the one that is asked for may be among them.
    while (tarn_editor_aside_count(shell->editor) > 0) {
        if (!replace_scene(shell, "prefab.close", NULL)) {
            return;
        }
        bool arrived = intent == TARN_INTENT_OPEN_SCENE &&
                       tarn_text_equal(shell->leaving.scene.text, tarn_editor_scene_path(shell->editor));
        if (intent == TARN_INTENT_CLOSE_PREFAB || arrived) {
            return;
        }
        if (tarn_editor_is_modified(shell->editor)) {
            shell->leaving.intent = intent;
            shell->leaving.asking = true;
            return;
        }
    }
    if (intent == TARN_INTENT_CLOSE_PREFAB) {
        return;
    }
    if (intent == TARN_INTENT_NEW_SCENE) {
        replace_scene(shell, "scene.new", NULL);
    } else if (intent == TARN_INTENT_OPEN_SCENE) {
        replace_scene(shell, "scene.open", tarn_string_get(shell->leaving.scene));
    } else if (shell->window) {
        shell->exit_request = intent;
    } else if (!shell->hub) {
        tarn_shell_save_session(shell);
        tarn_recents_add(tarn_editor_directory(shell->editor));
        replace_scene(shell, "scene.new", NULL);
        shell->hub = tarn_hub_create(NULL);
    }
}

void tarn_shell_leave(TarnShell *shell, TarnShellIntent intent, const char *scene) {
    shell->leaving.intent = intent;
    tarn_string_set(&shell->leaving.scene, scene);
    shell->leaving.asking = tarn_editor_is_modified(shell->editor);
    tarn_editor_touch(shell->editor);
    if (!shell->leaving.asking) {
        carry_out_intent(shell);
    }
}

void tarn_shell_open_scene(TarnShell *shell, const char *path) {
    tarn_shell_leave(shell, TARN_INTENT_OPEN_SCENE, path);
}

// A path comes from the file dialog, which has asked about replacing it.
static bool save_scene(TarnShell *shell, const char *path) {
    TarnRequest request = tarn_request_begin(shell->editor, "scene.save");
    if (path) {
        tarn_json_write_string(&request.parameters, "path", path);
        tarn_json_write_bool(&request.parameters, "overwrite", true);
    }
    bool saved = tarn_shell_send(&request, NULL);
    if (saved) {
        tarn_log(TARN_LOG_INFO, "Saved %s", tarn_editor_scene_path(shell->editor));
    }
    return saved;
}

static void save_chosen(TarnShell *shell, const char *path) {
    save_scene(shell, path);
}

static void save_chosen_and_leave(TarnShell *shell, const char *path) {
    if (save_scene(shell, path)) {
        carry_out_intent(shell);
    }
}

static void ask_where_to_save(TarnShell *shell, void (*chosen)(TarnShell *, const char *)) {
    const char *path = tarn_editor_scene_path(shell->editor);
    bool is_prefab = path && tarn_text_ends_with_folded(path, ".prefab.json");
    tarn_shell_choose_file(shell, (TarnFileDialogOptions){.kind = TARN_DIALOG_SAVE,
                                                          .title = is_prefab ? "Save Prefab As" : "Save Scene As",
                                                          .start = path ? path : SCENE_FOLDER "/untitled.scene.json",
                                                          .endings = is_prefab ? "prefab.json" : "scene.json",
                                                          .chosen = chosen});
}

static void save_and_leave(TarnShell *shell) {
    stop_playing(shell);
    if (tarn_editor_scene_path(shell->editor)) {
        save_chosen_and_leave(shell, NULL);
    } else {
        ask_where_to_save(shell, save_chosen_and_leave);
    }
}

static void draw_unsaved_dialog(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    if (!tarn_ui_begin_modal(ui, "unsaved", "Unsaved Edits", &shell->leaving.asking)) {
        return;
    }
    tarn_dialog_note(ui, "question", TARN_LOG_INFO,
                     tarn_ui_format(ui, "Save the edits to %s?", tarn_shell_scene_name(shell)));
    tarn_dialog_note(ui, "note", TARN_LOG_DEBUG, "If you do not save them, they are lost.");
    tarn_dialog_begin_buttons(ui);
    bool discard = tarn_dialog_button(ui, "discard", "Don't Save", TARN_UI_NORMAL);
    bool cancel = tarn_dialog_button(ui, "cancel", "Cancel", TARN_UI_NORMAL);
    bool save = tarn_dialog_button(ui, "save", "Save", TARN_UI_PRIMARY);
    tarn_ui_end_row(ui);
    if (discard || cancel || save) {
        tarn_ui_close_popup(ui);
    }
    tarn_ui_end_modal(ui);
    if (save) {
        save_and_leave(shell);
    } else if (discard) {
        carry_out_intent(shell);
    }
}

static void draw_conflict_dialog(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    bool open = tarn_open_scene_has_conflict(shell->editor);
    if (!open) {
        return;
    }
    const char *keep = NULL;
    if (tarn_ui_begin_modal(ui, "conflict", "Changed on Disk", &open)) {
        tarn_dialog_note(ui, "question", TARN_LOG_INFO,
                         tarn_ui_format(ui, "Something else has changed %s, and you have unsaved edits to it.",
                                        tarn_shell_scene_name(shell)));
        tarn_dialog_note(ui, "note", TARN_LOG_DEBUG, "If you keep your edits, the next save replaces the file.");
        tarn_dialog_begin_buttons(ui);
        keep = tarn_dialog_button(ui, "reload", "Drop My Edits", TARN_UI_DANGER) ? "disk" : keep;
        keep = tarn_dialog_button(ui, "keep", "Keep My Edits", TARN_UI_PRIMARY) ? "editor" : keep;
        tarn_ui_end_row(ui);
        tarn_ui_end_modal(ui);
    }
    // Escape chooses what loses nothing yet.
    if (keep || !open) {
        tarn_shell_send_text(shell, "scene.resolve", "keep", keep ? keep : "editor");
    }
}

void tarn_shell_draw_scene_dialogs(TarnShell *shell) {
    draw_unsaved_dialog(shell);
    draw_conflict_dialog(shell);
    if (!tarn_shell_draw_trust_dialog(shell)) {
        tarn_shell_draw_recovery_dialog(shell);
    }
}

static bool new_scene(TarnCall *call) {
    tarn_shell_leave(tarn_shell(call->editor), TARN_INTENT_NEW_SCENE, NULL);
    return true;
}

TARN_COMMAND(new_scene, .name = "file.new", .title = "New Scene",
             .help = "File > New Scene: as scene.new, but asks in the UI about unsaved edits.");
TARN_ACTION(new_scene, .name = "file.new", .title = "New Scene", .icon = TARN_ICON_FILE, .menu = "File", .order = 0,
            .shortcut = "Ctrl+N", .command = "file.new");

static bool open_scene(TarnCall *call) {
    TarnShell *shell = tarn_shell(call->editor);
    const char *path = tarn_call_string(call, "path", NULL);
    const char *open = tarn_editor_scene_path(call->editor);
    if (path) {
        tarn_shell_open_scene(shell, path);
        return true;
    }
    tarn_shell_choose_file(
        shell, (TarnFileDialogOptions){.title = "Open Scene",
                                       .start = open ? tarn_path_directory(&call->arena, open) : SCENE_FOLDER,
                                       .endings = "scene.json;prefab.json",
                                       .chosen = tarn_shell_open_scene});
    return true;
}

TARN_COMMAND(open_scene, .name = "file.open", .title = "Open Scene",
             .help = "File > Open Scene: as scene.open, but asks in the UI for the file and about unsaved edits.",
             .parameters = {TARN_PARAMETER("path", STRING, "Skips the file dialog.")});
TARN_ACTION(open_scene, .name = "file.open", .title = "Open Scene…", .icon = TARN_ICON_FOLDER_OPEN, .menu = "File",
            .order = 10, .shortcut = "Ctrl+O", .command = "file.open");

static bool save_as(TarnCall *call) {
    ask_where_to_save(tarn_shell(call->editor), save_chosen);
    return true;
}

TARN_COMMAND(save_as, .name = "file.save_as", .title = "Save Scene As",
             .help = "File > Save As: asks in the UI for a path, and saves the scene there.");
TARN_ACTION(save_as, .name = "file.save_as", .title = "Save As…", .menu = "File", .order = 110,
            .shortcut = "Ctrl+Shift+S", .command = "file.save_as");

static bool save(TarnCall *call) {
    if (!tarn_editor_scene_path(call->editor)) {
        return save_as(call);
    }
    if (tarn_editor_execute(call->editor, "scene.save", NULL, NULL, NULL, call->error) != TARN_STATUS_OK) {
        return false;
    }
    tarn_log(TARN_LOG_INFO, "Saved %s", tarn_editor_scene_path(call->editor));
    return true;
}

TARN_COMMAND(save, .name = "file.save", .title = "Save Scene",
             .help = "File > Save: as scene.save, but asks in the UI for a path if the scene has none.");
TARN_ACTION(save, .name = "file.save", .title = "Save", .icon = TARN_ICON_SAVE, .menu = "File", .order = 100,
            .shortcut = "Ctrl+S", .command = "file.save");

static const char *unless_in_prefab(TarnEditor *editor) {
    return tarn_editor_aside_count(editor) > 0 ? NULL : "no scene waits behind the open one";
}

static bool close_prefab(TarnCall *call) {
    tarn_shell_leave(tarn_shell(call->editor), TARN_INTENT_CLOSE_PREFAB, NULL);
    return true;
}

TARN_COMMAND(close_prefab, .name = "file.close_prefab", .title = "Close Prefab", .unavailable = unless_in_prefab,
             .help = "File > Close Prefab: as prefab.close, but asks in the UI about unsaved edits.");
TARN_ACTION(close_prefab, .name = "file.close_prefab", .title = "Close Prefab", .icon = TARN_ICON_ARROW_LEFT,
            .menu = "File", .order = 890, .shortcut = "Ctrl+W", .command = "file.close_prefab");

static bool close_project(TarnCall *call) {
    tarn_shell_leave(tarn_shell(call->editor), TARN_INTENT_CLOSE_PROJECT, NULL);
    return true;
}

TARN_COMMAND(close_project, .name = "file.close_project", .title = "Close Project",
             .help = "File > Close Project: asks in the UI about unsaved edits, and shows the Hub. With no window the "
                     "Hub can only open this project again.");
TARN_ACTION(close_project, .name = "file.close_project", .title = "Close Project", .icon = TARN_ICON_HOME,
            .menu = "File", .order = 900, .shortcut = "Ctrl+Shift+W", .command = "file.close_project");

static const char *unless_window(TarnEditor *editor) {
    return tarn_shell(editor)->window ? NULL : "there is no window to close";
}

static bool quit(TarnCall *call) {
    tarn_shell_leave(tarn_shell(call->editor), TARN_INTENT_QUIT, NULL);
    return true;
}

TARN_COMMAND(quit, .name = "file.quit", .title = "Quit", .unavailable = unless_window,
             .help = "File > Quit: asks in the UI about unsaved edits, and closes the window.");
TARN_ACTION(quit, .name = "file.quit", .title = "Quit", .menu = "File", .order = 910, .shortcut = "Ctrl+Q",
            .command = "file.quit");
