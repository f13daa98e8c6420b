#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/platform_append.h"

#include "core/platform_local.h"
#include "core/text.h"

#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// Lets a burst of edits share one sync.
#define SYNC_DELAY_MS 250

struct TarnAppendFile {
    int descriptor;
    char *path;
    // The thread starts with the first addition, and sleeps while there is nothing to sync.
    SDL_Thread *syncer;
    SDL_Semaphore *work;
    SDL_Semaphore *closing;
    atomic_bool unsynced;
    atomic_int sync_failure;
};

static int sync_in_background(void *data) {
    TarnAppendFile *file = data;
    tarn_sync_directory_of(file->path);
    for (;;) {
        SDL_WaitSemaphore(file->work);
        if (SDL_WaitSemaphoreTimeout(file->closing, SYNC_DELAY_MS)) {
            return 0;
        }
        atomic_store(&file->unsynced, false);
        if (fdatasync(file->descriptor) != 0) {
            atomic_store(&file->sync_failure, errno);
        }
    }
}

TarnAppendFile *tarn_append_file_create(const char *path, const void *bytes, size_t size, bool synced,
                                        TarnError *error) {
    char *temporary = tarn_text_format("%s.tmp", path);
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    // A file system with no locks still gets its file.
    if (descriptor >= 0) {
        flock(descriptor, LOCK_EX);
    }
    bool created = descriptor >= 0 && tarn_write_all(descriptor, bytes, size) &&
                   (!synced || fdatasync(descriptor) == 0) && rename(temporary, path) == 0;
    if (!created) {
        tarn_fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    if (!created && descriptor >= 0) {
        close(descriptor);
        unlink(temporary);
    }
    tarn_free(temporary);
    if (!created) {
        return NULL;
    }
    if (synced) {
        tarn_sync_directory_of(path);
    }
    TarnAppendFile *file = TARN_NEW(TarnAppendFile);
    file->descriptor = descriptor;
    file->path = tarn_text_copy(path);
    return file;
}

bool tarn_append_file_add(TarnAppendFile *file, const void *bytes, size_t size, TarnError *error) {
    int cause = tarn_write_all(file->descriptor, bytes, size) ? atomic_load(&file->sync_failure) : errno;
    if (cause != 0) {
        return tarn_fail(error, "cannot write %s: %s", file->path, strerror(cause));
    }
    if (!file->work) {
        file->work = SDL_CreateSemaphore(0);
        file->closing = SDL_CreateSemaphore(0);
        file->syncer = SDL_CreateThread(sync_in_background, "tarn sync", file);
    }
    if (!atomic_exchange(&file->unsynced, true)) {
        SDL_SignalSemaphore(file->work);
    }
    return true;
}

void tarn_append_file_close(TarnAppendFile *file) {
    if (!file) {
        return;
    }
    if (file->work) {
        SDL_SignalSemaphore(file->closing);
        SDL_SignalSemaphore(file->work);
        SDL_WaitThread(file->syncer, NULL);
        SDL_DestroySemaphore(file->work);
        SDL_DestroySemaphore(file->closing);
    }
    close(file->descriptor);
    tarn_free(file->path);
    tarn_free(file);
}

bool tarn_append_file_is_in_use(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        return false;
    }
    bool in_use = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return in_use;
}

uint32_t tarn_process_id(void) {
    return (uint32_t)getpid();
}
