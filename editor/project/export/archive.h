// A tar archive under zstd. It holds no times or owners, so the same files give the same bytes.
#pragma once

#include "core/text.h"

#define TARN_ARCHIVE_EXTENSION ".tar.zst"

typedef struct TarnArchivedFile {
    const char *path; // in the archive
    const char *source;
    bool executable;
} TarnArchivedFile;

// From any thread. It holds only a few megabytes of the files in memory at a time.
bool tarn_archive_write(const char *archive, const TarnArchivedFile *files, uint32_t count, TarnError *error);
