// Finds the part of a room template that can be walked.
#include "tiles/dungeon_plan.h"

#include <string.h>

#define SIZE TARN_MAX_ROOM_SIZE

typedef struct Patch {
    TarnGridPoint cells[SIZE * SIZE];
    uint32_t count;
} Patch;

static void join(Patch *patch, const TarnRoomTemplate *room, bool seen[SIZE][SIZE], TarnGridPoint point) {
    if (tarn_room_template_at(room, point.x, point.z) != TARN_SYMBOL_WALL && !seen[point.z][point.x]) {
        seen[point.z][point.x] = true;
        patch->cells[patch->count++] = point;
    }
}

static void find_largest_patch(const TarnRoomTemplate *room, Patch *largest) {
    bool seen[SIZE][SIZE] = {0};
    Patch patch;
    for (int32_t index = 0; index < SIZE * SIZE; index++) {
        patch.count = 0;
        join(&patch, room, seen, (TarnGridPoint){index % SIZE, index / SIZE});
        for (uint32_t i = 0; i < patch.count; i++) {
            for (uint32_t heading = 0; heading < 4; heading++) {
                join(&patch, room, seen, tarn_grid_step(patch.cells[i], heading));
            }
        }
        if (patch.count > largest->count) {
            *largest = patch;
        }
    }
}

TarnRoomShape tarn_room_shape(const TarnRoomTemplate *room) {
    Patch patch = {0};
    find_largest_patch(room, &patch);
    TarnRoomShape shape = {.corner = patch.cells[0]};
    memset(shape.symbols, TARN_SYMBOL_WALL, sizeof shape.symbols);
    for (uint32_t i = 0; i < patch.count; i++) {
        shape.corner.x = patch.cells[i].x < shape.corner.x ? patch.cells[i].x : shape.corner.x;
    }
    for (uint32_t i = 0; i < patch.count; i++) {
        int32_t x = patch.cells[i].x - shape.corner.x;
        int32_t z = patch.cells[i].z - shape.corner.z;
        shape.symbols[z][x] = tarn_room_template_at(room, patch.cells[i].x, patch.cells[i].z);
        shape.width = x >= shape.width ? x + 1 : shape.width;
        shape.depth = z >= shape.depth ? z + 1 : shape.depth;
    }
    return shape;
}
