#include "project/export/archive.h"

#include "core/compress.h"
#include "core/jobs.h"
#include "core/platform.h"

#include <SDL3/SDL_iostream.h>
#include <stdio.h>
#include <string.h>

#define BLOCK_SIZE 512
// Each part is a frame of its own, so that several cores share the work whatever their number.
#define PART_SIZE ((size_t)8 << 20)
#define PARTS_AT_ONCE 4
// Eleven octal digits hold no more.
#define LARGEST_PLAIN_SIZE 077777777777ULL

typedef struct Header {
    char name[100], mode[8], user[8], group[8], size[12], time[12], checksum[8];
    char type;
    char link[100], magic[6], version[2];
    char rest[247];
} Header;

_Static_assert(sizeof(Header) == BLOCK_SIZE, "a tar header is one block");

typedef struct Writer {
    const char *path;
    SDL_IOStream *output;
    TarnBuffer pending;
    TarnBuffer frames[PARTS_AT_ONCE];
} Writer;

static void compress_parts(uint32_t begin, uint32_t end, void *context) {
    Writer *writer = context;
    for (uint32_t part = begin; part < end; part++) {
        size_t size = SDL_min(PART_SIZE, writer->pending.size - part * PART_SIZE);
        tarn_buffer_resize(&writer->frames[part], 0);
        tarn_compress(writer->pending.data + part * PART_SIZE, size, TARN_COMPRESS_SMALLEST, &writer->frames[part]);
    }
}

static bool flush(Writer *writer, TarnError *error) {
    uint32_t parts = (uint32_t)((writer->pending.size + PART_SIZE - 1) / PART_SIZE);
    tarn_jobs_parallel_for(parts, 1, compress_parts, writer);
    tarn_buffer_resize(&writer->pending, 0);
    for (uint32_t part = 0; part < parts; part++) {
        const TarnBuffer *frame = &writer->frames[part];
        if (SDL_WriteIO(writer->output, frame->data, frame->size) != frame->size) {
            return tarn_fail(error, "cannot write %s: %s", writer->path, SDL_GetError());
        }
    }
    return true;
}

// Up to a block, padded with zeros to a whole one.
static bool add_block(Writer *writer, const void *bytes, size_t size, TarnError *error) {
    char block[BLOCK_SIZE] = {0};
    memcpy(block, bytes, size);
    tarn_buffer_append(&writer->pending, block, BLOCK_SIZE);
    return writer->pending.size < PARTS_AT_ONCE * PART_SIZE || flush(writer, error);
}

static bool add_header(Writer *writer, char type, const char *path, unsigned mode, uint64_t size, TarnError *error) {
    Header header = {.user = "0000000", .group = "0000000", .time = "00000000000", .type = type, .magic = "ustar"};
    memcpy(header.version, "00", sizeof header.version);
    memcpy(header.name, path, SDL_min(strlen(path), sizeof header.name));
    snprintf(header.mode, sizeof header.mode, "%07o", mode);
    snprintf(header.size, sizeof header.size, "%011llo", (unsigned long long)SDL_min(size, LARGEST_PLAIN_SIZE));
    memset(header.checksum, ' ', sizeof header.checksum);
    unsigned sum = 0;
    for (size_t index = 0; index < sizeof header; index++) {
        sum += ((const unsigned char *)&header)[index];
    }
    snprintf(header.checksum, sizeof header.checksum, "%06o", sum);
    return add_block(writer, &header, sizeof header, error);
}

// A record starts with its own length, those digits included.
static void append_record(TarnBuffer *records, const char *key, const char *value) {
    size_t rest = strlen(key) + strlen(value) + strlen(" =\n");
    size_t length = rest;
    while (length != rest + (size_t)snprintf(NULL, 0, "%zu", length)) {
        length++;
    }
    tarn_buffer_format(records, "%zu %s=%s\n", length, key, value);
}

// The extended header holds a path and a size of any length.
static bool add_headers(Writer *writer, const TarnArchivedFile *file, uint64_t size, TarnError *error) {
    char digits[24];
    snprintf(digits, sizeof digits, "%llu", (unsigned long long)size);
    TarnBuffer records = {0};
    append_record(&records, "path", file->path);
    append_record(&records, "size", digits);
    bool added = add_header(writer, 'x', "header", 0644, records.size, error);
    for (size_t at = 0; added && at < records.size; at += BLOCK_SIZE) {
        added = add_block(writer, records.data + at, SDL_min(BLOCK_SIZE, records.size - at), error);
    }
    tarn_buffer_free(&records);
    return added && add_header(writer, '0', file->path, file->executable ? 0755 : 0644, size, error);
}

static bool add_file(Writer *writer, const TarnArchivedFile *file, TarnError *error) {
    SDL_IOStream *input = SDL_IOFromFile(file->source, "rb");
    if (!input) {
        return tarn_fail(error, "cannot read %s: %s", file->source, SDL_GetError());
    }
    uint64_t size = tarn_file_info(file->source).size;
    bool added = add_headers(writer, file, size, error);
    for (uint64_t at = 0; added && at < size; at += BLOCK_SIZE) {
        char block[BLOCK_SIZE];
        size_t count = (size_t)SDL_min(BLOCK_SIZE, size - at);
        added = SDL_ReadIO(input, block, count) == count ? add_block(writer, block, count, error)
                                                         : tarn_fail(error, "cannot read all of %s", file->source);
    }
    SDL_CloseIO(input);
    return added;
}

bool tarn_archive_write(const char *archive, const TarnArchivedFile *files, uint32_t count, TarnError *error) {
    Writer writer = {.path = archive, .output = SDL_IOFromFile(archive, "wb")};
    if (!writer.output) {
        return tarn_fail(error, "cannot write %s: %s", archive, SDL_GetError());
    }
    bool written = true;
    for (uint32_t index = 0; written && index < count; index++) {
        written = add_file(&writer, &files[index], error);
    }
    // Two empty blocks end an archive.
    for (int block = 0; written && block < 2; block++) {
        written = add_block(&writer, "", 0, error);
    }
    written = written && flush(&writer, error);
    if (!SDL_CloseIO(writer.output) && written) {
        written = tarn_fail(error, "cannot write %s: %s", archive, SDL_GetError());
    }
    tarn_buffer_free(&writer.pending);
    for (int part = 0; part < PARTS_AT_ONCE; part++) {
        tarn_buffer_free(&writer.frames[part]);
    }
    return written;
}
