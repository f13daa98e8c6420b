// One frame of the whole window.
#include "core/log.h"
#include "core/path.h"
#include "core/platform.h"
#include "project/project.h"
#include "shell/shell_local.h"

// A tool that runs a command in every frame must not hang the editor.
#define MAX_CATCH_UP_FRAMES 4
#define MAX_REQUESTED_FRAMES 32
#define PLAY_BORDER 2

const char *tarn_shell_scene_name(const TarnShell *shell) {
    const char *path = tarn_editor_scene_path(shell->editor);
    return path ? tarn_path_name(path) : "Untitled";
}

const char *tarn_shell_title(TarnShell *shell) {
    static const char *const modes[] = {"", " (Playing)", " (Paused)"};
    return tarn_ui_format(shell->ui, "%s%s%s - %s - Tarn", tarn_shell_scene_name(shell),
                          tarn_editor_is_modified(shell->editor) ? "*" : "", modes[tarn_editor_mode(shell->editor)],
                          tarn_string_get(tarn_project_settings(shell->editor)->name));
}

// Nobody should mistake Play, whose edits are thrown away, for editing.
static void tint_theme(TarnShell *shell) {
    TarnUiTheme *theme = tarn_ui_theme(shell->ui);
    float strength = tarn_editor_mode(shell->editor) == TARN_MODE_EDIT ? 0.0f : 1.0f;
    TarnRgba tint = tarn_shell_play_color(shell);
    theme->window = tarn_rgba_mix(tarn_ui_dark_theme.window, tint, 0.2f * strength);
    theme->bar = tarn_rgba_mix(tarn_ui_dark_theme.bar, tint, 0.12f * strength);
    theme->panel = tarn_rgba_mix(tarn_ui_dark_theme.panel, tint, 0.04f * strength);
}

static void draw_file_dialog(TarnShell *shell) {
    TarnFileDialog *dialog = shell->file_dialog;
    if (!dialog || !tarn_file_dialog_update(dialog, shell->ui)) {
        return;
    }
    // What is chosen may open another dialog.
    void (*chosen)(TarnShell *, const char *) = shell->file_chosen;
    shell->file_dialog = NULL;
    for (uint32_t index = 0; index < tarn_file_dialog_count(dialog); index++) {
        chosen(shell, tarn_file_dialog_path(dialog, index));
    }
    tarn_file_dialog_destroy(dialog);
    tarn_editor_touch(shell->editor);
}

// Tools come first, so this sees only the files that none of them took.
static void import_dropped_file(TarnShell *shell, TarnRect whole) {
    if (!tarn_ui_dragged(shell->ui, TARN_UI_FILE_DROP, NULL)) {
        return;
    }
    tarn_ui_next_rect(shell->ui, whole);
    tarn_ui_area(shell->ui, "drop", "area", 0);
    TarnUiDrop drop = tarn_ui_drop_target(shell->ui, TARN_UI_FILE_DROP);
    if (drop.dropped && tarn_shell_send_text(shell, "asset.import", "source", drop.data)) {
        tarn_ui_toast(shell->ui, TARN_LOG_INFO, "Imported %s", tarn_path_name(drop.data));
    }
}

static void draw_editor(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    float scale = tarn_ui_frame(ui).scale;
    TarnRect whole = {0, 0, (float)shell->width / scale, (float)shell->height / scale};
    tarn_shell_draw_menu_bar(shell);

    tarn_shell_draw_dock(shell);
    tarn_shell_draw_status_bar(shell);
    for (uint32_t position = 0; position < tarn_tool_count(); position++) {
        const TarnTool *tool = tarn_tool_at(position);
        if (tool->update) {
            tarn_ui_push_id(ui, tool->name);
            tool->update(tarn_shell_tool_at(shell, position));
            tarn_ui_pop_id(ui);
        }
    }
    tarn_shell_draw_palette(shell);
    tarn_shell_draw_about(shell);
    tarn_shell_draw_scene_dialogs(shell);
    tarn_shell_draw_build_dialog(shell);
    draw_file_dialog(shell);
    import_dropped_file(shell, whole);
    tarn_shell_handle_keys(shell);
    if (tarn_editor_mode(shell->editor) != TARN_MODE_EDIT) {

        tarn_draw_border(tarn_ui_overlay(ui), whole, 0, PLAY_BORDER, tarn_shell_play_color(shell));
    }
}

// With no window the editor belongs to whoever sends the commands, so the Hub can only lead back to it.
static void draw_windowless_hub(TarnShell *shell) {
    const char *chosen = tarn_hub_draw(shell->hub, shell->ui, shell->drawing);
    if (!chosen) {
        return;
    }
    TarnArena *arena = tarn_ui_arena(shell->ui);
    if (!tarn_text_equal(tarn_file_real_path(arena, chosen),
                         tarn_file_real_path(arena, tarn_editor_directory(shell->editor)))) {
        tarn_hub_report(shell->hub, "With no window, the editor stays with the project that it was started on.");
    } else {
        tarn_hub_destroy(shell->hub);
        shell->hub = NULL;
        tarn_shell_restore_scene(shell);
    }
    tarn_editor_touch(shell->editor);
}

static const TarnDrawList *run_frame(TarnShell *shell) {
    shell->shown_revision = tarn_editor_revision(shell->editor);
    tint_theme(shell);
    for (uint32_t position = 0; position < tarn_tool_count(); position++) {
        shell->tools[position].drawn = false;
    }
    shell->in_frame = true;
    tarn_ui_begin_frame(shell->ui,
                        (TarnUiFrame){(float)shell->width, (float)shell->height, tarn_shell_scale(shell), shell->time});
    if (shell->hub) {
        draw_windowless_hub(shell);
    } else {
        draw_editor(shell);
    }
    const TarnDrawList *picture = tarn_ui_end_frame(shell->ui);
    shell->in_frame = false;
    return picture;
}

const TarnDrawList *tarn_shell_settle(TarnShell *shell, double delta, bool drawing) {
    double start = tarn_seconds();
    shell->time += delta;
    shell->delta = delta;
    shell->drawing = drawing;
    const TarnDrawList *picture = NULL;
    uint32_t requests = 0;
    for (uint32_t catch_ups = 0;;) {
        shell->frame_requested = false;
        picture = run_frame(shell);
        shell->delta = 0;
        TarnUiStatus status = tarn_ui_status(shell->ui);
        if (status.again || (!shell->window && !status.settled)) {
            catch_ups = 0;
            continue;
        }
        // With no window no later frame comes by itself, so work that a tool spreads over frames is done now.
        if (shell->frame_requested && !shell->window && delta == 0 && ++requests <= MAX_REQUESTED_FRAMES) {
            continue;
        }
        // Panels drawn before a command ran show what was before it.
        bool stale = shell->shown_revision != tarn_editor_revision(shell->editor);
        if (!stale || ++catch_ups > MAX_CATCH_UP_FRAMES) {
            break;
        }
    }
    shell->drawing = false;
    shell->times.ui_seconds = tarn_seconds() - start;
    return picture;
}

bool tarn_shell_draw(TarnShell *shell, double delta, TarnTarget *target, TarnError *error) {
    double start = tarn_seconds();
    if (!tarn_target_resize(target, shell->width, shell->height, error)) {
        return false;
    }
    const TarnDrawList *picture = tarn_shell_settle(shell, delta, true);
    shell->drawing = true;
    for (uint32_t position = 0; position < tarn_tool_count(); position++) {
        TarnToolInstance *instance = &shell->tools[position];
        if (instance->drawn && instance->context.tool->render) {
            instance->context.tool->render(&instance->context);
        }
    }
    shell->drawing = false;
    tarn_target_clear(target, tarn_rgba_to_color(tarn_ui_theme(shell->ui)->window));
    bool drawn = tarn_target_draw(target, picture, error);
    shell->times.frames++;
    shell->times.frame_seconds = tarn_seconds() - start;
    return drawn;
}

bool tarn_shell_needs_frame(TarnShell *shell) {
    return shell->frame_requested || !tarn_ui_status(shell->ui).settled ||
           shell->shown_revision != tarn_editor_revision(shell->editor) || shell->status.sequence != tarn_log_latest();
}
