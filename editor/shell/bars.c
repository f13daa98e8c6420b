// The toolbar and the status bar.
#include "asset/assets.h"
#include "core/log.h"
#include "ecs/scene_entity.h"
#include "project/code/project_code.h"
#include "project/project.h"
#include "project/scripts/project_scripts.h"
#include "shell/shell_local.h"

#include <string.h>

#define PLAY_GROUP_WIDTH 150
// A narrower window does without these.
#define WIDTH_FOR_BUTTONS 950
#define WIDTH_FOR_NOTES 1380
#define LONGEST_NAME 180
#define STATUS_BAR_HEIGHT 24
#define LOADING_REFRESH_SECONDS 0.05

TarnRgba tarn_shell_play_color(const TarnShell *shell) {
    const TarnUiTheme *theme = &tarn_ui_dark_theme;
    return tarn_editor_mode(shell->editor) == TARN_MODE_PAUSED ? theme->warning : theme->success;
}

static void draw_tool_extras(TarnShell *shell, bool for_toolbar) {
    for (uint32_t position = 0; position < tarn_tool_count(); position++) {
        const TarnTool *tool = tarn_tool_at(position);
        void (*draw)(TarnToolContext *) = for_toolbar ? tool->toolbar : tool->status;
        if (draw) {
            tarn_ui_separator(shell->ui);
            tarn_ui_push_id(shell->ui, tool->name);
            draw(tarn_shell_tool_at(shell, position));
            tarn_ui_pop_id(shell->ui);
        }
    }
}

static void draw_play_controls(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    bool playing = tarn_editor_mode(shell->editor) != TARN_MODE_EDIT;
    const char *what = shell->play_from_start ? "Play the game from its start scene" : "Play the open scene";
    const char *key = tarn_action_shortcut_text(shell, "play.toggle");
    TarnUiButtonStyle style = {
        .look = TARN_UI_FLAT,
        .icon = TARN_ICON_PLAY,
        .icon_color = playing ? 0 : tarn_ui_theme(ui)->success,
        .toggle = true,
        .on = playing,
        .tooltip = tarn_ui_format(ui, "%s%s%s", playing ? "Stop" : what, key[0] ? "\n" : "", key),
    };
    if (tarn_ui_styled_button(ui, "play", NULL, style)) {
        tarn_action_run(shell, "play.toggle");
    }
    tarn_action_button(shell, "play.pause");
    tarn_action_button(shell, "play.step");
    tarn_action_button(shell, "play.stop");
    if (tarn_ui_icon_button(ui, "play_options", TARN_ICON_CHEVRON_DOWN, "What to play")) {
        tarn_ui_open_popup(ui, "play_menu", TARN_UI_BELOW_LAST);
    }
    if (tarn_ui_begin_popup(ui, "play_menu")) {
        tarn_action_menu_items(shell, "Play/Play Button Runs");
        tarn_ui_end_popup(ui);
    }
}

static void draw_play_state(TarnShell *shell, float width) {
    TarnEditorMode mode = tarn_editor_mode(shell->editor);
    if (mode == TARN_MODE_EDIT) {
        return;
    }
    tarn_ui_styled_label(shell->ui, "mode", mode == TARN_MODE_PAUSED ? "Paused" : "Playing",
                         (TarnUiLabel){.role = TARN_UI_STRONG, .color = tarn_shell_play_color(shell)});
    if (width >= WIDTH_FOR_NOTES) {
        tarn_ui_space(shell->ui, 8);
        tarn_ui_styled_label(shell->ui, "mode_note", "Scene edits are dropped at Stop", (TarnUiLabel){.dim = true});
    }
}

static void draw_scene_name(TarnShell *shell, float width) {
    TarnUi *ui = shell->ui;
    if (width >= WIDTH_FOR_NOTES) {
        const char *project = tarn_string_get(tarn_project_settings(shell->editor)->name);
        tarn_ui_next_width(ui, tarn_min(tarn_ui_text_width(ui, project, TARN_UI_BODY) + 2, LONGEST_NAME));
        tarn_ui_styled_label(ui, "project", project, (TarnUiLabel){.dim = true});
        tarn_ui_space(ui, 10);
    }
    bool modified = tarn_editor_is_modified(shell->editor);
    const char *scene = tarn_ui_format(ui, "%s%s", tarn_shell_scene_name(shell), modified ? "*" : "");
    tarn_ui_next_width(ui, tarn_min(tarn_ui_text_width(ui, scene, TARN_UI_BODY), LONGEST_NAME) + 26);
    tarn_ui_styled_label(
        ui, "scene", scene,
        (TarnUiLabel){.icon = TARN_ICON_SCENE, .icon_color = modified ? tarn_ui_theme(ui)->warning : 0});
    tarn_ui_space(ui, 6);
    tarn_ui_separator(ui);
}

void tarn_shell_draw_toolbar(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    float width = tarn_ui_frame(ui).width / tarn_ui_frame(ui).scale;
    tarn_ui_push_id(ui, "toolbar");
    if (width >= WIDTH_FOR_BUTTONS) {
        tarn_ui_separator(ui);
        tarn_action_button(shell, "file.save");
        tarn_action_button(shell, "edit.undo");
        tarn_action_button(shell, "edit.redo");
    }
    draw_tool_extras(shell, true);
    // Measured from the left, so that the Play buttons stay still when a label comes or goes.
    tarn_ui_space(ui, tarn_max((width - PLAY_GROUP_WIDTH) / 2 - tarn_ui_remaining(ui).x, 12));
    draw_play_controls(shell);
    tarn_ui_space(ui, 8);
    draw_play_state(shell, width);
    tarn_ui_space(ui, TARN_UI_FILL);
    if (width >= WIDTH_FOR_BUTTONS) {
        draw_scene_name(shell, width);
        tarn_action_button(shell, "window.palette");
        tarn_action_button(shell, "file.build");
    }
    tarn_ui_pop_id(ui);
}

static void take_log_entry(const TarnLogEntry *entry, void *context) {
    TarnStatusMessage *status = context;
    status->sequence = entry->sequence;
    if (entry->severity >= TARN_LOG_INFO) {
        status->severity = entry->severity;
        tarn_buffer_resize(&status->text, 0);
        tarn_buffer_append(&status->text, entry->message, strcspn(entry->message, "\n"));
    }
}

static void draw_last_message(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    TarnStatusMessage *status = &shell->status;
    tarn_log_read(status->sequence, take_log_entry, status);
    if (status->text.size == 0) {
        tarn_ui_space(ui, TARN_UI_FILL);
        return;
    }
    bool is_problem = status->severity >= TARN_LOG_WARNING;
    TarnRgba color = is_problem ? tarn_ui_severity_color(ui, status->severity) : tarn_ui_theme(ui)->text_dim;
    TarnUiLabel style = {
        .role = TARN_UI_SMALL, .color = color, .icon = tarn_severity_icon(status->severity), .icon_color = color};
    tarn_ui_next_width(ui, TARN_UI_FILL);
    tarn_ui_styled_label(ui, "message", tarn_buffer_text(&status->text), style);
    if (tarn_ui_last(ui).clicked[TARN_UI_LEFT] && tarn_tool_find("console")) {
        tarn_shell_send_text(shell, "tool.show", "tool", "console");
    }
}

static void draw_loading(TarnShell *shell) {
    TarnAssetProgress progress = tarn_assets_progress(tarn_editor_assets(shell->editor));
    if (progress.total == 0) {
        return;
    }
    TarnUi *ui = shell->ui;
    if (progress.path) {
        tarn_ui_styled_label(ui, "loading_path", progress.path, (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
    }
    tarn_ui_next_width(ui, 160);
    tarn_ui_next_height(ui, 16);
    tarn_ui_progress(ui, "loading", (float)progress.done / (float)progress.total,
                     tarn_ui_format(ui, "Loading %u of %u", progress.done + 1, progress.total));
    tarn_ui_wake_in(ui, LOADING_REFRESH_SECONDS);
}

static void draw_code_state(TarnShell *shell) {
    static const char *const labels[TARN_CODE_READY + 1] = {
        [TARN_CODE_UNTRUSTED] = "C code is off",
        [TARN_CODE_BUILDING] = "Compiling…",
        [TARN_CODE_FAILED] = "C code has errors",
    };
    TarnCodeState state = tarn_project_code_state(tarn_editor_code(shell->editor));
    if (tarn_builder_is_busy(tarn_typescript_builder(tarn_editor_typescript(shell->editor)))) {
        state = TARN_CODE_BUILDING;
    }
    if (labels[state]) {
        TarnSeverity severity = state == TARN_CODE_FAILED ? TARN_LOG_ERROR : TARN_LOG_WARNING;
        TarnUiLabel style = {.role = TARN_UI_SMALL, .dim = state == TARN_CODE_BUILDING};
        style.color = style.dim ? 0 : tarn_ui_severity_color(shell->ui, severity);
        tarn_ui_styled_label(shell->ui, "code", labels[state], style);
    }
}

void tarn_shell_draw_status_bar(TarnShell *shell) {
    TarnUi *ui = shell->ui;
    tarn_ui_push_id(ui, "status");
    tarn_ui_next_height(ui, STATUS_BAR_HEIGHT);
    tarn_ui_begin_row(ui);
    tarn_ui_set_padding(ui, 10, 0);
    tarn_ui_set_gap(ui, 10);
    draw_last_message(shell);
    draw_loading(shell);
    draw_code_state(shell);
    uint32_t selected = 0;
    tarn_editor_selection(shell->editor, &selected);
    uint32_t entities = tarn_world_scene_entity_count(tarn_editor_world(shell->editor));
    const char *counts = tarn_ui_format(ui, "%u %s", entities, entities == 1 ? "entity" : "entities");
    if (selected) {
        counts = tarn_ui_format(ui, "%u of %s selected", selected, counts);
    }
    tarn_ui_styled_label(ui, "entities", counts, (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
    draw_tool_extras(shell, false);
    tarn_ui_end_row(ui);
    tarn_ui_pop_id(ui);
}
