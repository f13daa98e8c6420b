// The program's systems, in the order in which they run.
#pragma once

#include <tarn/system.h>

static inline TarnPhase tarn_system_phase(const TarnSystem *system) {
    return system->phase ? system->phase : TARN_PHASE_UPDATE;
}

// Rises when a system comes or goes.
uint64_t tarn_systems_revision(void);
const TarnSystem *const *tarn_systems_in_order(uint32_t *count);
