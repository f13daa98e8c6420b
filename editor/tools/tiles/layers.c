// The list of a map's layers.
#include "tools/tiles/tiles.h"

static TarnRequest layer_request(TarnTileTool *tool, const char *method, const char *layer) {
    TarnRequest request = tarn_tile_request(tool, method);
    tarn_json_write_string(&request.parameters, "layer", layer);
    return request;
}

static void add_layer(TarnTileTool *tool, const TarnTileGrid *grid) {
    const char *name = NULL;
    for (uint32_t number = grid->layers.count + 1; !name || tarn_grid_find_layer(grid, name, NULL) >= 0; number++) {
        name = tarn_ui_format(tool->context->ui, "layer %u", number);
    }
    TarnRequest request = layer_request(tool, "tile.set_layer", name);
    if (tarn_shell_send(&request, NULL)) {
        tarn_string_set(&tool->settings->layer, name);
        tool->renamed_layer = tarn_text_intern(name);
    }
}

static void draw_menu(TarnTileTool *tool, const char *name) {
    TarnUi *ui = tool->context->ui;
    if (!tarn_ui_begin_context_menu(ui, "menu")) {
        return;
    }
    if (tarn_ui_menu_item(ui, "rename", "Rename", (TarnUiMenuItem){.icon = TARN_ICON_EDIT})) {
        tool->renamed_layer = name;
    }
    if (tarn_ui_menu_item(ui, "remove", "Remove with Its Tiles", (TarnUiMenuItem){.icon = TARN_ICON_TRASH})) {
        TarnRequest request = layer_request(tool, "tile.remove_layer", name);
        tarn_shell_send(&request, NULL);
    }
    tarn_ui_end_popup(ui);
}

static void draw_layer(TarnTileTool *tool, const char *name, bool hidden, bool selected) {
    TarnUi *ui = tool->context->ui;
    TarnUiItem item = {.label = name,
                       .selected = selected,
                       .dim = hidden,
                       .renaming = tool->renamed_layer == name,
                       .buttons = {{"hide", hidden ? TARN_ICON_EYE_OFF : TARN_ICON_EYE, "Hide while editing", hidden}}};
    TarnUiItemEvents events = tarn_ui_item(ui, name, item);
    draw_menu(tool, name);
    if (events.select) {
        tarn_string_set(&tool->settings->layer, name);
    }
    if (events.activate || events.rename_ended) {
        tool->renamed_layer = events.activate ? name : NULL;
    }
    if (events.buttons[0] || events.new_name) {
        TarnRequest request = layer_request(tool, "tile.set_layer", name);
        tarn_json_write_bool(&request.parameters, "hidden", hidden != events.buttons[0]);
        tarn_json_write_string(&request.parameters, "rename", events.new_name);
        if (tarn_shell_send(&request, NULL) && events.new_name && selected) {
            tarn_string_set(&tool->settings->layer, events.new_name);
        }
    }
}

void tarn_tile_layers_draw(TarnTileTool *tool) {
    TarnUi *ui = tool->context->ui;
    if (!tarn_ui_section(ui, "layers", "Layers", NULL, (TarnUiSectionStyle){.icon = TARN_ICON_LIST}).open) {
        return;
    }
    tarn_ui_begin_column(ui);
    tarn_ui_set_gap(ui, 0);
    tarn_ui_push_id(ui, "layers");
    // Each row may send a command, which replaces the grid.
    TarnTileTarget target = tarn_tile_target(tool);
    for (uint32_t i = 0; target.grid && i < target.grid->layers.count; i++) {
        const TarnTileLayer *layer = &target.grid->layers.items[i];
        draw_layer(tool, layer->name, layer->hidden, (int32_t)i == target.layer);
        target = tarn_tile_target(tool);
    }
    tarn_ui_pop_id(ui);
    if (tarn_ui_styled_button(ui, "add_layer", "Add Layer",
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT, .icon = TARN_ICON_PLUS}) &&
        target.grid) {
        add_layer(tool, target.grid);
    }
    tarn_ui_end_column(ui);
}
