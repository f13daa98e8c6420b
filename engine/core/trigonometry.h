// What tarn_sin and tarn_cos are made of, for loops that need both.
#pragma once

#include <tarn/math.h>

// Nearly an eighth of a turn.
#define TARN_SMALL_ANGLE 0.78f

// The sine in x and the cosine in y.
TarnVec2 tarn_sin_cos(float angle);

// The same up to an eighth of a turn. Both series run side by side.
static inline TarnVec2 tarn_small_sin_cos(double angle) {
    typedef double Pair __attribute__((vector_size(16)));
    double square = angle * angle;
    Pair sums = 1 - square * (Pair){1.0 / 110, 1.0 / 90};
    sums = 1 - square * (Pair){1.0 / 72, 1.0 / 56} * sums;
    sums = 1 - square * (Pair){1.0 / 42, 1.0 / 30} * sums;
    sums = 1 - square * (Pair){1.0 / 20, 1.0 / 12} * sums;
    sums = 1 - square * (Pair){1.0 / 6, 1.0 / 2} * sums;
    return (TarnVec2){(float)(angle * sums[0]), (float)sums[1]};
}
