// The game's C module: its components, systems and presets, which come and go together.
#pragma once

#include <tarn/base.h>

typedef struct TarnNativeModule TarnNativeModule;

// Loads the file and notes what it declares, with no effect on the program yet. Its code and constants stay in memory
// for good, since values such as asset references may point at its literals.
TarnNativeModule *tarn_native_module_open(const char *path, TarnError *error);
// Makes it the program's one game module in place of the last; NULL leaves none. Values are carried over as
// tarn_components_reload does it, and under the same rules. A clash or a malformed table fails it, and changes nothing.
bool tarn_native_module_use(TarnNativeModule *module, TarnError *error);
TarnNativeModule *tarn_native_module_in_use(void);

uint32_t tarn_native_module_component_count(const TarnNativeModule *module);
uint32_t tarn_native_module_system_count(const TarnNativeModule *module);
