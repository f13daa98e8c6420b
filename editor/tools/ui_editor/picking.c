// What lies at a point of the screen: an element, a handle, a place to land, a line to snap to.
#include "command/set_aside.h"
#include "command/visibility.h"
#include "tools/ui_editor/ui_editor.h"
#include "tools/viewport/vectors.h"

// These are lengths in the window.
#define HANDLE_REACH 6.0f
#define SNAP_REACH 6.0f
#define ANCHOR_SPREAD 7.0f
#define EDGE 3.0f

static bool covers(const TarnGuiTree *tree, const TarnGuiNode *node, TarnVec2 point, float slack) {
    // What is off the screen can be fetched back, but not what a scroll view hides.
    bool on_screen = tarn_rect_contains((TarnRect){0, 0, tree->size.x, tree->size.y}, point);
    return tarn_rect_contains(tarn_rect_inset(node->rect, -slack, -slack), point) &&
           (!on_screen || tarn_rect_contains(node->clip, point));
}

// An empty column has no size, and must still be found.
static float slack_for(const TarnUiEditor *panel, const TarnGuiNode *node) {
    return tarn_rect_is_empty(node->rect) ? 12 / panel->zoom : 0;
}

const TarnGuiNode *tarn_canvas_pick(const TarnUiEditor *panel, TarnVec2 point) {
    const TarnGuiTree *tree = &panel->tree;
    for (uint32_t i = tree->nodes.count; i-- > 0;) {
        const TarnGuiNode *node = &tree->nodes.items[i];
        if (node->canvas != i && covers(tree, node, point, slack_for(panel, node)) &&
            !tarn_editor_is_locked(panel->editor, node->entity)) {
            return node;
        }
    }
    return NULL;
}

static TarnVec2 point_in(TarnRect rect, float x, float y) {
    return (TarnVec2){rect.x + rect.width * x, rect.y + rect.height * y};
}

uint32_t tarn_canvas_handles(const TarnUiEditor *panel, TarnCanvasHandle handles[TARN_CANVAS_HANDLES]) {
    static const char *const sizes[] = {"size/top_left", "size/top",         "size/top_right", "size/left",        NULL,
                                        "size/right",    "size/bottom_left", "size/bottom",    "size/bottom_right"};
    static const char *const anchors[] = {"anchor/top_left",    NULL, "anchor/top_right",   NULL, "anchor/point", NULL,
                                          "anchor/bottom_left", NULL, "anchor/bottom_right"};
    const TarnGuiNode *node = panel->chosen.count == 1 ? tarn_ui_editor_active(panel) : NULL;
    if (!node) {
        return 0;
    }
    TarnRect rect = tarn_canvas_to_window(panel, node->rect);
    // Around a small element they stand back, so that it can still be grabbed.
    rect = tarn_rect_inset(rect, tarn_min(rect.width - 24, 0) / 2, tarn_min(rect.height - 24, 0) / 2);
    TarnRect room = tarn_canvas_to_window(panel, tarn_gui_parent(&panel->tree, node)->rect);
    TarnAnchors tied = tarn_element_anchors(&node->element);
    bool is_point = node->element.stretch.x == 0 && node->element.stretch.y == 0;
    uint32_t count = 0;
    for (int i = 0; i < 9; i++) {
        int x = i % 3 - 1;
        int y = i / 3 - 1;
        if (sizes[i]) {
            TarnVec2 point = point_in(rect, (float)(x + 1) / 2, (float)(y + 1) / 2);
            handles[count++] = (TarnCanvasHandle){sizes[i], TARN_CANVAS_RESIZE, {x, y}, point};
        }
        if (anchors[i] && !tarn_element_is_in_flow(&panel->tree, node) && (x != 0 || is_point)) {
            TarnVec2 point = point_in(room, x > 0 ? tied.max.x : tied.min.x, y > 0 ? tied.max.y : tied.min.y);
            point = tarn_point_along(point, (TarnVec2){(float)x, (float)y}, ANCHOR_SPREAD);
            handles[count++] = (TarnCanvasHandle){anchors[i], TARN_CANVAS_ANCHOR, {x, y}, point};
        }
    }
    return count;
}

bool tarn_canvas_handle_at(const TarnUiEditor *panel, TarnVec2 window_point, TarnCanvasHandle *handle) {
    TarnCanvasHandle handles[TARN_CANVAS_HANDLES];
    uint32_t count = tarn_canvas_handles(panel, handles);
    // A press on the element means to move it, though its anchor often lies in its very middle. Alt reaches that.
    bool is_inside = count > 0 && !(tarn_ui_modifiers(panel->ui) & TARN_UI_ALT) &&
                     tarn_rect_contains(tarn_canvas_to_window(panel, tarn_ui_editor_active(panel)->rect), window_point);
    float nearest = HANDLE_REACH;
    for (uint32_t i = 0; i < count; i++) {
        float distance = tarn_point_distance(handles[i].point, window_point);
        if (distance < nearest && !(is_inside && handles[i].kind == TARN_CANVAS_ANCHOR)) {
            nearest = distance;
            *handle = handles[i];
        }
    }
    return nearest < HANDLE_REACH;
}

static bool is_chosen(const TarnUiEditor *panel, TarnEntity entity) {
    for (uint32_t i = 0; i < panel->chosen.count; i++) {
        if (tarn_entity_is_within(panel->world, entity, panel->chosen.items[i])) {
            return true;
        }
    }
    return false;
}

static const TarnGuiNode *container_at(const TarnUiEditor *panel, TarnVec2 point, bool carries) {
    const TarnGuiTree *tree = &panel->tree;
    for (uint32_t i = tree->nodes.count; i-- > 0;) {
        const TarnGuiNode *node = &tree->nodes.items[i];
        // The rim of a row in a column belongs to the column.
        float slack = tarn_element_is_in_flow(tree, node) ? -EDGE / panel->zoom : 0;
        if (node->canvas != i && tarn_element_is_container(tree, node) &&
            covers(tree, node, point, slack + slack_for(panel, node)) && !(carries && is_chosen(panel, node->entity))) {
            return node;
        }
    }
    // A prefab of one control has no canvas, and its root takes what is added.
    if (tarn_id_is_null(panel->screen)) {
        return tree->nodes.count > 1 && !(carries && is_chosen(panel, tree->nodes.items[1].entity))
                   ? &tree->nodes.items[1]
                   : NULL;
    }
    return tarn_gui_tree_find(tree, tarn_entity_by_id(panel->world, panel->screen));
}

static bool comes_after(const TarnGuiNode *child, TarnGuiFlow flow, TarnVec2 point) {
    TarnVec2 middle = tarn_rect_center(child->rect);
    if (flow == TARN_GUI_GRID) {
        return point.y < child->rect.y || (point.y < child->rect.y + child->rect.height && point.x < middle.x);
    }
    return flow == TARN_GUI_ROW ? point.x < middle.x : point.y < middle.y;
}

static TarnRect gap_beside(const TarnGuiNode *parent, const TarnGuiNode *child, bool after) {
    TarnRect rect = child->rect;
    float half = parent->layout->spacing * parent->scale / 2;
    if (parent->layout->flow == TARN_GUI_COLUMN) {
        return (TarnRect){rect.x, after ? rect.y + rect.height + half : rect.y - half, rect.width, 0};
    }
    return (TarnRect){after ? rect.x + rect.width + half : rect.x - half, rect.y, 0, rect.height};
}

TarnLanding tarn_canvas_landing(const TarnUiEditor *panel, TarnVec2 point, bool carries) {
    const TarnGuiNode *parent = container_at(panel, point, carries);
    if (!parent) {
        return (TarnLanding){.point = point, .room = {0, 0, panel->tree.size.x, panel->tree.size.y}};
    }
    TarnLanding landing = {.parent = parent->entity, .point = point, .room = parent->rect};
    TARN_EACH_CHILD(entity, panel->world, parent->entity) {
        if (carries && is_chosen(panel, entity)) {
            continue;
        }
        const TarnGuiNode *child = tarn_gui_tree_find(&panel->tree, entity);
        if (child && tarn_element_is_in_flow(&panel->tree, child)) {
            bool found = comes_after(child, parent->layout->flow, point);
            landing.gap = gap_beside(parent, child, !found);
            if (found) {
                break;
            }
        }
        landing.index++;
    }
    return landing;
}

float tarn_canvas_snap(TarnUiEditor *panel, int axis, const float *places, uint32_t count) {
    const TarnGuiNode *active = tarn_ui_editor_active(panel);
    const TarnGuiNode *parent = tarn_gui_parent(&panel->tree, active);
    bool snaps = panel->settings->snap != ((tarn_ui_modifiers(panel->ui) & TARN_UI_CTRL) != 0);
    float best = SNAP_REACH / panel->zoom;
    panel->drag.has_guide[axis] = false;
    // In a layout the neighbours move with the drag, so they are nothing to hold on to.
    const TarnGuiNode *end =
        snaps && !tarn_element_is_in_flow(&panel->tree, active) ? panel->tree.nodes.items + parent->end : parent;
    for (const TarnGuiNode *other = parent; other < end;
         other = other == parent ? other + 1 : panel->tree.nodes.items + other->end) {
        for (uint32_t i = 0; i < 3 * count && !is_chosen(panel, other->entity); i++) {
            float line = other->start[axis] + other->length[axis] * (float)(i % 3) / 2;
            if (fabsf(line - places[i / 3]) < fabsf(best)) {
                best = line - places[i / 3];
                panel->drag.has_guide[axis] = true;
                panel->drag.guides[axis] = line;
            }
        }
    }
    if (panel->drag.has_guide[axis]) {
        return best;
    }
    float from_parent = places[0] - parent->start[axis];
    return tarn_snap(from_parent, (snaps ? panel->settings->grid : 1) * active->scale) - from_parent;
}
