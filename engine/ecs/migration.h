// How the JSON formats change over time. To change one, raise its version, add a TARN_MIGRATION from the old version
// beside its reader, and store a sample of the new version in tests/formats, beside the old one.
#pragma once

#include "core/json.h"

typedef struct TarnMigration {
    const char *format; // "scene", "meta", or the name of the file's struct, such as "material"
    int64_t from_version;
    // Returns the root as the next version has it; see core/json_edit.h. Values that it keeps still know their lines.
    const TarnJson *(*upgrade)(TarnArena *arena, const TarnJson *root);
} TarnMigration;

void tarn_migration_register(const TarnMigration *migration);

#define TARN_MIGRATION(function, format, from_version)                                                                 \
    TARN_AT_LOAD(register_migration_##function) {                                                                      \
        static const TarnMigration migration = {format, from_version, function};                                       \
        tarn_migration_register(&migration);                                                                           \
    }

// The document's root as `version` has it, which may lie in `arena`. NULL if tarn_document_check_version fails.
const TarnJson *tarn_document_upgrade(const TarnJsonDocument *document, const char *format, int64_t version,
                                      TarnArena *arena, TarnError *error);
// For before a save: fails if the file holds a newer version than `version`. One that is missing or faulty passes.
bool tarn_document_may_replace(const char *file, const char *name, int64_t version, TarnError *error);
