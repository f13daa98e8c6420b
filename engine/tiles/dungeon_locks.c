// Locks doorways that have no way around, and puts each key where the player can get before its door.
//
// It works on the corridors as they were dug, where any two may have met: regions are nodes, and doorways edges.
#include "tiles/dungeon_local.h"

#include <stdlib.h>
#include <string.h>

typedef struct Gate {
    uint32_t room;
    uint32_t corridor;
    bool closed;
    uint32_t rooms_behind; // 0 if there is a way around
    bool guards_exit;
} Gate;

typedef struct Locking {
    TarnPlanning *planning;
    Gate *gates; // for each doorway
    uint32_t count;
    bool *reached; // for each region
} Locking;

// Returns how many rooms are out of reach. The gates were opened from the start outward, so few sweeps are needed.
static uint32_t flood(Locking *locking) {
    bool *reached = locking->reached;
    memset(reached, 0, locking->planning->region_count);
    reached[0] = true;
    uint32_t missing = locking->planning->plan.rooms.count - 1;
    for (bool grew = true; grew;) {
        grew = false;
        for (const Gate *gate = locking->gates; gate < locking->gates + locking->count; gate++) {
            if (!gate->closed && reached[gate->room] != reached[gate->corridor]) {
                missing -= !reached[gate->room];
                reached[gate->room] = reached[gate->corridor] = grew = true;
            }
        }
    }
    return missing;
}

static void survey(Locking *locking) {
    const TarnPlanning *planning = locking->planning;
    for (uint32_t i = 0; i < locking->count; i++) {
        TarnDoorway doorway = planning->doorways.items[i];
        const TarnPlanCell *cell = tarn_plan_cell(&planning->plan, doorway.cell);
        locking->gates[i] =
            (Gate){.room = (uint32_t)cell->room,
                   .corridor = *tarn_planning_region(planning, tarn_grid_step(doorway.cell, doorway.outward))};
    }
    for (Gate *gate = locking->gates; gate < locking->gates + locking->count; gate++) {
        gate->closed = true;
        uint32_t behind = flood(locking);
        gate->closed = false;
        // Only doors into a room, so that a room lies between any two locks.
        gate->rooms_behind = locking->reached[gate->room] ? 0 : behind;
        gate->guards_exit = !locking->reached[planning->plan.rooms.count - 1];
    }
}

// Those on the way to the exit come first. Among them, the one nearest to cutting off that many rooms.
static void close_gate(Locking *locking, uint32_t rooms_behind) {
    Gate *best = NULL;
    int32_t best_rank = INT32_MAX;
    for (Gate *gate = locking->gates; gate < locking->gates + locking->count; gate++) {
        int32_t rank =
            abs((int32_t)gate->rooms_behind - (int32_t)rooms_behind) + (gate->guards_exit ? 0 : TARN_MAX_DUNGEON_ROOMS);
        if (gate->rooms_behind && !gate->closed && rank < best_rank) {
            best_rank = rank;
            best = gate;
        }
    }
    if (best) {
        best->closed = true;
    }
}

// A side room's lock comes before one that leads on, so that every key is needed.
static uint32_t next_gate(const Locking *locking) {
    uint32_t next = UINT32_MAX;
    for (uint32_t i = 0; i < locking->count; i++) {
        const Gate *gate = &locking->gates[i];
        if (gate->closed && locking->reached[gate->corridor] &&
            (next == UINT32_MAX || locking->gates[next].guards_exit)) {
            next = i;
        }
    }
    return next;
}

// In what the last key opened, and best in a dead end that is far from the door.
static void hide_key(Locking *locking, uint32_t lock, const TarnDoorway *door) {
    TarnDungeonPlan *plan = &locking->planning->plan;
    uint32_t best = 0;
    int32_t best_score = -1;
    for (uint32_t i = 0; i + 1 < plan->rooms.count; i++) {
        const TarnPlanRoom *room = &plan->rooms.items[i];
        int32_t score = abs(room->center.x - door->cell.x) + abs(room->center.z - door->cell.z) +
                        (room->doorways == 1) * (1 << 12) + (i > 0) * (1 << 13);
        if (locking->reached[i] && room->keys == lock - 1 && score > best_score) {
            best_score = score;
            best = i;
        }
    }
    TarnGridPoint cell = plan->rooms.items[best].center;
    // In the first room, the centre is the start's.
    for (uint32_t heading = 0; best == 0 && heading < 4; heading++) {
        TarnGridPoint beside = tarn_grid_step(plan->rooms.items[0].center, heading);
        cell = tarn_plan_cell(plan, beside)->ground == TARN_GROUND_FLOOR ? beside : cell;
    }
    tarn_array_push(&plan->spots, (TarnPlanSpot){.kind = TARN_SPOT_KEY, .cell = cell, .lock = lock});
}

void tarn_plan_locks(TarnPlanning *planning) {
    TarnDungeonPlan *plan = &planning->plan;
    uint32_t wanted = planning->design->locks;
    if (wanted == 0) {
        return;
    }
    Locking locking = {planning, TARN_NEW_ARRAY(Gate, planning->doorways.count), planning->doorways.count,
                       TARN_NEW_ARRAY(bool, planning->region_count)};
    survey(&locking);
    for (uint32_t i = 0; i < wanted; i++) {
        close_gate(&locking, 1 + i * (plan->rooms.count - 1) / wanted);
    }
    while (flood(&locking) > 0) {
        uint32_t next = next_gate(&locking);
        TarnDoorway *door = &planning->doorways.items[next];
        door->lock = ++plan->locks;
        hide_key(&locking, door->lock, door);
        for (uint32_t i = 0; i < plan->rooms.count; i++) {
            plan->rooms.items[i].keys += !locking.reached[i];
        }
        locking.gates[next].closed = false;
    }
    tarn_free(locking.gates);
    tarn_free(locking.reached);
}
