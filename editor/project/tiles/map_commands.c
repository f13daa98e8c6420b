// Making tile maps, and changing their palettes, layers and settings.
#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/file_steps.h"
#include "project/tiles/edits.h"

#include <string.h>

// Leaves room for a number.
#define LONGEST_STEM (TARN_MAX_TILE_NAME - 8)

static bool read_fields(TarnCall *call, const TarnStruct *type, void *value) {
    const TarnJson *fields = tarn_call_json(call, "fields");
    TarnValueReader reader = {.assets = tarn_editor_assets(call->editor), .strict = true};
    return !fields || tarn_struct_read(&reader, type, value, fields, call->error);
}

// Two blocks, so that a level can be laid out before there is any art.
static TarnTileGrid *create_starter(void) {
    TarnTileGrid *grid = tarn_grid_create();
    TarnTile tile = tarn_tile_defaults;
    tile.name = "floor";
    tile.color = (TarnColor){0.25f, 0.4f, 0.2f, 1};
    tile.height = -0.25f;
    tarn_grid_put_tile(grid, &tile, NULL);
    tile.name = "wall";
    tile.color = (TarnColor){0.55f, 0.45f, 0.35f, 1};
    tile.height = 1;
    tile.walkable = false;
    tarn_grid_put_tile(grid, &tile, NULL);
    tarn_grid_put_layer(grid, "ground", NULL);
    return grid;
}

static bool create_tiles(TarnCall *call) {
    const char *path = tarn_call_new_asset_path(call, tarn_call_string(call, "path", ""));
    if (!path) {
        return false;
    }
    if (!tarn_text_ends_with(path, TARN_TILES_ENDING)) {
        return tarn_call_reject(call, "the path of this kind of asset ends with %s", TARN_TILES_ENDING);
    }
    TarnTileGrid *grid = create_starter();
    TarnBuffer text = {0};
    bool created = read_fields(call, &tarn_grid_settings_struct, grid) || tarn_call_reject(call, NULL);
    tarn_grid_write(grid, NULL, &text);
    created = created && tarn_step_create_file(call->editor, path, &text, call->error);
    tarn_buffer_free(&text);
    tarn_grid_destroy(grid);
    tarn_call_write_asset(call, path);
    return created;
}

TARN_COMMAND(create_tiles, .name = "asset.create_tiles", .title = "New Tile Map", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Makes a map for a TileMap component, with the layer ground and the blocks floor and wall. Gives "
                     "\"id\" and \"path\".",
             .parameters = {TARN_REQUIRED("path", STRING, "Such as assets/town.tiles.json."),
                            TARN_PARAMETER("fields", OBJECT, "Its cell_size and seed.")});

// `change` works on a copy, and fails only through a fault of the parameters.
static bool change_map(TarnCall *call, bool (*change)(TarnCall *call, TarnTileGrid *grid)) {
    TarnMapEdit edit;
    if (!tarn_map_edit_begin(call, &edit)) {
        return false;
    }
    TarnTileGrid *grid = tarn_grid_copy(edit.grid);
    bool changed = (change(call, grid) || tarn_call_reject(call, NULL)) && tarn_map_edit_replace(&edit, grid);
    tarn_grid_destroy(grid);
    return changed;
}

static bool change_settings(TarnCall *call, TarnTileGrid *grid) {
    return read_fields(call, &tarn_grid_settings_struct, grid);
}

static bool set_map(TarnCall *call) {
    return change_map(call, change_settings);
}

TARN_COMMAND(set_map, .name = "tile.set_map", .title = "Change Tile Map", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Sets a map's cell_size in metres, or the seed of its recipes.",
             .parameters = {TARN_MAP_PARAMETER, TARN_REQUIRED("fields", OBJECT, "Either or both.")});

static const char *free_tile_name(TarnArena *arena, const TarnTileGrid *grid, TarnAssetRef asset) {
    const char *wish = asset.part   ? tarn_path_name(asset.part)
                       : asset.path ? tarn_path_stem(arena, asset.path)
                                    : "block";
    size_t length = tarn_utf8_valid_prefix(wish, strlen(wish) < LONGEST_STEM ? strlen(wish) : LONGEST_STEM);
    char *stem = tarn_arena_copy(arena, wish, length);
    for (char *letter = stem; *letter; letter++) {
        if (!tarn_tile_name_check((char[]){*letter, 0}, NULL)) {
            *letter = '_';
        }
    }
    const char *name = stem;
    for (uint32_t number = 2; !*name || tarn_grid_find_tile(grid, name, NULL) >= 0; number++) {
        name = tarn_arena_format(arena, "%s_%u", stem, number);
    }
    return name;
}

static bool check_tile_asset(TarnCall *call, TarnAssetRef asset) {
    const char *type =
        tarn_asset_ref_is_null(asset) ? NULL : tarn_assets_type_of(tarn_editor_assets(call->editor), asset);
    return !type || tarn_type_can_be_tile(type) ||
           tarn_fail(call->error, "%s is a %s; a tile is a model, a prefab or a recipe", asset.path, type);
}

static bool change_entry(TarnCall *call, TarnTileGrid *grid) {
    const char *name = tarn_call_string(call, "tile", NULL);
    const char *rename = tarn_call_string(call, "rename", NULL);
    int32_t position = tarn_grid_find_tile(grid, name, rename ? call->error : NULL);
    TarnTile tile = position >= 0 ? grid->palette.items[position] : tarn_tile_defaults;
    if ((rename && position < 0) || !read_fields(call, &tarn_tile_struct, &tile) ||
        !check_tile_asset(call, tile.asset)) {
        return false;
    }
    tile.name = rename ? rename : name ? name : free_tile_name(&call->arena, grid, tile.asset);
    if (rename && !tarn_text_equal(rename, name)) {
        if (tarn_grid_find_tile(grid, rename, NULL) >= 0) {
            return tarn_fail(call->error, "the palette already has a tile \"%s\"", rename);
        }
        grid->palette.items[position].name = rename;
    }
    tarn_json_write_string(call->result, "tile", tile.name);
    return tarn_grid_put_tile(grid, &tile, call->error) >= 0;
}

static bool set_entry(TarnCall *call) {
    return change_map(call, change_entry);
}

TARN_COMMAND(set_entry, .name = "tile.set_entry", .title = "Change Palette", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Adds a tile to a map's palette, or changes one. Gives its name as \"tile\".",
             .parameters = {
                 TARN_MAP_PARAMETER,
                 TARN_PARAMETER("tile", STRING, "Its name. Without it, a new one is named after its asset."),
                 TARN_PARAMETER("fields", OBJECT,
                                "Any of asset (a model, prefab or recipe; none for a block), color, height, offset, "
                                "rotation, scale, collision (mesh, convex, box, cell, none), walkable."),
                 TARN_PARAMETER("rename", STRING, "A new name.")});

static bool drop_entry(TarnCall *call, TarnTileGrid *grid) {
    int32_t position = tarn_grid_find_tile(grid, tarn_call_string(call, "tile", ""), call->error);
    if (position >= 0) {
        tarn_grid_remove_tile(grid, (uint32_t)position);
    }
    return position >= 0;
}

static bool remove_entry(TarnCall *call) {
    return change_map(call, drop_entry);
}

TARN_COMMAND(remove_entry, .name = "tile.remove_entry", .title = "Remove from Palette", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Removes a tile from a map's palette, and empties its cells.",
             .parameters = {TARN_MAP_PARAMETER, TARN_REQUIRED("tile", STRING, "Its name.")});

static bool change_layer(TarnCall *call, TarnTileGrid *grid) {
    const char *name = tarn_call_string(call, "layer", "");
    const char *rename = tarn_call_string(call, "rename", NULL);
    int32_t position =
        rename ? tarn_grid_find_layer(grid, name, call->error) : tarn_grid_put_layer(grid, name, call->error);
    if (position < 0) {
        return false;
    }
    TarnTileLayer *layer = &grid->layers.items[position];
    layer->hidden = tarn_call_bool(call, "hidden", layer->hidden);
    if (!rename || tarn_text_equal(rename, name)) {
        return true;
    }
    if (tarn_grid_find_layer(grid, rename, NULL) >= 0) {
        return tarn_fail(call->error, "the map already has a layer \"%s\"", rename);
    }
    layer->name = rename;
    return tarn_grid_put_layer(grid, rename, call->error) >= 0;
}

static bool set_layer(TarnCall *call) {
    return change_map(call, change_layer);
}

TARN_COMMAND(set_layer, .name = "tile.set_layer", .title = "Change Layer", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Adds a layer to a map, or changes one.",
             .parameters = {TARN_MAP_PARAMETER, TARN_REQUIRED("layer", STRING, "Its name."),
                            TARN_PARAMETER("rename", STRING, "A new name."),
                            TARN_PARAMETER("hidden", BOOL, "In Edit; a game has all layers.")});

static bool drop_layer(TarnCall *call, TarnTileGrid *grid) {
    int32_t position = tarn_grid_find_layer(grid, tarn_call_string(call, "layer", ""), call->error);
    if (position >= 0) {
        tarn_grid_remove_layer(grid, (uint32_t)position);
    }
    return position >= 0;
}

static bool remove_layer(TarnCall *call) {
    return change_map(call, drop_layer);
}

TARN_COMMAND(remove_layer, .name = "tile.remove_layer", .title = "Remove Layer", .flags = TARN_COMMAND_UNDOABLE,
             .help = "Removes a layer of a map, with its cells.",
             .parameters = {TARN_MAP_PARAMETER, TARN_REQUIRED("layer", STRING, "Its name.")});

static bool describe_map(TarnCall *call) {
    TarnMapEdit edit;
    uint32_t begin;
    uint32_t end;
    if (!tarn_map_edit_begin(call, &edit) || !tarn_call_page(call, edit.grid->palette.count, &begin, &end)) {
        return false;
    }
    const TarnTileGrid *grid = edit.grid;
    TarnJsonWriter *json = call->result;
    TarnValueWriter values = {json, tarn_editor_assets(call->editor)};
    tarn_struct_write(&values, &tarn_grid_settings_struct, grid, NULL, NULL);
    tarn_json_write_integer(json, "count", (int64_t)tarn_grid_cell_count(grid));
    TarnCell least;
    TarnCell most;
    if (tarn_grid_bounds(grid, &least, &most)) {
        tarn_cell_write(json, "from", least);
        tarn_cell_write(json, "to", most);
    }
    tarn_json_begin_object(json, "layers");
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        tarn_json_begin_object(json, grid->layers.items[i].name);
        tarn_json_write_bool(json, "hidden", grid->layers.items[i].hidden);
        tarn_json_end_object(json);
    }
    tarn_json_end_object(json);
    tarn_json_begin_array(json, "palette");
    for (uint32_t i = begin; i < end; i++) {
        tarn_json_begin_object(json, NULL);
        tarn_json_write_string(json, "name", grid->palette.items[i].name);
        tarn_struct_write(&values, &tarn_tile_struct, &grid->palette.items[i], NULL, NULL);
        tarn_json_end_object(json);
    }
    tarn_json_end_array(json);
    return true;
}

TARN_COMMAND(describe_map, .name = "tile.info", .title = "Describe Tile Map", .flags = TARN_COMMAND_READ_ONLY,
             .help = "Gives a map's cell_size, seed, layers, palette, count of cells, and bounds as from and to.",
             .parameters = {TARN_MAP_PARAMETER, TARN_PAGING_PARAMETERS});
