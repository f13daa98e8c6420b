#include "tiles/grid.h"

#include "core/text.h"

#include <stdatomic.h>
#include <string.h>

// A point that rounding has put just under a floor still stands on it.
#define FLOOR_TOLERANCE 1e-3f

void tarn_grid_touch(TarnTileGrid *grid) {
    static _Atomic uint64_t revisions;
    grid->revision = atomic_fetch_add_explicit(&revisions, 1, memory_order_relaxed) + 1;
}

TarnTileGrid *tarn_grid_create(void) {
    TarnTileGrid *grid = TARN_NEW(TarnTileGrid);
    grid->cell_size = (TarnVec3){1, 1, 1};
    tarn_grid_touch(grid);
    return grid;
}

static TarnTileChunk *add_chunk(TarnTileGrid *grid, TarnTileLayer *layer, TarnCell origin) {
    tarn_map_put(&layer->positions, tarn_cell_key(origin), layer->chunks.count);
    tarn_array_push(&layer->chunks, (TarnTileChunk){.origin = origin});
    grid->chunk_count++;
    return &layer->chunks.items[layer->chunks.count - 1];
}

TarnTileGrid *tarn_grid_copy(const TarnTileGrid *grid) {
    TarnTileGrid *copy = TARN_NEW(TarnTileGrid);
    *copy = (TarnTileGrid){.cell_size = grid->cell_size, .seed = grid->seed, .revision = grid->revision};
    for (uint32_t i = 0; i < grid->palette.count; i++) {
        tarn_array_push(&copy->palette, grid->palette.items[i]);
    }
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        const TarnTileLayer *from = &grid->layers.items[i];
        TarnTileLayer layer = {.name = from->name, .hidden = from->hidden};
        for (uint32_t j = 0; j < from->chunks.count; j++) {
            if (from->chunks.items[j].count > 0) {
                *add_chunk(copy, &layer, from->chunks.items[j].origin) = from->chunks.items[j];
            }
        }
        tarn_array_push(&copy->layers, layer);
    }
    return copy;
}

void tarn_grid_clear_layer(TarnTileGrid *grid, uint32_t layer) {
    TarnTileLayer *cleared = &grid->layers.items[layer];
    grid->chunk_count -= cleared->chunks.count;
    tarn_array_free(&cleared->chunks);
    tarn_map_free(&cleared->positions);
    tarn_grid_touch(grid);
}

void tarn_grid_destroy(TarnTileGrid *grid) {
    if (!grid) {
        return;
    }
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        tarn_grid_clear_layer(grid, i);
    }
    tarn_array_free(&grid->layers);
    tarn_array_free(&grid->palette);
    tarn_free(grid);
}

int32_t tarn_grid_find_tile(const TarnTileGrid *grid, const char *name, TarnError *error) {
    for (uint32_t i = 0; i < grid->palette.count; i++) {
        if (tarn_text_equal(grid->palette.items[i].name, name)) {
            return (int32_t)i;
        }
    }
    TarnSuggestion suggestion = {.typed = name ? name : ""};
    for (uint32_t i = 0; error && i < grid->palette.count; i++) {
        tarn_suggestion_offer(&suggestion, grid->palette.items[i].name);
    }
    tarn_fail(error, "the palette has no tile \"%s\"%s", suggestion.typed, suggestion.hint);
    return -1;
}

int32_t tarn_grid_find_layer(const TarnTileGrid *grid, const char *name, TarnError *error) {
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        if (!name || tarn_text_equal(grid->layers.items[i].name, name)) {
            return (int32_t)i;
        }
    }
    TarnSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; error && i < grid->layers.count; i++) {
        tarn_suggestion_offer(&suggestion, grid->layers.items[i].name);
    }
    if (name) {
        tarn_fail(error, "the map has no layer \"%s\"%s", name, suggestion.hint);
    } else {
        tarn_fail(error, "the map has no layers");
    }
    return -1;
}

static bool check_length(const char *name, const char *kind, TarnError *error) {
    size_t length = name ? strlen(name) : 0;
    return (length > 0 && length <= TARN_MAX_TILE_NAME) ||
           tarn_fail(error, "the name of a %s has 1 to %d bytes", kind, TARN_MAX_TILE_NAME);
}

bool tarn_tile_name_check(const char *name, TarnError *error) {
    if (!check_length(name, "tile", error)) {
        return false;
    }
    bool plain = strcmp(name, ".") != 0;
    for (const char *letter = name; plain && *letter; letter++) {
        plain = (unsigned char)*letter > ' ' && !strchr("\"\\/*@", *letter);
    }
    return plain || tarn_fail(error, "\"%s\" cannot name a tile: use no space, quote, slash, * or @", name);
}

int32_t tarn_grid_put_tile(TarnTileGrid *grid, const TarnTile *tile, TarnError *error) {
    if (!tarn_tile_name_check(tile->name, error)) {
        return -1;
    }
    TarnTile stored = *tile;
    stored.name = tarn_text_intern(tile->name);
    int32_t position = tarn_grid_find_tile(grid, tile->name, NULL);
    if (position < 0 && grid->palette.count == TARN_MAX_TILES) {
        tarn_fail(error, "a palette has at most %d tiles", TARN_MAX_TILES);
        return -1;
    }
    if (position < 0) {
        position = (int32_t)grid->palette.count;
        tarn_array_push(&grid->palette, stored);
    }
    grid->palette.items[position] = stored;
    tarn_grid_touch(grid);
    return position;
}

static uint64_t digest_of(uint32_t index, TarnCellValue value) {
    return value ? tarn_random_next(&(TarnRandom){(uint64_t)index << 16 | value}) : 0;
}

static void store(TarnTileChunk *chunk, uint32_t index, TarnCellValue value) {
    TarnCellValue before = chunk->cells[index];
    chunk->digest ^= digest_of(index, before) ^ digest_of(index, value);
    chunk->count = chunk->count + (value != 0) - (before != 0);
    chunk->cells[index] = value;
}

void tarn_grid_remove_tile(TarnTileGrid *grid, uint32_t tile) {
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        TarnTileLayer *layer = &grid->layers.items[i];
        for (uint32_t j = 0; j < layer->chunks.count; j++) {
            TarnTileChunk *chunk = &layer->chunks.items[j];
            for (uint32_t index = 0; index < TARN_CHUNK_CELLS; index++) {
                TarnCellValue value = chunk->cells[index];
                uint32_t held = tarn_cell_tile(value);
                if (value && held >= tile) {
                    store(chunk, index, held == tile ? 0 : tarn_cell_value(held - 1, tarn_cell_turns(value)));
                }
            }
        }
    }
    tarn_array_remove(&grid->palette, tile);
    tarn_grid_touch(grid);
}

int32_t tarn_grid_put_layer(TarnTileGrid *grid, const char *name, TarnError *error) {
    if (!check_length(name, "layer", error)) {
        return -1;
    }
    int32_t position = tarn_grid_find_layer(grid, name, NULL);
    if (position >= 0) {
        return position;
    }
    if (grid->layers.count == TARN_MAX_TILE_LAYERS) {
        tarn_fail(error, "a map has at most %d layers", TARN_MAX_TILE_LAYERS);
        return -1;
    }
    tarn_array_push(&grid->layers, (TarnTileLayer){.name = tarn_text_intern(name)});
    tarn_grid_touch(grid);
    return (int32_t)grid->layers.count - 1;
}

void tarn_grid_remove_layer(TarnTileGrid *grid, uint32_t layer) {
    tarn_grid_clear_layer(grid, layer);
    tarn_array_remove(&grid->layers, layer);
}

static TarnTileChunk *find_chunk(const TarnTileLayer *layer, TarnCell cell) {
    const uint64_t *position = tarn_map_find(&layer->positions, tarn_chunk_key(cell));
    return position ? &layer->chunks.items[*position] : NULL;
}

const TarnTileChunk *tarn_grid_chunk(const TarnTileGrid *grid, uint32_t layer, TarnCell cell) {
    return layer < grid->layers.count ? find_chunk(&grid->layers.items[layer], cell) : NULL;
}

TarnCellValue tarn_grid_get(const TarnTileGrid *grid, uint32_t layer, TarnCell cell) {
    const TarnTileChunk *chunk = tarn_grid_chunk(grid, layer, cell);
    return chunk ? chunk->cells[tarn_chunk_index(cell)] : 0;
}

static void drop_empty_chunks(TarnTileGrid *grid) {
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        TarnTileLayer *layer = &grid->layers.items[i];
        for (uint32_t j = layer->chunks.count; j-- > 0;) {
            TarnTileChunk *chunk = &layer->chunks.items[j];
            if (chunk->count == 0) {
                TarnId key = tarn_cell_key(chunk->origin);
                *chunk = layer->chunks.items[--layer->chunks.count];
                tarn_map_put(&layer->positions, tarn_cell_key(chunk->origin), j);
                tarn_map_remove(&layer->positions, key);
                grid->chunk_count--;
            }
        }
    }
}

bool tarn_grid_set(TarnTileGrid *grid, uint32_t layer, TarnCell cell, TarnCellValue value, TarnError *error) {
    if (!tarn_cell_is_in_reach(cell)) {
        return tarn_fail(error, "the cell [%d, %d, %d] is out of reach: a map goes from %d to %d", cell.x, cell.y,
                         cell.z, -TARN_CELL_REACH, TARN_CELL_REACH - 1);
    }
    TarnTileChunk *chunk = find_chunk(&grid->layers.items[layer], cell);
    if (value == (chunk ? chunk->cells[tarn_chunk_index(cell)] : 0)) {
        return true;
    }
    if (!chunk && grid->chunk_count == TARN_MAX_TILE_CHUNKS) {
        drop_empty_chunks(grid);
    }
    if (!chunk && grid->chunk_count == TARN_MAX_TILE_CHUNKS) {
        return tarn_fail(error, "a map has at most %d chunks of %d by %d cells", TARN_MAX_TILE_CHUNKS, TARN_CHUNK_SIDE,
                         TARN_CHUNK_SIDE);
    }
    store(chunk ? chunk : add_chunk(grid, &grid->layers.items[layer], tarn_chunk_origin(cell)), tarn_chunk_index(cell),
          value);
    tarn_grid_touch(grid);
    return true;
}

static void widen(int32_t value, int32_t *least, int32_t *most) {
    *least = value < *least ? value : *least;
    *most = value > *most ? value : *most;
}

bool tarn_grid_bounds(const TarnTileGrid *grid, TarnCell *least, TarnCell *most) {
    *least = (TarnCell){INT32_MAX, INT32_MAX, INT32_MAX};
    *most = (TarnCell){INT32_MIN, INT32_MIN, INT32_MIN};
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        const TarnTileLayer *layer = &grid->layers.items[i];
        for (uint32_t j = 0; j < layer->chunks.count; j++) {
            const TarnTileChunk *chunk = &layer->chunks.items[j];
            for (uint32_t index = 0; index < TARN_CHUNK_CELLS; index++) {
                if (chunk->cells[index]) {
                    TarnCell cell = tarn_chunk_cell(chunk->origin, index);
                    widen(cell.x, &least->x, &most->x);
                    widen(cell.y, &least->y, &most->y);
                    widen(cell.z, &least->z, &most->z);
                }
            }
        }
    }
    return least->x <= most->x;
}

uint64_t tarn_grid_cell_count(const TarnTileGrid *grid) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < grid->layers.count; i++) {
        for (uint32_t j = 0; j < grid->layers.items[i].chunks.count; j++) {
            count += grid->layers.items[i].chunks.items[j].count;
        }
    }
    return count;
}

TarnVec3 tarn_grid_position(const TarnTileGrid *grid, TarnCell cell) {
    return tarn_vec3_multiply(grid->cell_size, (TarnVec3){(float)cell.x + 0.5f, (float)cell.y, (float)cell.z + 0.5f});
}

// Bounded, but beyond the reach, so that a far point is in no cell that can hold a tile.
static int32_t whole_cells(float cells) {
    return isnan(cells) ? 2 * TARN_CELL_REACH
                        : (int32_t)floorf(tarn_clamp(cells, -2 * TARN_CELL_REACH, 2 * TARN_CELL_REACH));
}

TarnCell tarn_grid_cell_at(const TarnTileGrid *grid, TarnVec3 position) {
    TarnVec3 size = grid->cell_size;
    return (TarnCell){whole_cells(position.x / size.x), whole_cells(position.y / size.y + FLOOR_TOLERANCE),
                      whole_cells(position.z / size.z)};
}
