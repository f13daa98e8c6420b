// Exporting a project as a game that runs on its own.
#pragma once

#include "command/editor.h"

typedef enum TarnExportPart {
    TARN_EXPORT_PROGRAM,
    TARN_EXPORT_LIBRARIES,
    TARN_EXPORT_PACK,
    TARN_EXPORT_OTHER,
    TARN_EXPORT_ARCHIVE, // of all the rest, and no part of the total
    TARN_EXPORT_PART_COUNT
} TarnExportPart;

extern const char *const tarn_export_part_names[TARN_EXPORT_PART_COUNT];

typedef struct TarnExportedFile {
    const char *path; // from the export's folder
    TarnExportPart part;
    uint64_t size;
} TarnExportedFile;

typedef struct TarnExportReport {
    const char *program; // absolute
    const char *archive; // absolute; NULL if none was asked for
    const TarnExportedFile *files;
    uint32_t file_count;
    uint64_t sizes[TARN_EXPORT_PART_COUNT];
    uint64_t total_size;
} TarnExportReport;

typedef struct TarnExportOptions {
    const char *out; // an absolute folder
    bool archive;
} TarnExportOptions;

// Exports the project as it is saved. The report lives in the arena.
bool tarn_project_export(TarnEditor *editor, TarnExportOptions options, TarnArena *arena, TarnExportReport *report,
                         TarnError *error);
// The program that every export starts from.
const char *tarn_export_find_player(TarnArena *arena, TarnError *error);
