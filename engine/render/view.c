#include "render/view.h"

#include "render/projection.h"

#include <tarn/transform.h>

const char *const tarn_debug_view_names[] = {"none",      "wireframe", "normals",  "albedo", "roughness",
                                             "occlusion", "cascades",  "overdraw", NULL};

TarnView tarn_view_at(TarnVec3 position, TarnQuat rotation) {
    const TarnCamera *lens = TARN_ID(TarnCamera)->type.defaults;
    return (TarnView){.pose = tarn_mat4_compose(position, rotation, tarn_vec3(1, 1, 1)), .lens = *lens};
}

TarnView tarn_view_of_camera(const TarnWorld *world, TarnEntity camera) {
    const TarnCamera *lens = tarn_get(world, camera, TarnCamera);
    if (!lens) {
        lens = TARN_ID(TarnCamera)->type.defaults;
    }
    return (TarnView){.pose = tarn_entity_drawn_matrix(world, camera), .lens = *lens};
}

TarnCamera tarn_view_lens(const TarnView *view) {
    TarnCamera lens = view->lens;
    lens.fov = tarn_clamp(lens.fov, 0.001f, 3.1f);
    lens.size = tarn_clamp(lens.size, 1e-4f, 1e9f);
    lens.near = tarn_clamp(lens.near, lens.projection == TARN_PROJECTION_PERSPECTIVE ? 1e-5f : -1e9f, 1e9f);
    lens.far = tarn_clamp(lens.far, lens.near + fabsf(lens.near) * 0.01f + 1e-4f, 1e12f);
    return lens;
}

TarnRect tarn_view_rect(const TarnView *view, TarnVec2 size) {
    TarnVec4 part = view->lens.viewport;
    float left = roundf(tarn_clamp(part.x, 0, 1) * size.x);
    float top = roundf(tarn_clamp(part.y, 0, 1) * size.y);
    float right = roundf(tarn_clamp(part.x + part.z, 0, 1) * size.x);
    float bottom = roundf(tarn_clamp(part.y + part.w, 0, 1) * size.y);
    return (TarnRect){left, top, tarn_max(right - left, 0), tarn_max(bottom - top, 0)};
}

// Never empty, so that dividing by it is safe.
static TarnRect seen_rect(const TarnView *view, TarnVec2 size) {
    TarnRect rect = tarn_view_rect(view, size);
    return (TarnRect){rect.x, rect.y, tarn_max(rect.width, 1), tarn_max(rect.height, 1)};
}

static float tan_half(float angle) {
    return tarn_sin(angle / 2) / tarn_cos(angle / 2);
}

TarnMat4 tarn_view_matrix(const TarnView *view) {
    TarnVec3 forward = tarn_vec3_normalize(tarn_vec3_scale(tarn_mat4_column(&view->pose, 2), -1));
    if (!(tarn_vec3_length(forward) > 0.5f)) {
        forward = tarn_vec3(0, 0, -1);
    }
    TarnVec3 up = tarn_vec3_normalize(tarn_mat4_column(&view->pose, 1));
    return tarn_look_along(tarn_mat4_column(&view->pose, 3), forward, up);
}

TarnMat4 tarn_view_projection(const TarnView *view, TarnVec2 size) {
    TarnCamera lens = tarn_view_lens(view);
    TarnRect rect = seen_rect(view, size);
    float aspect = rect.width / rect.height;
    if (lens.projection == TARN_PROJECTION_ORTHOGRAPHIC) {
        return tarn_orthographic(lens.size / 2 * aspect, lens.size / 2, lens.near, lens.far);
    }
    return tarn_perspective(tan_half(lens.fov), aspect, lens.near, lens.far);
}

// From view space to the world.
static TarnVec3 turn_back(const TarnMat4 *view_matrix, TarnVec3 v) {
    return tarn_vec3(tarn_vec3_dot(tarn_mat4_column(view_matrix, 0), v),
                     tarn_vec3_dot(tarn_mat4_column(view_matrix, 1), v),
                     tarn_vec3_dot(tarn_mat4_column(view_matrix, 2), v));
}

TarnRay tarn_view_ray(const TarnView *view, TarnVec2 point, TarnVec2 size) {
    TarnCamera lens = tarn_view_lens(view);
    TarnRect rect = seen_rect(view, size);
    TarnMat4 projection = tarn_view_projection(view, size);
    float x = ((point.x - rect.x) / rect.width * 2 - 1) / projection.m[0];
    float y = (1 - (point.y - rect.y) / rect.height * 2) / projection.m[5];
    bool flat = lens.projection == TARN_PROJECTION_ORTHOGRAPHIC;
    TarnVec3 direction = flat ? tarn_vec3(0, 0, -1) : tarn_vec3(x, y, -1);
    TarnVec3 start = flat ? tarn_vec3(x, y, -lens.near) : tarn_vec3_scale(direction, lens.near);
    TarnMat4 matrix = tarn_view_matrix(view);
    return (TarnRay){tarn_vec3_add(tarn_mat4_column(&view->pose, 3), turn_back(&matrix, start)),
                     tarn_vec3_normalize(turn_back(&matrix, direction))};
}

bool tarn_view_project(const TarnView *view, TarnVec3 position, TarnVec2 size, TarnVec2 *point) {
    TarnMat4 matrix = tarn_view_matrix(view);
    TarnMat4 projection = tarn_view_projection(view, size);
    TarnVec3 seen = tarn_mat4_direction(&matrix, tarn_vec3_subtract(position, tarn_mat4_column(&view->pose, 3)));
    TarnVec4 clip = tarn_mat4_vector(&projection, tarn_vec4_from(seen, 1));
    if (!(clip.w > 0) || -seen.z < tarn_min(view->lens.near, 0)) {
        return false;
    }
    TarnRect rect = seen_rect(view, size);
    point->x = rect.x + (clip.x / clip.w + 1) / 2 * rect.width;
    point->y = rect.y + (1 - clip.y / clip.w) / 2 * rect.height;
    return true;
}

void tarn_view_frame(TarnView *view, TarnAabb box, TarnVec2 size) {
    if (tarn_aabb_is_empty(box)) {
        return;
    }
    const float margin = 1.12f;
    TarnVec3 center = tarn_aabb_center(box);
    TarnVec3 half = tarn_vec3_subtract(box.max, center);
    float radius = tarn_max(tarn_vec3_length(half), 1e-4f);
    TarnMat4 matrix = tarn_view_matrix(view);
    TarnRect rect = seen_rect(view, size);
    float aspect = rect.width / rect.height;
    float slope = tan_half(tarn_view_lens(view).fov);
    float distance = radius * 0.5f;
    float half_height = radius * 0.01f;
    for (int corner = 0; corner < 8; corner++) {
        TarnVec3 offset = {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y, corner & 4 ? half.z : -half.z};
        TarnVec3 seen = tarn_mat4_direction(&matrix, offset);
        float reach = tarn_max(fabsf(seen.x) / aspect, fabsf(seen.y)) * margin;
        half_height = tarn_max(half_height, reach);
        distance = tarn_max(distance, seen.z + tarn_max(reach / slope, radius * 0.1f));
    }
    if (view->lens.projection == TARN_PROJECTION_ORTHOGRAPHIC) {
        view->lens.size = half_height * 2;
        distance = radius * 2;
    }
    TarnVec3 eye = tarn_vec3_add(center, turn_back(&matrix, tarn_vec3(0, 0, distance)));
    view->pose.m[12] = eye.x;
    view->pose.m[13] = eye.y;
    view->pose.m[14] = eye.z;
    view->lens.near = tarn_min(view->lens.near, radius * 0.02f);
    view->lens.far = tarn_max(view->lens.far, distance + radius * 2);
}
