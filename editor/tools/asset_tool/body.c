// A tool's main part, with a column of details beside it.
#include "tools/asset_tool/asset_tool.h"

#define DETAILS_WIDTH 370.0f

void tarn_tool_begin_body(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    float width = tarn_ui_remaining(ui).width;
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 0);
    tarn_ui_next_width(ui, tarn_max(width - tarn_min(DETAILS_WIDTH, roundf(width * 0.55f)), 1));
    tarn_ui_next_height(ui, TARN_UI_FILL);
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
}

void tarn_tool_begin_details(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    tarn_ui_end_column(ui);
    tarn_ui_begin_scroll(ui, "details");
    tarn_ui_begin_column(ui);
    tarn_ui_set_padding(ui, tarn_ui_theme(ui)->padding, tarn_ui_theme(ui)->gap);
}

void tarn_tool_end_body(TarnToolContext *context) {
    tarn_ui_end_column(context->ui);
    tarn_ui_end_scroll(context->ui);
    tarn_ui_end_row(context->ui);
}
