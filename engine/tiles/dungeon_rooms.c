// Chooses the rooms, and grows the dungeon by putting each beside an earlier one.
#include "tiles/dungeon_local.h"

#include <stdlib.h>

#define TRIES_PER_PARENT 8

// A pose is three bits: swap x and z, mirror x, mirror z.
#define POSE_COUNT 8

typedef struct Growth {
    TarnPlanning *planning;
    TarnRandom random;
    TarnRoomShape *shapes; // of each template
    uint32_t uses[TARN_MAX_DUNGEON_ITEMS];
    uint32_t poses[TARN_MAX_DUNGEON_ROOMS];
    uint32_t generations[TARN_MAX_DUNGEON_ROOMS];
    int32_t reach; // how far from the start a room may lie, which keeps the grid small
} Growth;

static bool is_available(const Growth *growth, uint32_t index, TarnRoomRole role) {
    const TarnRoomTemplate *room = &growth->planning->design->templates.items[index];
    return room->role == role && growth->shapes[index].width > 0 &&
           (room->max_count == 0 || growth->uses[index] < room->max_count);
}

static int32_t choose_template(Growth *growth, TarnRoomRole role) {
    const TarnDungeonDesign *design = growth->planning->design;
    int32_t chosen = -1;
    float total = 0;
    for (uint32_t i = 0; i < design->templates.count; i++) {
        float weight = design->templates.items[i].weight;
        if (weight > 0 && is_available(growth, i, role)) {
            total += weight;
            chosen = tarn_planning_chance(&growth->random, weight / total) ? (int32_t)i : chosen;
        }
    }
    if (chosen >= 0) {
        growth->uses[chosen]++;
    }
    return chosen;
}

static void choose_templates(Growth *growth, TarnPlanRoom *rooms, uint32_t count) {
    const TarnDungeonDesign *design = growth->planning->design;
    rooms[0].from_template = choose_template(growth, TARN_ROOM_START);
    rooms[count - 1].from_template = choose_template(growth, TARN_ROOM_EXIT);
    uint32_t next = 1;
    for (uint32_t i = 0; i < design->templates.count; i++) {
        while (next < count - 1 && growth->uses[i] < design->templates.items[i].min_count &&
               is_available(growth, i, TARN_ROOM_ANY)) {
            rooms[next++].from_template = (int32_t)i;
            growth->uses[i]++;
        }
    }
    for (; next < count - 1; next++) {
        bool is_drawn = tarn_planning_chance(&growth->random, design->template_share);
        rooms[next].from_template = is_drawn ? choose_template(growth, TARN_ROOM_ANY) : -1;
    }
    for (uint32_t i = count - 2; i > 1; i--) {
        uint32_t other = 1 + tarn_random_below(&growth->random, i);
        TarnPlanRoom kept = rooms[i];
        rooms[i] = rooms[other];
        rooms[other] = kept;
    }
}

static void choose_size(Growth *growth, TarnPlanRoom *room, uint32_t *pose) {
    const TarnDungeonDesign *design = growth->planning->design;
    if (room->from_template < 0) {
        int32_t low = (int32_t)design->min_room_size;
        room->width = tarn_planning_between(&growth->random, low, (int32_t)design->max_room_size);
        room->depth = tarn_planning_between(&growth->random, low, (int32_t)design->max_room_size);
        return;
    }
    const TarnRoomShape *shape = &growth->shapes[room->from_template];
    *pose = design->templates.items[room->from_template].turns ? tarn_random_below(&growth->random, POSE_COUNT) : 0;
    room->width = *pose & 1 ? shape->depth : shape->width;
    room->depth = *pose & 1 ? shape->width : shape->depth;
}

static bool are_apart(const TarnPlanRoom *a, const TarnPlanRoom *b) {
    return a->corner.x + a->width + TARN_ROOM_GAP <= b->corner.x ||
           b->corner.x + b->width + TARN_ROOM_GAP <= a->corner.x ||
           a->corner.z + a->depth + TARN_ROOM_GAP <= b->corner.z ||
           b->corner.z + b->depth + TARN_ROOM_GAP <= a->corner.z;
}

static bool try_beside(Growth *growth, uint32_t index, uint32_t parent_index) {
    const TarnDungeonDesign *design = growth->planning->design;
    TarnPlanRoom *rooms = growth->planning->plan.rooms.items;
    TarnPlanRoom *room = &rooms[index];
    const TarnPlanRoom *parent = &rooms[parent_index];
    TarnRandom *random = &growth->random;
    TarnGridPoint way = tarn_grid_steps[tarn_random_below(random, 4)];
    int32_t gap =
        TARN_ROOM_GAP + (int32_t)(design->corridor_width - 1 + tarn_random_below(random, design->spacing + 1));
    int32_t x = tarn_planning_between(random, -room->width / 2, parent->width - room->width / 2 - 1);
    int32_t z = tarn_planning_between(random, -room->depth / 2, parent->depth - room->depth / 2 - 1);
    room->corner.x = parent->corner.x + (way.x > 0 ? parent->width + gap : way.x < 0 ? -room->width - gap : x);
    room->corner.z = parent->corner.z + (way.z > 0 ? parent->depth + gap : way.z < 0 ? -room->depth - gap : z);
    bool fits = abs(room->corner.x) <= growth->reach && abs(room->corner.z) <= growth->reach;
    for (uint32_t i = 0; fits && i < index; i++) {
        fits = are_apart(room, &rooms[i]);
    }
    return fits;
}

// Of the rooms that have not been tried.
static uint32_t deepest_room(const Growth *growth, uint32_t count, const bool *tried) {
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < count; i++) {
        deepest = !tried[i] && growth->generations[i] >= growth->generations[deepest] ? i : deepest;
    }
    return deepest;
}

// The outermost rooms always have a free side, so this ends once the reach has grown.
static void place(Growth *growth, uint32_t index) {
    const TarnDungeonDesign *design = growth->planning->design;
    bool goes_deep = tarn_planning_chance(&growth->random, design->winding) || index == design->rooms - 1;
    bool tried[TARN_MAX_DUNGEON_ROOMS] = {0};
    for (uint32_t round = 0;; round++) {
        uint32_t parent =
            goes_deep && round < index ? deepest_room(growth, index, tried) : tarn_random_below(&growth->random, index);
        tried[parent] = true;
        for (uint32_t i = 0; i < TRIES_PER_PARENT; i++) {
            if (try_beside(growth, index, parent)) {
                growth->planning->parents[index] = parent;
                growth->generations[index] = growth->generations[parent] + 1;
                return;
            }
        }
        growth->reach += round >= index;
    }
}

static void make_grid(TarnDungeonPlan *plan) {
    TarnGridPoint low = {0};
    for (uint32_t i = 0; i < plan->rooms.count; i++) {
        TarnGridPoint corner = plan->rooms.items[i].corner;
        low = (TarnGridPoint){corner.x < low.x ? corner.x : low.x, corner.z < low.z ? corner.z : low.z};
    }
    for (uint32_t i = 0; i < plan->rooms.count; i++) {
        TarnPlanRoom *room = &plan->rooms.items[i];
        room->corner.x += TARN_ROOM_GAP - low.x;
        room->corner.z += TARN_ROOM_GAP - low.z;
        int32_t right = room->corner.x + room->width + TARN_ROOM_GAP;
        int32_t bottom = room->corner.z + room->depth + TARN_ROOM_GAP;
        plan->width = right > plan->width ? right : plan->width;
        plan->depth = bottom > plan->depth ? bottom : plan->depth;
    }
    plan->cells = TARN_NEW_ARRAY(TarnPlanCell, plan->width * plan->depth);
    for (int32_t i = 0; i < plan->width * plan->depth; i++) {
        plan->cells[i] = (TarnPlanCell){.room = -1, .distance = UINT32_MAX};
    }
}

static char symbol_at(const Growth *growth, uint32_t index, int32_t x, int32_t z) {
    const TarnPlanRoom *room = &growth->planning->plan.rooms.items[index];
    if (x < 0 || z < 0 || x >= room->width || z >= room->depth) {
        return TARN_SYMBOL_WALL;
    }
    if (room->from_template < 0) {
        return TARN_SYMBOL_FLOOR;
    }
    uint32_t pose = growth->poses[index];
    x = pose & 2 ? room->width - 1 - x : x;
    z = pose & 4 ? room->depth - 1 - z : z;
    return growth->shapes[room->from_template].symbols[pose & 1 ? x : z][pose & 1 ? z : x];
}

// Also claims the ring around the floor, which corridors keep out of.
static void stamp(const Growth *growth, uint32_t index) {
    TarnDungeonPlan *plan = &growth->planning->plan;
    TarnPlanRoom *room = &plan->rooms.items[index];
    int32_t best = INT32_MAX;
    for (int32_t z = -1; z <= room->depth; z++) {
        for (int32_t x = -1; x <= room->width; x++) {
            TarnGridPoint point = {room->corner.x + x, room->corner.z + z};
            TarnPlanCell *cell = tarn_plan_cell(plan, point);
            char symbol = symbol_at(growth, index, x, z);
            cell->room = (int16_t)index;
            if (symbol == TARN_SYMBOL_WALL) {
                continue;
            }
            cell->ground = TARN_GROUND_FLOOR;
            cell->symbol = (char)(symbol == TARN_SYMBOL_FLOOR ? 0 : symbol);
            int32_t off_center = abs(2 * x + 1 - room->width) + abs(2 * z + 1 - room->depth);
            int32_t rank = symbol == TARN_SYMBOL_CENTER ? -1 : off_center + (cell->symbol ? 4 * TARN_MAX_ROOM_SIZE : 0);
            if (rank < best) {
                best = rank;
                room->center = point;
            }
        }
    }
}

void tarn_plan_rooms(TarnPlanning *planning) {
    const TarnDungeonDesign *design = planning->design;
    TarnDungeonPlan *plan = &planning->plan;
    Growth growth = {.planning = planning,
                     .random = tarn_planning_stream(planning, "rooms"),
                     .shapes = TARN_NEW_ARRAY(TarnRoomShape, design->templates.count + 1)};
    for (uint32_t i = 0; i < design->templates.count; i++) {
        growth.shapes[i] = tarn_room_shape(&design->templates.items[i]);
    }
    for (uint32_t i = 0; i < design->rooms; i++) {
        tarn_array_push(&plan->rooms, (TarnPlanRoom){0});
    }
    choose_templates(&growth, plan->rooms.items, design->rooms);
    int32_t area = 0;
    int32_t padding = TARN_ROOM_GAP + (int32_t)(design->corridor_width + design->spacing / 2);
    for (uint32_t i = 0; i < design->rooms; i++) {
        TarnPlanRoom *room = &plan->rooms.items[i];
        choose_size(&growth, room, &growth.poses[i]);
        area += (room->width + padding) * (room->depth + padding);
    }
    growth.reach = (int32_t)(sqrtf((float)area) * 0.8f);
    for (uint32_t i = 1; i < design->rooms; i++) {
        place(&growth, i);
    }
    make_grid(plan);
    for (uint32_t i = 0; i < design->rooms; i++) {
        stamp(&growth, i);
    }
    tarn_free(growth.shapes);
}
