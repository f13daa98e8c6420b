// The data of a tile map: a palette, layers, and cells in chunks. It knows neither worlds nor the asset cache.
#pragma once

#include "core/hash.h"

#include <tarn/tiles.h>

#define TARN_CHUNK_SIDE 16
#define TARN_CHUNK_CELLS (TARN_CHUNK_SIDE * TARN_CHUNK_SIDE)
#define TARN_MAX_TILES 4096
#define TARN_MAX_TILE_LAYERS 64
#define TARN_MAX_TILE_NAME 64
#define TARN_MAX_TILE_CHUNKS 16384
// Each coordinate of a cell lies from minus this to one less than this.
#define TARN_CELL_REACH 32768

typedef enum TarnTileCollision {
    TARN_TILE_MESH,   // its triangles
    TARN_TILE_CONVEX, // their hull
    TARN_TILE_BOX,    // their bounds
    TARN_TILE_CELL,   // the whole cell, whatever is drawn
    TARN_TILE_NONE,
} TarnTileCollision;

// An entry of a palette. It owns nothing, so it copies by assignment.
typedef struct TarnTile {
    const char *name;   // interned; no field of tarn_tile_struct
    TarnAssetRef asset; // a model, a prefab or a recipe; with none, the tile is a block
    TarnColor color;    // of a block; it tints the rest
    float height;       // of a block, in cells; below 0 it hangs under the cell's floor
    TarnVec3 offset;    // in metres, before the cell's turn
    float rotation;     // about +Y
    TarnVec3 scale;
    TarnTileCollision collision;
    bool walkable; // a path may cross its cell; one that is not blocks the cell on all layers
} TarnTile;

extern const TarnStruct tarn_tile_struct;
extern const TarnTile tarn_tile_defaults;

// What a cell holds on one layer: 0 for nothing.
typedef uint16_t TarnCellValue;

// `tile` is a position in the palette; `turns` are quarter turns about +Y.
static inline TarnCellValue tarn_cell_value(uint32_t tile, uint32_t turns) {
    return (TarnCellValue)((tile + 1) << 2 | (turns & 3));
}

static inline uint32_t tarn_cell_tile(TarnCellValue value) {
    return (uint32_t)(value >> 2) - 1;
}

static inline uint32_t tarn_cell_turns(TarnCellValue value) {
    return value & 3u;
}

// A square of cells on one level of one layer, x first. One that has been emptied stays.
typedef struct TarnTileChunk {
    TarnCell origin;
    uint32_t count;  // of cells that hold something
    uint64_t digest; // of its cells' values
    TarnCellValue cells[TARN_CHUNK_CELLS];
} TarnTileChunk;

typedef struct TarnTileLayer {
    const char *name; // interned
    bool hidden;      // in the editor; a game has all layers
    TARN_ARRAY(TarnTileChunk) chunks;
    TarnMap positions; // by tarn_chunk_key
} TarnTileLayer;

// Read it freely, and change it through the functions below. After changing a field by hand, call tarn_grid_touch.
typedef struct TarnTileGrid {
    TarnVec3 cell_size;
    uint32_t seed; // for the variants of recipes
    TARN_ARRAY(TarnTile) palette;
    TARN_ARRAY(TarnTileLayer) layers;
    uint32_t chunk_count;
    uint64_t revision; // new with each change, and never the same for two grids that differ
} TarnTileGrid;

// With cells of one metre, and neither tiles nor layers.
TarnTileGrid *tarn_grid_create(void);
TarnTileGrid *tarn_grid_copy(const TarnTileGrid *grid);
void tarn_grid_destroy(TarnTileGrid *grid);
void tarn_grid_touch(TarnTileGrid *grid);

// Positions, or -1 with an error that offers the nearest name. A NULL layer is the first.
int32_t tarn_grid_find_tile(const TarnTileGrid *grid, const char *name, TarnError *error);
int32_t tarn_grid_find_layer(const TarnTileGrid *grid, const char *name, TarnError *error);
// A tile's name has no space, quote, backslash, slash, * or @, and is not ".".
bool tarn_tile_name_check(const char *name, TarnError *error);
// Replaces the tile of that name, or adds it last. Returns its position, or -1.
int32_t tarn_grid_put_tile(TarnTileGrid *grid, const TarnTile *tile, TarnError *error);
// Empties its cells. Later tiles move up, and their cells follow.
void tarn_grid_remove_tile(TarnTileGrid *grid, uint32_t tile);
// The position of the layer of that name, which is added last if need be; or -1.
int32_t tarn_grid_put_layer(TarnTileGrid *grid, const char *name, TarnError *error);
void tarn_grid_remove_layer(TarnTileGrid *grid, uint32_t layer);

TarnCellValue tarn_grid_get(const TarnTileGrid *grid, uint32_t layer, TarnCell cell);
// Fails only for a cell out of reach, or for one chunk too many.
bool tarn_grid_set(TarnTileGrid *grid, uint32_t layer, TarnCell cell, TarnCellValue value, TarnError *error);
void tarn_grid_clear_layer(TarnTileGrid *grid, uint32_t layer);
// The chunk that would hold the cell, or NULL. The pointer lasts until a cell is set.
const TarnTileChunk *tarn_grid_chunk(const TarnTileGrid *grid, uint32_t layer, TarnCell cell);
// Of the cells that hold something on any layer, both ends included. False if there are none.
bool tarn_grid_bounds(const TarnTileGrid *grid, TarnCell *least, TarnCell *most);
uint64_t tarn_grid_cell_count(const TarnTileGrid *grid);

// Whether all but their cells is equal.
bool tarn_grid_same_structure(const TarnTileGrid *a, const TarnTileGrid *b);
typedef void (*TarnCellVisitor)(void *context, uint32_t layer, TarnCell cell, TarnCellValue value);
// For two grids of the same structure: visits each cell that differs, with its value in `after`. It may change
// `before`.
void tarn_grid_compare(const TarnTileGrid *before, const TarnTileGrid *after, TarnCellVisitor visit, void *context);
void tarn_grid_hash(const TarnTileGrid *grid, TarnHasher *hasher);
// By y, then z, then x.
int tarn_cell_compare(TarnCell a, TarnCell b);

// In the map's own space: the middle of the cell's floor, and the cell that holds a point.
TarnVec3 tarn_grid_position(const TarnTileGrid *grid, TarnCell cell);
TarnCell tarn_grid_cell_at(const TarnTileGrid *grid, TarnVec3 position);

static inline bool tarn_cell_is_in_reach(TarnCell cell) {
    return cell.x >= -TARN_CELL_REACH && cell.x < TARN_CELL_REACH && cell.y >= -TARN_CELL_REACH &&
           cell.y < TARN_CELL_REACH && cell.z >= -TARN_CELL_REACH && cell.z < TARN_CELL_REACH;
}

static inline bool tarn_cell_equal(TarnCell a, TarnCell b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// For a TarnMap.
static inline TarnId tarn_cell_key(TarnCell cell) {
    return (TarnId){(uint64_t)1 << 32 | (uint32_t)cell.y, (uint64_t)(uint32_t)cell.z << 32 | (uint32_t)cell.x};
}

static inline TarnCell tarn_cell_of_key(TarnId key) {
    return (TarnCell){(int32_t)(uint32_t)key.low, (int32_t)(uint32_t)key.high, (int32_t)(uint32_t)(key.low >> 32)};
}

static inline TarnCell tarn_chunk_origin(TarnCell cell) {
    return (TarnCell){cell.x & -TARN_CHUNK_SIDE, cell.y, cell.z & -TARN_CHUNK_SIDE};
}

static inline TarnId tarn_chunk_key(TarnCell cell) {
    return tarn_cell_key(tarn_chunk_origin(cell));
}

static inline uint32_t tarn_chunk_index(TarnCell cell) {
    return (uint32_t)((cell.z & (TARN_CHUNK_SIDE - 1)) * TARN_CHUNK_SIDE + (cell.x & (TARN_CHUNK_SIDE - 1)));
}

static inline TarnCell tarn_chunk_cell(TarnCell origin, uint32_t index) {
    return (TarnCell){origin.x + (int32_t)(index % TARN_CHUNK_SIDE), origin.y,
                      origin.z + (int32_t)(index / TARN_CHUNK_SIDE)};
}
