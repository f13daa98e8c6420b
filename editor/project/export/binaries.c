#include "project/export/binaries.h"

#include "core/path.h"
#include "core/platform.h"
#include "core/platform_libraries.h"
#include "project/export/elf.h"

#include <string.h>

#define BINARY_SIZE_LIMIT ((size_t)1 << 30)
#define ORIGIN "$ORIGIN"
#define SYSTEM_PREFIX "/usr"

typedef struct Binary {
    const char *file;
    TarnElfNeeds needs;
} Binary;

// These must match the system's loader, so they never come along.
static bool belongs_to_c_library(const char *name) {
    static const char *const prefixes[] = {"libc.so.",  "libm.so.",    "libdl.so.",   "libpthread.so.", "librt.so.",
                                           "ld-linux-", "libmvec.so.", "libutil.so.", "libresolv.so."};
    for (size_t index = 0; index < TARN_COUNT(prefixes); index++) {
        if (tarn_text_starts_with(name, prefixes[index])) {
            return true;
        }
    }
    return false;
}

static bool read_binary(TarnArena *arena, const char *file, Binary *binary, TarnError *error) {
    TarnBuffer bytes = {0};
    binary->file = file;
    bool read = tarn_file_read(file, BINARY_SIZE_LIMIT, &bytes, error) &&
                (tarn_elf_read_needs(arena, &bytes, &binary->needs, error) || tarn_fail_within(error, "%s", file));
    tarn_buffer_free(&bytes);
    return read;
}

static const char *find_on_search_path(TarnArena *arena, const Binary *user, const char *name) {
    const char *origin = tarn_path_directory(arena, user->file);
    for (const char *rest = user->needs.search_path; *rest;) {
        size_t length = strcspn(rest, ":");
        const char *folder = tarn_arena_copy(arena, rest, length);
        rest += length + (rest[length] == ':');
        if (tarn_text_starts_with(folder, ORIGIN)) {
            folder = tarn_arena_format(arena, "%s%s", origin, folder + strlen(ORIGIN));
        }
        const char *candidate = tarn_path_join(arena, folder, name);
        if (folder[0] == '/' && tarn_file_info(candidate).kind == TARN_FILE_REGULAR) {
            return candidate;
        }
    }
    return NULL;
}

static bool is_listed(const TarnNeededLibraries *libraries, const char *path) {
    for (uint32_t index = 0; index < libraries->count; index++) {
        if (strcmp(libraries->items[index].path, path) == 0) {
            return true;
        }
    }
    return false;
}

static void list_needs(TarnArena *arena, const Binary *user, const Binary *program, TarnNeededLibraries *libraries) {
    for (uint32_t index = 0; index < user->needs.count; index++) {
        const char *name = user->needs.libraries[index];
        if (belongs_to_c_library(name) || is_listed(libraries, name)) {
            continue;
        }
        const char *source = find_on_search_path(arena, user, name);
        source = source ? source : find_on_search_path(arena, program, name);
        if (source) {
            tarn_array_push(libraries, (TarnNeededLibrary){name, source});
        } else {
            tarn_log(TARN_LOG_WARNING, "%s is the system's and is left out: users must have it installed", name);
        }
    }
}

// SDL loads it by name, so no dynamic section tells of it.
static void list_vulkan_loader(TarnArena *arena, const Binary *program, TarnNeededLibraries *libraries) {
    static const char path[] = TARN_FALLBACK_FOLDER "/" TARN_VULKAN_LOADER;
    const char *source = find_on_search_path(arena, program, TARN_VULKAN_LOADER);
    source = source ? source : find_on_search_path(arena, program, path);
    if (source && !is_listed(libraries, path)) {
        tarn_array_push(libraries, (TarnNeededLibrary){path, source});
    }
}

bool tarn_binary_list_libraries(TarnArena *arena, const char *program, TarnNeededLibraries *libraries,
                                TarnError *error) {
    Binary top;
    if (!read_binary(arena, program, &top, error)) {
        return false;
    }
    uint32_t first_new = libraries->count;
    list_needs(arena, &top, &top, libraries);
    list_vulkan_loader(arena, &top, libraries);
    for (uint32_t index = first_new; index < libraries->count; index++) {
        Binary library;
        if (!read_binary(arena, libraries->items[index].source, &library, error)) {
            return false;
        }
        list_needs(arena, &library, &top, libraries);
    }
    return true;
}

// The environment's path tells of its maker's machine. In its place goes /usr, padded with slashes to the same length.
static void erase_environment_path(TarnBuffer *file) {
    const char *prefix = tarn_environment_prefix();
    size_t length = strlen(prefix);
    size_t kept = strlen(SYSTEM_PREFIX);
    for (size_t at = 0; length > kept && at + length < file->size; at++) {
        char *text = file->data + at;
        if (text[0] == '/' && memcmp(text, prefix, length) == 0 && strchr("/:", text[length])) {
            for (size_t index = 0; index < length; index++) {
                text[index] = (char)(index < length - kept ? '/' : SYSTEM_PREFIX[index - (length - kept)]);
            }
        }
    }
}

bool tarn_binary_copy(TarnBinaryCopy copy, TarnError *error) {
    TarnBuffer bytes = {0};
    bool copied = tarn_file_read(copy.from, BINARY_SIZE_LIMIT, &bytes, error) &&
                  ((tarn_elf_set_search_path(&bytes, copy.search_path, error) && tarn_elf_strip(&bytes, error)) ||
                   tarn_fail_within(error, "%s", copy.from));
    if (copied && !copy.keeps_environment_path) {
        erase_environment_path(&bytes);
    }
    copied = copied && tarn_file_save(copy.to, bytes.data, bytes.size, error) &&
             (!copy.executable || tarn_file_make_executable(copy.to, error));
    tarn_buffer_free(&bytes);
    return copied;
}
