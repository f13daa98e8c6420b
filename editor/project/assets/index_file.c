// .tarn/assets.index: the records as they were, followed by a checksum. Without it a scan only takes longer.
#include "core/pack.h"
#include "core/path.h"
#include "project/assets/database_local.h"

#include <string.h>

#define INDEX_FILE ".tarn/assets.index"
#define INDEX_MAGIC "TARNIDX1"
#define INDEX_MAX_SIZE ((size_t)1 << 30)

// The path follows, and then each link's id and path.
typedef struct StoredRecord {
    TarnId id;
    TarnFileStamp source_stamp;
    TarnFileStamp meta_stamp;
    TarnId content;
    TarnId meta_hash;
    uint32_t link_count;
    uint32_t has_problem;
} StoredRecord;

typedef struct IndexReader {
    const char *next;
    const char *end;
} IndexReader;

static bool read_bytes(IndexReader *reader, void *bytes, size_t size) {
    if ((size_t)(reader->end - reader->next) < size) {
        return false;
    }
    memcpy(bytes, reader->next, size);
    reader->next += size;
    return true;
}

static const char *read_text(IndexReader *reader) {
    const char *text = reader->next;
    const char *end = memchr(text, 0, (size_t)(reader->end - text));
    reader->next = end ? end + 1 : reader->end;
    return end ? text : NULL;
}

static bool read_record(TarnAssetDatabase *database, IndexReader *reader) {
    StoredRecord stored;
    const char *path = read_bytes(reader, &stored, sizeof(stored)) ? read_text(reader) : NULL;
    if (!path || !tarn_pack_path_is_valid(path) || tarn_id_is_null(stored.id) ||
        tarn_database_record_at(database, path)) {
        return false;
    }
    TarnAssetRecord *record = tarn_database_obtain_record(database, stored.id);
    record->source_stamp = stored.source_stamp;
    record->meta_stamp = stored.meta_stamp;
    record->content = stored.content;
    record->meta_hash = stored.meta_hash;
    record->has_problem = stored.has_problem;
    tarn_database_list_record(database, record, path);
    for (uint32_t i = 0; i < stored.link_count; i++) {
        TarnId id;
        const char *link = read_bytes(reader, &id, sizeof(id)) ? read_text(reader) : NULL;
        if (!link) {
            return false;
        }
        tarn_array_push(&record->links, (TarnAssetLink){tarn_text_intern(link), id});
    }
    return true;
}

static bool is_whole(const TarnBuffer *bytes) {
    TarnId checksum;
    if (bytes->size < strlen(INDEX_MAGIC) + sizeof(checksum) || !tarn_text_starts_with(bytes->data, INDEX_MAGIC)) {
        return false;
    }
    memcpy(&checksum, bytes->data + bytes->size - sizeof(checksum), sizeof(checksum));
    return tarn_id_equal(checksum, tarn_hash_bytes(bytes->data, bytes->size - sizeof(checksum)));
}

void tarn_database_load_index(TarnAssetDatabase *database) {
    TarnBuffer bytes = {0};
    char *file = tarn_text_format("%s/" INDEX_FILE, database->directory);
    bool whole = tarn_file_read(file, INDEX_MAX_SIZE, &bytes, NULL) && is_whole(&bytes);
    if (whole) {
        IndexReader reader = {bytes.data + strlen(INDEX_MAGIC), bytes.data + bytes.size - sizeof(TarnId)};
        while (whole && reader.next < reader.end) {
            whole = read_record(database, &reader);
        }
    }
    database->index_is_stale = !whole;
    tarn_free(file);
    tarn_buffer_free(&bytes);
}

static void write_record(TarnBuffer *bytes, const TarnAssetRecord *record) {
    StoredRecord stored = {record->entry.id,  record->source_stamp, record->meta_stamp, record->content,
                           record->meta_hash, record->links.count,  record->has_problem};
    tarn_buffer_append(bytes, &stored, sizeof(stored));
    tarn_buffer_append(bytes, record->entry.path, strlen(record->entry.path) + 1);
    for (uint32_t i = 0; i < record->links.count; i++) {
        const TarnAssetLink *link = &record->links.items[i];
        tarn_buffer_append(bytes, &link->id, sizeof(link->id));
        tarn_buffer_append(bytes, link->path, strlen(link->path) + 1);
    }
}

void tarn_database_save_index(TarnAssetDatabase *database) {
    // A folder with no assets, such as the one that a C program happens to run in, gets no .tarn/ from this.
    if (!database->index_is_stale || database->problems || database->records.count == 0) {
        return;
    }
    TarnBuffer bytes = {0};
    tarn_buffer_append_text(&bytes, INDEX_MAGIC);
    for (uint32_t i = 0; i < database->records.count; i++) {
        if (database->records.items[i]->is_listed) {
            write_record(&bytes, database->records.items[i]);
        }
    }
    TarnId checksum = tarn_hash_bytes(bytes.data, bytes.size);
    tarn_buffer_append(&bytes, &checksum, sizeof(checksum));
    char *file = tarn_text_format("%s/" INDEX_FILE, database->directory);
    if (tarn_file_info(database->directory).kind == TARN_FILE_DIRECTORY) {
        database->index_is_stale = !tarn_file_save_unsynced(file, bytes.data, bytes.size, NULL);
    }
    tarn_free(file);
    tarn_buffer_free(&bytes);
}
