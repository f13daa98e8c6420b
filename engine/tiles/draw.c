// Gives the renderer one crowd for each chunk. It runs only when something draws or picks, and never affects a game.
#include "ecs/module.h"
#include "tiles/follower.h"

#include <string.h>
#include <tarn/hierarchy.h>

typedef struct DrawnMap {
    TarnEntity entity;
    TarnTileFollower follower;
    TarnMap crowds; // their numbers, by tarn_place_key
} DrawnMap;

typedef struct Drawing {
    TARN_ARRAY(DrawnMap) maps;
    TarnMap positions; // by the entity's index
    TarnEntity haunted;
    TarnTileGhost ghost;
    TARN_ARRAY(TarnCell) ghost_cells;
} Drawing;

static void *create_drawing(TarnWorld *world) {
    (void)world;
    return TARN_NEW(Drawing);
}

static void destroy_drawing(void *state) {
    Drawing *drawing = state;
    for (uint32_t i = 0; i < drawing->maps.count; i++) {
        tarn_follower_free(&drawing->maps.items[i].follower);
        tarn_map_free(&drawing->maps.items[i].crowds);
    }
    tarn_array_free(&drawing->maps);
    tarn_map_free(&drawing->positions);
    tarn_array_free(&drawing->ghost_cells);
    tarn_free(drawing);
}

static const TarnModule drawing_module = {.name = "tile_drawing", .create = create_drawing, .destroy = destroy_drawing};

static void remove_crowds(TarnWorld *world, DrawnMap *map) {
    for (uint32_t i = 0; i < map->crowds.capacity; i++) {
        if (!tarn_id_is_null(map->crowds.slots[i].key)) {
            tarn_crowd_remove(world, (uint32_t)map->crowds.slots[i].value);
        }
    }
    tarn_map_free(&map->crowds);
}

static void draw_chunk(TarnWorld *world, DrawnMap *map, TarnChunkPlace place) {
    TarnTileFollower *follower = &map->follower;
    bool playing = tarn_world_is_playing(world);
    if (!playing && follower->seen->layers.items[place.layer].hidden) {
        return;
    }
    tarn_follower_resolve(follower, place);
    const uint64_t *known = tarn_map_find(&map->crowds, tarn_place_key(place));
    uint32_t number = known ? (uint32_t)*known : tarn_crowd_add(world, map->entity);
    tarn_map_put(&map->crowds, tarn_place_key(place), number);
    TarnCrowd *crowd = tarn_crowd_refill(world, number);
    for (uint32_t i = 0; i < follower->placed.count; i++) {
        const TarnPlacedTile *tile = &follower->placed.items[i];
        for (uint32_t j = 0; !(playing && tile->shape->live) && j < tile->shape->looks.count; j++) {
            const TarnCrowdMember *member = &tile->shape->looks.items[j];
            TarnMat4 matrix = tarn_mat4_multiply(&tile->matrix, &member->matrix);
            tarn_crowd_join(crowd, member->look, &matrix);
        }
    }
}

static void draw_map(TarnWorld *world, const Drawing *drawing, DrawnMap *map) {
    TarnTileFollower *follower = &map->follower;
    bool shown = tarn_entity_is_active(world, map->entity) &&
                 tarn_component_is_enabled(world, map->entity, TARN_ID(TarnTileMap));
    uint64_t revision = follower->revision;
    tarn_follower_look(follower, shown ? tarn_tiles_grid(world, map->entity, NULL) : NULL,
                       tarn_get(world, map->entity, TarnTileMap));
    if (tarn_entity_equal(drawing->haunted, map->entity) && (follower->restarted || follower->revision != revision)) {
        tarn_follower_add_ghost(follower, &drawing->ghost);
    }
    if (follower->restarted) {
        remove_crowds(world, map);
    }
    for (uint32_t i = 0; i < follower->changed.count; i++) {
        draw_chunk(world, map, follower->changed.items[i]);
    }
    tarn_follower_caught_up(follower);
}

static void refresh(TarnWorld *world) {
    Drawing *drawing = tarn_world_module(world, &drawing_module);
    for (uint32_t i = drawing->maps.count; i-- > 0;) {
        DrawnMap *map = &drawing->maps.items[i];
        if (!tarn_has(world, map->entity, TarnTileMap)) {
            TarnId key = tarn_number_key(map->entity.index);
            remove_crowds(world, map);
            tarn_follower_free(&map->follower);
            *map = drawing->maps.items[--drawing->maps.count];
            tarn_map_put(&drawing->positions, tarn_number_key(map->entity.index), i);
            tarn_map_remove(&drawing->positions, key);
        }
    }
    if (!tarn_world_is_playing(world)) {
        tarn_tiles_tidy(world);
    }
    TarnTileMaps entities = tarn_tile_maps(world);
    for (uint32_t i = 0; i < entities.count; i++) {
        TarnId key = tarn_number_key(entities.items[i].index);
        if (!tarn_map_find(&drawing->positions, key)) {
            tarn_map_put(&drawing->positions, key, drawing->maps.count);
            tarn_array_push(&drawing->maps, (DrawnMap){.entity = entities.items[i],
                                                       .follower.shapes.assets = tarn_world_assets(world)});
        }
    }
    for (uint32_t i = 0; i < drawing->maps.count; i++) {
        draw_map(world, drawing, &drawing->maps.items[i]);
    }
}

TARN_AT_LOAD(register_tile_crowds) {
    static const TarnCrowdSource source = {TARN_ID(TarnTileMap), refresh};
    tarn_crowd_source_register(&source);
}

static void look_again(Drawing *drawing, TarnEntity entity) {
    const uint64_t *position = tarn_map_find(&drawing->positions, tarn_number_key(entity.index));
    if (position) {
        drawing->maps.items[*position].follower.revision = 0;
    }
}

void tarn_tiles_show_ghost(TarnWorld *world, TarnEntity entity, const TarnTileGhost *ghost) {
    Drawing *drawing = tarn_world_module(world, &drawing_module);
    TarnTileGhost *shown = &drawing->ghost;
    if (!ghost || ghost->count == 0) {
        look_again(drawing, drawing->haunted);
        drawing->haunted = TARN_NO_ENTITY;
        return;
    }
    size_t size = ghost->count * sizeof(TarnCell);
    if (tarn_entity_equal(entity, drawing->haunted) && ghost->layer == shown->layer && ghost->value == shown->value &&
        ghost->count == shown->count && memcmp(ghost->cells, shown->cells, size) == 0) {
        return;
    }
    look_again(drawing, drawing->haunted);
    look_again(drawing, entity);
    drawing->haunted = entity;
    tarn_array_reserve(&drawing->ghost_cells, ghost->count);
    *shown = *ghost;
    shown->cells = memcpy(drawing->ghost_cells.items, ghost->cells, size);
}
