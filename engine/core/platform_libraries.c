#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "core/platform_libraries.h"

#include "core/path.h"
#include "core/platform.h"

#include <SDL3/SDL_hints.h>
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define CXX_RUNTIME "libstdc++.so.6"
#define UNWINDER "libgcc_s.so.1"
#define VERSION_PREFIX "GLIBCXX_3.4."
// Set for the second start. It holds LD_PRELOAD as it was.
#define RESTARTED_VARIABLE "TARN_OUTER_PRELOAD"

const char *tarn_environment_prefix(void) {
    return TARN_ENVIRONMENT_PREFIX;
}

const char *tarn_engine_file(void) {
    Dl_info place;
    return dladdr(tarn_environment_prefix(), &place) && place.dli_fname[0] == '/' ? place.dli_fname
                                                                                  : tarn_program_path();
}

bool tarn_file_is_executable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IXUSR);
}

static uint32_t newest_version_in(const char *bytes, size_t size) {
    const char *end = bytes + size;
    uint32_t newest = 0;
    for (const char *at = bytes; (at = memmem(at, (size_t)(end - at), VERSION_PREFIX, strlen(VERSION_PREFIX)));) {
        uint32_t version = 0;
        for (at += strlen(VERSION_PREFIX); at < end && *at >= '0' && *at <= '9'; at++) {
            version = version * 10 + (uint32_t)(*at - '0');
        }
        newest = version > newest ? version : newest;
    }
    return newest;
}

// The highest N among the library's symbol versions GLIBCXX_3.4.N; 0 unless it is a 64-bit library.
static uint32_t runtime_version(const char *path) {
    size_t size = tarn_file_info(path).size;
    int file = size > EI_NIDENT ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return 0;
    }
    char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED) {
        return 0;
    }
    bool fits = memcmp(bytes, ELFMAG, SELFMAG) == 0 && bytes[EI_CLASS] == ELFCLASS64;
    uint32_t version = fits ? newest_version_in(bytes, size) : 0;
    munmap(bytes, size);
    return version;
}

const char *tarn_newer_system_runtime(TarnArena *arena, const char *library_folder, const char *const *system_folders) {
    uint32_t own = runtime_version(tarn_path_join(arena, library_folder, CXX_RUNTIME));
    for (const char *const *folder = system_folders; own > 0 && *folder; folder++) {
        const char *runtime = tarn_path_join(arena, *folder, CXX_RUNTIME);
        uint32_t version = runtime_version(runtime);
        if (version > own) {
            const char *unwinder = tarn_path_join(arena, *folder, UNWINDER);
            bool has_unwinder = tarn_file_info(unwinder).kind == TARN_FILE_REGULAR;
            return has_unwinder ? tarn_arena_format(arena, "%s:%s", runtime, unwinder) : runtime;
        }
        if (version > 0) {
            break;
        }
    }
    return NULL;
}

static void restart_with_newer_runtime(TarnArena *arena, const char *library_folder, char **argv) {
    static const char *const system_folders[] = {"/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib", NULL};
    const char *runtime = tarn_newer_system_runtime(arena, library_folder, system_folders);
    if (runtime) {
        const char *outer = getenv("LD_PRELOAD");
        outer = tarn_arena_text(arena, outer ? outer : "");
        setenv(RESTARTED_VARIABLE, outer, 1);
        setenv("LD_PRELOAD", outer[0] ? tarn_arena_format(arena, "%s:%s", outer, runtime) : runtime, 1);
        execv(tarn_program_path(), argv);
    }
}

// Programs that the game starts must not inherit the change.
static void restore_preload(void) {
    const char *outer = getenv(RESTARTED_VARIABLE);
    if (!outer) {
        return;
    }
    if (outer[0]) {
        setenv("LD_PRELOAD", outer, 1);
    } else {
        unsetenv("LD_PRELOAD");
    }
    unsetenv(RESTARTED_VARIABLE);
}

static void offer_vulkan_loader(TarnArena *arena, const char *library_folder) {
    void *system_loader = dlopen(TARN_VULKAN_LOADER, RTLD_LAZY | RTLD_LOCAL);
    if (system_loader) {
        dlclose(system_loader);
        return;
    }
    const char *own = tarn_path_join(arena, library_folder, TARN_FALLBACK_FOLDER "/" TARN_VULKAN_LOADER);
    if (tarn_file_info(own).kind == TARN_FILE_REGULAR) {
        SDL_SetHint(SDL_HINT_VULKAN_LIBRARY, own);
    }
}

void tarn_prefer_system_libraries(const char *library_folder, char **argv) {
    TarnArena arena = {0};
    if (!getenv(RESTARTED_VARIABLE)) {
        restart_with_newer_runtime(&arena, library_folder, argv);
    }
    restore_preload();
    offer_vulkan_loader(&arena, library_folder);
    tarn_arena_free(&arena);
}

void tarn_prefer_system_libraries_if_installed(char **argv) {
    TarnArena arena = {0};
    const char *folder =
        tarn_path_join(&arena, tarn_path_directory(&arena, tarn_program_path()), TARN_INSTALLED_LIBRARY_FOLDER);
    if (tarn_file_info(folder).kind == TARN_FILE_DIRECTORY) {
        tarn_prefer_system_libraries(folder, argv);
    }
    tarn_arena_free(&arena);
}

#ifdef __SANITIZE_ADDRESS__
// Unloading a library hides its globals from the leak checker, which then blames the program for all that they held,
// with no names to suppress it by. So under the sanitizers the graphics driver and X11 stay loaded.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}
#endif
