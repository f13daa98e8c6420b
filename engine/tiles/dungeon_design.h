// What a dungeon is generated from: the *.dungeon.json format.
#pragma once

#include "asset/document.h"

#define TARN_MAX_DUNGEON_ROOMS 200
#define TARN_MAX_DUNGEON_LOCKS 8
#define TARN_MAX_DUNGEON_ITEMS 64 // templates, and kinds of spawn
#define TARN_MAX_ROOM_SIZE 24

// In a template's rows. A letter or a digit is floor, with the spawn that has it as its symbol.
#define TARN_SYMBOL_WALL '#'
#define TARN_SYMBOL_FLOOR '.'
#define TARN_SYMBOL_DOORWAY '+' // floor at the edge, beside which a door may be
#define TARN_SYMBOL_CENTER '@'  // floor, on which the start, the exit or a key stands

typedef enum TarnRoomRole {
    TARN_ROOM_ANY,
    TARN_ROOM_START,
    TARN_ROOM_EXIT
} TarnRoomRole;

typedef struct TarnRoomTemplate {
    TarnString name;
    TarnRoomRole role;
    float weight;
    uint32_t min_count;
    uint32_t max_count;
    bool turns;
    bool random_spawns;
    TARN_ARRAY(TarnString) rows;
} TarnRoomTemplate;

typedef enum TarnSpawnPlace {
    TARN_SPAWN_ON_FLOOR,
    TARN_SPAWN_ON_WALL,
    TARN_SPAWN_BY_WALL,
    TARN_SPAWN_IN_CORNER,
} TarnSpawnPlace;

typedef enum TarnSpawnArea {
    TARN_AREA_START = 1 << 0,
    TARN_AREA_ROOMS = 1 << 1,
    TARN_AREA_DEAD_ENDS = 1 << 2,
    TARN_AREA_EXIT = 1 << 3,
    TARN_AREA_CORRIDORS = 1 << 4,
} TarnSpawnArea;

typedef struct TarnDungeonSpawn {
    TarnString kind;
    TarnAssetRef prefab;
    TarnSpawnPlace place;
    uint32_t areas;
    float chance;
    uint32_t min_count;
    uint32_t max_count;
    uint32_t spacing;
    float min_progress;
    float max_progress;
    float height;
    float from_wall;
    TarnString symbol;
    TarnColor color;
} TarnDungeonSpawn;

typedef struct TarnDungeonTiles {
    TarnVec3 cell_size;
    TarnAssetRef floor;
    TarnAssetRef corridor;
    TarnAssetRef doorway;
    bool has_walls;
    TarnAssetRef wall;
    bool has_ceiling;
    TarnAssetRef ceiling;
    TarnColor floor_color;
    TarnColor wall_color;
} TarnDungeonTiles;

typedef struct TarnDungeonPrefabs {
    TarnAssetRef start;
    TarnAssetRef exit;
    TarnAssetRef door;
    TarnAssetRef locked_door;
    TarnAssetRef key;
} TarnDungeonPrefabs;

typedef struct TarnDungeonDesign {
    uint32_t seed;
    uint32_t rooms;
    uint32_t min_room_size;
    uint32_t max_room_size;
    uint32_t spacing;
    uint32_t corridor_width;
    float winding;
    float loops;
    float doors;
    uint32_t locks;
    float template_share;
    TARN_ARRAY(TarnRoomTemplate) templates;
    TARN_ARRAY(TarnDungeonSpawn) spawns;
    TarnDungeonTiles tiles;
    TarnDungeonPrefabs prefabs;
} TarnDungeonDesign;

extern const TarnAssetType tarn_dungeon_type;
extern const TarnStruct tarn_dungeon_design_struct, tarn_room_template_struct, tarn_dungeon_spawn_struct;

// Wall outside its rows, so a short row is padded.
char tarn_room_template_at(const TarnRoomTemplate *room, int32_t x, int32_t z);
