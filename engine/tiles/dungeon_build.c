#include "tiles/dungeon_build.h"

#include "ecs/value.h"
#include "ecs/value_json.h"
#include "tiles/maps.h"

#include <string.h>
#include <tarn/scene.h>

// In cells.
#define SLAB 0.1f

TarnDungeonDesign *tarn_dungeon_design(TarnAssets *assets, TarnAssetRef asset, const TarnJson *fields,
                                       TarnError *error) {
    const TarnDungeonDesign *saved = tarn_asset_require(assets, asset, &tarn_dungeon_type, error);
    if (!saved) {
        return NULL;
    }
    const TarnAssetDocument *format = tarn_dungeon_type.document;
    TarnDungeonDesign *design = tarn_struct_new(format->type, saved);
    TarnValueReader reader = {.assets = assets, .strict = true};
    if (fields && !(tarn_struct_read(&reader, format->type, design, fields, error) && format->check(design, error))) {
        tarn_struct_delete(format->type, design);
        return NULL;
    }
    return design;
}

TarnCell tarn_dungeon_cell(const TarnDungeonPlan *plan, TarnGridPoint point) {
    TarnGridPoint start = plan->rooms.items[0].center;
    return (TarnCell){point.x - start.x, 0, point.z - start.z};
}

// `value` gets what a cell with it holds.
static bool add_tile(TarnTileGrid *grid, TarnAssets *assets, TarnTile tile, TarnCellValue *value, TarnError *error) {
    tile.name = tarn_text_intern(tile.name);
    tile.scale = tarn_tile_defaults.scale;
    tile.collision = TARN_TILE_BOX;
    if (!tarn_asset_ref_is_null(tile.asset)) {
        tarn_assets_resolve(assets, &tile.asset);
        bool is_recipe = tarn_text_equal(tarn_assets_type_of(assets, tile.asset), "recipe");
        if (!is_recipe && !tarn_assets_check(assets, tile.asset, "prefab", error)) {
            return tarn_fail_within(error, "the dungeon's tiles.%s", tile.name);
        }
        tile.color = tarn_tile_defaults.color;
        tile.height = tarn_tile_defaults.height;
        tile.collision = TARN_TILE_MESH;
    }
    int32_t position = tarn_grid_put_tile(grid, &tile, error);
    *value = tarn_cell_value((uint32_t)position, 0);
    return position >= 0;
}

static TarnAssetRef either(TarnAssetRef first, TarnAssetRef second) {
    return tarn_asset_ref_is_null(first) ? second : first;
}

static bool add_palette(TarnTileGrid *grid, TarnAssets *assets, const TarnDungeonTiles *tiles, TarnCellValue *grounds,
                        TarnCellValue *ceiling, TarnError *error) {
    TarnAssetRef corridor = either(tiles->corridor, tiles->floor);
    TarnColor floor = tiles->floor_color;
    TarnColor darker = {floor.r * 0.7f, floor.g * 0.7f, floor.b * 0.7f, floor.a};
    const TarnTile palette[] = {
        [TARN_GROUND_NONE] = {.name = "ceiling", .asset = tiles->ceiling, .color = tiles->wall_color, .height = SLAB},
        [TARN_GROUND_WALL] = {.name = "wall", .asset = tiles->wall, .color = tiles->wall_color, .height = 1},
        [TARN_GROUND_FLOOR] =
            {.name = "floor", .asset = tiles->floor, .color = floor, .height = -SLAB, .walkable = true},
        [TARN_GROUND_CORRIDOR] =
            {.name = "corridor", .asset = corridor, .color = darker, .height = -SLAB, .walkable = true},
        [TARN_GROUND_DOORWAY] = {.name = "doorway",
                                 .asset = either(tiles->doorway, corridor),
                                 .color = darker,
                                 .height = -SLAB,
                                 .walkable = true},
    };
    for (uint32_t ground = TARN_GROUND_WALL; ground <= TARN_GROUND_DOORWAY; ground++) {
        if ((ground != TARN_GROUND_WALL || tiles->has_walls) &&
            !add_tile(grid, assets, palette[ground], &grounds[ground], error)) {
            return false;
        }
    }
    return tarn_grid_put_layer(grid, "ground", error) >= 0 &&
           (!tiles->has_ceiling || (add_tile(grid, assets, palette[TARN_GROUND_NONE], ceiling, error) &&
                                    tarn_grid_put_layer(grid, "roof", error) >= 0));
}

bool tarn_dungeon_paint(TarnTileGrid *grid, TarnAssets *assets, const TarnDungeonDesign *design,
                        const TarnDungeonPlan *plan, TarnError *error) {
    TarnCellValue grounds[TARN_GROUND_DOORWAY + 1] = {0};
    TarnCellValue ceiling = 0;
    grid->cell_size = design->tiles.cell_size;
    grid->seed = design->seed;
    tarn_grid_touch(grid);
    bool painted = add_palette(grid, assets, &design->tiles, grounds, &ceiling, error);
    for (int32_t i = 0; painted && i < plan->width * plan->depth; i++) {
        TarnCellValue value = grounds[plan->cells[i].ground];
        TarnCell cell = tarn_dungeon_cell(plan, (TarnGridPoint){i % plan->width, i / plan->width});
        painted = !value || (tarn_grid_set(grid, 0, cell, value, error) &&
                             (!ceiling || tarn_grid_set(grid, 1, (TarnCell){cell.x, 1, cell.z}, ceiling, error)));
    }
    return painted;
}

TarnEntity tarn_dungeon_build(TarnWorld *world, TarnAssetRef asset, const TarnDungeonDesign *design,
                              const TarnDungeonPlan *plan, TarnError *error) {
    TarnEntity entity = tarn_scene_spawn(world, "Dungeon", TARN_NO_ENTITY);
    tarn_add(world, entity, TarnTileMap);
    TarnTileGrid *grid = tarn_tiles_own_grid(world, entity, error);
    if (!grid || !tarn_dungeon_paint(grid, tarn_world_assets(world), design, plan, error) ||
        !tarn_dungeon_furnish(world, entity, asset, design, plan, error)) {
        tarn_entity_destroy(world, entity);
        return TARN_NO_ENTITY;
    }
    return entity;
}

TarnEntity tarn_dungeon_generate(TarnWorld *world, TarnAssetRef design, uint32_t seed, const char *fields_json,
                                 TarnError *error) {
    TarnJsonDocument fields = {0};
    if (fields_json && !tarn_json_parse(&fields, "the dungeon's fields", fields_json, strlen(fields_json), error)) {
        return TARN_NO_ENTITY;
    }
    TarnDungeonDesign *own = tarn_dungeon_design(tarn_world_assets(world), design, fields.root, error);
    tarn_json_free(&fields);
    if (!own) {
        return TARN_NO_ENTITY;
    }
    own->seed = seed;
    TarnDungeonPlan plan = tarn_dungeon_plan(own);
    TarnEntity entity = tarn_dungeon_build(world, design, own, &plan, error);
    tarn_dungeon_plan_free(&plan);
    tarn_struct_delete(&tarn_dungeon_design_struct, own);
    return entity;
}
