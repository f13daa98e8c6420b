// Loading and reloading assets' data on worker threads.
#include "asset/assets_local.h"
#include "asset/changes.h"
#include "core/log.h"

#include <string.h>

#include <SDL3/SDL_timer.h>

TarnResident *tarn_resident_find(const TarnAssets *assets, TarnId id) {
    const uint64_t *position = tarn_id_is_null(id) ? NULL : tarn_map_find(&assets->resident_by_id, id);
    return position ? assets->residents.items[*position] : NULL;
}

static void retire_data(TarnAssets *assets, TarnResident *resident) {
    if (resident->data) {
        tarn_array_push(&assets->retired, (TarnRetiredData){resident->type, resident->data});
        resident->data = NULL;
    }
}

void tarn_residents_free_retired(TarnAssets *assets) {
    for (uint32_t i = 0; i < assets->retired.count; i++) {
        assets->retired.items[i].type->free(assets->retired.items[i].data);
    }
    assets->retired.count = 0;
}

// A file that goes while it is only cached, as when its making is undone, is no fault until it is asked for again.
static bool is_missed(const TarnAssets *assets, const TarnResident *resident) {
    for (uint32_t i = 1; i < assets->slots.count; i++) {
        const TarnAssetSlot *slot = &assets->slots.items[i];
        if (slot->resident == resident && slot->count > 0 && !slot->type->reports_own_absence) {
            return true;
        }
    }
    return false;
}

static void fail_resident(TarnAssets *assets, TarnResident *resident, const char *message) {
    bool keeps_data = resident->data && resident->keep_on_failure;
    if (!keeps_data && (resident->data || !tarn_text_equal(resident->error, message))) {
        retire_data(assets, resident);
        resident->version = ++assets->version;
    }
    if (tarn_text_equal(resident->error, message)) {
        return;
    }
    tarn_free(resident->error);
    resident->error = tarn_text_copy(message);
    resident->unreported = !(assets->source && tarn_catalog_by_id(assets->source->catalog, resident->entry.id)) &&
                           !is_missed(assets, resident);
    if (resident->unreported) {
        return;
    }
    TarnError line;
    tarn_fail(&line, "%s%s", message, keeps_data ? " (the last good version stays)" : "");
    tarn_assets_log_once(assets, TARN_LOG_ERROR, resident->entry.path, line.message);
}

static void run_load(TarnJob *base) {
    TarnLoadJob *job = (TarnLoadJob *)base;
    TarnAssetLoad load = {.self = {job->entry.id, job->entry.path, NULL}};
    if (!SDL_GetAtomicInt(&job->cancelled) && job->fetch->read(job->fetch, &load.bytes, &job->error)) {
        // An empty file too is followed by a zero.
        tarn_buffer_reserve(&load.bytes, 1);
        tarn_buffer_resize(&load.bytes, load.bytes.size);
        job->data = job->type->load(&load, &job->error);
    }
    tarn_buffer_free(&load.bytes);
    if (!job->data && !strstr(job->error.message, job->entry.path)) {
        tarn_fail_within(&job->error, "%s", job->entry.path);
    }
    // The pool marks the job done only later, which would be too late for the thread that this wakes.
    SDL_SetAtomicInt(&job->ended, 1);
    if (job->wake) {
        job->wake();
    }
}

void tarn_resident_load(TarnAssets *assets, TarnResident *resident) {
    if (resident->job) {
        resident->load_again = true;
        return;
    }
    TarnError error;
    const TarnAssetEntry *entry =
        assets->source ? tarn_catalog_by_id(assets->source->catalog, resident->entry.id) : NULL;
    if (!entry) {
        tarn_assets_fail_missing(assets, (TarnAssetRef){resident->entry.id, resident->entry.path, NULL}, &error);
        fail_resident(assets, resident, error.message);
        return;
    }
    resident->entry = *entry;
    const TarnAssetType *type = tarn_asset_type_find(entry->type);
    if (!type || !type->load) {
        tarn_fail(&error, "%s: this program cannot load a %s", entry->path, entry->type);
        fail_resident(assets, resident, error.message);
        return;
    }
    TarnLoadJob *job = TARN_NEW(TarnLoadJob);
    job->job.run = run_load;
    job->resident = resident;
    job->entry = *entry;
    job->type = type;
    job->wake = assets->wake;
    job->fetch = assets->source->fetch(assets->source, entry);
    job->position = assets->jobs.count;
    tarn_array_push(&assets->jobs, job);
    assets->reload_count += resident->data ? 1 : 0;
    resident->job = job;
    tarn_job_start(&job->job);
}

static void remove_job(TarnAssets *assets, const TarnLoadJob *job) {
    TarnLoadJob *last = assets->jobs.items[--assets->jobs.count];
    assets->jobs.items[job->position] = last;
    last->position = job->position;
    assets->jobs_done = assets->jobs.count > 0 ? assets->jobs_done + 1 : 0;
}

// Scripts have a revision of their own.
static bool bears_on_gameplay(const TarnAssetType *type) {
    static const char *const others[] = {"material", "particles", "script", "shader", "texture"};
    for (size_t i = 0; i < TARN_COUNT(others); i++) {
        if (strcmp(type->name, others[i]) == 0) {
            return false;
        }
    }
    return true;
}

uint64_t tarn_assets_gameplay_changes(const TarnAssets *assets) {
    return assets ? assets->gameplay_changes : 0;
}

static void take_in(TarnAssets *assets, TarnLoadJob *job) {
    TarnResident *resident = job->resident;
    tarn_job_wait(&job->job);
    job->fetch->finish(job->fetch);
    remove_job(assets, job);
    assets->reload_count -= resident->data ? 1 : 0;
    resident->job = NULL;
    bool cancelled = SDL_GetAtomicInt(&job->cancelled);
    if (job->data) {
        if (bears_on_gameplay(job->type)) {
            tarn_map_put(&assets->gameplay_ids, resident->entry.id, 0);
            assets->gameplay_changes += resident->data || resident->error;
        }
        retire_data(assets, resident);
        resident->data = job->data;
        resident->type = job->type;
        resident->version = ++assets->version;
        if (resident->error) {
            // Should it break again, that is news.
            tarn_map_clear(&assets->logged);
        }
        tarn_free(resident->error);
        resident->error = NULL;
    } else if (!resident->load_again && !cancelled) {
        fail_resident(assets, resident, job->error.message);
    }
    tarn_free(job);
    bool load_again = resident->load_again && !cancelled;
    resident->load_again = false;
    if (load_again) {
        tarn_resident_load(assets, resident);
    }
}

void tarn_resident_wait(TarnAssets *assets, TarnResident *resident) {
    while (resident->job) {
        tarn_assets_wait_for_job(assets, &resident->job->job, resident->entry.path);
        take_in(assets, resident->job);
    }
}

void tarn_residents_take_in(TarnAssets *assets) {
    for (uint32_t i = assets->jobs.count; i-- > 0;) {
        if (SDL_GetAtomicInt(&assets->jobs.items[i]->ended)) {
            take_in(assets, assets->jobs.items[i]);
        }
    }
}

void tarn_residents_cancel_loads(TarnAssets *assets) {
    for (uint32_t i = 0; i < assets->jobs.count; i++) {
        SDL_SetAtomicInt(&assets->jobs.items[i]->cancelled, 1);
    }
    while (assets->jobs.count > 0) {
        take_in(assets, assets->jobs.items[assets->jobs.count - 1]);
    }
}

TarnResident *tarn_resident_acquire(TarnAssets *assets, const TarnAssetEntry *entry) {
    TarnResident *resident = tarn_resident_find(assets, entry->id);
    if (!resident) {
        resident = TARN_NEW(TarnResident);
        resident->entry = *entry;
        tarn_map_put(&assets->resident_by_id, entry->id, assets->residents.count);
        tarn_array_push(&assets->residents, resident);
        tarn_resident_load(assets, resident);
    }
    resident->slot_count++;
    return resident;
}

void tarn_resident_release(TarnAssets *assets, TarnResident *resident) {
    if (!resident || --resident->slot_count > 0) {
        return;
    }
    if (resident->job) {
        SDL_SetAtomicInt(&resident->job->cancelled, 1);
        take_in(assets, resident->job);
    }
    const uint64_t *found = tarn_map_find(&assets->resident_by_id, resident->entry.id);
    TARN_REQUIRE(found);
    uint64_t position = *found;
    TarnResident *last = assets->residents.items[--assets->residents.count];
    assets->residents.items[position] = last;
    tarn_map_put(&assets->resident_by_id, last->entry.id, position);
    tarn_map_remove(&assets->resident_by_id, resident->entry.id);
    retire_data(assets, resident);
    tarn_free(resident->error);
    tarn_free(resident);
}

void tarn_assets_reload(TarnAssets *assets, TarnId id, bool keep_on_failure) {
    TarnResident *resident = tarn_resident_find(assets, id);
    if (resident) {
        resident->keep_on_failure = keep_on_failure;
        tarn_resident_load(assets, resident);
    } else if (tarn_map_find(&assets->gameplay_ids, id)) {
        assets->gameplay_changes++;
    }
}

TarnAssetProgress tarn_assets_progress(const TarnAssets *assets) {
    if (!assets) {
        return (TarnAssetProgress){0};
    }
    return (TarnAssetProgress){
        .done = assets->jobs_done,
        .total = assets->jobs_done + assets->jobs.count,
        .path = assets->jobs.count > 0 ? assets->jobs.items[0]->entry.path : NULL,
        .reloading = assets->reload_count,
        .resident = assets->residents.count,
    };
}

TarnWaitDisplay tarn_assets_set_wait_display(TarnAssets *assets, TarnWaitDisplay display) {
    TarnWaitDisplay before = assets->wait_display;
    assets->wait_display = display;
    return before;
}

// Workers take jobs in order, so the one that is waited for may be the last to end.
static TarnAssetProgress progress_of_workers(const TarnAssets *assets, const char *path) {
    TarnAssetProgress progress = tarn_assets_progress(assets);
    progress.path = path;
    for (uint32_t i = assets->jobs.count; i-- > 0;) {
        if (SDL_GetAtomicInt(&assets->jobs.items[i]->ended)) {
            progress.done++;
        } else {
            progress.path = assets->jobs.items[i]->entry.path;
        }
    }
    return progress;
}

void tarn_assets_wait_for_job(TarnAssets *assets, TarnJob *job, const char *path) {
    // With a display this thread takes no job itself, since one may last for minutes.
    while (assets && assets->wait_display.show && !tarn_job_is_done(job)) {
        assets->wait_display.show(progress_of_workers(assets, path), assets->wait_display.context);
        SDL_Delay(1);
    }
    tarn_job_wait(job);
}
