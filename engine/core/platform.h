// The disk, the clock and the process: all that differs between operating systems.
#pragma once

#include "core/memory.h"
#include "core/text.h"

typedef enum TarnFileKind {
    TARN_FILE_MISSING,
    TARN_FILE_REGULAR,
    TARN_FILE_DIRECTORY,
    TARN_FILE_OTHER
} TarnFileKind;

typedef struct TarnFileInfo {
    TarnFileKind kind;
    uint64_t size;
    int64_t modified;  // nanoseconds since 1970
    uint64_t identity; // stays the same when the file is renamed
} TarnFileInfo;

typedef struct TarnDirectoryEntry {
    const char *name;
    TarnFileKind kind; // of a link's target
    bool is_link;
} TarnDirectoryEntry;

typedef struct TarnDirectory {
    TarnDirectoryEntry *entries; // in order of name
    uint32_t count;
} TarnDirectory;

TarnFileInfo tarn_file_info(const char *path);
// Replaces the buffer's contents. A file larger than `limit` is refused before it is read.
bool tarn_file_read(const char *path, size_t limit, TarnBuffer *contents, TarnError *error);
// Whatever happens, a crash or a power cut too, the file is the whole old one or the whole new one. Makes missing
// folders, and keeps an existing file's permissions and links to it.
bool tarn_file_save(const char *path, const void *bytes, size_t size, TarnError *error);
// The same without waiting for the disk, for files that can be made again.
bool tarn_file_save_unsynced(const char *path, const void *bytes, size_t size, TarnError *error);
bool tarn_file_copy(const char *from, const char *to, TarnError *error);
bool tarn_file_rename(const char *from, const char *to, TarnError *error);
// A file, or a folder with all in it. Links are not followed, and a missing path is no error.
bool tarn_file_remove(const char *path, TarnError *error);
bool tarn_file_make_executable(const char *path, TarnError *error);
// With its parents.
bool tarn_directory_create(const char *path, TarnError *error);
bool tarn_directory_list(TarnArena *arena, const char *path, TarnDirectory *directory, TarnError *error);
// Absolute, with links resolved; NULL if it does not exist.
char *tarn_file_real_path(TarnArena *arena, const char *path);

// The running program's file.
const char *tarn_program_path(void);

typedef enum TarnUserDirectory {
    TARN_USER_CONFIG,
    TARN_USER_DATA,
    TARN_USER_STATE,
    TARN_USER_CACHE
} TarnUserDirectory;

// The user's XDG base folder of that kind.
char *tarn_user_directory(TarnArena *arena, TarnUserDirectory kind);

// A steady clock, for measuring only.
double tarn_seconds(void);
size_t tarn_resident_memory(void);
void tarn_entropy(void *bytes, size_t size);

// Reserves stdout for results: from now on, whatever a library prints there goes to stderr.
void tarn_stdout_claim(void);
// Writes to the real stdout at once. False if the reader has gone.
bool tarn_stdout_write(const char *text, size_t size);
// Reads a line from stdin without its end; false at the end of input. A line longer than `limit` is cut, but stays
// longer than that.
bool tarn_stdin_read_line(TarnBuffer *line, size_t limit);
