#include "physics/parts.h"
#include "render/components/options.h"
#include "tiles/grid.h"

#include <tarn/render.h>
#include <tarn/scene.h>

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

static const TarnField map_fields[] = {
    TARN_FIELD(TarnTileMap, map, "Its palette and cells.", .asset_type = "tiles"),
    TARN_FIELD(TarnTileMap, cast_shadows, "Its tiles throw shadows."),
    TARN_FLAGS_FIELD(TarnTileMap, layers, tarn_layer_names, "A camera draws it if the two share a layer."),
    TARN_FIELD(TarnTileMap, collide, "Its tiles are solid, as the palette says."),
    TARN_ENUM_FIELD(TarnTileMap, collision_layer, tarn_collision_layer_names,
                    "For the rules in PhysicsSettings, and for queries."),
    {0},
};

static const TarnTileMap map_defaults = {.cast_shadows = true, .layers = TARN_DEFAULT_LAYER, .collide = true};

TARN_COMPONENT(TarnTileMap, "TileMap", .type.help = "Places a map of tiles.", .type.fields = map_fields,
               .type.defaults = &map_defaults, .flags = TARN_COMPONENT_BUILT_IN, .category = "Rendering",
               .icon = "tiles");

TARN_AT_LOAD(register_tile_map) {
    static const TarnPreset preset = {"tile_map", "Tile Map", "Scene", "{\"TileMap\": {}}"};
    tarn_preset_register(&preset);
}
