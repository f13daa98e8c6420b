// Makes new JSON values in an arena, for merges and migrations. The old ones are not changed.
#pragma once

#include "core/json.h"

TarnJson *tarn_json_new(TarnArena *arena, TarnJsonKind kind, const TarnJson *items, uint32_t count);
const TarnJson *tarn_json_new_string(TarnArena *arena, const char *text);
// NULL for a null id.
const TarnJson *tarn_json_new_id(TarnArena *arena, TarnId id);
// With the member replaced or appended, or with a NULL value removed.
const TarnJson *tarn_json_with(TarnArena *arena, const TarnJson *object, const char *key, const TarnJson *value);
// The same at a path, which is a list of keys.
const TarnJson *tarn_json_with_path(TarnArena *arena, const TarnJson *object, const TarnJson *path, uint32_t depth,
                                    const TarnJson *value);

// Whether it is an asset reference as files spell it.
bool tarn_json_is_reference(const TarnJson *value);
// On one line, and cut short if it is long.
const char *tarn_json_brief(TarnArena *arena, const TarnJson *value);
// The saved form of a whole file.
TarnBuffer tarn_json_file_text(const TarnJson *root);
