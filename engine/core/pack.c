#include "core/pack.h"

#include "core/compress.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/pack_format.h"
#include "core/platform_memory.h"

#include <SDL3/SDL.h>
#include <stdlib.h>
#include <string.h>

struct TarnPack {
    char *file;
    SDL_IOStream *stream;
    SDL_Mutex *stream_lock;
    TarnBuffer index;
    TarnPackEntry *entries;
    uint32_t count;
};

bool tarn_pack_path_is_valid(const char *path) {
    size_t size = strlen(path);
    if (size > TARN_PACK_MAX_PATH || strchr(path, '\\')) {
        return false;
    }
    for (const char *step = path;;) {
        size_t length = strcspn(step, "/");
        bool only_dots = length <= 2 && strspn(step, ".") == length;
        if (only_dots) {
            return false;
        }
        if (!step[length]) {
            return true;
        }
        step += length + 1;
    }
}

static bool read_range(const TarnPack *pack, uint64_t offset, void *bytes, size_t size) {
    SDL_LockMutex(pack->stream_lock);
    bool whole = SDL_SeekIO(pack->stream, (Sint64)offset, SDL_IO_SEEK_SET) == (Sint64)offset;
    for (size_t done = 0; whole && done < size;) {
        size_t got = SDL_ReadIO(pack->stream, (char *)bytes + done, size - done);
        whole = got > 0;
        done += got;
    }
    SDL_UnlockMutex(pack->stream_lock);
    return whole;
}

static bool read_checked(const TarnPack *pack, uint64_t offset, size_t size, TarnId checksum, TarnBuffer *bytes) {
    tarn_buffer_resize(bytes, 0);
    bool whole = read_range(pack, offset, tarn_buffer_reserve(bytes, size), size);
    tarn_buffer_resize(bytes, whole ? size : 0);
    return whole && tarn_id_equal(tarn_hash_bytes(bytes->data, size), checksum);
}

static bool read_header(const TarnPack *pack, TarnPackHeader *header, TarnError *error) {
    if (!read_range(pack, 0, header, sizeof(*header)) || memcmp(header->magic, TARN_PACK_MAGIC, 8) != 0) {
        return tarn_fail(error, "not a Tarn pack");
    }
    if (header->version != TARN_PACK_VERSION) {
        return tarn_fail(error, "the pack has version %u, and this program reads version %d", header->version,
                         TARN_PACK_VERSION);
    }
    uint64_t file_size = (uint64_t)SDL_max(SDL_GetIOSize(pack->stream), 0);
    if (header->index_offset < sizeof(*header) || header->index_offset > file_size ||
        header->index_size != file_size - header->index_offset) {
        return tarn_fail(error, "the pack is cut short or damaged");
    }
    uint64_t records_size = (uint64_t)header->count * sizeof(TarnPackRecord);
    if (header->count > TARN_PACK_MAX_ENTRIES || header->index_size < records_size ||
        header->index_size - records_size > (uint64_t)header->count * (TARN_PACK_MAX_PATH + 1)) {
        return tarn_fail(error, "the pack's index is damaged");
    }
    return true;
}

static bool record_fits(const TarnPackRecord *record, const TarnPackHeader *header) {
    return record->offset >= sizeof(*header) && record->offset <= header->index_offset &&
           record->stored_size <= header->index_offset - record->offset && record->size <= TARN_FILES_MAX_SIZE &&
           record->stored_size <= record->size && record->size <= record->stored_size * TARN_MAX_COMPRESSION_RATIO;
}

static bool read_index(TarnPack *pack, TarnError *error) {
    TarnPackHeader header;
    if (!read_header(pack, &header, error)) {
        return false;
    }
    if (!read_checked(pack, header.index_offset, header.index_size, header.index_checksum, &pack->index)) {
        return tarn_fail(error, "the pack's index is damaged");
    }
    size_t records_size = header.count * sizeof(TarnPackRecord);
    pack->entries = TARN_NEW_ARRAY(TarnPackEntry, header.count);
    for (uint32_t i = 0; i < header.count; i++) {
        TarnPackRecord record;
        memcpy(&record, pack->index.data + i * sizeof(record), sizeof(record));
        if (record.path >= pack->index.size - records_size || !record_fits(&record, &header)) {
            return tarn_fail(error, "the pack's index is damaged");
        }
        const char *path = pack->index.data + records_size + record.path;
        if (!tarn_pack_path_is_valid(path)) {
            return tarn_fail(error, "the pack holds the path \"%.200s\", which does not stay inside its folder", path);
        }
        if (i > 0 && strcmp(pack->entries[i - 1].path, path) >= 0) {
            return tarn_fail(error, "the pack's index is out of order");
        }
        pack->entries[i] = (TarnPackEntry){path, record.offset, record.stored_size, record.size, record.checksum};
    }
    pack->count = header.count;
    return true;
}

TarnPack *tarn_pack_open(const char *file, TarnError *error) {
    SDL_IOStream *stream = SDL_IOFromFile(file, "rb");
    if (!stream) {
        tarn_fail(error, "%s: cannot open the pack: %s", file, SDL_GetError());
        return NULL;
    }
    TarnPack *pack = TARN_NEW(TarnPack);
    pack->file = tarn_text_copy(file);
    pack->stream = stream;
    pack->stream_lock = SDL_CreateMutex();
    if (!read_index(pack, error)) {
        tarn_fail_within(error, "%s", file);
        tarn_pack_close(pack);
        return NULL;
    }
    return pack;
}

void tarn_pack_close(TarnPack *pack) {
    if (!pack) {
        return;
    }
    SDL_CloseIO(pack->stream);
    SDL_DestroyMutex(pack->stream_lock);
    tarn_buffer_free(&pack->index);
    tarn_free(pack->entries);
    tarn_free(pack->file);
    tarn_free(pack);
}

uint32_t tarn_pack_count(const TarnPack *pack) {
    return pack->count;
}

const TarnPackEntry *tarn_pack_at(const TarnPack *pack, uint32_t position) {
    return position < pack->count ? &pack->entries[position] : NULL;
}

static int compare_path_to_entry(const void *path, const void *entry) {
    return strcmp(path, ((const TarnPackEntry *)entry)->path);
}

const TarnPackEntry *tarn_pack_find(const TarnPack *pack, const char *path) {
    return bsearch(path, pack->entries, pack->count, sizeof(TarnPackEntry), compare_path_to_entry);
}

bool tarn_pack_read(const TarnPack *pack, const TarnPackEntry *entry, TarnBuffer *contents, TarnError *error) {
    if (!tarn_memory_check_room(entry->size + entry->stored_size, entry->path, error)) {
        return false;
    }
    bool whole;
    if (entry->stored_size == entry->size) {
        whole = read_checked(pack, entry->offset, entry->size, entry->checksum, contents);
    } else {
        TarnBuffer stored = {0};
        whole = read_checked(pack, entry->offset, entry->stored_size, entry->checksum, &stored) &&
                tarn_decompress(stored.data, stored.size, entry->size, contents);
        tarn_buffer_free(&stored);
    }
    return whole || tarn_fail(error, "%s: the pack's copy of %s is damaged", pack->file, entry->path);
}
