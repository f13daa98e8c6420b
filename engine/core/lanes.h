// Four floats in one register, for the loops that run over many things in each frame. Each operation is one that IEEE
// 754 fixes to the bit, so results are the same on every processor.
#pragma once

#include <stdint.h>
#include <string.h>
#include <tarn/math.h>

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

static inline float tarn_lanes_dot(TarnLanes a, TarnLanes b) {
    TarnLanes products = a * b;
    return products[0] + products[1] + products[2] + products[3];
}

// These three are tarn_quat_multiply, tarn_quat_normalize and tarn_quat_slerp.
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
