// Applies a scan to the records, the .meta files and the cache.
#include "project/assets/scan.h"

#include "core/path.h"
#include "project/assets/cook.h"

// How long a watched file may be missing, as while a program or git replaces it.
#define MISSING_SECONDS 2.5
#define MAX_SYNCED_FILES 64

typedef struct Change {
    TarnAssetRecord *record;
    bool keep_on_failure;
} Change;

typedef struct Changes {
    TARN_ARRAY(Change) reloads;
    TarnMap touched; // ids, and the hashes of paths, that a link may name
    bool catalog_changed;
} Changes;

static void note_change(Changes *changes, TarnAssetRecord *record, bool keep_on_failure) {
    if (tarn_map_put(&changes->touched, record->entry.id, 0)) {
        tarn_array_push(&changes->reloads, (Change){record, keep_on_failure});
    }
    tarn_map_put(&changes->touched, tarn_hash_text(record->entry.path), 0);
}

static const char *meta_file(TarnScan *scan, const char *path) {
    return tarn_arena_format(&scan->arena, "%s/%s" TARN_META_SUFFIX, scan->database->directory, path);
}

static void drop_record(TarnScan *scan, Changes *changes, TarnAssetRecord *record) {
    // While its .meta file waits, the source is probably on its way back.
    bool may_return = tarn_file_info(meta_file(scan, record->entry.path)).kind == TARN_FILE_REGULAR;
    tarn_database_unlist_record(scan->database, record);
    note_change(changes, record, may_return);
    changes->catalog_changed = true;
    if (!may_return && !scan->database->problems) {
        tarn_cook_forget(scan->database, record->entry.id);
    }
}

static void apply_vanished(TarnScan *scan, Changes *changes, TarnScanMode mode) {
    double now = tarn_seconds();
    for (uint32_t i = 0; i < scan->vanished.count; i++) {
        TarnAssetRecord *record = scan->vanished.items[i];
        if (tarn_map_find(&scan->claimed, record->entry.id)) {
            continue;
        }
        record->missing_since = record->missing_since > 0 ? record->missing_since : now;
        double remaining = record->missing_since + MISSING_SECONDS - now;
        if (mode == TARN_SCAN_PATIENTLY && remaining > 0) {
            tarn_watcher_remind(scan->database->watcher, record->entry.path, remaining + 0.1);
        } else {
            drop_record(scan, changes, record);
        }
    }
}

static void take_meta_left_behind(TarnScan *scan, TarnFoundFile *file) {
    TarnMeta meta;
    if (tarn_meta_read(scan->database->directory, file->left_behind, &meta, NULL) && tarn_id_equal(meta.id, file->id)) {
        tarn_meta_free(&file->meta);
        file->meta = meta;
    } else {
        tarn_meta_free(&meta);
        file->left_behind = NULL;
    }
}

static void place_file(TarnScan *scan, Changes *changes, TarnFoundFile *file) {
    TarnAssetDatabase *database = scan->database;
    TarnAssetRecord *displaced = tarn_database_record_at(database, file->path);
    if (displaced && !tarn_id_equal(displaced->entry.id, file->id)) {
        // Unless it has moved too, its holders go over to the new id by their path.
        tarn_database_unlist_record(database, displaced);
        displaced->content = (TarnId){0};
    }
    TarnAssetRecord *record = tarn_database_obtain_record(database, file->id);
    bool changed = !tarn_id_equal(record->content, file->content) || !tarn_id_equal(record->meta_hash, file->meta.hash);
    bool has_moved = !record->is_listed || !tarn_text_equal(record->entry.path, file->path);
    if (has_moved) {
        // A move alone needs no reload, unless the new name or place makes it cook differently.
        bool cooks_alike = record->is_listed && record->links.count == 0 &&
                           tarn_importer_for(record->entry.path) == tarn_importer_for(file->path) &&
                           tarn_text_equal(record->entry.type, tarn_asset_type_for(file->path));
        changed = !cooks_alike || !tarn_id_equal(record->content, file->content) || (changed && !file->left_behind);
        tarn_database_list_record(database, record, file->path);
        changes->catalog_changed = true;
    }
    if (changed || record->missing_since > 0) {
        note_change(changes, record, true);
    }
    record->source_stamp = file->source_stamp;
    record->meta_stamp = file->meta_stamp;
    record->content = file->content;
    record->meta_hash = file->meta.hash;
    record->missing_since = 0;
    record->has_problem = false;
    database->index_is_stale = true;
}

static void complete_links(TarnScan *scan, TarnFoundFile *file) {
    for (uint32_t i = 0; i < file->meta.links.count; i++) {
        TarnAssetLink *link = &file->meta.links.items[i];
        const TarnAssetRecord *target =
            tarn_database_record_at(scan->database, tarn_link_target(&scan->arena, file->path, link->path));
        if (target) {
            link->id = target->entry.id;
        }
    }
}

static void report_copy(TarnAssetDatabase *database, const TarnFoundFile *file) {
    if (database->problems) {
        tarn_database_report(database, TARN_LOG_ERROR, file->path,
                             "%s" TARN_META_SUFFIX
                             ": duplicate id %s, which %s has too; opening the project gives the copy a new one",
                             file->path, tarn_id_text(file->meta.id).text, file->copy_of);
    } else {
        tarn_log(TARN_LOG_INFO, "%s is a copy of %s, and gets an id of its own", file->path, file->copy_of);
    }
}

static void save_meta(TarnScan *scan, TarnFoundFile *file, TarnAssetRecord *record) {
    TarnMeta *meta = &file->meta;
    if (!tarn_id_equal(meta->id, file->id) || tarn_id_is_null(meta->fingerprint)) {
        meta->fingerprint = file->content;
    }
    meta->id = file->id;
    meta->path = file->path;
    TarnError error;
    // A new file holds nobody's settings yet, and thousands would take minutes.
    bool waits_for_disk = meta->exists && !file->copy_of && scan->files.count <= MAX_SYNCED_FILES;
    if (!tarn_database_save_meta(scan->database, record, meta, waits_for_disk, &error)) {
        record->has_problem = true;
        tarn_database_report(scan->database, TARN_LOG_WARNING, file->path, "%s may not keep its id: %s", file->path,
                             error.message);
    } else if (file->left_behind && !tarn_text_equal(file->left_behind, file->path)) {
        tarn_file_remove(meta_file(scan, file->left_behind), NULL);
    }
}

static void settle_meta(TarnScan *scan, TarnFoundFile *file) {
    TarnAssetDatabase *database = scan->database;
    TarnAssetRecord *record = tarn_database_record(database, file->id);
    if (file->left_behind) {
        take_meta_left_behind(scan, file);
    }
    if (file->copy_of) {
        report_copy(database, file);
    }
    bool is_current = tarn_id_equal(file->meta.id, file->id) && !file->left_behind &&
                      (!file->meta.path || tarn_text_equal(file->meta.path, file->path));
    if (!is_current) {
        complete_links(scan, file);
    }
    tarn_links_assign(&record->links, &file->meta.links);
    if (file->meta_error) {
        record->has_problem = true;
        tarn_database_report(database, TARN_LOG_ERROR, file->path, "%s", file->meta_error);
        return;
    }
    if (is_current || database->problems) {
        return;
    }
    bool needs_no_meta = !tarn_path_is_within(file->path, TARN_ASSET_FOLDER) &&
                         tarn_id_equal(file->id, tarn_asset_id_for_path(file->path)) && !file->meta.settings;
    // The old path only helps to tell an original from its copy, so a large move need not wait for thousands of writes.
    bool can_wait = scan->files.count > MAX_SYNCED_FILES && tarn_id_equal(file->meta.id, file->id) &&
                    !file->left_behind && file->meta.links.count == 0;
    if (!needs_no_meta && can_wait) {
        if (!record->meta_is_behind) {
            record->meta_is_behind = true;
            tarn_array_push(&database->metas_behind, record);
        }
    } else if (!needs_no_meta) {
        save_meta(scan, file, record);
    } else if (file->meta.exists) {
        // It is back where its id came from.
        tarn_file_remove(meta_file(scan, file->left_behind ? file->left_behind : file->path), NULL);
        record->meta_stamp = (TarnFileStamp){0};
        record->meta_hash = (TarnId){0};
    }
}

static bool links_to_touched(TarnScan *scan, const Changes *changes, const TarnAssetRecord *record) {
    for (uint32_t i = 0; i < record->links.count; i++) {
        const TarnAssetLink *link = &record->links.items[i];
        if ((!tarn_id_is_null(link->id) && tarn_map_find(&changes->touched, link->id)) ||
            tarn_map_find(&changes->touched,
                          tarn_hash_text(tarn_link_target(&scan->arena, record->entry.path, link->path)))) {
            return true;
        }
    }
    return false;
}

static void publish(TarnScan *scan, Changes *changes) {
    TarnAssetDatabase *database = scan->database;
    database->revision++;
    for (uint32_t i = 0; changes->reloads.count > 0 && i < database->records.count; i++) {
        TarnAssetRecord *record = database->records.items[i];
        if (record->is_listed && links_to_touched(scan, changes, record)) {
            note_change(changes, record, true);
        }
    }
    if (changes->catalog_changed) {
        tarn_assets_catalog_changed(database->assets);
    }
    for (uint32_t i = 0; i < changes->reloads.count; i++) {
        const Change *change = &changes->reloads.items[i];
        tarn_assets_reload(database->assets, change->record->entry.id, change->keep_on_failure);
    }
}

bool tarn_database_scan(TarnAssetDatabase *database, const TarnTextList *paths, TarnScanMode mode) {
    database->scan_count++;
    TarnScan scan = {.database = database};
    tarn_scan_survey(&scan, paths);
    tarn_scan_identify(&scan);

    Changes changes = {0};
    apply_vanished(&scan, &changes, mode);
    for (uint32_t i = 0; i < scan.files.count; i++) {
        place_file(&scan, &changes, &scan.files.items[i]);
    }
    for (uint32_t i = 0; i < scan.files.count; i++) {
        settle_meta(&scan, &scan.files.items[i]);
        tarn_meta_free(&scan.files.items[i].meta);
        tarn_free(scan.files.items[i].meta_error);
    }
    bool changed = changes.catalog_changed || changes.reloads.count > 0 || scan.folders_changed;
    if (changed) {
        publish(&scan, &changes);
    }

    tarn_array_free(&changes.reloads);
    tarn_map_free(&changes.touched);
    tarn_array_free(&scan.files);
    tarn_array_free(&scan.lone_metas);
    tarn_array_free(&scan.vanished);
    tarn_map_free(&scan.visited);
    tarn_map_free(&scan.claimed);
    tarn_arena_free(&scan.arena);
    return changed;
}
