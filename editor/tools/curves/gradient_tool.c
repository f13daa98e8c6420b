// The gradient editor, for gradients that are assets.
#include "project/assets/gradient_presets.h"
#include "tools/asset_tool/asset_tool.h"
#include "tools/curves/gradient_editor.h"

#define BAR_HEIGHT 56.0f

static void draw_gradient(TarnToolContext *context) {
    TarnUi *ui = context->ui;
    if (!tarn_tool_begin_header(context)) {
        return;
    }
    tarn_tool_end_header(context);
    tarn_ui_begin_column(ui);
    tarn_ui_set_padding(ui, tarn_ui_theme(ui)->padding, tarn_ui_theme(ui)->padding);
    TarnUiEdit edit =
        tarn_gradient_editor(context->editor, "stops", tarn_tool_document(context), context->state, BAR_HEIGHT);
    tarn_tool_apply(context, edit, "Change Gradient");
    tarn_ui_end_column(ui);
}

TARN_ASSET_KIND(gradient, .type = "gradient", .title = "Gradient", .plural = "Gradients", .icon = TARN_ICON_SLIDERS,
                .create = "asset.create_gradient", .ending = ".gradient.json", .presets = tarn_gradient_preset_names);

TARN_TOOL(tarn_gradient_tool, .name = "gradient", .title = "Gradient", .icon = TARN_ICON_SLIDERS, .edits = {"gradient"},
          .starts_closed = true, .floating_size = {520, 200}, .no_padding = true, .no_scroll = true,
          .settings = &tarn_asset_tool_settings, .state_size = sizeof(TarnGradientView), .draw = draw_gradient);
