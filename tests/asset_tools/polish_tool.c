#include "asset/material.h"
#include "tools/asset_tool/asset_tool.h"

static void draw_polish(TarnToolContext *context) {
    if (!tarn_tool_begin_header(context)) {
        return;
    }
    TarnMaterial *material = tarn_tool_document(context);
    if (tarn_ui_button(context->ui, "mirror", "Make a Mirror")) {
        material->metallic = 1;
        material->roughness = 0;
        tarn_tool_apply(context, TARN_UI_INSTANT_EDIT, "Make a Mirror");
    }
    tarn_tool_end_header(context);

    // Any widget will do. A drag is one undo step.
    double shine = 1 - (double)material->roughness;
    TarnUiEdit edit = tarn_ui_slider(context->ui, "shine", &shine, (TarnUiNumberOptions){.max = 1});
    if (edit.changed) {
        material->roughness = (float)(1 - shine);
    }
    tarn_tool_apply(context, edit, "Set Shine");

    // The inspector's own rows, for some of the fields.
    const char *const names[] = {"base_color", "clearcoat", NULL};
    tarn_tool_some_fields(context, &tarn_material_struct, material, names);
}

TARN_TOOL(polish_tool, .name = "polish", .title = "Polish", .icon = TARN_ICON_STAR, .edits = {"material"},
          .starts_closed = true, .settings = &tarn_asset_tool_settings, .draw = draw_polish);
