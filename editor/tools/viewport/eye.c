#include "tools/viewport/eye.h"

#include "tools/viewport/vectors.h"

enum {
    ELLIPSE_SEGMENTS = 72
};

// Nearer to parallel than this, a pixel of pointer movement would throw things across the level.
static const float least_slope = 0.004f;

TarnEye tarn_eye(const TarnView *view, TarnRect rect) {
    bool orthographic = view->lens.projection == TARN_PROJECTION_ORTHOGRAPHIC;
    float height = orthographic ? view->lens.size : 2 * tanf(view->lens.fov / 2);
    return (TarnEye){
        .rect = rect,
        .position = tarn_mat4_column(&view->pose, 3),
        .right = tarn_vec3_normalize(tarn_mat4_column(&view->pose, 0)),
        .up = tarn_vec3_normalize(tarn_mat4_column(&view->pose, 1)),
        .forward = tarn_vec3_normalize(tarn_vec3_scale(tarn_mat4_column(&view->pose, 2), -1)),
        .orthographic = orthographic,
        .focal = tarn_max(rect.height, 1) / height,
        .near = view->lens.near,
    };
}

float tarn_eye_depth(const TarnEye *eye, TarnVec3 position) {
    return tarn_vec3_dot(tarn_vec3_subtract(position, eye->position), eye->forward);
}

float tarn_eye_unit(const TarnEye *eye, TarnVec3 position) {
    return (eye->orthographic ? 1 : tarn_max(tarn_eye_depth(eye, position), eye->near)) / eye->focal;
}

static TarnVec2 to_screen(const TarnEye *eye, TarnVec3 position) {
    TarnVec3 offset = tarn_vec3_subtract(position, eye->position);
    TarnVec2 seen = {tarn_vec3_dot(offset, eye->right), -tarn_vec3_dot(offset, eye->up)};
    return tarn_point_along(tarn_rect_center(eye->rect), seen, 1 / tarn_eye_unit(eye, position));
}

bool tarn_eye_project(const TarnEye *eye, TarnVec3 position, TarnVec2 *point) {
    *point = to_screen(eye, position);
    return tarn_eye_depth(eye, position) >= eye->near && isfinite(point->x + point->y);
}

TarnRay tarn_eye_ray(const TarnEye *eye, TarnVec2 point) {
    TarnVec2 offset = tarn_point_offset(tarn_rect_center(eye->rect), point);
    TarnVec3 side =
        tarn_vec3_along(tarn_vec3_scale(eye->right, offset.x / eye->focal), eye->up, -offset.y / eye->focal);
    if (eye->orthographic) {
        return (TarnRay){tarn_vec3_along(tarn_vec3_add(eye->position, side), eye->forward, eye->near), eye->forward};
    }
    TarnVec3 direction = tarn_vec3_add(eye->forward, side);
    return (TarnRay){tarn_vec3_along(eye->position, direction, eye->near), tarn_vec3_normalize(direction)};
}

TarnVec3 tarn_eye_direction(const TarnEye *eye, TarnVec3 position) {
    return eye->orthographic ? eye->forward : tarn_vec3_normalize(tarn_vec3_subtract(position, eye->position));
}

bool tarn_eye_on_plane(const TarnEye *eye, TarnVec2 point, TarnVec3 origin, TarnVec3 normal, TarnVec3 *position) {
    TarnRay ray = tarn_eye_ray(eye, point);
    float slope = tarn_vec3_dot(ray.direction, normal);
    if (fabsf(slope) < least_slope) {
        return false;
    }
    float distance = tarn_vec3_dot(tarn_vec3_subtract(origin, ray.origin), normal) / slope;
    TarnVec3 hit = tarn_vec3_along(ray.origin, ray.direction, distance);
    // A long ray ends beside the plane by rounding.
    *position = tarn_vec3_along(hit, normal, tarn_vec3_dot(tarn_vec3_subtract(origin, hit), normal));
    return distance >= 0;
}

bool tarn_eye_on_line(const TarnEye *eye, TarnVec2 point, TarnVec3 origin, TarnVec3 direction, float *distance) {
    TarnVec2 start;
    if (!tarn_eye_project(eye, origin, &start)) {
        return false;
    }
    // The line's picture is start + speed * d / (1 + recession * d).
    float unit = tarn_eye_unit(eye, origin);
    float recession = eye->orthographic ? 0 : tarn_vec3_dot(direction, eye->forward) / tarn_eye_depth(eye, origin);
    TarnVec2 across = {tarn_vec3_dot(direction, eye->right) / unit, -tarn_vec3_dot(direction, eye->up) / unit};
    TarnVec2 speed = tarn_point_along(across, tarn_point_offset(tarn_rect_center(eye->rect), start), -recession);
    float speed_squared = tarn_point_dot(speed, speed);
    if (!(sqrtf(speed_squared) * unit > least_slope * tarn_vec3_length(direction))) {
        return false;
    }
    float seen = tarn_point_dot(tarn_point_offset(start, point), speed) / speed_squared;
    float before_horizon = 1 - seen * recession;
    if (before_horizon < 0.02f) {
        return false;
    }
    *distance = seen / before_horizon;
    return true;
}

bool tarn_eye_outline(const TarnEye *eye, TarnAabb box, const TarnMat4 *matrix, TarnRect *rect) {
    TarnVec2 low = {INFINITY, INFINITY};
    TarnVec2 high = {-INFINITY, -INFINITY};
    for (uint32_t corner = 0; corner < 8; corner++) {
        TarnVec2 point;
        if (!tarn_eye_project(eye, tarn_mat4_point(matrix, tarn_aabb_corner(box, corner)), &point)) {
            return false;
        }
        low = (TarnVec2){tarn_min(low.x, point.x), tarn_min(low.y, point.y)};
        high = (TarnVec2){tarn_max(high.x, point.x), tarn_max(high.y, point.y)};
    }
    *rect = tarn_rect_between(low, high);
    return true;
}

bool tarn_eye_reaches(const TarnEye *eye, TarnAabb box, const TarnMat4 *matrix) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        if (tarn_eye_depth(eye, tarn_mat4_point(matrix, tarn_aabb_corner(box, corner))) >= eye->near) {
            return true;
        }
    }
    return false;
}

// Narrows a range of a segment to where `start + rate * t` is not negative.
static void keep_positive(float start, float rate, float range[2]) {
    if (rate > 0) {
        range[0] = tarn_max(range[0], -start / rate);
    } else if (rate < 0) {
        range[1] = tarn_min(range[1], -start / rate);
    } else if (start < 0) {
        range[1] = -1;
    }
}

void tarn_eye_draw_line(const TarnEye *eye, TarnDrawList *list, TarnVec3 from, TarnVec3 to, float thickness,
                        TarnRgba color) {
    float range[2] = {0, 1};
    float depth = tarn_eye_depth(eye, from);
    keep_positive(depth - eye->near, tarn_eye_depth(eye, to) - depth, range);
    if (!(range[0] < range[1])) {
        return;
    }
    TarnVec2 start = to_screen(eye, tarn_vec3_lerp(from, to, range[0]));
    TarnVec2 span = tarn_point_offset(start, to_screen(eye, tarn_vec3_lerp(from, to, range[1])));
    TarnRect rect = tarn_rect_inset(eye->rect, -8, -8);
    float seen[2] = {0, 1};
    keep_positive(start.x - rect.x, span.x, seen);
    keep_positive(rect.x + rect.width - start.x, -span.x, seen);
    keep_positive(start.y - rect.y, span.y, seen);
    keep_positive(rect.y + rect.height - start.y, -span.y, seen);
    if (seen[0] < seen[1] && isfinite(span.x + span.y)) {
        tarn_draw_line(list, tarn_point_along(start, span, seen[0]), tarn_point_along(start, span, seen[1]), thickness,
                       color);
    }
}

void tarn_eye_draw_ellipse(const TarnEye *eye, TarnDrawList *list, TarnVec3 center, TarnVec3 x, TarnVec3 y,
                           float thickness, TarnRgba color) {
    TarnVec3 positions[ELLIPSE_SEGMENTS];
    TarnVec2 points[ELLIPSE_SEGMENTS];
    TarnRect around = tarn_rect_inset(eye->rect, -eye->rect.width, -eye->rect.height);
    bool whole = true;
    for (uint32_t i = 0; i < ELLIPSE_SEGMENTS; i++) {
        float angle = (float)i * (2 * TARN_PI / ELLIPSE_SEGMENTS);
        positions[i] = tarn_vec3_along(tarn_vec3_along(center, x, cosf(angle)), y, sinf(angle));
        whole = whole && tarn_eye_project(eye, positions[i], &points[i]) && tarn_rect_contains(around, points[i]);
    }
    if (whole) {
        tarn_draw_polyline(list, points, ELLIPSE_SEGMENTS, true, thickness, color);
        return;
    }
    for (uint32_t i = 0; i < ELLIPSE_SEGMENTS; i++) {
        tarn_eye_draw_line(eye, list, positions[i], positions[(i + 1) % ELLIPSE_SEGMENTS], thickness, color);
    }
}

void tarn_eye_draw_box(const TarnEye *eye, TarnDrawList *list, TarnAabb box, const TarnMat4 *matrix, float thickness,
                       TarnRgba color) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                tarn_eye_draw_line(eye, list, tarn_mat4_point(matrix, tarn_aabb_corner(box, corner)),
                                   tarn_mat4_point(matrix, tarn_aabb_corner(box, corner | bit)), thickness, color);
            }
        }
    }
}
