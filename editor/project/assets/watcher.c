#include "project/assets/watcher.h"

#include "core/hash.h"
#include "core/path.h"
#include "core/platform.h"
#include "core/platform_watch.h"

#include <SDL3/SDL.h>

#define SETTLE_SECONDS 0.1
// A file that is still open is probably half written, and some formats cannot tell.
#define OPEN_FILE_SETTLE_SECONDS 3.0
// Paths that settle this close together come together, as the two ends of a move should.
#define BATCH_SECONDS 0.04

typedef struct PendingPath {
    char *path;
    double due;
} PendingPath;

struct TarnWatcher {
    char *directory;
    TarnFolderWatch *watch;
    SDL_Thread *thread;
    bool warned;

    SDL_Mutex *lock; // for the rest
    TARN_ARRAY(char *) folders;
    TarnMap folder_by_number;
    TARN_ARRAY(PendingPath) pending;
    TarnMap pending_by_path;
    void (*wake)(void);
    bool has_woken;
    bool stopping;
};

static void postpone(TarnWatcher *watcher, const char *path, double seconds) {
    TarnId key = tarn_hash_text(path);
    double due = tarn_seconds() + seconds;
    const uint64_t *position = tarn_map_find(&watcher->pending_by_path, key);
    if (position) {
        watcher->pending.items[*position].due = due;
        return;
    }
    tarn_map_put(&watcher->pending_by_path, key, watcher->pending.count);
    tarn_array_push(&watcher->pending, (PendingPath){tarn_text_copy(path), due});
}

static void note_event(const TarnWatchEvent *event, void *context) {
    TarnWatcher *watcher = context;
    if (event->kind == TARN_WATCH_OVERFLOW) {
        postpone(watcher, "", SETTLE_SECONDS);
        return;
    }
    const uint64_t *position = tarn_map_find(&watcher->folder_by_number, tarn_number_key(event->folder));
    if (!position || event->name[0] == '.') {
        return;
    }
    const char *folder = watcher->folders.items[*position];
    char *path = tarn_text_format("%s%s%s", folder, folder[0] ? "/" : "", event->name);
    postpone(watcher, path, event->kind == TARN_WATCH_WRITING ? OPEN_FILE_SETTLE_SECONDS : SETTLE_SECONDS);
    tarn_free(path);
}

// Infinite if nothing is pending.
static double seconds_until_due(const TarnWatcher *watcher) {
    double first = INFINITY;
    for (uint32_t i = 0; i < watcher->pending.count; i++) {
        first = SDL_min(first, watcher->pending.items[i].due);
    }
    return first - tarn_seconds();
}

static int run_watcher(void *context) {
    TarnWatcher *watcher = context;
    SDL_LockMutex(watcher->lock);
    while (!watcher->stopping) {
        tarn_folder_watch_read(watcher->watch, note_event, watcher);
        double wait = watcher->wake && !watcher->has_woken ? seconds_until_due(watcher) : INFINITY;
        if (watcher->wake && wait <= 0) {
            watcher->has_woken = true;
            watcher->wake();
            continue;
        }
        SDL_UnlockMutex(watcher->lock);
        tarn_folder_watch_wait(watcher->watch, isinf(wait) ? -1 : wait);
        SDL_LockMutex(watcher->lock);
    }
    SDL_UnlockMutex(watcher->lock);
    return 0;
}

static void warn_unwatched(const char *cause) {
    tarn_log(TARN_LOG_WARNING, "Changes on disk will show only after asset.refresh: %s", cause);
}

TarnWatcher *tarn_watcher_create(const char *directory) {
    TarnError error;
    TarnFolderWatch *watch = tarn_folder_watch_create(&error);
    if (!watch) {
        warn_unwatched(error.message);
        return NULL;
    }
    TarnWatcher *watcher = TARN_NEW(TarnWatcher);
    watcher->directory = tarn_text_copy(directory);
    watcher->watch = watch;
    watcher->lock = SDL_CreateMutex();
    watcher->thread = SDL_CreateThread(run_watcher, "tarn-watcher", watcher);
    return watcher;
}

void tarn_watcher_destroy(TarnWatcher *watcher) {
    if (!watcher) {
        return;
    }
    SDL_LockMutex(watcher->lock);
    watcher->stopping = true;
    SDL_UnlockMutex(watcher->lock);
    tarn_folder_watch_interrupt(watcher->watch);
    SDL_WaitThread(watcher->thread, NULL);
    SDL_DestroyMutex(watcher->lock);
    tarn_folder_watch_destroy(watcher->watch);
    for (uint32_t i = 0; i < watcher->folders.count; i++) {
        tarn_free(watcher->folders.items[i]);
    }
    for (uint32_t i = 0; i < watcher->pending.count; i++) {
        tarn_free(watcher->pending.items[i].path);
    }
    tarn_array_free(&watcher->folders);
    tarn_array_free(&watcher->pending);
    tarn_map_free(&watcher->folder_by_number);
    tarn_map_free(&watcher->pending_by_path);
    tarn_free(watcher->directory);
    tarn_free(watcher);
}

void tarn_watcher_add_folder(TarnWatcher *watcher, const char *folder) {
    if (!watcher) {
        return;
    }
    TarnError error;
    char *directory = tarn_text_format("%s/%s", watcher->directory, folder);
    SDL_LockMutex(watcher->lock);
    int number = tarn_folder_watch_add(watcher->watch, directory, &error);
    const uint64_t *position = number < 0 ? NULL : tarn_map_find(&watcher->folder_by_number, tarn_number_key(number));
    if (position) {
        tarn_free(watcher->folders.items[*position]);
        watcher->folders.items[*position] = tarn_text_copy(folder);
    } else if (number >= 0) {
        tarn_map_put(&watcher->folder_by_number, tarn_number_key(number), watcher->folders.count);
        tarn_array_push(&watcher->folders, tarn_text_copy(folder));
    }
    SDL_UnlockMutex(watcher->lock);
    if (number < 0 && !watcher->warned && tarn_file_info(directory).kind == TARN_FILE_DIRECTORY) {
        watcher->warned = true;
        warn_unwatched(error.message);
    }
    tarn_free(directory);
}

void tarn_watcher_set_waker(TarnWatcher *watcher, void (*wake)(void)) {
    if (watcher) {
        SDL_LockMutex(watcher->lock);
        watcher->wake = wake;
        SDL_UnlockMutex(watcher->lock);
        tarn_folder_watch_interrupt(watcher->watch);
    }
}

void tarn_watcher_remind(TarnWatcher *watcher, const char *path, double seconds) {
    if (!watcher) {
        return;
    }
    SDL_LockMutex(watcher->lock);
    if (!tarn_map_find(&watcher->pending_by_path, tarn_hash_text(path))) {
        postpone(watcher, path, seconds);
    }
    SDL_UnlockMutex(watcher->lock);
    tarn_folder_watch_interrupt(watcher->watch);
}

static void take_until(TarnWatcher *watcher, double time, TarnArena *arena, TarnTextList *paths) {
    uint32_t kept = 0;
    tarn_map_free(&watcher->pending_by_path);
    for (uint32_t i = 0; i < watcher->pending.count; i++) {
        PendingPath pending = watcher->pending.items[i];
        if (pending.due <= time) {
            tarn_array_push(paths, tarn_arena_text(arena, pending.path));
            tarn_free(pending.path);
        } else {
            tarn_map_put(&watcher->pending_by_path, tarn_hash_text(pending.path), kept);
            watcher->pending.items[kept++] = pending;
        }
    }
    watcher->pending.count = kept;
}

void tarn_watcher_take(TarnWatcher *watcher, bool settled_only, TarnArena *arena, TarnTextList *paths) {
    if (!watcher) {
        return;
    }
    SDL_LockMutex(watcher->lock);
    if (!settled_only) {
        tarn_folder_watch_read(watcher->watch, note_event, watcher);
        take_until(watcher, INFINITY, arena, paths);
    } else if (watcher->pending.count > 0 && seconds_until_due(watcher) <= 0) {
        take_until(watcher, tarn_seconds() + BATCH_SECONDS, arena, paths);
    }
    bool had_woken = watcher->has_woken;
    watcher->has_woken = false;
    SDL_UnlockMutex(watcher->lock);
    if (had_woken) {
        tarn_folder_watch_interrupt(watcher->watch);
    }
}
