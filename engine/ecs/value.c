#include "ecs/value.h"

#include "core/memory.h"
#include "core/path.h"
#include "core/text.h"

#include <float.h>
#include <string.h>

#define MAX_STRUCT_SIZE 65536
#define MAX_STRUCT_NESTING 16

// Not const, so that it takes no room in the program's file.
static _Alignas(16) char zeros[MAX_STRUCT_SIZE];

static const struct {
    const char *name;
    uint32_t size;
    uint32_t floats;
} field_types[] = {
    [TARN_FIELD_BOOL] = {"bool", sizeof(bool), 0},
    [TARN_FIELD_INT32] = {"int32", sizeof(int32_t), 0},
    [TARN_FIELD_UINT32] = {"uint32", sizeof(uint32_t), 0},
    [TARN_FIELD_INT64] = {"int64", sizeof(int64_t), 0},
    [TARN_FIELD_FLOAT] = {"float", sizeof(float), 1},
    [TARN_FIELD_DOUBLE] = {"double", sizeof(double), 0},
    [TARN_FIELD_VEC2] = {"vec2", sizeof(TarnVec2), 2},
    [TARN_FIELD_VEC3] = {"vec3", sizeof(TarnVec3), 3},
    [TARN_FIELD_VEC4] = {"vec4", sizeof(TarnVec4), 4},
    [TARN_FIELD_QUAT] = {"quaternion", sizeof(TarnQuat), 4},
    [TARN_FIELD_COLOR] = {"color", sizeof(TarnColor), 4},
    [TARN_FIELD_STRING] = {"string", sizeof(TarnString), 0},
    [TARN_FIELD_ENUM] = {"enum", sizeof(uint32_t), 0},
    [TARN_FIELD_FLAGS] = {"flags", sizeof(uint32_t), 0},
    [TARN_FIELD_ENTITY] = {"entity", sizeof(TarnEntityRef), 0},
    [TARN_FIELD_ASSET] = {"asset", sizeof(TarnAssetRef), 0},
    [TARN_FIELD_STRUCT] = {"struct", 0, 0},
};

void tarn_string_set(TarnString *string, const char *text) {
    const char *old = string->text;
    string->text = text && text[0] ? tarn_text_copy(text) : NULL;
    tarn_free(old);
}

TarnAssetRef tarn_asset_ref(const char *path) {
    if (!path || !path[0]) {
        return (TarnAssetRef){0};
    }
    TarnAssetRef reference = {0};
    char *file = tarn_text_copy(path);
    // A part follows a file's extension and has a slash in it, so "C#/a.png" and "a.b#2.png" stay whole.
    for (char *mark = strchr(file, '#'); mark && !reference.part; mark = strchr(mark + 1, '#')) {
        *mark = '\0';
        TarnId id;
        if ((tarn_path_extension(file)[0] || tarn_id_parse(file, &id)) && strchr(mark + 1, '/')) {
            reference.part = tarn_text_intern(mark + 1);
        } else {
            *mark = '#';
        }
    }
    for (char *slash = strchr(file, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (!tarn_id_parse(file, &reference.id)) {
        reference.path = tarn_text_intern(file);
    }
    tarn_free(file);
    return reference;
}

bool tarn_asset_ref_equal(TarnAssetRef a, TarnAssetRef b) {
    return tarn_id_equal(a.id, b.id) && tarn_text_equal(a.part, b.part) &&
           (!tarn_id_is_null(a.id) || tarn_text_equal(a.path, b.path));
}

size_t tarn_field_item_size(const TarnField *field) {
    return field->type == TARN_FIELD_STRUCT ? field->structure->size : field_types[field->type].size;
}

uint32_t tarn_field_float_count(const TarnField *field) {
    return field_types[field->type].floats;
}

const char *tarn_field_type_name(TarnFieldType type) {
    return field_types[type].name;
}

uint32_t tarn_field_option_count(const TarnField *field) {
    uint32_t count = 0;
    while (field->options && field->options[count]) {
        count++;
    }
    return count;
}

const void *tarn_struct_defaults(const TarnStruct *type) {
    return type->defaults ? type->defaults : zeros;
}

const void *tarn_field_default(const TarnStruct *type, const TarnField *field) {
    return tarn_field_in(field, tarn_struct_defaults(type));
}

const TarnField *tarn_struct_field(const TarnStruct *type, const char *name) {
    TARN_EACH_FIELD(field, type) {
        if (field->name[0] == name[0] && strcmp(field->name, name) == 0) {
            return field;
        }
    }
    TARN_EACH_FIELD(field, type) {
        for (const char *const *former = field->former_names; former && *former; former++) {
            if (strcmp(*former, name) == 0) {
                return field;
            }
        }
    }
    return NULL;
}

const TarnField *tarn_struct_lookup(const TarnStruct *type, const char *name, TarnError *error) {
    const TarnField *field = tarn_struct_field(type, name);
    TarnSuggestion suggestion = {.typed = name};
    if (!field) {
        TARN_EACH_FIELD(candidate, type) {
            tarn_suggestion_offer(&suggestion, candidate->name);
        }
        tarn_fail(error, "%s: there is no field \"%.100s\"%s", type->name, name, suggestion.hint);
    }
    return field;
}

static bool validate(const TarnStruct *type, int depth, TarnError *error) {
    if (depth > MAX_STRUCT_NESTING) {
        return tarn_fail(error, "structs nest more than %d deep", MAX_STRUCT_NESTING);
    }
    if (type->size > MAX_STRUCT_SIZE) {
        return tarn_fail(error, "it is larger than %d bytes; keep large data in a list", MAX_STRUCT_SIZE);
    }
    TARN_EACH_FIELD(field, type) {
        uint32_t options = tarn_field_option_count(field);
        if ((size_t)field->type >= TARN_COUNT(field_types)) {
            return tarn_fail(error, "the field %s has no valid type", field->name);
        }
        if (tarn_struct_field(type, field->name) != field) {
            return tarn_fail(error, "two fields are named %s", field->name);
        }
        if (field->name[0] == '$') {
            return tarn_fail(error, "the field %s starts with $, which files keep for themselves", field->name);
        }
        if ((field->type == TARN_FIELD_ENUM && options == 0) ||
            (field->type == TARN_FIELD_FLAGS && (options == 0 || options > 32))) {
            return tarn_fail(error, "the field %s needs options, and flags at most 32", field->name);
        }
        if (field->type == TARN_FIELD_STRUCT && !field->structure) {
            return tarn_fail(error, "the field %s needs its struct's table", field->name);
        }
        if (field->type == TARN_FIELD_STRUCT && !validate(field->structure, depth + 1, error)) {
            return depth == 0 && tarn_fail_within(error, "%s", field->name);
        }
        if (field->offset + (field->list ? sizeof(TarnAnyList) : tarn_field_item_size(field)) > type->size) {
            return tarn_fail(error, "the field %s lies outside its struct", field->name);
        }
    }
    return true;
}

bool tarn_struct_validate(const TarnStruct *type, TarnError *error) {
    return validate(type, 0, error);
}

static bool item_owns_memory(const TarnField *field) {
    return field->type == TARN_FIELD_STRING ||
           (field->type == TARN_FIELD_STRUCT && tarn_struct_owns_memory(field->structure));
}

bool tarn_struct_owns_memory(const TarnStruct *type) {
    TARN_EACH_FIELD(field, type) {
        if (field->list || item_owns_memory(field)) {
            return true;
        }
    }
    return false;
}

// A field seen as a run of items: a list's, or the one value.
typedef struct Items {
    char *first;
    char *end;
    size_t size;
} Items;

static Items items_of(const TarnField *field, const void *member) {
    size_t size = tarn_field_item_size(field);
    if (!field->list) {
        return (Items){(char *)member, (char *)member + size, size};
    }
    const TarnAnyList *list = member;
    return list->count > 0 ? (Items){list->items, list->items + list->count * size, size} : (Items){zeros, zeros, size};
}

static void take_ownership_of_struct(const TarnStruct *type, void *value);

// After a bitwise copy, replaces what the copy shares with its source by copies of its own.
static void take_ownership(const TarnField *field, void *member) {
    if (field->list) {
        TarnAnyList *list = member;
        size_t bytes = list->count * tarn_field_item_size(field);
        list->items = bytes > 0 ? memcpy(tarn_reallocate(NULL, bytes), list->items, bytes) : NULL;
        list->capacity = list->count;
    }
    if (field->type != TARN_FIELD_STRING && field->type != TARN_FIELD_STRUCT) {
        return;
    }
    Items items = items_of(field, member);
    for (char *item = items.first; item < items.end; item += items.size) {
        if (field->type == TARN_FIELD_STRUCT) {
            take_ownership_of_struct(field->structure, item);
        } else {
            ((TarnString *)item)->text = tarn_text_copy(((TarnString *)item)->text);
        }
    }
}

static void take_ownership_of_struct(const TarnStruct *type, void *value) {
    TARN_EACH_FIELD(field, type) {
        take_ownership(field, tarn_field_in(field, value));
    }
}

static void release_items(const TarnField *field, Items items) {
    if (field->type != TARN_FIELD_STRING && field->type != TARN_FIELD_STRUCT) {
        return;
    }
    for (char *item = items.first; item < items.end; item += items.size) {
        if (field->type == TARN_FIELD_STRUCT) {
            tarn_struct_release(field->structure, item);
        } else {
            tarn_string_set((TarnString *)item, NULL);
        }
    }
}

static void release_field(const TarnField *field, void *member) {
    release_items(field, items_of(field, member));
    if (field->list) {
        tarn_array_free((TarnAnyList *)member);
    }
}

void tarn_struct_release(const TarnStruct *type, void *value) {
    TARN_EACH_FIELD(field, type) {
        release_field(field, tarn_field_in(field, value));
    }
}

void tarn_struct_clone(const TarnStruct *type, void *value, const void *source) {
    memcpy(value, source, type->size);
    take_ownership_of_struct(type, value);
}

void tarn_struct_init(const TarnStruct *type, void *value) {
    tarn_struct_clone(type, value, tarn_struct_defaults(type));
}

void *tarn_struct_new(const TarnStruct *type, const void *source) {
    void *value = tarn_allocate(type->size);
    tarn_struct_clone(type, value, source ? source : tarn_struct_defaults(type));
    return value;
}

void tarn_struct_delete(const TarnStruct *type, void *value) {
    if (value) {
        tarn_struct_release(type, value);
    }
    tarn_free(value);
}

// The source may share strings and lists with the value that it replaces, so it is copied before that is released.
void tarn_field_assign(const TarnField *field, void *member, const void *source) {
    size_t size = field->list ? sizeof(TarnAnyList) : tarn_field_item_size(field);
    if (!field->list && !item_owns_memory(field)) {
        memmove(member, source, size);
        return;
    }
    _Alignas(16) char small[256];
    char *copy = size <= sizeof small ? small : tarn_allocate(size);
    memcpy(copy, source, size);
    take_ownership(field, copy);
    release_field(field, member);
    memcpy(member, copy, size);
    if (copy != small) {
        tarn_free(copy);
    }
}

void tarn_struct_assign(const TarnStruct *type, void *value, const void *source) {
    tarn_field_assign(&(TarnField){.type = TARN_FIELD_STRUCT, .structure = type}, value, source);
}

static bool item_equal(const TarnField *field, const void *a, const void *b) {
    uint32_t floats = tarn_field_float_count(field);
    for (uint32_t i = 0; i < floats; i++) {
        if (((const float *)a)[i] != ((const float *)b)[i]) {
            return false;
        }
    }
    switch (field->type) {
    case TARN_FIELD_DOUBLE:
        return *(const double *)a == *(const double *)b;
    case TARN_FIELD_STRING:
        return strcmp(tarn_string_get(*(const TarnString *)a), tarn_string_get(*(const TarnString *)b)) == 0;
    case TARN_FIELD_ASSET:
        return tarn_asset_ref_equal(*(const TarnAssetRef *)a, *(const TarnAssetRef *)b);
    case TARN_FIELD_STRUCT:
        return tarn_struct_equal(field->structure, a, b);
    default:
        return floats > 0 || memcmp(a, b, tarn_field_item_size(field)) == 0;
    }
}

bool tarn_field_equal(const TarnField *field, const void *a, const void *b) {
    Items left = items_of(field, a);
    Items right = items_of(field, b);
    bool equal = left.end - left.first == right.end - right.first;
    for (size_t offset = 0; equal && left.first + offset < left.end; offset += left.size) {
        equal = item_equal(field, left.first + offset, right.first + offset);
    }
    return equal;
}

bool tarn_struct_equal(const TarnStruct *type, const void *a, const void *b) {
    TARN_EACH_FIELD(field, type) {
        if (!tarn_field_equal(field, tarn_field_in(field, a), tarn_field_in(field, b))) {
            return false;
        }
    }
    return true;
}

static void hash_item(const TarnField *field, const void *item, TarnHasher *hasher) {
    if (field->type == TARN_FIELD_STRUCT) {
        tarn_struct_hash(field->structure, item, hasher);
    } else if (field->type == TARN_FIELD_STRING) {
        tarn_hasher_add_text(hasher, ((const TarnString *)item)->text);
    } else if (field->type == TARN_FIELD_ASSET) {
        const TarnAssetRef *reference = item;
        tarn_hasher_add(hasher, &reference->id, sizeof reference->id);
        tarn_hasher_add_text(hasher, tarn_id_is_null(reference->id) ? reference->path : NULL);
        tarn_hasher_add_text(hasher, reference->part);
    } else {
        tarn_hasher_add(hasher, item, tarn_field_item_size(field));
    }
}

void tarn_struct_hash(const TarnStruct *type, const void *value, TarnHasher *hasher) {
    TARN_EACH_FIELD(field, type) {
        const void *member = tarn_field_in(field, value);
        if (field->list) {
            tarn_hasher_add(hasher, &((const TarnAnyList *)member)->count, sizeof(uint32_t));
        }
        Items items = items_of(field, member);
        for (const char *item = items.first; item < items.end; item += items.size) {
            hash_item(field, item, hasher);
        }
    }
}

static double canonical(double number, double largest) {
    return number == 0 || isnan(number) ? 0 : isinf(number) ? copysign(largest, number) : number;
}

void tarn_struct_canonicalize(const TarnStruct *type, void *value) {
    TARN_EACH_FIELD(field, type) {
        uint32_t floats = tarn_field_float_count(field);
        Items items = items_of(field, tarn_field_in(field, value));
        for (char *item = items.first; item < items.end; item += items.size) {
            for (uint32_t i = 0; i < floats; i++) {
                ((float *)item)[i] = (float)canonical(((float *)item)[i], FLT_MAX);
            }
            if (field->type == TARN_FIELD_DOUBLE) {
                *(double *)item = canonical(*(double *)item, DBL_MAX);
            } else if (field->type == TARN_FIELD_STRUCT) {
                tarn_struct_canonicalize(field->structure, item);
            }
        }
    }
}

void tarn_struct_visit(const TarnStruct *type, void *value, TarnFieldType wanted,
                       void (*visit)(const TarnField *field, void *item, void *context), void *context) {
    TARN_EACH_FIELD(field, type) {
        if (field->type != wanted && field->type != TARN_FIELD_STRUCT) {
            continue;
        }
        Items items = items_of(field, tarn_field_in(field, value));
        for (char *item = items.first; item < items.end; item += items.size) {
            if (field->type == wanted) {
                visit(field, item, context);
            }
            if (field->type == TARN_FIELD_STRUCT) {
                tarn_struct_visit(field->structure, item, wanted, visit, context);
            }
        }
    }
}

void tarn_list_resize(const TarnField *field, TarnAnyList *list, uint32_t count) {
    size_t size = tarn_field_item_size(field);
    if (count < list->count) {
        release_items(field, (Items){list->items + count * size, list->items + list->count * size, size});
    }
    if (count > list->capacity) {
        list->items = tarn_array_grow(list->items, &list->capacity, count, size);
    }
    for (size_t i = list->count; i < count; i++) {
        char *item = memset(list->items + i * size, 0, size);
        if (field->type == TARN_FIELD_STRUCT) {
            tarn_struct_init(field->structure, item);
        } else if (field->type == TARN_FIELD_QUAT) {
            *(TarnQuat *)item = TARN_QUAT_IDENTITY;
        } else if (field->type == TARN_FIELD_COLOR) {
            *(TarnColor *)item = (TarnColor){1, 1, 1, 1};
        }
    }
    list->count = count;
}

void tarn_list_remove(const TarnField *field, TarnAnyList *list, uint32_t index) {
    TARN_REQUIRE(index < list->count);
    size_t size = tarn_field_item_size(field);
    char *item = list->items + index * size;
    release_items(field, (Items){item, item + size, size});
    list->count--;
    memmove(item, item + size, (list->count - index) * size);
}
