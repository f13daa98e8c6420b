// Making, copying, comparing and hashing values through their field tables.
#pragma once

#include "core/hash.h"

#include <tarn/field.h>

// What every TARN_ARRAY looks like to code that knows its items only by their field.
typedef TARN_ARRAY(char) TarnAnyList;

#define TARN_EACH_FIELD(field, structure)                                                                              \
    for (const TarnField *field = (structure)->fields; field && field->name; field++)

const TarnField *tarn_struct_field(const TarnStruct *type, const char *name);
// The same, failing with the nearest name.
const TarnField *tarn_struct_lookup(const TarnStruct *type, const char *name, TarnError *error);
bool tarn_struct_validate(const TarnStruct *type, TarnError *error);
bool tarn_struct_owns_memory(const TarnStruct *type);

// These two fill raw memory.
void tarn_struct_init(const TarnStruct *type, void *value);
void tarn_struct_clone(const TarnStruct *type, void *value, const void *source);
// Replaces a live value.
void tarn_struct_assign(const TarnStruct *type, void *value, const void *source);
void tarn_struct_release(const TarnStruct *type, void *value);
// A value on the heap, at its defaults or as a copy of `source`.
void *tarn_struct_new(const TarnStruct *type, const void *source);
void tarn_struct_delete(const TarnStruct *type, void *value);
bool tarn_struct_equal(const TarnStruct *type, const void *a, const void *b);
void tarn_struct_hash(const TarnStruct *type, const void *value, TarnHasher *hasher);

// Makes a value what saving and loading it would: no negative zero, NaN or infinity.
void tarn_struct_canonicalize(const TarnStruct *type, void *value);

// Calls `visit` for each item of the wanted type, through lists and nested structs.
void tarn_struct_visit(const TarnStruct *type, void *value, TarnFieldType wanted,
                       void (*visit)(const TarnField *field, void *item, void *context), void *context);

// The functions below take the address of the field itself.
static inline void *tarn_field_in(const TarnField *field, const void *value) {
    return (char *)value + field->offset;
}

// Of one item, if the field is a list.
size_t tarn_field_item_size(const TarnField *field);
// 1 to 4 for a float, vector, quaternion or colour; otherwise 0.
uint32_t tarn_field_float_count(const TarnField *field);
const char *tarn_field_type_name(TarnFieldType type);
uint32_t tarn_field_option_count(const TarnField *field);
bool tarn_field_equal(const TarnField *field, const void *a, const void *b);
void tarn_field_assign(const TarnField *field, void *member, const void *source);
// Never NULL, unlike `type->defaults`.
const void *tarn_struct_defaults(const TarnStruct *type);
const void *tarn_field_default(const TarnStruct *type, const TarnField *field);
// New items are at their defaults.
void tarn_list_resize(const TarnField *field, TarnAnyList *list, uint32_t count);
void tarn_list_remove(const TarnField *field, TarnAnyList *list, uint32_t index);

bool tarn_asset_ref_equal(TarnAssetRef a, TarnAssetRef b);
