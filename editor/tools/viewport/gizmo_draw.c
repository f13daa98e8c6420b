// Gizmos are 2D shapes over the picture, so they are smooth at any scale and cost no new picture of the scene.
#include "tools/viewport/vectors.h"
#include "tools/viewport/viewport.h"

#include <string.h>

#define LINE 2.6f
#define CONE_POINTS 20

typedef struct Pen {
    const TarnEye *eye;
    TarnDrawList *list;
    const TarnGizmo *gizmo;
    TarnRgba color;
    TarnRgba shade; // around each shape, for a scene of the same colour
} Pen;

static Pen pen_for(TarnViewport *viewport, const TarnGizmo *gizmo, const TarnHandle *handle, bool hot) {
    bool has_axis =
        handle->kind == TARN_HANDLE_AXIS || handle->kind == TARN_HANDLE_PLANE || handle->kind == TARN_HANDLE_RING;
    TarnRgba color = has_axis ? tarn_axis_color(handle->axis) : TARN_VIEWPORT_WHITE;
    return (Pen){&viewport->eye, tarn_ui_draw_list(viewport->ui), gizmo,
                 hot ? TARN_VIEWPORT_HOT : tarn_rgba_fade(color, handle->opacity),
                 tarn_rgba_fade(0x00000055u, handle->opacity)};
}

static TarnVec2 seen(const Pen *pen, TarnVec3 position) {
    TarnVec2 point;
    tarn_eye_project(pen->eye, position, &point);
    return point;
}

static void stroke(const Pen *pen, const TarnVec2 *points, uint32_t count, float thickness) {
    bool closed = count > 3 && tarn_point_distance(points[0], points[count - 1]) < 0.01f;
    count -= closed;
    tarn_draw_polyline(pen->list, points, count, closed, thickness + 2, pen->shade);
    tarn_draw_polyline(pen->list, points, count, closed, thickness, pen->color);
}

static TarnRgba darker(TarnRgba color, float amount) {
    return tarn_rgba_mix(color, color & 0xffu, amount);
}

// Fills the convex hull of at most CONE_POINTS + 1 points.
static void fill_hull(const Pen *pen, const TarnVec2 *points, uint32_t count) {
    uint32_t first = 0;
    for (uint32_t i = 1; i < count; i++) {
        first = points[i].x < points[first].x ? i : first;
    }
    TarnVec2 hull[CONE_POINTS + 1];
    uint32_t hull_count = 0;
    uint32_t current = first;
    do {
        hull[hull_count++] = points[current];
        uint32_t next = current;
        for (uint32_t i = 0; i < count; i++) {
            TarnVec2 edge = tarn_point_offset(points[current], points[next]);
            TarnVec2 other = tarn_point_offset(points[current], points[i]);
            float turn = tarn_point_cross(edge, other);
            if (turn < -0.01f || (turn < 0.01f && tarn_point_dot(other, other) > tarn_point_dot(edge, edge))) {
                next = i;
            }
        }
        current = next;
    } while (tarn_point_distance(points[current], points[first]) > 0.01f && hull_count < count);
    if (hull_count >= 3) {
        tarn_draw_polyline(pen->list, hull, hull_count, true, 2, pen->shade);
        tarn_draw_convex(pen->list, hull, hull_count, pen->color);
    }
}

static void draw_cone(const Pen *pen, TarnVec3 direction) {
    const TarnGizmo *gizmo = pen->gizmo;
    TarnVec3 base = tarn_vec3_along(gizmo->origin, direction, gizmo->size * TARN_GIZMO_TIP);
    TarnVec3 x = tarn_vec3_scale(tarn_vec3_across(direction), gizmo->size * 0.068f);
    TarnVec3 y = tarn_vec3_cross(direction, x);
    TarnVec2 points[CONE_POINTS + 1];
    for (uint32_t i = 0; i < CONE_POINTS; i++) {
        float angle = 2 * TARN_PI * (float)i / CONE_POINTS;
        points[i] = seen(pen, tarn_vec3_along(tarn_vec3_along(base, x, cosf(angle)), y, sinf(angle)));
    }
    points[CONE_POINTS] = seen(pen, tarn_vec3_along(gizmo->origin, direction, gizmo->size * 1.02f));
    fill_hull(pen, points, CONE_POINTS + 1);
    if (tarn_vec3_dot(direction, tarn_eye_direction(pen->eye, base)) > 0.15f) {
        tarn_draw_convex(pen->list, points, CONE_POINTS, darker(pen->color, 0.25f));
    }
}

static void draw_cube(const Pen *pen, TarnVec3 center, float half) {
    TarnVec2 corners[8];
    for (uint32_t i = 0; i < 8; i++) {
        TarnVec3 corner = tarn_aabb_corner((TarnAabb){{-half, -half, -half}, {half, half, half}}, i);
        corners[i] = seen(pen, tarn_vec3_add(center, tarn_quat_rotate(pen->gizmo->rotation, corner)));
    }
    fill_hull(pen, corners, 8);
    for (uint32_t axis = 0; axis < 3; axis += 2) {
        float facing = tarn_vec3_dot(tarn_gizmo_axis(pen->gizmo, axis), tarn_eye_direction(pen->eye, center));
        uint32_t base = facing < 0 ? 1u << axis : 0;
        uint32_t one = 1u << (axis + 1) % 3;
        uint32_t other = 1u << (axis + 2) % 3;
        TarnVec2 face[] = {corners[base], corners[base | one], corners[base | one | other], corners[base | other]};
        if (fabsf(facing) > 0.1f && fabsf(facing) < 0.99f) {
            tarn_draw_convex(pen->list, face, 4, darker(pen->color, axis == 0 ? 0.28f : 0.14f));
        }
    }
}

// `stretch` lengthens an axis of the scale gizmo.
static void draw_axis(const Pen *pen, const TarnHandle *handle, float stretch) {
    const TarnGizmo *gizmo = pen->gizmo;
    bool scales = gizmo->tool == TARN_VIEWPORT_SCALE;
    TarnVec3 end =
        tarn_vec3_along(gizmo->origin, handle->direction, gizmo->size * (scales ? 0.9f * stretch : TARN_GIZMO_TIP));
    TarnVec2 line[] = {stretch == 1 ? handle->points[0] : gizmo->center, {0, 0}};
    if (!tarn_eye_project(pen->eye, end, &line[1])) {
        return;
    }
    stroke(pen, line, 2, LINE);
    if (scales) {
        draw_cube(pen, end, 5.5f * tarn_eye_unit(pen->eye, end));
    } else {
        draw_cone(pen, handle->direction);
    }
}

static void draw_handle(const Pen *pen, const TarnHandle *handle, float stretch) {
    TarnVec2 center = pen->gizmo->center;
    switch (handle->kind) {
    case TARN_HANDLE_AXIS:
        draw_axis(pen, handle, stretch);
        break;
    case TARN_HANDLE_PLANE:
        tarn_draw_convex(pen->list, handle->points, 4, tarn_rgba_fade(pen->color, 0.45f));
        tarn_draw_polyline(pen->list, handle->points, 4, true, 1.5f, pen->color);
        break;
    case TARN_HANDLE_CENTER:
        if (pen->gizmo->tool == TARN_VIEWPORT_SCALE) {
            draw_cube(pen, pen->gizmo->origin, pen->gizmo->size * 0.068f);
        } else {
            tarn_draw_circle(pen->list, center, 6, pen->shade);
            tarn_draw_circle(pen->list, center, 5, pen->color);
        }
        break;
    case TARN_HANDLE_RING:
        stroke(pen, handle->points, handle->point_count, LINE + 0.4f);
        break;
    case TARN_HANDLE_VIEW_RING:
        stroke(pen, handle->points, handle->point_count, 1.6f);
        break;
    case TARN_HANDLE_VERTEX:
        tarn_draw_border(pen->list, tarn_rect_around(center, 8), 3, 4, pen->shade);
        tarn_draw_border(pen->list, tarn_rect_around(center, 7), 2, 2, pen->color);
        tarn_draw_circle(pen->list, center, 2, pen->color);
        break;
    }
}

void tarn_gizmo_draw(TarnViewport *viewport, const TarnGizmo *gizmo, const TarnHandle *hovered) {
    if (gizmo->handle_count > 0 && gizmo->tool == TARN_VIEWPORT_ROTATE) {
        TarnDrawList *list = tarn_ui_draw_list(viewport->ui);
        tarn_draw_circle(list, gizmo->center, TARN_GIZMO_SIZE * TARN_GIZMO_RING, 0x0000001cu);
        tarn_draw_circle(list, gizmo->center, 2, TARN_VIEWPORT_WHITE);
    }
    tarn_ui_push_id(viewport->ui, "gizmo");
    for (uint32_t i = 0; i < gizmo->handle_count; i++) {
        const TarnHandle *handle = &gizmo->handles[i];
        Pen pen = pen_for(viewport, gizmo, handle, handle == hovered);
        draw_handle(&pen, handle, 1);
        tarn_ui_record(viewport->ui, handle->id, "handle", tarn_viewport_tool_names[gizmo->tool],
                       (TarnUiValue){.kind = TARN_UI_BOOL, .number = handle == hovered},
                       tarn_rect_around(tarn_gizmo_grip(gizmo, handle), 3));
    }
    tarn_ui_pop_id(viewport->ui);
}

// A line across the whole picture.
static void draw_guide(TarnViewport *viewport, const TarnGizmo *gizmo, uint32_t axis) {
    TarnVec3 reach = tarn_vec3_scale(tarn_gizmo_axis(gizmo, axis), gizmo->size * 300);
    tarn_eye_draw_line(&viewport->eye, tarn_ui_draw_list(viewport->ui), tarn_vec3_subtract(gizmo->origin, reach),
                       tarn_vec3_add(gizmo->origin, reach), 1.2f, tarn_rgba_fade(tarn_axis_color(axis % 3), 0.8f));
}

static void draw_guides(TarnViewport *viewport, const TarnGizmo *gizmo, const TarnHandle *handle) {
    if (handle->kind == TARN_HANDLE_AXIS || handle->kind == TARN_HANDLE_RING) {
        draw_guide(viewport, gizmo, handle->axis);
    } else if (handle->kind == TARN_HANDLE_PLANE) {
        draw_guide(viewport, gizmo, handle->axis + 1);
        draw_guide(viewport, gizmo, handle->axis + 2);
    }
}

static TarnVec2 rim_point(const Pen *pen, const TarnGizmoDrag *drag, float angle, float share) {
    float radius = drag->gizmo.size * (drag->handle.kind == TARN_HANDLE_RING ? TARN_GIZMO_RING : 1.08f);
    TarnVec3 spoke = tarn_quat_rotate(tarn_quat_from_axis_angle(drag->handle.direction, angle), drag->spoke);
    return seen(pen, tarn_vec3_along(drag->gizmo.origin, spoke, radius * share));
}

static void draw_sweep(TarnViewport *viewport, const TarnGizmoDrag *drag) {
    Pen pen = pen_for(viewport, &drag->gizmo, &drag->handle, true);
    TarnVec2 points[TARN_HANDLE_POINTS];
    float sweep = tarn_clamp(drag->angle, -2 * TARN_PI, 2 * TARN_PI);
    // In two wedges, since only up to half a turn is convex.
    for (uint32_t half = 0; half < 2 && fabsf(sweep) > (float)half * TARN_PI + 0.01f; half++) {
        float from = copysignf((float)half * TARN_PI, sweep);
        float to = copysignf(tarn_min(fabsf(sweep), (float)(half + 1) * TARN_PI), sweep);
        uint32_t count = 2 + (uint32_t)(fabsf(to - from) * 10);
        for (uint32_t i = 0; i < count; i++) {
            points[i] = rim_point(&pen, drag, tarn_lerp(from, to, (float)i / (float)(count - 1)), 1);
        }
        points[count] = drag->gizmo.center;
        tarn_draw_convex(pen.list, points, count + 1, tarn_rgba_fade(TARN_VIEWPORT_HOT, 0.28f));
    }
    float step = viewport->settings->rotate_step;
    uint32_t ticks = tarn_pointer_snaps(viewport) && step > 0.04f ? (uint32_t)(2 * TARN_PI / step + 0.5f) : 0;
    for (uint32_t i = 0; i < ticks; i++) {
        float angle = copysignf((float)i * step, sweep);
        tarn_draw_line(pen.list, rim_point(&pen, drag, angle, 1), rim_point(&pen, drag, angle, 1.1f), 1.2f,
                       TARN_VIEWPORT_WHITE);
    }
    for (uint32_t i = 0; i < TARN_HANDLE_POINTS; i++) {
        points[i] = rim_point(&pen, drag, 2 * TARN_PI * (float)i / (TARN_HANDLE_POINTS - 1), 1);
    }
    stroke(&pen, points, TARN_HANDLE_POINTS, LINE);
    tarn_draw_line(pen.list, drag->gizmo.center, points[0], 1.2f, TARN_VIEWPORT_WHITE);
    tarn_draw_line(pen.list, drag->gizmo.center, rim_point(&pen, drag, drag->angle, 1), 2, TARN_VIEWPORT_HOT);
}

static const char *describe(TarnUi *ui, const TarnGizmoDrag *drag) {
    const TarnHandle *handle = &drag->handle;
    bool has_axis = handle->kind == TARN_HANDLE_AXIS || handle->kind == TARN_HANDLE_RING;
    const char *prefix = has_axis ? tarn_ui_format(ui, "%c  ", "XYZ"[handle->axis]) : "";
    if (drag->gizmo.tool == TARN_VIEWPORT_ROTATE) {
        return tarn_ui_format(ui, "%s%s°", prefix, tarn_short_number(tarn_degrees(drag->angle), 1).text);
    }
    if (drag->gizmo.tool == TARN_VIEWPORT_SCALE) {
        uint32_t axis = handle->kind == TARN_HANDLE_PLANE ? (handle->axis + 1) % 3 : handle->axis;
        return tarn_ui_format(ui, "%s× %s", prefix, tarn_short_number(tarn_vec3_part(drag->factor, axis), 3).text);
    }
    const char *text = "";
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (handle->kind == TARN_HANDLE_AXIS ? axis == handle->axis
                                             : handle->kind != TARN_HANDLE_PLANE || axis != handle->axis) {
            float distance = tarn_vec3_dot(drag->offset, tarn_gizmo_axis(&drag->gizmo, axis));
            text = tarn_ui_format(ui, "%s%s%c  %s m", text, *text ? "    " : "", "XYZ"[axis],
                                  tarn_short_number(distance, 3).text);
        }
    }
    return text;
}

static void draw_moved(TarnViewport *viewport, const TarnGizmoDrag *drag) {
    TarnGizmo gizmo = drag->gizmo;
    gizmo.origin = tarn_vec3_add(gizmo.origin, drag->offset);
    tarn_gizmo_lay_out(&gizmo, &viewport->eye);
    draw_guides(viewport, &gizmo, &drag->handle);
    TarnVec2 start;
    if (gizmo.tool == TARN_VIEWPORT_MOVE && tarn_eye_project(&viewport->eye, drag->gizmo.origin, &start)) {
        tarn_eye_draw_line(&viewport->eye, tarn_ui_draw_list(viewport->ui), drag->gizmo.origin, gizmo.origin, 1.5f,
                           TARN_VIEWPORT_WHITE);
        tarn_viewport_dot(viewport, start, 3, TARN_VIEWPORT_WHITE);
    }
    if (drag->handle.kind == TARN_HANDLE_VERTEX) {
        gizmo.handles[0] = drag->handle;
        gizmo.handle_count = gizmo.handle_count > 0;
    }
    for (uint32_t i = 0; i < gizmo.handle_count; i++) {
        TarnHandle *handle = &gizmo.handles[i];
        bool held = strcmp(handle->id, drag->handle.id) == 0;
        if (held || handle->kind == TARN_HANDLE_AXIS) {
            handle->opacity *= held ? 1 : 0.55f;
            Pen pen = pen_for(viewport, &gizmo, handle, held);
            draw_handle(&pen, handle, tarn_vec3_part(drag->factor, handle->axis));
        }
    }
}

void tarn_gizmo_draw_drag(TarnViewport *viewport, const TarnGizmoDrag *drag) {
    if (drag->gizmo.tool == TARN_VIEWPORT_ROTATE) {
        draw_guides(viewport, &drag->gizmo, &drag->handle);
        draw_sweep(viewport, drag);
    } else {
        draw_moved(viewport, drag);
    }
    tarn_viewport_readout(viewport, describe(viewport->ui, drag));
}
