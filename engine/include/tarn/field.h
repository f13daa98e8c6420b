// Field tables: the one description of a struct, from which its files, undo, inspector and schema derive.
#pragma once

#include <tarn/base.h>
#include <tarn/math.h>

// Text that a field owns. A value handed to the engine may point at any text, which is copied; change a stored one
// only through tarn_string_set.
typedef struct TarnString {
    const char *text; // NULL is the empty string
} TarnString;

void tarn_string_set(TarnString *string, const char *text);

static inline const char *tarn_string_get(TarnString string) {
    return string.text ? string.text : "";
}

// Holds an id and not a handle, so that it survives undo, saving and Play. Follow it with tarn_entity_by_id.
typedef struct TarnEntityRef {
    TarnId id;
} TarnEntityRef;

// The id decides; the path is for the reader, and the fallback. Both strings are literals or come from
// tarn_asset_ref, and live for good, so a reference copies by assignment.
typedef struct TarnAssetRef {
    TarnId id;
    const char *path;
    const char *part; // something inside the asset, such as one mesh of a model; NULL for the whole
} TarnAssetRef;

// From "assets/knight.glb" or "assets/knight.glb#mesh/Body".
TarnAssetRef tarn_asset_ref(const char *path);

static inline bool tarn_asset_ref_is_null(TarnAssetRef reference) {
    return tarn_id_is_null(reference.id) && !reference.path;
}

typedef enum TarnFieldType {
    TARN_FIELD_BOOL,
    TARN_FIELD_INT32,
    TARN_FIELD_UINT32,
    TARN_FIELD_INT64,
    TARN_FIELD_FLOAT,
    TARN_FIELD_DOUBLE,
    TARN_FIELD_VEC2,
    TARN_FIELD_VEC3,
    TARN_FIELD_VEC4,
    TARN_FIELD_QUAT,
    TARN_FIELD_COLOR,
    TARN_FIELD_STRING,
    TARN_FIELD_ENUM,  // a C enum; value N is options[N]
    TARN_FIELD_FLAGS, // a uint32_t; bit N is options[N]
    TARN_FIELD_ENTITY,
    TARN_FIELD_ASSET,
    TARN_FIELD_STRUCT,
} TarnFieldType;

typedef struct TarnStruct TarnStruct;

typedef struct TarnField {
    const char *name;
    const char *help;
    TarnFieldType type;
    uint32_t offset;
    bool list;   // a TARN_ARRAY of `type`, which the struct owns
    bool angle;  // radians, shown as degrees
    bool hidden; // left out of the inspector
    // Numbers, and each part of a vector, must lie in this range when min < max. INFINITY leaves an end open.
    double min;
    double max;
    const char *const *options;  // enum and flags: names, ended by NULL
    const char *asset_type;      // asset: what it may refer to, such as "texture"; NULL for anything
    const TarnStruct *structure; // struct
    // Names that it had before, ended by NULL, so that values saved under those still load. May be NULL.
    const char *const *former_names;
} TarnField;

struct TarnStruct {
    const char *name;
    const char *help;
    uint32_t size;
    const void *defaults;    // NULL for all zero
    const TarnField *fields; // ended by one with no name; NULL for none
};

// clang-format off
#define TARN_TYPE_OF(value) _Generic((value),                                                                          \
    bool: TARN_FIELD_BOOL, int32_t: TARN_FIELD_INT32, uint32_t: TARN_FIELD_UINT32, int64_t: TARN_FIELD_INT64,          \
    float: TARN_FIELD_FLOAT, double: TARN_FIELD_DOUBLE, TarnVec2: TARN_FIELD_VEC2, TarnVec3: TARN_FIELD_VEC3,          \
    TarnVec4: TARN_FIELD_VEC4, TarnQuat: TARN_FIELD_QUAT, TarnColor: TARN_FIELD_COLOR, TarnString: TARN_FIELD_STRING,  \
    TarnEntityRef: TARN_FIELD_ENTITY, TarnAssetRef: TARN_FIELD_ASSET)

// A field table is `static const TarnField fields[] = {TARN_FIELD(Door, speed, "Metres a second.", .max = 9), {0}};`.
// After the member come its help, and then any other members of TarnField.
#define TARN_FIELD_AS(Struct, member, field_type, ...)                                                                 \
    {.name = #member, .type = (field_type), .offset = offsetof(Struct, member), .help = __VA_ARGS__}
#define TARN_FIELD(Struct, member, ...)                                                                                \
    TARN_FIELD_AS(Struct, member, TARN_TYPE_OF(((Struct *)0)->member), __VA_ARGS__)
#define TARN_LIST_FIELD(Struct, member, ...)                                                                           \
    TARN_FIELD_AS(Struct, member, TARN_TYPE_OF(*((Struct *)0)->member.items), __VA_ARGS__, .list = true)
#define TARN_ENUM_FIELD(Struct, member, names, ...)                                                                    \
    TARN_FIELD_AS(Struct, member, TARN_FIELD_ENUM, __VA_ARGS__, .options = (names))
#define TARN_FLAGS_FIELD(Struct, member, names, ...)                                                                   \
    TARN_FIELD_AS(Struct, member, TARN_FIELD_FLAGS, __VA_ARGS__, .options = (names))
#define TARN_STRUCT_FIELD(Struct, member, table, ...)                                                                  \
    TARN_FIELD_AS(Struct, member, TARN_FIELD_STRUCT, __VA_ARGS__, .structure = (table))
// clang-format on
