// The lists and structs inside a component, read and written in place. A view holds the way to its value, and follows
// it anew at each use, so it cannot dangle.
#include "ecs/value.h"
#include "script/machine.h"

#include <string.h>

#define MAX_STEPS 12
#define MAX_LIST_ITEMS (1u << 20)
#define WHOLE_FIELD UINT32_MAX

typedef struct Step {
    uint32_t name_hash;
    uint32_t item;
} Step;

typedef struct View {
    uint32_t tag;
    uint32_t step_count;
    TarnScriptOwner instance;
    Step steps[MAX_STEPS];
} View;

typedef struct Place {
    TarnField field; // for an item, without `list`
    void *member;
} Place;

static uint32_t hash_of_name(const char *name) {
    uint32_t hash = 2166136261u;
    for (; *name; name++) {
        hash = (hash ^ (unsigned char)*name) * 16777619u;
    }
    return hash;
}

static Place item_of(Place place, uint32_t item) {
    place.field.list = false;
    place.member = ((TarnAnyList *)place.member)->items + item * tarn_field_item_size(&place.field);
    return place;
}

static Place follow(lua_State *lua, const View *view, bool to_write) {
    void *value =
        to_write ? tarn_lua_instance_write(lua, view->instance) : (void *)tarn_lua_instance_value(lua, view->instance);
    Place place = {{.type = TARN_FIELD_STRUCT, .structure = &view->instance.type->component->type}, value};
    for (uint32_t i = 0; i < view->step_count; i++) {
        Step step = view->steps[i];
        const TarnField *field = place.field.structure && !place.field.list ? place.field.structure->fields : NULL;
        while (field && field->name && hash_of_name(field->name) != step.name_hash) {
            field++;
        }
        if (!field || !field->name ||
            (!field->list && (field->type != TARN_FIELD_STRUCT || step.item != WHOLE_FIELD))) {
            tarn_lua_fail(lua, "this field of %s has changed since it was read", view->instance.type->name);
        }
        place = (Place){*field, tarn_field_in(field, place.member)};
        if (step.item != WHOLE_FIELD) {
            if (step.item >= ((const TarnAnyList *)place.member)->count || field->type != TARN_FIELD_STRUCT) {
                tarn_lua_fail(lua, "item %u of %s has been removed", step.item + 1, field->name);
            }
            place = item_of(place, step.item);
        }
    }
    return place;
}

static void push_view(lua_State *lua, const View *view) {
    *(View *)lua_newuserdatauv(lua, sizeof(View), 0) = *view;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, TARN_SLOT_VIEW_METATABLE);
    lua_setmetatable(lua, -2);
}

static void push_field_of(lua_State *lua, View view, const TarnField *field) {
    if (view.step_count == MAX_STEPS) {
        tarn_lua_fail(lua, "structs nest more than %d deep", MAX_STEPS);
    }
    view.steps[view.step_count++] = (Step){hash_of_name(field->name), WHOLE_FIELD};
    push_view(lua, &view);
}

void tarn_lua_push_view(lua_State *lua, TarnScriptOwner instance, const TarnField *field) {
    push_field_of(lua, (View){.tag = TARN_TAG_VIEW, .instance = instance}, field);
}

const void *tarn_lua_viewed_struct(lua_State *lua, int index, const TarnStruct *type) {
    if (tarn_lua_tag(lua, index) != TARN_TAG_VIEW) {
        return NULL;
    }
    Place place = follow(lua, lua_touserdata(lua, index), false);
    return !place.field.list && place.field.structure == type ? place.member : NULL;
}

bool tarn_lua_push_plain(lua_State *lua, int index) {
    if (tarn_lua_tag(lua, index) == TARN_TAG_VIEW) {
        Place place = follow(lua, lua_touserdata(lua, index), false);
        tarn_lua_push_field(lua, &place.field, place.member);
        return true;
    }
    TarnScriptOwner instance = tarn_lua_to_instance(lua, index);
    if (instance.type) {
        const void *value = tarn_lua_instance_value(lua, instance);
        tarn_lua_push_struct(lua, &instance.type->component->type, value);
    }
    return instance.type != NULL;
}

static const TarnField *field_named(lua_State *lua, const TarnStruct *type) {
    const TarnField *field = lua_type(lua, 2) == LUA_TSTRING ? tarn_struct_field(type, lua_tostring(lua, 2)) : NULL;
    if (!field) {
        tarn_lua_fail_no_field(lua, type, 2);
    }
    return field;
}

static int get(lua_State *lua) {
    View view = *(const View *)lua_touserdata(lua, 1);
    Place place = follow(lua, &view, false);
    if (!place.field.list) {
        const TarnField *field = field_named(lua, place.field.structure);
        if (field->list || field->type == TARN_FIELD_STRUCT) {
            push_field_of(lua, view, field);
        } else {
            tarn_lua_push_field(lua, field, tarn_field_in(field, place.member));
        }
        return 1;
    }
    lua_Integer number = lua_tointeger(lua, 2);
    if (number < 1 || number > ((const TarnAnyList *)place.member)->count) {
        return 0;
    }
    if (place.field.type == TARN_FIELD_STRUCT) {
        view.steps[view.step_count - 1].item = (uint32_t)number - 1;
        push_view(lua, &view);
        return 1;
    }
    place = item_of(place, (uint32_t)number - 1);
    tarn_lua_push_field(lua, &place.field, place.member);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, false);
    }
    return 1;
}

static void append(lua_State *lua, const char *owner, Place place) {
    TarnAnyList *list = place.member;
    if (list->count == MAX_LIST_ITEMS) {
        tarn_lua_fail(lua, "%s.%s can hold at most %u items", owner, place.field.name, MAX_LIST_ITEMS);
    }
    // Read first, so that a wrong value adds nothing.
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    uint32_t temporary_count = machine->temporaries.count;
    Place staged = {place.field, tarn_script_machine_temporary(machine, &place.field, sizeof(TarnAnyList))};
    tarn_list_resize(&place.field, staged.member, 1);
    staged = item_of(staged, 0);
    tarn_lua_read_field(lua, 3, owner, &staged.field, staged.member);
    tarn_list_resize(&place.field, list, list->count + 1);
    tarn_field_assign(&staged.field, item_of(place, list->count - 1).member, staged.member);
    tarn_script_machine_release_temporaries(machine, temporary_count);
}

static int set(lua_State *lua) {
    const View *view = lua_touserdata(lua, 1);
    const char *owner = view->instance.type->name;
    Place place = follow(lua, view, true);
    if (!place.field.list) {
        const TarnField *field = field_named(lua, place.field.structure);
        tarn_lua_read_field(lua, 3, place.field.name, field, tarn_field_in(field, place.member));
        return 0;
    }
    TarnAnyList *list = place.member;
    lua_Integer number = lua_tointeger(lua, 2);
    if (lua_isnil(lua, 3) && (number == 0 || number >= list->count)) {
        tarn_list_resize(&place.field, list, number > 0 && number == list->count ? list->count - 1 : list->count);
    } else if (number == (lua_Integer)list->count + 1) {
        append(lua, owner, place);
    } else if (number >= 1 && number <= list->count) {
        place = item_of(place, (uint32_t)number - 1);
        tarn_lua_read_field(lua, 3, owner, &place.field, place.member);
    } else {
        tarn_lua_fail(lua, "%s.%s is a list of %u, so an index must be 1 to %u", owner, place.field.name, list->count,
                      list->count + 1);
    }
    return 0;
}

static int length(lua_State *lua) {
    Place place = follow(lua, lua_touserdata(lua, 1), false);
    lua_pushinteger(lua, place.field.list ? ((const TarnAnyList *)place.member)->count : 0);
    return 1;
}

static int next_pair(lua_State *lua) {
    if (tarn_lua_tag(lua, 1) != TARN_TAG_VIEW) {
        return 0;
    }
    lua_settop(lua, 2);
    Place place = follow(lua, lua_touserdata(lua, 1), false);
    if (place.field.list) {
        lua_Integer done = lua_tointeger(lua, 2);
        if (done >= ((const TarnAnyList *)place.member)->count) {
            return 0;
        }
        lua_pushinteger(lua, done + 1);
    } else {
        const TarnStruct *type = place.field.structure;
        const TarnField *field = lua_isnil(lua, 2) ? type->fields : field_named(lua, type) + 1;
        if (!field || !field->name) {
            return 0;
        }
        tarn_lua_push_text(lua, field->name);
    }
    lua_pushvalue(lua, -1);
    lua_gettable(lua, 1);
    return 2;
}

static int pairs(lua_State *lua) {
    lua_pushcfunction(lua, next_pair);
    lua_pushvalue(lua, 1);
    return 2;
}

static int show(lua_State *lua) {
    Place place = follow(lua, lua_touserdata(lua, 1), false);
    lua_pushfstring(lua, "%s %s", place.field.list ? "list" : "struct", place.field.name);
    return 1;
}

void tarn_lua_open_view(lua_State *lua) {
    static const luaL_Reg functions[] = {{"__index", get},   {"__newindex", set},  {"__len", length},
                                         {"__pairs", pairs}, {"__tostring", show}, {NULL, NULL}};
    luaL_setfuncs(lua, functions, 0);
    tarn_lua_push_text(lua, "field");
    lua_setfield(lua, -2, "__metatable");
}
