// The file layer: one folder of loose files over any number of packs. A loose file wins, then the pack mounted last.
// Paths are relative, and none can reach outside the folder, through ".." or through a link.
#pragma once

#include "core/memory.h"
#include "core/text.h"

// The largest file that the layer reads, loose or packed.
#define TARN_FILES_MAX_SIZE ((size_t)2000 << 20)

typedef struct TarnFiles TarnFiles;

// With a NULL folder there are only packs.
TarnFiles *tarn_files_create(const char *directory);
void tarn_files_destroy(TarnFiles *files);
bool tarn_files_mount(TarnFiles *files, const char *pack_file, TarnError *error);

// These two are for any thread. Reading replaces the buffer's contents.
bool tarn_files_exists(const TarnFiles *files, const char *path);
bool tarn_files_read(const TarnFiles *files, const char *path, TarnBuffer *contents, TarnError *error);

// Where a relative path leads on disk, whether or not anything is there yet. NULL if that is outside `directory`.
char *tarn_files_locate(TarnArena *arena, const char *directory, const char *path, TarnError *error);
