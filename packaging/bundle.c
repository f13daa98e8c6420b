// Installs Tarn's programs and libraries with all that they need, so that the prefix can be moved.
//
//     tarn-bundle PREFIX FILE...
//
// With TARN_PACKAGING set, the copies are for other machines, and do not name this one's build environment.
#include "core/path.h"
#include "core/platform.h"
#include "core/platform_libraries.h"
#include "project/export/binaries.h"
#include "project/export/notices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Bundle {
    TarnArena arena;
    const char *prefix;
    bool stays_here;
    TarnNeededLibraries libraries; // Tarn's own are first
    uint32_t own_count;
} Bundle;

static bool is_library(const char *file) {
    return strstr(tarn_path_name(file), ".so") != NULL;
}

static bool install(Bundle *bundle, TarnBinaryCopy copy, const char *folder, const char *path, TarnError *error) {
    copy.to = tarn_arena_format(&bundle->arena, "%s/%s/%s", bundle->prefix, folder, path);
    copy.keeps_environment_path = bundle->stays_here;
    return tarn_binary_copy(copy, error);
}

static bool install_own(Bundle *bundle, const char *file, TarnError *error) {
    TarnBinaryCopy copy = {
        .from = file,
        .search_path = is_library(file) ? "$ORIGIN:$ORIGIN/tarn" : "$ORIGIN/" TARN_INSTALLED_LIBRARY_FOLDER,
        .executable = !is_library(file),
    };
    return install(bundle, copy, is_library(file) ? "lib" : "bin", tarn_path_name(file), error) &&
           tarn_binary_list_libraries(&bundle->arena, file, &bundle->libraries, error);
}

static bool install_libraries(Bundle *bundle, TarnError *error) {
    uint32_t count = bundle->libraries.count - bundle->own_count;
    TarnExportedFile *files = TARN_ARENA_NEW(&bundle->arena, TarnExportedFile, count + 1);
    for (uint32_t index = 0; index < count; index++) {
        TarnNeededLibrary library = bundle->libraries.items[bundle->own_count + index];
        files[index] = (TarnExportedFile){.path = library.path, .part = TARN_EXPORT_LIBRARIES};
        TarnBinaryCopy copy = {.from = library.source, .search_path = "$ORIGIN"};
        if (!install(bundle, copy, "lib/tarn", library.path, error)) {
            return false;
        }
    }
    TarnBuffer notices = {0};
    tarn_buffer_append_text(&notices, "Tarn includes the software below.\n");
    tarn_write_licence_notices(&notices, files, count, "");
    const char *file = tarn_path_join(&bundle->arena, bundle->prefix, "share/doc/tarn/NOTICES.txt");
    bool saved = tarn_file_save(file, notices.data, notices.size, error);
    tarn_buffer_free(&notices);
    return saved;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("Usage: tarn-bundle PREFIX FILE...\n", stderr);
        return 2;
    }
    Bundle bundle = {.prefix = argv[1], .stays_here = !getenv("TARN_PACKAGING")};
    for (int index = 2; index < argc; index++) {
        tarn_array_push(&bundle.libraries, (TarnNeededLibrary){tarn_path_name(argv[index]), argv[index]});
    }
    bundle.own_count = bundle.libraries.count;
    TarnError error;
    bool installed = true;
    for (int index = 2; installed && index < argc; index++) {
        installed = install_own(&bundle, argv[index], &error);
    }
    installed = installed && install_libraries(&bundle, &error);
    if (!installed) {
        fprintf(stderr, "tarn-bundle: %s\n", error.message);
    }
    tarn_array_free(&bundle.libraries);
    tarn_arena_free(&bundle.arena);
    return installed ? 0 : 1;
}
