// Decides which asset each found file is: the one that its .meta file names, one that has moved, a copy, or a new one.
#include "core/path.h"
#include "project/assets/scan.h"

#include <string.h>

#define AMBIGUOUS UINT64_MAX

// An asset whose file is not where it was.
typedef struct Absentee {
    TarnId id;
    const char *path;
    TarnId content;
    TarnFileStamp stamp;
} Absentee;

typedef TARN_ARRAY(Absentee) Absentees;

// From the surest to the least sure.
typedef enum Clue {
    CLUE_SAME_FILE,
    CLUE_CONTENT_AND_NAME,
    CLUE_CONTENT,
    CLUE_NAME,
    CLUE_COUNT
} Clue;

static void claim(TarnScan *scan, TarnFoundFile *file, TarnId id) {
    file->id = id;
    tarn_map_put(&scan->claimed, id, file->position);
}

// The asset that has this id and goes on having it, since this scan does not concern it.
static const TarnAssetRecord *untouched_owner(TarnScan *scan, const TarnMap *found_paths, TarnId id) {
    const TarnAssetRecord *record = tarn_database_record(scan->database, id);
    if (!record || tarn_map_find(found_paths, tarn_hash_text(record->entry.path))) {
        return NULL;
    }
    const char *file = tarn_path_join(&scan->arena, scan->database->directory, record->entry.path);
    return tarn_file_info(file).kind == TARN_FILE_REGULAR ? record : NULL;
}

static int strength_of_claim(const TarnScan *scan, const TarnFoundFile *file) {
    const TarnAssetRecord *record = tarn_database_record(scan->database, file->meta.id);
    bool is_known_here = record && tarn_text_equal(record->entry.path, file->path);
    bool is_same_file = record && record->source_stamp.identity == file->source_stamp.identity;
    return (is_known_here ? 4 : 0) + (tarn_text_equal(file->meta.path, file->path) ? 2 : 0) + (is_same_file ? 1 : 0);
}

static bool has_better_claim(const TarnScan *scan, const TarnFoundFile *file, const TarnFoundFile *rival) {
    int difference = strength_of_claim(scan, file) - strength_of_claim(scan, rival);
    if (difference != 0) {
        return difference > 0;
    }
    if (file->meta_stamp.modified != rival->meta_stamp.modified) {
        return file->meta_stamp.modified < rival->meta_stamp.modified;
    }
    return strlen(file->path) < strlen(rival->path);
}

static void claim_by_meta(TarnScan *scan, const TarnMap *found_paths, TarnFoundFile *file) {
    const TarnAssetRecord *owner = untouched_owner(scan, found_paths, file->meta.id);
    const uint64_t *position = tarn_map_find(&scan->claimed, file->meta.id);
    TarnFoundFile *rival = position ? &scan->files.items[*position] : NULL;
    if (owner) {
        file->copy_of = owner->entry.path;
    } else if (rival && !has_better_claim(scan, file, rival)) {
        file->copy_of = rival->path;
    } else {
        if (rival) {
            rival->id = (TarnId){0};
            rival->copy_of = file->path;
        }
        claim(scan, file, file->meta.id);
    }
}

static void add_absentee(const TarnScan *scan, Absentees *absentees, TarnMap *added, Absentee absentee) {
    if (!tarn_map_find(&scan->claimed, absentee.id) && !tarn_map_find(added, absentee.id)) {
        tarn_map_put(added, absentee.id, absentees->count);
        tarn_array_push(absentees, absentee);
    }
}

static Absentee absentee_of(const TarnAssetRecord *record) {
    return (Absentee){record->entry.id, record->entry.path, record->content, record->source_stamp};
}

static Absentees list_absentees(TarnScan *scan) {
    const TarnAssetDatabase *database = scan->database;
    Absentees absentees = {0};
    TarnMap added = {0};
    for (uint32_t i = 0; i < scan->vanished.count; i++) {
        add_absentee(scan, &absentees, &added, absentee_of(scan->vanished.items[i]));
    }
    for (uint32_t i = 0; i < database->records.count; i++) {
        const TarnAssetRecord *record = database->records.items[i];
        bool left_earlier = !record->is_listed || (record->missing_since > 0 && record->seen != database->scan_count);
        if (left_earlier && !tarn_id_is_null(record->content)) {
            add_absentee(scan, &absentees, &added, absentee_of(record));
        }
    }
    for (uint32_t i = 0; i < scan->lone_metas.count; i++) {
        TarnMeta meta;
        const char *path = scan->lone_metas.items[i];
        bool has_id = tarn_meta_read(database->directory, path, &meta, NULL) && !tarn_id_is_null(meta.id);
        const uint64_t *position = has_id ? tarn_map_find(&added, meta.id) : NULL;
        if (position && *position < absentees.count) {
            // The folder that the source left may have moved too.
            absentees.items[*position].path = path;
        } else if (has_id && !tarn_database_record(database, meta.id)) {
            add_absentee(scan, &absentees, &added,
                         (Absentee){.id = meta.id, .path = path, .content = meta.fingerprint});
        }
        tarn_meta_free(&meta);
    }
    tarn_map_free(&added);
    return absentees;
}

// Null where the clue says nothing.
static TarnId clue_key(Clue clue, const char *path, TarnId content, TarnFileStamp stamp) {
    TarnId type = tarn_hash_text(tarn_asset_type_for(path));
    TarnId name = tarn_hash_text(tarn_path_name(path));
    bool has_content = !tarn_id_is_null(content) && !tarn_id_equal(content, tarn_hash_bytes("", 0));
    switch (clue) {
    case CLUE_SAME_FILE:
        return stamp.identity ? tarn_hash_pair(type, tarn_hash_bytes(&stamp, sizeof(stamp))) : (TarnId){0};
    case CLUE_CONTENT_AND_NAME:
        return has_content ? tarn_hash_pair(name, content) : (TarnId){0};
    case CLUE_CONTENT:
        return has_content ? tarn_hash_pair(type, content) : (TarnId){0};
    default:
        return name;
    }
}

static bool is_newcomer(const TarnFoundFile *file) {
    return tarn_id_is_null(file->id) && !file->meta.exists;
}

// A name alone is weak evidence: it counts only for an asset that has just gone, or whose .meta file still waits.
static bool may_match_by_name(TarnScan *scan, const Absentee *absentee) {
    const char *meta =
        tarn_arena_format(&scan->arena, "%s/%s" TARN_META_SUFFIX, scan->database->directory, absentee->path);
    return tarn_file_info(meta).kind == TARN_FILE_REGULAR || (tarn_database_record(scan->database, absentee->id) &&
                                                              !tarn_path_is_within(absentee->path, TARN_ASSET_FOLDER));
}

static void put_unique(TarnMap *map, TarnId key, uint64_t value) {
    if (!tarn_id_is_null(key)) {
        tarn_map_put(map, key, tarn_map_find(map, key) ? AMBIGUOUS : value);
    }
}

static void match_by_clue(TarnScan *scan, const Absentees *absentees, Clue clue) {
    TarnMap newcomers = {0};
    TarnMap seekers = {0};
    for (uint32_t i = 0; i < scan->files.count; i++) {
        const TarnFoundFile *file = &scan->files.items[i];
        TarnId key = is_newcomer(file) ? clue_key(clue, file->path, file->content, file->source_stamp) : (TarnId){0};
        // Of several files with the right content, any will do.
        if (clue == CLUE_NAME) {
            put_unique(&newcomers, key, i);
        } else if (!tarn_id_is_null(key) && !tarn_map_find(&newcomers, key)) {
            tarn_map_put(&newcomers, key, i);
        }
    }
    for (uint32_t i = 0; clue == CLUE_NAME && i < absentees->count; i++) {
        if (!tarn_map_find(&scan->claimed, absentees->items[i].id)) {
            put_unique(&seekers, tarn_hash_text(tarn_path_name(absentees->items[i].path)), i);
        }
    }
    for (uint32_t i = 0; i < absentees->count; i++) {
        const Absentee *absentee = &absentees->items[i];
        TarnId key = clue_key(clue, absentee->path, absentee->content, absentee->stamp);
        const uint64_t *position = tarn_id_is_null(key) ? NULL : tarn_map_find(&newcomers, key);
        if (!position || *position == AMBIGUOUS || tarn_map_find(&scan->claimed, absentee->id)) {
            continue;
        }
        const uint64_t *seeker = tarn_map_find(&seekers, key);
        TarnFoundFile *file = &scan->files.items[*position];
        if (is_newcomer(file) && (clue != CLUE_NAME || (seeker && *seeker == i && may_match_by_name(scan, absentee)))) {
            claim(scan, file, absentee->id);
            file->left_behind = absentee->path;
        }
    }
    tarn_map_free(&newcomers);
    tarn_map_free(&seekers);
}

static void recognise_moves(TarnScan *scan) {
    bool has_newcomer = false;
    for (uint32_t i = 0; i < scan->files.count; i++) {
        has_newcomer = has_newcomer || is_newcomer(&scan->files.items[i]);
    }
    Absentees absentees = has_newcomer ? list_absentees(scan) : (Absentees){0};
    for (int clue = 0; absentees.count > 0 && clue < CLUE_COUNT; clue++) {
        match_by_clue(scan, &absentees, (Clue)clue);
    }
    tarn_array_free(&absentees);
}

static TarnId new_id(const TarnScan *scan, const TarnFoundFile *file) {
    TarnId derived = tarn_asset_id_for_path(file->path);
    bool is_taken = tarn_map_find(&scan->claimed, derived) || tarn_database_record(scan->database, derived);
    bool gets_meta =
        tarn_path_is_within(file->path, TARN_ASSET_FOLDER) && !file->meta_error && !scan->database->problems;
    return is_taken || gets_meta ? tarn_id_random() : derived;
}

void tarn_scan_identify(TarnScan *scan) {
    TarnMap found_paths = {0};
    for (uint32_t i = 0; i < scan->files.count; i++) {
        scan->files.items[i].position = i;
        tarn_map_put(&found_paths, tarn_hash_text(scan->files.items[i].path), i);
    }
    for (uint32_t i = 0; i < scan->files.count; i++) {
        if (!tarn_id_is_null(scan->files.items[i].meta.id)) {
            claim_by_meta(scan, &found_paths, &scan->files.items[i]);
        }
    }
    tarn_map_free(&found_paths);
    // A file that has lost its .meta file, or had another's copied over it, stays the asset that it was.
    for (uint32_t i = 0; i < scan->files.count; i++) {
        TarnFoundFile *file = &scan->files.items[i];
        const TarnAssetRecord *record = tarn_database_record_at(scan->database, file->path);
        if (tarn_id_is_null(file->id) && record && !tarn_map_find(&scan->claimed, record->entry.id)) {
            claim(scan, file, record->entry.id);
        }
    }
    recognise_moves(scan);
    for (uint32_t i = 0; i < scan->files.count; i++) {
        if (tarn_id_is_null(scan->files.items[i].id)) {
            claim(scan, &scan->files.items[i], new_id(scan, &scan->files.items[i]));
        }
    }
}
