// Finding the way across a tile map.
#include "script/binding.h"
#include "tiles/maps.h"

#include <tarn/paths.h>

static const TarnField option_fields[] = {
    TARN_FIELD(TarnPathOptions, diagonal, "On unless set. It never cuts the corner of a blocked cell."),
    TARN_FIELD(TarnPathOptions, ignore_blockers, "Passes through entities that have a PathBlocker."),
    TARN_FIELD(TarnPathOptions, max_cells, "Gives up after searching that many; 0 for no limit."),
    {0},
};
static const TarnStruct options_type = {.name = "PathOptions",
                                        .size = sizeof(TarnPathOptions),
                                        .defaults = &(const TarnPathOptions){.diagonal = true},
                                        .fields = option_fields};

TARN_SCRIPT_STRUCT(options_type);

static TarnEntity map_of(TarnScriptCall *call) {
    tarn_script_check(call, tarn_tiles_grid(call->world, call->arguments[0].entity, &call->error) != NULL);
    return call->arguments[0].entity;
}

static TarnCell cell_of(TarnVec3 vector) {
    return tarn_grid_cell_at(&(TarnTileGrid){.cell_size = {1, 1, 1}}, vector);
}

static uint32_t search(TarnScriptCall *call, TarnCell from, TarnCell to, const TarnCell **cells) {
    const TarnPathOptions *options = call->arguments[3].structure;
    tarn_script_return_list(call);
    return tarn_tiles_find_path(call->world, map_of(call), from, to, *options, cells);
}

TARN_SCRIPT_FUNCTION(find_path,
                     "tarn.tiles.find_path(map: Entity, from: Vec3, to: Vec3, options?: PathOptions): Vec3[]",
                     "The cells of a shortest path between two cells of one level, with both ends; empty if there is "
                     "none.") {
    const TarnCell *cells = NULL;
    uint32_t count = search(call, cell_of(call->arguments[1].vec3), cell_of(call->arguments[2].vec3), &cells);
    for (uint32_t i = 0; i < count; i++) {
        tarn_script_append(call, TARN_VEC3_VALUE(tarn_vec3((float)cells[i].x, (float)cells[i].y, (float)cells[i].z)));
    }
}

TARN_SCRIPT_FUNCTION(find_route,
                     "tarn.tiles.find_route(map: Entity, from: Vec3, to: Vec3, options?: PathOptions): Vec3[]",
                     "The same between two points of the world: the middle of each cell to walk to, and last `to` "
                     "itself.") {
    TarnEntity map = map_of(call);
    TarnVec3 goal = call->arguments[2].vec3;
    const TarnCell *cells = NULL;
    uint32_t count = search(call, tarn_tiles_ground_cell(call->world, map, call->arguments[1].vec3),
                            tarn_tiles_ground_cell(call->world, map, goal), &cells);
    for (uint32_t i = 1; i + 1 < count; i++) {
        tarn_script_append(call, TARN_VEC3_VALUE(tarn_tiles_position(call->world, map, cells[i])));
    }
    if (count > 0) {
        tarn_script_append(call, TARN_VEC3_VALUE(goal));
    }
}
