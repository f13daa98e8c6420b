// Small pieces of geometry that the viewport's files share.
#pragma once

#include <stdint.h>
#include <tarn/math.h>

static inline TarnVec3 tarn_unit_axis(uint32_t axis) {
    return tarn_vec3(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
}

static inline float tarn_vec3_part(TarnVec3 vector, uint32_t axis) {
    if (axis == 0) {
        return vector.x;
    }
    return axis == 1 ? vector.y : vector.z;
}

static inline TarnVec3 tarn_vec3_with(TarnVec3 vector, uint32_t axis, float value) {
    return tarn_vec3(axis == 0 ? value : vector.x, axis == 1 ? value : vector.y, axis == 2 ? value : vector.z);
}

static inline TarnVec3 tarn_vec3_along(TarnVec3 origin, TarnVec3 direction, float distance) {
    return tarn_vec3_add(origin, tarn_vec3_scale(direction, distance));
}

// A direction of length 1 at right angles to another.
static inline TarnVec3 tarn_vec3_across(TarnVec3 direction) {
    return tarn_vec3_normalize(tarn_vec3_cross(direction, tarn_unit_axis(fabsf(direction.y) < 0.9f ? 1 : 0)));
}

static inline TarnVec3 tarn_aabb_corner(TarnAabb box, uint32_t corner) {
    return tarn_vec3(corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                     corner & 4 ? box.max.z : box.min.z);
}

static inline TarnVec2 tarn_point_offset(TarnVec2 from, TarnVec2 to) {
    return (TarnVec2){to.x - from.x, to.y - from.y};
}

static inline TarnVec2 tarn_point_along(TarnVec2 origin, TarnVec2 direction, float distance) {
    return (TarnVec2){origin.x + direction.x * distance, origin.y + direction.y * distance};
}

static inline float tarn_point_dot(TarnVec2 a, TarnVec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float tarn_point_cross(TarnVec2 a, TarnVec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float tarn_point_distance(TarnVec2 a, TarnVec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static inline TarnVec2 tarn_point_direction(TarnVec2 from, TarnVec2 to) {
    float length = tarn_max(tarn_point_distance(from, to), 1e-9f);
    return (TarnVec2){(to.x - from.x) / length, (to.y - from.y) / length};
}

static inline float tarn_point_to_segment(TarnVec2 point, TarnVec2 from, TarnVec2 to) {
    TarnVec2 span = tarn_point_offset(from, to);
    float share = tarn_point_dot(tarn_point_offset(from, point), span) / tarn_max(tarn_point_dot(span, span), 1e-9f);
    return tarn_point_distance(point, tarn_point_along(from, span, tarn_clamp(share, 0, 1)));
}

static inline TarnRect tarn_rect_around(TarnVec2 center, float radius) {
    return (TarnRect){center.x - radius, center.y - radius, radius * 2, radius * 2};
}

static inline TarnRect tarn_rect_between(TarnVec2 a, TarnVec2 b) {
    return (TarnRect){tarn_min(a.x, b.x), tarn_min(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

static inline float tarn_snap(float value, float step) {
    return roundf(value / step) * step + 0.0f;
}
