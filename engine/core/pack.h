// Packs: many files in one, each compressed with zstd and checksummed, behind a sorted index.
#pragma once

#include "core/text.h"

#define TARN_PACK_MAX_ENTRIES 1000000
#define TARN_PACK_MAX_PATH 1024

typedef struct TarnPackEntry {
    const char *path;
    uint64_t offset;
    uint64_t stored_size; // equal to `size` where compression gained nothing
    uint64_t size;
    TarnId checksum; // of the stored bytes
} TarnPackEntry;

typedef struct TarnPack TarnPack;

// Reads and checks the index alone.
TarnPack *tarn_pack_open(const char *file, TarnError *error);
void tarn_pack_close(TarnPack *pack);
// In order of path.
uint32_t tarn_pack_count(const TarnPack *pack);
const TarnPackEntry *tarn_pack_at(const TarnPack *pack, uint32_t position);
const TarnPackEntry *tarn_pack_find(const TarnPack *pack, const char *path);
// From any thread. Replaces the buffer's contents.
bool tarn_pack_read(const TarnPack *pack, const TarnPackEntry *entry, TarnBuffer *contents, TarnError *error);

// Relative, with forward slashes, and with no empty, "." or ".." step: the only paths that a pack holds.
bool tarn_pack_path_is_valid(const char *path);

// The same files added in the same order give the same bytes.
typedef struct TarnPackWriter TarnPackWriter;

TarnPackWriter *tarn_pack_begin(const char *file, TarnError *error);
bool tarn_pack_add(TarnPackWriter *writer, const char *path, const void *bytes, size_t size, TarnError *error);
// Both free the writer. An older file stays whole until finishing succeeds.
bool tarn_pack_finish(TarnPackWriter *writer, TarnError *error);
void tarn_pack_abandon(TarnPackWriter *writer);
