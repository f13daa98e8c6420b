// The focus, as keyboard and gamepads move it.
#include "game_ui/local.h"

#define FIRST_REPEAT_SECONDS 0.4f
#define REPEAT_SECONDS 0.1f
#define SLIDER_STEPS 20.0f
#define SCROLL_UNITS 60.0f

static bool is_direction(TarnNavigation navigation) {
    return navigation >= TARN_NAVIGATE_LEFT && navigation <= TARN_NAVIGATE_UP;
}

static float middle(const TarnGuiNode *node, int axis) {
    return node->start[axis] + node->length[axis] / 2;
}

// Negative where they overlap.
static float gap(const TarnGuiNode *a, const TarnGuiNode *b, int axis) {
    return fabsf(middle(a, axis) - middle(b, axis)) - (a->length[axis] + b->length[axis]) / 2;
}

static const TarnGuiNode *scroll_view_around(const TarnGuiTree *tree, const TarnGuiNode *node) {
    do {
        node = tarn_gui_parent(tree, node);
    } while (node && node->control != TARN_GUI_SCROLL_VIEW);
    return node;
}

// The nearest control that way within `scope`; or with `wraps`, the farthest the other way.
static const TarnGuiNode *nearest(const TarnGuiTree *tree, const TarnGuiNode *scope, const TarnGuiNode *from, int axis,
                                  float sign, bool wraps) {
    const TarnGuiNode *best = NULL;
    float best_cost = INFINITY;
    bool from_scrolled = scroll_view_around(tree, from) == scope;
    for (const TarnGuiNode *node = scope; node < tree->nodes.items + scope->end; node++) {
        float ahead = (middle(node, axis) - middle(from, axis)) * sign;
        bool beside = gap(from, node, axis) < -tarn_min(from->length[axis], node->length[axis]) / 2;
        float across = gap(from, node, 1 - axis);
        if (!tarn_gui_is_focusable(node) || node == from || beside || (ahead > 0) == wraps) {
            continue;
        }
        // A list is entered at a row that shows, and sideways moves keep to their row.
        bool hidden = tarn_rect_is_empty(tarn_rect_intersect(node->rect, node->clip));
        if ((hidden && !from_scrolled && !wraps) || (axis == 0 && across > tarn_max(gap(from, node, 0), 0))) {
            continue;
        }
        // Up and down visit every row, and only then look for the nearest in it.
        float distance = wraps ? ahead : gap(from, node, axis);
        float cost = distance + tarn_max(across, 0) * (axis == 0 ? 4 : 0.1f) +
                     fabsf(middle(node, 1 - axis) - middle(from, 1 - axis)) * 0.01f;
        if (cost < best_cost - 0.01f) {
            best = node;
            best_cost = cost;
        }
    }
    return best;
}

static const TarnGuiNode *neighbour(const TarnGuiTree *tree, const TarnGuiNode *from, int axis, float sign) {
    const TarnGuiNode *found = NULL;
    for (const TarnGuiNode *view = scroll_view_around(tree, from); view && !found;
         view = scroll_view_around(tree, view)) {
        found = nearest(tree, view, from, axis, sign, false);
    }
    const TarnGuiNode *canvas = &tree->nodes.items[from->canvas];
    found = found ? found : nearest(tree, canvas, from, axis, sign, false);
    return found || axis == 0 ? found : nearest(tree, canvas, from, axis, sign, true);
}

static const TarnGuiNode *next_in_order(const TarnGuiTree *tree, const TarnGuiNode *from, bool forwards) {
    const TarnGuiNode *canvas = &tree->nodes.items[from->canvas];
    uint32_t count = canvas->end - from->canvas;
    uint32_t position = (uint32_t)(from - canvas);
    do {
        position = (position + (forwards ? 1 : count - 1)) % count;
    } while (!tarn_gui_is_focusable(canvas + position));
    return canvas + position;
}

static void go_to(GuiTurn *turn, const TarnGuiNode *node) {
    if (node && tarn_gui_move_focus(turn, node)) {
        tarn_gui_reveal(turn, node);
        tarn_gui_send(turn, TARN_GUI_FOCUS, node, 0);
    }
}

static void go(GuiTurn *turn, const TarnGuiNode *focus, TarnNavigation direction) {
    int axis = direction == TARN_NAVIGATE_LEFT || direction == TARN_NAVIGATE_RIGHT ? 0 : 1;
    float sign = direction == TARN_NAVIGATE_RIGHT || direction == TARN_NAVIGATE_DOWN ? 1 : -1;
    if (focus->control == TARN_GUI_SLIDER && axis == 0) {
        const TarnGuiSlider *slider = focus->slider;
        float range = slider->max - slider->min;
        float step = slider->step > 0 ? copysignf(slider->step, range) : range / SLIDER_STEPS;
        tarn_gui_slide(turn, focus, slider->value + sign * step);
    } else if (focus->control != TARN_GUI_SCROLL_VIEW ||
               !tarn_gui_scroll_to(turn, focus, axis,
                                   tarn_gui_scrolled(focus, axis) + sign * SCROLL_UNITS * focus->scale)) {
        go_to(turn, neighbour(turn->tree, focus, axis, sign));
    }
}

static bool is_left_stick(const TarnInputEvent *event) {
    return event->code >= TARN_CONTROL_FIRST_PAD &&
           (tarn_control_part(event->code) == TARN_PAD_LEFT_X || tarn_control_part(event->code) == TARN_PAD_LEFT_Y);
}

bool tarn_gui_take_navigation(GuiTurn *turn, const TarnReceivedEvent *received) {
    TarnGuiState *state = turn->state;
    TarnNavigation navigation = received->navigation;
    if (!received->down && received->event.code == state->held_control) {
        state->held_control = 0;
    }
    bool stick = is_left_stick(&received->event);
    bool acts = navigation != TARN_NAVIGATE_NONE && received->down;
    const TarnGuiNode *menu = acts || stick ? tarn_gui_menu(turn->tree) : NULL;
    bool repeated = received->event.kind == TARN_INPUT_REPEAT;
    if (menu && navigation == TARN_NAVIGATE_CANCEL && !repeated) {
        // The game sees it too, so that the key that opens a pause menu can close it.
        tarn_gui_send(turn, TARN_GUI_CANCEL, menu, 0);
    }
    const TarnGuiNode *focus = tarn_gui_menu_focus(turn->tree, menu);
    if (!focus || !acts || navigation == TARN_NAVIGATE_CANCEL) {
        return focus && stick;
    }
    state->pointer_leads = false;
    if (is_direction(navigation)) {
        go(turn, focus, navigation);
        // Keys repeat by themselves.
        state->held_control = received->event.code >= TARN_CONTROL_FIRST_PAD ? received->event.code : 0;
        state->held_direction = navigation;
        state->repeat_in = FIRST_REPEAT_SECONDS;
    } else if (navigation != TARN_NAVIGATE_ACCEPT) {
        go_to(turn, next_in_order(turn->tree, focus, navigation == TARN_NAVIGATE_NEXT));
    } else if (!repeated) {
        tarn_gui_activate(turn, focus);
    }
    return true;
}

void tarn_gui_repeat_navigation(GuiTurn *turn, float seconds) {
    TarnGuiState *state = turn->state;
    const TarnGuiNode *focus = state->held_control ? tarn_gui_menu_focus(turn->tree, tarn_gui_menu(turn->tree)) : NULL;
    if (!focus) {
        state->held_control = 0;
        return;
    }
    state->repeat_in -= seconds;
    if (state->repeat_in <= 0) {
        state->repeat_in = REPEAT_SECONDS;
        go(turn, focus, (TarnNavigation)state->held_direction);
    }
}
