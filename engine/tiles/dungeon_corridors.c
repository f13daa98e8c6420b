// Opens doorways, and digs corridors between them.
#include "tiles/dungeon_local.h"

#include "core/memory.h"

#include <stdlib.h>

typedef struct Digging {
    TarnGridQuery query;
    TarnPlanning *planning;
    TarnRandom random;
    TarnGridSearch search;
    bool linked[TARN_MAX_DUNGEON_ROOMS][TARN_MAX_DUNGEON_ROOMS];
} Digging;

static int32_t steps_between(TarnGridPoint a, TarnGridPoint b) {
    return abs(a.x - b.x) + abs(a.z - b.z);
}

static bool can_dig(const TarnDungeonPlan *plan, TarnGridPoint point) {
    return point.x > 0 && point.z > 0 && point.x < plan->width - 1 && point.z < plan->depth - 1 &&
           tarn_plan_cell(plan, point)->room < 0;
}

// A corridor would rather follow another than run beside it.
static uint8_t digging_cost(const TarnGridQuery *query, TarnGridPoint point) {
    const TarnDungeonPlan *plan = &((const Digging *)query)->planning->plan;
    if (!can_dig(plan, point)) {
        return 0;
    }
    if (tarn_plan_is_open(plan, point)) {
        return 1;
    }
    for (uint32_t heading = 0; heading < 4; heading++) {
        if (tarn_plan_cell(plan, tarn_grid_step(point, heading))->ground == TARN_GROUND_CORRIDOR) {
            return 5;
        }
    }
    return 2;
}

// Lower is better; INT32_MAX where there can be no door. A template's marked doorways beat all others.
static int32_t rank_doorway(const TarnDungeonPlan *plan, TarnGridPoint inside, uint32_t outward, TarnGridPoint target) {
    TarnGridPoint cell = tarn_grid_step(inside, outward);
    bool crowds = false;
    bool in_corner = false;
    for (uint32_t turn = 1; turn < 4; turn += 2) {
        crowds |= tarn_plan_is_open(plan, tarn_grid_step(cell, (outward + turn) % 4));
        in_corner |= !tarn_plan_is_open(plan, tarn_grid_step(inside, (outward + turn) % 4));
    }
    if (crowds || !tarn_plan_is_open(plan, inside)) {
        return INT32_MAX;
    }
    char symbol = tarn_plan_cell(plan, inside)->symbol;
    int32_t rank = steps_between(tarn_grid_step(cell, outward), target) + (in_corner ? 3 : 0);
    rank += symbol == TARN_SYMBOL_DOORWAY ? -(1 << 20) : symbol ? 8 : 0;
    return rank - (tarn_plan_is_open(plan, cell) ? 4 : 0);
}

// Returns the cell outside it.
static TarnGridPoint open_doorway(TarnPlanning *planning, TarnPlanRoom *room, TarnGridPoint target) {
    TarnDoorway best = {0};
    int32_t best_rank = INT32_MAX;
    for (uint32_t outward = 0; outward < 4; outward++) {
        TarnGridPoint way = tarn_grid_steps[outward];
        for (int32_t i = 0; i < (way.x ? room->depth : room->width); i++) {
            TarnGridPoint inside = {room->corner.x + (way.x ? (way.x > 0) * (room->width - 1) : i),
                                    room->corner.z + (way.z ? (way.z > 0) * (room->depth - 1) : i)};
            int32_t rank = rank_doorway(&planning->plan, inside, outward, target);
            if (rank < best_rank) {
                best_rank = rank;
                best = (TarnDoorway){tarn_grid_step(inside, outward), outward, 0};
            }
        }
    }
    if (!tarn_plan_is_open(&planning->plan, best.cell)) {
        tarn_plan_cell(&planning->plan, best.cell)->ground = TARN_GROUND_DOORWAY;
        tarn_array_push(&planning->doorways, best);
        room->doorways++;
    }
    return tarn_grid_step(best.cell, best.outward);
}

static void dig(const TarnPlanning *planning, TarnGridPoint point) {
    int32_t width = (int32_t)planning->design->corridor_width;
    for (int32_t i = 0; i < width * width; i++) {
        TarnGridPoint beside = {point.x + i % width - (width - 1) / 2, point.z + i / width - (width - 1) / 2};
        if (can_dig(&planning->plan, beside)) {
            tarn_plan_cell(&planning->plan, beside)->ground = TARN_GROUND_CORRIDOR;
        }
    }
}

static void link_rooms(Digging *digging, uint32_t from, uint32_t to) {
    TarnPlanning *planning = digging->planning;
    TarnPlanRoom *rooms = planning->plan.rooms.items;
    TarnGridPoint aim = rooms[to].corner;
    aim.x += (int32_t)tarn_random_below(&digging->random, (uint32_t)rooms[to].width);
    aim.z += (int32_t)tarn_random_below(&digging->random, (uint32_t)rooms[to].depth);
    digging->query.from = open_doorway(planning, &rooms[from], aim);
    digging->query.to = open_doorway(planning, &rooms[to], digging->query.from);
    TARN_REQUIRE(tarn_grid_search(&digging->search, &digging->query));
    for (uint32_t i = 0; i < digging->search.path.count; i++) {
        dig(planning, digging->search.path.items[i]);
    }
    digging->linked[from][to] = digging->linked[to][from] = true;
}

// To the nearest room that it has no corridor to, if that is a neighbour.
static void add_loop(Digging *digging, uint32_t from) {
    const TarnDungeonPlan *plan = &digging->planning->plan;
    const TarnPlanRoom *room = &plan->rooms.items[from];
    uint32_t nearest = from;
    int32_t least = 4 * (TARN_ROOM_GAP + 2 + (int32_t)digging->planning->design->spacing);
    for (uint32_t i = 0; i + 1 < plan->rooms.count; i++) {
        const TarnPlanRoom *other = &plan->rooms.items[i];
        int32_t gap =
            steps_between(room->center, other->center) - (room->width + room->depth + other->width + other->depth) / 4;
        if (i != from && !digging->linked[from][i] && gap < least) {
            least = gap;
            nearest = i;
        }
    }
    if (nearest != from) {
        link_rooms(digging, from, nearest);
    }
}

void tarn_plan_corridors(TarnPlanning *planning) {
    Digging *digging = TARN_NEW(Digging);
    digging->query = (TarnGridQuery){.cost = digging_cost, .turn_cost = 3};
    digging->planning = planning;
    digging->random = tarn_planning_stream(planning, "corridors");
    uint32_t count = planning->plan.rooms.count;
    for (uint32_t i = 1; i < count; i++) {
        link_rooms(digging, planning->parents[i], i);
    }
    // The exit keeps its one doorway, so there is always a door to lock.
    TarnRandom chances = tarn_planning_stream(planning, "loops");
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (tarn_planning_chance(&chances, planning->design->loops)) {
            add_loop(digging, i);
        }
    }
    tarn_grid_search_free(&digging->search);
    tarn_free(digging);
}
