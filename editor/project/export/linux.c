#include "core/path.h"
#include "core/platform.h"
#include "core/platform_libraries.h"
#include "project/export/elf.h"
#include "project/export/platform.h"

#include <string.h>

#define BINARY_SIZE_LIMIT ((size_t)1 << 30)
#define ORIGIN "$ORIGIN"
#define SYSTEM_PREFIX "/usr"
#define MODULE_NAME "game.so"

typedef struct Binary {
    const char *name; // as others ask for it
    const char *source;
    const char *folder; // in the export; NULL for the program
    TarnElfNeeds needs;
} Binary;

typedef TARN_ARRAY(Binary) Binaries;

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

static const char *find_on_search_path(TarnArena *arena, const Binary *user, const char *name) {
    const char *origin = tarn_path_directory(arena, user->source);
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

static bool is_listed(const Binaries *binaries, const char *name) {
    for (uint32_t index = 1; index < binaries->count; index++) {
        if (strcmp(binaries->items[index].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void list_needs(TarnArena *arena, Binaries *binaries, uint32_t position) {
    Binary user = binaries->items[position];
    for (uint32_t index = 0; index < user.needs.count; index++) {
        const char *name = user.needs.libraries[index];
        if (belongs_to_c_library(name) || is_listed(binaries, name)) {
            continue;
        }
        const char *source = find_on_search_path(arena, &user, name);
        source = source ? source : find_on_search_path(arena, &binaries->items[0], name);
        if (!source) {
            tarn_log(TARN_LOG_WARNING, "%s is the system's and is left out: players must have it installed", name);
        }
        tarn_array_push(binaries, (Binary){.name = name, .source = source, .folder = TARN_LIBRARY_FOLDER});
    }
}

// The environment's path tells of its maker's machine. In its place goes /usr, padded with slashes to the same length.
static void erase_environment_path(TarnBuffer *file) {
    const char *prefix = TARN_ENVIRONMENT_PREFIX;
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
    return tarn_staging_write(staging, TARN_DRIVER_HINT_FILE, TARN_EXPORT_OTHER, TARN_ENVIRONMENT_PREFIX,
                              strlen(TARN_ENVIRONMENT_PREFIX), error);
}

static bool stage_binary(TarnStaging *staging, Binary *binary, TarnError *error) {
    const char *path = binary->folder ? tarn_path_join(staging->arena, binary->folder, binary->name) : binary->name;
    TarnBuffer bytes = {0};
    bool staged = tarn_file_read(binary->source, BINARY_SIZE_LIMIT, &bytes, error);
    if (staged) {
        staged = (tarn_elf_read_needs(staging->arena, &bytes, &binary->needs, error) &&
                  tarn_elf_set_search_path(&bytes, binary->folder ? ORIGIN : ORIGIN "/" TARN_LIBRARY_FOLDER, error) &&
                  tarn_elf_strip(&bytes, error)) ||
                 tarn_fail_within(error, "%s", binary->source);
        erase_environment_path(&bytes);
    }
    TarnExportPart part = binary->folder ? TARN_EXPORT_LIBRARIES : TARN_EXPORT_PROGRAM;
    const char *file = staged ? tarn_staging_add(staging, path, part, error) : NULL;
    staged = file && tarn_file_save(file, bytes.data, bytes.size, error) &&
             (binary->folder || tarn_file_make_executable(file, error));
    tarn_buffer_free(&bytes);
    return staged;
}

// SDL loads it by name, so no dynamic section tells of it.
static void list_vulkan_loader(TarnArena *arena, Binaries *binaries) {
    Binary loader = {
        .name = TARN_VULKAN_LOADER,
        .source = find_on_search_path(arena, &binaries->items[0], TARN_VULKAN_LOADER),
        .folder = TARN_LIBRARY_FOLDER "/" TARN_FALLBACK_FOLDER,
    };
    tarn_array_push(binaries, loader);
}

static bool add_program(TarnStaging *staging, const char *player, const char *name, TarnError *error) {
    Binaries binaries = {0};
    tarn_array_push(&binaries, (Binary){.name = name, .source = player});
    bool staged = true;
    for (uint32_t index = 0; staged && index < binaries.count; index++) {
        if (binaries.items[index].source) {
            staged = stage_binary(staging, &binaries.items[index], error);
        }
        if (staged) {
            list_needs(staging->arena, &binaries, index);
        }
        if (staged && index == 0) {
            list_vulkan_loader(staging->arena, &binaries);
        }
    }
    tarn_array_free(&binaries);
    return staged && add_driver_hint(staging, error);
}

static const char *add_module(TarnStaging *staging, const char *module, TarnError *error) {
    Binary binary = {.name = MODULE_NAME, .source = module, .folder = TARN_LIBRARY_FOLDER};
    return stage_binary(staging, &binary, error) ? TARN_LIBRARY_FOLDER "/" MODULE_NAME : NULL;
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
    .player = "tarn-player",
    .add_program = add_program,
    .add_module = add_module,
    .add_launcher = add_launcher,
};
