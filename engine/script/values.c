// Values to and from Lua, through their field tables.
#include "asset/assets.h"
#include "ecs/value.h"
#include "script/machine.h"

#include <string.h>
#include <tarn/hierarchy.h>

#define MAX_LIST_ITEMS (1u << 20)

static uint32_t vector_kind(TarnFieldType type) {
    return TARN_KIND_VEC2 + (uint32_t)(type - TARN_FIELD_VEC2);
}

static TarnAssets *assets_of(lua_State *lua) {
    const TarnWorld *world = tarn_script_machine_of(lua)->world;
    return world ? tarn_world_assets(world) : NULL;
}

static void push_asset(lua_State *lua, TarnAssetRef asset) {
    if (tarn_asset_ref_is_null(asset)) {
        lua_pushnil(lua);
        return;
    }
    tarn_assets_resolve(assets_of(lua), &asset);
    TarnIdText id = tarn_id_text(asset.id);
    lua_pushfstring(lua, "%s%s%s", asset.path ? asset.path : id.text, asset.part ? "#" : "",
                    asset.part ? asset.part : "");
}

void tarn_lua_push_value(lua_State *lua, const TarnScriptValue *value) {
    if (tarn_kind_is_vector(value->kind)) {
        tarn_lua_push_vector(lua, value->kind, value->parts);
    } else if (value->kind == TARN_KIND_BOOLEAN) {
        lua_pushboolean(lua, value->boolean);
    } else if (value->kind == TARN_KIND_NUMBER) {
        lua_pushnumber(lua, value->number);
    } else if (value->kind == TARN_KIND_INTEGER) {
        lua_pushinteger(lua, value->integer);
    } else if (value->kind == TARN_KIND_STRING && value->string) {
        tarn_lua_push_text(lua, value->string);
    } else if (value->kind == TARN_KIND_ENTITY) {
        tarn_lua_push_entity(lua, value->entity);
    } else if (value->kind == TARN_KIND_ASSET) {
        push_asset(lua, value->asset);
    } else if (value->kind == TARN_KIND_STRUCT) {
        tarn_lua_push_struct(lua, value->type, value->structure);
    } else {
        lua_pushnil(lua);
    }
}

static void push_flags(lua_State *lua, const TarnField *field, uint32_t flags) {
    lua_newtable(lua);
    for (uint32_t bit = 0, count = 0; field->options[bit]; bit++) {
        if (flags & (1u << bit)) {
            tarn_lua_push_text(lua, field->options[bit]);
            lua_rawseti(lua, -2, ++count);
        }
    }
}

static inline void push_item(lua_State *lua, const TarnField *field, const void *item) {
    switch (field->type) {
    case TARN_FIELD_BOOL:
        lua_pushboolean(lua, *(const bool *)item);
        break;
    case TARN_FIELD_INT32:
        lua_pushinteger(lua, *(const int32_t *)item);
        break;
    case TARN_FIELD_UINT32:
        lua_pushinteger(lua, *(const uint32_t *)item);
        break;
    case TARN_FIELD_INT64:
        lua_pushinteger(lua, *(const int64_t *)item);
        break;
    case TARN_FIELD_FLOAT:
        lua_pushnumber(lua, *(const float *)item);
        break;
    case TARN_FIELD_DOUBLE:
        lua_pushnumber(lua, *(const double *)item);
        break;
    case TARN_FIELD_STRING:
        tarn_lua_push_text(lua, tarn_string_get(*(const TarnString *)item));
        break;
    case TARN_FIELD_ENUM: {
        uint32_t option = *(const uint32_t *)item;
        tarn_lua_push_text(lua, field->options[option < tarn_field_option_count(field) ? option : 0]);
        break;
    }
    case TARN_FIELD_FLAGS:
        push_flags(lua, field, *(const uint32_t *)item);
        break;
    case TARN_FIELD_ENTITY:
        tarn_lua_push_entity(lua,
                             tarn_entity_by_id(tarn_script_machine_of(lua)->world, ((const TarnEntityRef *)item)->id));
        break;
    case TARN_FIELD_ASSET:
        push_asset(lua, *(const TarnAssetRef *)item);
        break;
    case TARN_FIELD_STRUCT:
        tarn_lua_push_struct(lua, field->structure, item);
        break;
    default:
        tarn_lua_push_vector(lua, vector_kind(field->type), item);
    }
}

void tarn_lua_push_field(lua_State *lua, const TarnField *field, const void *member) {
    if (!field->list) {
        push_item(lua, field, member);
        return;
    }
    const TarnAnyList *list = member;
    lua_createtable(lua, (int)list->count, 0);
    for (uint32_t i = 0; i < list->count; i++) {
        push_item(lua, field, list->items + i * tarn_field_item_size(field));
        // A nil would end the list.
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
            lua_pushboolean(lua, false);
        }
        lua_rawseti(lua, -2, i + 1);
    }
}

void tarn_lua_push_struct(lua_State *lua, const TarnStruct *type, const void *value) {
    luaL_checkstack(lua, 8, NULL);
    lua_newtable(lua);
    TARN_EACH_FIELD(field, type) {
        tarn_lua_push_text(lua, field->name);
        tarn_lua_push_field(lua, field, tarn_field_in(field, value));
        lua_rawset(lua, -3);
    }
}

typedef struct Reading {
    lua_State *lua;
    int index; // absolute
    const char *owner;
    const TarnField *field;
} Reading;

__attribute__((noreturn)) static void expected(const Reading *reading, const char *wanted) {
    tarn_lua_fail(reading->lua, "%s.%s must be %s, not %s", reading->owner, reading->field->name, wanted,
                  tarn_lua_describe(reading->lua, reading->index));
}

static double in_range(const TarnField *field, double value) {
    return field->min < field->max ? fmin(fmax(value, field->min), field->max) : value;
}

static double read_number(const Reading *reading) {
    if (lua_type(reading->lua, reading->index) != LUA_TNUMBER) {
        expected(reading, "a number");
    }
    double value = lua_tonumber(reading->lua, reading->index);
    if (!isfinite(reading->field->type == TARN_FIELD_FLOAT ? (float)value : value)) {
        tarn_lua_fail(reading->lua, "%s.%s cannot be NaN or infinity", reading->owner, reading->field->name);
    }
    return in_range(reading->field, value);
}

static void read_integer(const Reading *reading, void *item) {
    const TarnField *field = reading->field;
    double limited = read_number(reading);
    int is_whole = 0;
    lua_Integer value = lua_tointegerx(reading->lua, reading->index, &is_whole);
    if (!is_whole) {
        tarn_lua_fail(reading->lua, "%s.%s holds whole numbers, and not %s; a default such as 1.0 declares fractions",
                      reading->owner, field->name, tarn_double_text(lua_tonumber(reading->lua, reading->index)).text);
    }
    value = limited != (double)value ? (lua_Integer)limited : value;
    if (field->type == TARN_FIELD_INT64) {
        *(int64_t *)item = value;
    } else if (value == (field->type == TARN_FIELD_INT32 ? (int64_t)(int32_t)value : (int64_t)(uint32_t)value)) {
        *(uint32_t *)item = (uint32_t)value;
    } else {
        tarn_lua_fail(reading->lua, "%s.%s: %lld does not fit in %s", reading->owner, field->name, value,
                      tarn_field_type_name(field->type));
    }
}

static void read_vector(const Reading *reading, float *item) {
    uint32_t kind = vector_kind(reading->field->type);
    uint32_t count = tarn_kind_part_count(kind);
    float parts[4] = {0};
    memcpy(parts, item, count * sizeof(float));
    if (!tarn_lua_read_vector(reading->lua, reading->index, kind, parts)) {
        expected(reading, lua_pushfstring(reading->lua, "a %s", tarn_script_kind_names[kind]));
    }
    float squared = parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2] + parts[3] * parts[3];
    // Products of rotations drift, frame by frame.
    if (kind == TARN_KIND_QUAT && fabsf(squared - 1) > 1e-5f) {
        TarnQuat unit = tarn_quat_normalize((TarnQuat){parts[0], parts[1], parts[2], parts[3]});
        memcpy(parts, &unit, sizeof unit);
    }
    for (uint32_t i = 0; i < count; i++) {
        item[i] = (float)in_range(reading->field, parts[i]);
    }
}

static const char *read_text(const Reading *reading, const char *wanted) {
    if (lua_type(reading->lua, reading->index) != LUA_TSTRING) {
        expected(reading, wanted);
    }
    size_t size = 0;
    const char *text = lua_tolstring(reading->lua, reading->index, &size);
    if (strlen(text) != size || tarn_utf8_valid_prefix(text, size) != size) {
        tarn_lua_fail(reading->lua, "%s.%s holds UTF-8 text, and no other bytes", reading->owner, reading->field->name);
    }
    return text;
}

static uint32_t read_option(const Reading *reading) {
    const char *name = read_text(reading, "the name of an option");
    const char *const *options = reading->field->options;
    for (uint32_t i = 0; options[i]; i++) {
        if (strcmp(options[i], name) == 0) {
            return i;
        }
    }
    TarnBuffer *names = &tarn_script_machine_of(reading->lua)->text;
    tarn_buffer_resize(names, 0);
    for (uint32_t i = 0; options[i]; i++) {
        tarn_buffer_format(names, "%s%s", i > 0 ? ", " : "", options[i]);
    }
    tarn_lua_fail(reading->lua, "%s.%s: \"%.100s\" is not one of %s", reading->owner, reading->field->name, name,
                  names->data);
}

static uint32_t read_flags(const Reading *reading) {
    lua_State *lua = reading->lua;
    if (!lua_istable(lua, reading->index)) {
        expected(reading, "a list of names");
    }
    uint32_t flags = 0;
    lua_pushnil(lua);
    while (lua_next(lua, reading->index)) {
        flags |= 1u << read_option(&(Reading){lua, lua_gettop(lua), reading->owner, reading->field});
        lua_pop(lua, 1);
    }
    return flags;
}

static TarnEntityRef read_entity(const Reading *reading) {
    if (!lua_toboolean(reading->lua, reading->index)) {
        return (TarnEntityRef){0};
    }
    if (tarn_lua_tag(reading->lua, reading->index) != TARN_KIND_ENTITY) {
        expected(reading, "an Entity or nil");
    }
    TarnEntity entity = ((const TarnLuaEntity *)lua_touserdata(reading->lua, reading->index))->entity;
    tarn_lua_check_alive(reading->lua, entity);
    return (TarnEntityRef){tarn_entity_id(tarn_script_machine_of(reading->lua)->world, entity)};
}

static TarnAssetRef read_asset(const Reading *reading) {
    if (!lua_toboolean(reading->lua, reading->index)) {
        return (TarnAssetRef){0};
    }
    TarnAssetRef asset = tarn_asset_ref(read_text(reading, "an asset's path or nil"));
    TarnAssets *assets = assets_of(reading->lua);
    TarnError error;
    tarn_assets_resolve(assets, &asset);
    if (assets && !tarn_asset_ref_is_null(asset) &&
        !tarn_assets_check(assets, asset, reading->field->asset_type, &error)) {
        tarn_lua_fail(reading->lua, "%s.%s: %s", reading->owner, reading->field->name, error.message);
    }
    return asset;
}

static void read_item(const Reading *reading, void *item) {
    switch (reading->field->type) {
    case TARN_FIELD_BOOL:
        if (!lua_isboolean(reading->lua, reading->index)) {
            expected(reading, "true or false");
        }
        *(bool *)item = lua_toboolean(reading->lua, reading->index);
        break;
    case TARN_FIELD_INT32:
    case TARN_FIELD_UINT32:
    case TARN_FIELD_INT64:
        read_integer(reading, item);
        break;
    case TARN_FIELD_FLOAT:
        *(float *)item = (float)read_number(reading);
        break;
    case TARN_FIELD_DOUBLE:
        *(double *)item = read_number(reading);
        break;
    case TARN_FIELD_STRING:
        tarn_string_set(item, read_text(reading, "a string"));
        break;
    case TARN_FIELD_ENUM:
        *(uint32_t *)item = read_option(reading);
        break;
    case TARN_FIELD_FLAGS:
        *(uint32_t *)item = read_flags(reading);
        break;
    case TARN_FIELD_ENTITY:
        *(TarnEntityRef *)item = read_entity(reading);
        break;
    case TARN_FIELD_ASSET:
        *(TarnAssetRef *)item = read_asset(reading);
        break;
    case TARN_FIELD_STRUCT:
        tarn_lua_read_struct(reading->lua, reading->index, reading->field->name, reading->field->structure, item);
        break;
    default:
        read_vector(reading, item);
    }
}

static void read_list(const Reading *reading, TarnAnyList *list) {
    lua_State *lua = reading->lua;
    int top = lua_gettop(lua);
    int table = tarn_lua_push_plain(lua, reading->index) ? top + 1 : reading->index;
    if (!lua_istable(lua, table)) {
        expected(reading, "a list");
    }
    lua_Unsigned count = lua_rawlen(lua, table);
    if (count > MAX_LIST_ITEMS) {
        tarn_lua_fail(lua, "%s.%s can hold at most %u items", reading->owner, reading->field->name, MAX_LIST_ITEMS);
    }
    tarn_list_resize(reading->field, list, 0);
    tarn_list_resize(reading->field, list, (uint32_t)count);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(lua, table, i + 1);
        read_item(&(Reading){lua, lua_gettop(lua), reading->owner, reading->field},
                  list->items + i * tarn_field_item_size(reading->field));
        lua_pop(lua, 1);
    }
    lua_settop(lua, top);
}

static void read_in_place(const Reading *reading, void *member) {
    if (reading->field->list) {
        read_list(reading, member);
    } else {
        read_item(reading, member);
    }
}

void tarn_lua_read_field(lua_State *lua, int index, const char *owner, const TarnField *field, void *member) {
    Reading reading = {lua, index > 0 ? index : lua_absindex(lua, index), owner, field};
    if (!field->list && field->type != TARN_FIELD_STRUCT) {
        read_item(&reading, member);
        return;
    }
    // The new value may be made of views of the old one.
    TarnScriptMachine *machine = tarn_script_machine_of(lua);
    uint32_t temporary_count = machine->temporaries.count;
    void *staged =
        tarn_script_machine_temporary(machine, field, field->list ? sizeof(TarnAnyList) : field->structure->size);
    if (!field->list) {
        tarn_field_assign(field, staged, member);
    }
    read_in_place(&reading, staged);
    tarn_field_assign(field, member, staged);
    tarn_script_machine_release_temporaries(machine, temporary_count);
}

void tarn_lua_fail_no_field(lua_State *lua, const TarnStruct *type, int key) {
    if (lua_type(lua, key) != LUA_TSTRING) {
        tarn_lua_fail(lua, "the fields of %s have names, and %s is none", type->name, tarn_lua_describe(lua, key));
    }
    TarnSuggestion suggestion = {.typed = lua_tostring(lua, key)};
    TARN_EACH_FIELD(field, type) {
        tarn_suggestion_offer(&suggestion, field->name);
    }
    tarn_lua_fail(lua, "%s has no field \"%.100s\"%s", type->name, suggestion.typed, suggestion.hint);
}

void tarn_lua_read_struct(lua_State *lua, int index, const char *owner, const TarnStruct *type, void *value) {
    luaL_checkstack(lua, 16, NULL);
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    int table = tarn_lua_push_plain(lua, index) ? top + 1 : index;
    if (!lua_istable(lua, table)) {
        tarn_lua_fail(lua, "%s must be a table of fields, not %s", owner, tarn_lua_describe(lua, table));
    }
    lua_pushnil(lua);
    while (lua_next(lua, table)) {
        const TarnField *field =
            lua_type(lua, -2) == LUA_TSTRING ? tarn_struct_field(type, lua_tostring(lua, -2)) : NULL;
        if (!field) {
            tarn_lua_fail_no_field(lua, type, -2);
        }
        read_in_place(&(Reading){lua, lua_gettop(lua), owner, field}, tarn_field_in(field, value));
        lua_pop(lua, 1);
    }
    lua_settop(lua, top);
}
