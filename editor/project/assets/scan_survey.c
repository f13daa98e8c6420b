// Finds the files that are new, changed or gone, and reads them.
#include "core/jobs.h"
#include "core/pack.h"
#include "core/path.h"
#include "project/assets/scan.h"

#include <string.h>

// Larger sources give their links when they are first cooked.
#define LINK_SEARCH_MAX_SIZE ((size_t)16 << 20)

typedef struct Survey {
    TarnScan *scan;
    TarnMap named_files;
    TarnTextList scopes; // folders, there or not, whose contents are all looked at
    TarnTextList folders;
} Survey;

static bool stamps_equal(TarnFileStamp a, TarnFileStamp b) {
    return a.size == b.size && a.modified == b.modified && a.identity == b.identity;
}

static bool is_usable(TarnAssetDatabase *database, const char *path) {
    if (tarn_pack_path_is_valid(path) && tarn_utf8_valid_prefix(path, strlen(path)) == strlen(path)) {
        return true;
    }
    tarn_database_report(database, TARN_LOG_WARNING, NULL,
                         "%s is skipped: its path is too long, is not UTF-8, or holds a backslash", path);
    return false;
}

static bool stays_inside(TarnScan *scan, const char *path) {
    TarnError error;
    if (tarn_files_locate(&scan->arena, scan->database->directory, path, &error)) {
        return true;
    }
    tarn_database_report(scan->database, TARN_LOG_WARNING, path, "%s, and is skipped", error.message);
    return false;
}

static TarnFileInfo info_of(const TarnScan *scan, const char *path, const char *suffix) {
    char *file = tarn_text_format("%s/%s%s", scan->database->directory, path, suffix);
    TarnFileInfo info = tarn_file_info(file);
    tarn_free(file);
    return info;
}

static void survey_file(Survey *survey, const char *path) {
    TarnScan *scan = survey->scan;
    TarnId key = tarn_hash_text(path);
    TarnFileInfo source = info_of(scan, path, "");
    if (source.kind != TARN_FILE_REGULAR || !tarn_map_put(&scan->visited, key, 0) || !is_usable(scan->database, path)) {
        return;
    }
    TarnFoundFile file = {.path = path,
                          .source_stamp = tarn_file_stamp(source),
                          .meta_stamp = tarn_file_stamp(info_of(scan, path, TARN_META_SUFFIX))};
    TarnAssetRecord *record = tarn_database_record_at(scan->database, path);
    file.must_hash =
        !record || !stamps_equal(record->source_stamp, file.source_stamp) || tarn_map_find(&survey->named_files, key);
    if (record) {
        record->seen = scan->database->scan_count;
        file.content = record->content;
    }
    if (!record || file.must_hash || !stamps_equal(record->meta_stamp, file.meta_stamp) || record->has_problem ||
        record->missing_since > 0) {
        tarn_array_push(&scan->files, file);
    }
}

static char *without_meta_suffix(TarnArena *arena, const char *path) {
    return tarn_arena_copy(arena, path, strlen(path) - strlen(TARN_META_SUFFIX));
}

static void survey_entries(Survey *survey, const char *folder, const TarnDirectory *listing, TarnTextList *waiting) {
    TarnScan *scan = survey->scan;
    for (uint32_t i = 0; i < listing->count; i++) {
        const TarnDirectoryEntry *entry = &listing->entries[i];
        if (entry->name[0] != '.' && tarn_text_ends_with(entry->name, TARN_META_SUFFIX)) {
            // The listing is in order of name, so its source has been visited by now.
            const char *source = without_meta_suffix(&scan->arena, tarn_path_join(&scan->arena, folder, entry->name));
            if (!tarn_map_find(&scan->visited, tarn_hash_text(source))) {
                tarn_array_push(&scan->lone_metas, source);
            }
        }
        if (tarn_asset_name_is_ignored(entry->name)) {
            continue;
        }
        const char *path = tarn_path_join(&scan->arena, folder, entry->name);
        if (entry->is_link && !stays_inside(scan, path)) {
            continue;
        }
        if (entry->kind == TARN_FILE_REGULAR) {
            survey_file(survey, path);
        } else if (entry->kind == TARN_FILE_DIRECTORY && !entry->is_link && is_usable(scan->database, path)) {
            tarn_array_push(waiting, path);
        }
    }
}

static void survey_folder(Survey *survey, const char *top) {
    TarnScan *scan = survey->scan;
    TarnTextList waiting = {0};
    tarn_array_push(&waiting, top);
    while (waiting.count > 0) {
        const char *folder = waiting.items[--waiting.count];
        if (!tarn_map_put(&scan->visited, tarn_hash_text(folder), 0)) {
            continue;
        }
        // Watching comes first, so that nothing falls between the two.
        tarn_watcher_add_folder(scan->database->watcher, folder);
        tarn_array_push(&survey->folders, tarn_text_intern(folder));
        TarnDirectory listing;
        TarnError error;
        if (tarn_directory_list(&scan->arena, tarn_path_join(&scan->arena, scan->database->directory, folder), &listing,
                                &error)) {
            survey_entries(survey, folder, &listing, &waiting);
        } else {
            tarn_database_report(scan->database, TARN_LOG_ERROR, folder, "%s", error.message);
        }
    }
    tarn_array_free(&waiting);
}

static bool has_ignored_step(TarnArena *arena, const char *path) {
    for (const char *step = path; *step;) {
        size_t length = strcspn(step, "/");
        if (tarn_asset_name_is_ignored(tarn_arena_copy(arena, step, length))) {
            return true;
        }
        step += length + (step[length] ? 1 : 0);
    }
    return false;
}

static bool is_linked_folder(TarnScan *scan, const char *path) {
    const char *file = tarn_path_join(&scan->arena, scan->database->directory, path);
    const char *parent = tarn_file_real_path(&scan->arena, tarn_path_directory(&scan->arena, file));
    const char *real = tarn_file_real_path(&scan->arena, file);
    return !parent || !tarn_text_equal(real, tarn_path_join(&scan->arena, parent, tarn_path_name(path)));
}

static void survey_path(Survey *survey, const char *path) {
    TarnScan *scan = survey->scan;
    if (!tarn_pack_path_is_valid(path) || has_ignored_step(&scan->arena, path)) {
        return;
    }
    TarnFileKind kind = info_of(scan, path, "").kind;
    if (kind != TARN_FILE_REGULAR) {
        tarn_array_push(&survey->scopes, path);
    }
    if (kind == TARN_FILE_MISSING && info_of(scan, path, TARN_META_SUFFIX).kind == TARN_FILE_REGULAR) {
        tarn_array_push(&scan->lone_metas, path);
    }
    if (kind == TARN_FILE_MISSING) {
        return;
    }
    if (!stays_inside(scan, path)) {
        tarn_array_push(&survey->scopes, path);
    } else if (kind == TARN_FILE_REGULAR) {
        if (!tarn_asset_path_is_scanned(path) && strchr(path, '/')) {
            tarn_watcher_add_folder(scan->database->watcher, tarn_path_directory(&scan->arena, path));
        }
        survey_file(survey, path);
    } else if (kind == TARN_FILE_DIRECTORY && tarn_asset_path_is_scanned(path) &&
               (!strchr(path, '/') || !is_linked_folder(scan, path))) {
        survey_folder(survey, path);
    }
}

static void survey_project(Survey *survey) {
    const TarnAssetDatabase *database = survey->scan->database;
    survey_path(survey, TARN_ASSET_FOLDER);
    survey_path(survey, TARN_SCENE_FOLDER);
    survey_path(survey, TARN_SCRIPT_FOLDER);
    for (uint32_t i = 0; i < database->catalog.entries.count; i++) {
        if (!tarn_asset_path_is_scanned(database->catalog.entries.items[i].path)) {
            survey_path(survey, database->catalog.entries.items[i].path);
        }
    }
}

static bool is_in_scope(const TarnMap *scopes, const char *path) {
    for (size_t length = 0;; length++) {
        length += strcspn(path + length, "/");
        if (tarn_map_find(scopes, tarn_hash_bytes(path, length))) {
            return true;
        }
        if (!path[length]) {
            return false;
        }
    }
}

static void update_folders(Survey *survey, const TarnMap *scopes) {
    TarnTextList *folders = &survey->scan->database->folders;
    for (uint32_t i = 0; i < folders->count; i++) {
        if (!is_in_scope(scopes, folders->items[i])) {
            tarn_array_push(&survey->folders, folders->items[i]);
        }
    }
    tarn_text_list_sort(&survey->folders);
    bool same = folders->count == survey->folders.count;
    for (uint32_t i = 0; same && i < folders->count; i++) {
        same = folders->items[i] == survey->folders.items[i];
    }
    survey->scan->folders_changed = !same;
    tarn_array_free(folders);
    *folders = survey->folders;
    survey->folders = (TarnTextList){0};
}

static void find_vanished(Survey *survey) {
    TarnScan *scan = survey->scan;
    TarnMap scopes = {0};
    for (uint32_t i = 0; i < survey->scopes.count; i++) {
        tarn_map_put(&scopes, tarn_hash_bytes(survey->scopes.items[i], strlen(survey->scopes.items[i])), 0);
    }
    for (uint32_t i = 0; i < scan->database->records.count; i++) {
        TarnAssetRecord *record = scan->database->records.items[i];
        bool is_unseen =
            record->is_listed && record->seen != scan->database->scan_count && is_in_scope(&scopes, record->entry.path);
        // A folder outside assets/ and scenes/ is not listed, so its files need a look of their own.
        if (is_unseen && (tarn_asset_path_is_scanned(record->entry.path) ||
                          info_of(scan, record->entry.path, "").kind != TARN_FILE_REGULAR)) {
            tarn_array_push(&scan->vanished, record);
        }
    }
    update_folders(survey, &scopes);
    tarn_map_free(&scopes);
}

// So that a model which has never been loaded still finds its files after a move.
static void find_links(TarnFoundFile *file, const char *directory, const char *source, const TarnBuffer *bytes) {
    const TarnImporter *importer = tarn_importer_for(file->path);
    if (!importer || !importer->list_files || bytes->size > LINK_SEARCH_MAX_SIZE) {
        return;
    }
    TarnImport import = {
        .name = file->path, .file = source, .root = directory, .bytes = bytes->data, .size = bytes->size};
    tarn_import_list_files(importer, &import, NULL);
    for (uint32_t i = 0; i < import.files.count; i++) {
        tarn_array_push(&file->meta.links, (TarnAssetLink){.path = tarn_text_intern(import.files.items[i])});
    }
    tarn_import_free(&import);
}

static void read_files(uint32_t begin, uint32_t end, void *context) {
    TarnScan *scan = context;
    TarnBuffer bytes = {0};
    for (uint32_t i = begin; i < end; i++) {
        TarnFoundFile *file = &scan->files.items[i];
        TarnError error;
        if (!tarn_meta_read(scan->database->directory, file->path, &file->meta, &error)) {
            file->meta_error = tarn_text_copy(error.message);
        }
        if (!file->must_hash) {
            continue;
        }
        char *source = tarn_text_format("%s/%s", scan->database->directory, file->path);
        bool read = tarn_file_read(source, TARN_IMPORT_MAX_FILE_SIZE, &bytes, NULL);
        // A file that cannot be read says so when it is loaded.
        file->content = read ? tarn_hash_bytes(tarn_buffer_text(&bytes), bytes.size)
                             : tarn_hash_bytes(&file->source_stamp, sizeof(file->source_stamp));
        if (read && !file->meta.exists) {
            find_links(file, scan->database->directory, source, &bytes);
        }
        tarn_free(source);
    }
    tarn_buffer_free(&bytes);
}

void tarn_scan_survey(TarnScan *scan, const TarnTextList *paths) {
    Survey survey = {.scan = scan};
    TarnTextList sources = {0};
    for (uint32_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        tarn_array_push(&sources,
                        tarn_text_ends_with(path, TARN_META_SUFFIX) ? without_meta_suffix(&scan->arena, path) : path);
        // A .meta file's change needs no new hash of its source, and is found by its stamp.
        tarn_map_put(&survey.named_files, tarn_hash_text(path), 0);
    }
    tarn_text_list_sort(&sources);
    for (uint32_t i = 0; i < sources.count; i++) {
        if (i > 0 && tarn_text_equal(sources.items[i], sources.items[i - 1])) {
            continue;
        }
        if (sources.items[i][0]) {
            survey_path(&survey, sources.items[i]);
        } else {
            survey_project(&survey);
        }
    }
    if (survey.scopes.count > 0) {
        find_vanished(&survey);
    }
    tarn_jobs_parallel_for(scan->files.count, 16, read_files, scan);
    tarn_array_free(&sources);
    tarn_array_free(&survey.scopes);
    tarn_array_free(&survey.folders);
    tarn_map_free(&survey.named_files);
}
