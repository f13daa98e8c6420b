#include "project/folders.h"

#include "core/path.h"
#include "core/platform.h"

#include <SDL3/SDL_filesystem.h>
#include <string.h>

const char *tarn_first_missing_folder(TarnArena *arena, const char *path) {
    const char *missing = NULL;
    while (tarn_file_info(path).kind == TARN_FILE_MISSING && !tarn_text_equal(path, missing)) {
        missing = path;
        path = tarn_path_directory(arena, path);
    }
    return missing;
}

void tarn_remove_empty_folders(TarnArena *arena, const char *path, const char *top) {
    for (; top && strlen(path) >= strlen(top) && strlen(path) > 1; path = tarn_path_directory(arena, path)) {
        if (tarn_file_info(path).kind == TARN_FILE_DIRECTORY && !SDL_RemovePath(path)) {
            return;
        }
    }
}
