// Decides what a press starts, and sees it through to its release.
#include "command/history.h"
#include "tools/viewport/markers.h"
#include "tools/viewport/picking.h"
#include "tools/viewport/vectors.h"

static TARN_ARRAY(const TarnViewportBrush *) brushes;

void tarn_viewport_brush_register(const TarnViewportBrush *brush) {
    tarn_array_push(&brushes, brush);
}

static const TarnViewportBrush *active_brush(const TarnViewport *viewport) {
    for (uint32_t i = 0; i < brushes.count; i++) {
        if (brushes.items[i]->is_active(viewport->editor)) {
            return brushes.items[i];
        }
    }
    return NULL;
}

bool tarn_pointer_snaps(const TarnViewport *viewport) {
    return viewport->settings->snap != ((tarn_ui_modifiers(viewport->ui) & TARN_UI_CTRL) != 0);
}

static const char *selection_mode(const TarnViewport *viewport) {
    uint32_t modifiers = tarn_ui_modifiers(viewport->ui);
    if (modifiers & TARN_UI_CTRL) {
        return modifiers & TARN_UI_SHIFT ? "remove" : "toggle";
    }
    return modifiers & TARN_UI_SHIFT ? "add" : "replace";
}

// `corner` is NULL for a click.
static void select_at(TarnViewport *viewport, TarnVec2 point, const TarnVec2 *corner) {
    TarnRequest request = tarn_request_begin(viewport->editor, "viewport.select");
    tarn_viewport_write_point(viewport, &request.parameters, "point", point);
    if (corner) {
        tarn_viewport_write_point(viewport, &request.parameters, "to", *corner);
    }
    tarn_json_write_string(&request.parameters, "mode", selection_mode(viewport));
    tarn_shell_send(&request, NULL);
}

// A click that just misses its drag must not lose the selection, but a handle must not keep a click from going inside
// the model that it covers.
static void click_through_handle(TarnViewport *viewport, TarnVec2 point) {
    TarnEntity root = tarn_instance_root(viewport->world, tarn_viewport_pick(viewport, point));
    TarnEntity active = tarn_instance_root(viewport->world, tarn_selection_active(viewport->editor));
    if (tarn_entity_equal(root, active) || tarn_ui_modifiers(viewport->ui) & (TARN_UI_CTRL | TARN_UI_SHIFT)) {
        select_at(viewport, point, NULL);
    }
}

static TarnViewportDrag begin_tool(TarnViewport *viewport, const TarnUiArea *area) {
    viewport->drag_brush = active_brush(viewport);
    if (viewport->drag_brush) {
        return TARN_DRAG_BRUSH;
    }
    if (viewport->settings->tool == TARN_VIEWPORT_RULER) {
        viewport->has_ruler = false;
        return TARN_DRAG_RULER;
    }
    if (tarn_shape_drag_begin(viewport, area->press)) {
        return TARN_DRAG_SHAPE;
    }
    if (viewport->settings->tool == TARN_VIEWPORT_RESIZE) {
        return tarn_blockout_begin(viewport, area->press) ? TARN_DRAG_FACE : TARN_DRAG_BOX;
    }
    TarnGizmo gizmo;
    tarn_gizmo_of_selection(viewport, area, &gizmo);
    const TarnHandle *handle = tarn_gizmo_handle_at(&gizmo, area->press);
    if (!handle) {
        return TARN_DRAG_BOX;
    }
    tarn_gizmo_drag_begin(viewport, &gizmo, handle, area->press);
    return TARN_DRAG_GIZMO;
}

static void begin(TarnViewport *viewport, const TarnUiArea *area, TarnUiButton button) {
    viewport->glide_left = 0;
    tarn_viewport_refresh(viewport);
    TarnViewportDrag navigation = tarn_navigation_drag(viewport, button);
    viewport->drag = navigation == TARN_DRAG_NOTHING ? begin_tool(viewport, area) : navigation;
    viewport->drag_button = button;
    viewport->drag_world = tarn_editor_world_serial(viewport->editor);
    viewport->drag_moved = false;
}

void tarn_pointer_cancel(TarnViewport *viewport) {
    if (viewport->drag == TARN_DRAG_BRUSH) {
        viewport->drag_brush->cancel(viewport->editor);
    }
    if (viewport->in_gesture && viewport->drag_world == tarn_editor_world_serial(viewport->editor) &&
        tarn_editor_mode(viewport->editor) != TARN_MODE_EDIT) {
        // Play keeps no history to go back in.
        if (viewport->drag == TARN_DRAG_GIZMO) {
            tarn_gizmo_drag_revert(viewport);
        } else if (viewport->drag == TARN_DRAG_SHAPE) {
            tarn_shape_drag_revert(viewport);
        } else {
            tarn_blockout_revert(viewport);
        }
    }
    if (viewport->in_gesture && tarn_gesture_is_open(viewport->editor)) {
        tarn_gesture_cancel(viewport->editor);
    }
    viewport->has_ruler = viewport->has_ruler && viewport->drag != TARN_DRAG_RULER;
    viewport->in_gesture = false;
    viewport->drag = TARN_DRAG_NOTHING;
}

static bool drag_to(TarnViewport *viewport, TarnVec2 pointer) {
    if (viewport->drag == TARN_DRAG_GIZMO) {
        return tarn_gizmo_drag_to(viewport, pointer);
    }
    return viewport->drag == TARN_DRAG_SHAPE ? tarn_shape_drag_to(viewport, pointer)
                                             : tarn_blockout_drag_to(viewport, pointer);
}

static void continue_edit(TarnViewport *viewport, TarnVec2 pointer) {
    bool is_gizmo = viewport->drag == TARN_DRAG_GIZMO;
    if (!viewport->in_gesture) {
        tarn_gesture_begin(viewport->editor, is_gizmo ? tarn_gizmo_drag_title(&viewport->gizmo_drag) : "Resize");
        viewport->in_gesture = true;
    }
    // Something else, such as a program's undo, may have ended the gesture.
    if (!tarn_gesture_is_open(viewport->editor) || !drag_to(viewport, pointer)) {
        tarn_pointer_cancel(viewport);
    }
}

// The menu acts on the selection, so that must hold what was clicked.
static void open_menu(TarnViewport *viewport, TarnVec2 point) {
    TarnEntity clicked = tarn_viewport_pick(viewport, point);
    TarnEntity above = clicked;
    while (!tarn_entity_is_null(above) && !tarn_editor_is_selected(viewport->editor, above)) {
        above = tarn_entity_parent(viewport->world, above);
    }
    if (!tarn_entity_is_null(clicked) && tarn_entity_is_null(above)) {
        select_at(viewport, point, NULL);
    }
    viewport->menu_point = point;
    tarn_ui_open_popup(viewport->ui, "menu", TARN_UI_AT_POINTER);
}

static void finish(TarnViewport *viewport, const TarnUiArea *area) {
    if (viewport->in_gesture) {
        tarn_gesture_end(viewport->editor);
    } else if (viewport->drag == TARN_DRAG_BOX) {
        select_at(viewport, area->press, viewport->drag_moved ? &area->pointer : NULL);
    } else if (viewport->drag == TARN_DRAG_GIZMO || viewport->drag == TARN_DRAG_SHAPE) {
        click_through_handle(viewport, area->press);
    } else if (viewport->drag == TARN_DRAG_FACE) {
        select_at(viewport, area->press, NULL);
    } else if (viewport->drag == TARN_DRAG_FLY && viewport->drag_moved) {
        tarn_navigation_focus(viewport, tarn_rect_center(viewport->rect));
    } else if (viewport->drag == TARN_DRAG_FLY) {
        open_menu(viewport, area->press);
    }
    viewport->in_gesture = false;
    viewport->drag = TARN_DRAG_NOTHING;
}

void tarn_pointer_update(TarnViewport *viewport, const TarnUiArea *area) {
    for (TarnUiButton button = 0; button < TARN_UI_BUTTON_COUNT; button++) {
        if (area->pressed[button] && viewport->drag == TARN_DRAG_NOTHING) {
            begin(viewport, area, button);
        }
    }
    TarnUiButton button = viewport->drag_button;
    const TarnViewportBrush *brush = active_brush(viewport);
    bool lost = area->cancelled || (viewport->drag == TARN_DRAG_BRUSH && viewport->drag_brush != brush) ||
                !(area->held[button] || area->released[button]) ||
                viewport->drag_world != tarn_editor_world_serial(viewport->editor);
    if (viewport->drag != TARN_DRAG_NOTHING && lost) {
        tarn_pointer_cancel(viewport);
    }
    viewport->drag_moved = viewport->drag_moved || area->dragging;
    tarn_navigation_update(viewport, area);
    if (brush) {
        brush->follow(viewport, area);
    }
    if (viewport->drag == TARN_DRAG_NOTHING) {
        return;
    }
    // Deleting, undoing or changing tools would pull the ground from under the drag.
    TarnUiChord chord = tarn_ui_pending_shortcut(viewport->ui);
    if (chord.key) {
        tarn_ui_shortcut(viewport->ui, chord);
    }
    if (viewport->drag_moved &&
        (viewport->drag == TARN_DRAG_GIZMO || viewport->drag == TARN_DRAG_FACE || viewport->drag == TARN_DRAG_SHAPE)) {
        continue_edit(viewport, area->pointer);
    } else if (viewport->drag_moved && viewport->drag == TARN_DRAG_RULER) {
        tarn_ruler_drag(viewport, area->press, area->pointer);
    }
    if (area->released[button]) {
        finish(viewport, area);
    }
}

void tarn_pointer_draw(TarnViewport *viewport, const TarnUiArea *area) {
    TarnUi *ui = viewport->ui;
    const TarnVec2 *pointer = area->hovered && viewport->drag == TARN_DRAG_NOTHING ? &area->pointer : NULL;
    tarn_markers_draw(viewport, pointer);
    tarn_ruler_draw(viewport, area);
    const TarnViewportBrush *brush = active_brush(viewport);
    if (brush) {
        brush->draw(viewport->editor);
    } else if (viewport->drag == TARN_DRAG_GIZMO) {
        tarn_gizmo_draw_drag(viewport, &viewport->gizmo_drag);
    } else if (viewport->settings->tool == TARN_VIEWPORT_RESIZE) {
        tarn_blockout_draw(viewport, pointer);
    } else {
        TarnGizmo gizmo;
        tarn_gizmo_of_selection(viewport, area, &gizmo);
        bool is_free = pointer && !tarn_shape_handle_is_at(viewport, *pointer);
        tarn_gizmo_draw(viewport, &gizmo, is_free ? tarn_gizmo_handle_at(&gizmo, *pointer) : NULL);
    }
    if (viewport->drag != TARN_DRAG_GIZMO) {
        tarn_shape_handles_draw(viewport, pointer);
    }
    if (viewport->drag == TARN_DRAG_BOX && viewport->drag_moved) {
        TarnRect box = tarn_rect_between(area->press, area->pointer);
        TarnRgba color = tarn_ui_theme(ui)->accent_text;
        tarn_draw_rect(tarn_ui_draw_list(ui), box, 0, tarn_rgba_fade(color, 0.18f));
        tarn_draw_border(tarn_ui_draw_list(ui), box, 0, 1, color);
        tarn_ui_record(ui, "box", "box", "Selection", (TarnUiValue){0}, box);
    }
    double notice_left = viewport->speed_notice_until - tarn_ui_frame(ui).time;
    if (notice_left > 0) {
        tarn_viewport_label(
            viewport, "speed", (TarnVec2){tarn_rect_center(viewport->rect).x, viewport->rect.y + 10},
            (TarnVec2){0.5f, 0},
            tarn_ui_format(ui, "Flying at %s m/s", tarn_short_number(viewport->settings->fly_speed, 2).text));
        tarn_ui_wake_in(ui, notice_left);
    }
}
