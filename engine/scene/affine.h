// A Transform's matrix and the product of two such, four numbers at a time. The operations and their order are those of
// tarn_mat4_compose and tarn_mat4_multiply, without the terms that are zero.
#pragma once

#include "core/lanes.h"

#include <tarn/transform.h>

typedef struct Affine {
    TarnLanes x;
    TarnLanes y;
    TarnLanes z;
    TarnLanes position;
} Affine;

#define PICK(vector, a, b, c) __builtin_shufflevector(vector, vector, a, b, c, 3)

static inline Affine affine_of_transform(const TarnTransform *transform) {
    TarnLanes q;
    memcpy(&q, &transform->rotation, sizeof q);
    TarnLanes x = PICK(q, 1, 0, 0) * PICK(q, 1, 1, 2) + PICK(q, 2, 2, 1) * PICK(q, 2, 3, 3) * (TarnLanes){1, 1, -1};
    TarnLanes y = PICK(q, 0, 0, 1) * PICK(q, 1, 0, 2) + PICK(q, 2, 2, 0) * PICK(q, 3, 2, 3) * (TarnLanes){-1, 1, 1};
    TarnLanes z = PICK(q, 0, 1, 0) * PICK(q, 2, 2, 0) + PICK(q, 1, 0, 1) * PICK(q, 3, 3, 1) * (TarnLanes){1, -1, 1};
    return (Affine){((TarnLanes){1, 0, 0} + x * (TarnLanes){-2, 2, 2}) * transform->scale.x,
                    ((TarnLanes){0, 1, 0} + y * (TarnLanes){2, -2, 2}) * transform->scale.y,
                    ((TarnLanes){0, 0, 1} + z * (TarnLanes){2, 2, -2}) * transform->scale.z,
                    {transform->position.x, transform->position.y, transform->position.z, 1}};
}

#undef PICK

static inline TarnLanes affine_column(const TarnMat4 *matrix, size_t number) {
    return tarn_lanes_load(matrix->m + number * 4);
}

static inline TarnLanes affine_turn(const TarnMat4 *matrix, TarnLanes vector) {
    return affine_column(matrix, 0) * vector[0] + affine_column(matrix, 1) * vector[1] +
           affine_column(matrix, 2) * vector[2];
}

static inline Affine affine_under(const TarnMat4 *parent, Affine local) {
    return (Affine){affine_turn(parent, local.x), affine_turn(parent, local.y), affine_turn(parent, local.z),
                    affine_turn(parent, local.position) + affine_column(parent, 3)};
}

// Compares bits, so that a NaN does not count as a change in every frame.
static inline bool affine_differs(Affine affine, const TarnMat4 *matrix) {
    typedef uint64_t Bits __attribute__((vector_size(16)));
    Bits changed =
        ((Bits)affine.x ^ (Bits)affine_column(matrix, 0)) | ((Bits)affine.y ^ (Bits)affine_column(matrix, 1)) |
        ((Bits)affine.z ^ (Bits)affine_column(matrix, 2)) | ((Bits)affine.position ^ (Bits)affine_column(matrix, 3));
    return (changed[0] | changed[1]) != 0;
}

static inline void affine_store(TarnMat4 *matrix, Affine affine) {
    memcpy(matrix->m, &affine.x, sizeof affine.x);
    memcpy(matrix->m + 4, &affine.y, sizeof affine.y);
    memcpy(matrix->m + 8, &affine.z, sizeof affine.z);
    memcpy(matrix->m + 12, &affine.position, sizeof affine.position);
}
