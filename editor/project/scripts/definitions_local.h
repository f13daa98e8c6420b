// What the writers of definitions share.
#pragma once

#include "core/text.h"
#include "script/binding.h"

// An entry that is written as a function or a value within `tarn`, or as a global.
static inline bool tarn_entry_is_free(const TarnScriptEntry *entry) {
    bool is_member = entry->kind == TARN_ENTRY_FUNCTION || entry->kind == TARN_ENTRY_PROPERTY;
    return is_member && !(entry->owner[0] >= 'A' && entry->owner[0] <= 'Z');
}

// Whether some function takes the struct, in which case any of its fields may be left out.
bool tarn_script_struct_is_taken(const TarnStruct *type);
// Whether a table's name can stand in a definition.
bool tarn_script_is_identifier(const char *name);
// The script API's name for a field's item; NULL for an enum, flags or a struct.
const char *tarn_script_field_type(const TarnField *field);
// With line breaks, and whatever would end a comment, made harmless.
void tarn_script_append_comment(TarnBuffer *text, const char *help);
// "one"|"two"
void tarn_script_append_options(TarnBuffer *text, const char *const *options);
// Public components, and then data types; NULL past the last.
const TarnStruct *tarn_script_type_at(uint32_t *position, bool *is_component);
