// A pack on disk: the header, each file's stored bytes, and the index, which is the records and then their paths.
// Numbers are little-endian.
#pragma once

#include <tarn/base.h>

#define TARN_PACK_MAGIC "TARNPACK"
#define TARN_PACK_VERSION 1

typedef struct TarnPackHeader {
    char magic[8];
    uint32_t version;
    uint32_t count;
    uint64_t index_offset;
    uint64_t index_size;
    TarnId index_checksum;
} TarnPackHeader;

typedef struct TarnPackRecord {
    uint64_t path; // an offset into the paths, each of which ends with a zero
    uint64_t offset;
    uint64_t stored_size;
    uint64_t size;
    TarnId checksum;
} TarnPackRecord;
