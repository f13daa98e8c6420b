// A dungeon's rooms and spots: making their entities, and finding them again.
#include "tiles/dungeon_build.h"

#include <stdio.h>
#include <tarn/scene.h>

static const TarnField dungeon_fields[] = {
    TARN_FIELD(TarnDungeon, design, "What it was generated from.", .asset_type = "dungeon"),
    TARN_FIELD(TarnDungeon, seed, "The seed that gave it."),
    {0},
};
TARN_COMPONENT(TarnDungeon, "Dungeon", .type.help = "Marks a generated dungeon. Changing it generates nothing.",
               .type.fields = dungeon_fields, .flags = TARN_COMPONENT_BUILT_IN, .category = "Gameplay");

static const TarnField room_fields[] = {
    TARN_FIELD(TarnDungeonRoom, from_template, "The name of its template; empty for a plain room."),
    TARN_FIELD(TarnDungeonRoom, min, "A corner of the box around its floor, from this entity."),
    TARN_FIELD(TarnDungeonRoom, max, "The opposite corner."),
    TARN_FIELD(TarnDungeonRoom, distance, "Cells to walk from the start."),
    TARN_FIELD(TarnDungeonRoom, doorways, "With one, it is a dead end."),
    TARN_FIELD(TarnDungeonRoom, keys, "How many must be found before it can be entered."),
    {0},
};
TARN_COMPONENT(TarnDungeonRoom, "DungeonRoom", .type.help = "A room of the dungeon that is its parent.",
               .type.fields = room_fields, .flags = TARN_COMPONENT_BUILT_IN, .category = "Gameplay");

static const TarnField spot_fields[] = {
    TARN_FIELD(TarnDungeonSpot, kind, "start, exit, door, locked_door, key, or the kind of a spawn."),
    TARN_FIELD(TarnDungeonSpot, room, "None in a corridor."),
    TARN_FIELD(TarnDungeonSpot, distance, "Cells to walk from the start."),
    TARN_FIELD(TarnDungeonSpot, lock, "The same for a key and its door, from 1 in the order of play; else 0."),
    {0},
};
TARN_COMPONENT(TarnDungeonSpot, "DungeonSpot", .type.help = "A place for something in the dungeon that is its parent.",
               .type.fields = spot_fields, .flags = TARN_COMPONENT_BUILT_IN, .category = "Gameplay");

typedef struct Furnishing {
    TarnWorld *world;
    TarnEntity dungeon;
    const TarnDungeonDesign *design;
    const TarnDungeonPlan *plan;
    TarnId rooms[TARN_MAX_DUNGEON_ROOMS];
} Furnishing;

static TarnVec3 position_of(const Furnishing *furnishing, TarnGridPoint point) {
    TarnCell cell = tarn_dungeon_cell(furnishing->plan, point);
    return tarn_vec3_multiply(tarn_vec3((float)cell.x + 0.5f, 0, (float)cell.z + 0.5f),
                              furnishing->design->tiles.cell_size);
}

static void add_room(Furnishing *furnishing, uint32_t index, uint32_t number) {
    const TarnPlanRoom *room = &furnishing->plan->rooms.items[index];
    const TarnDungeonDesign *design = furnishing->design;
    char name[32];
    snprintf(name, sizeof name, "Room %u", number);
    TarnEntity entity = tarn_scene_spawn(furnishing->world, name, furnishing->dungeon);
    tarn_write(furnishing->world, entity, TarnTransform)->position = position_of(furnishing, room->center);
    TarnVec3 min = {(float)(room->corner.x - room->center.x) - 0.5f, 0,
                    (float)(room->corner.z - room->center.z) - 0.5f};
    TarnVec3 max = tarn_vec3_add(min, tarn_vec3((float)room->width, 1, (float)room->depth));
    tarn_set(
        furnishing->world, entity, TarnDungeonRoom,
        {.from_template = room->from_template < 0 ? (TarnString){0} : design->templates.items[room->from_template].name,
         .min = tarn_vec3_multiply(min, design->tiles.cell_size),
         .max = tarn_vec3_multiply(max, design->tiles.cell_size),
         .distance = tarn_plan_cell(furnishing->plan, room->center)->distance,
         .doorways = room->doorways,
         .keys = room->keys});
    furnishing->rooms[index] = tarn_entity_id(furnishing->world, entity);
}

static void add_rooms(Furnishing *furnishing) {
    const TarnDungeonPlan *plan = furnishing->plan;
    uint32_t exit = plan->rooms.count - 1;
    for (uint32_t number = 1; number <= exit; number++) {
        uint32_t nearest = 0;
        uint32_t least = UINT32_MAX;
        for (uint32_t i = 0; i < exit; i++) {
            uint32_t distance = tarn_plan_cell(plan, plan->rooms.items[i].center)->distance;
            if (tarn_id_is_null(furnishing->rooms[i]) && distance < least) {
                least = distance;
                nearest = i;
            }
        }
        add_room(furnishing, nearest, number);
    }
    add_room(furnishing, exit, exit + 1);
}

static bool add_spot(const Furnishing *furnishing, const TarnPlanSpot *spot, TarnError *error) {
    TarnWorld *world = furnishing->world;
    const TarnDungeonDesign *design = furnishing->design;

    const TarnDungeonSpawn *spawn =
        spot->kind >= TARN_SPOT_SPAWN ? &design->spawns.items[spot->kind - TARN_SPOT_SPAWN] : NULL;
    TarnAssetRef prefab = tarn_spot_prefab(design, spot->kind);
    const char *kind = tarn_spot_kind_name(design, spot->kind);
    TarnEntity entity = tarn_asset_ref_is_null(prefab)
                            ? tarn_scene_spawn(world, kind[0] ? kind : "spot", furnishing->dungeon)
                            : tarn_scene_instantiate(world, prefab, NULL, furnishing->dungeon, error);
    TarnTransform *transform = tarn_write(world, entity, TarnTransform);
    if (!transform) {
        return tarn_fail_within(error, "the dungeon's prefab for \"%s\"", kind);
    }
    TarnVec3 forward = {(float)tarn_grid_steps[spot->heading].x, 0, (float)tarn_grid_steps[spot->heading].z};
    TarnVec3 back = tarn_vec3_multiply(tarn_vec3_scale(forward, spot->on_wall ? -0.5f : 0), design->tiles.cell_size);
    TarnVec3 out = tarn_vec3_scale(forward, spawn && spot->on_wall ? spawn->from_wall : 0);
    transform->position = tarn_vec3_add(position_of(furnishing, spot->cell), tarn_vec3_add(back, out));
    transform->position.y = spawn ? spawn->height : 0;
    transform->rotation = tarn_quat_multiply(tarn_quat_look(forward, tarn_vec3(0, 1, 0)), transform->rotation);
    const TarnPlanCell *cell = tarn_plan_cell(furnishing->plan, spot->cell);
    tarn_set(world, entity, TarnDungeonSpot,
             {{kind}, {cell->room >= 0 ? furnishing->rooms[cell->room] : (TarnId){0}}, cell->distance, spot->lock});
    return true;
}

bool tarn_dungeon_furnish(TarnWorld *world, TarnEntity entity, TarnAssetRef asset, const TarnDungeonDesign *design,
                          const TarnDungeonPlan *plan, TarnError *error) {
    for (TarnEntity child = tarn_entity_first_child(world, entity); !tarn_entity_is_null(child);) {
        TarnEntity next = tarn_entity_next_sibling(world, child);
        if (tarn_has(world, child, TarnDungeonRoom) || tarn_has(world, child, TarnDungeonSpot)) {
            tarn_entity_destroy(world, child);
        }
        child = next;
    }
    tarn_assets_resolve(tarn_world_assets(world), &asset);
    tarn_set(world, entity, TarnDungeon, {asset, design->seed});
    Furnishing furnishing = {.world = world, .dungeon = entity, .design = design, .plan = plan};
    add_rooms(&furnishing);
    for (uint32_t i = 0; i < plan->spots.count; i++) {
        if (!add_spot(&furnishing, &plan->spots.items[i], error)) {
            return false;
        }
    }
    return true;
}

uint32_t tarn_dungeon_rooms(TarnWorld *world, TarnEntity dungeon, TarnEntity *entities, uint32_t capacity) {
    uint32_t count = 0;
    TARN_EACH_CHILD(child, world, dungeon) {
        if (tarn_has(world, child, TarnDungeonRoom) && count++ < capacity) {
            entities[count - 1] = child;
        }
    }
    return count;
}

uint32_t tarn_dungeon_spots(TarnWorld *world, TarnEntity dungeon, const char *kind, TarnEntity *entities,
                            uint32_t capacity) {
    uint32_t count = 0;
    TARN_EACH_CHILD(child, world, dungeon) {
        const TarnDungeonSpot *spot = tarn_get(world, child, TarnDungeonSpot);
        if (spot && (!kind || tarn_text_equal(kind, tarn_string_get(spot->kind))) && count++ < capacity) {
            entities[count - 1] = child;
        }
    }
    return count;
}

TarnEntity tarn_dungeon_room_at(TarnWorld *world, TarnEntity dungeon, TarnVec3 position) {
    TarnMat4 matrix = tarn_entity_world_matrix(world, dungeon);
    TarnMat4 inverse;
    tarn_mat4_invert(&matrix, &inverse);
    TarnVec3 local = tarn_mat4_point(&inverse, position);
    TARN_EACH_CHILD(child, world, dungeon) {
        const TarnDungeonRoom *room = tarn_get(world, child, TarnDungeonRoom);
        const TarnTransform *transform = room ? tarn_get(world, child, TarnTransform) : NULL;
        TarnVec3 at = transform ? tarn_vec3_subtract(local, transform->position) : local;
        if (transform && at.x >= room->min.x && at.x < room->max.x && at.z >= room->min.z && at.z < room->max.z) {
            return child;
        }
    }
    return TARN_NO_ENTITY;
}
