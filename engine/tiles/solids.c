#include "tiles/solids.h"

#define TOLERANCE 1e-3f
#define THINNEST_BOX 0.01f

static const TarnCollider as_hull = {.shape = TARN_COLLIDER_CONVEX};

// A prefab that Play spawns has its own colliders.
static bool is_solid(const TarnPlacedTile *tile) {
    return tile->collision == TARN_TILE_CELL ||
           (tile->collision != TARN_TILE_NONE && !tile->shape->live && tile->shape->solids.count > 0);
}

int64_t tarn_solids_digest(const TarnTileFollower *follower) {
    TarnHasher hasher = {0};
    bool any = false;
    for (uint32_t i = 0; follower->settings.collide && i < follower->placed.count; i++) {
        const TarnPlacedTile *tile = &follower->placed.items[i];
        if (is_solid(tile)) {
            tarn_hasher_add(&hasher, &tile->shape->signature, sizeof(TarnId));
            tarn_hasher_add(&hasher, &tile->matrix, sizeof tile->matrix);
            tarn_hasher_add(&hasher, &tile->collision, sizeof tile->collision);
            tarn_hasher_add(&hasher, &follower->seen->cell_size, sizeof(TarnVec3));
            any = true;
        }
    }
    // Small enough for JSON to hold exactly.
    return any ? (int64_t)(tarn_hasher_finish(&hasher).low >> 12) + 1 : 0;
}

typedef struct Slab {
    bool present;
    float bottom;
    float top;
} Slab;

typedef struct Merger {
    const TarnTileGrid *grid;
    TarnCell origin;
    TarnCompoundItems *items;
    Slab slabs[TARN_CHUNK_CELLS];
} Merger;

static TarnMat4 matrix_of_box(TarnAabb box) {
    TarnVec3 size =
        tarn_vec3_max(tarn_vec3_subtract(box.max, box.min), tarn_vec3(THINNEST_BOX, THINNEST_BOX, THINNEST_BOX));
    return tarn_mat4_compose(tarn_aabb_center(box), TARN_QUAT_IDENTITY, size);
}

static TarnAabb cell_box(const Merger *merger, uint32_t index) {
    TarnVec3 size = merger->grid->cell_size;
    TarnVec3 floor = tarn_grid_position(merger->grid, tarn_chunk_cell(merger->origin, index));
    TarnVec3 least = {floor.x - size.x / 2, floor.y, floor.z - size.z / 2};
    return (TarnAabb){least, tarn_vec3_add(least, size)};
}

static bool is_near(float a, float b) {
    return fabsf(a - b) < TOLERANCE;
}

static void add_box(Merger *merger, uint32_t index, TarnMat4 matrix) {
    const float *m = matrix.m;
    bool aligned = is_near(m[1], 0) && is_near(m[9], 0) && (is_near(m[0], 0) || is_near(m[2], 0));
    TarnAabb box = tarn_aabb_transform((TarnAabb){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}}, &matrix);
    TarnAabb cell = cell_box(merger, index);
    Slab *slab = &merger->slabs[index];
    if (aligned && is_near(box.min.x, cell.min.x) && is_near(box.max.x, cell.max.x) && is_near(box.min.z, cell.min.z) &&
        is_near(box.max.z, cell.max.z) &&
        (!slab->present || (box.min.y < slab->top + TOLERANCE && box.max.y > slab->bottom - TOLERANCE))) {
        *slab = slab->present ? (Slab){true, tarn_min(slab->bottom, box.min.y), tarn_max(slab->top, box.max.y)}
                              : (Slab){true, box.min.y, box.max.y};
    } else {
        tarn_array_push(merger->items, (TarnCompoundItem){.matrix = matrix, .collider = &tarn_unit_box});
    }
}

static void add_tile(Merger *merger, const TarnPlacedTile *tile) {
    const TarnTileShape *shape = tile->shape;
    bool drawn = shape->pieces.count > 0;
    if (tile->collision == TARN_TILE_CELL) {
        add_box(merger, tile->index, matrix_of_box(cell_box(merger, tile->index)));
    } else if (tile->collision == TARN_TILE_BOX && drawn) {
        TarnMat4 box = matrix_of_box(shape->bounds);
        add_box(merger, tile->index, tarn_mat4_multiply(&tile->matrix, &box));
    } else if (tile->collision == TARN_TILE_CONVEX && drawn) {
        tarn_array_push(merger->items,
                        (TarnCompoundItem){tile->matrix, &as_hull, NULL, shape->pieces.items, shape->pieces.count});
    } else {
        for (uint32_t i = 0; i < shape->solids.count; i++) {
            TarnCompoundItem item = shape->solids.items[i];
            item.matrix = tarn_mat4_multiply(&tile->matrix, &item.matrix);
            if (item.collider == &tarn_unit_box) {
                add_box(merger, tile->index, item.matrix);
            } else {
                tarn_array_push(merger->items, item);
            }
        }
    }
}

static bool all_match(const Slab *slabs, uint32_t count, Slab slab) {
    for (uint32_t i = 0; i < count; i++) {
        if (!slabs[i].present || !is_near(slabs[i].bottom, slab.bottom) || !is_near(slabs[i].top, slab.top)) {
            return false;
        }
    }
    return true;
}

// As wide as it can be, and then as deep.
static void merge_from(Merger *merger, uint32_t first) {
    Slab slab = merger->slabs[first];
    uint32_t width = 1;
    while ((first + width) % TARN_CHUNK_SIDE != 0 && all_match(&merger->slabs[first + width], 1, slab)) {
        width++;
    }
    uint32_t row = first;
    for (; row < TARN_CHUNK_CELLS && all_match(&merger->slabs[row], width, slab); row += TARN_CHUNK_SIDE) {
        for (uint32_t i = 0; i < width; i++) {
            merger->slabs[row + i].present = false;
        }
    }
    TarnAabb box = {cell_box(merger, first).min, cell_box(merger, row - TARN_CHUNK_SIDE + width - 1).max};
    box.min.y = slab.bottom;
    box.max.y = slab.top;
    tarn_array_push(merger->items, (TarnCompoundItem){.matrix = matrix_of_box(box), .collider = &tarn_unit_box});
}

void tarn_solids_list(const TarnTileFollower *follower, TarnCell origin, TarnCompoundItems *items) {
    Merger merger = {.grid = follower->seen, .origin = origin, .items = items};
    for (uint32_t i = 0; i < follower->placed.count; i++) {
        if (is_solid(&follower->placed.items[i])) {
            add_tile(&merger, &follower->placed.items[i]);
        }
    }
    for (uint32_t index = 0; index < TARN_CHUNK_CELLS; index++) {
        if (merger.slabs[index].present) {
            merge_from(&merger, index);
        }
    }
}
