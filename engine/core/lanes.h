// Four floats in one register, for the loops that run over many things in each frame. Each operation is one that IEEE
// 754 fixes to the bit, so results are the same on every processor.
#pragma once

#include "core/trigonometry.h"

#include <stdint.h>
#include <string.h>

typedef float TarnLanes __attribute__((vector_size(16)));
typedef int32_t TarnLaneBits __attribute__((vector_size(16)));

#define TARN_SHUFFLE(lanes, a, b, c, d) __builtin_shufflevector(lanes, lanes, a, b, c, d)

static inline TarnLanes tarn_lanes_load(const void *floats) {
    TarnLanes lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

static inline void tarn_lanes_store(void *floats, TarnLanes lanes) {
    memcpy(floats, &lanes, sizeof lanes);
}

static inline TarnLanes tarn_lanes_choose(TarnLaneBits takes_first, TarnLanes first, TarnLanes second) {
    return (TarnLanes)(((TarnLaneBits)first & takes_first) | ((TarnLaneBits)second & ~takes_first));
}

// Turns four things into their four members, or back.
static inline void tarn_lanes_transpose(TarnLanes rows[4]) {
    TarnLanes low = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    TarnLanes high = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    TarnLanes other_low = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    TarnLanes other_high = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = __builtin_shufflevector(low, other_low, 0, 1, 4, 5);
    rows[1] = __builtin_shufflevector(low, other_low, 2, 3, 6, 7);
    rows[2] = __builtin_shufflevector(high, other_high, 0, 1, 4, 5);
    rows[3] = __builtin_shufflevector(high, other_high, 2, 3, 6, 7);
}

static inline bool tarn_lanes_all(TarnLaneBits truths) {
    uint64_t halves[2];
    memcpy(halves, &truths, sizeof halves);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

static inline TarnLanes tarn_lanes_sqrt(TarnLanes lanes) {
    return (TarnLanes){sqrtf(lanes[0]), sqrtf(lanes[1]), sqrtf(lanes[2]), sqrtf(lanes[3])};
}

static inline float tarn_lanes_dot(TarnLanes a, TarnLanes b) {
    TarnLanes products = a * b;
    return products[0] + products[1] + products[2] + products[3];
}

// These four are the tarn_quat_ functions of the same names.
static inline TarnLanes tarn_lanes_quat_from_axis_angle(TarnVec3 axis, float angle) {
    float length = tarn_vec3_length(axis);
    if (!(length > 0)) {
        return (TarnLanes){0, 0, 0, 1};
    }
    TarnVec2 half = fabsf(angle / 2) < TARN_SMALL_ANGLE ? tarn_small_sin_cos(angle / 2) : tarn_sin_cos(angle / 2);
    float factor = half.x / length;
    return (TarnLanes){axis.x, axis.y, axis.z, 1} * (TarnLanes){factor, factor, factor, half.y};
}

static inline TarnLanes tarn_lanes_quat_multiply(TarnLanes a, TarnLanes b) {
    return a[3] * b + a[0] * (TARN_SHUFFLE(b, 3, 2, 1, 0) * (TarnLanes){1, -1, 1, -1}) +
           a[1] * (TARN_SHUFFLE(b, 2, 3, 0, 1) * (TarnLanes){1, 1, -1, -1}) +
           a[2] * (TARN_SHUFFLE(b, 1, 0, 3, 2) * (TarnLanes){-1, 1, 1, -1});
}

static inline TarnLanes tarn_lanes_quat_normalize(TarnLanes rotation) {
    float length = sqrtf(tarn_lanes_dot(rotation, rotation));
    return length > 0 && length < INFINITY ? rotation / length : (TarnLanes){0, 0, 0, 1};
}

static inline TarnLanes tarn_lanes_quat_slerp(TarnLanes a, TarnLanes b, float t) {
    float cosine = tarn_lanes_dot(a, b);
    float nearness = fabsf(cosine);
    TarnLanes shares = {1 - t, t};
    if (nearness < 0.9995f && nearness > 0.9f && t >= 0 && t <= 1) {
        // Neighbouring keys and steps are close, and there sin(t x) / sin(x) is a short series in cos(x) - 1.
        TarnLanes squares = shares * shares;
        float gap = nearness - 1;
        TarnLanes sum = 1 + (squares - 16) * (gap * (1.0f / 36));
        sum = 1 + (squares - 9) * (gap * (1.0f / 21)) * sum;
        sum = 1 + (squares - 4) * (gap * (1.0f / 10)) * sum;
        shares *= 1 + (squares - 1) * (gap * (1.0f / 3)) * sum;
    } else if (nearness < 0.9995f) {
        float angle = tarn_acos(nearness);
        shares = (TarnLanes){tarn_sin(shares[0] * angle), tarn_sin(t * angle)};
    }
    return tarn_lanes_quat_normalize(a * shares[0] + b * (cosine < 0 ? -shares[1] : shares[1]));
}
