#include "core/path.h"
#include "core/platform.h"
#include "core/platform_libraries.h"
#include "project/export/binaries.h"
#include "project/export/platform.h"

#include <string.h>

#define MODULE_PATH TARN_LIBRARY_FOLDER "/game.so"

// Without a hint, a game could not be tried on the machine that made it.
static bool add_driver_hint(TarnStaging *staging, TarnError *error) {
    static const char *const folders[] = {"/usr/share/vulkan/icd.d", "/usr/local/share/vulkan/icd.d",
                                          "/etc/vulkan/icd.d"};
    for (size_t index = 0; index < TARN_COUNT(folders); index++) {
        TarnDirectory drivers = {0};
        if (tarn_directory_list(staging->arena, folders[index], &drivers, NULL) && drivers.count > 0) {
            return true;
        }
    }
    const char *prefix = tarn_environment_prefix();
    return tarn_file_info(tarn_path_join(staging->arena, prefix, TARN_SOFTWARE_DRIVER)).kind == TARN_FILE_MISSING ||
           tarn_staging_write(staging, TARN_DRIVER_HINT_FILE, TARN_EXPORT_OTHER, prefix, strlen(prefix), error);
}

static bool add_library(TarnStaging *staging, const char *source, const char *path, TarnError *error) {
    TarnBinaryCopy copy = {
        .from = source, .to = tarn_staging_add(staging, path, TARN_EXPORT_LIBRARIES, error), .search_path = "$ORIGIN"};
    return copy.to && tarn_binary_copy(copy, error);
}

static bool add_program(TarnStaging *staging, const char *player, const char *name, TarnError *error) {
    TarnBinaryCopy copy = {
        .from = player,
        .to = tarn_staging_add(staging, name, TARN_EXPORT_PROGRAM, error),
        .search_path = "$ORIGIN/" TARN_LIBRARY_FOLDER,
        .executable = true,
    };
    TarnNeededLibraries libraries = {0};
    bool staged = copy.to && tarn_binary_copy(copy, error) &&
                  tarn_binary_list_libraries(staging->arena, player, &libraries, error);
    for (uint32_t index = 0; staged && index < libraries.count; index++) {
        const char *path = tarn_path_join(staging->arena, TARN_LIBRARY_FOLDER, libraries.items[index].path);
        staged = add_library(staging, libraries.items[index].source, path, error);
    }
    tarn_array_free(&libraries);
    return staged && add_driver_hint(staging, error);
}

static const char *add_module(TarnStaging *staging, const char *module, TarnError *error) {
    return add_library(staging, module, MODULE_PATH, error) ? MODULE_PATH : NULL;
}

static void append_entry_string(TarnBuffer *entry, const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == '\\' || (*at == ' ' && at == text)) {
            tarn_buffer_append_text(entry, *at == ' ' ? "\\s" : "\\\\");
        } else {
            tarn_buffer_append(entry, at, 1);
        }
    }
}

// An argument is quoted, and the whole line is then escaped once more as a string.
static void append_entry_argument(TarnBuffer *entry, const char *text) {
    TarnBuffer quoted = {0};
    tarn_buffer_append_text(&quoted, "\"");
    for (const char *at = text; *at; at++) {
        if (strchr("\"`$\\%", *at)) {
            tarn_buffer_append_text(&quoted, *at == '%' ? "%" : "\\");
        }
        tarn_buffer_append(&quoted, at, 1);
    }
    tarn_buffer_append_text(&quoted, "\"");
    append_entry_string(entry, quoted.data);
    tarn_buffer_free(&quoted);
}

// An entry cannot name a program relative to itself, so a shell finds it from the entry's own path, %k. The game's
// name reaches that shell as an argument, never as code.
static bool add_launcher(TarnStaging *staging, const TarnGameSettings *game, TarnError *error) {
    const char *name = tarn_string_get(game->name);
    TarnBuffer entry = {0};
    tarn_buffer_append_text(&entry, "[Desktop Entry]\nType=Application\nVersion=1.0\nName=");
    append_entry_string(&entry, name);
    tarn_buffer_append_text(&entry, "\nExec=sh -c ");
    append_entry_argument(&entry, "exec \"$(dirname \"$(readlink -f \"${1#file://}\")\")/$2\"");
    tarn_buffer_append_text(&entry, " sh %k ");
    append_entry_argument(&entry, name);
    tarn_buffer_append_text(&entry, "\nIcon=");
    append_entry_string(&entry, tarn_string_get(game->icon)[0] ? name : "applications-games");
    tarn_buffer_append_text(&entry, "\nTerminal=false\nCategories=Game;\n");
    const char *path = tarn_arena_format(staging->arena, "%s.desktop", name);
    const char *file = tarn_staging_add(staging, path, TARN_EXPORT_OTHER, error);
    bool staged = file && tarn_file_save(file, entry.data, entry.size, error) && tarn_file_make_executable(file, error);
    tarn_buffer_free(&entry);
    return staged;
}

const TarnExportPlatform tarn_export_linux = {
    .name = "linux-x86_64",
    .player = "tarn-player",
    .add_program = add_program,
    .add_module = add_module,
    .add_launcher = add_launcher,
};
