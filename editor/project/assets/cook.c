// Each asset has one file in the cache: its cooked bytes compressed, what the importer left beside them, and a footer.
// It holds good while its key, of content, settings and importer version, and the hashes of the linked files match.
#include "project/assets/cook.h"

#include "core/compress.h"
#include "core/log.h"
#include "core/path.h"
#include "ecs/value.h"

#include <string.h>

#define CACHE_MAGIC "TARNCCH2"

typedef struct CacheFooter {
    TarnId key;
    TarnId memory_before; // hashes of the importer's memory; either makes the file good
    TarnId memory_after;
    uint64_t cooked_size;
    uint64_t stored_size; // then comes JSON: {"files": {path: hash or null}, "memory": ...}
    char magic[8];
    TarnId checksum; // of all before it
} CacheFooter;

typedef struct LinkedFile {
    const char *path;
    TarnId hash; // null if it could not be read
} LinkedFile;

typedef struct Cook {
    TarnAssetFetch fetch;
    TarnImport import;
    TarnAssetDatabase *database;
    TarnAssetEntry entry;
    const TarnImporter *importer;
    TarnArena arena;
    TarnMeta meta;
    TarnAssetLinks known_links;
    TARN_ARRAY(LinkedFile) files;
    TarnJsonDocument notes;
    bool has_imported;
    bool has_succeeded;
} Cook;

static char *cache_file(const TarnAssetDatabase *database, TarnId id) {
    return tarn_text_format("%s/.tarn/cooked/%s", database->directory, tarn_id_text(id).text);
}

void tarn_cook_forget(const TarnAssetDatabase *database, TarnId id) {
    char *file = cache_file(database, id);
    tarn_file_remove(file, NULL);
    tarn_free(file);
}

static bool read_cache_file(const TarnAssetDatabase *database, TarnId id, TarnBuffer *bytes, CacheFooter *footer) {
    char *file = cache_file(database, id);
    bool read = tarn_file_read(file, TARN_FILES_MAX_SIZE, bytes, NULL) && bytes->size >= sizeof(*footer);
    tarn_free(file);
    if (!read) {
        return false;
    }
    memcpy(footer, bytes->data + bytes->size - sizeof(*footer), sizeof(*footer));
    TarnId checksum = tarn_hash_bytes(bytes->data, bytes->size - sizeof(TarnId));
    tarn_buffer_resize(bytes, bytes->size - sizeof(*footer));
    return memcmp(footer->magic, CACHE_MAGIC, sizeof(footer->magic)) == 0 &&
           tarn_id_equal(checksum, footer->checksum) && footer->stored_size <= bytes->size &&
           footer->cooked_size <= TARN_FILES_MAX_SIZE;
}

bool tarn_cook_last_good(const TarnAssetDatabase *database, TarnId id, TarnBuffer *cooked) {
    CacheFooter footer;
    TarnBuffer file = {0};
    bool read = read_cache_file(database, id, &file, &footer) &&
                tarn_decompress(file.data, footer.stored_size, footer.cooked_size, cooked);
    tarn_buffer_free(&file);
    return read;
}

// Where the source says; else where the file that was there has gone; else there in another letter case.
static TarnAssetEntry find_linked(Cook *cook, const char *link) {
    const char *path = tarn_link_target(&cook->arena, cook->entry.path, link);
    const TarnAssetCatalog *catalog = &cook->database->catalog;
    bool is_there =
        !tarn_path_is_within(path, "..") &&
        tarn_file_info(tarn_path_join(&cook->arena, cook->database->directory, path)).kind == TARN_FILE_REGULAR;
    TarnAssetRef reference = {.path = path};
    for (uint32_t i = 0; i < cook->known_links.count; i++) {
        if (tarn_text_equal(cook->known_links.items[i].path, link)) {
            reference.id = cook->known_links.items[i].id;
        }
    }
    SDL_LockMutex(cook->database->catalog_lock);
    const TarnAssetEntry *entry =
        is_there ? tarn_catalog_by_path(catalog, path) : tarn_catalog_find(catalog, reference, NULL);
    TarnAssetEntry found = entry ? *entry : (TarnAssetEntry){.id = reference.id, .path = path};
    SDL_UnlockMutex(cook->database->catalog_lock);
    return found;
}

static bool read_project_file(Cook *cook, const char *path, TarnBuffer *contents, TarnError *error) {
    const char *file = tarn_files_locate(&cook->arena, cook->database->directory, path, NULL);
    if (!file) {
        return tarn_fail(error, "%s lies outside the project", path);
    }
    if (tarn_file_info(file).kind == TARN_FILE_MISSING) {
        return tarn_fail(error, "%s is missing", path);
    }
    return tarn_file_read(file, TARN_IMPORT_MAX_FILE_SIZE, contents, error);
}

static bool read_linked(Cook *cook, const char *link, TarnBuffer *contents, TarnId *hash, TarnError *error) {
    bool read = read_project_file(cook, find_linked(cook, link).path, contents, error);
    *hash = read ? tarn_hash_bytes(tarn_buffer_text(contents), contents->size) : (TarnId){0};
    return read;
}

static void note_linked(Cook *cook, const char *link, TarnId hash) {
    const char *path = tarn_text_intern(link);
    for (uint32_t i = 0; i < cook->files.count; i++) {
        if (cook->files.items[i].path == path) {
            return;
        }
    }
    tarn_array_push(&cook->files, (LinkedFile){path, hash});
}

static bool read_for_importer(TarnImport *import, const char *path, TarnBuffer *contents, TarnError *error) {
    Cook *cook = (Cook *)((char *)import - offsetof(Cook, import));
    TarnId hash;
    bool read = read_linked(cook, path, contents, &hash, error);
    note_linked(cook, path, hash);
    return read;
}

static bool linked_files_match(Cook *cook) {
    TarnBuffer contents = {0};
    bool match = true;
    const TarnJson *files = tarn_json_member(cook->notes.root, "files");
    TARN_JSON_EACH(file, files) {
        TarnId expected = {0};
        TarnId hash = {0};
        tarn_id_parse(tarn_json_string(file, ""), &expected);
        if (match && file->key) {
            read_linked(cook, file->key, &contents, &hash, NULL);
            note_linked(cook, file->key, hash);
        }
        match = match && tarn_id_equal(hash, expected);
    }
    tarn_buffer_free(&contents);
    return match;
}

static const char *compact_text(TarnArena *arena, const TarnJson *value) {
    if (!value) {
        return "";
    }
    TarnJsonWriter writer = {0};
    tarn_json_write_value(&writer, NULL, value);
    const char *text = tarn_arena_text(arena, tarn_buffer_text(&writer.text));
    tarn_buffer_free(&writer.text);
    return text;
}

static bool parse_notes(Cook *cook, const char *text, size_t size) {
    if (cook->notes.root) {
        tarn_json_free(&cook->notes);
    }
    bool parsed = tarn_json_parse(&cook->notes, "notes", text, size, NULL);
    if (!parsed) {
        cook->notes = (TarnJsonDocument){0};
    }
    return parsed;
}

static bool read_cached(Cook *cook, const CacheFooter *wanted, TarnBuffer *cooked) {
    CacheFooter footer;
    TarnBuffer file = {0};
    bool is_good =
        read_cache_file(cook->database, cook->entry.id, &file, &footer) && tarn_id_equal(footer.key, wanted->key) &&
        (tarn_id_equal(footer.memory_before, wanted->memory_before) ||
         tarn_id_equal(footer.memory_after, wanted->memory_before)) &&
        parse_notes(cook, file.data + footer.stored_size, file.size - footer.stored_size) && linked_files_match(cook) &&
        tarn_decompress(file.data, footer.stored_size, footer.cooked_size, cooked);
    tarn_buffer_free(&file);
    if (!is_good) {
        cook->files.count = 0;
    }
    return is_good;
}

static void write_cached(Cook *cook, CacheFooter footer, const TarnBuffer *cooked) {
    TarnJsonWriter notes = {0};
    tarn_json_begin_object(&notes, NULL);
    tarn_json_begin_object(&notes, "files");
    for (uint32_t i = 0; i < cook->files.count; i++) {
        tarn_json_write_id(&notes, cook->files.items[i].path, cook->files.items[i].hash);
    }
    tarn_json_end_object(&notes);
    if (cook->import.memory.size > 0) {
        tarn_json_write_raw(&notes, "memory", cook->import.memory.data, cook->import.memory.size);
    }
    tarn_json_end_object(&notes);
    parse_notes(cook, notes.text.data, notes.text.size);

    footer.memory_after = tarn_hash_text(compact_text(&cook->arena, tarn_json_member(cook->notes.root, "memory")));
    footer.cooked_size = cooked->size;
    memcpy(footer.magic, CACHE_MAGIC, sizeof(footer.magic));
    TarnBuffer bytes = {0};
    tarn_compress(tarn_buffer_text(cooked), cooked->size, TARN_COMPRESS_FAST, &bytes);
    footer.stored_size = bytes.size;
    tarn_buffer_append(&bytes, notes.text.data, notes.text.size);
    tarn_buffer_append(&bytes, &footer, offsetof(CacheFooter, checksum));
    TarnId checksum = tarn_hash_bytes(bytes.data, bytes.size);
    tarn_buffer_append(&bytes, &checksum, sizeof(checksum));
    char *file = cache_file(cook->database, cook->entry.id);
    if (tarn_file_info(file).kind == TARN_FILE_DIRECTORY) {
        tarn_file_remove(file, NULL);
    }
    // A cache that cannot be written only costs time.
    tarn_file_save_unsynced(file, bytes.data, bytes.size, NULL);
    tarn_free(file);
    tarn_buffer_free(&bytes);
    tarn_buffer_free(&notes.text);
}

static TarnId key_of(const Cook *cook, const TarnBuffer *source, const void *settings) {
    TarnHasher hasher = {0};
    TarnId content = tarn_hash_bytes(tarn_buffer_text(source), source->size);
    tarn_hasher_add(&hasher, &content, sizeof(content));
    tarn_hasher_add_text(&hasher, cook->importer->name);
    tarn_hasher_add(&hasher, &cook->importer->version, sizeof(cook->importer->version));
    if (settings) {
        tarn_struct_hash(cook->importer->settings, settings, &hasher);
    }
    return tarn_hasher_finish(&hasher);
}

static bool import_source(Cook *cook, const TarnBuffer *source, const void *settings, TarnBuffer *cooked,
                          TarnError *error) {
    const char *memory = compact_text(&cook->arena, cook->meta.memory);
    CacheFooter footer = {.key = key_of(cook, source, settings), .memory_before = tarn_hash_text(memory)};
    if (read_cached(cook, &footer, cooked)) {
        return true;
    }
    cook->import = (TarnImport){
        .name = cook->entry.path,
        .file = tarn_path_join(&cook->arena, cook->database->directory, cook->entry.path),
        .bytes = tarn_buffer_text(source),
        .size = source->size,
        .settings = settings,
        .old_memory = memory[0] ? memory : NULL,
        .read_file = read_for_importer,
    };
    cook->has_imported = true;
    if (!tarn_import_cook(cook->importer, &cook->import, error)) {
        return false;
    }
    tarn_buffer_free(cooked);
    *cooked = cook->import.cooked;
    cook->import.cooked = (TarnBuffer){0};
    write_cached(cook, footer, cooked);
    return true;
}

static bool read_cook(TarnAssetFetch *fetch, TarnBuffer *cooked, TarnError *error) {
    Cook *cook = (Cook *)fetch;
    if (!cook->importer) {
        return read_project_file(cook, cook->entry.path, cooked, error);
    }
    if (!tarn_meta_read(cook->database->directory, cook->entry.path, &cook->meta, error)) {
        return false;
    }
    void *settings = cook->importer->settings ? tarn_meta_settings(&cook->meta, cook->importer, error) : NULL;
    if (cook->importer->settings && !settings) {
        return false;
    }
    TarnBuffer source = {0};
    cook->has_succeeded = read_project_file(cook, cook->entry.path, &source, error) &&
                          import_source(cook, &source, settings, cooked, error);
    tarn_buffer_free(&source);
    if (settings) {
        tarn_struct_delete(cook->importer->settings, settings);
    }
    return cook->has_succeeded;
}

// After a failure the links only grow, so that a missing file is watched for and none is forgotten.
static void update_links(Cook *cook, TarnAssetRecord *record) {
    if (cook->has_succeeded) {
        record->links.count = 0;
    }
    for (uint32_t i = 0; i < cook->files.count; i++) {
        TarnAssetEntry found = find_linked(cook, cook->files.items[i].path);
        TarnAssetLink link = {cook->files.items[i].path, found.id};
        const char *named = tarn_link_target(&cook->arena, cook->entry.path, link.path);
        if (!tarn_text_equal(named, found.path) && tarn_text_equal_folded(named, found.path)) {
            tarn_database_report(cook->database, TARN_LOG_WARNING, cook->entry.path,
                                 "%s: %s differs in letter case from the file %s, which is used instead",
                                 cook->entry.path, named, found.path);
        }
        bool is_known = false;
        for (uint32_t j = 0; j < record->links.count; j++) {
            is_known = is_known || record->links.items[j].path == link.path;
        }
        if (!is_known) {
            tarn_array_push(&record->links, link);
        }
    }
}

static void update_meta(Cook *cook, TarnAssetRecord *record) {
    const TarnJson *memory = tarn_json_member(cook->notes.root, "memory");
    bool same_memory =
        memory && cook->meta.memory ? tarn_json_equal(memory, cook->meta.memory) : memory == cook->meta.memory;
    if (cook->database->problems || !cook->meta.exists ||
        (same_memory && tarn_links_equal(&record->links, &cook->meta.links))) {
        return;
    }
    // Only if nobody has changed the file meanwhile.
    TarnMeta meta;
    if (tarn_meta_read(cook->database->directory, record->entry.path, &meta, NULL) &&
        tarn_id_equal(meta.hash, cook->meta.hash) && tarn_id_equal(meta.hash, record->meta_hash)) {
        meta.memory = memory;
        tarn_links_assign(&meta.links, &record->links);
        tarn_database_save_meta(cook->database, record, &meta, true, NULL);
    }
    tarn_meta_free(&meta);
}

static void finish_cook(TarnAssetFetch *fetch) {
    Cook *cook = (Cook *)fetch;
    TarnAssetRecord *record = tarn_database_record(cook->database, cook->entry.id);
    if (record && cook->importer) {
        update_links(cook, record);
        cook->database->index_is_stale |= !tarn_links_equal(&record->links, &cook->known_links);
    }
    if (record && cook->has_succeeded) {
        record->has_cooked = true;
        update_meta(cook, record);
    }
    if (cook->has_imported && cook->has_succeeded) {
        cook->database->import_count++;
        tarn_log(TARN_LOG_DEBUG, "Imported %s", cook->entry.path);
        for (uint32_t i = 0; i < cook->import.notices.count; i++) {
            tarn_log_about(TARN_LOG_WARNING, (TarnLogSubject){.file = cook->entry.path}, "%s: %s", cook->entry.path,
                           cook->import.notices.items[i]);
        }
    }
    if (cook->notes.root) {
        tarn_json_free(&cook->notes);
    }
    tarn_import_free(&cook->import);
    tarn_meta_free(&cook->meta);
    tarn_array_free(&cook->known_links);
    tarn_array_free(&cook->files);
    tarn_arena_free(&cook->arena);
    tarn_free(cook);
}

TarnAssetFetch *tarn_cook_begin(TarnAssetDatabase *database, const TarnAssetEntry *entry) {
    Cook *cook = TARN_NEW(Cook);
    cook->fetch = (TarnAssetFetch){read_cook, finish_cook};
    cook->database = database;
    cook->entry = *entry;
    cook->importer = tarn_importer_for(entry->path);
    const TarnAssetRecord *record = tarn_database_record(database, entry->id);
    if (record) {
        tarn_links_assign(&cook->known_links, &record->links);
    }
    return &cook->fetch;
}

typedef struct CookJob {
    TarnJob job;
    TarnAssetFetch *fetch;
    TarnBuffer *cooked;
    TarnError *error;
    bool read;
} CookJob;

static void run_cook_job(TarnJob *job) {
    CookJob *cook = (CookJob *)job;
    cook->read = cook->fetch->read(cook->fetch, cook->cooked, cook->error);
}

bool tarn_cook_now(TarnAssetDatabase *database, const TarnAssetEntry *entry, TarnBuffer *cooked, TarnError *error) {
    CookJob cook = {
        .job.run = run_cook_job, .fetch = tarn_cook_begin(database, entry), .cooked = cooked, .error = error};
    tarn_job_start(&cook.job);
    tarn_assets_wait_for_job(database->assets, &cook.job, entry->path);
    cook.fetch->finish(cook.fetch);
    return cook.read;
}
