// Finds the asset references in a project's JSON files, whether or not this program knows the fields that hold them.
#pragma once

#include "project/assets/database_local.h"

// One reference. All of it lasts only while it is being visited.
typedef struct TarnReferenceUse {
    TarnAssetRef reference;      // as written
    const TarnAssetEntry *found; // NULL if it is broken
    bool case_differs;
    const char *type;           // what the field takes, if that is known
    const TarnJson *path_value; // the string that holds its path, if it has one
    const TarnJsonDocument *document;
    const TarnJson *value;
    TarnId entity;
    const char *entity_name; // NULL outside an entity
    const char *field;       // "Primitive.texture"
} TarnReferenceUse;

typedef struct TarnReferenceVisitor {
    TarnAssetDatabase *database;
    void (*visit)(const TarnReferenceUse *use, void *context);
    void *context;
} TarnReferenceVisitor;

// `type` describes the root, and may be NULL.
void tarn_references_in_json(const TarnReferenceVisitor *visitor, const TarnJsonDocument *document,
                             const TarnJson *root, const TarnStruct *type);
// In a project-relative JSON file.
bool tarn_references_in_file(const TarnReferenceVisitor *visitor, const char *path, const TarnStruct *type,
                             TarnError *error);
// In the asset's own text, if that is JSON, and in its import settings.
bool tarn_references_in_asset(const TarnReferenceVisitor *visitor, TarnAssetEntry entry, TarnError *error);
// In every asset and in the project file; one that cannot be read has none. `after_each` may be NULL.
void tarn_references_in_project(const TarnReferenceVisitor *visitor, void (*after_each)(void *context));

// Fails, naming the file, line, entity and field, if the asset is missing, of the wrong type, or lacks the part.
// Finding the line costs a pass over the file, so past the first few faults pass no error.
bool tarn_reference_check(TarnAssetDatabase *database, const TarnReferenceUse *use, TarnError *error);
