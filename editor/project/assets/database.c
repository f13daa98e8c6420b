#include "core/log.h"
#include "core/pack.h"
#include "core/path.h"
#include "project/assets/cook.h"

#include <stdlib.h>
#include <string.h>

#define METAS_AN_UPDATE 16

TarnAssetRecord *tarn_database_record(const TarnAssetDatabase *database, TarnId id) {
    const uint64_t *position = tarn_id_is_null(id) ? NULL : tarn_map_find(&database->record_by_id, id);
    TarnAssetRecord *record = position ? database->records.items[*position] : NULL;
    return record && record->is_listed ? record : NULL;
}

TarnAssetRecord *tarn_database_record_at(const TarnAssetDatabase *database, const char *path) {
    const TarnAssetEntry *entry = tarn_catalog_by_path(&database->catalog, path);
    return entry ? tarn_database_record(database, entry->id) : NULL;
}

TarnAssetRecord *tarn_database_obtain_record(TarnAssetDatabase *database, TarnId id) {
    const uint64_t *position = tarn_map_find(&database->record_by_id, id);
    if (position) {
        return database->records.items[*position];
    }
    TarnAssetRecord *record = TARN_ARENA_NEW(&database->arena, TarnAssetRecord, 1);
    record->entry.id = id;
    tarn_map_put(&database->record_by_id, id, database->records.count);
    tarn_array_push(&database->records, record);
    return record;
}

void tarn_database_list_record(TarnAssetDatabase *database, TarnAssetRecord *record, const char *path) {
    record->entry.path = tarn_text_intern(path);
    record->entry.type = tarn_asset_type_for(path);
    record->is_listed = true;
    SDL_LockMutex(database->catalog_lock);
    tarn_catalog_put(&database->catalog, record->entry);
    SDL_UnlockMutex(database->catalog_lock);
}

void tarn_database_unlist_record(TarnAssetDatabase *database, TarnAssetRecord *record) {
    record->is_listed = false;
    database->index_is_stale = true;
    SDL_LockMutex(database->catalog_lock);
    tarn_catalog_remove(&database->catalog, record->entry.id);
    SDL_UnlockMutex(database->catalog_lock);
}

static int compare_records(const void *a, const void *b) {
    return strcmp((*(TarnAssetRecord *const *)a)->entry.path, (*(TarnAssetRecord *const *)b)->entry.path);
}

TarnRecordList tarn_database_records_under(const TarnAssetDatabase *database, const char *path) {
    TarnRecordList list = {0};
    for (uint32_t i = 0; i < database->records.count; i++) {
        TarnAssetRecord *record = database->records.items[i];
        if (record->is_listed && tarn_path_is_within(record->entry.path, path)) {
            tarn_array_push(&list, record);
        }
    }
    if (list.count > 1) {
        qsort((void *)list.items, list.count, sizeof(*list.items), compare_records);
    }
    return list;
}

bool tarn_database_save_meta(TarnAssetDatabase *database, TarnAssetRecord *record, const TarnMeta *meta,
                             bool waits_for_disk, TarnError *error) {
    TarnBuffer text = {0};
    TarnArena arena = {0};
    tarn_meta_write(meta, tarn_importer_for(record->entry.path), &text);
    const char *file = tarn_files_locate(&arena, database->directory,
                                         tarn_arena_format(&arena, "%s" TARN_META_SUFFIX, record->entry.path), error);
    bool saved = file && (waits_for_disk ? tarn_file_save : tarn_file_save_unsynced)(file, text.data, text.size, error);
    if (saved) {
        record->meta_stamp = tarn_file_stamp(tarn_file_info(file));
        record->meta_hash = tarn_hash_bytes(text.data, text.size);
        database->index_is_stale = true;
    }
    tarn_arena_free(&arena);
    tarn_buffer_free(&text);
    return saved;
}

// A file that has changed since the scan is left to the next one.
static void catch_up_metas(TarnAssetDatabase *database, uint32_t most) {
    for (uint32_t done = 0; done < most && database->metas_behind.count > 0; done++) {
        TarnAssetRecord *record = database->metas_behind.items[--database->metas_behind.count];
        TarnMeta meta = {0};
        record->meta_is_behind = false;
        if (record->is_listed && tarn_meta_read(database->directory, record->entry.path, &meta, NULL) && meta.exists &&
            tarn_id_equal(meta.hash, record->meta_hash) && !tarn_text_equal(meta.path, record->entry.path)) {
            meta.path = record->entry.path;
            tarn_database_save_meta(database, record, &meta, false, NULL);
        }
        tarn_meta_free(&meta);
    }
}

void tarn_database_report(TarnAssetDatabase *database, TarnSeverity severity, const char *path, const char *format,
                          ...) {
    TarnBuffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    tarn_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    if (tarn_map_put(&database->warnings, tarn_hash_text(message.data), 0)) {
        if (database->problems) {
            TarnProblem problem = {severity, tarn_arena_text(&database->arena, message.data)};
            tarn_array_push(database->problems, problem);
        } else {
            tarn_log_about(severity, (TarnLogSubject){.file = path ? tarn_text_intern(path) : NULL}, "%s",
                           message.data);
        }
    }
    tarn_buffer_free(&message);
}

// Scans `path`, if not NULL, together with what the watcher holds, so that the two ends of a move meet.
static bool scan_changes(TarnAssetDatabase *database, const char *path, bool settled_only, TarnScanMode mode) {
    TarnArena arena = {0};
    TarnTextList changed = {0};
    TarnTextList paths = {0};
    tarn_watcher_take(database->watcher, settled_only, &arena, &changed);
    for (uint32_t i = 0; i < changed.count; i++) {
        const char *item = changed.items[i];
        if (!item[0] || tarn_asset_path_is_scanned(item) || tarn_database_record_at(database, item)) {
            tarn_array_push(&paths, item);
        }
    }
    if (path) {
        tarn_array_push(&paths, path);
    }
    bool has_changed = paths.count > 0 && tarn_database_scan(database, &paths, mode);
    tarn_array_free(&paths);
    tarn_array_free(&changed);
    tarn_arena_free(&arena);
    return has_changed;
}

static TarnAssetFetch *fetch_asset(TarnAssetSource *source, const TarnAssetEntry *entry) {
    return tarn_cook_begin((TarnAssetDatabase *)source, entry);
}

// For a file that the watcher has not reported yet, or that lies outside the folders that are scanned.
static bool discover_asset(TarnAssetSource *source, const char *written_path) {
    TarnAssetDatabase *database = (TarnAssetDatabase *)source;
    TarnArena arena = {0};
    const char *path = tarn_path_inside(&arena, database->directory, written_path);
    bool is_there = path && !tarn_asset_name_is_ignored(tarn_path_name(path)) &&
                    tarn_file_info(tarn_path_join(&arena, database->directory, path)).kind == TARN_FILE_REGULAR;
    bool is_added = is_there && !tarn_database_record_at(database, path) &&
                    scan_changes(database, path, false, TARN_SCAN_PATIENTLY);
    tarn_arena_free(&arena);
    return is_added;
}

static void detach_database(TarnAssetSource *source) {
    ((TarnAssetDatabase *)source)->assets = NULL;
}

TarnAssetDatabase *tarn_database_open(const char *directory, TarnAssets *assets, TarnProblems *problems,
                                      TarnError *error) {
    if (tarn_file_info(directory).kind != TARN_FILE_DIRECTORY) {
        tarn_fail(error, "%s is not a folder", directory);
        return NULL;
    }
    TarnAssetDatabase *database = TARN_NEW(TarnAssetDatabase);
    database->source = (TarnAssetSource){&database->catalog, fetch_asset, discover_asset, detach_database};
    database->directory = tarn_path_absolute(&database->arena, directory);
    database->assets = assets;
    database->problems = problems;
    database->catalog_lock = SDL_CreateMutex();
    database->watcher = problems ? NULL : tarn_watcher_create(database->directory);
    tarn_watcher_add_folder(database->watcher, "");
    tarn_database_load_index(database);
    scan_changes(database, "", true, TARN_SCAN_NOW);
    tarn_database_save_index(database);
    tarn_assets_set_source(assets, &database->source);
    return database;
}

TarnAssetDatabase *tarn_asset_database_open(const char *directory, TarnAssets *assets, TarnError *error) {
    return tarn_database_open(directory, assets, NULL, error);
}

void tarn_asset_database_close(TarnAssetDatabase *database) {
    if (!database) {
        return;
    }
    if (database->assets) {
        tarn_assets_set_source(database->assets, NULL);
    }
    tarn_watcher_destroy(database->watcher);
    catch_up_metas(database, UINT32_MAX);
    tarn_array_free(&database->metas_behind);
    tarn_database_save_index(database);
    for (uint32_t i = 0; i < database->records.count; i++) {
        tarn_array_free(&database->records.items[i]->links);
    }
    tarn_array_free(&database->records);
    tarn_array_free(&database->folders);
    tarn_map_free(&database->record_by_id);
    tarn_map_free(&database->warnings);
    tarn_map_free(&database->steps_done);
    tarn_map_free(&database->unused_deletions);
    tarn_catalog_free(&database->catalog);
    SDL_DestroyMutex(database->catalog_lock);
    tarn_arena_free(&database->arena);
    tarn_free(database);
}

const char *tarn_asset_database_directory(const TarnAssetDatabase *database) {
    return database->directory;
}

const TarnAssetCatalog *tarn_asset_database_catalog(const TarnAssetDatabase *database) {
    return &database->catalog;
}

uint64_t tarn_asset_database_revision(const TarnAssetDatabase *database) {
    return database->revision;
}

uint64_t tarn_asset_database_import_count(const TarnAssetDatabase *database) {
    return database->import_count;
}

const char *const *tarn_asset_database_folders(const TarnAssetDatabase *database, uint32_t *count) {
    *count = database->folders.count;
    return database->folders.items;
}

void tarn_asset_database_update(TarnAssetDatabase *database) {
    // With no waker nothing would come back for the reloads, and the next request should see them.
    if (scan_changes(database, NULL, true, TARN_SCAN_PATIENTLY) && !database->wake) {
        tarn_assets_finish(database->assets);
    }
    catch_up_metas(database, METAS_AN_UPDATE);
    if (database->metas_behind.count > 0 && database->wake) {
        database->wake();
    }
    tarn_assets_update(database->assets);
}

void tarn_asset_database_refresh(TarnAssetDatabase *database) {
    scan_changes(database, "", false, TARN_SCAN_NOW);
    tarn_assets_finish(database->assets);
    catch_up_metas(database, UINT32_MAX);
    tarn_database_save_index(database);
}

void tarn_asset_database_notice(TarnAssetDatabase *database, const char *path) {
    tarn_database_scan(database, &(TarnTextList){.items = &path, .count = 1}, TARN_SCAN_NOW);
}

void tarn_asset_database_set_waker(TarnAssetDatabase *database, void (*wake)(void)) {
    database->wake = wake;
    tarn_watcher_set_waker(database->watcher, wake);
    tarn_assets_set_waker(database->assets, wake);
}

bool tarn_asset_database_has_waker(const TarnAssetDatabase *database) {
    return database->wake != NULL;
}

TarnWaker tarn_asset_database_waker(const TarnAssetDatabase *database) {
    return database->wake;
}
