// The stages of the dungeon generator. Every released design must keep giving the same plan for its seed.
#pragma once

#include "core/hash.h"
#include "tiles/dungeon_plan.h"

// A wall, a corridor and a wall always fit between two floors, and around all: so a corridor can get anywhere.
#define TARN_ROOM_GAP 3

typedef struct TarnDoorway {
    TarnGridPoint cell;
    uint32_t outward; // the heading from its room
    uint32_t lock;
} TarnDoorway;

typedef struct TarnPlanning {
    const TarnDungeonDesign *design;
    TarnDungeonPlan plan;
    uint32_t parents[TARN_MAX_DUNGEON_ROOMS]; // the room that each grew from
    TARN_ARRAY(TarnDoorway) doorways;
    // Each room's floor is the region of its own number; connected corridors are those after them.
    uint32_t *regions; // for each cell
    uint32_t region_count;
    TARN_ARRAY(TarnGridPoint) walk; // all open cells, nearest to the start first
} TarnPlanning;

// Each stage draws from its own stream, so that a change to a later one leaves the earlier ones alone.
static inline TarnRandom tarn_planning_stream(const TarnPlanning *planning, const char *stage) {
    return (TarnRandom){tarn_hash_pair(tarn_number_key(planning->design->seed), tarn_hash_text(stage)).low};
}

static inline bool tarn_planning_chance(TarnRandom *random, float chance) {
    return (float)tarn_random_below(random, 1 << 16) < chance * (1 << 16);
}

// With both ends, which may come in either order.
static inline int32_t tarn_planning_between(TarnRandom *random, int32_t a, int32_t b) {
    int32_t low = a < b ? a : b;
    return low + (int32_t)tarn_random_below(random, (uint32_t)(a + b - 2 * low) + 1);
}

static inline uint32_t *tarn_planning_region(const TarnPlanning *planning, TarnGridPoint point) {
    return &planning->regions[tarn_plan_cell(&planning->plan, point) - planning->plan.cells];
}

void tarn_plan_rooms(TarnPlanning *planning);
void tarn_plan_corridors(TarnPlanning *planning);
void tarn_plan_locks(TarnPlanning *planning);
void tarn_plan_spawns(TarnPlanning *planning);
