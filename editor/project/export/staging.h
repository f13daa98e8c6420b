// An export's files are made in a folder of their own, and replace the last export only when all of them are there.
//
// A manifest in the export records which files the build made: no other file is ever replaced or deleted.
#pragma once

#include "project/export/export.h"

#define TARN_EXPORT_MANIFEST ".tarn-export.json"

typedef struct TarnStaging {
    TarnArena *arena;
    const char *out;
    const char *folder;
    const char *created; // the topmost folder that had to be made for `out`, or NULL
    TARN_ARRAY(TarnExportedFile) files;
} TarnStaging;

bool tarn_staging_begin(TarnStaging *staging, TarnArena *arena, const char *out, TarnError *error);
// Notes a file of the export, and returns where to write it. Fails if the export has that path already.
const char *tarn_staging_add(TarnStaging *staging, const char *path, TarnExportPart part, TarnError *error);
bool tarn_staging_write(TarnStaging *staging, const char *path, TarnExportPart part, const void *bytes, size_t size,
                        TarnError *error);
// Where a file that was added is until the commit.
const char *tarn_staging_file(const TarnStaging *staging, const char *path);
// Moves the files into place, all or none, and fills in their sizes.
bool tarn_staging_commit(TarnStaging *staging, TarnError *error);
// Call it whatever happened, once beginning has succeeded.
void tarn_staging_end(TarnStaging *staging);
