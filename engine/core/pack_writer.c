#include "core/compress.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/pack.h"
#include "core/pack_format.h"
#include "core/path.h"
#include "core/platform.h"

#include <SDL3/SDL.h>
#include <stdlib.h>
#include <string.h>

struct TarnPackWriter {
    TarnArena arena;
    const char *file;
    const char *partial_file;
    SDL_IOStream *stream;
    TarnBuffer compressed;
    TARN_ARRAY(TarnPackEntry) entries;
    TarnMap paths;
    uint64_t size;
};

static bool fail_to_write(const TarnPackWriter *writer, TarnError *error) {
    return tarn_fail(error, "%s: cannot write the pack: %s", writer->file, SDL_GetError());
}

static bool write_bytes(TarnPackWriter *writer, const void *bytes, size_t size, TarnError *error) {
    if (size > 0 && SDL_WriteIO(writer->stream, bytes, size) != size) {
        return fail_to_write(writer, error);
    }
    writer->size += size;
    return true;
}

void tarn_pack_abandon(TarnPackWriter *writer) {
    if (!writer) {
        return;
    }
    if (writer->stream) {
        SDL_CloseIO(writer->stream);
    }
    tarn_file_remove(writer->partial_file, NULL);
    tarn_buffer_free(&writer->compressed);
    tarn_array_free(&writer->entries);
    tarn_map_free(&writer->paths);
    tarn_arena_free(&writer->arena);
    tarn_free(writer);
}

static bool open_partial_file(TarnPackWriter *writer, TarnError *error) {
    if (!tarn_directory_create(tarn_path_directory(&writer->arena, writer->file), error)) {
        return false;
    }
    writer->stream = SDL_IOFromFile(writer->partial_file, "wb");
    if (!writer->stream) {
        return fail_to_write(writer, error);
    }
    TarnPackHeader blank = {0};
    return write_bytes(writer, &blank, sizeof(blank), error);
}

TarnPackWriter *tarn_pack_begin(const char *file, TarnError *error) {
    TarnPackWriter *writer = TARN_NEW(TarnPackWriter);
    writer->file = tarn_path_absolute(&writer->arena, file);
    writer->partial_file =
        tarn_arena_format(&writer->arena, "%s.%.8s.tmp", writer->file, tarn_id_text(tarn_id_random()).text);
    if (!open_partial_file(writer, error)) {
        tarn_pack_abandon(writer);
        return NULL;
    }
    return writer;
}

bool tarn_pack_add(TarnPackWriter *writer, const char *path, const void *bytes, size_t size, TarnError *error) {
    if (!tarn_pack_path_is_valid(path)) {
        return tarn_fail(error,
                         "\"%.200s\" cannot be packed: a path must be relative, stay inside its folder, hold no "
                         "backslash and be at most %d bytes",
                         path, TARN_PACK_MAX_PATH);
    }
    if (size > TARN_FILES_MAX_SIZE) {
        return tarn_fail(error, "%s cannot be packed: it is larger than %zu MiB", path, TARN_FILES_MAX_SIZE >> 20);
    }
    if (writer->entries.count == TARN_PACK_MAX_ENTRIES) {
        return tarn_fail(error, "%s cannot be packed: a pack holds at most %d files", path, TARN_PACK_MAX_ENTRIES);
    }
    if (!tarn_map_put(&writer->paths, tarn_hash_text(path), 0)) {
        return tarn_fail(error, "%s is in the pack already", path);
    }
    tarn_buffer_resize(&writer->compressed, 0);
    tarn_compress(bytes, size, TARN_COMPRESS_SMALL, &writer->compressed);
    bool gained = writer->compressed.size < size;
    const void *stored = gained ? writer->compressed.data : bytes;
    size_t stored_size = gained ? writer->compressed.size : size;
    TarnPackEntry entry = {
        .path = tarn_arena_text(&writer->arena, path),
        .offset = writer->size,
        .stored_size = stored_size,
        .size = size,
        .checksum = tarn_hash_bytes(stored, stored_size),
    };
    tarn_array_push(&writer->entries, entry);
    return write_bytes(writer, stored, stored_size, error);
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const TarnPackEntry *)a)->path, ((const TarnPackEntry *)b)->path);
}

static void build_index(TarnPackWriter *writer, TarnBuffer *index) {
    tarn_array_reserve(&writer->entries, 1);
    qsort(writer->entries.items, writer->entries.count, sizeof(TarnPackEntry), compare_entries);
    uint64_t path_offset = 0;
    for (uint32_t i = 0; i < writer->entries.count; i++) {
        const TarnPackEntry *entry = &writer->entries.items[i];
        TarnPackRecord record = {path_offset, entry->offset, entry->stored_size, entry->size, entry->checksum};
        tarn_buffer_append(index, &record, sizeof(record));
        path_offset += strlen(entry->path) + 1;
    }
    for (uint32_t i = 0; i < writer->entries.count; i++) {
        tarn_buffer_append(index, writer->entries.items[i].path, strlen(writer->entries.items[i].path) + 1);
    }
}

static bool write_header_and_close(TarnPackWriter *writer, const TarnPackHeader *header, TarnError *error) {
    bool written = SDL_SeekIO(writer->stream, 0, SDL_IO_SEEK_SET) == 0 &&
                   SDL_WriteIO(writer->stream, header, sizeof(*header)) == sizeof(*header) &&
                   SDL_FlushIO(writer->stream);
    bool closed = SDL_CloseIO(writer->stream);
    writer->stream = NULL;
    return (written && closed) || fail_to_write(writer, error);
}

bool tarn_pack_finish(TarnPackWriter *writer, TarnError *error) {
    TarnBuffer index = {0};
    build_index(writer, &index);
    TarnPackHeader header = {
        .version = TARN_PACK_VERSION,
        .count = writer->entries.count,
        .index_offset = writer->size,
        .index_size = index.size,
        .index_checksum = tarn_hash_bytes(tarn_buffer_text(&index), index.size),
    };
    memcpy(header.magic, TARN_PACK_MAGIC, sizeof(header.magic));
    bool finished =
        write_bytes(writer, index.data, index.size, error) && write_header_and_close(writer, &header, error);
    if (finished && !SDL_RenamePath(writer->partial_file, writer->file)) {
        finished = fail_to_write(writer, error);
    }
    tarn_buffer_free(&index);
    tarn_pack_abandon(writer);
    return finished;
}
