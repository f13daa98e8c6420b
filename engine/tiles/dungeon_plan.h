// A generated dungeon as a grid, before it is tiles and entities: a pure function of its design.
#pragma once

#include "tiles/dungeon_design.h"
#include "tiles/path_search.h"

typedef enum TarnPlanGround {
    TARN_GROUND_NONE,
    TARN_GROUND_WALL,
    TARN_GROUND_FLOOR, // this one and those after it can be walked on
    TARN_GROUND_CORRIDOR,
    TARN_GROUND_DOORWAY,
} TarnPlanGround;

typedef struct TarnPlanCell {
    uint8_t ground;
    char symbol;       // from a template, or 0
    int16_t room;      // whose floor, wall or doorway it is; else -1
    uint32_t distance; // steps from the start, with all doors open
} TarnPlanCell;

// The first is the start, and the last the exit.
typedef struct TarnPlanRoom {
    TarnGridPoint corner; // of its floor, in the north-west
    int32_t width, depth;
    TarnGridPoint center;  // always floor
    int32_t from_template; // or -1
    uint32_t doorways;
    uint32_t keys; // how many must be found before it can be entered
} TarnPlanRoom;

typedef enum TarnSpotKind {
    TARN_SPOT_START,
    TARN_SPOT_EXIT,
    TARN_SPOT_DOOR,
    TARN_SPOT_LOCKED_DOOR,
    TARN_SPOT_KEY,
    TARN_SPOT_SPAWN, // plus the position among the design's spawns
} TarnSpotKind;

typedef struct TarnPlanSpot {
    uint32_t kind;
    TarnGridPoint cell;
    uint32_t heading; // where it looks, in tarn_grid_steps
    bool on_wall;     // at the back edge of its cell
    uint32_t lock;    // of a key and its door, from 1 in the order of play
} TarnPlanSpot;

typedef struct TarnDungeonPlan {
    int32_t width, depth;
    TarnPlanCell *cells;
    TARN_ARRAY(TarnPlanRoom) rooms;
    TARN_ARRAY(TarnPlanSpot) spots;
    uint32_t locks;
} TarnDungeonPlan;

// It cannot fail: the plan has all the rooms that were asked for, and each can be reached.
TarnDungeonPlan tarn_dungeon_plan(const TarnDungeonDesign *design);
void tarn_dungeon_plan_free(TarnDungeonPlan *plan);
const char *tarn_spot_kind_name(const TarnDungeonDesign *design, uint32_t kind);
TarnAssetRef tarn_spot_prefab(const TarnDungeonDesign *design, uint32_t kind);

// The point must be in the grid, as are all neighbours of a cell that can be walked on.
static inline TarnPlanCell *tarn_plan_cell(const TarnDungeonPlan *plan, TarnGridPoint point) {
    return &plan->cells[(size_t)point.z * (size_t)plan->width + (size_t)point.x];
}

static inline bool tarn_plan_is_open(const TarnDungeonPlan *plan, TarnGridPoint point) {
    return tarn_plan_cell(plan, point)->ground >= TARN_GROUND_FLOOR;
}

// The part of a template that is used: its largest connected floor. The rest is wall.
typedef struct TarnRoomShape {
    TarnGridPoint corner;                                 // of that part, in the template
    int32_t width, depth;                                 // 0 if it has no floor
    char symbols[TARN_MAX_ROOM_SIZE][TARN_MAX_ROOM_SIZE]; // by z and x, from the corner
} TarnRoomShape;

TarnRoomShape tarn_room_shape(const TarnRoomTemplate *room);
