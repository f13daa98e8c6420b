// From the pointer to a change, and from that to a transform command.
#include "tools/viewport/picking.h"
#include "tools/viewport/vectors.h"

#define LEAST_FACTOR 0.01f
#define VERTEX_PULL 24.0f

static const TarnVec3 unscaled = {1, 1, 1};

static bool spoke_at(const TarnEye *eye, const TarnGizmoDrag *drag, TarnVec2 point, TarnVec3 *spoke) {
    TarnVec3 position;
    if (!tarn_eye_on_plane(eye, point, drag->gizmo.origin, drag->handle.direction, &position)) {
        return false;
    }
    *spoke = tarn_vec3_normalize(tarn_vec3_subtract(position, drag->gizmo.origin));
    return tarn_vec3_length(*spoke) > 0.5f;
}

static void grab_ring(const TarnEye *eye, TarnGizmoDrag *drag) {
    TarnVec3 axis = drag->handle.direction;
    TarnVec3 back = tarn_vec3_scale(tarn_eye_direction(eye, drag->gizmo.origin), -1);
    float facing = tarn_vec3_dot(axis, back);
    drag->edge_on = fabsf(facing) < 0.3f || !spoke_at(eye, drag, drag->press, &drag->spoke);
    if (drag->edge_on) {
        // The near side of the ring follows the pointer.
        TarnVec3 front = tarn_vec3_normalize(tarn_vec3_along(back, axis, -facing));
        TarnVec3 side = tarn_vec3_cross(axis, front);
        drag->tangent = tarn_point_direction(
            (TarnVec2){0, 0}, (TarnVec2){tarn_vec3_dot(side, eye->right), -tarn_vec3_dot(side, eye->up)});
        float along = tarn_point_dot(tarn_point_offset(drag->gizmo.center, drag->press), drag->tangent);
        float sine = tarn_clamp(along / (TARN_GIZMO_SIZE * TARN_GIZMO_RING), -1, 1);
        drag->spoke = tarn_vec3_along(tarn_vec3_scale(side, sine), front, sqrtf(1 - sine * sine));
    }
}

// Signed so that the entity follows the pointer under a mirrored parent too.
static TarnVec3 own_axis(const TarnWorld *world, TarnEntity entity, const TarnHandle *ring) {
    const TarnTransform *transform = tarn_get(world, entity, TarnTransform);
    TarnMat4 parent = tarn_placed_matrix(world, tarn_entity_parent(world, entity));
    TarnVec3 axis = tarn_unit_axis(ring->axis);
    TarnVec3 seen = tarn_mat4_direction(&parent, transform ? tarn_quat_rotate(transform->rotation, axis) : axis);
    bool reversed = (tarn_vec3_dot(seen, ring->direction) < 0) != (tarn_mat4_determinant(&parent) < 0);
    return tarn_vec3_scale(axis, reversed ? -1 : 1);
}

void tarn_gizmo_drag_begin(TarnViewport *viewport, const TarnGizmo *gizmo, const TarnHandle *handle, TarnVec2 press) {
    TarnGizmoDrag *drag = &viewport->gizmo_drag;
    *drag = (TarnGizmoDrag){.gizmo = *gizmo, .handle = *handle, .press = press, .factor = unscaled};
    if (gizmo->tool == TARN_VIEWPORT_ROTATE) {
        grab_ring(&viewport->eye, drag);
        if (handle->kind == TARN_HANDLE_RING && viewport->settings->space == TARN_SPACE_LOCAL &&
            viewport->settings->pivot == TARN_PIVOT_ORIGIN) {
            drag->own_axis = own_axis(viewport->world, gizmo->entity, handle);
        }
    } else if (gizmo->tool == TARN_VIEWPORT_MOVE && handle->kind == TARN_HANDLE_CENTER) {
        TarnEntityList targets = tarn_selection_targets(viewport->editor);
        TarnAabb box = tarn_targets_bounds(viewport->world, targets.items, targets.count);
        drag->bounds =
            (TarnAabb){tarn_vec3_subtract(box.min, gizmo->origin), tarn_vec3_subtract(box.max, gizmo->origin)};
        tarn_array_free(&targets);
    }
}

const char *tarn_gizmo_drag_title(const TarnGizmoDrag *drag) {
    if (drag->gizmo.tool == TARN_VIEWPORT_MOVE) {
        return "Move";
    }
    return drag->gizmo.tool == TARN_VIEWPORT_ROTATE ? "Rotate" : "Scale";
}

static bool acts_on_axis(const TarnHandle *handle, uint32_t axis) {
    if (handle->kind == TARN_HANDLE_AXIS) {
        return axis == handle->axis;
    }
    return handle->kind != TARN_HANDLE_PLANE || axis != handle->axis;
}

// How far the pointer has moved along the handle's line or plane.
static bool travel(const TarnEye *eye, const TarnGizmoDrag *drag, TarnVec2 pointer, TarnVec3 *offset) {
    TarnVec3 origin = drag->gizmo.origin;
    TarnVec3 direction = drag->handle.direction;
    if (drag->handle.kind == TARN_HANDLE_AXIS) {
        float from;
        float to;
        if (!tarn_eye_on_line(eye, drag->press, origin, direction, &from) ||
            !tarn_eye_on_line(eye, pointer, origin, direction, &to)) {
            return false;
        }
        *offset = tarn_vec3_scale(direction, to - from);
        return true;
    }
    TarnVec3 from;
    TarnVec3 to;
    if (!tarn_eye_on_plane(eye, drag->press, origin, direction, &from) ||
        !tarn_eye_on_plane(eye, pointer, origin, direction, &to)) {
        return false;
    }
    *offset = tarn_vec3_subtract(to, from);
    return true;
}

// Onto a vertex or a surface of what is not moving. False if the pointer is over neither.
static bool move_onto_scene(TarnViewport *viewport, TarnGizmoDrag *drag, TarnVec2 pointer) {
    TarnEntityList targets = tarn_selection_targets(viewport->editor);
    TarnSubtrees moving = tarn_subtrees(viewport->world, targets.items, targets.count);
    TarnPickScope scope = {.except = &moving};
    bool by_vertex = drag->handle.kind == TARN_HANDLE_VERTEX;
    TarnVec3 position;
    bool found = by_vertex && tarn_viewport_vertex(viewport, pointer, VERTEX_PULL, scope, &position);
    if (!found) {
        TarnSpot spot = tarn_viewport_spot(viewport, pointer, scope);
        spot = tarn_pointer_snaps(viewport) ? tarn_spot_snapped(spot, viewport->settings->move_step) : spot;
        position = by_vertex ? spot.position : tarn_spot_rest(spot, drag->bounds);
        found = by_vertex ? !tarn_entity_is_null(spot.entity) : tarn_vec3_length(spot.normal) > 0;
    }
    if (found) {
        drag->offset = tarn_vec3_subtract(position, drag->gizmo.origin);
    }
    tarn_subtrees_free(&moving);
    tarn_array_free(&targets);
    return found;
}

static void move(TarnViewport *viewport, TarnGizmoDrag *drag, TarnVec2 pointer) {
    const TarnViewportSettings *settings = viewport->settings;
    bool slides = drag->handle.kind == TARN_HANDLE_CENTER && (tarn_ui_modifiers(viewport->ui) & TARN_UI_SHIFT);
    if ((slides || drag->handle.kind == TARN_HANDLE_VERTEX) && move_onto_scene(viewport, drag, pointer)) {
        return;
    }
    TarnVec3 free_offset;
    if (!travel(&viewport->eye, drag, pointer, &free_offset)) {
        return;
    }
    drag->offset = tarn_vec3(0, 0, 0);
    for (uint32_t axis = 0; axis < 3; axis++) {
        TarnVec3 direction = tarn_gizmo_axis(&drag->gizmo, axis);
        bool into_screen = drag->handle.kind != TARN_HANDLE_AXIS &&
                           fabsf(tarn_vec3_dot(direction, drag->handle.direction)) > 0.999999f;
        if (!acts_on_axis(&drag->handle, axis) || into_screen) {
            continue;
        }
        float distance = tarn_vec3_dot(free_offset, direction);
        if (tarn_pointer_snaps(viewport)) {
            float start = settings->snap_to_grid ? tarn_vec3_dot(drag->gizmo.origin, direction) : 0;
            distance = tarn_snap(start + distance, settings->move_step) - start;
        }
        drag->offset = tarn_vec3_along(drag->offset, direction, distance);
    }
}

static void rotate(TarnViewport *viewport, TarnGizmoDrag *drag, TarnVec2 pointer) {
    TarnVec3 spoke;
    if (drag->edge_on) {
        drag->swept = tarn_point_dot(tarn_point_offset(drag->press, pointer), drag->tangent) /
                      (TARN_GIZMO_SIZE * TARN_GIZMO_RING);
    } else if (spoke_at(&viewport->eye, drag, pointer, &spoke)) {
        float angle = atan2f(tarn_vec3_dot(tarn_vec3_cross(drag->spoke, spoke), drag->handle.direction),
                             tarn_vec3_dot(drag->spoke, spoke));
        // Counts whole turns.
        drag->swept = angle + tarn_snap(drag->swept - angle, 2 * TARN_PI);
    }
    drag->angle = tarn_pointer_snaps(viewport) ? tarn_snap(drag->swept, viewport->settings->rotate_step) : drag->swept;
}

static void scale(TarnViewport *viewport, TarnGizmoDrag *drag, TarnVec2 pointer) {
    TarnVec2 moved = tarn_point_offset(drag->press, pointer);
    float factor = 1 + (moved.x - moved.y) / TARN_GIZMO_SIZE;
    if (drag->handle.kind != TARN_HANDLE_CENTER) {
        // The part of the handle that was grabbed stays under the pointer.
        TarnVec2 outward = drag->handle.kind == TARN_HANDLE_AXIS ? drag->handle.points[1] : drag->press;
        TarnVec2 direction = tarn_point_direction(drag->gizmo.center, outward);
        float arm = tarn_max(tarn_point_distance(drag->gizmo.center, drag->press), TARN_GIZMO_SIZE * 0.3f);
        factor = 1 + tarn_point_dot(moved, direction) / arm;
    }
    if (tarn_pointer_snaps(viewport)) {
        float step = viewport->settings->scale_step;
        factor = 1 + tarn_max(tarn_snap(factor - 1, step), -floorf((1 - LEAST_FACTOR) / step) * step);
    }
    factor = tarn_max(factor, LEAST_FACTOR);
    for (uint32_t axis = 0; axis < 3; axis++) {
        drag->factor = tarn_vec3_with(drag->factor, axis, acts_on_axis(&drag->handle, axis) ? factor : 1);
    }
}

static bool send(TarnViewport *viewport, TarnGizmoDrag *drag) {
    static const char *const methods[] = {[TARN_VIEWPORT_MOVE] = "transform.translate",
                                          [TARN_VIEWPORT_ROTATE] = "transform.rotate",
                                          [TARN_VIEWPORT_SCALE] = "transform.scale"};
    const TarnGizmo *gizmo = &drag->gizmo;
    bool shared_pivot = viewport->settings->pivot == TARN_PIVOT_CENTER;
    TarnRequest request = tarn_request_begin(viewport->editor, methods[gizmo->tool]);
    TarnJsonWriter *parameters = &request.parameters;
    tarn_json_write_bool(parameters, "amend", drag->sent);
    if (gizmo->tool == TARN_VIEWPORT_MOVE) {
        tarn_viewport_write_vec3(parameters, "offset", drag->offset);
    } else if (shared_pivot) {
        tarn_viewport_write_vec3(parameters, "pivot", gizmo->origin);
    }
    if (gizmo->tool == TARN_VIEWPORT_ROTATE) {
        bool local = tarn_vec3_length(drag->own_axis) > 0;
        tarn_json_write_string(parameters, "space",
                               tarn_gizmo_space_names[local ? TARN_SPACE_LOCAL : TARN_SPACE_WORLD]);
        tarn_viewport_write_vec3(parameters, "axis", local ? drag->own_axis : drag->handle.direction);
        tarn_json_write_float(parameters, "angle", drag->angle);
    } else if (gizmo->tool == TARN_VIEWPORT_SCALE) {
        tarn_viewport_write_vec3(parameters, "factor", drag->factor);
        if (shared_pivot) {
            TarnQuat axes = gizmo->rotation;
            tarn_json_write_floats(parameters, "axes", (const float[]){axes.x, axes.y, axes.z, axes.w}, 4);
        }
    }
    bool done = tarn_shell_send(&request, NULL);
    drag->sent = drag->sent || done;
    return done;
}

static bool is_same(TarnVec3 a, TarnVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool tarn_gizmo_drag_to(TarnViewport *viewport, TarnVec2 pointer) {
    TarnGizmoDrag *drag = &viewport->gizmo_drag;
    TarnVec3 offset = drag->offset;
    TarnVec3 factor = drag->factor;
    float angle = drag->angle;
    if (drag->gizmo.tool == TARN_VIEWPORT_MOVE) {
        move(viewport, drag, pointer);
    } else if (drag->gizmo.tool == TARN_VIEWPORT_ROTATE) {
        rotate(viewport, drag, pointer);
    } else {
        scale(viewport, drag, pointer);
    }
    return (is_same(offset, drag->offset) && is_same(factor, drag->factor) && angle == drag->angle) ||
           send(viewport, drag);
}

void tarn_gizmo_drag_revert(TarnViewport *viewport) {
    TarnGizmoDrag *drag = &viewport->gizmo_drag;
    drag->offset = tarn_vec3(0, 0, 0);
    drag->angle = 0;
    drag->factor = unscaled;
    if (drag->sent) {
        send(viewport, drag);
    }
}
