#include "render/components/options.h"
#include "tiles/grid.h"

#include <tarn/render.h>

static const char *const collisions[] = {"mesh", "convex", "box", "cell", "none", NULL};

static const TarnField tile_fields[] = {
    TARN_FIELD(TarnTile, asset, "A model, a prefab or a recipe. With none, the tile is a block."),
    TARN_FIELD(TarnTile, color, "A block's colour. It tints a model or a prefab."),
    TARN_FIELD(TarnTile, height, "A block's, in cells. Below 0 it hangs under the cell's floor.", .min = -64,
               .max = 64),
    TARN_FIELD(TarnTile, offset, "Metres from the middle of the cell's floor.", .min = -1e3, .max = 1e3),
    TARN_FIELD(TarnTile, rotation, "About the upright axis, before the cell's own turn.", .angle = true, .min = -7,
               .max = 7),
    TARN_FIELD(TarnTile, scale, "Multiplies its size.", .min = -1e3, .max = 1e3),
    TARN_ENUM_FIELD(TarnTile, collision, collisions, "Its triangles, their hull, their bounds, or the whole cell."),
    TARN_FIELD(TarnTile, walkable, "Paths may cross it. Off, it blocks its cell."),
    {0},
};

const TarnTile tarn_tile_defaults = {.color = {1, 1, 1, 1}, .height = 1, .scale = {1, 1, 1}, .walkable = true};

const TarnStruct tarn_tile_struct = {.name = "Tile",
                                     .help = "An entry of a tile map's palette.",
                                     .size = sizeof(TarnTile),
                                     .defaults = &tarn_tile_defaults,
                                     .fields = tile_fields};
