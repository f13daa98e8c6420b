// Tile maps. A cell is a Vec3 of whole numbers.
#include "script/binding.h"
#include "tiles/maps.h"

static TarnEntity map_of(TarnScriptCall *call) {
    tarn_script_check(call, tarn_tiles_grid(call->world, call->arguments[0].entity, &call->error) != NULL);
    return call->arguments[0].entity;
}

static TarnCell cell_of(TarnScriptCall *call) {
    return tarn_grid_cell_at(&(TarnTileGrid){.cell_size = {1, 1, 1}}, call->arguments[1].vec3);
}

TARN_SCRIPT_FUNCTION(get_tile, "tarn.tiles.get(map: Entity, cell: Vec3, layer?: string): string?, integer",
                     "The name of the cell's tile, and its quarter turns. The default layer is the first.") {
    const TarnTileGrid *grid = tarn_tiles_grid(call->world, call->arguments[0].entity, &call->error);
    const char *layer = call->arguments[2].string;
    tarn_script_check(call, grid && tarn_grid_find_layer(grid, layer, &call->error) >= 0);
    uint32_t turns;
    const char *name = tarn_tiles_get(call->world, call->arguments[0].entity, layer, cell_of(call), &turns);
    tarn_script_return(call, TARN_STRING_VALUE(name));
    tarn_script_return(call, TARN_INTEGER_VALUE(turns));
}

TARN_SCRIPT_FUNCTION(set_tile,
                     "tarn.tiles.set(map: Entity, cell: Vec3, tile: string, turns: integer = 0, layer?: string)",
                     "Puts a tile of the palette in the cell, for this run alone.") {
    const TarnScriptValue *arguments = call->arguments;
    tarn_script_check(call, tarn_tiles_set(call->world, arguments[0].entity, arguments[4].string, cell_of(call),
                                           arguments[2].string, (uint32_t)arguments[3].integer, &call->error));
}

TARN_SCRIPT_FUNCTION(erase_tile, "tarn.tiles.erase(map: Entity, cell: Vec3, layer?: string)",
                     "Empties the cell, for this run alone.") {
    tarn_script_check(call, tarn_tiles_set(call->world, call->arguments[0].entity, call->arguments[2].string,
                                           cell_of(call), NULL, 0, &call->error));
}

TARN_SCRIPT_FUNCTION(cell_at, "tarn.tiles.cell_at(map: Entity, position: Vec3): Vec3",
                     "The cell that holds a point of the world.") {
    TarnCell cell = tarn_tiles_cell_at(call->world, map_of(call), call->arguments[1].vec3);
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_vec3((float)cell.x, (float)cell.y, (float)cell.z)));
}

TARN_SCRIPT_FUNCTION(cell_position, "tarn.tiles.position(map: Entity, cell: Vec3): Vec3",
                     "The middle of the cell's floor, in the world.") {
    tarn_script_return(call, TARN_VEC3_VALUE(tarn_tiles_position(call->world, map_of(call), cell_of(call))));
}
