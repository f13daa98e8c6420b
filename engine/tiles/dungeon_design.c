#include "tiles/dungeon_design.h"

#include "ecs/value.h"
#include "tiles/dungeon_plan.h"

#include <string.h>

static const char *const roles[] = {"any", "start", "exit", NULL};
static const char *const places[] = {"on_floor", "on_wall", "by_wall", "in_corner", NULL};
static const char *const areas[] = {"start", "rooms", "dead_ends", "exit", "corridors", NULL};

static const TarnField template_fields[] = {
    TARN_FIELD(TarnRoomTemplate, name, "Scripts see it as the room's name."),
    TARN_ENUM_FIELD(TarnRoomTemplate, role, roles, "Whether it is for the first room, the last, or those between."),
    TARN_FIELD(TarnRoomTemplate, weight, "How often it is chosen, against the others.", .max = 1000),
    TARN_FIELD(TarnRoomTemplate, min_count, "Each dungeon has this many, as far as it has rooms.",
               .max = TARN_MAX_DUNGEON_ROOMS),
    TARN_FIELD(TarnRoomTemplate, max_count, "And no more than this; 0 for no limit.", .max = TARN_MAX_DUNGEON_ROOMS),
    TARN_FIELD(TarnRoomTemplate, turns, "It may be turned and mirrored."),
    TARN_FIELD(TarnRoomTemplate, random_spawns, "It gets random spawns too, besides those drawn in it."),
    TARN_LIST_FIELD(TarnRoomTemplate, rows,
                    "From north to south: # wall, . floor, + doorway, @ centre, or a spawn's symbol."),
    {0},
};
const TarnStruct tarn_room_template_struct = {
    .name = "RoomTemplate",
    .help = "A room that is drawn by hand.",
    .size = sizeof(TarnRoomTemplate),
    .defaults = &(const TarnRoomTemplate){.weight = 1, .turns = true, .random_spawns = true},
    .fields = template_fields};

static const TarnField spawn_fields[] = {
    TARN_FIELD(TarnDungeonSpawn, kind, "What scripts ask for, such as enemy."),
    TARN_FIELD(TarnDungeonSpawn, prefab, "Placed at each spot. With none, there are only the spots.",
               .asset_type = "prefab"),
    TARN_ENUM_FIELD(TarnDungeonSpawn, place, places, "On a wall is at its face. All but on_floor look away from it."),
    TARN_FLAGS_FIELD(TarnDungeonSpawn, areas, areas, "Where it appears. A dead end is a room with one way in."),
    TARN_FIELD(TarnDungeonSpawn, chance, "That a room or a corridor has any.", .max = 1),
    TARN_FIELD(TarnDungeonSpawn, min_count, "In a room, or in 16 cells of corridor, as far as they fit.", .max = 32),
    TARN_FIELD(TarnDungeonSpawn, max_count, "The most there.", .max = 32),
    TARN_FIELD(TarnDungeonSpawn, spacing, "Free cells between two of this kind.", .max = 16),
    TARN_FIELD(TarnDungeonSpawn, min_progress, "How far in it begins: 0 is the start, and 1 the farthest room.",
               .max = 1),
    TARN_FIELD(TarnDungeonSpawn, max_progress, "How far in it ends.", .max = 1),
    TARN_FIELD(TarnDungeonSpawn, height, "Metres above the floor.", .min = -100, .max = 100),
    TARN_FIELD(TarnDungeonSpawn, from_wall, "For on_wall: metres out from its face.", .min = -100, .max = 100),
    TARN_FIELD(TarnDungeonSpawn, symbol, "The letter or digit that stands for it in a template."),
    TARN_FIELD(TarnDungeonSpawn, color, "On the editor's plan."),
    {0},
};
const TarnStruct tarn_dungeon_spawn_struct = {.name = "DungeonSpawn",
                                              .help = "Spots of one kind.",
                                              .size = sizeof(TarnDungeonSpawn),
                                              .defaults =
                                                  &(const TarnDungeonSpawn){
                                                      .areas = TARN_AREA_ROOMS | TARN_AREA_DEAD_ENDS | TARN_AREA_EXIT,
                                                      .chance = 1,
                                                      .min_count = 1,
                                                      .max_count = 2,
                                                      .spacing = 1,
                                                      .max_progress = 1,
                                                      .color = {0.8f, 0.2f, 0.6f, 1},
                                                  },
                                              .fields = spawn_fields};

#define DEFAULT_TILES                                                                                                  \
    {.cell_size = {2, 3, 2},                                                                                           \
     .has_walls = true,                                                                                                \
     .floor_color = {0.3f, 0.26f, 0.21f, 1},                                                                           \
     .wall_color = {0.36f, 0.38f, 0.43f, 1}}

static const TarnField tiles_fields[] = {
    TARN_FIELD(TarnDungeonTiles, cell_size, "Metres; y is the height of a wall.", .min = 0.01, .max = 1000),
    TARN_FIELD(TarnDungeonTiles, floor, "A recipe, model or prefab for the rooms. With none, a plain slab."),
    TARN_FIELD(TarnDungeonTiles, corridor, "With none, the floor's."),
    TARN_FIELD(TarnDungeonTiles, doorway, "The cell between a room and a corridor. With none, the corridor's."),
    TARN_FIELD(TarnDungeonTiles, has_walls, "Fills the cells around those. Off for a recipe that has its own walls."),
    TARN_FIELD(TarnDungeonTiles, wall, "With none, plain blocks."),
    TARN_FIELD(TarnDungeonTiles, has_ceiling, "Covers the dungeon, one level up."),
    TARN_FIELD(TarnDungeonTiles, ceiling, "With none, a plain slab."),
    TARN_FIELD(TarnDungeonTiles, floor_color, "Of a plain floor."),
    TARN_FIELD(TarnDungeonTiles, wall_color, "Of plain walls and ceilings."),
    {0},
};
static const TarnStruct tiles_struct = {.name = "DungeonTiles",
                                        .help = "What the cells are dressed with.",
                                        .size = sizeof(TarnDungeonTiles),
                                        .defaults = &(const TarnDungeonTiles)DEFAULT_TILES,
                                        .fields = tiles_fields};

static const TarnField prefabs_fields[] = {
    TARN_FIELD(TarnDungeonPrefabs, start, "In the first room.", .asset_type = "prefab"),
    TARN_FIELD(TarnDungeonPrefabs, exit, "In the last room.", .asset_type = "prefab"),
    TARN_FIELD(TarnDungeonPrefabs, door, "In a doorway, looking into the room.", .asset_type = "prefab"),
    TARN_FIELD(TarnDungeonPrefabs, locked_door, "The same, for a door that needs a key.", .asset_type = "prefab"),
    TARN_FIELD(TarnDungeonPrefabs, key, "Where it can be reached before its door.", .asset_type = "prefab"),
    {0},
};
static const TarnStruct prefabs_struct = {.name = "DungeonPrefabs",
                                          .help = "What stands on the spots that each dungeon has.",
                                          .size = sizeof(TarnDungeonPrefabs),
                                          .fields = prefabs_fields};

static const TarnField design_fields[] = {
    TARN_FIELD(TarnDungeonDesign, seed, "The same seed and settings give the same dungeon."),
    TARN_FIELD(TarnDungeonDesign, rooms, "With the start and the exit.", .min = 2, .max = TARN_MAX_DUNGEON_ROOMS),
    TARN_FIELD(TarnDungeonDesign, min_room_size, "Cells of floor along a side.", .min = 3, .max = TARN_MAX_ROOM_SIZE),
    TARN_FIELD(TarnDungeonDesign, max_room_size, "The most.", .min = 3, .max = TARN_MAX_ROOM_SIZE),
    TARN_FIELD(TarnDungeonDesign, spacing, "Up to this many more cells between two rooms.", .max = 8),
    TARN_FIELD(TarnDungeonDesign, corridor_width, "Cells, where there is space.", .min = 1, .max = 3),
    TARN_FIELD(TarnDungeonDesign, winding, "0 branches out around the start; 1 is a long chain of rooms.", .max = 1),
    TARN_FIELD(TarnDungeonDesign, loops, "The chance that a room has one more corridor, to a neighbour.", .max = 1),
    TARN_FIELD(TarnDungeonDesign, doors, "The chance that a doorway has a door.", .max = 1),
    TARN_FIELD(TarnDungeonDesign, locks, "Locked doors, as far as the layout has places with no way around.",
               .max = TARN_MAX_DUNGEON_LOCKS),
    TARN_FIELD(TarnDungeonDesign, template_share, "The chance that a room comes from a template.", .max = 1),
    TARN_STRUCT_FIELD(TarnDungeonDesign, templates, &tarn_room_template_struct, "Rooms that are drawn by hand.",
                      .list = true),
    TARN_STRUCT_FIELD(TarnDungeonDesign, spawns, &tarn_dungeon_spawn_struct, "Spots for enemies, loot and torches.",
                      .list = true),
    TARN_STRUCT_FIELD(TarnDungeonDesign, tiles, &tiles_struct, "What the cells are dressed with."),
    TARN_STRUCT_FIELD(TarnDungeonDesign, prefabs, &prefabs_struct, "For the start, the exit, doors and keys."),
    {0},
};
const TarnStruct tarn_dungeon_design_struct = {.name = "DungeonDesign",
                                               .help = "Generates rooms and corridors from a seed.",
                                               .size = sizeof(TarnDungeonDesign),
                                               .defaults =
                                                   &(const TarnDungeonDesign){
                                                       .seed = 1,
                                                       .rooms = 10,
                                                       .min_room_size = 4,
                                                       .max_room_size = 8,
                                                       .spacing = 3,
                                                       .corridor_width = 1,
                                                       .winding = 0.5f,
                                                       .loops = 0.25f,
                                                       .doors = 0.5f,
                                                       .locks = 1,
                                                       .template_share = 0.3f,
                                                       .tiles = DEFAULT_TILES,
                                                   },
                                               .fields = design_fields};

char tarn_room_template_at(const TarnRoomTemplate *room, int32_t x, int32_t z) {
    const char *row = (uint32_t)z < room->rows.count ? tarn_string_get(room->rows.items[z]) : "";
    return (char)(x >= 0 && (size_t)x < strlen(row) ? row[x] : TARN_SYMBOL_WALL);
}

#define SPAWN_SYMBOLS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

static bool check_template(const TarnRoomTemplate *room, TarnError *error) {
    if (!tarn_document_check_count(room->rows.count, TARN_MAX_ROOM_SIZE, "rows", error)) {
        return false;
    }
    for (uint32_t z = 0; z < room->rows.count; z++) {
        const char *row = tarn_string_get(room->rows.items[z]);
        size_t length = strspn(row, "#.+@" SPAWN_SYMBOLS);
        if (row[length]) {
            return tarn_fail(error, "rows[%u]: character %zu is none of # . + @, a letter or a digit", z, length + 1);
        }
        if (!tarn_document_check_count((uint32_t)length, TARN_MAX_ROOM_SIZE, "cells", error)) {
            return tarn_fail_within(error, "rows[%u]", z);
        }
    }
    return true;
}

static bool check_spawn(const TarnDungeonDesign *design, uint32_t index, TarnError *error) {
    const TarnDungeonSpawn *spawn = &design->spawns.items[index];
    for (uint32_t i = 0; i < TARN_SPOT_SPAWN; i++) {
        if (tarn_text_equal(spawn->kind.text, tarn_spot_kind_name(design, i))) {
            return tarn_fail(error, "the generator itself places the kind \"%s\"; choose another name",
                             spawn->kind.text);
        }
    }
    const char *symbol = tarn_string_get(spawn->symbol);
    if (symbol[0] && (symbol[1] || !strchr(SPAWN_SYMBOLS, symbol[0]))) {
        return tarn_fail(error, "the symbol must be one letter or digit, not \"%s\"", symbol);
    }
    for (uint32_t i = 0; symbol[0] && i < index; i++) {
        if (tarn_text_equal(design->spawns.items[i].symbol.text, symbol)) {
            return tarn_fail(error, "spawns[%u] has the symbol \"%s\" too", i, symbol);
        }
    }
    return true;
}

static bool check_design(const void *value, TarnError *error) {
    const TarnDungeonDesign *design = value;
    if (!tarn_document_check_count(design->templates.count, TARN_MAX_DUNGEON_ITEMS, "templates", error) ||
        !tarn_document_check_count(design->spawns.count, TARN_MAX_DUNGEON_ITEMS, "spawns", error)) {
        return false;
    }
    for (uint32_t i = 0; i < design->templates.count; i++) {
        if (!check_template(&design->templates.items[i], error)) {
            return tarn_fail_within(error, "templates[%u]", i);
        }
    }
    for (uint32_t i = 0; i < design->spawns.count; i++) {
        if (!check_spawn(design, i, error)) {
            return tarn_fail_within(error, "spawns[%u]", i);
        }
    }
    return true;
}

static const TarnAssetDocument document = {
    .type = &tarn_dungeon_design_struct, .version = 1, .ending = ".dungeon.json", .check = check_design};

static void *load_design(TarnAssetLoad *load, TarnError *error) {
    return tarn_asset_document_read(&document, load->self.path, load->bytes.data, load->bytes.size, error);
}

static void free_design(void *data) {
    tarn_struct_delete(&tarn_dungeon_design_struct, data);
}

const TarnAssetType tarn_dungeon_type = {
    .name = "dungeon", .load = load_design, .free = free_design, .document = &document};

TARN_AT_LOAD(register_dungeon_type) {
    tarn_asset_type_register(&tarn_dungeon_type);
}
