// Vectors, quaternions and matrices. Right-handed, +Y up, forward is -Z; angles are radians.
#pragma once

#include <math.h>
#include <stdbool.h>

#define TARN_PI 3.14159265358979323846f

typedef struct TarnVec2 {
    float x, y;
} TarnVec2;

typedef struct TarnVec3 {
    float x, y, z;
} TarnVec3;

typedef struct TarnVec4 {
    float x, y, z, w;
} TarnVec4;

typedef struct TarnQuat {
    float x, y, z, w;
} TarnQuat;

// Linear, with straight alpha.
typedef struct TarnColor {
    float r, g, b, a;
} TarnColor;

// Column-major: the translation is m[12], m[13], m[14].
typedef struct TarnMat4 {
    float m[16];
} TarnMat4;

typedef struct TarnAabb {
    TarnVec3 min, max;
} TarnAabb;

typedef struct TarnRay {
    TarnVec3 origin, direction;
} TarnRay;

typedef struct TarnRect {
    float x, y, width, height;
} TarnRect;

#define TARN_QUAT_IDENTITY ((TarnQuat){0, 0, 0, 1})
#define TARN_MAT4_IDENTITY ((TarnMat4){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}})
#define TARN_AABB_EMPTY ((TarnAabb){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline float tarn_min(float a, float b) {
    return a < b ? a : b;
}

static inline float tarn_max(float a, float b) {
    return a > b ? a : b;
}

static inline float tarn_clamp(float value, float low, float high) {
    return tarn_min(tarn_max(value, low), high);
}

static inline float tarn_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

static inline float tarn_radians(float degrees) {
    return degrees * (TARN_PI / 180.0f);
}

static inline float tarn_degrees(float radians) {
    return radians * (180.0f / TARN_PI);
}

// Unlike the C library's, these give the same bits on every machine, which replays need.
float tarn_sin(float angle);
float tarn_cos(float angle);
float tarn_atan2(float y, float x);
float tarn_acos(float value);

float tarn_srgb_to_linear(float value);
float tarn_linear_to_srgb(float value);

static inline TarnVec3 tarn_vec3(float x, float y, float z) {
    return (TarnVec3){x, y, z};
}

static inline TarnVec3 tarn_vec3_add(TarnVec3 a, TarnVec3 b) {
    return (TarnVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline TarnVec3 tarn_vec3_subtract(TarnVec3 a, TarnVec3 b) {
    return (TarnVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline TarnVec3 tarn_vec3_multiply(TarnVec3 a, TarnVec3 b) {
    return (TarnVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline TarnVec3 tarn_vec3_scale(TarnVec3 a, float factor) {
    return (TarnVec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float tarn_vec3_dot(TarnVec3 a, TarnVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline TarnVec3 tarn_vec3_cross(TarnVec3 a, TarnVec3 b) {
    return (TarnVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float tarn_vec3_length(TarnVec3 a) {
    return sqrtf(tarn_vec3_dot(a, a));
}

static inline float tarn_vec3_distance(TarnVec3 a, TarnVec3 b) {
    return tarn_vec3_length(tarn_vec3_subtract(a, b));
}

static inline TarnVec3 tarn_vec3_lerp(TarnVec3 a, TarnVec3 b, float t) {
    return (TarnVec3){tarn_lerp(a.x, b.x, t), tarn_lerp(a.y, b.y, t), tarn_lerp(a.z, b.z, t)};
}

static inline TarnVec3 tarn_vec3_min(TarnVec3 a, TarnVec3 b) {
    return (TarnVec3){tarn_min(a.x, b.x), tarn_min(a.y, b.y), tarn_min(a.z, b.z)};
}

static inline TarnVec3 tarn_vec3_max(TarnVec3 a, TarnVec3 b) {
    return (TarnVec3){tarn_max(a.x, b.x), tarn_max(a.y, b.y), tarn_max(a.z, b.z)};
}

// A zero vector stays zero.
static inline TarnVec3 tarn_vec3_normalize(TarnVec3 a) {
    float length = tarn_vec3_length(a);
    return length > 0 ? tarn_vec3_scale(a, 1 / length) : (TarnVec3){0, 0, 0};
}

// The rotation `b`, then `a`.
TarnQuat tarn_quat_multiply(TarnQuat a, TarnQuat b);
TarnQuat tarn_quat_inverse(TarnQuat rotation);
// A zero quaternion becomes the identity.
TarnQuat tarn_quat_normalize(TarnQuat rotation);
TarnQuat tarn_quat_from_axis_angle(TarnVec3 axis, float angle);
// Euler angles turn about Z (roll), then X (pitch), then Y (yaw).
TarnQuat tarn_quat_from_euler(TarnVec3 angles);
TarnVec3 tarn_quat_to_euler(TarnQuat rotation);
// Points -Z along `forward`.
TarnQuat tarn_quat_look(TarnVec3 forward, TarnVec3 up);
TarnQuat tarn_quat_slerp(TarnQuat a, TarnQuat b, float t);
TarnVec3 tarn_quat_rotate(TarnQuat rotation, TarnVec3 vector);

TarnMat4 tarn_mat4_compose(TarnVec3 position, TarnQuat rotation, TarnVec3 scale);
// Returns false if the matrix shears; the results are then the nearest transform. A mirror comes out as negative X
// scale.
bool tarn_mat4_decompose(const TarnMat4 *matrix, TarnVec3 *position, TarnQuat *rotation, TarnVec3 *scale);
TarnMat4 tarn_mat4_multiply(const TarnMat4 *a, const TarnMat4 *b);
// Returns false, and gives the identity, if there is no inverse.
bool tarn_mat4_invert(const TarnMat4 *matrix, TarnMat4 *inverse);
// Of the upper 3x3 part: negative for a mirror.
float tarn_mat4_determinant(const TarnMat4 *matrix);
TarnVec3 tarn_mat4_point(const TarnMat4 *matrix, TarnVec3 point);
TarnVec3 tarn_mat4_direction(const TarnMat4 *matrix, TarnVec3 direction);
TarnVec4 tarn_mat4_vector(const TarnMat4 *matrix, TarnVec4 vector);

// Columns 0 to 2 are the axes; 3 is the position.
static inline TarnVec3 tarn_mat4_column(const TarnMat4 *matrix, int column) {
    return (TarnVec3){matrix->m[column * 4], matrix->m[column * 4 + 1], matrix->m[column * 4 + 2]};
}

static inline bool tarn_aabb_is_empty(TarnAabb box) {
    return !(box.min.x <= box.max.x);
}

static inline TarnAabb tarn_aabb_include(TarnAabb box, TarnVec3 point) {
    return (TarnAabb){tarn_vec3_min(box.min, point), tarn_vec3_max(box.max, point)};
}

static inline TarnAabb tarn_aabb_union(TarnAabb a, TarnAabb b) {
    return (TarnAabb){tarn_vec3_min(a.min, b.min), tarn_vec3_max(a.max, b.max)};
}

static inline TarnVec3 tarn_aabb_center(TarnAabb box) {
    return tarn_vec3_lerp(box.min, box.max, 0.5f);
}

TarnAabb tarn_aabb_transform(TarnAabb box, const TarnMat4 *matrix);

// Distances are in lengths of the ray's direction. A ray that starts in the box hits at 0; triangles have two sides.
bool tarn_ray_hits_aabb(TarnRay ray, TarnAabb box, float *distance);
bool tarn_ray_hits_triangle(TarnRay ray, TarnVec3 a, TarnVec3 b, TarnVec3 c, float *distance);
