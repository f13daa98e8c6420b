// Values to and from JSON through their field tables: the form of scene files, commands and settings.
#pragma once

#include "core/json_writer.h"

#include <tarn/ecs.h>

// Marks a disabled component among its fields. No field can have this name.
#define TARN_ENABLED_KEY "$enabled"

// Completes a reference: the id from the path, or the current path from the id. Returns false, and leaves it alone,
// if there is no such asset. A TarnAssets begins with one of these, since this module comes before that one.
typedef struct TarnAssetResolver {
    bool (*resolve)(TarnAssets *assets, TarnAssetRef *reference);
    // Fails unless the resolved asset exists and can serve as `type`, which may be NULL.
    bool (*check)(TarnAssets *assets, TarnAssetRef reference, const char *type, TarnError *error);
} TarnAssetResolver;

typedef struct TarnValueReader {
    const TarnJsonDocument *document; // for line and column; may be NULL
    TarnAssets *assets;               // may be NULL
    const TarnWorld *world;           // lets an entity reference be a path; may be NULL
    TarnAssetRef self;                // what a reference with only a "part" is a part of
    // For commands: unknown fields, missing assets and values out of range are errors. Without it, as for files,
    // unknown fields set `saw_unknown`, missing assets are kept, and values are clamped with a warning.
    bool strict;
    // For snapshots: values come back as they were, with no clamping and no normalizing.
    bool exact;
    bool saw_unknown;
} TarnValueReader;

// Sets the fields that `json` names, and leaves the others. A vector also takes a subset, as {"y": 2}. After a
// failure the value is valid but partly changed. Errors start with the path of the field, from `type->name`.
bool tarn_struct_read(TarnValueReader *reader, const TarnStruct *type, void *value, const TarnJson *json,
                      TarnError *error);
bool tarn_field_read(TarnValueReader *reader, const TarnField *field, void *member, const TarnJson *json,
                     TarnError *error);

typedef struct TarnValueWriter {
    TarnJsonWriter *json;
    TarnAssets *assets; // refreshes the paths of references; may be NULL
} TarnValueWriter;

// Writes members into the object that is open. Fields equal to those of `base` are left out, unless it is NULL.
// `unknown`, if not NULL, is what tarn_struct_write_unknown gave, and is put back in.
void tarn_struct_write(const TarnValueWriter *writer, const TarnStruct *type, const void *value, const void *base,
                       const TarnJson *unknown);
void tarn_field_write(const TarnValueWriter *writer, const char *key, const TarnField *field, const void *member);
// Writes the parts of `json` that the table has no field for, as one object. Writes nothing, and returns false, if
// there are none.
bool tarn_struct_write_unknown(TarnJsonWriter *writer, const char *key, const TarnStruct *type, const TarnJson *json);

// The same, into an object that is open.
void tarn_struct_write_unknown_members(TarnJsonWriter *writer, const TarnStruct *type, const TarnJson *json);

void tarn_struct_write_schema(TarnJsonWriter *writer, const char *key, const TarnStruct *type);

// A file that is one struct and a "version". A newer version is refused. Members that the table lacks survive: reading
// puts them in `unknown` as JSON, and writing takes them from there; it may be NULL.
bool tarn_struct_read_document(const TarnJsonDocument *document, TarnAssets *assets, const TarnStruct *type,
                               int64_t version, void *value, TarnString *unknown, TarnError *error);
void tarn_struct_write_document(TarnBuffer *text, TarnAssets *assets, const TarnStruct *type, int64_t version,
                                const void *value, const TarnString *unknown);
// Checks that the root is an object, and that its "version", if it has one, is at most `version`.
bool tarn_document_check_version(const TarnJsonDocument *document, int64_t version, TarnError *error);
