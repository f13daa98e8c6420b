// Handles, and the life of the cache.
#include "asset/assets_local.h"

// Long enough that Stop and Play, or undo and redo, do not load an asset again.
#define UNUSED_UPDATES 240
#define SWEEP_INTERVAL 16

TarnAssets *tarn_assets_create(void) {
    TarnAssets *assets = TARN_NEW(TarnAssets);
    assets->resolver = (TarnAssetResolver){.resolve = tarn_assets_resolve, .check = tarn_assets_check};
    assets->version = 1;
    tarn_array_push(&assets->slots, (TarnAssetSlot){0});
    return assets;
}

static void free_slot(TarnAssets *assets, uint32_t index) {
    TarnAssetSlot *slot = &assets->slots.items[index];
    tarn_map_remove(&assets->slot_by_key, slot->key);
    tarn_resident_release(assets, slot->resident);
    tarn_free(slot->error);
    *slot = (TarnAssetSlot){.generation = slot->generation + 1};
    tarn_array_push(&assets->free_slots, index);
}

static void let_go_of_source(TarnAssets *assets) {
    tarn_residents_cancel_loads(assets);
    if (assets->source && assets->source->detach) {
        assets->source->detach(assets->source);
    }
    assets->source = NULL;
}

void tarn_assets_destroy(TarnAssets *assets) {
    if (!assets) {
        return;
    }
    let_go_of_source(assets);
    for (uint32_t i = 1; i < assets->slots.count; i++) {
        if (!tarn_id_is_null(assets->slots.items[i].key)) {
            free_slot(assets, i);
        }
    }
    tarn_residents_free_retired(assets);
    tarn_array_free(&assets->slots);
    tarn_array_free(&assets->free_slots);
    tarn_array_free(&assets->residents);
    tarn_array_free(&assets->jobs);
    tarn_array_free(&assets->retired);
    tarn_map_free(&assets->slot_by_key);
    tarn_map_free(&assets->resident_by_id);
    tarn_map_free(&assets->logged);
    tarn_map_free(&assets->gameplay_ids);
    tarn_free(assets);
}

void tarn_assets_set_source(TarnAssets *assets, TarnAssetSource *source) {
    let_go_of_source(assets);
    assets->source = source;
    if (!source) {
        return;
    }
    tarn_assets_catalog_changed(assets);
    for (uint32_t i = 0; i < assets->residents.count; i++) {
        tarn_assets_reload(assets, assets->residents.items[i]->entry.id, false);
    }
}

TarnAssetSource *tarn_assets_source(const TarnAssets *assets) {
    return assets ? assets->source : NULL;
}

void tarn_assets_set_waker(TarnAssets *assets, void (*wake)(void)) {
    assets->wake = wake;
}

void tarn_assets_catalog_changed(TarnAssets *assets) {
    assets->needs_binding = true;
    assets->version++;
}

static void set_slot_error(TarnAssets *assets, TarnAssetSlot *slot, const char *message) {
    tarn_free(slot->error);
    slot->error = message ? tarn_text_copy(message) : NULL;
    if (message) {
        tarn_assets_log_once(assets, TARN_LOG_ERROR, slot->reference.path, message);
    }
}

static void bind_slot(TarnAssets *assets, TarnAssetSlot *slot, const TarnAssetEntry *entry) {
    TarnResident *before = slot->resident;
    slot->reference.id = entry->id;
    slot->reference.path = entry->path;
    slot->data = NULL;
    TarnError error;
    if (tarn_asset_check_type(entry, slot->reference.part, slot->type->name, &error)) {
        slot->resident = tarn_resident_acquire(assets, entry);
        slot->version = 0;
        set_slot_error(assets, slot, NULL);
    } else {
        slot->resident = NULL;
        if (!tarn_text_equal(slot->error, error.message)) {
            slot->version = ++assets->version;
            set_slot_error(assets, slot, error.message);
        }
    }
    tarn_resident_release(assets, before);
}

// Finds an asset for each slot that has none, or whose own has given way to another at its path.
static void follow_catalog(TarnAssets *assets) {
    if (!assets->needs_binding || !assets->source) {
        return;
    }
    assets->needs_binding = false;
    for (uint32_t i = 1; i < assets->slots.count; i++) {
        TarnAssetSlot *slot = &assets->slots.items[i];
        const TarnAssetEntry *entry = tarn_catalog_find(assets->source->catalog, slot->reference, NULL);
        if (!entry) {
            continue;
        }
        if (slot->resident && tarn_id_equal(slot->resident->entry.id, entry->id)) {
            slot->reference.path = entry->path;
            slot->resident->entry.path = entry->path;
        } else {
            bind_slot(assets, slot, entry);
        }
    }
}

static void follow_resident(TarnAssets *assets, TarnAssetSlot *slot) {
    const TarnResident *resident = slot->resident;
    if (!resident || slot->version == resident->version) {
        return;
    }
    slot->version = resident->version;
    slot->data = NULL;
    if (!resident->data) {
        set_slot_error(assets, slot, NULL);
        return;
    }
    const char *part = slot->reference.part;
    if (!part && resident->type == slot->type) {
        slot->data = resident->data;
    } else if (resident->type->find_part) {
        slot->data = resident->type->find_part(resident->data, part ? part : slot->type->name);
    }
    TarnError error;
    if (!slot->data && part) {
        tarn_fail(&error, "%s has no part \"%s\"", resident->entry.path, part);
    } else if (!slot->data) {
        tarn_fail(&error, "%s cannot serve as a %s", resident->entry.path, slot->type->name);
    }
    set_slot_error(assets, slot, slot->data ? NULL : error.message);
}

static TarnAssetSlot *slot_of(TarnAssets *assets, TarnAssetHandle handle) {
    if (!assets || handle.index == 0 || handle.index >= assets->slots.count) {
        return NULL;
    }
    TarnAssetSlot *slot = &assets->slots.items[handle.index];
    if (slot->generation != handle.generation || tarn_id_is_null(slot->key)) {
        return NULL;
    }
    follow_catalog(assets);
    follow_resident(assets, slot);
    return slot;
}

static TarnId slot_key(TarnAssetRef reference, const TarnAssetEntry *entry, const TarnAssetType *type) {
    TarnId key = entry ? entry->id : reference.id;
    if (!entry && reference.path) {
        key = tarn_hash_pair(key, tarn_hash_text(reference.path));
    }
    if (reference.part) {
        key = tarn_hash_pair(key, tarn_hash_text(reference.part));
    }
    return tarn_hash_pair(key, tarn_number_key((uintptr_t)type));
}

static uint32_t new_slot(TarnAssets *assets, TarnId key, TarnAssetRef reference, const TarnAssetType *type) {
    if (assets->free_slots.count == 0) {
        tarn_array_push(&assets->free_slots, assets->slots.count);
        tarn_array_push(&assets->slots, (TarnAssetSlot){.generation = 1});
    }
    uint32_t index = assets->free_slots.items[--assets->free_slots.count];
    TarnAssetSlot *slot = &assets->slots.items[index];
    slot->key = key;
    slot->type = type;
    slot->reference.id = reference.id;
    slot->reference.path = reference.path ? tarn_text_intern(reference.path) : NULL;
    slot->reference.part = reference.part ? tarn_text_intern(reference.part) : NULL;
    tarn_map_put(&assets->slot_by_key, key, index);
    return index;
}

// A slot that was made for a path stays with the asset that moved away from it, so it no longer answers for the path.
static bool answers_for(const TarnAssetSlot *slot, const TarnAssetEntry *entry) {
    return entry || !slot->resident;
}

TarnAssetHandle tarn_asset_acquire(TarnAssets *assets, TarnAssetRef reference, const TarnAssetType *type) {
    if (!assets || !type || tarn_asset_ref_is_null(reference)) {
        return (TarnAssetHandle){0};
    }
    const TarnAssetEntry *entry = tarn_assets_find_entry(assets, reference);
    follow_catalog(assets);
    // An asset whose file has gone may still have its last good data.
    const TarnResident *remains = entry ? NULL : tarn_resident_find(assets, reference.id);
    entry = remains ? &remains->entry : entry;

    TarnId key = slot_key(reference, entry, type);
    const uint64_t *found = tarn_map_find(&assets->slot_by_key, key);
    while (found && !answers_for(&assets->slots.items[*found], entry)) {
        key = tarn_hash_pair(key, key);
        found = tarn_map_find(&assets->slot_by_key, key);
    }
    bool is_new = !found;
    uint32_t index = found ? (uint32_t)*found : new_slot(assets, key, reference, type);
    TarnAssetSlot *slot = &assets->slots.items[index];
    if (is_new && entry) {
        bind_slot(assets, slot, entry);
    } else if (is_new) {
        TarnError error;
        tarn_assets_fail_missing(assets, reference, &error);
        set_slot_error(assets, slot, error.message);
        slot->version = assets->version;
    }
    if (remains && remains->unreported && remains->error && !type->reports_own_absence) {
        tarn_assets_log_once(assets, TARN_LOG_ERROR, remains->entry.path, remains->error);
    }
    slot->count++;
    return (TarnAssetHandle){index, slot->generation};
}

void tarn_asset_retain(TarnAssets *assets, TarnAssetHandle handle) {
    TarnAssetSlot *slot = slot_of(assets, handle);
    if (slot) {
        slot->count++;
    }
}

void tarn_asset_release(TarnAssets *assets, TarnAssetHandle handle) {
    TarnAssetSlot *slot = slot_of(assets, handle);
    if (slot && slot->count > 0) {
        slot->count--;
        slot->last_used = assets->update_count;
    }
}

static const char *error_of(const TarnAssetSlot *slot) {
    return slot->error || !slot->resident ? slot->error : slot->resident->error;
}

TarnAssetState tarn_asset_state(TarnAssets *assets, TarnAssetHandle handle) {
    const TarnAssetSlot *slot = slot_of(assets, handle);
    if (!slot) {
        return TARN_ASSET_NONE;
    }
    if (slot->data) {
        return TARN_ASSET_READY;
    }
    return slot->resident && slot->resident->job ? TARN_ASSET_LOADING : TARN_ASSET_FAILED;
}

bool tarn_asset_wait(TarnAssets *assets, TarnAssetHandle handle, TarnError *error) {
    TarnAssetSlot *slot = slot_of(assets, handle);
    if (!slot) {
        return tarn_fail(error, "no asset is set");
    }
    if (!slot->data && slot->resident) {
        tarn_resident_wait(assets, slot->resident);
        follow_resident(assets, slot);
    }
    if (slot->data) {
        return true;
    }
    return error_of(slot) ? tarn_fail(error, "%s", error_of(slot))
                          : tarn_assets_fail_missing(assets, slot->reference, error);
}

const void *tarn_asset_data(TarnAssets *assets, TarnAssetHandle handle, const TarnAssetType *type) {
    const TarnAssetSlot *slot = slot_of(assets, handle);
    return slot && slot->type == type ? slot->data : NULL;
}

const void *tarn_asset_require(TarnAssets *assets, TarnAssetRef reference, const TarnAssetType *type,
                               TarnError *error) {
    if (!assets && !tarn_asset_ref_is_null(reference)) {
        tarn_assets_fail_missing(NULL, reference, error);
        return NULL;
    }
    TarnAssetHandle handle = tarn_asset_acquire(assets, reference, type);
    const void *data = tarn_asset_wait(assets, handle, error) ? tarn_asset_data(assets, handle, type) : NULL;
    tarn_asset_release(assets, handle);
    return data;
}

TarnAssetRef tarn_asset_reference(TarnAssets *assets, TarnAssetHandle handle) {
    const TarnAssetSlot *slot = slot_of(assets, handle);
    return slot ? slot->reference : (TarnAssetRef){0};
}

const char *tarn_asset_error(TarnAssets *assets, TarnAssetHandle handle) {
    const TarnAssetSlot *slot = slot_of(assets, handle);
    return slot ? error_of(slot) : NULL;
}

uint64_t tarn_asset_version(TarnAssets *assets, TarnAssetHandle handle) {
    const TarnAssetSlot *slot = slot_of(assets, handle);
    return slot ? slot->version : 0;
}

uint64_t tarn_assets_version(const TarnAssets *assets) {
    return assets ? assets->version : 0;
}

static void free_unused(TarnAssets *assets, uint64_t least_age) {
    for (uint32_t i = 1; i < assets->slots.count; i++) {
        const TarnAssetSlot *slot = &assets->slots.items[i];
        bool is_unused =
            !tarn_id_is_null(slot->key) && slot->count == 0 && assets->update_count - slot->last_used >= least_age;
        bool would_block = least_age > 0 && slot->resident && slot->resident->job;
        if (is_unused && !would_block) {
            free_slot(assets, i);
        }
    }
}

void tarn_assets_update(TarnAssets *assets) {
    if (!assets) {
        return;
    }
    follow_catalog(assets);
    tarn_residents_take_in(assets);
    if (++assets->update_count % SWEEP_INTERVAL == 0) {
        free_unused(assets, UNUSED_UPDATES);
    }
    tarn_residents_free_retired(assets);
}

void tarn_assets_finish(TarnAssets *assets) {
    if (!assets) {
        return;
    }
    follow_catalog(assets);
    // From the newest, so that this thread helps instead of waiting for what a worker has.
    while (assets->jobs.count > 0) {
        tarn_resident_wait(assets, assets->jobs.items[assets->jobs.count - 1]->resident);
    }
}

void tarn_assets_trim(TarnAssets *assets) {
    if (assets) {
        free_unused(assets, 0);
        tarn_residents_free_retired(assets);
    }
}
