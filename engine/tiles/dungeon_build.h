// Turns a dungeon's plan into tiles and entities.
#pragma once

#include "core/json.h"
#include "tiles/dungeon_plan.h"
#include "tiles/grid.h"

#include <tarn/dungeon.h>

// A copy of the asset's design with the fields that `fields`, which may be NULL, names. Free it with
// tarn_struct_delete.
TarnDungeonDesign *tarn_dungeon_design(TarnAssets *assets, TarnAssetRef asset, const TarnJson *fields,
                                       TarnError *error);
// Where a point of the plan is on the map.
TarnCell tarn_dungeon_cell(const TarnDungeonPlan *plan, TarnGridPoint point);
// Paints an empty grid. The tiles are floor, corridor, doorway and wall on the layer "ground", and ceiling on "roof".
bool tarn_dungeon_paint(TarnTileGrid *grid, TarnAssets *assets, const TarnDungeonDesign *design,
                        const TarnDungeonPlan *plan, TarnError *error);
// Gives the entity a Dungeon, and its rooms and spots in place of any that it had.
bool tarn_dungeon_furnish(TarnWorld *world, TarnEntity entity, TarnAssetRef asset, const TarnDungeonDesign *design,
                          const TarnDungeonPlan *plan, TarnError *error);
// Both, on a new entity with a grid of its own. A failure leaves nothing behind.
TarnEntity tarn_dungeon_build(TarnWorld *world, TarnAssetRef asset, const TarnDungeonDesign *design,
                              const TarnDungeonPlan *plan, TarnError *error);
