// Generated dungeons.
#include "core/json_writer.h"
#include "script/binding.h"

#include <tarn/dungeon.h>
#include <tarn/game.h>
#include <tarn/hierarchy.h>

typedef struct Options {
    int32_t rooms;
    int32_t locks;
} Options;

static const TarnField option_fields[] = {
    TARN_FIELD(Options, rooms, "In place of the design's number."),
    TARN_FIELD(Options, locks, "The same."),
    {0},
};
static const TarnStruct options_type = {
    .name = "DungeonOptions", .size = sizeof(Options), .defaults = &(const Options){-1, -1}, .fields = option_fields};

TARN_SCRIPT_STRUCT(options_type);

TARN_SCRIPT_FUNCTION(generate, "tarn.dungeon.generate(design: Asset, seed?: integer, options?: DungeonOptions): Entity",
                     "Makes a tile map with its rooms and spots as children, and its start in cell 0, 0, 0. With no "
                     "seed, one is drawn at random. Destroy the entity to be rid of it all.") {
    const TarnScriptValue *arguments = call->arguments;
    const Options *options = arguments[2].structure;
    int64_t seed = arguments[1].kind ? arguments[1].integer : tarn_game_random_integer(call->world, 0, UINT32_MAX);
    TarnJsonWriter fields = {0};
    tarn_json_begin_object(&fields, NULL);
    if (options->rooms != -1) {
        tarn_json_write_integer(&fields, "rooms", options->rooms);
    }
    if (options->locks != -1) {
        tarn_json_write_integer(&fields, "locks", options->locks);
    }
    tarn_json_end_object(&fields);
    TarnEntity entity =
        tarn_dungeon_generate(call->world, arguments[0].asset, (uint32_t)seed, fields.text.data, &call->error);
    tarn_buffer_free(&fields.text);
    tarn_script_check(call, !tarn_entity_is_null(entity));
    tarn_script_return(call, TARN_ENTITY_VALUE(entity));
}

static TarnEntity dungeon_of(TarnScriptCall *call) {
    TarnEntity entity = call->arguments[0].entity;
    if (!tarn_has(call->world, entity, TarnDungeon)) {
        tarn_script_fail(call, "the entity \"%s\" has no Dungeon", tarn_entity_name(call->world, entity));
    }
    return entity;
}

TARN_SCRIPT_FUNCTION(rooms, "tarn.dungeon.rooms(dungeon: Entity): Entity[]",
                     "Each has a DungeonRoom. The first is the start, the last is the exit, and those between come "
                     "nearest first.") {
    uint32_t most = tarn_entity_child_count(call->world, dungeon_of(call));
    TarnEntity *entities = tarn_script_scratch(call, most * sizeof(TarnEntity));
    tarn_script_return_entities(call, entities, tarn_dungeon_rooms(call->world, dungeon_of(call), entities, most));
}

TARN_SCRIPT_FUNCTION(spots, "tarn.dungeon.spots(dungeon: Entity, kind?: string): Entity[]",
                     "Each has a DungeonSpot. A kind is start, exit, door, locked_door, key, or that of a spawn.") {
    uint32_t most = tarn_entity_child_count(call->world, dungeon_of(call));
    TarnEntity *entities = tarn_script_scratch(call, most * sizeof(TarnEntity));
    uint32_t count = tarn_dungeon_spots(call->world, dungeon_of(call), call->arguments[1].string, entities, most);
    tarn_script_return_entities(call, entities, count);
}

TARN_SCRIPT_FUNCTION(room_at, "tarn.dungeon.room_at(dungeon: Entity, position: Vec3): Entity?",
                     "The room at a point of the world; none in a corridor.") {
    TarnEntity room = tarn_dungeon_room_at(call->world, dungeon_of(call), call->arguments[1].vec3);
    tarn_script_return(call, TARN_ENTITY_VALUE(room));
}
