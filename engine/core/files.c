#include "core/files.h"

#include "core/pack.h"
#include "core/path.h"
#include "core/platform.h"

#include <string.h>

struct TarnFiles {
    TarnArena arena;
    const char *directory;
    TARN_ARRAY(TarnPack *) packs;
};

TarnFiles *tarn_files_create(const char *directory) {
    TarnFiles *files = TARN_NEW(TarnFiles);
    files->directory = directory ? tarn_path_absolute(&files->arena, directory) : NULL;
    return files;
}

void tarn_files_destroy(TarnFiles *files) {
    if (!files) {
        return;
    }
    for (uint32_t i = 0; i < files->packs.count; i++) {
        tarn_pack_close(files->packs.items[i]);
    }
    tarn_array_free(&files->packs);
    tarn_arena_free(&files->arena);
    tarn_free(files);
}

bool tarn_files_mount(TarnFiles *files, const char *pack_file, TarnError *error) {
    TarnPack *pack = tarn_pack_open(pack_file, error);
    if (pack) {
        tarn_array_push(&files->packs, pack);
    }
    return pack != NULL;
}

static const char *normal_path(TarnArena *arena, const char *path, TarnError *error) {
    const char *normal = tarn_path_normalize(arena, path);
    if (!tarn_pack_path_is_valid(normal)) {
        tarn_fail(error, "\"%.200s\" is not a path inside the folder", path);
        return NULL;
    }
    return normal;
}

static bool lies_within(const char *path, const char *directory) {
    size_t length = strlen(directory);
    return strncmp(path, directory, length) == 0 && (length == 1 || path[length] == '/' || !path[length]);
}

char *tarn_files_locate(TarnArena *arena, const char *directory, const char *path, TarnError *error) {
    const char *normal = normal_path(arena, path, error);
    if (!normal) {
        return NULL;
    }
    char *file = tarn_path_join(arena, directory, normal);
    const char *real_directory = tarn_file_real_path(arena, directory);
    if (!real_directory) {
        return file;
    }
    // The nearest part of the path that exists shows where any links lead.
    const char *existing = file;
    const char *real = tarn_file_real_path(arena, existing);
    while (!real && strlen(existing) > strlen(directory)) {
        existing = tarn_path_directory(arena, existing);
        real = tarn_file_real_path(arena, existing);
    }
    if (real && !lies_within(real, real_directory)) {
        tarn_fail(error, "%s leads outside %s through a link", normal, directory);
        return NULL;
    }
    return file;
}

static bool is_loose(const TarnFiles *files, TarnArena *arena, const char *path) {
    return files->directory && tarn_file_info(tarn_path_join(arena, files->directory, path)).kind == TARN_FILE_REGULAR;
}

static const TarnPackEntry *find_packed(const TarnFiles *files, const char *path, const TarnPack **pack) {
    for (uint32_t i = files->packs.count; i-- > 0;) {
        const TarnPackEntry *entry = tarn_pack_find(files->packs.items[i], path);
        if (entry) {
            *pack = files->packs.items[i];
            return entry;
        }
    }
    return NULL;
}

bool tarn_files_exists(const TarnFiles *files, const char *path) {
    TarnArena arena = {0};
    const TarnPack *pack;
    const char *normal = normal_path(&arena, path, NULL);
    bool exists =
        normal && (find_packed(files, normal, &pack) ||
                   (is_loose(files, &arena, normal) && tarn_files_locate(&arena, files->directory, normal, NULL)));
    tarn_arena_free(&arena);
    return exists;
}

static bool read_normal(const TarnFiles *files, TarnArena *arena, const char *path, TarnBuffer *contents,
                        TarnError *error) {
    if (is_loose(files, arena, path)) {
        const char *file = tarn_files_locate(arena, files->directory, path, error);
        return file && tarn_file_read(file, TARN_FILES_MAX_SIZE, contents, error);
    }
    const TarnPack *pack;
    const TarnPackEntry *entry = find_packed(files, path, &pack);
    return entry ? tarn_pack_read(pack, entry, contents, error) : tarn_fail(error, "%s: there is no such file", path);
}

bool tarn_files_read(const TarnFiles *files, const char *path, TarnBuffer *contents, TarnError *error) {
    TarnArena arena = {0};
    const char *normal = normal_path(&arena, path, error);
    bool read = normal && read_normal(files, &arena, normal, contents, error);
    tarn_arena_free(&arena);
    return read;
}
