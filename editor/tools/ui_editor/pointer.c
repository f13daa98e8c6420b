// Decides what a press on the screen starts, and sees it through to its release.
#include "command/history.h"
#include "command/visibility.h"
#include "tools/ui_editor/ui_editor.h"
#include "tools/viewport/vectors.h"

#define ANCHOR_SNAP 8.0f

static uint32_t modifiers(const TarnUiEditor *panel) {
    return tarn_ui_modifiers(panel->ui);
}

static void select_entities(TarnUiEditor *panel, const TarnEntity *entities, uint32_t count, const char *mode) {
    TarnRequest request = tarn_request_begin(panel->editor, "selection.set");
    tarn_request_entities(&request, "entities", entities, count);
    tarn_json_write_string(&request.parameters, "mode", mode);
    tarn_shell_send(&request, NULL);
    tarn_ui_editor_refresh(panel);
}

static void select_at(TarnUiEditor *panel, TarnVec2 point) {
    const TarnGuiNode *node = tarn_canvas_pick(panel, point);
    bool toggles = modifiers(panel) & (TARN_UI_CTRL | TARN_UI_SHIFT);
    bool on_screen = tarn_rect_contains((TarnRect){0, 0, panel->tree.size.x, panel->tree.size.y}, point);
    TarnEntity screen = on_screen && !toggles ? tarn_entity_by_id(panel->world, panel->screen) : TARN_NO_ENTITY;
    TarnEntity entity = node ? node->entity : screen;
    select_entities(panel, &entity, !tarn_entity_is_null(entity), toggles ? "toggle" : "replace");
}

static void select_box(TarnUiEditor *panel, TarnRect box) {
    TARN_ARRAY(TarnEntity) found = {0};
    for (uint32_t i = 0; i < panel->tree.nodes.count;) {
        const TarnGuiNode *node = &panel->tree.nodes.items[i];
        TarnRect rect = node->rect;
        bool is_inside = node->canvas != i && tarn_rect_contains(box, (TarnVec2){rect.x, rect.y}) &&
                         tarn_rect_contains(box, (TarnVec2){rect.x + rect.width, rect.y + rect.height}) &&
                         !tarn_editor_is_locked(panel->editor, node->entity);
        if (is_inside) {
            tarn_array_push(&found, node->entity);
        }
        i = is_inside ? node->end : i + 1;
    }
    select_entities(panel, found.items, found.count,
                    modifiers(panel) & (TARN_UI_CTRL | TARN_UI_SHIFT) ? "add" : "replace");
    tarn_array_free(&found);
}

static bool is_on_chosen(const TarnUiEditor *panel, const TarnGuiNode *node) {
    for (uint32_t i = 0; node && i < panel->chosen.count; i++) {
        if (tarn_entity_is_within(panel->world, node->entity, panel->chosen.items[i])) {
            return true;
        }
    }
    return false;
}

static void begin(TarnUiEditor *panel, const TarnUiArea *area) {
    TarnCanvasDrag *drag = &panel->drag;
    *drag = (TarnCanvasDrag){.world_serial = tarn_editor_world_serial(panel->editor),
                             .press = tarn_canvas_from_window(panel, area->press)};
    if (tarn_canvas_handle_at(panel, area->press, &drag->handle)) {
        drag->kind = drag->handle.kind;
    } else {
        drag->kind = tarn_canvas_pick(panel, drag->press) ? TARN_CANVAS_MOVE : TARN_CANVAS_BOX;
    }
}

// Once the pointer has really moved. A drag inside the selection takes all of it along.
static void take_hold(TarnUiEditor *panel) {
    TarnCanvasDrag *drag = &panel->drag;
    const TarnGuiNode *pressed = tarn_canvas_pick(panel, drag->press);
    if (drag->kind == TARN_CANVAS_MOVE && pressed && !is_on_chosen(panel, pressed)) {
        TarnEntity entity = pressed->entity;
        select_entities(panel, &entity, 1, "replace");
    }
    const TarnGuiNode *active = tarn_ui_editor_active(panel);
    if (!active || drag->kind == TARN_CANVAS_BOX) {
        return;
    }
    drag->start = active->rect;
    drag->anchors = tarn_element_anchors(&active->element);
    for (uint32_t i = 0; i < panel->chosen.count; i++) {
        const TarnGuiNode *node = tarn_gui_tree_find(&panel->tree, panel->chosen.items[i]);
        drag->start = tarn_rect_union(drag->start, node->rect);
        bool carries = tarn_element_is_in_flow(&panel->tree, node) || modifiers(panel) & TARN_UI_ALT;
        drag->kind = drag->kind == TARN_CANVAS_MOVE && carries ? TARN_CANVAS_CARRY : drag->kind;
    }
    static const char *const titles[] = {[TARN_CANVAS_MOVE] = "Move Elements",
                                         [TARN_CANVAS_CARRY] = "Rearrange Elements",
                                         [TARN_CANVAS_RESIZE] = "Resize Element",
                                         [TARN_CANVAS_ANCHOR] = "Anchor"};
    tarn_gesture_begin(panel->editor, titles[drag->kind]);
    drag->in_gesture = true;
}

static bool move(TarnUiEditor *panel, TarnVec2 travel) {
    TarnCanvasDrag *drag = &panel->drag;
    float starts[] = {drag->start.x + travel.x, drag->start.y + travel.y};
    float lengths[] = {drag->start.width, drag->start.height};
    float by[] = {travel.x, travel.y};
    int still = fabsf(travel.x) < fabsf(travel.y) ? 0 : 1;
    for (int axis = 0; axis < 2; axis++) {
        const float places[] = {starts[axis], starts[axis] + lengths[axis] / 2, starts[axis] + lengths[axis]};
        by[axis] = (by[axis] + tarn_canvas_snap(panel, axis, places, 3)) / tarn_ui_editor_active(panel)->scale;
        if (modifiers(panel) & TARN_UI_SHIFT && axis == still) {
            by[axis] = 0;
            drag->has_guide[axis] = false;
        }
        by[axis] = roundf(by[axis] * 100) / 100;
    }
    TarnVec2 step = {by[0] - drag->sent.x, by[1] - drag->sent.y};
    if (step.x == 0 && step.y == 0) {
        return true;
    }
    drag->sent = (TarnVec2){by[0], by[1]};
    TarnRequest request = tarn_request_begin(panel->editor, "game_ui.move");
    tarn_request_entities(&request, "entities", panel->chosen.items, panel->chosen.count);
    tarn_request_vec2(&request, "by", step);
    return tarn_shell_send(&request, NULL);
}

// Shift keeps the shape at a corner, and Alt the middle.
static bool resize(TarnUiEditor *panel, TarnVec2 travel) {
    const TarnCanvasDrag *drag = &panel->drag;
    const TarnGuiNode *node = tarn_ui_editor_active(panel);
    const int *sides = drag->handle.sides;
    const float starts[] = {drag->start.x, drag->start.y};
    const float formers[] = {drag->start.width, drag->start.height};
    float lengths[] = {formers[0], formers[1]};
    bool symmetric = modifiers(panel) & TARN_UI_ALT;
    for (int axis = 0; axis < 2; axis++) {
        float edge = starts[axis] + (sides[axis] > 0 ? formers[axis] : 0) + tarn_gui_axis(travel, axis);
        float moved = sides[axis] ? tarn_gui_axis(travel, axis) + tarn_canvas_snap(panel, axis, &edge, 1) : 0;
        lengths[axis] = tarn_max(lengths[axis] + moved * (float)sides[axis] * (symmetric ? 2 : 1), node->scale);
    }
    if (modifiers(panel) & TARN_UI_SHIFT && sides[0] && sides[1] && formers[0] > 0) {
        lengths[1] = lengths[0] * formers[1] / formers[0];
        panel->drag.has_guide[1] = false;
    }
    TarnRequest request = tarn_ui_editor_request(panel, "game_ui.place");
    tarn_request_entity(&request, "entity", node->entity);
    float corner[] = {starts[0], starts[1]};
    for (int axis = 0; axis < 2; axis++) {
        if (sides[axis]) {
            float share = sides[axis] < 0 ? 1.0f : 0.0f;
            corner[axis] -= (lengths[axis] - formers[axis]) * (symmetric ? 0.5f : share);
            tarn_json_write_float(&request.parameters, axis == 0 ? "width" : "height", lengths[axis]);
        }
    }
    tarn_json_write_floats(&request.parameters, "corner", corner, 2);
    return tarn_shell_send(&request, NULL);
}

static bool drag_anchor(TarnUiEditor *panel, TarnVec2 travel) {
    const TarnCanvasDrag *drag = &panel->drag;
    const TarnGuiNode *parent = tarn_gui_parent(&panel->tree, tarn_ui_editor_active(panel));
    float low[] = {drag->anchors.min.x, drag->anchors.min.y};
    float high[] = {drag->anchors.max.x, drag->anchors.max.y};
    for (int axis = 0; axis < 2; axis++) {
        int side = drag->handle.sides[axis];
        float length = tarn_max(parent->length[axis], 1);
        float former = side > 0 ? high[axis] : low[axis];
        float share = tarn_clamp(former + tarn_gui_axis(travel, axis) / length, 0, 1);
        float reach = ANCHOR_SNAP / panel->zoom / length;
        share = fabsf(share - tarn_snap(share, 0.5f)) < reach ? tarn_snap(share, 0.5f) : roundf(share * 100) / 100;
        share = fabsf(share - former) < reach ? former : share;
        low[axis] = side > 0 ? tarn_min(low[axis], share) : share;
        high[axis] = side < 0 ? tarn_max(high[axis], share) : share;
    }
    TarnRequest request = tarn_ui_editor_request_chosen(panel, "game_ui.anchor");
    tarn_json_write_floats(&request.parameters, "min", low, 2);
    tarn_json_write_floats(&request.parameters, "max", high, 2);
    return tarn_shell_send(&request, NULL);
}

bool tarn_canvas_land(TarnUiEditor *panel, const TarnEntity *entities, uint32_t count, TarnLanding landing) {
    bool landed = true;
    if (!tarn_entity_is_null(landing.parent)) {
        TarnRequest request = tarn_request_begin(panel->editor, "entity.reparent");
        tarn_request_entities(&request, "entities", entities, count);
        tarn_request_entity(&request, "parent", landing.parent);
        tarn_json_write_integer(&request.parameters, "index", landing.index);
        tarn_json_write_bool(&request.parameters, "keep_world", false);
        landed = tarn_shell_send(&request, NULL);
    }
    for (uint32_t i = 0; landed && i < count; i++) {
        if (tarn_has(panel->world, entities[i], TarnGuiElement) &&
            !tarn_has(panel->world, entities[i], TarnGuiCanvas)) {
            TarnRequest request = tarn_ui_editor_request(panel, "game_ui.place");
            tarn_request_entity(&request, "entity", entities[i]);
            tarn_request_vec2(&request, "middle", tarn_point_along(landing.point, (TarnVec2){16, 16}, (float)i));
            landed = tarn_shell_send(&request, NULL);
        }
    }
    return landed;
}

void tarn_canvas_cancel(TarnUiEditor *panel) {
    if (panel->drag.in_gesture && tarn_gesture_is_open(panel->editor)) {
        tarn_gesture_cancel(panel->editor);
    }
    panel->drag = (TarnCanvasDrag){0};
}

static bool follow(TarnUiEditor *panel, TarnVec2 point) {
    TarnVec2 travel = tarn_point_offset(panel->drag.press, point);
    if (panel->drag.kind == TARN_CANVAS_BOX) {
        return true;
    }
    // Something else, such as a program's undo, may have ended the gesture.
    if (!tarn_ui_editor_active(panel) || !tarn_gesture_is_open(panel->editor)) {
        return false;
    }
    switch (panel->drag.kind) {
    case TARN_CANVAS_MOVE:
        return move(panel, travel);
    case TARN_CANVAS_RESIZE:
        return resize(panel, travel);
    case TARN_CANVAS_ANCHOR:
        return drag_anchor(panel, travel);
    default:
        return true;
    }
}

static void finish(TarnUiEditor *panel, TarnVec2 point) {
    TarnCanvasDrag *drag = &panel->drag;
    if (drag->kind == TARN_CANVAS_CARRY &&
        !tarn_canvas_land(panel, panel->chosen.items, panel->chosen.count, tarn_canvas_landing(panel, point, true))) {
        tarn_canvas_cancel(panel);
    } else if (drag->in_gesture) {
        tarn_gesture_end(panel->editor);
    } else if (drag->moved) {
        select_box(panel, tarn_rect_between(drag->press, point));
    } else if (drag->kind == TARN_CANVAS_MOVE || drag->kind == TARN_CANVAS_BOX) {
        select_at(panel, point);
    }
    *drag = (TarnCanvasDrag){0};
}

static void open_popups(TarnUiEditor *panel, const TarnUiArea *area, TarnVec2 point) {
    const TarnGuiNode *node = tarn_canvas_pick(panel, point);
    if (area->double_clicked && node && tarn_caption_component(node)) {
        panel->captioned = node->id;
        panel->drag = (TarnCanvasDrag){0};
        tarn_ui_open_popup(panel->ui, "caption", TARN_UI_AT_POINTER);
    } else if (area->clicked[TARN_UI_RIGHT]) {
        if (!is_on_chosen(panel, node)) {
            select_at(panel, point);
        }
        tarn_ui_open_popup(panel->ui, "menu", TARN_UI_AT_POINTER);
    }
}

void tarn_canvas_pointer(TarnUiEditor *panel, const TarnUiArea *area) {
    TarnCanvasDrag *drag = &panel->drag;
    TarnVec2 point = tarn_canvas_from_window(panel, area->pointer);
    if (area->pressed[TARN_UI_LEFT]) {
        begin(panel, area);
    }
    open_popups(panel, area, point);
    if (drag->kind == TARN_CANVAS_IDLE) {
        return;
    }
    if (area->cancelled || !(area->held[TARN_UI_LEFT] || area->released[TARN_UI_LEFT]) ||
        drag->world_serial != tarn_editor_world_serial(panel->editor)) {
        tarn_canvas_cancel(panel);
        return;
    }
    // Deleting or undoing would pull the ground from under the drag.
    TarnUiChord chord = tarn_ui_pending_shortcut(panel->ui);
    if (chord.key) {
        tarn_ui_shortcut(panel->ui, chord);
    }
    if (area->dragging && !drag->moved) {
        drag->moved = true;
        take_hold(panel);
    }
    if (drag->moved && !follow(panel, point)) {
        tarn_canvas_cancel(panel);
    } else if (area->released[TARN_UI_LEFT]) {
        finish(panel, point);
    }
}
