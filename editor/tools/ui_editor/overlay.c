// Outlines, handles and guides over the picture.
#include "script/gui_calls.h"
#include "tools/ui_editor/ui_editor.h"
#include "tools/viewport/vectors.h"
#include "tools/viewport/viewport.h"

#include <tarn/hierarchy.h>

#define SELECTED 0x4da3ffffu
#define ANCHOR 0x7be08affu

static bool has_broken_call(const TarnWorld *world, TarnEntity entity) {
    const TarnGuiCalls *wired = tarn_get(world, entity, TarnGuiCalls);
    for (uint32_t i = 0; wired && i < wired->calls.count; i++) {
        if (!tarn_gui_call_check(world, entity, &wired->calls.items[i], NULL)) {
            return true;
        }
    }
    return false;
}

static void draw_elements(TarnUiEditor *panel, const TarnGuiNode *hovered) {
    TarnUi *ui = panel->ui;
    TarnDrawList *list = tarn_ui_draw_list(ui);
    tarn_ui_push_id(ui, "elements");
    for (uint32_t i = 0; i < panel->tree.nodes.count; i++) {
        const TarnGuiNode *node = &panel->tree.nodes.items[i];
        if (node->canvas == i) {
            continue;
        }
        TarnRect rect = tarn_canvas_to_window(panel, node->rect);
        bool selected = tarn_editor_is_selected(panel->editor, node->entity);
        bool is_empty = tarn_rect_is_empty(rect);
        bool is_off_screen =
            tarn_rect_is_empty(tarn_rect_intersect(node->rect, panel->tree.nodes.items[node->canvas].rect));
        rect = is_empty ? tarn_rect_inset(rect, -12, -12) : rect;
        if (selected || node == hovered) {
            tarn_draw_border(list, tarn_rect_inset(rect, -1, -1), 0, selected ? 1.5f : 1,
                             tarn_rgba_fade(SELECTED, selected ? 1 : 0.7f));
        } else if (is_empty || (is_off_screen && node->parent == node->canvas)) {
            tarn_draw_border(list, rect, 0, 1, 0xffffff55u);
        }
        if (has_broken_call(panel->world, node->entity)) {
            TarnVec2 corner = {rect.x + rect.width - 10, rect.y + 10};
            tarn_draw_circle(list, corner, 10, TARN_VIEWPORT_SHADE);
            tarn_draw_icon(list, TARN_ICON_WARNING, corner, 14, tarn_ui_theme(ui)->warning);
        }
        tarn_ui_record(ui, tarn_id_text(node->id).text, "element", tarn_entity_name(panel->world, node->entity),
                       (TarnUiValue){.kind = TARN_UI_BOOL, .number = selected}, rect);
    }
    tarn_ui_pop_id(ui);
}

// An anchor's corner is a small arrowhead that points at it.
static void draw_handle(TarnDrawList *list, const TarnCanvasHandle *handle, bool hot) {
    TarnVec2 point = handle->point;
    float x = (float)handle->sides[0];
    float y = (float)handle->sides[1];
    if (handle->kind == TARN_CANVAS_RESIZE) {
        tarn_draw_rect(list, tarn_rect_around(point, 4), 1, SELECTED);
        tarn_draw_rect(list, tarn_rect_around(point, 3), 0, hot ? SELECTED : 0xffffffffu);
    } else if (x == 0) {
        tarn_draw_circle(list, point, 2.5f, hot ? 0xffffffffu : ANCHOR);
    } else {
        const TarnVec2 corners[] = {
            {point.x - 4 * x, point.y - 4 * y}, {point.x + 4 * x, point.y - y}, {point.x - x, point.y + 4 * y}};
        tarn_draw_polyline(list, corners, 3, true, 2, TARN_VIEWPORT_SHADE);
        tarn_draw_convex(list, corners, 3, hot ? 0xffffffffu : ANCHOR);
    }
}

static SDL_SystemCursor cursor_for(const TarnCanvasHandle *handle) {
    const int *sides = handle->sides;
    if (handle->kind == TARN_CANVAS_ANCHOR) {
        return SDL_SYSTEM_CURSOR_MOVE;
    }
    if (sides[0] && sides[1]) {
        return sides[0] == sides[1] ? SDL_SYSTEM_CURSOR_NWSE_RESIZE : SDL_SYSTEM_CURSOR_NESW_RESIZE;
    }
    return sides[0] ? SDL_SYSTEM_CURSOR_EW_RESIZE : SDL_SYSTEM_CURSOR_NS_RESIZE;
}

static void draw_handles(TarnUiEditor *panel, const TarnCanvasHandle *hot) {
    TarnCanvasHandle handles[TARN_CANVAS_HANDLES];
    uint32_t count = tarn_canvas_handles(panel, handles);
    for (uint32_t i = 0; i < count; i++) {
        draw_handle(tarn_ui_draw_list(panel->ui), &handles[i], hot && tarn_text_equal(hot->id, handles[i].id));
        tarn_ui_record(panel->ui, handles[i].id, "handle", handles[i].id, (TarnUiValue){0},
                       tarn_rect_around(handles[i].point, 3));
    }
    if (hot) {
        tarn_ui_set_cursor(panel->ui, cursor_for(hot));
    }
}

void tarn_canvas_draw_landing(TarnUiEditor *panel, TarnLanding landing) {
    TarnDrawList *list = tarn_ui_draw_list(panel->ui);
    tarn_draw_border(list, tarn_rect_inset(tarn_canvas_to_window(panel, landing.room), -2, -2), 0, 1.5f, ANCHOR);
    if (landing.gap.width + landing.gap.height > 0) {
        TarnRect line = tarn_rect_inset(tarn_canvas_to_window(panel, landing.gap), -1.5f, -1.5f);
        tarn_draw_rect(list, line, 1.5f, TARN_UI_EDITOR_GUIDE);
        tarn_ui_record(panel->ui, "gap", "guide", "Gap", (TarnUiValue){0}, line);
    }
}

static void draw_guides(TarnUiEditor *panel) {
    for (int axis = 0; axis < 2; axis++) {
        float place = panel->drag.guides[axis];
        TarnRect line =
            axis == 0 ? (TarnRect){place, 0, 0, panel->tree.size.y} : (TarnRect){0, place, panel->tree.size.x, 0};
        line = tarn_rect_inset(tarn_canvas_to_window(panel, line), -0.5f, -0.5f);
        if (panel->drag.has_guide[axis]) {
            tarn_draw_rect(tarn_ui_draw_list(panel->ui), line, 0, TARN_UI_EDITOR_GUIDE);
            tarn_ui_record(panel->ui, axis == 0 ? "guide/x" : "guide/y", "guide", "Guide",
                           (TarnUiValue){.kind = TARN_UI_NUMBER, .number = place}, line);
        }
    }
}

static void draw_readout(TarnUiEditor *panel, const TarnGuiNode *node, TarnVec2 pointer) {
    TarnUi *ui = panel->ui;
    TarnAnchors anchors = tarn_element_anchors(&node->element);
    const char *text = tarn_ui_format(ui, "%.0f, %.0f", (double)node->element.offset.x, (double)node->element.offset.y);
    if (panel->drag.kind == TARN_CANVAS_RESIZE) {
        text = tarn_ui_format(ui, "%.0f × %.0f", (double)(node->rect.width / node->scale),
                              (double)(node->rect.height / node->scale));
    } else if (panel->drag.kind == TARN_CANVAS_ANCHOR) {
        text = tarn_ui_format(ui, "%.0f–%.0f%%, %.0f–%.0f%%", anchors.min.x * 100.0, anchors.max.x * 100.0,
                              anchors.min.y * 100.0, anchors.max.y * 100.0);
    }
    TarnRect pill = {pointer.x + 16, pointer.y - 34, tarn_ui_text_width(ui, text, TARN_UI_BODY) + 18, 22};
    tarn_draw_rect(tarn_ui_draw_list(ui), pill, 5, TARN_VIEWPORT_SHADE);
    tarn_ui_draw_text(ui, pill, text, (TarnUiLabel){.color = TARN_VIEWPORT_WHITE, .align = TARN_ALIGN_CENTER});
}

static void draw_drag(TarnUiEditor *panel, TarnVec2 pointer) {
    const TarnCanvasDrag *drag = &panel->drag;
    TarnDrawList *list = tarn_ui_draw_list(panel->ui);
    TarnVec2 point = tarn_canvas_from_window(panel, pointer);
    TarnRect ghost = tarn_rect_between(drag->press, point);
    if (drag->kind == TARN_CANVAS_CARRY) {
        tarn_canvas_draw_landing(panel, tarn_canvas_landing(panel, point, true));
        ghost = (TarnRect){point.x - drag->start.width / 2, point.y - drag->start.height / 2, drag->start.width,
                           drag->start.height};
    }
    if (drag->kind == TARN_CANVAS_BOX || drag->kind == TARN_CANVAS_CARRY) {
        tarn_draw_rect(list, tarn_canvas_to_window(panel, ghost), 0, tarn_rgba_fade(SELECTED, 0.18f));
        tarn_draw_border(list, tarn_canvas_to_window(panel, ghost), 0, 1, SELECTED);
    } else if (tarn_ui_editor_active(panel)) {
        draw_guides(panel);
        draw_readout(panel, tarn_ui_editor_active(panel), pointer);
    }
}

void tarn_canvas_draw_overlay(TarnUiEditor *panel, const TarnUiArea *area) {
    const TarnCanvasDrag *drag = &panel->drag;
    bool hovers = area->hovered && drag->kind == TARN_CANVAS_IDLE;
    TarnCanvasHandle handle = drag->handle;
    bool on_handle = hovers ? tarn_canvas_handle_at(panel, area->pointer, &handle) : drag->kind >= TARN_CANVAS_RESIZE;
    draw_elements(panel,
                  hovers && !on_handle ? tarn_canvas_pick(panel, tarn_canvas_from_window(panel, area->pointer)) : NULL);
    draw_handles(panel, on_handle ? &handle : NULL);
    if (drag->moved) {
        draw_drag(panel, area->pointer);
    }
}
