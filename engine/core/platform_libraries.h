// The shared libraries that an exported game brings along, and when it takes the system's instead.
#pragma once

#include "core/memory.h"

// Beside the program.
#define TARN_LIBRARY_FOLDER "lib"
// From the folder of an installed program.
#define TARN_INSTALLED_LIBRARY_FOLDER "../lib/tarn"
// Inside either folder: libraries that are used only where the system has none.
#define TARN_FALLBACK_FOLDER "fallback"
#define TARN_VULKAN_LOADER "libvulkan.so.1"
// Beside a game that was exported on a machine with no Vulkan driver: the folder whose software driver it may borrow.
#define TARN_DRIVER_HINT_FILE ".tarn-driver"
// In the build environment.
#define TARN_SOFTWARE_DRIVER "share/vulkan/icd.d/lvp_icd.x86_64.json"

// The folder of the environment that this was built in. An export or a package has /usr in its place.
const char *tarn_environment_prefix(void);
// The program or the shared library that holds the engine.
const char *tarn_engine_file(void);
// Whether its owner may run it.
bool tarn_file_is_executable(const char *path);

// A process holds one C++ runtime, and the graphics driver uses it too: it must be the newer of the game's and the
// system's. Where that is the system's, this starts the program again with it, and does not return. Call it first.
void tarn_prefer_system_libraries(const char *library_folder, char **argv);
// The same for a program that `make install` has put in place. It does nothing for any other.
void tarn_prefer_system_libraries_if_installed(char **argv);

// Of the first of `system_folders` (ended by NULL) that has a C++ runtime: the libraries to load ahead of the game's
// if that one is newer, else NULL.
const char *tarn_newer_system_runtime(TarnArena *arena, const char *library_folder, const char *const *system_folders);
