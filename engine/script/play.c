// A playing world's scripts, and the systems that run them.
#include "core/sort.h"
#include "ecs/module.h"
#include "ecs/scene_entity.h"
#include "ecs/value.h"
#include "script/machine.h"

#include <string.h>

typedef TARN_ARRAY(TarnEntity) Entities;

// One script's entities. All of it is derived from the world, and none needs saving.
typedef struct Runner {
    const TarnScript *script;
    TarnQuery *query;
    uint32_t observer;
    Entities rows;     // as the query gave them
    Entities entities; // by index, which is the order of the scene and does not depend on tables
    bool may_have_new;
} Runner;

typedef struct Play {
    TarnScriptMachine machine;
    TARN_ARRAY(Runner) runners;
    bool is_attached;
    bool cannot_start;
    uint64_t structure_revision; // at which the lists were made; 0 if they must be made again
} Play;

static void *create_play(TarnWorld *world) {
    Play *play = TARN_NEW(Play);
    play->machine.world = world;
    return play;
}

static void detach(Play *play) {
    for (uint32_t i = 0; i < play->runners.count; i++) {
        Runner *runner = &play->runners.items[i];
        tarn_query_destroy(runner->query);
        tarn_world_unobserve(play->machine.world, runner->observer);
        tarn_array_free(&runner->rows);
        tarn_array_free(&runner->entities);
    }
    tarn_array_free(&play->runners);
    play->is_attached = false;
    play->machine.scripts = NULL;
    play->machine.script_count = 0;
}

static void destroy_play(void *state) {
    Play *play = state;
    detach(play);
    tarn_script_machine_free(&play->machine);
    tarn_free(play);
}

static void hash_play(void *state, TarnHasher *hasher) {
    tarn_script_machine_hash(&((Play *)state)->machine, hasher);
}

static void save_play(void *state, TarnBuffer *bytes) {
    tarn_script_machine_save(&((Play *)state)->machine, bytes);
}

static bool restore_play(void *state, const char *bytes, size_t size, TarnError *error) {
    Play *play = state;
    for (uint32_t i = 0; i < play->runners.count; i++) {
        play->runners.items[i].may_have_new = true;
    }
    play->structure_revision = 0;
    return tarn_script_machine_restore(&play->machine, bytes, size, error);
}

const TarnModule tarn_script_module = {.name = "scripts",
                                       .create = create_play,
                                       .destroy = destroy_play,
                                       .hash = hash_play,
                                       .save = save_play,
                                       .restore = restore_play};

void tarn_script_worlds_detach(void) {
    for (uint32_t i = 0; i < tarn_world_count(); i++) {
        Play *play = tarn_world_find_module(tarn_world_at(i), &tarn_script_module);
        if (play) {
            detach(play);
        }
    }
}

TarnScriptMachine *tarn_world_machine(const TarnWorld *world) {
    Play *play = tarn_world_find_module(world, &tarn_script_module);
    return play && play->machine.heap && play->machine.heap->main ? &play->machine : NULL;
}

typedef struct Removal {
    const TarnComponent *component;
    TarnEntity entity;
} Removal;

static void finish_removed(lua_State *lua, void *context) {
    const Removal *removal = context;
    tarn_lua_finish(lua, removal->component, removal->entity);
    tarn_lua_destroy_doomed(lua);
}

static void on_removal(TarnWorld *world, TarnEntity entity, TarnEvent event, void *context) {
    (void)event;
    Runner *runner = context;
    TarnScriptMachine *machine = tarn_world_machine(world);
    runner->may_have_new = true;
    if (machine) {
        TarnEntity outer = machine->leaving;
        machine->leaving = entity;
        tarn_script_machine_enter(machine, finish_removed, &(Removal){runner->script->component, entity});
        machine->leaving = outer;
    }
}

static int compare_runners(const void *a, const void *b) {
    const TarnScript *first = ((const Runner *)a)->script;
    const TarnScript *second = ((const Runner *)b)->script;
    int order = (first->order > second->order) - (first->order < second->order);
    return order != 0 ? order : strcmp(first->component->type.name, second->component->type.name);
}

static void attach(Play *play) {
    TarnWorld *world = play->machine.world;
    play->machine.scripts = tarn_script_at(0);
    play->machine.script_count = tarn_script_count();
    tarn_array_reserve(&play->runners, 1);
    for (uint32_t i = 0; i < tarn_script_count(); i++) {
        if (tarn_script_at(i)->role == TARN_SCRIPT_COMPONENT) {
            tarn_array_push(&play->runners, (Runner){.script = tarn_script_at(i), .may_have_new = true});
        }
    }
    tarn_sort(play->runners.items, play->runners.count, sizeof(Runner), compare_runners);
    for (uint32_t i = 0; i < play->runners.count; i++) {
        Runner *runner = &play->runners.items[i];
        const TarnComponent *component = runner->script->component;
        runner->query = tarn_query_create(world, &(TarnQueryDescription){.terms = {{component, 0}}});
        runner->observer = tarn_world_observe(world, &(TarnObserver){component, TARN_ON_REMOVE, on_removal, runner});
    }
    play->structure_revision = 0;
    play->is_attached = true;
}

// What was a script's own before it became a field would hide that field.
static void drop_shadows(lua_State *lua, int type_index, const TarnComponent *component) {
    lua_getiuservalue(lua, type_index, TARN_TYPE_INSTANCES);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        TARN_EACH_FIELD(field, &component->type) {
            tarn_lua_push_text(lua, field->name);
            lua_pushnil(lua);
            lua_rawset(lua, -3);
        }
    }
    lua_pop(lua, 1);
}

static int load_class(lua_State *lua) {
    TarnLuaType *type = lua_touserdata(lua, 1);
    tarn_lua_push_host(lua, "require");
    lua_pushvalue(lua, 2);
    lua_call(lua, 1, 1);
    lua_getiuservalue(lua, 1, TARN_TYPE_CLASS);
    type->halted &= lua_rawequal(lua, -1, -2);
    lua_pop(lua, 1);
    lua_setiuservalue(lua, 1, TARN_TYPE_CLASS);
    return 0;
}

static void load_classes(lua_State *lua, void *context) {
    const Play *play = context;
    tarn_lua_push_host(lua, "forget_changed");
    tarn_lua_run(lua, (TarnScriptOwner){0}, 0);
    for (uint32_t i = 0; i < play->runners.count; i++) {
        const TarnScript *script = play->runners.items[i].script;
        lua_pushcfunction(lua, load_class);
        tarn_lua_push_type(lua, script->component)->is_script = true;
        drop_shadows(lua, lua_gettop(lua), script->component);
        tarn_lua_push_text(lua, script->module);
        tarn_lua_run(lua, (TarnScriptOwner){0}, 2);
    }
}

TarnScriptMachine *tarn_world_ready_machine(TarnWorld *world, TarnError *error) {
    if (!tarn_world_is_playing(world)) {
        tarn_fail(error, "scripts run only in Play");
        return NULL;
    }
    Play *play = tarn_world_module(world, &tarn_script_module);
    TarnScriptMachine *machine = &play->machine;
    bool is_new = !tarn_world_machine(world);
    if (is_new && !tarn_script_machine_start(machine, error)) {
        return NULL;
    }
    if (!play->is_attached) {
        attach(play);
    }
    if (is_new || machine->heap->scripts_revision != tarn_scripts_revision()) {
        machine->heap->scripts_revision = tarn_scripts_revision();
        tarn_map_clear(&machine->reported);
        tarn_script_machine_enter(machine, load_classes, play);
    }
    return machine;
}

void tarn_scripts_take_up_changes(TarnWorld *world) {
    if (tarn_world_machine(world)) {
        tarn_world_ready_machine(world, NULL);
    }
}

static int compare_indices(const void *a, const void *b) {
    uint32_t first = ((const TarnEntity *)a)->index;
    uint32_t second = ((const TarnEntity *)b)->index;
    return (first > second) - (first < second);
}

static void list_entities(Runner *runner) {
    uint32_t count = tarn_query_count(runner->query);
    bool is_same = count == runner->rows.count;
    tarn_array_reserve(&runner->rows, count);
    runner->rows.count = 0;
    for (TarnRows rows = tarn_query_rows(runner->query); tarn_rows_next(&rows); runner->rows.count += rows.count) {
        TarnEntity *place = runner->rows.items + runner->rows.count;
        is_same = is_same && memcmp(place, rows.entities, rows.count * sizeof(TarnEntity)) == 0;
        memcpy(place, rows.entities, rows.count * sizeof(TarnEntity));
    }
    if (!is_same) {
        tarn_array_reserve(&runner->entities, count);
        runner->entities.count = count;
        memcpy(runner->entities.items, runner->rows.items, count * sizeof(TarnEntity));
        tarn_sort(runner->entities.items, count, sizeof(TarnEntity), compare_indices);
        runner->may_have_new = true;
    }
}

// A callback may have destroyed or disabled it since the list was made.
static inline bool is_still_listed(const Play *play, const Runner *runner, TarnEntity entity) {
    const TarnWorld *world = play->machine.world;
    return tarn_world_structure_revision(world) == play->structure_revision ||
           (tarn_component_is_enabled(world, entity, runner->script->component) &&
            tarn_entity_is_active(world, entity));
}

static void start_new(lua_State *lua, Play *play) {
    if (play->structure_revision == tarn_world_structure_revision(play->machine.world)) {
        return;
    }
    play->structure_revision = tarn_world_structure_revision(play->machine.world);
    for (uint32_t i = 0; i < play->runners.count; i++) {
        list_entities(&play->runners.items[i]);
    }
    for (uint32_t i = 0; i < play->runners.count; i++) {
        Runner *runner = &play->runners.items[i];
        uint32_t count = runner->may_have_new ? runner->entities.count : 0;
        runner->may_have_new = false;
        tarn_lua_push_type(lua, runner->script->component);
        for (uint32_t j = 0; j < count; j++) {
            if (is_still_listed(play, runner, runner->entities.items[j])) {
                tarn_lua_start(lua, lua_gettop(lua), runner->entities.items[j]);
                tarn_lua_destroy_doomed(lua);
            } else {
                runner->may_have_new = true;
            }
        }
        lua_pop(lua, 1);
    }
}

typedef struct Phase {
    Play *play;
    const char *callback;
    const TarnFrame *frame;
    bool advances_tasks;
} Phase;

static void call_each(lua_State *lua, const Phase *phase, const Runner *runner) {
    Play *play = phase->play;
    int type_index = lua_gettop(lua) + 1;
    TarnLuaType *type = tarn_lua_push_type(lua, runner->script->component);
    uint32_t count = tarn_lua_push_method(lua, type_index, phase->callback) ? runner->entities.count : 0;
    lua_getiuservalue(lua, type_index, TARN_TYPE_INSTANCES);
    for (uint32_t i = 0; i < count && !type->halted; i++) {
        TarnEntity entity = runner->entities.items[i];
        if (!is_still_listed(play, runner, entity)) {
            continue;
        }
        // It was removed and added again in this phase.
        if (runner->may_have_new) {
            tarn_lua_start(lua, type_index, entity);
        }
        lua_pushvalue(lua, type_index + 1);
        if (lua_rawgeti(lua, type_index + 2, entity.index) != LUA_TTABLE) {
            lua_pop(lua, 2);
            continue;
        }
        lua_pushnumber(lua, phase->frame->delta);
        lua_pushnumber(lua, phase->frame->real_delta);
        tarn_lua_run(lua, (TarnScriptOwner){type, entity}, 3);
        if (play->machine.doomed.count > 0) {
            tarn_lua_destroy_doomed(lua);
        }
    }
    lua_settop(lua, type_index - 1);
}

static void advance_tasks(lua_State *lua, const TarnFrame *frame) {
    tarn_lua_push_host(lua, "advance");
    lua_pushnumber(lua, frame->delta);
    lua_pushnumber(lua, frame->real_delta);
    lua_call(lua, 2, 0);
}

static void resume_tasks(lua_State *lua) {
    for (;;) {
        tarn_lua_push_host(lua, "next_due");
        lua_call(lua, 0, 2);
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 2);
            return;
        }
        tarn_lua_resume(lua, tarn_lua_to_instance(lua, -2));
        lua_pop(lua, 1);
        tarn_lua_destroy_doomed(lua);
    }
}

static void run_phase(lua_State *lua, void *context) {
    const Phase *phase = context;
    Play *play = phase->play;
    if (phase->advances_tasks) {
        advance_tasks(lua, phase->frame);
    }
    start_new(lua, play);
    for (uint32_t i = 0; i < play->runners.count; i++) {
        if (play->runners.items[i].entities.count > 0) {
            call_each(lua, phase, &play->runners.items[i]);
        }
    }
    if (phase->advances_tasks) {
        resume_tasks(lua);
    }
}

static void run_callbacks(TarnWorld *world, Phase phase) {
    if (tarn_script_count() == 0 && !tarn_world_machine(world)) {
        return;
    }
    phase.play = tarn_world_module(world, &tarn_script_module);
    TarnError error;
    if (phase.play->cannot_start) {
        return;
    }
    if (tarn_world_ready_machine(world, &error)) {
        tarn_script_machine_enter(&phase.play->machine, run_phase, &phase);
    } else {
        phase.play->cannot_start = true;
        tarn_log(TARN_LOG_ERROR, "%s", error.message);
    }
}

static void update(TarnWorld *world, const TarnFrame *frame) {
    run_callbacks(world, (Phase){.callback = "on_update", .frame = frame, .advances_tasks = true});
}

static void fixed_update(TarnWorld *world, const TarnFrame *frame) {
    run_callbacks(world, (Phase){.callback = "on_fixed_update", .frame = frame});
}

static void late_update(TarnWorld *world, const TarnFrame *frame) {
    run_callbacks(world, (Phase){.callback = "on_late_update", .frame = frame});
}

TARN_SYSTEM(scripts_update, .phase = TARN_PHASE_UPDATE, .play_only = true, .run = update);
TARN_SYSTEM(scripts_fixed_update, .phase = TARN_PHASE_FIXED, .play_only = true, .run = fixed_update);
TARN_SYSTEM(scripts_late_update, .phase = TARN_PHASE_LATE_UPDATE, .play_only = true, .run = late_update);
