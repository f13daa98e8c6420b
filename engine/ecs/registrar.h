// Takes what a module registers as it loads, so that all of it can be checked before any of it counts.
#pragma once

#include <tarn/system.h>

typedef struct TarnPreset TarnPreset;
typedef struct TarnGuiFunction TarnGuiFunction;

typedef struct TarnRegistrar {
    TARN_ARRAY(TarnComponent *) components;
    TARN_ARRAY(const TarnSystem *) systems;
    TARN_ARRAY(const TarnPreset *) presets;
    TARN_ARRAY(const TarnGuiFunction *) gui_functions;
} TarnRegistrar;

// While one is set, the register functions add to it and do nothing else. For the main thread.
void tarn_registrar_set(TarnRegistrar *registrar);
TarnRegistrar *tarn_registrar(void);
