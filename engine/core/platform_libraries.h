// The shared libraries that an exported game brings along, and when it takes the system's instead.
#pragma once

#include "core/memory.h"

// Beside the program.
#define TARN_LIBRARY_FOLDER "lib"
// Inside that folder: libraries that are used only where the system has none.
#define TARN_FALLBACK_FOLDER "fallback"
#define TARN_VULKAN_LOADER "libvulkan.so.1"
// Beside a game that was exported on a machine with no Vulkan driver: the folder whose software driver it may borrow.
#define TARN_DRIVER_HINT_FILE ".tarn-driver"

// A process holds one C++ runtime, and the graphics driver uses it too: it must be the newer of the game's and the
// system's. Where that is the system's, this starts the program again with it, and does not return. Call it first.
void tarn_prefer_system_libraries(const char *library_folder, char **argv);

// Of the first of `system_folders` (ended by NULL) that has a C++ runtime: the libraries to load ahead of the game's
// if that one is newer, else NULL.
const char *tarn_newer_system_runtime(TarnArena *arena, const char *library_folder, const char *const *system_folders);
