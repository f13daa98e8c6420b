// The script API, from which the Lua bindings, the definitions for code editors and the reference all derive.
//
// To add to it, put a file in api/. It needs no knowledge of Lua:
//
//     TARN_SCRIPT_FUNCTION(open_door, "Entity:open_door(speed: number = 1): boolean", "Swings it open.") {
//         bool opened = tarn_door_open(call->world, call->arguments[0].entity, call->arguments[1].number);
//         tarn_script_return(call, TARN_BOOLEAN_VALUE(opened));
//     }
//
// A signature is "tarn.group.name(parameters): results", or "Type:name(...)" for a method, whose object is argument 0.
// A parameter is "name: Type", "name?: Type" or "name: Type = default", where a default is a number, true, false or a
// word. Arguments are checked and converted before the function runs:
//
//     boolean, number, integer, string, Vec2, Vec3, Vec4, Quat, Color, Entity    in the member of that name
//     Asset            a path, in `asset`; it exists
//     ComponentType    a name, in `component`
//     one|two|three    one of these words, whose position is in `integer`
//     a struct's name  a table of its fields, in `structure`; if it is optional and absent, at its defaults
//     any, table, function, and ... for the rest: left in Lua, for this module's own use
//
// In results, "Type?" may be nil and "Type[]" is a list.
#pragma once

#include <tarn/ecs.h>

#define TARN_SCRIPT_MAX_PARAMETERS 8

typedef enum TarnScriptKind {
    TARN_KIND_NIL,
    TARN_KIND_BOOLEAN,
    TARN_KIND_NUMBER,
    TARN_KIND_INTEGER,
    TARN_KIND_STRING,
    TARN_KIND_VEC2,
    TARN_KIND_VEC3,
    TARN_KIND_VEC4,
    TARN_KIND_QUAT,
    TARN_KIND_COLOR,
    TARN_KIND_ENTITY,
    TARN_KIND_ASSET,
    TARN_KIND_COMPONENT,
    TARN_KIND_OPTION,
    TARN_KIND_STRUCT,
    TARN_KIND_TABLE,
    TARN_KIND_FUNCTION,
    TARN_KIND_ANY,
} TarnScriptKind;

typedef struct TarnScriptValue {
    TarnScriptKind kind; // nil for an absent argument, whose value is all zero

    union {
        TarnAssetRef asset; // first, as the largest, so that {0} clears all
        bool boolean;
        double number;
        int64_t integer;
        const char *string;
        float parts[4];
        TarnVec2 vec2;
        TarnVec3 vec3;
        TarnVec4 vec4;
        TarnQuat quat;
        TarnColor color;
        TarnEntity entity;
        const TarnComponent *component;

        struct {
            const TarnStruct *type;
            const void *structure;
        };
    };
} TarnScriptValue;

// A NULL string and a null entity or asset are nil.
#define TARN_BOOLEAN_VALUE(value) ((TarnScriptValue){TARN_KIND_BOOLEAN, .boolean = (value)})
#define TARN_NUMBER_VALUE(value) ((TarnScriptValue){TARN_KIND_NUMBER, .number = (value)})
#define TARN_INTEGER_VALUE(value) ((TarnScriptValue){TARN_KIND_INTEGER, .integer = (value)})
#define TARN_STRING_VALUE(value) ((TarnScriptValue){TARN_KIND_STRING, .string = (value)})
#define TARN_VEC2_VALUE(value) ((TarnScriptValue){TARN_KIND_VEC2, .vec2 = (value)})
#define TARN_VEC3_VALUE(value) ((TarnScriptValue){TARN_KIND_VEC3, .vec3 = (value)})
#define TARN_QUAT_VALUE(value) ((TarnScriptValue){TARN_KIND_QUAT, .quat = (value)})
#define TARN_COLOR_VALUE(value) ((TarnScriptValue){TARN_KIND_COLOR, .color = (value)})
#define TARN_ENTITY_VALUE(value) ((TarnScriptValue){TARN_KIND_ENTITY, .entity = (value)})
#define TARN_ASSET_VALUE(value) ((TarnScriptValue){TARN_KIND_ASSET, .asset = (value)})
#define TARN_STRUCT_VALUE(table, value) ((TarnScriptValue){TARN_KIND_STRUCT, .type = (table), .structure = (value)})

typedef struct TarnScriptCall {
    TarnWorld *world;
    struct lua_State *lua;
    const struct TarnScriptEntry *entry;
    int result_count;
    TarnScriptValue arguments[TARN_SCRIPT_MAX_PARAMETERS];
    TarnError error; // for tarn_script_check
} TarnScriptCall;

// Any of these can end the function by longjmp, so hold nothing that needs freeing when you call them.

// Once for each result.
void tarn_script_return(TarnScriptCall *call, TarnScriptValue value);
// Returns an empty list, for tarn_script_append to fill.
void tarn_script_return_list(TarnScriptCall *call);
void tarn_script_append(TarnScriptCall *call, TarnScriptValue value);
// Returns a list of them, without those that scripts have destroyed.
void tarn_script_return_entities(TarnScriptCall *call, const TarnEntity *entities, uint32_t count);
// Raises an error in the script.
__attribute__((noreturn)) void tarn_script_fail(TarnScriptCall *call, const char *format, ...) TARN_PRINTF(2, 3);

// The same with call->error, unless `succeeded`.
static inline void tarn_script_check(TarnScriptCall *call, bool succeeded) {
    if (!succeeded) {
        tarn_script_fail(call, "%s", call->error.message);
    }
}

// A Vec3 argument such as {y = 2} has 0 for the parts that it leaves out. This takes those from `base`.
TarnVec3 tarn_script_vec3_over(TarnScriptCall *call, int argument, TarnVec3 base);
// Converts an argument of a type such as "string[]", whose items `item` describes.
const void *tarn_script_list_argument(TarnScriptCall *call, int argument, TarnField item, uint32_t *count);
// Zeroed memory that lasts until the function ends.
void *tarn_script_scratch(TarnScriptCall *call, size_t size);

// Calls that callback of each enabled script on the entity. From a system, outside any query's loop.
void tarn_script_notify(TarnWorld *world, TarnEntity entity, const char *callback, const TarnScriptValue *arguments,
                        uint32_t count);
// Between these two, what scripts destroy waits, so that all who hear of one event find its entities alive.
void tarn_script_begin_event(TarnWorld *world);
void tarn_script_end_event(TarnWorld *world);
// Whether the world runs any scripts, so that a system can skip its work.
bool tarn_script_is_running(const TarnWorld *world);

typedef enum TarnScriptEntryKind {
    TARN_ENTRY_FUNCTION,
    TARN_ENTRY_PROPERTY,
    TARN_ENTRY_CALLBACK,
    TARN_ENTRY_STRUCT
} TarnScriptEntryKind;

typedef struct TarnScriptParameter {
    const char *name;
    const char *type; // as written
    const char *default_text;
    bool optional;
    TarnScriptKind kind;
    TarnScriptValue fallback;
    const char *const *options;
    const TarnStruct *structure;
} TarnScriptParameter;

typedef struct TarnScriptEntry {
    TarnScriptEntryKind kind;
    const char *signature;
    const char *help;
    void (*run)(TarnScriptCall *call); // a property's getter; NULL for what is written in Lua
    void (*set)(TarnScriptCall *call); // with the value as argument 1
    const TarnStruct *structure;
    bool needs_no_world; // works while a file is only being loaded
    bool takes_destroyed_entities;

    // Parsed from the signature.
    const char *owner; // "tarn.physics", "Entity", or "" for a global or a callback
    const char *name;
    const char *results; // "" for none
    bool is_method;
    uint32_t parameter_count; // with a method's object, and a property's object and value
    TarnScriptParameter parameters[TARN_SCRIPT_MAX_PARAMETERS];
} TarnScriptEntry;

void tarn_script_entry_register(TarnScriptEntry *entry);
// By owner, and then by name.
const TarnScriptEntry *const *tarn_script_entries(uint32_t *count);

// clang-format off
#define TARN_SCRIPT_ENTRY(identifier, ...)                                                                             \
    static TarnScriptEntry identifier##_entry = {__VA_ARGS__};                                                         \
    TARN_AT_LOAD(register_##identifier##_entry) {                                                                      \
        tarn_script_entry_register(&identifier##_entry);                                                               \
    }                                                                                                                  \
    struct TarnScriptEntry

// After the signature come the help, and then any other members of TarnScriptEntry. The function's body follows.
#define TARN_SCRIPT_FUNCTION(function, text, ...)                                                                      \
    static void function(TarnScriptCall *call);                                                                        \
    TARN_SCRIPT_ENTRY(function, .run = function, .signature = text, .help = __VA_ARGS__);                              \
    static void function(TarnScriptCall *call)
// "Entity.name: string". The getter's body follows; name a setter with .set.
#define TARN_SCRIPT_PROPERTY(function, text, ...)                                                                      \
    TARN_SCRIPT_FUNCTION(function, text, __VA_ARGS__, .kind = TARN_ENTRY_PROPERTY)
// "on_hit(damage: number)", for tarn_script_notify.
#define TARN_SCRIPT_CALLBACK(identifier, text, description)                                                            \
    TARN_SCRIPT_ENTRY(identifier, .kind = TARN_ENTRY_CALLBACK, .signature = text, .help = description)
// Lets signatures use the table's name as a type.
#define TARN_SCRIPT_STRUCT(table) TARN_SCRIPT_ENTRY(table, .kind = TARN_ENTRY_STRUCT, .structure = &(table))
// clang-format on
