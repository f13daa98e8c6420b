// Shared modules that are loaded while the program runs.
#pragma once

#include <tarn/base.h>

#define TARN_MODULE_EXTENSION ".so"

typedef struct TarnSharedModule TarnSharedModule;

// Resolves all its symbols and runs its TARN_AT_LOAD functions. It is never unloaded, and opening the same file again
// gives the same module without running them.
TarnSharedModule *tarn_shared_module_open(const char *path, TarnError *error);
bool tarn_shared_module_holds(const TarnSharedModule *module, void (*function)(void));
