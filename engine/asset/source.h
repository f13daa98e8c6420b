// Where a cache's assets come from: a game's files, or the editor's database.
#pragma once

#include "asset/assets.h"
#include "asset/catalog.h"
#include "core/files.h"

// One reading of an asset's cooked bytes. Embed it as the first member of its data.
typedef struct TarnAssetFetch {
    // On a worker thread.
    bool (*read)(struct TarnAssetFetch *fetch, TarnBuffer *bytes, TarnError *error);
    // On the main thread, afterwards. Frees the fetch.
    void (*finish)(struct TarnAssetFetch *fetch);
} TarnAssetFetch;

// Embed it as the first member of its data.
typedef struct TarnAssetSource {
    const TarnAssetCatalog *catalog;
    TarnAssetFetch *(*fetch)(struct TarnAssetSource *source, const TarnAssetEntry *entry);
    // A last look for a path that the catalogue lacks; true if it has been added. May be NULL.
    bool (*discover)(struct TarnAssetSource *source, const char *path);
    // When the cache lets go of the source. May be NULL.
    void (*detach)(struct TarnAssetSource *source);
} TarnAssetSource;

// Waits for the loads from the source before. NULL for none.
void tarn_assets_set_source(TarnAssets *assets, TarnAssetSource *source);
TarnAssetSource *tarn_assets_source(const TarnAssets *assets);
// The asset's bytes have changed, or it has gone: reloads it if it is loaded. With `keep_on_failure` the last good
// data stays if the new cannot be loaded.
void tarn_assets_reload(TarnAssets *assets, TarnId id, bool keep_on_failure);
// Assets have appeared, moved or gone.
void tarn_assets_catalog_changed(TarnAssets *assets);
// `wake` is called from a worker whenever a load ends, so that a sleeping program can update the cache.
void tarn_assets_set_waker(TarnAssets *assets, void (*wake)(void));

// In a game's files, the list of its assets, and what follows an asset's path in the name of its cooked file.
#define TARN_ASSET_INDEX_FILE "assets.index.json"
#define TARN_COOKED_SUFFIX ".cooked"

// Makes a game's files the source. They must outlive the cache.
bool tarn_assets_open_game(TarnAssets *assets, TarnFiles *files, TarnError *error);
// The two formats that it reads.
void tarn_asset_index_write(TarnBuffer *text, const TarnAssetEntry *entries, uint32_t count);
void tarn_cooked_file_write(TarnBuffer *file, const TarnAssetEntry *entry, const void *bytes, size_t size);
