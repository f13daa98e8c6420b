#include "tiles/maps.h"

#include "ecs/module.h"
#include "ecs/value.h"
#include "tiles/file.h"

#include <string.h>
#include <tarn/hierarchy.h>
#include <tarn/transform.h>

typedef struct OwnGrid {
    TarnEntity entity;
    TarnAssetRef asset; // that it began from
    TarnTileGrid *grid;
    TarnTileGrid *base; // the asset's grid as it was last seen, so that edits to it apply; may be NULL
} OwnGrid;

typedef struct Maps {
    TarnWorld *world;
    TarnQuery *query;
    TarnTileMaps entities;
    TARN_ARRAY(OwnGrid) own;
} Maps;

static void *create_maps(TarnWorld *world) {
    Maps *maps = TARN_NEW(Maps);
    maps->world = world;
    maps->query =
        tarn_query_create(world, &(TarnQueryDescription){.terms = {TARN_READ(TarnTileMap)}, .include_disabled = true});
    return maps;
}

static void drop_own(Maps *maps, uint32_t position) {
    tarn_grid_destroy(maps->own.items[position].grid);
    tarn_grid_destroy(maps->own.items[position].base);
    tarn_array_remove(&maps->own, position);
}

static void drop_all(Maps *maps) {
    while (maps->own.count > 0) {
        drop_own(maps, maps->own.count - 1);
    }
}

static void destroy_maps(void *state) {
    Maps *maps = state;
    drop_all(maps);
    tarn_array_free(&maps->own);
    tarn_array_free(&maps->entities);
    tarn_free(maps);
}

static bool is_current(const TarnWorld *world, const OwnGrid *own) {
    const TarnTileMap *map = tarn_get(world, own->entity, TarnTileMap);
    return map && tarn_asset_ref_equal(map->map, own->asset);
}

static void hash_maps(void *state, TarnHasher *hasher) {
    const Maps *maps = state;
    for (uint32_t i = 0; i < maps->own.count; i++) {
        TarnId id = tarn_entity_id(maps->world, maps->own.items[i].entity);
        if (is_current(maps->world, &maps->own.items[i])) {
            tarn_hasher_add(hasher, &id, sizeof id);
            tarn_grid_hash(maps->own.items[i].grid, hasher);
        }
    }
}

// The text of its palette and layers follows, and then its chunks.
typedef struct SavedGrid {
    TarnId id;
    TarnEntity bare; // for an entity with no id
    uint32_t text_size;
    uint32_t chunk_count;
} SavedGrid;

typedef struct SavedChunk {
    uint32_t layer;
    TarnCell origin;
    TarnCellValue cells[TARN_CHUNK_CELLS];
} SavedChunk;

static void save_maps(void *state, TarnBuffer *bytes) {
    const Maps *maps = state;
    for (const OwnGrid *own = maps->own.items; own && own < maps->own.items + maps->own.count; own++) {
        if (!is_current(maps->world, own)) {
            continue;
        }
        // A restored grid takes the asset as it is then for its base, so it must not be behind.
        tarn_tiles_grid(maps->world, own->entity, NULL);
        TarnBuffer text = {0};
        tarn_grid_write_without_cells(own->grid, &text);
        SavedGrid saved = {tarn_entity_id(maps->world, own->entity), own->entity, (uint32_t)text.size,
                           own->grid->chunk_count};
        tarn_buffer_append(bytes, &saved, sizeof saved);
        tarn_buffer_append(bytes, text.data, text.size);
        tarn_buffer_free(&text);
        for (uint32_t layer = 0; layer < own->grid->layers.count; layer++) {
            for (uint32_t i = 0; i < own->grid->layers.items[layer].chunks.count; i++) {
                const TarnTileChunk *chunk = &own->grid->layers.items[layer].chunks.items[i];
                SavedChunk copy = {.layer = layer, .origin = chunk->origin};
                memcpy(copy.cells, chunk->cells, sizeof copy.cells);
                tarn_buffer_append(bytes, &copy, sizeof copy);
            }
        }
    }
}

static bool restore_chunk(TarnTileGrid *grid, const char *bytes) {
    SavedChunk chunk;
    memcpy(&chunk, bytes, sizeof chunk);
    bool valid = chunk.layer < grid->layers.count && tarn_cell_is_in_reach(chunk.origin);
    for (uint32_t i = 0; valid && i < TARN_CHUNK_CELLS; i++) {
        valid = !chunk.cells[i] ||
                (tarn_cell_tile(chunk.cells[i]) < grid->palette.count &&
                 tarn_grid_set(grid, chunk.layer, tarn_chunk_cell(chunk.origin, i), chunk.cells[i], NULL));
    }
    return valid;
}

// Returns the bytes used, or 0.
static size_t restore_grid(Maps *maps, const char *bytes, size_t size) {
    SavedGrid saved;
    if (size < sizeof saved) {
        return 0;
    }
    memcpy(&saved, bytes, sizeof saved);
    size_t end = sizeof saved + saved.text_size + saved.chunk_count * sizeof(SavedChunk);
    TarnEntity entity = tarn_id_is_null(saved.id) ? saved.bare : tarn_entity_by_id(maps->world, saved.id);
    const TarnTileMap *map = tarn_get(maps->world, entity, TarnTileMap);
    TarnTileGrid *grid =
        map && end <= size ? tarn_grid_read("", bytes + sizeof saved, saved.text_size, NULL, NULL) : NULL;
    if (!grid) {
        return 0;
    }
    tarn_array_push(&maps->own, (OwnGrid){entity, map->map, grid, NULL});
    for (size_t at = sizeof saved + saved.text_size; at < end; at += sizeof(SavedChunk)) {
        if (!restore_chunk(grid, bytes + at)) {
            return 0;
        }
    }
    tarn_tiles_grid(maps->world, entity, NULL);
    return end;
}

static bool restore_maps(void *state, const char *bytes, size_t size, TarnError *error) {
    Maps *maps = state;
    drop_all(maps);
    for (size_t done = 0; done < size;) {
        size_t used = restore_grid(maps, bytes + done, size - done);
        if (used == 0) {
            drop_all(maps);
            return tarn_fail(error, "the saved state of the tile maps is cut short, or comes from another version");
        }
        done += used;
    }
    return true;
}

static const TarnModule maps_module = {.name = "tile_maps",
                                       .create = create_maps,
                                       .destroy = destroy_maps,
                                       .hash = hash_maps,
                                       .save = save_maps,
                                       .restore = restore_maps};

TarnTileMaps tarn_tile_maps(TarnWorld *world) {
    Maps *maps = tarn_world_module(world, &maps_module);
    maps->entities.count = 0;
    for (TarnRows rows = tarn_query_rows(maps->query); tarn_rows_next(&rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            tarn_array_push(&maps->entities, rows.entities[i]);
        }
    }
    return maps->entities;
}

void tarn_tiles_tidy(TarnWorld *world) {
    Maps *maps = tarn_world_module(world, &maps_module);
    for (uint32_t i = maps->own.count; i-- > 0;) {
        if (!is_current(world, &maps->own.items[i])) {
            drop_own(maps, i);
        }
    }
}

static OwnGrid *find_own(TarnWorld *world, TarnEntity entity) {
    Maps *maps = tarn_world_module(world, &maps_module);
    for (uint32_t i = 0; i < maps->own.count; i++) {
        if (tarn_entity_equal(maps->own.items[i].entity, entity) && is_current(world, &maps->own.items[i])) {
            return &maps->own.items[i];
        }
    }
    return NULL;
}

// What the game has set, put into a newer form of the asset.
typedef struct Replay {
    const TarnTileGrid *from;
    TarnTileGrid *to;
} Replay;

static void replay_cell(void *context, uint32_t layer, TarnCell cell, TarnCellValue value) {
    const Replay *replay = context;
    int32_t to_layer = tarn_grid_find_layer(replay->to, replay->from->layers.items[layer].name, NULL);
    int32_t tile =
        value ? tarn_grid_find_tile(replay->to, replay->from->palette.items[tarn_cell_tile(value)].name, NULL) : 0;
    if (to_layer >= 0 && tile >= 0) {
        tarn_grid_set(replay->to, (uint32_t)to_layer, cell,
                      value ? tarn_cell_value((uint32_t)tile, tarn_cell_turns(value)) : 0, NULL);
    }
}

// A grid whose palette or layers the game has changed goes its own way.
static void follow_asset(OwnGrid *own, const TarnTileGrid *source) {
    if (!source || (own->base && own->base->revision == source->revision)) {
        return;
    }
    if (own->base && tarn_grid_same_structure(own->base, own->grid)) {
        Replay replay = {own->grid, tarn_grid_copy(source)};
        tarn_grid_compare(own->base, own->grid, replay_cell, &replay);
        tarn_grid_destroy(own->grid);
        own->grid = replay.to;
    }
    tarn_grid_destroy(own->base);
    own->base = tarn_grid_copy(source);
}

const TarnTileGrid *tarn_tiles_grid(TarnWorld *world, TarnEntity entity, TarnError *error) {
    const TarnTileMap *map = tarn_get(world, entity, TarnTileMap);
    OwnGrid *own = find_own(world, entity);
    if (!map || (!own && tarn_asset_ref_is_null(map->map))) {
        tarn_fail(error, map ? "the TileMap of \"%s\" has no map" : "\"%s\" has no TileMap",
                  tarn_entity_name(world, entity));
        return NULL;
    }
    const TarnTileGrid *source = tarn_asset_ref_is_null(map->map)
                                     ? NULL
                                     : tarn_asset_require(tarn_world_assets(world), map->map, &tarn_tiles_type, error);
    if (own) {
        follow_asset(own, source);
    }
    return own ? own->grid : source;
}

TarnTileGrid *tarn_tiles_own_grid(TarnWorld *world, TarnEntity entity, TarnError *error) {
    const TarnTileMap *map = tarn_get(world, entity, TarnTileMap);
    const TarnTileGrid *source = tarn_tiles_grid(world, entity, error);
    OwnGrid *own = find_own(world, entity);
    if (own || !map || (!source && !tarn_asset_ref_is_null(map->map))) {
        return own ? own->grid : NULL;
    }
    Maps *maps = tarn_world_module(world, &maps_module);
    TarnTileGrid *grid = source ? tarn_grid_copy(source) : tarn_grid_create();
    tarn_array_push(&maps->own, (OwnGrid){entity, map->map, grid, source ? tarn_grid_copy(source) : NULL});
    return grid;
}

const char *tarn_tiles_get(TarnWorld *world, TarnEntity entity, const char *layer, TarnCell cell, uint32_t *turns) {
    const TarnTileGrid *grid = tarn_tiles_grid(world, entity, NULL);
    int32_t position = grid ? tarn_grid_find_layer(grid, layer, NULL) : -1;
    TarnCellValue value = position >= 0 ? tarn_grid_get(grid, (uint32_t)position, cell) : 0;
    if (turns) {
        *turns = tarn_cell_turns(value);
    }
    return value ? grid->palette.items[tarn_cell_tile(value)].name : NULL;
}

bool tarn_tiles_set(TarnWorld *world, TarnEntity entity, const char *layer, TarnCell cell, const char *tile,
                    uint32_t turns, TarnError *error) {
    TarnTileGrid *grid = tarn_tiles_own_grid(world, entity, error);
    int32_t position = grid ? tarn_grid_find_layer(grid, layer, error) : -1;
    int32_t entry = position >= 0 && tile ? tarn_grid_find_tile(grid, tile, error) : position;
    return entry >= 0 &&
           tarn_grid_set(grid, (uint32_t)position, cell, tile ? tarn_cell_value((uint32_t)entry, turns) : 0, error);
}

static const TarnTileGrid *grid_or_metres(TarnWorld *world, TarnEntity entity) {
    const TarnTileGrid *grid = tarn_tiles_grid(world, entity, NULL);
    return grid ? grid : tarn_grid_settings_struct.defaults;
}

TarnCell tarn_tiles_cell_at(TarnWorld *world, TarnEntity entity, TarnVec3 position) {
    TarnMat4 matrix = tarn_entity_world_matrix(world, entity);
    TarnMat4 inverse;
    return tarn_grid_cell_at(grid_or_metres(world, entity),
                             tarn_mat4_invert(&matrix, &inverse) ? tarn_mat4_point(&inverse, position) : position);
}

TarnVec3 tarn_tiles_position(TarnWorld *world, TarnEntity entity, TarnCell cell) {
    TarnMat4 matrix = tarn_entity_world_matrix(world, entity);
    return tarn_mat4_point(&matrix, tarn_grid_position(grid_or_metres(world, entity), cell));
}
