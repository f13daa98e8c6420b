// Places the spots of the design's spawns: first those that templates mark, and then the random ones.
#include "tiles/dungeon_local.h"

#include <stdlib.h>

#define CORRIDOR_STRETCH 16

enum {
    FLOOR_TAKEN = 1,
    WALL_TAKEN = 2
};

typedef struct Spawning {
    TarnPlanning *planning;
    TarnRandom random;
    uint8_t *taken; // for each cell
    // The open cells but doorways, grouped by region: those of region N are from starts[N] to starts[N + 1].
    TarnGridPoint *cells;
    uint32_t *starts;
    uint32_t farthest; // of the rooms
    TARN_ARRAY(TarnGridPoint) candidates;
} Spawning;

static uint8_t *taken_at(const Spawning *spawning, TarnGridPoint point) {
    const TarnDungeonPlan *plan = &spawning->planning->plan;
    return &spawning->taken[tarn_plan_cell(plan, point) - plan->cells];
}

static void group_cells(Spawning *spawning) {
    const TarnPlanning *planning = spawning->planning;
    spawning->cells = TARN_NEW_ARRAY(TarnGridPoint, planning->walk.count);
    uint32_t *starts = spawning->starts = TARN_NEW_ARRAY(uint32_t, planning->region_count + 1);
    // Doorways count as one more region, which is never asked for.
    for (uint32_t i = 0; i < planning->walk.count; i++) {
        uint32_t region = *tarn_planning_region(planning, planning->walk.items[i]);
        starts[region == UINT32_MAX ? planning->region_count : region]++;
    }
    for (uint32_t i = 1; i <= planning->region_count; i++) {
        starts[i] += starts[i - 1];
    }
    for (uint32_t i = planning->walk.count; i-- > 0;) {
        uint32_t region = *tarn_planning_region(planning, planning->walk.items[i]);
        spawning->cells[--starts[region == UINT32_MAX ? planning->region_count : region]] = planning->walk.items[i];
    }
}

// A bit for each of the four headings in which there is a wall.
static uint32_t walls_around(const TarnDungeonPlan *plan, TarnGridPoint point) {
    uint32_t walls = 0;
    for (uint32_t heading = 0; heading < 4; heading++) {
        walls |= (uint32_t)!tarn_plan_is_open(plan, tarn_grid_step(point, heading)) << heading;
    }
    return walls;
}

static void add_spot(Spawning *spawning, uint32_t index, TarnGridPoint point) {
    TarnDungeonPlan *plan = &spawning->planning->plan;
    TarnSpawnPlace place = spawning->planning->design->spawns.items[index].place;
    uint32_t walls = place == TARN_SPAWN_ON_FLOOR ? 0 : walls_around(plan, point);
    uint32_t back = tarn_random_below(&spawning->random, 4);
    while (walls && !(walls >> back & 1)) {
        back = (back + 1) % 4;
    }
    bool on_wall = walls && place == TARN_SPAWN_ON_WALL;
    tarn_array_push(&plan->spots, (TarnPlanSpot){TARN_SPOT_SPAWN + index, point, (back + 2) % 4, on_wall, 0});
    *taken_at(spawning, point) |= on_wall ? WALL_TAKEN : FLOOR_TAKEN;
}

static bool suits(const Spawning *spawning, TarnSpawnPlace place, TarnGridPoint point) {
    uint32_t walls = walls_around(&spawning->planning->plan, point);
    if (*taken_at(spawning, point) & (place == TARN_SPAWN_ON_WALL ? WALL_TAKEN : FLOOR_TAKEN)) {
        return false;
    }
    if (place == TARN_SPAWN_IN_CORNER) {
        return (walls & 5) && (walls & 10);
    }
    return walls || place == TARN_SPAWN_ON_FLOOR;
}

static TarnSpawnArea area_of(const TarnDungeonPlan *plan, uint32_t region) {
    if (region >= plan->rooms.count - 1) {
        return region == plan->rooms.count - 1 ? TARN_AREA_EXIT : TARN_AREA_CORRIDORS;
    }
    return region == 0                              ? TARN_AREA_START
           : plan->rooms.items[region].doorways > 1 ? TARN_AREA_ROOMS
                                                    : TARN_AREA_DEAD_ENDS;
}

static void list_candidates(Spawning *spawning, const TarnDungeonSpawn *spawn, uint32_t region) {
    const TarnDungeonPlan *plan = &spawning->planning->plan;
    spawning->candidates.count = 0;
    for (uint32_t i = spawning->starts[region]; i < spawning->starts[region + 1]; i++) {
        TarnGridPoint point = spawning->cells[i];
        TarnGridPoint measured = region < plan->rooms.count ? plan->rooms.items[region].center : point;
        float progress = tarn_min((float)tarn_plan_cell(plan, measured)->distance / (float)spawning->farthest, 1);
        if (progress >= spawn->min_progress && progress <= spawn->max_progress &&
            suits(spawning, spawn->place, point)) {
            tarn_array_push(&spawning->candidates, point);
        }
    }
}

static void populate(Spawning *spawning, uint32_t index, uint32_t region) {
    const TarnDungeonDesign *design = spawning->planning->design;
    const TarnDungeonPlan *plan = &spawning->planning->plan;
    const TarnDungeonSpawn *spawn = &design->spawns.items[index];
    int32_t drawn = region < plan->rooms.count ? plan->rooms.items[region].from_template : -1;
    if (!(spawn->areas & area_of(plan, region)) || (drawn >= 0 && !design->templates.items[drawn].random_spawns) ||
        !tarn_planning_chance(&spawning->random, spawn->chance)) {
        return;
    }
    uint32_t count =
        (uint32_t)tarn_planning_between(&spawning->random, (int32_t)spawn->min_count, (int32_t)spawn->max_count);
    if (region >= plan->rooms.count) {
        uint32_t length = spawning->starts[region + 1] - spawning->starts[region];
        count = (count * length + tarn_random_below(&spawning->random, CORRIDOR_STRETCH)) / CORRIDOR_STRETCH;
    }
    list_candidates(spawning, spawn, region);
    TarnGridPoint *candidates = spawning->candidates.items;
    for (uint32_t left = spawning->candidates.count; count > 0 && left > 0; count--) {
        TarnGridPoint point = candidates[tarn_random_below(&spawning->random, left)];
        add_spot(spawning, index, point);
        for (uint32_t i = left; i-- > 0;) {
            if (abs(candidates[i].x - point.x) <= (int32_t)spawn->spacing &&
                abs(candidates[i].z - point.z) <= (int32_t)spawn->spacing) {
                candidates[i] = candidates[--left];
            }
        }
    }
}

// Nothing random stands on the start, the exit or a key, or in front of a doorway.
static void reserve_cells(Spawning *spawning) {
    const TarnPlanning *planning = spawning->planning;
    for (uint32_t i = 0; i < planning->plan.spots.count; i++) {
        *taken_at(spawning, planning->plan.spots.items[i].cell) = FLOOR_TAKEN;
    }
    for (uint32_t i = 0; i < planning->doorways.count; i++) {
        TarnDoorway doorway = planning->doorways.items[i];
        *taken_at(spawning, tarn_grid_step(doorway.cell, doorway.outward)) = FLOOR_TAKEN;
        *taken_at(spawning, tarn_grid_step(doorway.cell, (doorway.outward + 2) % 4)) = FLOOR_TAKEN;
    }
}

void tarn_plan_spawns(TarnPlanning *planning) {
    const TarnDungeonDesign *design = planning->design;
    const TarnDungeonPlan *plan = &planning->plan;
    Spawning spawning = {.planning = planning,
                         .random = tarn_planning_stream(planning, "marks"),
                         .taken = TARN_NEW_ARRAY(uint8_t, plan->width * plan->depth)};
    group_cells(&spawning);
    reserve_cells(&spawning);
    for (uint32_t i = 0; i < plan->rooms.count; i++) {
        uint32_t distance = tarn_plan_cell(plan, plan->rooms.items[i].center)->distance;
        spawning.farthest = distance > spawning.farthest ? distance : spawning.farthest;
    }
    for (uint32_t i = 0; i < planning->walk.count; i++) {
        char symbol = tarn_plan_cell(plan, planning->walk.items[i])->symbol;
        for (uint32_t index = 0; symbol && index < design->spawns.count; index++) {
            if (tarn_string_get(design->spawns.items[index].symbol)[0] == symbol) {
                add_spot(&spawning, index, planning->walk.items[i]);
            }
        }
    }
    for (uint32_t index = 0; index < design->spawns.count; index++) {
        spawning.random = tarn_planning_stream(planning, "spawns");
        spawning.random.state = tarn_hash_pair(tarn_number_key(spawning.random.state), tarn_number_key(index)).low;
        for (uint32_t region = 0; region < planning->region_count; region++) {
            populate(&spawning, index, region);
        }
    }
    tarn_array_free(&spawning.candidates);
    tarn_free(spawning.taken);
    tarn_free(spawning.cells);
    tarn_free(spawning.starts);
}
