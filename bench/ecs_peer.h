// The life of bare entities in EnTT.
#pragma once

#include "harness/bench.h"

typedef struct EnttSamples {
    BenchSamples *create;
    BenchSamples *get;
    BenchSamples *toggle;
    BenchSamples *destroy;
    BenchSamples *memory;
} EnttSamples;

// False if the program was built without EnTT. `sum` is that of the positions read, plus the entities left at the end.
bool live_in_entt(uint32_t count, const uint32_t *order, const EnttSamples *samples, double *sum);
