// Making dungeon designs, looking at what they give, baking them into the scene, and finding paths.
#include "core/path.h"
#include "ecs/value.h"
#include "ecs/value_json.h"
#include "project/assets/document_commands.h"
#include "project/assets/file_steps.h"
#include "tiles/dungeon_build.h"
#include "tiles/file.h"
#include "tiles/maps.h"

#include <string.h>
#include <tarn/paths.h>

static const char starting_fields[] =
    "{\"spawns\": ["
    "{\"kind\": \"torch\", \"place\": \"on_wall\", \"height\": 1.8, \"spacing\": 2, \"min_count\": 2, \"max_count\": 3,"
    " \"areas\": [\"start\", \"rooms\", \"dead_ends\", \"exit\", \"corridors\"], \"symbol\": \"t\","
    " \"color\": [1, 0.35, 0.03, 1]},"
    "{\"kind\": \"enemy\", \"chance\": 0.8, \"symbol\": \"e\", \"color\": [0.9, 0.04, 0.05, 1]},"
    "{\"kind\": \"treasure\", \"place\": \"by_wall\", \"areas\": [\"dead_ends\"], \"max_count\": 1, \"symbol\": \"c\","
    " \"color\": [0.5, 0.15, 0.9, 1]}],"
    "\"templates\": [{\"name\": \"Pillared hall\", \"rows\": [\"#...+...#\", \".........\", \"..#...#..\", "
    "\"+...@...+\", \"..#...#..\", \".........\", \"#...+...#\"]}]}";

static bool create_dungeon(TarnCall *call) {
    const TarnAssetDocument *format = tarn_dungeon_type.document;
    TarnDungeonDesign *design =
        tarn_asset_document_read(format, "a new dungeon", starting_fields, sizeof starting_fields - 1, call->error);
    TARN_REQUIRE(design);
    bool created = tarn_call_create_document(call, format, design);
    tarn_struct_delete(format->type, design);
    return created;
}

TARN_COMMAND(create_dungeon, .name = "asset.create_dungeon", .title = "New Dungeon",
             .help = "Makes a dungeon design, with one template and spawns for torch, enemy and treasure. Change it "
                     "with asset.set. Gives \"id\" and \"path\".",
             .flags = TARN_COMMAND_UNDOABLE,
             .parameters = {TARN_REQUIRED("path", STRING, "Such as assets/crypt.dungeon.json."),
                            TARN_PARAMETER("fields", OBJECT, "Any of its fields, such as seed, rooms and locks.")});

static bool with_plan(TarnCall *call,
                      bool (*use)(TarnCall *call, const TarnDungeonDesign *design, const TarnDungeonPlan *plan)) {
    TarnDungeonDesign *design = tarn_dungeon_design(tarn_editor_assets(call->editor), tarn_call_asset(call, "asset"),
                                                    tarn_call_json(call, "fields"), call->error);
    if (!design) {
        return tarn_call_reject(call, NULL);
    }
    TarnDungeonPlan plan = tarn_dungeon_plan(design);
    bool used = use(call, design, &plan);
    tarn_dungeon_plan_free(&plan);
    tarn_struct_delete(&tarn_dungeon_design_struct, design);
    return used;
}

static void write_cell(TarnJsonWriter *json, const char *key, TarnCell cell) {
    tarn_json_write_floats(json, key, (const float[]){(float)cell.x, (float)cell.y, (float)cell.z}, 3);
}

static void write_rooms(TarnJsonWriter *json, const TarnDungeonDesign *design, const TarnDungeonPlan *plan) {
    tarn_json_begin_array(json, "rooms");
    for (const TarnPlanRoom *room = plan->rooms.items; room < plan->rooms.items + plan->rooms.count; room++) {
        tarn_json_begin_object(json, NULL);
        write_cell(json, "center", tarn_dungeon_cell(plan, room->center));
        tarn_json_write_string(
            json, "from_template",
            room->from_template < 0 ? "" : tarn_string_get(design->templates.items[room->from_template].name));
        tarn_json_write_integer(json, "distance", tarn_plan_cell(plan, room->center)->distance);
        tarn_json_write_integer(json, "doorways", room->doorways);
        tarn_json_write_integer(json, "keys", room->keys);
        tarn_json_end_object(json);
    }
    tarn_json_end_array(json);
}

static bool write_plan(TarnCall *call, const TarnDungeonDesign *design, const TarnDungeonPlan *plan) {
    TarnJsonWriter *json = call->result;
    write_cell(json, "origin", tarn_dungeon_cell(plan, (TarnGridPoint){0}));
    tarn_json_begin_array(json, "rows");
    char *row = TARN_ARENA_NEW(&call->arena, char, plan->width + 1);
    for (int32_t z = 0; z < plan->depth; z++) {
        for (int32_t x = 0; x < plan->width; x++) {
            row[x] = " #.,+"[tarn_plan_cell(plan, (TarnGridPoint){x, z})->ground];
        }
        tarn_json_write_string(json, NULL, row);
    }
    tarn_json_end_array(json);
    write_rooms(json, design, plan);
    tarn_json_begin_array(json, "spots");
    for (const TarnPlanSpot *spot = plan->spots.items; spot < plan->spots.items + plan->spots.count; spot++) {
        tarn_json_begin_object(json, NULL);
        tarn_json_write_string(json, "kind", tarn_spot_kind_name(design, spot->kind));
        write_cell(json, "cell", tarn_dungeon_cell(plan, spot->cell));
        if (spot->lock) {
            tarn_json_write_integer(json, "lock", spot->lock);
        }
        tarn_json_end_object(json);
    }
    tarn_json_end_array(json);
    return true;
}

static bool show_plan(TarnCall *call) {
    return with_plan(call, write_plan);
}

#define DESIGN_PARAMETERS                                                                                              \
    TARN_REQUIRED("asset", ASSET, "The design."),                                                                      \
        TARN_PARAMETER("fields", OBJECT, "Fields of the design to change for this once, such as seed.")

TARN_COMMAND(show_plan, .name = "dungeon.plan", .title = "Plan Dungeon",
             .help = "Generates a dungeon without making anything. Gives its \"rooms\", its \"spots\", and \"rows\" "
                     "of # wall, . floor, comma corridor and + doorway, which begin at the cell \"origin\".",
             .flags = TARN_COMMAND_READ_ONLY, .parameters = {DESIGN_PARAMETERS});

static const char *free_map_path(TarnCall *call) {
    const char *design = tarn_call_asset(call, "asset").path;
    int stem = (int)(strlen(design) - strlen(tarn_dungeon_type.document->ending));
    const char *path = tarn_arena_format(&call->arena, "%.*s" TARN_TILES_ENDING, stem, design);
    const char *directory = tarn_editor_directory(call->editor);
    for (uint32_t number = 2; tarn_file_info(tarn_path_join(&call->arena, directory, path)).kind != TARN_FILE_MISSING;
         number++) {
        path = tarn_arena_format(&call->arena, "%.*s_%u" TARN_TILES_ENDING, stem, design, number);
    }
    return path;
}

// Into the file of the entity's map, if it has one and the call names no other. Returns the path.
static const char *write_map(TarnCall *call, TarnEntity entity, const TarnTileGrid *grid) {
    TarnAssets *assets = tarn_editor_assets(call->editor);
    const TarnTileMap *map = tarn_get(call->world, entity, TarnTileMap);
    TarnAssetRef old = map ? map->map : (TarnAssetRef){0};
    const char *path = tarn_call_string(call, "path", NULL);
    bool replaces = !path && tarn_assets_resolve(assets, &old) && tarn_text_ends_with(old.path, TARN_TILES_ENDING);
    path = replaces ? old.path : tarn_call_new_asset_path(call, path ? path : free_map_path(call));
    if (!path || !(tarn_text_ends_with(path, TARN_TILES_ENDING) ||
                   tarn_call_reject(call, "the path of a tile map ends with " TARN_TILES_ENDING))) {
        return NULL;
    }
    TarnBuffer text = {0};
    tarn_grid_write(grid, assets, &text);
    bool written = (replaces ? tarn_step_rewrite : tarn_step_create_file)(call->editor, path, &text, call->error);
    tarn_buffer_free(&text);
    return written ? path : NULL;
}

static bool bake_plan(TarnCall *call, const TarnDungeonDesign *design, const TarnDungeonPlan *plan) {
    TarnAssets *assets = tarn_editor_assets(call->editor);
    TarnEntity entity = tarn_call_entity(call, "entity");
    if (!tarn_entity_is_null(entity) && !tarn_has(call->world, entity, TarnDungeon)) {
        return tarn_call_reject(call, "\"%s\" has no Dungeon to replace", tarn_entity_name(call->world, entity));
    }
    TarnTileGrid *grid = tarn_grid_create();
    const char *path =
        tarn_dungeon_paint(grid, assets, design, plan, call->error) ? write_map(call, entity, grid) : NULL;
    tarn_grid_destroy(grid);
    if (!path) {
        return false;
    }
    entity = tarn_entity_is_null(entity) ? tarn_scene_spawn(call->world, "Dungeon", TARN_NO_ENTITY) : entity;
    TarnAssetRef map = tarn_asset_ref(path);
    tarn_assets_resolve(assets, &map);
    tarn_add(call->world, entity, TarnTileMap)->map = map;
    tarn_json_write_id(call->result, "id", tarn_entity_id(call->world, entity));
    tarn_json_write_string(call->result, "path", path);
    return tarn_dungeon_furnish(call->world, entity, tarn_call_asset(call, "asset"), design, plan, call->error);
}

static bool bake(TarnCall *call) {
    return with_plan(call, bake_plan);
}

TARN_COMMAND(bake, .name = "dungeon.bake", .title = "Bake Dungeon",
             .help = "Generates a dungeon into the scene, as a tile map with its rooms and spots as children. Gives "
                     "the entity's \"id\" and the map's \"path\".",
             .flags = TARN_COMMAND_UNDOABLE, .unavailable = tarn_unless_editing,
             .parameters = {DESIGN_PARAMETERS,
                            TARN_PARAMETER("entity", ENTITY, "A dungeon whose map, rooms and spots are replaced."),
                            TARN_PARAMETER("path", STRING, "Of a new tile map; by default beside the design.")});

static bool read_cell(TarnCall *call, const char *name, TarnCell *cell) {
    TarnVec3 at = tarn_call_vec3(call, name, (TarnVec3){0});
    if (!(fabsf(at.x) < TARN_CELL_REACH && fabsf(at.y) < TARN_CELL_REACH && fabsf(at.z) < TARN_CELL_REACH)) {
        return tarn_call_reject(call, "%s: a map reaches %d cells from its origin", name, TARN_CELL_REACH);
    }
    *cell = (TarnCell){(int32_t)floorf(at.x), (int32_t)floorf(at.y), (int32_t)floorf(at.z)};
    return true;
}

static bool find_path(TarnCall *call) {
    TarnEntity entity = tarn_call_entity(call, "entity");
    TarnCell from = {0};
    TarnCell to = {0};
    if (!tarn_tiles_grid(call->world, entity, call->error) || !read_cell(call, "from", &from) ||
        !read_cell(call, "to", &to)) {
        return false;
    }
    TarnPathOptions options = {.diagonal = tarn_call_bool(call, "diagonal", true),
                               .ignore_blockers = tarn_call_bool(call, "ignore_blockers", false)};
    const TarnCell *cells = NULL;
    uint32_t count = tarn_tiles_find_path(call->world, entity, from, to, options, &cells);
    tarn_json_begin_array(call->result, "cells");
    for (uint32_t i = 0; i < count; i++) {
        write_cell(call->result, NULL, cells[i]);
    }
    tarn_json_end_array(call->result);
    return true;
}

TARN_COMMAND(find_path, .name = "tile.find_path", .title = "Find Path",
             .help = "Gives the \"cells\" of a shortest path on one level, with both ends; none if there is no way.",
             .flags = TARN_COMMAND_READ_ONLY,
             .parameters = {TARN_REQUIRED("entity", ENTITY, "It has a TileMap."),
                            TARN_REQUIRED("from", VEC3, "A cell."), TARN_REQUIRED("to", VEC3, "A cell."),
                            TARN_PARAMETER("diagonal", BOOL, "True by default."),
                            TARN_PARAMETER("ignore_blockers", BOOL, "Passes entities that have a PathBlocker.")});
