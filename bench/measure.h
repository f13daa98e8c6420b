// Times two ways of doing the same work in turns, so that the machine's noise hits both alike.
#pragma once

#include "core/platform.h"

#include <stdlib.h>

#define MEASURE_MAX_ROUNDS 64

typedef struct Samples {
    double seconds[MEASURE_MAX_ROUNDS];
    int count;
    double started;
} Samples;

static inline void sample_begin(Samples *samples) {
    samples->started = tarn_seconds();
}

static inline void sample_end(Samples *samples) {
    samples->seconds[samples->count++ % MEASURE_MAX_ROUNDS] = tarn_seconds() - samples->started;
}

static inline int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static inline double median(Samples *samples) {
    int count = samples->count < MEASURE_MAX_ROUNDS ? samples->count : MEASURE_MAX_ROUNDS;
    qsort(samples->seconds, (size_t)count, sizeof(double), compare_seconds);
    return samples->seconds[count / 2];
}
