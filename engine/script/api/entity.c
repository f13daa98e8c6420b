// Entities: their tree, their components, making them and finding them.
#include "core/sort.h"
#include "ecs/scene_entity.h"
#include "ecs/value.h"
#include "script/machine.h"

#include <string.h>
#include <tarn/game.h>
#include <tarn/properties.h>
#include <tarn/scene.h>
#include <tarn/system.h>

// Leaves room for the components that the engine adds.
#define MAX_COMPONENTS (TARN_MAX_COMPONENTS - 32)
// A loop that spawns without end is stopped here, before it takes the machine's memory.
#define MAX_ENTITIES 2000000

static TarnEntity self(const TarnScriptCall *call) {
    return call->arguments[0].entity;
}

static void set_name(TarnScriptCall *call) {
    tarn_entity_set_name(call->world, self(call), call->arguments[1].string);
}

TARN_SCRIPT_PROPERTY(name, "Entity.name: string", "As in the hierarchy.", .set = set_name) {
    tarn_script_return(call, TARN_STRING_VALUE(tarn_entity_name(call->world, self(call))));
}

TARN_SCRIPT_PROPERTY(id, "Entity.id: string",
                     "Lasts from run to run for an entity of a scene, and so can go into a save game.") {
    TarnIdText text = tarn_id_text(tarn_entity_id(call->world, self(call)));
    tarn_script_return(call, TARN_STRING_VALUE(text.text));
}

static void set_enabled(TarnScriptCall *call) {
    tarn_entity_set_enabled(call->world, self(call), call->arguments[1].boolean);
}

TARN_SCRIPT_PROPERTY(enabled, "Entity.enabled: boolean",
                     "A disabled entity and its subtree are not drawn, simulated or updated.", .set = set_enabled) {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_entity_is_enabled(call->world, self(call))));
}

TARN_SCRIPT_PROPERTY(active, "Entity.active: boolean", "Whether it and all its ancestors are enabled.") {
    tarn_script_return(call, TARN_BOOLEAN_VALUE(tarn_entity_is_active(call->world, self(call))));
}

static void reparent(TarnScriptCall *call, bool keep_world) {
    TarnEntity leaving = tarn_script_machine_of(call->lua)->leaving;
    if (!tarn_entity_is_null(leaving) && tarn_entity_is_within(call->world, leaving, self(call))) {
        tarn_script_fail(call, "this on_destroy cannot move its entity, or one above it");
    }
    TarnMat4 matrix = tarn_entity_world_matrix(call->world, self(call));
    tarn_script_check(
        call, tarn_entity_set_parent(call->world, self(call), call->arguments[1].entity, TARN_NO_ENTITY, &call->error));
    if (keep_world) {
        tarn_entity_set_world_matrix(call->world, self(call), &matrix);
    }
    tarn_entity_teleport(call->world, self(call));
}

static void assign_parent(TarnScriptCall *call) {
    reparent(call, true);
}

TARN_SCRIPT_PROPERTY(parent, "Entity.parent: Entity?", "Setting it keeps the entity where it is in the world.",
                     .set = assign_parent) {
    tarn_script_return(call, TARN_ENTITY_VALUE(tarn_entity_parent(call->world, self(call))));
}

TARN_SCRIPT_FUNCTION(set_parent, "Entity:set_parent(parent?: Entity, keep_world: boolean = true)",
                     "Without keep_world, its Transform stays and it moves with the new parent.") {
    reparent(call, call->arguments[2].boolean);
}

TARN_SCRIPT_FUNCTION(children, "Entity:children(): Entity[]", "In order.") {
    tarn_script_return_list(call);
    TARN_EACH_CHILD(child, call->world, self(call)) {
        tarn_script_append(call, TARN_ENTITY_VALUE(child));
    }
}

TARN_SCRIPT_FUNCTION(find_below, "Entity:find(name: string): Entity?", "The first of that name in its subtree.") {
    tarn_script_return(call, TARN_ENTITY_VALUE(tarn_game_find(call->world, call->arguments[1].string, self(call))));
}

TARN_SCRIPT_FUNCTION(is_alive, "Entity:is_alive(): boolean",
                     "False once it has been destroyed, after which any other use of it is an error.",
                     .takes_destroyed_entities = true) {
    bool alive = tarn_entity_is_alive(call->world, self(call)) &&
                 !tarn_script_machine_is_doomed(tarn_script_machine_of(call->lua), self(call));
    tarn_script_return(call, TARN_BOOLEAN_VALUE(alive));
}

TARN_SCRIPT_FUNCTION(destroy, "Entity:destroy()",
                     "Destroys it with its subtree, when the running callback returns or waits.",
                     .takes_destroyed_entities = true) {
    tarn_script_machine_doom(tarn_script_machine_of(call->lua), self(call));
}

static void return_component(TarnScriptCall *call, TarnEntity entity, const TarnComponent *component) {
    tarn_lua_push_component(call->lua, entity, component);
    call->result_count++;
}

TARN_SCRIPT_FUNCTION(get, "Entity:get(type: ComponentType): any",
                     "That component, or nil. entity.Name is short for entity:get(\"Name\").") {
    return_component(call, self(call), call->arguments[1].component);
}

// The fields are read first, so that a wrong one changes nothing.
static void add_component(TarnScriptCall *call, TarnEntity entity, const TarnComponent *component, int fields) {
    if (tarn_entity_components(call->world, entity, NULL, 0) >= MAX_COMPONENTS) {
        tarn_script_fail(call, "an entity can have at most %d components", MAX_COMPONENTS);
    }
    const TarnStruct *type = &component->type;
    const void *present = tarn_component_get(call->world, entity, component);
    void *value = tarn_script_machine_temporary(tarn_script_machine_of(call->lua),
                                                &(TarnField){.type = TARN_FIELD_STRUCT, .structure = type}, type->size);
    tarn_struct_clone(type, value, present ? present : tarn_struct_defaults(type));
    if (!lua_isnoneornil(call->lua, fields)) {
        tarn_lua_read_struct(call->lua, fields, type->name, type, value);
    }
    tarn_component_set(call->world, entity, component, value);
}

TARN_SCRIPT_FUNCTION(add, "Entity:add(type: ComponentType, fields?: table): any",
                     "Adds a component or script unless it is there, sets those fields, and returns it.") {
    add_component(call, self(call), call->arguments[1].component, 3);
    return_component(call, self(call), call->arguments[1].component);
}

TARN_SCRIPT_FUNCTION(remove_component, "Entity:remove(type: ComponentType)",
                     "Removes a component or script, if it is there.") {
    if (call->arguments[1].component == TARN_ID(TarnTransform)) {
        tarn_script_fail(call, "every entity has a Transform");
    }
    tarn_component_remove(call->world, self(call), call->arguments[1].component);
}

TARN_SCRIPT_FUNCTION(enable, "Entity:set_component_enabled(type: ComponentType, enabled: boolean)",
                     "A disabled component keeps its values, and does nothing.") {
    if (call->arguments[1].component == TARN_ID(TarnTransform)) {
        tarn_script_fail(call, "a Transform cannot be disabled");
    }
    tarn_component_set_enabled(call->world, self(call), call->arguments[1].component, call->arguments[2].boolean);
}

TARN_SCRIPT_FUNCTION(is_enabled, "Entity:is_component_enabled(type: ComponentType): boolean",
                     "False too if it has none.") {
    tarn_script_return(
        call, TARN_BOOLEAN_VALUE(tarn_component_is_enabled(call->world, self(call), call->arguments[1].component)));
}

TARN_SCRIPT_FUNCTION(send, "Entity:send(method: string, ...: any): boolean",
                     "Calls that method of each of its enabled scripts, and returns whether any has it.") {
    uint32_t called = tarn_lua_send(call->lua, self(call), call->arguments[1].string, lua_gettop(call->lua) - 2);
    tarn_script_return(call, TARN_BOOLEAN_VALUE(called > 0));
}

TARN_SCRIPT_FUNCTION(has_tag, "Entity:has_tag(tag: string): boolean", "Whether its Tags component holds that one.") {
    tarn_script_return(call,
                       TARN_BOOLEAN_VALUE(tarn_entity_has_tag(call->world, self(call), call->arguments[1].string)));
}

TARN_SCRIPT_FUNCTION(set_tag, "Entity:set_tag(tag: string, present: boolean = true)", "Adds a tag, or takes it away.") {
    tarn_entity_set_tag(call->world, self(call), call->arguments[1].string, call->arguments[2].boolean);
}

TARN_SCRIPT_FUNCTION(property, "Entity:property(name: string): string?, number?",
                     "A custom property from the modelling program, as text and as a number.") {
    const TarnProperty *found = tarn_entity_property(call->world, self(call), call->arguments[1].string);
    tarn_script_return(call, TARN_STRING_VALUE(found ? tarn_string_get(found->text) : NULL));
    tarn_script_return(call, found ? TARN_NUMBER_VALUE(found->number) : (TarnScriptValue){0});
}

static void check_room(TarnScriptCall *call) {
    if (tarn_world_entity_count(call->world) >= MAX_ENTITIES) {
        tarn_script_fail(call, "scripts can make no more than %d entities", MAX_ENTITIES);
    }
}

TARN_SCRIPT_FUNCTION(create, "tarn.create(name: string, components?: table, parent?: Entity): Entity",
                     "A new entity, with components such as {Primitive = {shape = \"sphere\"}}.") {
    lua_State *lua = call->lua;
    check_room(call);
    // All are read before the entity is made, so that a wrong field leaves none behind.
    TarnPart parts[MAX_COMPONENTS];
    uint32_t count = 0;
    for (lua_pushnil(lua); call->arguments[1].kind && count < MAX_COMPONENTS && lua_next(lua, 2); lua_pop(lua, 1)) {
        const char *type_name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        const TarnComponent *component = tarn_component_lookup(type_name, &call->error);
        tarn_script_check(call, component != NULL);
        const TarnStruct *type = &component->type;
        void *value = tarn_script_machine_temporary(
            tarn_script_machine_of(lua), &(TarnField){.type = TARN_FIELD_STRUCT, .structure = type}, type->size);
        tarn_struct_init(type, value);
        tarn_lua_read_struct(lua, -1, type->name, type, value);
        parts[count++] = (TarnPart){.component = component, .value = value};
    }
    TarnEntity entity = tarn_scene_spawn(call->world, call->arguments[0].string, call->arguments[2].entity);
    for (uint32_t i = 0; i < count; i++) {
        tarn_component_set(call->world, entity, parts[i].component, parts[i].value);
    }
    tarn_script_return(call, TARN_ENTITY_VALUE(entity));
}

TARN_SCRIPT_FUNCTION(
    spawn, "tarn.spawn(prefab: Asset, position?: Vec3, rotation?: Quat, parent?: Entity): Entity",
    "Places a prefab or a model. Its scripts start after the running callback, so their fields can be set first.") {
    check_room(call);
    TarnEntity entity =
        tarn_scene_instantiate(call->world, call->arguments[0].asset, NULL, call->arguments[3].entity, &call->error);
    TarnTransform *transform = tarn_write(call->world, entity, TarnTransform);
    tarn_script_check(call, transform != NULL);
    if (call->arguments[1].kind) {
        transform->position = call->arguments[1].vec3;
    }
    if (call->arguments[2].kind) {
        transform->rotation = tarn_quat_normalize(call->arguments[2].quat);
    }
    tarn_script_return(call, TARN_ENTITY_VALUE(entity));
}

TARN_SCRIPT_FUNCTION(find, "tarn.find(name: string): Entity?",
                     "The first of that name; or by a path such as \"/Level/Door\", or by id.") {
    const char *text = call->arguments[0].string;
    TarnId parsed;
    bool is_exact = text[0] == '/' || tarn_id_parse(text, &parsed);
    TarnEntity found =
        is_exact ? tarn_entity_find(call->world, text, NULL) : tarn_game_find(call->world, text, TARN_NO_ENTITY);
    tarn_script_return(call, TARN_ENTITY_VALUE(found));
}

void tarn_script_return_entities(TarnScriptCall *call, const TarnEntity *entities, uint32_t count) {
    tarn_script_return_list(call);
    for (uint32_t i = 0; i < count; i++) {
        if (!tarn_script_machine_is_doomed(tarn_script_machine_of(call->lua), entities[i])) {
            tarn_script_append(call, TARN_ENTITY_VALUE(entities[i]));
        }
    }
}

TARN_SCRIPT_FUNCTION(find_tagged, "tarn.find_tagged(tag: string): Entity[]", "The active entities that have the tag.") {
    uint32_t count = tarn_game_find_tagged(call->world, call->arguments[0].string, NULL, 0);
    TarnEntity *entities = tarn_script_scratch(call, count * sizeof(TarnEntity));
    tarn_script_return_entities(call, entities,
                                tarn_game_find_tagged(call->world, call->arguments[0].string, entities, count));
}

static int compare_indices(const void *a, const void *b) {
    uint32_t first = ((const TarnEntity *)a)->index;
    uint32_t second = ((const TarnEntity *)b)->index;
    return (first > second) - (first < second);
}

TARN_SCRIPT_FUNCTION(
    query, "tarn.query(type: ComponentType, ...: string): Entity[]",
    "The active entities that have all these components enabled. \"!Name\" asks for those without one.") {
    TarnQueryDescription description = {.terms = {{call->arguments[0].component, 0}}};
    for (int index = 2; index <= lua_gettop(call->lua); index++) {
        const char *text = lua_type(call->lua, index) == LUA_TSTRING ? lua_tostring(call->lua, index) : NULL;
        if (index > TARN_MAX_TERMS || !text) {
            tarn_script_fail(call, "it takes up to %d names of components", TARN_MAX_TERMS);
        }
        TarnTerm *term = &description.terms[index - 1];
        *term = (TarnTerm){tarn_component_lookup(text + (text[0] == '!'), &call->error),
                           text[0] == '!' ? TARN_TERM_WITHOUT : 0};
        tarn_script_check(call, term->component != NULL);
    }
    TarnQuery *matches = tarn_query_create(call->world, &description);
    TarnEntity *entities = tarn_script_scratch(call, tarn_query_count(matches) * sizeof(TarnEntity));
    uint32_t count = 0;
    for (TarnRows rows = tarn_query_rows(matches); tarn_rows_next(&rows); count += rows.count) {
        memcpy(entities + count, rows.entities, rows.count * sizeof(TarnEntity));
    }
    tarn_query_destroy(matches);
    tarn_sort(entities, count, sizeof(TarnEntity), compare_indices);
    tarn_script_return_entities(call, entities, count);
}

TARN_SCRIPT_FUNCTION(time_now, "tarn.time.now(): number", "Seconds of game time since the game began.") {
    tarn_script_return(call, TARN_NUMBER_VALUE(tarn_world_frame(call->world)->time));
}

TARN_SCRIPT_FUNCTION(time_step, "tarn.time.step(): integer", "How many fixed steps have finished.") {
    tarn_script_return(call, TARN_INTEGER_VALUE((int64_t)tarn_world_frame(call->world)->step));
}
