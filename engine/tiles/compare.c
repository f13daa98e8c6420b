// Differences between two grids.
#include "ecs/value.h"
#include "tiles/grid.h"

#include <string.h>

int tarn_cell_compare(TarnCell a, TarnCell b) {
    if (a.y != b.y) {
        return a.y < b.y ? -1 : 1;
    }
    if (a.z != b.z) {
        return a.z < b.z ? -1 : 1;
    }
    return a.x < b.x ? -1 : a.x > b.x;
}

bool tarn_grid_same_structure(const TarnTileGrid *a, const TarnTileGrid *b) {
    bool same = a->cell_size.x == b->cell_size.x && a->cell_size.y == b->cell_size.y &&
                a->cell_size.z == b->cell_size.z && a->seed == b->seed && a->palette.count == b->palette.count &&
                a->layers.count == b->layers.count;
    for (uint32_t i = 0; same && i < a->layers.count; i++) {
        same = a->layers.items[i].name == b->layers.items[i].name &&
               a->layers.items[i].hidden == b->layers.items[i].hidden;
    }
    for (uint32_t i = 0; same && i < a->palette.count; i++) {
        same = a->palette.items[i].name == b->palette.items[i].name &&
               tarn_struct_equal(&tarn_tile_struct, &a->palette.items[i], &b->palette.items[i]);
    }
    return same;
}

typedef struct Difference {
    TarnCell cell;
    TarnCellValue value;
} Difference;

typedef TARN_ARRAY(Difference) Differences;

static void compare_chunks(const TarnTileChunk *before, const TarnTileChunk *after, Differences *differences) {
    if ((before ? before->digest : 0) == (after ? after->digest : 0)) {
        return;
    }
    for (uint32_t index = 0; index < TARN_CHUNK_CELLS; index++) {
        TarnCellValue value = after ? after->cells[index] : 0;
        if (value != (before ? before->cells[index] : 0)) {
            tarn_array_push(differences, (Difference){tarn_chunk_cell((after ? after : before)->origin, index), value});
        }
    }
}

void tarn_grid_compare(const TarnTileGrid *before, const TarnTileGrid *after, TarnCellVisitor visit, void *context) {
    Differences differences = {0};
    for (uint32_t layer = 0; layer < after->layers.count; layer++) {
        const TarnTileLayer *old = &before->layers.items[layer];
        for (uint32_t i = 0; i < old->chunks.count; i++) {
            compare_chunks(&old->chunks.items[i], tarn_grid_chunk(after, layer, old->chunks.items[i].origin),
                           &differences);
        }
        for (uint32_t i = 0; i < after->layers.items[layer].chunks.count; i++) {
            const TarnTileChunk *chunk = &after->layers.items[layer].chunks.items[i];
            if (!tarn_grid_chunk(before, layer, chunk->origin)) {
                compare_chunks(NULL, chunk, &differences);
            }
        }
        for (uint32_t i = 0; i < differences.count; i++) {
            visit(context, layer, differences.items[i].cell, differences.items[i].value);
        }
        differences.count = 0;
    }
    tarn_array_free(&differences);
}

void tarn_grid_hash(const TarnTileGrid *grid, TarnHasher *hasher) {
    tarn_hasher_add(hasher, &grid->cell_size, sizeof grid->cell_size);
    tarn_hasher_add(hasher, &grid->seed, sizeof grid->seed);
    for (uint32_t i = 0; i < grid->palette.count; i++) {
        tarn_hasher_add_text(hasher, grid->palette.items[i].name);
        tarn_struct_hash(&tarn_tile_struct, &grid->palette.items[i], hasher);
    }
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        const TarnTileLayer *layer = &grid->layers.items[i];
        // A sum, since the order of chunks is that of past edits.
        uint64_t sum = 0;
        for (uint32_t j = 0; j < layer->chunks.count; j++) {
            const TarnTileChunk *chunk = &layer->chunks.items[j];
            sum += chunk->count ? tarn_hash_pair(tarn_cell_key(chunk->origin), tarn_number_key(chunk->digest)).low : 0;
        }
        tarn_hasher_add_text(hasher, layer->name);
        tarn_hasher_add(hasher, &sum, sizeof sum);
    }
}
