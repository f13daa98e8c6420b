// Assets in use: loaded on first use, shared, counted, and freed when unused. Call these from the main thread.
#pragma once

#include <tarn/ecs.h>

// A kind of asset, such as a texture. Each module that has one declares it.
typedef struct TarnAssetType TarnAssetType;

// All zero is null. A handle that outlives its asset acts as a null one.
typedef struct TarnAssetHandle {
    uint32_t index;
    uint32_t generation;
} TarnAssetHandle;

typedef enum TarnAssetState {
    TARN_ASSET_NONE, // a null or stale handle
    TARN_ASSET_LOADING,
    TARN_ASSET_READY,
    TARN_ASSET_FAILED // missing, broken or of another type; it turns ready if the file is mended
} TarnAssetState;

// By its name, such as "texture"; NULL if there is none.
const TarnAssetType *tarn_asset_type_find(const char *name);

// Starts loading on a worker thread, unless the asset is there already. A null reference, or NULL for `assets`, gives
// a null handle. Release each handle once.
TarnAssetHandle tarn_asset_acquire(TarnAssets *assets, TarnAssetRef reference, const TarnAssetType *type);
void tarn_asset_release(TarnAssets *assets, TarnAssetHandle handle);
TarnAssetState tarn_asset_state(TarnAssets *assets, TarnAssetHandle handle);
// Returns once the asset is ready or has failed.
bool tarn_asset_wait(TarnAssets *assets, TarnAssetHandle handle, TarnError *error);
// NULL unless it is ready and was acquired as this type. A reload replaces it, so keep the handle and not the pointer.
const void *tarn_asset_data(TarnAssets *assets, TarnAssetHandle handle, const TarnAssetType *type);
