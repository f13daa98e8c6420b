// The tile tool's panel.
#include "tools/tiles/tiles.h"

#include "shell/action.h"
#include "tiles/file.h"
#include "tiles/maps.h"
#include "tools/viewport/placing.h"

const char *const tarn_tile_brush_names[] = {"off",  "paint",  "erase", "line", "rectangle",
                                             "fill", "rotate", "pick",  NULL};

static const TarnField settings_fields[] = {
    TARN_FIELD(TarnTileSettings, asset, "The map that is edited."),
    TARN_ENUM_FIELD(TarnTileSettings, brush, tarn_tile_brush_names, "What the left button does in the viewport."),
    TARN_FIELD(TarnTileSettings, tile, "What it paints."),
    TARN_FIELD(TarnTileSettings, layer, "Where it paints."),
    TARN_FIELD(TarnTileSettings, level, "How many cells up.", .min = -TARN_CELL_REACH, .max = TARN_CELL_REACH - 1),
    TARN_FIELD(TarnTileSettings, turns, "Quarter turns of what it paints.", .max = 3),
    TARN_FIELD(TarnTileSettings, outline, "A rectangle has only its sides."),
    {0},
};

static const TarnStruct settings_type = {.name = "Tiles", .size = sizeof(TarnTileSettings), .fields = settings_fields};

TarnTileTool *tarn_tile_tool(TarnEditor *editor) {
    return tarn_tool_context(editor, &tarn_tiles_tool)->state;
}

static TarnAssetRef map_of(TarnEditor *editor, TarnEntity entity) {
    const TarnTileMap *map = tarn_get(tarn_editor_world(editor), entity, TarnTileMap);
    TarnAssetRef asset = map ? map->map : (TarnAssetRef){0};
    return map && tarn_assets_resolve(tarn_editor_assets(editor), &asset) ? asset : (TarnAssetRef){0};
}

// Of several that show the map, the selected one.
static TarnEntity entity_showing(TarnEditor *editor, TarnAssetRef asset) {
    TarnEntity found = TARN_NO_ENTITY;
    TarnTileMaps entities = tarn_tile_maps(tarn_editor_world(editor));
    for (uint32_t i = 0; i < entities.count; i++) {
        if (tarn_id_equal(map_of(editor, entities.items[i]).id, asset.id) &&
            (tarn_entity_is_null(found) || tarn_editor_is_selected(editor, entities.items[i]))) {
            found = entities.items[i];
        }
    }
    return found;
}

TarnTileTarget tarn_tile_target(TarnTileTool *tool) {
    TarnEditor *editor = tool->context->editor;
    TarnAssets *assets = tarn_editor_assets(editor);
    TarnAssetRef asset = tarn_tool_asset(tool->context);
    if (!tarn_asset_ref_equal(asset, tool->held)) {
        tarn_asset_release(assets, tool->handle);
        tool->handle = tarn_asset_acquire(assets, asset, &tarn_tiles_type);
        tool->held = asset;
        tarn_asset_wait(assets, tool->handle, NULL);
    }
    const TarnTileGrid *grid =
        tarn_asset_error(assets, tool->handle) ? NULL : tarn_asset_data(assets, tool->handle, &tarn_tiles_type);
    if (!grid) {
        return (TarnTileTarget){.layer = -1, .tile = -1};
    }
    int32_t layer = tarn_grid_find_layer(grid, tarn_string_get(tool->settings->layer), NULL);
    int32_t tile = tarn_grid_find_tile(grid, tarn_string_get(tool->settings->tile), NULL);
    return (TarnTileTarget){grid, entity_showing(editor, asset), layer < 0 && grid->layers.count > 0 ? 0 : layer,
                            tile < 0 && grid->palette.count > 0 ? 0 : tile};
}

TarnRequest tarn_tile_request(TarnTileTool *tool, const char *method) {
    TarnRequest request = tarn_request_begin(tool->context->editor, method);
    tarn_request_asset_reference(&request, "asset", tool->settings->asset);
    return request;
}

// In the selected TileMap if that has no map yet, and else in a new one.
static void place_in_scene(TarnTileTool *tool) {
    TarnEditor *editor = tool->context->editor;
    TarnEntity selected = tarn_selection_active(editor);
    const TarnTileMap *map = tarn_get(tarn_editor_world(editor), selected, TarnTileMap);
    bool fills = map && tarn_asset_ref_is_null(map->map);
    TarnRequest request = tarn_request_begin(editor, fills ? "component.set" : "viewport.drop");
    if (fills) {
        tarn_request_entities(&request, "entities", &selected, 1);
        tarn_json_write_string(&request.parameters, "type", "TileMap");
        tarn_json_begin_object(&request.parameters, "fields");
        tarn_request_asset_reference(&request, "map", tool->settings->asset);
        tarn_json_end_object(&request.parameters);
    } else {
        tarn_request_asset_reference(&request, "asset", tool->settings->asset);
    }
    if (tarn_shell_send(&request, NULL)) {
        tool->settings->brush = TARN_BRUSH_PAINT;
    }
}

static void whole_number(TarnUi *ui, const char *id, int32_t *value, TarnUiNumberOptions options) {
    double number = *value;
    options.integer = true;
    tarn_ui_number(ui, id, &number, options);
    *value = (int32_t)number;
}

static void draw_brushes(TarnTileTool *tool) {
    TarnUi *ui = tool->context->ui;
    TarnShell *shell = tool->context->shell;
    TarnTileSettings *settings = tool->settings;
    tarn_ui_begin_row(ui);
    tarn_ui_set_gap(ui, 2);
    for (const char *const *name = tarn_tile_brush_names; *name; name++) {
        tarn_action_button(shell, tarn_ui_format(ui, "tiles.%s", *name));
    }
    tarn_ui_end_row(ui);
    tarn_ui_begin_row(ui);
    tarn_ui_styled_label(ui, "level_label", "Level", (TarnUiLabel){.dim = true});
    whole_number(ui, "level", &settings->level,
                 (TarnUiNumberOptions){.min = -TARN_CELL_REACH, .max = TARN_CELL_REACH - 1, .step = 0.05});
    tarn_action_button(shell, "tiles.level_down");
    tarn_action_button(shell, "tiles.level_up");
    tarn_ui_next_width(ui, 66);
    const char *tooltip = tarn_ui_format(ui, "Turn the brush (%s)", tarn_action_shortcut_text(shell, "tiles.turn"));
    if (tarn_ui_styled_button(ui, "turn", tarn_ui_format(ui, "%d°", settings->turns * 90),
                              (TarnUiButtonStyle){.icon = TARN_ICON_REDO, .tooltip = tooltip})) {
        tarn_action_run(shell, "tiles.turn");
    }
    tarn_ui_end_row(ui);
    if (settings->brush == TARN_BRUSH_RECTANGLE) {
        tarn_ui_checkbox(ui, "outline", "Only the sides", &settings->outline);
    }
}

static void draw_map_settings(TarnTileTool *tool) {
    TarnUi *ui = tool->context->ui;
    const TarnTileGrid *grid = tarn_tile_target(tool).grid;
    if (!grid || !tarn_ui_section(ui, "map", "Map", NULL, (TarnUiSectionStyle){.icon = TARN_ICON_GRID}).open) {
        return;
    }
    tarn_ui_push_id(ui, "map");
    TarnTileGrid shown = {.cell_size = grid->cell_size, .seed = grid->seed};
    TarnFieldEdit edit = tarn_fields_draw(
        (TarnFieldsView){.editor = tool->context->editor, .type = &tarn_grid_settings_struct, .value = &shown});
    if (tarn_field_edit_begin(&edit)) {
        TarnRequest request = tarn_tile_request(tool, "tile.set_map");
        tarn_field_edit_write(&edit, &request.parameters, "fields", &shown, (TarnId){0});
        tarn_shell_send(&request, NULL);
    }
    tarn_field_edit_end(&edit);
    tarn_ui_pop_id(ui);
}

static void follow_selection(TarnTileTool *tool) {
    TarnEditor *editor = tool->context->editor;
    if (tool->selection_revision != tarn_editor_selection_revision(editor)) {
        tool->selection_revision = tarn_editor_selection_revision(editor);
        TarnAssetRef selected = map_of(editor, tarn_selection_active(editor));
        tool->settings->asset = tarn_asset_ref_is_null(selected) ? tool->settings->asset : selected;
    }
}

static void draw(TarnToolContext *context) {
    TarnTileTool *tool = context->state;
    TarnUi *ui = context->ui;
    follow_selection(tool);
    if (!tarn_tool_begin_header(context)) {
        return;
    }
    tarn_tool_end_header(context);
    TarnTileTarget target = tarn_tile_target(tool);
    if (!target.grid) {
        const char *error = tarn_asset_error(tarn_editor_assets(context->editor), tool->handle);
        tarn_ui_placeholder(ui, "error", TARN_ICON_ERROR, error ? error : "The map does not load");
        return;
    }
    tarn_ui_begin_column(ui);
    tarn_ui_set_padding(ui, tarn_ui_theme(ui)->padding, 4);
    if (tarn_entity_is_null(target.entity)) {
        tarn_ui_styled_label(ui, "absent", "A map is painted in the viewport, and this one is not in the scene.",
                             (TarnUiLabel){.dim = true, .wrap = true});
        if (tarn_ui_styled_button(ui, "place", "Place in the Scene",
                                  (TarnUiButtonStyle){.look = TARN_UI_PRIMARY, .icon = TARN_ICON_PLUS})) {
            place_in_scene(tool);
        }
    } else {
        draw_brushes(tool);
    }
    tarn_ui_end_column(ui);
    tarn_ui_begin_scroll(ui, "parts");
    tarn_ui_set_padding(ui, tarn_ui_theme(ui)->padding, 4);
    tarn_tile_layers_draw(tool);
    tarn_tile_palette_draw(tool);
    tarn_tile_entry_draw(tool);
    draw_map_settings(tool);
    tarn_ui_end_scroll(ui);
}

static void update(TarnToolContext *context) {
    tarn_tile_brush_update(context->state);
}

static void opened(TarnToolContext *context) {
    TarnTileTool *tool = context->state;
    tool->settings->brush = TARN_BRUSH_PAINT;
    tool->settings->level = 0;
    tool->selection_revision = tarn_editor_selection_revision(context->editor);
}

static void init(TarnToolContext *context) {
    TarnTileTool *tool = context->state;
    tool->context = context;
    tool->settings = context->settings;
}

static void destroy(TarnToolContext *context) {
    TarnTileTool *tool = context->state;
    if (tool->thumbnails) {
        tarn_thumbnails_destroy(tool->thumbnails);
    }
    tarn_asset_release(tarn_editor_assets(context->editor), tool->handle);
    tarn_array_free(&tool->ghost);
}

TARN_ASSET_KIND(tiles, .type = "tiles", .title = "Tile Map", .plural = "Tile Maps", .icon = TARN_ICON_TILES,
                .create = "asset.create_tiles", .ending = TARN_TILES_ENDING);

TARN_TOOL(tarn_tiles_tool, .name = "tiles", .title = "Tiles", .icon = TARN_ICON_TILES, .place = TARN_PLACE_RIGHT,
          .order = 50, .starts_closed = true, .no_padding = true, .no_scroll = true, .edits = {"tiles"},
          .settings = &settings_type, .state_size = sizeof(TarnTileTool), .init = init, .destroy = destroy,
          .opened = opened, .draw = draw, .update = update);
