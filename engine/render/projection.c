#include "render/projection.h"

#include "core/lanes.h"

TarnMat4 tarn_perspective(float tan_half_fov, float aspect, float near, float far) {
    TarnMat4 result = {{0}};
    result.m[0] = 1 / (tan_half_fov * aspect);
    result.m[5] = 1 / tan_half_fov;
    result.m[10] = near / (far - near);
    result.m[11] = -1;
    result.m[14] = far * result.m[10];
    return result;
}

TarnMat4 tarn_orthographic(float half_width, float half_height, float near, float far) {
    TarnMat4 result = TARN_MAT4_IDENTITY;
    result.m[0] = 1 / half_width;
    result.m[5] = 1 / half_height;
    result.m[10] = 1 / (far - near);
    result.m[14] = far / (far - near);
    return result;
}

TarnMat4 tarn_look_along(TarnVec3 eye, TarnVec3 forward, TarnVec3 up) {
    TarnVec3 right = tarn_vec3_cross(forward, up);
    if (!(tarn_vec3_length(right) > 1e-3f)) {
        right = tarn_vec3_cross(forward, fabsf(forward.z) < 0.9f ? tarn_vec3(0, 0, -1) : tarn_vec3(0, 1, 0));
    }
    right = tarn_vec3_normalize(right);
    TarnVec3 axes[3] = {right, tarn_vec3_cross(right, forward), tarn_vec3_scale(forward, -1)};
    TarnMat4 result = TARN_MAT4_IDENTITY;
    for (int row = 0; row < 3; row++) {
        result.m[row] = axes[row].x;
        result.m[4 + row] = axes[row].y;
        result.m[8 + row] = axes[row].z;
        result.m[12 + row] = -tarn_vec3_dot(axes[row], eye);
    }
    return result;
}

TarnFrustum tarn_frustum(const TarnMat4 *view_projection) {
    // Each plane is one row of the matrix, with a sign, plus so much of the last row.
    static const struct {
        int row;
        float sign;
        float last;
    } sides[6] = {{0, 1, 1}, {0, -1, 1}, {1, 1, 1}, {1, -1, 1}, {2, 1, 0}, {2, -1, 1}};

    const float *m = view_projection->m;
    TarnFrustum frustum;
    for (int side = 0; side < 6; side++) {
        float plane[4];
        for (int column = 0; column < 4; column++) {
            plane[column] = sides[side].sign * m[column * 4 + sides[side].row] + sides[side].last * m[column * 4 + 3];
        }
        float length = tarn_vec3_length(tarn_vec3(plane[0], plane[1], plane[2]));
        float scale = length > 0 ? 1 / length : 0;
        frustum.planes[side] = (TarnVec4){plane[0] * scale, plane[1] * scale, plane[2] * scale, plane[3] * scale};
    }
    return frustum;
}

// Of four planes, one in each lane.
static inline TarnLanes distances(const TarnVec4 *planes, TarnVec3 point) {
    TarnLanes parts[4];
    memcpy(parts, planes, sizeof parts);
    tarn_lanes_transpose(parts);
    return parts[0] * point.x + parts[1] * point.y + parts[2] * point.z + parts[3];
}

bool tarn_frustum_sees_sphere(const TarnFrustum *frustum, TarnVec3 center, float radius) {
    TarnLaneBits inside =
        (distances(frustum->planes, center) >= -radius) & (distances(frustum->planes + 2, center) >= -radius);
    return tarn_lanes_all(inside);
}
