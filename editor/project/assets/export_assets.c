// The pack of an exported game.
#include "core/jobs.h"
#include "core/pack.h"
#include "core/path.h"
#include "project/assets/cook.h"
#include "project/assets/references.h"

#include <stdlib.h>
#include <string.h>

// Cooked at once, on all cores, and then written in order.
#define BATCH_SIZE 8
#define MAX_LISTED_FAULTS 5

typedef struct Reach {
    TarnAssetDatabase *database;
    TARN_ARRAY(TarnAssetEntry) entries;
    TarnMap reached;
    TarnBuffer faults;
    uint32_t fault_count;
} Reach;

typedef struct Cooking {
    TarnAssetFetch *fetch;
    TarnBuffer bytes;
    TarnError error;
    bool succeeded;
} Cooking;

static void reach_asset(Reach *reach, const TarnAssetEntry *entry) {
    if (tarn_map_put(&reach->reached, entry->id, 0)) {
        tarn_array_push(&reach->entries, *entry);
    }
}

static void add_fault(Reach *reach, const TarnError *error) {
    if (++reach->fault_count <= MAX_LISTED_FAULTS) {
        tarn_buffer_format(&reach->faults, "%s%s", reach->faults.size > 0 ? "\n" : "", error->message);
    }
}

static void reach_use(const TarnReferenceUse *use, void *context) {
    Reach *reach = context;
    TarnError error;
    if (tarn_reference_check(reach->database, use, reach->fault_count < MAX_LISTED_FAULTS ? &error : NULL)) {
        reach_asset(reach, use->found);
    } else {
        add_fault(reach, &error);
    }
}

// Each pattern character advances the set of path positions that match so far, so no pattern takes exponential time.
bool tarn_path_matches_pattern(const char *path, const char *pattern) {
    size_t length = strlen(path);
    bool *matches = TARN_NEW_ARRAY(bool, length + 1);
    matches[0] = true;
    while (*pattern) {
        size_t stars = strspn(pattern, "*");
        bool any_folders = stars > 1 && pattern[stars] == '/';
        if (stars == 0) {
            for (size_t i = length; i > 0; i--) {
                matches[i] = matches[i - 1] && path[i - 1] == *pattern;
            }
            matches[0] = false;
        }
        bool has_begun = matches[0];
        for (size_t i = 1; stars > 0 && i <= length; i++) {
            bool extends =
                any_folders ? has_begun && path[i - 1] == '/' : matches[i - 1] && (stars > 1 || path[i - 1] != '/');
            matches[i] = matches[i] || extends;
            has_begun = has_begun || matches[i];
        }
        pattern += stars == 0 ? 1 : stars + (any_folders ? 1 : 0);
    }
    bool matched = matches[length];
    tarn_free(matches);
    return matched;
}

static void reach_pattern(Reach *reach, const char *root) {
    TarnAssetDatabase *database = reach->database;
    TarnArena arena = {0};
    const char *pattern = tarn_path_inside(&arena, database->directory, root);
    uint32_t count = 0;
    for (uint32_t i = 0; pattern && i < database->catalog.entries.count; i++) {
        const TarnAssetEntry *entry = &database->catalog.entries.items[i];
        if (tarn_path_is_within(entry->path, pattern) ||
            (strchr(pattern, '*') && tarn_path_matches_pattern(entry->path, pattern))) {
            reach_asset(reach, entry);
            count++;
        }
    }
    TarnError error;
    if (!pattern) {
        tarn_fail(&error, "%s lies outside the project, and cannot be exported", root);
        add_fault(reach, &error);
    } else if (count == 0 && strchr(pattern, '*')) {
        tarn_log(TARN_LOG_WARNING, "No asset matches %s", root);
    } else if (count == 0 &&
               tarn_file_info(tarn_path_join(&arena, database->directory, pattern)).kind != TARN_FILE_DIRECTORY) {
        tarn_catalog_fail_missing(&database->catalog, (TarnAssetRef){.path = root}, &error);
        add_fault(reach, &error);
    }
    tarn_arena_free(&arena);
}

// A folder outside assets/ and scenes/ is known only once it is asked for.
static void discover_folder(TarnAssetDatabase *database, const char *root) {
    TarnArena arena = {0};
    TarnTextList folders = {0};
    TarnTextList files = {0};
    const char *fixed = tarn_arena_copy(&arena, root, strcspn(root, "*"));
    const char *top = tarn_path_inside(
        &arena, database->directory,
        strchr(root, '*') ? tarn_path_directory(&arena, tarn_arena_format(&arena, "%sx", fixed)) : fixed);
    if (top && tarn_pack_path_is_valid(top) && !tarn_asset_path_is_scanned(top)) {
        tarn_array_push(&folders, top);
    }
    for (uint32_t i = 0; i < folders.count; i++) {
        TarnDirectory listing = {0};
        tarn_directory_list(&arena, tarn_path_join(&arena, database->directory, folders.items[i]), &listing, NULL);
        for (uint32_t j = 0; j < listing.count; j++) {
            const TarnDirectoryEntry *entry = &listing.entries[j];
            TarnTextList *list = entry->kind == TARN_FILE_DIRECTORY && !entry->is_link ? &folders : &files;
            const char *path = tarn_path_join(&arena, folders.items[i], entry->name);
            if (!tarn_asset_name_is_ignored(entry->name)) {
                tarn_array_push(list, path);
            }
        }
    }
    if (files.count > 0) {
        tarn_database_scan(database, &files, TARN_SCAN_NOW);
    }
    tarn_array_free(&folders);
    tarn_array_free(&files);
    tarn_arena_free(&arena);
}

static void reach_root(Reach *reach, const char *root) {
    TarnAssetRef reference = {0};
    if (!tarn_id_parse(root, &reference.id)) {
        reference.path = root;
    }
    if (tarn_assets_resolve(reach->database->assets, &reference)) {
        reach_asset(reach, tarn_catalog_by_id(&reach->database->catalog, reference.id));
    } else {
        discover_folder(reach->database, root);
        reach_pattern(reach, root);
    }
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const TarnAssetEntry *)a)->path, ((const TarnAssetEntry *)b)->path);
}

static bool reach_all(Reach *reach, const TarnAssetExport *export, TarnError *error) {
    for (uint32_t i = 0; i < export->root_count; i++) {
        reach_root(reach, export->roots[i]);
    }
    TarnReferenceVisitor visitor = {reach->database, reach_use, reach};
    for (uint32_t i = 0; i < reach->entries.count; i++) {
        TarnError fault;
        if (!tarn_references_in_asset(&visitor, reach->entries.items[i], &fault)) {
            add_fault(reach, &fault);
        }
    }
    if (reach->fault_count > MAX_LISTED_FAULTS) {
        return tarn_fail(error, "%u faults, which `tarn check` lists:\n%s", reach->fault_count, reach->faults.data);
    }
    if (reach->fault_count > 0) {
        return tarn_fail(error, "%s", reach->faults.data);
    }
    tarn_array_reserve(&reach->entries, 1);
    qsort(reach->entries.items, reach->entries.count, sizeof(TarnAssetEntry), compare_entries);
    return true;
}

static void cook_range(uint32_t begin, uint32_t end, void *context) {
    Cooking *batch = context;
    for (uint32_t i = begin; i < end; i++) {
        batch[i].succeeded = batch[i].fetch->read(batch[i].fetch, &batch[i].bytes, &batch[i].error);
    }
}

static bool pack_cooked(TarnPackWriter *pack, const TarnAssetEntry *entry, const TarnBuffer *cooked, TarnError *error) {
    TarnBuffer file = {0};
    char *path = tarn_text_format("%s" TARN_COOKED_SUFFIX, entry->path);
    tarn_cooked_file_write(&file, entry, tarn_buffer_text(cooked), cooked->size);
    bool added = tarn_pack_add(pack, path, file.data, file.size, error);
    tarn_free(path);
    tarn_buffer_free(&file);
    return added;
}

static bool pack_assets(const Reach *reach, const TarnAssetExport *export, TarnPackWriter *pack, TarnError *error) {
    bool packed = true;
    for (uint32_t first = 0; packed && first < reach->entries.count; first += BATCH_SIZE) {
        const TarnAssetEntry *entries = reach->entries.items + first;
        uint32_t count = SDL_min(BATCH_SIZE, reach->entries.count - first);
        Cooking batch[BATCH_SIZE] = {0};
        for (uint32_t i = 0; i < count; i++) {
            batch[i].fetch = tarn_cook_begin(reach->database, &entries[i]);
        }
        tarn_jobs_parallel_for(count, 1, cook_range, batch);
        for (uint32_t i = 0; i < count; i++) {
            if (packed && export->progress) {
                export->progress(first + i, reach->entries.count, entries[i].path, export->context);
            }
            batch[i].fetch->finish(batch[i].fetch);
            packed = packed && (batch[i].succeeded ? pack_cooked(pack, &entries[i], &batch[i].bytes, error)
                                                   : tarn_fail(error, "%s", batch[i].error.message));
            tarn_buffer_free(&batch[i].bytes);
        }
    }
    return packed;
}

static bool write_pack(const Reach *reach, const TarnAssetExport *export, TarnError *error) {
    TarnPackWriter *pack = tarn_pack_begin(export->pack_file, error);
    if (!pack) {
        return false;
    }
    TarnBuffer index = {0};
    tarn_asset_index_write(&index, reach->entries.items, reach->entries.count);
    bool packed = tarn_pack_add(pack, TARN_ASSET_INDEX_FILE, index.data, index.size, error) &&
                  pack_assets(reach, export, pack, error);
    tarn_buffer_free(&index);
    for (uint32_t i = 0; packed && i < export->file_count; i++) {
        packed = tarn_pack_add(pack, export->files[i].path, export->files[i].bytes, export->files[i].size, error);
    }
    if (!packed) {
        tarn_pack_abandon(pack);
        return false;
    }
    return tarn_pack_finish(pack, error);
}

bool tarn_asset_database_export(TarnAssetDatabase *database, const TarnAssetExport *export, TarnError *error) {
    tarn_asset_database_refresh(database);
    Reach reach = {.database = database};
    bool exported = reach_all(&reach, export, error) && write_pack(&reach, export, error);
    tarn_array_free(&reach.entries);
    tarn_map_free(&reach.reached);
    tarn_buffer_free(&reach.faults);
    return exported;
}

bool tarn_asset_database_cook_loose(TarnAssetDatabase *database, TarnAssetRef reference, const char *game_directory,
                                    TarnBuffer *written, TarnError *error) {
    if (!tarn_assets_resolve(database->assets, &reference)) {
        return tarn_catalog_fail_missing(&database->catalog, reference, error);
    }
    TarnAssetEntry entry = *tarn_catalog_by_id(&database->catalog, reference.id);
    TarnBuffer cooked = {0};
    TarnBuffer file = {0};
    bool saved = tarn_cook_now(database, &entry, &cooked, error);
    if (saved) {
        tarn_cooked_file_write(&file, &entry, tarn_buffer_text(&cooked), cooked.size);
        tarn_buffer_format(written, "%s/%s" TARN_COOKED_SUFFIX, game_directory, entry.path);
        saved = tarn_file_save(written->data, file.data, file.size, error);
    }
    tarn_buffer_free(&cooked);
    tarn_buffer_free(&file);
    return saved;
}
