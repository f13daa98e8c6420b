// Runs the generator's stages, and measures what they have dug.
#include "tiles/dungeon_local.h"

#include <string.h>

static void measure_distances(TarnPlanning *planning) {
    TarnDungeonPlan *plan = &planning->plan;
    tarn_array_push(&planning->walk, plan->rooms.items[0].center);
    tarn_plan_cell(plan, plan->rooms.items[0].center)->distance = 0;
    for (uint32_t i = 0; i < planning->walk.count; i++) {
        TarnGridPoint point = planning->walk.items[i];
        for (uint32_t heading = 0; heading < 8; heading++) {
            TarnGridPoint next = tarn_grid_step(point, heading);
            TarnPlanCell *cell = tarn_plan_cell(plan, next);
            if (cell->ground == TARN_GROUND_NONE) {
                cell->ground = TARN_GROUND_WALL;
            } else if (heading < 4 && cell->ground != TARN_GROUND_WALL && cell->distance == UINT32_MAX) {
                cell->distance = tarn_plan_cell(plan, point)->distance + 1;
                tarn_array_push(&planning->walk, next);
            }
        }
    }
}

static void label_regions(TarnPlanning *planning) {
    const TarnDungeonPlan *plan = &planning->plan;
    size_t count = (size_t)plan->width * (size_t)plan->depth;
    planning->regions = memset(TARN_NEW_ARRAY(uint32_t, count), 0xff, count * sizeof(uint32_t));
    planning->region_count = plan->rooms.count;
    TARN_ARRAY(TarnGridPoint) pending = {0};
    for (uint32_t i = 0; i < planning->walk.count; i++) {
        TarnGridPoint first = planning->walk.items[i];
        const TarnPlanCell *cell = tarn_plan_cell(plan, first);
        if (cell->ground == TARN_GROUND_DOORWAY || *tarn_planning_region(planning, first) != UINT32_MAX) {
            continue;
        }
        uint32_t region = cell->ground == TARN_GROUND_FLOOR ? (uint32_t)cell->room : planning->region_count++;
        tarn_array_push(&pending, first);
        while (pending.count > 0) {
            TarnGridPoint point = pending.items[--pending.count];
            if (tarn_plan_cell(plan, point)->ground == cell->ground &&
                *tarn_planning_region(planning, point) == UINT32_MAX) {
                *tarn_planning_region(planning, point) = region;
                for (uint32_t heading = 0; heading < 4; heading++) {
                    tarn_array_push(&pending, tarn_grid_step(point, heading));
                }
            }
        }
    }
    tarn_array_free(&pending);
}

// It looks towards its room's first doorway.
static void mark_center(TarnPlanning *planning, TarnSpotKind kind, uint32_t room) {
    TarnDungeonPlan *plan = &planning->plan;
    const TarnDoorway *doorway = planning->doorways.items;
    while (tarn_plan_cell(plan, doorway->cell)->room != (int32_t)room) {
        doorway++;
    }
    tarn_array_push(&plan->spots,
                    (TarnPlanSpot){.kind = kind, .cell = plan->rooms.items[room].center, .heading = doorway->outward});
}

static void hang_doors(TarnPlanning *planning) {
    TarnRandom random = tarn_planning_stream(planning, "doors");
    for (uint32_t i = 0; i < planning->doorways.count; i++) {
        TarnDoorway doorway = planning->doorways.items[i];
        if (tarn_planning_chance(&random, planning->design->doors) || doorway.lock) {
            tarn_array_push(&planning->plan.spots,
                            (TarnPlanSpot){doorway.lock ? TARN_SPOT_LOCKED_DOOR : TARN_SPOT_DOOR, doorway.cell,
                                           (doorway.outward + 2) % 4, false, doorway.lock});
        }
    }
}

TarnDungeonPlan tarn_dungeon_plan(const TarnDungeonDesign *design) {
    TarnPlanning planning = {.design = design};
    tarn_plan_rooms(&planning);
    tarn_plan_corridors(&planning);
    measure_distances(&planning);
    label_regions(&planning);
    mark_center(&planning, TARN_SPOT_START, 0);
    mark_center(&planning, TARN_SPOT_EXIT, planning.plan.rooms.count - 1);
    tarn_plan_locks(&planning);
    hang_doors(&planning);
    tarn_plan_spawns(&planning);
    tarn_array_free(&planning.doorways);
    tarn_array_free(&planning.walk);
    tarn_free(planning.regions);
    return planning.plan;
}

void tarn_dungeon_plan_free(TarnDungeonPlan *plan) {
    tarn_free(plan->cells);
    tarn_array_free(&plan->rooms);
    tarn_array_free(&plan->spots);
    *plan = (TarnDungeonPlan){0};
}

const char *tarn_spot_kind_name(const TarnDungeonDesign *design, uint32_t kind) {
    static const char *const names[] = {"start", "exit", "door", "locked_door", "key"};
    return kind < TARN_SPOT_SPAWN ? names[kind] : tarn_string_get(design->spawns.items[kind - TARN_SPOT_SPAWN].kind);
}

TarnAssetRef tarn_spot_prefab(const TarnDungeonDesign *design, uint32_t kind) {
    const TarnDungeonPrefabs *prefabs = &design->prefabs;
    const TarnAssetRef built_in[] = {prefabs->start, prefabs->exit, prefabs->door, prefabs->locked_door, prefabs->key};
    return kind < TARN_SPOT_SPAWN ? built_in[kind] : design->spawns.items[kind - TARN_SPOT_SPAWN].prefab;
}
