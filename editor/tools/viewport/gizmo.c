#include "tools/viewport/gizmo.h"

#include "asset/assets.h"
#include "command/visibility.h"
#include "ecs/module.h"
#include "tools/viewport/picking.h"
#include "tools/viewport/vectors.h"

#define GRAB_REACH 7.0f
#define CENTER_RADIUS 10.0f
#define VERTEX_REACH 48.0f

static const char *const axis_ids[] = {"x", "y", "z"};
static const char *const plane_ids[] = {"yz", "xz", "xy"};

static float ramp(float value, float from, float to) {
    return tarn_clamp((value - from) / (to - from), 0, 1);
}

TarnVec3 tarn_gizmo_axis(const TarnGizmo *gizmo, uint32_t axis) {
    return tarn_quat_rotate(gizmo->rotation, tarn_unit_axis(axis % 3));
}

static void add_point(TarnHandle *handle, const TarnEye *eye, TarnVec3 position) {
    if (!tarn_eye_project(eye, position, &handle->points[handle->point_count++])) {
        handle->opacity = 0;
    }
}

static void add_handle(TarnGizmo *gizmo, const TarnHandle *handle) {
    if (handle->opacity > 0.25f) {
        gizmo->handles[gizmo->handle_count++] = *handle;
    }
}

static void add_axis(TarnGizmo *gizmo, const TarnEye *eye, uint32_t axis) {
    TarnHandle handle = {
        .id = axis_ids[axis], .kind = TARN_HANDLE_AXIS, .axis = axis, .direction = tarn_gizmo_axis(gizmo, axis)};
    float across = tarn_vec3_length(tarn_vec3_cross(handle.direction, tarn_eye_direction(eye, gizmo->origin)));
    handle.opacity = ramp(across, 0.14f, 0.28f);
    add_point(&handle, eye, tarn_vec3_along(gizmo->origin, handle.direction, gizmo->size * 0.14f));
    add_point(&handle, eye, tarn_vec3_along(gizmo->origin, handle.direction, gizmo->size));
    add_handle(gizmo, &handle);
}

static void add_plane(TarnGizmo *gizmo, const TarnEye *eye, uint32_t axis) {
    static const TarnVec2 corners[] = {{0.24f, 0.24f}, {0.46f, 0.24f}, {0.46f, 0.46f}, {0.24f, 0.46f}};
    TarnHandle handle = {
        .id = plane_ids[axis], .kind = TARN_HANDLE_PLANE, .axis = axis, .direction = tarn_gizmo_axis(gizmo, axis)};
    TarnVec3 sight = tarn_eye_direction(eye, gizmo->origin);
    handle.opacity = ramp(fabsf(tarn_vec3_dot(handle.direction, sight)), 0.1f, 0.25f);
    // In the quarter that faces the eye, where the three do not cover each other.
    TarnVec3 sides[2];
    for (uint32_t i = 0; i < 2; i++) {
        TarnVec3 side = tarn_gizmo_axis(gizmo, axis + 1 + i);
        sides[i] = tarn_vec3_scale(side, tarn_vec3_dot(side, sight) > 0.01f ? -gizmo->size : gizmo->size);
    }
    for (uint32_t i = 0; i < 4; i++) {
        add_point(&handle, eye,
                  tarn_vec3_along(tarn_vec3_along(gizmo->origin, sides[0], corners[i].x), sides[1], corners[i].y));
    }
    add_handle(gizmo, &handle);
}

// The half that faces the eye, which closes as the ring turns flat to it.
static void add_ring(TarnGizmo *gizmo, const TarnEye *eye, uint32_t axis) {
    TarnHandle handle = {.id = axis_ids[axis],
                         .kind = TARN_HANDLE_RING,
                         .axis = axis,
                         .direction = tarn_gizmo_axis(gizmo, axis),
                         .opacity = 1};
    TarnVec3 back = tarn_vec3_scale(tarn_eye_direction(eye, gizmo->origin), -1);
    float facing = tarn_vec3_dot(handle.direction, back);
    TarnVec3 front = fabsf(facing) > 0.999f ? tarn_gizmo_axis(gizmo, axis + 1)
                                            : tarn_vec3_normalize(tarn_vec3_along(back, handle.direction, -facing));
    TarnVec3 side = tarn_vec3_cross(handle.direction, front);
    float half = tarn_lerp(TARN_PI / 2, TARN_PI, ramp(fabsf(facing), 0.88f, 0.98f));
    float radius = gizmo->size * TARN_GIZMO_RING;
    for (uint32_t i = 0; i < TARN_HANDLE_POINTS; i++) {
        float angle = tarn_lerp(-half, half, (float)i / (TARN_HANDLE_POINTS - 1));
        add_point(
            &handle, eye,
            tarn_vec3_along(tarn_vec3_along(gizmo->origin, front, radius * cosf(angle)), side, radius * sinf(angle)));
    }
    add_handle(gizmo, &handle);
}

static void add_facing(TarnGizmo *gizmo, const TarnEye *eye, const char *id, TarnHandleKind kind) {
    TarnHandle handle = {.id = id, .kind = kind, .direction = tarn_vec3_scale(eye->forward, -1), .opacity = 1};
    bool is_ring = kind == TARN_HANDLE_VIEW_RING;
    handle.point_count = is_ring ? TARN_HANDLE_POINTS : 1;
    for (uint32_t i = 0; i < handle.point_count; i++) {
        float angle = 2 * TARN_PI * (float)i / (TARN_HANDLE_POINTS - 1);
        handle.points[i] = tarn_point_along(gizmo->center, (TarnVec2){cosf(angle), sinf(angle)},
                                            is_ring ? TARN_GIZMO_SIZE * 1.08f : 0);
    }
    add_handle(gizmo, &handle);
}

static bool place(TarnGizmo *gizmo, const TarnEye *eye) {
    gizmo->handle_count = 0;
    gizmo->size = TARN_GIZMO_SIZE * tarn_eye_unit(eye, gizmo->origin);
    return tarn_eye_project(eye, gizmo->origin, &gizmo->center) &&
           tarn_rect_contains(tarn_rect_inset(eye->rect, -2 * TARN_GIZMO_SIZE, -2 * TARN_GIZMO_SIZE), gizmo->center);
}

void tarn_gizmo_lay_out(TarnGizmo *gizmo, const TarnEye *eye) {
    if (!place(gizmo, eye)) {
        return;
    }
    if (gizmo->tool == TARN_VIEWPORT_ROTATE) {
        add_facing(gizmo, eye, "view", TARN_HANDLE_VIEW_RING);
        for (uint32_t axis = 0; axis < 3; axis++) {
            add_ring(gizmo, eye, axis);
        }
        return;
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        add_plane(gizmo, eye, axis);
    }
    uint32_t first = gizmo->handle_count;
    for (uint32_t axis = 0; axis < 3; axis++) {
        add_axis(gizmo, eye, axis);
        for (uint32_t i = gizmo->handle_count; i > first + 1; i--) {
            TarnHandle *pair = &gizmo->handles[i - 2];
            if (tarn_vec3_dot(tarn_vec3_subtract(pair[1].direction, pair[0].direction), eye->forward) > 0) {
                TarnHandle nearer = pair[0];
                pair[0] = pair[1];
                pair[1] = nearer;
            }
        }
    }
    add_facing(gizmo, eye, "center", TARN_HANDLE_CENTER);
}

// Bounds cost the size of the selection, so they are kept until something changes.
static TarnVec3 selection_center(TarnViewport *viewport) {
    TarnEditor *editor = viewport->editor;
    uint32_t locked_count;
    tarn_editor_locked(editor, &locked_count);
    const uint64_t state[] = {tarn_editor_world_serial(editor),
                              tarn_world_structure_revision(viewport->world),
                              locked_count,
                              tarn_world_revision(viewport->world),
                              tarn_editor_selection_revision(editor),
                              tarn_assets_version(tarn_editor_assets(editor))};
    TarnId key = tarn_hash_bytes(state, sizeof(state));
    if (!tarn_id_equal(key, viewport->center_key)) {
        TarnEntityList targets = tarn_selection_targets(editor);
        viewport->center = tarn_aabb_center(tarn_targets_bounds(viewport->world, targets.items, targets.count));
        viewport->center_key = key;
        tarn_array_free(&targets);
    }
    return viewport->center;
}

static bool find_vertex_handle(TarnViewport *viewport, TarnVec2 point, TarnGizmo *gizmo) {
    TarnEntityList targets = tarn_selection_targets(viewport->editor);
    TarnSubtrees selected = tarn_subtrees(viewport->world, targets.items, targets.count);
    TarnVec3 vertex;
    bool found = tarn_viewport_vertex(viewport, point, VERTEX_REACH, (TarnPickScope){.only = &selected}, &vertex);
    tarn_subtrees_free(&selected);
    tarn_array_free(&targets);
    gizmo->origin = found ? vertex : gizmo->origin;
    return found;
}

// A selected child only follows its selected ancestor, so the gizmo stands on that.
static TarnEntity carrier(TarnViewport *viewport) {
    TarnEntity top = tarn_selection_active(viewport->editor);
    for (TarnEntity above = top; !tarn_entity_is_null(above); above = tarn_entity_parent(viewport->world, above)) {
        top = tarn_editor_is_selected(viewport->editor, above) ? above : top;
    }
    return top;
}

void tarn_gizmo_of_selection(TarnViewport *viewport, const TarnUiArea *area, TarnGizmo *gizmo) {
    const TarnViewportSettings *settings = viewport->settings;
    TarnEntity active = carrier(viewport);
    gizmo->entity = active;
    gizmo->handle_count = 0;
    gizmo->tool = settings->tool;
    if (tarn_entity_is_null(active) || settings->tool < TARN_VIEWPORT_MOVE || settings->tool > TARN_VIEWPORT_SCALE) {
        return;
    }
    TarnMat4 matrix = tarn_placed_matrix(viewport->world, active);
    gizmo->origin = settings->pivot == TARN_PIVOT_CENTER ? selection_center(viewport) : tarn_mat4_column(&matrix, 3);
    // A Transform can only scale along its own axes.
    bool local = settings->space == TARN_SPACE_LOCAL || settings->tool == TARN_VIEWPORT_SCALE;
    gizmo->rotation = local ? tarn_placed_rotation(viewport->world, active) : TARN_QUAT_IDENTITY;

    bool key_held = tarn_ui_key_down(viewport->ui, SDL_SCANCODE_V) && !(tarn_ui_modifiers(viewport->ui) & TARN_UI_CTRL);
    if (settings->tool != TARN_VIEWPORT_MOVE || !(settings->snap_to_vertices || key_held)) {
        tarn_gizmo_lay_out(gizmo, &viewport->eye);
        return;
    }
    bool found = area->hovered && find_vertex_handle(viewport, area->pointer, gizmo);
    if (place(gizmo, &viewport->eye)) {
        add_facing(gizmo, &viewport->eye, "vertex", TARN_HANDLE_VERTEX);
        gizmo->handles[0].points[gizmo->handles[0].point_count++] = found ? area->pointer : gizmo->center;
    }
}

static float distance_to_line(const TarnHandle *handle, TarnVec2 point) {
    float nearest = INFINITY;
    for (uint32_t i = 1; i < handle->point_count; i++) {
        nearest = tarn_min(nearest, tarn_point_to_segment(point, handle->points[i - 1], handle->points[i]));
    }
    return nearest;
}

// Lower wins, and above GRAB_REACH is a miss.
static float distance_to_handle(const TarnHandle *handle, TarnVec2 point) {
    if (handle->kind == TARN_HANDLE_CENTER) {
        return tarn_point_distance(point, handle->points[0]) <= CENTER_RADIUS ? -1 : INFINITY;
    }
    float distance = distance_to_line(handle, point);
    if (handle->kind == TARN_HANDLE_AXIS) {
        TarnVec2 tip =
            tarn_point_along(handle->points[1], tarn_point_offset(handle->points[1], handle->points[0]), 0.12f);
        return tarn_min(distance, tarn_point_distance(point, tip) - 5);
    }
    if (handle->kind != TARN_HANDLE_PLANE) {
        return distance;
    }
    uint32_t left = 0;
    for (uint32_t i = 0; i < 4; i++) {
        TarnVec2 edge = tarn_point_offset(handle->points[i], handle->points[(i + 1) % 4]);
        left += tarn_point_cross(edge, tarn_point_offset(handle->points[i], point)) > 0;
    }
    distance = tarn_min(distance, tarn_point_to_segment(point, handle->points[3], handle->points[0]));
    return left % 4 == 0 ? 2 : distance + 4;
}

const TarnHandle *tarn_gizmo_handle_at(const TarnGizmo *gizmo, TarnVec2 point) {
    const TarnHandle *found = NULL;
    float nearest = GRAB_REACH;
    for (uint32_t i = 0; i < gizmo->handle_count; i++) {
        float distance = distance_to_handle(&gizmo->handles[i], point);
        if (distance <= nearest) {
            nearest = distance;
            found = &gizmo->handles[i];
        }
    }
    return found;
}

TarnVec2 tarn_gizmo_grip(const TarnGizmo *gizmo, const TarnHandle *handle) {
    const TarnVec2 *points = handle->points;
    switch (handle->kind) {
    case TARN_HANDLE_AXIS:
        return tarn_point_along(points[0], tarn_point_offset(points[0], points[1]), 0.85f);
    case TARN_HANDLE_PLANE:
        return tarn_point_along(points[0], tarn_point_offset(points[0], points[2]), 0.5f);
    case TARN_HANDLE_CENTER:
    case TARN_HANDLE_VERTEX:
        return points[0];
    case TARN_HANDLE_RING:
    case TARN_HANDLE_VIEW_RING:
        break;
    }
    TarnVec2 best = points[0];
    float most_room = -1;
    for (uint32_t i = 4; i < handle->point_count; i += 8) {
        float room = INFINITY;
        for (uint32_t other = 0; other < gizmo->handle_count; other++) {
            if (&gizmo->handles[other] != handle) {
                room = tarn_min(room, distance_to_line(&gizmo->handles[other], points[i]));
            }
        }
        if (room > most_room) {
            most_room = room;
            best = points[i];
        }
    }
    return best;
}
