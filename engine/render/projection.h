// Projection matrices, all with reversed depth, and the volumes that they see.
#pragma once

#include <tarn/math.h>

TarnMat4 tarn_perspective(float tan_half_fov, float aspect, float near, float far);
TarnMat4 tarn_orthographic(float half_width, float half_height, float near, float far);
// World to view space for an eye that looks along `forward`, which has length 1.
TarnMat4 tarn_look_along(TarnVec3 eye, TarnVec3 forward, TarnVec3 up);

// A point is inside where dot(plane.xyz, point) + plane.w >= 0 for all six. The near plane is the last.
typedef struct TarnFrustum {
    TarnVec4 planes[6];
} TarnFrustum;

TarnFrustum tarn_frustum(const TarnMat4 *view_projection);
bool tarn_frustum_sees_sphere(const TarnFrustum *frustum, TarnVec3 center, float radius);

static inline TarnVec4 tarn_vec4_from(TarnVec3 xyz, float w) {
    return (TarnVec4){xyz.x, xyz.y, xyz.z, w};
}

static inline TarnVec4 tarn_vec4_from_color(TarnColor color, float scale, float w) {
    return (TarnVec4){color.r * scale, color.g * scale, color.b * scale, w};
}
