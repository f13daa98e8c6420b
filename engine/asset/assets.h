// The asset cache, as the engine's modules see it. All calls are for the main thread, and take NULL for `assets`
// wherever a world may have none.
#pragma once

#include "core/jobs.h"
#include "core/text.h"

#include <tarn/asset.h>

// What a type's loader gets.
typedef struct TarnAssetLoad {
    TarnAssetRef self; // id and path
    // The cooked bytes, aligned to 16 and followed by a zero. To keep them, take the buffer and zero this one.
    TarnBuffer bytes;
} TarnAssetLoad;

typedef struct TarnAssetDocument TarnAssetDocument;

struct TarnAssetType {
    const char *name;
    // Runs on a worker thread, so it must touch neither the cache nor a world. The cache puts the path before an error
    // that lacks it. NULL for a type that exists only as a part of another, such as a mesh.
    void *(*load)(TarnAssetLoad *load, TarnError *error);
    void (*free)(void *data);
    // For a type that has parts: the one named "TYPE/NAME", as in "mesh/Body", or NULL. When the whole asset is asked
    // for as one of `stands_for`, `part` is just that type's name, as in "mesh".
    const void *(*find_part)(const void *data, const char *part);
    // Other types that a reference to the whole asset may serve as, ended by NULL: a model for a "prefab".
    const char *const *stands_for;
    const TarnAssetDocument *document; // if its data is a value of a field table: see document.h
    // Whoever asks for this type tells the user when the file goes, and only if it is still needed.
    bool reports_own_absence;
};

// The type must stay in place. Call it from TARN_AT_LOAD.
void tarn_asset_type_register(const TarnAssetType *type);

// The type of any file that has no importer. Its data is a TarnBuffer.
extern const TarnAssetType tarn_file_type;

// It knows no assets until it has a source: see source.h.
TarnAssets *tarn_assets_create(void);
void tarn_assets_destroy(TarnAssets *assets);
// Once a frame: takes in finished loads and reloads, and frees what has been unused for a while. Data pointers last
// until the next call of this or of tarn_assets_finish.
void tarn_assets_update(TarnAssets *assets);
// Waits for every load and reload, and takes them in.
void tarn_assets_finish(TarnAssets *assets);
// While it is quiet it logs no failures: for when files go that nothing uses, but that may still be held.
void tarn_assets_set_quiet(TarnAssets *assets, bool quiet);
// Frees at once all that nobody holds.
void tarn_assets_trim(TarnAssets *assets);

// The blocking form with no handle: the data, or NULL with the error filled. It lasts until the next update, and
// asking again is a lookup.
const void *tarn_asset_require(TarnAssets *assets, TarnAssetRef reference, const TarnAssetType *type, TarnError *error);
// Another count on a handle.
void tarn_asset_retain(TarnAssets *assets, TarnAssetHandle handle);
// Its present id and path.
TarnAssetRef tarn_asset_reference(TarnAssets *assets, TarnAssetHandle handle);
// Why it failed, or why its last reload did while the older data stays; else NULL. The cache logs it, once.
const char *tarn_asset_error(TarnAssets *assets, TarnAssetHandle handle);

// Rises when any asset turns ready, fails or reloads, and when assets appear, move or go.
uint64_t tarn_assets_version(const TarnAssets *assets);
// The cache's version when this asset last turned ready, failed or reloaded; 0 while it first loads.
uint64_t tarn_asset_version(TarnAssets *assets, TarnAssetHandle handle);

// Completes the id from the path or the path from the id. False, leaving it alone, if there is no such asset.
bool tarn_assets_resolve(TarnAssets *assets, TarnAssetRef *reference);
// The name of its type, or of the part's, without loading it; NULL if there is no such asset.
const char *tarn_assets_type_of(TarnAssets *assets, TarnAssetRef reference);
// Fails unless the asset exists and can serve as `type`, which may be NULL. It loads the asset only to find a part.
bool tarn_assets_check(TarnAssets *assets, TarnAssetRef reference, const char *type, TarnError *error);

typedef struct TarnAssetProgress {
    uint32_t done; // both count from when the cache was last idle, and are 0 while it is
    uint32_t total;
    const char *path;   // of one that is loading
    uint32_t reloading; // of those under way, how many will replace older data
    uint32_t resident;
} TarnAssetProgress;

TarnAssetProgress tarn_assets_progress(const TarnAssets *assets);

// Lets a program show that it is alive while it waits for assets. `show` must use neither the cache nor a world.
typedef struct TarnWaitDisplay {
    void (*show)(TarnAssetProgress progress, void *context);
    void *context;
} TarnWaitDisplay;

// All zero for none. Returns the one that it replaces.
TarnWaitDisplay tarn_assets_set_wait_display(TarnAssets *assets, TarnWaitDisplay display);
// Waits for a started job that works on the asset at `path`, and calls the display often meanwhile.
void tarn_assets_wait_for_job(TarnAssets *assets, TarnJob *job, const char *path);
