// The inside of the asset database.
#pragma once

#include "core/platform.h"
#include "project/assets/database.h"
#include "project/assets/meta.h"
#include "project/assets/watcher.h"
#include "project/code/build.h"
#include "script/scripts.h"

#include <SDL3/SDL_mutex.h>

#define TARN_ASSET_FOLDER "assets"
#define TARN_SCENE_FOLDER "scenes"

// All zero for a file that is not there.
typedef struct TarnFileStamp {
    uint64_t size;
    int64_t modified;
    uint64_t identity;
} TarnFileStamp;

typedef struct TarnAssetRecord {
    TarnAssetEntry entry;
    TarnFileStamp source_stamp;
    TarnFileStamp meta_stamp;
    TarnId content;
    TarnId meta_hash;
    TarnAssetLinks links;
    double missing_since; // 0 while its file is there
    uint64_t seen;        // the last scan that found its file
    bool is_listed;       // in the catalogue; else it has gone, and is remembered in case it turns up elsewhere
    bool has_cooked;      // since the database opened
    bool meta_is_behind;  // its .meta file still names the path that it had before a move
    bool has_problem;     // with its .meta file, which is therefore read at every scan
} TarnAssetRecord;

typedef TARN_ARRAY(TarnAssetRecord *) TarnRecordList;

typedef struct TarnProblem {
    TarnSeverity severity;
    const char *message;
} TarnProblem;

typedef TARN_ARRAY(TarnProblem) TarnProblems;

struct TarnAssetDatabase {
    TarnAssetSource source;
    TarnArena arena;
    const char *directory;
    TarnAssets *assets;
    TarnWatcher *watcher;
    TarnAssetCatalog catalog;
    SDL_Mutex *catalog_lock; // held to change the catalogue, and to read it from a worker
    TarnRecordList records;
    TarnMap record_by_id;
    TarnTextList folders; // interned and sorted
    TarnMap warnings;
    TarnMap steps_done;       // see file_steps.c
    TarnMap unused_deletions; // the steps taken with `deletes_unused`, for redo
    bool deletes_unused;      // what goes now is missed by nothing, although a tool may still hold it
    TarnProblems *problems;   // a check changes no file, and collects them here, in `arena`
    uint64_t revision;
    uint64_t scan_count;
    uint64_t import_count;
    bool index_is_stale;
    TarnWaker wake;
    TarnRecordList metas_behind;
};

// With `problems` it neither watches nor writes outside .tarn/.
TarnAssetDatabase *tarn_database_open(const char *directory, TarnAssets *assets, TarnProblems *problems,
                                      TarnError *error);
// Both give only listed records.
TarnAssetRecord *tarn_database_record(const TarnAssetDatabase *database, TarnId id);
TarnAssetRecord *tarn_database_record_at(const TarnAssetDatabase *database, const char *path);
// Listed or not; made if there is none.
TarnAssetRecord *tarn_database_obtain_record(TarnAssetDatabase *database, TarnId id);
void tarn_database_list_record(TarnAssetDatabase *database, TarnAssetRecord *record, const char *path);
void tarn_database_unlist_record(TarnAssetDatabase *database, TarnAssetRecord *record);
// The listed records at or below a path, "" for all, in order of path. Free the list.
TarnRecordList tarn_database_records_under(const TarnAssetDatabase *database, const char *path);
// Writes the record's .meta file, and notes it so that the write does not count as a change.
bool tarn_database_save_meta(TarnAssetDatabase *database, TarnAssetRecord *record, const TarnMeta *meta,
                             bool waits_for_disk, TarnError *error);
// Logs each message once. A check collects them instead.
void tarn_database_report(TarnAssetDatabase *database, TarnSeverity severity, const char *path, const char *format, ...)
    TARN_PRINTF(4, 5);
// The first line of each of a compiler's messages. Takes NULL.
void tarn_database_report_build(TarnAssetDatabase *database, const TarnBuild *build);

// What the index file remembers lets a scan skip unchanged files, and recognise moved ones.
void tarn_database_load_index(TarnAssetDatabase *database);
void tarn_database_save_index(TarnAssetDatabase *database);

typedef enum TarnScanMode {
    TARN_SCAN_NOW,
    TARN_SCAN_PATIENTLY // a missing file gets some time to come back
} TarnScanMode;

// Brings the records in step with these files and folders; "" is the whole project. Files that are named are read
// even if they look unchanged. Returns whether anything changed.
bool tarn_database_scan(TarnAssetDatabase *database, const TarnTextList *paths, TarnScanMode mode);

bool tarn_path_is_within(const char *path, const char *folder);
// Under assets/, scenes/ or scripts/.
bool tarn_asset_path_is_scanned(const char *path);
// Hidden files, backups, .meta files and the like.
bool tarn_asset_name_is_ignored(const char *name);
const char *tarn_asset_type_for(const char *path);
// The id of a file outside assets/, which needs no .meta file until it moves.
TarnId tarn_asset_id_for_path(const char *path);
TarnFileStamp tarn_file_stamp(TarnFileInfo info);
void tarn_text_list_sort(TarnTextList *list);
