// In Play a map gets children: one for each chunk that is solid or has prefabs, and the prefabs themselves. Their ids
// follow from their cells, and all that must be remembered is in their components. So looking at a chunk that has not
// changed changes nothing, and a rewind needs only a fresh look.
#include "ecs/module.h"
#include "scene/prefab_source.h"
#include "scene/scene_local.h"
#include "tiles/solids.h"

#include <stdio.h>

// A prefab tile may hold a map, and that may be the one that it stands in.
#define DEEPEST_NESTING 1

typedef struct TarnPlayedChunk {
    TarnString layer;
    int32_t x, y, z;
    TARN_ARRAY(TarnEntityRef) spawned; // also those that the game has destroyed since, which stay away
} TarnPlayedChunk;

static const TarnField chunk_fields[] = {
    TARN_FIELD(TarnPlayedChunk, layer, "Its name."),
    TARN_FIELD(TarnPlayedChunk, x, "Of its first cell."),
    TARN_FIELD(TarnPlayedChunk, y, "Of its first cell."),
    TARN_FIELD(TarnPlayedChunk, z, "Of its first cell."),
    TARN_LIST_FIELD(TarnPlayedChunk, spawned, "The instances of its prefabs."),
    {0},
};

TARN_COMPONENT(TarnPlayedChunk, "$TileChunk", .type.fields = chunk_fields, .flags = TARN_COMPONENT_HIDDEN);

typedef struct PlayedMap {
    TarnEntity entity;
    TarnTileFollower follower;
} PlayedMap;

typedef struct Play {
    TarnWorld *world;
    TARN_ARRAY(PlayedMap) maps;
    bool updating;
} Play;

static PlayedMap *find_map(Play *play, TarnEntity entity) {
    for (uint32_t i = 0; i < play->maps.count; i++) {
        if (tarn_entity_equal(play->maps.items[i].entity, entity)) {
            return &play->maps.items[i];
        }
    }
    return NULL;
}

// A chunk that the game destroys comes back: cells are changed through the map.
static void on_chunk_removed(TarnWorld *world, TarnEntity entity, TarnEvent event, void *context) {
    (void)event;
    Play *play = context;
    PlayedMap *map = play->updating ? NULL : find_map(play, tarn_entity_parent(world, entity));
    if (map) {
        tarn_follower_forget(&map->follower);
    }
}

static void *create_play(TarnWorld *world) {
    Play *play = TARN_NEW(Play);
    play->world = world;
    tarn_world_observe(world, &(TarnObserver){TARN_ID(TarnPlayedChunk), TARN_ON_REMOVE, on_chunk_removed, play});
    return play;
}

static void destroy_play(void *state) {
    Play *play = state;
    for (uint32_t i = 0; i < play->maps.count; i++) {
        tarn_follower_free(&play->maps.items[i].follower);
    }
    tarn_array_free(&play->maps);
    tarn_free(play);
}

static void forget_all(void *state) {
    Play *play = state;
    for (uint32_t i = 0; i < play->maps.count; i++) {
        tarn_follower_forget(&play->maps.items[i].follower);
    }
}

static const TarnModule play_module = {
    .name = "tile_play", .create = create_play, .destroy = destroy_play, .rewound = forget_all};

static PlayedMap *require_map(Play *play, TarnEntity entity) {
    if (!find_map(play, entity)) {
        tarn_array_push(&play->maps,
                        (PlayedMap){entity, {.shapes.assets = tarn_world_assets(play->world), .restarted = true}});
    }
    return find_map(play, entity);
}

static void look(TarnWorld *world, PlayedMap *map) {
    bool enabled = tarn_component_is_enabled(world, map->entity, TARN_ID(TarnTileMap));
    tarn_follower_look(&map->follower, enabled ? tarn_tiles_grid(world, map->entity, NULL) : NULL,
                       tarn_get(world, map->entity, TarnTileMap));
}

static TarnId chunk_id(const TarnWorld *world, TarnEntity map, const char *layer, TarnCell origin) {
    return tarn_hash_pair(tarn_hash_pair(tarn_entity_id(world, map), tarn_hash_text(layer)), tarn_cell_key(origin));
}

// Another tile in the cell, or the same one placed otherwise, is another instance.
static TarnId instance_id(TarnId chunk, const TarnPlacedTile *tile) {
    return tarn_hash_pair(tarn_hash_pair(chunk, tile->shape->asset.id),
                          tarn_hash_bytes(&tile->matrix, sizeof tile->matrix));
}

static void spawn(TarnWorld *world, TarnEntity map, const TarnPlacedTile *tile, TarnId id) {
    const TarnBlueprint *source = tarn_prefab_source(world, tile->shape->asset, NULL);
    if (!source || !tarn_entity_is_null(tarn_entity_by_id(world, id))) {
        return;
    }
    TarnArena arena = {0};
    TarnEntity *spawned = TARN_ARENA_NEW(&arena, TarnEntity, source->entities.count);
    for (uint32_t i = 0; i < source->order.count; i++) {
        uint32_t position = source->order.items[i];
        const TarnBlueprintEntity *original = &source->entities.items[position];
        TarnParts parts = {0};
        tarn_prefab_inherit(source, position, id, &arena, &parts);
        if (i == 0) {
            TarnTransform *root = tarn_parts_find(&parts, TARN_ID(TarnTransform));
            root = root ? root : tarn_parts_add(&parts, &arena, TARN_ID(TarnTransform), NULL);
            TarnMat4 own = tarn_mat4_compose(root->position, root->rotation, root->scale);
            TarnMat4 matrix = tarn_mat4_multiply(&tile->matrix, &own);
            tarn_mat4_decompose(&matrix, &root->position, &root->rotation, &root->scale);
        }
        // The game may have kept a part of an earlier instance.
        TarnId inner = tarn_prefab_inner_id(source, position, id);
        spawned[position] = tarn_scene_create(
            world, &(TarnEntityPlan){.id = tarn_entity_is_null(tarn_entity_by_id(world, inner)) ? inner : (TarnId){0},
                                     .name = original->name,
                                     .parent = i == 0 ? map : spawned[original->parent],
                                     .disabled = original->disabled,
                                     .parts = parts.items,
                                     .part_count = parts.count});
        tarn_parts_release(&parts);
    }
    tarn_arena_free(&arena);
}

// Destroys the chunk's instances but for those in `wanted`, whose values it sets.
static void destroy_unwanted(TarnWorld *world, TarnEntity chunk, const TarnMap *wanted) {
    for (uint32_t i = 0;; i++) {
        const TarnPlayedChunk *played = tarn_get(world, chunk, TarnPlayedChunk);
        if (!played || i >= played->spawned.count) {
            return;
        }
        uint64_t *kept = tarn_map_find(wanted, played->spawned.items[i].id);
        if (kept) {
            *kept = true;
        } else {
            tarn_entity_destroy(world, tarn_entity_by_id(world, played->spawned.items[i].id));
        }
    }
}

static void set_solids(TarnWorld *world, TarnEntity chunk, int64_t digest, TarnLayer layer) {
    if (digest == 0) {
        tarn_remove(world, chunk, TarnCollider);
        tarn_remove(world, chunk, TarnCompound);
        return;
    }
    tarn_add(world, chunk, TarnCompound)->digest = digest;
    TarnCollider *collider = tarn_add(world, chunk, TarnCollider);
    collider->shape = TARN_COLLIDER_MESH;
    collider->layer = layer;
}

static void update_chunk(TarnWorld *world, PlayedMap *map, TarnChunkPlace place) {
    TarnTileFollower *follower = &map->follower;
    tarn_follower_resolve(follower, place);
    TarnPlayedChunk played = {.layer = {follower->seen->layers.items[place.layer].name},
                              .x = place.origin.x,
                              .y = place.origin.y,
                              .z = place.origin.z};
    TarnId id = chunk_id(world, map->entity, played.layer.text, place.origin);
    TarnMap wanted = {0};
    for (uint32_t i = 0; i < follower->placed.count; i++) {
        const TarnPlacedTile *tile = &follower->placed.items[i];
        if (tile->shape->live && tarn_map_put(&wanted, instance_id(id, tile), false)) {
            tarn_array_push(&played.spawned, (TarnEntityRef){instance_id(id, tile)});
        }
    }
    TarnEntity chunk = tarn_entity_by_id(world, id);
    destroy_unwanted(world, chunk, &wanted);
    int64_t digest = tarn_solids_digest(follower);
    if (digest == 0 && wanted.count == 0) {
        tarn_entity_destroy(world, chunk);
    } else {
        char name[TARN_MAX_TILE_NAME + 48];
        snprintf(name, sizeof name, "%s %d,%d,%d", played.layer.text, played.x, played.y, played.z);
        chunk = tarn_entity_is_null(chunk)
                    ? tarn_scene_create(world, &(TarnEntityPlan){.id = id, .name = name, .parent = map->entity})
                    : chunk;
        tarn_component_set(world, chunk, TARN_ID(TarnPlayedChunk), &played);
        set_solids(world, chunk, digest, follower->settings.collision_layer);
    }
    for (uint32_t i = 0; wanted.count > 0 && i < follower->placed.count; i++) {
        const TarnPlacedTile *tile = &follower->placed.items[i];
        if (tile->shape->live && !*tarn_map_find(&wanted, instance_id(id, tile))) {
            spawn(world, map->entity, tile, instance_id(id, tile));
        }
    }
    tarn_map_free(&wanted);
    tarn_array_free(&played.spawned);
}

// False if the grid has no such layer.
static bool place_of(const TarnTileGrid *grid, const TarnPlayedChunk *played, TarnChunkPlace *place) {
    int32_t layer = grid ? tarn_grid_find_layer(grid, tarn_string_get(played->layer), NULL) : -1;
    *place = (TarnChunkPlace){(uint32_t)layer, {played->x, played->y, played->z}};
    return layer >= 0;
}

// Also those that came with a copy of the map's entity.
static void destroy_vanished_chunks(TarnWorld *world, const PlayedMap *map) {
    TARN_ARRAY(TarnEntity) vanished = {0};
    TARN_EACH_CHILD(child, world, map->entity) {
        const TarnPlayedChunk *played = tarn_get(world, child, TarnPlayedChunk);
        TarnChunkPlace place;
        if (played && (!place_of(map->follower.seen, played, &place) ||
                       !tarn_map_find(&map->follower.listed, tarn_place_key(place)) ||
                       !tarn_id_equal(tarn_entity_id(world, child),
                                      chunk_id(world, map->entity, tarn_string_get(played->layer), place.origin)))) {
            tarn_array_push(&vanished, child);
        }
    }
    for (uint32_t i = 0; i < vanished.count; i++) {
        destroy_unwanted(world, vanished.items[i], &(TarnMap){0});
        tarn_entity_destroy(world, vanished.items[i]);
    }
    tarn_array_free(&vanished);
}

static void update_map(TarnWorld *world, PlayedMap *map) {
    look(world, map);
    if (map->follower.restarted) {
        destroy_vanished_chunks(world, map);
    }
    tarn_follower_sort(&map->follower);
    for (uint32_t i = 0; i < map->follower.changed.count; i++) {
        update_chunk(world, map, map->follower.changed.items[i]);
    }
    tarn_follower_caught_up(&map->follower);
}

static uint32_t nesting_of(const TarnWorld *world, TarnEntity entity) {
    uint32_t count = 0;
    while (!tarn_entity_is_null(entity = tarn_entity_parent(world, entity))) {
        count += tarn_has(world, entity, TarnTileMap);
    }
    return count;
}

void tarn_tiles_update(TarnWorld *world) {
    if (!tarn_world_is_playing(world) || tarn_world_is_iterating(world)) {
        return;
    }
    Play *play = tarn_world_module(world, &play_module);
    play->updating = true;
    tarn_tiles_tidy(world);
    for (uint32_t i = play->maps.count; i-- > 0;) {
        PlayedMap *map = &play->maps.items[i];
        if (!tarn_has(world, map->entity, TarnTileMap)) {
            tarn_follower_free(&map->follower);
            if (tarn_entity_is_alive(world, map->entity)) {
                destroy_vanished_chunks(world, map);
            }
            tarn_array_remove(&play->maps, i);
        }
    }
    TarnTileMaps entities = tarn_tile_maps(world);
    for (uint32_t i = 0; i < entities.count; i++) {
        TarnEntity entity = entities.items[i];
        if (tarn_entity_is_active(world, entity) && !tarn_id_is_null(tarn_entity_id(world, entity)) &&
            nesting_of(world, entity) <= DEEPEST_NESTING) {
            update_map(world, require_map(play, entity));
        }
    }
    play->updating = false;
}

// From the grid as it was last seen, so that a body changes only when its digest does.
static void list_solids(TarnWorld *world, TarnEntity chunk, TarnCompoundItems *items) {
    const TarnPlayedChunk *played = tarn_get(world, chunk, TarnPlayedChunk);
    TarnEntity parent = tarn_entity_parent(world, chunk);
    if (!played || !tarn_has(world, parent, TarnTileMap)) {
        return;
    }
    PlayedMap *map = require_map(tarn_world_module(world, &play_module), parent);
    if (!map->follower.seen) {
        look(world, map);
    }
    TarnChunkPlace place;
    if (place_of(map->follower.seen, played, &place)) {
        tarn_follower_resolve(&map->follower, place);
        tarn_solids_list(&map->follower, place.origin, items);
    }
}

TARN_AT_LOAD(register_tile_solids) {
    tarn_compound_source = list_solids;
}

static void update(TarnWorld *world, const TarnFrame *frame) {
    (void)frame;
    tarn_tiles_update(world);
}

TARN_SYSTEM(tiles_start, .phase = TARN_PHASE_STARTUP, .before = {"animators_start", "place_at_startup"},
            .play_only = true, .run = update);
TARN_SYSTEM(tiles_before_update, .phase = TARN_PHASE_PRE_UPDATE, .play_only = true, .run = update);
TARN_SYSTEM(tiles_before_physics, .phase = TARN_PHASE_PHYSICS, .before = {"animators", "physics"}, .play_only = true,
            .run = update);
TARN_SYSTEM(tiles_before_drawing, .phase = TARN_PHASE_TRANSFORM, .before = {"propagate_transforms"}, .play_only = true,
            .run = update);
