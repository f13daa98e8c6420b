// Files and folders on POSIX systems.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "core/file_guard.h"
#include "core/path.h"
#include "core/platform.h"
#include "core/platform_local.h"
#include "core/platform_memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Spare room after a file's bytes, so that a parser that needs padding does not copy them.
#define READ_SLACK 128

static _Thread_local TarnFileGuard *thread_guard;

TarnFileGuard *tarn_file_guard_set(TarnFileGuard *guard) {
    TarnFileGuard *former = thread_guard;
    thread_guard = guard;
    return former;
}

static void announce_change(const char *path) {
    if (thread_guard) {
        thread_guard->notify(thread_guard, path);
    }
}

static bool fail_with_errno(TarnError *error, const char *action, const char *path) {
    return tarn_fail(error, "cannot %s %s: %s", action, path, strerror(errno));
}

static TarnFileKind kind_of(mode_t mode) {
    return S_ISREG(mode) ? TARN_FILE_REGULAR : S_ISDIR(mode) ? TARN_FILE_DIRECTORY : TARN_FILE_OTHER;
}

TarnFileInfo tarn_file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (TarnFileInfo){0};
    }
    return (TarnFileInfo){
        .kind = kind_of(status.st_mode),
        .size = (uint64_t)status.st_size,
        .modified = status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec,
        .identity = status.st_ino,
    };
}

static bool read_all(int file, const char *path, size_t limit, TarnBuffer *contents, TarnError *error) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return fail_with_errno(error, "read", path);
    }
    if (!S_ISREG(status.st_mode)) {
        return tarn_fail(error, "cannot read %s: it is %s", path,
                         S_ISDIR(status.st_mode) ? "a folder" : "not a plain file");
    }
    if ((size_t)status.st_size <= limit && !tarn_memory_check_room((size_t)status.st_size, path, error)) {
        return false;
    }
    for (size_t size = (size_t)status.st_size; size <= limit; size = contents->size) {
        char *end = tarn_buffer_reserve(contents, size > contents->size ? size + READ_SLACK : 1);
        ssize_t got = read(file, end, contents->capacity - contents->size - 1);
        if (got < 0 && errno != EINTR) {
            return fail_with_errno(error, "read", path);
        }
        tarn_buffer_resize(contents, contents->size + (got > 0 ? (size_t)got : 0));
        if (got == 0) {
            return true;
        }
    }
    bool whole_mebibytes = limit > 0 && limit % (1 << 20) == 0;
    return tarn_fail(error, "cannot read %s: it is larger than the limit of %zu %s", path,
                     whole_mebibytes ? limit >> 20 : limit, whole_mebibytes ? "MiB" : "bytes");
}

bool tarn_file_read(const char *path, size_t limit, TarnBuffer *contents, TarnError *error) {
    // Without O_NONBLOCK, opening a named pipe would hang.
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return fail_with_errno(error, "read", path);
    }
    tarn_buffer_resize(contents, 0);
    bool succeeded = read_all(file, path, limit, contents, error);
    close(file);
    if (!succeeded) {
        tarn_buffer_free(contents);
    }
    return succeeded;
}

bool tarn_write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return true;
}

void tarn_sync_directory_of(const char *path) {
    TarnArena arena = {0};
    int directory = open(tarn_path_directory(&arena, path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    tarn_arena_free(&arena);
    if (directory >= 0) {
        fsync(directory);
        close(directory);
    }
}

static bool replace_file(TarnArena *arena, const char *path, const char *bytes, size_t size, bool synced,
                         TarnError *error) {
    const char *real = tarn_file_real_path(arena, path);
    const char *target = real ? real : path;
    const char *directory = tarn_path_directory(arena, target);
    struct stat old;
    bool exists = real && stat(real, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return tarn_fail(error, "cannot save %s: it is %s", path,
                         S_ISDIR(old.st_mode) ? "a folder" : "not a plain file");
    }
    if (exists && access(real, W_OK) != 0) {
        return fail_with_errno(error, "save", path);
    }
    if (!exists && !tarn_directory_create(directory, error)) {
        return tarn_fail_within(error, "cannot save %s", path);
    }

    // Not from tarn_id_random, whose stream a forked process repeats.
    unsigned long long unique = 0;
    tarn_entropy(&unique, sizeof unique);
    const char *temporary = tarn_arena_format(arena, "%s/.tarn-%016llx.tmp", directory, unique);
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return fail_with_errno(error, "save", path);
    }
    if (exists) {
        fchmod(file, old.st_mode & 07777);
    }
    int cause = tarn_write_all(file, bytes, size) && (!synced || fsync(file) == 0) ? 0 : errno;
    if (close(file) != 0 && cause == 0) {
        cause = errno;
    }
    if (cause == 0 && rename(temporary, target) != 0) {
        cause = errno;
    }
    if (cause != 0) {
        unlink(temporary);
        errno = cause;
        return fail_with_errno(error, "save", path);
    }
    if (synced) {
        tarn_sync_directory_of(target);
    }
    return true;
}

static bool save(const char *path, const char *bytes, size_t size, bool synced, TarnError *error) {
    announce_change(path);
    TarnArena arena = {0};
    bool saved = replace_file(&arena, path, bytes, size, synced, error);
    tarn_arena_free(&arena);
    return saved;
}

bool tarn_file_save(const char *path, const void *bytes, size_t size, TarnError *error) {
    return save(path, bytes, size, true, error);
}

bool tarn_file_save_unsynced(const char *path, const void *bytes, size_t size, TarnError *error) {
    return save(path, bytes, size, false, error);
}

bool tarn_file_copy(const char *from, const char *to, TarnError *error) {
    TarnBuffer contents = {0};
    bool copied =
        tarn_file_read(from, SIZE_MAX / 8, &contents, error) && tarn_file_save(to, contents.data, contents.size, error);
    tarn_buffer_free(&contents);
    return copied;
}

bool tarn_file_rename(const char *from, const char *to, TarnError *error) {
    announce_change(from);
    announce_change(to);
    return rename(from, to) == 0 || tarn_fail(error, "cannot move %s to %s: %s", from, to, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

bool tarn_file_remove(const char *path, TarnError *error) {
    announce_change(path);
    return nftw(path, remove_entry, 32, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           fail_with_errno(error, "remove", path);
}

bool tarn_file_make_executable(const char *path, TarnError *error) {
    struct stat status;
    // Whoever may read it may run it.
    bool changed =
        stat(path, &status) == 0 && chmod(path, (status.st_mode & 07777) | (status.st_mode & 0444) >> 2) == 0;
    return changed || fail_with_errno(error, "make executable", path);
}

bool tarn_directory_create(const char *path, TarnError *error) {
    if (tarn_file_info(path).kind == TARN_FILE_DIRECTORY) {
        return true;
    }
    char *partial = tarn_text_format("%s/", path);
    bool created = true;
    for (char *slash = strchr(partial + 1, '/'); slash && created; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0) {
            int cause = errno == EEXIST ? ENOTDIR : errno;
            created = tarn_file_info(partial).kind == TARN_FILE_DIRECTORY ||
                      tarn_fail(error, "cannot make the folder %s: %s", partial, strerror(cause));
        }
        *slash = '/';
    }
    tarn_free(partial);
    return created;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const TarnDirectoryEntry *)a)->name, ((const TarnDirectoryEntry *)b)->name);
}

static TarnDirectoryEntry describe_entry(TarnArena *arena, const char *directory, const struct dirent *found) {
    TarnDirectoryEntry entry = {.name = tarn_arena_text(arena, found->d_name), .kind = kind_of(DTTOIF(found->d_type))};
    struct stat status;
    if (entry.kind == TARN_FILE_OTHER) {
        const char *path = tarn_path_join(arena, directory, entry.name);
        entry.is_link = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
        entry.kind = tarn_file_info(path).kind;
    }
    return entry;
}

bool tarn_directory_list(TarnArena *arena, const char *path, TarnDirectory *directory, TarnError *error) {
    *directory = (TarnDirectory){0};
    DIR *stream = opendir(path);
    if (!stream) {
        return fail_with_errno(error, "list", path);
    }
    TARN_ARRAY(TarnDirectoryEntry) entries = {0};
    for (const struct dirent *found = readdir(stream); found; found = readdir(stream)) {
        if (strcmp(found->d_name, ".") != 0 && strcmp(found->d_name, "..") != 0) {
            tarn_array_push(&entries, describe_entry(arena, path, found));
        }
    }
    closedir(stream);
    directory->count = entries.count;
    directory->entries = tarn_arena_copy(arena, entries.items, entries.count * sizeof(TarnDirectoryEntry));
    qsort(directory->entries, directory->count, sizeof(TarnDirectoryEntry), compare_entries);
    tarn_array_free(&entries);
    return true;
}

char *tarn_file_real_path(TarnArena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? tarn_arena_text(arena, real) : NULL;
}
