// The inside of the cache. A resident is one asset's loaded data; a slot is what a handle names: a resident, or a part
// of it, as one type.
#pragma once

#include "asset/source.h"
#include "core/jobs.h"
#include "core/memory.h"
#include "ecs/value_json.h"

#include <SDL3/SDL_atomic.h>

typedef struct TarnResident {
    TarnAssetEntry entry;
    const TarnAssetType *type; // of `data`
    void *data;
    char *error;
    struct TarnLoadJob *job;
    uint64_t version;
    uint32_t slot_count;
    bool load_again; // it changed while loading
    bool keep_on_failure;
    bool unreported; // `error` has not been logged
} TarnResident;

typedef struct TarnLoadJob {
    TarnJob job;
    TarnResident *resident; // for the main thread alone
    TarnAssetEntry entry;
    TarnAssetFetch *fetch;
    const TarnAssetType *type;
    void (*wake)(void);
    SDL_AtomicInt cancelled;
    SDL_AtomicInt ended;
    uint32_t position; // in the cache's jobs
    void *data;
    TarnError error;
} TarnLoadJob;

typedef struct TarnAssetSlot {
    uint32_t generation;
    uint32_t count;
    TarnId key; // null in a free slot
    TarnAssetRef reference;
    const TarnAssetType *type;
    TarnResident *resident; // NULL while the asset is missing
    uint64_t version;       // `data` and `error` are those of the resident at this version
    uint64_t last_used;     // in updates
    const void *data;
    char *error;
} TarnAssetSlot;

typedef struct TarnRetiredData {
    const TarnAssetType *type;
    void *data;
} TarnRetiredData;

struct TarnAssets {
    TarnAssetResolver resolver;
    TarnAssetSource *source;
    TarnWaitDisplay wait_display;
    void (*wake)(void);
    TARN_ARRAY(TarnAssetSlot) slots; // the first is never used
    TARN_ARRAY(uint32_t) free_slots;
    TarnMap slot_by_key;
    TARN_ARRAY(TarnResident *) residents;
    TarnMap resident_by_id;
    TARN_ARRAY(TarnLoadJob *) jobs;
    TARN_ARRAY(TarnRetiredData) retired; // replaced, and freed at the next update
    TarnMap logged;
    TarnMap gameplay_ids; // see changes.h
    uint64_t gameplay_changes;
    uint64_t version;
    uint64_t update_count;
    uint32_t jobs_done;
    uint32_t reload_count;
    bool needs_binding;
    bool is_quiet;
};

const TarnAssetEntry *tarn_assets_find_entry(TarnAssets *assets, TarnAssetRef reference);
bool tarn_assets_fail_missing(const TarnAssets *assets, TarnAssetRef reference, TarnError *error);
// Fails unless the asset, or the part, can serve as the wanted type.
bool tarn_asset_check_type(const TarnAssetEntry *entry, const char *part, const char *wanted, TarnError *error);
void tarn_assets_log_once(TarnAssets *assets, TarnSeverity severity, const char *path, const char *message);

TarnResident *tarn_resident_find(const TarnAssets *assets, TarnId id);
// Starts loading it if it is new.
TarnResident *tarn_resident_acquire(TarnAssets *assets, const TarnAssetEntry *entry);
// The last release frees it.
void tarn_resident_release(TarnAssets *assets, TarnResident *resident);
void tarn_resident_load(TarnAssets *assets, TarnResident *resident);
void tarn_resident_wait(TarnAssets *assets, TarnResident *resident);
void tarn_residents_take_in(TarnAssets *assets);
void tarn_residents_cancel_loads(TarnAssets *assets);
void tarn_residents_free_retired(TarnAssets *assets);
