// The axes in the corner: click one to look along it, or drag to orbit.
#include "shell/action.h"
#include "tools/viewport/vectors.h"
#include "tools/viewport/viewport.h"

#define RADIUS 42.0f
#define ARM 30.0f
#define KNOB 8.5f

typedef struct Knob {
    TarnSide side;
    TarnVec2 point;
    float nearness; // from -1 to 1
} Knob;

// The farthest first.
static void place_knobs(const TarnEye *eye, TarnVec2 center, Knob knobs[TARN_SIDE_NONE]) {
    for (TarnSide side = 0; side < TARN_SIDE_NONE; side++) {
        TarnVec3 direction = tarn_side_direction(side);
        TarnVec2 seen = {tarn_vec3_dot(direction, eye->right), -tarn_vec3_dot(direction, eye->up)};
        Knob knob = {side, tarn_point_along(center, seen, ARM), -tarn_vec3_dot(direction, eye->forward)};
        uint32_t place = side;
        for (; place > 0 && knobs[place - 1].nearness > knob.nearness; place--) {
            knobs[place] = knobs[place - 1];
        }
        knobs[place] = knob;
    }
}

static void draw_knob(TarnUi *ui, TarnVec2 center, const Knob *knob, bool hovered) {
    TarnDrawList *list = tarn_ui_draw_list(ui);
    uint32_t axis = knob->side / 2;
    bool positive = knob->side % 2 == 0;
    TarnRgba color = tarn_rgba_mix(tarn_axis_color(axis), 0x30343cffu, (1 - knob->nearness) * 0.17f);
    if (positive) {
        tarn_draw_line(list, center, knob->point, 2.2f, color);
        tarn_draw_circle(list, knob->point, KNOB, color);
    } else {
        tarn_draw_circle(list, knob->point, KNOB - 1, color);
        tarn_draw_circle(list, knob->point, KNOB - 2.5f, tarn_rgba_mix(color, 0x202329ffu, 0.7f));
    }
    if (hovered) {
        tarn_draw_ring(list, knob->point, KNOB + 1, 1.5f, TARN_VIEWPORT_WHITE);
    }
    const char *name = tarn_ui_format(ui, "%s%c", positive ? "" : "-", "XYZ"[axis]);
    if (positive || hovered || knob->nearness > 0.999f) {
        TarnUiLabel style = {.role = TARN_UI_STRONG,
                             .size = positive ? 11 : 9,
                             .align = TARN_ALIGN_CENTER,
                             .color = positive ? 0x14161affu : TARN_VIEWPORT_WHITE};
        tarn_ui_draw_text(ui, tarn_rect_around(knob->point, 12), name, style);
    }
    tarn_ui_record(ui, tarn_side_names[knob->side], "handle", name, (TarnUiValue){0}, tarn_rect_around(knob->point, 5));
}

static void draw_caption(TarnViewport *viewport, TarnVec2 top) {
    static const char *const side_titles[] = {"Right", "Left", "Top", "Bottom", "Front", "Back"};
    TarnUi *ui = viewport->ui;
    const TarnEditorCamera *camera = &viewport->settings->camera;
    TarnSide side = tarn_editor_camera_side(camera);
    const char *text = camera->orthographic ? "Orthographic" : "Perspective";
    text = side != TARN_SIDE_NONE && camera->orthographic ? side_titles[side] : text;
    TarnRect rect = {top.x - RADIUS, top.y, RADIUS * 2, 20};
    tarn_ui_next_rect(ui, rect);
    TarnUiArea area = tarn_ui_area(ui, "projection", "button", 0);
    tarn_ui_tooltip(ui, "Switch between perspective and orthographic");
    tarn_draw_rect(tarn_ui_draw_list(ui), rect, 10, tarn_rgba_fade(TARN_VIEWPORT_SHADE, area.hovered ? 1 : 0.6f));
    tarn_ui_draw_text(ui, rect, text,
                      (TarnUiLabel){.role = TARN_UI_SMALL, .color = TARN_VIEWPORT_WHITE, .align = TARN_ALIGN_CENTER});
    if (area.clicked[TARN_UI_LEFT]) {
        tarn_action_run(viewport->shell, "viewport.orthographic");
    }
}

void tarn_axis_widget(TarnViewport *viewport) {
    TarnUi *ui = viewport->ui;
    TarnEditorCamera *camera = &viewport->settings->camera;
    if (viewport->rect.width < RADIUS * 5 || viewport->rect.height < RADIUS * 4) {
        return;
    }
    TarnVec2 center = {roundf(viewport->rect.x + viewport->rect.width - RADIUS - 8),
                       roundf(viewport->rect.y + RADIUS + 8)};
    tarn_ui_next_rect(ui, tarn_rect_around(center, RADIUS));
    TarnUiArea area = tarn_ui_area(ui, "axes", "axes", 0);
    Knob knobs[TARN_SIDE_NONE];
    place_knobs(&viewport->eye, center, knobs);
    TarnSide hovered = TARN_SIDE_NONE;
    for (uint32_t i = 0; i < TARN_SIDE_NONE && area.hovered && !area.dragging; i++) {
        hovered = tarn_point_distance(area.pointer, knobs[i].point) <= KNOB + 2 ? knobs[i].side : hovered;
    }
    tarn_draw_circle(tarn_ui_draw_list(ui), center, RADIUS,
                     tarn_rgba_fade(TARN_VIEWPORT_SHADE, area.hovered || area.dragging ? 0.6f : 0.3f));
    tarn_ui_push_id(ui, "axes");
    for (uint32_t i = 0; i < TARN_SIDE_NONE; i++) {
        draw_knob(ui, center, &knobs[i], knobs[i].side == hovered);
    }
    tarn_ui_pop_id(ui);
    draw_caption(viewport, (TarnVec2){center.x, center.y + RADIUS + 4});

    if (area.dragging && (area.delta.x != 0 || area.delta.y != 0)) {
        tarn_editor_camera_orbit(camera, (TarnVec2){-area.delta.x * 0.012f, -area.delta.y * 0.012f});
        tarn_shell_request_frame(viewport->shell);
    } else if (area.clicked[TARN_UI_LEFT] && hovered != TARN_SIDE_NONE) {
        // The far end of the axis that is looked along hides behind the near one, so a second click goes there.
        TarnSide side = tarn_editor_camera_side(camera) == hovered ? hovered ^ 1 : hovered;
        tarn_action_run(viewport->shell, tarn_ui_format(ui, "viewport.look_%s", tarn_side_names[side]));
    }
}
