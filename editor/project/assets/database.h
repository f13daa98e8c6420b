// A project's assets: their ids and import settings in .meta files, their cooked forms in .tarn/, and the watch that
// keeps both in step with the disk. All calls are for the main thread.
#pragma once

#include "asset/source.h"
#include "command/editor.h"

typedef struct TarnAssetDatabase TarnAssetDatabase;
typedef void (*TarnWaker)(void);

// Scans the project in `directory`, and becomes the source of `assets` until it is closed. Close it first.
TarnAssetDatabase *tarn_asset_database_open(const char *directory, TarnAssets *assets, TarnError *error);
void tarn_asset_database_close(TarnAssetDatabase *database);
// The editor's own, which it opens, updates and closes by itself.
TarnAssetDatabase *tarn_editor_asset_database(TarnEditor *editor);

const char *tarn_asset_database_directory(const TarnAssetDatabase *database);
const TarnAssetCatalog *tarn_asset_database_catalog(const TarnAssetDatabase *database);
// Rises when assets or folders appear, change, move or go.
uint64_t tarn_asset_database_revision(const TarnAssetDatabase *database);
// A hash of the asset's source and settings, and of those of all that it reaches. It reads their JSON files.
TarnId tarn_asset_database_fingerprint(TarnAssetDatabase *database, TarnId id);
// The same of all assets and scenes, for recordings. Scripts and recordings do not count.
TarnId tarn_asset_database_stamp(TarnAssetDatabase *database);
// How many sources have been cooked since it opened, not counting those that the cache had.
uint64_t tarn_asset_database_import_count(const TarnAssetDatabase *database);
// assets/, scenes/ and the folders in them, sorted. The strings are interned.
const char *const *tarn_asset_database_folders(const TarnAssetDatabase *database, uint32_t *count);

// Once a frame: takes in the changes on disk that have settled, and then calls tarn_assets_update.
void tarn_asset_database_update(TarnAssetDatabase *database);
// Rescans the project, and returns when all reloads are done.
void tarn_asset_database_refresh(TarnAssetDatabase *database);
// Takes in one project-relative file or folder that this program has just written or removed.
void tarn_asset_database_notice(TarnAssetDatabase *database, const char *path);
// `wake` is called from another thread whenever an update has something to do, so that an idle window can sleep.
void tarn_asset_database_set_waker(TarnAssetDatabase *database, void (*wake)(void));
// Without one nobody comes back for work that is left, so it is done at once.
bool tarn_asset_database_has_waker(const TarnAssetDatabase *database);
TarnWaker tarn_asset_database_waker(const TarnAssetDatabase *database);

// A file that goes into a pack as it is, for tarn_files_read.
typedef struct TarnPackedFile {
    const char *path;
    const void *bytes;
    size_t size;
} TarnPackedFile;

typedef struct TarnAssetExport {
    const char *pack_file;
    // Project-relative paths or ids of scenes and other assets, folders, or patterns with * and **.
    const char *const *roots;
    uint32_t root_count;
    const TarnPackedFile *files;
    uint32_t file_count;
    // Before each asset; `total` grows as references are found. May be NULL.
    void (*progress)(uint32_t done, uint32_t total, const char *path, void *context);
    void *context;
} TarnAssetExport;

// Writes the roots and all that they reach, cooked, into one pack for tarn_assets_open_game. The same project gives
// the same bytes. A broken reference or asset fails it by name, and leaves an older pack whole. For a report of
// sizes, list the pack with core/pack.h.
bool tarn_asset_database_export(TarnAssetDatabase *database, const TarnAssetExport *export, TarnError *error);
// Writes one cooked asset as a loose file, which wins over the pack of the game in that folder. Appends the file's
// path to `written`, which starts empty.
bool tarn_asset_database_cook_loose(TarnAssetDatabase *database, TarnAssetRef reference, const char *game_directory,
                                    TarnBuffer *written, TarnError *error);

// * stands for any text within a name, and ** for any text at all.
bool tarn_path_matches_pattern(const char *path, const char *pattern);
