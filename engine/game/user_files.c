#include "game/user_files.h"

#include "core/path.h"
#include "core/platform.h"

#include <string.h>

// Where it is, or would go.
static uint32_t position_of(const TarnUserFiles *files, const char *name) {
    uint32_t low = 0;
    for (uint32_t high = files->files.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (strcmp(files->files.items[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool tarn_user_files_has(const TarnUserFiles *files, const char *name) {
    uint32_t position = position_of(files, name);
    return position < files->files.count && strcmp(files->files.items[position].name, name) == 0;
}

static TarnUserFile *find_or_add(TarnUserFiles *files, const char *name) {
    uint32_t position = position_of(files, name);
    if (!tarn_user_files_has(files, name)) {
        tarn_array_insert(&files->files, position, (TarnUserFile){.name = tarn_text_copy(name)});
    }
    return &files->files.items[position];
}

// A name is text, never a path. Escapes keep different names apart.
static void append_folder_name(TarnBuffer *path, const char *name) {
    for (const char *letter = name; *letter; letter++) {
        if ((unsigned char)*letter < ' ' || strchr("/\\%", *letter) || (letter == name && *letter == '.')) {
            tarn_buffer_format(path, "%%%02X", (unsigned)*letter);
        } else {
            tarn_buffer_append(path, letter, 1);
        }
    }
}

const char *tarn_user_game_folder(TarnArena *arena, TarnUserDirectory kind, const char *game) {
    TarnBuffer name = {0};
    append_folder_name(&name, game[0] ? game : "Tarn");
    const char *folder = tarn_arena_format(arena, "%s/tarn-games/%s", tarn_user_directory(arena, kind), name.data);
    tarn_buffer_free(&name);
    return folder;
}

TarnUserFiles tarn_user_files_open(const char *game) {
    TarnArena arena = {0};
    TarnUserFiles files = {.directory = tarn_text_copy(tarn_user_game_folder(&arena, TARN_USER_DATA, game))};
    if (tarn_file_info(tarn_path_join(&arena, files.directory, TARN_SETTINGS_FILE)).kind == TARN_FILE_REGULAR) {
        find_or_add(&files, TARN_SETTINGS_FILE);
    }
    TarnDirectory saves = {0};
    tarn_directory_list(&arena, tarn_path_join(&arena, files.directory, TARN_SAVES_FOLDER), &saves, NULL);
    for (uint32_t i = 0; i < saves.count; i++) {
        const TarnDirectoryEntry *entry = &saves.entries[i];
        if (entry->kind == TARN_FILE_REGULAR && entry->name[0] != '.' &&
            tarn_text_ends_with(entry->name, TARN_SAVE_EXTENSION)) {
            find_or_add(&files, tarn_arena_format(&arena, TARN_SAVES_FOLDER "%s", entry->name));
        }
    }
    tarn_arena_free(&arena);
    return files;
}

static void free_file(TarnUserFile *file) {
    tarn_free(file->name);
    tarn_buffer_free(&file->bytes);
}

void tarn_user_files_free(TarnUserFiles *files) {
    for (uint32_t i = 0; i < files->files.count; i++) {
        free_file(&files->files.items[i]);
    }
    tarn_array_free(&files->files);
    tarn_free(files->directory);
    files->directory = NULL;
}

char *tarn_user_files_path(const TarnUserFiles *files, const char *name) {
    return files->directory ? tarn_text_format("%s/%s", files->directory, name) : tarn_text_copy(name);
}

const TarnBuffer *tarn_user_files_read(TarnUserFiles *files, const char *name, TarnError *error) {
    char *path = tarn_user_files_path(files, name);
    TarnUserFile *file = tarn_user_files_has(files, name) ? find_or_add(files, name) : NULL;
    if (!file) {
        tarn_fail(error, "there is no file %s", path);
    } else if (!file->loaded) {
        file->loaded = tarn_file_read(path, TARN_USER_FILE_LIMIT, &file->bytes, error);
    }
    tarn_free(path);
    return file && file->loaded ? &file->bytes : NULL;
}

bool tarn_user_files_write(TarnUserFiles *files, const char *name, const char *bytes, size_t size, TarnError *error) {
    char *path = tarn_user_files_path(files, name);
    bool written = size <= TARN_USER_FILE_LIMIT
                       ? !files->directory || files->spares_disk || tarn_file_save(path, bytes, size, error)
                       : tarn_fail(error, "%s: it may be at most %zu MiB", path, TARN_USER_FILE_LIMIT >> 20);
    tarn_free(path);
    if (written) {
        TarnUserFile *file = find_or_add(files, name);
        tarn_buffer_resize(&file->bytes, 0);
        tarn_buffer_append(&file->bytes, bytes, size);
        file->loaded = true;
    }
    return written;
}

bool tarn_user_files_remove(TarnUserFiles *files, const char *name, TarnError *error) {
    if (!tarn_user_files_has(files, name)) {
        return true;
    }
    char *path = tarn_user_files_path(files, name);
    bool removed = !files->directory || files->spares_disk || tarn_file_remove(path, error);
    tarn_free(path);
    if (removed) {
        uint32_t position = position_of(files, name);
        free_file(&files->files.items[position]);
        tarn_array_remove(&files->files, position);
    }
    return removed;
}

void tarn_user_files_pack(TarnUserFiles *files, TarnBuffer *bytes) {
    for (uint32_t i = 0; i < files->files.count; i++) {
        const TarnBuffer *contents = tarn_user_files_read(files, files->files.items[i].name, NULL);
        uint64_t size = contents ? contents->size : 0;
        tarn_bytes_write_text(bytes, files->files.items[i].name);
        TARN_WRITE_BYTES(bytes, size);
        tarn_buffer_append(bytes, contents ? tarn_buffer_text(contents) : "", size);
    }
    tarn_bytes_write_text(bytes, "");
}

void tarn_user_files_unpack(TarnUserFiles *files, TarnByteReader *reader) {
    while (files->files.count > 0) {
        free_file(&files->files.items[--files->files.count]);
    }
    for (const char *name = tarn_bytes_read_text(reader); name[0]; name = tarn_bytes_read_text(reader)) {
        uint64_t size;
        TARN_READ_BYTES(reader, size);
        const char *contents = tarn_bytes_take(reader, size);
        if (contents) {
            TarnUserFile *file = find_or_add(files, name);
            tarn_buffer_resize(&file->bytes, 0);
            tarn_buffer_append(&file->bytes, contents, size);
            file->loaded = true;
        }
    }
}
