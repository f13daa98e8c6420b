// The History panel: every undo step, and a click to go to one.
#include "command/history.h"
#include "shell/action.h"
#include "shell/tool.h"

typedef struct HistoryPanel {
    uint32_t shown_position;
} HistoryPanel;

static void jump_to(TarnToolContext *context, uint32_t position) {
    TarnRequest request = tarn_request_begin(context->editor, "edit.jump");
    tarn_json_write_integer(&request.parameters, "position", position);
    tarn_shell_send(&request, NULL);
}

static void draw_header(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    tarn_ui_begin_toolbar(ui, "bar");
    tarn_action_button(context->shell, "edit.undo");
    tarn_action_button(context->shell, "edit.redo");
    tarn_ui_space(ui, TARN_UI_FILL);
    uint32_t count = tarn_history_count(context->editor);
    double kilobytes = (double)tarn_history_memory(context->editor) / 1e3;
    const char *memory = kilobytes < 1e3 ? tarn_ui_format(ui, "%s kB", tarn_fixed_text(kilobytes, 0).text)
                                         : tarn_ui_format(ui, "%s MB", tarn_fixed_text(kilobytes / 1e3, 1).text);
    tarn_ui_styled_label(ui, "size", tarn_ui_format(ui, "%u %s, %s", count, count == 1 ? "step" : "steps", memory),
                         (TarnUiLabel){.role = TARN_UI_SMALL, .dim = true});
    tarn_ui_space(ui, 4);
    tarn_ui_end_toolbar(ui);
}

static void draw_history(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    HistoryPanel *panel = context->state;
    draw_header(context);
    // Row N is the scene after N steps.
    uint32_t position = tarn_history_position(context->editor);
    uint32_t wanted = position;
    TarnUiRange range = tarn_ui_begin_list(ui, "steps", tarn_history_count(context->editor) + 1, 0);
    if (panel->shown_position != position) {
        panel->shown_position = position;
        tarn_ui_list_reveal(ui, position);
    }
    tarn_ui_list_keys(ui, &wanted);
    for (uint32_t row = range.first; row < range.end; row++) {
        TarnUiItem item = {
            .label = row == 0 ? "Beginning" : tarn_history_title(context->editor, row - 1),
            .icon = row == 0 ? TARN_ICON_SCENE : TARN_ICON_EDIT,
            .selected = row == position,
            .dim = row > position,
        };
        if (tarn_ui_item(ui, tarn_ui_format(ui, "%u", row), item).select) {
            wanted = row;
        }
    }
    tarn_ui_end_list(ui);
    if (wanted != position) {
        jump_to(context, wanted);
    }
}

TARN_TOOL(tarn_history_tool, .name = "history", .title = "History", .icon = TARN_ICON_HISTORY,
          .place = TARN_PLACE_RIGHT, .order = 100, .no_padding = true, .no_scroll = true,
          .state_size = sizeof(HistoryPanel), .draw = draw_history);
