// A map's palette, and the fields of the chosen tile.
#include "command/history.h"
#include "core/path.h"
#include "project/tiles/edits.h"
#include "tiles/recipe.h"
#include "tools/asset_browser/browser.h"
#include "tools/asset_browser/picture.h"
#include "tools/tiles/tiles.h"
#include "tools/viewport/placing.h"

#define LEAST_TILE_WIDTH 72.0f
#define TILE_HEIGHT 82.0f
#define GAP 2.0f
#define MOST_VISIBLE_ROWS 4u

static TarnRequest entry_request(TarnTileTool *tool, const char *method, const char *tile) {
    TarnRequest request = tarn_tile_request(tool, method);
    tarn_json_write_string(&request.parameters, "tile", tile);
    return request;
}

static void choose(TarnTileTool *tool, const char *name) {
    TarnTileBrush brush = tool->settings->brush;
    tarn_string_set(&tool->settings->tile, name);
    if (brush != TARN_BRUSH_LINE && brush != TARN_BRUSH_RECTANGLE && brush != TARN_BRUSH_FILL) {
        tool->settings->brush = TARN_BRUSH_PAINT;
    }
}

// A null asset adds a block.
static void add_tile(TarnTileTool *tool, TarnAssetRef asset) {
    TarnRequest request = tarn_tile_request(tool, "tile.set_entry");
    if (!tarn_asset_ref_is_null(asset)) {
        tarn_json_begin_object(&request.parameters, "fields");
        tarn_request_asset_reference(&request, "asset", asset);
        tarn_json_end_object(&request.parameters);
    }
    TarnJsonDocument result;
    if (tarn_shell_send(&request, &result)) {
        choose(tool, tarn_json_string(tarn_json_member(result.root, "tile"), ""));
        tarn_json_free(&result);
    }
}

static bool can_be_tile(TarnTileTool *tool, TarnAssetRef asset) {
    return tarn_type_can_be_tile(tarn_assets_type_of(tarn_editor_assets(tool->context->editor), asset));
}

static void take_drop(TarnTileTool *tool) {
    size_t size = 0;
    const TarnAssetRef *dragged = tarn_ui_dragged(tool->context->ui, TARN_DRAG_ASSETS, &size);
    size_t count = dragged ? size / sizeof *dragged : 0;
    bool any = false;
    for (size_t i = 0; i < count && !any; i++) {
        any = can_be_tile(tool, dragged[i]);
    }
    if (!any || !tarn_ui_drop_target(tool->context->ui, TARN_DRAG_ASSETS).dropped) {
        return;
    }
    tarn_gesture_begin(tool->context->editor, "Add to Palette");
    for (size_t i = 0; i < count; i++) {
        if (can_be_tile(tool, dragged[i])) {
            add_tile(tool, dragged[i]);
        }
    }
    tarn_gesture_end(tool->context->editor);
}

static void draw_add(TarnTileTool *tool) {
    TarnUi *ui = tool->context->ui;
    if (tarn_ui_styled_button(ui, "add_tile", "Add Tile",
                              (TarnUiButtonStyle){.look = TARN_UI_FLAT,
                                                  .icon = TARN_ICON_PLUS,
                                                  .arrow = true,
                                                  .tooltip = "Or drop models, prefabs and recipes on the palette"})) {
        tarn_ui_open_popup(ui, "add_menu", TARN_UI_BELOW_LAST);
    }
    take_drop(tool);
    tarn_ui_next_width(ui, 320);
    if (!tarn_ui_begin_popup(ui, "add_menu")) {
        return;
    }
    TarnArena *arena = tarn_ui_arena(ui);
    const TarnAssetCatalog *catalog = tarn_asset_database_catalog(tarn_editor_asset_database(tool->context->editor));
    TarnUiChoice *choices = TARN_ARENA_NEW(arena, TarnUiChoice, catalog->entries.count + 1);
    uint32_t count = 0;
    choices[count++] = (TarnUiChoice){.id = "block", .label = "Plain block", .icon = TARN_ICON_BOX};
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        const TarnAssetEntry *entry = &catalog->entries.items[i];
        if (tarn_type_can_be_tile(entry->type)) {
            choices[count++] = (TarnUiChoice){entry->path,
                                              tarn_path_stem(arena, entry->path),
                                              tarn_path_directory(arena, entry->path),
                                              tarn_asset_type_icon(entry->type),
                                              false,
                                              false};
        }
    }
    int32_t chosen = tarn_ui_chooser(ui, choices, count, "Search models, prefabs and recipes");
    if (chosen >= 0) {
        add_tile(tool, chosen > 0 ? tarn_asset_ref(choices[chosen].id) : (TarnAssetRef){0});
    }
    tarn_ui_end_popup(ui);
}

// A recipe is shown by the first thing that it places.
static TarnAssetRef pictured_asset(TarnAssets *assets, TarnAssetRef asset) {
    const TarnRecipe *recipe = tarn_text_equal(tarn_assets_type_of(assets, asset), tarn_recipe_type.name)
                                   ? tarn_asset_require(assets, asset, &tarn_recipe_type, NULL)
                                   : NULL;
    for (uint32_t i = 0; recipe && i < recipe->rules.count; i++) {
        const TarnRecipeRule *rule = &recipe->rules.items[i];
        if (rule->variants.count > 0 && !tarn_asset_ref_is_null(rule->variants.items[0].tile)) {
            return rule->variants.items[0].tile;
        }
    }
    return asset;
}

static TarnUiItem item_of(TarnTileTool *tool, const TarnTile *tile) {
    TarnEditor *editor = tool->context->editor;
    TarnAssets *assets = tarn_editor_assets(editor);
    TarnUiItem item = {.label = tile->name, .icon = TARN_ICON_BOX, .renaming = tool->renamed_tile == tile->name};
    if (tarn_asset_ref_is_null(tile->asset)) {
        item.icon_color = tarn_rgba_from_color(tile->color) | 0xffu;
        return item;
    }
    const char *type = tarn_assets_type_of(assets, tile->asset);
    TarnAssetRef pictured = pictured_asset(assets, tile->asset);
    TarnThumbnail thumbnail = {0};
    if (tarn_assets_resolve(assets, &pictured) &&
        tarn_picture_exists_for(tarn_assets_type_of(assets, (TarnAssetRef){.id = pictured.id}))) {
        // With no window there is no later frame, and a screenshot should show them all.
        bool waits = tarn_shell_is_drawing(tool->context->shell) &&
                     !tarn_asset_database_has_waker(tarn_editor_asset_database(editor));
        thumbnail = tarn_thumbnail(tool->thumbnails, pictured.id, waits);
    }
    bool broken = !type || thumbnail.error;
    item.icon = broken ? TARN_ICON_ERROR : tarn_asset_type_icon(type);
    item.icon_color = broken ? tarn_ui_theme(tool->context->ui)->error : 0;
    item.picture = broken ? NULL : thumbnail.image;
    item.badge = tarn_text_equal(type, tarn_recipe_type.name) ? "auto" : NULL;
    return item;
}

static void open_asset(TarnTileTool *tool, TarnAssetRef asset) {
    TarnRequest request = tarn_request_begin(tool->context->editor, "asset.open");
    tarn_request_asset_reference(&request, "asset", asset);
    tarn_shell_send(&request, NULL);
}

static void draw_menu(TarnTileTool *tool, const TarnTile *tile) {
    TarnUi *ui = tool->context->ui;
    if (!tarn_ui_begin_context_menu(ui, "menu")) {
        return;
    }
    if (tarn_ui_menu_item(
            ui, "open", "Open Its Asset",
            (TarnUiMenuItem){.icon = TARN_ICON_FOLDER_OPEN, .disabled = tarn_asset_ref_is_null(tile->asset)})) {
        open_asset(tool, tile->asset);
    }
    if (tarn_ui_menu_item(ui, "rename", "Rename", (TarnUiMenuItem){.icon = TARN_ICON_EDIT})) {
        tool->renamed_tile = tile->name;
    }
    if (tarn_ui_menu_item(ui, "remove", "Remove, and Empty Its Cells", (TarnUiMenuItem){.icon = TARN_ICON_TRASH})) {
        TarnRequest request = entry_request(tool, "tile.remove_entry", tile->name);
        tarn_shell_send(&request, NULL);
    }
    tarn_ui_end_popup(ui);
}

static void draw_tile(TarnTileTool *tool, TarnTile tile, bool selected, float width) {
    TarnUi *ui = tool->context->ui;
    TarnUiItem item = item_of(tool, &tile);
    item.selected = selected;
    tarn_ui_next_width(ui, width);
    tarn_ui_next_height(ui, TILE_HEIGHT);
    TarnUiItemEvents events = tarn_ui_tile(ui, tile.name, item);
    tarn_ui_tooltip(ui, tarn_ui_format(ui, "%s\n%s", tile.name, tile.asset.path ? tile.asset.path : "A block"));
    take_drop(tool);
    draw_menu(tool, &tile);
    if (events.select) {
        choose(tool, tile.name);
    }
    if (events.activate && !tarn_asset_ref_is_null(tile.asset)) {
        open_asset(tool, tile.asset);
    }
    tool->renamed_tile = events.rename_ended ? NULL : tool->renamed_tile;
    if (events.new_name) {
        TarnRequest request = entry_request(tool, "tile.set_entry", tile.name);
        tarn_json_write_string(&request.parameters, "rename", events.new_name);
        if (tarn_shell_send(&request, NULL)) {
            tarn_string_set(&tool->settings->tile, events.new_name);
        }
    }
}

static void draw_tiles(TarnTileTool *tool, uint32_t count) {
    TarnUi *ui = tool->context->ui;
    // With room for a scroll bar.
    float room = tarn_max(tarn_ui_remaining(ui).width - 12, LEAST_TILE_WIDTH + GAP);
    uint32_t columns = (uint32_t)(room / (LEAST_TILE_WIDTH + GAP));
    uint32_t rows = (count + columns - 1) / columns;
    tarn_ui_next_height(ui, TILE_HEIGHT * tarn_clamp((float)rows, 1, MOST_VISIBLE_ROWS + 0.4f));
    TarnUiRange range = tarn_ui_begin_list(ui, "tiles", rows, TILE_HEIGHT);
    for (uint32_t row = range.first; row < range.end; row++) {
        tarn_ui_begin_row(ui);
        tarn_ui_set_gap(ui, GAP);
        for (uint32_t i = row * columns; i < (row + 1) * columns; i++) {
            TarnTileTarget target = tarn_tile_target(tool);
            if (target.grid && i < target.grid->palette.count) {
                draw_tile(tool, target.grid->palette.items[i], (int32_t)i == target.tile,
                          floorf(room / (float)columns - GAP));
            }
        }
        tarn_ui_end_row(ui);
    }
    tarn_ui_end_list(ui);
    take_drop(tool);
}

void tarn_tile_palette_draw(TarnTileTool *tool) {
    TarnToolContext *context = tool->context;
    TarnUiSection section =
        tarn_ui_section(context->ui, "palette", "Palette", NULL, (TarnUiSectionStyle){.icon = TARN_ICON_TILES});
    take_drop(tool);
    const TarnTileGrid *grid = tarn_tile_target(tool).grid;
    if (!section.open || !grid) {
        return;
    }
    uint32_t count = grid->palette.count;
    if (!tool->thumbnails) {
        tool->thumbnails =
            tarn_thumbnails_create(tarn_editor_asset_database(context->editor), tarn_editor_assets(context->editor));
    }
    bool is_drawing = tarn_shell_is_drawing(context->shell);
    if (is_drawing) {
        tarn_thumbnails_work(tool->thumbnails);
    }
    draw_tiles(tool, count);
    draw_add(tool);
    if (is_drawing && tarn_thumbnails_are_pending(tool->thumbnails)) {
        tarn_ui_wake_in(context->ui, 1.0 / 60);
    }
}

void tarn_tile_entry_draw(TarnTileTool *tool) {
    static const char *const of_block[] = {"asset", "color",     "height",   "offset",
                                           "scale", "collision", "walkable", NULL};
    static const char *const of_asset[] = {"asset", "color",     "offset",   "rotation",
                                           "scale", "collision", "walkable", NULL};
    TarnUi *ui = tool->context->ui;
    TarnTileTarget target = tarn_tile_target(tool);
    if (target.tile < 0) {
        return;
    }
    TarnTile tile = target.grid->palette.items[target.tile];
    if (!tarn_ui_section(ui, "tile", tile.name, NULL, (TarnUiSectionStyle){.icon = TARN_ICON_SLIDERS}).open) {
        return;
    }
    tarn_ui_push_id(ui, "tile");
    const TarnStruct *type = tarn_fields_subset(tarn_ui_arena(ui), &tarn_tile_struct,
                                                tarn_asset_ref_is_null(tile.asset) ? of_block : of_asset);
    TarnFieldEdit edit =
        tarn_fields_draw((TarnFieldsView){.editor = tool->context->editor, .type = type, .value = &tile});
    if (tarn_field_edit_begin(&edit)) {
        TarnRequest request = entry_request(tool, "tile.set_entry", tile.name);
        tarn_field_edit_write(&edit, &request.parameters, "fields", &tile, (TarnId){0});
        tarn_shell_send(&request, NULL);
    }
    tarn_field_edit_end(&edit);
    tarn_ui_pop_id(ui);
}
