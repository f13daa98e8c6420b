// The ruler: a distance between two places, which stays on show until the next one.
#include "tools/viewport/picking.h"
#include "tools/viewport/vectors.h"

#define VERTEX_PULL 10.0f

static TarnVec3 place_at(TarnViewport *viewport, TarnVec2 point) {
    TarnVec3 vertex;
    if (tarn_viewport_vertex(viewport, point, VERTEX_PULL, (TarnPickScope){0}, &vertex)) {
        return vertex;
    }
    TarnSpot spot = tarn_viewport_spot(viewport, point, (TarnPickScope){0});
    return tarn_pointer_snaps(viewport) ? tarn_spot_snapped(spot, viewport->settings->move_step).position
                                        : spot.position;
}

void tarn_ruler_drag(TarnViewport *viewport, TarnVec2 from, TarnVec2 to) {
    TarnVec3 start = viewport->has_ruler ? viewport->ruler[0] : place_at(viewport, from);
    TarnVec3 end = place_at(viewport, to);
    if (viewport->eye.orthographic && tarn_editor_camera_side(&viewport->settings->camera) != TARN_SIDE_NONE) {
        // A plan or an elevation measures what it shows, without depth.
        uint32_t axis = tarn_editor_camera_side(&viewport->settings->camera) / 2;
        end = tarn_vec3_with(end, axis, tarn_vec3_part(start, axis));
    }
    viewport->ruler[0] = start;
    viewport->ruler[1] = end;
    viewport->has_ruler = true;
}

static void draw_measure(TarnViewport *viewport) {
    TarnUi *ui = viewport->ui;
    const TarnEye *eye = &viewport->eye;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    TarnVec3 from = viewport->ruler[0];
    TarnVec3 to = viewport->ruler[1];
    TarnVec3 corner = from;
    static const uint32_t level_first[] = {0, 2, 1};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t axis = level_first[i];
        TarnVec3 next = tarn_vec3_with(corner, axis, tarn_vec3_part(to, axis));
        tarn_eye_draw_line(eye, list, corner, next, 1.3f, tarn_axis_color(axis));
        corner = next;
    }
    tarn_eye_draw_line(eye, list, from, to, 4, 0x00000066u);
    tarn_eye_draw_line(eye, list, from, to, 2, TARN_VIEWPORT_HOT);
    TarnVec2 point;
    for (uint32_t i = 0; i < 2; i++) {
        if (tarn_eye_project(eye, viewport->ruler[i], &point)) {
            tarn_viewport_dot(viewport, point, 3.5f, TARN_VIEWPORT_HOT);
        }
    }
    if (tarn_eye_project(eye, tarn_vec3_lerp(from, to, 0.5f), &point) && tarn_rect_contains(viewport->rect, point)) {
        tarn_viewport_label(viewport, "ruler", point, (TarnVec2){0.5f, 1.4f},
                            tarn_ui_format(ui, "%s m", tarn_short_number(tarn_vec3_distance(from, to), 3).text));
    }
}

void tarn_ruler_draw(TarnViewport *viewport, const TarnUiArea *area) {
    const char *hint = "Drag between two places to measure";
    if (viewport->has_ruler && tarn_ui_shortcut(viewport->ui, (TarnUiChord){SDLK_ESCAPE, 0})) {
        viewport->has_ruler = false;
    }
    if (viewport->has_ruler) {
        draw_measure(viewport);
        TarnVec3 span = tarn_vec3_subtract(viewport->ruler[1], viewport->ruler[0]);
        hint = tarn_ui_format(viewport->ui, "X  %s m    Y  %s m    Z  %s m", tarn_short_number(fabsf(span.x), 3).text,
                              tarn_short_number(fabsf(span.y), 3).text, tarn_short_number(fabsf(span.z), 3).text);
    }
    if (viewport->settings->tool != TARN_VIEWPORT_RULER) {
        return;
    }
    TarnVec2 point;
    if (area->hovered && viewport->drag == TARN_DRAG_NOTHING &&
        tarn_eye_project(&viewport->eye, place_at(viewport, area->pointer), &point)) {
        tarn_viewport_dot(viewport, point, 3, TARN_VIEWPORT_WHITE);
    }
    TarnVec2 bottom = {tarn_rect_center(viewport->rect).x, viewport->rect.y + viewport->rect.height - 10};
    tarn_viewport_label(viewport, "hint", bottom, (TarnVec2){0.5f, 1}, hint);
}

static bool measure(TarnCall *call) {
    TarnViewport *viewport = tarn_viewport(call->editor);
    bool has_start = tarn_call_json(call, "from") != NULL;
    if (has_start != (tarn_call_json(call, "to") != NULL)) {
        return tarn_call_reject(call, "Give both \"from\" and \"to\", or neither to put the ruler away");
    }
    viewport->has_ruler = has_start;
    viewport->ruler[0] = tarn_call_vec3(call, "from", tarn_vec3(0, 0, 0));
    viewport->ruler[1] = tarn_call_vec3(call, "to", tarn_vec3(0, 0, 0));
    tarn_json_write_float(call->result, "distance", tarn_vec3_distance(viewport->ruler[0], viewport->ruler[1]));
    return true;
}

TARN_COMMAND(measure, .name = "viewport.measure", .title = "Measure",
             .help = "Lays the ruler between two places and returns their \"distance\". With neither, puts it away.",
             .parameters = {TARN_PARAMETER("from", VEC3, "In the world."),
                            TARN_PARAMETER("to", VEC3, "In the world.")});
