#include "core/lanes.h"

// Axes further from square than this count as sheared.
#define SHEAR_TOLERANCE 1e-4f

float tarn_srgb_to_linear(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

float tarn_linear_to_srgb(float value) {
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}

// A quaternion is passed in two registers. Joining them through memory would stall.
typedef double Halves __attribute__((vector_size(16)));

static inline TarnLanes lanes_of(TarnQuat rotation) {
    double low;
    double high;
    memcpy(&low, &rotation.x, sizeof low);
    memcpy(&high, &rotation.z, sizeof high);
    return (TarnLanes)__builtin_shufflevector((Halves){low}, (Halves){high}, 0, 2);
}

static inline TarnQuat quat_of(TarnLanes lanes) {
    return (TarnQuat){lanes[0], lanes[1], lanes[2], lanes[3]};
}

TarnQuat tarn_quat_multiply(TarnQuat a, TarnQuat b) {
    return quat_of(tarn_lanes_quat_multiply(lanes_of(a), lanes_of(b)));
}

TarnQuat tarn_quat_inverse(TarnQuat rotation) {
    return (TarnQuat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

TarnQuat tarn_quat_normalize(TarnQuat rotation) {
    return quat_of(tarn_lanes_quat_normalize(lanes_of(rotation)));
}

TarnQuat tarn_quat_from_axis_angle(TarnVec3 axis, float angle) {
    return quat_of(tarn_lanes_quat_from_axis_angle(axis, angle));
}

TarnQuat tarn_quat_from_euler(TarnVec3 angles) {
    TarnQuat pitch = tarn_quat_from_axis_angle(tarn_vec3(1, 0, 0), angles.x);
    TarnQuat yaw = tarn_quat_from_axis_angle(tarn_vec3(0, 1, 0), angles.y);
    TarnQuat roll = tarn_quat_from_axis_angle(tarn_vec3(0, 0, 1), angles.z);
    return tarn_quat_multiply(yaw, tarn_quat_multiply(pitch, roll));
}

TarnVec3 tarn_quat_to_euler(TarnQuat rotation) {
    TarnMat4 matrix = tarn_mat4_compose(tarn_vec3(0, 0, 0), rotation, tarn_vec3(1, 1, 1));
    const float *m = matrix.m;
    float level = sqrtf(m[8] * m[8] + m[10] * m[10]);
    float pitch = tarn_atan2(-m[9], level);
    // Looking straight up or down, yaw and roll turn about the same axis; yaw takes all of it.
    if (level < 1e-4f) {
        return (TarnVec3){pitch, tarn_atan2(-m[2], m[0]), 0};
    }
    return (TarnVec3){pitch, tarn_atan2(m[8], m[10]), tarn_atan2(m[1], m[5])};
}

static TarnQuat quat_from_axes(TarnVec3 x, TarnVec3 y, TarnVec3 z) {
    TarnQuat rotation;
    if (x.x + y.y + z.z > 0) {
        rotation = (TarnQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    } else if (x.x >= y.y && x.x >= z.z) {
        rotation = (TarnQuat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    } else if (y.y >= z.z) {
        rotation = (TarnQuat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    } else {
        rotation = (TarnQuat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    }
    return tarn_quat_normalize(rotation);
}

static TarnVec3 any_perpendicular(TarnVec3 direction) {
    TarnVec3 other = fabsf(direction.z) < 0.9f ? tarn_vec3(0, 0, -1) : tarn_vec3(0, 1, 0);
    return tarn_vec3_normalize(tarn_vec3_cross(other, direction));
}

TarnQuat tarn_quat_look(TarnVec3 forward, TarnVec3 up) {
    TarnVec3 z = tarn_vec3_normalize(tarn_vec3_scale(forward, -1));
    if (tarn_vec3_dot(z, z) == 0) {
        return TARN_QUAT_IDENTITY;
    }
    TarnVec3 side = tarn_vec3_cross(tarn_vec3_normalize(up), z);
    TarnVec3 x = tarn_vec3_length(side) > 1e-6f ? tarn_vec3_normalize(side) : any_perpendicular(z);
    return quat_from_axes(x, tarn_vec3_cross(z, x), z);
}

TarnQuat tarn_quat_slerp(TarnQuat a, TarnQuat b, float t) {
    return quat_of(tarn_lanes_quat_slerp(lanes_of(a), lanes_of(b), t));
}

TarnVec3 tarn_quat_rotate(TarnQuat rotation, TarnVec3 vector) {
    TarnVec3 axis = {rotation.x, rotation.y, rotation.z};
    TarnVec3 twice = tarn_vec3_scale(tarn_vec3_cross(axis, vector), 2);
    return tarn_vec3_add(tarn_vec3_add(vector, tarn_vec3_scale(twice, rotation.w)), tarn_vec3_cross(axis, twice));
}

TarnMat4 tarn_mat4_compose(TarnVec3 position, TarnQuat rotation, TarnVec3 scale) {
    float x = rotation.x;
    float y = rotation.y;
    float z = rotation.z;
    float w = rotation.w;
    // clang-format off
    return (TarnMat4){{
        (1 - 2 * (y * y + z * z)) * scale.x, 2 * (x * y + z * w) * scale.x, 2 * (x * z - y * w) * scale.x, 0,
        2 * (x * y - z * w) * scale.y, (1 - 2 * (x * x + z * z)) * scale.y, 2 * (y * z + x * w) * scale.y, 0,
        2 * (x * z + y * w) * scale.z, 2 * (y * z - x * w) * scale.z, (1 - 2 * (x * x + y * y)) * scale.z, 0,
        position.x, position.y, position.z, 1,
    }};
    // clang-format on
}

// Gives directions to axes that a scale of zero has flattened.
static void complete_axes(TarnVec3 axes[3]) {
    for (int i = 0; i < 3; i++) {
        if (tarn_vec3_dot(axes[i], axes[i]) > 0) {
            continue;
        }
        TarnVec3 next = axes[(i + 1) % 3];
        TarnVec3 last = axes[(i + 2) % 3];
        axes[i] = tarn_vec3_normalize(tarn_vec3_cross(next, last));
        if (tarn_vec3_dot(axes[i], axes[i]) == 0) {
            axes[i] = any_perpendicular(tarn_vec3_dot(next, next) > 0 ? next : last);
        }
        if (tarn_vec3_dot(axes[i], axes[i]) == 0) {
            axes[i] = tarn_vec3(1, 0, 0);
        }
    }
}

// Averaging a matrix with its inverse transpose converges on the nearest rotation (the polar decomposition).
static void square_axes(TarnVec3 axes[3]) {
    for (int round = 0; round < 24; round++) {
        TarnVec3 normals[3];
        for (int i = 0; i < 3; i++) {
            normals[i] = tarn_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        }
        float volume = tarn_vec3_dot(axes[0], normals[0]);
        if (fabsf(volume) < 1e-12f) {
            return;
        }
        for (int i = 0; i < 3; i++) {
            axes[i] = tarn_vec3_lerp(axes[i], tarn_vec3_scale(normals[i], 1 / volume), 0.5f);
        }
    }
}

bool tarn_mat4_decompose(const TarnMat4 *matrix, TarnVec3 *position, TarnQuat *rotation, TarnVec3 *scale) {
    float lengths[3];
    TarnVec3 axes[3];
    for (int i = 0; i < 3; i++) {
        TarnVec3 column = tarn_mat4_column(matrix, i);
        lengths[i] = tarn_vec3_length(column);
        if (i == 0 && tarn_mat4_determinant(matrix) < 0) {
            lengths[i] = -lengths[i];
        }
        axes[i] =
            lengths[i] != 0 ? tarn_vec3(column.x / lengths[i], column.y / lengths[i], column.z / lengths[i]) : column;
    }
    complete_axes(axes);
    bool is_square = true;
    for (int i = 0; i < 3; i++) {
        is_square = is_square && fabsf(tarn_vec3_dot(axes[i], axes[(i + 1) % 3])) <= SHEAR_TOLERANCE;
    }
    if (!is_square) {
        square_axes(axes);
        for (int i = 0; i < 3; i++) {
            lengths[i] = tarn_vec3_dot(axes[i], tarn_mat4_column(matrix, i));
        }
    }
    *position = tarn_mat4_column(matrix, 3);
    *rotation = quat_from_axes(axes[0], axes[1], axes[2]);
    *scale = tarn_vec3(lengths[0], lengths[1], lengths[2]);
    return is_square;
}

TarnMat4 tarn_mat4_multiply(const TarnMat4 *a, const TarnMat4 *b) {
    TarnMat4 product;
    for (int column = 0; column < 16; column += 4) {
        TarnLanes parts = tarn_lanes_load(b->m + column);
        tarn_lanes_store(product.m + column, tarn_lanes_load(a->m) * parts[0] + tarn_lanes_load(a->m + 4) * parts[1] +
                                                 tarn_lanes_load(a->m + 8) * parts[2] +
                                                 tarn_lanes_load(a->m + 12) * parts[3]);
    }
    return product;
}

// Gauss-Jordan elimination in double precision, since projections are badly conditioned.
bool tarn_mat4_invert(const TarnMat4 *matrix, TarnMat4 *inverse) {
    double rows[4][8] = {{0}};
    for (int i = 0; i < 16; i++) {
        rows[i % 4][i / 4] = matrix->m[i];
    }
    for (int i = 0; i < 4; i++) {
        rows[i][4 + i] = 1;
    }
    *inverse = TARN_MAT4_IDENTITY;
    for (int pivot = 0; pivot < 4; pivot++) {
        int best = pivot;
        for (int row = pivot + 1; row < 4; row++) {
            best = fabs(rows[row][pivot]) > fabs(rows[best][pivot]) ? row : best;
        }
        double divisor = rows[best][pivot];
        if (!(fabs(divisor) > 1e-30)) {
            return false;
        }
        for (int column = 0; column < 8; column++) {
            double value = rows[best][column];
            rows[best][column] = rows[pivot][column];
            rows[pivot][column] = value / divisor;
        }
        for (int row = 0; row < 4; row++) {
            double factor = row == pivot ? 0 : rows[row][pivot];
            for (int column = 0; column < 8; column++) {
                rows[row][column] -= factor * rows[pivot][column];
            }
        }
    }
    for (int i = 0; i < 16; i++) {
        inverse->m[i] = (float)rows[i % 4][4 + i / 4];
    }
    return true;
}

float tarn_mat4_determinant(const TarnMat4 *matrix) {
    return tarn_vec3_dot(tarn_mat4_column(matrix, 0),
                         tarn_vec3_cross(tarn_mat4_column(matrix, 1), tarn_mat4_column(matrix, 2)));
}

TarnVec3 tarn_mat4_direction(const TarnMat4 *matrix, TarnVec3 direction) {
    const float *m = matrix->m;
    return (TarnVec3){
        m[0] * direction.x + m[4] * direction.y + m[8] * direction.z,
        m[1] * direction.x + m[5] * direction.y + m[9] * direction.z,
        m[2] * direction.x + m[6] * direction.y + m[10] * direction.z,
    };
}

TarnVec3 tarn_mat4_point(const TarnMat4 *matrix, TarnVec3 point) {
    return tarn_vec3_add(tarn_mat4_direction(matrix, point), tarn_mat4_column(matrix, 3));
}

TarnVec4 tarn_mat4_vector(const TarnMat4 *matrix, TarnVec4 vector) {
    const float *m = matrix->m;
    float parts[4];
    for (int row = 0; row < 4; row++) {
        parts[row] = m[row] * vector.x + m[4 + row] * vector.y + m[8 + row] * vector.z + m[12 + row] * vector.w;
    }
    return (TarnVec4){parts[0], parts[1], parts[2], parts[3]};
}

TarnAabb tarn_aabb_transform(TarnAabb box, const TarnMat4 *matrix) {
    if (tarn_aabb_is_empty(box)) {
        return box;
    }
    const float lows[] = {box.min.x, box.min.y, box.min.z};
    const float highs[] = {box.max.x, box.max.y, box.max.z};
    TarnLanes least = tarn_lanes_load(matrix->m + 12);
    TarnLanes most = least;
    for (size_t axis = 0; axis < 3; axis++) {
        TarnLanes column = tarn_lanes_load(matrix->m + axis * 4);
        TarnLanes low = column * lows[axis];
        TarnLanes high = column * highs[axis];
        least += tarn_lanes_choose(low < high, low, high);
        most += tarn_lanes_choose(low > high, low, high);
    }
    return (TarnAabb){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}};
}

static bool clip_to_slab(float origin, float direction, float low, float high, float *enter, float *leave) {
    if (direction == 0) {
        return origin >= low && origin <= high;
    }
    float first = (low - origin) / direction;
    float second = (high - origin) / direction;
    *enter = tarn_max(*enter, tarn_min(first, second));
    *leave = tarn_min(*leave, tarn_max(first, second));
    return *enter <= *leave;
}

bool tarn_ray_hits_aabb(TarnRay ray, TarnAabb box, float *distance) {
    float enter = 0;
    float leave = INFINITY;
    bool hits = !tarn_aabb_is_empty(box) &&
                clip_to_slab(ray.origin.x, ray.direction.x, box.min.x, box.max.x, &enter, &leave) &&
                clip_to_slab(ray.origin.y, ray.direction.y, box.min.y, box.max.y, &enter, &leave) &&
                clip_to_slab(ray.origin.z, ray.direction.z, box.min.z, box.max.z, &enter, &leave);
    if (hits && distance) {
        *distance = enter;
    }
    return hits;
}

bool tarn_ray_hits_triangle(TarnRay ray, TarnVec3 a, TarnVec3 b, TarnVec3 c, float *distance) {
    // Without some slack a ray can slip between two triangles along their shared edge.
    const float slack = 1e-5f;
    TarnVec3 first_edge = tarn_vec3_subtract(b, a);
    TarnVec3 second_edge = tarn_vec3_subtract(c, a);
    TarnVec3 across = tarn_vec3_cross(ray.direction, second_edge);
    float volume = tarn_vec3_dot(first_edge, across);
    if (volume == 0) {
        return false;
    }
    TarnVec3 offset = tarn_vec3_subtract(ray.origin, a);
    TarnVec3 along = tarn_vec3_cross(offset, first_edge);
    float u = tarn_vec3_dot(offset, across) / volume;
    float v = tarn_vec3_dot(ray.direction, along) / volume;
    float t = tarn_vec3_dot(second_edge, along) / volume;
    bool hits = u >= -slack && v >= -slack && u + v <= 1 + slack && t >= 0;
    if (hits && distance) {
        *distance = t;
    }
    return hits;
}
