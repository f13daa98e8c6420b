#include "tiles/follower.h"

#include "ecs/value.h"

#include <stdlib.h>
#include <string.h>

#define GHOST_OPACITY 0.65f

static TarnCell neighbor_of(TarnCell cell, int side) {
    const int8_t *offset = tarn_neighbor_offsets[side];
    return (TarnCell){cell.x + offset[0], cell.y + offset[1], cell.z + offset[2]};
}

static void list_chunk(TarnTileFollower *follower, uint32_t layer, TarnCell cell) {
    TarnChunkPlace place = {layer, tarn_chunk_origin(cell)};
    if (tarn_map_put(&follower->listed, tarn_place_key(place), 0)) {
        tarn_array_push(&follower->changed, place);
    }
}

// A recipe next to the cell may show something else now.
static void change_cell(TarnTileFollower *follower, uint32_t layer, TarnCell cell, TarnCellValue value) {
    tarn_grid_set(follower->seen, layer, cell, value, NULL);
    list_chunk(follower, layer, cell);
    for (int side = 0; side < TARN_NEIGHBOR_COUNT; side++) {
        TarnCell neighbor = neighbor_of(cell, side);
        if (!tarn_cell_equal(tarn_chunk_origin(neighbor), tarn_chunk_origin(cell)) &&
            tarn_grid_get(follower->seen, layer, neighbor)) {
            list_chunk(follower, layer, neighbor);
        }
    }
}

static void follow_cell(void *context, uint32_t layer, TarnCell cell, TarnCellValue value) {
    change_cell(context, layer, cell, value);
}

static void list_ghost(TarnTileFollower *follower) {
    for (uint32_t i = 0; i < follower->ghost_cells.capacity; i++) {
        const TarnMapSlot *slot = &follower->ghost_cells.slots[i];
        if (!tarn_id_is_null(slot->key)) {
            list_chunk(follower, follower->ghost_layer, tarn_cell_of_key(slot->key));
        }
    }
    tarn_map_free(&follower->ghost_cells);
}

void tarn_follower_forget(TarnTileFollower *follower) {
    tarn_grid_destroy(follower->seen);
    follower->seen = NULL;
    tarn_map_free(&follower->ghost_cells);
    tarn_follower_caught_up(follower);
    follower->restarted = true;
}

static void restart(TarnTileFollower *follower, const TarnTileGrid *grid) {
    tarn_follower_forget(follower);
    follower->seen = grid ? tarn_grid_copy(grid) : NULL;
    for (uint32_t layer = 0; grid && layer < grid->layers.count; layer++) {
        const TarnTileLayer *copied = &follower->seen->layers.items[layer];
        for (uint32_t i = 0; i < copied->chunks.count; i++) {
            list_chunk(follower, layer, copied->chunks.items[i].origin);
        }
    }
}

void tarn_follower_look(TarnTileFollower *follower, const TarnTileGrid *grid, const TarnTileMap *settings) {
    if (!grid && !follower->seen) {
        return;
    }
    bool stale = !grid || tarn_shapes_are_stale(&follower->shapes) ||
                 !tarn_struct_equal(&TARN_ID(TarnTileMap)->type, settings, &follower->settings);
    if (!stale && follower->seen && grid->revision == follower->revision) {
        return;
    }
    if (stale || (follower->seen && !tarn_grid_same_structure(grid, follower->seen))) {
        tarn_shapes_clear(&follower->shapes);
        restart(follower, grid);
    } else if (!follower->seen) {
        restart(follower, grid);
    } else {
        list_ghost(follower);
        tarn_grid_compare(follower->seen, grid, follow_cell, follower);
    }
    follower->revision = grid ? grid->revision : 0;
    follower->settings = grid ? *settings : follower->settings;
}

void tarn_follower_add_ghost(TarnTileFollower *follower, const TarnTileGhost *ghost) {
    const TarnTileGrid *seen = follower->seen;
    if (!seen || ghost->layer >= seen->layers.count ||
        (ghost->value && tarn_cell_tile(ghost->value) >= seen->palette.count)) {
        return;
    }
    follower->ghost_layer = ghost->layer;
    for (uint32_t i = 0; i < ghost->count; i++) {
        if (tarn_grid_get(seen, ghost->layer, ghost->cells[i]) != ghost->value) {
            tarn_map_put(&follower->ghost_cells, tarn_cell_key(ghost->cells[i]), 0);
            change_cell(follower, ghost->layer, ghost->cells[i], ghost->value);
        }
    }
}

static int compare_places(const void *a, const void *b) {
    const TarnChunkPlace *first = a;
    const TarnChunkPlace *second = b;
    if (first->layer != second->layer) {
        return first->layer < second->layer ? -1 : 1;
    }
    return tarn_cell_compare(first->origin, second->origin);
}

void tarn_follower_sort(TarnTileFollower *follower) {
    if (follower->changed.count > 1) {
        qsort(follower->changed.items, follower->changed.count, sizeof(TarnChunkPlace), compare_places);
    }
}

void tarn_follower_caught_up(TarnTileFollower *follower) {
    follower->restarted = false;
    follower->changed.count = 0;
    tarn_map_free(&follower->listed);
}

// Whole quarter turns are exact, so that neighbours meet without cracks.
static TarnMat4 upright_matrix(TarnVec3 position, float yaw, TarnVec3 scale) {
    float sine = tarn_sin(yaw);
    float cosine = tarn_cos(yaw);
    if (fabsf(sine * cosine) < 1e-4f) {
        sine = roundf(sine);
        cosine = roundf(cosine);
    }
    return (TarnMat4){{cosine * scale.x, 0, -sine * scale.x, 0, 0, scale.y, 0, 0, sine * scale.z, 0, cosine * scale.z,
                       0, position.x, position.y, position.z, 1}};
}

// What neighbouring cells with the same value share.
typedef struct Kind {
    TarnCellValue value;
    bool ghost;
    const TarnTile *tile;
    const TarnRecipe *recipe;
    TarnShapeRequest request;
    const TarnTileShape *shape; // unless it is a recipe
    TarnMat4 matrix;            // from the middle of the cell's floor
} Kind;

static Kind kind_of(TarnTileFollower *follower, TarnCellValue value, bool ghost) {
    const TarnTile *tile = &follower->seen->palette.items[tarn_cell_tile(value)];
    TarnVec3 size = follower->seen->cell_size;
    Kind kind = {
        .value = value, .ghost = ghost, .tile = tile, .recipe = tarn_shapes_recipe(&follower->shapes, tile->asset)};
    kind.request = (TarnShapeRequest){.asset = tile->asset,
                                      .tint = tile->color,
                                      .block = {size.x, size.y * tile->height, size.z},
                                      .layers = follower->settings.layers,
                                      .cast_shadows = follower->settings.cast_shadows && !ghost};
    kind.request.tint.a *= ghost ? GHOST_OPACITY : 1;
    kind.shape = kind.recipe ? NULL : tarn_shapes_find(&follower->shapes, &kind.request);
    // A recipe turns its pieces itself, and a block fills its cell however it is turned.
    uint32_t turns = kind.recipe || tarn_asset_ref_is_null(tile->asset) ? 0 : tarn_cell_turns(value);
    TarnMat4 turn = upright_matrix(tarn_vec3(0, 0, 0), (float)turns * TARN_PI / 2, tarn_vec3(1, 1, 1));
    TarnMat4 own = upright_matrix(tile->offset, tile->rotation, tile->scale);
    kind.matrix = tarn_mat4_multiply(&turn, &own);
    return kind;
}

static void place(TarnTileFollower *follower, TarnPlacedTile tile, TarnVec3 position) {
    tile.matrix.m[12] += position.x;
    tile.matrix.m[13] += position.y;
    tile.matrix.m[14] += position.z;
    tarn_array_push(&follower->placed, tile);
}

static void place_recipe(TarnTileFollower *follower, const Kind *kind, uint32_t layer, TarnCell cell) {
    const TarnTileGrid *grid = follower->seen;
    TarnRecipeCell described = tarn_grid_surroundings(grid, layer, cell);
    TarnRecipePiece pieces[TARN_MAX_RECIPE_PIECES];
    uint32_t count = tarn_recipe_resolve(kind->recipe, &described, pieces);
    for (const TarnRecipePiece *piece = pieces; piece < pieces + count; piece++) {
        TarnShapeRequest request = kind->request;
        request.asset = piece->asset;
        TarnMat4 own = upright_matrix(tarn_vec3_multiply(piece->offset, grid->cell_size), piece->yaw, piece->scale);
        place(follower,
              (TarnPlacedTile){tarn_shapes_find(&follower->shapes, &request), tarn_mat4_multiply(&own, &kind->matrix),
                               piece->collides ? kind->tile->collision : TARN_TILE_NONE, tarn_chunk_index(cell),
                               kind->value},
              tarn_grid_position(grid, cell));
    }
}

void tarn_follower_resolve(TarnTileFollower *follower, TarnChunkPlace where) {
    follower->placed.count = 0;
    const TarnTileChunk *chunk = follower->seen ? tarn_grid_chunk(follower->seen, where.layer, where.origin) : NULL;
    Kind kinds[32] = {0};
    for (uint32_t index = 0; chunk && index < TARN_CHUNK_CELLS; index++) {
        TarnCellValue value = chunk->cells[index];
        if (!value) {
            continue;
        }
        TarnCell cell = tarn_chunk_cell(where.origin, index);
        bool ghost = where.layer == follower->ghost_layer && tarn_map_find(&follower->ghost_cells, tarn_cell_key(cell));
        Kind *kind = &kinds[value % TARN_COUNT(kinds)];
        if (kind->value != value || kind->ghost != ghost) {
            *kind = kind_of(follower, value, ghost);
        }
        if (kind->recipe) {
            place_recipe(follower, kind, where.layer, cell);
        } else {
            place(follower, (TarnPlacedTile){kind->shape, kind->matrix, kind->tile->collision, index, value},
                  tarn_grid_position(follower->seen, cell));
        }
    }
}

void tarn_follower_free(TarnTileFollower *follower) {
    tarn_follower_forget(follower);
    tarn_shapes_clear(&follower->shapes);
    tarn_array_free(&follower->changed);
    tarn_array_free(&follower->placed);
}
