// Generated dungeons. One is an entity with a TileMap, whose rooms and spots are entities below it.
#pragma once

#include <tarn/tiles.h>

// What it was generated from.
typedef struct TarnDungeon {
    TarnAssetRef design;
    uint32_t seed;
} TarnDungeon;

// Its entity stands on the floor in the middle of the room.
typedef struct TarnDungeonRoom {
    TarnString from_template; // "" for a plain room
    TarnVec3 min;             // the box around its floor, from the entity
    TarnVec3 max;
    uint32_t distance; // cells to walk from the start
    uint32_t doorways;
    uint32_t keys; // how many must be found before it can be entered
} TarnDungeonRoom;

// Its entity is an instance of the kind's prefab, or else empty.
typedef struct TarnDungeonSpot {
    TarnString kind;    // start, exit, door, locked_door, key, or that of one of the design's spawns
    TarnEntityRef room; // null in a corridor
    uint32_t distance;
    uint32_t lock; // the same for a key and its door, from 1 in the order of play; else 0
} TarnDungeonSpot;

TARN_DECLARE_COMPONENT(TarnDungeon);
TARN_DECLARE_COMPONENT(TarnDungeonRoom);
TARN_DECLARE_COMPONENT(TarnDungeonSpot);

// Makes a dungeon from a *.dungeon.json asset, with its start in cell 0, 0, 0. `fields_json`, which may be NULL, is an
// object of the design's fields to change for this one, such as {"rooms": 20}. For a playing world.
TarnEntity tarn_dungeon_generate(TarnWorld *world, TarnAssetRef design, uint32_t seed, const char *fields_json,
                                 TarnError *error);
// These two fill `entities` and return how many there are. The first room is the start, the last is the exit, and
// those between come nearest first. A NULL kind means all.
uint32_t tarn_dungeon_rooms(TarnWorld *world, TarnEntity dungeon, TarnEntity *entities, uint32_t capacity);
uint32_t tarn_dungeon_spots(TarnWorld *world, TarnEntity dungeon, const char *kind, TarnEntity *entities,
                            uint32_t capacity);
// The room whose box holds this point of the world, at any height; or null.
TarnEntity tarn_dungeon_room_at(TarnWorld *world, TarnEntity dungeon, TarnVec3 position);
